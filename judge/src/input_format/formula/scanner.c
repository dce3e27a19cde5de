#include "input_format/formula/scanner.h"

/* A longer spelling stands before those that it starts with. Unicode signs come from statements. */
static const struct {
    const char *written, *means;
} signs[] = {
    {"..", ".."}, {"**", "**"},  {"//", "//"}, {"==", "=="}, {"!=", "!="}, {"<=", "<="},
    {">=", ">="}, {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"^", "**"},  {"<", "<"},
    {">", ">"},   {"+", "+"},    {"-", "-"},   {"*", "*"},   {"/", "/"},   {"%", "%"},
    {"(", "("},   {")", ")"},    {"[", "["},   {"]", "]"},   {",", ","},   {"≤", "<="},
    {"≥", ">="},  {"≠", "!="},   {"×", "*"},   {"−", "-"},   {"（", "("},  {"）", ")"},
    {"，", ","},  {"…", ".."},
};

const char *after_blanks(const char *text) {
    for (;;) {
        if (is_space(*text))
            text++;
        else if (starts_with(text, "\u00A0"))
            text += strlen("\u00A0");
        else if (starts_with(text, "\u3000"))
            text += strlen("\u3000");
        else
            return text;
    }
}

size_t name_length(const char *text) {
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return is_digit(text[0]) ? 0 : strspn(text, letters);
}

bool name_is_reserved(const char *name) {
    return str_among(str_of(name), "and or not in answer");
}

/* Applies the `e9` or `e-6` at `at`, if there is one, and gives its length. */
static size_t read_exponent(FormulaScanner *scanner, const char *at) {
    if ((*at != 'e' && *at != 'E') || !is_digit(at[1 + (at[1] == '-' || at[1] == '+')]))
        return 0;
    char *end;
    const long written = strtol(at + 1, &end, 10), exponent = MAX(MIN(written, 99), -99);
    Fraction scale;
    if (number_power(whole(10), whole(exponent), &scale) ||
        number_multiply(scanner->number, scale, &scanner->number))
        scanner->kind = SCAN_BAD;
    scanner->places = (unsigned)MAX((long)scanner->places - exponent, 0);
    return (size_t)(end - at);
}

static size_t read_number(FormulaScanner *scanner, const char *start) {
    AUTO(buf_free) Buf digits = {0};
    const char *at = start;
    for (; is_digit(*at) || ((*at == '_' || *at == '.') && is_digit(at[1])); at++)
        if (*at != '_')
            buf_putc(&digits, *at);
    Decimal decimal = {0};
    scanner->kind = decimal_parse(buf_str(&digits), &decimal) ? SCAN_NUMBER : SCAN_BAD;
    scanner->number = decimal_value(decimal);
    scanner->places = decimal.places;
    return (size_t)(at - start) + read_exponent(scanner, at);
}

static size_t read_sign(FormulaScanner *scanner, const char *at) {
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (starts_with(at, signs[i].written)) {
            scanner->kind = SCAN_SIGN;
            scanner->text = str_of(signs[i].means);
            return strlen(signs[i].written);
        }
    }
    scanner->kind = SCAN_BAD;
    return strcspn(at, " ");
}

void scanner_next(FormulaScanner *scanner) {
    const char *at = after_blanks(scanner->rest);
    *scanner = (FormulaScanner){.kind = *at ? SCAN_NAME : SCAN_END};
    const char *closing = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    size_t length = name_length(at);
    if (closing) {
        length = (size_t)(closing - at) + 1;
        scanner->kind = SCAN_TEXT;
        scanner->text = (Str){at + 1, length - 2};
    } else if (is_digit(*at)) {
        length = read_number(scanner, at);
    } else if (*at && !length) {
        length = read_sign(scanner, at);
    }
    scanner->written = (Str){at, length};
    scanner->rest = at + length;
    if (!scanner->text.data)
        scanner->text = scanner->written;
}

bool scanner_take(FormulaScanner *scanner, const char *word) {
    if ((scanner->kind != SCAN_NAME && scanner->kind != SCAN_SIGN) || !str_is(scanner->text, word))
        return false;
    scanner_next(scanner);
    return true;
}
