"""judge import, on small packages that the tests build."""

import base64
import gzip
import io
import json
import signal
import socket
import tarfile
import zipfile

import pytest
from harness import SANITIZED, SUM_C, shared

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 300
WRONG_C = SUM_C.replace("a + b", "a + b + (a == 5)")
ANY_ORDER_C = """#include <stdio.h>
int main(int argc, char **argv) {
    int a, b, x, y;
    if (fscanf(fopen(argv[EXPECTED], "r"), "%d %d", &a, &b) != 2) return 3;
    return fscanf(OUTPUT, "%d %d", &x, &y) == 2 && x + y == a + b && x >= 0 ? GOOD : BAD;
}
"""
CHECKERS = {
    name: "".join(f"#define {k} {v}\n" for k, v in zip(("EXPECTED", "OUTPUT", "GOOD", "BAD"), row))
    + ANY_ORDER_C
    for name, row in {
        "hustoj": (2, 'fopen(argv[3], "r")', 0, 1),
        "testlib": (3, 'fopen(argv[2], "r")', 0, 1),
        "kattis": (2, "stdin", 42, 43),
    }.items()
}


def printing(text):
    return f"#include <stdio.h>\nint main(void) {{ puts({json.dumps(text)}); }}\n"


def field(tag, text, **attributes):
    written = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{tag}{written}><![CDATA[{text}]]></{tag}>\n"


def pair(given="1 2\n", answer="3\n", **attributes):
    return field("test_input", given, **attributes) + field("test_output", answer, **attributes)


def item(title="Sum", body=None):
    limits = field("time_limit", 1) + field("memory_limit", 64)
    return f"<item>\n{field('title', title)}{limits}{pair() if body is None else body}</item>\n"


def fps(*items):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<fps version="1.2">\n{"".join(items)}</fps>\n'


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tree(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def bring(judge, content, name="in.xml", status=0, **more):
    """Imports a text, or a dict of files as a zip, and gives the report's entries."""
    if isinstance(content, dict):
        content, name = zipped(content), name.replace(".xml", ".zip")
    elif isinstance(content, str):
        content = content.encode(errors="surrogateescape")
    report = judge.json("import", judge.write(name, content), "--out", "out", status=status, **more)
    assert not list(judge.folder.glob("out/.*"))
    return report["problems"]


def one(judge, content, **more):
    """The folder and the notes of the only problem."""
    (problem,) = bring(judge, content, **more)
    return judge.folder / problem["folder"], "\n".join(problem["notes"])


def judged(judge, folder, source, name="try.c"):
    return judge.json("run", folder, judge.write(name, source), "--no-explain")["submissions"][0]


def statement_of(judge, html):
    folder, _ = one(judge, fps(item(body=field("description", html) + pair())))
    return (folder / "statement.md").read_text().split("\n", 2)[2].strip()


def test_the_noip_2002_problems_import_and_judge(judge):
    problems = bring(judge, shared("fps/noip2002.xml").read_bytes())
    assert [p["title"] for p in problems] == ["级数求和", "选数", "产生数", "过河卒"]
    folder = judge.folder / "out" / "过河卒"
    assert "title: 过河卒\n" in (folder / "problem.yaml").read_text()
    assert "![](images/02fspt1.gif)" in (folder / "statement.md").read_text()
    assert (folder / "images/02fspt1.gif").read_bytes().startswith(b"GIF")
    result = judged(judge, folder, printing("17"))
    assert [t["verdict"] for t in result["tests"][:2]] == ["AC", "WA"]


def test_an_fps_item_arrives_whole_and_passes_check(judge):
    body = (
        '<time_limit unit="ms">1500</time_limit><memory_limit unit="kb">65536</memory_limit>'
        + "<title>Sum</title>"
        + field("description", '<p>Add.</p><img src="http://oj.invalid/a%20b.png">')
        + f"<img><src>http://oj.invalid/a%20b.png</src><base64>{base64.encodebytes(PNG).decode()}"
        + "</base64></img>"
        + field("sample_input", "2 2")
        + field("sample_output", "4")
        + pair(name="z")
        + pair("5 5\n", "10\n", name="a")
        + field("solution", SUM_C, language="C")
        + field("solution", "puts 3", language="Ruby")
        + field("template", "int main(void) {}", language="C")
        + field("difficulty", "3")
    )
    folder, notes = one(judge, fps(f"<item>{body}</item>"))
    assert "time_limit: 1500ms\nmemory_limit: 64MB\n" in (folder / "problem.yaml").read_text()
    assert (folder / "images/a-b.png").read_bytes() == PNG
    assert (folder / "other/solution.rb").exists()
    assert "left out: <difficulty>" in notes and "other/" in notes
    assert [t["name"] for t in judged(judge, folder, SUM_C)["tests"]] == ["sample", "z", "a"]
    judge("check", folder, status=0)


@pytest.mark.parametrize(
    "title", ["𠮷 😀", "a: b # c", "it's", "- x", "null", "[1]", "two\nlines", "../..", "*", "123"]
)
def test_any_title_is_written_unescaped_and_loads(judge, title):
    folder, _ = one(judge, fps(item(title)))
    assert folder.parent == judge.folder / "out"
    assert title.replace("\n", " ").replace("'", "") in (
        (folder / "problem.yaml").read_text().replace("'", "")
    )
    shown = judge("run", folder, judge.write("a.c", SUM_C), status=0).stdout
    assert title.replace("\n", " ") in shown


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.encode("gbk"),
        lambda text: text.replace("UTF-8", "gb2312").encode("gbk"),
        lambda text: text.replace("UTF-8", "GBK").encode(),
        lambda text: ("\n\nWarning: headers already sent\n" + text + "\x1a").encode(),
        lambda text: text.replace("<item>", f"<!-- {item('old')} --><item>").encode(),
        lambda text: zipped({"problem.xml": text}),
    ],
)
def test_an_fps_file_reads_the_same_however_it_was_saved(judge, saved):
    text = fps(item("两数求和", field("description", "<p>输入两个整数。</p>") + pair()))
    clean = tree(one(judge, text)[0])
    (again,) = bring(judge, saved(text))
    assert again["outcome"] == "unchanged" and tree(judge.folder / again["folder"]) == clean


def test_accents_typed_apart_are_composed(judge):
    folder, _ = one(judge, fps(item("Cafe\u0301", field("hint", "Cafe\u0301") + pair())))
    assert folder.name == "caf\u00e9" and "Caf\u00e9" in (folder / "statement.md").read_text()


def test_bytes_that_xml_forbids_are_kept(judge):
    data = b"\x00\x01\x1b\xff\xd6\xd0 \xef\xbf\xbf \xf4\x8f\xb8\x81 \xe4\xb8\xad\n" * 20000
    folder, _ = one(judge, fps(item(body=pair(data.decode(errors="surrogateescape")))))
    assert (folder / "testdata/test0.in").read_bytes() == data


def test_fields_need_no_cdata(judge):
    body = (
        "<description><p>1 &lt; n&nbsp;&le; 9<br/>x</p></description>"
        "<test_input>a &amp; b&#13;\n</test_input><test_output/>"
    )
    folder, _ = one(judge, fps(item(body=body)))
    assert "1 < n ≤ 9  \nx" in (folder / "statement.md").read_text()
    assert tree(folder / "testdata") == {"test0.in": b"a & b\r\n", "test0.out": b""}


def test_unsafe_and_repeated_test_names_are_made_safe(judge):
    names = ["../../escape", "/tmp/x", "a", "A", "a", "-rf", ".", "x" * 5000]
    body = "".join(pair(f"{n} 0\n", f"{n}\n", name=name) for n, name in enumerate(names))
    folder, notes = one(judge, fps(item(body=body)))
    assert '"../../escape" is named escape' in notes
    assert {p.parent for p in judge.folder.rglob("*.in")} == {folder / "testdata"}
    assert [t["verdict"] for t in judged(judge, folder, SUM_C)["tests"]] == ["AC"] * len(names)


def test_an_input_without_an_output_is_named_and_shifts_no_other(judge):
    body = field("test_input", "9 9", name="lone") + pair(name="b")
    folder, notes = one(judge, fps(item(body=body)))
    assert "lone has no expected output" in notes
    assert tree(folder / "testdata") == {"b.in": b"1 2\n", "b.out": b"3\n"}


@pytest.mark.parametrize("order", ["i0 o0 i1 i2 o2", "i0 i2 i1 o0 o2"])
def test_unnamed_tests_keep_their_own_outputs(judge, order):
    tags = {"i": "test_input", "o": "test_output"}
    folder, _ = one(judge, fps(item(body="".join(field(tags[k], n) for k, n in order.split()))))
    inputs = sorted(folder.glob("testdata/*.in"))
    assert [p.read_text() + p.with_suffix(".out").read_text() for p in inputs] == ["00", "22"]


@pytest.mark.parametrize(
    "bad, cause",
    [
        (item("Bad", "<hint>a < b</hint>"), "not well-formed"),
        (item("Bad", "<hint></source>"), "mismatched tag"),
        (item("Bad").replace("</item>", ""), "next <item>"),
        (item("Bad").replace("<item>", "<itme>"), "has no <item>"),
        (item("Bad").replace("[1]", "[fast]"), '<time_limit> is "fast"'),
        (item("Bad", field("spj", "text judge", language="Text")), "not a program"),
    ],
)
def test_one_bad_problem_does_not_lose_the_others(judge, bad, cause):
    first, failed, last = bring(judge, fps(item("First"), bad, item("Last")), status=1)
    assert cause in failed["reason"] and failed["folder"] is None
    assert (first["tests"], last["tests"]) == (1, 1)
    assert sorted(p.name for p in (judge.folder / "out").iterdir()) == ["first", "last"]


@pytest.mark.parametrize("cut", [len("</fps>\n"), 40])
def test_a_file_cut_short_keeps_its_whole_problems_and_says_so(judge, cut):
    problems = bring(judge, fps(item("First"), item("Last"))[:-cut], status=1)
    assert problems[0]["outcome"] == "written" and "ends" in problems[-1]["reason"]


def test_importing_again_never_changes_the_users_work(judge):
    text = fps(item(), item(body=pair("2 2\n", "4\n")))
    assert [p["folder"] for p in bring(judge, text)] == ["out/sum", "out/sum-2"]
    assert [p["outcome"] for p in bring(judge, text)] == ["unchanged"] * 2
    edited = judge.write("out/sum-2/problem.yaml", "title: mine\n")
    again = bring(judge, text)[1]
    assert again["folder"] == "out/sum-3" and "left alone" in again["notes"][-1]
    assert edited.read_text() == "title: mine\n"


def test_entities_are_refused_and_nothing_is_fetched(judge):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        text = fps(item(body=field("description", f'<img src="{url}/a.png">') + pair()))
        _, notes = one(judge, text.replace("<fps", f'<!DOCTYPE fps SYSTEM "{url}/fps.dtd"><fps'))
        assert f"{url}/a.png, which is not in the package" in notes
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    secret = judge.write("secret.txt", "s")
    for declared in [f'<!ENTITY e0 "ha">{laughs}', f'<!ENTITY e9 SYSTEM "{secret}">']:
        text = f"<!DOCTYPE fps [{declared}]><fps><item><title>&e9;</title></item></fps>"
        (refused,) = bring(judge, text, status=2, memory_mb=200)
        assert "declares an entity" in refused["reason"]


@pytest.mark.parametrize(
    "body, cause",
    [
        (lambda: field("hint", "x" * (13 << 20)), "12 MB"),
        (lambda: f'<hint a="{"x" * (3 << 20)}"/>', "2 MB"),
        (lambda: "<hint>" + "<b>" * 100001, "100,000 elements"),
    ],
)
def test_an_item_past_a_limit_costs_only_itself(judge, body, cause):
    failed, kept = bring(judge, fps(item("Big", body()), item()), status=1, memory_mb=200)
    assert cause in failed["reason"] and kept["outcome"] == "written"


def big_fps(judge, megabytes):
    head, tail = fps(item(body=pair("@"))).split("@")
    with open(judge.folder / "big.xml", "w") as file:
        file.writelines([head, *["123456789 12345\n" * 65536] * megabytes, tail])
    return judge.folder / "big.xml"


@pytest.mark.skipif(SANITIZED, reason="ASan cannot run under a cap on memory")
def test_a_test_larger_than_memory_streams_in_and_out(judge):
    big = big_fps(judge, 100)
    judge("import", big, "--out", "out", status=0, memory_mb=96)
    data = judge.folder / "out/sum/testdata/test0.in"
    assert data.stat().st_size == 100 << 20
    judge("export", "out/sum", "--format", "fps", "--out", big, "-j1", status=0, memory_mb=96)
    assert big.stat().st_size > 100 << 20
    big.unlink()
    data.unlink()


def test_an_interrupt_leaves_nothing(judge):
    big = judge.write("many.xml", fps(item() * 50000))
    with judge.start("import", big, "--out", "out") as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        run.stdout.read()
    assert run.returncode == -signal.SIGINT
    assert all(len(tree(folder)) == 3 for folder in (judge.folder / "out").iterdir())


@pytest.mark.parametrize(
    "html, markdown",
    [
        ("<p>a<br>b</p><p>c</p>", "a  \nb\n\nc"),
        ("one\ntwo\n\nthree", "one  \ntwo\n\nthree"),
        ("1<n<100, a<b and c>d, <stdio.h>", r"1\<n\<100, a\<b and c>d, \<stdio.h>"),
        ("a*b*c, 1~9, _x_ a_i", r"a\*b\*c, 1\~9, \_x\_ a_i"),
        ("10<sup>9</sup> a<sub>i+1</sub>", r"10^9 a\_(i+1)"),
        (r"$a_i*b$ \(x^2\) $5 or $6", "$a_i*b$ $x^2$ $5 or $6"),
        ("<b>bold </b>and <strong>注意：</strong>文字", "**bold** and **注意：** 文字"),
        ("<ul><li><p>a</p><ol><li>b</ol><li>c</ul>", "- a\n\n   1. b\n- c"),
        (
            "<table><tr><td>a|b<td><p>c</p><tr><td>1<td>2</table>",
            "| a\\|b | c |\n|---|---|\n| 1 | 2 |",
        ),
        ("<pre>\n a &lt; b\n```\n</pre>", "````\n a < b\n```\n````"),
        ("<span class='md'>**a** &amp; $b$</span>", "**a** & $b$"),
        ('<script>alert(1)</script><a href="javascript:x">a</a><o:p></o:p>', "a"),
        (
            '<span class="katex"><span class="katex-mathml">10610^6</span>'
            '<span class="katex-html"><span>10</span><span>6</span></span></span>',
            "$10^6$",
        ),
        ('<img src="data:image/png;base64,aGk=">', "![](images/image.png)"),
    ],
)
def test_html_becomes_readable_markdown(judge, html, markdown):
    assert statement_of(judge, html) == markdown


def test_a_hustoj_folder_keeps_weights_subtasks_and_wrappers(judge):
    files = {"prepend.c": "#include <stdio.h>\n", "notes.doc": "x", "__MACOSX/._a.in": "x"}
    files[
        "append.c"
    ] = 'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", f(a, b)); }'
    files["Main.c"] = "int f(int a, int b) { return a + b; }"
    for name, a in {"sample": 0, "a[30]": 1, "b.1[30]": 2, "b.2[30]": 5, "c": 3}.items():
        files |= {f"{name}.in": f"{a} 1\n", f"{name}.out": f"{a + 1}\n"}
    folder, notes = one(judge, {f"1000/{name}": text for name, text in files.items()})
    assert folder.name == "1000" and "left out: notes.doc" in notes and "MACOSX" not in notes
    assert judged(judge, folder, "int f(int a, int b) { return a + b + (a == 5); }")["score"] == 40
    judge("check", folder, status=0)


@pytest.mark.parametrize(
    "given, answer",
    [("1.in", "1.ans"), ("A1.IN", "A1.OUT"), ("input1.txt", "output1.txt"), ("a.in1", "a.ou1")],
)
def test_pairs_are_found_as_people_name_them(judge, given, answer):
    folder, _ = one(judge, {given: "1 2\n", answer: "3\n"})
    assert sorted(tree(folder / "testdata").values()) == [b"1 2\n", b"3\n"]


@pytest.mark.parametrize("top, tests", [({"MANIFEST.in": "x"}, [2]), ({"a.in": "1", "a.out": "1"}, [2, 1])])
def test_a_loose_input_does_not_hide_the_problems_under_it(judge, top, tests):
    under = {f"week1/{name}": "1" for name in ("1.in", "1.out", "2.in", "2.out")}
    assert [p["tests"] for p in bring(judge, top | under) if p["outcome"] == "written"] == tests


def test_inputs_need_no_answers_beside_a_checker(judge):
    assert "holds no problem" in judge("import", judge.write("a.zip", zipped({"1.in": "1"})), "--out", "o", status=2).stderr
    assert bring(judge, {"1.in": "1", "spj.c": "int main(void) { return 0; }"})[0]["tests"] == 1


def test_a_header_in_angle_brackets_travels_with_its_checker(judge):
    checker = "#include <stdio.h>\n#include <verdict.h>\n"
    checker += 'int main(int n, char **v) { return getc(fopen(v[3], "r")) == EOF ? 1 : VERDICT; }\n'
    folder, _ = one(judge, {"1.in": "1", "1.out": "1", "spj.c": checker, "verdict.h": "#define VERDICT 0\n"})
    assert judged(judge, folder, printing("2"))["verdict"] == "AC"
    judge("export", folder, "--format", "hustoj", "--out", "data", status=0)
    assert (judge.folder / "data/spj.c").read_text().startswith("#include <stdio.h>\n#define VERDICT 0\n")


@pytest.mark.parametrize(
    "files",
    [
        {"1.in": "1", "1.out": "1", "config.yaml": "time: 3s\nsubtasks:\n- time:\n  if:\n  score: null\n  cases:\n"},
        {"data/secret/1.in": "1", "data/secret/1.ans": "1", "data/testdata.yaml": "# none\n"}
        | {"problem.yaml": "validator_flags:\nlimits:\n  time_limit: 3\n  memory:\n"},
    ],
    ids=["Hydro", "Kattis"],
)
def test_a_key_with_no_value_is_absent(judge, files):
    assert "time_limit: 3s" in (one(judge, files)[0] / "problem.yaml").read_text()


def test_a_hydro_statement_may_be_inside_its_problem_file(judge):
    folder, _ = one(judge, {"problem.yaml": "title: t\ncontent: Add them.\n"})
    assert (folder / "statement.md").read_text() == "Add them.\n"


def test_a_domjudge_package_keeps_its_statement_and_verdict_folders(judge):
    files = {"problem.pdf": "%PDF", ".timelimit": "1", "data/secret/1.in": "1", "data/secret/1.ans": "1"}
    folder, _ = one(judge, files | {"submissions/compiler_error/a.c": "int", "submissions/output_limit/b.c++": ""})
    assert {"attachments/problem.pdf", "solutions/ce/a.c", "solutions/ole/b.cpp"} <= set(tree(folder))


def test_a_problem_of_the_wrong_judge_is_told_apart(judge):
    assert "this judge already" in bring(judge, {"problem.yaml": "reference: a.c\n"}, status=2)[0]["reason"]
    judge.write("kattis/problem.yaml", "name: Hello\nlicense: cc0\n")
    assert "`judge import" in judge("check", status=2).stderr


def test_file_io_is_carried(judge):
    source = SUM_C.replace(
        "int a", 'freopen("s.in", "r", stdin); freopen("s.out", "w", stdout); int a'
    )
    data = {"1.in": "1 2\n", "1.out": "3\n"}
    for config in [
        {"input.name": "s.in\n", "output.name": "s.out"},
        {"config.yaml": "filename: s"},
    ]:
        assert judged(judge, one(judge, data | config)[0], source)["verdict"] == "AC"


SUMS = {
    f"{a}.{end}": text
    for a in (1, 2, 5)
    for end, text in [("in", f"{a} 1\n"), ("out", f"{a + 1}\n")]
}


@pytest.mark.parametrize("scores, earned", [((20, 30, 50), 50), ((20, 30.5, 49.5), 50.5), ((40, 60, 60), 40)])
def test_luogu_subtasks_are_summed_or_all_or_nothing(judge, scores, earned):
    config = (
        f"1.in: {{score: {scores[0]}, subtaskId: 1, timeLimit: 500}}\n"
        f"2.out: {{score: {scores[1]}, subtaskId: 2, timeLimit: 2000, memoryLimit: 262144}}\n"
        f"5.in: {{score: {scores[2]}, subtaskId: 2}}\n"
    )
    folder, _ = one(judge, SUMS | {"config.yml": config})
    assert "time_limit: 2s\nmemory_limit: 256MB\n" in (folder / "problem.yaml").read_text()
    assert "- name: 1" in (text := (folder / "problem.yaml").read_text()) and "  time_limit: 500ms\n" in text
    assert judged(judge, folder, WRONG_C)["score"] == earned


def test_a_missing_testlib_is_named(judge):
    _, notes = one(judge, SUMS | {"checker.cpp": "#include <testlib.h>\nint main() {}\n"})
    assert "checker.cpp needs testlib.h" in notes


PARTS = {"1.in": "3\n", "1.out": "1 2\n"}
HEADED = '#include "inner.h"\n'


@pytest.mark.parametrize(
    "package",
    [
        fps(item(body=pair("3\n", "1 2\n") + field("spj", CHECKERS["hustoj"], language="C"))),
        fps(item(body=pair("3\n", "1 2\n") + field("tpj", CHECKERS["testlib"], language="C"))),
        PARTS | {"spj.c": CHECKERS["hustoj"]},
        PARTS
        | {
            "checker.cpp": '#include "testlib.h"\n',
            "testlib.h": HEADED,
            "inner.h": CHECKERS["testlib"],
        },
        PARTS
        | {"config.yaml": "checker_type: kattis\nchecker: {file: c.c}", "c.c": CHECKERS["kattis"]},
        {
            "problem.yaml": "validation: custom\nlimits: {time_limit: 1}",
            "data/secret/1.in": "3\n",
            "data/secret/1.ans": "1 2\n",
            "output_validators/v/v.c": HEADED,
            "output_validators/v/inner.h": CHECKERS["kattis"],
        },
    ],
    ids=["spj", "tpj", "hustoj", "luogu", "hydro", "kattis"],
)
def test_a_checker_is_called_in_its_own_convention(judge, package):
    folder, _ = one(judge, package)
    assert judged(judge, folder, printing("0 3"))["verdict"] == "AC"
    assert judged(judge, folder, printing("-1 4"))["verdict"] == "WA"


def test_a_hydro_export_with_several_problems(judge):
    config = """
time: 1500
memory: 64m
subtasks:
  - {score: 20, cases: [{input: 5.in, output: 5.out}]}
  - {score: 30, if: [1], cases: [{input: 2.in, output: 2.out}]}
  - type: sum
    cases: [{input: 1.in, output: 1.out, score: 10}, {input: 5.in, output: 5.out}]
"""
    files = {f"1/testdata/{name}": text for name, text in SUMS.items()} | {
        "1/problem.yaml": "pid: P7\ntitle: 求和\n",
        "1/problem_zh.md": "求和 ![图](file://a.png?type=additional_file)\n",
        "1/problem_en.md": '<p>Add <b>two</b>.</p><img src="file://a.png">',
        "1/additional_file/a.png": PNG,
        "1/testdata/config.yaml": config,
        "1/std/sum.c": SUM_C,
        "1/solution/1.md": "Add.",
        "2/problem.yaml": "title: Quiz\n",
        "2/testdata/config.yaml": "type: objective\n",
    }
    good, quiz = bring(judge, files, status=1)
    folder = judge.folder / good["folder"]
    assert "objective" in quiz["reason"] and "left out: solution/1.md" in good["notes"]
    assert (folder / "statement.zh.md").read_text() == "求和 ![图](images/a.png)\n"
    assert (folder / "statement.md").read_text() == "Add **two**.\n\n![](images/a.png)\n"
    assert "id: P7" in (folder / "problem.yaml").read_text()
    assert "time_limit: 1500ms" in (folder / "problem.yaml").read_text()
    assert judged(judge, folder, WRONG_C)["score"] == 10
    judge("check", folder, status=0)


def test_a_hydro_subtask_may_need_a_later_one(judge):
    config = """subtasks:
    - {if: [3], cases: [{input: 1.in, output: 1.out}]}
    - {cases: [{input: 2.in, output: 2.out}]}
    - {if: [%s], cases: [{input: 5.in, output: 5.out}]}"""
    assert judged(judge, one(judge, SUMS | {"config.yaml": config % ""})[0], WRONG_C)["score"] == 33
    assert "depends on itself" in bring(judge, SUMS | {"config.yaml": config % 1}, status=2)[0]["reason"]


def test_hydro_shares_out_whole_points(judge):
    assert judged(judge, one(judge, SUMS | {"config.yaml": "time: 1s"})[0], WRONG_C)["score"] == 66


def test_hydro_finds_subtasks_in_file_names(judge):
    names = {"1": "a1-1", "2": "a2-1", "5": "a2-2"}
    files = {names[name[0]] + name[1:]: text for name, text in SUMS.items()}
    folder, _ = one(judge, files | {"config.yaml": "checker_type: testlib\nchecker: rcmp4\n"})
    assert judged(judge, folder, WRONG_C.replace('"%d\\n"', '"%d.00001\\n"'))["score"] == 50


def kattis(about, **files):
    data = {"sample/1": 1, "secret/easy/1": 2, "secret/hard/1": 3, "secret/hard/2": 5}
    package = {"problem.yaml": about}
    for name, a in data.items():
        package |= {f"data/{name}.in": f"{a} 1\n", f"data/{name}.ans": f"{a + 1}\n"}
    return {f"sum/{name}": text for name, text in (package | files).items()}


LATEX = r"""\problemname{Sum}
% a comment
Add \emph{two} numbers --- ``$a$'' and \(b\), 100\%. G\"odel \fancy{says} so.
\illustration{0.3}{cave}{A cave}
\section*{Input}
\begin{itemize}
\item {\tt --x} up to $10^{9}$
\end{itemize}
\begin{tabular}{|l|l|}\hline a & b \\ \hline 1 & 2 \\ \hline\end{tabular}
"""


def test_a_legacy_kattis_package_passes_check(judge):
    greedy = "#include <stdlib.h>\nint main(void) { *(volatile char *)malloc(1 << 30) = 1; }\n"
    files = {
        "problem_statement/problem.en.tex": LATEX,
        "problem_statement/cave.png": PNG,
        "submissions/accepted/sum.c": SUM_C,
        "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 1\n",
        "submissions/wrong_answer/five/main.c": WRONG_C,
        "submissions/run_time_error/greedy.c": greedy,
        "generators/make.sh": "",
    }
    folder, notes = one(judge, kattis("author: Example Author\nlimits: {memory: 64}\n", **files))
    assert set(tree(folder / "solutions")) == {"ac/sum.c", "wa/five.c", "mle/greedy.c"}
    assert "5 times the slowest" in notes and "LaTeX's fancy" in notes and "make.sh" in notes
    assert (folder / "statement.md").read_text() == (
        "Add *two* numbers — “$a$” and $b$, 100%. Gödel says so.\n\n![](images/cave.png)\n\n"
        "*A cave*\n\n## Input\n\n- `--x` up to $10^{9}$\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n"
        "## Sample input\n\n```\n1 1\n```\n\n## Sample output\n\n```\n2\n```\n\n"
        "## Source\n\nExample Author\n"
    )
    judge("check", folder, status=0)


@pytest.mark.parametrize(
    "version, name, easy, hard",
    [
        (
            "legacy",
            "testdata",
            "{accept_score: 30, grader_flags: min}",
            "{accept_score: 70, grader_flags: min}",
        ),
        ("2025-09", "test_group", "max_score: 30", "{max_score: 70, require_pass: secret/easy}"),
    ],
)
def test_kattis_groups_keep_their_scores(judge, version, name, easy, hard):
    about = f"problem_format_version: {version}\ntype: scoring\n"
    files = {f"data/secret/easy/{name}.yaml": easy, f"data/secret/hard/{name}.yaml": hard}
    files["data/testdata.yaml"] = "{on_reject: continue, accept_score: 0}" if version == "legacy" else ""
    folder, _ = one(judge, kattis(about, **files))
    assert judged(judge, folder, WRONG_C)["score"] == 30
    only_hard = judged(judge, folder, SUM_C.replace("a + b", "a + b + (a == 2)"))
    assert only_hard["score"] == (70 if version == "legacy" else 0)


def scoring_package(version, settings):
    tests = {f"data/{name}.{end}": "1" for name in ("sample/1", "secret/a/1", "secret/b/1") for end in ("in", "ans")}
    about = f"problem_format_version: {version}\ntype: scoring\nlimits: {{time_limit: 1}}\n"
    return tests | {"problem.yaml": about} | {f"data/secret/{name}": text for name, text in settings.items()}


def test_what_kattis_secret_requires_binds_its_groups(judge):
    settings = {"test_group.yaml": "require_pass: sample", "a/test_group.yaml": "max_score: 30"}
    settings["b/test_group.yaml"] = "{max_score: 70, require_pass: secret/a}"
    text = (one(judge, scoring_package("2025-09", settings))[0] / "problem.yaml").read_text()
    assert "needs: [samples]\n" in text and "needs: [samples, a]\n" in text


@pytest.mark.parametrize(
    "settings, reason",
    [
        ({"testdata.yaml": "grader_flags: min"}, "its worst group"),
        ({"a/testdata.yaml": "grader_flags: max"}, "its best test"),
        ({"a/testdata.yaml": "on_reject: break", "a/2.in": "1", "a/2.ans": "1"}, "first failure"),
        ({"a/2.in": "1", "a/2.ans": "1"}, "first failure"),
        ({"a/testdata.yaml": "grader_flags: always_accept"}, "first failure"),
        ({"a/testdata.yaml": "reject_score: 1"}, "reject_score"),
        ({"testdata.yaml": "grading: custom"}, "custom grader"),
        ({"a/x/testdata.yaml": "accept_score: 5", "a/x/1.in": "1", "a/x/1.ans": "1"}, "inside a group"),
    ],
)
def test_kattis_scores_that_would_differ_are_refused(judge, settings, reason):
    assert reason in bring(judge, scoring_package("legacy", settings), status=2)[0]["reason"]


@pytest.mark.parametrize(
    "root, wrong_on, score",
    [
        ("on_reject: continue", 1, 90),
        ("on_reject: continue", 2, 70),
        ("{on_reject: continue, grader_flags: ignore_sample}", 1, 100),
        ("", 1, 0),
        ("", 2, 10),
        ("", 5, 40),
    ],
)
def test_legacy_kattis_counts_samples_and_stops_at_a_failed_group(judge, root, wrong_on, score):
    points = {"sample": 10, "secret/easy": 30, "secret/hard": 60}
    files = {f"data/{name}/testdata.yaml": f"{{accept_score: {n}, grader_flags: min}}" for name, n in points.items()}
    folder, _ = one(judge, kattis("type: scoring\n", **files, **{"data/testdata.yaml": root}))
    assert judged(judge, folder, SUM_C.replace("a + b", f"a + b + (a == {wrong_on})"))["score"] == score


def test_a_kattis_mean_is_not_a_sum(judge):
    files = {f"data/secret/{name}/testdata.yaml": "{accept_score: 50, grader_flags: avg}" for name in ("easy", "hard")}
    files["data/testdata.yaml"] = "{on_reject: continue, accept_score: 0}"
    assert judged(judge, one(judge, kattis("type: scoring\n", **files))[0], WRONG_C)["score"] == 75


SCORES_C = """#include <stdio.h>
int main(int argc, char **argv) {
    char path[999];
    int said;
    if (scanf("%d", &said) != 1) return 43;
    sprintf(path, "%s/score.txt", argv[3]);
    fprintf(fopen(path, "w"), "%d", said);
    return 42;
}
"""


def test_a_kattis_validators_scores_need_a_maximum(judge):
    files = {"output_validators/v.c": SCORES_C, "data/testdata.yaml": "{on_reject: continue, accept_score: 0}"}
    about = "type: scoring\nvalidation: custom score\n"
    assert "`range`" in bring(judge, kattis(about, **files), status=2)[0]["reason"]
    modern = kattis("type: scoring\nproblem_format_version: 2025-09\n", **files)
    modern["sum/data/secret/test_group.yaml"] = "max_score: unbounded"
    modern["sum/data/secret/easy/test_group.yaml"] = "max_score: unbounded"
    assert "`max_score`" in bring(judge, modern, status=2)[0]["reason"]
    files["data/secret/easy/testdata.yaml"] = "range: 0 20"
    files["data/secret/hard/testdata.yaml"] = "{range: 0 80, grader_flags: min}"
    assert judged(judge, one(judge, kattis(about, **files))[0], printing("10"))["score"] == 20


SECRET = {"1.in": "4000 321\n", "1.out": "4321\n"}
SAMPLE = field("sample_input", "1 2\n") + field("sample_output", "3\n")


@pytest.mark.parametrize("name", ["a", "a[30]"])
def test_the_kit_of_an_fps_problem_has_only_its_sample(judge, name):
    folder, _ = one(judge, fps(item(body=SAMPLE + pair(name=name) + pair(*SECRET.values(), name="b"))))
    judge("export", folder, "--format", "student", "--out", "kit", status=0)
    assert sorted(tree(judge.folder / "kit/testdata").values()) == [b"1 2\n", b"3\n"]
    assert judged(judge, folder, printing("3"))["score"] == (0 if name == "a" else 75)


@pytest.mark.parametrize(
    "files",
    [
        {"data/secret/1.in": "4000 321\n", "data/secret/1.ans": "4321\n", ".timelimit": "1"},
        fps(item(body=pair(*SECRET.values()))),
        SECRET,
        SECRET | {"config.yaml": "time: 1s"},
        SECRET | {"config.yml": "1.in: {score: 100}"},
    ],
    ids=["kattis", "fps", "hustoj", "hydro", "luogu"],
)
def test_secret_tests_stay_secret(judge, files):
    judge.write("class/20260101.c", printing("3"))
    judge("grade", one(judge, files)[0], "class", "--out", "graded", "--allow-unconfined", "--no-explain", status=0)
    (page,) = (judge.folder / "graded/feedback").iterdir()
    assert "4321" not in page.read_text() and "4321" in (judge.folder / "graded/index.html").read_text()


@pytest.mark.parametrize(
    "config, reason",
    [
        ("subtasks: [{type: max, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}]", "best test"),
        ("time_limit_rate: {py.py3: 3}", "time_limit_rate"),
        ("user_extra_files: [a.txt]", "user_extra_files"),
    ],
)
def test_hydro_settings_that_would_score_otherwise_are_refused(judge, config, reason):
    assert reason in bring(judge, SUMS | {"config.yaml": config}, status=2)[0]["reason"]


@pytest.mark.parametrize("limit, verdict", [("time: 20ms", "TLE"), ("memory: 8m", "MLE")])
def test_each_imported_test_keeps_its_limits(judge, limit, verdict):
    config = f"""subtasks:
    - {{score: 60, {limit}, cases: [{{input: 1.in, output: 1.out}}]}}
    - {{score: 40, cases: [{{input: 2.in, output: 2.out}}]}}"""
    folder, _ = one(judge, SUMS | {"config.yaml": config})
    heavy = "#include <time.h>\nvolatile char big[16 << 20];\n" + SUM_C.replace("int a", "while (clock() < 1e5) big[0]++; int a")
    result = judged(judge, folder, heavy)
    assert (result["verdict"], result["score"]) == (verdict, 40)
    assert judge.judged(folder, "try.c", "--time-limit", "1s", "--memory-limit", "256MB")["try"]["score"] == 100


def test_hydro_can_compare_strictly(judge):
    folder, _ = one(judge, {"1.in": "", "1.out": "3\n", "config.yaml": "checker_type: strict"})
    assert [judged(judge, folder, printing(text))["verdict"] for text in ("3", "3 ")] == ["AC", "WA"]


def test_kattis_constants_are_filled_in(judge):
    about = "problem_format_version: 2025-09\nconstants: {k: {value: 1000, tex: 10^3}, plus: +}\n"
    files = {
        "statement/problem.en.md": "Up to ${{k.tex}}$ = {{k}}. {{nextsample}}",
        "submissions/accepted/sum.c": SUM_C.replace("+", "{{plus}}"),
    }
    folder, _ = one(judge, kattis(about + "limits: {time_limit: 1.5}\n", **files))
    assert (folder / "statement.md").read_text().startswith("Up to $10^3$ = 1000.\n")
    judge("check", folder, status=0)


@pytest.mark.parametrize(
    "flags, verdicts",
    [
        ("", "AC AC WA"),
        ("case_sensitive", "WA AC WA"),
        ("space_change_sensitive", "AC WA WA"),
        ("float_tolerance 0.01", "AC AC AC"),
        ("case_sensitive float_absolute_tolerance 0.01", "WA AC AC"),
    ],
)
def test_the_default_kattis_validator_is_followed(judge, flags, verdicts):
    files = {"data/secret/1.in": "", "data/secret/1.ans": "Yes 0.5\n"}
    folder, _ = one(judge, files | {"problem.yaml": f"validator_flags: {flags}\n"})
    outputs = ["YES 0.5", "Yes\n0.5", "Yes 0.51"]
    assert [judged(judge, folder, printing(o))["verdict"] for o in outputs] == verdicts.split()


def test_links_count_only_inside_a_folder(judge):
    secret = judge.write("secret.txt", "private")
    folder = judge.tests(name="data")
    for end, target in [("2.in", "1.in"), ("2.out", "1.out"), ("3.in", secret), ("3.out", secret)]:
        (folder / end).symlink_to(target)
    done = judge("import", folder, "--out", "out", status=0)
    assert "3.in is a link that leaves the package" in done.stdout
    assert set(tree(judge.folder / "out/data/testdata")) == {"1.in", "1.out", "2.in", "2.out"}


def test_a_member_that_climbs_out_is_named_and_never_written(judge):
    problems = bring(judge, {"p/1.in": "1", "p/1.out": "1", "../../climber.in": "x"})
    assert "climber.in" in str([p["notes"] for p in problems])
    assert not list(judge.folder.rglob("climber*"))


def test_archives_nest_three_deep(judge):
    nested = {"1.in": "1", "1.out": "1"}
    for _ in range(2):
        nested = {"inner.zip": zipped(nested)}
    assert bring(judge, nested)[0]["tests"] == 1
    (refused,) = bring(judge, {"inner.zip": zipped(nested)}, status=2, memory_mb=200)
    assert "nested more than 3" in refused["reason"]


def test_an_archive_past_the_size_limit_is_refused_unread(judge):
    member = tarfile.TarInfo("1.in")
    member.size = 9 << 30
    huge = judge.write("huge.tar", member.tobuf(tarfile.GNU_FORMAT) + bytes(1024))
    assert (
        "more than 8192MB" in judge("import", huge, "--out", "out", status=2, memory_mb=200).stderr
    )


def test_an_archive_of_too_many_files_is_refused_unread(judge):
    with gzip.open(judge.folder / "many.tar.gz", "wb", 1) as archive:
        archive.writelines([tarfile.TarInfo("1.in").tobuf() * 1000] * 201 + [bytes(1024)])
    done = judge("import", "many.tar.gz", "--out", "out", status=2, memory_mb=200)
    assert "200,000 files" in done.stderr and not (judge.folder / "out").exists()


def test_a_huge_text_of_a_package_is_refused(judge):
    judge.write("pack/problem.yaml", "title: t\n")
    with judge.write("pack/problem.md", "").open("wb") as file:
        file.truncate(1 << 30)
    assert "the limit is 16777216" in judge("import", "pack", "--out", "out", status=2, memory_mb=200).stderr


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.txt", "hello", "neither FPS XML nor an archive"),
        ("a.xml", "", "is empty"),
        (
            "a.zip",
            zipped({"1.in": "", "config.yml": "".join(f"{n}.in: {{}}\n" for n in range(2001))}),
            "2000 entries",
        ),
        (
            "a.zip",
            zipped(
                {f"{n}-1.{e}": "" for n in range(1001) for e in ("in", "out")} | {"config.yaml": ""}
            ),
            "1000 groups",
        ),
        ("a.zip", zipped({"1.in": "1"})[:-30], "damaged"),
        ("a.zip", zipped({"readme.txt": "hi"}), "holds no problem"),
        ("a.xml", fps(), "holds no problem"),
        ("a.zip", zipped({"1.in": "", "config.yaml": "time: soon"}), "config.yaml:1:7"),
        ("a.zip", zipped({"problem.yaml": "time_limit: 1s"}), "of this judge already"),
    ],
    ids=range(9),
)
def test_what_is_no_package_gets_a_reason_and_leaves_nothing(judge, name, content, message):
    done = judge("import", judge.write(name, content), "--out", "out", status=2, memory_mb=200)
    assert message in done.stderr
    assert not (judge.folder / "out").exists()


def test_problem_file_is_the_same_in_every_language(judge):
    judge.write("data/1.in", "1 2\n")
    judge.write("data/1.out", "3\n")
    judge("import", "data", "--out", "made", status=0)
    assert "(1 test, 0 solutions; already there)" in judge("import", "data", "--out", "made").stdout
    judge("import", "data", "--out", "made", "--lang", "zh", status=0)
    assert [path.name for path in (judge.folder / "made").iterdir()] == ["data"]
