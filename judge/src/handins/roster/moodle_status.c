#include "handins/roster/moodle_status.h"

#include <utf8proc.h>

#include "config/datetime.h"
#include "handins/words.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, LONGEST_STATUS = 1000 };

/* All words here are folded as words_of does it: in lower case, and without accents. */

/* Polish November is left out, since it is Croatian October. */
static const char *const months[][2] = {
    {"jan", "january januar janner janvier enero janeiro gennaio januari gener января stycznia "
            "ledna ocak січня tammikuuta tammikuu"},
    {"feb", "february februar fevrier febrero fevereiro febbraio februari febrer февраля lutego "
            "unora subat лютого helmikuuta helmikuu"},
    {"mar", "march marz mars marzo marco maart marts marc maret марта marca brezna mart березня "
            "maaliskuuta maaliskuu"},
    {"apr", "april avril abril aprile апреля kwietnia dubna nisan квітня huhtikuuta huhtikuu"},
    {"may", "may mai mayo maio maggio mei maj maig мая maja kvetna mayıs травня toukokuuta "
            "toukokuu"},
    {"jun", "june juni juin junio junho giugno juny июня czerwca cervna haziran червня kesakuuta "
            "kesakuu"},
    {"jul", "july juli juillet julio julho luglio juliol июля lipca cervence temmuz липня "
            "heinakuuta heinakuu"},
    {"aug", "august aout agosto augustus augusti agost agustus августа sierpnia srpna agustos "
            "серпня elokuuta elokuu"},
    {"sep", "september septembre septiembre setembro settembre setembre сентября wrzesnia zari "
            "eylul вересня syyskuuta syyskuu"},
    {"oct", "october oktober octobre octubre outubro ottobre октября pazdziernika rijna ekim "
            "жовтня lokakuuta lokakuu"},
    {"nov", "november novembre noviembre novembro ноября listopadu kasım листопада marraskuuta "
            "marraskuu"},
    {"dec", "december dezember decembre diciembre dezembro dicembre desembre desember декабря "
            "grudnia prosince aralık грудня joulukuuta joulukuu"},
};

static const char late_words[] = "late spat spater verspatet retard tarde tard retraso atraso "
                                 "atrasado ritardo laat sent sonrası muon опозданием назад "
                                 "terlambat myohassa";
static const char *const late_signs[] = {"迟", "遲", "之后", "之後", "遅"};

/* Moodle gives the largest unit and the one below it, and drops the rest. */
static const struct {
    int64_t seconds, below;
    const char *words;
} units[] = {
    {DAY, HOUR,
     "day days tag tage jour jours dia dias dies giorno giorni dag dagen dagar дн день "
     "hari 天 日"},
    {HOUR, MINUTE,
     "hour hours stunde stunden heure heures h hora horas hores ora ore uur uren "
     "timme timmar ч час jam 小 時"},
    {MINUTE, 1,
     "min mins minute minuten minutes minuto minutos minuti minuts minuut minuter мин "
     "menit 分"},
    {1, 1,
     "sec secs s sek sekunde sekunden seg segs segundo segundos secondo secondi seconde "
     "seconden secondes segon segons sekunder сек detik 秒"},
};

static const char *month_of(Word word) {
    for (size_t i = 0; i < COUNT_OF(months); i++)
        if (str_among(word.text, months[i][1]))
            return months[i][0];
    return NULL;
}

static bool is_year(Word word) {
    return word.kind == WORD_DIGITS && word.text.len == 4;
}

/* Chinese and Japanese have numbers for months, and may have the weekday in brackets. */
static const char *without_weekday(Arena *arena, const char *text) {
    AUTO(buf_free) Buf plain = {0};
    const char *open = strchr(text, '('), *close = open ? strchr(open, ')') : NULL;
    if (close && (uint8_t)open[1] >= 0x80)
        buf_printf(&plain, "%.*s %s", (int)(open - text), text, close + 1);
    else
        buf_puts(&plain, text);
    buf_replace(&plain, "午前", "上午");
    buf_replace(&plain, "午後", "下午");
    return str_copy(arena, buf_str(&plain)).data;
}

const char *moodle_plain_time(Arena *arena, const char *text) {
    const WordRow row = words_of(arena, str_of(text));
    const char *month = NULL;
    Str day = {0};
    /* Up to the year, all but the day and the month is the weekday or a filler. What follows it is
     * kept, so that an unknown word for `PM` is not lost. */
    for (size_t i = 0; i < row.count; i++) {
        const Word word = row.items[i];
        if (is_year(word) && month && day.len) {
            const bool filler =
                i + 1 < row.count && str_among(row.items[i + 1].text, "г р as kl klo");
            const size_t end = strlen(text) - (ends_with(text, " Uhr") ? strlen(" Uhr") : 0);
            const size_t rest = MIN(row.items[i + filler].end, end);
            return arena_printf(arena, "%.*s %s %.4s %.*s", (int)day.len, day.data, month,
                                word.text.data, (int)(end - rest), text + rest);
        }
        if (word.kind == WORD_DIGITS && day.len)
            break;
        day = word.kind == WORD_DIGITS ? word.text : day;
        month = month_of(word) ? month_of(word) : month;
    }
    return without_weekday(arena, text);
}

static bool says_late(const char *remark, WordRow row) {
    for (size_t i = 0; i < row.count; i++)
        if (str_among(row.items[i].text, late_words))
            return true;
    for (size_t i = 0; i < COUNT_OF(late_signs); i++)
        if (strstr(remark, late_signs[i]))
            return true;
    return false;
}

/* Leaves `timing` alone unless every number has a unit that we know. */
static void read_duration(WordRow row, Timing *timing) {
    int64_t seconds = 0, step = 0;
    for (size_t i = 0; i < row.count; i++) {
        if (row.items[i].kind != WORD_DIGITS)
            continue;
        size_t unit = 0;
        while (unit < COUNT_OF(units) && i + 1 < row.count &&
               !str_among(row.items[i + 1].text, units[unit].words))
            unit++;
        if (unit == COUNT_OF(units) || i + 1 == row.count || row.items[i].text.len > 3)
            return;
        int64_t count = 0;
        for (size_t k = 0; k < row.items[i].text.len; k++)
            count = count * 10 + (row.items[i].text.data[k] - '0');
        seconds += count * units[unit].seconds;
        step = step ? step : units[unit].below;
    }
    timing->least_late = seconds + (step > 1);
    timing->most_late = seconds + (step > 1 ? step : 0);
}

/* In any script. */
static bool has_number(const char *text) {
    int32_t code;
    for (utf8proc_ssize_t length;
         *text && (length = utf8proc_iterate((const uint8_t *)text, -1, &code)) > 0; text += length)
        if (utf8proc_category(code) == UTF8PROC_CATEGORY_ND)
            return true;
    return false;
}

/* What follows the first colon that is not a clock's, or NULL. */
static const char *after_label(const char *remark) {
    const char *wide = strstr(remark, "："), *colon = strchr(remark, ':');
    if (wide && (!colon || wide < colon))
        return wide + strlen("：");
    return colon && (colon == remark || !is_digit(colon[-1])) ? colon + 1 : NULL;
}

static void read_remark(Arena *arena, const char *remark, Timing *timing) {
    const WordRow row = words_of(arena, str_of(remark));
    const char *date = after_label(remark);
    bool is_extension = strchr(remark, ':') || date;
    for (size_t i = 0; i < row.count; i++)
        is_extension |= is_year(row.items[i]);
    if (is_extension) {
        const char *plain = moodle_plain_time(arena, date ? date : remark);
        if (!datetime_parse(plain, DATETIME_DEADLINE, &timing->extension))
            timing->unread_extension = remark;
    } else if (says_late(remark, row)) {
        timing->marked_late = true;
        read_duration(row, timing);
    } else if (has_number(remark)) {
        timing->unread_remark = remark;
    }
}

void moodle_read_status(Arena *arena, const char *status, Timing *timing) {
    const char *rest = str_copy(arena, text_prefix(str_of(status), LONGEST_STATUS)).data;
    /* The first part only says whether it is a draft. */
    for (const char *dash = strstr(rest, " - "); dash;) {
        rest = dash + strlen(" -");
        dash = strstr(rest, " - ");
        const Str remark = {rest, dash ? (size_t)(dash - rest) : strlen(rest)};
        read_remark(arena, str_copy(arena, str_trim(remark)).data, timing);
    }
}

void moodle_find_later_due_dates(Roster *roster) {
    int64_t first_late = INT64_MAX;
    for (size_t i = 0; i < roster->people.count; i++) {
        const Timing *timing = &roster->people.items[i].timing;
        if (timing->marked_late && timing->submitted)
            first_late = MIN(first_late, timing->submitted);
    }
    for (size_t i = 0; i < roster->people.count; i++) {
        Timing *timing = &roster->people.items[i].timing;
        timing->has_later_due_date = !timing->marked_late && timing->submitted > first_late;
    }
}
