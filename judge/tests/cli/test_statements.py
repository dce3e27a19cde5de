"""Statements on index.html, as a browser shows them."""

from harness import SUM_C

FORMULAS = {
    r"$\sqrt[3]{n}$": ("mroot > *", ["n", "3"]),
    r"$\frac {a} {b}$": ("mfrac > *", ["a", "b"]),
    r"$\binom{n}{k}$": ("mfrac[linethickness='0px'] > *", ["n", "k"]),
    r"$$\sum_{i=1}^{n} i$$": ("math[display=block] munderover > *", ["∑", "i=1", "n"]),
    "$$\n\\begin{cases} 1 & n<2 \\\\\n- n & n>1 \\end{cases}\n$$": ("mtd", ["1", "n<2", "−n", "n>1"]),
    r"$\alpha \Omega \mathbb{R} 甲$": ("mi, mtext", ["α", "Ω", "ℝ", "甲"]),
    r"$1\,000$": ("mn, mtext", ["1", "", "000"]),
}
TEXTS = [
    "One costs $5 and the other $10.",
    "Use vector<int>, map<K, V> and <stdio.h> if a<b and c>d.",
    "Each line is <a> <b> <title>.",
    r"$\unknown{x} <img src=x onerror=window.broken=1>$",
]


def page_of(judge, paragraphs):
    judge.write("p/problem.yaml", "statement: statement.md\n")
    judge.write("p/statement.md", "\n\n".join(paragraphs))
    judge.tests(name="p/testdata")
    judge.write("class/1001.c", SUM_C)
    judge("grade", "p", "class", "--out", "out", status=0)
    return judge.folder / "out/index.html"


def test_formulas_are_drawn_and_text_stays_text(judge, browser):
    reaching_out = r"$\href{http://far.invalid}{a} \includegraphics{http://far.invalid/a.png}$"
    browser.open(page_of(judge, [*FORMULAS, *TEXTS, reaching_out]), "problem")
    for number, (selector, parts) in enumerate(FORMULAS.values(), 1):
        assert browser.texts(f".statement p:nth-child({number}) :is({selector})") == parts
    assert browser.texts(".statement p")[len(FORMULAS):-1] == TEXTS
    above, below = browser.run(
        "[...document.querySelector('mfrac').children].map(part => part.getBoundingClientRect().top)"
    )
    assert above < below
    assert browser.texts(".statement :is([href], [src])") == []


def test_only_a_page_with_a_formula_carries_katex(judge):
    assert "KaTeX" not in page_of(judge, [TEXTS[0], "`$x$`"]).read_text()
    assert "Khan Academy" in page_of(judge, ["$x$"]).read_text()
