#include "markup/statement_parts.h"

#include <ctype.h>
#include <strings.h>

#include "markup/html_tokens.h"
#include "markup/markdown_writer.h"

/* A bold or bracketed line is a heading only if it names a part. */
enum { LONGEST_LABEL = 30, MERELY_MARKED = 7 };

/* Start as `(Lines){.rest = text}`. */
typedef struct {
    Str rest, line; /* `line` has its line end */
    size_t fence;   /* the length of the open fence */
    bool is_fence, is_code;
} Lines;

static size_t run_of(Str text, const char *bytes) {
    size_t length = 0;
    while (length < text.len && text.data[length] && strchr(bytes, text.data[length]))
        length++;
    return length;
}

static bool says(Str text, Str word) {
    return text.len == word.len && strncasecmp(text.data, word.data, word.len) == 0;
}

static bool next_line(Lines *lines) {
    const Str whole = lines->rest;
    if (!str_next(&lines->rest, '\n', &lines->line))
        return false;
    lines->line = str_slice(whole, 0, lines->line.len + 1);
    const Str text = str_trim(lines->line);
    const size_t run = MAX(run_of(text, "`"), run_of(text, "~"));
    lines->is_fence = lines->fence ? run >= lines->fence && run == text.len
                                   : run >= 3 && !str_find(str_slice(text, run, SIZE_MAX), "`");
    if (lines->is_fence)
        lines->fence = lines->fence ? 0 : run;
    lines->is_code = lines->fence || lines->is_fence;
    return true;
}

static void add_with_image_tags(Buf *out, Str line) {
    Str text;
    HtmlTag tag;
    while (html_next(&line, &text, &tag)) {
        buf_add(out, text);
        if (streq(tag.name, "img"))
            writer_image(&(MarkdownWriter){.out = out}, html_attribute(&tag, "src"),
                         html_attribute(&tag, "alt"));
        else
            buf_add(out, tag.source);
    }
    buf_add(out, text);
}

static void retarget_line(Buf *out, Str line, Retarget *retarget, void *context) {
    bool image = false;
    for (size_t at = 0; at < line.len; at++) {
        buf_putc(out, line.data[at]);
        const Str rest = str_slice(line, at, SIZE_MAX);
        image |= str_starts(rest, "![");
        if (!str_starts(rest, "](") || (at && line.data[at - 1] == '\\'))
            continue;
        const bool bracketed = str_starts(rest, "](<");
        const size_t length = strcspn(rest.data + 2 + bracketed, bracketed ? ">\n" : " )\r\n");
        const Str written = str_slice(rest, 2, length + 2 * (size_t)bracketed);
        const char *target = retarget(str_slice(written, bracketed, length), image, context);
        buf_putc(out, '(');
        buf_add(out, target ? str_of(target) : written);
        at += 1 + written.len;
        image = false;
    }
}

/* The target in `[label]: target "title"`; empty for any other line. */
static Str defined_target(Str line) {
    const char *colon = str_starts(line, "[") ? str_find(line, "]: ") : NULL;
    Str rest =
        str_trim(str_slice(line, colon ? (size_t)(colon - line.data) + 2 : SIZE_MAX, SIZE_MAX));
    Str target = STR("");
    str_next(&rest, ' ', &target);
    return !rest.len || str_starts(rest, "\"") ? target : STR("");
}

bool is_image_name(Str name) {
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".bmp"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const Str ending = str_of(endings[i]);
        if (says(str_slice(name, name.len - MIN(name.len, ending.len), SIZE_MAX), ending))
            return true;
    }
    return false;
}

void markdown_retarget(Buf *out, Str markdown, Retarget *retarget, void *context) {
    AUTO(buf_free) Buf line = {0};
    for (Lines lines = {.rest = markdown}; next_line(&lines);) {
        const Str defined = lines.is_code ? STR("") : defined_target(lines.line);
        const char *target =
            defined.len ? retarget(defined, is_image_name(defined), context) : NULL;
        if (target) {
            buf_add(out, str_take(&lines.line, (size_t)(defined.data - lines.line.data)));
            buf_puts(out, target);
            buf_add(out, str_slice(lines.line, defined.len, SIZE_MAX));
        } else if (lines.is_code) {
            buf_add(out, lines.line);
        } else {
            buf_truncate(&line, 0);
            add_with_image_tags(&line, lines.line);
            retarget_line(out, buf_str(&line), retarget, context);
        }
    }
}

char *markdown_target_name(Str target) {
    Buf name = {0};
    for (size_t i = str_starts(target, "./") ? 2 : 0; i < target.len && target.data[i] != '?';
         i++) {
        const Str digits = str_slice(target, i + 1, 2);
        const bool escape = target.data[i] == '%' && digits.len == 2 &&
                            isxdigit((uint8_t)digits.data[0]) && isxdigit((uint8_t)digits.data[1]);
        if (escape)
            buf_putc(&name, (char)strtol((char[]){digits.data[0], digits.data[1], 0}, NULL, 16));
        else
            buf_putc(&name, target.data[i]);
        i += escape ? 2 : 0;
    }
    return buf_take(&name);
}

static const struct {
    const char *heading;
    const char *others; /* separated by `|` */
} parts_named[PART_COUNT] = {
    [PART_DESCRIPTION] = {N_("Description"), "描述|问题描述"},
    [PART_INPUT] = {N_("Input"), "Input format|输入格式|输入描述"},
    [PART_OUTPUT] = {NC_("statement", "Output"), "Output format|输出格式|输出描述"},
    [PART_SAMPLE] = {N_("Sample"), "Samples|Example|Examples|输入输出样例"},
    [PART_HINT] = {N_("Hint"), "Hints|说明/提示"},
    [PART_SOURCE] = {NC_("statement", "Source"), ""},
};

const char *part_heading(StatementPart part, Lang lang) {
    return tr(lang, parts_named[part].heading);
}

/* PART_COUNT if the heading names no part. */
static StatementPart part_named(Str heading) {
    for (StatementPart part = 0; part < PART_COUNT; part++) {
        Str rest = str_of(parts_named[part].others), name;
        bool found = says(heading, str_of(part_heading(part, LANG_EN))) ||
                     says(heading, str_of(part_heading(part, LANG_ZH)));
        while (!found && str_next(&rest, '|', &name))
            found = says(heading, name);
        if (found)
            return part;
    }
    return PART_COUNT;
}

/* Such as `Example 2` or `输入样例 #1`. */
static bool leads_a_sample(Str heading) {
    return str_starts(heading, "Sample") || str_starts(heading, "Example") ||
           str_find(heading, "样例");
}

/* Without the marks that people put around a heading. */
static Str undecorated(Str text) {
    static const char *const marks[] = {"#", "*", ":", "：", "【", "】", "\u00A0", "\u3000"};
    for (size_t before = SIZE_MAX; text.len < before;) {
        before = text.len;
        text = str_trim(text);
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            const size_t length = strlen(marks[i]);
            str_take(&text, str_starts(text, marks[i]) ? length : 0);
            if (text.len >= length && str_is(str_slice(text, text.len - length, length), marks[i]))
                text.len -= length;
        }
    }
    return text;
}

/* The level of the heading on the present line, or 0. An underline becomes part of that line. */
static size_t take_heading(Lines *lines) {
    const Str line = lines->line;
    const size_t hashes = run_of(line, "#");
    if (lines->is_code || !str_trim(line).len || str_starts(line, "#include") ||
        str_starts(line, "#define"))
        return 0;
    if (hashes)
        return hashes;
    Lines ahead = *lines;
    const Str under = next_line(&ahead) ? str_trim(ahead.line) : STR("");
    if (under.len < 2 || MAX(run_of(under, "="), run_of(under, "-")) < under.len)
        return str_starts(line, "**") || str_starts(line, "【") ? MERELY_MARKED : 0;
    lines->rest = ahead.rest;
    lines->line.len += ahead.line.len;
    return under.data[0] == '=' ? 1 : 2;
}

void markdown_split(Str markdown, Buf parts[PART_COUNT]) {
    AUTO(buf_free) Buf definitions = {0};
    StatementPart part = PART_DESCRIPTION;
    bool first = true;
    for (Lines lines = {.rest = str_trim(markdown)}; next_line(&lines); first = false) {
        const Str heading = undecorated(lines.line);
        const size_t level = take_heading(&lines);
        const StatementPart named = level ? part_named(heading) : PART_COUNT;
        const bool labels_sample = part >= PART_SAMPLE &&
                                   (named == PART_INPUT || named == PART_OUTPUT) &&
                                   parts[named].len;
        if (named != PART_COUNT && !labels_sample) {
            part = named;
        } else if (!lines.is_code && defined_target(lines.line).len) {
            buf_add(&definitions, lines.line);
        } else if (!first || level != 1) {
            if (level && level != MERELY_MARKED && leads_a_sample(heading))
                part = PART_SAMPLE;
            else if (level && level <= 2 && part > PART_INPUT && !labels_sample)
                part = PART_HINT;
            buf_add(&parts[part], lines.line);
        }
    }
    /* Each part is drawn alone, and any of them may use a link's definition. */
    for (part = 0; definitions.len && part < PART_SOURCE; part++)
        buf_printf(&parts[part], "\n\n%s\n", definitions.data);
}

Str markdown_after_sample(Str markdown) {
    size_t fences = 0;
    for (Lines lines = {.rest = markdown}; next_line(&lines);) {
        fences += lines.is_fence;
        if (fences == 4)
            return lines.rest;
        if (!lines.is_code && lines.line.len > LONGEST_LABEL)
            break;
    }
    return markdown;
}

Lang text_language(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if ((uint8_t)text.data[i] >= 0xE4 && (uint8_t)text.data[i] <= 0xE9)
            return LANG_ZH;
    return LANG_EN;
}
