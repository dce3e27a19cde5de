#include "handins/programs/provided.h"

#include <strings.h>

#include "base/path.h"

static void add_all(Arena *arena, Index *index, Index more) {
    Index both = {0};
    for (size_t i = 0; i < index->count + more.count; i++)
        index_add(arena, &both,
                  i < index->count ? index->items[i].key : more.items[i - index->count].key, 0);
    index_sort(&both);
    *index = both;
}

/* The Java that is provided or, with NULL, the C and C++, as if it were one source. */
static Outline outline_of_provided(Arena *arena, ProvidedFiles provided, const Language *java) {
    Outline all = {0};
    for (size_t i = 0; i < provided.count; i++) {
        const ProvidedFile *file = &provided.items[i];
        if (java ? !str_is(str_of(file->language), java->name) : !file->c_family)
            continue;
        const Language c = {.name = file->language, .c_family = true};
        const Outline one =
            outline_of(arena, file->language ? java ?: &c : NULL, file->name, file->text);
        all.has_main |= one.has_main;
        words_append(arena, &all.includes, one.includes);
        add_all(arena, &all.declared, one.declared);
        add_all(arena, &all.mentioned, one.mentioned);
        if (file->language)
            add_all(arena, &all.defined, one.defined);
    }
    return all;
}

/* A student may save a function as `main.c`, and that is no copy of the provided `main.c`. */
static bool is_copy(ProvidedFiles provided, const Outline *given, const InspectedFile *file) {
    bool same_name = false;
    for (size_t i = 0; i < provided.count; i++)
        same_name |= strcasecmp(provided.items[i].name, path_base(file->plain_name)) == 0;
    return same_name &&
           (!file->outline.defined.count || file->outline.linking == LINKED_BY_CLASSES ||
            share_a_name(file->outline.defined, given->defined));
}

static bool is_c_source(const InspectedFile *file) {
    return file_is_source(file) && file->language->c_family;
}

/* How well `name` marks the source that stands for the program: most if the user named a source
 * that defines it, then if a header declares it, and then by how many sources define it. */
static size_t merit_of(const char *name, const Outline *given, EditableFiles files,
                       const InspectedFile *named) {
    size_t definers = 0;
    bool declared = index_has(given->declared, name);
    for (size_t i = 0; i < files.count; i++) {
        const InspectedFile *file = files.items[i];
        declared |= file->kind == KIND_HEADER && index_has(file->outline.declared, name);
        if (is_c_source(file) && index_has(file->outline.defined, name))
            definers += file->outline.has_main ? 1 : 2;
    }
    const size_t step = 2 * files.count + 1;
    const bool in_named = named && index_has(named->outline.defined, name);
    return definers ? definers + step * (2U * in_named + declared) : 0;
}

/* A name that the provided code needs and the student's defines; NULL if there is none. */
static const char *telling_name(const Outline *given, EditableFiles files,
                                const InspectedFile *named) {
    const char *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < given->mentioned.count; i++) {
        const char *name = given->mentioned.items[i].key;
        const size_t merit =
            index_has(given->defined, name) ? 0 : merit_of(name, given, files, named);
        if (merit > most)
            best = name;
        most = MAX(most, merit);
    }
    return best;
}

/* Makes a source stand for the one with `main`, which needs all that the provided code lacks. */
static void make_head(Arena *arena, const Outline *given, Outline *outline) {
    Index lacking = {0};
    for (size_t i = 0; i < given->mentioned.count; i++)
        if (!index_has(given->defined, given->mentioned.items[i].key))
            index_add(arena, &lacking, given->mentioned.items[i].key, 0);
    outline->has_main = true;
    add_all(arena, &outline->mentioned, lacking);
    add_all(arena, &outline->declared, given->declared);
    words_append(arena, &outline->includes, given->includes);
}

/* Whether it calls what students are to write, without defining that itself. */
static bool uses_students_code(const Outline *given, const Outline *outline, const char *name) {
    for (size_t i = 0; i < given->declared.count; i++) {
        const char *wanted = given->declared.items[i].key;
        if (index_has(outline->mentioned, wanted) && !index_has(outline->defined, wanted) &&
            !index_has(given->defined, wanted))
            return true;
    }
    return index_has(outline->mentioned, name);
}

static void set_copies_aside(ProvidedFiles provided, const Outline *given, EditableFiles files) {
    size_t others = 0;
    for (size_t i = 0; i < files.count; i++)
        others += file_is_source(files.items[i]) && !is_copy(provided, given, files.items[i]);
    /* If that is all there is, it is judged, and the compiler says what is missing. */
    for (size_t i = 0; i < files.count && others; i++)
        if (file_is_source(files.items[i]) && is_copy(provided, given, files.items[i]))
            files.items[i]->set_aside = true;
}

static bool is_java(const InspectedFile *file) {
    return file_is_source(file) && file->outline.linking == LINKED_BY_CLASSES;
}

static bool is_named_by(const Outline *given, const InspectedFile *file) {
    for (size_t i = 0; i < file->outline.defined.count; i++)
        if (index_has(given->mentioned, file->outline.defined.items[i].key) &&
            !index_has(given->defined, file->outline.defined.items[i].key))
            return true;
    return false;
}

/* Under a provided `main`, the first class that it uses heads the program and asks for the others.
 * Any other `main` of the student's only tries those out. */
static void apply_classes(Arena *arena, ProvidedFiles provided, EditableFiles files,
                          bool one_author, const InspectedFile *named) {
    Outline given = {0};
    InspectedFile *head = NULL;
    for (size_t i = 0; i < files.count; i++) {
        InspectedFile *file = files.items[i];
        if (is_java(file) && !given.defined.count)
            given = outline_of_provided(arena, provided, file->language);
        if (is_java(file) && given.has_main && is_named_by(&given, file) &&
            (!head || file == named))
            head = file;
    }
    for (size_t i = 0; i < files.count && head; i++) {
        InspectedFile *file = files.items[i];
        if (!is_java(file))
            continue;
        const bool rival = file->outline.defined.count &&
                           index_has(head->outline.defined, file->outline.defined.items[0].key);
        if (rival)
            make_head(arena, &given, &file->outline);
        else if (one_author || is_named_by(&given, file))
            file->outline.has_main = false;
    }
}

const char *provided_apply(Arena *arena, ProvidedFiles provided, EditableFiles files,
                           bool one_author, const InspectedFile *named) {
    if (!provided.count)
        return NULL;
    const Outline given = outline_of_provided(arena, provided, NULL);
    set_copies_aside(provided, &given, files);
    apply_classes(arena, provided, files, one_author, named);
    if (!given.has_main)
        return NULL;
    const char *name = telling_name(&given, files, named);
    bool has_plain_head = false;
    for (size_t i = 0; i < files.count; i++) {
        const InspectedFile *file = files.items[i];
        has_plain_head |= is_c_source(file) && !file->outline.has_main &&
                          (!name || index_has(file->outline.defined, name));
    }
    for (size_t i = 0; i < files.count; i++) {
        InspectedFile *file = files.items[i];
        if (!is_c_source(file))
            continue;
        const bool defines = name && index_has(file->outline.defined, name);
        const bool tests = name && !defines && uses_students_code(&given, &file->outline, name);
        if (file->outline.has_main && file != named && (tests || (one_author && has_plain_head)))
            file->set_aside = true;
        else if (defines || (!name && one_author))
            make_head(arena, &given, &file->outline);
    }
    return name && index_has(given.declared, name) ? name : NULL;
}
