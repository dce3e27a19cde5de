"""Notes from a traced run, and others that name a cause. `/*!*/` or `#!` marks the line to name."""

import os

import pytest
from harness import ROOT, Judge

HEAD = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"


def c(body, before=""):
    return f"{HEAD}{before}\nint main(void) {{\n{body}\nreturn 0;\n}}\n"


def cpp(body):
    return f"#include <iostream>\nusing namespace std;\nint main() {{\n{body}\n}}\n"


# No small change makes a program pass this one too, so that none gets a fix in place of its note.
UNREACHABLE = ("77 78\n", "x9q 31337 zzz\n8 1 4\n")
READ = 'int a, b;\nscanf("%d %d", &a, &b);\n'
QUEENS = """int used[99], found;
void place(int row) { /*!*/
found += row == 30;
for (int i = 0; i < 30; i++) if (!used[i]) { used[i] = 1; place(row + 1); used[i] = 0; }
}"""

# For each test: the programs, with the kind of note and words that it must have.
CASES = {
    ("1 2\n", "Total: 3\n1 2\n1.50\n"): {
        "typo.c": (c('puts("Totel: 3"); /*!*/'), "output-form", "`Totel:`", "`Total:`"),
        "capital.c": (c('printf("total: %d\\n", 3); /*!*/'), "output-form", "Capital"),
        "joined.c": (
            c('puts("Total: 3");\nfor (int i = 1; i < 3; i++)\nprintf("%d", i); /*!*/\nputs("\\n1.50");'),
            "output-form", "space is missing"),
        "blank.c": (c('puts("Total: 3");\nputs(""); /*!*/\nputs("1 2\\n1.50");'), "output-form", "line break too many"),
        "decimals.c": (c('puts("Total: 3\\n1 2");\nprintf("%f", 1.5); /*!*/'), "output-form", "decimals", "1.500000"),
        "few-decimals.cpp": (
            cpp('ios::sync_with_stdio(false);\ncout << "Total: 3\\n1 2\\n";\ncout << 1.5; /*!*/\n'
                'cout << "\\n";'), "output-form",
            "decimals"),
        "slash.c": (c('printf("Total: 3/n"); /*!*/'), "output-form", "`\\n`"),
        "break.py": (
            "print('Total: 3')\nfor i in 1, 2:\n    print(i) #!\nprint('1.50')\n",
            "output-form", "line break where a space"),
        "ending.c": (c('puts("Totals: 3"); /*!*/'), "output-form", "`Totals:`"),
        "short.c": (c('puts("Total: 3");'), "no-output", "`1 2`"),
        "no-percent.c": (c('int n = 0;\nscanf("&d", &n); /*!*/'), "format-mismatch", "more values"),
        "value.c": (c('puts("Total: 4");'), None),
        "silent.c": (c(""), "no-output"),
        "format.c": (
            c('int a = 0, b = 0;\nscanf("%d,%d", &a, &b); /*!*/\nprintf("Total: %d", a + b);'),
            "input-format", "only 1 of its 2"),
        "too-many.c": (
            c('int a, b, t[1];\nscanf("%d%d%d", &a, &b, t); /*!*/\nprintf("Total: %d", t[0] + 4);'),
            "end-of-input", "`t`"),
        "unset.c": (
            c(READ + 'int t[9], n = 0; /*!*/\nfor (int i = 0; i < 9; i++) n += t[i] != 0;\nprintf("Total: %d", n);'),
            "uninitialised", "`t`"),
        "unset-pointer.c": (
            c('struct { int w; } *p;\nscanf("%d", &p->w); /*!*/\nprintf("%d", p->w);\n*(int *)0 = 1;'),
            "uninitialised", "`p`"),
        "value-for-pointer.c": (
            c('char s[] = "ab";\nshow(*s); /*!*/', "void show(char *s) { putchar(*s); }"),
            "not-a-pointer"),
        "assigns.c": (c(READ + 'if (a = b) /*!*/\nputs("Total: 4");'), "compiler-warning", "`==`"),
        "raises.py": ("def f(x):\n    return int(x) #!\nf(input())\n", "exception", "ValueError", "split()"),
        "raises-late.py": ("import sys\nsys.stderr.write('x' * 5000)\n[][1] #!\n", "exception", "IndexError"),
    },
    ("1 2\n", "3\n"): {
        "fixed.c": (c(READ + "while (a < b) /*!*/\n{ int n = 0; n++; }"), "endless-loop", "`a < b`"),
        "cycle.c": (
            c(READ + "do {\nfor (int i = 0; i < 9; i++) a = a % 3 + 1;\n} while (a); /*!*/"),
            "endless-loop", "same values"),
        "backwards.c": (c(READ + "for (long i = 0; i < b; i--) /*!*/\na ^= 1;"), "endless-loop", "`i` moves away"),
        "stuck.c": (c('int n;\nwhile (scanf("x%d", &n) != EOF) /*!*/\n;'), "input-format", "again and again"),
        "cin.cpp": (
            cpp("ios::sync_with_stdio(false);\nint n = 1, m = 0;\nwhile (n) { /*!*/\ncin >> n;\nm++;\n}"),
            "end-of-input"),
        "cycle.py": ("n = 5\nwhile n != 1: #!\n    n = n % 2 + 2\n", "endless-loop", "never ends"),
        "permutations.c": (c("place(0);", QUEENS), "too-slow", "`place`"),
        "fibonacci.c": (
            c("f(90);", "long f(int n) { /*!*/\nreturn n < 2 ? n : f(n - 1) + f(n - 2);\n}"),
            "repeated-work", "`n = 3`"),
        "fibonacci.py": (
            "def f(n): #!\n    return n if n < 2 else f(n - 1) + f(n - 2)\nf(90)\n",
            "repeated-work", "`n = 3`"),
    },
    ("300000\n", "3\n"): {
        "register.c": (c("for (register long i = 1; i < 99999999999; i += 2) /*!*/\n;"), "too-slow", "still going"),
        "macro.c": (
            c('int n, s = 0;\nscanf("%d", &n);\nrep(i, n) /*!*/\n'
              'rep(j, n) s ^= j;', "#define rep(i, n) for (int i = 0; i < n; i++)"),
            "too-slow", "grows too fast"),
        "square.c": (
            c('int n, s = 0;\nscanf("%d", &n);\nfor (int i = 0; i < n; i++) /*!*/\n'
              'for (int j = 0; j < n; j++) s ^= j;\nprintf("%d", s);'),
            "too-slow", "grows too fast"),
    },
    ("ab cd", "ab\ncd\n"): {
        "spins.c": (
            c("int n = 0, k = getchar();\nwhile (k != '\\n') { n = n % 9 + 1; k = getchar(); } /*!*/"),
            "end-of-input", "`EOF`"),
        "fills.c": (
            c("char s[64];\nint n = 0, k;\nfor (k = getchar(); k != '\\n'; k = getchar()) /*!*/\n"
              "s[n++] = k;\nputs(s);"),
            "end-of-input", "`EOF`"),
        "last-word.c": (
            c("char s[9];\nint n = 0, k;\nwhile ((k = getchar()) != EOF) /*!*/\n"
              "if (k > ' ') s[n++] = k; else s[n] = 0, n = 0, puts(s);"),
            "end-of-input", "without a line break"),
    },
}  # fmt: skip


def marked_line(source):
    return next((n for n, line in enumerate(source.split("\n"), 1) if "/*!*/" in line or "#!" in line), None)


@pytest.fixture(scope="module")
def judged(tmp_path_factory, common_cache):
    found = {}
    for test, programs in CASES.items():
        judge = Judge(tmp_path_factory.mktemp("traced"), common_cache, tmp_path_factory.mktemp("scratch"))
        for name, (source, *_) in programs.items():
            judge.write(f"class/{name}", source)
        results = judge.json("run", judge.tests([test, UNREACHABLE]), "class", "--time-limit", "300ms")
        found |= {os.path.basename(one["source"]): one for one in results["submissions"]}
    return found


PROGRAMS = {name: case for programs in CASES.values() for name, case in programs.items()}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_cause_gets_one_note_on_its_line(judged, name):
    source, kind, *words = PROGRAMS[name]
    notes = judged[name]["notes"]
    assert [(note["kind"], note.get("line") or None) for note in notes] == [(kind, marked_line(source))] * bool(kind)
    assert [word for word in words if word not in notes[0]["text"]] == []


def alone(judge, source, test, name="a.c"):
    return judge.json("run", judge.tests([test]), judge.write(name, source))["submissions"][0]["notes"]


def test_an_accepted_program_that_reads_past_its_string(judge):
    body = 'char s[24];\nint n = 0;\nscanf("%s", s);\n'
    body += "for (int i = 0; i < END; i++) n += s[i] == 'a';\nprintf(\"%d\", n);"
    assert "`s`" in alone(judge, c(body.replace("END", "24")), ("banana\n", "3\n"))[0]["text"]
    assert alone(judge, c(body.replace("END", "strlen(s)")), ("banana\n", "3\n")) == []


@pytest.mark.parametrize(
    "header, meant", [("Stdio.h", "stdio.h"), ("bits\\stdc++.h", "bits/stdc++.h"), ("stdoi.h", "stdio.h")]
)
def test_a_misspelt_header(judge, header, meant):
    [note] = alone(judge, f"#include <{header}>\nint main() {{}}\n", ("", "3\n"), "a.cpp")
    assert note["line"] == 1 and f"`{meant}`" in note["text"]


def test_a_students_page_has_no_note_from_a_hidden_test_and_no_option(judge):
    cases = "[{group: open, cases: [{input: 1, output: 1}]}, "
    cases += "{group: secret, hidden: true, cases: [{input: 2, output: Zebra 7}]}]"
    judge.write("p/problem.yaml", f"tests: {cases}\n")
    judge.write("class/20990001.c", c("puts(getchar() == '1' ? \"1\" : \"Zebro 9\");"))
    judge.write("class/20990002.c", c("puts(getchar() == '1' ? \"1 \" : \"Zeb\" \"ra 7\");"))
    judge("grade", "p", "class", "--out", "out")
    results = (judge.folder / "out/results.json").read_text()
    pages = "".join(page.read_text() for page in (judge.folder / "out/feedback").rglob("*.html"))
    assert "`Zebra` is expected" in results and "--rules classroom" in results
    assert pages and "Zebra" not in pages and "--rules" not in pages


def test_text_in_a_western_code_page(judge):
    notes = alone(judge, c('puts("Größe");').encode("cp1252"), ("", "Größe\n"))
    assert [note["line"] for note in notes if "UTF-8" in note["text"]] == [6]


def test_a_misspelt_file_name(judge):
    tests = judge.tests([("1 2\n", "3\n")])
    judge.write(f"{tests}/problem.yaml", "files: road\n")
    source = judge.write("a.c", c('freopen("raod.in", "r", stdin);\nfreopen("road.out", "w", stdout);'))
    assert "opens `raod.in`, but this problem's file is `road.in`" in judge("run", tests, source, status=1).stdout


def test_a_compiler_quotes_the_students_line_under_the_typed_path(judge):
    tests = judge.tests([("1 2\n", "3\n")])
    judge.write(f"{tests}/head.c", "#include <stdio.h>\nint add(int, int);\nint main(void) { return add(1, 2); }\n")
    judge.write(f"{tests}/problem.yaml", "wrap: {C: {before: head.c}}\n")
    judge.write("mine/a.c", "int add(int a, int b) {\n  return a + typo;\n}\n")
    screen = judge("run", tests, "mine/a.c", status=1).stdout
    assert "  mine/a.c:2:14: error" in screen and "2 |   return a + typo;" in screen


def test_the_table_quotes_the_word_that_differs_in_a_long_line(judge):
    for name in "ab":
        judge.write(f"class/{name}.py", "print(*(777 if i == 20 else i for i in range(40)))\n")
    tests = judge.tests([("", " ".join(map(str, range(40))))])
    assert "expected `20`, got `777`" in judge("run", tests, "class", "--no-explain", status=1).stdout


@pytest.mark.parametrize(
    "seed, words",
    [
        ("tle/depth-first-search.c", "same square again and again"),
        ("wa/int-32-bits.c", "does not fit"),
        ("pe/trailing-space.c", ".c:18: "),
    ],
)
def test_the_first_screen_has_one_input_and_the_note(judge, seed, words):
    screen = judge("run", "guohezu", ROOT / "solutions/guohezu" / seed, status=1).stdout
    assert words in "\n".join(screen.split("\n")[:24])
    assert screen.count("  Input ") == 1 and "--rules" not in screen
