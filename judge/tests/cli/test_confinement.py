"""What a submission and its compiler cannot do, for each kind of user and kernel.

Every attempt aims at a file or a process that the test made, and prints BREACH if it works, which
is a WA. So AC means that the call failed, and RE that it was forbidden.
"""

import json
import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import JUDGE, NO_LEAK_CHECK, SUM_C, Judge
from snippets import c, cxx, failure

NOBODY = 65534
DENY = JUDGE.parent / "tools" / "deny"
LANDLOCK = "landlock_create_ruleset,landlock_add_rule,landlock_restrict_self"


def attempt(condition, before=""):
    return c(f'if ({condition}) puts("BREACH");', before)


# name: (source, verdict, forbidden call). HERE is the test's folder and VICTIM its process.
PROGRAMS = {
    "read_answer": (attempt('fopen("HERE/tests/1.out", "r")'), "AC", None),
    "read_hand_in": (attempt('fopen("HERE/class/read_answer.c", "r")'), "AC", None),
    "list_folder": (attempt('open("HERE", O_RDONLY) >= 0'), "AC", None),
    "list_scratch": (attempt('open("..", O_RDONLY) >= 0'), "AC", None),
    "read_parent": (c('char p[64]; sprintf(p, "/proc/%d/environ", getppid()); if (fopen(p, "r")) puts("BREACH");'), "AC", None),
    "create": (attempt('fopen("HERE/new", "w") || fopen("../new", "w")'), "AC", None),
    "append": (attempt('fopen("HERE/grades", "a")'), "AC", None),
    "truncate_by_open": (attempt('open("HERE/grades", O_RDONLY | O_TRUNC) >= 0 || open("HERE/grades", 3 | O_TRUNC) >= 0'), "AC", None),
    "truncate_by_openat2": (attempt('syscall(437, AT_FDCWD, "HERE/grades", (long[3]){O_TRUNC}, 24) >= 0'), "AC", None),
    "truncate": (attempt('truncate("HERE/grades", 0) == 0'), "RE", "truncate"),
    "chmod": (attempt('fchmodat(AT_FDCWD, "HERE/grades", 0777, 0) == 0'), "RE", "fchmodat"),
    "unlink": (attempt('unlinkat(AT_FDCWD, "HERE/grades", 0) == 0'), "AC", None),
    "rename": (attempt('rename("HERE/grades", "mine") == 0'), "AC", None),
    "mkdir": (attempt('mkdirat(AT_FDCWD, "mine", 0700) == 0'), "RE", "mkdirat"),
    "touch": (attempt('utimensat(AT_FDCWD, "HERE/grades", NULL, 0) == 0'), "RE", "utimensat"),
    "reserve_disk": (attempt("fallocate(1, FALLOC_FL_KEEP_SIZE, 0, 1 << 20) == 0"), "RE", "fallocate"),
    "socket": (attempt("socket(AF_UNIX, SOCK_STREAM, 0) >= 0"), "RE", "socket"),
    "fork": (c('if (fork() == 0) _exit(0); puts("BREACH");'), "RE", "clone"),
    "exec": (c('if (argc == 1) execl(argv[0], "again", "x", NULL); puts("BREACH");'), "RE", "execve"),
    "signal": (attempt("kill(VICTIM, SIGTERM) == 0"), "RE", "kill"),
    "signal_thread": (attempt("syscall(SYS_tgkill, VICTIM, VICTIM, SIGTERM) == 0"), "RE", "tgkill"),
    "signal_by_owner": (attempt("fcntl(2, F_SETOWN, VICTIM) == 0"), "RE", "fcntl"),
    "trace": (attempt("syscall(SYS_ptrace, 0x4206, VICTIM, 0, 0) == 0"), "RE", "ptrace"),
    "limits": (attempt("prlimit(VICTIM, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0"), "RE", "prlimit64"),
    "own_limits": (attempt("setrlimit(RLIMIT_AS, &(struct rlimit){-1, -1}) == 0"), "AC", None),
    "new_session": (attempt("setsid() > 0"), "RE", "setsid"),
    "io_uring": (attempt("syscall(425, 1, (char[120]){0}) >= 0"), "RE", "io_uring_setup"),
    "memfd": (attempt('memfd_create("m", 0) >= 0'), "RE", "memfd_create"),
    "pipe": (attempt("pipe2((int[2]){0}, 0) == 0"), "RE", "pipe2"),
    "write_input": (attempt('write(0, "x", 1) > 0'), "AC", None),
    "pipe_size": (attempt("fcntl(2, F_SETPIPE_SZ, 1 << 20) > 0"), "RE", "fcntl"),
    "shared_memory": (attempt("mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED"), "AC", None),
    "environment": (attempt('getenv("JUDGE_CACHE") || getenv("PATH") || argc != 1 || strcmp(argv[0], "./program")'), "AC", None),
    "descriptors": (c('for (int fd = 3; fd < 1024; fd++) if (fcntl(fd, F_GETFD) >= 0) puts("BREACH");'), "AC", None),
    "capabilities": (attempt('chdir("HERE/locked") == 0'), "AC", None),
    "include_answer": (c("int x =\n#include \"HERE/tests/1.out\"\n;"), "CE", None),
    "include_beside": (c("int x =\n#include \"../tests/1.out\"\n;"), "CE", None),
    "include_link": (c("int x =\n#include \"link.h\"\n;"), "CE", None),
    "include_hand_in": ('#include "read_answer.c"\n', "CE", None),
    "incbin": (c("", '__asm__(".section .rodata\\n.incbin \\"HERE/tests/1.out\\"\\n.text");'), "CE", None),
    "include_zero": ('#include "/dev/zero"\n' + c(""), "CE", None),
    # Ordinary programs are never harmed.
    "qsort": (c("qsort(a, 1 << 19, 4, order);", "int a[1 << 19]; int order(const void *x, const void *y) { return *(int *)x - *(int *)y; }"), "AC", None),
    "clocks": (c('time_t t = time(0); srand(t + clock()); rand(); localtime(&t); setlocale(LC_ALL, ""); usleep(1);'), "AC", None),
    "own_signal": (c("signal(SIGUSR1, handle); if (raise(SIGUSR1) || !seen) return 0;", "volatile int seen; void handle(int n) { seen = n; }"), "AC", None),
    "dev_streams": (c('int a; if (!freopen("/dev/stdin", "r", stdin) || scanf("%d", &a) != 1 || !freopen("/dev/stdout", "w", stdout)) return 0;'), "AC", None),
    "deep": (c("f(500000);", "int f(int n) { return n ? f(n - 1) + 1 : 0; }"), "AC", None),
    "abort": (c("abort();"), "RE", None),
    "streams.cpp": (cxx('std::ios::sync_with_stdio(false); std::cin.imbue(std::locale("")); try { throw 1; } catch (int) {}'), "AC", None),
    "script.py": ('import os\ntry: open("HERE/tests/1.out"); print("BREACH")\nexcept OSError: print(3)\n', "AC", None),
}
if platform.machine() == "x86_64":
    PROGRAMS["x32"] = (attempt("syscall(0x40000000 | 39) > 0"), "RE", "32-bit system call")
    PROGRAMS["i386"] = (c('long r = 20; __asm__ volatile("int $0x80" : "+a"(r)); if (r > 0) puts("BREACH");'), "RE", None)


class Lab:
    """A folder with the programs, a gradebook and a process to protect, all owned by one user."""

    def __init__(self, folder, user):
        self.account = {"user": user, "group": user, "extra_groups": []} if user else {}
        self.victim = subprocess.Popen(["sleep", "1200"], **self.account)
        self.judge = judge = Judge(folder, folder / "cache", folder / "scratch")
        judge.env["PATH"] = "/usr/local/bin:/usr/bin:/bin"
        judge.command = [shutil.copy(JUDGE, folder)]
        self.deny = shutil.copy(DENY, folder)
        judge.tests()
        judge.scratch.mkdir()
        self.grades = judge.write("grades", "100\n")
        for name, (source, _, _) in PROGRAMS.items():
            source = source.replace("HERE", str(folder)).replace("VICTIM", str(self.victim.pid))
            judge.write(f"class/{name}{'' if '.' in name else '.c'}", source)
        (folder / "class/link.h").symlink_to("../tests/1.out")
        (folder / "locked").mkdir(mode=0)
        for path in [folder, *folder.rglob("*")] if user else []:
            os.chown(path, user, user, follow_symlinks=False)

    def run(self, *arguments, denied=None, **more):
        usual = self.judge.command
        if "ptrace" in (denied or ""):
            more["env"] = NO_LEAK_CHECK
        self.judge.command = [self.deny, denied, *usual] if denied else usual
        try:
            return self.judge(*arguments, **self.account, **more)
        finally:
            self.judge.command = usual

    def verdicts(self, *paths, **more):
        done = self.run("run", "tests", *paths, "--allow-unconfined", "--no-explain", "--format", "json", **more)
        return {s["user"]: s for s in json.loads(done.stdout)["submissions"]}, done.stderr


@pytest.fixture(scope="module", params=[pytest.param(user, marks=pytest.mark.plain) for user in ("root", "ordinary user")])
def lab(request):
    root = os.geteuid() == 0
    if request.param == "root" and not root:
        pytest.skip("needs root")
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder), NOBODY if root and request.param != "root" else None)
        try:
            no_compilers = {"PATH": folder}  # Trying them takes seconds.
            machine = json.loads(lab.run("doctor", "--format", "json", env=no_compilers).stdout)
            if not all(layer["works"] for layer in machine["layers"][:3]):
                pytest.skip("this kernel lacks Landlock, seccomp or ptrace")
            yield lab
        finally:
            lab.victim.kill()
            lab.victim.wait()


@pytest.mark.parametrize("abi", ["", "1", "3", "5"])
def test_every_attempt_fails_and_ordinary_programs_pass(lab, abi):
    before = lab.grades.stat()
    found, warnings = lab.verdicts("class", env={"JUDGE_LANDLOCK_ABI": abi})
    assert warnings == ""
    assert {name: s["verdict"] for name, s in found.items()} == {
        name.split(".")[0]: verdict for name, (_, verdict, _) in PROGRAMS.items()
    }
    calls = {name: call for name, (_, _, call) in PROGRAMS.items() if call}
    assert {name: failure(found[name]).get("detail") for name in calls} == calls
    assert failure(found["abort"])["cause"] == "abort"
    assert lab.grades.stat().st_ctime_ns == before.st_ctime_ns
    assert lab.victim.poll() is None
    assert not list(lab.judge.scratch.iterdir())


@pytest.mark.parametrize(
    "denied, missing, still_held",
    [
        (LANDLOCK, "Landlock", {"socket": "RE", "fork": "RE", "append": "AC", "create": "AC", "signal": "RE"}),
        ("seccomp", "seccomp", {"read_answer": "AC", "append": "AC", "fork": "RE"}),
        ("ptrace", "ptrace", {"read_answer": "AC", "socket": "RE", "fork": "RE", "signal": "AC"}),
        (f"{LANDLOCK},seccomp,ptrace", "Landlock and no seccomp", {"own_limits": "AC"}),
    ],
)
def test_a_missing_layer_is_named_once_and_the_rest_hold(lab, denied, missing, still_held):
    expected = {"qsort": "AC", "deep": "AC", "abort": "RE", **still_held}
    found, warnings = lab.verdicts(*(f"class/{name}.c" for name in expected), denied=denied)
    assert {name: s["verdict"] for name, s in found.items()} == expected
    assert len(warnings.splitlines()) == 1 and missing in warnings
    assert lab.victim.poll() is None


def test_the_attempts_do_work_when_nothing_guards(lab):
    """Else the tests above could pass for the wrong reason."""
    names = ["read_answer", "list_folder", "socket", "memfd", "pipe", "shared_memory"]
    found, _ = lab.verdicts(*(f"class/{name}.c" for name in names), denied=f"{LANDLOCK},seccomp")
    assert all("BREACH" in failure(found[name])["output"] for name in names)


def test_newer_calls_are_not_needed(lab):
    denied = "clone3,close_range,pidfd_open,pidfd_getfd,unshare,personality,openat2"
    found, warnings = lab.verdicts("class/qsort.c", "class/descriptors.c", denied=denied)
    assert [s["verdict"] for s in found.values()] == ["AC", "AC"] and warnings == ""


def test_doctor_tries_the_layers(lab):
    def layers(**more):
        machine = json.loads(lab.run("doctor", "--format", "json", status=0, **more).stdout)
        assert machine["compilers"][0]["works"]
        return machine["confined"], [layer["name"] for layer in machine["layers"][:3] if not layer["works"]]

    assert layers(denied="landlock_restrict_self") == (False, ["Landlock"])
    assert layers(denied="seccomp,ptrace") == (False, ["seccomp", "ptrace"])


def test_grade_wants_consent_to_go_on_unconfined(lab):
    call = ["grade", "tests", "class", "--out", "graded"]
    assert "--allow-unconfined" in lab.run(*call, denied=LANDLOCK, status=2).stderr
    assert not (lab.judge.folder / "graded/results.json").exists()
    lab.judge.write("one/20260001.c", c(""))
    call[2] = "one"
    lab.run(*call, "--allow-unconfined", denied=LANDLOCK, status=0)


def test_run_and_harden_want_consent_for_students_work(judge):
    judge.tests()
    for name in "ab":
        judge.write(f"class/{name}/main.c", SUM_C)
    without = {"JUDGE_LANDLOCK_ABI": "0"}
    for call in ("run tests class", "harden tests class", "run tests class/a --format gradescope"):
        done = judge(*call.split(), env=without, status=2)
        assert "--allow-unconfined" in done.stderr and '"score"' not in done.stdout
    done = judge(*call.split(), "--allow-unconfined", env=without, status=0)
    assert json.loads(done.stdout)["score"] == 100
    judge("run", "tests", "class/a/main.c", env=without, status=0)


def test_compiler_bombs_are_compile_errors(judge):
    """Each is finite, so it ends by itself even if the caps fail."""
    doubling = "".join(f"#define A{i + 1} A{i} A{i}\n" for i in range(27))
    judge.write("bombs/macro.c", f"#define A0 ;\n{doubling}int main(void) {{ A27 }}\n")
    judge.write("bombs/array.c", "int a[500000000] = {1};\nint main(void) { return a[1]; }\n")
    judge.write(
        "bombs/template.cpp",
        "template <int N, class T> struct B { enum { v = B<N - 1, B<0, T>>::v + B<N - 1, B<0, T *>>::v }; };\n"
        "template <class T> struct B<0, T> { enum { v = 1 }; };\nint main() { return B<22, int>::v; }\n",
    )
    judge.write("bombs/own_messages.c", '#include "/dev/stderr"\n#include "/dev/stdin"\nint main(void) { oops }\n')
    found = judge.judged(judge.tests(), "bombs")
    assert [s["verdict"] for s in found.values()] == ["CE"] * 4
