/* An xlsx file is a zip of XML parts. The workbook lists the sheets, its relationships say which
 * part holds each, and cells refer by index to the shared strings and to the styles. */
#include <archive.h>
#include <archive_entry.h>
#include <expat.h>
#include <strings.h>

#include "base/interrupt.h"
#include "handins/roster/grid.h"
#include "handins/words.h"

enum { MOST_XML_BYTES = 64 << 20, MOST_DEPTH = 64 };
enum { MOST_PARTS = 10000, MOST_SHEETS = 256, MOST_STYLES = 65536 };

typedef struct {
    const char *name, *relation, *part;
} WorkbookSheet;

typedef struct WorkbookReader WorkbookReader;

/* The handlers for one kind of part. Names come without their prefixes; `close` may be NULL. */
typedef struct {
    void (*open)(WorkbookReader *book, const char *element, const char **attributes);
    void (*close)(WorkbookReader *book, const char *element);
} XmlHandlers;

struct WorkbookReader {
    Arena *arena;
    Str zip;
    VEC(WorkbookSheet) sheets;
    bool from_1904;
    const char *strings_part, *styles_part;
    Words strings;
    uint8_t format_widths[1024]; /* by number format: 5 for `00000`, and 0 for other kinds */
    VEC(uint8_t) style_widths;

    XML_Parser parser;
    XmlHandlers handlers;
    size_t xml_bytes, cells, depth;
    Message trouble;
    Buf text;
    bool wants_text, in_phonetics, in_cell_styles;

    Grid grid;
    GridRow row;
    size_t column, width;
    bool is_shared;
};

static const char *unprefixed(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (streq(unprefixed(attributes[0]), name))
            return attributes[1];
    return "";
}

static size_t number_attribute(const char **attributes, const char *name) {
    return strtoul(attribute(attributes, name), NULL, 10);
}

static void give_up(WorkbookReader *book, Message trouble) {
    book->trouble = trouble;
    XML_StopParser(book->parser, XML_FALSE);
}

static void open_in_workbook(WorkbookReader *book, const char *element, const char **attributes) {
    if (streq(element, "workbookPr")) /* Excel adds a second one, without this attribute. */
        book->from_1904 |= str_among(str_of(attribute(attributes, "date1904")), "1 true");
    if (!streq(element, "sheet") || strcasestr(attribute(attributes, "state"), "hidden"))
        return;
    if (book->sheets.count == MOST_SHEETS)
        give_up(book, MSG("it has more than 256 sheets"));
    ARENA_PUSH(book->arena, &book->sheets,
               (WorkbookSheet){.name = arena_strdup(book->arena, attribute(attributes, "name")),
                               .relation = arena_strdup(book->arena, attribute(attributes, "id"))});
}

static void open_in_relations(WorkbookReader *book, const char *element, const char **attributes) {
    if (!streq(element, "Relationship"))
        return;
    const char *target = attribute(attributes, "Target"), *type = attribute(attributes, "Type");
    const char *part = *target == '/' ? arena_strdup(book->arena, target + 1)
                                      : arena_printf(book->arena, "xl/%s", target);
    if (ends_with(type, "/sharedStrings"))
        book->strings_part = part;
    if (ends_with(type, "/styles"))
        book->styles_part = part;
    for (size_t i = 0; i < book->sheets.count; i++)
        if (streq(book->sheets.items[i].relation, attribute(attributes, "Id")))
            book->sheets.items[i].part = part;
}

static void open_in_styles(WorkbookReader *book, const char *element, const char **attributes) {
    const size_t format = number_attribute(attributes, "numFmtId");
    const bool known = format < sizeof book->format_widths;
    const char *code = attribute(attributes, "formatCode");
    if (streq(element, "numFmt") && known && !code[strspn(code, "0")])
        book->format_widths[format] = (uint8_t)MIN(strlen(code), 32);
    else if (streq(element, "cellXfs"))
        book->in_cell_styles = true;
    else if (streq(element, "xf") && book->in_cell_styles && book->style_widths.count < MOST_STYLES)
        ARENA_PUSH(book->arena, &book->style_widths, known ? book->format_widths[format] : 0);
}

/* A string may come in several runs, with a phonetic guide that is not part of it. */
static void track_text(WorkbookReader *book, const char *element, bool opens) {
    if (streq(element, "rPh"))
        book->in_phonetics = opens;
    else if (streq(element, "t") || streq(element, "v"))
        book->wants_text = opens && !book->in_phonetics;
}

static const char *take_text(WorkbookReader *book) {
    const char *text = book->text.len ? str_copy(book->arena, buf_str(&book->text)).data : "";
    buf_truncate(&book->text, 0);
    return text;
}

static void count_cells(WorkbookReader *book, size_t count) {
    book->cells += count;
    if (book->cells > MOST_GRID_CELLS)
        give_up(book, MSG("it has more than 2,000,000 cells"));
}

static void open_in_strings(WorkbookReader *book, const char *element, const char **attributes) {
    (void)attributes;
    track_text(book, element, true);
}

static void close_in_strings(WorkbookReader *book, const char *element) {
    track_text(book, element, false);
    if (streq(element, "si")) {
        count_cells(book, 1);
        ARENA_PUSH(book->arena, &book->strings, take_text(book));
    }
}

static void open_cell(WorkbookReader *book, const char **attributes) {
    size_t column = 0;
    for (const char *at = attribute(attributes, "r"); *at >= 'A' && *at <= 'Z'; at++)
        column = MIN(column * 26 + (size_t)(*at - 'A' + 1), MOST_GRID_COLUMNS);
    book->column = column ? column : book->column + 1;
    const char *type = attribute(attributes, "t");
    const size_t style = number_attribute(attributes, "s");
    const bool is_number = !*type || streq(type, "n");
    book->is_shared = streq(type, "s");
    book->width =
        is_number && style < book->style_widths.count ? book->style_widths.items[style] : 0;
}

static void close_cell(WorkbookReader *book) {
    const char *text = take_text(book);
    const size_t index = strtoul(text, NULL, 10), length = strlen(text);
    if (book->is_shared && length && index >= book->strings.count)
        give_up(book, MSG("a cell refers to a string that is not there"));
    else if (book->is_shared && length)
        text = book->strings.items[index];
    else if (length && length < book->width && !text[strspn(text, DIGITS)])
        text = arena_printf(book->arena, "%0*zu", (int)book->width, index);
    Words *cells = &book->row.cells;
    if (!str_trim(str_of(text)).len || book->column <= cells->count)
        return;
    count_cells(book, book->column - cells->count);
    while (cells->count < book->column)
        ARENA_PUSH(book->arena, cells, cells->count + 1 == book->column ? text : "");
}

static void open_in_sheet(WorkbookReader *book, const char *element, const char **attributes) {
    track_text(book, element, true);
    if (streq(element, "c")) {
        open_cell(book, attributes);
    } else if (streq(element, "row")) {
        const unsigned line = (unsigned)number_attribute(attributes, "r");
        book->row = (GridRow){.line = line ? line : book->row.line + 1};
        book->column = 0;
    }
}

static void close_in_sheet(WorkbookReader *book, const char *element) {
    track_text(book, element, false);
    if (streq(element, "c"))
        close_cell(book);
    else if (streq(element, "row") && book->row.cells.count)
        ARENA_PUSH(book->arena, &book->grid.rows, book->row);
}

static void on_open(void *data, const char *element, const char **attributes) {
    WorkbookReader *book = data;
    if (++book->depth > MOST_DEPTH)
        give_up(book, MSG("its XML is nested more than 64 deep"));
    book->handlers.open(book, unprefixed(element), attributes);
}

static void on_close(void *data, const char *element) {
    WorkbookReader *book = data;
    book->depth--;
    if (book->handlers.close)
        book->handlers.close(book, unprefixed(element));
}

static void on_text(void *data, const char *text, int length) {
    WorkbookReader *book = data;
    if (book->wants_text)
        buf_add(&book->text, (Str){text, (size_t)length});
}

static void on_doctype(void *data, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    give_up(data, MSG("its XML has a DOCTYPE"));
}

static bool seek_part(struct archive *zip, const char *part) {
    for (int entries = 0; part && entries < MOST_PARTS; entries++) {
        struct archive_entry *entry;
        const int status = archive_read_next_header(zip, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            break;
        const char *name = archive_entry_pathname(entry);
        if (name && strcasecmp(name, part) == 0)
            return true;
    }
    return false;
}

static void parse_part(WorkbookReader *book, struct archive *zip) {
    XML_SetUserData(book->parser, book);
    XML_SetElementHandler(book->parser, on_open, on_close);
    XML_SetCharacterDataHandler(book->parser, on_text);
    XML_SetStartDoctypeDeclHandler(book->parser, on_doctype);
    char block[256 * 1024];
    for (la_ssize_t got = 1; got > 0 && !book->trouble.packed && !interrupted();) {
        got = archive_read_data(zip, block, sizeof block);
        book->xml_bytes += (size_t)MAX(got, 0);
        if (book->xml_bytes > MOST_XML_BYTES)
            book->trouble = MSG("it unpacks to more than 64MB");
        else if ((got < 0 || !XML_Parse(book->parser, block, (int)got, got == 0)) &&
                 !book->trouble.packed)
            book->trouble = MSG("it is damaged");
    }
}

/* False if the part is not there, or there was trouble. */
static bool read_part(WorkbookReader *book, const char *part, XmlHandlers handlers) {
    struct archive *zip = archive_read_new();
    book->parser = XML_ParserCreate(NULL);
    book->handlers = handlers;
    book->depth = 0;
    const bool found = zip && book->parser && !book->trouble.packed &&
                       archive_read_support_format_zip_seekable(zip) == ARCHIVE_OK &&
                       archive_read_open_memory(zip, book->zip.data, book->zip.len) == ARCHIVE_OK &&
                       seek_part(zip, part);
    if (found)
        parse_part(book, zip);
    XML_ParserFree(book->parser);
    archive_read_free(zip);
    return found && !book->trouble.packed;
}

bool xlsx_parse(Arena *arena, const char *file, Str bytes, Grids *sheets, Error *error) {
    WorkbookReader book = {.arena = arena, .zip = bytes};
    *sheets = (Grids){0};
    const bool is_workbook =
        read_part(&book, "xl/workbook.xml", (XmlHandlers){open_in_workbook, NULL}) &&
        read_part(&book, "xl/_rels/workbook.xml.rels", (XmlHandlers){open_in_relations, NULL});
    read_part(&book, book.strings_part, (XmlHandlers){open_in_strings, close_in_strings});
    read_part(&book, book.styles_part, (XmlHandlers){open_in_styles, NULL});
    for (size_t i = 0; i < book.sheets.count; i++) {
        book.grid = (Grid){.name = book.sheets.items[i].name, .from_1904 = book.from_1904};
        book.row = (GridRow){0};
        if (read_part(&book, book.sheets.items[i].part,
                      (XmlHandlers){open_in_sheet, close_in_sheet}))
            ARENA_PUSH(arena, sheets, book.grid);
        else if (!book.trouble.packed)
            book.trouble = MSG("a sheet is missing from it");
    }
    buf_free(&book.text);
    if (book.trouble.packed)
        return fail_user(error, "cannot read %s: %p", file, &book.trouble);
    if (!is_workbook)
        return fail_user(error, "%s is not a whole xlsx workbook; save it as xlsx or CSV", file);
    return keep_going(error);
}
