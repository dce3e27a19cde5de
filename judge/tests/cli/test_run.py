"""What `judge run` takes, what it prints, and how it ends."""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import termios
import unicodedata

import pytest
from harness import JUDGE
from programs import AC, CE, PE, RE, WA, busy_for, program

HINTED = """\
id: 7
title: {en: Sum, zh: 求和}
tests:
  - group: samples
    cases: [{input: 1 0, output: 1}]
  - group: carry
    hint: {en: Mind the carry., zh: 注意进位。}
    cases: [{input: 5 7, output: 12}, {input: 9 9, output: 18}]
"""


def width(text):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def run(judge, source, *more, **options):
    judge.write("a.c", source)
    if not (judge.folder / "tests").exists():
        judge.tests()
    return judge("run", "tests", "a.c", *more, **options).stdout


def on_terminal(judge, *arguments, columns=120, env=None):
    """Both streams, as a terminal of that width receives them."""
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
    environment = {**judge.env, "TERM": "xterm", **(env or {})}
    with subprocess.Popen(
        [JUDGE, *arguments], cwd=judge.folder, env=environment, stdout=slave, stderr=slave
    ):
        os.close(slave)
        shown = b""
        with open(master, "rb", buffering=0) as screen, pytest.raises(OSError):
            while True:
                shown += screen.read(65536)
    return shown.decode().replace("\r\n", "\n")


def test_heading_and_status_table(judge):
    judge.write("sum/problem.yaml", HINTED)
    judge.write("class/right.c", AC)
    os.utime(judge.write("class/wrong.c", WA), (0, 86400))
    lines = judge("run", "sum", "class", status=1).stdout.splitlines()
    assert lines[:3] == [
        "7: Sum",
        "Time Limit: 1 Sec  Memory Limit: 128 MB  Rules: shuoj",
        "Submit: 2  Solved: 1",
    ]
    header = "RunID|User|Problem|Result|Memory|Time|Language|Code Length|Submit Time"
    assert re.split(" {2,}", lines[4]) == header.split("|")
    assert re.fullmatch(
        rf" +2  wrong +7 +Wrong Answer +\d+ KB +\d+ ms  C +{len(WA)} B  1970-01-02 00:00:00",
        lines[6],
    )
    assert lines[-1] == "2 submissions:  1 AC  1 WA"


@pytest.mark.parametrize(
    "env, options, chinese",
    [
        ({"LANG": "zh_CN.UTF-8"}, [], True),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, [], False),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh_TW"}, [], True),
        ({"LANG": "zh_CN.UTF-8"}, ["--lang", "en"], False),
        ({}, ["--lang", "zh"], True),
    ],
)
def test_language(judge, env, options, chinese):
    output = run(judge, AC, *options, env=env, status=0)
    assert ("运行编号" in output, "正确" in output, "Accepted" not in output) == (chinese,) * 3


def test_columns_line_up_with_chinese_names(judge):
    judge.tests()
    for name in ["学生甲", "b", "学生乙乙-2"]:
        judge.write(f"class/{name}.c", AC)
    rows = judge("run", "tests", "class", "--lang", "zh", status=0).stdout.splitlines()[4:8]
    assert len({width(row) for row in rows}) == 1
    assert len({width(re.split("结果|正确", row)[0]) for row in rows}) == 1


def test_colour(judge):
    assert "\033" not in run(judge, AC)
    assert "\033[32mAccepted" in run(judge, AC, "--color", "always", env={"NO_COLOR": "1"})
    assert "\033[32mAccepted" in on_terminal(judge, "run", "tests", "a.c")
    assert "[32m" not in on_terminal(judge, "run", "tests", "a.c", env={"NO_COLOR": "1"})
    assert "\033[34mCompile Error" in run(judge, CE, "--color", "always")
    assert "\033[31mWrong Answer" in run(judge, WA, "--color", "always", "--no-explain")


def test_a_narrow_terminal_loses_minor_columns_instead_of_wrapping(judge):
    run(judge, AC)
    shown = on_terminal(judge, "run", "tests", "a.c", "--color", "never", columns=60)
    assert "Submit Time" not in shown and "Memory" in shown
    assert max(width(line.split("\033[K")[-1]) for line in shown.splitlines()) <= 60


def test_progress_shows_on_a_terminal_and_is_wiped(judge):
    judge.tests()
    for number in range(4):
        judge.write(f"class/{number}.c", busy_for(250 + number))
    arguments = ["run", "tests", "class", "-j1", "--no-cache", "--no-explain"]
    before, _ = on_terminal(judge, *arguments, "--color", "never").split("tests\nTime Limit")
    assert re.search(r"\rJudging \[#+\.*\] \d/4", before) and before.endswith("\r\033[K")


def test_a_failing_test_shows_its_data_and_hint(judge):
    judge.write("sum/problem.yaml", HINTED)
    judge.write("a.c", WA)
    output = judge("run", "sum", "a.c", "--no-explain", status=1).stdout
    assert re.search(r"samples +1 of 1 passed.*\ncarry +0 of 2 passed.*WA on test carry-1\n1 of 3 tests not run", output)
    assert output.endswith(
        "Wrong Answer on test carry-1\n  Input           | 5 7\n  Expected output > 12\n"
        "  Actual output   > -2\n                    ^\n  Hint: Mind the carry.\n"
    )
    assert "提示：注意进位。" in judge("run", "sum", "a.c", "--no-explain", "--lang", "zh").stdout
    assert "carry-1 and 1 more" in judge("run", "sum", "a.c", "--no-explain", "--all-tests").stdout


def test_white_space_is_visible_on_a_presentation_error(judge):
    assert "> 3↵\n  Actual output   > 3·↵\n                     ^\n" in run(judge, PE, "--no-explain", status=1)


def test_a_late_difference_is_shown_and_marked(judge):
    judge.tests([("1 2\n", "".join(f"{n}\n" for n in range(1, 5001)))])
    source = program('for (int n = 1; n <= 5000; n++) printf("%d\\n", n == 4000 ? -1 : n);')
    output = run(judge, source, "--no-explain", status=1)
    assert re.findall(r"\| …\n +> (.*)", output) == ["4000", "-1"]
    assert "line 4,000" in output


def test_a_long_line_is_shown_around_its_difference(judge):
    judge.tests([("1 2\n", " ".join(map(str, range(1, 200))))])
    source = program('for (int n = 1; n < 200; n++) printf("%d ", n == 150 ? -1 : n);')
    output = run(judge, source, "--no-explain", status=1)
    assert re.search(r"> ….{20,40} 150 151", output) and re.search(r"> ….{20,40} -1 151", output)


def test_causes_and_compiler_messages(judge):
    assert "Cause: invalid memory access" in run(judge, RE, "--no-explain", status=1)
    assert re.search(r"Compile Error\n(.*\n)*  a\.c:5:8: error: .*missing", run(judge, CE, status=1))


@pytest.mark.timed
def test_a_borderline_time_is_marked(judge):
    output = run(judge, busy_for(850), "--no-explain", status=0)
    assert re.search(r"! \d+ ms", output) and "borderline" in output


def test_escape_sequences_never_reach_the_terminal(judge):
    judge.tests()
    source = program('puts("\\033[2J\\xff\\r"); fputs("\\033]0;x\\a", stderr);')
    judge.write("class/\033[2J\n.c", source)
    for others in [], [judge.write("b.c", CE + '#error "\033[2J"')]:
        done = judge("run", "tests", "class", *others, status=1)
        assert "\\x1B[2J\\n" in done.stdout
        assert not re.search("[\x00-\x09\x0b-\x1f\udc80-\udcff]", done.stdout + done.stderr)


def test_a_batch_gives_reasons_and_tells_equal_names_apart(judge):
    judge.tests()
    judge.write("class/one/main.c", RE)
    judge.write("class/two/main.c", CE)
    judge.write("class/minus.c", WA)
    output = judge("run", "tests", "class", "--no-explain", status=1).stdout
    assert re.search(r"minus +WA +test 1: expected `3`, got `-1`", output)
    assert re.search(r"one/main\.c +RE +test 1: invalid memory access", output)
    assert re.search(r"two/main\.c +CE +line 5: .*missing", output)


def test_a_batch_names_the_option_that_would_pass_once(judge):
    judge.tests()
    judge.write("class/a.c", PE)
    judge.write("class/b.c", PE + "\n")
    output = judge("run", "tests", "class", status=1).stdout
    assert output.count("--rules classroom") == 1 and "\na, b\n" in output


def test_folders_give_their_sources_in_natural_order_once_each(judge):
    judge.tests()
    for name in ["10.c", "2.C", "sub/3.c.txt", "notes.txt", "x.h", ".git/4.c"]:
        judge.write(f"class/{name}", AC)
    results = judge.json("run", "tests", "class", "./class/10.c", status=0)["submissions"]
    assert [(r["source"], r["user"]) for r in results] == [
        ("class/2.C", "2"),
        ("class/10.c", "10"),
        ("class/sub/3.c.txt", "3"),
    ]


@pytest.mark.parametrize(
    "path, message",
    [("a.docx", "not a source in a known language"), ("b.c", "b.c"), ("tests", "nothing to judge")],
)
def test_nothing_to_judge_is_a_wrong_call(judge, path, message):
    judge.tests()
    judge.write("a.docx", "PK")
    done = judge("run", "tests", path, status=2)
    assert message in done.stderr and not done.stdout


def test_a_fault_of_ours_is_exit_3_and_no_zero(judge):
    judge.tests()
    judge.write("a.c", AC)
    done = judge("run", "tests", "a.c", "--format=json", env={"PATH": "/nonexistent"}, status=3)
    (result,) = json.loads(done.stdout)["submissions"]
    assert (result["status"], result["verdict"], result["score"]) == ("error", "JE", None)
    assert "could not judge a.c" in done.stderr


def test_json_is_as_designed(judge):
    judge.write("sum/problem.yaml", HINTED)
    judge.write("a.c", WA)
    document = judge.json("run", "sum", "a.c", "--no-explain", status=1)
    (result,) = document["submissions"]
    assert document["format"] == 1
    expected = {"source": "a.c", "user": "a", "problem": "sum", "language": "C", "notes": []}
    expected |= {"code_bytes": len(WA), "status": "graded", "verdict": "WA", "score": 0}
    assert result.items() >= expected.items() and result["memory_kb"] > 0
    assert [(t["name"], t["group"], t["verdict"]) for t in result["tests"]] == [
        ("samples-1", "samples", "AC"),
        ("carry-1", "carry", "WA"),
    ]
    assert result["tests"][result["deciding_test"]]["output"] == "-2\n"


def test_saved_results_give_the_same_reports(judge):
    judge.write("sum/problem.yaml", HINTED)
    for name, source in {"a": AC, "b": RE, "c": CE, "\udcff": program('puts("\\xff");')}.items():
        judge.write(f"class/{name}.c", source)
    for form in ["table", "json", "junit", "markdown", "gradescope"]:
        judged = judge("run", "sum", "class", "class/a.c", "--out", "out", "--format", form, status=1)
        assert judge("report", "out", "--format", form).stdout == judged.stdout
    assert AC in [text.read_text() for text in (judge.folder / "out" / "texts").iterdir()]


def test_saved_results_are_read_one_submission_at_a_time_in_any_key_order(judge):
    judge.tests([(f"{n} 0\n", f"{n}\n") for n in range(20)])
    document = json.loads(run(judge, AC, "--format", "json", "--no-explain"))
    document["submissions"] *= 10_000
    judge.write("out/results.json", json.dumps(dict(reversed(document.items()))))
    output = judge("report", "out", memory_mb=100, status=0).stdout
    assert output.endswith("10000 submissions:  10000 AC\n")


def test_out_never_replaces_a_gradebook_or_a_strangers_file(judge):
    judge.tests()
    judge.write("class/20230101.c", AC)
    judge("grade", "tests", "class", "--out", "graded", "--allow-unconfined", status=0)
    judge.write("other/results.json", "mine")
    for folder, why in ("graded", "holds a gradebook"), ("other", "not the judge's"):
        before = (judge.folder / folder / "results.json").read_text()
        assert why in judge("run", "tests", "class", "--out", folder, status=2).stderr
        assert (judge.folder / folder / "results.json").read_text() == before


def test_shards_split_a_run_and_merge_again(judge):
    judge.tests()
    for name in "ab":
        judge.write(f"class/{name}.c", AC)
    parts = [
        judge.json("run", "tests", "class", f"--shard={n}/3", f"--out=part{n}", status=0)
        for n in (1, 2, 3)
    ]
    assert sorted(len(part["submissions"]) for part in parts) == [0, 1, 1]
    merged = judge.json("merge", "part3", "part1", "part2", "--out", "whole", status=0)
    assert [result["user"] for result in merged["submissions"]] == ["a", "b"]
