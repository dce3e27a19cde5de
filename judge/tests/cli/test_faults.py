"""Faults of ours or of the machine never become a student's verdict, and leave nothing behind."""

import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import NO_LEAK_CHECK, SANITIZED, SUM_C
from snippets import c, spin

pytestmark = pytest.mark.plain


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def processes():
    """pid: (name, state, parent)"""
    table = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            head, _, tail = path.read_text().rpartition(") ")
        except OSError:
            continue
        table[int(path.parent.name)] = (head.partition("(")[2], tail[0], int(tail.split()[1]))
    return table


def family_once_running(pid, name="program"):
    """The judge's descendants, once one of that name is among them."""

    def look():
        table, family = processes(), {pid}
        for _ in range(3):
            family |= {child for child, row in table.items() if row[2] in family}
        found = {child: table[child] for child in family - {pid}}
        return found if any(row[0] == name for row in found.values()) else None

    return wait_for(look)


def alive(pids):
    table = processes()
    return [pid for pid in pids if pid in table and table[pid][1] != "Z"]


@pytest.fixture
def private(judge):
    """With a cache of its own."""
    judge.env["JUDGE_CACHE"] = str(judge.folder / "cache")
    return judge


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_judge_leaves_nothing(private, number):
    judge = private
    for i in range(3):
        judge.write(f"class/{i}.c", c(f"sleep(100); // {i}"))
    with judge.start("run", judge.tests(), "class", "--time-limit", "60s") as running:
        family = family_once_running(running.pid)
        running.send_signal(number)
        assert running.wait(timeout=30) == -number
    if number == signal.SIGKILL:
        wait_for(lambda: not alive(family))
        assert list(judge.scratch.iterdir())
        judge("run", "tests", judge.write("a.c", SUM_C), "--no-explain", status=0)
    assert not alive(family)


@pytest.mark.parametrize("victim, number", [("program", signal.SIGKILL), ("program", signal.SIGTERM), ("launcher", signal.SIGKILL)])
def test_a_killed_worker_is_tried_again(private, victim, number):
    source = private.write("a.c", c("sleep(1);"))
    with private.start("run", private.tests(), source, "--time-limit", "5s", "--no-explain") as running:
        family = family_once_running(running.pid)
        program = next(pid for pid, row in family.items() if row[0] == "program")
        os.kill(program if victim == "program" else family[program][2], number)
        assert running.wait(timeout=60) == 0


def test_a_missing_compiler_is_no_compile_error(judge):
    (judge.folder / "bin").mkdir()
    (judge.folder / "bin/gcc").symlink_to(shutil.which("gcc"))
    judge.write("class/a.c", SUM_C)
    judge.write("class/b.cpp", SUM_C)
    found = judge.judged(judge.tests(), "class", env={"PATH": str(judge.folder / "bin")}, status=3)
    assert found["a"]["verdict"] == "AC"
    assert (found["b"]["verdict"], found["b"]["status"], found["b"]["score"]) == ("JE", "error", None)
    assert "install g++" in found["b"]["reason"]


def test_a_broken_compiler_is_no_compile_error(judge):
    judge.write("bin/gcc", '#!/bin/sh\n[ "$1" = --version ] && echo broken 1.0\n').chmod(0o755)
    path = {"PATH": f"{judge.folder}/bin:{os.environ['PATH']}"}
    found = judge.judged(judge.tests(), judge.write("a.c", SUM_C), env=path, status=3)
    assert "even an empty program" in found["a"]["reason"]


def right_or_our_fault(done):
    assert done.returncode in (0, 3), done.stdout + done.stderr
    assert not any(f'"verdict":"{code}"' in done.stdout.replace(" ", "") for code in ("WA", "RE", "CE", "OLE"))
    return done.returncode


def test_too_few_descriptors(private):
    for i in range(3):
        private.write(f"class/{i}.c", f"{SUM_C}// {i}")
    statuses = set()
    for count in [*range(5, 14), 20]:
        limit = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (count, count))
        call = ["run", private.tests(), "class", "-j8", "--no-cache", "--no-explain", "--format", "json"]
        statuses.add(right_or_our_fault(private(*call, preexec_fn=limit, env=NO_LEAK_CHECK)))
    assert statuses == {0, 3}


def test_a_low_inherited_limit_is_not_blamed_on_the_program(private):
    source = private.write("a.c", c("f(900000);", "int f(int n) { return n ? f(n - 1) + 1 : 0; }"))
    limit = lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))
    assert "ulimit" in private.judged(private.tests(), source, preexec_fn=limit, status=3)["a"]["reason"]
    private.judged("tests", source, status=0)


def test_a_full_disk(private):
    """A small file system of the test's own, in its own mount namespace."""
    enter = ["unshare", "--user", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*enter, "true"], capture_output=True).returncode:
        pytest.skip("needs user namespaces")
    source, tests, judge = private.write("a.c", SUM_C), private.tests(), private.command
    statuses = set()
    for kilobytes in [4, *range(680, 840, 8), 4096]:
        mount = f'mount -t tmpfs -o size={kilobytes}k none "$TMPDIR" && exec "$@"'
        private.command = [*enter, "sh", "-c", mount, "sh", *judge]
        statuses.add(right_or_our_fault(private("run", tests, source, "--no-cache", "--no-explain", "--format", "json")))
    assert statuses == {0, 3}


def test_an_unreadable_test_is_our_fault(judge):
    tests = judge.tests()
    (tests / "1.out").chmod(0)
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root reads anything, and setpriv is missing")
        judge.command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *judge.command]
    assert "1.out" in judge("run", tests, judge.write("a.c", SUM_C), status=3).stderr


def test_odd_file_names_just_work(judge):
    names = ["-o.c", "@x.c", "a b.c", "line\nbreak.c", "\x1b[31mred.c", "$(x).c", os.fsdecode(b"\xff\xd7.c"), "A.C", "b.c.txt"]
    for number, name in enumerate(names):
        judge.write(f"class/{name}", f"{SUM_C}// {number}")
    assert len(judge.json("run", judge.tests(), "class", status=0)["submissions"]) == len(names)
    assert "\x1b" not in judge("run", "tests", "class", status=0).stdout


def entries(judge):
    return {path: path.stat().st_ino for path in (judge.folder / "cache/entries").rglob("*") if path.is_file()}


@pytest.mark.parametrize("damage", ["flip", "cut", "empty"])
def test_a_damaged_cache_is_only_slow(private, damage):
    private.write("class/right.c", SUM_C)
    private.write("class/wrong.c", c("return 0;"))
    private.judged(private.tests(), "class")
    for path in entries(private):
        data = path.read_bytes()
        path.write_bytes({"flip": data[:17] + bytes([data[17] ^ 2]) + data[18:], "cut": data[:-1], "empty": b""}[damage])
    found = private.judged(private.tests([("1 2\n", "3\n"), ("0 3\n", "3\n")]), "class")
    assert (found["right"]["verdict"], found["wrong"]["verdict"]) == ("AC", "WA")


def test_a_cache_that_cannot_be_written_is_only_slow(judge):
    blocked = judge.write("file", "") / "cache"
    judge.judged(judge.tests(), judge.write("a.c", SUM_C), env={"JUDGE_CACHE": str(blocked)}, status=0)


def test_two_judges_share_a_cache(private):
    for i in range(8):
        private.write(f"class/{i}.c", f"{SUM_C}// {i}")
    with private.start("run", private.tests(), "class") as one, private.start("run", "tests", "class") as other:
        assert (one.wait(timeout=120), other.wait(timeout=120)) == (0, 0)


def test_results_are_reused_until_something_that_decides_them_changes(private):
    """The program prints the time, so a fresh run shows."""
    source = private.write("a.c", c('struct timespec t; clock_gettime(0, &t); printf("%ld\\n", t.tv_nsec);'))
    tests = private.tests()

    def output(*options):
        return private.judged(tests, source, *options)["a"]["tests"][0]["output"]

    seen = [output()]
    assert output() == seen[0]
    private.tests([("1 2\n", "3\n"), ("2 2\n", "4\n")])
    assert output("--all-tests") == seen[0]
    seen += [output("--no-cache"), output("--time-limit", "2s"), output("--memory-limit", "64MB"), output("--rules", "noip")]
    private.tests([("1 2\n", "5\n")])
    seen.append(output())
    private("cache", "--clear", status=0)
    assert not entries(private)
    seen.append(output())
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize("seconds, reused", [(0.41, False), (20, True)], ids=["borderline", "tle"])
@pytest.mark.timed
def test_a_tle_is_reused_but_a_borderline_time_is_not(private, seconds, reused):
    body = 'struct timespec t; clock_gettime(0, &t); printf("%ld\\n", t.tv_nsec); fflush(stdout);' + spin(seconds)
    call = [private.tests(), private.write("a.c", c(body)), "--time-limit", "500ms"]
    first, second = (private.judged(*call)["a"]["tests"][0]["output"] for _ in range(2))
    assert (first == second) == reused


def test_the_cache_stays_within_its_bound(private):
    keep = private.write("cache/entries/notes.txt", "not ours")
    for i in range(12):
        private.write(f"class/{i}.c", f"{SUM_C}// {i}")
    private.judged(private.tests(), "class", env={"JUDGE_CACHE_SIZE": "100KB"}, status=0)
    assert 0 < private.json("cache")["bytes"] <= 100 << 10
    private("cache", "--clear", status=0)
    assert keep.exists()


def test_a_cap_on_the_judges_memory_spoils_only_what_runs_into_it(private):
    if SANITIZED:
        pytest.skip("ASan cannot start under a cap on address space")
    private.write("class/large.c", c("*(volatile char *)malloc(600 << 20) = 1;"))
    private.write("class/status.c", c("return 1;"))
    private.write("class/syntax.c", c("oops"))
    limit = lambda: resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
    found = private.judged(private.tests(), "class", "--memory-limit", "1GB", "--rules", "hustoj", preexec_fn=limit, status=3)
    assert [s["verdict"] for s in found.values()] == ["JE", "RE", "CE"]
