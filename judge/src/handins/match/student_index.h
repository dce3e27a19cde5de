/* Finds the students that a name in a path stands for. A look-up takes logarithmic time. */
#pragma once

#include "handins/layout/label.h"
#include "handins/roster/roster.h"
#include "handins/words.h"

typedef struct {
    const Person *people;
    size_t count;
    Index numbers, unpadded; /* the second without leading zeros */
    Index names;             /* in every order, with logins and the like */
    Index name_parts;        /* each word of a name; of a Chinese one, the first character */
    Index platform_ids;
    Naming platform; /* whose ids those are */
} StudentIndex;

StudentIndex student_index_of(Arena *arena, const Roster *roster);

enum { MOST_CANDIDATES = 8 };

typedef enum {
    MATCH_SURE,
    MATCH_LOOSE,        /* by a short number or a single word, which other things have too */
    MATCH_PART_OF_NAME, /* the name runs on, so it may be somebody else's */
    MATCH_OTHER_NUMBER, /* by name, beside a number that is not theirs */
} Certainty;

/* With several students, either they share a name or the text names them all. */
typedef struct {
    size_t students[MOST_CANDIDATES];
    size_t count;
    Certainty certainty;
    bool by_id;     /* by a number or a platform's id, and not by a name alone */
    bool disagrees; /* no one student fits all that the text says */
} StudentMatch;

static inline StudentMatch match_of_one(size_t student) {
    return (StudentMatch){.students = {student}, .count = 1};
}

bool match_includes(StudentMatch match, size_t student);

StudentMatch student_index_match(const StudentIndex *students, const Label *label);
/* The same for any text, such as the stem of a file's name. */
StudentMatch student_index_match_text(const StudentIndex *students, const char *text);
/* Those whose number, name or login is the whole of `text`. */
StudentMatch student_index_find(const StudentIndex *students, const char *text);

/* Whether a run of digits is long enough to be taken for a student number without a roster. */
bool is_student_number(Word word);
/* What comes before any `@`. */
const char *login_of(Arena *arena, const char *address);
