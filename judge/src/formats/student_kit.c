#include "formats/student_kit.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "base/yaml_write.h"
#include "compile/bundle.h"
#include "config/extends.h"
#include "config/values.h"
#include "formats/same_files.h"
#include "markup/inline_images.h"

#define MOST_TEXT_BYTES (64 * MIB)

/* Keys that make tests or judge solutions, and keys that the kit states anew. */
#define DROPPED_KEYS                                                                               \
    "extends reference validator drawer solutions input testdata tests rules time_limit "          \
    "memory_limit"
/* Keys whose values are paths of files that go into the kit. */
#define FILE_KEYS "statement checker interactor wrap starter provide"

typedef struct {
    const KitRequest *request;
    const Problem *problem;
    Arena *arena;
    Str reference; /* its text */
    Error *error;
} KitWriter;

static const char *in_kit(const KitWriter *writer, const char *name) {
    return arena_take(writer->arena, path_join(writer->request->folder, name));
}

static const Yaml *scalar(const KitWriter *writer, const char *text) {
    return yaml_new_scalar(writer->arena, arena_strdup(writer->arena, text));
}

static const Yaml *number(const KitWriter *writer, double value) {
    return yaml_new_scalar(writer->arena, arena_printf(writer->arena, "%.15g", value));
}

static const Yaml *list_of(const KitWriter *writer, Words words) {
    Yaml *list = yaml_new(writer->arena, YAML_LIST, words.count);
    for (size_t i = 0; i < words.count; i++)
        yaml_append(list, scalar(writer, words.items[i]));
    return list;
}

static bool is_visible(const Problem *problem, const Test *test) {
    return !problem->groups.items[test->group].hidden;
}

static bool refuse(const KitWriter *writer, const char *file, const char *secret) {
    return fail_user(writer->error, "the kit needs %s, but that would give away %s", file, secret);
}

static bool check_text(const KitWriter *writer, const char *file, Str text) {
    const Str reference = writer->reference;
    return !reference.len || !text.len ||
           !memmem(text.data, text.len, reference.data, reference.len) ||
           refuse(writer, file, writer->problem->reference);
}

static bool check_file(const KitWriter *writer, const char *path) {
    const Problem *problem = writer->problem;
    const Suite suite = writer->request->suite;
    AUTO_FREE char *real = realpath(path, NULL);
    AUTO_FREE char *solutions = problem->solutions ? realpath(problem->solutions, NULL) : NULL;
    AUTO_FREE char *home = realpath(arena_take(writer->arena, path_folder(problem->file)), NULL);
    if (real && solutions && path_is_under(real, solutions) &&
        !(home && path_is_under(home, solutions)))
        return refuse(writer, path, problem->solutions);
    AUTO(buf_free) Buf text = {0};
    if (!file_read_text(path, MOST_TEXT_BYTES, &text, writer->error))
        return false;
    for (const Test *test = suite.items; text.len && test < suite.items + suite.count; test++)
        if (!is_visible(problem, test) &&
            (same_content(path, test->input_path) || same_content(path, test->answer_path)))
            return refuse(writer, path, test->name);
    return check_text(writer, path, buf_str(&text));
}

/* With the headers that it includes, in a folder named after its key. */
static const char *add_program(const KitWriter *writer, const char *key, const char *path) {
    const Submission program = {.language = language_of_file(writer->request->languages, path),
                                .path = path};
    Bundle bundle;
    if (!program.language) {
        fail_user(writer->error, "cannot tell the language of %s", path);
        return NULL;
    }
    if (!bundle_gather(writer->arena, &program,
                       (BundleOptions){.most_bytes = MOST_TEXT_BYTES, .trusted = true}, &bundle,
                       writer->error))
        return NULL;
    AUTO_FREE char *folder = path_folder(path);
    for (size_t i = 1; i < bundle.files.count; i++) {
        const BundleFile *file = &bundle.files.items[i];
        const char *beside = resolve_path(writer->arena, folder, file->record.name);
        if (!check_text(writer, path, file->text) ||
            (is_file(beside) && !check_file(writer, beside)))
            return NULL;
    }
    if (!folder_make(in_kit(writer, key), writer->error) ||
        !bundle_write(&bundle, in_kit(writer, key), writer->error))
        return NULL;
    format_notes_add(
        writer->arena, writer->request->notes,
        message_new(writer->arena,
                    "%s is in the kit, to judge by; see that it gives no solution away", path));
    return arena_take(writer->arena, path_join(key, bundle.files.items[0].name));
}

/* It keeps its name, in a numbered folder if another file has that. */
static const char *add_file(const KitWriter *writer, const char *key, const char *path) {
    AUTO(buf_free) Buf raw = {0}, text = {0}, whole = {0};
    if (!file_read(path, MOST_TEXT_BYTES, &raw, writer->error))
        return NULL;
    if (streq(key, "statement")) {
        text_decode(&text, buf_str(&raw));
        statement_inline_images(&whole, buf_str(&text),
                                arena_take(writer->arena, path_folder(path)));
    }
    const char *name = path_base(path);
    for (unsigned n = 1;; n++) {
        const char *copy = in_kit(writer, name);
        if (same_content(path, copy))
            return name;
        const bool is_free = !is_file(copy) && !is_folder(copy) && !streq(name, "problem.yaml");
        if (is_free)
            return folder_make(arena_take(writer->arena, path_folder(copy)), writer->error) &&
                           file_write(copy, buf_str(whole.len ? &whole : &raw), writer->error)
                       ? name
                       : NULL;
        name = arena_printf(writer->arena, "files-%u/%s", n, path_base(path));
    }
}

/* The value of `key` with each file that it names copied, and named by its place in the kit. */
static const Yaml *with_files(const KitWriter *writer, const char *key, const Yaml *node) {
    const bool is_program = str_among(str_of(key), "checker interactor");
    if (!str_among(str_of(key), FILE_KEYS) || node->kind == YAML_NULL)
        return node;
    if (node->kind == YAML_SCALAR) {
        const char *path = NULL;
        if (!read_path(writer->arena, node, &path, writer->error) || !check_file(writer, path))
            return NULL;
        const char *name = (is_program ? add_program : add_file)(writer, key, path);
        return name ? scalar(writer, name) : NULL;
    }
    Yaml *copy = yaml_new(writer->arena, node->kind, node->count);
    copy->keys = node->keys;
    for (size_t i = 0; i < node->count; i++) {
        const bool is_setting = is_program && !streq(node->keys[i]->text, "source");
        const Yaml *item = is_setting ? node->items[i] : with_files(writer, key, node->items[i]);
        if (!item)
            return NULL;
        yaml_append(copy, item);
    }
    return copy;
}

/* An assignment or an option may have chosen another set than the file does. */
static const Yaml *rules_of(const KitWriter *writer, const Yaml *stated) {
    const Yaml *base = scalar(writer, writer->problem->rules.name);
    if (!stated || stated->kind != YAML_MAP)
        return base;
    Yaml *rules = yaml_new(writer->arena, YAML_MAP, stated->count + 1);
    yaml_put(writer->arena, rules, "base", base);
    for (size_t i = 0; i < stated->count; i++)
        if (!streq(stated->keys[i]->text, "base"))
            yaml_put(writer->arena, rules, stated->keys[i]->text, stated->items[i]);
    return rules;
}

/* Tests that lay in several folders share one. */
static const char *stem_of(const KitWriter *writer, const Test *test) {
    char *stem = arena_strdup(writer->arena, test->name + strspn(test->name, "./"));
    for (char *slash = stem; (slash = strchr(slash, '/'));)
        *slash = '-';
    while (is_file(in_kit(writer, arena_printf(writer->arena, "testdata/%s.in", stem))))
        stem = arena_printf(writer->arena, "%s_", stem);
    return stem;
}

static void put_limits(const KitWriter *writer, Limits limits, Yaml *map) {
    if (limits.time_ms)
        yaml_put(writer->arena, map, "time_limit",
                 scalar(writer, format_duration(limits.time_ms).text));
    if (limits.memory_bytes)
        yaml_put(writer->arena, map, "memory_limit",
                 scalar(writer, format_size(limits.memory_bytes).text));
}

/* The files of one key of a test, each in the kit as `folder/NAME`. */
static bool put_named_files(const KitWriter *writer, const char *key, const NamedFiles *files,
                            const char *stem, Yaml *entry) {
    Arena *arena = writer->arena;
    Yaml *map = files ? yaml_new(arena, YAML_MAP, files->count) : NULL;
    for (size_t i = 0; files && i < files->count; i++) {
        const NamedFile *file = &files->items[i];
        if (!named_file_is_known(file)) {
            yaml_put(arena, map, file->name, yaml_new(arena, YAML_NULL, 0));
            continue;
        }
        const char *name = arena_printf(arena, "test-files/%s/%s/%s", stem, key, file->name);
        const char *copy = in_kit(writer, name);
        if (!folder_make(arena_take(arena, path_folder(copy)), writer->error) ||
            !(file->path
                  ? check_file(writer, file->path) && file_copy(file->path, copy, writer->error)
                  : file_write(copy, file->bytes, writer->error)))
            return false;
        yaml_put(arena, map, file->name, scalar(writer, name));
    }
    yaml_put(arena, entry, key, map);
    return true;
}

/* student_kit_check notices a setting that is missing here. */
static bool put_settings(const KitWriter *writer, const TestSettings *settings, const char *stem,
                         Yaml *entry) {
    Arena *arena = writer->arena;
    if (settings->checker_arguments)
        yaml_put(arena, entry, "checker_arguments", list_of(writer, *settings->checker_arguments));
    if (settings->full_points > 0)
        yaml_put(arena, entry, "full_points", number(writer, settings->full_points));
    if (settings->clean_memory)
        yaml_put(arena, entry, "memory", scalar(writer, "clean"));
    put_limits(writer, (Limits){settings->time_ms, settings->memory_bytes}, entry);
    if (settings->args)
        yaml_put(arena, entry, "args", list_of(writer, *settings->args));
    if (settings->checks_exit)
        yaml_put(arena, entry, "exit", number(writer, settings->exit_status));
    return put_named_files(writer, "given", settings->given, stem, entry) &&
           put_named_files(writer, "writes", settings->writes, stem, entry);
}

/* Such a test cannot be a pair of files, so it stays under `cases`. */
static bool has_no_answer(const Test *test) {
    return test->settings.regex || test->settings.any_output;
}

static bool put_case(const KitWriter *writer, const Test *test, Yaml *entry) {
    AUTO(buf_free) Buf input = {0};
    if (!file_read(test->input_path, MOST_TEXT_BYTES, &input, writer->error))
        return false;
    yaml_put(writer->arena, entry, "input", scalar(writer, buf_str(&input).data));
    if (test->settings.regex) {
        Yaml *output = yaml_new(writer->arena, YAML_MAP, 1);
        yaml_put(writer->arena, output, "regex", scalar(writer, test->settings.regex));
        yaml_put(writer->arena, entry, "output", output);
    }
    return true;
}

static bool copy_pair(const KitWriter *writer, const Test *test, const char *stem) {
    Arena *arena = writer->arena;
    const char *path = in_kit(writer, arena_printf(arena, "testdata/%s", stem));
    return file_copy(test->input_path, arena_printf(arena, "%s.in", path), writer->error) &&
           file_copy(test->answer_path, arena_printf(arena, "%s.out", path), writer->error);
}

static const Yaml *add_test(const KitWriter *writer, const Test *test, bool with_weight) {
    static const char *const keys[] = {"name", "weight", "input", "output", TEST_SETTING_KEYS};
    const char *stem = stem_of(writer, test);
    Yaml *entry = yaml_new(writer->arena, YAML_MAP, COUNT_OF(keys));
    yaml_put(writer->arena, entry, "name", scalar(writer, stem));
    if (with_weight)
        yaml_put(writer->arena, entry, "weight", number(writer, test->weight));
    if (!keep_going(writer->error) ||
        !(has_no_answer(test) ? put_case(writer, test, entry) : copy_pair(writer, test, stem)) ||
        !put_settings(writer, &test->settings, stem, entry))
        return NULL;
    return entry->count > 1 ? entry : entry->items[0];
}

static size_t count_visible(const KitRequest *request, size_t group) {
    size_t count = 0;
    for (size_t i = 0; i < request->suite.count; i++)
        count += request->suite.items[i].group == group &&
                 is_visible(request->problem, &request->suite.items[i]);
    return count;
}

/* How the visible tests are scored. Samples that earn nothing would give every program 0. */
typedef enum { KEEP_NO_POINTS, KEEP_POINTS, KEEP_WEIGHTS_TOO } KitScoring;

static KitScoring scoring_of(const KitRequest *request) {
    bool earns = false, has_weights = false;
    for (size_t i = 0; i < request->suite.count; i++) {
        const Test *test = &request->suite.items[i];
        if (!is_visible(request->problem, test))
            continue;
        earns |= test->weight > 0 && request->problem->groups.items[test->group].points != 0;
        has_weights |= test->weight != 1 || strchr(test->name, '[');
    }
    return !earns ? KEEP_NO_POINTS : has_weights ? KEEP_WEIGHTS_TOO : KEEP_POINTS;
}

static const Yaml *add_group(const KitWriter *writer, size_t index, const Yaml *stated,
                             KitScoring scoring) {
    static const char *const kept[] = {"hint", "disputed", "all_or_nothing", "points"};
    Arena *arena = writer->arena;
    const Suite suite = writer->request->suite;
    const Group *groups = writer->problem->groups.items, *group = &groups[index];
    Yaml *entry = yaml_new(arena, YAML_MAP, COUNT_OF(kept) + 4);
    yaml_put(arena, entry, "group", scalar(writer, group->name));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (scoring != KEEP_NO_POINTS || !streq(kept[i], "points"))
            yaml_put(arena, entry, kept[i], yaml_get(stated, kept[i]));
    Yaml *needs = yaml_new(arena, YAML_LIST, group->needs.count);
    for (size_t i = 0; i < group->needs.count; i++)
        if (count_visible(writer->request, group->needs.items[i]))
            yaml_append(needs, scalar(writer, groups[group->needs.items[i]].name));
    yaml_put(arena, entry, "needs", needs->count ? needs : NULL);
    Yaml *stored = yaml_new(arena, YAML_LIST, count_visible(writer->request, index));
    Yaml *cases = yaml_new(arena, YAML_LIST, count_visible(writer->request, index));
    for (size_t i = 0; i < suite.count; i++) {
        if (suite.items[i].group != index)
            continue;
        const Yaml *test = add_test(writer, &suite.items[i], scoring == KEEP_WEIGHTS_TOO);
        if (!test)
            return NULL;
        yaml_append(has_no_answer(&suite.items[i]) ? cases : stored, test);
    }
    yaml_put(arena, entry, "stored", stored->count ? stored : NULL);
    yaml_put(arena, entry, "cases", cases->count ? cases : NULL);
    return entry;
}

static const Yaml *add_groups(const KitWriter *writer, const Yaml *stated) {
    const Problem *problem = writer->problem;
    const KitScoring scoring = scoring_of(writer->request);
    Yaml *groups = yaml_new(writer->arena, YAML_LIST, problem->groups.count);
    size_t visible = 0;
    for (size_t g = 0; g < problem->groups.count; g++) {
        if (!count_visible(writer->request, g))
            continue;
        const Yaml *entry = stated && g < stated->count ? stated->items[g] : NULL;
        const Yaml *group = add_group(writer, g, entry, scoring);
        if (!group)
            return NULL;
        yaml_append(groups, group);
        visible += count_visible(writer->request, g);
    }
    if (visible == writer->request->suite.count)
        format_notes_add(
            writer->arena, writer->request->notes,
            message_new(writer->arena,
                        "every test of %s is in the kit; to keep a group back, give it "
                        "`hidden: true`",
                        problem->name));
    if (visible)
        return groups;
    fail_user(writer->error, "every test of %s is hidden; add a group of samples", problem->name);
    return NULL;
}

bool student_kit_write(const KitRequest *request, Error *error) {
    enum { KEYS_STATED_ANEW = 5 };
    Arena *arena = request->arena;
    const Problem *problem = request->problem;
    AUTO(buf_free) Buf reference = {0};
    if (problem->reference &&
        !file_read_text(problem->reference, MOST_TEXT_BYTES, &reference, error))
        return false;
    const KitWriter writer = {request, problem, arena, str_trim(buf_str(&reference)), error};
    const Yaml *stated = problem->file ? extends_load(arena, problem->file, &(Words){0}, error)
                                       : yaml_new(arena, YAML_MAP, 0);
    if (!stated || !folder_make(in_kit(&writer, "testdata"), error))
        return false;
    Yaml *root = yaml_new(arena, YAML_MAP, stated->count + KEYS_STATED_ANEW);
    if (!yaml_get(stated, "title"))
        yaml_put(arena, root, "title", scalar(&writer, problem->name));
    for (size_t i = 0; i < stated->count; i++) {
        const char *key = stated->keys[i]->text;
        if (str_among(str_of(key), DROPPED_KEYS))
            continue;
        const Yaml *value = with_files(&writer, key, stated->items[i]);
        if (!value)
            return false;
        yaml_put(arena, root, key, value);
    }
    put_limits(&writer, problem->limits, root);
    yaml_put(arena, root, "rules", rules_of(&writer, yaml_get(stated, "rules")));
    const Yaml *groups = add_groups(&writer, yaml_get(stated, "tests"));
    yaml_put(arena, root, "tests", groups);
    AUTO(buf_free) Buf text = {0};
    return groups && yaml_write(&text, root, error) &&
           file_write(in_kit(&writer, "problem.yaml"), buf_str(&text), error);
}

static Hash settings_hash(const Test *test) {
    Hasher hasher;
    hasher_start(&hasher, "test settings");
    test_settings_hash(&hasher, &test->settings);
    return hasher_finish(&hasher);
}

static bool is_same_test(const Test *test, const Test *copy) {
    return same_content(test->input_path, copy->input_path) &&
           (has_no_answer(test) || same_content(test->answer_path, copy->answer_path)) &&
           hash_equal(settings_hash(test), settings_hash(copy));
}

bool student_kit_check(const KitRequest *request, const Problem *kit, Suite kit_suite,
                       Error *error) {
    const Problem *problem = request->problem;
    bool same = streq(kit->rules.name, problem->rules.name) &&
                kit->limits.time_ms == problem->limits.time_ms &&
                kit->limits.memory_bytes == problem->limits.memory_bytes;
    /* In each group of the kit, the tests with an answer come first. */
    const Suite suite = request->suite;
    size_t next = 0;
    for (size_t part = 0; part < 2 * problem->groups.count; part++)
        for (const Test *test = suite.items; same && test < suite.items + suite.count; test++)
            if (is_visible(problem, test) && 2 * test->group + has_no_answer(test) == part)
                same = next < kit_suite.count && is_same_test(test, &kit_suite.items[next++]);
    return (same && next == kit_suite.count) ||
           fail_judge(error, "the kit of %s would judge differently, so none was written",
                      problem->name);
}
