"""Workloads, and timing commands on them."""

import fcntl
import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOLUTIONS = ROOT / "solutions" / "guohezu"
ENDLESS = "int main(void) { for (;;); }\n"

Word = str | int | Path


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float
    output: Path

    def verdicts(self) -> list[str]:
        return [row["verdict"] for row in json.loads(self.output.read_text())["submissions"]]


class Workbench:
    """A folder of sources and tests, with a cache of its own."""

    def __init__(self, build: Path, folder: Path) -> None:
        self.build = build
        self.folder = folder
        self.cache = folder / "cache"
        self.jobs = len(os.sched_getaffinity(0))

    def time(self, *command: Word, status: int = 0, env: dict[str, str] | None = None) -> Timing:
        output = self.folder / "output"
        environment = {**os.environ, "JUDGE_CACHE": str(self.cache), **(env or {})}
        # A child starts with its parent's peak memory, so ours is put back to what we hold now.
        Path("/proc/self/clear_refs").write_text("5")
        with output.open("wb") as out, (self.folder / "errors").open("wb") as errors:
            started = time.perf_counter()
            child = subprocess.Popen(
                list(map(str, command)), cwd=self.folder, env=environment, stdout=out, stderr=errors
            )
            _, waited, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(waited)
        if child.returncode != status:
            said = (self.folder / "errors").read_text(errors="replace")[-2000:]
            raise SystemExit(f"{command} gave exit status {child.returncode}\n{said}")
        return Timing(seconds, usage.ru_maxrss / 1024, output)

    def judge(self, *arguments: Word, status: int = 0, env: dict[str, str] | None = None) -> Timing:
        return self.time(self.build / "judge", *arguments, status=status, env=env)

    def judge_cold(self, *arguments: Word, status: int = 0) -> Timing:
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.judge(*arguments, status=status)

    def wait_for_background(self) -> float:
        """The process that precompiles after a run holds a lock on the cache."""
        started = time.perf_counter()
        folder = os.open(self.cache, os.O_RDONLY)
        fcntl.flock(folder, fcntl.LOCK_EX)
        os.close(folder)
        return time.perf_counter() - started

    def for_each(self, folder: str, script: str) -> Timing:
        """A shell script for each file of the folder, as $0, under `xargs -P`."""
        pipeline = f'ls {folder}/* | xargs -n1 -P{self.jobs} sh -c "$0"'
        return self.time("sh", "-c", pipeline, script)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def sources(self, name: str, count: int, models: Sequence[Path]) -> str:
        """Copies of the models, each made to compile to a different executable."""
        for number in range(count):
            model = models[number % len(models)]
            text = f"{model.read_text()}int student_number = {number};\n"
            self.write(f"{name}/{20260000 + number}{model.suffix}", text)
        return name

    def c_sources(self, name: str, count: int) -> str:
        return self.sources(name, count, sorted((SOLUTIONS / "ac").glob("*.c")))

    def tests(self, name: str, count: int) -> str:
        """The first tests of 过河卒, as a bare folder."""
        (self.folder / name).mkdir(exist_ok=True)
        for given in sorted((ROOT / "testdata" / "guohezu").glob("*.in"))[:count]:
            shutil.copy(given, self.folder / name)
            shutil.copy(given.with_suffix(".out"), self.folder / name)
        return name


def medians(rounds: int, *commands: Callable[[], Timing]) -> list[float]:
    """Takes turns, so that a drift of the machine's speed hits every command alike."""
    seconds = [[command().seconds for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*seconds)]
