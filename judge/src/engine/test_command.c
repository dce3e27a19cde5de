#include "engine/test_command.h"

#include "base/path.h"
#include "base/shell_word.h"

enum { MOST_SPELT_BYTES = 200 };

static bool can_spell(Str text) {
    return text.len <= MOST_SPELT_BYTES && !text_has_binary_bytes(text) && text_is_utf8(text);
}

static void add_printf(Buf *out, Str text) {
    static const char *const escapes[][2] = {{"\\", "\\\\"}, {"%", "%%"},   {"\n", "\\n"},
                                             {"\r", "\\r"},  {"\t", "\\t"}, {"\033", "\\033"}};
    AUTO(buf_free) Buf format = {0};
    buf_add(&format, text);
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        buf_replace(&format, escapes[i][0], escapes[i][1]);
    buf_puts(out, str_starts(text, "-") ? "printf -- " : "printf ");
    add_shell_word(out, buf_str(&format).data);
}

static void add_given(Buf *out, const NamedFile *file) {
    if (file->path && streq(file->stated, file->name))
        return;
    if (strchr(file->name, '/')) {
        AUTO_FREE char *folder = path_folder(file->name);
        buf_puts(out, "mkdir -p ");
        add_shell_word(out, folder);
        buf_puts(out, " && ");
    }
    if (file->path) {
        buf_puts(out, "cp ");
        add_shell_word(out, file->stated);
        buf_putc(out, ' ');
    } else {
        add_printf(out, file->bytes);
        buf_puts(out, " > ");
    }
    add_shell_word(out, file->name);
    buf_puts(out, " && ");
}

CommandLine command_line_of(Arena *arena, const Problem *problem, const TestSettings *settings,
                            Excerpt input, const char *input_name) {
    if (!test_settings_for_command(settings))
        return (CommandLine){0};
    AUTO(buf_free) Buf before = {0}, after = {0};
    for (size_t i = 0; settings->given && i < settings->given->count; i++)
        add_given(&before, &settings->given->items[i]);
    for (size_t i = 0; settings->args && i < settings->args->count; i++) {
        buf_putc(&after, ' ');
        add_shell_word(&after, settings->args->items[i]);
    }
    const bool spelt = input.total_bytes == input.text.len && can_spell(input.text);
    if (problem->input_file) {
        add_given(&before, &(NamedFile){problem->input_file, spelt ? NULL : input_name, input_name,
                                        .bytes = input.text});
    } else if (input.total_bytes && spelt) {
        add_printf(&before, input.text);
        buf_puts(&before, " | ");
    } else if (input.total_bytes) {
        buf_puts(&after, " < ");
        add_shell_word(&after, input_name);
    }
    return (CommandLine){true, str_copy(arena, buf_str(&before)), str_copy(arena, buf_str(&after))};
}
