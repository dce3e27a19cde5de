// The behaviour of index.html. It holds no wording, and builds markup from no user's text: the
// markup of a submission comes escaped from the judge, and all else is set as text.
"use strict";

const ROWS_A_PAGE = 100;
const LONG_CELL = 22;
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const grids = new Map();

const all = (root, selector) => [...root.querySelectorAll(selector)];
const tabOf = (id) => all(document, "nav a").find((link) => link.hash.split("?")[0] === `#${id}`);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// "muller" finds Müller, and "lukasz" finds Łukasz. These letters have no decomposition.
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", "’": "'" };
function searchable(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{Diacritic}/gu, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

// An address is `#view`, and then the state of the view's tables as a query.
function address() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { name, query: new URLSearchParams(query) };
}

// Blanks come last in either direction.
function compareValues(a, b, direction) {
  if (a === "" || b === "") return (a === "") - (b === "");
  const numbers = [a, b].map((value) => Number(value.split(" ")[0]));
  return direction * (numbers[0] - numbers[1] || collator.compare(a, b));
}

// A table that is searched, filtered and sorted whole, while only one page of it is in the document.
class Grid {
  // `suffix` tells its keys in the address from those of the view's other tables.
  constructor(root, suffix) {
    this.suffix = suffix;
    this.tools = root.querySelector(".tools");
    this.search = root.querySelector("input");
    this.body = root.querySelector("tbody");
    this.headings = all(root, "th");
    this.rows = [...this.body.rows].map((node) => this.read(node));
    this.menus = [];
    this.headings.forEach((heading, column) => this.wire(heading, column));
    this.search.addEventListener("input", () => this.change(0));
    this.steps = all(this.tools, "[data-step]");
    for (const button of this.steps)
      button.addEventListener("click", () => this.change(this.page + Number(button.dataset.step)));
  }

  read(node) {
    const cells = [...node.cells];
    const values = cells.map((cell) => cell.dataset.value ?? cell.textContent.trim());
    const text = searchable(cells.map((cell) => cell.textContent).join("\n"));
    // A wide character counts twice.
    for (const cell of cells.filter((each) => !each.dataset.value))
      if (cell.textContent.replace(/[^\0-\u2e7f]/g, "xx").trim().length > LONG_CELL) cell.classList.add("long");
    return { node, text, values: values.concat([...(node.dataset.letters ?? "")]) };
  }

  wire(heading, column) {
    const title = heading.textContent;
    heading.replaceChildren(element("button", { onclick: () => this.sort(column) }, title));
    if (!("filter" in heading.dataset)) return;
    const values = [...new Set(this.rows.map((row) => row.values[column]))].filter(Boolean);
    const menu = element("select", { ariaLabel: title, onchange: () => this.change(0), hidden: values.length < 2 });
    menu.add(new Option(`${title}: ${this.tools.dataset.all}`, ""));
    for (const value of values.sort(collator.compare)) menu.add(new Option(value, value));
    this.tools.lastElementChild.before(menu);
    this.menus.push({ menu, column });
  }

  // `order` is the column from 1, negative if it descends, or 0.
  sort(column) {
    this.order = this.order === column + 1 ? -this.order : column + 1;
    this.change(0);
  }

  restore(query) {
    const get = (key) => query.get(key + this.suffix) ?? "";
    this.search.value = get("search");
    const order = parseInt(get("sort"));
    this.order = Math.abs(order) <= this.headings.length ? order : 0;
    for (const { menu, column } of this.menus) {
      // A value that no row has any longer must give no rows, and not all of them.
      const value = get(`only${column + 1}`);
      if (![...menu.options].some((option) => option.value === value)) menu.add(new Option(value, value));
      menu.value = value;
      menu.hidden &&= !value;
    }
    this.arrange((parseInt(get("page")) || 1) - 1);
  }

  change(page) {
    this.arrange(page);
    const { query } = address();
    const state = { search: this.search.value, sort: this.order, page: this.page && this.page + 1 };
    for (const { menu, column } of this.menus) state[`only${column + 1}`] = menu.value;
    for (const [key, value] of Object.entries(state))
      if (value) query.set(key + this.suffix, value);
      else query.delete(key + this.suffix);
    const { id } = this.body.closest("section");
    history.replaceState(null, "", `#${id}?${query}`.replace(/\?$/, ""));
    tabOf(id).href = location.hash;
  }

  arrange(page) {
    const words = searchable(this.search.value).split(/\s+/);
    this.matching = this.rows.filter(
      (row) =>
        words.every((word) => row.text.includes(word)) &&
        this.menus.every(({ menu, column }) => !menu.value || menu.value === row.values[column]),
    );
    const sorted = Math.abs(this.order) - 1;
    const direction = Math.sign(this.order);
    if (direction) this.matching.sort((a, b) => compareValues(a.values[sorted], b.values[sorted], direction));
    this.headings.forEach((heading, column) => {
      heading.ariaSort = column !== sorted ? null : direction > 0 ? "ascending" : "descending";
    });
    this.show(Math.max(0, Math.min(page, Math.ceil(this.matching.length / ROWS_A_PAGE) - 1)));
  }

  show(page) {
    this.page = page;
    const count = this.matching.length;
    const first = page * ROWS_A_PAGE;
    const end = Math.min(first + ROWS_A_PAGE, count);
    this.draw(this.matching.slice(first, end));
    this.tools.querySelector("output").value = count ? `${first + 1}–${end} / ${count}` : "0";
    this.steps[0].disabled = first === 0;
    this.steps[1].disabled = end === count;
    for (const button of this.steps) button.hidden = count <= ROWS_A_PAGE;
  }

  draw(rows) {
    this.body.replaceChildren();
    for (const { node, values } of rows) {
      // The map's cells are made when their row is first shown.
      for (let column = node.cells.length; column < values.length; column++) {
        const { className, textContent } = this.headings[column];
        const cell = element("td", { className, title: textContent }, values[column]);
        cell.dataset.letter = values[column];
        node.append(cell);
      }
      this.body.append(node);
    }
  }
}

function gridsIn(section) {
  return all(section, ".grid").map((root, index) => {
    if (!grids.has(root)) grids.set(root, new Grid(root, index ? `.${index + 1}` : ""));
    return grids.get(root);
  });
}

const COMMENTS = {
  python: String.raw`#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`,
  pascal: String.raw`//.*|\{[^]*?(?:\}|$)|\(\*[^]*?(?:\*\)|$)`,
  c: String.raw`//.*|/\*[^]*?(?:\*/|$)`,
};
const LITERALS = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\b\d[\w.]*`;
const KEYWORDS = `and begin bool break case char class const continue def default define do double
  downto elif else end float for function if import include int long namespace not or procedure
  repeat return short sizeof static struct switch then typedef unsigned until using var void while`;

// Colours a listing. A comment may span lines, so the lines are read as one text.
function highlight(source) {
  const language = source.dataset.language.toLowerCase().match(/python|pascal/)?.[0] ?? "c";
  const words = KEYWORDS.split(/\s+/).join("|");
  const pattern = new RegExp(`(${COMMENTS[language]})|(${LITERALS})|\\b(${words})\\b`);
  const lines = all(source, "li");
  const pieces = lines.map((line) => line.textContent).join("\n").split(pattern);
  for (const line of lines) line.replaceChildren();
  let at = 0;
  pieces.forEach((piece, index) => {
    const className = ["", "comment", "literal", "keyword"][index % 4];
    piece?.split("\n").forEach((text, part) => {
      if (part > 0) at++;
      if (text) lines[at].append(className ? element("span", { className }, text) : text);
    });
  });
}

// A view or a block that the page holds as text until it is needed.
function stored(name) {
  const data = document.getElementById(`data-${name}`);
  if (!data) return null;
  const view = element("div", { innerHTML: data.textContent });
  all(view, ".source").forEach(highlight);
  for (const slot of all(view, "[data-stored]")) slot.replaceWith(...stored(slot.dataset.stored).childNodes);
  return view;
}

function pairSide(row, side) {
  const id = row.dataset.runs.split(" ")[side];
  const run = stored(`run-${id}`);
  const sources = all(run, ".source");
  const lines = sources.map((source) => all(source, "li"));
  for (const line of all(run, ".noted")) line.className = "";
  JSON.parse(row.dataset.passages).forEach((passage, number) => {
    const [file, first, last] = passage[side];
    lines[file]?.[first - 1]?.setAttribute("tabindex", 0);
    for (const line of lines[file]?.slice(first - 1, last) ?? []) {
      line.dataset.passage = number;
      line.style.setProperty("--passage", number);
    }
  });
  const link = element("a", { href: `#run-${id}` }, ...run.querySelector("h2").childNodes);
  const facts = run.querySelector(".pair-facts");
  facts.hidden = false;
  return element("div", {}, element("h2", {}, link), facts, element("div", { className: "pane" }, ...sources));
}

// A click on a passage marks it on both sides. The clicked side stays still, and the other scrolls
// until its copy is level with it.
function showTwin(sides, line) {
  if (!line) return;
  for (const marked of all(sides, ".twin")) marked.classList.remove("twin");
  for (const twin of all(sides, `[data-passage="${line.dataset.passage}"]`)) twin.classList.add("twin");
  const own = line.closest(".pane");
  const other = all(sides, ".pane").find((pane) => pane !== own);
  const twins = all(other, ".twin");
  const twin = twins[all(own, ".twin").indexOf(line)] ?? twins.at(-1);
  const depth = (node, pane) => node.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (twin) other.scrollTop += depth(twin, other) - Math.max(0, Math.min(depth(line, own), other.clientHeight - twin.offsetHeight));
  sides.scrollIntoView({ block: "nearest" });
}

function pairView(row) {
  if (!row) return null;
  const sides = element("div", { className: "sides" }, pairSide(row, 0), pairSide(row, 1));
  const choose = (event) => showTwin(sides, event.target.closest("[data-passage]"));
  sides.addEventListener("click", choose);
  sides.addEventListener("keydown", (event) => event.key === "Enter" && choose(event));
  const lead = document.querySelector("#copying .lead").cloneNode(true);
  lead.prepend(element("b", {}, row.cells[0].textContent), " · ");
  return element("div", {}, lead, sides);
}

// `pairs` is the rows in their first order, the most alike first.
function detailView(name, pairs) {
  if (/^(run|sum)-/.test(name)) return stored(name);
  const keys = name.match(/^pair-(?:of|(\w+))-(\w+)$/)?.slice(1).filter(Boolean);
  return keys && pairView(pairs.find((row) => keys.every((key) => row.dataset.runs.split(" ").includes(key))));
}

function route(pairs) {
  const { name, query } = address();
  const detail = detailView(name, pairs);
  const sections = all(document, "main > section");
  const named = detail ? sections.at(-1) : sections.slice(0, -1).find(({ id }) => id === name);
  const shown = named ?? sections[0];
  document.getElementById("dead-link").hidden = Boolean(named) || !name;
  if (detail) shown.replaceChildren(detail);
  for (const grid of gridsIn(shown)) grid.restore(query);
  for (const section of sections) section.classList.toggle("shown", section === shown);
  const tab = tabOf(shown.id);
  if (named && tab) tab.href = location.hash;
  for (const link of all(document, "nav a")) link.ariaCurrent = link === tab ? "page" : null;
  return shown;
}

// Paper has no pages to turn and nothing to unfold.
function prepareForPrinting() {
  const section = document.querySelector("section.shown");
  const folded = all(section, "details:not([open])");
  for (const details of folded) details.open = true;
  for (const grid of gridsIn(section)) grid.draw(grid.matching);
  const restore = () => {
    for (const details of folded) details.open = false;
    for (const grid of gridsIn(section)) grid.show(grid.page);
  };
  addEventListener("afterprint", restore, { once: true });
}

document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", () => {
  const pairs = all(document, ".pairs tbody tr");
  // Going back to a view returns to where the reader left it.
  const places = new Map();
  history.scrollRestoration = "manual";
  route(pairs);
  addEventListener("hashchange", ({ oldURL, newURL }) => {
    places.set(oldURL, { top: scrollY, focused: document.activeElement });
    const section = route(pairs);
    const { top = 0, focused } = places.get(newURL) ?? {};
    (section.contains(focused) ? focused : section).focus({ preventScroll: true });
    scrollTo(0, top);
  });
  addEventListener("beforeprint", prepareForPrinting);
});
