#include "archive/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <locale.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"

enum { BLOCK = 64 * 1024, LONGEST_NAME = 2048 };

typedef struct {
    struct archive *archive;
    int fd;
    bool recognised;
    locale_t utf8, previous;
} ArchiveReader;

size_t archive_ending(const char *name) {
    static const char *const endings[] = {".zip",     ".7z",     ".rar",  ".tar", ".tar.gz", ".tgz",
                                          ".tar.bz2", ".tar.xz", ".tbz2", ".txz", ".tar.zst"};
    const size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const size_t ending = strlen(endings[i]);
        if (length > ending && strcasecmp(name + length - ending, endings[i]) == 0)
            return ending;
    }
    return 0;
}

Flaw caps_take(ArchiveCaps *left, const Member *member) {
    size_t *files = left->debris && is_debris(member->name) ? &left->debris : &left->files;
    if (*files == 0)
        return FLAW_TOO_MANY;
    if (member->size > left->bytes)
        return FLAW_TOO_BIG;
    --*files;
    left->bytes -= member->size;
    return FLAW_NONE;
}

static void enable_formats(struct archive *archive) {
    /* Where it lacks a library, libarchive would start a program in its place. */
    static const struct {
        const char *(*version)(void);
        int (*enable)(struct archive *);
    } filters[] = {{archive_zlib_version, archive_read_support_filter_gzip},
                   {archive_bzlib_version, archive_read_support_filter_bzip2},
                   {archive_liblzma_version, archive_read_support_filter_xz},
                   {archive_libzstd_version, archive_read_support_filter_zstd}};
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        if (filters[i].version())
            filters[i].enable(archive);
    /* By its index only: a zip that was cut short must not pass for a smaller one. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
}

/* `options` are libarchive's, or NULL. */
static bool reader_open(ArchiveReader *reader, const char *file, const char *options,
                        Error *error) {
    reader->fd = file_open(file, NULL, error);
    if (reader->fd < 0)
        return false;
    reader->archive = archive_read_new();
    if (!reader->archive)
        return fail_judge(error, "out of memory");
    /* libarchive converts names to the locale's charset, and drops those that do not fit. */
    reader->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (reader->utf8)
        reader->previous = uselocale(reader->utf8);
    enable_formats(reader->archive);
    archive_read_set_options(reader->archive, options);
    reader->recognised = archive_read_open_fd(reader->archive, reader->fd, BLOCK) == ARCHIVE_OK;
    return true;
}

static void reader_close(ArchiveReader *reader) {
    archive_read_free(reader->archive);
    fd_close(&reader->fd);
    if (reader->utf8) {
        uselocale(reader->previous);
        freelocale(reader->utf8);
    }
}

/* libarchive tells the cause only in words. */
static Flaw reader_flaw(const ArchiveReader *reader) {
    static const struct {
        const char *words;
        Flaw flaw;
    } causes[] = {{"encrypt", FLAW_ENCRYPTED},
                  {"method (9:", FLAW_DEFLATE64},
                  {"deflation-64", FLAW_DEFLATE64},
                  {"shrinking", FLAW_SHRINK},
                  {"reduced-", FLAW_REDUCE},
                  {"imploded", FLAW_IMPLODE},
                  {"solid archive support", FLAW_SOLID_RAR},
                  {"compression method", FLAW_OTHER_METHOD},
                  {"codec", FLAW_OTHER_METHOD},
                  {"filters is unsupported", FLAW_OTHER_METHOD}};
    const char *message = archive_error_string(reader->archive);
    for (size_t i = 0; message && i < COUNT_OF(causes); i++)
        if (strcasestr(message, causes[i].words))
            return causes[i].flaw;
    return FLAW_DAMAGED;
}

/* NULL at the end, which sets `flaw` if it is too early. */
static struct archive_entry *reader_next(const ArchiveReader *reader, Flaw *flaw) {
    struct archive_entry *entry = NULL;
    const int status =
        reader->recognised ? archive_read_next_header(reader->archive, &entry) : ARCHIVE_FATAL;
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        return entry;
    if (status != ARCHIVE_EOF)
        *flaw = reader_flaw(reader);
    return NULL;
}

/* Reads the current member into `fd`, or into nothing if that is negative. */
static bool reader_copy(const ArchiveReader *reader, Member *member, int fd, Error *error) {
    char block[BLOCK];
    for (uint64_t left = member->size; keep_going(error);) {
        const la_ssize_t got = archive_read_data(reader->archive, block, sizeof block);
        if (got <= 0 || (uint64_t)got > left) {
            if (got != 0 || left != 0)
                member->flaw = reader_flaw(reader);
            return true;
        }
        left -= (uint64_t)got;
        if (fd >= 0 && !fd_write(fd, (Str){block, (size_t)got}))
            return fail_system(error, "cannot unpack %s", member->name);
    }
    return false;
}

/* In a compressed tar, skipping takes as long as reading, and only reading can be interrupted. */
static bool reader_skip(const ArchiveReader *reader, Member member, Error *error) {
    return archive_filter_count(reader->archive) > 1 ? reader_copy(reader, &member, -1, error)
                                                     : keep_going(error);
}

static Member describe(Arena *arena, struct archive_entry *entry) {
    const char *name = archive_entry_pathname(entry);
    const mode_t type = archive_entry_filetype(entry);
    Member member = {.name = str_copy(arena, text_prefix(str_of(name), LONGEST_NAME)).data,
                     .size = (uint64_t)MAX(archive_entry_size(entry), 0),
                     .is_folder = type == AE_IFDIR};
    if (!name)
        member.flaw = FLAW_DAMAGED;
    else if (strlen(name) > LONGEST_NAME)
        member.flaw = FLAW_TOO_DEEP;
    else if (!member.is_folder && (type != AE_IFREG || archive_entry_hardlink(entry)))
        member.flaw = FLAW_SPECIAL;
    else if (!member.is_folder && archive_entry_is_encrypted(entry))
        member.flaw = FLAW_ENCRYPTED;
    return member;
}

/* libarchive does not show a zip's UTF-8 flag, but only names without it change with the charset
 * that it is told to assume. */
static bool mark_flagged_names(const char *file, Members members, Error *error) {
    while (members.count && text_is_ascii(str_of(members.items[members.count - 1].name)))
        members.count--;
    AUTO(reader_close) ArchiveReader reader = {.fd = -1};
    if (members.count && !reader_open(&reader, file, "zip:hdrcharset=ISO-8859-1", error))
        return false;
    Flaw ignored;
    struct archive_entry *entry;
    for (size_t i = 0; i < members.count && (entry = reader_next(&reader, &ignored)); i++) {
        const char *name = archive_entry_pathname(entry);
        members.items[i].is_utf8 = name && streq(name, members.items[i].name);
    }
    return true;
}

bool unpack_list(Arena *arena, const char *file, ArchiveCaps *left, KnownNames known_names,
                 Listing *listing, Error *error) {
    *listing = (Listing){0};
    AUTO(reader_close) ArchiveReader reader = {.fd = -1};
    if (!reader_open(&reader, file, NULL, error))
        return false;
    for (struct archive_entry *entry; (entry = reader_next(&reader, &listing->flaw));) {
        Member member = describe(arena, entry);
        member.is_utf8 = archive_format(reader.archive) == ARCHIVE_FORMAT_7ZIP ||
                         archive_format(reader.archive) == ARCHIVE_FORMAT_RAR_V5;
        listing->flaw = caps_take(left, &member);
        if (listing->flaw)
            break;
        ARENA_PUSH(arena, &listing->members, member);
        if (!reader_skip(&reader, member, error))
            return false;
    }
    if (archive_format(reader.archive) == ARCHIVE_FORMAT_ZIP &&
        !mark_flagged_names(file, listing->members, error))
        return false;
    members_decode_names(arena, listing->members, known_names);
    return true;
}

static bool write_member(const ArchiveReader *reader, Member *member, Error *error) {
    AUTO_CLOSE int fd =
        open(member->path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0)
        return fail_errno(error, "cannot unpack %s", member->name);
    return reader_copy(reader, member, fd, error);
}

bool unpack_chosen(const char *file, Members members, Error *error) {
    while (members.count && !members.items[members.count - 1].path)
        members.count--;
    AUTO(reader_close) ArchiveReader reader = {.fd = -1};
    if (members.count && !reader_open(&reader, file, NULL, error))
        return false;
    Flaw stopped = FLAW_NONE;
    for (size_t i = 0; i < members.count; i++) {
        Member *member = &members.items[i];
        if (!stopped && !reader_next(&reader, &stopped))
            stopped = MAX(stopped, FLAW_DAMAGED);
        if (!stopped && !(member->path ? write_member(&reader, member, error)
                                       : reader_skip(&reader, *member, error)))
            return false;
        if (member->path && stopped)
            member->flaw = stopped;
        if (member->path && member->flaw) {
            unlink(member->path);
            member->path = NULL;
        }
    }
    return true;
}
