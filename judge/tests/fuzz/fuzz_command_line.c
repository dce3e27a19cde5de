/* The command line, one word on each line. */
#include <assert.h>

#include "cli/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Words words = {0};
    for (Str rest = {(const char *)data, size}, word; str_next(&rest, '\n', &word);)
        VEC_PUSH(&words, xstrndup(word.data, word.len));
    Args args;
    Error error = {0};
    const Command *command = parse_command_line(words, &arena, &args, &error);
    if (command)
        assert(args.operands.count >= command->least && args.judging.shard <= args.judging.shards);
    else
        assert(error.kind == ERROR_USER);
    for (size_t i = 0; i < words.count; i++)
        free((void *)words.items[i]);
    free((void *)words.items);
    return 0;
}
