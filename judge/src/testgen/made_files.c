/* Each made file from the cheapest place that has its right bytes: the test data folder, the cache,
 * or making it. The cache holds a manifest under the plan's key, and each file under its hash. */
#include "base/file.h"
#include "base/interrupt.h"
#include "testgen/plan.h"

typedef struct {
    Engine *engine;
    Plan *plan;
    const char *scratch; /* NULL until it is needed */
    Error *error;
} Supplier;

static bool open_scratch(Supplier *supplier) {
    char *folder = supplier->scratch ? NULL : engine_new_folder(supplier->engine, supplier->error);
    if (folder)
        supplier->scratch = arena_take(supplier->plan->arena, folder);
    return supplier->scratch;
}

static bool is_at_home(const TestFile *file) {
    return file->present && hash_equal(file->found, file->hash);
}

/* Leaves `path` NULL if neither the folder nor the cache has the file. */
static bool find_file(Supplier *supplier, const Manifest *manifest, TestFile *file) {
    const Listed *listed = manifest_find(manifest, file->name);
    file->path = NULL;
    if (!listed)
        return true;
    file->hash = listed->hash;
    if (file->edited || is_at_home(file)) {
        file->path = file->home;
        return true;
    }
    if (!open_scratch(supplier))
        return false;
    const char *path = arena_take(supplier->plan->arena, path_join(supplier->scratch, file->name));
    if (cache_get_file(engine_cache(supplier->engine), hash_derive("test file", file->hash), path))
        file->path = path;
    return true;
}

static bool find_files(Supplier *supplier, const Manifest *manifest, bool *complete) {
    Plan *plan = supplier->plan;
    *complete = true;
    for (size_t i = 0; i < plan->tests.count && *complete; i++) {
        Planned *test = &plan->tests.items[i];
        for (Side side = 0; test->step && side < SIDES; side++) {
            if (!keep_going(supplier->error) || !find_file(supplier, manifest, &test->files[side]))
                return false;
            *complete &= test->files[side].path != NULL;
        }
    }
    return true;
}

Manifest plan_manifest(const Plan *plan, Hash key) {
    Manifest manifest = {.key = key};
    for (size_t i = 0; i < plan->tests.count; i++) {
        const Planned *test = &plan->tests.items[i];
        for (Side side = 0; test->step && side < SIDES; side++)
            ARENA_PUSH(plan->arena, &manifest.files,
                       (Listed){test->files[side].name, test->files[side].hash});
    }
    return manifest;
}

/* A file that the folder has is cached too, so that its loss costs no making. */
static void keep_made(const Supplier *supplier, Hash key) {
    const Cache *cache = engine_cache(supplier->engine);
    const Plan *plan = supplier->plan;
    for (size_t i = 0; i < plan->tests.count && !interrupted(); i++) {
        Planned *test = &plan->tests.items[i];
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

bool plan_supply(Engine *engine, Plan *plan, bool trusting, Hash *key, Error *error) {
    Supplier supplier = {engine, plan, .error = error};
    bool complete = !plan->made;
    if (!complete && !plan_key(plan, key, error))
        return false;
    if (!complete && trusting && hash_equal(*key, plan->manifest.key) &&
        !find_files(&supplier, &plan->manifest, &complete))
        return false;
    AUTO(buf_free) Buf text = {0};
    if (!complete && cache_get(engine_cache(engine), *key, &text)) {
        const Manifest cached = manifest_parse(plan->arena, buf_str(&text));
        if (!find_files(&supplier, &cached, &complete))
            return false;
    }
    if (complete)
        return plan_use_edits(plan, error);
    if (!open_scratch(&supplier) || !plan_make(engine, plan, supplier.scratch, error))
        return false;
    keep_made(&supplier, *key);
    return keep_going(error) && plan_use_edits(plan, error);
}
