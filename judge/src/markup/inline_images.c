#include "markup/inline_images.h"

#include <sodium.h>
#include <strings.h>

#include "base/file.h"
#include "markup/statement_parts.h"

enum { MOST_IMAGE_BYTES = 16 * MIB, LONGEST_PATH = 1024 };

/* What stands before a path, and the bytes that end it. Longer openers come first. */
static const struct {
    const char *opener, *closers;
} references[] = {
    {"](<", ">\n"},     {"](", ") \n"},   {"]: ", " \r\n"},
    {"src=\"", "\"\n"}, {"src='", "'\n"}, {"src=", "> \r\n"},
};

static const char *media_type(const char *path) {
    static const char *const types[][2] = {
        {".png", "png"}, {".jpg", "jpeg"},  {".jpeg", "jpeg"},   {".gif", "gif"},
        {".bmp", "bmp"}, {".webp", "webp"}, {".svg", "svg+xml"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcasecmp(path_extension(path), types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

/* `root` is canonical. A link may not lead out of it: statements come from other people. */
static bool add_image(Buf *out, Str reference, const char *root, size_t *budget) {
    AUTO_FREE char *name = markdown_target_name(reference);
    const char *type = media_type(name);
    AUTO_FREE char *path = path_join(root, name);
    AUTO_FREE char *real = type ? realpath(path, NULL) : NULL;
    AUTO(buf_free) Buf image = {0};
    Error ignored;
    if (!real || !path_is_under(real, root) || !file_read(real, *budget, &image, &ignored))
        return false;
    *budget -= image.len;
    buf_printf(out, "data:image/%s;base64,", type);
    const size_t size = sodium_base64_encoded_len(image.len, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64(buf_reserve(out, size), size, (const uint8_t *)buf_str(&image).data,
                      image.len, sodium_base64_VARIANT_ORIGINAL);
    buf_commit(out, size - 1);
    return true;
}

/* Appends the start of `text`, and gives how much of it that was. */
static size_t add_next(Buf *out, Str text, const char *root, size_t *budget) {
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        if (!str_starts(text, references[i].opener))
            continue;
        const size_t start = strlen(references[i].opener);
        const Str rest = str_slice(text, start, LONGEST_PATH);
        size_t length = 0;
        while (length < rest.len && !strchr(references[i].closers, rest.data[length]))
            length++;
        buf_puts(out, references[i].opener);
        return start + (add_image(out, str_slice(rest, 0, length), root, budget) ? length : 0);
    }
    buf_putc(out, text.data[0]);
    return 1;
}

void statement_inline_images(Buf *out, Str markdown, const char *folder) {
    AUTO_FREE char *root = realpath(folder, NULL);
    if (!root) {
        buf_add(out, markdown);
        return;
    }
    for (size_t budget = MOST_IMAGE_BYTES; markdown.len;)
        str_take(&markdown, add_next(out, markdown, root, &budget));
}
