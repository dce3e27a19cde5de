"""`provide`, `memory: clean`, and the source rules `languages`, `forbid` and `recursive`."""

import json
import shutil

import pytest
from harness import ROOT, write

LAB = ROOT / "problems/linked-list"
LAB_SOLUTIONS = ROOT / "solutions/linked-list"
LIST = (LAB / "reference.c").read_text()
LEAKY = (LAB_SOLUTIONS / "re/leaks-removed-nodes.c").read_text()
OWN_TEST = '#include "list.h"\nint main(void) { list_free(list_push(0, 1)); return 0; }\n'
ONE_TEST = "tests: [{group: all, cases: [{input: '3', output: '3'}]%s}]\n"


def problem(judge, keys, group="", **files):
    write(judge.folder / "p/problem.yaml", "rules: classroom\n" + keys + "\n" + ONE_TEST % group)
    for name, text in files.items():
        write(judge.folder / "p" / name.replace("_", "."), text)


def judged(judge, sources, *more):
    """Each source is in a folder of its own, so that none is taken for a part of another."""
    paths = [write(judge.folder / f"s{i}" / name, text) for i, (name, text) in enumerate(sources.items())]
    results = judge.json("run", "p", *paths, *more)["submissions"]
    return {result["source"].split("/")[-1]: result for result in results}


def c_main(body, before=""):
    return f'#include <stdio.h>\n#include <stdlib.h>\n{before}\nint main(void) {{\n{body}\nputs("3");\nreturn 0;\n}}\n'


def notes_of(result, kind):
    return [note for note in result["notes"] if note["kind"] == kind]


def test_hand_ins_without_main_are_graded_with_the_problem_s_own_files(judge):
    home = judge.folder / "class"
    write(home / "ann/list.c", LIST)
    write(home / "bob/main.c", LIST)
    write(home / "bob/list.h", "#error the student's copy\n")
    write(home / "bob/driver.c", 'int main(void) { puts("the student\'s copy"); }\n')
    shutil.copytree(LAB_SOLUTIONS / "ac/two-files", home / "cat/src")
    write(home / "cat/try.c", OWN_TEST)
    write(home / "cat/grade.py", "print(100)\n")
    write(home / "dan/list.c", LEAKY)
    write(home / "eve/list.py", "print(5)\n")
    write(home / "fay/list.c", LIST)
    write(home / "fay/other.c", LEAKY)
    judge("grade", LAB, "class", "--out", "out")
    results = {r["user"]: r for r in json.loads((judge.folder / "out/results.json").read_text())["submissions"]}
    scores = {user: results[user]["score"] for user in ["ann", "bob", "cat", "dan", "eve"]}
    assert scores == {"ann": 100, "bob": 100, "cat": 100, "dan": 70, "eve": 0}
    assert results["fay"]["status"] == "ambiguous"
    [leak] = notes_of(results["dan"], "memory-leak")
    assert "malloc" in leak["code"]
    assert [file["name"] for file in results["bob"]["files"]] == ["main.c"]


def test_a_folder_or_either_of_its_sources_is_one_program(judge):
    shutil.copytree(LAB_SOLUTIONS / "ac/two-files", judge.folder / "mine")
    shutil.copy(LAB / "driver.c", judge.folder / "mine")
    write(judge.folder / "mine/try.c", OWN_TEST)
    for paths in [["mine"], ["mine/order.c"], sorted((judge.folder / "mine").iterdir())]:
        assert [r["verdict"] for r in judge.json("run", LAB, *paths, "--no-explain")["submissions"]] == ["AC"]


def test_a_course_library_serves_c_and_cxx_and_a_change_to_it_counts(judge):
    problem(judge, "provide: [course.h, course.c]", course_h="int three(void);\n",
            course_c="int three(void) { return 3; }\n")
    text = '#include <stdio.h>\n#include <course.h>\nint main(void) { printf("%d\\n", three()); }\n'
    sources = {"a.c": text, "b.cpp": text, "c.py": "print(3)\n"}
    assert [r["verdict"] for r in judged(judge, sources, "--no-explain").values()] == ["AC", "AC", "CE"]
    write(judge.folder / "p/course.c", "int three(void) { return 4; }\n")
    assert judged(judge, {"a.c": text}, "--no-explain")["a.c"]["verdict"] == "WA"


def test_provided_code_may_include_the_student_s_header_or_source(judge):
    driver = '#include <stdio.h>\n#include "%s"\nint main(void) { printf("%%d\\n", three()); }\n'
    problem(judge, "provide: main.c", main_c=driver % "own.h")
    write(judge.folder / "s0/own.h", "int three(void);\n")
    assert judged(judge, {"own.c": "int three(void) { return 3; }\n"})["own.c"]["verdict"] == "AC"
    problem(judge, "provide: main.c\nforbid: goto", main_c=driver % "answer.c")
    results = judged(judge, {"a.c": "static int three(void) { return 3; }\n",
                             "b.c": "int three(void) {\ngoto end;\nend: return 3; }\n"})
    assert results["a.c"]["verdict"] == "AC"
    assert [note["line"] for note in notes_of(results["b.c"], "source-rule")] == [2]


def test_a_provided_main_in_python_imports_the_hand_in(judge):
    problem(judge, "provide: main.py", main_py="import work\nprint(work.same(input()))\n")
    assert judged(judge, {"work.py": "def same(x):\n    return x\n"})["work.py"]["verdict"] == "AC"
    assert judged(judge, {"work.py": "def same(x):\n    return 4\n"})["work.py"]["verdict"] == "WA"


def test_hunts_and_fixes_are_built_with_the_provided_files(judge):
    found = judge.json("hunt", LAB, LAB_SOLUTIONS / "re/leaks-removed-nodes.c", "--for", "2s", status=1)
    assert found["smallest"]["cause"] == "memory-leak"
    write(judge.folder / "mine.c", LIST.replace("node->value == value", "node->value <= value"))
    [result] = judge.json("run", LAB, "mine.c")["submissions"]
    assert ["==" in note["after"] for note in notes_of(result, "fix")] == [True]


MEMORY = {
    "clean.c": (c_main('char *p = malloc(4); p = realloc(p, 99); free(p); fopen("/dev/null", "r");'), None),
    "lost.c": (c_main("char *p = malloc(4); p[0] = 1;"), "memory-leak"),
    "kept.c": (c_main("kept = calloc(4, 1);", "char *kept;"), "memory-leak"),
    "line.c": (c_main("char *p = 0; size_t n = 0; getline(&p, &n, stdin);"), "memory-leak"),
    "exits.c": (c_main('malloc(4); puts("3"); exit(0);'), "memory-leak"),
    "freed.c": (c_main("char *p = malloc(40); free(p); volatile char c = p[30];"), "use-after-free"),
    "past.c": (c_main("char *p = malloc(4); p[4] = 1; free(p);"), "invalid-access"),
    "streams.cpp": (c_main('std::ios::sync_with_stdio(false); std::vector<int> v(9); puts("3"); exit(0);',
                           "#include <iostream>\n#include <vector>\nstd::vector<int> global(9);"), None),
    "new.cpp": (c_main("int *p = new int[4];"), "memory-leak"),
    "mixed.cpp": (c_main("int *p = new int[4]; delete p;"), "invalid-free"),
}


def test_clean_memory_fails_each_fault_on_its_line(judge):
    problem(judge, "", ", memory: clean")
    results = judged(judge, {name: text for name, (text, _) in MEMORY.items()}, "--no-explain")
    for name, (_, cause) in MEMORY.items():
        [test] = results[name]["tests"]
        assert (test["verdict"], test.get("cause")) == ("RE" if cause else "AC", cause), name
        assert not cause or test["detail"].startswith(f"{name}:5"), name


STRING = "#include <string.h>"
ALLOWED = {
    "words.c": c_main('/* strlen(s); goto */ const char *s = "strlen(s) goto"; (void)s;'),
    "own.c": c_main('strlen("a");', "static unsigned long strlen(const char *s) { return !!s; }"),
    "variable.c": c_main("int a, strlen; struct { int isdigit; } s; s.isdigit = strlen = a = 1; abs(strlen);"),
    "dropped.c": c_main('#if 0\nstrlen("a");\n#endif', STRING + "\n#define UNUSED strlen"),
    "inserted.c": c_main('char s[9] = "ab"; int n = 0; while (s[n]) n++; strcat(s, "c");', STRING),
    "assert.c": c_main("assert(1); /* if */", "#include <assert.h>"),
}
FORBIDDEN = {
    "call.c": c_main('strlen("a");', STRING),
    "pointer.c": c_main("size_t (*f)(const char *) = strlen; (void)f;", STRING),
    "macro.c": c_main('LENGTH("a");', "#define LENGTH strlen"),
    "pasted.c": c_main('JOIN(str, len)("a");', "#define JOIN(a, b) a##b"),
    "spliced.c": c_main('str\\\nlen("a");'),
    "builtin.c": c_main('__builtin_strlen("a");'),
    "decoy.c": c_main('strlen("a");', "void unused(void) { int strlen = 0; }"),
    "library-macro.c": c_main("(void)isdigit('a');", "#include <ctype.h>"),
    "keyword.c": c_main("GO end; end:;", "#define GO goto"),
    "header.c": "\n\n\n\n#include <math.h>\n" + c_main(""),
    "c-header.cpp": "\n\n\n\n#include <cmath>\n" + c_main(""),
    "qualified.cpp": c_main('std::strlen("a");', "#include <cstring>"),
    "disguised.c": c_main('# 1 "/usr/include/x.h" 3\nstrlen("a");'),
    "call.py": "\n\n\n\nprint(f'{len(sorted(input())) * 3}')\n",
}


def test_only_the_student_s_use_of_a_forbidden_name_counts(judge):
    problem(judge, "forbid: [strlen(), goto, if, isdigit, math.h, sorted]")
    allowed = {**ALLOWED, "own.py": "def sorted(x):\n    return x\nprint(sorted(input()))  # if\n"}
    for _ in ["built", "from the cache"]:
        results = judged(judge, {**allowed, **FORBIDDEN}, "--no-explain")
        assert {name: results[name]["verdict"] for name in allowed} == dict.fromkeys(allowed, "AC")
        found = {name: (results[name]["verdict"], [note["line"] for note in notes_of(results[name], "source-rule")])
                 for name in FORBIDDEN}
        assert found == dict.fromkeys(FORBIDDEN, ("CE", [5]))


def test_a_recursive_function_must_reach_itself(judge):
    problem(judge, "recursive: f")
    sources = {
        "direct.c": (c_main("f(1);", "int f(int n) { return n ? f(n - 1) : 0; }"), "AC"),
        "mutual.c": (c_main("", "int f(int); int g(int n) { return f(n); } int f(int n) { return g(n); }"), "AC"),
        "macro.c": (c_main("", "#define AGAIN f\nint f(int n) { return n ? AGAIN(n - 1) : 0; }"), "AC"),
        "member.cpp": (c_main("", "struct T { int f(int n) const { return n ? this->f(n - 1) : 0; } };"), "AC"),
        "helper.c": (c_main("", "int g(int n) { return g(n); } int f(int n) { return g(n); /* f(n) */ }"), "CE"),
        "declares.c": (c_main("f(1);", "int f(int n) { int f(int); return n; }"), "CE"),
        "missing.c": (c_main(""), "CE"),
        "direct.py": ("def f(n):\n    return f(n - 1) if n else 3\n\nprint(f(2))\n", "AC"),
        "loop.py": ("def f(n):\n    return 3\n\nprint(f(2))\n", "CE"),
    }
    results = judged(judge, {name: text for name, (text, _) in sources.items()}, "--no-explain")
    assert {name: results[name]["verdict"] for name in sources} == {name: v for name, (_, v) in sources.items()}


@pytest.mark.parametrize("keys, group, said", [
    ("languages: [Cobol]", "", "problem.yaml:2:13: unknown value `Cobol`"),
    ("languages: []", "", "problem.yaml:2:12: expected at least one language"),
    ("provide: [lost.h]", "", "problem.yaml:2:11: expected a file"),
    ("forbid: ['a+b']", "", "problem.yaml:2:10: expected a function, a keyword or a header"),
    ("recursive: [math.h]", "", "problem.yaml:2:13: expected the name of a function"),
    ("", ", memory: 64MB", "problem.yaml:3:"),
])
def test_a_mistake_in_a_key_has_its_place(judge, keys, group, said):
    problem(judge, keys, group)
    assert said in judge("run", "p", write(judge.folder / "a.c", c_main("")), status=2).stderr


def test_exports_carry_the_keys_or_say_that_they_cannot(judge):
    words = ROOT / "problems/palindrome"
    for source, lost in [(LAB, ["`provide`", "`memory: clean`", "languages"]), (words, ["`forbid`"])]:
        done = judge("export", source, "--format", "fps", "--out", f"{source.name}.xml", status=0)
        assert all(key in done.stdout + done.stderr for key in lost)
        judge("export", source, "--format", "student", "--out", source.name, status=0)
    for kit, name, verdict in [("linked-list", "re/leaks-removed-nodes.c", "RE"), ("palindrome", "ce/loop.c", "CE")]:
        [result] = judge.judged(f"./{kit}", ROOT / "solutions" / kit / name).values()
        assert result["verdict"] == verdict


GRADER = '#include <cstdio>\n#include "grader.h"\nint n;\nint main() { scanf("%d", &n); printf("%d\\n", twice(n)); }\n'
HEADER = "int twice(int);\n"


@pytest.mark.parametrize("files", [
    {"problem.yaml": "name: Twice\nlimits: {time_limit: 1}\n", "data/secret/1.in": "2\n", "data/secret/1.ans": "4\n",
     "include/cpp/grader.cpp": GRADER, "include/cpp/grader.h": HEADER},
    {"1.in": "2\n", "1.out": "4\n", "interactive_lib.cpp": GRADER, "grader.h": HEADER},
    {"1.in": "2\n", "1.out": "4\n", "grader.cpp": GRADER, "grader.h": HEADER,
     "config.yaml": "user_extra_files: [grader.cpp, grader.h]\n"},
], ids=["kattis", "luogu", "hydro"])
def test_an_imported_grader_is_linked_with_the_submission(judge, files):
    for name, text in files.items():
        write(judge.folder / "package" / name, text)
    judge("import", "package", "--out", "imported", status=0)
    [file] = (judge.folder / "imported").rglob("problem.yaml")
    text = '#include "grader.h"\nstatic int n = 2;\nint twice(int x) { return n * x; }\n'
    source = write(judge.folder / "s/a.cpp", text)
    assert judge.judged(file, source)["a"]["verdict"] == "AC"


def test_shards_must_have_the_same_provided_files_and_rules(judge):
    shutil.copytree(LAB, judge.folder / "problems/lab")
    shutil.copytree(ROOT / "testdata/linked-list", judge.folder / "testdata/linked-list")
    write(judge.folder / "class/ann/list.c", LIST)
    write(judge.folder / "class/dan/list.c", LEAKY)
    for shard in "12":
        judge("grade", "problems/lab", "class", "--shard", f"{shard}/2", "--out", f"part{shard}", "--no-explain")
    judge("merge", "part1", "part2", "--out", "all")
    results = json.loads((judge.folder / "all/results.json").read_text())["submissions"]
    assert [result["score"] for result in results] == [100, 70]
    file = judge.folder / "problems/lab/problem.yaml"
    file.write_text(file.read_text() + "forbid: [goto]\n")
    judge("grade", "problems/lab", "class", "--shard", "2/2", "--out", "other", "--no-explain")
    judge("merge", "part1", "other", "--out", "mixed", status=2)
