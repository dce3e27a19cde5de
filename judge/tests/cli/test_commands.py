"""Tests that call the program as a command: `args`, `exit`, `given`, `writes` and `regex`."""

import json
import subprocess

import pytest
from harness import ROOT

HEAD = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
ADD = HEAD + """int main(int argc, char **argv) {
    int n;
    if (argc != 2) { printf("Usage: %s k\\n", argv[0]); return 1; }
    scanf("%d", &n);
    printf("%d\\n", n + atoi(argv[1]));
    return 0;
}
"""
COPY = HEAD + """int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "rb"), *out = fopen(argv[2], "wb");
    for (int c; (c = fgetc(in)) != EOF;) fputc(c, out);
    return 0;
}
"""
BYTES = bytes(range(1, 60)) + b"\r\n\0 \n"


def problem(judge, cases, reference=None, top="", group=""):
    if reference:
        judge.write("p/reference.c", reference)
        top += "reference: reference.c\n"
    listed = "".join(f"      - {case}\n" for case in cases)
    judge.write("p/problem.yaml", f"rules: classroom\n{top}tests:\n  - group: g\n{group}    cases:\n{listed}")


def outcomes(judge, source, name="a.c"):
    tests = judge.judged("p", judge.write(name, source))["a"]["tests"]
    return [(test["verdict"], test.get("cause"), test.get("detail")) for test in tests]


def verdicts(judge, source, name="a.c"):
    return [verdict for verdict, _, _ in outcomes(judge, source, name)]


def test_arguments_statuses_and_patterns_need_no_reference(judge):
    problem(judge, ["{args: [3], input: 4, output: 7}", '{args: [], exit: 1, output: {regex: "^[Uu]sage"}}',
                    "{args: [1, 2], exit: 1}"])
    assert verdicts(judge, ADD) == ["AC"] * 3
    assert outcomes(judge, ADD.replace("return 1", "return 0"))[1] == ("WA", "wrong-exit-status", "0, 1")
    assert outcomes(judge, ADD.replace("Usage", "No usage"))[1:] == [
        ("WA", "no-match", "^[Uu]sage"), ("AC", None, None)]
    assert outcomes(judge, "raise ValueError\n", "a.py")[2][:2] == ("RE", "exception")


def test_the_reference_supplies_output_status_and_files(judge):
    problem(judge, ["{args: [3], input: 4}", "{args: []}"], ADD)
    judge("gen", "p", status=0)
    assert (judge.folder / "p/testdata/g-1.out").read_text() == "7\n"
    assert verdicts(judge, ADD) == ["AC", "AC"]
    assert verdicts(judge, ADD.replace("return 1", "return 2")) == ["AC", "WA"]
    judge.write("p/a.bin", BYTES)
    given = "args: [in, out], given: {in: a.bin}"
    problem(judge, [f"{{{given}}}", f"{{{given}, writes: [out]}}", f"{{{given}, writes: {{out: a.bin}}}}"], COPY)
    assert verdicts(judge, COPY) == ["AC"] * 3
    assert set(outcomes(judge, COPY.replace("fputc(c,", "fputc(c + (c == 45),"))) == {("WA", "file-differs", "out, 44")}
    assert set(outcomes(judge, COPY.replace("argv[2]", '"other"'))) == {("WA", "file-missing", "out")}
    assert set(outcomes(judge, COPY.replace("return", "fputc(10, out); return"))) == {("WA", "file-differs", "out, 64")}


@pytest.mark.parametrize("saved", [b"a b\nc\n", b"a b\r\nc\r\n", b"\xef\xbb\xbfa b\r\nc"])
def test_an_expected_text_file_may_be_saved_by_any_editor(judge, saved):
    judge.write("p/right.txt", saved)
    problem(judge, ['{args: [in, out], given: {in: {text: "a b\\nc\\n"}}, writes: {out: right.txt}}'])
    assert verdicts(judge, COPY) == ["AC"]
    assert outcomes(judge, COPY.replace("fputc(c,", "fputc(c + (c == 99),")) == [("WA", "file-differs", "out, 4")]


def test_no_note_asks_for_the_reference_s_words_where_a_pattern_decides(judge):
    problem(judge, ["{args: [], output: {regex: sage}}"], ADD)
    source = judge.write("a.c", ADD.replace("Usage:", "usage").replace("return 1", "return 0 * 3"))
    [result] = judge.json("run", "p", source)["submissions"]
    assert result["verdict"] == "WA" and "output-form" not in [note["kind"] for note in result["notes"]]


def test_a_changed_file_or_argument_is_judged_again(judge):
    judge.write("p/a.bin", BYTES), judge.write("p/b.bin", BYTES)
    problem(judge, ["{args: [d/in, d/out], given: {d/in: a.bin}, writes: {d/out: b.bin}}"])
    assert verdicts(judge, COPY) == ["AC"]
    judge.write("p/a.bin", BYTES[1:])
    assert verdicts(judge, COPY) == ["WA"]
    for argument, verdict in (3, "AC"), (4, "WA"):
        problem(judge, [f"{{args: [{argument}], input: 4, output: 7}}"])
        assert verdicts(judge, ADD) == [verdict]


def test_a_program_cannot_change_or_read_the_instructor_s_files(judge):
    judge.write("p/a.bin", BYTES)
    problem(judge, ["{args: [in, out], given: {in: a.bin}, writes: {out: a.bin}}"] * 2)
    assert verdicts(judge, COPY.replace("return", 'fputs("x", fopen("in", "w")); return')) == ["AC", "AC"]
    assert (judge.folder / "p/a.bin").read_bytes() == BYTES
    assert verdicts(judge, COPY.replace("argv[1]", f'"{judge.folder}/p/a.bin"')) == ["RE", "RE"]


def test_the_command_line_repeats_the_test(judge):
    judge.write("p/a b.bin", "x")
    given = 'given: {d/in: a b.bin, t: {text: "y\\n"}}'
    problem(judge, [f"""{{args: ["it's", "", $HOME], input: '-5%\\n', {given}, output: z}}"""])
    source = judge.write("p/mine.c", HEAD + """int main(int argc, char **argv) {
        char text[20];
        scanf("%s", text);
        printf("%s|%s|%s|%s|%c%c", argv[1], argv[2], argv[3], text, fgetc(fopen("d/in", "r")), fgetc(fopen("t", "r")));
    }""")
    shown = judge("run", "p", source, "--no-explain", status=1).stdout
    [line] = [line.split("Command: ")[1] for line in shown.splitlines() if "Command: " in line]
    subprocess.run(["gcc", "-w", "mine.c", "-o", "mine"], cwd=source.parent, check=True)
    printed = subprocess.run(["sh", "-c", line], cwd=source.parent, capture_output=True, text=True).stdout
    assert printed == "it's||$HOME|-5%\\n|xy" and printed in shown


SCRATCH = HEAD + """int main(void) {
    int a, b;
    if (fopen("kept", "r")) return puts("left over");
    scanf("%d %d", &a, &b);
    FILE *file = fopen("temp", "w");
    if (!file) return 0;
    for (int i = 0; i < 50000; i++) fprintf(file, "%d\\n", a + b);
    fclose(file);
    rename("temp", "kept");
    fclose(fopen("gone", "w"));
    fscanf(fopen("kept", "r"), "%d", &a);
    printf("%d\\n", a + remove("gone"));
}
"""


def test_any_program_may_keep_scratch_files_and_a_refused_write_gets_a_note(judge):
    tests = judge.tests([("1 2\n", "3\n"), ("2 2\n", "4\n")])
    assert judge.judged(tests, judge.write("a.c", SCRATCH))["a"]["verdict"] == "AC"
    outside = judge.folder / "outside"
    source = judge.write("b.c", SCRATCH.replace('fopen("temp"', f'fopen("{outside}"'))
    [result] = judge.json("run", tests, source)["submissions"]
    assert result["verdict"] == "WA" and not outside.exists()
    assert ("refused-write", 9) in [(note["kind"], note["line"]) for note in result["notes"]]


@pytest.mark.parametrize("files, size", [(5000, 0), (3, 30 << 20), (1, 70 << 20)])
def test_scratch_files_are_bounded(judge, files, size):
    problem(judge, ["{input: 1, output: 1}"], top="time_limit: 10s\n")
    source = HEAD + f"""int main(void) {{
        for (int i = 0; i < {files}; i++) {{
            char name[20];
            sprintf(name, "%d", i);
            FILE *file = fopen(name, "w");
            ftruncate(fileno(file), {size});
            fclose(file);
        }}
        puts("1");
    }}"""
    assert outcomes(judge, source) == [("OLE", "folder-full", None)]


@pytest.mark.parametrize("regex, printed", [("^(a+)+$", "'a' * 40 + '!'"), ("a[ab]*[cd]", "'ab' * 200000")])
def test_a_slow_pattern_gives_no_grade(judge, regex, printed):
    problem(judge, [f"{{output: {{regex: '{regex}'}}}}"])
    result = judge.judged("p", judge.write("a.py", f"print({printed})\n"))["a"]
    assert result["verdict"] == "JE" and "takes too long" in result["reason"]


@pytest.mark.parametrize("case, reference, said", [
    ("{args: {a: b}}", None, "expected"),
    ("{exit: 256}", None, "255"),
    ("{exit: yes}", None, "expected"),
    ("{args: [], output: {regex: '('}}", None, "expected a regular expression"),
    ("{args: [], output: {regexp: a}}", None, "`regex`"),
    ("{given: {../x: {text: a}}}", None, "inside the program's folder"),
    ("{given: {a: {text: a}, a/b: {text: b}}}", None, "clashes"),
    ("{given: {in.txt: hello there}}", None, "{text: ...}"),
    ("{writes: [out]}", None, "no `reference`"),
    ("{args: [], exit: 2}", ADD, "the exit status is 1, but should be 2"),
    ("{args: [], output: {regex: ^Error}}", ADD, "does not match"),
    ("{args: [1], input: 1, writes: [out]}", ADD, "did not write the file: out"),
    ("{args: [a, b], given: {a: {text: x}}, writes: {b: {text: y}}}", COPY, "the file b differs at offset 0"),
])
def test_a_mistake_gets_its_line(judge, case, reference, said):
    problem(judge, [case], reference)
    errors = judge("run", "p", judge.write("a.c", ADD), status=2).stderr
    assert f"problem.yaml:{6 if reference else 5}:" in errors and said in errors


def test_hunts_notes_and_fixes_run_with_the_arguments(judge):
    declared = "input: {lines: [n], values: {n: 0..200}}\n"
    problem(judge, ["{args: []}", "{args: [0], input: 5}", "{args: [7], input: 90}"], ADD, declared)
    rare = judge.write("rare.c", ADD.replace("n + atoi(argv[1])", "n + atoi(argv[1]) * (n != 33)"))
    smallest = judge.json("hunt", "p", rare, status=1)["smallest"]
    assert (smallest["expected"], smallest["command"]) == ("40\n", "printf '33\\n' | ./rare 7")
    judge("hunt", "p", judge.write("right.c", ADD), "--for", "1s", status=0)
    [result] = judge.json("run", "p", judge.write("a.c", ADD.replace("n + atoi", "n - atoi")))["submissions"]
    assert result["smallest"]["command"] == "printf '0\\n' | ./a 7"
    assert [note["after"].strip() for note in result["notes"] if note["kind"] == "fix"] == [
        'printf("%d\\n", n + atoi(argv[1]));']
    overflow = ADD.replace("int n;", "int n, *t = malloc(8);").replace("return 0", "return t[atoi(argv[1]) << 26]")
    [result] = judge.json("run", "p", judge.write("b.c", overflow))["submissions"]
    assert result["verdict"] == "RE" and 10 in [note["line"] for note in result["notes"]]


def test_hidden_calls_stay_hidden_and_shards_agree(judge):
    problem(judge, ["{args: [1], input: 1}"], ADD)
    with open(judge.folder / "p/problem.yaml", "a") as file:
        file.write("  - {group: h, hidden: true, args: [987654], given: {secretname: {text: a}}, cases: [1]}\n")
    judge.write("class/1001.c", ADD.replace("n + atoi", "n - atoi"))
    judge.write("class/1002.c", ADD)
    judge("grade", "p", "class", "--out", "whole", status=0)
    [page] = (judge.folder / "whole").glob("feedback/*1001*")
    assert "./1001 1" in page.read_text()
    assert "987654" in (judge.folder / "whole/index.html").read_text()
    shown = [page.read_text()] + [judge("run", "p", "class/1001.c", "--format", name).stdout
                                  for name in ("gradescope", "junit", "markdown")]
    assert not any("987654" in text or "secretname" in text for text in shown)
    for shard in 1, 2:
        judge("grade", "p", "class", "--shard", f"{shard}/2", "--out", f"s{shard}", "--no-cache", status=0)
    judge("merge", "s1", "s2", "--out", "merged", status=0)
    whole, merged = (json.loads((judge.folder / name / "results.json").read_text()) for name in ("whole", "merged"))
    assert merged["problems"] == whole["problems"]
    assert "./1001 1" in (judge.folder / "merged/feedback" / page.name).read_text()


def test_an_export_says_what_it_leaves_out(judge):
    done = judge("export", ROOT / "problems/run-length", "--format", "hustoj", "--out", "site", status=0)
    assert "left out: the tests' `args`" in done.stdout + done.stderr
