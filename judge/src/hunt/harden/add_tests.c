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
    char *home; /* the folder of the problem's file */
    Buf saved;  /* that file as it is */
    Encoding encoding;
    Buf text;     /* as it will be, in UTF-8 */
    Words groups; /* the names in `text` */
    Words made;   /* files that go again on a failure */
} Amendment;

static void amendment_free(Amendment *amendment) {
    for (size_t i = amendment->made.count; i-- > 0;)
        remove(amendment->made.items[i]);
    arena_free(&amendment->arena);
    free(amendment->home);
    buf_free(&amendment->saved);
    buf_free(&amendment->text);
}

static bool read_text(const char *path, Buf *saved, Buf *text, Encoding *encoding, Error *error) {
    if (!file_read(path, MOST_FILE_BYTES, saved, error))
        return false;
    *encoding = text_decode(text, buf_str(saved));
    return true;
}

static void encode(const Amendment *amendment, Buf *out) {
    const Str saved = buf_str(&amendment->saved), text = buf_str(&amendment->text);
    const ByteOrderMark mark = text_mark(saved);
    buf_add(out, str_slice(saved, 0, mark.length));
    if (mark.utf16 || amendment->encoding == ENCODING_GBK)
        text_convert(out, text, "UTF-8", mark.utf16 ?: "GB18030");
    else
        buf_add(out, text);
}

/* What leads from one folder to another: empty, or ending in a slash. */
static const char *way_between(Arena *arena, const char *from, const char *to) {
    AUTO_FREE char *start = realpath(from, NULL);
    AUTO_FREE char *goal = realpath(to, NULL);
    AUTO(buf_free) Buf way = {0};
    if (!start || !goal)
        return "";
    while (start[0] && !path_is_under(goal, start)) {
        *strrchr(start, '/') = '\0';
        buf_puts(&way, "../");
    }
    const char *rest = goal + strlen(start);
    rest += rest[0] == '/';
    return arena_printf(arena, "%s%s%s", buf_str(&way).data, rest, rest[0] ? "/" : "");
}

static const ListPath group_list = {.entry = TOP_LEVEL, .key = "tests"};

static bool insert_group(Amendment *amendment, size_t after, const char *name, Error *error) {
    return yaml_list_insert(&amendment->text, group_list, after,
                            arena_printf(&amendment->arena, "group: %s", name), error);
}

/* Makes the file state its groups itself. A list that it stated would replace an inherited one, so
 * that is copied in. */
static bool own_groups(Amendment *amendment, Error *error) {
    static const char *const path_keys[] = {"generator", "files", NULL};
    const Problem *problem = amendment->problem;
    Arena *arena = &amendment->arena;
    const Yaml *root = extends_load(arena, problem->file, &(Words){0}, error);
    if (!root)
        return false;
    const Yaml *tests = yaml_get(root, "tests");
    if (!tests || !tests->count)
        return insert_group(amendment, 0, problem->groups.items[0].name, error);
    if (streq(tests->place.file, problem->file))
        return true;
    AUTO(buf_free) Buf saved = {0};
    AUTO(buf_free) Buf text = {0};
    AUTO_FREE char *origin = path_folder(tests->place.file);
    return read_text(tests->place.file, &saved, &text, &(Encoding){0}, error) &&
           yaml_list_copy(&amendment->text, buf_str(&text), "tests", path_keys,
                          way_between(arena, amendment->home, origin), error);
}

static bool owns_inputs(const Group *group) {
    return group->recipe && group->recipe->owns;
}

/* The new group goes before those at the end that own inputs: the first failure is the verdict, so
 * a setter puts disputed tests last. */
static bool list_groups(Amendment *amendment, const Hardening *hardening, Error *error) {
    const Group *groups = amendment->problem->groups.items;
    const size_t count = amendment->problem->groups.count;
    bool needed = false;
    for (size_t i = 0; i < hardening->proposals.count; i++)
        needed |= streq(hardening->proposals.items[i].group, HARDENED_GROUP);
    for (size_t i = 0; i < count; i++)
        needed &= !streq(groups[i].name, HARDENED_GROUP);
    size_t after = count;
    while (after > 1 && owns_inputs(&groups[after - 1]))
        after--;
    for (size_t i = 0; i < count; i++) {
        ARENA_PUSH(&amendment->arena, &amendment->groups, groups[i].name);
        if (needed && i + 1 == after)
            ARENA_PUSH(&amendment->arena, &amendment->groups, HARDENED_GROUP);
    }
    return !needed || insert_group(amendment, after, HARDENED_GROUP, error);
}

/* Gives the new file's path from the problem's folder. */
static const char *save_input(Amendment *amendment, Str input, Error *error) {
    Arena *arena = &amendment->arena;
    const HashHex hex = hash_hex(hash_bytes(input));
    const char *folder = arena_take(arena, path_join(amendment->home, HARDENED_GROUP));
    const char *name = arena_printf(arena, HARDENED_GROUP "/%.12s.in", hex.text), *path;
    /* A file of that name may have been edited since an earlier hardening. */
    for (unsigned copy = 2; is_file(path = arena_take(arena, path_join(amendment->home, name)));
         copy++)
        name = arena_printf(arena, HARDENED_GROUP "/%.12s-%u.in", hex.text, copy);
    if (!is_folder(folder) && !is_file(folder))
        ARENA_PUSH(arena, &amendment->made, folder);
    ARENA_PUSH(arena, &amendment->made, path);
    return folder_make(folder, error) && file_write(path, input, error) ? name : NULL;
}

static bool add_test(Amendment *amendment, const Proposal *proposal, Error *error) {
    ListPath path = {.outer = "tests", .key = "cases"};
    while (!streq(amendment->groups.items[path.entry], proposal->group))
        path.entry++;
    Str value = proposal->input;
    if (value.len > MOST_INLINE_BYTES) {
        path.key = "files";
        value = str_of(save_input(amendment, value, error));
        if (!value.len)
            return false;
    } else if (value.len > 1 && memchr(value.data, '\n', value.len) == &value.data[value.len - 1]) {
        value.len--; /* A case gets its last newline back. */
    }
    AUTO(buf_free) Buf item = {0};
    yaml_add_quoted(&item, value);
    return yaml_list_insert(&amendment->text, path, SIZE_MAX, item.data, error);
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
static bool write_data(Engine *engine, Amendment *amendment, Str bytes, size_t added,
                       Error *error) {
    const char *draft =
        arena_printf(&amendment->arena, "%s/.hardened-%d.yaml", amendment->home, (int)getpid());
    AUTO(problem_release)
    Problem *amended = file_write(draft, bytes, error) ? problem_load(draft, NULL, error) : NULL;
    unlink(draft);
    if (!amended)
        return false;
    if (count_steps(amended) != count_steps(amendment->problem) + added)
        return fail_user(error, "its layout is one that cannot be edited");
    amended->file = amendment->problem->file;
    amended->name = amendment->problem->name;
    DataReport report = {0};
    return testdata_write(engine, amended, &amendment->arena, &report, error);
}

static bool amend(Engine *engine, Amendment *amendment, const Hardening *hardening, Error *error) {
    const char *file = amendment->problem->file;
    if (!read_text(file, &amendment->saved, &amendment->text, &amendment->encoding, error) ||
        !own_groups(amendment, error) || !list_groups(amendment, hardening, error))
        return false;
    for (size_t i = 0; i < hardening->proposals.count; i++)
        if (!add_test(amendment, &hardening->proposals.items[i], error))
            return false;
    AUTO(buf_free) Buf bytes = {0};
    encode(amendment, &bytes);
    /* A link stays a link. */
    AUTO_FREE char *real = realpath(file, NULL);
    if (!real || access(real, W_OK) != 0)
        return fail_errno(error, "cannot write it");
    if (!write_data(engine, amendment, buf_str(&bytes), hardening->proposals.count, error) ||
        !file_write(real, buf_str(&bytes), error))
        return false;
    amendment->made.count = 0;
    return true;
}

bool harden_write(Engine *engine, const Problem *problem, const Hardening *hardening,
                  Error *error) {
    AUTO(amendment_free)
    Amendment amendment = {.problem = problem, .home = path_folder(problem->file)};
    return amend(engine, &amendment, hardening, error) ||
           fail_within(error, "%s is unchanged", problem->file);
}
