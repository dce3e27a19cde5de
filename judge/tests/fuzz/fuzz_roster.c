/* A roster in CSV or xlsx, and then its students' own names looked up in it. */
#include "handins/match/student_index.h"
#include "handins/roster/roster_file.h"
#include "handins/roster/worksheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Roster roster;
    Error error;
    if (!roster_parse(&arena, "roster", (Str){(const char *)data, size}, &roster, &error) ||
        !worksheet_choose_column(&arena, &roster, NULL, "Lab", 100, &error))
        return 0;
    const StudentIndex directory = student_index_of(&arena, &roster);
    for (size_t i = 0; i < roster.people.count; i++)
        student_index_match_text(&directory, roster.people.items[i].name);
    return 0;
}
