"""Runs the rows of a trial file (see trial_file.h), each a whole Python source, in one process."""
import builtins
import io
import os
import signal
import struct
import sys
from types import CodeType, FrameType
from typing import Any, Optional, Tuple

FILE = 3
HEAD = struct.Struct("10I")
ROW = struct.Struct("12I")
FINISHED, FAILED, ENDLESS, CRASHED = range(4)
WORKING, PAUSED = 1, 2
STATE, DONE = -2, -1  # places in the head
REAL_OPEN = open


class Stopped(BaseException):
    """The run took too many steps."""


class Output(io.BytesIO):
    """It can be read after the program has closed it."""

    def close(self) -> None:
        pass


class Run:
    """One run. A step is a line, and so is a site."""

    def __init__(self, most_steps: int, reached_bytes: int) -> None:
        self.left = most_steps
        self.reached = bytearray(reached_bytes)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self.on_line if frame.f_code.co_filename == "<student>" else None

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.left -= 1
        if self.left < 0:
            raise Stopped
        line = frame.f_lineno or 0
        if line >> 3 < len(self.reached):
            self.reached[line >> 3] |= 1 << (line & 7)
        return self.on_line

    def execute(self, code: CodeType, given: bytes) -> Tuple[int, bytes]:
        output = Output()
        sys.stdin = io.TextIOWrapper(io.BytesIO(given), encoding="utf-8")
        sys.stdout = io.TextIOWrapper(output, encoding="utf-8", write_through=True)
        sys.stderr = io.StringIO()
        end = FINISHED
        try:
            sys.settrace(self.on_call)
            exec(code, {"__name__": "__main__"})
        except SystemExit as leaving:
            end = CRASHED if leaving.code else FINISHED
        except BaseException:
            end = CRASHED
        sys.settrace(None)
        return ENDLESS if self.left < 0 else end, output.getvalue()


def open_stream(file: Any, mode: str = "r", *others: Any, **named: Any) -> Any:
    stream: Any = {0: sys.stdin, "/dev/stdin": sys.stdin, 1: sys.stdout}.get(file)
    if stream is None:
        return REAL_OPEN(file, mode, *others, **named)
    return stream.buffer if "b" in mode else stream


def compiled(source: bytes) -> Optional[CodeType]:
    try:
        code: CodeType = compile(source.decode(errors="replace"), "<student>", "exec")
        return code
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def main() -> None:
    head = list(HEAD.unpack(os.pread(FILE, HEAD.size, 0)))
    _, count, result_at, results_end, tick_us = head[:5]
    data = os.pread(FILE, result_at, 0)
    setattr(builtins, "open", open_stream)
    last, code = b"", None
    head[STATE], head[DONE] = WORKING, 0
    os.pwrite(FILE, HEAD.pack(*head), 0)
    for index in range(count):
        at = HEAD.size + index * ROW.size
        row = ROW.unpack_from(data, at)
        input_at, input_bytes, source_at, source_bytes, most_steps, most_output, reached = row[:7]
        if result_at + reached + most_output > results_end:
            break
        # Its signal ends the process, since one step such as 9 ** 9 ** 9 may never end.
        signal.setitimer(signal.ITIMER_PROF, 2 * tick_us / 1e6)
        source = data[source_at:source_at + source_bytes]
        if source != last:
            last, code = source, compiled(source)
        run = Run(most_steps, reached)
        given = data[input_at:input_at + input_bytes]
        end, output = run.execute(code, given) if code else (CRASHED, b"")
        end = ENDLESS if len(output) > most_output else end
        output = output if end == FINISHED else b""
        os.pwrite(FILE, bytes(run.reached) + output, result_at)
        steps = most_steps - run.left
        os.pwrite(FILE, ROW.pack(*row[:7], result_at, len(output), steps, end, 0), at)
        result_at += reached + len(output)
        head[DONE] = index + 1
        os.pwrite(FILE, HEAD.pack(*head), 0)
    head[STATE] = PAUSED
    os.pwrite(FILE, HEAD.pack(*head), 0)
    os._exit(0)


main()
