#include "handins/layout/stage.h"

#include "base/file.h"

static const char *place(Arena *arena, const InspectedFile *piece, const char *root,
                         const char *name, Error *error) {
    const char *path = arena_take(arena, path_join(root, name));
    AUTO_FREE char *parent = path_folder(path);
    return folder_make(parent, error) && file_copy(piece->file->path, path, error) ? path : NULL;
}

/* A platform may have numbered a part, but the other files know it by its plain name. */
static const char *known_name(const InspectedFile *piece, const char *root) {
    AUTO_FREE char *plain = path_join(root, piece->plain_name);
    return is_file(plain) ? piece->file->name : piece->plain_name;
}

static bool place_all(Arena *arena, PieceList pieces, const char *root, Words *paths,
                      Error *error) {
    for (size_t i = 0; i < pieces.count; i++) {
        const InspectedFile *piece = pieces.items[i];
        const char *name = known_name(piece, root), *path = place(arena, piece, root, name, error);
        if (!path || (!streq(name, piece->file->name) &&
                      !place(arena, piece, root, piece->file->name, error)))
            return false;
        ARENA_PUSH(arena, paths, path);
    }
    return true;
}

bool stage_program(Arena *arena, const Languages *languages, const Pick *program, const char *root,
                   Submission *submission, Error *error) {
    const char *path = place(arena, program->piece, root, program->piece->file->name, error);
    if (!path)
        return false;
    *submission =
        (Submission){.language = language_of_file(languages, path), .path = path, .root = root};
    return place_all(arena, program->parts.others, root, &submission->others, error) &&
           place_all(arena, program->parts.headers, root, &submission->headers, error);
}
