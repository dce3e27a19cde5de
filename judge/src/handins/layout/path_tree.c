#include "handins/layout/path_tree.h"

/* With `/` first, and after any file of its name, a folder's content follows it directly. */
static int compare_paths(const void *left, const void *right) {
    const Member *a = *(Member *const *)left, *b = *(Member *const *)right;
    const uint8_t *x = (const uint8_t *)a->name, *y = (const uint8_t *)b->name;
    for (; *x && *x == *y; x++)
        y++;
    const int order = (*x == '/' ? 1 : *x * 2) - (*y == '/' ? 1 : *y * 2);
    return order                          ? order
           : a->is_folder != b->is_folder ? ORDER(a->is_folder, b->is_folder)
                                          : ORDER(a, b);
}

PathNode path_tree_of(Arena *arena, Members members) {
    PathNode root = {.members = ARENA_NEW(arena, Member *, members.count)};
    for (size_t i = 0; i < members.count; i++)
        if (*members.items[i].name && !members.items[i].is_debris)
            root.members[root.count++] = &members.items[i];
    qsort((void *)root.members, root.count, sizeof *root.members, compare_paths);
    return root;
}

bool next_child(PathNode *rest, PathNode *child) {
    for (; rest->count && !rest->members[0]->name[rest->end]; rest->count--)
        rest->members++;
    if (!rest->count)
        return false;
    const char *first = rest->members[0]->name;
    const size_t start = rest->end ? rest->end + 1 : 0;
    *child = (PathNode){rest->members, 0, start, (size_t)(strchrnul(first + start, '/') - first)};
    /* An archive can hold a file beside a folder, or another file, of the same name. */
    const bool is_file = !first[child->end] && !rest->members[0]->is_folder;
    for (; child->count < (is_file ? 1 : rest->count); child->count++) {
        const char *name = rest->members[child->count]->name;
        if (strncmp(name, first, child->end) != 0 || (name[child->end] && name[child->end] != '/'))
            break;
    }
    rest->members += child->count;
    rest->count -= child->count;
    return true;
}

bool node_is_folder(PathNode node) {
    const Member *last = node.members[node.count - 1];
    return last->is_folder || last->name[node.end];
}

const char *node_name(Arena *arena, PathNode node) {
    return arena_copy(arena, node.members[0]->name + node.start, node.end - node.start);
}

const char *path_to(const DownloadLayout *layout, PathNode node, size_t end) {
    return arena_printf(layout->arena, "%s%.*s", layout->prefix, (int)end, node.members[0]->name);
}

Label label_of(const DownloadLayout *layout, PathNode node) {
    const ClassContext *context = layout->context;
    const char *name = node_name(layout->arena, node);
    const size_t stem = node_is_folder(node) ? strlen(name) : stem_length(context->languages, name);
    unsigned copy;
    const size_t plain = stem - copy_suffix((Str){name, stem}, false, &copy);
    Label label;
    if (!context->pattern.compiled ||
        !pattern_read(layout->arena, &context->pattern, path_to(layout, node, node.start + plain),
                      &label))
        return label_read(layout->arena, name, stem);
    label.copy = copy;
    return label;
}

bool can_hold_code(const DownloadLayout *layout, PathNode node) {
    return node_is_folder(node) ||
           kind_of_name(layout->context->languages, node.members[0]->name) <= KIND_ARCHIVE;
}
