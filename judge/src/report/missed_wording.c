#include "report/missed_wording.h"

#include "base/shell_word.h"

Message missed_headline(Arena *arena, MissedInputs missed) {
    if (missed.programs == 1)
        return MSG("1 accepted program is wrong on this input");
    if (missed.inputs.count == 1)
        return message_new(arena, "%zu accepted programs are wrong on this input", missed.programs);
    return message_new(arena, "%zu accepted programs are wrong on these %zu inputs",
                       missed.programs, missed.inputs.count);
}

Message basis_remark(const Counterexample *example) {
    if (example->basis != BASIS_MAJORITY)
        return (Message){0};
    return MSG("There is no reference solution. The expected output is what a clear majority of "
               "at least five different accepted programs print.");
}

const char *missed_command(Arena *arena, MissedInputs missed, const char *folder) {
    const char *problem = missed.inputs.items[0].example->problem_path;
    if (!problem)
        return NULL;
    Buf line = {0};
    buf_puts(&line, "judge harden ");
    add_shell_word(&line, problem);
    buf_puts(&line, folder[0] == '-' ? " ./" : " ");
    add_shell_word(&line, folder);
    buf_puts(&line, " --write");
    return arena_take(arena, buf_take(&line));
}
