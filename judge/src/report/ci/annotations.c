#include "report/ci/annotations.h"

#include "base/file.h"
#include "model/expectation.h"
#include "report/compile_error.h"
#include "report/outcome.h"
#include "report/terminal/detail.h"

enum { LONGEST_MESSAGE = 4000 };

typedef struct {
    const char *level;
    const char *file;
    unsigned line, column;
    const char *title, *message;
} Annotation;

/* As the runner undoes it: `%` and line ends everywhere, `:` and `,` in properties too. */
static void put_escaped(FILE *out, Str text, const char *special) {
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, text, KEEP_LINES);
    for (size_t i = 0; i < safe.len; i++)
        if (strchr(special, safe.data[i]))
            fprintf(out, "%%%02X", (unsigned)safe.data[i]);
        else
            fputc(safe.data[i], out);
}

static void put_annotation(FILE *out, Annotation annotation, const char *workspace) {
    AUTO_FREE char *real = workspace ? realpath(annotation.file, NULL) : NULL;
    const char *file = annotation.file;
    if (real && path_is_under(real, workspace) && !streq(real, workspace))
        file = real + strlen(workspace) + !ends_with(workspace, "/");
    fprintf(out, "::%s file=", annotation.level);
    put_escaped(out, str_of(file), "%\n:,");
    if (annotation.line)
        fprintf(out, ",line=%u", annotation.line);
    if (annotation.column)
        fprintf(out, ",col=%u", annotation.column);
    fputs(",title=", out);
    put_escaped(out, str_of(annotation.title), "%\n:,");
    fputs("::", out);
    put_escaped(out, text_prefix(str_of(annotation.message), LONGEST_MESSAGE), "%\n");
    fputc('\n', out);
}

/* The path of the result's file that is called `name`, on the heap; NULL if it has none. */
static char *path_of_file(const Result *result, Str name) {
    for (size_t i = 0; i < result->files.count; i++) {
        if (!str_is(name, result->files.items[i].name))
            continue;
        /* The names start at the program's root, which may be above its main source. */
        const char *source = result->source, *main = result->files.items[0].name;
        const size_t own = ends_with(source, main) ? strlen(main) : strlen(path_base(source));
        return i ? xasprintf("%.*s%s", (int)(strlen(source) - own), source,
                             result->files.items[i].name)
                 : xstrdup(source);
    }
    return NULL;
}

/* Sets the line, and gives its file on the heap; NULL if no line is known. */
static char *locate_fault(const Result *result, Annotation *annotation) {
    if (result->verdict == VERDICT_CE) {
        const CompileError first = first_compile_error(result->messages);
        char *path = path_of_file(result, first.file);
        annotation->line = path ? first.line : 0;
        annotation->column = path ? first.column : 0;
        if (path)
            return path;
    }
    for (size_t i = 0; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        if (!note->line)
            continue;
        char *path =
            note->file ? path_of_file(result, str_of(note->file)) : xstrdup(result->source);
        if (path) {
            annotation->line = note->line;
            return path;
        }
    }
    return NULL;
}

static void annotate_result(const Terminal *term, const Result *result, const char *workspace) {
    const bool wanted = result_as_expected(result);
    if (!result->source || (wanted && !result->notes.count))
        return;
    AUTO(buf_free) Buf title = {0};
    add_outcome(&title, result, term->lang);
    AUTO_FREE char *diagnosis = diagnosis_text(result, term->lang);
    Annotation annotation = {.level = wanted ? "warning" : "error",
                             .title = title.data,
                             .message = diagnosis[0] ? diagnosis : title.data};
    AUTO_FREE char *path = locate_fault(result, &annotation);
    annotation.file = path ?: result->source;
    put_annotation(term->out, annotation, workspace);
}

void print_annotations(const Terminal *term, const Results *results, const char *workspace) {
    for (size_t i = 0; i < results->submissions.count; i++)
        annotate_result(term, &results->submissions.items[i], workspace);
    const Findings findings = findings_of(results);
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *finding = &findings.items[i];
        AUTO_FREE char *text = message_text(NULL, finding->text, term->lang);
        const Annotation annotation = {.level = finding->fails ? "error" : "warning",
                                       .file = finding->file,
                                       .title = finding->kind,
                                       .message = text};
        put_annotation(term->out, annotation, workspace);
    }
}

void print_error_annotation(FILE *out, const Error *error, const char *workspace) {
    AUTO_FREE char *text = message_text(NULL, error_message(error), lang_of_environment());
    for (const char *colon = text; (colon = strchr(colon, ':')); colon++) {
        char *end;
        const unsigned line = (unsigned)strtoul(colon + 1, &end, 10);
        const unsigned column = *end == ':' ? (unsigned)strtoul(end + 1, &end, 10) : 0;
        if (!line || !column || !starts_with(end, ": "))
            continue;
        AUTO_FREE char *file = xstrndup(text, (size_t)(colon - text));
        if (is_file(file))
            put_annotation(out, (Annotation){"error", file, line, column, "judge", end + 2},
                           workspace);
        return;
    }
}
