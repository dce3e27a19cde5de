"""`prompts: ignore` sets a program's own wording aside, and lets no wrong program pass."""

import pytest

COINS = [("41", "4"), ("15", "2"), ("1", "1"), ("27", "3")]
PRIME = [("7", "YES"), ("8", "NO")]
COUNT = "n / 25 + n % 25 / 10 + n % 25 % 10 / 5 + n % 5"
FLOORED = COUNT.replace("/", "//")


def problem(judge, cases, top="prompts: ignore\n"):
    listed = "".join(f'      - {{input: "{given}", output: "{answer}"}}\n' for given, answer in cases)
    judge.write("p/problem.yaml", f"{top}rules: {{after_failure: run-all}}\ntests:\n  - group: g\n    cases:\n{listed}")


def program(before, after):
    return f'#include <stdio.h>\nint main(void) {{\nint n;\n{before}\nscanf("%d", &n);\nint c = {COUNT};\n{after}\n}}\n'


def passed(judge, sources):
    """How many tests each passes."""
    paths = [judge.write(f"s{i}.{'c' if '#include' in text else 'py'}", text) for i, text in enumerate(sources)]
    results = judge.judged("p", *paths)
    return [sum(test["verdict"] == "AC" for test in results[path.stem]["tests"]) for path in paths]


def test_prompts_and_labels_are_set_aside(judge):
    problem(judge, COINS)
    right = [
        program('printf("Change owed: ");', 'printf("%d\\n", c);'),
        program('puts("=== Cash 2 ===\\n"); puts("Enter 1 number, from 0 to 100");',
                'printf("\\nYou get %d coins.\\nBye!\\n", c);'),
        program('printf("请输入1个整数：");', 'printf("结果是%d\\n", c);'),
        f'n = int(input("Cents (1-99)? "))\nprint(f"Coins: {{{FLOORED}}}")\n',
        f'n = int(input("> "))\nprint("Coins:", {FLOORED})\n',
    ]
    assert passed(judge, right) == [4] * len(right)
    problem(judge, COINS, "")
    assert passed(judge, right) == [0] * len(right)


def test_no_wrong_number_is_set_aside(judge):
    problem(judge, COINS)
    wrong = [program('printf("Change owed: ");', after) for after in [
        'puts("1 2 3 4");',
        'puts("one 1"); puts("two 2"); puts("three 3"); puts("four 4");',
        'printf("Coins: %d %d", c, c + 1);',
        'printf("Coins: 7 %d", c); getchar();',
        'printf("%d, or else 7 coins", c);',
        'printf("Not 7 coins but: %d", c);',
        'printf("Coins: -%d", c);',
        'printf("Coins: %d0", c);',
        'printf("Coins: 0.%d", c);',
        'printf("It is not %d", c);',
        'printf("%c %d", 65 + n % 26, c);',
    ]] + [program('printf("Enter 4 numbers: ");', ""), program('puts("Is it 1, 2, 3 or 4?");', "")]
    assert passed(judge, wrong) == [0] * len(wrong)


SUMS = [("3 5 6 7", "18"), ("1 2", "2")]


def summing(each, after='printf("%d\\n", s);', read='scanf("%d", &x);'):
    start = '#include <stdio.h>\nint main(void) {\nint n, x, s = 0;\nscanf("%d", &n);\n'
    return f"{start}for (int i = 1; i <= n; i++) {{\n{each}\n{read}\ns += x;\n}}\n{after}\n}}\n"


def test_a_prompt_may_hold_computed_numbers(judge):
    problem(judge, SUMS)
    words = 'import sys\nwords = iter(sys.stdin.read().split())\ndef input(text=""):\n'
    words += '    print(text, end="")\n    return next(words)\nn, s = int(input()), 0\nfor i in range(n):\n'
    right = [
        summing('printf("Enter number %d: ", i);'),
        summing('printf("Value %d of %d?\\n", i, n); fflush(stdout);', 'printf("Sum: %d\\n", s);'),
        summing('printf("请输入第%d个数：", i);'),
        summing('printf("a[%d][%d] = ", i, 0);'),
        summing('printf("请输入第%d个数\\n", i);'),
        summing('printf("Enter element %d\\n", i);'),
        summing('printf("Please enter %d more ...\\n", n - i + 1);'),
        words + '    s += int(input(f"Number {i + 1}: "))\nprint(s)\n',
        words + '    s += int(input("Number " + str(i) + ": "))\nprint(s)\n',
    ]
    assert passed(judge, right) == [2] * len(right)
    streams = summing('std::cout << "Enter number " << i << ": " << std::flush;').replace("stdio.h", "iostream")
    assert judge.judged("p", judge.write("streams.cpp", streams))["streams"]["verdict"] == "AC"


def test_a_result_before_a_read_is_no_prompt(judge):
    problem(judge, SUMS)
    wrong = [
        summing('printf("Enter number %d: ", i);', 'printf("%d\\n", s + 1);'),
        summing('printf("Enter number %d: ", i);', ""),
        summing('printf("Sum is %d. Next: ", s);'),
        summing('printf("Sum: %d, next: ", s);'),
        summing('printf("Sum is %d so far\\n", s);'),
        summing('printf("%d, next: ", s);'),
        summing('printf("Entered %d\\n", s);'),
        summing('printf("Enter more. Sum is %d\\n", s);'),
        summing("", 'printf("Either %d or: ", s + 1); printf("%d", s); scanf("%d", &x);'),
        summing("", 'printf("Either %d or: %d", s + 1, s); scanf("%d", &x);'),
    ]
    assert passed(judge, wrong) == [0] * len(wrong)
    problem(judge, [("2 5 6", "Case 1: 11")])
    assert passed(judge, [summing("", 'printf("Case %d: ", 2); scanf("%d", &x); printf("%d", s);')]) == [0]


def test_no_other_answer_is_set_aside(judge):
    problem(judge, PRIME)
    right = program('printf("Is it prime (YES/NO)? ");', 'puts(n % 2 ? "Answer: YES" : "Answer: NO");')
    wrong = [program("", after) for after in [
        'puts("YES"); puts("NO");', 'puts("Maybe YES"); puts("Perhaps NO");', 'puts("It is YES or NO");',
        'printf("Maybe NO: YES");', 'puts("Maybe NO"); puts("Maybe YES"); scanf("%d", &n);',
        'puts(n % 2 ? "It is not YES" : "It is not NO");',
    ]]
    assert passed(judge, [right, *wrong]) == [2] + [0] * len(wrong)
    problem(judge, [("7", "odd"), ("8", "even")])
    assert passed(judge, [program("", 'puts("kind odd:"); puts("even");')]) == [0]


def test_layout_still_counts(judge):
    problem(judge, [("2", " #\\n##")])
    sources = [program('printf("Height: ");', f'puts("{rows}");') for rows in (" #\\n##", "#\\n##", " #\\n##\\n###")]
    assert passed(judge, sources) == [1, 0, 0]


def test_a_label_may_share_words_with_computed_answers(judge):
    problem(judge, [("fox the", "the fox"), ("it is", "is it")])
    assert passed(judge, ['print("So the result is:", *input("Give the words: ").split()[::-1])\n']) == [2]


def test_the_reference_s_prompts_go_too_and_hunts_agree(judge):
    judge.write("p/reference.c", program('printf("Change owed: ");', 'printf("%d\\n", c);'))
    judge.write("p/problem.yaml", "prompts: ignore\nreference: reference.c\ninput: {lines: [n], values: {n: 0..99}}\n"
                                  "tests: [{group: g, cases: [41, 15, {input: 1, output: 1}]}]\n")
    right = program('printf("Cents: ");', 'printf("Coins: %d\\n", c);')
    assert passed(judge, [right, program("", 'printf("%d\\n", c);'), program("", "")]) == [3, 3, 0]
    assert judge.json("hunt", "p", judge.write("right.c", right), "--all", status=0)["exhaustive"]
    rare = judge.write("rare.c", right.replace(", c);", ", c + (n == 77));"))
    assert judge.json("hunt", "p", rare, status=1)["smallest"]["input"] == "77\n"


@pytest.mark.parametrize("top, said", [("", True), ("prompts: ignore\n", False)])
def test_the_instructor_learns_how_many_lose_marks_to_prompts(judge, top, said):
    problem(judge, COINS, top)
    judge.write("class/1001.c", program('printf("Owed: ");', 'printf("%d\\n", c);'))
    judge.write("class/1002.c", program("", 'printf("%d coins\\n", c);'))
    judge.write("class/1003.c", program('printf("Owed: ");', 'printf("%d\\n", c + (n == 1));'))
    judge.write("class/1004.c", program("", 'printf("%d\\n", c);'))
    judge("grade", "p", "class", "--out", "out", "--no-explain", status=0)
    page = (judge.folder / "out/index.html").read_text()
    assert ("2 students lose marks to prompts alone" in page) == said
    assert ("<code>prompts: ignore</code>" in page) == said


def test_no_note_blames_a_prompt_that_does_not_count(judge):
    problem(judge, COINS)
    shown = judge("run", "p", judge.write("a.c", program('printf("Owed: ");', 'printf("%d", n * n * n);'))).stdout
    assert "Prompts and labels do not count" in shown and "`Owed" not in shown


def test_a_mistaken_value_gets_its_line(judge):
    problem(judge, COINS, "prompts: ignored\n")
    errors = judge("run", "p", judge.write("a.c", program("", "")), status=2).stderr
    assert "problem.yaml:1:" in errors and "ignore" in errors
