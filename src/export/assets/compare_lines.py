"""Compares an output with the answer line by line, which the default output validator cannot.

Usage: compare_lines.py INPUT ANSWER FEEDBACK_DIR trimmed_lines|exact_lines < output
"""
import itertools
import os
import sys
from typing import List

is_exact = "exact_lines" in sys.argv[4:]


def lines_of(text: bytes) -> List[bytes]:
    lines = text.split(b"\n")
    if not lines[-1]:
        lines.pop()
    return [line.rstrip(b"\r" if is_exact else b" \t\r") for line in lines]


with open(sys.argv[2], "rb") as answer:
    pairs = itertools.zip_longest(lines_of(answer.read()), lines_of(sys.stdin.buffer.read()),
                                  fillvalue=None if is_exact else b"")
for number, (expected, found) in enumerate(pairs, 1):
    if expected != found:
        with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
            print(f"line {number} differs from the answer", file=message)
        sys.exit(43)
sys.exit(42)
