#include "markup/commonmark.h"

#include <md4c-html.h>

static void collect(const MD_CHAR *text, MD_SIZE size, void *out) {
    buf_add(out, (Str){text, size});
}

void markdown_render(Buf *out, Str markdown) {
    /* md4c before 0.5 reads past a last line that has no line end. */
    AUTO(buf_free) Buf ended = {0};
    buf_add(&ended, markdown);
    buf_end_line(&ended);
    md_html(buf_str(&ended).data, (MD_SIZE)ended.len, collect, out,
            MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH, 0);
}
