#include "intake/stage.h"

#include "base/file.h"

static const char *place(Arena *arena, const Piece *piece, const char *folder, const char *name,
                         Error *error) {
    const char *path = arena_take(arena, path_join(folder, name));
    AUTO_FREE char *parent = path_folder(path);
    return folder_make(parent, error) && file_copy(piece->file->path, path, error) ? path : NULL;
}

/* A header also goes beside the main source, under its plain name: a project may have found it
 * through its own include path, and a platform may have numbered it. */
static bool place_header(Arena *arena, const Piece *header, const Submission *submission,
                         Error *error) {
    AUTO_FREE char *beside = path_folder(submission->path);
    const char *plain = path_base(header->plain_name);
    AUTO_FREE char *alias = path_join(beside, plain);
    return is_file(alias) || place(arena, header, beside, plain, error);
}

bool stage_program(Arena *arena, const Languages *languages, const Pick *program, const char *root,
                   Submission *submission, Error *error) {
    const char *path = place(arena, program->piece, root, program->piece->file->name, error);
    if (!path)
        return false;
    *submission =
        (Submission){.language = language_of_file(languages, path), .path = path, .root = root};
    for (size_t i = 0; i < program->others.count; i++) {
        const Piece *piece = program->others.items[i];
        const char *other = place(arena, piece, root, piece->file->name, error);
        if (!other)
            return false;
        ARENA_PUSH(arena, &submission->others, other);
    }
    for (size_t i = 0; i < program->headers.count; i++)
        if (!place(arena, program->headers.items[i], root, program->headers.items[i]->file->name,
                   error))
            return false;
    for (size_t i = 0; i < program->headers.count; i++)
        if (!place_header(arena, program->headers.items[i], submission, error))
            return false;
    return true;
}
