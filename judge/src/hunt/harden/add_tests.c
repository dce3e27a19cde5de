/* Writes proposed tests into a problem. */
#include <unistd.h>

#include "base/file.h"
#include "config/extends.h"
#include "config/problem_file.h"
#include "hunt/harden/harden.h"
#include "hunt/harden/yaml_edit.h"
#include "input_format/recipe.h"
#include "testgen/testdata.h"

enum {
    MOST_FILE_BYTES = 64 * MIB,
    MOST_INLINE_BYTES = 200, /* a longer input gets a file of its own */
};

typedef struct {
    const Problem *problem;
    Arena arena;
    char *folder_path; /* the folder of the problem's file */
    Buf saved;         /* that file as it is */
    Encoding encoding;
    Buf text;     /* as it will be, in UTF-8 */
    Words groups; /* the names in `text` */
    Words made;   /* files that go again on a failure */
} ProblemEdit;

static void edit_free(ProblemEdit *edit) {
    for (size_t i = edit->made.count; i-- > 0;)
        remove(edit->made.items[i]);
    arena_free(&edit->arena);
    free(edit->folder_path);
    buf_free(&edit->saved);
    buf_free(&edit->text);
}

static bool read_text(const char *path, Buf *saved, Buf *text, Encoding *encoding, Error *error) {
    if (!file_read(path, MOST_FILE_BYTES, saved, error))
        return false;
    *encoding = text_decode(text, buf_str(saved));
    return true;
}

/* What leads from one folder to another: empty, or ending in a slash. */
static const char *relative_path(Arena *arena, const char *from, const char *to) {
    AUTO_FREE char *start = realpath(from, NULL);
    AUTO_FREE char *goal = realpath(to, NULL);
    AUTO(buf_free) Buf path = {0};
    if (!start || !goal)
        return "";
    while (start[0] && !path_is_under(goal, start)) {
        *strrchr(start, '/') = '\0';
        buf_puts(&path, "../");
    }
    const char *rest = goal + strlen(start);
    rest += rest[0] == '/';
    return arena_printf(arena, "%s%s%s", buf_str(&path).data, rest, rest[0] ? "/" : "");
}

static const ListPath group_list = {.entry = TOP_LEVEL, .key = "tests"};

static bool insert_group(ProblemEdit *edit, size_t after, const char *name, Error *error) {
    return yaml_list_insert(&edit->text, group_list, after,
                            arena_printf(&edit->arena, "group: %s", name), error);
}

/* Makes the file state its groups itself. A list that it stated would replace an inherited one, so
 * that is copied in. */
static bool state_groups(ProblemEdit *edit, Error *error) {
    static const char *const path_keys[] = {"generator", "files", NULL};
    const Problem *problem = edit->problem;
    Arena *arena = &edit->arena;
    const Yaml *root = extends_load(arena, problem->file, &(Words){0}, error);
    if (!root)
        return false;
    const Yaml *tests = yaml_get(root, "tests");
    if (!tests || !tests->count)
        return insert_group(edit, 0, problem->groups.items[0].name, error);
    if (streq(tests->place.file, problem->file))
        return true;
    AUTO(buf_free) Buf saved = {0};
    AUTO(buf_free) Buf text = {0};
    AUTO_FREE char *origin = path_folder(tests->place.file);
    return read_text(tests->place.file, &saved, &text, &(Encoding){0}, error) &&
           yaml_list_copy(&edit->text, buf_str(&text), "tests", path_keys,
                          relative_path(arena, edit->folder_path, origin), error);
}

static bool owns_inputs(const Group *group) {
    return group->recipe && group->recipe->owns;
}

/* The new group goes before those at the end that own inputs: the first failure is the verdict, so
 * a setter puts disputed tests last. */
static bool list_groups(ProblemEdit *edit, const Hardening *hardening, Error *error) {
    const Group *groups = edit->problem->groups.items;
    const size_t count = edit->problem->groups.count;
    bool needed = false;
    for (size_t i = 0; i < hardening->proposals.count; i++)
        needed |= streq(hardening->proposals.items[i].group, HARDENED_GROUP);
    for (size_t i = 0; i < count; i++)
        needed &= !streq(groups[i].name, HARDENED_GROUP);
    size_t after = count;
    while (after > 1 && owns_inputs(&groups[after - 1]))
        after--;
    for (size_t i = 0; i < count; i++) {
        ARENA_PUSH(&edit->arena, &edit->groups, groups[i].name);
        if (needed && i + 1 == after)
            ARENA_PUSH(&edit->arena, &edit->groups, HARDENED_GROUP);
    }
    return !needed || insert_group(edit, after, HARDENED_GROUP, error);
}

/* Gives the new file's path from the problem's folder. */
static const char *save_input(ProblemEdit *edit, Str input, Error *error) {
    Arena *arena = &edit->arena;
    const HashHex hex = hash_hex(hash_bytes(input));
    const char *folder = arena_take(arena, path_join(edit->folder_path, HARDENED_GROUP));
    const char *name = arena_printf(arena, HARDENED_GROUP "/%.12s.in", hex.text), *path;
    /* A file of that name may have been edited since an earlier hardening. */
    for (unsigned copy = 2; is_file(path = arena_take(arena, path_join(edit->folder_path, name)));
         copy++)
        name = arena_printf(arena, HARDENED_GROUP "/%.12s-%u.in", hex.text, copy);
    if (!is_folder(folder) && !is_file(folder))
        ARENA_PUSH(arena, &edit->made, folder);
    ARENA_PUSH(arena, &edit->made, path);
    return folder_make(folder, error) && file_write(path, input, error) ? name : NULL;
}

static bool add_test(ProblemEdit *edit, const Proposal *proposal, Error *error) {
    ListPath path = {.outer = "tests", .key = "cases"};
    while (!streq(edit->groups.items[path.entry], proposal->group))
        path.entry++;
    Str value = proposal->input;
    if (value.len > MOST_INLINE_BYTES) {
        path.key = "files";
        value = str_of(save_input(edit, value, error));
        if (!value.len)
            return false;
    } else if (value.len > 1 && memchr(value.data, '\n', value.len) == &value.data[value.len - 1]) {
        value.len--; /* A case gets its last newline back. */
    }
    AUTO(buf_free) Buf item = {0};
    yaml_add_quoted(&item, value);
    return yaml_list_insert(&edit->text, path, SIZE_MAX, item.data, error);
}

static size_t count_steps(const Problem *problem) {
    size_t steps = 0;
    for (size_t i = 0; i < problem->groups.count; i++)
        if (problem->groups.items[i].recipe)
            steps += problem->groups.items[i].recipe->steps.count;
    return steps;
}

static void problem_release(Problem **problem) {
    problem_free(*problem);
}

/* The new text is tried under another name, beside the old so that its paths mean the same. */
static bool write_data(Engine *engine, ProblemEdit *edit, Str bytes, size_t added, Error *error) {
    const char *temporary =
        arena_printf(&edit->arena, "%s/.hardened-%d.yaml", edit->folder_path, (int)getpid());
    AUTO(problem_release)
    Problem *edited =
        file_write(temporary, bytes, error) ? problem_load(temporary, NULL, error) : NULL;
    unlink(temporary);
    if (!edited)
        return false;
    if (count_steps(edited) != count_steps(edit->problem) + added)
        return fail_user(error, "its layout is one that cannot be edited");
    edited->file = edit->problem->file;
    edited->name = edit->problem->name;
    DataReport report = {0};
    return testdata_write(engine, edited, &edit->arena, &report, error);
}

static bool apply_edit(Engine *engine, ProblemEdit *edit, const Hardening *hardening,
                       Error *error) {
    const char *file = edit->problem->file;
    if (!read_text(file, &edit->saved, &edit->text, &edit->encoding, error) ||
        !state_groups(edit, error) || !list_groups(edit, hardening, error))
        return false;
    for (size_t i = 0; i < hardening->proposals.count; i++)
        if (!add_test(edit, &hardening->proposals.items[i], error))
            return false;
    AUTO(buf_free) Buf bytes = {0};
    yaml_encode_as_saved(&bytes, buf_str(&edit->text), buf_str(&edit->saved), edit->encoding);
    /* A link stays a link. */
    AUTO_FREE char *real = realpath(file, NULL);
    if (!real || access(real, W_OK) != 0)
        return fail_errno(error, "cannot write it");
    if (!write_data(engine, edit, buf_str(&bytes), hardening->proposals.count, error) ||
        !file_write(real, buf_str(&bytes), error))
        return false;
    edit->made.count = 0;
    return true;
}

bool harden_write(Engine *engine, const Problem *problem, const Hardening *hardening,
                  Error *error) {
    AUTO(edit_free)
    ProblemEdit edit = {.problem = problem, .folder_path = path_folder(problem->file)};
    return apply_edit(engine, &edit, hardening, error) ||
           fail_within(error, "%s is unchanged", problem->file);
}
