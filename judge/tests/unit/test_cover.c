#include "base/rng.h"
#include "hunt/harden/set_cover.h"
#include "unit.h"

enum { SETS = 10 };

/* Whether the sets whose bits are in `chosen` have every member that any set has. */
static bool covers(const SetFamily *sets, unsigned chosen) {
    for (size_t member = 0; member < sets->members; member++) {
        unsigned holders = 0;
        for (unsigned set = 0; set < SETS; set++)
            holders |= (unsigned)family_has(sets, set, member) << set;
        if (holders && !(holders & chosen))
            return false;
    }
    return true;
}

TEST(the_choice_is_as_small_as_brute_force_finds) {
    Rng rng = {1};
    for (int round = 0; round < 300; round++) {
        AUTO(arena_free) Arena arena = {0};
        const SetFamily sets = family_new(&arena, SETS, 1 + rng_below(&rng, round % 10 ? 14 : 100));
        for (size_t i = 0; i < SETS * sets.members; i++)
            family_put(&sets, i % SETS, i / SETS, rng_below(&rng, 3) == 0);
        int fewest = SETS;
        for (unsigned chosen = 0; chosen < 1U << SETS; chosen++)
            if (__builtin_popcount(chosen) < fewest && covers(&sets, chosen))
                fewest = __builtin_popcount(chosen);

        const SetIndexes choice = cover_choose(&sets, &arena);
        unsigned chosen = 0;
        for (size_t i = 0; i < choice.count; i++)
            chosen |= 1U << choice.items[i];
        assert_true(covers(&sets, chosen));
        assert_int_equal(choice.count, fewest);
    }
}

TEST(a_hard_case_still_ends_with_a_cover) {
    AUTO(arena_free) Arena arena = {0};
    Rng rng = {2};
    const SetFamily sets = family_new(&arena, 3000, 200);
    for (size_t i = 0; i < sets.count * sets.members; i++)
        family_put(&sets, i % sets.count, i / sets.count, rng_below(&rng, 20) == 0);
    const SetIndexes choice = cover_choose(&sets, &arena);
    for (size_t member = 0; member < sets.members; member++) {
        bool covered = false;
        for (size_t i = 0; i < choice.count; i++)
            covered |= family_has(&sets, choice.items[i], member);
        assert_true(covered);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_choice_is_as_small_as_brute_force_finds),
        cmocka_unit_test(a_hard_case_still_ends_with_a_cover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
