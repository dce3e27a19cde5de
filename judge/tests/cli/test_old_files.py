"""Files of each released format open whole. A new format adds a folder; an old one never changes."""

import json
import shutil

import pytest
from harness import ROOT

FORMATS = sorted((ROOT / "judge/tests/data").glob("format-*"))


def holds(new, old):
    """Keys may be added, but none may go or change."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_problem_and_its_results_still_open(judge, folder):
    shutil.copytree(folder, judge.folder, dirs_exist_ok=True)
    judge("check", "problem/sum.yaml", status=0)
    saved = json.loads((folder / "graded/results.json").read_text())
    assert [submission["score"] for submission in saved["submissions"]] == [100, 40, None]
    assert holds(judge.json("report", "graded"), saved)
    assert (judge.folder / "graded/grades.csv").read_bytes() == (folder / "grades.csv").read_bytes()
