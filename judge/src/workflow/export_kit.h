/* `export --format student`: a problem or an assignment as a folder to hand out. */
#pragma once

#include "formats/notes.h"
#include "workflow/context.h"

typedef struct {
    size_t tests, visible; /* of all its problems */
    FormatNotes notes;     /* in the context's arena */
} KitSummary;

/* Opens the context. Writes the whole or nothing, and never replaces a folder with other content.
 */
bool export_kit(Context *context, JudgingOptions options, const char *name, const char *out,
                KitSummary *summary, Error *error);
