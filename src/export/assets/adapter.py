"""Lets another judge's checker or interactor act as an ICPC output validator.

Usage: run INPUT ANSWER FEEDBACK_DIR [--worth OWN GIVEN all|parts] [ARGUMENT...] < output
OWN is what the test is worth to the checker, and GIVEN what it is worth in this package.
"""
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from typing import Any, Dict, List, Optional, Tuple

HERE = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(HERE, "adapter.json")) as file:
    SETTINGS = json.load(file)

test_input, answer, feedback = (os.path.abspath(path) for path in sys.argv[1:4])
arguments = sys.argv[4:]
worth, given, takes_parts = 0.0, 0.0, False
if arguments[:1] == ["--worth"]:
    worth, given, takes_parts = float(arguments[1]), float(arguments[2]), arguments[3] == "parts"
    arguments = arguments[4:]


def report(name: str, text: str) -> None:
    with open(os.path.join(feedback, name), "a", errors="replace") as file:
        file.write(text)


def lay_out_files(role: str, folder: str) -> None:
    """A program may open the files that came with it, but they never stand in for the output."""
    for entry in os.scandir(os.path.join(HERE, role)):
        if entry.is_file() and entry.name != "user_out":
            shutil.copyfile(entry.path, os.path.join(folder, entry.name))


def call(tool: Dict[str, Any], paths: List[str], folder: str,
         **streams: Any) -> Tuple["subprocess.CompletedProcess[bytes]", str]:
    command = [word.replace("{here}", HERE) for word in tool["command"]]
    run = subprocess.run(command + paths, cwd=folder, stderr=subprocess.PIPE, **streams)
    said = run.stderr.decode(errors="replace")
    report("judgemessage.txt", said)
    if run.returncode < 0 or (not said.startswith("wrong ") and "Traceback (most recent" in said):
        sys.exit("the program crashed: " + said)
    return run, said


def hydro_score(said: str) -> Optional[float]:
    """The points that a line such as "score(30)" gives, after the words that Hydro removes."""
    opening = r"^(wrong (answer|output format) |partially correct \([^)]*\)|points 1(00)?(\.0*)? )"
    text = re.sub(opening, "", said)
    orders = re.search(r"^(\s*(score|status)\(\d+\))+", text, re.MULTILINE)
    scores = re.findall(r"score\((\d+)", orders[0]) if orders else []
    return float(scores[-1]) if scores else None


def testlib_share(status: int, said: str) -> float:
    stated = hydro_score(said) if SETTINGS.get("hydro") and worth else None
    if stated is not None:
        return min(stated / worth, 1)
    points = re.match(r"partially correct \(([^)]+)", said)
    if not points and status == 7:
        points = re.search(r"^points (\S+)", said, re.MULTILINE)
    if points:
        value, scale = float(points[1]), float(SETTINGS["points_scale"])
        if scale == 0:
            return value / worth if worth else float(value > 0)
        return value / (100 if scale == 1 and value > 1 else scale)
    if status not in (0, 1, 2, 4, 8, 42, 43):
        sys.exit(f"the program exited with status {status}: {said}")
    return float(status in (0, 42))


def check(tool: Dict[str, Any], output: str, folder: str) -> float:
    protocol = tool["protocol"]
    full = arguments[0] if arguments else "100"
    score = os.path.join(folder, "score")
    message = os.path.join(feedback, "judgemessage.txt")
    if protocol == "syzoj":
        for name, path in ("input", test_input), ("answer", answer), ("code", os.devnull):
            shutil.copyfile(path, os.path.join(folder, name))
    if protocol == "testlib" and SETTINGS.get("hydro"):
        shutil.copyfile(os.devnull, os.path.join(folder, "user_code"))
    paths: Dict[str, List[str]] = {
        "testlib": [test_input, output, answer] + arguments,
        "hustoj": [test_input, answer, output] + arguments,
        "qduoj": [test_input, output] + arguments,
        "lemon": [test_input, output, answer, full, score, message],
        "syzoj": [],
    }
    run, said = call(tool, paths[protocol], folder,
                     stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if protocol == "testlib":
        return testlib_share(run.returncode, said)
    if protocol == "hustoj" or (protocol == "qduoj" and run.returncode <= 1):
        return float(run.returncode == 0)
    if run.returncode != 0:
        sys.exit(f"the checker exited with status {run.returncode}: {said}")
    if protocol == "syzoj":
        return float(run.stdout) / 100
    with open(score) as file:
        return float(file.read()) / float(full) if float(full) > 0 else 1.0


def share_earned(folder: str) -> float:
    output = os.path.join(folder, "user_out")
    with open(output, "wb") as file:
        if "interactor" not in SETTINGS:
            shutil.copyfileobj(sys.stdin.buffer, file)
    if "interactor" in SETTINGS:
        lay_out_files("interactor", folder)
        # The interactor outlives a solution that has stopped reading, to give its verdict.
        run, said = call(SETTINGS["interactor"], [test_input, output, answer] + arguments, folder,
                         restore_signals=False)
        share = testlib_share(run.returncode, said)
        if share < 1 or "checker" not in SETTINGS:
            return share
    lay_out_files("checker", folder)
    return check(SETTINGS["checker"], output, folder)


with tempfile.TemporaryDirectory(dir=feedback) as scratch:
    earned = share_earned(scratch)
if not 0 <= earned <= 1 + 1e-6:
    sys.exit(f"the checker gave {earned} times what the test is worth")
earned = 1 if earned >= 1 - 1e-9 else earned if takes_parts else 0
if earned == 0:
    sys.exit(43)
if SETTINGS.get("hydro") and earned < 1 and worth:
    earned = math.floor(earned * worth + 1e-9) / worth
if SETTINGS["score_file"] == "score.txt":
    report("score.txt", f"{earned * given}\n")
elif earned < 1:
    report("score_multiplier.txt", f"{earned:.15f}\n")
sys.exit(42)
