/* The converters of statements: from HTML, from LaTeX, and from Markdown. */
#include "markup/markdown.h"
#include "markup/markdown_writer.h"
#include "markup/statement_parts.h"

static const char *keep_target(Str target, bool image, void *context) {
    (void)image, (void)context;
    free(markdown_target_name(target));
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    AUTO(buf_free) Buf out = {0};
    const Str text = {(const char *)data, size};
    markdown_from_html(&out, text);
    markdown_from_latex(&out, text, &arena, &(Words){0});
    markdown_retarget(&out, text, keep_target, NULL);
    markdown_to_html(&out, markdown_after_sample(text), HTML_FOR_EXPORT);
    Buf parts[PART_COUNT] = {0};
    markdown_split(text, parts);
    for (StatementPart part = 0; part < PART_COUNT; part++)
        buf_free(&parts[part]);
    return 0;
}
