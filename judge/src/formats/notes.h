/* What an import or an export could not carry over, for the user to read. */
#pragma once

#include "base/text.h"

typedef VEC(Message) FormatNotes;

/* Adds a note, unless the same one is there. */
void format_notes_add(Arena *arena, FormatNotes *notes, Message note);
/* An error or its first line, with paths relative to `folder`, which users never see. */
Message error_within_folder(Arena *arena, const Error *error, const char *folder, LineMode mode);
