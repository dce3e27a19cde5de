/* Every field of the results survives results.json. One walk names the fields: it first fills them
 * from a seed, and then, from the same seed, checks what was loaded. Add new fields to it. */
#include "unit.h"

#include "base/file.h"
#include "base/rng.h"
#include "model/expectation.h"
#include "model/gradebook.h"
#include "model/shard.h"
#include "model/similarity.h"
#include "results/results_json.h"

enum { PROBLEMS = 2, STUDENTS = 3, TESTS = 3, ROWS = 5, COLUMNS = 3, SEEDS = 60 };

typedef struct {
    Rng rng;
    Arena *arena;
    bool checks;
} Walk;

static uint64_t below(Walk *walk, uint64_t bound) {
    return rng_below(&walk->rng, bound);
}

#define SET(field, value)                                                                          \
    do {                                                                                           \
        const __typeof__(field) wanted = (__typeof__(field))(value);                               \
        if (walk->checks && (field) != wanted)                                                     \
            fail_msg("%s was lost", #field);                                                       \
        (field) = wanted;                                                                          \
    } while (0)
#define FLAG(field) SET(field, below(walk, 2))
#define CHOICE(field, count) SET(field, below(walk, count))
/* Often 0, since optional keys are left out then. */
#define WHOLE(field) SET(field, below(walk, 3) ? below(walk, 1ULL << (sizeof(field) * 8 - 2)) : 0)
#define DECIMAL(field) SET(field, (double)below(walk, 10001) / 100)
#define LIST(list, length)                                                                         \
    do {                                                                                           \
        SET((list).count, length);                                                                 \
        if (!walk->checks)                                                                         \
            (list).items = arena_alloc(walk->arena, (list).count, sizeof *(list).items);           \
    } while (0)

/* What a const pointer of the results points to, made first if this walk fills. */
#define PART(pointer, Type)                                                                        \
    (Type *)((pointer) = walk->checks ? present(pointer) : ARENA_NEW(walk->arena, Type, 1))

static const void *present(const void *part) {
    assert_non_null(part);
    if (!part)
        abort(); /* the analyser does not know that the assertion leaves */
    return part;
}

static Str random_bytes(Walk *walk, unsigned least, unsigned most) {
    const size_t length = 1 + below(walk, 12);
    char *bytes = ARENA_NEW(walk->arena, char, length + 1);
    most = below(walk, 2) ? most : 127;
    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)(least + below(walk, most - least + 1));
    return (Str){bytes, length};
}

static void set_text(Walk *walk, const char **field, const char *wanted) {
    if (walk->checks && wanted)
        assert_string_equal(present(*field), wanted);
    else if (walk->checks)
        assert_null(*field);
    *field = wanted;
}

static void text(Walk *walk, const char **field) {
    set_text(walk, field, random_bytes(walk, 1, 255).data);
}

static void optional_text(Walk *walk, const char **field) {
    set_text(walk, field, below(walk, 3) ? random_bytes(walk, 1, 255).data : NULL);
}

static void bilingual(Walk *walk, Bilingual *field) {
    text(walk, &field->en);
    set_text(walk, &field->zh, below(walk, 2) ? "中文" : NULL);
}

/* With an id that the catalogue has, or as ready words. */
static void message(Walk *walk, Message *field) {
    AUTO(arena_free) Arena arena = {0};
    const char *words = random_bytes(walk, 32, 255).data;
    const Message wanted = below(walk, 2)
                               ? message_new(&arena, "%s is empty", words)
                               : message_of_bilingual(&arena, (Bilingual){words, "中文"});
    if (walk->checks)
        assert_string_equal(field->packed, wanted.packed);
    else
        *field = message_copy(walk->arena, wanted);
}

static void bytes(Walk *walk, Str *field) {
    const Str wanted = random_bytes(walk, 0, 255);
    assert_true(!walk->checks || str_equal(*field, wanted));
    *field = wanted;
}

static void excerpt(Walk *walk, Excerpt *field) {
    bytes(walk, &field->text);
    SET(field->total_bytes, field->text.len + below(walk, 2) * 5000000000);
}

static void set_hash(Walk *walk, Hash *field, Str of) {
    assert_true(!walk->checks || hash_equal(*field, hash_bytes(of)));
    *field = hash_bytes(of);
}

static void hash(Walk *walk, Hash *field) {
    set_hash(walk, field, random_bytes(walk, 0, 255));
}

static void walk_rules(Walk *walk, Rules *rules) {
    text(walk, &rules->name);
    CHOICE(rules->comparer, COMPARE_TOKENS + 1);
    CHOICE(rules->after_failure, AFTER_FAILURE_RUN_ALL + 1);
    CHOICE(rules->scoring, SCORE_PARTIAL + 1);
    FLAG(rules->exit_status_is_error);
    FLAG(rules->process_is_error);
    WHOLE(rules->stack_bytes);
    WHOLE(rules->least_source_bytes);
    WHOLE(rules->most_source_bytes);
    for (size_t i = below(walk, MOST_FLAG_ROWS + 1); i-- > 0;) {
        text(walk, &rules->flags[i].language);
        text(walk, &rules->flags[i].flags);
    }
}

static void walk_group(Walk *walk, Group *group, size_t index) {
    text(walk, &group->name);
    bilingual(walk, &group->hint);
    bilingual(walk, &group->disputed);
    FLAG(group->hidden);
    FLAG(group->skipped);
    FLAG(group->all_or_nothing);
    SET(group->points, (double)below(walk, 4) - 1);
    LIST(group->needs, index);
    for (size_t i = 0; i < index; i++)
        SET(group->needs.items[i], i);
}

static void walk_problem(Walk *walk, ProblemRecord *problem) {
    text(walk, &problem->name);
    optional_text(walk, &problem->id);
    bilingual(walk, &problem->title);
    set_text(walk, &problem->statement.en, random_bytes(walk, 1, 127).data);
    set_text(walk, &problem->statement.zh, below(walk, 2) ? "求和" : NULL);
    WHOLE(problem->limits.time_ms);
    WHOLE(problem->limits.memory_bytes);
    walk_rules(walk, &problem->rules);
    DECIMAL(problem->tolerance.absolute);
    DECIMAL(problem->tolerance.relative);
    FLAG(problem->tolerance.integers);
    FLAG(problem->has_checker);
    FLAG(problem->interactive);
    hash(walk, &problem->tests_hash);
    LIST(problem->groups, TESTS);
    LIST(problem->tests, TESTS);
    for (size_t i = 0; i < TESTS; i++) {
        walk_group(walk, &problem->groups.items[i], i);
        TestRecord *test = &problem->tests.items[i];
        set_text(walk, &test->name,
                 arena_printf(walk->arena, "%zu%s", i, random_bytes(walk, 1, 255).data));
        CHOICE(test->group, TESTS);
        DECIMAL(test->weight);
        hash(walk, &test->input_hash);
        hash(walk, &test->answer_hash);
        excerpt(walk, &test->input);
        excerpt(walk, &test->answer);
    }
}

static void walk_test(Walk *walk, TestResult *test) {
    SET(test->verdict, VERDICT_AC + below(walk, 3));
    WHOLE(test->time_ms);
    WHOLE(test->memory_kb);
    SET(test->credit, (double)below(walk, 4) / 3);
    FLAG(test->borderline);
    FLAG(test->wrote_errors);
    FLAG(test->recoded);
    if (test->verdict == VERDICT_AC)
        return;
    Evidence *evidence = PART(test->evidence, Evidence);
    CHOICE(evidence->cause, CAUSE_COUNT);
    optional_text(walk, &evidence->detail);
    WHOLE(evidence->line);
    excerpt(walk, &evidence->output);
    excerpt(walk, &evidence->answer);
    FLAG(evidence->skipped);
    excerpt(walk, &evidence->errors);
    excerpt(walk, &evidence->exchange);
    WHOLE(evidence->answer_line);
}

static void walk_explanations(Walk *walk, Result *result) {
    LIST(result->notes, below(walk, 3));
    for (size_t i = 0; i < result->notes.count; i++) {
        Note *note = &result->notes.items[i];
        text(walk, &note->kind);
        optional_text(walk, &note->file);
        WHOLE(note->line);
        message(walk, &note->text);
        optional_text(walk, &note->code);
        optional_text(walk, &note->test);
    }
    Counterexample *smallest = PART(result->smallest, Counterexample);
    bytes(walk, &smallest->input);
    bytes(walk, &smallest->expected);
    bytes(walk, &smallest->output);
    SET(smallest->verdict, VERDICT_AC + below(walk, 3));
    CHOICE(smallest->cause, CAUSE_COUNT);
    optional_text(walk, &smallest->detail);
    bytes(walk, &smallest->drawing);
}

static void walk_attempt(Walk *walk, Attempt *attempt, size_t index) {
    SET(attempt->student, index / PROBLEMS < STUDENTS ? index / PROBLEMS : NO_STUDENT);
    SET(attempt->exercise, index % PROBLEMS);
    WHOLE(attempt->number);
    SET(attempt->clock_change, ((int64_t)below(walk, 3) - 1) * 3600);
    FLAG(attempt->marked_late);
    CHOICE(attempt->lateness, LATENESS_UNKNOWN + 1);
    WHOLE(attempt->seconds_late);
    message(walk, &attempt->doubt);
    optional_text(walk, &attempt->upload);
}

static void walk_score(Walk *walk, Result *result) {
    LIST(result->score, below(walk, 4));
    for (size_t i = 0; i < result->score.count; i++) {
        ScorePart *part = &result->score.items[i];
        set_text(walk, &part->name, i ? random_bytes(walk, 1, 255).data : "tests");
        DECIMAL(part->earned);
        SET(part->possible, 100);
        message(walk, &part->evidence);
    }
}

static void walk_result(Walk *walk, Result *result) {
    text(walk, &result->source);
    optional_text(walk, &result->user);
    WHOLE(result->submitted);
    SET(result->expected, below(walk, 2) * verdict_bit(VERDICT_RE));
    CHOICE(result->status, STATUS_ERROR + 1);
    message(walk, &result->reason);
    SET(result->verdict, VERDICT_AC + below(walk, VERDICT_CE - VERDICT_AC + 1));
    walk_score(walk, result);
    WHOLE(result->time_ms);
    WHOLE(result->memory_kb);
    WHOLE(result->code_bytes);
    optional_text(walk, &result->language);
    optional_text(walk, &result->compiler);
    optional_text(walk, &result->flags);
    optional_text(walk, &result->messages);
    LIST(result->files, below(walk, 3));
    for (size_t i = 0; i < result->files.count; i++) {
        SourceRecord *file = &result->files.items[i];
        text(walk, &file->name);
        CHOICE(file->encoding, ENCODING_UNKNOWN + 1);
        bytes(walk, &file->text);
        set_hash(walk, &file->hash, file->text);
    }
    if (!walk->checks)
        result->tests = ARENA_NEW(walk->arena, TestResult, TESTS);
    CHOICE(result->deciding, TESTS);
    for (size_t i = 0; i < TESTS; i++)
        if (i == result->deciding || below(walk, 2))
            walk_test(walk, &result->tests[i]);
    walk_explanations(walk, result);
}

static void walk_worksheet(Walk *walk, Worksheet *sheet) {
    CHOICE(sheet->platform, PLATFORM_CANVAS + 1);
    if (sheet->platform == PLATFORM_NONE)
        return;
    LIST(sheet->rows, ROWS);
    for (size_t row = 0; row < ROWS; row++) {
        Words *cells = &sheet->rows.items[row];
        LIST(*cells, COLUMNS + below(walk, 2));
        for (size_t i = 0; i < cells->count; i++) /* a roster is always valid UTF-8 */
            set_text(walk, &cells->items[i], below(walk, 3) ? random_bytes(walk, 1, 127).data : "");
    }
    CHOICE(sheet->header, ROWS);
    CHOICE(sheet->column, COLUMNS);
    CHOICE(sheet->comment_column, COLUMNS);
    DECIMAL(sheet->full_marks);
    FLAG(sheet->semicolons);
    FLAG(sheet->has_scale);
    LIST(sheet->scale, sheet->has_scale * below(walk, 3));
    for (size_t i = 0; i < sheet->scale.count; i++) {
        text(walk, &sheet->scale.items[i].word);
        DECIMAL(sheet->scale.items[i].least);
    }
}

static void walk_hand_marks(Walk *walk, Student *student, size_t criteria) {
    optional_text(walk, &student->comment);
    if (!walk->checks)
        student->hand_marks = ARENA_NEW(walk->arena, HandMark, criteria);
    for (size_t i = 0; i < criteria; i++) {
        FLAG(student->hand_marks[i].given);
        if (student->hand_marks[i].given)
            DECIMAL(student->hand_marks[i].points);
    }
    LIST(student->adjustments, below(walk, 3));
    for (size_t i = 0; i < student->adjustments.count; i++) {
        SET(student->adjustments.items[i].points, (double)below(walk, 41) / 4 - 5);
        text(walk, &student->adjustments.items[i].comment);
    }
}

static void walk_student(Walk *walk, Student *student) {
    text(walk, &student->user);
    text(walk, &student->number);
    text(walk, &student->name);
    CHOICE(student->row, ROWS);
    if (!walk->checks)
        student->marks = ARENA_NEW(walk->arena, Mark, PROBLEMS);
    for (size_t i = 0; i < PROBLEMS; i++) {
        Override *override = &student->marks[i].override;
        optional_text(walk, &override->reason);
        DECIMAL(override->score);
        WHOLE(override->deadline);
        FLAG(override->sets_lateness);
        WHOLE(override->seconds_late);
    }
}

static void walk_gradebook(Walk *walk, Gradebook *gradebook) {
    text(walk, &gradebook->terms.title);
    WHOLE(gradebook->terms.start);
    WHOLE(gradebook->terms.deadline);
    DECIMAL(gradebook->terms.late.percent);
    WHOLE(gradebook->terms.late.period);
    CHOICE(gradebook->terms.counting, COUNT_BEST + 1);
    CHOICE(gradebook->terms.ranklist, RANK_ICPC + 1);
    optional_text(walk, &gradebook->overrides_file);
    LIST(gradebook->exercises, PROBLEMS);
    for (size_t i = 0; i < PROBLEMS; i++) {
        text(walk, &gradebook->exercises.items[i].label);
        text(walk, &gradebook->exercises.items[i].name);
        DECIMAL(gradebook->exercises.items[i].weight);
    }
    LIST(gradebook->students, STUDENTS);
    optional_text(walk, &gradebook->marks_file);
    LIST(gradebook->criteria, below(walk, 3));
    for (size_t i = 0; i < gradebook->criteria.count; i++) {
        text(walk, &gradebook->criteria.items[i].name);
        DECIMAL(gradebook->criteria.items[i].points);
    }
    for (size_t i = 0; i < STUDENTS; i++) {
        walk_student(walk, &gradebook->students.items[i]);
        walk_hand_marks(walk, &gradebook->students.items[i], gradebook->criteria.count);
    }
    LIST(gradebook->notices, below(walk, 3));
    for (size_t i = 0; i < gradebook->notices.count; i++)
        message(walk, &gradebook->notices.items[i]);
    walk_worksheet(walk, &gradebook->worksheet);
}

static void walk_earlier(Walk *walk, Result *program, const ProblemRecord *problem) {
    SET(program->problem, problem);
    text(walk, &program->user);
    text(walk, &program->source);
    WHOLE(program->submitted);
    optional_text(walk, &program->language);
    LIST(program->files, 1);
    text(walk, &program->files.items[0].name);
    bytes(walk, &program->files.items[0].text);
}

static void walk_similarities(Walk *walk, Similarities *similarities, const Results *results) {
    LIST(similarities->earlier, below(walk, 2) * 5);
    for (size_t i = 0; i < similarities->earlier.count; i++)
        walk_earlier(walk, &similarities->earlier.items[i], results->problems.items[i % PROBLEMS]);
    LIST(similarities->starters, below(walk, 3));
    for (size_t i = 0; i < similarities->starters.count; i++) {
        text(walk, &similarities->starters.items[i].problem);
        bytes(walk, &similarities->starters.items[i].text);
    }
    LIST(similarities->pairs, below(walk, 3));
    for (size_t i = 0; i < similarities->pairs.count; i++) {
        SimilarPair *pair = &similarities->pairs.items[i];
        SET(pair->percent, 1 + below(walk, 100));
        LIST(pair->passages, 1);
        for (size_t side = 0; side < 2; side++) {
            LineSpan *span = &pair->passages.items[0].sides[side];
            CHOICE(pair->sides[side],
                   results->submissions.count + side * similarities->earlier.count);
            CHOICE(span->file, 3);
            SET(span->first, 1 + below(walk, 50));
            SET(span->last, span->first + below(walk, 50));
        }
    }
}

static void walk_batch(Walk *walk, Results *results) {
    Findings *findings = PART(results->findings, Findings);
    Finding *finding = PART(findings->items, Finding);
    SET(findings->count, 1);
    text(walk, &finding->kind);
    CHOICE(finding->problem, PROBLEMS);
    text(walk, &finding->file);
    FLAG(finding->fails);
    message(walk, &finding->text);
    if (below(walk, 2))
        return;
    Shard *shard = PART(results->shard, Shard);
    SET(shard->count, 1 + below(walk, 9));
    SET(shard->index, 1 + below(walk, shard->count));
    WHOLE(shard->total);
    hash(walk, &shard->batch);
}

static void walk_results(Walk *walk, Results *results) {
    LIST(results->problems, PROBLEMS);
    for (size_t i = 0; i < PROBLEMS; i++)
        walk_problem(walk, PART(results->problems.items[i], ProblemRecord));
    LIST(results->submissions, STUDENTS * PROBLEMS + 1);
    for (size_t i = 0; i < results->submissions.count; i++) {
        Result *result = (Result *)present(results->submissions.items) + i;
        SET(result->problem, results->problems.items[i % PROBLEMS]);
        walk_attempt(walk, PART(result->attempt, Attempt), i);
        walk_result(walk, result);
    }
    walk_gradebook(walk, PART(results->gradebook, Gradebook));
    walk_similarities(walk, PART(results->similarities, Similarities), results);
    walk_batch(walk, results);
}

TEST(every_field_survives_saving) {
    char folder[] = "/tmp/judge-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        AUTO(arena_free) Arena arena = {0};
        AUTO(results_free) Results loaded = {0};
        Results saved = {0};
        Error error;
        walk_results(&(Walk){{seed}, &arena, false}, &saved);
        if (!results_save(folder, folder, &saved, seed % 2 ? LANG_ZH : LANG_EN, &error) ||
            !results_load(folder, &loaded, &error))
            fail_msg("%s", error.text);
        walk_results(&(Walk){{seed}, &arena, true}, &loaded);
    }
    tree_remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_field_survives_saving)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
