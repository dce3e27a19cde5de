#include "unit.h"

#include <inttypes.h>

#include "base/message.h"
#include "base/rng.h"

#define assert_english(message, words)                                                             \
    assert_string_equal(message_text(&arena, message, LANG_EN), words)

TEST(arguments_are_formatted_as_printf_does) {
    AUTO(arena_free) Arena arena = {0};
    assert_english(message_new(&arena, "%.*s|%5.1f|%" PRIu64 "|%c|%d%%|%s", 2, "abc", 2.5,
                               UINT64_MAX, 'x', -3, "end"),
                   "ab|  2.5|18446744073709551615|x|-3%|end");
    const Message parts[] = {MSG("one"), MSG("two")};
    assert_english(message_of_parts(&arena, "%2$s, %1$s, %2$s", parts, 2), "two, one, two");
}

TEST(nested_messages_are_translated_but_a_users_text_is_not) {
    AUTO(arena_free) Arena arena = {0};
    const char *chinese = tr(LANG_ZH, "Accepted");
    assert_string_not_equal(chinese, "Accepted");
    const Message title = message_of_bilingual(&arena, (Bilingual){"Sum", "求和"});
    const Message whole = message_new(&arena, "%p|%s|%p", &MSG("Accepted"), "Accepted", &title);
    assert_english(whole, "Accepted|Accepted|Sum");
    assert_string_equal(message_text(&arena, whole, LANG_ZH),
                        arena_printf(&arena, "%s|Accepted|求和", chinese));
    assert_true(message_has_id(whole));
    assert_false(message_has_id(title));
}

TEST(no_message_has_no_words) {
    AUTO(arena_free) Arena arena = {0};
    const Message none = message_of_text(&arena, NULL);
    assert_null(message_text(&arena, none, LANG_EN));
    assert_english(message_new(&arena, "[%p]", &none), "[]");
    assert_english(message_join(&arena, none, MSG("alone")), "alone");
}

TEST(a_long_list_keeps_its_first_item) {
    AUTO(arena_free) Arena arena = {0};
    Message list = MSG("first");
    for (int i = 0; i < 300; i++)
        list = message_join(&arena, list, MSG("x"));
    const char *words = message_text(&arena, list, LANG_EN);
    assert_true(starts_with(words, "first; x"));
    assert_int_equal(strlen(words), strlen("first") + 300 * strlen("; x"));
}

TEST(an_id_that_repeats_its_argument_gives_bounded_text) {
    AUTO(arena_free) Arena arena = {0};
    Message doubled = MSG("x");
    for (int i = 0; i < 22; i++)
        doubled = message_of_parts(&arena, "%1$p%1$p", &doubled, 1);
    assert_in_range(strlen(message_text(&arena, doubled, LANG_EN)), 1, 128 * KIB);
}

/* Made of the bytes that mean something in a packed message. */
static const char *random_text(Arena *arena, Rng *rng) {
    static const char bytes[] = "\x1E\x1F\004:%$*ps0129 a\xFF";
    char *text = ARENA_NEW(arena, char, 12);
    for (size_t i = rng_below(rng, 12); i > 0; i--)
        text[i - 1] = bytes[rng_below(rng, sizeof bytes - 1)];
    return text;
}

/* Also appends the words that it must give. */
static Message random_message(Arena *arena, Rng *rng, unsigned depth, Buf *words) {
    const char *text = random_text(arena, rng);
    buf_puts(words, text);
    if (!depth || !rng_below(rng, 4))
        return message_of_text(arena, text);
    const Message first = random_message(arena, rng, depth - 1, words);
    const uint64_t number = rng_next(rng);
    buf_printf(words, "%%%" PRIu64, number);
    const Message second = random_message(arena, rng, depth - 1, words);
    return message_new(arena, "%s%p%%%" PRIu64 "%p", text, &first, number, &second);
}

TEST(any_text_comes_back_at_any_depth_and_a_cut_message_still_reads) {
    Rng rng = {12};
    for (int round = 0; round < 1000; round++) {
        AUTO(arena_free) Arena arena = {0};
        AUTO(buf_free) Buf words = {0};
        const Message message = random_message(&arena, &rng, 4, &words);
        assert_english(message, buf_str(&words).data);
        assert_string_equal(message_text(&arena, message, LANG_ZH), buf_str(&words).data);
        const size_t kept = rng_below(&rng, strlen(message.packed));
        const Message cut = {arena_copy(&arena, message.packed, kept)};
        assert_true(strlen(message_text(&arena, cut, LANG_EN)) <= kept);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_formatted_as_printf_does),
        cmocka_unit_test(nested_messages_are_translated_but_a_users_text_is_not),
        cmocka_unit_test(no_message_has_no_words),
        cmocka_unit_test(a_long_list_keeps_its_first_item),
        cmocka_unit_test(an_id_that_repeats_its_argument_gives_bounded_text),
        cmocka_unit_test(any_text_comes_back_at_any_depth_and_a_cut_message_still_reads),
    };
    return cmocka_run_group_tests_name("message", tests, NULL, NULL);
}
