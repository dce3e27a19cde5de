#include "compile/short_header.h"

#include <ctype.h>

#include "base/file.h"
#include "base/index.h"
#include "source/c_tokens.h"

/* No other standard header needs these. */
#define LEFT_OUT "regex future thread condition_variable filesystem codecvt valarray"
#define DIVIDER "judge_left_out_parts"

static const uint64_t MOST_PREPROCESSED_BYTES = 64 * MIB;

/* libstdc++ skips a header whose guard is defined. */
static Words guards(Arena *arena, const char *before) {
    const Words headers = words_split(arena, LEFT_OUT);
    Words all = {0};
    for (size_t i = 0; i < headers.count; i++) {
        char *guard = arena_printf(arena, "%s_GLIBCXX_%s", before, headers.items[i]);
        for (char *at = guard + strlen(before); *at; at++)
            *at = (char)toupper((uint8_t)*at);
        ARENA_PUSH(arena, &all, guard);
    }
    return all;
}

Words short_header_flags(Arena *arena) {
    return guards(arena, "-D");
}

/* The names that `using namespace std` brings into view. */
typedef struct {
    Arena *arena;
    Index names;   /* with macros */
    Words in_view; /* `std` and the inline namespaces, which may be opened again without `inline` */
    Words namespaces; /* the others that are opened, whose content is passed over */
    unsigned hidden;  /* the depth in brackets that hide their names */
    bool opens_scope; /* the next brace hides nothing */
    bool is_using;
    Str last, before_last;
} NameScan;

static void scan_word(NameScan *scan, Str word) {
    const char *name = str_copy(scan->arena, word).data;
    const bool names_space = str_is(scan->last, "namespace");
    if (names_space && str_is(scan->before_last, "inline"))
        ARENA_PUSH(scan->arena, &scan->in_view, name);
    if (names_space && !words_contain(scan->in_view, name))
        ARENA_PUSH(scan->arena, &scan->namespaces, name);
    else if (names_space || str_is(word, "enum"))
        scan->opens_scope = true;
    else if (str_is(scan->last, "enum") && str_among(word, "class struct"))
        scan->opens_scope = false;
    scan->is_using |= str_is(word, "using");
    if (scan->is_using || !str_is(scan->last, "::"))
        index_add(scan->arena, &scan->names, name, 0);
}

static void scan_punctuation(NameScan *scan, char mark) {
    const bool linkage = str_is(scan->before_last, "extern") && str_starts(scan->last, "\"");
    if (mark == '(' || (mark == '{' && (scan->hidden || !(scan->opens_scope || linkage))))
        scan->hidden++;
    else if (scan->hidden && (mark == ')' || mark == '}'))
        scan->hidden--;
    if (mark == '{' || mark == ';')
        scan->opens_scope = scan->is_using = false;
}

static NameScan scan_names(Arena *arena, Str preprocessed, Words in_view) {
    NameScan scan = {.arena = arena, .in_view = in_view};
    Tokenizer tokenizer = {.source = preprocessed};
    bool defines = false;
    for (Token token; token_next(&tokenizer, &token);) {
        if (token.in_directive) {
            if (defines)
                index_add(arena, &scan.names, str_copy(arena, token.text).data, 0);
            defines = str_is(token.text, "define");
            continue;
        }
        if (token.kind == TOKEN_PUNCTUATION)
            scan_punctuation(&scan, token.text.data[0]);
        else if (token.kind == TOKEN_WORD && !scan.hidden)
            scan_word(&scan, token.text);
        scan.before_last = scan.last;
        scan.last = token.text;
    }
    index_sort(&scan.names);
    return scan;
}

/* The short header, then DIVIDER, then what the whole one adds. */
static bool preprocess_both(const CompilerSession *session, Words options, Buf *out, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf source = {0}, printed = {0};
    const Words removals = guards(&arena, "#undef ");
    buf_puts(&source, "#include <" WHOLE_HEADER ">\n" DIVIDER "\n");
    for (size_t i = 0; i < removals.count; i++)
        buf_printf(&source, "%s\n", removals.items[i]);
    buf_puts(&source, "#include <" WHOLE_HEADER ">\n");
    Words arguments = short_header_flags(&arena);
    words_append(&arena, &arguments, options);
    words_append(&arena, &arguments, words_split(&arena, "-w -E -P -dD both.cpp -o both.ii"));
    AUTO_FREE char *input = path_join(session->folder, "both.cpp");
    AUTO_FREE char *output = path_join(session->folder, "both.ii");
    return file_create(input, buf_str(&source), error) &&
           compiler_ask(session, arguments, &printed, error) &&
           file_read(output, MOST_PREPROCESSED_BYTES, out, error);
}

bool short_header_lacks(const CompilerSession *session, Words options, Buf *names, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf both = {0};
    if (!preprocess_both(session, options, &both, error))
        return false;
    Str rest = buf_str(&both);
    const char *divider = str_find(rest, DIVIDER) ?: rest.data;
    const NameScan kept = scan_names(&arena, str_take(&rest, (size_t)(divider - rest.data)),
                                     words_split(&arena, "std"));
    const NameScan added = scan_names(&arena, rest, kept.in_view);
    /* The short header may declare a class, such as `valarray`, without defining it. */
    buf_puts(names, " " LEFT_OUT " ");
    for (size_t i = 0; i < added.namespaces.count; i++)
        buf_printf(names, "%s ", added.namespaces.items[i]);
    for (size_t i = 0; i < added.names.count; i++)
        if (!index_has(kept.names, added.names.items[i].key))
            buf_printf(names, "%s ", added.names.items[i].key);
    return true;
}

bool includes_whole_header(const Bundle *bundle) {
    for (size_t i = 0; i < bundle_file_count(bundle); i++)
        if (str_find(bundle_file(bundle, i)->text, WHOLE_HEADER))
            return true;
    return false;
}

static bool text_suits(Str text, Str names) {
    AUTO(buf_free) Buf spaced = {0};
    Tokenizer tokenizer = {.source = text};
    bool pastes = false;
    for (Token token; token_next(&tokenizer, &token); pastes = str_is(token.text, "##")) {
        if (pastes && !str_is(token.text, "__VA_ARGS__"))
            return false;
        if (token.kind != TOKEN_WORD)
            continue;
        buf_truncate(&spaced, 0);
        buf_printf(&spaced, " %.*s ", (int)token.text.len, token.text.data);
        if (str_find(names, spaced.data))
            return false;
    }
    return true;
}

bool short_header_suits(const Bundle *bundle, Str names) {
    for (size_t i = 0; i < bundle_file_count(bundle); i++)
        if (!text_suits(bundle_file(bundle, i)->text, names))
            return false;
    return true;
}
