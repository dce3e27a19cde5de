/* An edit is one small change, in two forms: as text, for the student and for the real build, and
 * as settings, for the schema that holds all edits in one build. */
#pragma once

#include "base/bytes.h"
#include "fix/embedded/trial_file.h"

/* See edit.c for what each costs and is called. */
typedef enum {
    EDIT_SPACING,
    EDIT_TEXT,
    EDIT_FORMAT,
    EDIT_DROP_OUTPUT,
    EDIT_ADD_OUTPUT,
    EDIT_SEPARATOR,
    EDIT_LEFTOVER,
    EDIT_SEMICOLON,
    EDIT_EQUALITY,
    EDIT_ADDRESS,
    EDIT_BOUNDARY,
    EDIT_INITIALISER,
    EDIT_CAST,
    EDIT_TYPE,
    EDIT_ARRAY_SIZE,
    EDIT_BY_ONE,
    EDIT_RELATION,
    EDIT_BRACES,
    EDIT_BRACKETS,
    EDIT_END_OF_INPUT,
    EDIT_OPERATOR,
    EDIT_KEYWORD,
    EDIT_SWAP,
    EDIT_VARIABLE,
    EDIT_JUMP,
    EDIT_MOVE,
    EDIT_DIGIT,
    EDIT_ADD_LETTER,
    EDIT_LAST_CASE,
    EDIT_CHARACTER,
    EDIT_DROP_STATEMENT,
    EDIT_DROP_PART,
    EDIT_CONSTANT,
    EDIT_NEGATION,
    EDIT_ADD_STATEMENT,
    EDIT_GUARD,
    EDIT_SEPARATOR_CASE,
    EDIT_ADD_TERM,
    EDIT_REPEAT,
    EDIT_ADD_CONDITION,
    EDIT_KIND_COUNT
} EditKind;

/* The search tries few and likely edits before many and unlikely ones. */
typedef enum { TIER_OUTPUT, TIER_TOKENS, TIER_NEW_CODE, TIER_COUNT } Tier;

typedef struct {
    Tier tier;
    unsigned cost;    /* how unnatural it is */
    const char *name; /* a message id; with %s, for the new text and then the old */
} EditTraits;

const EditTraits *edit_traits(EditKind kind);

/* Replaces `old`, a view into the source that may be empty, and keeps the line ends in it. */
typedef struct {
    Str old;
    const char *text;
} Splice;

enum { EDIT_PARTS = 2, NO_SITE = 0 };

typedef struct Edit {
    EditKind kind;
    unsigned surcharge;               /* on top of its kind's cost */
    Splice splices[EDIT_PARTS];       /* an unused one has no text */
    HookSetting settings[EDIT_PARTS]; /* an unused one has ACTION_NONE */
    const char *setting_text;         /* of the first setting */
    unsigned gate;      /* it changes nothing in a run that does not reach this site */
    Str shadow;         /* the source in which it switches other edits off */
    const char *quotes; /* the hidden test whose answer it took text from, or NULL */
    bool in_loop_head;
    const struct Edit *also; /* the next of several that only count together */
} Edit;

typedef VEC(Edit) Edits;

enum { MOST_EDITS = 10, LONGEST_CHAIN = 24 };

/* A program with some edits. */
typedef struct {
    const Edit *edits[MOST_EDITS];
    size_t count;
} SourceVariant;

/* A string or a character in the source. */
typedef enum {
    LITERAL_OTHER,
    LITERAL_PRINTED,
    LITERAL_PRINT_FORMAT,
    LITERAL_SCAN_FORMAT
} LiteralUse;

typedef struct {
    Str token; /* with its quotes */
    Str value; /* without escapes */
    LiteralUse use;
    bool single; /* it must stay one character */
    bool braces; /* its conversions are Python's {...} */
    unsigned site;
} Literal;

/* A place where a statement that prints a text could be added. */
typedef struct {
    Str follows;
    bool needs_braces;          /* around that statement and the new one */
    const char *before, *after; /* the source around the text's literal */
    unsigned site;
    bool last; /* the program ends after it */
} PrintPlace;

/* All that may be changed in one source. It lives in `arena`. */
typedef struct {
    Arena *arena;
    Str source;
    Edits edits; /* those that do not depend on what the program printed */
    VEC(Literal) literals;
    VEC(PrintPlace) print_places;
    VEC(unsigned) statements; /* their sites */
    unsigned site_count;      /* sites are numbered from 1 */
} EditSpace;

static inline Str start_of(Str text) {
    return (Str){text.data, 0};
}

static inline Str end_of(Str text) {
    return (Str){text.data + text.len, 0};
}

/* A variant's edits with those that are chained to them. */
typedef struct {
    const Edit *items[MOST_EDITS * LONGEST_CHAIN];
    size_t count;
} AllEdits;

void variant_list(const SourceVariant *variant, AllEdits *all);
unsigned edit_cost(const Edit *edit);
/* Edits that do the same in several places count as one mistake. */
size_t variant_mistakes(const SourceVariant *variant);
unsigned variant_cost(const SourceVariant *variant);
/* Of the edits that may change what is computed, and not only how it is printed. */
unsigned variant_logic_cost(const SourceVariant *variant);
/* False if the edit overlaps one that is there. A new text for a literal replaces the last. */
bool variant_add(SourceVariant *variant, const Edit *edit);
/* Appends `source`, or a part of it, with the splices that lie there. It keeps its lines. */
void splices_apply(Str source, Splice *splices, size_t count, Buf *out);
void variant_apply(const SourceVariant *variant, Str source, Buf *out);
