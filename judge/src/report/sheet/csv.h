/* Writing CSV, a cell at a time. */
#pragma once

#include "base/bytes.h"

#define CSV_BOM "\xEF\xBB\xBF"

/* Start as `(Csv){.separator = ','}`. */
typedef struct {
    Buf text;
    char separator;
    bool in_row;
} Csv;

void csv_free(Csv *csv);
/* A cell as it is. */
void csv_put_cell(Csv *csv, const char *cell);
/* A user's text, on one line. It cannot become a formula. */
void csv_put_text(Csv *csv, const char *text);
/* To two decimals, with a decimal comma if semicolons part the cells. */
void csv_put_number(Csv *csv, double number);
void csv_end_row(Csv *csv);
