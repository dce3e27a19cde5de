"""Runs a student's Python source as tracer.c runs a C one, and writes the same records.

A site is a line number. The judge appends a call of `trace` with the source.
"""
from __future__ import annotations

import ast
import io
import os
import signal
import sys
from collections import Counter
from types import FrameType
from typing import Any

FILE = "<student>"
PLAIN = (int, float, str, bool, type(None))
MOST_STEPS, BYTE, _, SECONDS, MICROSECONDS = map(int, os.environ["JUDGE_TRACE"].split())
MUTATORS = {"append", "pop", "add", "remove", "insert", "extend", "discard", "popleft", "appendleft"}


def record(*words: object) -> None:
    os.write(3, " ".join(map(str, words)).encode() + b"\n")


class Frame:
    """A loop or a call that is under way."""
    stack: list["Frame"] = []
    steps = 0
    site_steps: Counter[int] = Counter()
    repeats: Counter[tuple[int, tuple[int, ...]]] = Counter()

    def __init__(self, site: int, arguments: tuple[Any, ...] | None = None) -> None:
        self.site, self.arguments, self.first_step, self.turns = site, arguments, Frame.steps, 0
        self.state: object = None

    def __enter__(self) -> None:
        Frame.stack.append(self)
        if self.arguments is not None:
            step(self.site)

    def __exit__(self, *_: object) -> None:
        if Frame.stack:
            Frame.stack.pop()
        if self.arguments and Frame.steps - self.first_step > 4 and all(type(a) is int for a in self.arguments):
            Frame.repeats[self.site, self.arguments] += 1


def report() -> None:
    lasting = [frame for frame in Frame.stack if frame.first_step <= Frame.steps // 2]
    if not lasting:
        return
    frame = lasting[-1]
    busiest = Frame.site_steps.most_common(1) or [(0, 0)]
    record("loop", frame.site if frame.arguments is None else 0, frame.turns, *busiest[0])
    active = Counter(each.site for each in Frame.stack if each.arguments is not None)
    for site, count in active.items():
        if count > 1 and frame.turns < Frame.steps // 1000 and Frame.site_steps[site] > Frame.steps // 100:
            cases = [(repeats, case[1]) for case, repeats in Frame.repeats.items() if case[0] == site]
            repeats, arguments = max(cases, default=(0, ()))
            record("recursion", site, Frame.site_steps[site], repeats, 0, *arguments)


def stop(by_clock: int, _: object = None) -> None:
    report()
    record("stopped", by_clock)
    os._exit(0)


def step(site: int) -> None:
    Frame.steps += 1
    Frame.site_steps[site] += 1
    if Frame.steps >= MOST_STEPS:
        stop(0)
    if Frame.steps >= 1024 and Frame.steps & (Frame.steps - 1) == 0:
        report()


def turn(site: int, names: tuple[str, ...] | None) -> None:
    """`names` are all that a `while` loop depends on, if that is known."""
    frame = Frame.stack[-1] if Frame.stack else None
    if frame and frame.site == site:  # else a generator was left half way
        frame.turns += 1
        if names is not None and frame.turns % 1024 < 16:
            caller = sys._getframe(1)
            state = [caller.f_locals.get(name, caller.f_globals.get(name)) for name in names]
            if frame.turns % 1024 == 0:
                frame.state = state if all(isinstance(value, PLAIN) for value in state) else None
            elif state == frame.state:
                record("cycle", site)
                stop(0)
    step(site)


def names_behind(loop: ast.AST) -> tuple[str, ...] | None:
    nodes = list(ast.walk(loop))
    calls = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
    if not isinstance(loop, ast.While) or not set(calls) <= {"print", "len", "int", "str", "abs", "min", "max"}:
        return None
    counted = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    return tuple({node.id for node in nodes if isinstance(node, ast.Name) and node not in counted} - set(calls))


def depends_on_arguments_alone(function: ast.FunctionDef) -> bool:
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute) and node.attr in MUTATORS:
            return False
        if isinstance(node, ast.Assign) and function.name not in ast.unparse(node.value) and any(
                isinstance(part, (ast.Subscript, ast.Attribute)) for at in node.targets for part in ast.walk(at)):
            return False
        if isinstance(node, ast.AugAssign) and (isinstance(node.op, ast.Sub) or not isinstance(node.target, ast.Name)):
            return False
    return True


def statement(code: str, like: ast.AST) -> Any:
    made = ast.parse(code).body[0]
    for node in ast.walk(made):
        ast.copy_location(node, like)
    return made


class Instrumenter(ast.NodeTransformer):
    def visit_While(self, node: ast.While | ast.For) -> Any:
        names = names_behind(node)
        self.generic_visit(node)
        node.body.insert(0, statement(f"_judge_turn({node.lineno}, {names!r})", node))
        block = statement(f"with _judge_frame({node.lineno}): pass", node)
        block.body = [node]
        return block

    def visit_For(self, node: ast.For) -> Any:
        return self.visit_While(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        names = [each.arg for each in node.args.args] if depends_on_arguments_alone(node) else []
        record("function", node.lineno, node.name, *names)
        self.generic_visit(node)
        block = statement(f"with _judge_frame({node.lineno}, ({''.join(n + ',' for n in names)})): pass", node)
        block.body, node.body = node.body, [block]
        return node


class Output(io.RawIOBase):
    """Finds the line that writes the byte at BYTE."""
    written = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.written += len(data)
        if self.written > BYTE:
            frame: FrameType | None = sys._getframe()
            while frame and frame.f_code.co_filename != FILE:
                frame = frame.f_back
            record("printed", frame.f_lineno if frame else 0)
            os._exit(0)
        return len(data)


def trace(source: bytes) -> None:
    tree = ast.parse(source)
    if BYTE >= 0:
        output: Any = Output()
        sys.stdout = io.TextIOWrapper(output, encoding="utf-8", write_through=True)
    else:
        tree = Instrumenter().visit(tree)
    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS + MICROSECONDS / 1e6)
    names = {"__name__": "__main__", "_judge_frame": Frame, "_judge_turn": turn}
    try:
        exec(compile(tree, FILE, "exec"), names)
    except Exception as error:
        at = error.__traceback__
        while at:
            if at.tb_frame.f_code.co_filename == FILE:
                record("raised", at.tb_lineno)
            at = at.tb_next
        raise
