"""Languages are rows of a table."""

import shutil
import subprocess

import pytest
from harness import SUM_C
from snippets import cxx, failure


def test_pascal(judge):
    if not shutil.which("fpc"):
        pytest.skip("needs fpc")
    judge.write("class/right.pas", "var a, b: longint;\nbegin read(a, b); writeln(a + b) end.\n")
    judge.write("class/syntax.pas", "begin\nwriteln(x)\nend.\n")
    judge.write("class/crash.pas", "var a: longint;\nbegin read(a); writeln(3); writeln(1 div (a - 1)) end.\n")
    judge.write("class/heap.pas", "var p: pointer;\nbegin getmem(p, 400000000); writeln(3) end.\n")
    judge.write("class/peek.pas", f"const x =\n{{$I {judge.folder}/tests/1.out}}\n;begin writeln(x) end.\n")
    found = judge.judged(judge.tests(), "class")
    assert {name: s["verdict"] for name, s in found.items()} == {
        "right": "AC", "syntax": "CE", "crash": "RE", "heap": "MLE", "peek": "CE"
    }
    assert "syntax.pas(2," in found["syntax"]["messages"]


def test_python(judge):
    judge.write("class/modules.py", "import collections, decimal, fractions, heapq, math, random, re, sys\nprint(sum(map(int, open(0).read().split())))\nexit()\n")
    judge.write("class/thread.py", "import threading\nthreading.stack_size(32 << 20)\nthreading.Thread(target=lambda: print(3)).start()\n")
    judge.write("class/threads.py", "import threading, time\nthreading.stack_size(1 << 16)\nfor _ in range(200): threading.Thread(target=time.sleep, args=[1]).start()\nprint(3)\n")
    judge.write("class/process.py", "import os\nos.system('true')\nprint(3)\n")
    judge.write("class/error.py", "\nint('x')\n")
    found = judge.judged(judge.tests(), "class")
    assert {name: s["verdict"] for name, s in found.items()} == {
        "modules": "AC", "thread": "AC", "threads": "RE", "process": "RE", "error": "RE"
    }
    assert not found["modules"]["tests"][0].get("wrote_errors")
    assert failure(found["error"])["detail"].startswith("ValueError")
    assert str(judge.scratch) not in failure(found["error"])["stderr"]


def test_an_upper_case_c_file_is_judged_by_what_it_holds(judge):
    judge.write("class/plain.C", SUM_C.replace("int a, b;", "int a, b, new;"))
    judge.write("class/plus.C", cxx(""))
    found = judge.judged(judge.tests(), "class", status=0)
    assert (found["plain"]["language"], found["plus"]["language"]) == ("C", "C++")


def test_a_user_adds_a_language(judge):
    if not shutil.which("perl"):
        pytest.skip("needs perl")
    judge.write(".config/judge/languages.yaml", "Perl:\n  extensions: .pl\n  compile: perl -c {source}\n  run: perl {source}\n")
    judge.write("class/right.pl", 'my ($a, $b) = split " ", <STDIN>; print $a + $b, "\\n";')
    judge.write("class/syntax.pl", "print (;")
    found = judge.judged(judge.tests(), "class")
    assert [(s["language"], s["verdict"]) for s in found.values()] == [("Perl", "AC"), ("Perl", "CE")]


def test_a_row_alone_adds_a_compiled_language(judge):
    """Assembly, since its compiler is always there. The programs are the compiler's own output."""
    row = "extensions: .s, compile: 'gcc -no-pie {sources} -o {program}', run: '{program}', extra_memory: 300MB"
    judge.write(".config/judge/languages.yaml", "Assembly: {%s}\n" % row)
    large = "char table[200 << 20];\n"
    for name, text in ("right", large + SUM_C), ("wrong", SUM_C.replace("a + b", "a - b")):
        target = judge.write(f"class/{name}.s", "")
        subprocess.run(["gcc", "-S", "-xc", "-", "-o", target], input=text, text=True, check=True)
    judge.write("class/syntax.s", "no such instruction\n")
    found = judge.judged(judge.tests(), "class")
    assert {name: s["verdict"] for name, s in found.items()} == {"right": "AC", "syntax": "CE", "wrong": "WA"}
    assert found["right"]["language"] == "Assembly"


def test_a_user_changes_one_key_of_a_shipped_language(judge):
    table = judge.write("mine.yaml", "C: {extensions: .c .h89}\n")
    judge.judged(judge.tests(), judge.write("a.h89", SUM_C), env={"JUDGE_LANGUAGES": str(table)}, status=0)


@pytest.mark.parametrize(
    "table, message",
    [
        ("Go:\n  extension: .go\n", "mine.yaml:2:3: unknown key `extension`; did you mean `extensions`?"),
        ("Go: {extensions: .go}\n", "needs `extensions` and `run`"),
        ("Go: {extensions: go, run: go}\n", "expected an extension"),
        ("Go: {extensions: .go, run: 'go {file}'}\n", "unknown placeholder"),
    ],
)
def test_a_wrong_row_is_the_users_error(judge, table, message):
    env = {"JUDGE_LANGUAGES": str(judge.write("mine.yaml", table))}
    assert message in judge("doctor", env=env, status=2).stderr


@pytest.mark.parametrize("linkage", ["", 'extern "C" '])
def test_a_cxx_hand_in_may_have_a_helper_in_c(judge, linkage):
    judge.write("class/20260001/main.cpp", f"{linkage}int three(void);\n" + cxx("if (three() != 3) return 0;"))
    judge.write("class/20260001/helper.c", "int three(void) { return 3; }\n")
    results = judge.json("grade", judge.tests(), "class", "--out", "graded", "--no-explain", status=0)
    assert [s["verdict"] for s in results["submissions"]] == ["AC"]


@pytest.mark.parametrize(
    "version, added",
    [
        ("gcc (Debian 12.2.0-14) 12.2.0", False),
        ("gcc (Ubuntu 14.2.0-4ubuntu2~24.04) 14.2.0", True),
        ("gcc (GCC) 14.2.1 20240912 (Red Hat 14.2.1-3)", True),
        ("Ubuntu clang version 18.1.3 (1ubuntu1)", False),
    ],
)
def test_flags_for_a_newer_gcc_are_used_and_recorded(judge, version, added):
    script = f'#!/bin/sh\n[ "$1" = --version ] && exec echo "{version}"\nexec gcc "$@"\n'
    judge.write("bin/gcc", script).chmod(0o755)
    env = {
        "PATH": f"{judge.folder}/bin:{judge.env['PATH']}",
        "JUDGE_LANGUAGES": str(judge.write("mine.yaml", "C: {gcc_flags: {14: -DNEWER}}\n")),
    }
    source = judge.write("a.c", "#ifdef NEWER\n" + SUM_C + "#endif\n")
    found = judge.judged(judge.tests(), source, env=env)["a"]
    assert (found["verdict"], "-DNEWER" in found["flags"]) == ("AC" if added else "CE", added)


def test_an_unoptimised_cxx_function_may_lack_its_return(judge):
    source = judge.write("a.cpp", "int prepare() {}\n" + cxx("prepare();"))
    judge.judged(judge.tests(), source, status=0)
