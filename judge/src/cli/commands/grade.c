/* judge grade PROBLEM HANDINS --out DIR, or judge grade CONTEST --out DIR */
#include "cli/command.h"
#include "cli/print.h"

int grade_main(const Args *args, Error *error) {
    AUTO(grading_free) Grading grading = {.options = args->grade, .judging = args->judging};
    grading.options.assignment = args->operands.items[0];
    grading.options.download = args->operands.count > 1 ? args->operands.items[1] : NULL;
    grading.options.out = args->out;
    if (!grade_class(&grading, error))
        return (int)error->kind;
    print_class(args, args->out, &grading.context.results, &grading.earlier);
    return class_status(&grading.context.results, error);
}
