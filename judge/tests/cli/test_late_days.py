"""Lateness across a clock change, time zones, and a workbook's date system."""

import io
import zipfile

import pytest
from classes import RIGHT, grade, refusal, workbook, zipped

NEW_YORK = {"TZ": "America/New_York"}


def stamped(*times):
    return {f"Lab_s100000{i}_attempt_2026-{time}_a.c": RIGHT for i, time in enumerate(times)}


@pytest.mark.parametrize(
    "deadline, penalty, times, scores",
    [
        ("10-31 20:00", "10%/day", ["11-01-19-30-00", "11-01-20-00-00", "11-01-20-00-01"], [90, 90, 80]),
        ("03-07 20:00", "10%/day", ["03-08-20-00-00", "03-08-20-30-00"], [90, 80]),
        ("10-28 20:00", "10%/week", ["11-04-19-30-00", "11-04-20-30-00"], [90, 80]),
        ("10-31 20:00", "10%/24 hours", ["11-01-18-30-00", "11-01-19-30-00"], [90, 80]),
    ],
)
def test_a_late_day_ends_at_the_deadlines_time_of_day(judge, deadline, penalty, times, scores):
    options = ("--deadline", f"2026-{deadline}", "--late-penalty", penalty)
    graded = grade(judge, stamped(*times), *options, env=NEW_YORK)
    assert list(graded.totals.values()) == scores
    elsewhere = judge.json("report", "out")["gradebook"]["students"]
    assert [student["total"] for student in elsewhere] == scores


def test_an_extension_counts_calendar_days_too(judge):
    judge.write("out/overrides.yaml", "- {student: s1000000, deadline: 2026-10-31 20:00}\n")
    graded = grade(judge, stamped("11-01-19-30-00"), "--late-penalty", "10%/day", env=NEW_YORK)
    assert graded.totals == {"s1000000": 90}


@pytest.mark.parametrize("zone", ["Asia/Beijing", "Asia", "CST", "+08:00", "UTC+8", "GMT-05:00", "zone.tab"])
def test_an_unknown_or_misleading_time_zone_is_refused(judge, zone):
    assert f"TZ={zone} " in refusal(judge, stamped("03-04-21-15-09"), env={"TZ": zone})


@pytest.mark.parametrize("zone", ["Asia/Shanghai", ":Asia/Shanghai", "CST-8", "<+08>-8", "AAA-8BBB,M6.1.0,M9.1.0"])
def test_a_known_time_zone_is_used(judge, zone):
    options = ("--deadline", "2026-03-04T22:00+08:00", "--late-penalty", "20%")
    graded = grade(judge, stamped("03-04-21-59-00", "03-04-22-01-00"), *options, env={"TZ": zone})
    assert list(graded.totals.values()) == [100, 80]


@pytest.mark.parametrize("flag, day", [("1", 44623), ("true", 44623), ("false", 46085)])
def test_a_workbooks_dates_follow_its_date_system(judge, flag, day):
    with zipfile.ZipFile(io.BytesIO(workbook({"a": [["学号", "提交时间"], ["20230101", day + 0.875]]}))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    settings = f'<workbookPr date1904="{flag}"/><workbookPr chartTrackingRefBase="1"/><sheets>'
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("<sheets>", settings)
    graded = grade(judge, {"20230101.c": RIGHT}, roster=zipped(parts))
    assert graded.rows[0]["submitted"] == "2026-03-04 21:00:00"
