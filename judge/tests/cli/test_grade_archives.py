"""A hostile or broken hand-in costs only its own student."""

import gzip
import os
import re
import struct
import tarfile
import zipfile
import zlib

import pytest
from classes import HALF, RIGHT, grade, refusal, tarred, zipped


def bomb(name, mebibytes, claimed=None, **others):
    """A zip whose member of zeros is really there, made without holding it in memory."""
    packer = zlib.compressobj(9, wbits=-15)
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    data = bytearray(zipped({name: block * mebibytes + b"\3\0", **others}, method=zipfile.ZIP_STORED))
    for header in (0, data.index(b"PK\1\2") + 2):
        struct.pack_into("<H", data, header + 8, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", data, header + 22, claimed or mebibytes << 20)
    return bytes(data)


def nested(levels):
    data = zipped({"a.c": RIGHT})
    for _ in range(levels - 1):
        data = zipped({"a.zip": data})
    return data


def encrypted():
    data = bytearray(zipped({"a.c": RIGHT}))
    data[6] |= 1
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


def rar(name, text):
    """One stored file, in the format of RAR 2.9."""

    def block(kind, flags, body):
        head = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(head) & 0xFFFF) + head

    data = text.encode()
    entry = struct.pack("<IIBIIBBHI", len(data), len(data), 2, zlib.crc32(data), 0, 20, 0x30, len(name), 32)
    return b"Rar!\x1a\x07\0" + block(0x73, 0, bytes(6)) + block(0x74, 0x8000, entry + name) + data


def test_rar_and_compressed_tars(judge):
    files = {"ann.rar": rar("作业\\求和.c".encode("gbk"), RIGHT)}
    files |= {f"{kind}.tar.{kind}": tarred({"a.c": RIGHT}, f"w:{kind}") for kind in ("bz2", "xz")}
    graded = grade(judge, files, status=0)
    assert graded.totals == {"ann": 100, "bz2": 100, "xz": 100}
    assert graded.submissions[0]["source"] == "ann.rar/作业/求和.c"


HOSTILE = {
    "source bomb": (lambda: bomb("a.c", 17), "too big"),
    "data bomb": (lambda: bomb("a.bin", 2000, **{"a.c": RIGHT}), "too big"),
    "archive bomb": (lambda: bomb("a.zip", 400), "too big"),
    "lying size": (lambda: bomb("a.c", 2000, claimed=100), "damaged"),
    "many files": (lambda: zipped({f"{n}.c": "" for n in range(10001)}), "too many files"),
    "deep": (lambda: nested(5), "nested too deeply"),
    "encrypted": (encrypted, "encrypted"),
    "long name": (lambda: zipped({"x" * 300 + ".c": RIGHT}), "too long"),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_past_a_cap_only_that_student_is_unreadable(judge, kind):
    make, reason = HOSTILE[kind]
    download = zipped({"20230101.zip": make(), "20230102.zip": nested(4)})
    graded = grade(judge, download, status=1, memory_mb=1024)
    assert graded.outcomes == [("20230101", "unreadable"), ("20230102", 100)]
    assert reason in graded.reason("20230101")


def test_bomb_in_the_download_itself(judge):
    graded = grade(judge, bomb("20230101/a.c", 3000, **{"20230102/a.c": RIGHT}), memory_mb=1024)
    assert graded.outcomes == [("20230101", "unreadable"), ("20230102", 100)]


def test_damaged_member_of_the_download(judge):
    data = bytearray(zipped({"20230101.c": HALF, "20230102.c": RIGHT}))
    for offset, byte in ((40, 0xFF), (60, 0)):
        broken = data.copy()
        broken[offset] = byte
        graded = grade(judge, bytes(broken), status=1)
        assert graded.outcomes == [("20230101", "unreadable"), ("20230102", 100)]


def test_file_and_folder_of_one_name_both_show(judge):
    download = tarred({"x/20230101.c": RIGHT, "x": "?", "x/20230102.c": HALF})
    outcomes = grade(judge, download, status=1).outcomes
    assert outcomes == [("20230101", 100), ("20230102", 50), ("x", "unmatched")]


def test_encrypted_download_is_refused(judge):
    assert "is encrypted" in refusal(judge, encrypted())


def test_links_devices_and_climbing_paths_are_never_followed(judge):
    answer, victim = judge.write("answer.c", RIGHT), judge.folder / "victim.c"
    download = tarred(
        {
            "ann/a.c": {"type": tarfile.SYMTYPE, "linkname": str(answer)},
            "bob/a.c": {"type": tarfile.LNKTYPE, "linkname": "eve/a.c"},
            "cyd/a.c": {"type": tarfile.FIFOTYPE},
            "dan/up": {"type": tarfile.SYMTYPE, "linkname": str(judge.folder)},
            "dan/up/victim.c": HALF,
            "eve/a.c": RIGHT,
            "eve/b.zip": zipped({"../" * 20 + str(victim): "x", str(victim): "x"}),
        }
    )
    graded = grade(judge, download, status=1)
    unreadable = [(user, "unreadable") for user in ("ann", "bob", "cyd")]
    assert graded.outcomes == unreadable + [("dan", 50), ("eve", 100)]
    assert "climbs out" in graded.attention[-1] and not victim.exists()


def test_links_and_pipes_in_a_folder_are_not_followed(judge):
    answer = judge.write("answer/a.c", RIGHT)
    judge.write("in/dan.c", HALF)
    (judge.folder / "in/ann.c").symlink_to(answer)
    (judge.folder / "in/bob").symlink_to(answer.parent)
    os.mkfifo(judge.folder / "in/cyd.c")
    outcomes = grade(judge, "in", roster="ID\nann\nbob\ncyd\ndan\n", status=1).outcomes
    assert outcomes == [(user, "unreadable") for user in ("ann", "bob", "cyd")] + [("dan", 50)]


def test_hand_ins_are_left_as_they_were(judge):
    files = {"ann.zip": nested(2), "bob.c": RIGHT.encode("utf-16")}
    grade(judge, files, status=0)
    assert {path.name: path.read_bytes() for path in (judge.folder / "in").iterdir()} == files


@pytest.mark.parametrize("thousands, inside", [(1001, 0), (999, 1000)])
def test_download_of_too_many_files_is_refused(judge, thousands, inside):
    download = gzip.compress(tarfile.TarInfo(".a").tobuf() * 1000) * thousands
    download += tarred({"20230101.zip": zipped({str(n): "" for n in range(inside)})})
    assert "more than 1,000,000 files" in refusal(judge, download, memory_mb=300)


def test_download_that_unpacks_to_too_much_is_refused(judge):
    """The members only claim their size, so nothing large is written even if the limit fails."""
    data = bytearray(zipped({f"{20230000 + n}.c": RIGHT for n in range(513)}))
    for entry in re.finditer(b"PK\1\2", bytes(data)):
        struct.pack_into("<I", data, entry.start() + 24, 16 << 20)
    for entry in re.finditer(b"PK\3\4", bytes(data)):
        struct.pack_into("<I", data, entry.start() + 22, 16 << 20)
    assert "unpack to more than 8" in refusal(judge, bytes(data), memory_mb=300)
