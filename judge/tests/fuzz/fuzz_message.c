/* The input is a packed message, as results.json holds one. */
#include "base/message.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    const Message message = {arena_copy(&arena, data, size)};
    for (unsigned i = 0; lang_codes[i]; i++) {
        const Lang lang = (Lang)i;
        /* The words grow no faster than the input, and a user's text is never read as a message. */
        if (strlen(message_text(&arena, message, lang)) > 20 * size + 128 * KIB ||
            !streq(message_text(&arena, message_of_text(&arena, message.packed), lang),
                   message.packed))
            abort();
    }
    return 0;
}
