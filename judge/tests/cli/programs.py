"""Small programs for the problem "print a + b", by the verdict that each gets."""

from harness import SUM_C


def program(body):
    return (
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
        f'int main(void) {{ int a, b; scanf("%d %d", &a, &b);\n{body}\n}}\n'
    )


def busy_for(milliseconds):
    """Right, after using that much CPU time."""
    return program(
        f"while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)) for (volatile int i = 0; i < 9999; i++);"
        'printf("%d\\n", a + b);'
    )


AC = SUM_C
WA = program('printf("%d\\n", a - b);')
PE = program('printf("%d \\n", a + b);')
RE = program("return *(volatile int *)0;")
TLE = program("for (;;);")
CE = program("return missing;")
