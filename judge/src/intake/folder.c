#include "intake/folder.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "intake/kind.h"

enum { MOST_LEVELS = 64 };

typedef struct {
    Arena *arena;
    size_t root_length, most;
    VEC(struct stat) excluded;
    Members members;
} Walk;

static bool is_excluded(const Walk *walk, const struct stat *status) {
    for (size_t i = 0; i < walk->excluded.count; i++)
        if (walk->excluded.items[i].st_ino == status->st_ino &&
            walk->excluded.items[i].st_dev == status->st_dev)
            return true;
    return false;
}

static bool holds_outputs(const char *folder) {
    AUTO_FREE char *mark = path_join(folder, OUTPUTS_MARK);
    return is_file(mark);
}

static Flaw flaw_of(const char *path, const struct stat *status, unsigned level) {
    const bool folder = S_ISDIR(status->st_mode);
    if (!folder && !S_ISREG(status->st_mode))
        return FLAW_SPECIAL;
    if (access(path, folder ? R_OK | X_OK : R_OK) != 0)
        return FLAW_FORBIDDEN;
    return folder && level == MOST_LEVELS ? FLAW_TOO_DEEP : FLAW_NONE;
}

static bool walk_folder(Walk *walk, const char *folder, unsigned level, Error *error) {
    AUTO(arena_free) Arena local = {0};
    Words names;
    if (!keep_going(error) || !folder_list(folder, &local, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (is_debris(names.items[i]))
            continue;
        const char *path = arena_printf(walk->arena, "%s/%s", folder, names.items[i]);
        Member member = {.name = path + walk->root_length + 1};
        struct stat status;
        if (lstat(path, &status) != 0) {
            member.flaw = errno == ENAMETOOLONG ? FLAW_TOO_DEEP : FLAW_FORBIDDEN;
        } else {
            member.is_folder = S_ISDIR(status.st_mode);
            member.flaw = flaw_of(path, &status, level);
            /* Deeper down, a student could hide their work behind the mark. */
            if (is_excluded(walk, &status) || (member.is_folder && !level && holds_outputs(path)))
                continue;
        }
        if (!member.flaw && !member.is_folder) {
            member.path = path;
            member.size = (uint64_t)status.st_size;
        }
        if (walk->members.count == walk->most)
            return fail_user(error, "%.*s holds more than %s files", (int)walk->root_length, folder,
                             format_count(walk->most).text);
        ARENA_PUSH(walk->arena, &walk->members, member);
        if (member.is_folder && !member.flaw && !walk_folder(walk, path, level + 1, error))
            return false;
    }
    return true;
}

bool folder_members(Arena *arena, const char *root, Words excluded, size_t most, Familiar familiar,
                    Members *members, Error *error) {
    Walk walk = {.arena = arena, .root_length = strlen(root), .most = most};
    for (size_t i = 0; i < excluded.count; i++) {
        struct stat status;
        if (excluded.items[i] && stat(excluded.items[i], &status) == 0)
            ARENA_PUSH(arena, &walk.excluded, status);
    }
    if (!walk_folder(&walk, root, 0, error))
        return false;
    members_decode_names(arena, walk.members, familiar);
    *members = walk.members;
    return true;
}
