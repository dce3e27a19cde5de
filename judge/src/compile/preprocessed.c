#include "compile/preprocessed.h"

#include "base/file.h"

#define OUTPUT_NAME "preprocessed.i"

static const uint64_t MOST_OUTPUT_BYTES = 64 * MIB;

/* Where the lines that follow a line marker come from. */
typedef struct {
    LineOrigin origin;
    bool system;
} LineMarker;

/* `# 12 "name" 1 3`: the flag 1 enters a file, and 3 marks a system's code. */
static LineMarker read_marker(Arena *arena, const Bundle *bundle, Str line, Preprocessed *unit) {
    AUTO(buf_free) Buf name = {0};
    unsigned number = 0;
    size_t at = strlen("# ");
    for (; at < line.len && is_digit(line.data[at]); at++)
        number = number * 10 + (unsigned)(line.data[at] - '0');
    for (at += strlen(" \""); at < line.len && line.data[at] != '"'; at++) {
        at += line.data[at] == '\\' && at + 1 < line.len;
        buf_putc(&name, line.data[at]);
    }
    const Str flags = str_slice(line, at, SIZE_MAX);
    if (str_find(flags, "1"))
        ARENA_PUSH(arena, &unit->opened, arena_strdup(arena, buf_str(&name).data));
    return (LineMarker){{bundle_file_at(bundle, buf_str(&name)), number}, str_find(flags, "3")};
}

/* What follows `opener`, up to any of `ends`. */
static Str operand_of(Arena *arena, Str line, const char *opener, const char *ends) {
    const char *rest = str_copy(arena, str_slice(line, strlen(opener), SIZE_MAX)).data;
    return (Str){rest, strcspn(rest, ends)};
}

Preprocessed preprocessed_parse(Arena *arena, const Bundle *bundle, Str output) {
    Preprocessed unit = {0};
    AUTO(buf_free) Buf text = {0};
    LineMarker marker = {0};
    for (Str line; str_next(&output, '\n', &line);) {
        if (str_starts(line, "# ")) {
            marker = read_marker(arena, bundle, line, &unit);
            continue;
        }
        const char *header = str_starts(line, "#include") ? str_find(line, " ") : NULL;
        if (header) {
            const Str rest = str_slice(line, (size_t)(header - line.data) + 2, SIZE_MAX);
            ARENA_PUSH(arena, &unit.includes,
                       (Directive){operand_of(arena, rest, "", ">\""), marker.origin});
        } else if (str_starts(line, "#define ")) {
            ARENA_PUSH(arena, &unit.macros,
                       (Directive){operand_of(arena, line, "#define ", "( "), marker.origin});
        } else if (marker.origin.file && line.len && !str_starts(line, "#")) {
            buf_add(&text, line);
            buf_putc(&text, '\n');
            ARENA_PUSH(arena, &unit.origins, !marker.system ? marker.origin : (LineOrigin){0});
        }
        marker.origin.line++;
    }
    unit.text = str_copy(arena, buf_str(&text));
    return unit;
}

bool preprocess(const CompilerSession *session, const BuildOrder *order, const char *version,
                const char *source, Arena *arena, Preprocessed *unit, Error *error) {
    Words arguments = toolchain_options(arena, order, version);
    /* Clang cannot list the macros that are used, but only all of them. */
    const char *rest[] = {"-w",
                          "-E",
                          "-dI",
                          strstr(version, "clang") ? "-dD" : "-dU",
                          arena_printf(arena, "./%s", source),
                          "-o",
                          OUTPUT_NAME};
    words_append(arena, &arguments, (Words){rest, COUNT_OF(rest), 0});
    AUTO(buf_free) Buf printed = {0}, output = {0};
    AUTO_FREE char *path = path_join(session->folder, OUTPUT_NAME);
    if (!compiler_ask(session, arguments, &printed, error) ||
        !file_read(path, MOST_OUTPUT_BYTES, &output, error)) {
        error->kind = ERROR_JUDGE;
        return fail_within(error, "cannot check the source rules");
    }
    *unit = preprocessed_parse(arena, order->bundle, buf_str(&output));
    return true;
}
