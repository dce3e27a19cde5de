#include "formats/statement.h"

#include <limits.h>
#include <sodium.h>

#include "base/file.h"
#include "markup/markdown_writer.h"

enum { MOST_SAMPLE_BYTES = 16 << 10, MOST_SAMPLES = 20, MOST_LINKED_FILES = 1000 };

typedef struct {
    ImportProblem *incoming;
    Package files;
} Links;

/* `data:image/png;base64,...` */
static const char *add_embedded(ImportProblem *incoming, Str target) {
    const char *mark = str_find(target, ";base64,");
    if (!mark || !str_starts(target, "data:image/"))
        return NULL;
    const Str kind = str_slice(target, strlen("data:image/"), SIZE_MAX);
    AUTO_FREE char *digits =
        markdown_target_name(str_slice(target, (size_t)(mark - target.data) + 8, SIZE_MAX));
    size_t length = strlen(digits);
    unsigned char *bytes = arena_alloc(&incoming->arena, length + 1, 1);
    if (sodium_base642bin(bytes, length, digits, length, " \r\n=", &length, NULL,
                          sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0)
        return NULL;
    AUTO_FREE char *name = xasprintf("image.%.*s", (int)strcspn(kind.data, "+;"), kind.data);
    return import_add_file(incoming, "images",
                           (ImportFile){name, .bytes = {(char *)bytes, length}});
}

static const char *add_linked(ImportProblem *incoming, const char *name, const char *from,
                              bool image) {
    for (size_t i = 0; i < incoming->files.count; i++)
        if (incoming->files.items[i].from == from)
            return incoming->files.items[i].path;
    return import_add_file(incoming, image ? "images" : "attachments",
                           (ImportFile){name, .from = from});
}

static const char *copy_linked_file(Str target, bool image, void *context) {
    static const char *const endings[] = {"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"};
    const Links *links = context;
    ImportProblem *incoming = links->incoming;
    const bool room = incoming->files.count < MOST_LINKED_FILES;
    const char *path = room ? add_embedded(incoming, target) : NULL;
    /* Hydro's name for a file of the problem. */
    const size_t scheme = str_starts(target, "file://") ? strlen("file://") : 0;
    AUTO_FREE char *stem = markdown_target_name(str_slice(target, scheme, PATH_MAX));
    for (size_t i = 0; room && !path && i < COUNT_OF(endings); i++) {
        AUTO_FREE char *name = xasprintf("%s%s", stem, endings[i]);
        const char *from = package_take(links->files, name);
        path = from ? add_linked(incoming, name, from, image) : NULL;
    }
    if (!room && (image || scheme))
        import_note(incoming, "left out: the statement's files past the first %d",
                    MOST_LINKED_FILES);
    else if (!path && (image || scheme))
        import_note(incoming, "the statement refers to %s, which is not in the package", stem);
    else if (path && image && ends_with(path, ".pdf"))
        import_note(incoming, "the figure %s is a PDF, which browsers do not show in a page", path);
    return path;
}

/* In parts, since composing takes several times the memory of its text. Ends in a newline. */
static char *composed_by_lines(Str text) {
    Buf out = {0};
    for (Str line; str_next(&text, '\n', &line); buf_putc(&out, '\n')) {
        while (line.len) {
            const Str part = str_slice(line, 0, MAX(text_prefix(line, KIB).len, 1));
            AUTO_FREE char *composed = composed_text(part);
            buf_puts(&out, composed);
            line = str_slice(line, part.len, SIZE_MAX);
        }
    }
    return buf_take(&out);
}

void statement_set(ImportProblem *incoming, Lang lang, Str markdown, Package files) {
    AUTO(buf_free) Buf linked = {0};
    markdown_retarget(&linked, str_trim(markdown), copy_linked_file, &(Links){incoming, files});
    if (!linked.len)
        return;
    buf_replace(&linked, "\r\n", "\n");
    *(lang == LANG_ZH ? &incoming->statement.zh : &incoming->statement.en) =
        arena_take(&incoming->arena, composed_by_lines(buf_str(&linked)));
}

void statement_add_latex(ImportProblem *incoming, Buf *out, Str latex) {
    Words unknown = {0};
    markdown_from_latex(out, latex, &incoming->arena, &unknown);
    AUTO(buf_free) Buf list = {0};
    for (size_t i = 0; i < unknown.count; i++)
        buf_printf(&list, "%s%s", i ? ", " : "", unknown.items[i]);
    if (list.len)
        import_note(incoming, "left out of the statement: LaTeX's %s", list.data);
}

static void add_section(Buf *out, const char *heading, Str markdown) {
    while (out->len && is_space(out->data[out->len - 1]))
        buf_truncate(out, out->len - 1);
    buf_printf(out, "%s## %s\n\n", out->len ? "\n\n" : "", heading);
    buf_add(out, str_trim(markdown));
    buf_putc(out, '\n');
}

void statement_add_part(Buf *out, StatementPart part, Lang lang, Str markdown) {
    if (str_trim(markdown).len)
        add_section(out, part_heading(part, lang), markdown);
}

void statement_add_file(Buf *out, const char *heading, const char *path) {
    AUTO(buf_free) Buf text = {0}, block = {0};
    Error too_long;
    if (!path || !file_read_text(path, MOST_SAMPLE_BYTES, &text, &too_long))
        return;
    if (!str_trim(buf_str(&text)).len || strlen(text.data) != text.len)
        return;
    writer_code_block(&(MarkdownWriter){.out = &block}, buf_str(&text));
    add_section(out, heading, buf_str(&block));
}

void statement_add_samples(Buf *out, Lang lang, ImportTests samples) {
    for (size_t i = 0; i < MIN(samples.count, MOST_SAMPLES); i++) {
        AUTO_FREE char *number = samples.count > 1 ? xasprintf(" %zu", i + 1) : xstrdup("");
        AUTO_FREE char *input = xasprintf("%s%s", tr(lang, "Sample input"), number);
        AUTO_FREE char *output = xasprintf("%s%s", tr(lang, "Sample output"), number);
        statement_add_file(out, input, samples.items[i].input);
        statement_add_file(out, output, samples.items[i].answer);
    }
}
