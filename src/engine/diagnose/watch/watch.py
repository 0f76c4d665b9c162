"""Runs before a student's program, to report its exception, or where it is when its time or
memory runs out. ../instruments.hpp describes what every watcher is told and what it prints."""

import ast
import os
import resource
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from itertools import islice
from types import FrameType, TracebackType
from typing import Any, Iterable, NoReturn, Optional

TICK_SECONDS = 0.005
TRACING_SECONDS = 0.25
MOST_FRAMES = 64
# Python's own limit is 1,000 calls, and few programs that work go beyond this.
RUNAWAY_DEPTH = 100_000

Place = tuple[FrameType, Optional[int]]

# The names that were in sys.modules before this file was run.
already_loaded: set[str] = globals()["already_loaded"]
most_cpu_ms, most_wall_ms, most_memory_kib, _, keeps_output = map(
    int, os.environ["JUDGE_WATCH"].split())
own_folder = os.path.dirname(os.path.abspath(__file__))
program_folder = os.path.dirname(own_folder)
started = time.monotonic()
report_fd = os.dup(2)
samples: "Counter[str]" = Counter()
own_names: dict[str, str] = {}


def own_name(frame: FrameType) -> str:
    """The frame's file below the program's folder, or nothing."""
    path = frame.f_code.co_filename
    if path not in own_names:
        whole = os.path.abspath(path)
        is_own = whole.startswith(program_folder + "/") and not whole.startswith(own_folder + "/")
        own_names[path] = whole[len(program_folder) + 1:] if is_own else ""
    return own_names[path]


def describe(places: Iterable[Place]) -> str:
    return "".join(f"at /own/{own_name(frame)}:{line}\n"
                   for frame, line in islice(places, MOST_FRAMES) if line and own_name(frame))


def finish(report: str) -> NoReturn:
    with open(report_fd, "w", errors="backslashreplace") as file:
        file.write(report)
    os._exit(0)


def bad_index(frame: FrameType, line: int) -> str:
    """Which subscript on the line is out of range. Only those without calls are worked out."""
    with open(frame.f_code.co_filename, "rb") as file:
        tree = ast.parse(file.read())
    names = {**frame.f_globals, **frame.f_locals}
    for node in ast.walk(tree):
        if not isinstance(node, ast.Subscript) or node.lineno != line or any(
                isinstance(part, ast.Call) and ast.unparse(part.func) != "len"
                for part in ast.walk(node)):
            continue
        try:
            items, index = (eval(ast.unparse(part), names) for part in (node.value, node.slice))
        except Exception:
            continue
        if isinstance(items, (list, tuple, str)) and isinstance(index, int):
            if not -len(items) <= index < len(items):
                return f"judge: index {index} of {len(items)} in {ast.unparse(node.value)[:40]}\n"
    return ""


def on_exception(kind: type, error: Any, trace: Optional[TracebackType]) -> None:
    if issubclass(kind, SystemExit):
        return
    signal.setitimer(signal.ITIMER_REAL, 0)
    places = list(traceback.walk_tb(trace))[::-1]
    text = " ".join(str(error)[:200].split())
    report = f"judge: {kind.__name__}{': ' if text else ''}{text}\n"
    if kind is IndexError and places and own_name(places[0][0]):
        report += bad_index(*places[0])
    finish(report + describe(places))


def has_input_ended() -> bool:
    try:
        return not keeps_output and not sys.stdin.read(1)
    except (OSError, ValueError, RuntimeError):
        return False


def report_samples(*_signal: object) -> None:
    sys.settrace(None)
    frames = sys._current_frames()
    if len(frames) > 1:
        # The main thread cannot trace another, in which the program may be doing its work.
        samples.clear()
        for _ in range(200):
            time.sleep(0.0001)
            samples.update(describe(traceback.walk_stack(frame))
                           for thread, frame in sys._current_frames().items()
                           if thread != threading.get_ident())
    report = "".join(f"judge: sample {count}\n{stack}" for stack, count in samples.items())
    finish(report + f"judge: {'the input has ended' if has_input_ended() else 'done'}\n")


def on_line(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        samples[describe(traceback.walk_stack(frame))] += 1
    return on_line if own_name(frame) else None


def on_tick(_: int, frame: Optional[FrameType]) -> None:
    lacks_memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >= most_memory_kib
    if not (lacks_memory or time.process_time() * 1000 >= most_cpu_ms
            or (time.monotonic() - started) * 1000 >= most_wall_ms):
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS)
        return
    places = list(islice(traceback.walk_stack(frame), RUNAWAY_DEPTH))
    if lacks_memory and len(places) == RUNAWAY_DEPTH:
        finish("judge: RecursionError\n" + describe(places))
    samples[describe(places)] += 1
    signal.signal(signal.SIGALRM, report_samples)
    signal.setitimer(signal.ITIMER_REAL, TRACING_SECONDS)
    sys.setswitchinterval(0.0001)
    for each, _line in places:
        each.f_trace = on_line if own_name(each) else None
    sys.settrace(on_line)


# A module that was loaded for this file must not stand in for one of the student's.
for _folder, folders, files in os.walk(program_folder):
    for name in folders + [file.removesuffix(".py") for file in files]:
        if name not in already_loaded:
            sys.modules.pop(name, None)

nowhere = os.open(os.devnull, os.O_WRONLY)
os.dup2(nowhere, 2)
if not keeps_output:
    os.dup2(nowhere, 1)
sys.excepthook = on_exception
threading.excepthook = lambda end: on_exception(end.exc_type, end.exc_value, end.exc_traceback)
signal.signal(signal.SIGALRM, on_tick)
signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS)
