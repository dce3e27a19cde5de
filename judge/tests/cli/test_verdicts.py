"""Each verdict and its true cause, and the differences between the rule sets."""

import os
import platform

import pytest
from harness import SUM_C
from snippets import c, cxx, failure, spin

RULES = ["shuoj", "hustoj", "noip", "classroom"]
USE = "void use(volatile char *p, long n) { for (long i = 0; i < n; i += 4096) p[i] = 1; }"

# name: (source, verdict, cause), at 1 s and 32 MB.
CAUSES = {
    "right": (SUM_C, "AC", None),
    "wrong": (c('puts("4"); return 0;'), "WA", None),
    "silent": (c("return 0;"), "WA", None),
    "spaced": (c('puts("3 "); return 0;'), "PE", None),
    "loop": (c(spin(20)), "TLE", None),
    "loop_ignoring_signals": (c("signal(SIGXCPU, SIG_IGN); signal(SIGTERM, SIG_IGN);" + spin(20)), "TLE", None),
    "sleep": (c("sleep(20);"), "TLE", "idle"),
    "nap": (c("usleep(1200000);"), "AC", None),
    "static_array": (c("a[argc] = 1;", "char a[400 << 20];"), "MLE", "static-data"),
    "static_array_too_big_to_link": (c("a[argc] = b[argc];", "char a[3L << 30], b[3L << 30];"), "MLE", "static-data"),
    "static_array_that_fits": (c("use(a, sizeof a);", USE + "char a[30 << 20];"), "AC", None),
    "malloc": (c("use(malloc(400 << 20), 1);", USE), "MLE", "allocation-refused"),
    "malloc_barely_touched": (c("use(malloc(40 << 20), 1);", USE), "MLE", "allocation-refused"),
    "malloc_checked": (c("if (!malloc(400 << 20)) return 0;"), "MLE", "allocation-refused"),
    "malloc_refused_but_right": (c("if (malloc(400 << 20)) return 0;"), "AC", None),
    "malloc_retried": (c("while (!malloc(400 << 20) && clock() < 20 * CLOCKS_PER_SEC);"), "MLE", "allocation-refused"),
    "slow_growth": (c("for (int i = 0; i < 2000000; i++) use(malloc(40), 1);", USE), "MLE", "allocation-refused"),
    "realloc": (c("char *p = 0; for (long n = 1 << 20; n < 1 << 28; n *= 2) use(p = realloc(p, n), 1);", USE), "MLE", "allocation-refused"),
    "new.cpp": (cxx("(new char[400 << 20])[0] = 1;"), "MLE", "allocation-refused"),
    "vector.cpp": (cxx("std::vector<char> v; for (long n = 1 << 20; n < 1 << 28; n *= 2) v.resize(n);", "iostream vector"), "MLE", "allocation-refused"),
    "list.py": ("a = [0] * 10**8\nprint(3)\n", "MLE", "allocation-refused"),
    "flood": (c('for (int i = 0; i < 9000000; i++) puts("3");'), "OLE", None),
    "flood_ignoring_signals": (c('signal(SIGXFSZ, SIG_IGN); for (int i = 0; i < 9000000; i++) puts("3");'), "OLE", None),
    "output_at_the_cap": (c('printf("%01026d", 0);'), "WA", None),
    "output_past_the_cap": (c('printf("%01027d", 0);'), "OLE", None),
    "debug_flood": (c('for (int i = 0; i < 200; i++) fprintf(stderr, "%9999d", i);'), "AC", None),
    "null": (c("*(volatile int *)0 = 1;"), "RE", "invalid-access"),
    "recursion": (c("f(0);", "int f(int n) { return f(n + 1) + 1; }"), "RE", "stack-overflow"),
    "local_array": (c("char a[400 << 20]; use(a, 1);", USE), "RE", "stack-overflow"),
    "assertion": (c("assert(argc == 2);"), "RE", "assertion"),
    "assertion_after_debugging": (c('for (int i = 0; i < 300; i++) fprintf(stderr, "%999d\\n", i); assert(argc == 2);'), "RE", "assertion"),
    "exception_after_debugging.py": ("import sys\nprint('x' * 300000, file=sys.stderr)\nint('x')\n", "RE", "exception"),
    "double_free": (c("char *p = malloc(9); free(p); free(p);"), "RE", "memory-corruption"),
    "exception.cpp": (cxx("std::vector<int>().at(1);", "iostream vector"), "RE", "exception"),
    "raises.py": ("print(3)\n1 / 0\n", "RE", "exception"),
    "kills_itself": (c("raise(SIGKILL);"), "RE", "signal"),
    "right_then_crash": (c('puts("3"); fflush(stdout); *(volatile int *)0 = 1;'), "RE", "invalid-access"),
    "syntax": ("int main( {", "CE", None),
    "no_main": ("int f(void) { return 0; }", "CE", None),
    "indentation.py": ("if 1:\nprint(3)\n", "CE", None),
    "too_short": ("", "CE", None),
    "too_long": (SUM_C + "//" + "x" * 65536, "CE", None),
    "implicit": ('main() { puts("3"); }', "AC", None),
}
if platform.machine() == "x86_64":
    CAUSES["division"] = (c("argc = 7 / (argc - 1);"), "RE", "division-by-zero")


def write_all(judge, sources):
    for name, source in sources.items():
        judge.write(f"class/{name}{'' if '.' in name else '.c'}", source)


@pytest.mark.parametrize("way", [{}, {"JUDGE_PLAIN": "1"}], ids=["fast", "plain"])
def test_each_failure_has_its_true_cause(judge, way):
    write_all(judge, {name: row[0] for name, row in CAUSES.items()})
    call = [judge.tests(), "class", "--memory-limit", "32MB", "-j4"]
    for _ in "first", "from the cache":
        found = judge.judged(*call, env=way, status=1)
        assert {
            name: (s["verdict"], failure(s).get("cause") if s["tests"] else None) for name, s in found.items()
        } == {name.split(".")[0]: row[1:] for name, row in CAUSES.items()}
    assert found["loop"]["time_ms"] == found["sleep"]["time_ms"] == 1000
    assert found["right"]["memory_kb"] < 3072
    assert 400 << 10 <= found["malloc"]["memory_kb"] < 410 << 10
    assert 400 << 10 <= found["static_array"]["memory_kb"] < 410 << 10
    assert 30 << 10 <= found["static_array_that_fits"]["memory_kb"] < 33 << 10
    assert failure(found["assertion"])["detail"] == "argc == 2"
    assert failure(found["exception"])["detail"].startswith("std::out_of_range")
    assert (found["syntax"]["time_ms"], found["syntax"]["memory_kb"]) == (0, 0)
    assert "syntax.c:1:" in found["syntax"]["messages"]


DIFFERENCES = {
    "trailing_space": (c('puts("3 "); return 0;'), "PE AC AC AC"),
    "leading_space": (c('puts(" 3"); return 0;'), "PE PE WA AC"),
    "exit_status": (c('puts("3"); return 1;'), "AC RE RE AC"),
    "pause": (c('system("pause");'), "RE RE RE AC"),
    "popen": (c('popen("pause", "r");'), "RE RE RE AC"),
    "pi": ('#include <math.h>\n#include <stdio.h>\nint main(void) { printf("%d\\n", (int)M_PI); }', "CE CE AC AC"),
    "stack_100mb": (c("char a[100 << 20]; use(a, 1);", USE), "RE AC AC AC"),
    "online_judge": (c("\n#ifndef ONLINE_JUDGE\nreturn 0;\n#endif\n"), "AC AC AC AC"),
    "cxx17.cpp": (cxx("std::optional<int> x;", "iostream optional"), "CE CE CE AC"),
}


@pytest.mark.parametrize("rules", RULES)
def test_rule_sets_differ_as_documented(judge, rules):
    write_all(judge, {name: row[0] for name, row in DIFFERENCES.items()})
    found = judge.judged(judge.tests(), "class", "--rules", rules)
    assert {name: s["verdict"] for name, s in found.items()} == {
        name.split(".")[0]: row[1].split()[RULES.index(rules)] for name, row in DIFFERENCES.items()
    }


@pytest.mark.parametrize(
    "rules, ran, verdict, score",
    [("shuoj", 3, "WA", 0), ("hustoj", 5, "RE", 0), ("noip", 6, "WA", 50), ("classroom", 6, "WA", 50)],
)
def test_what_follows_a_failure(judge, rules, ran, verdict, score):
    body = 'int n; scanf("%d", &n); if (n == 2) { puts("3 "); return 0; } if (n == 3) return 0; if (n == 4) abort();'
    source = judge.write("a.c", c(body + "if (n == 5) {" + spin(20) + "}"))
    call = [judge.tests([(f"{n}\n", "3\n") for n in range(1, 7)]), source, "--rules", rules, "--time-limit", "100ms"]
    usual, every = judge.judged(*call)["a"], judge.judged(*call, "--all-tests")["a"]
    assert sum(test["verdict"] is not None for test in usual["tests"]) == ran
    assert [test["verdict"] for test in every["tests"]][2:] == ["WA", "RE", "TLE", "AC"]
    assert (usual["verdict"], usual["score"]) == (every["verdict"], every["score"]) == (verdict, score)


@pytest.mark.timed
@pytest.mark.parametrize("way", [{}, {"JUDGE_PLAIN": "1"}], ids=["fast", "plain"])
def test_short_sleeps_add_up_to_idle(judge, way):
    """Idle time is sampled, and on a busy machine the samples find the program waiting for a CPU."""
    source = judge.write("a.c", c("for (int i = 0; i < 10000; i++) usleep(2000);"))
    for _ in "first", "from the cache":
        found = judge.judged(judge.tests(), source, "--time-limit", "200ms", env=way)["a"]
        assert (found["verdict"], failure(found)["cause"]) == ("TLE", "idle")


@pytest.mark.timed
def test_the_end_of_the_limit_is_borderline(judge):
    write_all(judge, {"near": c(spin(0.82)), "clear": c(spin(0.1))})
    found = judge.judged(judge.tests(), "class", status=0)
    assert found["near"]["tests"][0]["borderline"] and not found["clear"]["tests"][0].get("borderline")
    assert 810 <= found["near"]["time_ms"] <= 1000


@pytest.mark.timed
def test_a_crowded_machine_gives_no_tle(judge):
    """Sixteen programs on one CPU each wait far past the wall limit."""
    write_all(judge, {f"p{i}": c(spin(0.1) + f"// {i}") for i in range(16)})
    one_cpu = {min(os.sched_getaffinity(0))}
    found = judge.judged(judge.tests(), "class", "-j16", "--time-limit", "200ms", preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
    assert {s["verdict"] for s in found.values()} == {"AC"}


def test_programs_from_the_cache_start_while_others_are_written(judge):
    """Each new limit makes every worker copy out a program while the others start their launchers."""
    write_all(judge, {f"p{i}": c("", f"char large[2000000] = {{{i + 1}}};") for i in range(16)})
    for limit in range(1000, 1010):
        judge.judged(judge.tests(), "class", "-j16", "--time-limit", f"{limit}ms", status=0)


def test_a_slow_lone_source_keeps_the_order_of_tests(judge):
    source = judge.write("a.c", c('int n; scanf("%d", &n);' + spin(0.03) + "if (n == 4) return 0; if (n == 5) abort();"))
    found = judge.judged(judge.tests([(f"{n}\n", "3\n") for n in range(1, 9)]), source)["a"]
    assert [test["verdict"] for test in found["tests"] if test["verdict"]] == ["AC", "AC", "AC", "WA"]


def test_addresses_are_the_same_every_time(judge):
    if not judge.json("doctor")["layers"][3]["works"]:
        pytest.skip("this kernel does not let randomisation be turned off")
    source = judge.write("a.c", c('printf("%p %p %p\\n", &argc, malloc(1), stdout);'))
    outputs = {failure(judge.judged(judge.tests(), source, "--no-cache")["a"])["output"] for _ in range(3)}
    assert len(outputs) == 1


def test_a_large_output_is_compared_in_little_memory(judge):
    lines = 2_000_000
    tests = judge.tests([("1\n", ("7" * 99 + "\n") * lines)])
    body = f"char s[100] = {{0}}; memset(s, '7', 99); for (int i = 1; i <= {lines}; i++) {{ s[50] -= i == WRONG; puts(s); }} return 0;"
    write_all(judge, {"right": c(body.replace("WRONG", "0")), "late": c(body.replace("WRONG", str(lines)))})
    found = judge.judged(tests, "class", "--time-limit", "10s", "-j1", memory_mb=150)
    (tests / "1.out").unlink()
    assert (found["right"]["verdict"], found["late"]["verdict"]) == ("AC", "WA")
    assert failure(found["late"])["line"] == lines and "76" in failure(found["late"])["output"]


@pytest.mark.parametrize("repeats", [1, 150_001], ids=["small", "large"])
@pytest.mark.parametrize("encoding, newline", [("ascii", "\r\n"), ("utf-8-sig", "\n"), ("utf-16", "\r\n")])
def test_saved_data_reaches_the_program_plain(judge, encoding, newline, repeats):
    tests = judge.tests([((f"a{newline}" * repeats).encode(encoding), f"{2 * repeats}{newline}".encode(encoding))])
    source = judge.write("a.c", c('int n = 0; while (getchar() != EOF) n++; printf("%d\\n", n); return 0;'))
    assert ("BOM" in judge("run", tests, source, "--no-explain", status=0).stderr) == (encoding != "ascii")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_source_in_any_encoding_matches_an_answer_in_either(judge, encoding):
    judge.write("class/a.c", c('// 表示数量 誠\nputs("和为"); return 0;').encode(encoding))
    judge.write("class/b.py", '# -*- coding: gbk -*-\nprint("和为")\n'.encode("gbk"))
    judge.judged(judge.tests([("", "和为\n".encode()), ("", "和为\r\n".encode("gbk"))]), "class", status=0)


def test_a_gbk_answer_matches_what_is_copied_from_the_input_beside_the_sources_text(judge):
    echo = 'char name[99]; scanf("%%s", name); printf("%%s是%s\\n", name); return 0;'
    judge.write("class/right.c", c(echo % "学生\\n好").encode("gbk"))
    judge.write("class/wrong.c", c(echo % "学生\\n坏").encode("gbk"))
    found = judge.judged(judge.tests([("甲誠\n".encode("gbk"), "甲誠是学生\n好\n".encode("gbk"))]), "class")
    assert found["right"]["verdict"] == "AC"
    assert found["wrong"]["verdict"] == "WA" and found["wrong"]["tests"][0]["line"] == 2


@pytest.mark.parametrize(
    "answer, printed, verdict",
    [("学校".encode("gbk"), "学校", "AC"), ("学校".encode("gbk"), "小学", "WA"), ("你好".encode(), "浣犲ソ", "WA")],
)
def test_an_answer_that_reads_as_both_gbk_and_utf8(judge, answer, printed, verdict):
    source = judge.write("a.c", c(f'puts("{printed}"); return 0;'))
    assert judge.judged(judge.tests([("", answer + b"\n")]), source)["a"]["verdict"] == verdict


def test_headers_beside_the_source_are_part_of_it(judge):
    source = judge.write("work/a.c", '#include "lib/one.h"\n' + c("if (VALUE != 3) return 0;"))
    judge.write("work/lib/one.h", '#include "../two.h"\n')
    for value, verdict in (3, "AC"), (4, "WA"):
        judge.write("work/two.h", f"#define VALUE {value}\n")
        assert judge.judged(judge.tests(), source)["a"]["verdict"] == verdict


def test_precompiled_headers_change_no_verdict(judge):
    bits = "#include <bits/stdc++.h>\n"
    sources = {f"iostream{i}.cpp": cxx(f"// {i}") for i in range(7)}
    sources |= {
        "a_first.cpp": bits + cxx(""),
        "twice.cpp": bits + bits + cxx(""),
        "undeclared.cpp": bits + cxx("oops;"),
        "macro_first.cpp": "#define NDEBUG\n" + bits + cxx("assert(false);"),
        "own_names.cpp": "#include <iostream>\nusing namespace std; int map[9], y1;\n" + cxx("map[y1] = 1;"),
        "without_vector.cpp": cxx("std::map<int, int> m;"),
    }
    write_all(judge, sources)
    found = judge.judged(judge.tests(), "class", "-j1", status=1)
    assert {name for name, s in found.items() if s["verdict"] != "AC"} == {"undeclared", "without_vector"}
    assert judge.json("cache")["bytes"] > 20 << 20
