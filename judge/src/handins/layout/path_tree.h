/* A download's members as a tree. They are sorted by path, so a folder is a range of them. */
#pragma once

#include "handins/hand_in.h"

enum { MOST_LEVELS = 8 }; /* of folders above a hand-in */

/* A folder or a file: the members at or under one path. */
typedef struct {
    Member **members;
    size_t count;
    size_t start, end; /* of its own name, in each member's */
} PathNode;

typedef struct {
    Arena *arena;
    const ClassContext *context;
    const char *prefix; /* the path of the members' archive in the download with a slash, or "" */
} DownloadLayout;

/* The top folder. It leaves out debris. */
PathNode path_tree_of(Arena *arena, Members members);
/* Takes the next child off `rest`, which starts as a copy of the parent. */
bool next_child(PathNode *rest, PathNode *child);
bool node_is_folder(PathNode node);
const char *node_name(Arena *arena, PathNode node);
/* Its path in the download, up to byte `end` of its members' names. */
const char *path_to(const DownloadLayout *layout, PathNode node, size_t end);
Label label_of(const DownloadLayout *layout, PathNode node);
/* Folders, sources and archives can be hand-ins. Other files are only told apart by their names. */
bool can_hold_code(const DownloadLayout *layout, PathNode node);
