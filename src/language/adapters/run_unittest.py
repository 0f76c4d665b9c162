"""The adapter for unittest."""

from judge_report import Report, program_folder

import importlib
import os
import sys
import unittest
from typing import Any, Iterator, Optional


class Listener(unittest.TestResult):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
        self.successes = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.successes += 1

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.fail(err[1], isinstance(err[1], AssertionError))

    addError = addFailure

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase,
                   err: Optional[Any]) -> None:
        if err is not None:
            self.addFailure(test, err)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.report.say("skipped", reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.say("skipped", "it is expected to fail")


def flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def cases_in(file: str) -> Iterator[tuple[str, unittest.TestCase]]:
    """Yields each case of the file with its name, such as StackTest.test_push."""
    folder, name = os.path.split(os.path.join(program_folder, os.path.splitext(file)[0]))
    while folder != program_folder and os.path.exists(folder + "/__init__.py"):
        folder, package = os.path.split(folder)
        name = package + "." + name
    sys.path.insert(0, folder)
    module = importlib.import_module(name)
    for case in flattened(unittest.defaultTestLoader.loadTestsFromModule(module)):
        owner = type(case).__module__
        # A class that is imported from another test file is listed with that file alone.
        if owner == name or owner.startswith(("unittest", "doctest")):
            yield case.id().removeprefix(name + "."), case


def has_passed(report: Report) -> bool:
    if not report.wanted:
        for file in report.files:
            for name, _ in cases_in(file):
                report.say("case", f"{file}::{name}", name, name.rpartition(".")[0], file)
        return True
    file, _, wanted = report.wanted.partition("::")
    listener = Listener(report)
    unittest.TestSuite([case for name, case in cases_in(file) if name == wanted][:1]).run(listener)
    return listener.successes == 1


def main() -> None:
    report = Report()
    report.start()
    try:
        report.finish(has_passed(report))
    except unittest.SkipTest as skip:
        report.say("skipped", skip)
    except BaseException as error:
        report.fail(error, False)
    report.finish(False)


main()
