/* A C or C++ source that holds all its edits at once, to be chosen when it runs. The text is the
 * student's, with more put before and after ranges of tokens. */
#pragma once

#include "fix/c/outline.h"
#include "model/problem.h"

/* In a schema's text: the hooks of embedded/hooks.c, and the function's array of slots. */
#define HOOKS "judge_hooks_"
#define SLOTS "judge_slots_"

typedef struct {
    TokenRange range;
    const char *open, *close;
    bool optional; /* it can be left out if the compiler refuses its lines */
} Insertion;

/* A range that has other texts, each compiled beside the student's. */
typedef enum { CHOICE_VALUE, CHOICE_EFFECT, CHOICE_STATEMENT } ChoiceForm;

typedef struct {
    TokenRange range;
    ChoiceForm form;
    unsigned site;
    size_t insertion;
    uint8_t count;
    unsigned gate;
} Choice;

typedef struct {
    EditSpace *space;
    const Code *code;
    VEC(Insertion) insertions; /* of two around one range, the earlier is outside */
} Schema;

/* NO_SITE once there are too many. */
unsigned schema_site(Schema *schema);
void schema_wrap(Schema *schema, TokenRange range, const char *open, const char *close);
/* The same for text that the schema cannot do without. */
void schema_require(Schema *schema, TokenRange range, const char *open, const char *close);
/* Reserves its place among the insertions, so make it before those inside it. */
Choice schema_choice(Schema *schema, TokenRange range, ChoiceForm form, unsigned gate);
/* Adds an edit whose splices lie in the choice's range, and compiles the range as they leave it. */
void schema_offer(Schema *schema, Choice *choice, Edit edit);
/* The tokens of `text` on one line, without comments. */
const char *schema_one_line(Schema *schema, Str text);

/* Appends the whole text, whose lines are those of the source. */
void schema_write(const Schema *schema, const Problem *problem, bool cplusplus, Buf *out);
/* Leaves out what is optional on the lines where the compiler's messages put an error. False if
 * there was nothing. */
bool schema_drop_refused(Schema *schema, const char *messages);
