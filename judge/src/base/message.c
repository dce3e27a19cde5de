#include "base/message.h"

#include <stdio.h>

/* A packed message is its id, and then for each argument a mark, its length, a colon and its bytes.
 * The length keeps a user's text from being read as anything else. An empty id says that the
 * arguments are the same words in English and in Chinese. */
#define TEXT_MARK "\x1F"
#define MESSAGE_MARK "\x1E"

enum { MOST_NESTED = 1000, STEPS_PER_BYTE = 16, SPARE_STEPS = 64 * 1024 };

/* One `%...` of a format. */
typedef struct {
    Str text;
    size_t position; /* of `%2$s`, from 1; 0 if it takes the next argument */
    size_t stars;    /* each `*` takes an argument before the value */
    bool wide;       /* the value has 64 bits */
    char letter;
} Conversion;

/* Takes plain text off `format`, and the conversion after it. The last has no letter. */
static Str take_conversion(const char **format, Conversion *conversion) {
    const Str plain = {*format, strcspn(*format, "%")};
    const char *start = plain.data + plain.len;
    *conversion = (Conversion){0};
    *format = start;
    if (!*start)
        return plain;
    const Str middle = {start + 1, strspn(start + 1, "0123456789$*.-+ #'hlzjt")};
    conversion->letter = middle.data[middle.len];
    conversion->text = (Str){start, middle.len + (conversion->letter ? 2 : 1)};
    conversion->position = str_find(middle, "$") ? strtoul(middle.data, NULL, 10) : 0;
    conversion->wide = middle.len && strchr("lzjt", middle.data[middle.len - 1]);
    for (size_t i = 0; i < middle.len; i++)
        conversion->stars += middle.data[i] == '*';
    *format += conversion->text.len;
    return plain;
}

static void add_argument(Buf *packed, const char *mark, Str bytes) {
    buf_printf(packed, "%s%zu:", mark, bytes.len);
    buf_add(packed, bytes);
}

static char *finish(Arena *arena, Buf *text) {
    return arena ? arena_take(arena, buf_take(text)) : buf_take(text);
}

/* Formats the next value as printf would, and steps past it. */
static void add_value(Buf *packed, const Conversion *conversion, va_list *arguments) {
    AUTO_FREE char *format = xstrndup(conversion->text.data, conversion->text.len);
    va_list copy;
    va_copy(copy, *arguments);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* checked where the id was written */
    AUTO_FREE char *text = xvasprintf(format, copy);
#pragma GCC diagnostic pop
    va_end(copy);
    for (size_t i = 0; i < conversion->stars; i++) {
        (void)va_arg(*arguments, int);
        add_argument(packed, TEXT_MARK, STR(""));
    }
    add_argument(packed, TEXT_MARK, str_of(text));
    /* NOLINTBEGIN(bugprone-branch-clone): the types differ */
    if (conversion->letter == 's')
        (void)va_arg(*arguments, const char *);
    else if (strchr("efgEFG", conversion->letter))
        (void)va_arg(*arguments, double);
    else if (conversion->wide)
        (void)va_arg(*arguments, int64_t);
    else
        (void)va_arg(*arguments, int);
    /* NOLINTEND(bugprone-branch-clone) */
}

Message message_of_list(Arena *arena, const char *id, va_list arguments) {
    Buf packed = {0};
    buf_puts(&packed, id);
    va_list rest;
    va_copy(rest, arguments);
    for (Conversion conversion; take_conversion(&id, &conversion), conversion.letter;) {
        if (conversion.letter == 'p')
            add_argument(&packed, MESSAGE_MARK, str_of(va_arg(rest, const Message *)->packed));
        else if (conversion.letter != '%')
            add_value(&packed, &conversion, &rest);
    }
    va_end(rest);
    return (Message){finish(arena, &packed)};
}

Message message_new(Arena *arena, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    const Message message = message_of_list(arena, id, arguments);
    va_end(arguments);
    return message;
}

Message message_of_parts(Arena *arena, const char *id, const Message *parts, size_t count) {
    Buf packed = {0};
    buf_puts(&packed, id);
    for (size_t i = 0; i < count; i++)
        add_argument(&packed, MESSAGE_MARK, str_of(parts[i].packed));
    return (Message){finish(arena, &packed)};
}

Message message_of_bilingual(Arena *arena, Bilingual text) {
    if (!text.en)
        return (Message){0};
    Buf packed = {0};
    add_argument(&packed, TEXT_MARK, str_of(text.en));
    if (text.zh)
        add_argument(&packed, TEXT_MARK, str_of(text.zh));
    return (Message){finish(arena, &packed)};
}

Message message_of_text(Arena *arena, const char *text) {
    return message_of_bilingual(arena, (Bilingual){.en = text});
}

Message message_join(Arena *arena, Message first, Message second) {
    if (!first.packed || !second.packed)
        return first.packed ? first : second;
    return message_new(arena, "%p; %p", &first, &second);
}

/* A saved message may be damaged. Its lengths are not trusted, and the work on it is bounded, since
 * an id that repeats `%1$p` at each level would ask for text without end. */
typedef struct {
    Buf *out;
    Lang lang;
    int64_t steps_left;
} MessageWriter;

static void add_words(MessageWriter *writer, Str packed, unsigned depth);

static void add_text(MessageWriter *writer, Str text) {
    buf_add(writer->out, text);
    writer->steps_left -= (int64_t)text.len;
}

/* False if there are fewer arguments. */
static bool add_nth(MessageWriter *writer, Str arguments, size_t index, unsigned depth) {
    for (Str head; str_next(&arguments, ':', &head) && head.len; index--) {
        writer->steps_left -= (int64_t)head.len;
        const Str bytes = str_take(&arguments, strtoul(head.data + 1, NULL, 10));
        if (index)
            continue;
        if (str_starts(head, TEXT_MARK))
            add_text(writer, bytes);
        else if (bytes.len && depth < MOST_NESTED)
            add_words(writer, bytes, depth + 1);
        return true;
    }
    return false;
}

static void add_words(MessageWriter *writer, Str packed, unsigned depth) {
    const Str id = str_take(&packed, strcspn(packed.data, TEXT_MARK MESSAGE_MARK));
    if (!id.len) {
        if (writer->lang != LANG_ZH || !add_nth(writer, packed, 1, depth))
            add_nth(writer, packed, 0, depth);
        return;
    }
    writer->steps_left -= (int64_t)id.len;
    AUTO_FREE char *english = xstrndup(id.data, id.len);
    const char *format = tr(writer->lang, english);
    Conversion conversion;
    size_t next = 0;
    do {
        add_text(writer, take_conversion(&format, &conversion));
        if (conversion.letter == '%') {
            add_text(writer, STR("%"));
        } else if (conversion.letter) {
            next = conversion.position ?: next + conversion.stars + 1;
            add_nth(writer, packed, next - 1, depth);
        }
    } while (conversion.letter && writer->steps_left > 0);
}

bool message_has_id(Message message) {
    return message.packed && !starts_with(message.packed, TEXT_MARK);
}

void message_add(Buf *out, Message message, Lang lang) {
    const Str packed = str_of(message.packed);
    add_words(&(MessageWriter){out, lang, (int64_t)packed.len * STEPS_PER_BYTE + SPARE_STEPS},
              packed, 0);
}

char *message_text(Arena *arena, Message message, Lang lang) {
    if (!message.packed)
        return NULL;
    Buf text = {0};
    message_add(&text, message, lang);
    return finish(arena, &text);
}
