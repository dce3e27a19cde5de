#include "engine/run/header_choice.h"

#include "compile/short_header.h"
#include "engine/run/compiler_probe.h"
#include "engine/scratch.h"

static bool ask_compiler(Worker *worker, const BuildPlan *plan, Buf *names) {
    AUTO(arena_free) Arena arena = {0};
    Error ignored;
    AUTO(scratch_release) char *folder = engine_new_folder(worker_engine(worker), &ignored);
    const CompilerSession session = {worker_sandbox(worker), plan->tools, .folder = folder};
    const BuildOrder usual = {&plan->bundle, .flags = plan->usual_flags};
    return folder &&
           short_header_lacks(&session, toolchain_options(&arena, &usual, NULL), names, &ignored);
}

static bool find_lacking_names(Worker *worker, const BuildPlan *plan, Buf *names) {
    Engine *engine = worker_engine(worker);
    const Hash key = hash_derive("short header", probe_key(plan->tools, plan->usual_flags));
    engine_claim(engine, key);
    if (!cache_get(engine_cache(engine), key, names) && ask_compiler(worker, plan, names))
        cache_put(engine_cache(engine), key, buf_str(names));
    engine_release(engine, key);
    return names->len;
}

bool takes_short_header(Worker *worker, const BuildPlan *plan) {
    /* A macro that comes before the header may break just the parts that are left out. That matters
     * only for a verdict. */
    const bool included = plan->extended ? includes_whole_header(&plan->bundle)
                                         : streq(plan->bundle.first_header ?: "", WHOLE_HEADER);
    AUTO(buf_free) Buf names = {0};
    return included && words_contain(plan->tools->language->precompile, WHOLE_HEADER) &&
           !plan->tools->scripted && !toolchain_is_plain(engine_toolchain(worker_engine(worker))) &&
           find_lacking_names(worker, plan, &names) &&
           short_header_suits(&plan->bundle, buf_str(&names));
}

bool needs_whole_header(const BuildPlan *plan, Str messages) {
    /* A build for a note often fails by our own edits, so there the library must be at fault. */
    for (Str line; plan->extended && str_next(&messages, '\n', &line);)
        if (str_find(line, "error: "))
            return str_starts(line, "/");
    return !plan->extended;
}
