#include "model/command_line.h"

#include "base/path.h"
#include "base/shell_word.h"
#include "source/lexer.h"

const char *command_line_text(Arena *arena, CommandLine line, const char *language,
                              const char *source) {
    if (!line.shown)
        return NULL;
    const char *name = path_base(source);
    const int stem = (int)path_stem(name).len;
    const char *launcher = syntax_of(language) == SYNTAX_PYTHON ? "python3 "
                           : ends_with(name, ".java")           ? "java "
                                                                : NULL;
    AUTO(buf_free) Buf text = {0};
    buf_add(&text, line.before);
    buf_puts(&text, launcher ?: "");
    add_shell_word(&text, launcher ? name : arena_printf(arena, "./%.*s", stem, name));
    buf_add(&text, line.after);
    return str_copy(arena, buf_str(&text)).data;
}
