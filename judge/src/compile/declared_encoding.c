#include "compile/declared_encoding.h"

#include <ctype.h>
#include <strings.h>

#include "base/text.h"

/* The word `coding` of a Python-style `# coding: gbk` in the first two lines; or NULL. */
static const char *find_coding(Str text) {
    Str line;
    for (int i = 0; i < 2 && str_next(&text, '\n', &line); i++) {
        const char *word = str_find(line, "coding:") ?: str_find(line, "coding=");
        if (word && str_starts(str_trim(line), "#"))
            return word;
    }
    return NULL;
}

/* The encoding that the source declares, as iconv spells it: `latin_1` is `latin1`. */
static char *declared_encoding(Arena *arena, Str source) {
    const char *word = find_coding(source);
    if (!word)
        return NULL;
    Buf name = {0};
    const char *at = word + strlen("coding:");
    for (at += strspn(at, " \t"); isalnum((uint8_t)*at) || *at == '-' || *at == '_'; at++)
        if (*at != '-' && *at != '_')
            buf_putc(&name, *at);
    if (strcasecmp(buf_str(&name).data, "shiftjis") == 0) { /* iconv's has no backslash */
        buf_truncate(&name, 0);
        buf_puts(&name, "cp932");
    }
    return arena_take(arena, buf_take(&name));
}

void follow_declared_encoding(Arena *arena, bool wrapped, Str raw, Buf *text, BundleFile *file) {
    const char *declared = text_mark(raw).length ? NULL : declared_encoding(arena, raw);
    AUTO(buf_free) Buf converted = {0};
    const bool known = declared && text_convert(&converted, STR("#"), declared, "UTF-8");
    buf_truncate(&converted, 0);
    const bool fits = known && text_convert(&converted, raw, declared, "UTF-8");
    if (fits && !str_equal(buf_str(&converted), buf_str(text))) {
        file->record.encoding = ENCODING_UNKNOWN;
        file->record.text = str_copy(arena, buf_str(&converted));
        text = &converted;
    }
    if (declared && (fits || !known) && !wrapped) {
        file->text = str_copy(arena, raw);
        return;
    }
    const char *word = find_coding(buf_str(text));
    if (word)
        text->data[word - text->data] = 'C';
    file->text = str_copy(arena, buf_str(text));
}
