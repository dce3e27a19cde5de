#include "report/fix_span.h"

static bool is_name_part(char byte) {
    return is_letter(byte) || is_digit(byte) || byte == '_' || (uint8_t)byte >= 0x80;
}

static bool is_operator_part(char byte) {
    return byte && strchr("<>=!+-*/&|", byte);
}

/* Whether a cut before `at` would divide a token. */
static bool divides(Str line, size_t at) {
    if (!at || at >= line.len)
        return false;
    const char a = line.data[at - 1], b = line.data[at];
    return (is_name_part(a) && is_name_part(b)) || (is_operator_part(a) && is_operator_part(b));
}

FixSpan fix_span(const Note *note) {
    const Str a = str_of(note->before), b = str_of(note->after);
    const size_t shorter = MIN(a.len, b.len), indent = strspn(note->before, " \t");
    size_t start = 0, end = 0;
    while (start < shorter && a.data[start] == b.data[start])
        start++;
    while (divides(a, start) || divides(b, start))
        start--;
    while (start + end < shorter && a.data[a.len - end - 1] == b.data[b.len - end - 1])
        end++;
    while (end && (divides(a, a.len - end) || divides(b, b.len - end)))
        end--;
    const bool moves = start <= indent && str_equal(str_trim(a), str_trim(b));
    const size_t from = moves ? 0 : MIN(indent, start);
    return (FixSpan){str_slice(a, from, start - from), str_slice(a, start, a.len - start - end),
                     str_slice(b, start, b.len - start - end), str_slice(a, a.len - end, end)};
}
