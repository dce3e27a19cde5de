/* Finding things in a Markdown statement. */
#pragma once

#include "base/text.h"

/* Gives the new target of an image or a link, or NULL to leave it. */
typedef const char *Retarget(Str target, bool image, void *context);

/* By its ending, of a kind that HUSTOJ's import takes; on any other, that stops. */
bool is_image_name(Str name);
/* Appends the text with its targets replaced, and `<img>` tags turned into images. Fenced
 * code stays as it is. */
void markdown_retarget(Buf *out, Str markdown, Retarget *retarget, void *context);
/* A target as a file name: percent signs decoded, without `./` or a query. On the heap. */
char *markdown_target_name(Str target);

typedef enum {
    PART_DESCRIPTION,
    PART_INPUT,
    PART_OUTPUT,
    PART_SAMPLE,
    PART_HINT,
    PART_SOURCE,
    PART_COUNT,
} StatementPart;

const char *part_heading(StatementPart part, Lang lang);
/* Sorts the text into parts by its headings, which are dropped where a part's name says the same.
 * A first line that is the title is dropped too. */
void markdown_split(Str markdown, Buf parts[PART_COUNT]);
/* What follows the first sample: its two fenced blocks, and the labels before them. */
Str markdown_after_sample(Str markdown);
/* Chinese if it holds a Chinese character. */
Lang text_language(Str text);
