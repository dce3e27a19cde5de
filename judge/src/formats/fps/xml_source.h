/* An XML file as a stream of text that expat accepts. HUSTOJ writes test data into its files
 * unchecked, so each byte that XML forbids is disguised as a private-use character on the way in,
 * and xml_add_undisguised gives it back. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    int fd;
    uint64_t offset;
    bool ended;
    bool unmarked_utf16;    /* why it could not be opened */
    char *charset;          /* NULL for UTF-8 */
    Buf raw, decoded, text; /* the three stages; each keeps what the next could not take yet */
    size_t at;              /* in `text` */
    unsigned line;          /* of `at` */
} XmlSource;

#define XML_SOURCE_NONE ((XmlSource){.fd = -1, .line = 1})

/* Reads UTF-8, UTF-16, or the encoding that the file declares. Close it whatever the result. */
bool xml_source_open(XmlSource *source, const char *path, Error *error);
/* The next few kilobytes, never ending inside a short tag. Empty at the end of the file. */
bool xml_source_peek(XmlSource *source, Str *text, Error *error);
void xml_source_skip(XmlSource *source, size_t length);
void xml_source_close(XmlSource *source);

void xml_add_undisguised(Buf *out, Str text);
/* The length of the longest start of `bytes` that is UTF-8 and that XML can hold. */
size_t xml_legal_prefix(Str bytes);
