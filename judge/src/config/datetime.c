#include "config/datetime.h"

#include <ctype.h>
#include <time.h>

#include "base/file.h"
#include "base/regex.h"

enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PARTS };

typedef struct {
    int numbers[PARTS];
    size_t count;
    int named_month; /* from 1 */
    enum { CLOCK_24, CLOCK_AM, CLOCK_PM, CLOCK_NIGHT } clock;
    bool in_time, has_offset;
    int offset; /* seconds east of UTC */
} DateParts;

/* The place of the name that `word` is, or is the first three or more letters of; from 1. */
static int abbreviates(Str word, const char *names) {
    Str rest = str_of(names), name;
    for (int place = 1; word.len >= 3 && str_next(&rest, ' ', &name); place++)
        if (str_equal(word, str_slice(name, 0, word.len)))
            return place;
    return 0;
}

static bool read_word(DateParts *parts, Str typed) {
    AUTO(arena_free) Arena arena = {0};
    const Str word = str_of(lower_case(&arena, str_copy(&arena, typed).data));
    const int month = abbreviates(word, "january february march april may june july august "
                                        "september october november december");
    if (month)
        parts->named_month = month;
    else if (str_among(word, "am pm"))
        parts->clock = str_is(word, "am") ? CLOCK_AM : CLOCK_PM;
    else if (str_among(word, "z utc gmt"))
        parts->has_offset = true;
    else
        return abbreviates(word, "monday tuesday wednesday thursday friday saturday sunday") ||
               str_among(word, "t at st nd rd th");
    return true;
}

static int value_of(const char *digits, size_t length) {
    int value = 0;
    for (size_t i = 0; i < length; i++)
        value = value * 10 + (digits[i] - '0');
    return value;
}

/* A run such as 20260304 holds several numbers. */
static bool read_digits(DateParts *parts, Str digits) {
    const bool packed = digits.len > 4 || (digits.len == 4 && parts->count == HOUR);
    while (digits.len) {
        const size_t length = !packed ? digits.len : parts->count == YEAR ? 4 : 2;
        if (length > digits.len || parts->count == PARTS)
            return false;
        parts->numbers[parts->count++] = value_of(digits.data, length);
        digits = str_slice(digits, length, SIZE_MAX);
    }
    return true;
}

/* `+8`, `+0800` or `-05:00`, at the end of the text. */
static bool read_offset(DateParts *parts, const char *text) {
    const size_t digits = strspn(text + 1, "0123456789"), hour_digits = MIN(digits, 2);
    const char *minutes = text + 1 + hour_digits + (text[1 + hour_digits] == ':');
    if (!digits || (*minutes && (strspn(minutes, "0123456789") != 2 || minutes[2])))
        return false;
    const int seconds =
        value_of(text + 1, hour_digits) * 3600 + value_of(minutes, strlen(minutes)) * 60;
    parts->has_offset = true;
    parts->offset = *text == '-' ? -seconds : seconds;
    return seconds <= 14 * 3600;
}

/* The length of the punctuation or Chinese word at `text`, or 0. */
static size_t read_mark(DateParts *parts, const char *text) {
    static const char *const marks[] = {
        " ",  "\t", ",",  "-",  "/",  ".",  "_",    ":",    "\u00A0", "\u202F", "\u3000",
        "：", "，", "年", "月", "日", "时", "点",   "分",   "秒",     "星期",   "周",
        "一", "二", "三", "四", "五", "六", "上午", "下午", "晚上"};
    parts->in_time |= *text == ':';
    if (starts_with(text, "上午"))
        parts->clock = CLOCK_AM;
    if (starts_with(text, "下午"))
        parts->clock = CLOCK_PM;
    if (starts_with(text, "晚上"))
        parts->clock = CLOCK_NIGHT;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(text, marks[i]))
            return strlen(marks[i]);
    return 0;
}

static bool read_text(DateParts *parts, const char *text) {
    for (size_t length; *text; text += length) {
        if (*text == '+' || (*text == '-' && parts->in_time))
            return read_offset(parts, text);
        if (*text == '.' && parts->count == PARTS) {
            length = 1 + strspn(text + 1, "0123456789");
        } else if ((length = strspn(text, "0123456789"))) {
            if (!read_digits(parts, (Str){text, length}))
                return false;
        } else if (isalpha((uint8_t)*text)) {
            while (isalpha((uint8_t)text[length]))
                length++;
            if (!read_word(parts, (Str){text, length}))
                return false;
        } else if (!(length = read_mark(parts, text))) {
            return false;
        }
    }
    return true;
}

/* With a named month, the first two numbers are the day and the year in either order. */
static bool place_named_month(DateParts *parts) {
    int *numbers = parts->numbers;
    if (parts->count < 2 || parts->count == PARTS)
        return false;
    const int year = MAX(numbers[0], numbers[1]), day = MIN(numbers[0], numbers[1]);
    memmove(&numbers[HOUR], &numbers[2], (PARTS - HOUR) * sizeof *numbers);
    numbers[YEAR] = year;
    numbers[MONTH] = parts->named_month;
    numbers[DAY] = day;
    parts->count++;
    return true;
}

static bool exists(const int *n) {
    struct tm date = {.tm_year = n[YEAR] - 1900, .tm_mon = n[MONTH] - 1, .tm_mday = n[DAY]};
    timegm(&date);
    return n[YEAR] > 1970 && date.tm_mon == n[MONTH] - 1 && date.tm_mday == n[DAY] &&
           n[MINUTE] < 60 && n[SECOND] < 60 &&
           (n[HOUR] < 24 || (n[HOUR] == 24 && !n[MINUTE] && !n[SECOND]));
}

bool datetime_parse(const char *text, DateTimeKind kind, int64_t *seconds) {
    DateParts parts = {0};
    int *n = parts.numbers;
    if (!read_text(&parts, text) || (parts.named_month && !place_named_month(&parts)) ||
        parts.count <= DAY || !exists(n))
        return false;
    /* Twelve at night ends the day. The small hours after it may be of either day. */
    if (parts.clock == CLOCK_NIGHT && n[HOUR] < 5)
        return false;
    if (parts.clock == CLOCK_NIGHT && n[HOUR] == 12)
        n[HOUR] = 24;
    if (parts.clock != CLOCK_24 && n[HOUR] <= 12)
        n[HOUR] = n[HOUR] % 12 + (parts.clock == CLOCK_AM ? 0 : 12);
    const bool last_minute = parts.count == SECOND && n[HOUR] == 23 && n[MINUTE] == 59;
    if (kind == DATETIME_DEADLINE && (parts.count == HOUR || last_minute)) {
        n[HOUR] = 23;
        n[MINUTE] = n[SECOND] = 59;
    }
    struct tm time = {.tm_year = n[YEAR] - 1900,
                      .tm_mon = n[MONTH] - 1,
                      .tm_mday = n[DAY],
                      .tm_hour = n[HOUR],
                      .tm_min = n[MINUTE],
                      .tm_sec = n[SECOND],
                      .tm_isdst = -1};
    *seconds = parts.has_offset ? timegm(&time) - parts.offset : mktime(&time);
    return true;
}

bool datetime_has_offset(const char *text) {
    DateParts parts = {0};
    return read_text(&parts, text) && parts.has_offset;
}

int64_t datetime_zone_gap(const char *text) {
    DateParts parts = {0};
    int64_t seconds;
    struct tm local;
    return read_text(&parts, text) && parts.has_offset &&
                   datetime_parse(text, DATETIME_DEADLINE, &seconds) &&
                   localtime_r(&(time_t){seconds}, &local)
               ? parts.offset - local.tm_gmtoff
               : 0;
}

static bool matches(const char *text, const char *pattern) {
    bool found;
    return regex_search(pattern, str_of(text), &found, &(Error){0}) && found;
}

/* The parts of a POSIX rule, such as EST5EDT,M3.2.0,M11.1.0. */
#define ZONE_NAME "([a-z]{3,}|<[-+a-z0-9]{3,}>)"
#define ZONE_OFFSET "[-+]?[0-9]{1,2}(:[0-9]{1,2}){0,2}"

bool time_zone_check(Error *error) {
    const char *zone = getenv("TZ") ?: "";
    zone += *zone == ':';
    if (!*zone || matches(zone, "(?i)^(/etc/localtime|(Etc/)?(UTC|GMT))$"))
        return true;
    if (matches(zone, "(?i)^(UTC|GMT)[-+]0?[1-9]"))
        return fail_user(error,
                         "TZ=%s counts its hours west of Greenwich, the opposite of what it seems "
                         "to say; name the zone, as in TZ=Asia/Shanghai",
                         zone);
    const char *folder = getenv("TZDIR");
    AUTO_FREE char *path = path_join(folder && *folder ? folder : "/usr/share/zoneinfo", zone);
    AUTO(buf_free) Buf content = {0};
    Error absent;
    return (file_read(path, MIB, &content, &absent) && str_starts(buf_str(&content), "TZif")) ||
           matches(zone,
                   "(?i)^" ZONE_NAME ZONE_OFFSET "(" ZONE_NAME "(" ZONE_OFFSET ")?(,.+,.+)?)?$") ||
           fail_user(error,
                     "TZ=%s is no time zone that this machine knows; use a name such as "
                     "Asia/Shanghai or America/New_York, from the package tzdata",
                     zone);
}
