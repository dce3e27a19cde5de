#include "report/terminal/table.h"

enum { GAP = 2 };

void table_add_column(Table *table, const char *title, Alignment alignment) {
    ARENA_PUSH(&table->arena, &table->added, (Column){title, alignment});
    table->columns = table->added.items;
    table->column_count = table->added.count;
}

void table_add(Table *table, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    AUTO(buf_free) Buf safe = {0};
    text_add_printable(&safe, str_of(text), ONE_LINE);
    const Str copy = str_copy(&table->arena, buf_str(&safe));
    VEC_PUSH(&table->cells, (TableCell){copy.data, text_width(copy), style});
}

void table_add_start(Table *table, Str text, size_t widest) {
    text = str_trim(text);
    const Str start = text_prefix(text, widest);
    table_add(table, STYLE_PLAIN, "%.*s%s", (int)start.len, start.data,
              start.len < text.len ? "..." : "");
}

void table_skip(Table *table) {
    VEC_PUSH(&table->cells, (TableCell){"", 0, STYLE_PLAIN});
}

static void print_row(const Terminal *term, const Table *table, const TableCell *row,
                      const size_t *widths) {
    size_t count = table->column_count;
    while (count && !(widths[count - 1] && row[count - 1].width))
        count--;
    size_t cursor = 0, start = table->indent;
    for (size_t c = 0; c < count; c++) {
        if (!widths[c])
            continue;
        const bool right = table->columns[c].alignment == ALIGN_RIGHT;
        const size_t at = right ? start + widths[c] - row[c].width : start;
        fprintf(term->out, "%*s", (int)(at - cursor), "");
        if (c + 1 == table->column_count && !right) {
            term_wrap(term, at, row[c].style, row[c].text);
            return;
        }
        term_print(term, row[c].style, "%s", row[c].text);
        cursor = at + row[c].width;
        start += widths[c] + GAP;
    }
    term_newline(term);
}

static void drop_spare_columns(const Terminal *term, const Table *table, size_t *widths) {
    for (size_t i = 0; i < table->spare_count; i++) {
        size_t total = table->indent;
        for (size_t c = 0; c < table->column_count; c++)
            total += widths[c] ? widths[c] + GAP : 0;
        if (total <= GAP || total - GAP <= term->width)
            return;
        widths[table->spare[i]] = 0;
    }
}

void table_print(const Terminal *term, const Table *table) {
    const size_t count = table->column_count;
    AUTO_FREE size_t *widths = xcalloc(count, sizeof *widths);
    for (size_t i = 0; i < table->cells.count; i++)
        widths[i % count] = MAX(widths[i % count], table->cells.items[i].width);
    AUTO_FREE TableCell *header = xcalloc(count, sizeof *header);
    bool titled = false;
    for (size_t c = 0; c < count; c++) {
        const char *title = TR(term, table->columns[c].title) ?: "";
        header[c] = (TableCell){title, text_width(str_of(title)), STYLE_BOLD};
        if (widths[c] && header[c].width) {
            widths[c] = MAX(widths[c], header[c].width);
            titled = true;
        }
    }
    drop_spare_columns(term, table, widths);
    if (titled)
        print_row(term, table, header, widths);
    for (size_t i = 0; i + count <= table->cells.count; i += count)
        print_row(term, table, table->cells.items + i, widths);
}

void table_free(Table *table) {
    free(table->cells.items);
    arena_free(&table->arena);
    *table = (Table){0};
}
