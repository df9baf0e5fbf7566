#!/usr/bin/env python3
"""Times keys in the on-screen editor, in programs of 100 and 10,000 lines.

    python3 tests/bench/editor.py target/release/mmbasic

Each case is a headless run under a key script, which draws the screen after every key. Its figure is
the CPU time that the keys add to opening the file and leaving, for each key, and the best of three.
"""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

LINE_COUNTS = [100, 10_000]
ROUTINE = """\
' Moves sprite {number} and keeps it on the screen.
SUB Move{number} dx, dy
  LOCAL x = SPRITE(X, 1) + dx * {number}, y = SPRITE(Y, 1) + dy, label$
  IF x < 0 OR x > MM.HRES - 16 THEN x = MAX(0, MIN(x, MM.HRES - 16))
  FOR i = 1 TO 8
    label$ = "Score: " + STR$(x * y + i, 6) + CHR$(32 + i)
    TEXT x, y + i * 16, label$, "LT", 1, 1, RGB(255, i * 30, 0)
  NEXT
END SUB

"""
# The name, the keys of one repetition, their number, and the number of repetitions.
CASES = [
    ("Typing", r"type{x = x + SIN(y) * 2 : PRINT x\n}", 29, 70),
    ("Enter and Backspace at the top", "enter,backspace", 2, 500),
    ("Page Down and Page Up", "pagedown,pageup", 2, 500),
    ("A key and a pause: the checker and the recovery file", "a" + ",type{}" * 12, 1, 3),
]


def measure_seconds(binary: str, source: str, keys: str) -> float:
    """Returns the least CPU time of opening `source`, pressing `keys` and discarding the text."""
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as card:
            Path(card, "big.bas").write_text(source)
            script = rf'0:type{{EDIT "big"\n}},{keys},esc,esc,esc'
            start = resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run(
                [binary, "--headless", "--keys", script, card],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                check=True,
            )
            end = resource.getrusage(resource.RUSAGE_CHILDREN)
            times.append(end.ru_utime + end.ru_stime - start.ru_utime - start.ru_stime)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    binary = parser.parse_args().binary
    for line_count in LINE_COUNTS:
        source = "".join(ROUTINE.format(number=number) for number in range(line_count // 10))
        baseline = measure_seconds(binary, source, "")
        print(f"{line_count:,} lines: starting, opening and checking take {baseline * 1000:.0f} ms")
        for name, keys, key_count, repetition_count in CASES:
            seconds = measure_seconds(binary, source, ",".join([keys] * repetition_count)) - baseline
            print(f"  {seconds * 1000 / (key_count * repetition_count):8.3f} ms  {name}")


if __name__ == "__main__":
    main()
