/* Tables for a terminal, aligned by display width, so Chinese names line up. */
#pragma once

#include "report/terminal/terminal.h"

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } Alignment;

typedef struct {
    const char *title; /* with no titles at all, there is no header */
    Alignment alignment;
} Column;

typedef struct {
    const char *text; /* printable */
    size_t width;
    Style style;
} TableCell;

typedef struct {
    const Column *columns;
    size_t column_count;
    size_t indent;
    /* Columns that may be left out, in this order, until the table fits the terminal. */
    const size_t *spare;
    size_t spare_count;
    Arena arena;
    VEC(Column) added; /* by table_add_column */
    VEC(TableCell) cells;
} Table;

/* AUTO(table_free) Table table = TABLE_OF(columns); */
#define TABLE_OF(array) ((Table){.columns = (array), .column_count = COUNT_OF(array)})

/* For a table that starts as {0}: adds the next column. */
void table_add_column(Table *table, const char *title, Alignment alignment);
/* Adds the next cell, row by row. The text is made harmless. */
void table_add(Table *table, Style style, const char *format, ...) PRINTF(3, 4);
/* The same for a text that is trimmed, and cut with "..." after `widest` bytes. */
void table_add_start(Table *table, Str text, size_t widest);
/* Leaves the next cell empty. */
void table_skip(Table *table);
/* A column whose cells are all empty is left out. A last column of prose wraps in its own place. */
void table_print(const Terminal *term, const Table *table);
void table_free(Table *table);
