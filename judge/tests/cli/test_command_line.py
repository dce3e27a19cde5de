"""The parser, and what is drawn from its table: help, the man page and completions."""

import os
import re
import shutil
import subprocess

import pytest
from harness import JUDGE, ROOT, SUM_C


def commands(judge):
    listing = judge("--help", status=0).stdout.split("Commands:\n")[1].split("\n\n")[0]
    return re.findall(r"^  (\w+)", listing, re.M)


def options(judge, command):
    return re.findall(r"^  (?:-\w, )?(--[a-z-]+)", judge(command, "--help", status=0).stdout, re.M)


def needs(tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")


@pytest.mark.parametrize(
    "line, message",
    [
        ("", "name a command"),
        ("rnu guohezu a.c", "unknown command `rnu`; did you mean `run`?"),
        ("help chek", "did you mean `check`?"),
        ("run p a.c --fromat json", "did you mean `--format`?"),
        ("--time_limit 1s run p a.c", "did you mean `--time-limit`?"),
        ("run p a.c -format json", "did you mean `--format`?"),
        ("run p a.c --colour never", "did you mean `--color`?"),
        ("run p a.c --all", "`run` does not take `--all`; did you mean `--all-tests`?"),
        ("run p a.c -=x", "unknown option `-`"),
        ("run p a.c -watch", "did you mean `--watch`?"),
        ("run p a.c -jobs 2", "did you mean `--jobs`?"),
        ("run p a.c --forma json", "did you mean `--format`?"),
        ("--job cache", "see `judge cache --help`"),
        ("run p a.c -j", "-j needs a value"),
        ("run p a.c --out=", "--out needs a value"),
        ("run p a.c --out -- b.c", "--out needs a value"),
        ("check --watch", "`check` does not take `--watch`"),
        ("run p -o.c", "write `./-o.c`"),
        ("run p a.c --format jsno", "did you mean `json`?"),
        ("hunt p a.c --format junit", "takes table or json, not `junit`"),
        ("run p a.c --rules class", "did you mean `classroom`?"),
        ("run p a.c --rules", "--rules needs a value"),
        ("run p a.c --out -j4", "--out needs a value"),
        ("run p a.c --out --no-cache", "--out needs a value"),
        ("run p a.c --no-cache=yes", "--no-cache takes no value"),
        ("run p a.c -j0", "a number from 1 to 1024"),
        ("run p a.c -j 1025", "a number from 1 to 1024"),
        ("run p a.c -j -1", "a number from 1 to 1024"),
        ("run p a.c --time-limit fast", "a time such as"),
        ("run p a.c --memory-limit 0", "a size such as"),
        ("run p a.c --shard 0/2", "I from 1 to N"),
        ("run p a.c --shard 3/2", "I from 1 to N"),
        ("run p a.c --shard 1", "I from 1 to N"),
        ("hunt p a.c --seed 99999999999999999999", "a whole number"),
        ("run p a.c --input x --format junit", "--input cannot go with that --format"),
        ("run guohezu", "a source file must follow the problem `guohezu`"),
        ("hunt p a.c b.c", "`b.c` is one too many"),
        ("grade p handins", "`grade` needs --out"),
        ("export p --out x", "`export` needs --format"),
    ],
)
def test_a_wrong_call_says_what_to_do(judge, line, message):
    done = judge(*line.split(), status=2)
    assert message in done.stderr
    assert not done.stdout


@pytest.mark.parametrize(
    "line",
    [
        "run tests a.c --rules noip -j 2 --time-limit 500ms",
        "--rules=noip -j2 run --time-limit=0.5 tests a.c",
        "--jobs=2 run tests --rules hustoj --rules NOIP --time-limit 500ms -- a.c",
    ],
)
def test_options_stand_anywhere(judge, line):
    judge.tests()
    judge.write("a.c", SUM_C)
    assert "Time Limit: 0.5 Sec  Memory Limit: 128 MB  Rules: noip" in judge(*line.split()).stdout


def test_two_dashes_end_the_options(judge):
    judge.tests()
    judge.write("--help.c", SUM_C)
    assert "Accepted" in judge("run", "tests", "--", "--help.c", status=0).stdout


def test_version(judge):
    assert re.fullmatch(r"judge \d+\.\d+\.\d+\n", judge("--version", status=0).stdout)


def test_help_can_be_added_to_any_line(judge):
    expected = judge("help", "run", status=0).stdout
    assert judge("run", "a", "b", "--format", "json", "--wrong", "-h", status=0).stdout == expected


def test_every_example_in_help_parses(judge):
    """In an empty folder most fail, but never for their options."""
    for command in commands(judge):
        examples = re.findall(r"^  judge (.*)", judge("help", command).stdout, re.M)
        assert examples and all(example.split()[0] == command for example in examples)
        for example in examples:
            done = judge(*example.split(), "--lang", "none", status=2)
            assert "--lang takes en or zh" in done.stderr, example


def test_help_is_in_chinese_too(judge):
    assert "评测规则" in judge("run", "--help", env={"LANG": "zh_CN.UTF-8"}, status=0).stdout


def test_the_manual_covers_every_command_and_option(judge):
    page = (ROOT / "docs" / "commands.md").read_text()
    man = judge("help", "--format", "man", status=0).stdout.replace("\\-", "-")
    for command in commands(judge):
        for word in [f"judge {command}", *options(judge, command)]:
            assert word in page and word in man


def test_the_man_page_typesets_without_warnings(judge):
    needs("groff")
    page = judge("help", "--format", "man", status=0).stdout
    done = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou"], input=page, capture_output=True, text=True
    )
    assert not done.stderr
    assert "judge hunt guohezu mine.c --all" in done.stdout


@pytest.mark.parametrize(
    "words, offered",
    [
        (["h"], ["hunt", "harden", "help"]),
        (["--lang", "zh", "ch"], ["check"]),
        (["help", "g"], ["grade", "gen"]),
        (["run", "--al"], ["--allow-unconfined", "--all-tests"]),
        (["hunt", "--al"], ["--all", "--all-tests"]),
        (["run", "--rules", "c"], ["classroom"]),
        (["export", "--format", ""], ["fps", "hustoj", "student"]),
        (["run", "--format", "=", "j"], ["json", "junit"]),
        (["run", "guohezu", ""], []),
    ],
)
def test_bash_completions(judge, words, offered):
    script = judge("help", "--format", "bash", status=0).stdout
    script += 'COMP_WORDS=(judge "$@"); COMP_CWORD=$#; _judge; echo "${COMPREPLY[@]}"'
    done = subprocess.run(["bash", "-c", script, "bash", *words], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (offered, "")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_zsh_completions_parse(judge, lang):
    needs("zsh")
    script = judge("help", "--format", "zsh", "--lang", lang, status=0).stdout
    assert script.startswith("#compdef judge\n")
    subprocess.run(["zsh", "-n"], input=script.encode(), check=True)


def test_a_failed_write_is_our_fault():
    with open("/dev/full", "w") as full:
        done = subprocess.run([JUDGE, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 3
    assert "cannot write to standard output" in done.stderr


def test_a_reader_that_has_left_gets_no_complaint():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([JUDGE, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (3, b"")
