"""Every results.json opens again, those that the first release saved with a worksheet too."""

import shutil
from pathlib import Path

import pytest

from classes import RIGHT, WRONG, grade

FROZEN = Path(__file__).parent.parent / "data/format-1/worksheet"
NOTICE = "line 1 of the overrides names gone.c, which is not there"
CLASSES = {
    "moodle": (
        "Identifier,Full name,Status,Grade,Maximum Grade\n"
        "Participant 11,Ann Example,Submitted,,10.00\nParticipant 12,Bo Sample,Submitted,,10.00\n",
        "Ann Example_11_assignsubmission_file/a.c",
        "Bo Sample_12_assignsubmission_file/a.c",
    ),
    "canvas": (
        "Student;ID;SIS User ID;SIS Login ID;Section;sum (71)\nPoints Possible;;;;;2,50\n"
        "Example, Ann;4021;00123;ann;S;\nSample, Bo;4022;00124;bo;S;\n",
        "exampleann_4021_881_a.c",
        "samplebo_4022_882_a.c",
    ),
}


@pytest.mark.parametrize("platform", CLASSES)
def test_report_merge_and_changes_with_a_worksheet_and_a_notice(judge, platform):
    roster, first, second = CLASSES[platform]
    options = ("--overrides", judge.write("overrides.yaml", "- {file: gone.c, ignore: true}\n").name)
    upload = grade(judge, {first: RIGHT, second: WRONG}, *options, roster=roster).folder / f"{platform}-upload.csv"
    filled = upload.read_bytes()
    upload.unlink()
    assert NOTICE in judge("report", "out", status=0).stdout
    assert upload.read_bytes() == filled
    for part in "12":
        grade(judge, "in", *options, "--shard", f"{part}/2", roster=roster, out=part)
    assert NOTICE in judge("merge", "1", "2", "--out", "whole", status=1).stdout
    assert (judge.folder / "whole" / upload.name).read_bytes() == filled
    again = grade(judge, {second: RIGHT}, *options, roster=roster).done
    assert "changes cannot be shown" not in again.stderr and "WA" in again.stdout


@pytest.mark.parametrize("call", ["report graded", "merge part1 part2 --out whole"])
def test_results_that_lost_their_worksheet(judge, call):
    shutil.copytree(FROZEN, judge.folder, dirs_exist_ok=True)
    out = judge.folder / call.split()[-1]
    (judge.folder / "graded/grades.csv").unlink()
    done = judge(*call.split())
    assert "for a new moodle-upload.csv, grade again" in done.stdout, done.stderr
    frozen = (FROZEN / "graded/grades.csv").read_text().splitlines()
    drawn = (out / "grades.csv").read_text().splitlines()
    assert len(drawn) == 3 and all(new.startswith(old) for new, old in zip(drawn, frozen))
    assert (out / "index.html").exists() and len(list((out / "feedback").iterdir())) == 2
    if out.name == "graded":
        assert NOTICE in done.stdout
        assert (out / "moodle-upload.csv").read_bytes() == (FROZEN / "graded/moodle-upload.csv").read_bytes()
    else:
        assert "the overrides name a file that is not there" in done.stdout
        assert not (out / "moodle-upload.csv").exists()
