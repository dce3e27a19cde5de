// The behaviour of index.html. It holds no wording, and builds markup from no user's text: the
// markup of a submission comes escaped from the judge, and all else is set as text.
"use strict";

const ROWS_A_PAGE = 100;
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const grids = new Map();

const all = (root, selector) => [...root.querySelectorAll(selector)];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Blanks come last in either direction.
function compareValues(a, b, direction) {
  if (a === "" || b === "") return (a === "") - (b === "");
  const numbers = [a, b].map((value) => Number(value.split(" ")[0]));
  return direction * (numbers[0] - numbers[1] || collator.compare(a, b));
}

// A table that is searched, filtered and sorted whole, while only one page of it is in the document.
class Grid {
  constructor(root) {
    this.tools = root.querySelector(".tools");
    this.search = root.querySelector("input");
    this.body = root.querySelector("tbody");
    this.headings = all(root, "th");
    this.rows = [...this.body.rows].map((node) => this.read(node));
    this.menus = [];
    this.headings.forEach((heading, column) => this.wire(heading, column));
    this.search.addEventListener("input", () => this.filter());
    this.steps = all(this.tools, "[data-step]");
    for (const button of this.steps)
      button.addEventListener("click", () => this.show(this.page + Number(button.dataset.step)));
    this.filter();
  }

  read(node) {
    const cells = [...node.cells];
    const values = cells.map((cell) => cell.dataset.value ?? cell.textContent.trim());
    const text = cells.map((cell) => cell.textContent).join("\n").toLowerCase();
    return { node, text, values: values.concat([...(node.dataset.letters ?? "")]) };
  }

  wire(heading, column) {
    const title = heading.textContent;
    heading.replaceChildren(element("button", { onclick: () => this.sort(column) }, title));
    if (!("filter" in heading.dataset)) return;
    const values = [...new Set(this.rows.map((row) => row.values[column]))].filter(Boolean);
    if (values.length < 2) return;
    const menu = element("select", { ariaLabel: title, onchange: () => this.filter() });
    menu.add(new Option(`${title}: ${this.tools.dataset.all}`, ""));
    for (const value of values.sort(collator.compare)) menu.add(new Option(value, value));
    this.tools.lastElementChild.before(menu);
    this.menus.push({ menu, column });
  }

  sort(column) {
    const direction = this.headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
    this.headings[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    this.rows.sort((a, b) => compareValues(a.values[column], b.values[column], direction));
    this.filter();
  }

  filter() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    this.matching = this.rows.filter(
      (row) =>
        words.every((word) => row.text.includes(word)) &&
        this.menus.every(({ menu, column }) => !menu.value || menu.value === row.values[column]),
    );
    this.show(0);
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
  return all(section, ".grid").map((root) => {
    if (!grids.has(root)) grids.set(root, new Grid(root));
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

function runView(id) {
  const data = document.getElementById(`data-run-${id}`);
  if (!data) return null;
  const view = element("div", { innerHTML: data.textContent });
  all(view, ".source").forEach(highlight);
  return view;
}

function pairSide(row, side) {
  const id = row.dataset.runs.split(" ")[side];
  const run = runView(id);
  const sources = all(run, ".source");
  const lines = sources.map((source) => all(source, "li"));
  for (const line of all(run, ".noted")) line.className = "";
  JSON.parse(row.dataset.passages).forEach((passage, number) => {
    const [file, first, last] = passage[side];
    for (const line of lines[file]?.slice(first - 1, last) ?? []) {
      line.dataset.passage = number;
      line.style.setProperty("--passage", number);
    }
  });
  const link = element("a", { href: `#run-${id}` }, ...run.querySelector("h2").childNodes);
  return element("div", {}, element("h2", {}, link), ...sources);
}

// A click on a passage marks it on both sides, and brings the other side's into view.
function showTwin(sides, line) {
  if (!line) return;
  const twins = all(sides, `[data-passage="${line.dataset.passage}"]`);
  for (const marked of all(sides, ".twin")) marked.classList.remove("twin");
  for (const twin of twins) twin.classList.add("twin");
  const otherSide = [...sides.children].find((side) => !side.contains(line));
  otherSide.querySelector(".twin")?.scrollIntoView({ block: "nearest" });
}

function pairView(row) {
  if (!row) return null;
  const sides = element("div", { className: "sides" }, pairSide(row, 0), pairSide(row, 1));
  sides.addEventListener("click", (event) => showTwin(sides, event.target.closest("[data-passage]")));
  const lead = document.querySelector("#copying .lead").cloneNode(true);
  lead.prepend(element("b", {}, row.cells[0].textContent), " · ");
  return element("div", {}, lead, sides);
}

// `pairs` is the rows in their first order, the most alike first.
function detailView(name, pairs) {
  const sum = name.startsWith("sum-") && document.getElementById(`data-${name}`);
  if (sum) return element("div", { innerHTML: sum.textContent });
  const [, kind, id] = name.match(/^(run|pair|pair-of)-(\d+)$/) ?? [];
  if (kind === "run") return runView(id);
  if (kind === "pair") return pairView(pairs[id - 1]);
  return kind && pairView(pairs.find((row) => row.dataset.runs.split(" ").includes(id)));
}

function route(pairs) {
  const name = location.hash.slice(1);
  const detail = detailView(name, pairs);
  const sections = all(document, "main > section");
  const shown = detail ? sections.at(-1) : (sections.slice(0, -1).find(({ id }) => id === name) ?? sections[0]);
  if (detail) shown.replaceChildren(detail);
  gridsIn(shown);
  for (const section of sections) section.classList.toggle("shown", section === shown);
  for (const link of all(document, "nav a")) link.ariaCurrent = link.hash === `#${shown.id}` ? "page" : null;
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
