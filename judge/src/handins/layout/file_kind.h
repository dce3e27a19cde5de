/* What a file in a hand-in is. */
#pragma once

#include "archive/member.h"
#include "model/language.h"

/* When a hand-in holds no program, its file of the earliest kind is the one to talk about. */
typedef enum {
    KIND_SOURCE,
    KIND_ARCHIVE,
    KIND_EMPTY,
    KIND_WORD,
    KIND_DOCUMENT,
    KIND_PICTURE,
    KIND_PAGE,
    KIND_BINARY,
    KIND_HEADER,
    KIND_OTHER,
    KIND_RECEIPT, /* Blackboard's own */
} FileKind;

FileKind kind_of_name(const Languages *languages, const char *path);
/* What a file with a source's name really holds. `text` is `raw` decoded. */
FileKind kind_of_content(Str raw, Str text);
/* Completes "NAME ...", as in "is a picture, not source code". */
Message kind_message(FileKind kind);
/* The length of the file's name without its ending: `a` of `a.c.txt` or `a.tar.gz`. */
size_t stem_length(const Languages *languages, const char *name);
