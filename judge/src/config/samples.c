/* A file is a sample's input or answer if its path has a word such as `in` or `ans`. Two files are
 * a pair if their paths are the same without those words, so one rule serves `1.in`, `in1.txt` and
 * `input/input01.txt`. A pair that is named after a source belongs to that source alone. */
#include "config/samples.h"

#include <strings.h>

#include "base/file.h"

#define INPUT_WORDS "in input"
#define OUTPUT_WORDS "out output"
#define ANSWER_WORDS "ans answer expected exp"
#define ROLE_WORDS INPUT_WORDS " " OUTPUT_WORDS " " ANSWER_WORDS
#define SAMPLE_WORDS "test tests testcase testcases testdata data sample samples example examples"

enum { MOST_LEVELS = 2, MOST_SOURCE_BYTES = 1 << 20 };

/* Where a sample has both, the output is the program's own. */
typedef enum { SAMPLE_INPUT, SAMPLE_ANSWER, SAMPLE_OUTPUT, SAMPLE_NO_ROLE } SampleRole;
typedef enum { OWNER_NONE, OWNER_SOURCE, OWNER_OTHER } SampleOwner;

typedef struct {
    const char *key;  /* the other words and numbers of its path, with a space before each */
    const char *name; /* from the source's folder */
    const char *path;
    SampleRole role;
    SampleOwner owner;
} SampleFile;

typedef struct {
    Arena *arena;
    const Languages *languages;
    const char *home; /* the source's folder, with its slash; "" for the current one */
    const char *stem; /* the source's name without its extension, in lower case */
    Words stems;      /* those of all sources in the folder */
    Buf source;
    VEC(SampleFile) files;
} SampleSearch;

static const char *stem_of(Arena *arena, const char *name) {
    return lower_case(arena, str_copy(arena, path_stem(name)).data);
}

static bool is_word_byte(char byte) {
    return is_letter(byte) || (byte & 0x80);
}

/* Takes the next word or number off `rest`. */
static Str next_word(Str *rest) {
    while (rest->len && !is_word_byte(*rest->data) && !is_digit(*rest->data))
        str_take(rest, 1);
    size_t length = 0;
    while (length < rest->len && (is_digit(*rest->data) ? is_digit(rest->data[length])
                                                        : is_word_byte(rest->data[length])))
        length++;
    return str_take(rest, length);
}

static void read_name(Arena *arena, SampleFile *file) {
    Buf key = {0};
    file->role = SAMPLE_NO_ROLE;
    Str rest = str_of(lower_case(arena, file->name));
    for (Str word; (word = next_word(&rest)).len;) {
        if (str_starts(word, "sample") && str_among(str_slice(word, 6, SIZE_MAX), ROLE_WORDS))
            str_take(&word, 6);
        if (str_among(word, INPUT_WORDS))
            file->role = SAMPLE_INPUT;
        else if (str_among(word, ANSWER_WORDS))
            file->role = SAMPLE_ANSWER;
        else if (str_among(word, OUTPUT_WORDS))
            file->role = file->role == SAMPLE_ANSWER ? SAMPLE_ANSWER : SAMPLE_OUTPUT;
        else if (!str_is(word, "txt"))
            buf_printf(&key, " %.*s", (int)word.len, word.data);
    }
    file->key = key.len ? arena_take(arena, buf_take(&key)) : "";
}

/* `a1.in` is named after a.c, but `a12.in` not after a1.c, nor `ans1.txt` after ans.c. */
static bool is_named_after(const char *name, const char *stem) {
    const size_t length = strlen(stem);
    if (!length || strncasecmp(name, stem, length) != 0 ||
        str_among(str_of(stem), ROLE_WORDS " " SAMPLE_WORDS " hunt"))
        return false;
    return !is_word_byte(name[length]) && !(is_digit(name[length]) && is_digit(stem[length - 1]));
}

static SampleOwner owner_of(const SampleSearch *search, const char *name) {
    const char *longest = "";
    for (size_t i = 0; i < search->stems.count; i++)
        if (is_named_after(name, search->stems.items[i]) &&
            strlen(search->stems.items[i]) > strlen(longest))
            longest = search->stems.items[i];
    return !*longest ? OWNER_NONE : streq(longest, search->stem) ? OWNER_SOURCE : OWNER_OTHER;
}

/* An empty file is no answer, nor is an executable called a.out or what the source writes to. */
static bool is_no_answer(const SampleSearch *search, const SampleFile *file) {
    AUTO(buf_free) Buf start = {0};
    uint64_t size;
    AUTO_CLOSE int fd = file_open(file->path, &size, &(Error){0});
    AUTO_FREE char *quoted = xasprintf("\"%s\"", file->name);
    if (fd >= 0 && fd_read_at(fd, 0, 4, &start) &&
        (str_is(buf_str(&start), "\177ELF") || (size <= 4 && !str_trim(buf_str(&start)).len)))
        return true;
    return file->role == SAMPLE_OUTPUT && str_find(buf_str(&search->source), quoted);
}

static bool has_sample_ending(const char *name) {
    Str ending = str_of(path_extension(name));
    const Str word = next_word(&ending);
    return !word.len || is_digit(*word.data) || str_among(word, ROLE_WORDS " txt dat");
}

static void gather(SampleSearch *search, const char *prefix, SampleOwner owner, unsigned level) {
    Arena *arena = search->arena;
    Words names = {0};
    folder_list(arena_printf(arena, "%s%s.", search->home, prefix), arena, &names, &(Error){0});
    for (size_t i = 0; !level && i < names.count; i++)
        if (language_of_name(search->languages, names.items[i]))
            ARENA_PUSH(arena, &search->stems, stem_of(arena, names.items[i]));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *lower = lower_case(arena, name);
        SampleFile file = {.name = arena_printf(arena, "%s%s", prefix, name),
                           .owner = owner ?: owner_of(search, name)};
        file.path = arena_printf(arena, "%s%s", search->home, file.name);
        if (name[0] == '.')
            continue;
        if (is_folder(file.path) && level < MOST_LEVELS &&
            (file.owner == OWNER_SOURCE || str_among(str_of(lower), SAMPLE_WORDS " " ROLE_WORDS)))
            gather(search, arena_printf(arena, "%s/", file.name), file.owner, level + 1);
        read_name(arena, &file);
        if (file.role != SAMPLE_NO_ROLE && is_file(file.path) && has_sample_ending(lower) &&
            (file.role == SAMPLE_INPUT || !is_no_answer(search, &file)))
            ARENA_PUSH(arena, &search->files, file);
    }
}

static int compare_files(const void *a, const void *b) {
    const SampleFile *x = a, *y = b;
    return natural_compare(x->key, y->key) ?: ORDER(x->role, y->role) ?: strcmp(x->name, y->name);
}

/* The word of a name that says which problem it is for, as in `b_1.in`; empty if none does. */
static Str problem_word(const SampleFile *file) {
    Str rest = str_of(file->key);
    const Str word = next_word(&rest);
    const bool general = !word.len || is_digit(*word.data) || strchr(file->name, '/') ||
                         str_among(word, SAMPLE_WORDS " case hunt");
    return general || !rest.len ? STR("") : word;
}

static const SampleFile *answer_to(const SampleSearch *search, const SampleFile *input) {
    const SampleFile *end = search->files.items + search->files.count;
    for (const SampleFile *file = input; file < end && streq(file->key, input->key); file++)
        if (file->role != SAMPLE_INPUT)
            return file;
    return NULL;
}

static void add_sample(const SampleSearch *search, const SampleFile *input, SavedSamples *samples) {
    const SampleFile *answer = answer_to(search, input);
    ARENA_PUSH(
        search->arena, &samples->list,
        (SavedSample){input->name, input->path, .answer_path = answer ? answer->path : NULL});
}

/* Samples that are named after no source count too, unless the folder serves several problems. */
static bool choose(const SampleSearch *search, bool shared, SavedSamples *samples, Error *error) {
    bool has_own = samples->list.count;
    for (size_t i = 0; i < search->files.count; i++) {
        const SampleFile *file = &search->files.items[i];
        has_own |= file->role == SAMPLE_INPUT && file->owner == OWNER_SOURCE;
        shared |= file->role == SAMPLE_INPUT && file->owner == OWNER_OTHER;
    }
    const SampleFile *named = NULL, *unnumbered = NULL;
    for (size_t i = 0; i < search->files.count; i++) {
        const SampleFile *file = &search->files.items[i], *answer = answer_to(search, file);
        const Str word = file->owner ? STR("") : problem_word(file);
        if (file->role != SAMPLE_INPUT || file->owner == OWNER_OTHER ||
            (!file->owner && ((has_own && shared) || (word.len && (has_own || shared)))))
            continue;
        if (word.len && named && !str_equal(word, problem_word(named)))
            return fail_user(error,
                             "%s and %s seem to be samples of different problems; name the right "
                             "ones after the source, as in %s_1.in, or move them into test/",
                             named->path, file->path, search->stem);
        named = word.len ? file : named;
        if (!*file->key && (!answer || answer->role == SAMPLE_OUTPUT))
            unnumbered = file;
        else
            add_sample(search, file, samples);
    }
    samples->doubtful = unnumbered && !samples->list.count;
    if (samples->doubtful)
        add_sample(search, unnumbered, samples);
    return true;
}

bool samples_find(Arena *arena, const Languages *languages, const char *source,
                  SavedSamples *samples, Error *error) {
    *samples = (SavedSamples){0};
    const char *base = path_base(source);
    SampleSearch search = {arena, languages, arena_copy(arena, source, (size_t)(base - source)),
                           .stem = stem_of(arena, base)};
    file_read(source, MOST_SOURCE_BYTES, &search.source, &(Error){0});
    gather(&search, "", OWNER_NONE, 0);
    buf_free(&search.source);
    if (search.files.count)
        qsort(search.files.items, search.files.count, sizeof(SampleFile), compare_files);
    bool shared;
    samples->cph_file = cph_file_find(arena, search.home, base, &shared);
    return (!samples->cph_file ||
            cph_file_read(arena, samples->cph_file, &samples->list, &samples->limits, error)) &&
           choose(&search, shared, samples, error);
}
