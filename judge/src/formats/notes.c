#include "formats/notes.h"

void format_notes_add(Arena *arena, FormatNotes *notes, Message note) {
    for (size_t i = 0; i < notes->count; i++)
        if (streq(notes->items[i].packed, note.packed))
            return;
    ARENA_PUSH(arena, notes, message_copy(arena, note));
}

Message error_within_folder(Arena *arena, const Error *error, const char *folder, LineMode mode) {
    const char *prefix = arena_printf(arena, "%s/", folder), *texts[LANG_ZH + 1];
    for (Lang lang = LANG_EN; lang <= LANG_ZH; lang++) {
        AUTO(buf_free) Buf line = {0};
        const char *text = message_text(arena, error_message(error), lang);
        buf_add_replacing(&line, (Str){text, strcspn(text, mode == ONE_LINE ? "\n" : "")}, prefix,
                          "");
        texts[lang] = str_copy(arena, buf_str(&line)).data;
    }
    return message_of_bilingual(arena, (Bilingual){texts[LANG_EN], texts[LANG_ZH]});
}
