/* Part of a test or of an output, with its line numbers and a mark wherever it is cut. */
#pragma once

#include "report/html/html.h"

typedef struct {
    const char *title; /* an id, marked with N_ */
    Excerpt excerpt;
    uint64_t differs;   /* the line to point at, counted in the whole text; 0: none */
    bool unnumbered;    /* its lines are not those of a file, or their numbers are not known */
    bool starts_inside; /* although the excerpt does not say where */
    bool is_exchange;   /* as in Evidence */
    /* The address of the whole text, or NULL; and the name to save it under, or NULL to open it. */
    const char *whole, *file_name;
} ExcerptBlock;

/* Whether the block leaves out any of its text. */
bool block_is_cut(const ExcerptBlock *block);
/* A <figure>, for a <div class=blocks>. */
void put_excerpt(const Html *html, const ExcerptBlock *block);
/* The same for a text that is shown whole. */
void put_whole_text(const Html *html, const char *title, Str text);
