"""What a language's runtime, or a flag, needs besides the program's own limits."""

import shutil

import pytest
from snippets import c, failure

THREAD = "import sys, threading\n{}\ndef main():\n    {}\n    print(3)\nthreading.Thread(target=main).start()\n"
PYTHON = {
    "usual_stack": (THREAD.format("", "table = [0] * 10**6"), "AC"),
    "huge_stack": (THREAD.format("threading.stack_size(512 << 20)", "table = [0] * 10**6"), "AC"),
    "pool": (
        "from concurrent.futures import ThreadPoolExecutor\nimport time\n"
        "print(len(list(ThreadPoolExecutor(8).map(time.sleep, [0.02] * 8))) - 5)\n",
        "AC",
    ),
    "greedy_thread": (THREAD.format("", "table = [0] * 10**8"), "MLE"),
    "long_integers": (f"print(len(str(10**5000)) - 4998 + int('0' * 5000) + {'1' * 5000} * 0)\n", "AC"),
    "cached_recursion": (
        "import functools, sys\nsys.setrecursionlimit(10**6)\n"
        "f = functools.cache(lambda n: n and f(n - 1))\nprint(f(10000 if sys.version_info >= (3, 14) else 200) + 3)\n",
        "AC",
    ),
    "own_maps": ("print(3 * ('[stack]' in open('/proc/self/maps').read()))\n", "AC"),
    "rest_of_proc": ("open('/proc/self/mountinfo')\nprint(3)\n", "RE"),
}


@pytest.mark.parametrize("rules", ["shuoj", "classroom"])
def test_python_has_what_it_has_at_home(judge, rules):
    for name, (source, _) in PYTHON.items():
        judge.write(f"class/{name}.py", source)
    found = judge.judged(judge.tests(), "class", "--rules", rules)
    assert {name: s["verdict"] for name, s in found.items()} == {name: row[1] for name, row in PYTHON.items()}


@pytest.mark.parametrize("wrapped", [False, True])
def test_python_is_read_in_the_encoding_that_it_declares(judge, wrapped):
    saved = [
        ("latin-1", "latin-1", "café"), ("iso_8859_1", "latin-1", "été"), ("cp1251", "cp1251", "да"),
        ("shift_jis", "shift_jis", "表示"), ("big5", "big5", "許功"), ("euc_kr", "euc_kr", "한글"),
        ("gbk", "gbk", "中文"), ("utf-8", "gbk", "中文"), ("gb2312", "gbk", "喆"), ("gbk", "utf-16", "中文"),
    ]
    if not wrapped:
        saved.append(("mac_roman", "mac_roman", "été"))
    for i, (declared, real, word) in enumerate(saved):
        source = f"#!/usr/bin/python3\n# -*- coding: {declared} -*-\nprint(3 * ('{word}' == {word!a}))\n"
        judge.write(f"class/{i}.py", source.encode(real))
    problem = judge.tests()
    if wrapped:
        judge.write("tests/before.py", "é = 1\n")
        judge.write("tests/problem.yaml", "wrap: {Python: {before: before.py}}\n")
    found = judge.judged(problem, "class")
    assert [s["verdict"] for s in found.values()] == ["AC"] * len(saved)


@pytest.mark.parametrize("base, flag", [("classroom", "address"), ("shuoj", "address,undefined"), ("noip", "leak")])
def test_a_sanitizer_among_the_flags_fails_only_faulty_programs(judge, base, flag):
    problem = judge.tests()
    judge.write("tests/problem.yaml", f"rules: {{base: {base}, flags: {{C: '-g -fsanitize={flag}'}}}}\n")
    judge.write("class/right.c", c("memset(malloc(1 << 20), 1, 1 << 20);"))
    expected = {"right": "AC"}
    if "address" in flag:
        judge.write("class/past.c", c('char *p = malloc(4); puts("3"); fflush(stdout); p[3 + argc] = 1; return 0;'))
        expected["past"] = "RE"
    assert {name: s["verdict"] for name, s in judge.judged(problem, "class").items()} == expected


def test_a_sanitizer_in_the_table_of_languages_works_too(judge):
    table = judge.write("mine.yaml", "C: {compile: 'gcc {flags} -fsanitize=address {sources} -o {program}'}\n")
    judge.judged(judge.tests(), judge.write("a.c", c("")), env={"JUDGE_LANGUAGES": str(table)}, status=0)


@pytest.mark.parametrize("language, flags", [("C", "-nostartfiles"), ("Python", "--no-such-option")])
def test_flags_under_which_nothing_runs_are_the_users_error(judge, language, flags):
    problem = judge.tests()
    judge.write("tests/problem.yaml", f"rules: {{flags: {{{language}: {flags}}}}}\n")
    said = judge("run", problem, judge.write("a.c", c("")), status=2).stderr
    assert f"nothing runs with the `flags` for {language}" in said


def test_a_command_whose_programs_cannot_run_is_the_users_error(judge):
    table = judge.write("mine.yaml", "C: {compile: 'gcc -nostartfiles {sources} -o {program}'}\n")
    done = judge("run", judge.tests(), judge.write("a.c", c("")), env={"JUDGE_LANGUAGES": str(table)}, status=2)
    assert "nothing runs that is built with the `compile` for C" in done.stderr


@pytest.mark.parametrize("padding", [0, 9 << 20])
def test_all_that_a_compiler_writes_comes_back_from_the_cache(judge, padding):
    if not shutil.which("perl"):
        pytest.skip("needs perl")
    table = "Staged: {extensions: .st, compile: 'perl {source}', run: 'perl {folder}/out/.main'}\n"
    env = {"JUDGE_LANGUAGES": str(judge.write("mine.yaml", table))}
    source = judge.write(
        "a.st",
        f'mkdir "out"; open F, ">out/pad"; print F "x" x {padding}; open G, ">out/.main";'
        f'print G "warn ", $$, "; print 3 * (-f substr(__FILE__, 0, -5) . q(pad) '
        f'&& (-s _ || 0) == {padding}); exit 1 if <> > 1";\n',
    )
    problem = judge.tests([("1\n", "3\n"), ("2\n", "3\n")])
    runs = [judge.judged(problem, source, "--rules", "noip", "--time-limit", limit, env=env)["a"] for limit in "23"]
    assert [[test["verdict"] for test in run["tests"]] for run in runs] == [["AC", "RE"]] * 2
    assert failure(runs[0])["stderr"] == failure(runs[1])["stderr"], "it was compiled twice"
