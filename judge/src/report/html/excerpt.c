#include "report/html/excerpt.h"

enum { LINES_IN_SIGHT = 12, LINES_AROUND = 3 };

static bool ends_early(Excerpt excerpt) {
    return excerpt.offset + excerpt.text.len < excerpt.total_bytes;
}

/* The line that differs comes into sight. A text that is cut anyway ends a few lines later, and not
 * on half a line, which would read as another number. */
static Excerpt shown_part(const ExcerptBlock *block) {
    Excerpt part = block->excerpt;
    const uint64_t last = part.lines_before + str_count_lines(part.text);
    const uint64_t differs = MIN(block->differs, last);
    if (differs > part.lines_before + LINES_IN_SIGHT) {
        for (Str line; part.lines_before + LINES_AROUND + 1 < differs; part.lines_before++) {
            str_next(&part.text, '\n', &line);
            part.offset += line.len + 1;
        }
        part.mid_line = false;
    }
    Str rest = part.text, line;
    for (size_t i = 0; i < LINES_IN_SIGHT + LINES_AROUND; i++)
        str_next(&rest, '\n', &line);
    if (rest.len && !block->is_exchange && (part.offset || ends_early(part))) {
        part.text.len -= rest.len;
        return part;
    }
    const char *end = part.text.len ? memrchr(part.text.data, '\n', part.text.len) : NULL;
    if (end && ends_early(part) && differs < last && !block->starts_inside)
        part.text.len = (size_t)(end + 1 - part.text.data);
    return part;
}

bool block_is_cut(const ExcerptBlock *block) {
    const Excerpt part = shown_part(block);
    return part.offset || ends_early(part);
}

/* Blanks at the end of a line are marked, as they may be all that differs. */
static void put_marking_blanks(const Html *html, Str line) {
    size_t end = line.len;
    while (end > 0 && is_space(line.data[end - 1]))
        end--;
    html_text(html, str_slice(line, 0, end));
    if (end < line.len) {
        html_put(html, "<mark>");
        html_text(html, str_slice(line, end, SIZE_MAX));
        html_put(html, "</mark>");
    }
}

static void put_lines(const Html *html, const ExcerptBlock *block, Excerpt part) {
    const size_t last = (size_t)part.lines_before + str_count_lines(part.text);
    const bool numbered = !block->unnumbered && (last > 1 || block_is_cut(block));
    const bool cut_in_line = ends_early(part) && !block->starts_inside && part.text.len &&
                             part.text.data[part.text.len - 1] != '\n';
    if (numbered)
        html_put(html, "<pre class=numbered style=\"counter-reset:line %zu;--digits:%u\">",
                 (size_t)part.lines_before, (unsigned)snprintf(NULL, 0, "%zu", last));
    else
        html_put(html, "<pre>");
    uint64_t number = part.lines_before + 1;
    for (Str line; str_next(&part.text, '\n', &line); number++) {
        const char *css_class = numbered && number == block->differs          ? " class=differs"
                                : block->is_exchange && str_starts(line, "<") ? " class=judge"
                                                                              : "";
        html_put(html, "<span%s>%s", css_class,
                 part.mid_line && number == part.lines_before + 1 ? "…" : "");
        if (cut_in_line && number == last) {
            html_text(html, line);
            html_put(html, "…");
        } else {
            put_marking_blanks(html, line);
        }
        html_put(html, "\n</span>");
    }
    html_put(html, "</pre>");
}

void put_excerpt(const Html *html, const ExcerptBlock *block) {
    const Excerpt part = shown_part(block);
    html_put(html, "<figure%s><figcaption>%s", block->is_exchange ? " class=wide" : "",
             TR(html, block->title));
    if (block_is_cut(block))
        html_tr(html, " (part of %s bytes)", format_count(part.total_bytes).text);
    else if (!part.text.len)
        html_tr(html, " (empty)");
    if (block->whole && block->file_name)
        html_put(html, " · <a download=\"%s\" href=\"%s\">%s</a>", block->file_name, block->whole,
                 TR(html, "Save all of it"));
    else if (block->whole)
        html_put(html, " · <a href=\"%s\" target=_blank>%s</a>", block->whole,
                 TR(html, "Open all of it"));
    html_put(html, "</figcaption>");
    if (part.offset || block->starts_inside)
        html_put(html, "<small class=cut>⋮ %s</small>", TR(html, "the start is not shown"));
    put_lines(html, block, part);
    if (ends_early(part))
        html_put(html, "<small class=cut>⋮ %s</small>",
                 block->starts_inside ? TR(html, "more may follow")
                                      : TR(html, "the rest is not shown"));
    html_put(html, "</figure>");
}

void put_whole_text(const Html *html, const char *title, Str text) {
    put_excerpt(html, &(ExcerptBlock){title, .excerpt = {.text = text}});
}
