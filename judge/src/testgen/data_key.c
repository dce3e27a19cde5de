#include "testgen/data_key.h"

#include "base/file.h"
#include "source/c_tokens.h"

/* Goes up whenever the same problem comes to give other tests. */
enum { MAKING_VERSION = 1 };

typedef struct {
    Hasher hasher;
    Arena arena;
    Words sources; /* the canonical paths of those added, so that each counts once */
    Error *error;
} KeyBuilder;

static void builder_free(KeyBuilder *builder) {
    arena_free(&builder->arena);
}

static bool add_file(KeyBuilder *builder, const char *path, Buf *text) {
    if (path && !read_as_plain(path, text, builder->error))
        return false;
    hasher_number(&builder->hasher, path != NULL);
    hasher_bytes(&builder->hasher, buf_str(text));
    return true;
}

/* A program, and the headers of its own that it includes. `path` may be NULL. */
static bool add_source(KeyBuilder *builder, const char *path) {
    AUTO_FREE char *canonical = path ? realpath(path, NULL) : NULL;
    if (canonical && words_contain(builder->sources, canonical))
        return true;
    if (canonical)
        ARENA_PUSH(&builder->arena, &builder->sources, arena_strdup(&builder->arena, canonical));
    AUTO(buf_free) Buf text = {0};
    if (!add_file(builder, path, &text))
        return false;
    hasher_text(&builder->hasher, path ? path_extension(path) : NULL);
    Tokenizer tokenizer = {.source = buf_str(&text)};
    for (Token token; token_next(&tokenizer, &token);) {
        if (token.kind != TOKEN_HEADER || token.text.len < 2 || token.text.data[0] != '"')
            continue;
        AUTO_FREE char *folder = path_folder(path);
        AUTO_FREE char *name = xstrndup(token.text.data + 1, token.text.len - 2);
        AUTO_FREE char *header = path_join(folder, name);
        if (name[0] != '/' && is_file(header) && !add_source(builder, header))
            return false;
    }
    return true;
}

static void add_lines(KeyBuilder *builder, Str text) {
    AUTO(buf_free) Buf plain = {0};
    buf_add_replacing(&plain, text, "\r\n", "\n");
    hasher_bytes(&builder->hasher, buf_str(&plain));
}

static void add_settings(KeyBuilder *builder, const Problem *problem) {
    Hasher *hasher = &builder->hasher;
    hasher_number(hasher, MAKING_VERSION);
    hasher_hash(hasher, problem->input ? input_format_hash(problem->input) : (Hash){0});
    hasher_text(hasher, problem->input_file);
    hasher_text(hasher, problem->output_file);
    hasher_number(hasher, problem->interactor.source != NULL);
    for (size_t i = 0; i < problem->wrappers.count; i++) {
        hasher_text(hasher, problem->wrappers.items[i].language);
        add_lines(builder, problem->wrappers.items[i].before);
        add_lines(builder, problem->wrappers.items[i].after);
    }
    for (size_t i = 0; i < problem->provided.count; i++) {
        hasher_text(hasher, problem->provided.items[i].name);
        hasher_bytes(hasher, problem->provided.items[i].text);
    }
    for (size_t i = 0; i < problem->groups.count; i++) {
        const Group *group = &problem->groups.items[i];
        if (group->recipe) {
            hasher_text(hasher, group->name);
            hasher_hash(hasher, group->recipe->hash);
        }
    }
}

static bool add_test(KeyBuilder *builder, const PlannedTest *test) {
    hasher_text(&builder->hasher, test->name);
    for (Side side = 0; side < SIDES; side++) {
        AUTO(buf_free) Buf text = {0};
        if (!add_file(builder, test->sources[side], &text))
            return false;
    }
    const Step *step = test->step;
    if (test_settings_for_command(&step->settings))
        test_settings_hash(&builder->hasher, &step->settings);
    if (step->kind != STEP_GENERATOR)
        return true;
    return is_file(step->path)
               ? add_source(builder, step->path)
               : fail_at(builder->error, step->place, "the generator %s is not there", step->path);
}

bool plan_key(const TestPlan *plan, Hash *key, Error *error) {
    AUTO(builder_free) KeyBuilder builder = {.error = error};
    hasher_start(&builder.hasher, "test data");
    add_settings(&builder, plan->problem);
    if (!add_source(&builder, plan->problem->reference) ||
        !add_source(&builder, plan->problem->validator))
        return false;
    for (size_t i = 0; i < plan->tests.count; i++)
        if (plan->tests.items[i].step && !add_test(&builder, &plan->tests.items[i]))
            return false;
    for (size_t i = 0; i < plan->tests.count; i++) {
        const PlannedTest *test = &plan->tests.items[i];
        if (!test->step || !needs_new_answer(plan->problem, test))
            continue;
        AUTO(buf_free) Buf input = {0};
        hasher_text(&builder.hasher, test->name);
        if (!add_file(&builder, test->files[SIDE_INPUT].home, &input))
            return false;
    }
    *key = hasher_finish(&builder.hasher);
    return true;
}
