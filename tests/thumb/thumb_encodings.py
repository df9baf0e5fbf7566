"""Every defined encoding of ARMv7E-M with FPv5-D16, as patterns from which to draw instructions.

A pattern is one token for each nibble. A token is a hexadecimal digit; four bits, of which `x` is
random; `_`, which is four random bits; or a register: `d`, `n`, `m`, `t` and `a` are any register
but SP and PC, and `p` may also be SP. A pattern that ends in `!` has distinct registers.
"""

import random

REGISTER_TOKENS = "dnmtap"

ALU_OPCODES = ["0000", "0001", "0010", "0011", "0100", "1000", "1010", "1011", "1101", "1110"]
COMPARISON_OPCODES = ["0000", "0100", "1000", "1101"]


def build_alu_patterns(opcode: str, flags: str, source: str, destination: str) -> list[str]:
    """Returns the immediate and the shifted-register form of one operation."""
    middle = f"{opcode[1:]}{flags} {source} 0xxx {destination}"
    return [f"F 0x0{opcode[0]} {middle} _ _", f"E 101{opcode[0]} {middle} _ m"]


def split_patterns(text: str) -> list[str]:
    """Returns the comma-separated patterns of `text`, without `#` comments."""
    code = ",".join(line.partition("#")[0] for line in text.splitlines())
    return [pattern.strip() for pattern in code.split(",") if pattern.strip()]


INTEGER = [
    *(pattern for opcode in ALU_OPCODES for pattern in build_alu_patterns(opcode, "x", "n", "d")),
    *(
        pattern
        for opcode in COMPARISON_OPCODES
        for pattern in build_alu_patterns(opcode, "1", "n", "F")
    ),
    *build_alu_patterns("0010", "x", "F", "d"),
    *build_alu_patterns("0011", "x", "F", "d"),
    *split_patterns("""
    0 _ _ _, 1 0xxx _ _, 1 1xxx _ _, 2 _ _ _, 3 _ _ _    # Shifts, MOV, CMP, ADD, SUB
    4 0 _ _, 4 1 _ _, 4 2 _ _, 4 3 _ _                   # Data processing
    4 01x0 0xxx 0xxx, 4 01x0 1xxx 10xx, 4 5 10xx x0xx    # High registers
    A _ _ _, B 0 _ _, B 2 _ _, B A 0xxx _, B A 11xx _    # ADR, ADD SP, extend, reverse
    E A 010x F 0 d 00xx m                                # MOV, and shifts by 0 or 32, and RRX
    F 0x10 0 p 0xxx d _ _, F 0x10 A p 0xxx d _ _         # ADDW, SUBW
    F 0x10 0 F 0xxx d _ _, F 0x10 A F 0xxx d _ _         # ADR
    F 0x10 x100 _ 0xxx d _ _                             # MOVW, MOVT
    F 3 x000 n 0xxx d xx0x _, F 3 x010 n 0xxx d x10x _   # SSAT, USAT
    F 3 x010 n 0 d 0 _                                   # SSAT16, USAT16
    F 3 x100 n 0xxx d xx0x _, F 3 6 _ 0xxx d xx0x _      # SBFX, UBFX, BFI, BFC
    E A C n 0xxx d xxx0 m                                # PKHBT, PKHTB
    F A 0xxx n F d 0 m                                   # Shifts by a register
    F A 00xx n F d 10xx m, F A 010x n F d 10xx m         # Extend and add
    F A 00xx F F d 10xx m, F A 010x F F d 10xx m         # Extend
    F A 1x00 n F d 0xxx m, F A 1x01 n F d 0xxx m, F A 1x10 n F d 0xxx m  # Parallel
    F A 8 n F d 10xx m, F A A n F d 8 m                  # QADD and the like, SEL
    F A 9 m F d 10xx m, F A B m F d 8 m                  # Reverse, CLZ
    F B 0 n a d 000x m, F B 0 n F d 0 m                  # MLA, MLS, MUL
    F B 1 n a d 00xx m, F B 1 n F d 00xx m               # SMLAxy, SMULxy
    F B 001x n a d 000x m, F B 001x n F d 000x m         # SMLAD, SMLAWy, SMUAD, SMULWy
    F B 010x n a d 000x m, F B 010x n F d 000x m         # SMLSD, SMMLA, SMUSD, SMMUL
    F B 6 n a d 000x m, F B 7 n a d 0 m, F B 7 n F d 0 m # SMMLS, USADA8, USAD8
    F B 10x1 n F d F m                                   # SDIV, UDIV
    F B 1xx0 n a d 0 m !, F B 1xx0 d a d 0 a !           # SMULL, UMULL, SMLAL, UMLAL
    F B C n a d 10xx m !, F B 110x n a d 110x m !, F B E n a d 6 m !  # SMLALxy, SMLALD, UMAAL
    F 3 E F 8 d 0 0, F 3 8 n 8 1x00 0 0, F 3 8 n 8 4 0 0 # MRS, MSR
    B F 0 0, F 3 A F 8 0 0 0, F 3 B F 8 F 010x F, F 3 B F 8 F 6 F  # NOP, DSB, DMB, ISB
    """),
]

TRANSFERS = split_patterns("""
    4 1xxx _ _, 5 0xxx _ _, 5 1xxx _ _, 6 _ _ _, 7 _ _ _, 8 _ _ _, 9 _ _ _
    B 010x _ xxx1, B C _ xx1x, C 1xxx _ x1xx, C 0xx1 _ xxx1, C 0 _ xxx1  # PUSH, POP, LDM, STM
    F 8 10xx p t _ _ _, F 8 110x p t _ _ _, F 9 10x1 p t _ _ _           # 12-bit offset
    F 8 00xx p t 1xxx _ _ !, F 8 010x p t 1xxx _ _ !, F 9 00x1 p t 1xxx _ _ !  # Indexed
    F 8 00xx p t 0 00xx m, F 8 010x p t 0 00xx m, F 9 00x1 p t 0 00xx m  # Register offset
    F 100x x0x1 F t _ _ _, F 8 x101 F t _ _ _, E 9 x101 F t a _ _ !      # Literal
    F 100x 9 p F _ _ _, F 100x 1 p F C _ _, F 100x 1 p F 0 00xx m        # PLD, PLI
    E 9 x1xx p t a _ _ !, E 8 x11x p t a _ _ !                           # LDRD, STRD
    E 8 100x p 0x0x xx1x _ xx1x, E 8 101x 11xx 0 00xx 1xxx x1xx          # LDM, STM
    E 9 000x p 0x0x xx1x _ xx1x, E 9 001x 0xxx 0x01 1xxx 0 0             # LDMDB, STMDB
    E 8 5 n t F _ _, E 8 4 n t d _ _ !, F 3 B F 8 F 2 F                  # LDREX, STREX, CLREX
    E 8 D n t F 010x F, E 8 C n t F 010x d !                             # Their other sizes
    E 8 5 n t F 0 1 E 8 4 n a d 0 1 !, E 8 D n t F 4 F E 8 C n a F 4 d ! # Exclusive pairs
    E 8 D n t F 5 F E 8 C n a F 5 d !
    E D xx0x p _ A _ _, E D x00x p _ B _ _, E D xx01 F _ A _ _, E D x001 F _ B _ _  # VLDR, VSTR
    E C 1xxx p _ A 0 _, E C 10xx p _ B 000x xxx0, E D 0x1x p _ A 0 _, E D 001x p _ B 000x xxx0
""")


def build_float_patterns(size: str, bit: str) -> list[str]:
    """Returns the calculations of one precision. `bit` is the fifth bit of a register number."""
    binary, unary = f"_ _ {size} {bit}x{bit}0 _", f"_ {size} x1{bit}0 _"
    return split_patterns(f"""
    E E 0{bit}00 {binary}, E E 0{bit}01 {binary}                # VMLA, VMLS, VNMLA, VNMLS
    E E 0{bit}10 {binary}, E E 0{bit}11 {binary}                # VMUL, VNMUL, VADD, VSUB
    E E 1{bit}00 _ _ {size} {bit}0{bit}0 _                      # VDIV
    E E 1{bit}01 {binary}, E E 1{bit}10 {binary}                # VFNMA, VFNMS, VFMA, VFMS
    E E 1{bit}11 _ _ {size} 0 _, E E 1{bit}11 000x {unary}      # VMOV, VABS, VNEG, VSQRT
    E E 1{bit}11 2 _ {size} x1x0 _, E E 1x11 3 {unary}          # VCVTB, VCVTT
    E E 1{bit}11 4 {unary}, E E 1{bit}11 5 _ {size} x100 0      # VCMP, VCMPE
    E E 1{bit}11 6 {unary}, E E 1{bit}11 7 _ {size} 01{bit}0 _  # VRINTR, VRINTZ, VRINTX
    E E 1{bit}11 8 _ {size} x1x0 _, E E 1x11 110x {unary}       # VCVT with an integer
    E E 1{bit}11 1x1x _ {size} 11x0 _, E E 1{bit}11 1x1x _ {size} 01x0 0xxx  # With fixed point
    F E 0{bit}xx _ _ {size} {bit}0{bit}0 _, F E 1{bit}00 {binary}  # VSEL, VMAXNM, VMINNM
    F E 1{bit}11 10xx _ {size} 01{bit}0 _, F E 1x11 11xx {unary}   # VRINTA, VCVTA and the like
    """)


FLOAT = [
    *build_float_patterns("A", "x"),
    *build_float_patterns("B", "0"),
    *split_patterns("""
    E E B 7 _ A 11x0 _, E E 1x11 7 _ B C _                                 # VCVT between precisions
    E E 000x _ t A x001 0, E E 00xx _ t B 1 0                              # VMOV of one word
    E C 010x a t A 00x1 xxx0 !, E C 010x a t B 1 _ !                       # VMOV of two words
    E E F 1 t A 1 0, E E F 1 F A 1 0, E E E 1 t A 1 0                      # VMRS, VMSR
    """),
]

BRANCHES = split_patterns("""
    D 0xxx _ _, D 10xx _ _, D 110x _ _, E 0xxx _ _, B x0x1 _ _  # B, CBZ, CBNZ
    4 7 x0xx x000, 4 7 x110 0, 4 01x0 1xxx x111, 4 01x0 7 1xxx  # BX, BLX, MOV and ADD with PC
    B D _ _, E 8 10x1 11xx 1000 00xx _ xxx1, E 9 1 p 100x _ _ xxx1     # POP and LDM into PC
    F 8 D p F _ _ xx00, F 8 5 p F 1xx1 _ xx00, F 8 x101 F F _ _ xx00   # LDR into PC
    F 0xxx 0xxx _ 10x0 _ _ _, F 0xxx _ _ 1xx1 _ _ _       # B, BL
    E 8 D n F 0 000x m, E 8 D F F 0 000x m                # TBB, TBH
""")


def draw_halfwords(pattern: str, generator: random.Random) -> list[int]:
    """Returns a random instance of `pattern`."""
    candidates = [*range(13), 14]
    if pattern.endswith("!"):
        numbers = generator.sample(candidates, len(REGISTER_TOKENS))
    else:
        numbers = generator.choices(candidates, k=len(REGISTER_TOKENS))
    registers = dict(zip(REGISTER_TOKENS, numbers, strict=True))
    if generator.random() < 0.1:
        registers["p"] = 13
    bits = ""
    for token in pattern.rstrip("!").split():
        if token in registers:
            bits += f"{registers[token]:04b}"
        elif token == "_":
            bits += f"{generator.getrandbits(4):04b}"
        elif len(token) == 1:
            bits += f"{int(token, 16):04b}"
        else:
            bits += "".join(generator.choice("01") if bit == "x" else bit for bit in token)
    return [int(bits[start : start + 16], 2) for start in range(0, len(bits), 16)]
