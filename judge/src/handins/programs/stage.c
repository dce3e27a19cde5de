#include "handins/programs/stage.h"

#include "base/file.h"

static const char *place(Arena *arena, const InspectedFile *file, const char *root,
                         const char *name, Error *error) {
    const char *path = arena_take(arena, path_join(root, name));
    AUTO_FREE char *parent = path_folder(path);
    return folder_make(parent, error) && file_copy(file->entry->path, path, error) ? path : NULL;
}

static bool place_all(Arena *arena, FileSelection files, const char *root, Words *paths,
                      Error *error) {
    for (size_t i = 0; i < files.count; i++) {
        const InspectedFile *file = files.items[i];
        /* A platform may have numbered a part, but the other files know it by its plain name. */
        AUTO_FREE char *plain = path_join(root, file->plain_name);
        const char *name = is_file(plain) ? file->entry->name : file->plain_name;
        const char *path = place(arena, file, root, name, error);
        if (!path || (!streq(name, file->entry->name) &&
                      !place(arena, file, root, file->entry->name, error)))
            return false;
        ARENA_PUSH(arena, paths, path);
    }
    return true;
}

static bool stage_one(Arena *arena, const Languages *languages, const ProgramPick *program,
                      const char *root, Submission *submission, Error *error) {
    const char *path = place(arena, program->file, root, program->file->entry->name, error);
    if (!path)
        return false;
    *submission =
        (Submission){.language = language_of_file(languages, path), .path = path, .root = root};
    return place_all(arena, program->parts.others, root, &submission->others, error) &&
           place_all(arena, program->parts.headers, root, &submission->headers, error);
}

bool stage_program(Arena *arena, const Languages *languages, const ProgramPick *program,
                   const char *root, Submission *submission, Error *error) {
    if (!stage_one(arena, languages, program, root, submission, error))
        return false;
    submission->ambiguity = message_copy(arena, program->ambiguity);
    for (size_t i = 0; i < program->rivals.count; i++) {
        Submission rival;
        if (!stage_one(arena, languages, &program->rivals.items[i],
                       arena_printf(arena, "%s-%zu", root, i), &rival, error))
            return false;
        ARENA_PUSH(arena, &submission->rivals, rival);
    }
    return true;
}
