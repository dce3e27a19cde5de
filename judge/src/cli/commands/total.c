/* judge total DIR... --out DIR */
#include "grade/total.h"

#include "cli/command.h"
#include "report/course_report.h"

int total_main(const Args *args, Error *error) {
    AUTO(arena_free) Arena arena = {0};
    Course course = {0};
    if (!total_gradebooks(&arena, args->operands, &args->total, args->out, args->lang, &course,
                          error))
        return (int)error->kind;
    const Terminal term = standard_output(args);
    print_course(&term, &course, args->out);
    return course.attention.count ? EXIT_UNWANTED : EXIT_FINE;
}
