#include "handins/layout/undecided_sources.h"

#include "base/file.h"

/* A hand-in may hold a whole library, which nobody reads to decide. */
enum { MOST_SOURCES = 32, MOST_SOURCE_BYTES = 256 * 1024 };

void add_undecided_sources(Result *result, const HandIn *hand_in) {
    for (size_t i = 0; i < hand_in->files.count && result->files.count < MOST_SOURCES; i++) {
        const HandInFile *file = &hand_in->files.items[i];
        AUTO(buf_free) Buf raw = {0}, text = {0};
        Error ignored; /* the reason of the result still names the file */
        if (file->kind != KIND_SOURCE || file->flaw || !file->path ||
            !file_read(file->path, MOST_SOURCE_BYTES, &raw, &ignored))
            continue;
        const Encoding encoding = text_decode(&text, buf_str(&raw));
        if (kind_of_content(buf_str(&raw), buf_str(&text)) == KIND_SOURCE)
            ARENA_PUSH(&result->arena, &result->files,
                       (SourceRecord){arena_strdup(&result->arena, file->shown),
                                      hash_bytes(buf_str(&raw)), encoding,
                                      str_copy(&result->arena, buf_str(&text))});
    }
}
