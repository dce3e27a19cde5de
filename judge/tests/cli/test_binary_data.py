"""Binary test data arrives byte for byte, by whichever way it comes."""

import pytest

HEX_PY = "import sys\nprint(sys.stdin.buffer.read().hex())\n"
BINARY = [
    b"RIFF\r\n\0\1\r\n",
    b"\x89PNG\r\n\x1a\n",
    b"\xff\xd8\r\n\xe0",
    b"\xff\xfe\x01\x00\r\x00\n\x00",
    b"\xff\xfe\x90",
    b"\xef\xbb\xbf\0\r\n",
    b"\0\r\1",
]


def test_stored_files_arrive_whole(judge):
    late = b"header\r\n" * 40000 + b"\0\r\n"
    pairs = [(data, data.hex() + "\n") for data in [*BINARY, late]]
    pairs.append((b"text\r\n\x1a", b"text\n\x1a".hex() + "\n"))
    done = judge("run", judge.tests(pairs), judge.write("a.py", HEX_PY), status=0)
    assert "BOM" not in done.stderr


def test_hand_written_files_are_copied_whole(judge):
    for number, data in enumerate(BINARY, 1):
        judge.write(f"p/hand/{number}.in", data)
    judge.write("p/reference.py", HEX_PY)
    judge.write("p/problem.yaml", "reference: reference.py\ntests: [{group: g, files: hand/*.in}]\n")
    judge("gen", "p", status=0)
    for number, data in enumerate(BINARY, 1):
        assert (judge.folder / f"p/testdata/g-{number}.in").read_bytes() == data
        assert (judge.folder / f"p/testdata/g-{number}.out").read_text() == data.hex() + "\n"


@pytest.mark.parametrize("data", BINARY[:2])
def test_an_input_on_the_command_line_arrives_whole(judge, data):
    judge.write("p/reference.py", f"print('{data.hex()}')\n")
    judge.write("p/problem.yaml", "reference: reference.py\ntests: [{group: g, cases: [x]}]\n")
    judge("run", "p", judge.write("a.py", HEX_PY), "--input", judge.write("data", data), status=0)


@pytest.mark.parametrize("rules", ["shuoj", "classroom"])
def test_white_space_in_a_binary_answer_is_data(judge, rules):
    answer = b"BM\0 \1\n\2\n"
    outputs = [answer, answer[:-1], answer + b"\n", answer.replace(b"\n", b"\r\n"), answer.replace(b" ", b"\t")]
    tests = judge.tests([(output.hex(), answer) for output in outputs] + [(b"\ta".hex(), b"\na")])
    source = judge.write("a.py", "import sys\nsys.stdout.buffer.write(bytes.fromhex(input()))\n")
    found = judge.judged(tests, source, "--rules", rules, "--all-tests")["a"]["tests"]
    assert [test["verdict"] for test in found] == ["AC"] + ["WA"] * 5


def test_a_binary_file_that_looks_like_text_is_binary(judge):
    packer = "open('out.rle', 'wb').write(bytes([%s, 97]))\n"
    judge.write("p/reference.py", packer % "int(input())")
    judge.write("p/problem.yaml", "rules: classroom\nreference: reference.py\n"
                                  "tests: [{group: g, writes: [out.rle], cases: [1, 10]}]\n")
    found = judge.judged("p", judge.write("a.py", packer % "min(int(input()), 9)"))["a"]["tests"]
    assert [test["verdict"] for test in found] == ["AC", "WA"]
