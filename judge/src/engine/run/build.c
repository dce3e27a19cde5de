/* Sources give a key, and the key gives a folder through the cache.
 * A build has two entries: what the compiler said, and the folder that the program runs from. */
#include "engine/run/build.h"

#include <inttypes.h>
#include <strings.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/pack.h"
#include "compile/image.h"
#include "engine/run/build_folder.h"
#include "engine/run/build_plan.h"
#include "engine/run/compiler_probe.h"
#include "engine/run/header_choice.h"
#include "engine/run/precompiled.h"
#include "source/code.h"

enum { KEPT_MESSAGE_BYTES = 16 * 1024, QUOTED_LINE_BYTES = 200 };

static const uint64_t MOST_TOOL_BYTES = 16 * MIB;

struct VariantBuild {
    Program program;
};

static CompilerSession session_for(Worker *worker, const BuildPlan *plan, const char *folder) {
    return (CompilerSession){worker_sandbox(worker), plan->tools, folder,
                             .generous = plan->trusted || plan->extended,
                             .stop = worker_stop(worker)};
}

static bool compute_key(Worker *worker, Program *program, Words command, Error *error) {
    const BuildPlan *plan = program->plan;
    Hasher hasher;
    hasher_start(&hasher, "program");
    hasher_hash(&hasher, plan->tools->identity);
    if (plan->tools->scripted) { /* the script's date says nothing of what it calls */
        const CompilerSession session = session_for(worker, plan, NULL);
        const char *version =
            toolchain_version(engine_toolchain(worker_engine(worker)), &session, error);
        if (!version)
            return false;
        hasher_text(&hasher, version);
    }
    hasher_words(&hasher, command);
    hasher_words(&hasher, plan->order.flags);
    hasher_words(&hasher, program->language->run);
    hasher_number(&hasher, program->language->runtime_bytes);
    hasher_number(&hasher, program->language->extra_bytes);
    hasher_number(&hasher, program->language->extra_ms);
    hasher_number(&hasher, program->language->jvm);
    hasher_number(&hasher, program->language->threads + 2U * program->language->crashes_by_exit);
    hasher_number(&hasher,
                  plan->trusted + 2U * toolchain_is_plain(engine_toolchain(worker_engine(worker))));
    hasher_number(&hasher, plan->bundle.lines_before);
    for (size_t i = 0; i < plan->bundle.files.count; i++) {
        hasher_text(&hasher, plan->bundle.files.items[i].name);
        hasher_bytes(&hasher, plan->bundle.files.items[i].text);
    }
    for (size_t i = 0; i < plan->bundle.provided.count; i++) {
        hasher_text(&hasher, plan->bundle.provided.items[i].name);
        hasher_bytes(&hasher, plan->bundle.provided.items[i].text);
    }
    if (plan->rules.forbidden.count || plan->rules.recursive.count) {
        hasher_words(&hasher, plan->rules.forbidden);
        hasher_words(&hasher, plan->rules.recursive);
    }
    program->key = hasher_finish(&hasher);
    return true;
}

static const char *join(Arena *arena, Words words, const char *separator) {
    Buf text = {0};
    for (size_t i = 0; i < words.count; i++)
        buf_printf(&text, "%s%s", i ? separator : "", words.items[i]);
    return arena_take(arena, buf_take(&text));
}

static bool finish_plan(Worker *worker, const BuildExtras *extras, Program *program, Error *error) {
    Arena *arena = &program->arena;
    BuildPlan *plan = program->plan;
    pthread_mutex_init(&plan->lock, NULL);
    plan->order.bundle = &plan->bundle;
    plan->usual_flags = plan->order.flags;
    if (extras && program->language->c_family) {
        plan->extended = true;
        words_append(arena, &plan->order.flags, extras->compile_flags);
        words_append(arena, &plan->order.link_flags, extras->link_flags);
    }
    plan->tools =
        toolchain_tools(engine_toolchain(worker_engine(worker)), program->language, error);
    if (!plan->tools)
        return false;
    const Words command = toolchain_command(arena, &plan->order, NULL);
    program->flags = join(arena, command, " ");
    for (size_t i = 0; i < command.count; i++)
        plan->sanitized |= starts_with(command.items[i], "-fsanitize=");
    return compute_key(worker, program, command, error);
}

static bool make_plan(Worker *worker, const Rules *rules, SourceRules source_rules,
                      BundleOptions options, const Submission *submission,
                      const BuildExtras *extras, Program *program, Error *error) {
    *program = (Program){.language = submission->language, .messages = ""};
    Arena *arena = &program->arena;
    BuildPlan *plan = program->plan = ARENA_NEW(arena, BuildPlan, 1);
    if (!bundle_gather(arena, submission, options, &plan->bundle, error))
        return false;
    for (size_t i = 0; i < plan->bundle.files.count; i++)
        ARENA_PUSH(arena, &program->files, plan->bundle.files.items[i].record);
    program->code_bytes = plan->bundle.code_bytes;
    plan->trusted = options.trusted;
    plan->rules = source_rules;
    plan->order.flags = words_split(arena, rules_flags(rules, program->language->name));
    return finish_plan(worker, extras, program, error);
}

static const Wrapper *wrapper_for(const Problem *problem, const Language *language) {
    for (size_t i = 0; problem && i < problem->wrappers.count; i++)
        if (strcasecmp(problem->wrappers.items[i].language, language->name) == 0)
            return &problem->wrappers.items[i];
    return NULL;
}

/* Outside the problem's code, a right function would not link and any whole program could pass. */
static bool check_wrapped(const Problem *problem, const Submission *submission, Error *error) {
    if (!problem->wrappers.count || wrapper_for(problem, submission->language) ||
        streq(submission->path, problem->reference ?: ""))
        return true;
    AUTO(buf_free) Buf listed = {0};
    for (size_t i = 0; i < problem->wrappers.count; i++)
        buf_printf(&listed, "%s%s", i ? ", " : "", problem->wrappers.items[i].language);
    return fail_user(error, "it is in %s, but the problem's `wrap` has code only for %s",
                     submission->language->name, listed.data);
}

/* A CE of the judge's own. It reads as the compiler's, and has a note that can be translated. */
static void add_breach(Program *program, Breach breach) {
    Arena *arena = &program->arena;
    const SourceRecord *file = &program->files.items[MIN(breach.file, program->files.count - 1)];
    const Str code = text_prefix(str_trim(source_line(file, breach.line)), QUOTED_LINE_BYTES);
    Buf quoted = {0};
    text_add_repaired(&quoted, code);
    const char *line = arena_take(arena, buf_take(&quoted));
    ARENA_PUSH(arena, &program->notes,
               (Note){.kind = "source-rule",
                      .file = breach.line && program->files.count > 1 ? file->name : NULL,
                      .line = breach.line,
                      .text = breach.text,
                      .code = code.len ? line : NULL});
    program->status = BUILD_FAILED;
    program->messages = arena_printf(arena, "%s%s%s: error: %s\n", program->messages, file->name,
                                     breach.line ? arena_printf(arena, ":%u", breach.line) : "",
                                     message_text(arena, breach.text, LANG_EN));
}

bool problem_takes(const Problem *problem, const Language *language) {
    const Words languages = problem->source_rules.languages;
    return !languages.count || words_contain(languages, language->name);
}

/* A CE without asking the compiler. */
static void refuse(Program *program, Message reason) {
    add_breach(program, (Breach){.text = reason});
    program->plan->described = true;
}

/* A library of many sources is no long source, so with `provide` the limit is for each. */
static uint64_t limited_bytes(const Problem *problem, const Bundle *bundle) {
    return problem->provided.count ? bundle->longest_bytes : bundle->text_bytes;
}

bool program_plan(Worker *worker, const Problem *problem, const Submission *submission,
                  const BuildExtras *extras, Program *program, Error *error) {
    Arena *arena = &program->arena;
    const Rules *rules = &problem->rules;
    const BundleOptions options = {wrapper_for(problem, submission->language),
                                   rules->most_source_bytes, false, problem->provided};
    const bool taken = problem_takes(problem, submission->language);
    const bool usual = !extras || (!extras->compile_flags.count && !extras->link_flags.count);
    if (taken && !check_wrapped(problem, submission, error))
        return false;
    const bool planned = make_plan(worker, rules, usual ? problem->source_rules : (SourceRules){0},
                                   options, submission, extras, program, error);
    if (!taken && program->files.count) { /* its compiler need not even be installed */
        refuse(program, message_new(arena, "This is %s, and the problem takes only %s.",
                                    program->language->name,
                                    join(arena, problem->source_rules.languages, ", ")));
        return true;
    }
    if (!planned)
        return false;
    const uint64_t bytes = limited_bytes(problem, &program->plan->bundle);
    if (program->plan->bundle.overfull)
        refuse(program,
               message_new(arena, "The source includes more than %d files.", MOST_BUNDLE_FILES));
    if (bytes < rules->least_source_bytes || bytes > rules->most_source_bytes)
        refuse(program, message_new(arena,
                                    "The source has %" PRIu64 " bytes, and must have from %" PRIu64
                                    " to %" PRIu64 ".",
                                    problem->provided.count ? bytes : program->code_bytes,
                                    rules->least_source_bytes, rules->most_source_bytes));
    return true;
}

static void take_description(Program *program, Str packed) {
    program->status = (BuildStatus)unpack_number(&packed);
    program->static_bytes = unpack_number(&packed);
    program->compiler = unpack_text(&program->arena, &packed);
    program->flags =
        join(&program->arena,
             toolchain_command(&program->arena, &program->plan->order, program->compiler), " ");
    Buf messages = {0};
    bundle_translate(&program->plan->bundle, unpack_bytes(&packed), &messages);
    program->messages = arena_take(&program->arena, buf_take(&messages));
    program->notes.count = 0;
    while (packed.len) {
        Breach breach = {.file = unpack_number(&packed)};
        breach.line = (unsigned)unpack_number(&packed);
        breach.text.packed = unpack_text(&program->arena, &packed);
        add_breach(program, breach);
    }
    program->plan->described = true;
}

static bool make_folder(Worker *worker, Program *program, Error *error) {
    BuildPlan *plan = program->plan;
    if (plan->folder)
        tree_remove(plan->folder);
    plan->folder = arena_take(&program->arena, engine_new_folder(worker_engine(worker), error));
    return plan->folder != NULL;
}

static const char *path_of(Program *program) {
    const BuildPlan *plan = program->plan;
    return arena_printf(&program->arena, "%s/%s", plan->folder,
                        language_makes_program(program->language) ? PROGRAM_NAME
                                                                  : plan->bundle.entry);
}

static bool run_compiler(Worker *worker, Program *program, bool may_precompile,
                         CompilerReport *report, Error *error) {
    Engine *engine = worker_engine(worker);
    BuildPlan *plan = program->plan;
    BuildOrder *order = &plan->order;
    const PendingBuild build = {plan->tools, order, !plan->extended && !plan->trusted};
    order->precompiled = may_precompile ? precompiled_folder(engine_precompiled(engine),
                                                             worker_sandbox(worker), &build)
                                        : NULL;
    if (!make_folder(worker, program, error) || !bundle_write(&plan->bundle, plan->folder, error))
        return false;
    const CompilerSession session = session_for(worker, plan, plan->folder);
    compiler_report_free(report);
    return toolchain_build(engine_toolchain(engine), &session, order, report, error);
}

static bool run_with_best_header(Worker *worker, Program *program, bool shortcuts,
                                 CompilerReport *report, Error *error) {
    BuildPlan *plan = program->plan;
    plan->order.short_header = shortcuts && takes_short_header(worker, plan);
    if (!run_compiler(worker, program, shortcuts, report, error))
        return false;
    if (report->end == BUILT || !plan->order.short_header ||
        !needs_whole_header(plan, buf_str(&report->messages)))
        return true;
    plan->order.short_header = false;
    return run_compiler(worker, program, shortcuts, report, error);
}

static bool compile_once(Worker *worker, Program *program, bool shortcuts, Error *error) {
    static const BuildStatus statuses[] = {
        [BUILT] = BUILD_OK, [BUILD_REJECTED] = BUILD_FAILED, [BUILD_OVERSIZED] = BUILD_TOO_BIG};
    Engine *engine = worker_engine(worker);
    BuildPlan *plan = program->plan;
    AUTO(compiler_report_free) CompilerReport report = {0};
    if (!run_with_best_header(worker, program, shortcuts, &report, error) ||
        (report.end == BUILD_REJECTED && !plan->extended &&
         !probe_compiler(worker, plan->tools, plan->order.flags, error)))
        return false;
    const CompilerSession session = session_for(worker, plan, plan->folder);
    const char *version = toolchain_version(engine_toolchain(engine), &session, error);
    Breaches breaches = {0};
    if (report.end == BUILT && !source_rules_check(&plan->rules, &session, &plan->order, version,
                                                   &program->arena, &breaches, error))
        return false;
    if (report.end == BUILT && !plan->bundle.main_class &&
        words_contain(program->language->run, "{class}"))
        ARENA_PUSH(&program->arena, &breaches,
                   (Breach){.text = MSG("No class has `public static void main(String[] args)`.")});
    if (breaches.count) /* warnings would only hide them */
        buf_truncate(&report.messages, 0);
    if (report.end == BUILD_REJECTED && report.refusal.packed)
        ARENA_PUSH(&program->arena, &breaches, (Breach){.text = report.refusal});
    const BuildEnd end = breaches.count ? BUILD_REJECTED : report.end;
    AUTO(buf_free) Buf packed = {0};
    if (end == BUILT)
        program->path = path_of(program);
    const bool executable = end == BUILT && language_makes_program(program->language);
    if (end == BUILT) /* an executable may read nothing beside it */
        build_folder_store(engine_cache(engine), hash_derive("folder", program->key), plan->folder,
                           executable ? PROGRAM_NAME : NULL);
    pack_number(&packed, statuses[end]);
    pack_number(&packed, executable               ? image_bytes(program->path)
                         : end == BUILD_OVERSIZED ? image_bytes_of_objects(plan->folder)
                                                  : 0);
    pack_text(&packed, version);
    pack_bytes(&packed, text_prefix(buf_str(&report.messages), KEPT_MESSAGE_BYTES));
    for (size_t i = 0; i < breaches.count; i++) {
        pack_number(&packed, breaches.items[i].file);
        pack_number(&packed, breaches.items[i].line);
        pack_text(&packed, breaches.items[i].text.packed);
    }
    cache_put(engine_cache(engine), program->key, buf_str(&packed));
    take_description(program, buf_str(&packed));
    return true;
}

static bool compile(Worker *worker, Program *program, Error *error) {
    for (int attempt = 1; !worker_is_stopped(worker); attempt++) {
        if (compile_once(worker, program, attempt == 1, error))
            return true;
        if (attempt == ENGINE_ATTEMPTS || interrupted())
            return false;
    }
    return fail_judge(error, "the build is no longer needed");
}

bool program_describe(Worker *worker, Program *program, Error *error) {
    if (program->plan->described)
        return true;
    Engine *engine = worker_engine(worker);
    AUTO(buf_free) Buf packed = {0};
    engine_claim(engine, program->key);
    const bool known = cache_get(engine_cache(engine), program->key, &packed);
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
    if (!build_folder_restore(engine_cache(worker_engine(worker)),
                              hash_derive("folder", program->key), program->plan->folder))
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

const Program *program_variant(Worker *worker, const Program *program, const BuildExtras *extras,
                               const char *name, Str text, Error *error) {
    BuildPlan *usual = program->plan;
    pthread_mutex_lock(&usual->lock);
    if (!usual->variant) {
        struct VariantBuild *made = xcalloc(1, sizeof *made);
        Program *variant = &made->program;
        *variant = (Program){
            .language = program->language,
            .messages = "",
        };
        Arena *arena = &variant->arena;
        BuildPlan *plan = variant->plan = ARENA_NEW(arena, BuildPlan, 1);
        plan->bundle = usual->bundle;
        memset(&plan->bundle.provided, 0, sizeof plan->bundle.provided);
        for (size_t i = 0; i < usual->bundle.provided.count; i++)
            ARENA_PUSH(arena, &plan->bundle.provided, usual->bundle.provided.items[i]);
        ARENA_PUSH(arena, &plan->bundle.provided,
                   (BundleFile){.name = arena_printf(arena, PROVIDED_FOLDER "%s", name),
                                .text = text,
                                .compiled = true});
        words_append(arena, &plan->order.flags, usual->order.flags);
        words_append(arena, &plan->order.link_flags, usual->order.link_flags);
        if (finish_plan(worker, extras, variant, error) &&
            program_describe(worker, variant, error) &&
            program_build_planned(worker, variant, error)) {
            usual->variant = made;
        } else {
            program_free(variant);
            free(made);
        }
    }
    const Program *built = usual->variant ? &usual->variant->program : NULL;
    pthread_mutex_unlock(&usual->lock);
    return built;
}

static bool build_own(Worker *worker, const Problem *wrapping, const char *path,
                      const BuildExtras *extras, Program *program, Error *error) {
    *program = (Program){0};
    const Submission submission = {language_of_file(engine_languages(worker_engine(worker)), path),
                                   .path = path};
    if (!submission.language)
        return fail_user(error, "%s is in no known language; `judge doctor` lists them", path);
    const BundleOptions options = {wrapper_for(wrapping, submission.language), MOST_TOOL_BYTES,
                                   true, wrapping ? wrapping->provided : (ProvidedFiles){0}};
    if (!make_plan(worker, rules_named("classroom"), (SourceRules){0}, options, &submission, extras,
                   program, error))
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
    if (program->plan && program->plan->variant) {
        program_free(&program->plan->variant->program);
        free(program->plan->variant);
    }
    if (program->plan && program->plan->folder)
        tree_remove(program->plan->folder);
    arena_free(&program->arena);
    *program = (Program){0};
}
