#include "handins/layout/layout.h"

#include "archive/archive.h"
#include "base/path.h"
#include "handins/layout/class_folder.h"
#include "handins/match/name_words.h"

/* The innermost folder or archive of `path` that is named as a part of the class, or NULL. */
static const char *section_of(const DownloadLayout *layout, const char *path) {
    const char *section = NULL;
    AUTO(arena_free) Arena local = {0};
    Str rest = str_of(path), part;
    while (!layout->context->students.count && str_next(&rest, '/', &part) && rest.len) {
        part.len -= archive_ending(str_copy(&local, part).data);
        if (is_group_name(layout->context, str_copy(&local, part).data))
            section = str_copy(layout->arena, part).data;
    }
    return section;
}

static HandInRoot root_at(const DownloadLayout *layout, PathNode node, Label label,
                          const Siblings *siblings, bool in_source) {
    const bool folder = node_is_folder(node), prefixed = !folder && label.own_name;
    const bool archive = !folder && is_archive_name(node.members[0]->name);
    const char *shown = path_to(layout, node, node.end);
    HandInRoot root = {.hand_in = {.shown = shown,
                                   .home = shown,
                                   .section = section_of(layout, shown),
                                   .label = label,
                                   .is_folder = folder,
                                   .in_source_folder = in_source},
                       .own_name = folder ? node.end + 1 : node.start + label.own_name,
                       .siblings = siblings};
    if (prefixed) {
        /* The files of one submission share their prefix, but for Canvas's number for each. */
        const char *prefix = label.naming == BY_CANVAS ? label.platform_id : "";
        size_t length = label.naming == BY_CANVAS ? strlen(label.name) : label.own_name;
        length -= node.members[0]->name[node.start + length - 1] == '_';
        root.hand_in.home = arena_printf(layout->arena, "%s_%s",
                                         path_to(layout, node, node.start + length), prefix);
    } else if (archive) {
        root.may_be_class = may_hold_class(layout, &label, siblings);
    } else if (!folder) {
        root.hand_in.home = path_to(layout, node, node.start);
        root.hand_in.is_lone_file = true;
    }
    for (size_t i = 0; i < node.count; i++)
        if (!node.members[i]->is_folder || node.members[i]->flaw)
            ARENA_PUSH(layout->arena, &root.members, node.members[i]);
    return root;
}

/* LemonLime keeps a contest's file and its test data beside `source`. */
static bool is_contest_folder(PathNode node) {
    bool source = false, contest = false;
    for (PathNode child; next_child(&node, &child);) {
        const char *name = child.members[0]->name + child.start;
        source |= starts_with(name, "source/") || streq(name, "source");
        contest |= !node_is_folder(child) && streq(path_extension(name), ".cdf");
    }
    return source && contest;
}

/* Goes into each folder that holds a class. Every other child is one hand-in. */
static void split(const DownloadLayout *layout, PathNode node, unsigned level, bool is_alone,
                  bool in_source, HandInRoots *roots) {
    size_t notable = 0;
    for (PathNode rest = node, child; next_child(&rest, &child);)
        notable += can_hold_code(layout, child);
    is_alone &= notable == 1 && !in_source;
    const bool contest = is_contest_folder(node), export = is_gradescope_export(node);
    Siblings *siblings = ARENA_NEW(layout->arena, Siblings, 1);
    *siblings = siblings_in(layout, node, is_alone);
    for (PathNode child; next_child(&node, &child);) {
        const Label label = label_of(layout, child);
        if (contest && !is_source_folder(label.name))
            continue;
        if (level < MOST_LEVELS && node_is_folder(child) && !export &&
            holds_class(layout, child, &label, *siblings))
            split(layout, child, level + 1, is_alone, is_source_folder(label.name), roots);
        else
            ARENA_PUSH(layout->arena, roots, root_at(layout, child, label, siblings, in_source));
    }
}

HandInRoots layout_split(Arena *arena, const ClassContext *context, const char *prefix,
                         Members members) {
    HandInRoots roots = {0};
    split(&(DownloadLayout){arena, context, prefix}, path_tree_of(arena, members), 0, true, false,
          &roots);
    return roots;
}

bool layout_is_class(const ClassContext *context, const HandInRoot *root, Members members) {
    AUTO(arena_free) Arena local = {0};
    const DownloadLayout layout = {&local, context,
                                   arena_printf(&local, "%s/", root->hand_in.shown)};
    return holds_class(&layout, path_tree_of(&local, members), &root->hand_in.label,
                       *root->siblings);
}
