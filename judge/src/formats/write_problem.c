/* A problem as a problem folder. */
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "config/problem_file.h"
#include "formats/import_problem.h"

enum { LINE_WIDTH = 96, MOST_TEST_GIGABYTES = 8 };

/* Appends UTF-8 on one line, with a space for each character that YAML cannot hold unescaped. */
static void add_one_line(Buf *out, const char *text) {
    static const char *const refused[] = {"\u2028", "\u2029", "\uFEFF", "\xEF\xBF\xBE",
                                          "\xEF\xBF\xBF"};
    AUTO(buf_free) Buf valid = {0};
    text_add_repaired(&valid, str_of(text));
    for (const char *at = buf_str(&valid).data; *at;) {
        size_t skip = (uint8_t)*at < ' ' || *at == 0x7F;
        if (*at == '\xC2' && (uint8_t)at[1] < 0xA0)
            skip = 2;
        for (size_t i = 0; i < COUNT_OF(refused); i++)
            skip = starts_with(at, refused[i]) ? strlen(refused[i]) : skip;
        buf_add(out, skip ? STR(" ") : (Str){at, 1});
        at += MAX(skip, 1);
    }
}

static void add_scalar(Buf *out, const char *text) {
    AUTO(buf_free) Buf line = {0};
    add_one_line(&line, text);
    const Str value = buf_str(&line);
    const bool plain =
        value.len && str_trim(value).len == value.len && !strpbrk(value.data, ":#,[]{}?") &&
        !strchr("-&*!|>'\"%@`~", value.data[0]) && strcasecmp(value.data, "null") != 0;
    buf_puts(out, plain ? "" : "'");
    buf_add_replacing(out, value, "'", plain ? "'" : "''");
    buf_puts(out, plain ? "" : "'");
}

/* Writes nothing for NULL. */
static void add_entry(Buf *out, const char *key, const char *value) {
    if (!value)
        return;
    buf_printf(out, "%s: ", key);
    add_scalar(out, value);
    buf_putc(out, '\n');
}

#define NO_WRAPPING SIZE_MAX

static void add_words(Buf *out, Words words, size_t line_start) {
    buf_putc(out, '[');
    for (size_t i = 0; i < words.count; i++) {
        if (i && line_start != NO_WRAPPING &&
            out->len - line_start + strlen(words.items[i]) > LINE_WIDTH) {
            line_start = out->len;
            buf_puts(out, ",\n      ");
        } else if (i) {
            buf_puts(out, ", ");
        }
        add_scalar(out, words.items[i]);
    }
    buf_putc(out, ']');
}

static void add_list(Buf *out, const char *key, Words words) {
    if (!words.count)
        return;
    const size_t line_start = out->len;
    buf_printf(out, "%s: ", key);
    add_words(out, words, line_start);
    buf_putc(out, '\n');
}

static void add_bilingual(Buf *out, const char *key, Bilingual text) {
    if (text.en && text.zh) {
        buf_printf(out, "%s:\n", key);
        add_entry(out, "  en", text.en);
        add_entry(out, "  zh", text.zh);
    } else {
        add_entry(out, key, text.en ? text.en : text.zh);
    }
}

static void add_rules(Buf *out, const ImportProblem *incoming) {
    buf_puts(out, incoming->settings.count ? "rules:\n" : "");
    add_entry(out, incoming->settings.count ? "  base" : "rules", incoming->rules);
    for (size_t i = 0; i < incoming->settings.count; i++)
        buf_printf(out, "  %s: %s\n", incoming->settings.items[i].key,
                   incoming->settings.items[i].value);
}

static void add_tolerance(Buf *out, Tolerance tolerance) {
    if (tolerance.absolute <= 0 && tolerance.relative <= 0)
        return;
    buf_puts(out, "tolerance:\n");
    if (tolerance.absolute > 0)
        buf_printf(out, "  absolute: %.15g\n", tolerance.absolute);
    if (tolerance.relative > 0)
        buf_printf(out, "  relative: %.15g\n", tolerance.relative);
    buf_puts(out, tolerance.integers ? "  integers: true\n" : "");
}

static void add_checker(Buf *out, const char *key, const CheckerSpec *checker) {
    if (!checker->source)
        return;
    buf_printf(out, "%s:\n", key);
    add_entry(out, "  source", checker->source);
    add_entry(out, "  convention", convention_names[checker->convention]);
    add_list(out, "  arguments", checker->arguments);
}

static void add_wrappers(Buf *out, const ImportProblem *incoming) {
    buf_puts(out, incoming->wrappers.count ? "wrap:\n" : "");
    for (size_t i = 0; i < incoming->wrappers.count; i++) {
        const ImportWrapper *wrapper = &incoming->wrappers.items[i];
        buf_puts(out, "  ");
        add_scalar(out, wrapper->language);
        buf_puts(out, wrapper->before || wrapper->after ? ":\n" : ": {}\n");
        add_entry(out, "    before", wrapper->before);
        add_entry(out, "    after", wrapper->after);
    }
}

/* With its weight, as HUSTOJ writes it. On the heap. */
static char *test_stem(const ImportTest *test) {
    return test->weight < 0 ? xstrdup(test->name) : xasprintf("%s[%.0f]", test->name, test->weight);
}

static bool has_test_settings(const ImportGroup *group) {
    for (size_t i = 0; i < group->tests.count; i++)
        if (test_settings_for_checker(&group->tests.items[i].settings) ||
            test_settings_limit(&group->tests.items[i].settings))
            return true;
    return false;
}

static void add_stored_test(Buf *out, const char *stem, TestSettings settings) {
    add_entry(out, "      - name", stem);
    if (settings.checker_arguments) {
        buf_puts(out, "        checker_arguments: ");
        add_words(out, *settings.checker_arguments, NO_WRAPPING);
        buf_putc(out, '\n');
    }
    if (settings.time_ms)
        add_entry(out, "        time_limit", format_duration(settings.time_ms).text);
    if (settings.memory_bytes)
        add_entry(out, "        memory_limit", format_size(settings.memory_bytes).text);
    if (settings.full_points > 0)
        buf_printf(out, "        full_points: %.10g\n", settings.full_points);
}

/* Whether the folder of tests says all that a list of the group's would. */
static bool folder_implies_tests(const ImportGroup *group) {
    for (size_t i = 1; i < group->tests.count; i++)
        if (natural_compare(group->tests.items[i - 1].name, group->tests.items[i].name) > 0)
            return false;
    return true;
}

static void add_group(Buf *out, const ImportGroup *group, bool is_alone) {
    AUTO(arena_free) Arena arena = {0};
    Words stems = {0};
    for (size_t i = 0; i < group->tests.count; i++)
        ARENA_PUSH(&arena, &stems, arena_take(&arena, test_stem(&group->tests.items[i])));
    add_entry(out, "  - group", group->name);
    if (group->points >= 0)
        buf_printf(out, "    points: %.10g\n", group->points);
    buf_puts(out, group->all_or_nothing ? "    all_or_nothing: true\n" : "");
    buf_puts(out, group->hidden ? "    hidden: true\n" : "");
    add_list(out, "    needs", group->needs);
    if (!has_test_settings(group)) {
        if (!is_alone || !folder_implies_tests(group))
            add_list(out, "    stored", stems);
        return;
    }
    buf_puts(out, "    stored:\n");
    for (size_t i = 0; i < stems.count; i++)
        add_stored_test(out, stems.items[i], group->tests.items[i].settings);
}

static Bilingual statement_paths(const ImportProblem *incoming) {
    const Bilingual text = incoming->statement;
    return (Bilingual){text.en ? "statement.md" : NULL, !text.zh  ? NULL
                                                        : text.en ? "statement.zh.md"
                                                                  : "statement.md"};
}

void import_add_yaml(Buf *out, const ImportProblem *incoming) {
    buf_printf(out, "# Imported from %s.\n", incoming->format);
    for (size_t i = 0; i < incoming->notes.count; i++) {
        buf_puts(out, "# - ");
        /* In English, so that importing again in another language finds the same file. */
        AUTO_FREE char *note = message_text(NULL, incoming->notes.items[i], LANG_EN);
        add_one_line(out, note);
        buf_putc(out, '\n');
    }
    add_entry(out, "id", incoming->id);
    add_bilingual(out, "title", incoming->title);
    add_bilingual(out, "statement", statement_paths(incoming));
    if (incoming->limits.time_ms)
        add_entry(out, "time_limit", format_duration(incoming->limits.time_ms).text);
    if (incoming->limits.memory_bytes)
        add_entry(out, "memory_limit", format_size(incoming->limits.memory_bytes).text);
    add_rules(out, incoming);
    add_tolerance(out, incoming->tolerance);
    add_checker(out, "checker", &incoming->checker);
    add_checker(out, "interactor", &incoming->interactor);
    buf_puts(out, incoming->input_file || incoming->output_file ? "files:\n" : "");
    add_entry(out, "  input", incoming->input_file);
    add_entry(out, "  output", incoming->output_file);
    add_wrappers(out, incoming);
    add_list(out, "provide", incoming->provided);
    add_list(out, "languages", incoming->allowed_languages);
    add_list(out, "starter", incoming->starters);
    add_entry(out, "reference", incoming->reference);
    add_entry(out, "validator", incoming->validator);
    add_entry(out, "testdata", "testdata");
    buf_puts(out, incoming->groups.count ? "\ntests:\n" : "");
    for (size_t i = 0; i < incoming->groups.count; i++)
        add_group(out, incoming->groups.items[i], incoming->groups.count == 1);
}

static bool write_file(ImportFile file, const char *folder, const char *scratch, Error *error) {
    AUTO_FREE char *path = path_join(folder, file.path);
    AUTO_FREE char *parent = path_folder(path);
    if (!keep_going(error) || !folder_make(parent, error))
        return false;
    if (!file.from)
        return file_write(path, file.bytes, error);
    /* Only once: two names of one file would change together when the user edits either. */
    struct stat status;
    if (path_is_under(file.from, scratch) && stat(file.from, &status) == 0 &&
        status.st_nlink == 1 && link(file.from, path) == 0)
        return true;
    return file_copy(file.from, path, error);
}

static bool write_test(const ImportTest *test, const char *folder, const char *scratch,
                       Error *error) {
    AUTO_FREE char *stem = test_stem(test);
    AUTO_FREE char *input = xasprintf("testdata/%s.in", stem);
    AUTO_FREE char *answer = xasprintf("testdata/%s.out", stem);
    return write_file((ImportFile){input, .from = test->input}, folder, scratch, error) &&
           write_file((ImportFile){answer, .from = test->answer}, folder, scratch, error);
}

static uint64_t size_of(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

/* A small package can name one large file in many tests, and each gets a copy. */
static bool check_size(ImportTestList tests, Error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < tests.count; i++)
        total += size_of(tests.items[i]->input) + size_of(tests.items[i]->answer);
    return total <= KIB * MIB * MOST_TEST_GIGABYTES ||
           fail_user(error, "its tests come to more than %d GB", MOST_TEST_GIGABYTES);
}

bool import_write(ImportProblem *incoming, const char *folder, const char *scratch, Error *error) {
    AUTO(buf_free) Buf yaml = {0};
    import_add_yaml(&yaml, incoming);
    const Bilingual statement = statement_paths(incoming);
    const ImportFile texts[] = {{"problem.yaml", .bytes = buf_str(&yaml)},
                                {statement.en, .bytes = str_of(incoming->statement.en)},
                                {statement.zh, .bytes = str_of(incoming->statement.zh)}};
    AUTO_FREE char *testdata = path_join(folder, "testdata");
    const ImportTestList tests = import_all_tests(incoming);
    bool written = check_size(tests, error) && folder_make(testdata, error);
    for (size_t i = 0; written && i < COUNT_OF(texts); i++)
        written = !texts[i].path || write_file(texts[i], folder, scratch, error);
    for (size_t i = 0; written && i < incoming->files.count; i++)
        written = write_file(incoming->files.items[i], folder, scratch, error);
    for (size_t i = 0; written && i < tests.count; i++)
        written = write_test(tests.items[i], folder, scratch, error);
    return written;
}
