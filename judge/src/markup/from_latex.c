/* LaTeX statements to Markdown: the subset that the Kattis format promises. Formulas stay TeX. */
#include <ctype.h>

#include "markup/formula.h"
#include "markup/markdown_writer.h"

enum { MOST_DEPTH = 64, MOST_UNKNOWN = 10 };

typedef struct {
    MarkdownWriter writer;
    Str rest;
    unsigned depth;
    bool in_row; /* a cell of the present row has been opened */
    Arena *arena;
    Words *unknown;
} LatexReader;

static void convert(LatexReader *reader, Str latex, unsigned style);

static Str take(LatexReader *reader, size_t length) {
    return str_take(&reader->rest, length);
}

/* Takes the text up to `end`, or all of it, and drops `end`. */
static Str take_until(LatexReader *reader, const char *end) {
    const char *found = str_find(reader->rest, end);
    const Str taken = take(reader, found ? (size_t)(found - reader->rest.data) : SIZE_MAX);
    take(reader, strlen(end));
    return taken;
}

static void skip_blanks(LatexReader *reader) {
    while (str_starts(reader->rest, " ") || str_starts(reader->rest, "\t"))
        take(reader, 1);
}

/* The content of the next `{...}`; empty if none follows. `[...]` before it is dropped. */
static Str take_argument(LatexReader *reader) {
    skip_blanks(reader);
    if (str_starts(reader->rest, "["))
        take_until(reader, "]");
    if (!str_starts(reader->rest, "{"))
        return STR("");
    size_t end = 1;
    for (size_t depth = 1; end < reader->rest.len; end++) {
        const char byte = reader->rest.data[end];
        end += byte == '\\';
        depth += byte == '{';
        if (byte == '}' && !--depth)
            break;
    }
    return str_slice(take(reader, end + 1), 1, end - 1);
}

/* A table's cells open when their first content comes. */
static MarkdownWriter *cell_writer(LatexReader *reader) {
    if (reader->writer.tables && !reader->in_row)
        writer_cell(&reader->writer);
    reader->in_row = reader->writer.tables;
    return &reader->writer;
}

/* Markdown gets a formula on one line, where a comment would swallow the rest of it. */
static void add_formula(LatexReader *reader, Str tex, bool display) {
    AUTO(buf_free) Buf kept = {0};
    for (Str comment; tex.len;)
        if (tex.data[0] == '%')
            str_next(&tex, '\n', &comment);
        else
            buf_add(&kept, str_take(&tex, tex.data[0] == '\\' ? 2 : 1));
    writer_math(cell_writer(reader), buf_str(&kept), display);
}

typedef void CommandHandler(LatexReader *reader, unsigned detail);

static void on_dropped(LatexReader *reader, unsigned arguments) {
    for (unsigned i = 0; i < arguments; i++)
        take_argument(reader);
}

static void on_styled(LatexReader *reader, unsigned style) {
    convert(reader, take_argument(reader), style);
}

static void on_declaration(LatexReader *reader, unsigned style) {
    reader->writer.style |= style;
    skip_blanks(reader);
}

static void on_section(LatexReader *reader, unsigned major) {
    writer_heading(&reader->writer, major);
    convert(reader, take_argument(reader), 0);
    reader->writer.marker = NULL;
    writer_gap(&reader->writer, SPACING_PARAGRAPH);
}

static void on_gap(LatexReader *reader, unsigned gap) {
    writer_gap(&reader->writer, (Spacing)gap);
}

static void on_item(LatexReader *reader, unsigned detail) {
    (void)detail;
    writer_item(&reader->writer);
}

static void on_image(LatexReader *reader, unsigned illustration) {
    on_dropped(reader, illustration);
    writer_gap(&reader->writer, SPACING_PARAGRAPH);
    writer_image(cell_writer(reader), take_argument(reader), STR(""));
    writer_gap(&reader->writer, SPACING_PARAGRAPH);
    if (illustration) {
        convert(reader, take_argument(reader), STYLE_ITALIC);
        writer_gap(&reader->writer, SPACING_PARAGRAPH);
    }
}

static void on_link(LatexReader *reader, unsigned has_text) {
    const Str target = take_argument(reader);
    writer_markup(cell_writer(reader), STR("["));
    if (has_text)
        convert(reader, take_argument(reader), 0);
    else
        writer_text(&reader->writer, target);
    writer_end_link(&reader->writer, target);
}

static void on_verb(LatexReader *reader, unsigned detail) {
    (void)detail;
    const Str open = take(reader, 1);
    AUTO_FREE char *end = str_is(open, "{") ? xstrdup("}") : xstrndup(open.data, open.len);
    const unsigned style = reader->writer.style;
    reader->writer.style |= STYLE_CODE;
    writer_text(cell_writer(reader), take_until(reader, end));
    reader->writer.style = style;
}

static void note_unknown(LatexReader *reader, Str name) {
    AUTO_FREE char *word = xstrndup(name.data, MIN(name.len, 40));
    if (reader->unknown->count < MOST_UNKNOWN && !words_contain(*reader->unknown, word))
        ARENA_PUSH(reader->arena, reader->unknown, arena_strdup(reader->arena, word));
}

/* True for an environment whose content is not text; it has then been taken whole. */
static bool take_opaque(LatexReader *reader, Str name) {
    const bool code = str_among(name, "verbatim lstlisting minted");
    const bool math = str_among(name, "equation equation* displaymath");
    const bool aligned = str_among(name, "align align* eqnarray eqnarray* gather gather*");
    if (!code && !math && !aligned && !str_among(name, "comment tikzpicture"))
        return false;
    AUTO_FREE char *end = xasprintf("\\end{%.*s}", (int)name.len, name.data);
    on_dropped(reader, code && !str_is(name, "verbatim"));
    const Str body = take_until(reader, end);
    AUTO_FREE char *rows =
        xasprintf("\\begin{aligned}%.*s\\end{aligned}", (int)body.len, body.data);
    if (code)
        writer_code_block(cell_writer(reader), body);
    else if (math || aligned)
        add_formula(reader, math ? body : str_of(rows), true);
    else if (!str_is(name, "comment"))
        note_unknown(reader, name);
    return true;
}

static void on_environment(LatexReader *reader, unsigned begins) {
    const Str name = take_argument(reader);
    MarkdownWriter *writer = &reader->writer;
    if (str_among(name, "itemize enumerate description")) {
        begins ? writer_open_list(writer, str_is(name, "enumerate")) : writer_close_list(writer);
    } else if (str_among(name, "tabular tabularx longtable")) {
        on_dropped(reader, begins * (str_is(name, "tabularx") ? 2 : 1));
        begins ? writer_open_table(writer) : writer_close_table(writer);
        reader->in_row = writer->cells;
    } else if (begins && str_among(name, "Input Output Interaction")) {
        writer_heading(writer, true);
        writer_text(writer, name);
        writer_gap(writer, SPACING_PARAGRAPH);
    } else {
        writer_gap(writer, SPACING_PARAGRAPH);
        if (begins && !take_opaque(reader, name))
            on_dropped(reader, str_is(name, "wrapfigure")
                                   ? 2
                                   : str_among(name, "figure table minipage subfigure"));
        writer_gap(writer, SPACING_PARAGRAPH);
    }
}

static const struct {
    const char *names;
    CommandHandler *handle;
    unsigned detail;
} commands[] = {
    {"noindent centering hline toprule midrule bottomrule nextsample remainingsamples newpage"
     " clearpage pagebreak smallskip medskip bigskip hfill vfill tiny scriptsize footnotesize small"
     " normalsize large Large LARGE huge Huge rm sc - / @",
     on_dropped, 0},
    {"problemname label vspace hspace cline", on_dropped, 1},
    {"multicolumn multirow setlength", on_dropped, 2},
    {"text textrm textsc textsf underline sout mbox caption epigraph footnote", on_styled, 0},
    {"textbf paragraph", on_styled, STYLE_BOLD},
    {"emph textit textsl", on_styled, STYLE_ITALIC},
    {"texttt t", on_styled, STYLE_CODE},
    {"bf bfseries", on_declaration, STYLE_BOLD},
    {"it em itshape", on_declaration, STYLE_ITALIC},
    {"tt ttfamily", on_declaration, STYLE_CODE},
    {"section", on_section, true},
    {"subsection subsubsection", on_section, false},
    {"quad qquad , ; :", on_gap, SPACING_SPACE},
    {"newline linebreak", on_gap, SPACING_LINE},
    {"par", on_gap, SPACING_PARAGRAPH},
    {"item", on_item, 0},
    {"includegraphics", on_image, false},
    {"illustration", on_image, true},
    {"url", on_link, false},
    {"href", on_link, true},
    {"verb lstinline", on_verb, 0},
    {"begin", on_environment, true},
    {"end", on_environment, false},
};

static const char *const symbols[][2] = {
    {"ldots dots textellipsis", "…"},
    {"textbackslash", "\\"},
    {"textasciitilde", "~"},
    {"textasciicircum", "^"},
    {"textless", "<"},
    {"textgreater", ">"},
    {"LaTeX", "LaTeX"},
    {"ss", "ß"},
    {"aa", "å"},
    {"o", "ø"},
};

/* Each accent, and the combining mark that follows its letter. */
static const char *const accents[][2] = {
    {"\"", "\u0308"}, {"'", "\u0301"}, {"`", "\u0300"}, {"^", "\u0302"},
    {"~", "\u0303"},  {"c", "\u0327"}, {"v", "\u030C"},
};

static bool add_symbol(LatexReader *reader, Str name) {
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (str_among(name, symbols[i][0])) {
            writer_text(cell_writer(reader), str_of(symbols[i][1]));
            return true;
        }
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        if (str_is(name, accents[i][0])) {
            const Str letter =
                str_starts(reader->rest, "{") ? take_argument(reader) : take(reader, 1);
            writer_text(cell_writer(reader), letter.len ? letter : name);
            writer_markup(&reader->writer, letter.len ? str_of(accents[i][1]) : STR(""));
            return true;
        }
    return false;
}

static void end_line(LatexReader *reader) {
    if (str_starts(reader->rest, "["))
        take_until(reader, "]");
    writer_gap(&reader->writer, SPACING_LINE);
    writer_end_row(&reader->writer);
    reader->in_row = reader->writer.cells;
}

/* Just after a backslash. */
static void add_command(LatexReader *reader) {
    size_t letters = 0;
    while (letters < reader->rest.len && isalpha((uint8_t)reader->rest.data[letters]))
        letters++;
    const Str name = take(reader, MAX(letters, 1));
    take(reader, letters && str_starts(reader->rest, "*"));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (str_among(name, commands[i].names)) {
            commands[i].handle(reader, commands[i].detail);
            return;
        }
    if (add_symbol(reader, name))
        return;
    if (str_is(name, "\\"))
        end_line(reader);
    else if (str_is(name, "$"))
        writer_markup(cell_writer(reader), reader->writer.style & STYLE_CODE ? name : STR("\\$"));
    else if (!letters)
        writer_text(cell_writer(reader), name);
    else
        note_unknown(reader, name);
    if (str_among(name, "newcommand renewcommand"))
        on_dropped(reader, 2);
}

static void add_text(LatexReader *reader) {
    static const char *const ligatures[][2] = {{"---", "—"}, {"--", "–"}, {"``", "“"},
                                               {"''", "”"},  {"`", "‘"},  {"~", " "}};
    for (size_t i = 0; i < COUNT_OF(ligatures); i++)
        if (str_starts(reader->rest, ligatures[i][0]) &&
            !(reader->writer.style & STYLE_CODE && i < 2)) {
            take(reader, strlen(ligatures[i][0]));
            writer_text(cell_writer(reader), str_of(ligatures[i][1]));
            return;
        }
    size_t length = 1;
    while (length < reader->rest.len && !strchr("\\{}$%&\n-`'~", reader->rest.data[length]))
        length++;
    const Str text = take(reader, length);
    writer_text(str_trim(text).len ? cell_writer(reader) : &reader->writer, text);
}

/* After a line's end: an empty line ends the paragraph. */
static void start_line(LatexReader *reader, Spacing otherwise) {
    skip_blanks(reader);
    const bool empty = str_starts(reader->rest, "\n") || str_starts(reader->rest, "\r\n");
    writer_gap(&reader->writer, empty ? SPACING_PARAGRAPH : otherwise);
}

static void add_next(LatexReader *reader) {
    const char byte = reader->rest.data[0];
    const TexFormula formula = formula_at(reader->rest);
    if (formula.length) {
        take(reader, formula.length);
        add_formula(reader, formula.tex, formula.display);
    } else if (byte == '{') {
        convert(reader, take_argument(reader), 0);
    } else if (byte == '%' || byte == '\n') {
        take_until(reader, "\n");
        start_line(reader, byte == '%' ? SPACING_NONE : SPACING_SPACE);
    } else if (byte == '&') {
        take(reader, 1);
        writer_cell(cell_writer(reader));
    } else if (byte == '\\') {
        take(reader, 1);
        add_command(reader);
    } else {
        add_text(reader);
    }
}

/* One group: styles that start inside it end with it. */
static void convert(LatexReader *reader, Str latex, unsigned style) {
    if (reader->depth == MOST_DEPTH) {
        writer_text(cell_writer(reader), latex);
        return;
    }
    const Str rest = reader->rest;
    const unsigned outer_style = reader->writer.style;
    reader->writer.style |= style;
    reader->depth++;
    for (reader->rest = latex; reader->rest.len;)
        add_next(reader);
    reader->depth--;
    reader->writer.style = outer_style;
    reader->rest = rest;
}

void markdown_from_latex(Buf *out, Str latex, Arena *arena, Words *unknown) {
    AUTO(buf_free) Buf markdown = {0};
    LatexReader reader = {.writer = {.out = &markdown}, .arena = arena, .unknown = unknown};
    convert(&reader, latex, 0);
    writer_finish(&reader.writer);
    buf_add(out, buf_str(&markdown));
}
