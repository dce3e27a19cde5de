#include "engine/verdict/prompt_check.h"

#include "compare/prompts.h"

/* Where prompts count, only short outputs are tried without them, as that is only for a hint. */
enum { MOST_HINTED_BYTES = 16 << 10 };

static Wording wording_of(Arena *arena, const Program *program) {
    Wording wording = {0};
    for (size_t i = 0; i < program->files.count; i++)
        wording_add(arena, &wording, program->files.items[i].text,
                    syntax_of(program->language->name));
    return wording;
}

/* Raises `*best` to the best result that the output gets once its prompts are set aside. */
static bool judge_without_prompts(const OutputCheck *check, const Program *program,
                                  CheckerResult *best, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf answer_buffer = {0}, output_buffer = {0}, answer = {0}, left = {0};
    Str stored, output;
    if (!text_read_whole(check->answer, &answer_buffer, &stored, error) ||
        !text_read_whole(check->output, &output_buffer, &output, error))
        return false;
    if (check->test->binary || text_has_binary_bytes(stored))
        return true;
    TestCase test = *check->test;
    const AnswerWords *words = test.settings.answer_words;
    answer_without_prompts(words, stored, &answer);
    test.answer = (Data){.bytes = buf_str(&answer)};
    const Str wanted = test.settings.regex ? str_of(test.settings.regex) : test.answer.bytes;
    const Wording wording = wording_of(&arena, program);
    bool numbered = false;
    for (size_t i = 0; i < wording.count; i++)
        numbered |= phrase_may_open_numbered(&wording.items[i]);
    const unsigned modes = numbered ? STRIP_MODES : STRIP_NUMBERED_PROMPTS;
    for (unsigned mode = 0; mode < modes && best->decision.verdict != VERDICT_AC; mode++) {
        buf_truncate(&left, 0);
        output_without_prompts(words, wanted, wording, mode, output, &left);
        AUTO(output_check_close)
        OutputCheck plain = {check->worker,  check->problem,
                             check->checker, &test,
                             check->arena,   .output = text_in_memory(buf_str(&left))};
        if (!output_check_open(&plain, error) || !output_check_run(&plain, error))
            return false;
        if (plain.checked.decision.verdict < best->decision.verdict ||
            plain.checked.decision.credit > best->decision.credit)
            *best = plain.checked;
    }
    return true;
}

bool prompt_check(OutputCheck *check, const Program *program, uint64_t output_bytes,
                  bool *only_prompts, Error *error) {
    const bool ignored = check->problem->ignores_prompts;
    const uint64_t bytes = MAX(output_bytes, check->answer_bytes);
    const bool worthwhile =
        ignored ? bytes <= MOST_WHOLE_TEXT_BYTES
                : bytes <= MOST_HINTED_BYTES && only_prompts && !check->checker->spec;
    CheckerResult best = check->checked;
    if (best.decision.verdict == VERDICT_AC || !program || !worthwhile)
        return true;
    if (!judge_without_prompts(check, program, &best, error))
        return false;
    if (ignored)
        check->checked = best;
    else
        *only_prompts = best.decision.verdict == VERDICT_AC;
    return true;
}
