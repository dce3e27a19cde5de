#include "compare/files.h"

enum { ROW_BYTES = 8, ROWS = 4 };

bool file_is_binary(Str bytes) {
    return text_has_binary_bytes(bytes) || !text_is_utf8(bytes);
}

Comparison compare_files(Comparer comparer, Tolerance tolerance, Str expected, Str written,
                         bool binary) {
    /* An editor may have put a BOM before the expected text. */
    const size_t mark = binary || text_mark(written).length ? 0 : text_mark(expected).length;
    Comparison comparison;
    compare_outputs(comparer, tolerance, text_in_memory(str_slice(expected, mark, SIZE_MAX)),
                    text_in_memory(written), binary, &comparison);
    comparison.answer_offset += mark;
    return comparison;
}

void add_hex_rows(Buf *out, Str bytes, uint64_t offset) {
    const size_t first = (MAX((size_t)offset / ROW_BYTES, 1) - 1) * ROW_BYTES;
    for (size_t at = first; at < first + (size_t)ROWS * ROW_BYTES && at <= bytes.len;
         at += ROW_BYTES) {
        const Str row = str_slice(bytes, at, ROW_BYTES);
        buf_printf(out, "%6zu:", at);
        for (size_t i = 0; i < row.len; i++)
            buf_printf(out, " %02x", (uint8_t)row.data[i]);
        buf_puts(out, row.len < ROW_BYTES ? " EOF\n" : "\n");
    }
}
