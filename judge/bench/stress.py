"""Usage: stress.py BUILD

Judges a mixed batch 20 times with -j8 beside 4 busy loops on 2 cores. Fails if a verdict changes.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from workbench import ENDLESS, Workbench

ROUNDS = 20
HEAD = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>\n"
# Each loop ends by itself once its parent has gone.
BUSY = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"


def spin(share: float) -> str:
    return f"while (clock() < {share} * CLOCKS_PER_SEC / 4) for (volatile int i = 0; i < 9999; i++);"


# The limit is 250 ms.
PROGRAMS = [
    ("AC", ""),
    ("AC", spin(0.5)),
    ("AC", spin(0.9)),
    ("AC", "usleep(300000);"),
    ("AC", "for (int i = 0; i < 100; i++) fprintf(stderr, \"%9999d\", i);"),
    ("AC", "memset(malloc(16 << 20), 1, 16 << 20);"),
    ("TLE", spin(1.2)),
    ("TLE", "sleep(30);"),
    ("WA", "return 0;"),
    ("PE", 'printf(" ");'),
    ("MLE", "for (int i = 0; i < 999; i++) *(char *)malloc(1 << 20) = 1;"),
    ("OLE", 'for (;;) puts("3");'),
    ("RE", "abort();"),
    ("CE", "oops"),
]


def main(build: str) -> int:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    sources = [f'{HEAD}int main(void) {{ {body} puts("3"); }}\n' for _, body in PROGRAMS] + [ENDLESS]
    expected = [verdict for verdict, _ in PROGRAMS] + ["TLE"]
    # In sessions of their own, as other programs are: the scheduler may share time by session.
    loops = [subprocess.Popen([sys.executable, "-c", BUSY], start_new_session=True) for _ in range(4)]
    changed = 0
    try:
        with tempfile.TemporaryDirectory() as folder:
            bench = Workbench(Path(build), Path(folder))
            for number, source in enumerate(sources):
                bench.write(f"class/{number}.c", source)
            for number in range(2):
                bench.write(f"tests/{number}.in", f"{number}\n")
                bench.write(f"tests/{number}.out", "3\n")
            options = ["-j8", "--time-limit", "250ms", "--no-cache", "--no-explain", "--format", "json"]
            for number in range(1, ROUNDS + 1):
                timing = bench.judge("run", "tests", "class", *options, status=1)
                found = timing.verdicts()
                changed += found != expected
                print(f"round {number}: {timing.seconds:.1f} s, {'same' if found == expected else found}", flush=True)
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
    print(f"{ROUNDS - changed} passed, {changed} failed")
    return int(changed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
