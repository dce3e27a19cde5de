// Has KaTeX turn each formula into MathML. One that it cannot read stays as it was typed.
addEventListener("DOMContentLoaded", () => {
  const doubleStruck = (letter) =>
    ({ C: "ℂ", H: "ℍ", N: "ℕ", P: "ℙ", Q: "ℚ", R: "ℝ", Z: "ℤ" })[letter] ??
    String.fromCodePoint(0x1d538 + letter.charCodeAt(0) - 65);

  // Chromium draws only the core of MathML, which changes \mathbb{R}, \overline{ab}, \log n
  // and the thin spaces of 1\,000.
  function suitChromium(node) {
    if (node.matches("mi[mathvariant=double-struck]")) {
      node.textContent = node.textContent.replace(/[A-Z]/g, doubleStruck);
    } else if (node.matches("mover > mo") && node.textContent === "‾") {
      node.previousSibling?.setAttribute("style", "padding-top: 0.15em; border-top: 1px solid");
      node.textContent = "";
    } else if (node.matches("mrow, mstyle, mtd")) {
      for (const space of [...node.childNodes].filter((child) => child instanceof Text)) {
        const text = document.createElementNS(node.namespaceURI, "mtext");
        space.replaceWith(text);
        text.append(space);
      }
    } else if (node.textContent === "\u2061" && node.nextSibling?.localName !== "mo") {
      node.setAttribute("rspace", "0.17em");
    }
  }

  for (const formula of document.querySelectorAll(".formula")) {
    const typed = formula.textContent;
    const fence = typed.match(/^\$*/)[0].length;
    const options = { output: "mathml", displayMode: fence === 2, strict: "ignore", maxSize: 20 };
    try {
      katex.render(typed.slice(fence, -fence), formula, options);
    } catch {
      formula.textContent = typed;
    }
    formula.querySelectorAll("math *").forEach(suitChromium);
  }
});
