/* The building half of program.h: sources to a key, and the key to a folder through the cache.
 * A build has two entries: what the compiler said, and the folder that the program runs from. */
#include <inttypes.h>
#include <strings.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/pack.h"
#include "compile/image.h"
#include "engine/internal.h"
#include "engine/run/build_folder.h"
#include "engine/run/compiler_probe.h"
#include "engine/run/precompiled.h"

enum { KEPT_MESSAGE_BYTES = 16 * 1024 };

static const uint64_t MOST_TOOL_BYTES = 16 * MIB;

/* The rules that a problem's own programs are built under. */
static const Rules *tool_rules(void) {
    return rules_named("classroom");
}

static Hash derive(Hash key, const char *purpose) {
    Hasher hasher;
    hasher_start(&hasher, purpose);
    hasher_hash(&hasher, key);
    return hasher_finish(&hasher);
}

static CompilerSession bench_for(Worker *worker, const BuildPlan *blueprint, const char *folder) {
    return (CompilerSession){worker->sandbox, blueprint->tools, folder,
                             .generous = blueprint->trusted || blueprint->extended};
}

static bool compute_key(Worker *worker, Program *program, Words command, Error *error) {
    const BuildPlan *blueprint = program->blueprint;
    Hasher hasher;
    hasher_start(&hasher, "program");
    hasher_hash(&hasher, blueprint->tools->identity);
    if (blueprint->tools->scripted) { /* the script's date says nothing of what it calls */
        const CompilerSession session = bench_for(worker, blueprint, NULL);
        const char *version = toolchain_version(worker->engine->toolchain, &session, error);
        if (!version)
            return false;
        hasher_text(&hasher, version);
    }
    hasher_words(&hasher, command);
    hasher_words(&hasher, blueprint->order.flags);
    hasher_words(&hasher, program->language->run);
    hasher_number(&hasher, program->language->runtime_bytes);
    hasher_number(&hasher, program->language->threads + 2U * program->language->crashes_by_exit);
    hasher_number(&hasher, blueprint->trusted + 2U * toolchain_is_plain(worker->engine->toolchain));
    hasher_number(&hasher, blueprint->bundle.lines_before);
    for (size_t i = 0; i < blueprint->bundle.files.count; i++) {
        hasher_text(&hasher, blueprint->bundle.files.items[i].name);
        hasher_bytes(&hasher, blueprint->bundle.files.items[i].text);
    }
    program->key = hasher_finish(&hasher);
    return true;
}

static const char *join(Arena *arena, Words words) {
    Buf text = {0};
    for (size_t i = 0; i < words.count; i++)
        buf_printf(&text, "%s%s", i ? " " : "", words.items[i]);
    return arena_take(arena, buf_take(&text));
}

static bool plan(Worker *worker, const Rules *rules, BundleOptions options,
                 const Submission *submission, const BuildExtras *extras, Program *program,
                 Error *error) {
    *program = (Program){.language = submission->language, .messages = ""};
    Arena *arena = &program->arena;
    BuildPlan *blueprint = program->blueprint = ARENA_NEW(arena, BuildPlan, 1);
    if (!bundle_gather(arena, submission, options, &blueprint->bundle, error))
        return false;
    for (size_t i = 0; i < blueprint->bundle.files.count; i++)
        ARENA_PUSH(arena, &program->files, blueprint->bundle.files.items[i].record);
    program->code_bytes = blueprint->bundle.code_bytes;
    blueprint->trusted = options.trusted;
    blueprint->order.bundle = &blueprint->bundle;
    blueprint->order.flags = words_split(arena, rules_flags(rules, program->language->name));
    if (extras && program->language->c_family) {
        blueprint->extended = true;
        words_append(arena, &blueprint->order.flags, extras->compile_flags);
        words_append(arena, &blueprint->order.link_flags, extras->link_flags);
    }
    blueprint->tools = toolchain_tools(worker->engine->toolchain, program->language, error);
    if (!blueprint->tools)
        return false;
    const Words command = toolchain_command(arena, &blueprint->order, NULL);
    program->flags = join(arena, command);
    for (size_t i = 0; i < command.count; i++)
        blueprint->sanitized |= starts_with(command.items[i], "-fsanitize=");
    return compute_key(worker, program, command, error);
}

static const Wrapper *wrapper_for(const Problem *problem, const Language *language) {
    for (size_t i = 0; problem && i < problem->wrappers.count; i++)
        if (strcasecmp(problem->wrappers.items[i].language, language->name) == 0)
            return &problem->wrappers.items[i];
    return NULL;
}

/* A CE without asking the compiler. Takes `reason`. */
static void refuse(Program *program, char *reason) {
    program->status = BUILD_FAILED;
    program->messages = arena_printf(&program->arena, "error: %s\n", reason);
    program->blueprint->described = true;
    free(reason);
}

bool program_plan(Worker *worker, const Problem *problem, const Submission *submission,
                  const BuildExtras *extras, Program *program, Error *error) {
    const Rules *rules = &problem->rules;
    const BundleOptions options = {wrapper_for(problem, submission->language),
                                   rules->most_source_bytes, false};
    if (!plan(worker, rules, options, submission, extras, program, error))
        return false;
    const uint64_t bytes = program->blueprint->bundle.text_bytes;
    if (program->blueprint->bundle.overfull)
        refuse(program, xasprintf("the source includes more than %d files", MOST_BUNDLE_FILES));
    if (bytes < rules->least_source_bytes || bytes > rules->most_source_bytes)
        refuse(program,
               xasprintf("the source has %" PRIu64 " bytes, and must have from %" PRIu64
                         " to %" PRIu64,
                         program->code_bytes, rules->least_source_bytes, rules->most_source_bytes));
    return true;
}

static void take_description(Program *program, Str packed) {
    program->status = (BuildStatus)unpack_number(&packed);
    program->static_bytes = unpack_number(&packed);
    program->compiler = unpack_text(&program->arena, &packed);
    program->flags =
        join(&program->arena,
             toolchain_command(&program->arena, &program->blueprint->order, program->compiler));
    Buf messages = {0};
    bundle_translate(&program->blueprint->bundle, unpack_bytes(&packed), &messages);
    program->messages = arena_take(&program->arena, buf_take(&messages));
    program->blueprint->described = true;
}

static bool make_folder(Worker *worker, Program *program, Error *error) {
    BuildPlan *blueprint = program->blueprint;
    if (blueprint->folder)
        tree_remove(blueprint->folder);
    blueprint->folder = arena_take(&program->arena, engine_new_folder(worker->engine, error));
    return blueprint->folder != NULL;
}

static const char *path_of(Program *program) {
    const BuildPlan *blueprint = program->blueprint;
    return arena_printf(&program->arena, "%s/%s", blueprint->folder,
                        language_makes_program(program->language)
                            ? PROGRAM_NAME
                            : blueprint->bundle.files.items[0].name);
}

static bool compile_once(Worker *worker, Program *program, Error *error) {
    static const BuildStatus statuses[] = {
        [BUILT] = BUILD_OK, [BUILD_REJECTED] = BUILD_FAILED, [BUILD_OVERSIZED] = BUILD_TOO_BIG};
    Engine *engine = worker->engine;
    BuildPlan *blueprint = program->blueprint;
    if (!make_folder(worker, program, error) ||
        !bundle_write(&blueprint->bundle, blueprint->folder, error))
        return false;
    const CompilerSession session = bench_for(worker, blueprint, blueprint->folder);
    AUTO(buf_free) Buf messages = {0}, packed = {0};
    BuildEnd end;
    if (!toolchain_build(engine->toolchain, &session, &blueprint->order, &end, &messages, error) ||
        (end == BUILD_REJECTED && !blueprint->extended &&
         !probe_compiler(worker, blueprint->tools, blueprint->order.flags, error)))
        return false;
    if (end == BUILT)
        program->path = path_of(program);
    const bool executable = end == BUILT && language_makes_program(program->language);
    if (end == BUILT) /* an executable may read nothing beside it */
        build_folder_store(engine->cache, derive(program->key, "folder"), blueprint->folder,
                           executable ? PROGRAM_NAME : NULL);
    pack_number(&packed, statuses[end]);
    pack_number(&packed, executable               ? image_bytes(program->path)
                         : end == BUILD_OVERSIZED ? image_bytes_of_objects(blueprint->folder)
                                                  : 0);
    pack_text(&packed, toolchain_version(engine->toolchain, &session, error));
    pack_bytes(&packed, text_prefix(buf_str(&messages), KEPT_MESSAGE_BYTES));
    cache_put(engine->cache, program->key, buf_str(&packed));
    take_description(program, buf_str(&packed));
    return true;
}

static bool compile(Worker *worker, Program *program, Error *error) {
    BuildOrder *order = &program->blueprint->order;
    order->precompiled = precompiled_folder(worker, program->blueprint);
    for (int attempt = 1; !compile_once(worker, program, error); attempt++) {
        if (attempt == ATTEMPTS || interrupted())
            return false;
        order->precompiled = NULL;
    }
    return true;
}

bool program_describe(Worker *worker, Program *program, Error *error) {
    if (program->blueprint->described)
        return true;
    Engine *engine = worker->engine;
    AUTO(buf_free) Buf packed = {0};
    engine_claim(engine, program->key);
    const bool known = cache_get(engine->cache, program->key, &packed);
    if (known)
        take_description(program, buf_str(&packed));
    const bool done = known || compile(worker, program, error);
    engine_release(engine, program->key);
    return done;
}

bool program_build_planned(Worker *worker, Program *program, Error *error) {
    if (program->path || program->status != BUILD_OK)
        return true;
    if (!make_folder(worker, program, error))
        return false;
    if (!build_folder_restore(worker->engine->cache, derive(program->key, "folder"),
                              program->blueprint->folder))
        return compile(worker, program, error);
    program->path = path_of(program);
    return true;
}

bool program_build(Worker *worker, const Problem *problem, const Submission *submission,
                   const BuildExtras *extras, Program *program, Error *error) {
    return program_plan(worker, problem, submission, extras, program, error) &&
           program_describe(worker, program, error) &&
           program_build_planned(worker, program, error);
}

static bool build_own(Worker *worker, const Problem *wrapping, const char *path,
                      const BuildExtras *extras, Program *program, Error *error) {
    *program = (Program){0};
    const Submission submission = {language_of_file(worker->engine->languages, path), .path = path};
    if (!submission.language)
        return fail_user(error, "%s is in no known language; `judge doctor` lists them", path);
    const BundleOptions options = {wrapper_for(wrapping, submission.language), MOST_TOOL_BYTES,
                                   true};
    if (!plan(worker, tool_rules(), options, &submission, extras, program, error))
        return false;
    if (program->code_bytes > MOST_TOOL_BYTES)
        return fail_user(error, "%s has more than %" PRIu64 " bytes", path, MOST_TOOL_BYTES);
    return program_describe(worker, program, error) &&
           program_build_planned(worker, program, error) &&
           (program->status == BUILD_OK ||
            fail_user(error, "%s does not compile:\n%s", path, program->messages));
}

bool program_build_tool(Worker *worker, const char *path, Program *program, Error *error) {
    return build_own(worker, NULL, path, NULL, program, error);
}

bool program_build_reference(Worker *worker, const Problem *problem, const BuildExtras *extras,
                             Program *program, Error *error) {
    return build_own(worker, problem, problem->reference, extras, program, error);
}

void program_free(Program *program) {
    if (program->blueprint && program->blueprint->folder)
        tree_remove(program->blueprint->folder);
    arena_free(&program->arena);
    *program = (Program){0};
}
