/* judge merge DIR... --out DIR */
#include "grade/merge.h"

#include "cli/command.h"
#include "cli/print.h"

int merge_main(const Args *args, Error *error) {
    AUTO(merge_free) Merge merge = {.marks_file = args->grade.marks_file};
    if (!merge_shards(&merge, args->operands, args->out, args->lang, error))
        return (int)error->kind;
    if (!merge.whole.gradebook)
        return print_run(args, &merge.whole, error);
    print_class(args, args->out, &merge.whole, &merge.earlier);
    return class_status(&merge.whole, error);
}
