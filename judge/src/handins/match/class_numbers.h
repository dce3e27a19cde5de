/* Without a roster, tells which digits in the hand-ins' names are student numbers.
 *
 * `20260301` may be a number or a date, and one name cannot tell. The class can: its numbers have
 * one length and start with the year in which it came, so they form a series, and each belongs to
 * one name. Digits are kept as a number only if their series behaves so. */
#pragma once

#include "handins/hand_in.h"

typedef struct {
    Arena *arena;
    const ClassContext *context;
    size_t authors;    /* the different names of hand-ins */
    Index uses;        /* of each run of digits, the authors who have it */
    Index date_series; /* those that turned out to be dates */
} ClassNumbers;

/* A stretch of a text that is a student number. All zero if there is none. */
typedef struct {
    size_t start, end;
    size_t uses;
    bool is_marked; /* as a student's, by the word before it */
} NumberSpan;

/* `authors` has the same key for those of `hand_ins` that count as one, such as a file's copies. */
ClassNumbers class_numbers_of(Arena *arena, const ClassContext *context, HandIns hand_ins,
                              Index authors);
/* `text` less its dates and times, or `text` itself if it has none. Where two could each be the
 * number, both go. */
const char *without_dates(const ClassNumbers *numbers, const char *text);
NumberSpan find_student_number(const ClassNumbers *numbers, const char *text);
/* `text` less the bytes from `start` to `end`, and less the marks around what is left. */
const char *cut_out(Arena *arena, const char *text, size_t start, size_t end);
