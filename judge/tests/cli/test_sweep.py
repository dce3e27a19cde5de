"""`hunt --all`: many inputs in one process must fare as each would in a fresh one."""

import os
import signal
import time

import pytest
from harness import ROOT
from hunting import doubling, hunt, program

# Each is right only if it starts from a fresh state, and then spoils that state.
FRESH_STATE = {
    "data and bss": (
        "answer += five - 5 + zero + far[n * 9000]; five++; zero++; far[n * 9000] = far[n * 9000 + 9000] = 1;",
        "int five = 5, zero, far[3000000];",
    ),
    "static local": ("static int calls; answer += calls++;", ""),
    "thread-local": ("answer += own++ - 3;", "__thread int own = 3;"),
    "constructor and destructor": (
        "kept = answer + built - 1; return 0;",
        "long long kept, built; __attribute__((constructor)) void up(void) { built++; }"
        '__attribute__((destructor)) void down(void) { printf("%lld\\n", kept); }',
    ),
    "heap": ("int *p = malloc(5000); answer += p[900]; p[900] = 1;", ""),
    "grown heap": (
        "for (int i = 0; i < 5; i++) { int *p = malloc(100000); answer += p[9999]; p[9999] = 1; }",
        "",
    ),
    "heap that grows by turns": (
        "for (int i = 0; i < n / 9 % 4 * 2; i++) { int *p = calloc(1, 100000); answer += p[n * 80];"
        "p[n * 80] = p[n * 80 + 80] = 1; if (n % 5 == 0 && i > 3) free(p); }",
        "",
    ),
    "pages that come into use late": (
        "volatile int deep[n < 150 ? 1 : 9000]; deep[0] = 1; answer += far[n / 70 * 9000]++;",
        "int far[90000];",
    ),
    "mapped blocks": (
        "int *p = realloc(malloc(20 << 20), 30 << 20), *q = calloc(40, 1 << 20);"
        "answer += p[99999] + q[5]; p[99999] = q[5] = 1;",
        "",
    ),
    "deep stack": (
        "answer += deep(n * 8) - n * 8;",
        "int deep(int k) { volatile char pad[200] = {1}; return k ? deep(k - 1) + pad[0] : 0; }",
    ),
    "stdio": (
        "answer += feof(stdin) + ferror(stdin); while (getchar() != EOF) {} ungetc('9', stdin);"
        "fputc('x', stdin); setvbuf(stdout, NULL, _IONBF, 0);",
        "",
    ),
    "input that was flushed": ("fflush(stdin); answer += getchar() != '\\n';", ""),
    "errno": (
        "answer += first; errno = 33;",
        "int first; __attribute__((constructor)) void up(void) { first = errno; }",
    ),
    "rand and strtok": (
        'answer += (rand() != 1804289383) + (lrand48() != 0); srand(n); strtok(strdup("a b"), " ");',
        "",
    ),
    "atexit and exit": (
        "kept = answer; atexit(last); exit(0);",
        'long long kept; void last(void) { printf("%lld\\n", kept); }',
    ),
    "_exit drops buffers": (
        'printf("%lld\\n", answer); fflush(stdout); printf("junk"); _exit(0);',
        "",
    ),
    "closed streams": (
        'fclose(stdin); fclose(stderr); printf("%lld\\n", answer); fclose(stdout); return 0;',
        "",
    ),
    "reopened streams": (
        'printf("%lld\\n", answer); freopen("/dev/null", "w", stdout); freopen("gone", "r", stdin);',
        "",
    ),
    "rounding mode": ("answer += fegetround() != FE_TONEAREST; fesetround(FE_UPWARD);", ""),
    "arguments": ("answer += argv[0][0] == '!'; argv[0][0] = '!';", ""),
    "standard error": ('fprintf(stderr, "debug %d\\n", n);', ""),
}

RAW_IO = """#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
char text[99];
int main(void) {
    int got = read(0, text, 98), more = read(0, text + got, 9);
    return write(1, text, sprintf(text, "%d\\n", 2 * atoi(text) + more)) < 0;
}
"""

IOSTREAMS = """#include <iostream>
#include <stdexcept>
#include <vector>
int read() { int n; std::cin >> n; return n; }
int n = read();
std::vector<int> items(3);
int main() {
    int end;
    std::cin >> end;
    if (n % 2) std::ios::sync_with_stdio(false);
    static std::vector<int> calls;
    calls.push_back(1);
    items.push_back(1);
    try { throw std::runtime_error("x"); } catch (std::exception &) {}
    std::cout << 2 * n + calls.size() + items.size() - 5 << '\\n' << std::hex;
    std::cout.width(9);
    if (n == 250) throw 1;
}
"""


def summary(found):
    return found["tried"], found["exhaustive"], found["failed"], found["smallest"]


@pytest.mark.parametrize("state", FRESH_STATE)
def test_state_is_fresh_for_each_input(judge, state):
    doubling(judge)
    found = hunt(judge, program(*FRESH_STATE[state]), "--all", status=0)
    assert summary(found) == (300, True, 0, None)
    assert found["method"] == "in-process" and found["confirmed"] > 0


def test_raw_reads_and_writes(judge):
    doubling(judge)
    found = hunt(judge, RAW_IO, "--all", status=0)
    assert (found["tried"], found["method"]) == (300, "in-process")


def test_iostreams_exceptions_and_constructors_that_read(judge):
    doubling(judge)
    found = hunt(judge, IOSTREAMS, "--all", name="mine.cpp", status=1)
    assert (found["tried"], found["failed"], found["method"]) == (300, 1, "in-process")
    assert (found["smallest"]["input"], found["smallest"]["verdict"]) == ("250\n", "RE")


UNSYNCED = {
    "mixed with stdio": 'std::cin >> n; std::cout << 2 * n % 10 << "\\n"; if (n > 4) printf("%d", 2 * n / 10), fflush(stdout);',
    "what is available": "int left = std::cin.rdbuf()->in_avail(); std::cin >> n; std::cout << 2 * n + left - std::to_string(n).size() - 1;",
    "a long write": "std::cin >> n; std::cout << 2 * n << std::string(1025, '\\n');",
    "seeking": "std::cin >> n; if (n % 50 == 0) std::cin.rdbuf()->pubseekoff(0, std::ios::beg), std::cin >> n; std::cout << 2 * n;",
}


@pytest.mark.parametrize("way", UNSYNCED)
def test_streams_that_go_past_stdio(judge, way):
    doubling(judge)
    head = "#include <cstdio>\n#include <iostream>\nint main() { std::ios::sync_with_stdio(false); int n; "
    found = hunt(judge, head + UNSYNCED[way] + " }", "--all", "--rules", "noip", name="mine.cpp", status=0)
    assert (found["tried"], found["method"]) == (300, "in-process")


def test_a_program_with_its_own_read_and_write(judge):
    doubling(judge)
    own = 'int read(void) { int n; scanf("%d", &n); return n; } void write(int n) { printf("%d\\n", n); }'
    found = hunt(judge, f"#include <stdio.h>\n{own}\nint main(void) {{ write(2 * read()); }}", "--all", status=0)
    assert (found["tried"], found["method"]) == (300, "in-process")


FAULTY = """
if (n % 10 == 3) answer++;
if (n == 40) *(volatile int *)0 = 1;
if (n == 50) answer /= n - 50;
assert(n != 60);
if (n == 70) for (;;) puts("flood");
if (n == 80) { printf("%lld \\n", answer); return 0; }
if (n == 90) { printf("%lld\\n", answer); return 7; }
if (n == 100) memset(malloc(200 << 20), 1, 9);
if (n == 110) answer = endless(n);
if (n == 120) system("pause");
if (n == 130) for (;;) {}
if (n == 140) memset(&n, 1, 4000);
"""


@pytest.mark.parametrize("rules, failed", [("hustoj", 40), ("classroom", 38)])
def test_every_kind_of_failure_counts_as_in_fresh_processes(judge, rules, failed):
    doubling(judge)
    source = program(FAULTY, "int endless(int k) { return endless(k + 1) + 1; }")
    options = ("--all", "--rules", rules, "--time-limit", "200ms")
    fast = hunt(judge, source, *options, status=1)
    plain = hunt(judge, source, *options, "--fresh", status=1)
    assert (fast["method"], plain["method_reason"]) == ("in-process", "asked")
    assert summary(fast) == summary(plain)
    assert (fast["tried"], fast["failed"], fast["smallest"]["input"]) == (300, failed, "3\n")


@pytest.mark.parametrize("length, test", [(900, "!= 0"), (9000, "== 0"), (900, "< 0"), (900, "% 2 != 0")])
def test_a_read_of_uninitialised_stack_on_one_input_is_noticed(judge, length, test):
    doubling(judge, most=130)
    source = program(
        "if (n == 123) answer += peek();",
        f"int peek(void) {{ volatile int junk[{length}], at = 5; return junk[at] {test}; }}",
    )
    found = hunt(judge, source, "--all")
    assert found["method_reason"] == "unsteady"
    assert summary(found) == summary(hunt(judge, source, "--all", "--fresh"))


def test_a_variable_that_the_compiler_knows_to_be_unset_gets_fresh_processes(judge):
    doubling(judge, most=30)
    source = program("if (n == 23) answer += peek();", "int peek(void) { int unset; return unset == 77; }")
    assert hunt(judge, source, "--all")["method_reason"] == "unsteady"


def test_reused_heap_holds_what_it_would_in_a_fresh_process(judge):
    doubling(judge, most=130)
    source = program(
        "int *p = malloc(400); p[50] = 1; free(p); p = malloc(n * 4); answer += n > 50 && p[50];"
    )
    found = hunt(judge, source, "--all", status=1)
    assert (found["method"], found["failed"]) == ("in-process", 4)
    assert summary(found) == summary(hunt(judge, source, "--all", "--fresh"))


def test_heap_that_an_earlier_input_grew_is_not_there_for_the_next(judge):
    doubling(judge)
    source = program(
        "volatile char *p = malloc(100000); if (n != 200) p = malloc(100000), p -= 100016; p[180000] = 1;"
    )
    found = hunt(judge, source, "--all", status=1)
    assert (found["failed"], found["smallest"]["input"], found["smallest"]["verdict"]) == (1, "200\n", "RE")


def test_a_scratch_folder_with_a_blank_in_its_name(judge):
    doubling(judge)
    (judge.folder / "my: temp").mkdir()
    found = hunt(judge, program(), "--all", env={"TMPDIR": str(judge.folder / "my: temp")})
    assert found["method"] == "in-process"


@pytest.mark.parametrize("wrong_when, failed", [("!shared", 300), ("shared", 0)])
def test_fresh_processes_have_the_last_word(judge, wrong_when, failed):
    doubling(judge)
    source = program(
        "int shared = 0; for (; *envp; envp++) shared |= !strncmp(*envp, \"LD_PRELOAD\", 10);"
        f"answer += {wrong_when};"
    )
    found = hunt(judge, source, "--all")
    assert (found["method_reason"], found["tried"], found["failed"]) == ("disagreed", 300, failed)


@pytest.mark.parametrize(
    "body, top, reason, call",
    [
        ("answer += clock() < 0;", "", "call", "clock"),
        ("answer += ftell(stdout);", "", "call", "ftell"),
        ("answer += dup(0) != 3;", "", "call", "dup"),
        ('__asm__("");', "", "assembly", None),
        ("answer += table[n];", "int table[1500000] = {1};", "start", None),
    ],
)
def test_what_cannot_be_assured_gets_fresh_processes(judge, body, top, reason, call):
    doubling(judge, most=200)
    found = hunt(judge, program(body, top), "--all", status=0)
    assert (found["method"], found["method_reason"], found["call"]) == ("fresh-process", reason, call)
    assert summary(found) == (200, True, 0, None)


def test_long_outputs(judge):
    doubling(judge, most=200)
    lines = 'for (int i = 0; i < n * 70; i++) printf("%d\\n", i + {});'
    judge.write("double/reference.c", program(lines.format(0)))
    found = hunt(judge, program(lines.format("(i == 13900)")), "--all", status=1)
    assert (found["tried"], found["failed"], found["smallest"]["input"]) == (200, 2, "199\n")
    assert "\n13901\n13901\n" in found["smallest"]["output"]


@pytest.mark.timed
def test_it_stops_after_twenty_timeouts(judge):
    doubling(judge)
    source = program("while (n > 150) {}")
    found = hunt(judge, source, "--all", "-j2", "--time-limit", "50ms", status=1, memory_mb=300)
    assert (found["exhaustive"], found["stopped"], found["domain"]) == (False, "timeouts", 300)
    assert 20 <= found["timed_out"] == found["failed"] < 150
    assert (found["smallest"]["input"], found["smallest"]["verdict"]) == ("151\n", "TLE")


def test_a_budget_gives_a_partial_answer(judge):
    doubling(judge, most=50000)
    judge.write("mine.c", program())
    options = ("hunt", "double", "mine.c", "--all", "--fresh", "--for", "100ms")
    found = judge.json(*options, status=0)
    assert (found["exhaustive"], found["stopped"]) == (False, "budget") and found["tried"] < 50000
    text = judge(*options, status=0).stdout
    assert "partial: there are 50,000 inputs" in text and "correct" not in text


@pytest.mark.parametrize("most, size", [(10**9, "1,000,000,000"), (10**18, "10^18")])
def test_a_domain_that_is_too_large_is_refused_with_its_size(judge, most, size):
    doubling(judge, most=most)
    judge.write("mine.c", program())
    done = judge("hunt", "double", "mine.c", "--all", status=2, memory_mb=300)
    assert size in done.stderr and "5,000,000" in done.stderr


def test_few_inputs_that_are_too_long_to_list(judge):
    """They would take 900 MB."""
    judge.write("long/reference.c", program())
    judge.write(
        "long/problem.yaml",
        "reference: reference.c\ninput:\n  lines: [n, s]\n"
        "  values: {n: 1..9000, s: {chars: a, length: 100000}}\n",
    )
    done = judge("hunt", "long", judge.write("mine.c", program()), "--all", status=2, memory_mb=300)
    assert "9,000 inputs" in done.stderr and "256MB" in done.stderr


def test_an_interrupt_ends_a_sweep_and_leaves_nothing(judge):
    """The program is too slow for the sweep to end first; the budget ends it if the signal does not."""

    def sweeping():
        return any(name.startswith("exchange-") for _, _, names in os.walk(judge.scratch) for name in names)

    doubling(judge, most=400000)
    judge.write("mine.c", program("for (volatile int i = 0; i < 10000000; i++) {}"))
    with judge.start("hunt", "double", "mine.c", "--all", "-j2", "--for", "60s") as running:
        while running.poll() is None and not sweeping():
            time.sleep(0.01)
        running.send_signal(signal.SIGINT)
        assert running.communicate()[0] == b"" and running.returncode == -signal.SIGINT


def test_cached_answers_follow_the_reference(judge):
    doubling(judge)
    assert hunt(judge, program(), "--all")["failed"] == 0
    judge.write("double/reference.c", program("answer += n > 290;"))
    assert hunt(judge, program(), "--all")["failed"] == 10


def test_the_whole_domain_of_guohezu(judge):
    reference = ROOT / "problems/guohezu/reference.c"
    done = judge("hunt", "guohezu", reference, "--all", status=0)
    assert "correct on all 175,600 inputs" in done.stdout and "in-process" in done.stdout
