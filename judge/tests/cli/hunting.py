"""A small problem for the tests of hunt and harden: read n, print 2n."""

HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in "assert errno fenv stdio stdlib string time unistd".split()
)


def program(body="", top=""):
    """A C program that reads `n`, runs `body`, and prints `answer`, which starts out right."""
    return (
        f"{HEADERS}{top}\nint main(int argc, char **argv, char **envp) {{\n"
        f'int n; scanf("%d", &n); long long answer = 2LL * n;\n{body}\n'
        'printf("%lld\\n", answer); return 0; }\n'
    )


def doubling(judge, most=300, more="", tests="tests:\n  - group: samples\n    cases: [7]\n"):
    judge.write("double/reference.c", program())
    return judge.write(
        "double/problem.yaml",
        "reference: reference.c\nrules: {base: shuoj, flags: {C: -std=gnu11}}\n"
        f"input:\n  lines: [n]\n  values: {{n: 1..{most}}}\n{more}{tests}",
    )


def hunt(judge, source, *options, name="mine.c", problem="double", **more):
    judge.write(name, source)
    return judge.json("hunt", problem, name, "--no-explain", *options, **more)
