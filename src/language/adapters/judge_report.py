"""The adapters for Python use this module to read judge's orders and to report the outcome."""

import os
import random
import re
import sys
import time
import traceback
from typing import NoReturn

own_folder = os.path.dirname(os.path.abspath(__file__))
program_folder = os.path.dirname(own_folder)

# No file of the student's may stand in for a part of the framework.
sys.path[:] = [folder for folder in sys.path
               if not (os.path.abspath(folder) + "/").startswith(program_folder + "/")]


class Report:
    """Reads the orders from stdin before the student's code can read the password in them."""

    def __init__(self) -> None:
        with open(0, encoding="utf-8", closefd=False) as orders:
            self._password, disabled, self.wanted, *self.files = orders.read().split("\n")[:-1]
        self.runs_disabled = disabled == "1"
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._output = open(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
        self._failures = 0

    def say(self, *fields: object) -> None:
        texts = (str(field)[:4000].replace("\x1e", " ").replace("\x1f", " ") for field in fields)
        self._output.write("\x1ejudge\x1f" + "\x1f".join(texts) + "\x1e")
        self._output.flush()

    def start(self) -> None:
        """Lets the tests import the student's modules, and reports the framework's CPU time."""
        import unittest
        # A teacher's file may call unittest.main even when it is only imported.
        setattr(unittest, "main", lambda *_, **__: None)
        if self.runs_disabled:
            setattr(unittest, "skip", lambda why: why if callable(why) else lambda test: test)
        random.seed(0)
        sys.path.insert(0, program_folder)
        for folder, folders, files in os.walk(program_folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            if "__init__.py" not in files:
                sys.path.append(folder)
        self.say("started", int(time.process_time() * 1e6))

    def fail(self, error: BaseException, is_assertion: bool) -> None:
        if "JUDGE_WATCH" in os.environ and not is_assertion:
            sys.excepthook(type(error), error, error.__traceback__)
        self._failures += 1
        if self._failures > 10:
            return
        text = str(error) if is_assertion and str(error) else "".join(
            traceback.format_exception_only(type(error), error))
        # pytest explains a call by the addresses of its objects, which tell a student nothing.
        text = re.sub(r"\n \+ +(where|and) .* at 0x.*", "", text)
        test_file, test_line = "", 0
        calls: list[str] = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            file = os.path.relpath(frame.f_code.co_filename, program_folder)
            if file in self.files:
                test_file, test_line, calls = file, line, []
            elif not file.startswith(".") and os.path.exists(frame.f_code.co_filename):
                is_import = frame.f_code.co_name == "<module>"
                calls.append(f"\nin {file}, line {line}" + (
                    ", which runs when the file is imported. Code that is only for running the "
                    'file belongs under: if __name__ == "__main__":' if is_import else ""))
        self.say("failure" if is_assertion else "error", test_file, test_line,
                 text.rstrip() + "".join(calls[:-6:-1]))

    def finish(self, has_passed: bool) -> NoReturn:
        """Exits at once, without waiting for threads that the student's code has left running."""
        for stream in (sys.__stdout__, sys.__stderr__):
            if stream is not None and not stream.closed:
                stream.flush()
        if has_passed and self._failures == 0:
            self.say("passed", self._password)
        os._exit(0)
