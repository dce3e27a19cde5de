"""The three ways to install, each from a clone of the last commit that is then deleted.

`make install-test` runs this file; its name keeps it out of `make test`, as it may build everything.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from harness import JUDGE, ROOT, write

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
OUTSIDE_MAKE = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
HAS_DPKG = shutil.which("dpkg-shlibdeps")
SOLUTION = (ROOT / "solutions/guohezu/ac/table.c").read_text()


def call(*command, **more):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, **{"env": OUTSIDE_MAKE, **more}
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def files_under(folder):
    return sorted(str(p.relative_to(folder)) for p in folder.rglob("*") if not p.is_dir())


@pytest.fixture(scope="module")
def top():
    """pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory(prefix="judge install ") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def lend_objects(clone):
    """With no source uncommitted, the clone has the very ones that JUDGE was built from."""
    if call("git", "-C", ROOT, "status", "--porcelain", "Makefile", "judge").stdout:
        return
    for part in "obj", "embedded":
        shutil.copytree(JUDGE.parent / part, clone / "build" / part)
    now = time.time()
    for path in (clone / "build").rglob("*"):
        os.utime(path, (now, now))


@pytest.fixture(scope="module")
def built(top):
    """A strict umask must not make what is installed unreadable."""
    with tempfile.TemporaryDirectory() as clone:
        call("git", "clone", "-q", ROOT.as_uri(), clone)
        lend_objects(Path(clone))
        make = ["make", "-C", clone, "BUILD=build", f"PACKAGES={top}/packages"]
        call(*make, "install", f"PREFIX={top}/prefix", umask=0o077)
        call(*make, "install", f"DESTDIR={top}/stage", "PREFIX=/opt/j")
        call(*make, "portable", *(["deb"] if HAS_DPKG else []), umask=0o077)
    return top


@pytest.fixture(scope="module")
def from_clone(built):
    return built / "prefix"


@pytest.fixture(scope="module")
def from_deb(built):
    if not HAS_DPKG:
        pytest.skip("needs dpkg-dev")
    (package,) = built.glob("packages/*.deb")
    root = built / "root"
    write(root / "var/lib/dpkg/status", "")
    call("dpkg", f"--root={root}", f"--log={root}/log", "--force-depends,not-root,bad-path", "-i", package)  # fmt: skip
    return root / "usr"


@pytest.fixture(scope="module")
def from_tarball(built):
    (tarball,) = built.glob("packages/*.tar.gz")
    call("tar", "-xf", tarball, "-C", built)
    return built / tarball.name.removesuffix(".tar.gz")


@pytest.fixture(params=["from_clone", "from_deb", "from_tarball"])
def prefix(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def student(top):
    """Calls a judge as an ordinary user, through a link on PATH, in a folder of their own."""
    home = Path(tempfile.mkdtemp(dir=top))
    home.chmod(0o777)

    def run(prefix, *arguments, **env):
        if not (home / "judge").exists():
            (home / "judge").symlink_to(prefix / "bin/judge")
        env = {"PATH": f"{home}:/usr/bin:/bin", "HOME": str(home), **env}
        return call("judge", *arguments, cwd=home, env=env, **NOBODY)

    run.home = home
    return run


def test_an_ordinary_user_judges_a_file_anywhere(prefix, student):
    write(student.home / "mine.c", ("// 过河卒\n" + SOLUTION).encode("gbk"))
    done = student(prefix, "run", "guohezu", "mine.c", "--format", "json")
    assert [one["verdict"] for one in json.loads(done.stdout)["submissions"]] == ["AC"]


def test_the_shipped_data_and_solutions_are_whole(prefix, student):
    student(prefix, "gen", "guohezu", "--check")
    assert "int-sum.c" in student(prefix, "check", "a-plus-b").stdout


def test_the_manual_and_completions_are_installed(prefix):
    assert list(prefix.glob("share/man/man1/judge.1*"))
    call("bash", "-n", prefix / "share/bash-completion/completions/judge")
    assert next(prefix.glob("share/zsh/*/_judge")).read_text().startswith("#compdef judge")


def test_the_tarball_loads_no_library_of_the_system(from_tarball, student):
    write(student.home / "mine.c", SOLUTION.encode("utf-16"))
    log = student(from_tarball, "run", "guohezu", "mine.c", LD_DEBUG="libs").stderr
    loaded = re.findall(r"calling init: (.*)", log[log.index(f"{from_tarball}/lib/") :])
    assert f"{from_tarball}/lib/gconv/UTF-16.so" in loaded
    assert [path for path in loaded if not path.startswith(str(from_tarball))] == []


def test_the_package_depends_on_what_it_needs(from_deb, built):
    depends = call("dpkg-deb", "-f", *built.glob("packages/*.deb"), "Depends").stdout
    assert {"gcc", "libc6-dev", "libseccomp2"} <= set(re.split(r"[ ,\n]", depends))


def test_destdir_holds_the_same_tree(from_clone, built):
    assert files_under(built / "stage") == [f"opt/j/{file}" for file in files_under(from_clone)]


def test_uninstall_leaves_only_what_others_put_there(built):
    write(built / "again/share/judge/problems/own/problem.yaml", "")
    shutil.copytree(built / "stage/opt/j", built / "again", dirs_exist_ok=True)
    call("make", "-C", ROOT, "uninstall", f"PREFIX={built}/again")
    assert files_under(built / "again") == ["share/judge/problems/own/problem.yaml"]
