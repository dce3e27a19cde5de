/* What one source or header offers to the other files of its program, and what it asks of them. */
#pragma once

#include "handins/words.h"
#include "model/language.h"

/* How the files of a program refer to each other. */
typedef enum {
    LINKED_BY_SYMBOLS,
    LINKED_BY_IMPORTS,
    LINKED_BY_UNITS,
    LINKED_BY_CLASSES,
    LINKED_UNKNOWN
} Linking;

typedef struct {
    Linking linking;
    bool has_main;   /* where any source can be run, as in Python, the name `main` tells */
    bool runs_alone; /* a Python module that asks whether it is `__main__` */
    bool sets_path;  /* a Python source that mentions `sys.path` */
    Words includes;  /* the base names in its `#include "..."` lines */
    Words imports;   /* modules or units as paths without an ending, such as `../shapes/circle` */
    Index defined;   /* the functions, variables or classes that other files can link to */
    Index declared;  /* its prototypes and `extern` names */
    Index nested;    /* Java: the classes inside its classes */
    Index used;      /* Java: the names that it certainly takes for classes or objects */
    Index mentioned; /* all its words */
} Outline;

/* `language` is NULL for a header. Any bytes are accepted. */
Outline outline_of(Arena *arena, const Language *language, const char *name, Str text);
/* Whether two of an outline's indexes have a name in common. */
bool share_a_name(Index a, Index b);
