#include "intake/stage.h"

#include "base/file.h"

static const char *place(Arena *arena, const Piece *piece, const char *root, const char *name,
                         Error *error) {
    const char *path = arena_take(arena, path_join(root, name));
    AUTO_FREE char *parent = path_folder(path);
    return folder_make(parent, error) && file_copy(piece->file->path, path, error) ? path : NULL;
}

/* A platform may have numbered a header, but the sources know it by its plain name. */
static bool place_header(Arena *arena, const Piece *header, const char *root, Error *error) {
    AUTO_FREE char *plain = path_join(root, header->plain_name);
    return (streq(header->plain_name, header->file->name) || is_file(plain) ||
            place(arena, header, root, header->plain_name, error)) &&
           place(arena, header, root, header->file->name, error);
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
        if (!place_header(arena, program->headers.items[i], root, error))
            return false;
    return true;
}
