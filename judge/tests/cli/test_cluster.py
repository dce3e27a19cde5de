"""The GNU parallel recipe. `make slurm-test` runs the Slurm script."""

import json
import shutil
import subprocess

import pytest
from harness import JUDGE, ROOT, SUM_C

pytestmark = pytest.mark.skipif(not shutil.which("parallel"), reason="needs GNU parallel")
CLASS = "the {} class's $(files)"


def in_shards(judge, *arguments):
    return subprocess.run(
        [ROOT / "judge/cluster/parallel.sh", "3", "out {.}", *arguments],
        cwd=judge.folder,
        env={**judge.env, "JUDGE": str(JUDGE)},
        capture_output=True,
        text=True,
        timeout=300,
    )


def verdicts(folder):
    results = json.loads((folder / "results.json").read_text())
    return [(s["user"], s["verdict"], s["score"]) for s in results["submissions"]]


@pytest.fixture
def batch(judge):
    judge.tests()
    for number in range(5):
        judge.write(f"{CLASS}/2030000{number}.c", SUM_C.replace("+", "+-"[number % 2]))


@pytest.mark.parametrize("command", ["run", "grade"])
def test_shards_give_the_results_of_one_run(judge, batch, command):
    single = judge(command, "tests", CLASS, "--no-explain", "--out", "single")
    sharded = in_shards(judge, command, "tests", CLASS, "--no-explain")
    assert sharded.returncode == single.returncode and "failed" not in sharded.stderr
    assert verdicts(judge.folder / "out {.}") == verdicts(judge.folder / "single")
    assert [v for _, v, _ in verdicts(judge.folder / "single")] == ["AC", "WA", "AC", "WA", "AC"]


def test_an_earlier_run_never_stands_in_for_a_failed_shard(judge, batch):
    assert in_shards(judge, "run", "tests", CLASS, "--no-explain").returncode == 1
    again = in_shards(judge, "run", "absent", CLASS)
    assert again.returncode == 2 and "a shard failed" in again.stderr
