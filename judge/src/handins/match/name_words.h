/* Tells the words of a file's or folder's name that say what it is (`lab3`, `final`, `作业`) from
 * those that may say whose it is. */
#pragma once

#include "handins/hand_in.h"

/* A hand-in's own name, and then the paths of the sources in it. */
Words hand_in_names(Arena *arena, const HandIn *hand_in);

/* `text` with a `/` for each byte of its everyday words and of a problem's name. */
char *mask_common_words(Arena *arena, const ClassContext *context, const char *text);
/* The words of `text`, with each run of Chinese characters as one word. */
WordRow name_words_of(Arena *arena, const char *text);
/* Whether any word is left that is neither everyday nor a number. */
bool has_own_word(const ClassContext *context, const char *text);
/* Those words, run together. */
const char *own_letters(Arena *arena, const ClassContext *context, const char *text);

/* Whether a word is a Chinese or Korean name, or among the commonest in Latin letters. */
bool is_known_name(const StudentIndex *students, Word word);
bool has_known_name(const ClassContext *context, const char *text);
/* Whether `text` holds a known name, or two capitalised words in a row that are not everyday. */
bool has_full_name(const ClassContext *context, const char *text);
/* Whether two texts may name one person, whatever their numbers and everyday words. */
bool may_be_same_name(const ClassContext *context, const char *one, const char *other);
/* Whether `letters`, in lower case, may be the pinyin of a Chinese `name`, by its initials. */
bool may_be_pinyin_of(const char *letters, const char *name);

/* `2359` or `235901`. */
bool is_compact_time(Str digits);
/* `20260304`, with or without a time of day after it. Some student numbers pass too. */
bool is_compact_date(Str digits);
/* Whether a folder is named as a part of a class: `1班`, `Section A`, `late`, `2026-03-04`. */
bool is_section_name(const ClassContext *context, const char *text);
/* The same without the dates: two such folders hold different people. */
bool is_group_name(const ClassContext *context, const char *text);
/* `group3` or `第3组`, which may be a team that hands in one program. */
bool is_team_name(const char *text);
