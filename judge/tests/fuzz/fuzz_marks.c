/* A sheet of marks in CSV or xlsx, for a class of two. */
#include "handins/marks_sheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Criterion criteria[] = {{"style", 20}, {"report 1", 1000}};
    Student students[] = {{.user = "20230101", .number = "20230101", .name = "Ann Example"},
                          {.user = "学生乙", .number = "", .name = "学生乙"}};
    Gradebook gradebook = {.criteria = {criteria, 2, 2}, .students = {students, 2, 2}};
    MarksSheet sheet;
    Error error;
    if (!marks_sheet_parse(&arena, "marks", (Str){(const char *)data, size}, &gradebook, &sheet,
                           &error))
        return 0;
    for (size_t s = 0; s < COUNT_OF(students); s++)
        for (size_t c = 0; c < COUNT_OF(criteria); c++)
            if (!(students[s].hand_marks[c].points >= 0 &&
                  students[s].hand_marks[c].points <= criteria[c].points))
                abort();
    return 0;
}
