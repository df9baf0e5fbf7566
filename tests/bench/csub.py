#!/usr/bin/env python3
"""Times the CSUBs of csub/kernels.c in mmbasic and in Unicorn, beside a board's estimated time.

    python3 tests/bench/csub.py target/release/mmbasic

Host times are the least processor time of three runs, and mmbasic's include its start-up. The run
fails if the results differ. Needs unicorn.
"""

import argparse
import resource
import struct
import subprocess
import sys
import time
from pathlib import Path

import unicorn
from unicorn import arm_const

DIRECTORY = Path(__file__).parent / "csub"
RUN_COUNT = 3
SEGMENT_SIZE = 1 << 20
CODE_ADDRESS, STACK_ADDRESS, RESULT_ADDRESS, MEMORY_ADDRESS = range(
    0, 4 * SEGMENT_SIZE, SEGMENT_SIZE
)
RETURN_ADDRESS = CODE_ADDRESS + SEGMENT_SIZE // 2


def read_kernels() -> dict[str, list[int]]:
    """Returns the words of each CSUB, by name."""
    blocks = (DIRECTORY / "kernels.inc").read_text().replace("END CSUB", "").split("CSUB")[1:]
    return {name: [int(word, 16) for word in words] for name, *words in map(str.split, blocks)}


def run_mmbasic(binary: str, name: str) -> tuple[float, float, int]:
    """Returns the milliseconds of the CSUB `name` on the host and on a board, and its result."""
    command = [binary, "--headless", "--clock", "cmm2", str(DIRECTORY / "kernels.bas"), name]
    start = get_child_time()
    board_time, result = subprocess.check_output(command, text=True).split()
    return (get_child_time() - start) * 1000, float(board_time), int(result)


def get_child_time() -> float:
    """Returns the processor time of all finished child processes, in seconds."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_unicorn(words: list[int]) -> tuple[float, int]:
    """Returns the milliseconds of the CSUB in `words`, and its result."""
    engine = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    engine.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M7)
    engine.mem_map(CODE_ADDRESS, SEGMENT_SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
    engine.mem_map(STACK_ADDRESS, 3 * SEGMENT_SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
    engine.mem_write(CODE_ADDRESS, struct.pack(f"<{len(words) - 1}I", *words[1:]))
    engine.reg_write(arm_const.UC_ARM_REG_R0, RESULT_ADDRESS)
    engine.reg_write(arm_const.UC_ARM_REG_R1, MEMORY_ADDRESS)
    engine.reg_write(arm_const.UC_ARM_REG_SP, STACK_ADDRESS + SEGMENT_SIZE)
    engine.reg_write(arm_const.UC_ARM_REG_LR, RETURN_ADDRESS | 1)
    start = time.process_time()
    engine.emu_start(CODE_ADDRESS + 4 * words[0] | 1, RETURN_ADDRESS)
    milliseconds = (time.process_time() - start) * 1000
    return milliseconds, struct.unpack("<q", engine.mem_read(RESULT_ADDRESS, 8))[0]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("mmbasic", help="a release build")
    binary = parser.parse_args().mmbasic
    print("| Kernel | Board, estimated | mmbasic | Times the board's speed | Unicorn |")
    print("|---|--:|--:|--:|--:|")
    for name, words in read_kernels().items():
        host_time, board_time, result = min(run_mmbasic(binary, name) for _ in range(RUN_COUNT))
        unicorn_time, expected = min(run_unicorn(words) for _ in range(RUN_COUNT))
        if result != expected:
            sys.exit(f"{name} gives {result} in mmbasic, and {expected} in Unicorn")
        speed = board_time / host_time
        print(
            f"| {name} | {board_time:.0f} | {host_time:.0f} | {speed:.1f} | {unicorn_time:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
