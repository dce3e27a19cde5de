#include "formats/lemon/compilers.h"

typedef struct {
    const char *language;
    const char *compilers; /* the names that it goes by, in lower case */
    const char *standards; /* the words of a configuration that choose one */
    const char *usual;     /* the flags of `default` */
    const char *always; /* LemonLime does not define ONLINE_JUDGE, and `freopen` may hang on it */
} LemonLanguage;

static const LemonLanguage known[] = {
    {"C", "gcc c clang", "c89 c99 c11 c17", "-O2 -std=gnu17", "-Wp,-UONLINE_JUDGE"},
    {"C++", "g++ c++ cpp clang++", "c++98 c++03 c++11 c++14 c++17 c++20 c++23", "-O2 -std=gnu++17",
     "-Wp,-UONLINE_JUDGE"},
    {"Pascal", "fpc pascal", "", "", "-uONLINE_JUDGE"},
    {"Python", "python python3", "", "", ""},
    {"Java", "jdk java javac", "", "", ""},
    {"FreeBASIC", "fbc", "", "", ""},
};

static const LemonLanguage *language_of_compiler(Arena *arena, const char *compiler) {
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (str_among(str_of(lower_case(arena, compiler)), known[i].compilers))
            return &known[i];
    return NULL;
}

/* NULL if a word of the name is not known. */
static const char *flags_of(Arena *arena, const LemonLanguage *language, const char *name) {
    if (streq(name, "default"))
        return language->usual;
    const Words words = words_split(arena, lower_case(arena, name));
    AUTO(buf_free) Buf flags = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i] + (words.items[i][0] == '-');
        word += starts_with(word, "std=") ? strlen("std=") : 0;
        if (*word && str_among(str_of(word), language->standards))
            buf_printf(&flags, " -std=%s", word);
        else if (*language->always && str_among(str_of(word), "o0 o1 o2 o3"))
            buf_printf(&flags, " -O%s", word + 1);
        else
            return NULL;
    }
    return str_copy(arena, str_trim(buf_str(&flags))).data;
}

static bool fail_configuration(LemonCompiler row, Error *error) {
    return fail_user(error,
                     "the compiler `%s` has the configuration `%s`, whose meaning only LemonLime's "
                     "own settings hold; choose `default` there, or one such as `C++14 O2` for g++",
                     row.compiler, row.configuration);
}

bool read_lemon_compilers(const LemonTask *task, ImportProblem *incoming, Error *error) {
    Arena *arena = &incoming->arena;
    const char *chosen[COUNT_OF(known)] = {0};
    Words disabled = {0};
    for (size_t i = 0; i < task->compilers.count; i++) {
        const LemonCompiler row = task->compilers.items[i];
        const LemonLanguage *language = language_of_compiler(arena, row.compiler);
        const bool is_disabled = streq(row.configuration, "disable");
        if (!language && !is_disabled && !streq(row.configuration, "default"))
            return fail_configuration(row, error);
        if (!language && is_disabled)
            import_note(incoming, "the compiler `%s` is disabled, but its language is not known",
                        row.compiler);
        if (language && is_disabled) {
            ARENA_PUSH(arena, &disabled, language->language);
        } else if (language) {
            const char *flags = flags_of(arena, language, row.configuration);
            const char **earlier = &chosen[language - known];
            if (!flags || (*earlier && !streq(*earlier, flags)))
                return fail_configuration(row, error);
            *earlier = flags;
        }
    }
    AUTO(buf_free) Buf flags = {0};
    Words allowed = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (!language_named(incoming->languages, known[i].language) ||
            (!chosen[i] && words_contain(disabled, known[i].language)))
            continue;
        ARENA_PUSH(arena, &allowed, known[i].language);
        const char *own = chosen[i] ?: known[i].usual;
        if (*known[i].always)
            buf_printf(&flags, "%s%s: '%s%s%s'", flags.len ? ", " : "", known[i].language, own,
                       *own ? " " : "", known[i].always);
    }
    if (flags.len)
        import_set(incoming, "flags", arena_printf(arena, "{%s}", flags.data));
    if (disabled.count)
        incoming->allowed_languages = allowed;
    return allowed.count || fail_user(error, "every compiler that this judge has is disabled");
}
