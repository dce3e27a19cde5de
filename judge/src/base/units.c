#include "base/units.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>
#include <time.h>

#include "base/bytes.h"

typedef struct {
    const char *names; /* separated by spaces */
    uint64_t factor;
} Unit;

static uint64_t factor_of(Str name, const Unit *units, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Str rest = str_of(units[i].names), known;
        while (str_next(&rest, ' ', &known))
            if (known.len == name.len && strncasecmp(known.data, name.data, name.len) == 0)
                return units[i].factor;
    }
    return 0;
}

/* The rounded amount, or 0 if the text is not a number with one of the units. */
static uint64_t parse_amount(const char *text, const Unit *units, size_t count, uint64_t bare) {
    const Str whole = str_trim(str_of(text));
    const size_t digits = strspn(whole.data, "0123456789.");
    char *end;
    const double number = strtod(whole.data, &end);
    if (!digits || end != whole.data + digits)
        return 0;
    const Str name = str_trim(str_slice(whole, digits, SIZE_MAX));
    const double amount = number * (double)(name.len ? factor_of(name, units, count) : bare) + 0.5;
    return amount < 1e18 ? (uint64_t)amount : 0;
}

bool parse_duration(const char *text, uint32_t *milliseconds) {
    static const Unit units[] = {
        {"ms msec millisecond milliseconds 毫秒", 1},
        {"s sec secs second seconds 秒", 1000},
        {"m min mins minute minutes 分钟", 60000},
        {"h hour hours 小时", 3600000},
    };
    const uint64_t amount = parse_amount(text, units, COUNT_OF(units), 1000);
    if (!amount || amount > UINT32_MAX)
        return false;
    *milliseconds = (uint32_t)amount;
    return true;
}

bool parse_size(const char *text, uint64_t bare_unit, uint64_t *bytes) {
    static const Unit units[] = {
        {"b byte bytes 字节", 1},
        {"k kb kib kilobyte kilobytes", KIB},
        {"m mb mib megabyte megabytes 兆", MIB},
        {"g gb gib gigabyte gigabytes", 1024 * MIB},
    };
    const uint64_t amount = parse_amount(text, units, COUNT_OF(units), bare_unit);
    if (amount)
        *bytes = amount;
    return amount != 0;
}

Quantity format_duration(uint32_t milliseconds) {
    Quantity out;
    const bool whole = milliseconds % 1000 == 0;
    snprintf(out.text, sizeof out.text, "%" PRIu32 "%s", whole ? milliseconds / 1000 : milliseconds,
             whole ? "s" : "ms");
    return out;
}

Quantity format_size(uint64_t bytes) {
    static const char *const names[] = {"B", "KB", "MB"};
    size_t unit = 0;
    for (; unit + 1 < COUNT_OF(names) && bytes && bytes % KIB == 0; unit++)
        bytes /= KIB;
    Quantity out;
    snprintf(out.text, sizeof out.text, "%" PRIu64 "%s", bytes, names[unit]);
    return out;
}

Quantity format_count(uint64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    Quantity out = {{0}};
    for (int from = 0, to = 0; from < length; from++) {
        if (from && (length - from) % 3 == 0)
            out.text[to++] = ',';
        out.text[to++] = digits[from];
    }
    return out;
}

Quantity format_datetime(int64_t seconds) {
    Quantity out = {0};
    struct tm fields;
    if (seconds && localtime_r(&(time_t){seconds}, &fields))
        strftime(out.text, sizeof out.text, "%Y-%m-%d %H:%M:%S", &fields);
    return out;
}
