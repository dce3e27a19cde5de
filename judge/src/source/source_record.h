/* One file of a submission. */
#pragma once

#include "base/hash.h"
#include "base/text.h"

typedef struct {
    const char *name; /* inside the submission */
    Hash hash;        /* of the bytes as handed in */
    Encoding encoding;
    Str text; /* as UTF-8; empty unless sources were asked for */
} SourceRecord;
