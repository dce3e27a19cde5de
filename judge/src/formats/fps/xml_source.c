#include "formats/fps/xml_source.h"

#include <strings.h>
#include <utf8proc.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/text.h"

enum { BLOCK = 256 << 10, WINDOW = 32 << 10, SHORT_TAG = 256, DISGUISE = 0x10FE00 };

size_t xml_legal_prefix(Str bytes) {
    size_t at = 0;
    while (at < bytes.len) {
        int32_t code = (uint8_t)bytes.data[at];
        utf8proc_ssize_t length = 1;
        if (code >= 0x80)
            length = utf8proc_iterate((const uint8_t *)bytes.data + at,
                                      (utf8proc_ssize_t)(bytes.len - at), &code);
        const bool control = code < ' ' && code != '\n' && code != '\t' && code != '\r';
        if (length < 0 || control || code == 0xFFFE || code == 0xFFFF || (code & ~0xFF) == DISGUISE)
            break;
        at += (size_t)length;
    }
    return at;
}

void xml_add_undisguised(Buf *out, Str text) {
    for (const char *mark; text.len && (mark = memchr(text.data, 0xF4, text.len));) {
        const size_t at = (size_t)(mark - text.data);
        int32_t code;
        utf8proc_iterate((const uint8_t *)mark, (utf8proc_ssize_t)(text.len - at), &code);
        const bool disguised = (code & ~0xFF) == DISGUISE;
        buf_add(out, str_slice(text, 0, at));
        buf_putc(out, (char)(disguised ? code : 0xF4));
        text = str_slice(text, at + (disguised ? 4 : 1), SIZE_MAX);
    }
    buf_add(out, text);
}

static void drop_front(Buf *buf, size_t length) {
    if (length)
        memmove(buf->data, buf->data + length, buf->len - length);
    buf_truncate(buf, buf->len - length);
}

/* The last bytes may start a character that the next block ends. */
static bool awaits_more(const XmlSource *source, Str rest) {
    return rest.len < (source->ended ? 1 : 4);
}

/* Bytes that are not in the encoding pass as they are. */
static void decode(XmlSource *source) {
    Str rest = buf_str(&source->raw);
    while (source->charset) {
        str_take(&rest, text_convert_prefix(&source->decoded, rest, source->charset, "UTF-8"));
        if (awaits_more(source, rest))
            break;
        buf_add(&source->decoded, str_take(&rest, 1));
    }
    if (!source->charset)
        buf_add(&source->decoded, str_take(&rest, rest.len));
    drop_front(&source->raw, source->raw.len - rest.len);
}

static void disguise(XmlSource *source) {
    Str rest = buf_str(&source->decoded);
    for (;;) {
        const size_t legal = xml_legal_prefix(rest);
        buf_add(&source->text, str_slice(rest, 0, legal));
        rest = str_slice(rest, legal, SIZE_MAX);
        if (awaits_more(source, rest))
            break;
        uint8_t *room = (uint8_t *)buf_reserve(&source->text, 4);
        buf_commit(&source->text,
                   (size_t)utf8proc_encode_char(DISGUISE + (uint8_t)rest.data[0], room));
        rest = str_slice(rest, 1, SIZE_MAX);
    }
    drop_front(&source->decoded, source->decoded.len - rest.len);
}

static bool read_block(XmlSource *source, Error *error) {
    const size_t before = source->raw.len;
    if (!fd_read_at(source->fd, source->offset, BLOCK, &source->raw))
        return fail_errno(error, "cannot read the file");
    source->offset += source->raw.len - before;
    source->ended = source->raw.len - before < BLOCK;
    return keep_going(error);
}

/* On the heap; NULL for UTF-8. Editors change a file's encoding and leave its declaration. */
static char *charset_of(Str head) {
    const ByteOrderMark mark = text_mark(head);
    if (mark.length)
        return mark.utf16 ? xstrdup(mark.utf16) : NULL;
    const char *declared = str_find(str_slice(head, 0, 100), "encoding=");
    if (!declared || !declared[9] ||
        (!text_is_ascii(head) && text_is_utf8(text_prefix(head, head.len - 1))))
        return NULL;
    const char *name = declared + strlen("encoding='");
    if (strncasecmp(name, "utf", 3) == 0)
        return NULL;
    return strncasecmp(name, "gb", 2) == 0 ? xstrdup("GB18030")
                                           : xstrndup(name, strcspn(name, "\"'/ >"));
}

bool xml_source_open(XmlSource *source, const char *path, Error *error) {
    source->fd = file_open(path, NULL, error);
    if (source->fd < 0 || !read_block(source, error))
        return false;
    const Str head = buf_str(&source->raw);
    source->unmarked_utf16 = str_equal(str_slice(head, 0, 2), STR("<\0")) ||
                             str_equal(str_slice(head, 0, 2), STR("\0<"));
    if (source->unmarked_utf16)
        return text_check_no_nul(head, path, error);
    source->charset = charset_of(head);
    decode(source);
    disguise(source);
    return true;
}

bool xml_source_peek(XmlSource *source, Str *text, Error *error) {
    while (source->text.len - source->at < WINDOW && !source->ended) {
        drop_front(&source->text, source->at);
        source->at = 0;
        if (!read_block(source, error))
            return false;
        decode(source);
        disguise(source);
    }
    *text = str_slice(buf_str(&source->text), source->at, WINDOW);
    const char *tag =
        text->len == WINDOW ? memrchr(text->data + WINDOW - SHORT_TAG, '<', SHORT_TAG) : NULL;
    if (tag)
        text->len = (size_t)(tag - text->data);
    return true;
}

void xml_source_skip(XmlSource *source, size_t length) {
    for (const size_t end = source->at + length; source->at < end; source->at++)
        source->line += source->text.data[source->at] == '\n';
}

void xml_source_close(XmlSource *source) {
    free(source->charset);
    fd_close(&source->fd);
    buf_free(&source->raw);
    buf_free(&source->decoded);
    buf_free(&source->text);
}
