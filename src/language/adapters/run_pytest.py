"""The adapter for pytest."""

from judge_report import Report, program_folder

import importlib.util
import inspect
import os
import sys
from typing import Any, Iterator

if importlib.util.find_spec("pytest") is None:
    sys.path.append(os.environ.get("JUDGE_SPARE_PATH", ""))
    # The plugins in that folder belong to another Python, so they are not loaded.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"

pytest: Any = importlib.import_module("pytest")


def family_of(node_id: str) -> str:
    file, _, name = node_id.partition("::")
    return file + "::" + name.partition("[")[0]


class Listener:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.successes = 0

    def start(self) -> Iterator[None]:
        self.report.start()
        outcome: Any = yield
        if outcome.excinfo:
            self.report.fail(outcome.excinfo[1].__cause__ or outcome.excinfo[1], False)

    # A conftest.py may import the student's code, so the start-up ends before it is read.
    pytest_load_initial_conftests = pytest.hookimpl(hookwrapper=True, tryfirst=True)(start)

    def pytest_collection(self) -> None:
        sys.stdout = sys.__stdout__

    def select(self, items: list[Any]) -> None:
        """Keeps only the wanted case. Its id is pytest's, '#', and its place in its function."""
        families: dict[str, list[Any]] = {}
        for item in items:
            family = families.setdefault(family_of(item.nodeid), [])
            if not self.report.wanted:
                self.list_case(item, len(family))
            family.append(item)
            for node in item.listchain() if self.report.runs_disabled else []:
                node.own_markers[:] = [mark for mark in node.own_markers if mark.name != "skip"]
        name, _, place = self.report.wanted.rpartition("#")
        family = families.get(family_of(name), [])
        # A case's name may include a parameter as the student's code prints it, and so differ
        # from the name that it had with the reference. The case is then found by its place.
        found = [item for item in family if item.nodeid == name] or family[int(place or 0):]
        items[:] = found[:1]
        if name and not items:
            self.report.say("skipped", "with this code, the tests do not have it")

    def list_case(self, item: Any, place: int) -> None:
        file, _, name = item.nodeid.partition("::")
        owner = getattr(item, "cls", None)
        module = inspect.getmodule(owner or getattr(item, "function", None))
        self.report.say("case", f"{item.nodeid}#{place}", name, owner.__name__ if owner else "",
                        file, getattr(module, "__file__", ""))

    pytest_collection_modifyitems = pytest.hookimpl(trylast=True)(select)

    def watch(self, call: Any) -> Iterator[None]:
        outcome: Any = yield
        result = outcome.get_result()
        if result.skipped:
            reason = call.excinfo.value if call.excinfo else ""
            self.report.say("skipped",
                            "it is expected to fail" if hasattr(result, "wasxfail") else reason)
        self.successes += result.passed and result.when == "call"

    pytest_runtest_makereport = pytest.hookimpl(hookwrapper=True, tryfirst=True)(watch)

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self.report.say("skipped", f"{report.nodeid}: {report.longrepr[2]}")

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        error = call.excinfo.value
        if isinstance(error, node.CollectError if call.when == "collect" else ()):
            error = error.__cause__ or error
        self.report.fail(error, isinstance(error, (AssertionError, pytest.fail.Exception)))


def main() -> None:
    report = Report()
    listener = Listener(report)
    files = [report.wanted.partition("::")[0]] if report.wanted else report.files
    settings = os.path.join(program_folder, "pytest.ini")
    # pytest takes this stream for its own report, which nobody should see.
    sys.stdout = open(os.devnull, "w")
    status = pytest.main(
        ["-c", settings if os.path.exists(settings) else os.devnull, "-o", "addopts=",
         "--rootdir", program_folder, "--confcutdir", program_folder, "--capture=no", "--tb=no",
         "-vv", "-p", "no:cacheprovider", "-p", "no:faulthandler",
         *(os.path.join(program_folder, file) for file in files)], plugins=[listener])
    if not report.wanted:
        report.finish(status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED))
    report.finish(status == pytest.ExitCode.OK and listener.successes == 1)


main()
