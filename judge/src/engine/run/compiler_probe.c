#include "engine/run/compiler_probe.h"

#include "engine/scratch.h"

Hash probe_key(const Tools *tools, Words flags) {
    Hasher hasher;
    hasher_start(&hasher, "working compiler");
    hasher_hash(&hasher, tools->identity);
    hasher_words(&hasher, tools->language->compile);
    hasher_words(&hasher, flags);
    return hasher_finish(&hasher);
}

bool build_sample(Worker *worker, const Tools *tools, Words flags, Buf *messages, Error *error) {
    const Language *language = tools->language;
    AUTO_FREE char *name = xasprintf("main%s", language->extensions.items[0]);
    BundleFile file = {.name = name, .text = str_of(language->sample), .compiled = true};
    const Bundle bundle = {.language = language, .files = {&file, 1, 1}};
    const BuildOrder order = {.bundle = &bundle, .flags = flags};
    AUTO(scratch_release) char *folder = engine_new_folder(worker_engine(worker), error);
    const CompilerSession session = {worker_sandbox(worker), tools, .folder = folder};
    AUTO(compiler_report_free) CompilerReport report = {0};
    if (!folder || !bundle_write(&bundle, folder, error) ||
        !toolchain_build(engine_toolchain(worker_engine(worker)), &session, &order, &report, error))
        return false;
    if (report.end == BUILT)
        return true;
    buf_add(messages, buf_str(&report.messages));
    message_add(messages, report.refusal, lang_of_environment());
    if (!messages->len)
        buf_puts(messages, tr(lang_of_environment(), "it says nothing"));
    return true;
}

bool probe_compiler(Worker *worker, const Tools *tools, Words flags, Error *error) {
    const Hash key = probe_key(tools, flags);
    if (!tools->language->sample || engine_has_noted(worker_engine(worker), key))
        return true;
    AUTO(buf_free) Buf messages = {0};
    if (!build_sample(worker, tools, flags, &messages, error))
        return false;
    if (messages.len)
        return fail_judge(error, "%s cannot build even an empty program with these flags: %.1000s",
                          tools->compiler, messages.data);
    engine_note(worker_engine(worker), key);
    return true;
}
