#include "selfcheck/rounding.h"

#include <math.h>

enum { MOST_NUMBER_BYTES = 63 };

static const double float_error = 1e-6;

/* Takes a number such as -1.50 off the front, and gives its decimals; 0 if there is none. */
static int take_decimal(Str *text, double *value) {
    const size_t sign = text->len && text->data[0] == '-';
    size_t point = sign;
    while (point < text->len && is_digit(text->data[point]))
        point++;
    if (point == sign || point == text->len || text->data[point] != '.')
        return 0;
    size_t end = point + 1;
    while (end < text->len && is_digit(text->data[end]))
        end++;
    if (end == point + 1 || end > MOST_NUMBER_BYTES)
        return 0;
    char number[MOST_NUMBER_BYTES + 1] = {0};
    memcpy(number, str_take(text, end).data, end);
    *value = strtod(number, NULL);
    return (int)(end - point - 1);
}

bool differ_only_in_rounding(Str a, Str b) {
    a = str_trim(a);
    b = str_trim(b);
    bool differ = false;
    while (a.len && b.len) {
        double x = 0, y = 0;
        const int decimals = take_decimal(&a, &x);
        if (take_decimal(&b, &y) != decimals)
            return false;
        if (!decimals && *str_take(&a, 1).data != *str_take(&b, 1).data)
            return false;
        if (fabs(x - y) > 1.5 * pow(10, -decimals) + float_error * fabs(x))
            return false;
        differ |= x != y || !signbit(x) != !signbit(y);
    }
    return differ && !a.len && !b.len;
}
