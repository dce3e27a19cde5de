// Has KaTeX turn each formula into MathML. One that it cannot read stays as it was typed.
addEventListener("DOMContentLoaded", () => {
  // Chromium ignores `mathvariant`, so \mathbb{R} needs a letter of its own.
  const doubleStruck = (letter) =>
    ({ C: "ℂ", H: "ℍ", N: "ℕ", P: "ℙ", Q: "ℚ", R: "ℝ", Z: "ℤ" })[letter] ??
    String.fromCodePoint(0x1d538 + letter.charCodeAt(0) - 65);

  for (const formula of document.querySelectorAll(".formula")) {
    const typed = formula.textContent;
    const fence = typed.match(/^\$*/)[0].length;
    const options = { output: "mathml", displayMode: fence === 2, strict: "ignore", maxSize: 20 };
    try {
      katex.render(typed.slice(fence, -fence), formula, options);
    } catch {
      formula.textContent = typed;
    }
    for (const node of formula.querySelectorAll("mi[mathvariant=double-struck]"))
      node.textContent = node.textContent.replace(/[A-Z]/g, doubleStruck);
  }
});
