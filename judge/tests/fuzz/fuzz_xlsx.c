/* The XML parts of a workbook, separated by form feeds. Zipping them here gets past the checksums.
 */
#include <archive.h>
#include <archive_entry.h>

#include "handins/roster/roster_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/a",
                                        "xl/b", "xl/c"};
    size_t room = size + 16384, length = 0;
    AUTO_FREE char *bytes = xmalloc(room);
    struct archive *zip = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_open_memory(zip, bytes, room, &length);
    Str rest = {(const char *)data, size}, part;
    for (size_t i = 0; i < COUNT_OF(names) && str_next(&rest, '\f', &part); i++) {
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)part.len);
        archive_write_header(zip, entry);
        archive_write_data(zip, part.data, part.len);
    }
    archive_entry_free(entry);
    archive_write_free(zip);

    AUTO(arena_free) Arena arena = {0};
    Roster roster;
    Error error;
    roster_parse(&arena, "roster", (Str){bytes, length}, &roster, &error);
    return 0;
}
