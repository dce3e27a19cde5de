#include "handins/layout/gather.h"

#include <unistd.h>

#include "archive/archive.h"
#include "archive/folder.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "handins/layout/layout.h"
#include "handins/match/gradescope_export.h"

enum { MOST_DOWNLOAD_FILES = 1000000, MOST_NESTED_CLASSES = 3, EMPTY_ZIP_BYTES = 22 };
enum { MOST_HAND_IN_DEBRIS = 200000 };
#define MOST_DOWNLOAD_BYTES (8192 * MIB)

typedef struct {
    Arena *arena;
    const ClassContext *context;
    KnownNames known_names;
    const char *scratch;
    size_t files; /* that are kept in memory, from the download and every archive in it */
    size_t unpacked_files;
    uint64_t unpacked_bytes;
    HandIns hand_ins;
} DownloadReader;

/* Where members come from. */
typedef struct {
    const char *archive; /* NULL for a folder, whose members are on disk already */
    uint64_t size;
    Members members;
} MemberSource;

/* What one hand-in may still use. */
typedef struct {
    ArchiveCaps caps;
    uint64_t code_bytes;
    Flaw exceeded;
} HandInBudget;

static const HandInBudget full_budget = {
    {MOST_HAND_IN_BYTES, MOST_HAND_IN_FILES, MOST_HAND_IN_DEBRIS},
    MOST_HAND_IN_CODE_BYTES,
    FLAW_NONE};

static bool names_a_student(const char *path, const void *students) {
    Str rest = str_of(path), part;
    while (str_next(&rest, '/', &part)) {
        /* A number reads the same in every charset, so only a name tells. */
        AUTO_FREE char *text = xstrndup(part.data, part.len);
        for (char *at = text; (at = strpbrk(at, DIGITS));)
            *at = '_';
        if (student_index_match_text(students, text).count)
            return true;
    }
    return false;
}

static bool count_files(DownloadReader *reader, size_t count, Error *error) {
    reader->files += count;
    return reader->files <= MOST_DOWNLOAD_FILES ||
           fail_user(error, "the hand-ins hold more than %s files; grade them in parts",
                     format_count(MOST_DOWNLOAD_FILES).text);
}

static FileKind kind_of(const DownloadReader *reader, const Label *label, const char *own_name) {
    if (label->naming == BY_BLACKBOARD && streq(own_name, ".txt"))
        return KIND_RECEIPT;
    return kind_of_name(reader->context->languages, own_name);
}

static bool is_code(FileKind kind) {
    return kind == KIND_SOURCE || kind == KIND_HEADER || kind == KIND_RECEIPT;
}

static void charge_code(HandInBudget *budget, const Member *member, FileKind kind) {
    if (is_code(kind) && member->size > budget->code_bytes)
        budget->exceeded = FLAW_TOO_BIG;
    else if (is_code(kind))
        budget->code_bytes -= member->size;
}

/* Gives a member a place in scratch, if its content is of use. */
static bool choose(DownloadReader *reader, const MemberSource *origin, Member *member,
                   FileKind kind, Error *error) {
    const bool is_metadata = streq(path_base(member->name), GRADESCOPE_METADATA);
    if (!origin->archive || member->flaw || member->is_folder ||
        (!is_code(kind) && kind != KIND_ARCHIVE && !is_metadata))
        return true;
    /* Archives hardly shrink when packed again, so one that did is a bomb. */
    if (!is_metadata && member->size > 2 * origin->size + MOST_HAND_IN_CODE_BYTES) {
        member->flaw = FLAW_TOO_BIG;
        return true;
    }
    reader->unpacked_bytes += member->size;
    member->path = arena_printf(reader->arena, "%s/%zu", reader->scratch, reader->unpacked_files++);
    return reader->unpacked_bytes <= MOST_DOWNLOAD_BYTES ||
           fail_user(error, "the hand-ins unpack to more than %s; grade them in parts",
                     format_size(MOST_DOWNLOAD_BYTES).text);
}

static HandInFile file_of(const Member *member, const char *shown, const char *name,
                          FileKind kind) {
    if (kind == KIND_ARCHIVE && !member->flaw && member->size <= EMPTY_ZIP_BYTES)
        kind = KIND_EMPTY;
    return (HandInFile){shown, name, member->path, kind, member->flaw, NO_EXERCISE};
}

/* Lists an archive of a hand-in into `arena`, and unpacks its code. A flaw of the whole goes into
 * `file`. */
static bool open_archive(DownloadReader *reader, Arena *arena, HandInFile *file,
                         MemberSource *origin, HandInBudget *budget, Error *error) {
    const Languages *languages = reader->context->languages;
    Listing listing;
    if (!unpack_list(arena, file->path, &budget->caps, reader->known_names, &listing, error))
        return false;
    for (size_t i = 0; i < listing.members.count; i++) {
        Member *member = &listing.members.items[i];
        if (member->flaw == FLAW_ENCRYPTED)
            listing.flaw = FLAW_ENCRYPTED;
        if (!member->is_debris && (!member->is_folder || member->flaw))
            charge_code(budget, member, kind_of_name(languages, member->name));
    }
    file->flaw = listing.flaw ? listing.flaw : budget->exceeded;
    if (file->flaw)
        return true;
    origin->members = listing.members;
    for (size_t i = 0; i < listing.members.count; i++) {
        Member *member = &listing.members.items[i];
        if (!member->is_debris &&
            !choose(reader, origin, member, kind_of_name(languages, member->name), error))
            return false;
    }
    return unpack_chosen(file->path, origin->members, error);
}

/* Adds a file to the newest hand-in; for an archive, the files in it. */
static bool add_file(DownloadReader *reader, HandInFile file, uint64_t size, unsigned depth,
                     HandInBudget *budget, Error *error) {
    Arena *arena = reader->arena;
    HandIn *hand_in = &reader->hand_ins.items[reader->hand_ins.count - 1];
    const size_t before = hand_in->files.count;
    AUTO(arena_free) Arena listing = {0};
    MemberSource origin = {file.path, size, {0}};
    if (file.kind == KIND_ARCHIVE && !file.flaw) {
        if (depth == MOST_NESTED_ARCHIVES)
            file.flaw = FLAW_TOO_DEEP;
        else if (!open_archive(reader, &listing, &file, &origin, budget, error))
            return false;
        if (starts_with(file.path, reader->scratch))
            unlink(file.path);
        file.kind = file.flaw ? KIND_ARCHIVE : KIND_EMPTY;
    }
    const bool is_hand_in = streq(file.shown, hand_in->home);
    for (size_t i = 0; i < origin.members.count; i++) {
        const Member *member = &origin.members.items[i];
        if (!member->flaw && (member->is_folder || member->is_debris))
            continue;
        const HandInFile inner =
            file_of(member, arena_printf(arena, "%s/%s", file.shown, member->name),
                    is_hand_in ? arena_strdup(arena, member->name)
                               : arena_printf(arena, "%s/%s", file.name, member->name),
                    kind_of_name(reader->context->languages, member->name));
        if (!count_files(reader, 1, error) ||
            !add_file(reader, inner, member->size, depth + 1, budget, error))
            return false;
    }
    if (hand_in->files.count == before)
        ARENA_PUSH(arena, &hand_in->files, file);
    return true;
}

static const char *own_name(const HandInRoot *root, const Member *member) {
    return strlen(member->name) > root->own_name ? member->name + root->own_name
                                                 : path_base(member->name);
}

/* Whether a hand-in is one more file under the same prefix of a platform's. */
static bool continues(const HandInRoot *root) {
    return !root->hand_in.is_lone_file && root->hand_in.label.own_name &&
           streq(root->hand_in.home, root[-1].hand_in.home);
}

static bool choose_files(DownloadReader *reader, const MemberSource *origin, const HandInRoot *root,
                         HandInBudget *budget, Error *error) {
    const Label *label = &root->hand_in.label;
    for (size_t i = 0; i < root->members.count && !budget->exceeded && !root->may_be_class; i++) {
        const Member *member = root->members.items[i];
        budget->exceeded = caps_take(&budget->caps, member);
        charge_code(budget, member, kind_of(reader, label, own_name(root, member)));
    }
    for (size_t i = 0; i < root->members.count && !budget->exceeded; i++) {
        Member *member = root->members.items[i];
        const FileKind kind = kind_of(reader, label, own_name(root, member));
        if (!choose(reader, origin, member, kind, error))
            return false;
    }
    return true;
}

static bool add_files(DownloadReader *reader, const char *prefix, const HandInRoot *root,
                      HandInBudget *budget, Error *error) {
    if (budget->exceeded) {
        const char *shown = root->hand_in.shown;
        const HandInFile whole = {shown, shown, NULL, KIND_SOURCE, budget->exceeded, NO_EXERCISE};
        return add_file(reader, whole, 0, 0, budget, error);
    }
    for (size_t i = 0; i < root->members.count; i++) {
        const Member *member = root->members.items[i];
        const char *name = own_name(root, member);
        const HandInFile file =
            file_of(member, arena_printf(reader->arena, "%s%s", prefix, member->name), name,
                    kind_of(reader, &root->hand_in.label, name));
        if (!add_file(reader, file, member->size, 0, budget, error))
            return false;
    }
    return true;
}

static bool list_class(DownloadReader *reader, MemberSource *origin, Flaw *flaw, Error *error) {
    ArchiveCaps caps = {.bytes = UINT64_MAX, .files = MOST_DOWNLOAD_FILES - reader->files + 1};
    Listing listing;
    if (!unpack_list(reader->arena, origin->archive, &caps, reader->known_names, &listing, error))
        return false;
    origin->members = listing.members;
    *flaw = listing.flaw;
    return count_files(reader, listing.members.count, error);
}

/* Lists a hand-in's archive into `inner` if it holds a class, and else leaves `inner` empty. */
static bool find_class(DownloadReader *reader, const HandInRoot *root, MemberSource *inner,
                       Error *error) {
    const Member *member = root->members.items[0];
    if (!member->path)
        return true;
    AUTO(arena_free) Arena local = {0};
    ArchiveCaps caps = full_budget.caps;
    Listing start;
    if (!unpack_list(&local, member->path, &caps, reader->known_names, &start, error))
        return false;
    if (!layout_is_class(reader->context, root, start.members))
        return true;
    MemberSource origin = {member->path, member->size, {0}};
    Flaw flaw;
    if (!list_class(reader, &origin, &flaw, error))
        return false;
    if (!flaw)
        *inner = origin;
    return true;
}

static bool add_hand_ins(DownloadReader *reader, const MemberSource *origin, const char *prefix,
                         unsigned depth, Error *error) {
    Arena *arena = reader->arena;
    const HandInRoots roots = layout_split(arena, reader->context, prefix, origin->members);
    HandInBudget **budgets = ARENA_NEW(arena, HandInBudget *, roots.count);
    for (size_t i = 0; i < roots.count; i++) {
        budgets[i] = i && continues(&roots.items[i]) ? budgets[i - 1]
                                                     : memcpy(ARENA_NEW(arena, HandInBudget, 1),
                                                              &full_budget, sizeof full_budget);
        if (!choose_files(reader, origin, &roots.items[i], budgets[i], error))
            return false;
    }
    if (origin->archive && !unpack_chosen(origin->archive, origin->members, error))
        return false;
    for (size_t i = 0; i < roots.count && keep_going(error); i++) {
        const HandInRoot *root = &roots.items[i];
        MemberSource inner = {0};
        if (root->may_be_class && depth < MOST_NESTED_CLASSES &&
            !find_class(reader, root, &inner, error))
            return false;
        if (!inner.archive && (!i || budgets[i] != budgets[i - 1]))
            ARENA_PUSH(arena, &reader->hand_ins, root->hand_in);
        if (!(inner.archive
                  ? add_hand_ins(reader, &inner, arena_printf(arena, "%s/", root->hand_in.shown),
                                 depth + 1, error)
                  : add_files(reader, prefix, root, budgets[i], error)))
            return false;
    }
    return keep_going(error);
}

static bool open_download(DownloadReader *reader, const char *download, MemberSource *origin,
                          Error *error) {
    Flaw flaw;
    origin->archive = download;
    AUTO_CLOSE int fd = file_open(download, &origin->size, error);
    if (fd < 0 || !list_class(reader, origin, &flaw, error))
        return false;
    size_t open = 0, locked = 0;
    for (size_t i = 0; i < origin->members.count; i++) {
        locked += origin->members.items[i].flaw == FLAW_ENCRYPTED;
        open += !origin->members.items[i].flaw && !origin->members.items[i].is_folder;
    }
    if (flaw == FLAW_ENCRYPTED || (locked && !open))
        return fail_user(
            error, "%s is encrypted; unpack it with its password, and grade the folder", download);
    if (flaw && !is_archive_name(download))
        return fail_user(error, "%s is neither a folder nor an archive; for one source, use `run`",
                         download);
    if (flaw_is_method(flaw))
        return fail_user(error, "%s %p", download, &(Message){flaw_message(flaw).packed});
    return !flaw || fail_user(error, "%s is damaged or incomplete; download it again", download);
}

bool gather_hand_ins(Arena *arena, const ClassContext *context, const char *download,
                     Words excluded, const char *scratch, HandIns *hand_ins, Error *error) {
    DownloadReader reader = {.arena = arena,
                             .context = context,
                             .known_names = {names_a_student, &context->students},
                             .scratch = scratch};
    MemberSource origin = {0};
    const bool listed = is_folder(download)
                            ? folder_members(arena, download, excluded, MOST_DOWNLOAD_FILES,
                                             reader.known_names, &origin.members, error) &&
                                  count_files(&reader, origin.members.count, error)
                            : open_download(&reader, download, &origin, error);
    if (!listed || !add_hand_ins(&reader, &origin, "", 0, error))
        return false;
    *hand_ins = reader.hand_ins;
    return true;
}
