#include "handins/programs/outline.h"

#include <ctype.h>
#include <strings.h>

#include "base/path.h"
#include "source/code.h"
#include "source/java_classes.h"

/* Far past what rule sets allow. Scanning takes a hundred bytes for each token. */
enum { MOST_SCANNED_BYTES = 256 * 1024 };

static void find_includes(Arena *arena, Str text, Outline *outline) {
    Tokenizer tokenizer = {.source = text};
    for (Token token; token_next(&tokenizer, &token);) {
        if (token.kind == TOKEN_HEADER && token.text.data[0] == '"' && token.text.len > 2) {
            const char *name = str_copy(arena, str_slice(token.text, 1, token.text.len - 2)).data;
            ARENA_PUSH(arena, &outline->includes, path_base(name));
        }
    }
}

static void add_name(Arena *arena, Index *index, const Lexeme *at) {
    index_add(arena, index, str_copy(arena, at->text).data, 0);
}

static Index sorted_copy(Arena *arena, Index index) {
    index_sort(&index);
    Index copy = {ARENA_NEW(arena, Entry, index.count), index.count, index.count};
    for (size_t i = 0; i < index.count; i++)
        copy.items[i].key = arena_strdup(arena, index.items[i].key);
    return copy;
}

bool share_a_name(Index a, Index b) {
    for (size_t i = 0; i < a.count; i++)
        if (index_has(b, a.items[i].key))
            return true;
    return false;
}

static bool opens_namespace(const Lexeme *brace) {
    return brace[-1].kind == TOKEN_STRING ||
           (brace[-1].text.len && code_matches(brace - 2, "namespace`:: @ {"));
}

static bool is_prototype(const Lexeme *name) {
    if (!code_matches(name + 1, "(") || !name[1].closer || name[2].kind == TOKEN_NUMBER)
        return false;
    const Lexeme *after = name[1].closer + 1;
    if (code_matches(after, "noexcept`throw`__attribute__`->"))
        while (after->text.len && !code_matches(after, ";`{"))
            after++;
    return code_matches(after, ";`,");
}

static bool is_declarator(const Lexeme *at) {
    return code_matches(at, "operator") ||
           (code_matches(at, "@ (`=`;`,`[") && !code_matches(at + 1, "( *") &&
            !code_matches(at, "__attribute__`noexcept`throw`const") &&
            !code_matches(at - 1, "struct`class`union`enum`typename`->"));
}

/* Reads the statements outside all functions and types. */
static void find_symbols(Arena *arena, const Lexeme *at, Outline *outline) {
    bool is_private = false, is_extern = false, in_value = false;
    for (; at->text.len; at++) {
        if (at->in_directive)
            continue;
        is_private |= code_matches(at, "static`typedef`using");
        is_extern |= code_matches(at, "extern") && at[1].kind != TOKEN_STRING;
        in_value = code_matches(at, "=") || (in_value && !code_matches(at, ","));
        if (!is_private && !in_value && is_declarator(at)) {
            const bool declares = is_prototype(at) || (is_extern && !code_matches(at + 1, "(`="));
            add_name(arena, declares ? &outline->declared : &outline->defined, at);
        }
        if (code_matches(at, ";") || code_matches(at - 1, ")`const`noexcept {"))
            is_private = is_extern = in_value = false;
        if (at->closer && !(code_matches(at, "{") && opens_namespace(at)))
            at = at->closer;
    }
}

static void scan_c(Arena *arena, const Language *language, Str text, Outline *outline) {
    find_includes(arena, text, outline);
    if (text.len > MOST_SCANNED_BYTES) {
        outline->has_main = language && (str_find(text, "main(") || str_find(text, "main ("));
        return;
    }
    AUTO(arena_free) Arena local = {0};
    const SourceRecord file = {.text = text};
    const Code code = code_scan(&local, &file, 1, !language || !streq(language->name, "C"), "");
    Outline found = {0};
    find_symbols(&local, code.first, &found);
    for (const Lexeme *at = code.first; at->text.len; at++) {
        if (at->kind != TOKEN_WORD)
            continue;
        add_name(&local, &found.mentioned, at);
        /* A header also declares the members of its classes. */
        if (!language && at->inside && code_matches(at + 1, "("))
            add_name(&local, &found.declared, at);
        outline->has_main |= language && !at->inside && code_matches(at, "main`_tmain (") &&
                             !code_matches(at - 1, "::") && at[1].closer &&
                             !code_matches(at[1].closer + 1, ";`,");
    }
    outline->defined = sorted_copy(arena, found.defined);
    outline->declared = sorted_copy(arena, found.declared);
    outline->mentioned = sorted_copy(arena, found.mentioned);
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || (byte & 0x80);
}

/* Takes a dotted name or one other character off `rest`, with LF for any line end. Empty at the
 * end. */
static Str next_word(Str *rest) {
    while (str_starts(*rest, " ") || str_starts(*rest, "\t") || str_starts(*rest, "\r\n"))
        str_take(rest, 1);
    if (str_starts(*rest, "\r")) {
        str_take(rest, 1);
        return STR("\n");
    }
    size_t length = 0;
    while (length < rest->len && is_name_byte(rest->data[length]))
        length++;
    return str_take(rest, MAX(length, MIN(rest->len, 1)));
}

static void skip_line(Str *rest) {
    for (Str word; (word = next_word(rest)).len && !str_is(word, "\n");)
        continue;
}

/* `a.b` and `c` give `a/b/c`; `..a` gives `../a`. */
static void add_module(Arena *arena, Str package, Str name, Outline *outline) {
    AUTO(buf_free) Buf path = {0};
    for (size_t dots = 0; str_starts(package, "."); str_take(&package, 1))
        buf_puts(&path, dots++ ? "../" : "");
    const size_t start = path.len;
    buf_add(&path, package);
    buf_puts(&path, package.len && name.len ? "/" : "");
    buf_add(&path, name);
    for (size_t i = start; i < path.len; i++)
        if (path.data[i] == '.')
            path.data[i] = '/';
    if (path.len > start)
        ARENA_PUSH(arena, &outline->imports, arena_strdup(arena, path.data));
}

/* The names after `import`, to the end of the statement. */
static void read_imported(Arena *arena, Str *rest, Str package, Outline *outline) {
    bool bracketed = false;
    for (Str word, before = {0}; (word = next_word(rest)).len; before = word) {
        bracketed |= str_is(word, "(");
        if (str_is(word, ")") || str_is(word, ";") || (!bracketed && str_is(word, "#")) ||
            (!bracketed && str_is(word, "\n") && !str_is(before, "\\")))
            return;
        if (str_is(word, "#"))
            skip_line(rest);
        else if (is_name_byte(*word.data) && !str_is(word, "as") && !str_is(before, "as"))
            add_module(arena, package, word, outline);
    }
}

static void scan_python(Arena *arena, Str text, Outline *outline) {
    outline->runs_alone = str_find(text, "__main__");
    outline->sets_path = str_find(text, "sys.path");
    Str rest = str_slice(text, 0, MOST_SCANNED_BYTES);
    for (Str word, package = {0}, before = {0}; (word = next_word(&rest)).len; before = word) {
        if (str_is(word, "#") && (!before.len || str_is(before, "\n"))) {
            skip_line(&rest);
            word = STR("\n");
        } else if (str_is(word, "\\")) { /* the line goes on */
            next_word(&rest);
            word = before;
            continue;
        } else if (str_is(word, "import")) {
            add_module(arena, package, STR(""), outline);
            read_imported(arena, &rest, package, outline);
            word = STR("\n");
        } else if (str_among(word, "__import__ import_module importlib.import_module")) {
            next_word(&rest); /* the bracket and the quote */
            next_word(&rest);
            add_module(arena, next_word(&rest), STR(""), outline);
        }
        package = str_is(before, "from") && !str_is(word, "\n") ? word : STR("");
    }
}

static void scan_pascal(Arena *arena, Str text, Outline *outline) {
    Str rest = str_slice(text, 0, MOST_SCANNED_BYTES);
    bool in_clause = false;
    for (Str word; (word = next_word(&rest)).len;) {
        if (in_clause && is_name_byte(*word.data))
            ARENA_PUSH(arena, &outline->imports, str_copy(arena, word).data);
        in_clause = in_clause ? !str_is(word, ";")
                              : word.len == 4 && strncasecmp(word.data, "uses", 4) == 0;
    }
}

static Index index_of_words(Arena *arena, Words words) {
    AUTO(arena_free) Arena local = {0};
    Index index = {0};
    for (size_t i = 0; i < words.count; i++)
        index_add(&local, &index, words.items[i], 0);
    return sorted_copy(arena, index);
}

static Outline scan_java(Arena *arena, Str text) {
    AUTO(arena_free) Arena local = {0};
    const JavaClasses classes = java_classes(&local, str_slice(text, 0, MOST_SCANNED_BYTES));
    return (Outline){.linking = LINKED_BY_CLASSES,
                     .has_main = classes.main_class != NULL,
                     .defined = index_of_words(arena, classes.outermost),
                     .nested = index_of_words(arena, classes.nested),
                     .used = index_of_words(arena, classes.used),
                     .mentioned = index_of_words(arena, classes.mentioned)};
}

Outline outline_of(Arena *arena, const Language *language, const char *name, Str text) {
    Outline outline = {.linking = LINKED_BY_SYMBOLS};
    if (!language || language->c_family) {
        scan_c(arena, language, text, &outline);
        return outline;
    }
    if (words_contain(language->extensions, ".java"))
        return scan_java(arena, text);
    outline.has_main = strncasecmp(path_base(name), "main.", 5) == 0;
    outline.linking = words_contain(language->extensions, ".py")    ? LINKED_BY_IMPORTS
                      : words_contain(language->extensions, ".pas") ? LINKED_BY_UNITS
                                                                    : LINKED_UNKNOWN;
    if (outline.linking == LINKED_BY_IMPORTS)
        scan_python(arena, text, &outline);
    else if (outline.linking == LINKED_BY_UNITS)
        scan_pascal(arena, text, &outline);
    return outline;
}
