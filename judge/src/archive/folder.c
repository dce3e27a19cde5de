#include "archive/folder.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"

enum { MOST_LEVELS = 64 };

typedef struct {
    Arena *arena;
    const char *root;
    size_t most;
    VEC(struct stat) excluded;
    Members members;
} MemberWalk;

static bool is_excluded(const MemberWalk *walk, const struct stat *status) {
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

static Visit add_member(const FolderEntry *entry, void *context, Error *error) {
    MemberWalk *walk = context;
    if (!keep_going(error))
        return VISIT_FAILED;
    const bool folder = S_ISDIR(entry->status.st_mode);
    /* Deeper down, a student could hide their work behind the mark of our outputs. */
    if (is_debris(path_base(entry->path)) ||
        (!entry->failure && is_excluded(walk, &entry->status)) ||
        (folder && !entry->depth && holds_outputs(entry->path)))
        return VISIT_SKIP;
    const char *path = arena_strdup(walk->arena, entry->path);
    Member member = {.name = path + (entry->name - entry->path), .is_folder = folder};
    if (entry->failure)
        member.flaw = entry->failure == ENAMETOOLONG ? FLAW_TOO_DEEP : FLAW_FORBIDDEN;
    else
        member.flaw = flaw_of(path, &entry->status, entry->depth);
    if (!member.flaw && !folder) {
        member.path = path;
        member.size = (uint64_t)entry->status.st_size;
    }
    if (walk->members.count == walk->most) {
        fail_user(error, "%s holds more than %s files", walk->root, format_count(walk->most).text);
        return VISIT_FAILED;
    }
    ARENA_PUSH(walk->arena, &walk->members, member);
    return member.flaw ? VISIT_SKIP : VISIT_ENTER;
}

bool folder_members(Arena *arena, const char *root, Words excluded, size_t most,
                    KnownNames known_names, Members *members, Error *error) {
    MemberWalk walk = {.arena = arena, .root = root, .most = most};
    for (size_t i = 0; i < excluded.count; i++) {
        struct stat status;
        if (excluded.items[i] && stat(excluded.items[i], &status) == 0)
            ARENA_PUSH(arena, &walk.excluded, status);
    }
    if (!folder_visit(root, add_member, &walk, error))
        return false;
    members_decode_names(arena, walk.members, known_names);
    *members = walk.members;
    return true;
}
