/* Makes a zip file in memory. Equal members give equal bytes. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    const char *name; /* UTF-8 */
    Str content;
} ZipMember;

bool zip_add_all(Buf *out, const ZipMember *members, size_t count, Error *error);
