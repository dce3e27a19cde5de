#include "engine/verdict/evidence.h"

#include <sys/stat.h>

#include "base/file.h"

enum { LEAD_BYTES = 120, BLOCK = 64 * 1024 };

static uint64_t size_of(Text text) {
    struct stat status;
    return text.fd < 0                    ? text.bytes.len
           : fstat(text.fd, &status) == 0 ? (uint64_t)status.st_size
                                          : 0;
}

static Str slice_of(Text text, uint64_t offset, size_t length, Buf *buffer) {
    if (text.fd < 0)
        return str_slice(text.bytes, (size_t)offset, length);
    buf_truncate(buffer, 0);
    fd_read_at(text.fd, offset, length, buffer);
    return buf_str(buffer);
}

static uint64_t line_at(Text text, uint64_t offset) {
    AUTO(buf_free) Buf buffer = {0};
    uint64_t line = 1;
    for (uint64_t at = 0; at < offset; at += BLOCK) {
        const Str block = slice_of(text, at, (size_t)MIN(offset - at, BLOCK), &buffer);
        for (size_t i = 0; i < block.len; i++)
            line += block.data[i] == '\n';
    }
    return line;
}

/* From the start of the line that holds `offset`, or from shortly before it in a long line. */
static Excerpt excerpt_near(Arena *arena, Text text, uint64_t offset) {
    AUTO(buf_free) Buf buffer = {0};
    const size_t lead = (size_t)MIN(offset, LEAD_BYTES);
    const Str slice = slice_of(text, offset - lead, lead + EXCERPT_BYTES + 1, &buffer);
    size_t start = MIN(lead, slice.len);
    while (start && slice.data[start - 1] != '\n')
        start--;
    while (start < MIN(lead, slice.len) && (slice.data[start] & 0xC0) == 0x80)
        start++;
    Excerpt excerpt = excerpt_of(arena, str_slice(slice, start, SIZE_MAX), size_of(text));
    excerpt.offset = offset - lead + start;
    excerpt.lines_before = line_at(text, excerpt.offset) - 1;
    excerpt.mid_line =
        excerpt.offset && !str_starts(slice_of(text, excerpt.offset - 1, 1, &buffer), "\n");
    return excerpt;
}

void evidence_quote(Arena *arena, Text answer, Text output, const Comparison *comparison,
                    Evidence *evidence) {
    Comparison from = {0};
    if (comparison) {
        evidence->line = line_at(output, comparison->output_offset);
        evidence->answer_line = line_at(answer, comparison->answer_offset);
        evidence->skipped =
            MAX(comparison->output_offset, comparison->answer_offset) > EXCERPT_BYTES - LEAD_BYTES;
        if (evidence->skipped)
            from = *comparison;
    }
    evidence->answer = excerpt_near(arena, answer, from.answer_offset);
    evidence->output = excerpt_near(arena, output, from.output_offset);
    if (comparison)
        evidence->bytes_alike = (size_t)MAX(comparison->output_offset - evidence->output.offset,
                                            comparison->answer_offset - evidence->answer.offset);
}
