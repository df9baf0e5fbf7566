#!/usr/bin/env python3
"""Runs random Thumb-2 code in Unicorn, and prints the results as test vectors for crates/thumb.

    pip install unicorn
    tests/thumb/generate_vectors.py --rounds 1500 --exhaustive > /tmp/vectors.txt
    THUMB_VECTORS=/tmp/vectors.txt cargo test -p mmbasic-thumb vectors -- --nocapture

With no options it prints crates/thumb/tests/thumb/vectors.txt. vectors.rs, beside that file,
describes the format and the memory map.
"""

import argparse
import itertools
import random
import struct
from collections.abc import Iterator
from typing import Any

import unicorn
from thumb_encodings import BRANCHES, FLOAT, INTEGER, TRANSFERS, draw_halfwords
from unicorn import arm_const

DATA_SIZE = 0x1_0000
CODE_PAGE = 0x4_0000
CODE_PAGE_SIZE = 0x2000
CODE_ADDRESS = 0x4_1000
MAX_INSTRUCTION_COUNT = 40
APSR_BITS = 0xF80F_0000
FPSCR_BITS = 0xF7C0_009F
FPSCR_INEXACT = 0x10
FPSCR_ROUNDING = 3 << 22
THUMB_BIT = 1 << 5
DATA_FAULT_HOOKS = unicorn.UC_HOOK_MEM_READ_INVALID | unicorn.UC_HOOK_MEM_WRITE_INVALID
VMSR = 0xEEE1
REGISTERS = [
    *(getattr(arm_const, f"UC_ARM_REG_R{number}") for number in range(15)),
    arm_const.UC_ARM_REG_CPSR,
    arm_const.UC_ARM_REG_FPSCR,
    *(getattr(arm_const, f"UC_ARM_REG_D{number}") for number in range(16)),
]
APSR_INDEX, FPSCR_INDEX = 15, 16


def hash_address(address: int) -> int:
    """Returns the initial byte at `address`."""
    return (address * 0x9E37_79B1 & 0xFFFF_FFFF) >> 24


DATA = bytes(hash_address(address) for address in range(DATA_SIZE))
# Every halfword around the code is a UDF.
FILLER = bytes(
    0xDE if address % 2 else hash_address(address)
    for address in range(CODE_PAGE, CODE_PAGE + CODE_PAGE_SIZE)
)


def draw_word(generator: random.Random) -> int:
    """Returns an integer that is often at a boundary of a byte, a halfword or a word."""
    edges = [0, 1, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, generator.getrandbits(16)]
    return generator.choice(
        [
            generator.getrandbits(32),
            generator.getrandbits(32),
            generator.choice(edges) << 16 | generator.choice(edges),
            generator.choice([0, 1, 31, 32, 33, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFF]),
            generator.randint(-40, 40) & 0xFFFF_FFFF,
        ]
    )


def draw_float(generator: random.Random, exponent_bits: int, fraction_bits: int) -> int:
    """Returns the bits of a number that is often special, near a limit, or near an integer."""
    top = (1 << exponent_bits) - 1
    bias = top // 2
    exponent = generator.choice(
        [
            generator.choice([0, 0, 1, 2, top - 1, top, top, bias // 2, bias + bias // 2]),
            generator.randint(0, top),
            bias + generator.randint(-26, 34),
            bias + generator.randint(-2, 2),
            bias + generator.randint(-2, 2),
        ]
    )
    mask = (1 << fraction_bits) - 1
    fraction = generator.choice(
        [
            generator.choice([0, 0, 0, 1, mask]),
            generator.getrandbits(fraction_bits),
            generator.getrandbits(fraction_bits),
            generator.getrandbits(fraction_bits) << generator.randint(0, fraction_bits) & mask,
        ]
    )
    return (generator.getrandbits(1) << exponent_bits | exponent & top) << fraction_bits | fraction


def draw_state(generator: random.Random, holds_addresses: bool) -> list[int]:
    """Returns a value for each of `REGISTERS`."""
    if holds_addresses:
        core = [
            generator.randrange(0x500, 0x1A00, generator.choice([4, 4, 4, 4, 1])) for _ in range(15)
        ]
    else:
        core = [draw_word(generator) for _ in range(15)]
    core[13] = generator.randrange(0x4000, 0x8000, 4)
    modes = generator.getrandbits(32) & FPSCR_BITS
    fpscr = generator.choice([FPSCR_INEXACT, FPSCR_INEXACT, 0, modes & ~0xFF, modes])
    doubles = [
        generator.choice(
            [
                draw_float(generator, 11, 52),
                draw_float(generator, 11, 52),
                draw_float(generator, 8, 23) << 32 | draw_float(generator, 8, 23),
                draw_float(generator, 8, 23) << 32 | draw_float(generator, 8, 23),
                draw_float(generator, 5, 10) << 48
                | draw_float(generator, 5, 10) << 32
                | draw_word(generator),
            ]
        )
        for _ in range(16)
    ]
    return [*core, generator.getrandbits(32) & APSR_BITS, fpscr, *doubles]


def draw_sequence(generator: random.Random) -> list[int]:
    """Returns a few instructions, with the IT blocks, comparisons and branches that get fused."""
    halfwords = []
    for _ in range(3):
        condition = generator.randrange(14)
        halfwords += draw_halfwords(
            generator.choice(["2 1xxx _ _", "4 2 10xx _", "E E F 1 F A 1 0", *INTEGER[:8]]),
            generator,
        )
        count = generator.randint(1, 4)
        patterns = generator.choices([INTEGER, FLOAT, TRANSFERS], [6, 3, 1], k=count)
        # These are not permitted in an IT block, or are two instructions.
        body = [
            draw_halfwords(
                generator.choice([item for item in group if is_conditional(item)]), generator
            )
            for group in patterns
        ]
        if generator.random() < 0.6:
            mask = (generator.getrandbits(count - 1) << 1 | 1) << (4 - count)
            halfwords.append(0xBF00 | condition << 4 | mask)
        else:
            halfwords.append(0xD000 | condition << 8 | len(body[0]) - 1)
        halfwords += [halfword for instruction in body for halfword in instruction]
    return halfwords


def is_conditional(pattern: str) -> bool:
    """Returns whether `pattern` is one instruction, which an IT block may contain."""
    return not pattern.startswith("F E") and len(pattern.split()) < 10


def converts_from_fixed_point(halfwords: list[int]) -> bool:
    """Returns whether `halfwords` may contain a VCVT from fixed point."""
    pairs = itertools.pairwise(halfwords)
    return any(first & 0xFFBE == 0xEEBA and second & 0x0E50 == 0x0A40 for first, second in pairs)


class Reference:
    """A Cortex-M7 in Unicorn."""

    def __init__(self, states: list[list[int]]) -> None:
        self.states = states
        # Unicorn's type stubs lack the batch methods.
        self.engine: Any = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
        self.engine.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M7)
        self.engine.mem_map(0, DATA_SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        self.engine.mem_map(CODE_PAGE, CODE_PAGE_SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self.engine.mem_write(0, DATA)
        self.engine.mem_write(CODE_PAGE, FILLER)
        # Within an IT block Unicorn continues after an invalid access, and may report a later error.
        self.has_invalid_access = False
        self.engine.hook_add(DATA_FAULT_HOOKS, self.record_invalid_access)
        # The first floating-point instruction resets FPSCR.
        self.engine.mem_write(CODE_ADDRESS, struct.pack("<2H", 0xEEB0, 0x0A40))
        self.engine.emu_start(CODE_ADDRESS | 1, CODE_ADDRESS + 4)
        self.contexts = []
        mode_bits = self.engine.reg_read(arm_const.UC_ARM_REG_CPSR) & ~APSR_BITS
        for state in states:
            self.engine.reg_write_batch(list(zip(REGISTERS, state, strict=True)))
            self.engine.reg_write(arm_const.UC_ARM_REG_CPSR, mode_bits | state[APSR_INDEX])
            self.contexts.append(self.engine.context_save())

    def record_invalid_access(self, *_arguments: object) -> bool:
        self.has_invalid_access = True
        return False

    def run(self, state_index: int, offset: int, halfwords: list[int]) -> str | None:
        """Returns the outcome and the changes, or `None` if the code does not stop."""
        engine, start = self.engine, CODE_ADDRESS - CODE_PAGE
        code = struct.pack(f"<{len(halfwords)}H", *halfwords)
        window = (
            FILLER[start : start + offset] + code + FILLER[start + offset + len(code) : start + 128]
        )
        engine.mem_write(CODE_ADDRESS, window)
        engine.ctl_remove_cache(CODE_ADDRESS - 2, CODE_ADDRESS + len(window))
        engine.context_restore(self.contexts[state_index])
        error_number, self.has_invalid_access = None, False
        try:
            engine.emu_start(CODE_ADDRESS + offset | 1, 0xFFFF_FFFF, count=MAX_INSTRUCTION_COUNT)
        except unicorn.UcError as error:
            error_number = error.errno
        stores = self.take_stores()
        pc, *values = engine.reg_read_batch([arm_const.UC_ARM_REG_PC, *REGISTERS])
        if error_number is None:
            return None
        if self.has_invalid_access or not values[APSR_INDEX] & THUMB_BIT:
            return "fault"
        values[APSR_INDEX] &= APSR_BITS
        values[FPSCR_INDEX] &= FPSCR_BITS
        pairs = enumerate(zip(self.states[state_index], values, strict=True))
        changes = [f"{index}={new:x}" for index, (old, new) in pairs if new != old]
        return " ".join([f"{pc:x}", *changes, *stores])

    def take_stores(self) -> list[str]:
        """Returns the bytes of data that have changed, and restores them."""
        data = self.engine.mem_read(0, DATA_SIZE)
        if data == DATA:
            return []
        self.engine.mem_write(0, DATA)
        stores = []
        for page in range(0, DATA_SIZE, 1024):
            if data[page : page + 1024] != DATA[page : page + 1024]:
                changed = [
                    index for index in range(page, page + 1024) if data[index] != DATA[index]
                ]
                stores.append(f"@{changed[0]:x}={data[changed[0] : changed[-1] + 1].hex()}")
        return stores


def draw_cases(
    generator: random.Random, rounds: int, is_exhaustive: bool
) -> Iterator[tuple[str, bool, list[int]]]:
    """Yields the keyword of each case, whether its registers hold addresses, and its code."""
    for _ in range(rounds):
        for group in (INTEGER, FLOAT, TRANSFERS, BRANCHES):
            for pattern in group:
                yield "defined", group in (TRANSFERS, BRANCHES), draw_halfwords(pattern, generator)
        for _ in range(40):
            yield "defined", generator.random() < 0.5, draw_sequence(generator)
    if is_exhaustive:
        for halfword in range(0xE800):
            yield "arbitrary", generator.random() < 0.5, [halfword]
        for first in range(0xE800, 0x1_0000):
            for _ in range(40):
                yield "arbitrary", generator.random() < 0.5, [first, generator.getrandbits(16)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "--rounds", type=int, default=5, help="the number of cases for each pattern"
    )
    parser.add_argument("--exhaustive", action="store_true", help="also try every first halfword")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    generator = random.Random(arguments.seed)
    states = [draw_state(generator, index % 2 == 1) for index in range(2 * arguments.rounds + 14)]
    for state in states:
        print("state", *(f"{value:x}" for value in state))
    reference = Reference(states)
    for keyword, holds_addresses, halfwords in draw_cases(
        generator, arguments.rounds, arguments.exhaustive
    ):
        state_index = generator.randrange(holds_addresses, len(states), 2)
        # That conversion always rounds to nearest, but Unicorn applies the mode of FPSCR.
        if converts_from_fixed_point(halfwords) and (
            VMSR in halfwords or states[state_index][FPSCR_INDEX] & FPSCR_ROUNDING
        ):
            continue
        offset = generator.choice([0, 2])
        if result := reference.run(state_index, offset, halfwords):
            print(
                keyword,
                state_index,
                offset,
                *(f"{halfword:04x}" for halfword in halfwords),
                ":",
                result,
            )


if __name__ == "__main__":
    main()
