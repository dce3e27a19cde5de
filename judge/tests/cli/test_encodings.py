"""Files in encodings that the judge does not read get a message that names the cause."""

import pytest
from classes import RIGHT, refusal
from harness import SUM_C
from test_import import field, fps, item, pair

CAUSE = "as UTF-16 without a byte order mark does"
PROBLEM = "title: Sum\nstatement: statement.md\nreference: a.c\ntests: [{group: g, files: 1.in}]\n"
BYTE_ORDERS = pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])


@BYTE_ORDERS
@pytest.mark.parametrize("name", ["p/problem.yaml", "p/statement.md", "p/1.in", "own.txt"])
def test_a_file_in_unmarked_utf16_is_refused(judge, encoding, name):
    files = {"p/problem.yaml": PROBLEM, "p/statement.md": "求和\n", "p/a.c": SUM_C}
    for path, text in {**files, "p/1.in": "1 2\n", "own.txt": "3 4\n"}.items():
        judge.write(path, text.encode(encoding if path == name else "utf-8"))
    options = ["--input", "own.txt"] if name == "own.txt" else []
    said = judge("run", "p", "p/a.c", *options, status=2).stderr
    assert f"{name} has NUL bytes, {CAUSE}" in said


@BYTE_ORDERS
def test_a_source_in_unmarked_utf16_gets_a_note(judge, encoding):
    source = judge.write("a.c", SUM_C.encode(encoding))
    (result,) = judge.json("run", judge.tests(), source)["submissions"]
    assert result["verdict"] == "CE"
    assert [CAUSE in note["text"] for note in result["notes"]] == [True]


@pytest.mark.parametrize(
    "roster, cause",
    [
        ("学号,姓名\n1001,学生甲\n".encode("utf-16-le"), CAUSE),
        ("学号,姓名\n1001,学生甲\n".encode("utf-16-be"), CAUSE),
        ("ID,Name\n1001,René\n".encode("cp1252"), "save it as xlsx or as CSV UTF-8"),
    ],
)
def test_a_roster_in_another_encoding_is_refused(judge, roster, cause):
    assert cause in refusal(judge, {"1001.c": RIGHT}, roster=roster)


@BYTE_ORDERS
def test_an_fps_file_in_unmarked_utf16_is_refused(judge, encoding):
    saved = judge.write("a.xml", fps(item()).encode(encoding))
    assert CAUSE in judge("import", saved, "--out", "out", status=2).stderr


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_a_long_fps_file_keeps_every_character(judge, encoding):
    text = "过河卒😀a" * 100_000 + "\n"
    whole = fps(item(body=field("description", "和") + pair(text))).replace("UTF-8", encoding)
    judge("import", judge.write("a.xml", whole.encode(encoding)), "--out", "out", status=0)
    (stored,) = (judge.folder / "out").glob("*/testdata/*.in")
    assert stored.read_text() == text
