#include "source/java_classes.h"

#include <ctype.h>

#include "source/lexer.h"

/* A class's name becomes a file's, and no file system takes a longer one. */
enum { LONGEST_CLASS_NAME = 240, MOST_NESTED_CLASSES = 16 };

typedef struct {
    Arena *arena;
    JavaClasses found;
    const char *package;                   /* with a final dot, or empty */
    const char *open[MOST_NESTED_CLASSES]; /* the classes whose braces are the outermost ones */
    size_t open_count, depth;
    const char *declared; /* the class that the next brace opens, or NULL */
    bool is_public;       /* of the present outermost declaration */
    int main_rank;
} JavaReader;

typedef VEC(Token) JavaTokens;

/* Empty tokens stand before and after them, so that a pattern needs no bounds. */
static JavaTokens tokens_of(Arena *arena, Str source) {
    JavaTokens tokens = {0};
    const Token none = {.kind = TOKEN_PUNCTUATION, .text = STR("")};
    ARENA_PUSH(arena, &tokens, none);
    Tokenizer tokenizer = {.source = source};
    for (Token token; lexer_next(&tokenizer, SYNTAX_JAVA, &token);)
        if (token.kind != TOKEN_COMMENT)
            ARENA_PUSH(arena, &tokens, token);
    for (int i = 0; i < 3; i++)
        ARENA_PUSH(arena, &tokens, none);
    return tokens;
}

static const char *package_at(Arena *arena, const Token *at) {
    Buf name = {0};
    for (; at->kind == TOKEN_WORD || str_is(at->text, "."); at++)
        buf_add(&name, at->text);
    buf_putc(&name, '.');
    return arena_take(arena, buf_take(&name));
}

/* `Main.class` declares nothing, and `record` is also a name for a variable. */
static bool names_class(const Token *at) {
    if (str_is(at[-1].text, "record"))
        return str_among(at[1].text, "( <");
    return str_among(at[-1].text, "class interface enum") && !str_is(at[-2].text, ".");
}

static void add_class(JavaReader *reader, Str text) {
    JavaClasses *found = &reader->found;
    const char *name = reader->declared = str_copy(reader->arena, text).data;
    ARENA_PUSH(reader->arena, reader->depth ? &found->nested : &found->outermost, name);
    if (!reader->depth && reader->is_public && !found->public_class)
        found->public_class = name;
}

static bool takes_strings(const Token *at) {
    bool strings = false, array = false;
    for (; at->text.len && !str_among(at->text, "( ) ,"); at++) {
        strings |= str_is(at->text, "String");
        array |= str_among(at->text, "[ .");
    }
    return strings && array && str_is(at->text, ")");
}

/* Of several, one with the usual parameter wins, and then the public class's or else `Main`'s. */
static void add_main(JavaReader *reader, const Token *parameters) {
    const bool usual = takes_strings(parameters);
    if (!usual && !str_is(parameters->text, ")")) /* which Java takes from version 25 on */
        return;
    const int rank = 1 + 8 * usual + 4 * (reader->depth == 1) + 2 * reader->is_public +
                     streq(reader->open[0], "Main");
    if (rank <= reader->main_rank)
        return;
    Buf name = {0};
    for (size_t i = 0; i < reader->open_count; i++)
        buf_printf(&name, "%s%s", i ? "$" : reader->package, reader->open[i]);
    reader->found.main_class = arena_take(reader->arena, buf_take(&name));
    reader->main_rank = rank;
}

static void add_mention(JavaReader *reader, const Token *at) {
    const bool used = str_among(at[-1].text, "new extends implements") ||
                      (str_is(at[1].text, ".") && !str_is(at[2].text, "length"));
    if (!used && !isupper((uint8_t)at->text.data[0]) && at[1].kind != TOKEN_WORD)
        return;
    const char *name = str_copy(reader->arena, at->text).data;
    ARENA_PUSH(reader->arena, &reader->found.mentioned, name);
    if (used)
        ARENA_PUSH(reader->arena, &reader->found.used, name);
}

static void read_word(JavaReader *reader, const Token *at) {
    if (!reader->depth && str_is(at->text, "package") && !*reader->package)
        reader->package = package_at(reader->arena, at + 1);
    else if (!reader->depth && str_is(at->text, "public"))
        reader->is_public = true;
    else if (names_class(at) && at->text.len <= LONGEST_CLASS_NAME)
        add_class(reader, at->text);
    else if (str_is(at->text, "main") && str_is(at[-1].text, "void") && str_is(at[1].text, "(") &&
             reader->depth && reader->depth == reader->open_count)
        add_main(reader, at + 2);
    else
        add_mention(reader, at);
}

static void follow_brace(JavaReader *reader, bool opens) {
    if (opens && reader->declared && reader->depth == reader->open_count &&
        reader->open_count < MOST_NESTED_CLASSES)
        reader->open[reader->open_count++] = reader->declared;
    reader->declared = NULL;
    if (opens)
        reader->depth++;
    else if (reader->depth && --reader->depth == 0 && reader->open_count)
        reader->is_public = false;
    reader->open_count = MIN(reader->open_count, reader->depth);
}

JavaClasses java_classes(Arena *arena, Str source) {
    AUTO(arena_free) Arena local = {0};
    AUTO(buf_free) Buf lines = {0};
    add_plain_lines(&lines, source);
    JavaReader reader = {.arena = arena, .package = ""};
    for (const Token *at = tokens_of(&local, buf_str(&lines)).items + 1; at->text.len; at++) {
        if (at->kind == TOKEN_WORD)
            read_word(&reader, at);
        else if (str_among(at->text, "{ }"))
            follow_brace(&reader, str_is(at->text, "{"));
    }
    return reader.found;
}
