/* Where a TeX formula starts and ends, in Markdown, HTML and LaTeX alike. What is inside it is
 * never read here: pages leave that to KaTeX. */
#pragma once

#include "base/bytes.h"

typedef struct {
    size_t length; /* with its delimiters; 0 if there is no formula */
    Str tex;
    bool display;
} TexFormula;

/* The formula that `text` starts with: `$x$`, `$$x$$`, `\(x\)`, `\[x\]`, or Codeforces's
 * `$$$x$$$`. */
TexFormula formula_at(Str text);
/* The same where a dollar may also be a dollar, as in `costs $5 and the other $10`. */
TexFormula formula_in_prose(Str text);
