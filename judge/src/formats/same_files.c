#include "formats/same_files.h"

#include "base/file.h"
#include "base/interrupt.h"

bool same_content(const char *path, const char *other) {
    Error unreadable;
    uint64_t size = 0, other_size = 0;
    AUTO_CLOSE int a = path ? file_open(path, &size, &unreadable) : -1;
    AUTO_CLOSE int b = other ? file_open(other, &other_size, &unreadable) : -1;
    AUTO(buf_free) Buf block = {0}, other_block = {0};
    bool same = a >= 0 && b >= 0 && size == other_size;
    for (uint64_t at = 0; same && at < size; at += MIB) {
        buf_truncate(&block, 0);
        buf_truncate(&other_block, 0);
        same = !interrupted() && fd_read_at(a, at, MIB, &block) &&
               fd_read_at(b, at, MIB, &other_block) &&
               str_equal(buf_str(&block), buf_str(&other_block));
    }
    return same;
}

bool folder_is_within(const char *folder, const char *other) {
    AUTO(arena_free) Arena arena = {0};
    Words files = {0};
    Error unreadable;
    bool same = is_folder(other) && folder_walk(folder, &arena, &files, &unreadable);
    for (size_t i = 0; same && i < files.count; i++) {
        AUTO_FREE char *twin = path_join(other, files.items[i] + strlen(folder) + 1);
        same = same_content(files.items[i], twin);
    }
    return same;
}
