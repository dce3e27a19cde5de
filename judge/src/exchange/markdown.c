#include "exchange/markdown.h"

#include <ctype.h>
#include <strings.h>

#include "exchange/html.h"
#include "exchange/prose.h"

enum { LONGEST_LABEL = 30 };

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
    Tag tag;
    for (Str before = line; html_next(&line, &text, &tag); before = line) {
        const bool image = streq(tag.name, "img");
        buf_add(out, image ? text : str_slice(before, 0, before.len - line.len));
        if (image)
            prose_image(&(Prose){.out = out}, html_attribute(&tag, "src"),
                        html_attribute(&tag, "alt"));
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

void markdown_retarget(Buf *out, Str markdown, Retarget *retarget, void *context) {
    AUTO(buf_free) Buf line = {0};
    for (Lines lines = {.rest = markdown}; next_line(&lines);) {
        buf_truncate(&line, 0);
        if (lines.is_code)
            buf_add(out, lines.line);
        else
            add_with_image_tags(&line, lines.line);
        retarget_line(out, buf_str(&line), retarget, context);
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
    Phrase heading;
    const char *others; /* separated by `|` */
} parts_named[PART_COUNT] = {
    [PART_DESCRIPTION] = {{"Description", "题目描述"}, "描述|问题描述"},
    [PART_INPUT] = {{"Input", "输入"}, "Input format|输入格式|输入描述"},
    [PART_OUTPUT] = {{"Output", "输出"}, "Output format|输出格式|输出描述"},
    [PART_SAMPLE] = {{"Sample", "样例"}, "Samples|Example|Examples|输入输出样例"},
    [PART_HINT] = {{"Hint", "提示"}, "Hints|说明/提示"},
    [PART_SOURCE] = {{"Source", "来源"}, ""},
};

const char *part_heading(Part part, Lang lang) {
    return phrase_in(parts_named[part].heading, lang);
}

static bool says(Str heading, Str name) {
    return heading.len == name.len && strncasecmp(heading.data, name.data, name.len) == 0;
}

/* PART_COUNT if the heading names no part. */
static Part part_named(Str heading) {
    for (Part part = 0; part < PART_COUNT; part++) {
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

void markdown_split(Str markdown, Buf parts[PART_COUNT]) {
    Part part = PART_DESCRIPTION;
    bool first = true;
    for (Lines lines = {.rest = str_trim(markdown)}; next_line(&lines); first = false) {
        const size_t level = lines.is_code ? 0 : run_of(lines.line, "#");
        const Str heading = str_trim(str_slice(lines.line, level, SIZE_MAX));
        const Part named = level ? part_named(heading) : PART_COUNT;
        if (named != PART_COUNT) {
            part = named;
        } else if (!first || level != 1) {
            if (level && (str_starts(heading, "Sample") || str_starts(heading, "样例")))
                part = PART_SAMPLE;
            else if (level && level <= 2 && part > PART_INPUT)
                part = PART_HINT;
            buf_add(&parts[part], lines.line);
        }
    }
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
