#!/usr/bin/env python3
"""Times MATH COLLIDE BOXES beside SciPy's cKDTree and a pygame loop, on the same boxes.

    python3 tests/bench/collide.py target/release/mmbasic

The boxes are 20 by 20, with 1,000 of them to each 800 by 600 pixels. Every time is the best of
several runs, and the run fails if the answers differ. Needs NumPy, SciPy and pygame.
"""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy as np
import pygame
from numpy.typing import NDArray
from scipy.spatial import cKDTree

SIDE = 20
COUNTS = [1_000, 10_000, 100_000]
METHODS = ["", "GRID", "QUADTREE", "PARALLEL"]
ROUNDS = 25
# The loop would take minutes over more, so it is timed on a part and scaled up.
MOST_PYGAME_TESTS = 50_000_000

Integers = NDArray[np.int64]

PROGRAM = """
DIM x({last}), y({last}), side({last}), pairs%({room}), found%, best = 1E9
OPEN "boxes.txt" FOR INPUT AS #1
FOR i% = 0 TO {last}
  INPUT #1, x(i%), y(i%)
NEXT
MATH SET {side}, side()
FOR i% = 1 TO {rounds}
  began = TIMER
  MATH COLLIDE BOXES x(), y(), side(), side(), pairs%(), found% {method}
  best = MIN(best, TIMER - began)
NEXT
OPTION CONSOLE SERIAL
PRINT best
FOR i% = 0 TO 2 * found% - 1
  PRINT pairs%(i%)
NEXT
"""


def scatter(count: int) -> Integers:
    scale = math.sqrt(count / 1000)
    return np.random.default_rng(1).integers(0, [int(800 * scale), int(600 * scale)], (count, 2))


def best_milliseconds(search: Callable[[], object], rounds: int) -> float:
    """Processor time, so that a busy computer cannot count against the rivals."""
    return min(timeit.repeat(search, timer=time.process_time, number=1, repeat=rounds)) * 1000


def with_scipy(corners: Integers) -> tuple[float, Integers]:
    """Equal squares overlap when neither coordinate differs by as much as their side."""
    points = corners.astype(float)

    def search() -> Integers:
        return np.asarray(cKDTree(points).query_pairs(SIDE - 0.5, p=np.inf, output_type="ndarray"))

    return best_milliseconds(search, ROUNDS), np.unique(search(), axis=0)


def with_pygame(corners: Integers, expected: Integers) -> str:
    rects = [pygame.Rect(x, y, SIDE, SIDE) for x, y in corners.tolist()]
    count = len(rects)
    tests = count * (count - 1) // 2
    rows = count if tests <= MOST_PYGAME_TESTS else MOST_PYGAME_TESTS // count
    found: list[list[int]] = []

    def search() -> None:
        found.clear()
        for i in range(rows):
            for j in range(i + 1, count):
                if rects[i].colliderect(rects[j]):
                    found.append([i, j])

    milliseconds = best_milliseconds(search, 2)
    if found != expected[expected[:, 0] < rows].tolist():
        sys.exit(f"pygame and SciPy disagree on {count} boxes")
    done = tests - (count - rows) * (count - rows - 1) // 2
    return f"{milliseconds * tests / done:,.0f}" + (" (scaled up)" if rows < count else "")


def with_mmbasic(binary: Path, corners: Integers, expected: Integers, method: str) -> float:
    source = PROGRAM.format(
        last=len(corners) - 1,
        room=2 * len(expected) + 1,
        side=SIDE,
        rounds=ROUNDS,
        method=method and f", {method}",
    )
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "boxes.txt"), corners, fmt="%d", delimiter=",")
        Path(folder, "collide.bas").write_text(source)
        command = [str(binary), "--headless", "--clock", "host", "collide.bas"]
        milliseconds, *pairs = subprocess.check_output(command, cwd=folder, text=True).split()
    if [int(index) for index in pairs] != expected.ravel().tolist():
        sys.exit(f"MATH COLLIDE {method} and SciPy disagree on {len(corners)} boxes")
    return float(milliseconds)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time MATH COLLIDE beside SciPy and pygame.")
    parser.add_argument("mmbasic", type=Path, help="a release build")
    binary = parser.parse_args().mmbasic.resolve()

    titles = ["Boxes", "Pairs", "Default", *METHODS[1:], "cKDTree", "Speed-up", "pygame loop"]
    print("Milliseconds for one search. The speed-up is the default method's over cKDTree.\n")
    print(f"| {' | '.join(titles)} |\n|{'--:|' * len(titles)}")
    for count in COUNTS:
        corners = scatter(count)
        scipy_time, pairs = with_scipy(corners)
        times = [with_mmbasic(binary, corners, pairs, method) for method in METHODS]
        cells = [f"{count:,}", f"{len(pairs):,}", *(f"{each:.3g}" for each in [*times, scipy_time])]
        cells += [f"{scipy_time / times[0]:.1f}", with_pygame(corners, pairs)]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
