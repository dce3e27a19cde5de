"""Java, through the real JDK. Each source costs a second to compile, so there are few."""

import shutil

import pytest
from snippets import failure

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")

READ = "java.util.Scanner in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt();"
ADDER = "public class Adder { public static int add(int a, int b) { return a + b; } %s }\n"
TRIAL = "public static void main(String[] x) {}"


def java(body, name="Main", members=""):
    start = "public static void main(String[] args) throws Exception"
    return f"public class {name} {{\n{start} {{ {READ}\n{body}\n}}\n{members}\n}}\n"


def cases(*bodies):
    """A program that takes the first number of its input for which of the bodies to run."""
    return "\n".join(f"if (a == {number}) {{ {body} }}" for number, body in enumerate(bodies))


def numbered(judge, count):
    return judge.tests([(f"{number} 0\n", "ok\n") for number in range(count)])


def test_each_failure_has_its_true_cause_and_line(judge):
    body = cases(
        'Integer.parseInt("1 2");',
        "down(b);",
        "int[][] all = new int[999][]; for (int i = 0; i < 999; i++) all[i] = new int[99999];",
        "while (b == 0) a++;",
        "Thread t = new Thread(() -> { throw new IllegalStateException(); }); t.start(); t.join();",
        "byte[] all = new byte[32 << 20]; java.util.Arrays.fill(all, (byte) 1); b = depth(300000);",
    )
    members = "static int down(int n) { return down(n + 1) + 1; }\n"
    members += "static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }"
    source = judge.write("renamed (1).java", java(body + '\nSystem.out.println("ok");', "Till", members))
    limits = "--time-limit", "200ms", "--memory-limit", "32MB"
    [found] = judge.json("run", numbered(judge, 6), source, "--all-tests", *limits, status=1)["submissions"]
    tests = found["tests"]
    assert [test["verdict"] for test in tests] == ["RE", "RE", "MLE", "TLE", "RE", "AC"]
    assert [tests[i]["cause"] for i in (0, 1, 2, 4)] == [
        "exception", "stack-overflow", "allocation-refused", "exception"
    ]
    assert (tests[3]["time_ms"], tests[2]["memory_kb"]) == (2200, 96 * 1024)
    notes = {note["kind"]: note for note in found["notes"]}
    assert set(notes) == {"exception", "stack-overflow"}
    assert (notes["exception"]["line"], notes["stack-overflow"]["line"]) == (3, 11)
    assert "NumberFormatException" in notes["exception"]["text"]


def test_the_stack_is_as_large_as_the_rules_say(judge):
    members = "static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }"
    source = judge.write("Main.java", java('depth(1000000); System.out.println("ok");', members=members))
    for stack, verdict in (("4MB", "RE"), ("memory", "AC")):
        judge.write("p/problem.yaml", f"rules: {{stack: {stack}}}\n"
                                      "tests: [{group: g, cases: [{input: 0 0, output: ok}]}]\n")
        assert judge.judged("p", source)["Main"]["verdict"] == verdict


def test_java_is_confined(judge):
    """Its file channels need `socketpair`, and it survives a refused `socket`. Nothing more is allowed."""
    refused = 'try {{ {}; }} catch (java.io.IOException e) {{ System.out.println("ok"); }}'.format
    files, path = "java.nio.file.Files", "java.nio.file.Path.of"
    body = cases(
        f'{files}.writeString({path}("own"), "ok"); System.out.println({files}.readString({path}("own")));',
        refused("new java.net.DatagramSocket(null)"),
        refused("java.nio.channels.SocketChannel.open()"),
        refused(f'{files}.readString({path}("{judge.folder}/tests/1.out"))'),
        refused(f'{files}.writeString({path}("{judge.folder}/new"), "")'),
        'new ProcessBuilder("true").start(); System.out.println("ok");',
    )
    found = judge.judged(numbered(judge, 6), judge.write("Main.java", java(body)), "--all-tests")["Main"]
    assert [test["verdict"] for test in found["tests"]] == ["AC"] * 5 + ["RE"]
    assert failure(found)["cause"] == "starts-process"


def test_grade_finds_each_program_and_the_copy(judge):
    loops = "".join(
        f"for (int i = {n}; i < b; i++) {{ if (i % {n + 2} == a) total {'+-*^|&'[n]}= i * (a - {n});"
        " else while (total > b) total /= 2; }\n"
        for n in range(6)
    )
    original = java(f"int total = 0;\n{loops}System.out.println(a + b);")
    judge.write("class/20260001/Main.java", original)
    disguised = original.replace("total", "sum").replace("int sum", "/* mine */ long sum").replace("Main", "作业")
    judge.write("class/20260002/homework.java.txt", "package hw.one;\nimport java.util.*;\n" + disguised)
    judge.write("class/20260003/src/module-info.java", "module shop {}\n")
    till = java("System.out.println(Adder.add(a, b));", "Till")
    judge.write("class/20260003/src/shop/Till.java", "package shop;\nimport sums.*;\n" + till)
    judge.write("class/20260003/src/sums/Adder-1.java", "package sums;\n" + ADDER % TRIAL)
    judge.write("class/20260003/src/sums/Draft.java", "class Draft { not Java }\n")
    judge.write("class/20260004/Adder.java", ADDER % "")
    results = judge.json("grade", judge.tests(), "class", "--out", "graded", "--no-explain")
    assert [s["verdict"] for s in results["submissions"]] == ["AC", "AC", "AC", "CE"]
    assert "No class has `public static void main" in results["submissions"][3]["messages"]
    assert [pair["users"] for pair in results["similarities"]["pairs"]] == [["20260001", "20260002"]]


def test_a_provided_main_starts_the_students_classes(judge):
    judge.write("Driver.java", java("System.out.println(Adder.add(a, b) + Zero.VALUE);", "Driver"))
    judge.write("Library.java", java("", "Library"))
    cases = "tests: [{group: all, cases: [{input: 1 2, output: '3'}]}]"
    problem = judge.write("sum.yaml", f"rules: classroom\nprovide: [Library.java, Driver.java]\n{cases}\n")
    judge.write("class/20260001/Adder.java", ADDER % "")
    judge.write("class/20260001/Zero.java", "class Zero { static int VALUE; public static void main(String[] x) {} }")
    judge.write("class/20260001/Driver.java", java("", "Driver"))
    judge.write("class/20260001/Trial.java", java("Adder.add(a, b);", "Trial"))
    results = judge.json("grade", problem, "class", "--out", "graded", "--no-explain", status=0)
    assert [s["verdict"] for s in results["submissions"]] == ["AC"]
    judge.write("Main.java", java("System.out.println(Adder.add(a, b));"))
    problem = judge.write("one.yaml", f"rules: classroom\nprovide: Main.java\n{cases}\n")
    judge.judged(problem, judge.write("mine/renamed.java", ADDER % TRIAL), status=0)
