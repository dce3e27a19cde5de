#include "handins/match/gradescope_export.h"

#include "base/path.h"
#include "base/yaml.h"
#include "config/datetime.h"
#include "handins/match/teams.h"

/* The file also holds all that the autograder printed on every attempt: too much to keep, with
 * bytes that no text may hold. So only the lines that we need go to the YAML parser. */
typedef struct {
    Buf *text; /* of one submission */
    unsigned line;
    size_t indent; /* of its keys */
    bool keeping;
} MetadataLines;

/* Ruby's symbols start with a colon. */
static const Yaml *value_of(const Yaml *map, const char *symbol) {
    const Yaml *value = yaml_get(map, symbol);
    return value ? value : yaml_get(map, symbol + 1);
}

static const char *text_of(Arena *arena, const Yaml *map, const char *symbol) {
    const Yaml *value = value_of(map, symbol);
    return str_copy(arena, str_trim(str_of(value ? value->text : ""))).data;
}

static bool add_entry(Arena *arena, const char *file, const MetadataLines *extract,
                      GradescopeEntries *entries, Error *error) {
    if (!extract->text->len)
        return true;
    AUTO(arena_free) Arena local = {0};
    const Place place = {file, extract->line, 0};
    const Yaml *root = yaml_parse(&local, file, buf_str(extract->text), &(Error){0});
    if (!root || root->kind != YAML_MAP || root->count != 1)
        return fail_at(error, place, "cannot read this submission's entry; export it again");
    GradescopeEntry entry = {.folder = arena_strdup(arena, root->keys[0]->text)};
    const char *time = text_of(&local, root->items[0], ":created_at");
    if (*time && !datetime_parse(time, DATETIME_EXACT, &entry.submitted))
        return fail_at(error, place,
                       "cannot read the time `%s`; write a time such as 2026-03-04 22:00 or "
                       "2026-03-04T22:00+08:00",
                       time);
    entry.has_offset = datetime_has_offset(time);
    const Yaml *people = value_of(root->items[0], ":submitters");
    for (size_t i = 0; people && people->kind == YAML_LIST && i < people->count; i++) {
        const Submitter submitter = {text_of(arena, people->items[i], ":name"),
                                     text_of(arena, people->items[i], ":sid"),
                                     text_of(arena, people->items[i], ":email")};
        if (*submitter.name || *submitter.number || *submitter.email)
            ARENA_PUSH(arena, &entry.submitters, submitter);
    }
    ARENA_PUSH(arena, entries, entry);
    return true;
}

static void add_line(MetadataLines *extract, const char *line) {
    const size_t indent = strspn(line, " ");
    const char *key = line + indent + (line[indent] == ':');
    if (!extract->text->len || !indent || is_space(line[indent]))
        return;
    extract->indent = extract->indent ? extract->indent : indent;
    if (indent == extract->indent && line[indent] != '-')
        extract->keeping = starts_with(key, "submitters:") || starts_with(key, "created_at:");
    if (extract->keeping)
        buf_puts(extract->text, line);
}

bool gradescope_read_metadata(Arena *arena, const char *file, FILE *in, GradescopeEntries *entries,
                              Error *error) {
    AUTO(buf_free) Buf text = {0};
    MetadataLines extract = {.text = &text};
    AUTO_FREE char *line = NULL;
    size_t capacity = 0;
    for (unsigned number = 1; getline(&line, &capacity, in) > 0; number++) {
        const char *start = line + (starts_with(line, "\uFEFF") ? strlen("\uFEFF") : 0);
        if (!starts_with(start, "submission_")) {
            add_line(&extract, line);
            continue;
        }
        if (!add_entry(arena, file, &extract, entries, error))
            return false;
        buf_truncate(&text, 0);
        extract = (MetadataLines){.text = &text, .line = number};
        buf_puts(&text, start);
    }
    return add_entry(arena, file, &extract, entries, error);
}

static bool is_metadata(const HandIn *hand_in) {
    return hand_in->is_lone_file && streq(path_base(hand_in->shown), GRADESCOPE_METADATA);
}

/* Adds its entries, and their places under the paths of their folders. */
static bool load_metadata(Arena *arena, const HandIn *metadata, GradescopeEntries *entries,
                          Index *folders, Error *error) {
    const HandInFile *file = &metadata->files.items[0];
    FILE *in = file->path && !file->flaw ? fopen(file->path, "re") : NULL;
    if (!in)
        return fail_user(error, "cannot read %s, which says whose each hand-in is", file->shown);
    const size_t first = entries->count;
    const bool whole = gradescope_read_metadata(arena, file->shown, in, entries, error);
    fclose(in);
    for (size_t i = first; i < entries->count; i++)
        index_add(arena, folders,
                  arena_printf(arena, "%s%s", metadata->home, entries->items[i].folder), i);
    return whole;
}

static void label_with(Arena *arena, const StudentIndex *students, Submitter submitter,
                       Label *label) {
    const char *login = login_of(arena, submitter.email);
    const StudentMatch by_number = student_index_find(students, submitter.number);
    const StudentMatch by_login = student_index_find(students, login);
    /* Students may type their own number and name, but the address is their account. */
    const bool is_known =
        by_login.count == 1 && (!by_number.count || by_number.students[0] == by_login.students[0]);
    label->naming = BY_GRADESCOPE;
    label->number = is_known ? login : submitter.number;
    label->name = is_known                               ? ""
                  : *submitter.name || *submitter.number ? submitter.name
                                                         : submitter.email;
    label->platform_id = submitter.email;
}

bool gradescope_label_hand_ins(Arena *arena, const StudentIndex *students, HandIns *hand_ins,
                               Error *error) {
    GradescopeEntries entries = {0};
    Index folders = {0};
    for (size_t i = 0; i < hand_ins->count; i++)
        if (is_metadata(&hand_ins->items[i]) &&
            !load_metadata(arena, &hand_ins->items[i], &entries, &folders, error))
            return false;
    if (!entries.count)
        return true;
    index_sort(&folders);
    HandIns labelled = {0};
    for (size_t i = 0; i < hand_ins->count; i++) {
        const HandIn *hand_in = &hand_ins->items[i];
        const Index found = index_find(folders, hand_in->shown);
        const GradescopeEntry entry =
            found.count ? entries.items[found.items[0].value] : (GradescopeEntry){0};
        for (size_t k = 0; k < entry.submitters.count; k++) {
            HandIn copy = teams_copy_hand_in(arena, hand_in);
            label_with(arena, students, entry.submitters.items[k], &copy.label);
            copy.label.submitted = entry.submitted;
            copy.label.has_offset = entry.has_offset;
            copy.label.is_joint = entry.submitters.count > 1;
            ARENA_PUSH(arena, &labelled, copy);
        }
        if (!entry.submitters.count && !is_metadata(hand_in))
            ARENA_PUSH(arena, &labelled, *hand_in);
    }
    *hand_ins = labelled;
    return true;
}
