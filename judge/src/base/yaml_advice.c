#include "base/yaml_advice.h"

static Str line_at(Str text, unsigned number) {
    Str line = STR("");
    while (number && str_next(&text, '\n', &line))
        number--;
    return number ? STR("") : line;
}

/* The usual ways in which an editor or an input method breaks a line that looks right. */
static const char *unseen_fault(Str line) {
    if (str_starts(line, "```"))
        return N_("remove the Markdown fence, the lines of ```");
    if (str_find(line, "\t"))
        return N_("indent with spaces, not tabs");
    if (str_find(line, "："))
        return N_("this line has a full-width colon: write `: `");
    if (str_find(line, "\u3000") || str_find(line, "\u00A0"))
        return N_("this line has a full-width or no-break space: use plain spaces");
    return NULL;
}

static bool has_bare_colon(Str line) {
    line = str_trim(line);
    return str_find(line, ":") && !str_find(line, ": ") && !str_find(line, "#") &&
           line.data[line.len - 1] != ':';
}

static bool needs_quotes(Str line) {
    const char *colon = str_find(line, ": ");
    if (!colon)
        return false;
    const Str value = str_trim(str_slice(line, (size_t)(colon - line.data) + 2, SIZE_MAX));
    return !str_starts(value, "{") &&
           (str_find(value, ": ") || (str_starts(value, "[") && str_find(value, "] ")));
}

Message yaml_advice(Str text, Place place, unsigned opened, bool in_flow) {
    /* A key with no proper colon reads as text, and the next key is blamed. */
    const Str line = line_at(text, place.line), before = line_at(text, place.line - 1);
    const char *unseen = unseen_fault(line) ?: unseen_fault(line_at(text, opened)) ?: unseen_fault(before);
    if (unseen)
        return (Message){unseen};
    if (in_flow && str_starts(str_slice(line, place.column - 1, 1), "["))
        return MSG("inside [...] or {...}, quote text that has brackets, as in \"a[n]\"");
    if (has_bare_colon(before))
        return MSG("the line before needs a space after its colon");
    return needs_quotes(line) ? MSG("put quotes around a text that holds `: ` or starts with `[`")
                              : (Message){0};
}
