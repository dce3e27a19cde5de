/* One file of a hand-in, looked into. */
#pragma once

#include "base/hash.h"
#include "handins/hand_in.h"
#include "handins/programs/outline.h"

typedef struct {
    const HandIn *hand_in;
    const HandInFile *entry;
    FileKind kind; /* by its content, where that was read */
    Flaw flaw;
    size_t exercise;        /* that its path names, or NO_EXERCISE */
    bool named_for_it;      /* its own name does, not just a folder's */
    const char *plain_name; /* its name without the mark of a second copy */
    unsigned copy;          /* that mark's number, or that of its folder or archive */

    /* Of sources and headers. */
    const Language *language;
    Hash hash;
    Outline outline;
    bool set_aside; /* the problem provides what it holds */
} InspectedFile;

typedef VEC(InspectedFile) InspectedFiles;

InspectedFile inspect_file(Arena *arena, const ClassContext *context, const HandIn *hand_in,
                           const HandInFile *entry);
/* Why a file is no source to judge, with its path. */
Message describe_fault(Arena *arena, const InspectedFile *file);

static inline bool file_is_source(const InspectedFile *file) {
    return file->kind == KIND_SOURCE && !file->flaw && !file->set_aside;
}
