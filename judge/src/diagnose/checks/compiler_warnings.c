/* The compiler's warnings that point at a real fault, in GCC's words or Clang's. */
#include "diagnose/checks/checks.h"
#include "diagnose/message_text.h"

static const NoteText uninitialised = {
    "uninitialised", N_("`%1$s` is used before it has been given a value, so it holds whatever was "
                        "in memory. Give it a value where you declare it.")};
static const NoteText maybe_uninitialised = {
    "uninitialised", N_("The compiler warns that `%1$s` may be used before it has been given a "
                        "value. Give it a value where you declare it.")};
static const NoteText maybe_no_return = {
    "missing-return", N_("The compiler warns that the function which ends here may end without a "
                         "`return`. Return a value on every path.")};
static const NoteText wrong_conversion = {"format-mismatch",
                                          N_("The format asks for `%1$s`, but the value is `%2$s`. "
                                             "Write `%3$s` for it, or change its type.")};
static const NoteText wrong_type = {
    "format-mismatch",
    N_("The format asks for `%1$s`, but the value is `%2$s`. Make the two agree.")};
static const NoteText missing_ampersand = {
    "format-mismatch",
    N_("`scanf` needs the address of the variable to read into. Put `&` before its name.")};
static const NoteText missing_argument = {
    "format-mismatch",
    N_("The format has more `%%` conversions than there are values after it. Give one for each.")};
static const NoteText extra_argument = {
    "format-mismatch",
    N_("There are more values after the format than it has `%%` conversions. Give one for each.")};
static const NoteText long_as_int = {
    "long-is-64-bits", N_("The format asks for `%1$s`, but the value is `%2$s`. On Windows `long` "
                          "is as wide as `int`, but here it has 64 bits. Write `%3$s` for it.")};

/* Slips that are legal C, so they are noted only in a program that fails. */
static const struct {
    const char *words[2]; /* of the warning, from GCC and from Clang */
    NoteText wording;
} slips[] = {
    {{"makes pointer from integer", "incompatible integer to pointer"},
     {"not-a-pointer", N_("This line gives a number or a single character where an address is "
                          "needed. Pass an array by its name alone, and a variable with `&`.")}},
    {{"comparison between pointer and integer", "comparison between pointer and integer"},
     {"compiler-warning", N_("This line compares a string or an address with a number. A single "
                             "character is written in single quotes, as `'a'`.")}},
    {{"comparison with string literal", "comparison against a string literal"},
     {"compiler-warning", N_("`==` compares the addresses of two strings, not their text. Use "
                             "`strcmp`.")}},
    {{"comparisons like 'X<=Y<=Z'", "comparisons like 'X<=Y<=Z'"},
     {"compiler-warning", N_("`a < b < c` compares `c` with the 0 or 1 that `a < b` gives. Write "
                             "`a < b && b < c`.")}},
    {{"multi-character character constant", "multi-character character constant"},
     {"compiler-warning", N_("Single quotes hold one character, but here they hold more. A line "
                             "break is `'\\n'`, and a string takes double quotes.")}},
    {{"statement with no effect", "comparison result unused"},
     {"compiler-warning", N_("A statement on this line works out a value and does nothing with it. "
                             "To store a value, use `=`.")}},
    {{"returns address of local variable", "address of stack memory"},
     {"compiler-warning", N_("This returns the address of a local variable, which is gone once the "
                             "function has returned. Let the caller pass in the array.")}},
    {{"'sizeof' on array function parameter", "sizeof on array function parameter"},
     {"compiler-warning", N_("`sizeof` of an array parameter is the size of a pointer, not of the "
                             "array. Pass the length as another parameter.")}},
};
static const NoteText assignment_as_condition = {
    "compiler-warning", N_("This condition assigns with `=`. To compare, write `==`.")};
static const NoteText empty_body = {
    "compiler-warning",
    N_("The `;` right after the condition is the whole body, so the lines below "
       "do not depend on it. Delete that `;`.")};

static const struct {
    const char *name; /* as GCC or Clang spells it */
    const char *conversion;
    char family; /* types of one family can stand in for each other */
} types[] = {
    {"int", "%d", 'i'},
    {"unsigned int", "%u", 'i'},
    {"long int", "%ld", 'l'},
    {"long", "%ld", 'l'},
    {"long unsigned int", "%lu", 'l'},
    {"unsigned long", "%lu", 'l'},
    {"long long int", "%lld", 'l'},
    {"long long", "%lld", 'l'},
    {"long long unsigned int", "%llu", 'l'},
    {"unsigned long long", "%llu", 'l'},
    {"short int", "%hd", 'h'},
    {"short", "%hd", 'h'},
    {"char", "%c", 'c'},
    {"unsigned char", "%c", 'c'},
    {"float", "%f", 'f'},
    {"double", "%lf", 'd'},
    {"long double", "%Lf", 'D'},
};

typedef struct {
    Str spelled;
    bool pointer;
    const char *conversion; /* NULL for a type that is not in the table */
    char family;
} FormatType;

/* From `'size_t' {aka 'long unsigned int'}`, `'int *'` or `'char (*)[20]'`. */
static FormatType type_at(Str text) {
    FormatType type = {.spelled = text_between(text, "'", "'")};
    const Str after = text_after(text_after(text, "'"), "'");
    const bool aliased = str_starts(after, " {aka") || str_starts(after, " (aka");
    const Str real = aliased ? text_between(after, "'", "'") : type.spelled;
    type.pointer = str_find(real, "*");
    const Str base = str_trim(text_before(text_before(real, "*"), "("));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (str_is(base, types[i].name)) {
            type.conversion = types[i].conversion;
            type.family = types[i].family;
        }
    }
    return type;
}

static bool is_plain_long(FormatType type) {
    return type.family == 'l' && str_find(type.spelled, "long") &&
           !str_find(type.spelled, "long long");
}

/* NULL where the mismatch does no harm on Linux, as `%lld` for `int64_t` or `%d` for a size. */
static const NoteText *wording_of_mismatch(FormatType wanted, FormatType given, Str code) {
    if (wanted.pointer && !given.pointer && given.conversion && str_find(code, "scanf") &&
        !str_find(code, "printf"))
        return &missing_ampersand;
    if (wanted.pointer != given.pointer || !given.conversion)
        return &wrong_type;
    const bool is_size =
        str_find(given.spelled, "size_t") || str_find(code, "sizeof") || str_find(code, "strlen");
    if (wanted.family == given.family || (is_size && !given.pointer && wanted.family == 'i'))
        return NULL;
    if ((wanted.family == 'i' && is_plain_long(given)) ||
        (given.family == 'i' && is_plain_long(wanted)))
        return &long_as_int;
    return &wrong_conversion;
}

static void note_format(Diagnosis *diagnosis, Location location, Str message) {
    const Str code = source_line(location.file, location.line);
    if (str_find(message, "expects a matching") || str_find(message, "more '%' conversions")) {
        diagnosis_note(diagnosis, &missing_argument, (NoteDetails){.location = location});
        return;
    }
    if (diagnosis->result->verdict > VERDICT_PE && str_find(message, "-Wformat-extra-args"))
        diagnosis_note(diagnosis, &extra_argument, (NoteDetails){.location = location});
    if (!str_find(message, " has type '") || str_find(code, "I64") || str_find(message, "'%I") ||
        str_find(message, "'void"))
        return;
    const FormatType wanted = type_at(text_after(message, " type "));
    const FormatType given = type_at(text_after(message, " has type "));
    const NoteText *wording = wording_of_mismatch(wanted, given, code);
    const bool is_text = given.family == 'c' && given.pointer && !wanted.pointer;
    if (wording)
        diagnosis_note(
            diagnosis, is_text ? &wrong_type : wording,
            (NoteDetails){.location = location,
                          .words = {diagnosis_quote(diagnosis, wanted.spelled),
                                    diagnosis_quote(diagnosis, given.spelled), given.conversion}});
}

/* GCC names a part of a variable in ways of its own, such as `*f[0][1]` or `p.Point::x`. */
static void note_variable(Diagnosis *diagnosis, const NoteText *wording, Location location,
                          Str message) {
    /* A note on that line, such as a missing `&`, is the cause, and a value would not help. */
    if (diagnosis_noted_at(diagnosis, location) || note_early_size(diagnosis, location))
        return;
    Tokenizer tokenizer = {.source = text_between(message, "'", "'")};
    for (Token name; token_next(&tokenizer, &name);) {
        const char *word = diagnosis_quote(diagnosis, name.text);
        if (name.kind != TOKEN_WORD || !str_find(source_line(location.file, location.line), word))
            continue;
        diagnosis_note(diagnosis, wording, (NoteDetails){.location = location, .words = {word}});
        return;
    }
}

/* The compiler also warns of `while (c = next())` and of careless indentation, which are no faults.
 */
static void note_slip(Diagnosis *diagnosis, Location location, Str message) {
    const NoteDetails details = {.location = location};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        if (str_find(message, slips[i].words[0]) || str_find(message, slips[i].words[1]))
            diagnosis_note(diagnosis, &slips[i].wording, details);
    const bool assigns = str_find(message, "assignment used as truth value") ||
                         str_find(message, "assignment as a condition");
    if (!assigns && !str_find(message, "does not guard"))
        return;
    for (const Lexeme *at = diagnosis->code.first; (at = code_find(at, "if`while`for (")); at++) {
        const Lexeme *close = at[1].closer;
        if (!is_at(at, location) || !close)
            continue;
        if (assigns && (code_matches(at, "if") || close == at + 5) && !code_has(at + 2, close, "("))
            diagnosis_note(diagnosis, &assignment_as_condition, details);
        else if (!assigns && code_matches(close, ") ; {"))
            diagnosis_note(diagnosis, &empty_body, details);
    }
}

void note_warnings(Diagnosis *diagnosis, const char *messages, WarningLevel level) {
    AUTO(buf_free) Buf plain = {0};
    buf_add_replacing(&plain, str_of(messages), "‘", "'");
    buf_replace(&plain, "’", "'");
    Str rest = buf_str(&plain);
    for (Str line; str_next(&rest, '\n', &line);) {
        const Str message = text_after(line, ": warning: ");
        if (!message.len)
            continue;
        const Position at = position_parse(text_before(line, ": warning: "));
        const Location location = diagnosis_locate(diagnosis, at.path, at.line);
        if (!location.file)
            continue;
        if (str_find(message, "[-Wformat"))
            note_format(diagnosis, location, message);
        else if (str_find(message, "[-Wuninitialized]"))
            note_variable(diagnosis, &uninitialised, location, message);
        else if (level >= WARNINGS_LIKELY && str_find(message, "-uninitialized]"))
            note_variable(diagnosis, &maybe_uninitialised, location, message);
        else if (level == WARNINGS_ALL && !diagnosis->cplusplus && str_find(message, "non-void"))
            diagnosis_note(diagnosis, &maybe_no_return, (NoteDetails){.location = location});
        else if (level == WARNINGS_LIKELY && !diagnosis_noted_at(diagnosis, location))
            note_slip(diagnosis, location, message);
    }
}
