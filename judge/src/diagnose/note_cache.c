#include "diagnose/note_cache.h"

#include "base/pack.h"

static void hash_problem(Hasher *hasher, const LoadedProblem *loaded) {
    const Problem *problem = loaded->problem;
    const ProblemRecord *record = loaded->record;
    hasher_hash(hasher, loaded->key);
    hasher_hash(hasher, record->tests_hash);
    hasher_text(hasher, problem->rules.name);
    for (size_t i = 0; i < problem->wrappers.count; i++) {
        hasher_bytes(hasher, problem->wrappers.items[i].before);
        hasher_bytes(hasher, problem->wrappers.items[i].after);
    }
    for (size_t i = 0; i < record->groups.count; i++) {
        const Group *group = &record->groups.items[i];
        hasher_number(hasher, group->hidden);
        hasher_text(hasher, group->disputed.en);
        hasher_text(hasher, group->disputed.zh);
    }
}

static void hash_tests(Hasher *hasher, const Result *result) {
    AUTO(buf_free) Buf outcomes = {0};
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++) {
        const TestResult *test = &result->tests[i];
        const char outcome[] = {(char)test->verdict, (char)test->wrote_errors, (char)test->recoded};
        buf_add(&outcomes, (Str){outcome, sizeof outcome});
    }
    hasher_bytes(hasher, buf_str(&outcomes));
    if (result->tests && result->deciding != NO_TEST)
        hasher_bytes(hasher, result->tests[result->deciding].evidence->output.text);
}

Hash notes_key(const Job *job, bool thorough) {
    const Result *result = job->result;
    Hasher hasher;
    hasher_start(&hasher, thorough ? "thorough notes" : "notes");
    hash_problem(&hasher, job->loaded);
    hash_tests(&hasher, result);
    hasher_number(&hasher, result->verdict);
    hasher_number(&hasher, result->notes.count);
    for (size_t i = 0; i < result->notes.count; i++) /* a fix makes some notes needless */
        hasher_text(&hasher, result->notes.items[i].after);
    hasher_text(&hasher, result->language);
    hasher_text(&hasher, result->compiler);
    hasher_text(&hasher, result->flags);
    hasher_bytes(&hasher, result->smallest ? result->smallest->input : STR(""));
    for (size_t i = 0; i < result->files.count; i++) {
        hasher_text(&hasher, i || job->submission.others.count ? result->files.items[i].name : "");
        hasher_hash(&hasher, result->files.items[i].hash);
    }
    return hasher_finish(&hasher);
}

void notes_save(const Cache *cache, Hash key, const Result *result, size_t first) {
    AUTO(buf_free) Buf entry = {0};
    for (size_t i = first; i < result->notes.count; i++) {
        const Note *note = &result->notes.items[i];
        const char *const texts[] = {note->kind,  note->file,         note->text.packed,
                                     note->code,  note->test,         note->before,
                                     note->after, note->change.packed};
        pack_number(&entry, note->line);
        for (size_t k = 0; k < COUNT_OF(texts); k++)
            pack_text(&entry, texts[k]);
    }
    cache_put(cache, key, buf_str(&entry));
}

bool notes_load(const Cache *cache, Hash key, Result *result) {
    AUTO(buf_free) Buf entry = {0};
    if (!cache_get(cache, key, &entry))
        return false;
    for (Str rest = buf_str(&entry); rest.len;) {
        Note note = {.line = (unsigned)unpack_number(&rest)};
        const char **const texts[] = {&note.kind,  &note.file,         &note.text.packed,
                                      &note.code,  &note.test,         &note.before,
                                      &note.after, &note.change.packed};
        for (size_t k = 0; k < COUNT_OF(texts); k++)
            *texts[k] = unpack_text(&result->arena, &rest);
        ARENA_PUSH(&result->arena, &result->notes, note);
    }
    return true;
}
