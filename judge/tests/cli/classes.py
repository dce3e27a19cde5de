"""Builds classes, downloads and rosters for the tests of `grade`."""

import csv
import io
import json
import tarfile
import zipfile
from xml.sax.saxutils import escape

from harness import SUM_C

RIGHT = SUM_C
HALF = SUM_C.replace("a + b", "a * b")  # passes 2 2, fails 1 2
WRONG = SUM_C.replace("a + b", "a - b")
TESTS = (("1 2\n", "3\n"), ("2 2\n", "4\n"))
ROSTER = "学号,姓名\n20230101,学生甲\n20230102,学生乙\n20230103,学生丙\n"


def zipped(files, charset=None, method=zipfile.ZIP_DEFLATED):
    """With a charset, names are stored in it without a flag, as on Windows."""

    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            if charset:
                return self.filename.encode(charset), self.flag_bits
            return super()._encodeFilenameFlags()

    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(Entry(name), content, method)
    return out.getvalue()


def tarred(files, mode="w:gz"):
    """A value is content, or the attributes of a special member."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=mode) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            data = content.encode() if isinstance(content, str) else content
            if isinstance(content, dict):
                data = b""
                for key, value in content.items():
                    setattr(entry, key, value)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def workbook(sheets, strings=(), styles="", hidden=()):
    """`sheets` maps names to rows. A cell is text, a number, None, or (attributes, value)."""

    def cell(value, place):
        if isinstance(value, tuple):
            return f'<c r="{place}" {value[0]}><v>{value[1]}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    def relation(name, kind):
        return f'<Relationship Id="{name}" Type="x/{kind}" Target="{name}.xml"/>'

    files, listed = {}, ""
    relations = relation("strings", "sharedStrings") + relation("styles", "styles")
    for index, (name, rows) in enumerate(sheets.items()):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" state="{state}" r:id="s{index}"/>'
        relations += relation(f"s{index}", "worksheet")
        body = "".join(
            f'<row r="{r}">{"".join(cell(v, chr(65 + c) + str(r)) for c, v in enumerate(row))}</row>'
            for r, row in enumerate(rows, 1)
        )
        files[f"xl/s{index}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    files["xl/workbook.xml"] = f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{relations}</Relationships>"
    files["xl/strings.xml"] = "<sst>" + "".join(f"<si>{s}</si>" for s in strings) + "</sst>"
    files["xl/styles.xml"] = f"<styleSheet>{styles}</styleSheet>"
    return zipped(files)


def read_csv(path, **dialect):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


class Graded:
    """What one call of `grade` printed and wrote."""

    def __init__(self, done, folder):
        self.done, self.folder = done, folder
        self.json = json.loads((folder / "results.json").read_text())
        self.submissions = self.json["submissions"]
        self.attention = [item["text"] for item in self.json["gradebook"]["attention"]]

    @property
    def rows(self):
        return read_csv(self.folder / "grades.csv")

    @property
    def outcomes(self):
        """(user, score or else status) of every submission, in order."""
        return [
            (each["user"], each["status"] if each["score"] is None else each["score"])
            for each in self.submissions
        ]

    @property
    def totals(self):
        return {each["user"]: each["total"] for each in self.json["gradebook"]["students"]}

    def reason(self, user):
        return next(each["reason"] for each in self.submissions if each["user"] == user)


def call_grade(judge, files, *options, roster=None, problem=None, out="out", **more):
    """`files` is a folder's content, an archive's bytes, or the name of a download that is there."""
    if isinstance(files, dict):
        for name, content in files.items():
            judge.write(f"in/{name}", content)
    elif isinstance(files, bytes):
        judge.write("in.zip", files)
    download = {dict: "in", bytes: "in.zip"}.get(type(files), files)
    if roster is not None:
        options += ("--roster", judge.write("roster", roster).name)
    problem = problem or judge.tests(TESTS, "sum").name
    common = ("--rules", "classroom", "--no-explain", "--allow-unconfined", "--out", out)
    return judge("grade", problem, download, *common, *options, **more)


def grade(judge, files, *options, out="out", **more):
    done = call_grade(judge, files, *options, out=out, **more)
    assert done.returncode in (0, 1), done.stderr
    return Graded(done, judge.folder / out)


def refusal(judge, files, *options, **more):
    return call_grade(judge, files, *options, status=2, **more).stderr
