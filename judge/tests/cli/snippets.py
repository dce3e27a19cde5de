"""Tiny programs for a problem whose input is `1 2` and whose answer is 3."""

HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in "assert errno fcntl locale signal stdio stdlib string time unistd sys/mman sys/resource "
    "sys/socket sys/stat sys/syscall sys/wait".split()
)


def c(body, before=""):
    """Runs `body`, then prints the right answer."""
    return f'#define _GNU_SOURCE\n{HEADERS}{before}\nint main(int argc, char **argv) {{\n{body}\nputs("3");\n}}\n'


def cxx(body, headers="iostream"):
    includes = "".join(f"#include <{name}>\n" for name in headers.split())
    return f'{includes}int main() {{\n{body}\nstd::cout << 3 << std::endl;\n}}\n'


def spin(seconds):
    """A statement that uses this much CPU time, on any machine."""
    return f"while (clock() < {seconds} * CLOCKS_PER_SEC) for (volatile int i = 0; i < 9999; i++);"


def failure(submission):
    """The test that gave the verdict."""
    return next(test for test in submission["tests"] if test["verdict"] == submission["verdict"])
