"""A paused or busy machine changes no verdict."""

import contextlib
import os
import signal
import time

import pytest
from snippets import c, spin
from test_faults import family_once_running


def signal_each(pids, number):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)
        time.sleep(0.05)


@pytest.mark.parametrize(
    "body, everything",
    [(spin(0.2), True), ("usleep(400000);", True), (spin(0.2), False)],
    ids=["computing", "sleeping", "program-alone"],
)
def test_a_pause_is_not_the_programs_time(judge, body, everything):
    source = judge.write("a.c", c(f"usleep(100000); {body} // {everything}"))
    arguments = ("run", judge.tests(), source, "--time-limit", "400ms", "--no-explain")
    with judge.start(*arguments) as running:
        family = family_once_running(running.pid)
        paused = [pid for pid, row in family.items() if row[0] == "program"]
        if everything:
            paused += [*(family.keys() - paused), running.pid]
        try:
            signal_each(paused, signal.SIGSTOP)
            time.sleep(1.6)
        finally:
            signal_each(reversed(paused), signal.SIGCONT)
        assert running.wait(timeout=60) == 0
    judge(*arguments, status=0)


def test_a_program_that_stops_itself_or_whose_threads_all_sleep_is_idle(judge):
    judge.write("class/stops.c", c("raise(SIGSTOP);"))
    judge.write("class/sleeps.py", "import threading, time\nthreading.Thread(target=time.sleep, args=[20]).start()\n")
    found = judge.judged(judge.tests(), "class", "--time-limit", "300ms")
    assert [(s["verdict"], s["tests"][0]["cause"]) for s in found.values()] == [("TLE", "idle")] * 2
