#include "base/translate.h"

/* Where a .mo file's header keeps the number of texts, and the offsets of its two tables. A row of
 * a table is a text's length and offset. The ids are sorted. */
enum { MO_COUNT = 8, MO_IDS = 12, MO_TRANSLATIONS = 16, MO_ROW_BYTES = 8 };

static uint32_t mo_number(Str mo, size_t offset) {
    uint32_t number;
    memcpy(&number, mo.data + offset, sizeof number);
    return number;
}

static Str mo_text(Str mo, size_t table, size_t index) {
    const size_t row = mo_number(mo, table) + index * MO_ROW_BYTES;
    return (Str){mo.data + mo_number(mo, row + sizeof(uint32_t)), mo_number(mo, row)};
}

/* All plural forms of the translation, each ending in a NUL. Empty if there is none. */
static Str look_up(Lang lang, const char *id) {
    if (lang == LANG_EN || !id || !*id)
        return (Str){0};
    const Str mo = catalogues[lang].mo_file();
    for (size_t low = 0, high = mo_number(mo, MO_COUNT); low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = strcmp(id, mo_text(mo, MO_IDS, middle).data);
        if (order == 0)
            return mo_text(mo, MO_TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return (Str){0};
}

const char *tr(Lang lang, const char *id) {
    const char *context_end = id ? strchr(id, '\004') : NULL;
    return look_up(lang, id).data ?: context_end ? context_end + 1 : id;
}

const char *tr_plural(Lang lang, const char *one, const char *many, uint64_t count) {
    Str forms = look_up(lang, one), form;
    for (uint64_t index = 0; str_next(&forms, '\0', &form); index++)
        if (index == catalogues[lang].plural_form(count))
            return form.data;
    return count == 1 ? one : many;
}

Lang lang_named(const char *name) {
    Lang best = LANG_EN;
    size_t longest = 0; /* pt_BR suits pt_BR.UTF-8 better than pt does */
    for (unsigned i = 0; lang_codes[i]; i++) {
        const size_t length = strlen(lang_codes[i]);
        if (length > longest && starts_with(name, lang_codes[i]) && !is_letter(name[length])) {
            best = (Lang)i;
            longest = length;
        }
    }
    return best;
}

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

/* As gettext does, but whether or not the locale is installed. */
static const char *locale_language(void) {
    const char *locale = environment("LC_ALL") ?: environment("LC_MESSAGES") ?: environment("LANG");
    if (!locale || streq(locale, "C") || streq(locale, "POSIX") || starts_with(locale, "C."))
        return "en";
    return environment("LANGUAGE") ?: locale;
}

Lang lang_of_environment(void) {
    return lang_named(environment("JUDGE_LANG") ?: locale_language());
}
