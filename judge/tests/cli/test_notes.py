"""Notes. In each faulty program, `/*!*/` marks the line that the note must name."""

import json
import os
import shutil
import subprocess

import pytest
from harness import JUDGE, ROOT, SUM_C, Judge

C = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
CPP = "#include <cstdio>\n#include <vector>\n"
BIG = ("2000000000 2000000000\n", "4000000000\n")


def program(body, before="", head=C):
    """`body` runs once a and b are read; on the usual test they are 1 and 2."""
    return f'{head}{before}\nint main() {{\nint a, b;\nscanf("%d %d", &a, &b);\n{body}\nreturn 0;\n}}\n'


def summing(extra="", before="", head=C):
    return program(f'printf("%d\\n", a + b);\n{extra}', before, head)


def marked_line(source):
    text = source.decode("latin-1") if isinstance(source, bytes) else source
    return text[: text.index("/*!*/")].count("\n") + 1 if "/*!*/" in text else None


def causes(submission):
    """Its notes but for the fix, which test_fix.py looks at."""
    return [note for note in submission["notes"] if note["kind"] != "fix"]


def has_fix(submission):
    return len(causes(submission)) < len(submission["notes"])


def notes_of(submission):
    return {note["kind"]: note for note in causes(submission)}


def kinds(submission):
    return sorted(note["kind"] for note in causes(submission))


def alone(judge, source, *options, name="a.c", tests=None, **more):
    problem = tests or judge.tests()
    return judge.json("run", problem, judge.write(name, source), *options, **more)["submissions"][0]


AT = "int at(int *p, int i) {\nreturn p[i]; /*!*/\n}"

# name: source, verdict (some depend on the compiler), the kind of note, and words that its text must have.
FAULTY = {
    "overflow.c": (program('int c = a + 2147483647; /*!*/\nprintf("%d", c);'), "WA", "signed-overflow", "1 + 2147483647", "long long"),
    "global.c": (program("t[a][b + 5] = 1; /*!*/", "int t[4][7];"), "WA", "out-of-bounds", "`t[a][b + 5]`", "index 7", "size 7"),
    "row.c": (program("t[a - b][0] = 1; /*!*/", "int t[4][7];"), "WA", "out-of-bounds", "`t[a - b]`", "index -1", "size 4"),
    "heap.c": (program("long long *p = malloc(3 * sizeof *p);\np[a + b] = 1; /*!*/"), "WA", "out-of-bounds", "Index 3", "size 3"),
    "heap-below.c": (program("int *p = malloc(5 * sizeof *p);\nb = p[-a]; /*!*/"), "WA", "out-of-bounds", "Index -1", "size 5"),
    "heap-struct.c": (program("struct { int x, y; } *p = malloc(24);\np[a + b].x = 1; /*!*/"), "WA", "out-of-bounds", "24 bytes"),
    "passed-local.c": (program("int s[3] = {0};\nat(s, a + b);", AT), "WA", "out-of-bounds", "Index 3", "`s` of size 3"),
    "passed-global.c": (program("at(h, -a);", "int g[10], h[9];\n" + AT), "WA", "out-of-bounds", "Index -1", "`h` of size 9"),
    "scanned.c": (program('sscanf("1", "%d", &g[a + b]); /*!*/', "int g[3];"), "WA", "out-of-bounds", "Index 3", "size 3"),
    "run-time-size.c": (program("int v[b];\nv[b] = 1; /*!*/"), "WA", "out-of-bounds", "`v[b]`, index 2", "size 2"),
    "run-time-row.c": (program("int v[b + 3][b + 1], *p = &a;\nv[p[0]][v[0][0] = b] = v[a][a + b]; /*!*/"), "WA", "out-of-bounds", "`v[a][a + b]`, index 3", "size 3"),
    "run-time-scanned.c": (program('int v[b + 1];\nsscanf("1", "%d", &v[3]); /*!*/'), "WA", "out-of-bounds", "Index 3", "size 3"),
    "run-time-passed.c": (program("int v[b + 3];\nat(v, -a);", AT), "WA", "out-of-bounds", "Index -1", "size 5"),
    "run-time-cleared.c": (program("int v[b + 40];\nmemset(v, 0, 200); /*!*/"), "WA", "out-of-bounds", "168 bytes"),
    "string.cpp": (program('std::string s = "ab";\nchar t[9] = "";\nt[a] = s[b] + s[a + b]; /*!*/', "#include <string>", CPP), "WA", "out-of-bounds", "`s[a + b]`, index 3", "length 2"),
    "array.cpp": (program("struct { std::array<int, 3> v; } s[2];\ns[a].v[a + b] = 1; /*!*/", "#include <array>", CPP), "WA", "out-of-bounds", "`s[a].v[a + b]`, index 3", "size 3"),
    "behind-debugging.c": (program('for (int i = 0; i < 999; i++) fprintf(stderr, "%300d ", i);\nb += 2147483647; /*!*/\nfor (int i = 0; i < 999; i++) fprintf(stderr, "%300d ", i);\nabort();'), "RE", "signed-overflow", "2 + 2147483647"),
    "constant.c": (program('char *s = "ab";\ns[a] = 0; /*!*/'), "RE", "invalid-access", "string constant"),
    "vector.cpp": (program("std::vector<int> v(3);\nv[a + b] = 1; /*!*/", head=CPP), "WA RE", "out-of-bounds", "Index 3", "size 3"),
    "at.cpp": (program("std::vector<int> v(3);\nv.at(a - b) = 1; /*!*/", head=CPP), "RE", "out-of-bounds", "Index -1", "size 3"),
    "stack.cpp": ("#include <iostream>\n#include <stack>\nint main() {\nint a;\nstd::cin >> a;\nstd::stack<int> s;\nstd::cout << s.top(); /*!*/\n}", "RE", "out-of-bounds", "element"),
    "early-size.c": (program('static int n;\nint v[n]; /*!*/\nsscanf("2", "%d", &n);\nv[a] = 1;'), "WA", "array-size", "`n` has been read"),
    "unset-size.c": (C + 'int main() {\nint n;\nint v[n % 2 + 2]; /*!*/\nscanf("%d", &n);\n}', "WA", "array-size", "`n` has been read"),
    "unset-ampersand.c": (program('int n;\nif (!a) scanf("%d", n); /*!*/'), "WA", "format-mismatch", "`&`"),
    "fopen.c": (C + 'int main() {\nint a;\nFILE *f = fopen("in.txt", "r"); /*!*/\nfscanf(f, "%d", &a);\n}', "RE", "file-io", '"in.txt"'),
    "null.c": (program("int *p = NULL;\n*p = a; /*!*/"), "RE", "null-pointer", "NULL"),
    "divide.c": (program('printf("%d", a % (b - 2)); /*!*/'), "RE", "division-by-zero", "zero"),
    "recursion.c": (program("f(a);", "int f(int n) {\nreturn f(n + 1) + 1; /*!*/\n}"), "RE", "stack-overflow", "`f`", "64MB"),
    "locals.c": (program("f(a);", "int f(int n) { /*!*/\nint t[30000000];\nt[n] = n;\nreturn t[n];\n}"), "RE", "stack-overflow", "local variables of `f`"),
    "freed.c": (program("int *p = malloc(4);\nfree(p);\nb = *p; /*!*/"), "WA", "use-after-free", "freed"),
    "shift.c": (program("b = a << (b + 38); /*!*/"), "WA", "bad-shift", "40 bits"),
    "no-return.cpp": (program("f(a);", "int f(int n) { n++; } /*!*/", CPP), "WA RE", "missing-return", "`return`"),
    "prompt.c": (program('printf("请输入两个数："); /*!*/\nprintf("%d\\n", a + b);'), "WA", "prompt", "请输入两个数："),
    "label.c": (program('printf("sum=%d, bye\\n", a + b); /*!*/'), "WA", "prompt", "`, bye`"),
    "built-prompt.c": (program('printf("Number %d:\\n%d\\n", a, a + b);'), "WA", "prompt", "Number 1:"),
    "freopen-in.c": (C + 'int main() {\nint a = 0;\nfreopen("in.txt", "r", stdin); /*!*/\nscanf("%d", &a);\nprintf("%d", a);\n}', "WA", "freopen", '"in.txt"'),
    "freopen-out.c": (program('#ifndef LOCAL\nfreopen("o", "w", stdout); /*!*/\n#endif\nprintf("%d", a + b);'), "WA", "freopen", "sees none"),
    "uninitialised.c": (program('int sum;\nprintf("%d", sum * 2); /*!*/'), "WA", "uninitialised", "`sum`"),
    "format.c": (program('printf("%f", a + b); /*!*/'), "WA", "format-mismatch", "`int`", "`%d`"),
    "ampersand.c": (program('sscanf("1", "%d", a); /*!*/'), "RE", "format-mismatch", "`&`"),
    "long.c": (program('long c = -1;\nsscanf("3", "%d", &c); /*!*/\nprintf("%ld", c + a);'), "WA", "long-is-64-bits", "`%ld`"),
    "scanf_s.c": (summing('scanf_s("%d", &a); /*!*/'), "CE", "scanf-s", "`scanf`"),
    "getch.c": (summing("getch(); /*!*/"), "CE", "getch", "getchar()"),
    "conio.c": ("#include <conio.h> /*!*/\n" + SUM_C, "CE", "windows-header", "conio.h"),
    "windows.c": ("#include <Windows.h> /*!*/\n" + SUM_C, "CE", "windows-header", "Windows.h"),
    "stdafx.c": ('#include "stdafx.h" /*!*/\n' + SUM_C, "CE", "windows-header", "Visual Studio"),
    "int64.c": (summing("__int64 c; /*!*/"), "CE", "int64", "`long long`"),
    "int64-macro.c": (summing("ll c;", "#define ll __int64 /*!*/"), "CE", "int64", "`long long`"),
    "i64d.c": (program('printf("%I64d\\n", 0LL + a * b); /*!*/'), "WA", "i64d", "`%lld`"),
    "void-main.c": (C + 'void main() { /*!*/\nputs("3");\n}', "AC", "void-main", "`int main`"),
    "semicolon.c": (summing("a = 1； /*!*/"), "CE", "full-width", "`；`", "`;`"),
    "bracket-gbk.c": (summing("abs（a); /*!*/").encode("gbk"), "CE", "full-width", "`（`", "`(`"),
    "nbsp.c": (summing("\u00a0a = 1; /*!*/"), "CE", "no-break-space", "U+00A0"),
    "nbsp-latin1.c": (summing("\u00a0 a = 1; /*!*/").encode("latin-1"), "CE", "no-break-space", "U+00A0"),
    "utf16.c": (SUM_C.encode("utf-16"), "AC", "utf-16", "SHUOJ"),
    "swallow.c": (summing("/*!*/ // 淺\na++; // 淺。\nb++; // 淺\n").encode("gbk"), "AC", "gbk-backslash", "淺", "next line"),
    "gbk-string.c": (summing('a = strlen("淺n"); /*!*/').encode("gbk"), "AC", "gbk-backslash", "escape"),
    "gbk-name.c": (summing("int 总数 = 0; /*!*/").encode("gbk"), "AC", "gbk-name", "总数"),
    "stderr.c": (summing('fputs("debug", stderr); /*!*/'), "AC", "standard-error", "HUSTOJ"),
    "eof.c": (C + 'int main() {\nint a, b;\nwhile (scanf("%d%d", &a, &b)) /*!*/\nprintf("%d\\n", a + b);\n}', "OLE", "end-of-input", "-1"),
    "forever.c": (C + 'int main() {\nint a, b;\nwhile (1) { /*!*/\nscanf("%d%d", &a, &b);\nif (!a) break;\nprintf("%d\\n", a + b);\n}\n}', "OLE", "end-of-input", "EOF"),
    "feof.c": (C + 'int main() {\nint a, b;\nwhile (!feof(stdin)) { /*!*/\nscanf("%d%d", &a, &b);\nprintf("%d\\n", a + b);\n}\n}', "WA", "end-of-input", "EOF"),
    "space.c": (program('printf("%d \\n", a + b);'), "PE", "passes-under-classroom", "--rules classroom"),
}  # fmt: skip

# name: source, verdict, and all the kinds that it gets.
OTHERS = {
    "pause.c": (summing('system("pause");'), "RE", ["passes-under-classroom", "system-pause"]),
    "pause-and-wrong.c": (program('system("PAUSE");'), "RE", ["system-pause"]),
    "pi.c": (summing("a = M_PI;", "#include <math.h>"), "CE", ["not-standard", "passes-under-classroom"]),
    "comments.c": (summing('// scanf_s(); system("pause"); ；\n/* __int64 getch() */ oops'), "CE", []),
    "strings.c": (summing('char *s = "getch(); void main( ；（ %I64d"; oops'), "CE", []),
    "other-system.c": (summing("#ifdef _WIN32\ngetch();\n#elif 0\n__int64 c；\n#endif\noops", "#if defined(_MSC_VER) && !defined X\n#include <windows.h>\n#endif"), "CE", []),
    "own-names.c": (summing("__int64 c = getch();\nscanf_s(\"\"); oops", "#define scanf_s scanf\ntypedef long long __int64;\nint getch(void) { return 0; }"), "CE", []),
    "guarded-freopen.c": (program('#ifndef ONLINE_JUDGE\nfreopen("i", "r", stdin);\n#endif\n#ifdef LOCAL\nfreopen("o", "w", stdout);\n#endif'), "WA", ["no-output"]),
    "unused-freopen.c": (program("// files();", 'void files() { freopen("o", "w", stdout); }'), "WA", ["no-output"]),
    "probed-freopen.c": (program('if (fopen("i", "r")) { freopen("o", "w", stdout); }'), "WA", ["no-output"]),
    "overshoots.c": (C + 'int main() {\nint a, b;\nwhile (1) {\nscanf("%d%d", &a, &b);\nif (!a) break;\nfor (a += b; a; a++) printf("%d\\n", a);\n}\n}', "OLE", ["endless-loop"]),
    "late-pause.c": (summing('return 0;\nsystem("pause");'), "AC", []),
    "same-width.c": (program('int64_t c = a + b;\nchar s[9];\nsscanf("x", "%s", &s);\nprintf("%lld%.0d\\n", c, strlen(s) - 1);', "#include <stdint.h>"), "AC", []),
    "ends-in-answer.c": (program('printf("1%d\\n", a + b);'), "WA", []),
    "wrong-behind-prompt.c": (program('printf("sum: %d\\n", a - b);'), "WA", ["output-form"]),
    "empty-array.c": (program("int v[a - 1];"), "WA", ["no-output"]),
    "one-past.c": (program("int t[3], *end = &t[a + b];\nunsigned h = 4000000000u * b;\nprintf(\"%d\", end - t > h);"), "WA", []),
    "gbk-comment.c": (summing("// 求和\na++;").encode("gbk"), "AC", []),
    "bom.c": (SUM_C.encode("utf-8-sig"), "AC", []),
    "abort.c": (program('fputs("a.c:1:1: runtime error", stderr);\nabort();'), "RE", []),
}  # fmt: skip


@pytest.fixture(scope="module")
def batch(tmp_path_factory, common_cache):
    judge = Judge(tmp_path_factory.mktemp("notes"), common_cache, tmp_path_factory.mktemp("scratch"))
    for name, (source, *_) in {**FAULTY, **OTHERS}.items():
        judge.write(f"class/{name}", source)
    judge.tests()
    return judge


def judge_batch(batch, *options):
    submissions = batch.json("run", "tests", "class", *options)["submissions"]
    return {os.path.basename(one["source"]): one for one in submissions}


@pytest.fixture(scope="module")
def judged(batch):
    return judge_batch(batch)


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_gets_its_note_and_no_other(judged, name):
    source, verdicts, kind, *words = FAULTY[name]
    assert judged[name]["verdict"] in verdicts.split()
    assert kinds(judged[name]) == ["output-form"] * (name == "space.c" and not has_fix(judged[name])) + [kind]
    note = notes_of(judged[name])[kind]
    assert (note.get("line") or None) == marked_line(source)
    assert [word for word in words if word not in note["text"]] == []


@pytest.mark.parametrize("name", OTHERS)
def test_only_true_notes_are_given(judged, name):
    assert (judged[name]["verdict"], kinds(judged[name])) == OTHERS[name][1:]


def test_every_note_is_in_chinese_too(batch, judged):
    for name, one in judge_batch(batch, "--lang", "zh").items():
        assert kinds(one) == kinds(judged[name])
        for note, english in zip(causes(one), causes(judged[name])):
            assert note["text"] != english["text"] and "。" in note["text"]
            assert "{1}" not in note["text"] + english["text"]


def test_notes_never_change_a_verdict(batch, judged):
    for name, one in judge_batch(batch, "--no-explain").items():
        assert (one["verdict"], one["notes"]) == (judged[name]["verdict"], [])


def test_a_second_run_starts_no_program(judge):
    if not shutil.which("strace"):
        pytest.skip("needs strace")
    for name in ["heap.c", "space.c", "getch.c"]:
        judge.write(f"class/{name}", FAULTY[name][0])
    trace = ["strace", "-f", "-qq", "-o", "calls", "-e", "trace=execve,execveat"]
    command = [*trace, JUDGE, "run", judge.tests(), "class", "--format", "json"]
    env = {**judge.env, "ASAN_OPTIONS": "detect_leaks=0"}
    runs = [subprocess.run(command, cwd=judge.folder, env=env, capture_output=True) for _ in "12"]
    first, second = ([one["notes"] for one in json.loads(run.stdout)["submissions"]] for run in runs)  # fmt: skip
    assert all(first) and first == second
    assert (judge.folder / "calls").read_text().count("execve") == 1


@pytest.mark.parametrize("problem", sorted(p.parent.name for p in ROOT.glob("solutions/*/ac")))
def test_shipped_solutions_get_no_note(judge, problem):
    for source in sorted((ROOT / "solutions" / problem / "ac").iterdir()):
        one = judge.json("run", problem, source)["submissions"][0]
        assert (source.name, one["verdict"], one["notes"]) == (source.name, "AC", [])


@pytest.mark.parametrize(
    "printed, expected",
    [
        ('printf("%d", (int)(a + 0u + b));', ["wraps-32-bits"]),
        ('printf("%d", a + b);', ["signed-overflow", "wraps-32-bits"]),
        ('printf("%d", a + 0LL + b);', ["format-mismatch", "wraps-32-bits"]),
        ('printf("%d", (int)(a + 1u + b));', []),
    ],
)
def test_an_answer_cut_to_32_bits(judge, printed, expected):
    one = alone(judge, program(printed), tests=judge.tests([BIG]))
    assert kinds(one) == expected
    if expected:
        note = notes_of(one)["wraps-32-bits"]
        assert "-294967296" in note["text"] and "4000000000" in note["text"]
        assert note["test"] == "1"


def test_a_long_that_was_meant_to_wrap(judge):
    source = program('unsigned long h = a; /*!*/\nprintf("%lu", h * 3);')
    one = alone(judge, source, tests=judge.tests([(BIG[0], f"{6000000000 % 2**32}\n")]))
    assert notes_of(one)["long-is-64-bits"]["line"] == marked_line(source)


def test_words_of_the_problem_are_no_prompt(judge):
    tests = judge.tests([("1 2\n", "possible\n"), ("2 1\n", "not possible\n")])
    assert kinds(alone(judge, program('printf("not ");\nputs("possible");'), tests=tests)) == []


def test_an_accepted_source_is_searched_only_when_alone(judge):
    source = program('volatile int t[8] = {0};\nt[0] = t[a]; /*!*/\nprintf("%d\\n", a + b);')
    tests = judge.tests([("1 2\n", "3\n"), ("8 1\n", "9\n"), ("9 1\n", "10\n")])
    one = alone(judge, source, tests=tests)
    note = notes_of(one)["out-of-bounds"]
    assert (one["verdict"], note["line"], note["test"]) == ("AC", marked_line(source), "2")
    assert "another judge" in note["text"]
    both = judge.json("run", tests, "a.c", judge.write("b.c", SUM_C))["submissions"]
    assert [causes(one) for one in both] == [[], []]


def test_the_verdict_is_printed_before_the_notes(judge):
    source = judge.write("a.c", summing("int t[2];\nt[b] = 0;"))
    text = judge("run", judge.tests([("1 2\n", "3\n")] * 2), source, status=0).stdout
    assert text.index("All 2 tests passed") < text.index("index 2")


def test_a_pass_that_depends_on_optimisation(judge):
    source = program('#ifdef __OPTIMIZE__\na++;\n#endif\nprintf("%d\\n", a + b);')
    assert "`-O2`, it gets WA" in notes_of(alone(judge, source))["optimisation"]["text"]


def test_a_table_that_starts_with_garbage(judge):
    helpers = """
__attribute__((noinline)) void soil(void) { volatile int t[999]; for (int i = 0; i < 999; i++) t[i] = 7; }
__attribute__((noinline)) int add(int a, int b) { int t[99]; t[a] = a + b; return t[a] + t[b]; }"""
    one = alone(judge, program('soil();\nprintf("%d\\n", add(a, b));', helpers))
    assert (one["verdict"], kinds(one)) == ("WA", ["uninitialised"])


def test_a_missing_return_is_not_taken_for_an_unset_variable(judge):
    helper = "int add(int a, int b) {\n#ifndef __OPTIMIZE__\nb++;\n#endif\nif (a) return a + b;\n} /*!*/"
    source = program('printf("%d\\n", add(a, b));', helper)
    one = alone(judge, source)
    assert [(note["kind"], note["line"]) for note in causes(one)] == [("missing-return", marked_line(source))]


def test_deep_recursion_that_fits_is_no_overflow(judge):
    deep = "int f(int n) { char s[8]; s[n & 7] = 0; return n ? f(n - 1) + s[n & 7] : 0; }"
    one = alone(judge, summing("f(1000000);", deep))
    assert (one["verdict"], kinds(one)) == ("AC", [])


def test_a_fault_in_a_header_names_the_header(judge):
    judge.write("divide.h", "static int divide(int a, int b) {\nreturn a / b;\n}\n")
    note = causes(alone(judge, program("divide(a, b - 2);", '#include "divide.h"')))[0]
    assert (note["kind"], note["file"], note["line"]) == ("division-by-zero", "divide.h", 2)


def test_a_line_end_that_never_comes(judge):
    source = program("while (getchar() != '\\n') /*!*/\n;")
    one = alone(judge, source, "--time-limit", "100ms", tests=judge.tests([("1 2", "3\n")]))
    assert notes_of(one)["end-of-input"]["line"] == marked_line(source)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_do_not_move_a_note(judge, line_end):
    source = "// a comment\n" + FAULTY["getch.c"][0]
    note = notes_of(alone(judge, source.replace("\n", line_end)))["getch"]
    assert (note["line"], note["code"]) == (marked_line(source), "getch(); /*!*/")


def test_a_bom_is_mentioned_to_the_author(judge):
    one = alone(judge, SUM_C.encode("utf-8-sig"))
    assert (one["verdict"], kinds(one)) == ("AC", ["bom"])


@pytest.mark.parametrize("answer_in", ["gbk", "utf-8"])
def test_output_in_another_encoding_than_the_answer(judge, answer_in):
    tests = judge.tests([("1 2\n", "闰年\n".encode(answer_in))])
    for encoding in ["gbk", "utf-8"]:
        judge.write(f"class/{encoding}.c", program('puts("闰年");').encode(encoding))
    for one in judge.json("run", tests, "class", status=0)["submissions"]:
        assert kinds(one) == ([] if answer_in in one["source"] else ["output-encoding"])


def problem(judge, settings):
    judge.write("p/sum.c", SUM_C)
    return judge.write("p/problem.yaml", "reference: sum.c\ntestdata: data\n" + settings)


DISPUTED = """tests:
  - {group: plain, cases: [1 2]}
  - {group: zeros, disputed: Not every course allows 0., cases: [0 5]}
"""


def test_failing_only_a_disputed_group(judge):
    tests = problem(judge, DISPUTED)
    source = program('printf("%d\\n", a ? a + b : 0);')
    text = notes_of(alone(judge, source, tests=tests))["disputed-group"]["text"]
    assert "Not every course allows 0." in text and "`--skip-group zeros`" in text
    assert alone(judge, source, "--skip-group", "zeros", tests=tests)["verdict"] == "AC"


def test_a_disputed_group_is_not_blamed_while_tests_are_unrun(judge):
    tests = problem(judge, DISPUTED + "  - {group: later, cases: [3 4]}\n")
    assert kinds(alone(judge, program('printf("%d\\n", a == 1 ? 3 : 0);'), tests=tests)) == []


def test_a_setting_of_the_problem_outlasts_classroom(judge):
    tests = problem(judge, "rules: {base: shuoj, compare: shuoj}\n" + DISPUTED)
    one = alone(judge, FAULTY["space.c"][0], tests=tests)
    assert one["verdict"] == "PE" and "passes-under-classroom" not in kinds(one)


def test_freopen_is_wanted_where_the_problem_has_files(judge):
    tests = problem(judge, "files: {input: sum.in, output: sum.out}\ntests: [{group: g, cases: [{input: 1 2, output: 3}]}]")  # fmt: skip
    opens = C + 'int main() {\nfreopen("sum.in", "r", stdin);\nfreopen("sum.out", "w", stdout);\nputs("4");\n}'  # fmt: skip
    judge.write("p/sum.c", opens.replace('"4"', '"3"'))
    assert kinds(alone(judge, opens, tests=tests)) == []
    assert kinds(alone(judge, SUM_C, tests=tests)) == ["file-io"]


def test_lines_are_the_students_inside_a_wrapper(judge):
    judge.write("p/head.c", C + "\n" * 9)
    judge.write("p/main.c", program('printf("%d\\n", add(a, b));', head=""))
    tests = problem(judge, "wrap: {C: {before: head.c, after: main.c}}\n" + DISPUTED)
    judge.write("p/sum.c", "int add(int a, int b) { return a + b; }\n")
    one = alone(judge, "int add(int a, int b) {\nreturn a / (b - 2);\n}\n", tests=tests)
    assert notes_of(one)["division-by-zero"]["line"] == 2


def test_sizes_and_late_reports_inside_a_wrapped_main(judge):
    judge.write("p/head.c", C + 'int main() {\nint a, b;\nscanf("%d %d", &a, &b);\n')
    judge.write("p/tail.c", "}\n")
    tests = problem(judge, "wrap: {C: {before: head.c, after: tail.c}}\n" + DISPUTED)
    judge.write("p/sum.c", 'printf("%d\\n", a + b);\n')
    one = alone(judge, 'int v[b];\nfprintf(stderr, "%99999d", a);\nv[b] = 1;\n', tests=tests)
    note = notes_of(one)["out-of-bounds"]
    assert note["line"] == 3 and "index 2 is outside an array of size 2" in note["text"]


def test_a_huge_source_gets_its_verdict_without_notes_on_tokens(judge):
    tests = problem(judge, "rules: {base: shuoj, max_source: 4MB}\n" + DISPUTED)
    source = "#include <conio.h>\n" + "(" * 3_000_000
    judge.write("class/small.c", source[:1000])
    judge.write("class/wide.c", source)
    both = judge.json("run", tests, "class", memory_mb=512)["submissions"]
    assert [(one["verdict"], kinds(one)) for one in both] == [("CE", ["windows-header"]), ("CE", [])]


def test_a_missing_sanitizer_runtime_is_said_in_one_line(judge):
    tests = problem(judge, 'rules: {base: shuoj, flags: {C: "-static"}}\n' + DISPUTED)
    for name in ["heap.c", "shift.c"]:
        judge.write(f"class/{name}", FAULTY[name][0])
    assert judge("run", tests, "class", status=1).stderr.count("ASan") == 1
