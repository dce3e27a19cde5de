#include "handins/roster/grid.h"

typedef struct {
    const char *at, *end;
    unsigned line;
    Buf *cell;
} CsvScanner;

static bool take(CsvScanner *scanner, char byte) {
    const bool found = scanner->at < scanner->end && *scanner->at == byte;
    scanner->at += found;
    return found;
}

static bool take_line_end(CsvScanner *scanner) {
    const bool cr = take(scanner, '\r'), lf = take(scanner, '\n');
    scanner->line += cr || lf;
    return cr || lf;
}

/* From after the opening quote. False if it never closes. */
static bool read_quoted(CsvScanner *scanner) {
    while (scanner->at < scanner->end) {
        const char *start = scanner->at;
        if (take(scanner, '"')) {
            if (!take(scanner, '"'))
                return true;
            start++;
        } else if (!take_line_end(scanner)) {
            scanner->at++;
        }
        buf_add(scanner->cell, (Str){start, (size_t)(scanner->at - start)});
    }
    return false;
}

static bool read_cell(CsvScanner *scanner, char separator) {
    buf_truncate(scanner->cell, 0);
    const char *start = scanner->at;
    while (take(scanner, ' '))
        ;
    if (!take(scanner, '"'))
        scanner->at = separator == ' ' ? scanner->at : start;
    else if (!read_quoted(scanner))
        return false;
    for (; scanner->at < scanner->end; scanner->at++) {
        const char byte = *scanner->at;
        if (byte == separator || byte == '\r' || byte == '\n')
            break;
        if (byte)
            buf_putc(scanner->cell, byte);
    }
    return true;
}

bool csv_parse(Arena *arena, const char *file, Str text, char separator, Grid *grid, Error *error) {
    *grid = (Grid){0};
    if (!text.len)
        return true;
    AUTO(buf_free) Buf buffer = {0};
    CsvScanner scanner = {text.data, text.data + text.len, 1, &buffer};
    for (size_t cells = 0; scanner.at < scanner.end; take_line_end(&scanner)) {
        GridRow row = {.line = scanner.line};
        bool blank = true;
        do {
            const Place place = {file, scanner.line, 0};
            const bool takes_the_rest = separator == ' ' && row.cells.count;
            if (!read_cell(&scanner, (char)(takes_the_rest ? '\n' : separator)))
                return fail_at(error, place, "a quote opens here and never closes");
            if (++cells > MOST_GRID_CELLS || row.cells.count == MOST_GRID_COLUMNS)
                return fail_at(error, place, "a roster has at most %d cells, in %d columns",
                               MOST_GRID_CELLS, MOST_GRID_COLUMNS);
            const Str cell = buf_str(&buffer);
            blank &= !str_trim(cell).len;
            ARENA_PUSH(arena, &row.cells, cell.len ? str_copy(arena, cell).data : "");
        } while (take(&scanner, separator));
        if (!blank)
            ARENA_PUSH(arena, &grid->rows, row);
    }
    return true;
}
