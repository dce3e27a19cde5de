"""A class of different first-year C programs for one exercise, with the mistakes that such classes make.

A program takes one way of writing each step, inline or as a function, and its own names and layout.
In a step, `@WA{right}{wrong}` marks a mistake and the verdict that it earns.
"""

import itertools
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import Template

# Of each hundred students.
VERDICTS = ["AC"] * 50 + ["WA"] * 34 + ["PE"] * 8 + ["RE"] * 5 + ["TLE"] * 3
MISTAKE = re.compile(r"@(\w+)\{(.*?)\}\{(.*?)\}")

PROBLEM = """\
title: Exam marks
time_limit: 1s
rules: shuoj
reference: reference.c
testdata: data
input: {lines: [n, "a[n]"], values: {n: 1..100, a: 0..100}}
tests:
  - group: marks
    cases:
      - "5\\n70 45 88 60 91\\n"
      - "1\\n0\\n"
      - "4\\n100 59 60 3\\n"
      - "6\\n90 80 70 60 50 41\\n"
      - "3\\n7 7 7\\n"
    random: 15
"""

READ = [
    'for ($i = 0; $i < $n; $i++)\n\tscanf("%d", @RE{&}{}$a[$i]);',
    '$i = @WA{0}{1};\nwhile ($i < $n) {\n\tscanf("%d", @RE{&}{}$a[$i]);\n\t@TLE{$i++;}{}\n}',
    'for ($i = 1; $i @WA{<=}{<} $n; $i++) {\n\tint x = 0;\n\tscanf("%d", @RE{&}{}x);\n\t$a[$i - 1] = x;\n}',
]
HIGHEST = [
    'int $top = $a[0];\nfor ($i = 1; $i < $n; $i++)\n\tif ($a[$i] @WA{>}{<} $top)\n\t\t$top = $a[$i];\n'
    'printf("Highest: %d\\n", $top);',
    "int $top = 0;\nfor ($i = @WA{0}{1}; $i < $n; $i++)\n\t$top = $a[$i] > $top ? $a[$i] : $top;\n"
    'printf("@WA{Highest}{highest}: %d\\n", $top);',
    "int at = 0;\nfor ($i = 1; $i < $n; $i++) {\n\tif ($a[$i] > @WA{$a[at]}{at})\n\t\tat = $i;\n}\n"
    'printf("Highest:@PE{ }{}%d\\n", @WA{$a[at]}{at});',
    "int $top = -1;\n$i = $n;\nwhile ($i > 0) {\n\t$i--;\n\tif ($top < $a[$i])\n\t\t$top = @WA{$a[$i]}{$i};\n}\n"
    'printf("Highest: %d@PE{}{ }\\n", $top);',
]
AVERAGE = [
    'int $sum = 0;\nfor ($i = 0; $i < $n; $i++)\n\t$sum @WA{+=}{=} $a[$i];\n'
    'printf("Average: %.2f\\n", @WA{(double)$sum / $n}{(double)($sum / $n)});',
    'double $sum = 0;\nfor ($i = 0; $i < @WA{$n}{$n - 1}; $i++)\n\t$sum = $sum + $a[$i];\n'
    'printf("Average: @WA{%.2f}{%f}\\n", $sum / $n);',
    "long $sum = @WA{0}{1};\n$i = 0;\ndo {\n\t$sum += $a[$i];\n} while (++$i < $n);\n"
    "double mean = $sum @WA{* 1.0 }{}/ $n;\n"
    'printf("Average: %.2f\\n@PE{}{\\n}", mean);',
]
PASSED = [
    'int $count = 0;\nfor ($i = 0; $i < $n; $i++)\n\tif ($a[$i] @WA{>=}{>} 60)\n\t\t$count++;\n'
    'printf("Passed@WA{:}{} %d\\n", $count);',
    "int $count = $n;\n$i = 0;\nwhile ($i < $n) {\n\tif ($a[$i] < @WA{60}{50})\n\t\t$count--;\n\t@TLE{$i++;}{}\n}\n"
    'printf("Passed: %d\\n", $count);',
    "int $count = 0;\nfor ($i = 0; $i < $n; $i++) {\n\tif ($a[$i] <= 59)\n\t\t@WA{continue}{break};\n\t$count += 1;\n"
    "}\n"
    'printf("Passed: %d@PE{\\n}{ }", $count);',
]
SORT = [
    "for ($i = 0; $i < $n - 1; $i++)\n\tfor (int j = @WA{0}{$i}; j < $n - 1 - $i; j++)\n"
    "\t\tif ($a[j] @WA{>}{<} $a[j + 1]) {\n"
    "\t\t\tint t = $a[j];\n\t\t\t$a[j] = $a[j + 1];\n\t\t\t$a[j + 1] = @WA{t}{$a[j]};\n\t\t}",
    "for ($i = 0; $i < $n; $i++) {\n\tint least = @WA{$i}{0};\n\tfor (int j = $i + 1; j < $n; j++)\n"
    "\t\tif ($a[j] < $a[@WA{least}{$i}])\n"
    "\t\t\tleast = j;\n\tint t = $a[$i];\n\t$a[$i] = $a[least];\n\t$a[least] = t;\n}",
    "for ($i = 1; $i < $n; $i++) {\n\tint key = $a[$i], j = $i - 1;\n\twhile (j @WA{>=}{>} 0 && $a[j] > key) {\n"
    "\t\t$a[j + 1] = $a[j];\n\t\t@TLE{j--;}{}\n\t}\n\t$a[j + 1] = key;\n}",
    "int seen[101] = {0}, next = 0;\nfor ($i = 0; $i < $n; $i++)\n\tseen[$a[$i]]++;\n"
    "for ($i = 0; $i @WA{<=}{<} 100; $i++)\n"
    "\t@WA{while}{if} (seen[$i]-- > 0)\n\t\t$a[next++] = $i;",
    "int swapped = 1;\nwhile (swapped) {\n\tswapped = 0;\n\tfor ($i = 1; $i < $n; $i++)\n"
    "\t\tif ($a[$i - 1] @TLE{>}{>=} $a[$i]) {\n"
    "\t\t\tint t = $a[$i];\n\t\t\t$a[$i] = $a[$i - 1];\n\t\t\t$a[$i - 1] = t;\n\t\t\t@WA{swapped = 1;}{}\n\t\t}\n}",
]
PRINT = [
    'for ($i = 0; $i < $n; $i++)\n\tprintf(@PE{$i ? " %d" : "%d"}{" %d"}, $a[$i]);\nprintf("\\n");',
    'for ($i = 0; $i < $n@WA{ - 1}{}; $i++)\n\tprintf("%d@PE{ }{\\n}", $a[$i]);\nprintf("%d\\n", $a[$n - 1]);',
    'printf("%d", $a[0]);\nfor ($i = 1; $i @WA{<}{<=} $n; $i++)\n\tprintf("@PE{ }{  }%d", $a[$i]);\nputchar(\'\\n\');',
]
STEPS = {"read_marks": READ, "highest": HIGHEST, "average": AVERAGE, "passed": PASSED, "sort": SORT, "show": PRINT}
NAMES = {
    "a": ["a", "marks", "score", "arr", "v"],
    "n": ["n", "N", "num", "size"],
    "i": ["i", "k", "idx"],
    "top": ["max", "best", "high"],
    "sum": ["sum", "total", "s"],
    "count": ["count", "cnt", "ok"],
}


@dataclass(frozen=True)
class Student:
    source: str
    verdict: str


def indented(text: str) -> str:
    return "".join(f"\t{line}\n" for line in text.splitlines())


def program(ways: Sequence[str], verdict: str, chance: random.Random) -> str:
    functions, body = "", ""
    for name, way in zip(STEPS, ways):
        if chance.random() < 0.35:
            functions += f"void {name}(int $a[], int $n) {{\n\tint $i;\n{indented(way)}}}\n\n"
            way = f"{name}($a, $n);"
        body += indented(way)
    start = f'\tint $n, $i, $a[{chance.choice([101, 105, 200, 1000])}] = {{0}};\n\tscanf("%d", &$n);\n'
    main = f"int main({chance.choice(['', 'void'])}) {{\n{start}{body}\treturn 0;\n}}\n"
    text = f"#include <stdio.h>\n\n{functions}{main}"
    places = [found.start() for found in MISTAKE.finditer(text) if found[1] == verdict]
    made = chance.sample(places, min(len(places), chance.choice([1, 1, 2]) if verdict == "WA" else 1))
    text = MISTAKE.sub(lambda found: found[3 if found.start() in made else 2], text)
    text = Template(text).substitute({role: chance.choice(names) for role, names in NAMES.items()})
    return text.replace("\t", chance.choice(["\t", "  ", "    "]))


def students(count: int) -> list[Student]:
    """No two take the same ways. A smaller class is the start of a larger one."""
    chance = random.Random(1)
    unused = list(itertools.product(*STEPS.values()))
    chance.shuffle(unused)
    made = []
    for verdict in itertools.islice(itertools.cycle(chance.sample(VERDICTS, len(VERDICTS))), count):
        ways = next(ways for ways in unused if verdict == "AC" or f"@{verdict}{{" in "".join(ways))
        unused.remove(ways)
        made.append(Student(program(ways, verdict, chance), verdict))
    return made


def reference() -> str:
    return program([ways[0] for ways in STEPS.values()], "AC", random.Random(0))
