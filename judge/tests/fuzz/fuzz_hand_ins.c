/* The paths of a download, one a line. The first line is also tried as a --pattern and as a time,
 * and an input of odd length has a roster. */
#include <assert.h>

#include "config/datetime.h"
#include "handins/layout/layout.h"
#include "handins/match/owners.h"
#include "handins/roster/roster_file.h"

static void learn(Arena *arena, ClassContext *context, Roster *roster, bool has_roster) {
    Error error;
    if (has_roster)
        roster_parse(arena, "roster", STR("ID,Name\n20230101,Ann Example\n2,学生甲\n3,学生甲\n"),
                     roster, &error);
    context->students = student_index_of(arena, roster);
    AssignmentItem items[] = {{.exercise = {"A", "sum", 1}}, {.exercise = {"B", "max", 1}}};
    const ProblemRecord problem = {0}, *problems[] = {&problem, &problem};
    context->problems = problem_index_of(arena, &(Assignment){.items = {items, 2, 2}}, problems);
}

/* Whatever the layout, every file that is no debris must be in exactly one hand-in. */
static HandIns split(Arena *arena, const ClassContext *context, Members members) {
    const HandInRoots parcels = layout_split(arena, context, "", members);
    HandIns hand_ins = {0};
    for (size_t i = 0; i < parcels.count; i++) {
        HandIn hand_in = parcels.items[i].hand_in;
        for (size_t k = 0; k < parcels.items[i].members.count; k++) {
            Member *member = parcels.items[i].members.items[k];
            member->size++;
            ARENA_PUSH(arena, &hand_in.files,
                       (HandInFile){member->name, member->name, .chosen_for = NO_EXERCISE,
                                    .kind = kind_of_name(context->languages, member->name)});
        }
        ARENA_PUSH(arena, &hand_ins, hand_in);
    }
    bool contest = false; /* its test data is left out on purpose */
    for (size_t i = 0; i < members.count; i++)
        contest |= ends_with(members.items[i].name, ".cdf");
    bool environment = false; /* of Python, whose files are debris by their place */
    for (size_t i = 0; i < members.count; i++)
        environment |= strstr(members.items[i].name, "conda-meta/") ||
                       ends_with(members.items[i].name, "pyvenv.cfg");
    for (size_t i = 0; i < members.count && !contest; i++) {
        const Member *member = &members.items[i];
        assert(environment || member->is_debris == is_debris(member->name));
        assert(member->size == (*member->name && !member->is_debris));
    }
    return hand_ins;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    Members members = {0};
    Str rest = {(const char *)data, size}, line;
    while (str_next(&rest, '\n', &line))
        ARENA_PUSH(&arena, &members, (Member){.name = str_copy(&arena, line).data});
    if (!members.count)
        return 0;
    Language c = {.name = "C", .extensions = words_split(&arena, ".c")};
    ClassContext context = {.languages = &(Languages){&c, 1, 1}};
    Roster roster = {0};
    Error error;
    int64_t seconds;
    learn(&arena, &context, &roster, size % 2);
    datetime_parse(members.items[0].name, DATETIME_DEADLINE, &seconds);
    pattern_compile(&context.pattern, members.items[0].name, &error);
    members_decode_names(&arena, members, (KnownNames){0});
    HandIns hand_ins = split(&arena, &context, members);
    owners_find(&arena, &context, &roster, &hand_ins);
    pattern_free(&context.pattern);
    return 0;
}
