#include "unit.h"

#include "model/ranklist.h"
#include "model/shard.h"

enum { STUDENTS = 3, EXERCISES = 2, START = 1000000, MINUTE = 60 };

typedef struct {
    Results results;
    Gradebook gradebook;
} Contest;

static void contest_free(Contest *contest) {
    results_free(&contest->results);
}

static void set_up(Contest *contest) {
    Arena *arena = &contest->results.arena;
    Gradebook *gradebook = &contest->gradebook;
    gradebook->terms = (Terms){.start = START, .deadline = START + 300 * MINUTE};
    for (size_t e = 0; e < EXERCISES; e++)
        ARENA_PUSH(arena, &gradebook->exercises, (Exercise){.weight = 50});
    for (size_t s = 0; s < STUDENTS; s++)
        ARENA_PUSH(arena, &gradebook->students,
                   (Student){.marks = ARENA_NEW(arena, Mark, EXERCISES)});
    contest->results.gradebook = gradebook;
}

static void submit(Contest *contest, size_t student, size_t exercise, int minute, Verdict verdict,
                   double score) {
    Attempt *attempt = ARENA_NEW(&contest->results.arena, Attempt, 1);
    *attempt = (Attempt){.student = student, .exercise = exercise};
    const Status status = verdict == VERDICT_JE     ? STATUS_ERROR
                          : verdict == VERDICT_NONE ? STATUS_MISSING
                                                    : STATUS_GRADED;
    Score parts = {0};
    if (status == STATUS_GRADED)
        ARENA_PUSH(&contest->results.arena, &parts,
                   (ScorePart){.name = "tests", .earned = score, .possible = 100});
    VEC_PUSH(&contest->results.submissions,
             (Result){.attempt = attempt,
                      .submitted = START + minute * MINUTE,
                      .status = status,
                      .reason.packed = status == STATUS_GRADED ? NULL : "why",
                      .verdict = verdict,
                      .score = parts});
}

static void play(Contest *contest) {
    submit(contest, 0, 0, 5, VERDICT_CE, 0);
    submit(contest, 0, 0, 6, VERDICT_PE, 0);
    submit(contest, 0, 0, 10, VERDICT_AC, 100);
    submit(contest, 0, 0, 11, VERDICT_WA, 20);
    submit(contest, 0, 1, 12, VERDICT_WA, 90);
    submit(contest, 1, 0, 49, VERDICT_AC, 100);
    submit(contest, 1, 1, 301, VERDICT_AC, 100);
    submit(contest, 2, 0, 0, VERDICT_NONE, 0);
    submit(contest, 2, 1, 1, VERDICT_JE, 0);
    submit(contest, 2, 1, 2, VERDICT_WA, 40);
    gradebook_tally(&contest->gradebook, &contest->results);
}

TEST(icpc_ranks_by_solved_then_penalty) {
    AUTO(contest_free) Contest contest = {0};
    set_up(&contest);
    play(&contest);
    const RankRow *rows = ranklist_of(&contest.results.arena, &contest.results, RANK_ICPC).items;
    assert_ptr_equal(rows[0].student, &contest.gradebook.students.items[0]);
    assert_true(rows[0].solved == 1 && rows[0].penalty == 30 * MINUTE);
    assert_true(rows[0].cells[0].first && rows[0].cells[0].failed == 1);
    assert_true(rows[1].solved == 1 && rows[1].penalty == 49 * MINUTE && rows[1].rank == 2);
    assert_false(rows[1].cells[0].first);
    assert_int_equal(rows[2].cells[1].failed, 1);
}

TEST(icpc_gives_no_head_start_to_early_or_unstamped_work) {
    AUTO(contest_free) Contest contest = {0};
    set_up(&contest);
    for (size_t s = 0; s < STUDENTS; s++) {
        submit(&contest, s, 0, s ? 10 * (int)s : -5, VERDICT_AC, 100);
        submit(&contest, s, 1, 20, VERDICT_AC, 100);
    }
    contest.results.submissions.items[3].submitted = 0;
    gradebook_tally(&contest.gradebook, &contest.results);
    const RankRow *rows = ranklist_of(&contest.results.arena, &contest.results, RANK_ICPC).items;
    assert_true(rows[0].penalty == 40 * MINUTE && !rows[0].cells[1].first);
    assert_true(rows[1].penalty == 310 * MINUTE && rows[1].cells[0].first);
    assert_true(rows[2].solved == 1 && !rows[2].cells[0].solved);
}

TEST(score_ranks_the_totals_and_ties_share_a_rank) {
    for (Counting counting = COUNT_LAST; counting <= COUNT_BEST; counting++) {
        AUTO(contest_free) Contest contest = {0};
        set_up(&contest);
        contest.gradebook.terms.late.percent = 10;
        contest.gradebook.terms.counting = counting;
        play(&contest);
        const RankRow *rows =
            ranklist_of(&contest.results.arena, &contest.results, RANK_BY_SCORE).items;
        const bool best = counting == COUNT_BEST;
        assert_true(rows[0].score == 95 && rows[1].score == (best ? 95 : 55));
        assert_true(rows[0].rank == 1 && rows[1].rank == (best ? 1 : 2));
        assert_int_equal(rows[2].rank, best ? 0 : 3);
    }
}

TEST(a_fault_of_the_judge_may_hide_the_best_attempt) {
    AUTO(contest_free) Contest contest = {0};
    set_up(&contest);
    contest.gradebook.terms.counting = COUNT_BEST;
    play(&contest);
    assert_true(contest.gradebook.students.items[0].total == 95);
    assert_false(contest.gradebook.students.items[2].scored);
    assert_int_equal(contest.gradebook.attention.count, 2);
}

TEST(every_round_of_positions_fills_every_shard) {
    for (unsigned count = 1; count < 32; count++) {
        for (size_t round = 0; round < 50; round++) {
            uint64_t seen = 0;
            for (unsigned i = 0; i < count; i++)
                seen |= 1ULL << shard_of(round * count + i, count);
            assert_int_equal(seen, (2ULL << count) - 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(icpc_ranks_by_solved_then_penalty),
        cmocka_unit_test(icpc_gives_no_head_start_to_early_or_unstamped_work),
        cmocka_unit_test(score_ranks_the_totals_and_ties_share_a_rank),
        cmocka_unit_test(a_fault_of_the_judge_may_hide_the_best_attempt),
        cmocka_unit_test(every_round_of_positions_fills_every_shard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
