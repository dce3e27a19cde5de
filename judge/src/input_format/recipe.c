#include "input_format/recipe.h"

#include "base/path.h"
#include "base/regex.h"
#include "input_format/parse.h"

enum { MOST_DRAWN = 10000, USUAL_TRIES = 5000, MOST_TRIES = 10000000, MOST_WEIGHT = 1000000 };
enum { DRAWING_REVISION = 2 };

#define STEERING_KEYS "where", "values", "size", "shape", "seed", "tries"

const char *const recipe_keys[] = {"cases",  "random",          "extremes", "generator",
                                   "files",  "stored",          "owns",     STEERING_KEYS,
                                   "weight", TEST_SETTING_KEYS, NULL};

typedef struct {
    Arena *arena;
    const Yaml *group;
    const InputFormat *format;
    Recipe *recipe;
    Error *error;
} RecipeReader;

/* Fills `step` from one entry of its key, and adds it. */
typedef bool StepReader(const RecipeReader *reader, const Yaml *node, Step step);

static bool add_step(const RecipeReader *reader, Step step) {
    ARENA_PUSH(reader->arena, &reader->recipe->steps, step);
    return true;
}

/* The keys that any entry may have. */
static bool read_test_keys(const RecipeReader *reader, const Yaml *map, Step *step) {
    return yaml_number(yaml_get(map, "weight"), 0, MOST_WEIGHT, &step->weight, reader->error) &&
           test_settings_read(reader->arena, map, &step->settings, reader->error);
}

static bool read_block(const RecipeReader *reader, const Yaml *node, const char **text) {
    if (!node)
        return true;
    if (node->kind != YAML_NULL && !yaml_expect(node, YAML_SCALAR, "text", reader->error))
        return false;
    const bool finished = !node->text[0] || ends_with(node->text, "\n");
    *text = finished ? node->text : arena_printf(reader->arena, "%s\n", node->text);
    return true;
}

static bool read_output(const RecipeReader *reader, const Yaml *node, Step *step) {
    if (!node || node->kind != YAML_MAP)
        return read_block(reader, node, &step->output);
    const Yaml *regex = yaml_get(node, "regex");
    if (!yaml_check_keys(node, (const char *const[]){"regex", NULL}, reader->error) ||
        !yaml_text(regex, &step->settings.regex, reader->error))
        return false;
    if (!regex || !step->settings.regex[0])
        return fail_at(reader->error, node->place,
                       "expected a pattern, such as {regex: \"^Usage\"}");
    return regex_check(step->settings.regex, regex->place, reader->error);
}

static bool read_case(const RecipeReader *reader, const Yaml *node, Step step) {
    static const char *const keys[] = {"input",  "output",          "name",
                                       "weight", TEST_SETTING_KEYS, NULL};
    if (node->kind != YAML_MAP)
        return yaml_expect(node, YAML_SCALAR, "an input, or `input` and `output`", reader->error) &&
               read_block(reader, node, &step.input) && add_step(reader, step);
    if (!yaml_check_keys(node, keys, reader->error) ||
        !read_block(reader, yaml_get(node, "input"), &step.input) ||
        !read_output(reader, yaml_get(node, "output"), &step) ||
        !yaml_text(yaml_get(node, "name"), &step.name, reader->error) ||
        !read_test_keys(reader, node, &step))
        return false;
    if (!step.input && test_settings_for_command(&step.settings))
        step.input = "";
    return step.input ? add_step(reader, step)
                      : fail_at(reader->error, node->place, "a case needs its `input`");
}

static const char *beside(const RecipeReader *reader, const Yaml *node, const char *path) {
    AUTO_FREE char *folder = path_folder(node->place.file);
    return arena_take(reader->arena, path_join(folder, path));
}

static bool read_generator(const RecipeReader *reader, const Yaml *node, Step step) {
    Words words = {0};
    if (!yaml_words(reader->arena, node, &words, reader->error))
        return false;
    if (!words.count)
        return fail_at(reader->error, node->place, "expected a command, such as `gen.py 10`");
    step.path = beside(reader, node, words.items[0]);
    step.arguments = (Words){words.items + 1, words.count - 1, words.count - 1};
    return add_step(reader, step);
}

static bool read_files(const RecipeReader *reader, const Yaml *node, Step step) {
    if (!yaml_expect(node, YAML_SCALAR, "a path, such as `hand/*.in`", reader->error))
        return false;
    step.path = beside(reader, node, node->text);
    return add_step(reader, step);
}

static bool read_stored(const RecipeReader *reader, const Yaml *node, Step step) {
    static const char *const keys[] = {"name", "weight", TEST_SETTING_KEYS, NULL};
    const Yaml *name = yaml_get(node, "name");
    if (node->kind == YAML_MAP && !yaml_check_keys(node, keys, reader->error))
        return false;
    return yaml_text(name ? name : node, &step.name, reader->error) &&
           read_test_keys(reader, node, &step) && add_step(reader, step);
}

/* A steering key of one entry of `random`, else the group's. */
static const Yaml *steering(const RecipeReader *reader, const Yaml *entry, const char *key) {
    const Yaml *own = yaml_get(entry, key);
    return own ? own : yaml_get(reader->group, key);
}

/* The group's `where` and `values` hold for each entry, whose own come on top. */
static bool narrow(const RecipeReader *reader, const Yaml *map, Sampling *sampling) {
    const Yaml *where = yaml_get(map, "where");
    const size_t known = sampling->where.count, count = entry_count(where);
    for (size_t i = 0; i < count; i++) {
        const Condition *condition = condition_parse(
            reader->arena, reader->format, entry_at(where, i), ON_EVERY_REPETITION, reader->error);
        if (!condition)
            return false;
        ARENA_PUSH(reader->arena, &sampling->where, condition);
    }
    sampling->format =
        input_format_narrow(reader->arena, sampling->format, yaml_get(map, "values"),
                            count ? sampling->where.items + known : NULL, count, reader->error);
    return sampling->format;
}

static bool read_size(const RecipeReader *reader, const Yaml *node, Spread *sizes) {
    *sizes = (Spread){streq(node->text, "min") ? PICK_LEAST : PICK_GREATEST, 0};
    if (streq(node->text, "min") || streq(node->text, "max"))
        return true;
    char *end;
    const double size = strtod(node->text, &end);
    if (*end || !(size >= 1 && size <= MOST_VALUES))
        return fail_at(reader->error, node->place, "expected `min`, `max`, or a size from 1 to %d",
                       MOST_VALUES);
    sizes->reach = (uint64_t)size;
    return true;
}

static bool read_count(const RecipeReader *reader, const Yaml *node, Step *step) {
    static const char *const keys[] = {"count", STEERING_KEYS, "weight", TEST_SETTING_KEYS, NULL};
    const bool is_map = node->kind == YAML_MAP;
    if (is_map && !yaml_check_keys(node, keys, reader->error))
        return false;
    const bool usual = step->kind == STEP_EXTREMES && streq(node->text, "true");
    int64_t count = usual ? 3 : 1;
    if (!usual && !yaml_integer(is_map ? yaml_get(node, "count") : node, 0, MOST_DRAWN, &count,
                                reader->error))
        return false;
    step->sampling.count = (size_t)count;
    return true;
}

static bool read_sampling(const RecipeReader *reader, const Yaml *node, Step step) {
    static const char *const shapes[] = {"varied", "random", "path", "star", "binary", NULL};
    Error *error = reader->error;
    int64_t seed = 0, tries = USUAL_TRIES;
    int shape = SHAPE_VARIED;
    Sampling *sampling = &step.sampling;
    if (!read_count(reader, node, &step) || !read_test_keys(reader, node, &step) ||
        !yaml_integer(steering(reader, node, "seed"), 0, INT64_MAX, &seed, error) ||
        !yaml_integer(steering(reader, node, "tries"), 1, MOST_TRIES, &tries, error) ||
        !yaml_choice(steering(reader, node, "shape"), shapes, &shape, error))
        return false;
    sampling->format = reader->format;
    sampling->draw = (Draw){.seed = (uint64_t)seed, .shape = (Shape)shape};
    sampling->tries = (size_t)tries;
    if (reader->format &&
        !(narrow(reader, reader->group, sampling) && narrow(reader, node, sampling)))
        return false;
    const Yaml *sizes = step.kind == STEP_RANDOM ? steering(reader, node, "size") : NULL;
    for (size_t i = 0; i < entry_count(sizes); i++)
        if (!read_size(reader, entry_at(sizes, i), &sampling->draw.sizes) ||
            !add_step(reader, step))
            return false;
    return entry_count(sizes) || add_step(reader, step);
}

static bool read_steps(const RecipeReader *reader, const char *key, const Yaml *node) {
    static const struct {
        const char *key;
        StepKind kind;
        StepReader *read;
    } table[] = {
        {"cases", STEP_CASE, read_case},
        {"random", STEP_RANDOM, read_sampling},
        {"extremes", STEP_EXTREMES, read_sampling},
        {"generator", STEP_GENERATOR, read_generator},
        {"files", STEP_FILES, read_files},
        {"stored", STEP_STORED, read_stored},
    };
    for (size_t row = 0; row < COUNT_OF(table); row++) {
        for (size_t i = 0; streq(key, table[row].key) && i < entry_count(node); i++) {
            const Yaml *entry = entry_at(node, i);
            const Step step = {.kind = table[row].kind,
                               .place = entry->place,
                               .weight = -1,
                               .settings = reader->recipe->settings};
            if (!table[row].read(reader, entry, step))
                return false;
        }
    }
    return true;
}

static bool check_steering(const Yaml *group, Error *error) {
    static const char *const keys[] = {STEERING_KEYS};
    if (yaml_get(group, "random") || yaml_get(group, "extremes"))
        return true;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Yaml *node = yaml_get(group, keys[i]);
        if (node)
            return fail_at(error, node->place, "`%s` steers drawn tests; add `random: 3`, say",
                           keys[i]);
    }
    return true;
}

static bool is_recipe_key(const char *key) {
    const char *const *known = recipe_keys;
    while (*known && !streq(*known, key))
        known++;
    return *known;
}

/* Whether the sizes can always be at their upper bounds, so that no search for them is needed. */
static bool has_free_sizes(const InputFormat *format) {
    for (size_t i = 0; i < format->fields.count; i++) {
        const Field *field = &format->fields.items[i];
        const Op *repeat = &format->ops.items[field->repeat];
        if (field->ranges.count || field_is_chained(field) || field->once.len || field->complete ||
            field->unique || repeat->open || repeat->graph)
            return false;
    }
    return !format->requirements.count;
}

/* Whether the step's tests depend on the search for the largest sizes, or on a range of signs. Only
 * such steps add DRAWING_REVISION to the hash, so a change in either leaves other data current. */
static bool has_revised_drawing(const Step *step) {
    const Sampling *sampling = &step->sampling;
    if (!sampling->format || !sampling->count)
        return false;
    const bool greatest = step->kind == STEP_EXTREMES ? sampling->count > 1
                                                      : sampling->draw.sizes.pick == PICK_GREATEST;
    return sampling->format->has_sign_range ||
           (greatest && size_fields(sampling->format) && !has_free_sizes(sampling->format));
}

bool recipe_parse(Arena *arena, const Yaml *entry, const InputFormat *format, const Recipe **recipe,
                  Error *error) {
    const RecipeReader reader = {arena, entry, format, ARENA_NEW(arena, Recipe, 1), error};
    Hasher hasher;
    hasher_start(&hasher, "recipe");
    *recipe = NULL;
    if (!test_settings_read(arena, entry, &reader.recipe->settings, error))
        return false;
    for (size_t i = 0; i < entry->count; i++) {
        const char *key = entry->keys[i]->text;
        if (!is_recipe_key(key))
            continue;
        if (!read_steps(&reader, key, entry->items[i]))
            return false;
        hasher_text(&hasher, key);
        hasher_yaml(&hasher, entry->items[i]);
        *recipe = reader.recipe;
    }
    for (size_t i = 0; i < reader.recipe->steps.count; i++)
        if (has_revised_drawing(&reader.recipe->steps.items[i]))
            hasher_number(&hasher, DRAWING_REVISION);
    reader.recipe->hash = hasher_finish(&hasher);
    reader.recipe->weight = -1;
    const Yaml *owns = format ? yaml_get(entry, "owns") : NULL;
    if (owns &&
        !(reader.recipe->owns = condition_parse(arena, format, owns, ON_ANY_REPETITION, error)))
        return false;
    return yaml_number(yaml_get(entry, "weight"), 0, MOST_WEIGHT, &reader.recipe->weight, error) &&
           check_steering(entry, error);
}
