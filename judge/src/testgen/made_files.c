#include "testgen/made_files.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "testgen/data_key.h"
#include "testgen/make.h"

typedef struct {
    Engine *engine;
    TestPlan *plan;
    const char *scratch; /* NULL until it is needed */
    Error *error;
} FileFinder;

static bool open_scratch(FileFinder *finder) {
    char *folder = finder->scratch ? NULL : engine_new_folder(finder->engine, finder->error);
    if (folder)
        finder->scratch = arena_take(finder->plan->arena, folder);
    return finder->scratch;
}

static bool is_at_home(const TestFile *file) {
    return file->present && hash_equal(file->found, file->hash);
}

/* Leaves `path` NULL if neither the folder nor the cache has the file. */
static bool find_file(FileFinder *finder, const Manifest *manifest, TestFile *file) {
    const ManifestEntry *listed = manifest_find(manifest, file->name);
    file->path = NULL;
    if (!listed)
        return true;
    file->hash = listed->hash;
    if (file->edited || is_at_home(file)) {
        file->path = file->home;
        return true;
    }
    if (!open_scratch(finder))
        return false;
    const char *path = arena_take(finder->plan->arena, path_join(finder->scratch, file->name));
    if (cache_get_file(engine_cache(finder->engine), hash_derive("test file", file->hash), path))
        file->path = path;
    return true;
}

static bool find_files(FileFinder *finder, const Manifest *manifest, bool *complete) {
    TestPlan *plan = finder->plan;
    *complete = true;
    for (size_t i = 0; i < plan->tests.count && *complete; i++) {
        PlannedTest *test = &plan->tests.items[i];
        for (Side side = 0; test->step && side < SIDES; side++) {
            if (!keep_going(finder->error) || !find_file(finder, manifest, &test->files[side]))
                return false;
            *complete &= test->files[side].path != NULL;
        }
    }
    return true;
}

/* A file that the folder has is cached too, so that its loss costs no making. */
static void keep_made(const FileFinder *finder, Hash key) {
    const Cache *cache = engine_cache(finder->engine);
    const TestPlan *plan = finder->plan;
    for (size_t i = 0; i < plan->tests.count && !interrupted(); i++) {
        PlannedTest *test = &plan->tests.items[i];
        for (Side side = 0; test->step && side < SIDES; side++) {
            TestFile *file = &test->files[side];
            cache_put_file(cache, hash_derive("test file", file->hash), file->path);
            if (is_at_home(file))
                file->path = file->home;
        }
    }
    Manifest manifest = plan_manifest(plan, key);
    AUTO(buf_free) Buf text = {0};
    manifest_format(&manifest, &text);
    cache_put(cache, key, buf_str(&text));
}

bool plan_supply(Engine *engine, TestPlan *plan, bool trusting, Hash *key, Error *error) {
    FileFinder finder = {engine, plan, .error = error};
    bool complete = !plan->made;
    if (!complete && !plan_key(plan, key, error))
        return false;
    if (!complete && trusting && hash_equal(*key, plan->manifest.key) &&
        !find_files(&finder, &plan->manifest, &complete))
        return false;
    AUTO(buf_free) Buf text = {0};
    if (!complete && cache_get(engine_cache(engine), *key, &text)) {
        const Manifest cached = manifest_parse(plan->arena, buf_str(&text));
        if (!find_files(&finder, &cached, &complete))
            return false;
    }
    if (complete)
        return plan_use_edits(plan, error);
    if (!open_scratch(&finder) || !plan_make(engine, plan, finder.scratch, error))
        return false;
    keep_made(&finder, *key);
    return keep_going(error) && plan_use_edits(plan, error);
}
