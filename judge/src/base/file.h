/* Files and folders. Every descriptor is close-on-exec. */
#pragma once

#include <stdio.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/path.h"

/* Closes `*fd` unless it is negative, and sets it to -1. errno stays. */
void fd_close(int *fd);
#define AUTO_CLOSE AUTO(fd_close)

/* These three set errno on failure. */
bool fd_write(int fd, Str bytes);
/* Appends up to `most` bytes from `offset` on, without moving the file position. */
bool fd_read_at(int fd, uint64_t offset, size_t most, Buf *out);
/* Writes all of regular file `from` at the position of `to`. */
bool fd_copy(int from, int to);

/* A new anonymous file in memory that holds `bytes`, positioned at its start; or -1. */
int fd_in_memory(Str bytes, Error *error);

/* Both follow links. */
bool is_file(const char *path);
bool is_folder(const char *path);

/* Opens a regular file for reading, or gives -1. A pipe or a device is refused, not waited for. */
int file_open(const char *path, uint64_t *size, Error *error);
/* Appends a regular file. One of more than `most` bytes is the user's error. */
bool file_read(const char *path, size_t most, Buf *out, Error *error);
/* The same, as text_decode turns it into UTF-8. */
bool file_read_text(const char *path, size_t most, Buf *out, Error *error);
/* Creates or replaces a file by rename. */
bool file_write(const char *path, Str bytes, Error *error);
/* Creates a file in place, which is quicker: for scratch folders that nobody else reads yet. */
bool file_create(const char *path, Str bytes, Error *error);
bool file_copy(const char *from, const char *to, Error *error);

/* A file that takes the place of `path` only once it is whole. */
typedef struct {
    FILE *stream;
    char *path, *temporary;
} NewFile;

bool new_file_open(NewFile *file, const char *path, Error *error);
/* Reports any earlier write error too. The file is finished either way. */
bool new_file_commit(NewFile *file, Error *error);
/* Drops an unfinished file. Harmless on a zeroed or committed one, so it suits AUTO. */
void new_file_discard(NewFile *file);

/* With its parents. It may exist. */
bool folder_make(const char *path, Error *error);
/* Every name but "." and "..", in natural order. */
bool folder_list(const char *path, Arena *arena, Words *names, Error *error);

typedef struct {
    const char *path;   /* joined to the folder that is visited */
    const char *name;   /* the part of `path` under that folder */
    unsigned depth;     /* 0 directly in that folder */
    int failure;        /* errno, if it has no status */
    struct stat status; /* of a link itself */
} FolderEntry;

/* Fails if the entry has no status. */
bool entry_is_known(const FolderEntry *entry, Error *error);

/* What to do next. VISIT_ENTER and VISIT_SKIP differ only for a folder. */
typedef enum { VISIT_ENTER, VISIT_SKIP, VISIT_FAILED } Visit;
typedef Visit Visitor(const FolderEntry *entry, void *context, Error *error);

/* Shows `visitor` all that is under `path`, in natural order, each folder just before its content.
 * No link is followed. An entry lasts for one call. */
bool folder_visit(const char *path, Visitor *visitor, void *context, Error *error);
/* The regular files under `path`, each joined to it, in natural order. Names that start with a dot
 * and links to folders are passed over. */
bool folder_walk(const char *path, Arena *arena, Words *files, Error *error);
/* Removes a file or a whole folder as far as it can, never following a link. */
void tree_remove(const char *path);
