"""JUnit, Markdown, Gradescope, and what is added on GitHub Actions."""

import json
import re
import shutil
import subprocess
import xml.etree.ElementTree as xml
from urllib.parse import unquote

import pytest
from harness import JUDGE, ROOT
from programs import AC, CE, WA, program

EVERY_BYTE = program(
    'fputs("]]>&<\\xef\\xbf\\xbf\\xed\\xa0\\x80````\\n", stdout); for (int i = 0; i < 256; i++) putchar(i);'
)
SUBTASKS = """\
rules: classroom
tests:
  - {group: open, points: 40, cases: [{input: 1 0, output: 1}, {input: 2 1, output: 3}]}
  - group: secret
    points: 60
    hidden: true
    hint: Think of 31337.
    cases: [{input: 31337 0, output: 31337}, {input: 31337 5, output: 31342}]
"""


def test_junit_is_valid_whatever_was_printed_and_names_are_unique(judge):
    judge.tests()
    names = ["\udcff.c", "\\xFF.c", '<&"\n.c']
    for name in names:
        judge.write(f"class/{name}", EVERY_BYTE)
    judge.write("class/right.c", AC)
    done = judge("run", "tests", "class", "--format", "junit", "--no-explain", status=1)
    root = xml.fromstring(done.stdout.encode())
    for element in root, root.find("testsuite"):
        assert [element.get(key) for key in ("tests", "failures", "errors")] == ["4", "3", "0"]
    assert {case.get("name") for case in root.iter("testcase")} == {
        "class/\\xFF.c",
        "class/\\xFF.c (2)",
        'class/<&"\\n.c',
        "class/right.c",
    }
    failure = root.find(".//failure")
    assert failure.get("type") == "WA" and "]]>&<\\uFFFF\\xED" in failure.text


def test_junit_of_check_fails_only_what_is_unexpected(judge):
    judge.write("sum/problem.yaml", "reference: r.c\ntests: [{group: a, cases: [{input: 1 2}]}]\n")
    for path, source in {"r.c": AC, "solutions/wa/a.c": WA, "solutions/wa/b.c": AC}.items():
        judge.write(f"sum/{path}", source)
    root = xml.fromstring(judge("check", "--format", "junit", status=1).stdout)
    assert {case.get("name"): [e.get("type") for e in case] for case in root.iter("testcase")} == {
        "sum/solutions/wa/a.c": [],
        "sum/solutions/wa/b.c": ["AC"],
        "sum/r.c": [],
        "sum/problem.yaml": ["stale-data"],
    }
    assert (root.get("tests"), root.get("failures")) == ("4", "2")


def test_a_fault_of_ours_is_a_junit_error_and_no_gradescope_score(judge):
    judge.tests()
    judge.write("a.c", AC)
    broken = {"env": {"PATH": "/nonexistent"}, "status": 3}
    root = xml.fromstring(judge("run", "tests", "a.c", "--format", "junit", **broken).stdout)
    assert (root.get("errors"), root.get("failures")) == ("1", "0")
    document = json.loads(judge("run", "tests", "a.c", "--format", "gradescope", **broken).stdout)
    assert "Judge Error" in document["output"] and not {"score", "tests"} & document.keys()


def test_markdown_keeps_names_and_output_as_text(judge):
    judge.tests()
    judge.write("a|b_[x](y)<i>.c", EVERY_BYTE)
    output = judge("run", "tests", ".", "--format", "markdown", "--no-explain", status=1).stdout
    assert "| a\\|b\\_\\[x\\](y)&lt;i\\>.c | Wrong Answer | 0 |" in output
    assert "Rules: shuoj" in output
    assert "\n`````text\nWrong Answer on test 1\n" in output and output.endswith("\n`````\n\n")


def gradescope(judge, *arguments, status=1):
    return json.loads(judge("run", *arguments, "--format", "gradescope", status=status).stdout)


def test_gradescope_items_add_up_and_hidden_groups_stay_hidden(judge):
    judge.write("sum/problem.yaml", SUBTASKS)
    judge.write("a.c", WA)
    document = gradescope(judge, "sum", "a.c")
    assert document["score"] == 50
    assert [(t["score"], t["max_score"], t["status"], t["visibility"]) for t in document["tests"]] == [
        (20, 20, "passed", "visible"),
        (0, 20, "failed", "visible"),
        (30, 30, "passed", "hidden"),
        (0, 30, "failed", "hidden"),
    ]
    assert "2 1" in document["tests"][1]["output"] and "313" not in json.dumps(document)


@pytest.mark.parametrize("form", ["gradescope", "junit", "markdown"])
def test_a_failing_checker_quotes_no_hidden_test(judge, form):
    judge.write("sum/problem.yaml", SUBTASKS + "checker: {source: check.c, convention: testlib}\n")
    judge.write(
        "sum/check.c",
        "#include <stdio.h>\nint main(int n, char **v) { int a = 0, got = -1, want = 0;\n"
        'fscanf(fopen(v[1], "r"), "%d", &a); fscanf(fopen(v[2], "r"), "%d", &got);\n'
        'fscanf(fopen(v[3], "r"), "%d", &want);\n'
        'if (a > 9 && got == 77) { fprintf(stderr, "lost on %d", a); return 3; } return got != want; }\n',
    )
    judge.write("a.c", program('printf("%d\\n", a > 9 ? 77 : a + b);'))
    done = judge("run", "sum", "a.c", "--format", form, status=3)
    assert "lost on 313" in done.stderr
    assert "Judge Error" in done.stdout and "lost on" not in done.stdout


def test_gradescope_hides_a_deciding_test_and_its_notes(judge):
    judge.write("sum/problem.yaml", SUBTASKS)
    judge.write("a.c", program('int seen[9]; seen[a] = a > 9 ? 0 : a + b; printf("%d\\n", seen[a]);'))
    document = gradescope(judge, "sum", "a.c")
    assert document["score"] == 40 and "313" not in json.dumps(document)


@pytest.mark.parametrize("source, score", [(AC, 100), (WA, 0), (CE, 0)], ids=["AC", "WA", "CE"])
def test_gradescope_under_all_or_nothing(judge, source, score):
    judge.write("sum/problem.yaml", SUBTASKS)
    judge.write("a.c", source)
    document = gradescope(judge, "sum", "a.c", "--rules=shuoj", "--no-explain", status=int(not score))
    assert document["score"] == score == sum(test["score"] for test in document["tests"])
    assert ("missing" in document["output"]) == (source == CE)


def test_gradescope_takes_the_mean_of_several_named_sources(judge):
    judge.tests()
    judge.write("a.c", AC)
    judge.write("b.c", WA)
    assert gradescope(judge, "tests", "a.c", "b.c", "--no-explain")["score"] == 50


def commands_obeyed(log):
    """(name, properties, message) of each line that GitHub's runner would act on."""
    obeyed, resume = [], None
    for line in log.splitlines():
        if resume:
            resume = None if line == f"::{resume}::" else resume
        elif command := re.match(r"\s*::([\w-]+) ?(.*?)::(.*)", line):
            name, properties, message = command.groups()
            if name == "stop-commands":
                resume = message
            else:
                pairs = (pair.split("=", 1) for pair in properties.split(",") if pair)
                obeyed.append((name, {k: unquote(v) for k, v in pairs}, unquote(message)))
        else:
            assert "##[" not in line
    return obeyed


@pytest.fixture
def actions(judge):
    summary = judge.write("summary.md", "Earlier.\n")
    return {
        "GITHUB_ACTIONS": "true",
        "GITHUB_WORKSPACE": str(judge.folder),
        "GITHUB_STEP_SUMMARY": str(summary),
    }


def test_github_annotations_point_at_the_faulty_line(judge, actions):
    judge.tests()
    judge.write("week/a,b:c%.c", CE)
    judge.write("week/divide.c", program('printf("%d\\n", a / (b - 2));'))
    judge.write("week/right.c", AC)
    judge.write("week/sly.c", program('puts("::warning::x\\n##[warning]x");'))
    done = judge("run", "../tests", ".", cwd=judge.folder / "week", env=actions, status=1)
    obeyed = commands_obeyed(done.stdout)
    assert [(name, p["file"], p.get("line")) for name, p, _ in obeyed] == [
        ("error", "week/a,b:c%.c", "5"),
        ("error", "week/divide.c", "5"),
        ("error", "week/sly.c", "5"),
    ]
    assert "Expected output\n" in obeyed[2][2]
    summary = (judge.folder / "summary.md").read_text()
    assert summary.startswith("Earlier.\n") and "1 of 4 accepted" in summary


def test_github_annotations_leave_other_formats_valid(judge, actions):
    judge.tests()
    judge.write("a.c", CE)
    done = judge("run", "tests", "a.c", "--format", "json", env=actions, status=1)
    assert json.loads(done.stdout)["submissions"][0]["verdict"] == "CE"
    assert [name for name, _, _ in commands_obeyed(done.stderr)] == ["error"]


def test_github_marks_the_line_of_a_mistake_in_a_problem_file(judge, actions):
    judge.write("week: 1/problem.yaml", "title: t\ntime_limit: fast\n")
    ((name, place, message),) = commands_obeyed(judge("check", env=actions, status=2).stderr)
    assert (name, place["file"], place["line"], place["col"]) == ("error", "week: 1/problem.yaml", "2", "13")
    assert message.startswith("expected a time")


def test_the_step_summary_stays_under_githubs_cap(judge, actions):
    judge.tests()
    judge.write("a.c", CE)
    summary = judge.write("summary.md", "x" * (1024000 - 100))
    judge("run", "tests", "a.c", env=actions, status=1, memory_mb=200)
    assert summary.read_text().endswith("The rest is in the log.\n")
    assert summary.stat().st_size < 1 << 20


@pytest.mark.parametrize("source, status", [(WA, 0), (AC, 1)], ids=["as expected", "not"])
def test_the_actions_script(judge, actions, source, status):
    judge.tests(name="my tests")
    judge.write("mine/wa/a.c", source)
    inputs = {
        "INPUT_PROBLEMS": "my tests\n",
        "INPUT_SOLUTIONS": "mine",
        "INPUT_CHANGED_SINCE": "0" * 40,
        "INPUT_OPTIONS": "--rules noip\n--no-explain",
        "INPUT_JUNIT": "reports/junit.xml",
        "PATH": f"{JUDGE.parent}:{judge.env['PATH']}",
    }
    script = ROOT / ".github" / "actions" / "check" / "check.sh"
    env = judge.env | actions | inputs
    done = subprocess.run([script], cwd=judge.folder, env=env, capture_output=True, text=True)
    assert done.returncode == status and "Rules: noip" in done.stdout, done.stderr
    assert xml.parse(judge.folder / "reports" / "junit.xml").getroot().get("failures") == str(status)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_workflow_and_the_action_pass_actionlint(judge):
    """actionlint reads an action only through a workflow of the same repository that uses it."""
    shutil.copytree(ROOT / ".github", judge.folder / ".github")
    (judge.folder / ".git").mkdir()
    (example,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
    local = example.replace("OWNER/REPOSITORY/", "./").replace("check@main", "check")
    for text, status in [(local, 0), (local.replace("changed-since:", "since:"), 1)]:
        judge.write(".github/workflows/example.yml", text)
        done = subprocess.run(["actionlint"], cwd=judge.folder, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
