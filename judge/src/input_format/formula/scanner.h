/* Splits an expression into words. */
#pragma once

#include "input_format/formula/number.h"

typedef enum { SCAN_END, SCAN_NAME, SCAN_NUMBER, SCAN_TEXT, SCAN_SIGN, SCAN_BAD } ScanKind;

/* Start as `(FormulaScanner){.rest = text}`, and call scanner_next. */
typedef struct {
    const char *rest;
    ScanKind kind;
    Str written;
    Str text;        /* a text without its quotes; a sign in its usual spelling; else as written */
    Fraction number; /* SCAN_NUMBER */
    unsigned places;
} FormulaScanner;

void scanner_next(FormulaScanner *scanner);
/* Steps over the current name or sign if it is `word`. */
bool scanner_take(FormulaScanner *scanner, const char *word);
/* Past spaces of any kind, no-break and full-width ones too. */
const char *after_blanks(const char *text);
/* The length of the name that `text` starts with; 0 if none. */
size_t name_length(const char *text);
/* Whether expressions give `name` a meaning of their own. */
bool name_is_reserved(const char *name);
