/* The judge's own words in other languages. The code holds English, which is also each text's id.
 * A translation is a gettext catalogue in judge/po. All catalogues are compiled into the binary, so
 * none needs a locale to be installed. A text that a catalogue lacks stays in English. */
#pragma once

#include "base/bytes.h"

/* A place in `lang_codes`. Further catalogues follow these two. */
typedef enum { LANG_EN, LANG_ZH } Lang;

/* "en", "zh" and so on, ending in NULL. */
extern const char *const lang_codes[];

/* The language of a code or a locale's name, such as zh_CN.UTF-8. English if we have no such. */
Lang lang_named(const char *name);
/* The language that JUDGE_LANG or else the locale asks for. */
Lang lang_of_environment(void);

const char *tr(Lang lang, const char *id) __attribute__((format_arg(2)));
/* The form of a text that suits `count` things. */
const char *tr_plural(Lang lang, const char *one, const char *many, uint64_t count)
    __attribute__((format_arg(2), format_arg(3)));

/* The same, for anything that has a `lang`, such as a terminal or a page. */
#define TR(target, id) tr((target)->lang, id)
#define TR_PLURAL(target, one, many, count) tr_plural((target)->lang, one, many, count)
/* Marks an id that is passed to tr later, so that it gets into the catalogues. */
#define N_(id) id
/* The same, for a word whose translation depends on where it stands. */
#define NC_(context, id) context "\004" id

/* A user's own text, such as a title or a hint, as a problem file gives it. Both may be NULL. */
typedef struct {
    const char *en, *zh;
} Bilingual;

/* Falls back on English. */
static inline const char *bilingual_in(Bilingual text, Lang lang) {
    return lang == LANG_ZH && text.zh ? text.zh : text.en;
}

/* One compiled catalogue. judge/po/embed.sh writes the table of them, in the order of Lang. */
typedef struct {
    Str (*mo_file)(void);
    uint64_t (*plural_form)(uint64_t count);
} Catalogue;

extern const Catalogue catalogues[];
