"""Runs the real binary for the behaviour tests."""

import json
import os
import re
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
JUDGE = Path(os.environ.get("JUDGE", ROOT / "build" / "judge"))
SANITIZED = "sanitized" in JUDGE.parent.name
# LeakSanitizer needs ptrace and spare descriptors, which a few tests take away.
NO_LEAK_CHECK = {"ASAN_OPTIONS": "detect_leaks=0"}
SUM_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
# Set by `make test`: the file of tests that the plain judge is to repeat.
REPEAT_LIST = os.environ.get("REPEAT_LIST")


def repeat_on_plain_judge(test):
    if REPEAT_LIST and SANITIZED:
        with open(REPEAT_LIST, "a", encoding="utf-8") as listed:
            listed.write(test + "\n")


def shared(name):
    """A file beside the checkout that is not part of it. Skips aloud when it is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"needs ../shared/{name}")
    return path


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


class Judge:
    """Calls the judge in one folder, with a fixed environment and its own scratch folder."""

    def __init__(self, folder, cache, scratch):
        self.folder = folder
        self.scratch = scratch
        self.command = [JUDGE]
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "JUDGE_CACHE": str(cache),
            "TMPDIR": str(scratch),
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "CI": "true",
        }

    def __call__(self, *arguments, status=None, env=None, cwd=None, memory_mb=None, **more):
        """`status` asserts the exit status. `memory_mb` caps the judge's address space."""
        if memory_mb and SANITIZED:  # ASan cannot start under a cap.
            repeat_on_plain_judge(os.environ["PYTEST_CURRENT_TEST"].rpartition(" ")[0])
        elif memory_mb:
            cap = (memory_mb << 20, resource.RLIM_INFINITY)
            more["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_AS, cap)
        if "input" not in more:
            more.setdefault("stdin", subprocess.DEVNULL)
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=cwd or self.folder,
            env={**self.env, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=300,
            **more,
        )
        assert "Sanitizer" not in done.stderr, done.stderr
        # UBSan does not give its name, and exits with 1, as a failed submission does.
        assert not re.search(r"judge/src/\S+ runtime error", done.stderr), done.stderr
        assert done.returncode in ([0, 1, 2, 3] if status is None else [status]), (
            done.stdout + done.stderr
        )
        return done

    def json(self, *arguments, **more):
        done = self(*arguments, "--format", "json", **more)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def judged(self, *arguments, **more):
        """The submissions of a `run` without notes, by their files' stems."""
        results = self.json("run", *arguments, "--no-explain", **more)
        return {submission["user"]: submission for submission in results["submissions"]}

    def start(self, *arguments, **more):
        """Starts the judge and does not wait. The caller ends it."""
        return subprocess.Popen(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **more,
        )

    def write(self, name, content):
        return write(self.folder / name, content)

    def tests(self, pairs=(("1 2\n", "3\n"),), name="tests"):
        """A bare folder of tests named 1, 2, ..."""
        for number, (given, answer) in enumerate(pairs, 1):
            self.write(f"{name}/{number}.in", given)
            self.write(f"{name}/{number}.out", answer)
        return self.folder / name
