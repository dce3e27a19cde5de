/* A sentence that is made in one place and shown in another, such as a note or an error. It holds
 * an id and its arguments, and is put into words only when it is shown, so saved results can be
 * drawn in any language. Text that is printed at once needs only tr.
 *
 * The id is an English printf format. `%p` takes a `const Message *`, which is translated with the
 * sentence around it. Every other argument is formatted at once and kept as text. An id takes its
 * arguments in order; a translation may reorder them, as in `%2$s`. */
#pragma once

#include "base/translate.h"

/* One string holds the id and the arguments, so it is copied, hashed and cached as text is. */
typedef struct {
    const char *packed; /* NULL: no message */
} Message;

/* A message with no arguments. It is a constant, so it can stand in a table. */
#define MSG(id) ((Message){"" id})

/* With a NULL arena, these leave `packed` on the heap. */
Message message_new(Arena *arena, const char *id, ...) PRINTF(2, 3);
Message message_of_list(Arena *arena, const char *id, va_list arguments) PRINTF(2, 0);
/* From arguments that are already messages. Here the id, too, may number them. */
Message message_of_parts(Arena *arena, const char *id, const Message *parts, size_t count);
/* Words that need no catalogue: a user's text, or a program's. NULL gives no message. */
Message message_of_text(Arena *arena, const char *text);
Message message_of_bilingual(Arena *arena, Bilingual text);
/* `first; second`, or the one that there is. */
Message message_join(Arena *arena, Message first, Message second);

static inline Message message_copy(Arena *arena, Message message) {
    return (Message){arena_strdup(arena, message.packed)};
}

/* False for no message, and for words that need no catalogue. */
bool message_has_id(Message message);
/* Appends the words. No message adds nothing. */
void message_add(Buf *out, Message message, Lang lang);
/* The words, in `arena` or with a NULL one on the heap. No message gives NULL. */
char *message_text(Arena *arena, Message message, Lang lang);
