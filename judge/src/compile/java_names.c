#include "compile/java_names.h"

#include "base/path.h"
#include "source/java_classes.h"

static bool has_file(BundleFiles files, const char *name) {
    for (size_t i = 0; i < files.count; i++)
        if (streq(files.items[i].name, name))
            return true;
    return false;
}

void java_name_files(Arena *arena, BundleFiles files) {
    for (size_t i = 0; i < files.count; i++) {
        BundleFile *file = &files.items[i];
        AUTO(arena_free) Arena local = {0};
        const JavaClasses classes = java_classes(&local, file->text);
        const char *base = path_base(file->name);
        const char *stem = classes.public_class ?: arena_copy(&local, base, strcspn(base, "."));
        const char *name =
            arena_printf(arena, "%.*s%s.java", (int)(base - file->name), file->name, stem);
        if (!has_file(files, name))
            file->name = name;
    }
}

static bool share_a_word(Words a, Words b) {
    for (size_t i = 0; i < a.count; i++)
        if (words_contain(b, a.items[i]))
            return true;
    return false;
}

const char *java_main_class(Arena *arena, BundleFiles files, BundleFiles provided,
                            const char *entry) {
    AUTO(arena_free) Arena local = {0};
    Words own = {0};
    const char *best = NULL;
    for (size_t i = 0; i < files.count; i++) {
        if (!files.items[i].compiled)
            continue;
        const JavaClasses classes = java_classes(&local, files.items[i].text);
        words_append(&local, &own, classes.outermost);
        best = best ?: classes.main_class;
    }
    int best_rank = best ? 2 : 0;
    for (size_t i = 0; i < provided.count; i++) {
        const BundleFile *file = &provided.items[i];
        const JavaClasses classes = java_classes(&local, file->text);
        const int rank = streq(file->name, entry)               ? 4
                         : share_a_word(own, classes.mentioned) ? 3
                                                                : 1;
        if (file->compiled && classes.main_class && rank > best_rank) {
            best = classes.main_class;
            best_rank = rank;
        }
    }
    return best ? arena_strdup(arena, best) : NULL;
}
