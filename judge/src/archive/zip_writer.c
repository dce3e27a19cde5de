#include "archive/zip_writer.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

static la_ssize_t append(struct archive *zip, void *out, const void *bytes, size_t length) {
    (void)zip;
    buf_add(out, (Str){bytes, length});
    return (la_ssize_t)length;
}

static bool add_member(struct archive *zip, const ZipMember *member) {
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return false;
    archive_entry_set_pathname(entry, member->name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)member->content.len);
    const bool added = archive_write_header(zip, entry) >= ARCHIVE_WARN &&
                       archive_write_data(zip, member->content.data, member->content.len) >= 0;
    archive_entry_free(entry);
    return added;
}

bool zip_add_all(Buf *out, const ZipMember *members, size_t count, Error *error) {
    struct archive *zip = archive_write_new();
    if (!zip)
        return fail_judge(error, "out of memory");
    /* libarchive flags the names as UTF-8 only in such a locale. */
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const locale_t previous = utf8 ? uselocale(utf8) : NULL;
    bool ok = archive_write_set_format_zip(zip) == ARCHIVE_OK &&
              archive_write_set_bytes_per_block(zip, 0) == ARCHIVE_OK &&
              archive_write_open(zip, out, NULL, append, NULL) == ARCHIVE_OK;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_member(zip, &members[i]);
    if (!ok || archive_write_close(zip) != ARCHIVE_OK)
        ok = fail_judge(error, "cannot make a zip file: %s", archive_error_string(zip) ?: "");
    archive_write_free(zip);
    if (utf8) {
        uselocale(previous);
        freelocale(utf8);
    }
    return ok;
}
