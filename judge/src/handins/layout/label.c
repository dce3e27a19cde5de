#include "handins/layout/label.h"

#include <ctype.h>

#include "config/datetime.h"
#include "handins/words.h"

static size_t digits_before(const char *start, const char *end) {
    const char *at = end;
    while (at > start && is_digit(at[-1]))
        at--;
    return (size_t)(end - at);
}

/* `Ann Lee_48213_assignsubmission_file`, then nothing, `_`, or `_sum.c`. */
static bool read_moodle(Arena *arena, const char *name, Label *label) {
    const char *mark = strstr(name, "_assignsubmission_");
    if (!mark)
        return false;
    const char *id = mark - digits_before(name, mark),
               *plugin = mark + strlen("_assignsubmission_");
    if (id == name || id[-1] != '_')
        id = mark + 1; /* a team without a number */
    const char *after = strchrnul(plugin, '_');
    label->naming = BY_MOODLE;
    label->name = arena_copy(arena, name, (size_t)(id - 1 - name));
    label->platform_id = arena_copy(arena, id, strspn(id, DIGITS));
    label->own_name = (size_t)(after - name) + (*after == '_');
    label->is_anonymous =
        str_among(str_of(label->name), "Participant Participante Partecipante Teilnehmerin "
                                       "Deelnemer Участник 参与者 参与人 參與者 参加者");
    if (label->is_anonymous)
        label->name = arena_printf(arena, "%s %s", label->name, label->platform_id);
    return true;
}

/* `Lab 3_20230101_attempt_2026-03-04-21-15-09`, then `_sum.c`, or `.txt` for the receipt. */
static bool read_blackboard(Arena *arena, const char *name, Label *label) {
    const size_t stamp_length = strlen("2026-03-04-21-15-09");
    for (const char *mark = name; (mark = strstr(mark, "_attempt_")); mark++) {
        const char *stamp = mark + strlen("_attempt_");
        if (strspn(stamp, DIGITS "-") != stamp_length ||
            !datetime_parse(arena_copy(arena, stamp, stamp_length), DATETIME_EXACT,
                            &label->submitted))
            continue;
        const char *gap = memrchr(name, '_', (size_t)(mark - name)), *user = gap ? gap + 1 : name;
        label->naming = BY_BLACKBOARD;
        label->number = arena_copy(arena, user, (size_t)(mark - user));
        label->own_name = (size_t)(stamp - name) + stamp_length + (stamp[stamp_length] == '_');
        return true;
    }
    return false;
}

/* What ends a Canvas name: `88213_sum.c`, or `text.html` and `link.html`, which have no number. */
static bool is_online_text(const char *file) {
    return streq(file, "text.html") || streq(file, "link.html");
}

static bool read_canvas_file(const char *name, const char *file, bool late, Label *label) {
    const size_t digits = strspn(file, DIGITS);
    if (!is_online_text(file) && !(digits && file[digits] == '_'))
        return false;
    label->naming = BY_CANVAS;
    label->marked_late = late;
    label->has_late_marks = true;
    label->dashed_copies = true;
    label->own_name = (size_t)(file - name) + (digits ? digits + 1 : 0);
    return true;
}

/* `leeann_4021_88213_sum.c`, with `LATE_` before the first number. Names typed by hand can come
 * close, so this asks for all that Canvas guarantees. */
static bool read_canvas(Arena *arena, const char *name, Label *label) {
    const char *end = name;
    while (islower((uint8_t)*end) || is_digit(*end) || (uint8_t)*end >= 0x80 ||
           (*end == '_' && islower((uint8_t)end[1])))
        end++;
    const bool late = starts_with(end, "_LATE_");
    if (*end != '_' || end == name)
        return false;
    const char *user = end + (late ? strlen("_LATE_") : 1), *file = user + strspn(user, DIGITS);
    if (file == user || *file++ != '_')
        return false;
    const size_t user_digits = (size_t)(file - 1 - user);
    /* Some schools put the student number in front of the name. */
    const size_t leading = strspn(name, DIGITS);
    const bool is_name = !leading || (leading >= STUDENT_NUMBER_DIGITS && name[leading] != '_');
    const bool are_ids =
        user_digits >= 2 && strspn(file, DIGITS) >= 3 && *user != '0' && *file != '0';
    if (!(late || is_online_text(file) || (is_name && are_ids)) ||
        !read_canvas_file(name, file, late, label))
        return false;
    label->name = arena_copy(arena, name, (size_t)(end - name));
    label->platform_id = arena_copy(arena, user, user_digits);
    return true;
}

/* `anon_aB3xZ_88213_sum.c`, with `LATE_` in front. */
static bool read_anonymous_canvas(Arena *arena, const char *name, Label *label) {
    enum { ID_LENGTH = 5 };
    const bool late = starts_with(name, "LATE_");
    const char *start = name + (late ? strlen("LATE_") : 0);
    if (!starts_with(start, "anon_"))
        return false;
    const char *id = start + strlen("anon_"), *end = id;
    while (is_letter(*end) || is_digit(*end))
        end++;
    if (end - id != ID_LENGTH || *end != '_' || !read_canvas_file(name, end + 1, late, label))
        return false;
    label->name = label->platform_id = arena_copy(arena, start, (size_t)(end - start));
    label->is_anonymous = true;
    return true;
}

static bool drop_end(Str *text, const char *end) {
    const size_t length = strlen(end);
    const bool found =
        text->len > length && memcmp(text->data + text->len - length, end, length) == 0;
    text->len -= found ? length : 0;
    return found;
}

/* One or two digits between `open` and `close`. */
static bool drop_count(Str *text, const char *open, const char *close, unsigned *count) {
    Str rest = *text;
    if (!drop_end(&rest, close))
        return false;
    const size_t digits = digits_before(rest.data, rest.data + rest.len);
    rest.len -= digits;
    const char *number = rest.data + rest.len;
    if (digits < 1 || digits > 2 || !drop_end(&rest, open))
        return false;
    *count = (unsigned)(digits == 1 ? number[0] - '0' : (number[0] - '0') * 10 + number[1] - '0');
    *text = rest;
    return true;
}

/* Canvas counts up to `-7`, and then makes up a UUID. */
static bool drop_uuid(Str *text, unsigned *count) {
    static const char shape[] = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const size_t length = strlen(shape);
    if (text->len <= length)
        return false;
    const char *end = text->data + text->len - length;
    for (size_t i = 0; i < length; i++)
        if (shape[i] == '-' ? end[i] != '-' : !isxdigit((uint8_t)end[i]))
            return false;
    text->len -= length;
    *count = 8;
    return true;
}

size_t copy_suffix(Str stem, bool dashed, unsigned *copy) {
    Str rest = stem;
    *copy = 0;
    if (dashed && !drop_uuid(&rest, copy))
        drop_count(&rest, "-", "", copy);
    unsigned inner = 0;
    if (drop_count(&rest, "(", ")", &inner) || drop_count(&rest, "（", "）", &inner))
        drop_end(&rest, " ");
    *copy += inner;
    static const char *const words[] = {" - Copy",  " copy",     " - 副本",   "的副本",
                                        " - 複製",  " - コピー", " - 복사본", " - Kopie",
                                        " Kopie",   " - Copie",  " copie",    " - copia",
                                        " - Copia", " copia",    " - Cópia",  " — копия"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (drop_end(&rest, words[i]))
            *copy = MAX(*copy, 1);
    return stem.len - rest.len;
}

Label blank_label(Naming naming) {
    return (Label){.naming = naming, .number = "", .name = "", .platform_id = ""};
}

Label label_read(Arena *arena, const char *name, size_t stem) {
    Label label = blank_label(BY_HAND);
    if (!read_moodle(arena, name, &label) && !read_blackboard(arena, name, &label) &&
        !read_anonymous_canvas(arena, name, &label) && !read_canvas(arena, name, &label))
        label.name =
            arena_copy(arena, name, stem - copy_suffix((Str){name, stem}, false, &label.copy));
    return label;
}

static const struct {
    const char *placeholder, *regex;
} fields[PATTERN_FIELDS] = {
    [PATTERN_NUMBER] = {"{number}", "([A-Za-z0-9]+)"},
    [PATTERN_NAME] = {"{name}", "([^/]+)"},
    [PATTERN_TIME] = {"{time}", "([0-9]{4}[-0-9T_:. ]{4,15})"},
};

enum { LONGEST_PATTERN = 200 };

static bool add_field(Pattern *pattern, const char **text, Buf *regex, Error *error) {
    size_t group = 2; /* the first is the start of a path's part */
    for (size_t field = 0; field < PATTERN_FIELDS; field++)
        group += pattern->groups[field] != 0;
    for (size_t field = 0; field < PATTERN_FIELDS; field++) {
        if (starts_with(*text, fields[field].placeholder) && !pattern->groups[field]) {
            pattern->groups[field] = group;
            buf_puts(regex, fields[field].regex);
            *text += strlen(fields[field].placeholder);
            return true;
        }
    }
    return fail_user(error, "--pattern takes {number}, {name} and {time} once each, not `%s`",
                     *text);
}

bool pattern_compile(Pattern *pattern, const char *text, Error *error) {
    if (strlen(text) > LONGEST_PATTERN)
        return fail_user(error, "--pattern has more than %d bytes", LONGEST_PATTERN);
    /* The hand-in is the folder or file with the last field. What follows is inside it, or is its
     * ending, and the files that come with a source need not match that. */
    const char *brace = strrchr(text, '}'), *end = brace ? strchrnul(brace, '/') : text;
    if (brace && !*end && strchr(brace, '.'))
        end = strchr(brace, '.');
    AUTO(buf_free) Buf regex = {0};
    buf_puts(&regex, "(^|/)");
    while (text < end) {
        if (*text == '{') {
            if (!add_field(pattern, &text, &regex, error))
                return false;
        } else if (*text == '*') {
            buf_puts(&regex, "[^/]*");
            text += strspn(text, "*");
        } else {
            buf_printf(&regex, strchr("\\.[()+?|^$", *text) ? "\\%c" : "%c", *text);
            text++;
        }
    }
    buf_putc(&regex, '$');
    if (!pattern->groups[PATTERN_NUMBER] && !pattern->groups[PATTERN_NAME])
        return fail_user(error, "--pattern needs {number} or {name}, as in `*_{number}_{name}`");
    pattern->compiled = regcomp(&pattern->regex, regex.data, REG_EXTENDED) == 0;
    return pattern->compiled || fail_user(error, "cannot use that --pattern");
}

bool pattern_read(Arena *arena, const Pattern *pattern, const char *path, Label *label) {
    regmatch_t groups[PATTERN_FIELDS + 2];
    if (!pattern->compiled || regexec(&pattern->regex, path, COUNT_OF(groups), groups, 0) != 0)
        return false;
    const char *texts[PATTERN_FIELDS];
    for (size_t field = 0; field < PATTERN_FIELDS; field++) {
        const regmatch_t group = groups[pattern->groups[field]];
        const size_t length = pattern->groups[field] ? (size_t)(group.rm_eo - group.rm_so) : 0;
        texts[field] = arena_copy(arena, path + group.rm_so, length);
    }
    *label = blank_label(BY_PATTERN);
    label->number = texts[PATTERN_NUMBER];
    label->name = texts[PATTERN_NAME];
    label->has_offset = datetime_has_offset(texts[PATTERN_TIME]);
    return !*texts[PATTERN_TIME] ||
           datetime_parse(texts[PATTERN_TIME], DATETIME_EXACT, &label->submitted);
}

void pattern_free(Pattern *pattern) {
    if (pattern->compiled)
        regfree(&pattern->regex);
    pattern->compiled = false;
}
