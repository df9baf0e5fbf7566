#!/usr/bin/env python3
"""Times each program in features/, one feature apiece, beside another MMBasic interpreter.

usage: features.py MMBASIC [--peer 'COMMAND {}'] [--peer-prelude LINE] [--only PREFIX]

Prints microseconds of CPU time a pass, best of three, less the time to start. Each program is given
as many passes as fill about a quarter of a second, by changing its `CONST PASSES`.
--peer-prelude is a line put before the peer's copy of each drawing and sound program.
"""
import argparse
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from run import cpu_used

TESTS = Path(__file__).resolve().parent.parent
PASSES = re.compile(r"CONST PASSES = (\d+)")
TARGET_SECONDS = 0.25
# A peer may play sound in real time.
LONGEST_WAIT_SECONDS = 3


def cpu_seconds(command: str, source: str, passes: int, folder: Path) -> float | None:
    """None if the program fails."""
    program = folder / "feature.bas"
    program.write_text(PASSES.sub(f"CONST PASSES = {passes}", source))
    words = [word.replace("{}", str(program)) for word in shlex.split(command)]
    start = cpu_used()
    done = subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    return None if done.returncode or b"Error in line" in done.stdout else cpu_used() - start


def microseconds_a_pass(command: str, source: str, passes: int, folder: Path) -> float | None:
    start_up = cpu_seconds(command, source, 0, folder)
    began = time.monotonic()
    trial = cpu_seconds(command, source, passes, folder)
    if start_up is None or trial is None:
        return None
    affordable = LONGEST_WAIT_SECONDS / (time.monotonic() - began)
    passes = max(2, int(passes * min(affordable, TARGET_SECONDS / max(trial - start_up, 1e-3))))
    best = min(cpu_seconds(command, source, passes, folder) or 0 for _ in range(3))
    return (best - start_up) / passes * 1e6


def put_media_in(folder: Path, ours: str) -> None:
    shutil.copy(TESTS / "sound/media/song.mod", folder)
    shutil.copy(TESTS / "text/fonts_32.png", folder / "picture.png")
    convert = 'MODE 7, 32 : LOAD PNG "picture.png" : SAVE IMAGE "picture.bmp"'
    cpu_seconds(ours, convert, 0, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mmbasic", type=Path)
    parser.add_argument("--peer")
    parser.add_argument("--peer-prelude", default="")
    parser.add_argument("--only", default="")
    args = parser.parse_args()
    headless = f"{shlex.quote(str(args.mmbasic.resolve()))} --headless"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        put_media_in(folder, f"{headless} {{}}")
        for program in sorted((TESTS / "bench/features").glob(f"{args.only}*.bas")):
            source, family = program.read_text(), program.stem.split("_")[0]
            passes = int(PASSES.findall(source)[0])
            # Sound is rendered only when something listens.
            listener = "--wav heard.wav" if family == "sound" else ""
            ours = microseconds_a_pass(f"{headless} {listener} {{}}", source, passes, folder)
            row = f"{program.stem:18} " + ("   FAILED" if ours is None else f"{ours:9.3f}")
            if args.peer and ours:
                prelude = args.peer_prelude if family in ("draw", "sound") else ""
                theirs = microseconds_a_pass(args.peer, f"{prelude}\n{source}", passes // 20 + 1, folder)
                row += "  peer fails" if theirs is None else f"  peer {theirs:10.3f} {theirs / ours:7.1f}x"
            print(row, flush=True)


if __name__ == "__main__":
    main()
