/* The statements of a Kattis package, with the samples and credits that a judge adds to them. */
#include "formats/statement.h"
#include "base/path.h"
#include "formats/kattis/kattis.h"
#include "markup/markdown_writer.h"

/* The first of these files that the folder has, or NULL. */
static const char *first_of(Arena *arena, Package folder, const char *stem, const char *endings) {
    Str rest = str_of(endings), ending;
    while (str_next(&rest, ' ', &ending)) {
        const char *name = arena_printf(arena, "%s%.*s", stem, (int)ending.len, ending.data);
        if (package_find(folder, name))
            return name;
    }
    return NULL;
}

static const char *take_first(Arena *arena, Package folder, const char *stem, const char *endings) {
    const char *name = first_of(arena, folder, stem, endings);
    return name ? package_take(folder, name) : NULL;
}

static void add_samples(const Kattis *kattis, Lang lang, Buf *out) {
    Arena *arena = &kattis->incoming->arena;
    const Package folder = package_under(kattis->package, "data/sample");
    const Words names = package_files(arena, folder);
    ImportTests samples = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *stem = str_copy(arena, path_stem(name)).data;
        if (ends_with(name, ".interaction"))
            statement_add_file(out, tr(lang, "Sample interaction"), package_take(folder, name));
        else if (ends_with(name, ".in") && !kattis->interactive &&
                 !first_of(arena, folder, stem, ".interaction"))
            ARENA_PUSH(arena, &samples,
                       (ImportTest){
                           .input = take_first(arena, folder, stem, ".in.statement .in"),
                           .answer = take_first(arena, folder, stem, ".ans.statement .out .ans")});
    }
    statement_add_samples(out, lang, samples);
}

/* A name, a map with one, or a list of those. */
static void add_names(MarkdownWriter *writer, const Yaml *node) {
    for (size_t i = 0; node && node->kind == YAML_LIST && i < node->count; i++)
        add_names(writer, node->items[i]);
    node = yaml_get(node, "name") ? yaml_get(node, "name") : node;
    if (node && node->text[0]) {
        writer_text(writer, writer->out->len ? STR(", ") : STR(""));
        writer_text(writer, str_of(node->text));
    }
}

static void add_credits(const Yaml *about, Lang lang, Buf *out) {
    static const char *const keys[] = {"source", "author", "credits", "rights_owner", "license"};
    AUTO(buf_free) Buf credits = {0};
    MarkdownWriter writer = {.out = &credits};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Yaml *node = yaml_get(about, keys[i]);
        add_names(&writer, yaml_get(node, "authors") ? yaml_get(node, "authors") : node);
    }
    statement_add_part(out, PART_SOURCE, lang, buf_str(&credits));
}

/* Rewrites `\constant{name}` as `{{name}}`, so that both are filled alike. */
static Str with_braced_constants(Arena *arena, Str latex) {
    AUTO(buf_free) Buf out = {0};
    for (const char *use; (use = str_find(latex, "\\constant{"));) {
        const char *name = use + strlen("\\constant{");
        const size_t length = strcspn(name, "}\n");
        buf_printf(&out, "%.*s{{%.*s}}", (int)(use - latex.data), latex.data, (int)length, name);
        latex = str_slice(latex, (size_t)(name - latex.data) + length + 1, SIZE_MAX);
    }
    buf_add(&out, latex);
    return str_copy(arena, buf_str(&out));
}

static void add_latex(const Kattis *kattis, Str latex, Buf *out) {
    ImportProblem *incoming = kattis->incoming;
    Arena *arena = &incoming->arena;
    const char *title = str_find(latex, "\\problemname{");
    title = title ? title + strlen("\\problemname{") : "";
    if (!incoming->title.en && !incoming->title.zh && strcspn(title, "}\n"))
        incoming->title.en = arena_copy(arena, title, strcspn(title, "}\n"));
    latex = fill_constants(arena, with_braced_constants(arena, latex), kattis->constants);
    statement_add_latex(incoming, out, latex);
}

static bool read_statement(const Kattis *kattis, Package folder, const char *name, Lang lang,
                           Error *error) {
    ImportProblem *incoming = kattis->incoming;
    AUTO(buf_free) Buf markdown = {0};
    Str text = {0};
    if (ends_with(name, ".pdf"))
        buf_printf(&markdown, "[%s](%s)\n", name, name);
    else if (!package_text(&incoming->arena, folder, name, &text, error))
        return false;
    if (ends_with(name, ".tex")) {
        add_latex(kattis, text, &markdown);
    } else {
        buf_add_replacing(&markdown, fill_constants(&incoming->arena, text, kattis->constants),
                          "{{nextsample}}", "");
        buf_replace(&markdown, "{{remainingsamples}}", "");
    }
    add_samples(kattis, lang, &markdown);
    add_credits(kattis->about, lang, &markdown);
    statement_set(incoming, lang, buf_str(&markdown), folder);
    return true;
}

/* A statement in any language. */
static const char *any_statement(Arena *arena, Package folder) {
    const Words names = package_files(arena, folder);
    for (size_t i = 0; i < names.count; i++)
        if (starts_with(names.items[i], "problem.") &&
            (ends_with(names.items[i], ".md") || ends_with(names.items[i], ".tex") ||
             ends_with(names.items[i], ".pdf")))
            return names.items[i];
    return NULL;
}

bool read_kattis_statements(const Kattis *kattis, Error *error) {
    Arena *arena = &kattis->incoming->arena;
    Package folder = package_under(kattis->package, "statement");
    folder = folder.count ? folder : package_under(kattis->package, "problem_statement");
    folder = folder.count ? folder : kattis->package; /* where DOMjudge keeps it */
    const char *english =
        first_of(arena, folder, "problem", ".en.md .en.tex .md .tex .en.pdf .pdf");
    const char *chinese = first_of(arena, folder, "problem.zh", ".md .tex -CN.md -CN.tex .pdf");
    if (!english && !chinese)
        english = any_statement(arena, folder);
    if (!english && !chinese)
        import_note(kattis->incoming, "it has no statement");
    return (!english || read_statement(kattis, folder, english, LANG_EN, error)) &&
           (!chinese || read_statement(kattis, folder, chinese, LANG_ZH, error));
}
