//! Decoded instructions, independent of their encodings.
//!
//! Register fields have the architecture manual's names: `d` is the destination, `n` and `m` are the
//! operands, `a` is the accumulator and `t` is transferred to or from memory.

use crate::cpu::{Condition, Register, ZERO};
use crate::float::{Precision, Rounding};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    Alu {
        operation: AluOperation,
        sets_flags: bool,
        d: Register,
        n: Register,
        operand: Operand,
    },
    Integer {
        operation: IntegerOperation,
        d: Register,
        n: Register,
        m: Register,
        a: Register,
    },
    MultiplyLong {
        operation: LongOperation,
        low: Register,
        high: Register,
        n: Register,
        m: Register,
    },
    Float {
        operation: FloatOperation,
        precision: Precision,
        d: Register,
        n: Register,
        m: Register,
    },
    /// VMOV between two core registers and two consecutive floating-point words.
    MovePair {
        destinations: [Register; 2],
        sources: [Register; 2],
    },
    Transfer {
        is_load: bool,
        width: Width,
        t: Register,
        address: Address,
    },
    /// Bit `i` of `mask` selects register `first + i`.
    TransferMultiple {
        is_load: bool,
        n: Register,
        first: Register,
        mask: u32,
        decrements: bool,
        writes_back: bool,
    },
    /// A store has a `status` register.
    Exclusive {
        size: u8,
        t: Register,
        n: Register,
        offset: u32,
        status: Option<Register>,
    },
    Branch {
        condition: Condition,
        target: u32,
    },
    BranchLink {
        target: u32,
    },
    BranchExchange {
        m: Register,
        links: bool,
    },
    /// CBZ and CBNZ.
    BranchOnZero {
        n: Register,
        if_zero: bool,
        target: u32,
    },
    TableBranch {
        n: Register,
        m: Register,
        has_halfwords: bool,
    },
    /// The operand is the initial ITSTATE.
    IfThen(u8),
    System(SystemOperation),
    /// ISB, after which modified code takes effect.
    Synchronize,
    Nop,
    Undefined,
}

/// A comparison has the destination `SCRATCH`. MOV is `Or` and MVN is `OrNot`, with `ZERO`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AluOperation {
    And,
    AndNot,
    Or,
    OrNot,
    Xor,
    Add,
    AddWithCarry,
    Subtract,
    SubtractWithCarry,
    ReverseSubtract,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    /// If `is_rotated`, a logical operation copies bit 31 of `value` to the carry flag.
    Immediate {
        value: u32,
        is_rotated: bool,
    },
    Shifted {
        m: Register,
        shift: Shift,
        amount: u8,
    },
    ShiftedByRegister {
        m: Register,
        shift: Shift,
        amount: Register,
    },
}

impl Operand {
    pub fn from_value(value: u32) -> Self {
        Self::Immediate { value, is_rotated: false }
    }

    pub fn from_register(m: Register) -> Self {
        Self::Shifted { m, shift: Shift::Left, amount: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    Left,
    Right,
    RightSigned,
    Rotate,
    RotateWithCarry,
}

/// A signed product of the halves of `n` and `m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HalfProduct {
    Single {
        n_top: bool,
        m_top: bool,
    },
    /// The sum or difference of two products.
    Dual {
        swaps: bool,
        subtracts: bool,
    },
}

/// The operations with a 32-bit result that are not the ALU's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntegerOperation {
    MultiplyAdd,
    MultiplySubtract,
    MultiplySettingFlags,
    MultiplyHalves(HalfProduct),
    /// SMULWy and SMLAWy.
    MultiplyByHalf {
        m_top: bool,
    },
    /// SMMUL, SMMLA and SMMLS.
    MultiplyHigh {
        subtracts: bool,
        rounds: bool,
    },
    Divide {
        is_signed: bool,
    },
    /// Adds a bit field of `m`, which may wrap around, to `n`: UBFX, SXTB, UXTAH and so on.
    AddField {
        is_signed: bool,
        lsb: u8,
        width: u8,
    },
    /// SXTAB16 and UXTAB16.
    AddBytesToHalves {
        is_signed: bool,
        rotation: u8,
    },
    /// Replaces a bit field of `n` with the low bits of `m`.
    InsertField {
        lsb: u8,
        width: u8,
    },
    MoveTop(u16),
    /// PKHBT if `shift` is left, and otherwise PKHTB.
    PackHalves {
        shift: Shift,
        amount: u8,
    },
    ReverseBytes,
    ReverseBytesOfHalves,
    ReverseSignedHalf,
    ReverseBits,
    CountLeadingZeros,
    Saturate {
        is_signed: bool,
        width: u8,
        shift: Shift,
        amount: u8,
    },
    SaturateHalves {
        is_signed: bool,
        width: u8,
    },
    /// QADD, QSUB, QDADD and QDSUB.
    SaturatingAdd {
        doubles: bool,
        subtracts: bool,
    },
    Parallel(Parallel),
    SelectBytes,
    SumAbsoluteDifferences,
}

/// A parallel addition or subtraction, such as UQADD8 or SHASX.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parallel {
    pub lane_width: u8,
    /// Bit `i` is set if lane `i` subtracts.
    pub subtracting_lanes: u8,
    /// Whether the halves of `m` are swapped first.
    pub swaps: bool,
    pub is_signed: bool,
    pub overflow: LaneOverflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaneOverflow {
    /// Also sets the GE flags.
    Wrap,
    Saturate,
    Halve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LongOperation {
    Multiply {
        is_signed: bool,
        accumulates: bool,
    },
    AccumulateHalves(HalfProduct),
    /// UMAAL.
    AccumulateBoth,
}

/// A rounding of `None` is the one that FPSCR selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatOperation {
    Add,
    Subtract,
    Multiply {
        negates: bool,
    },
    Divide,
    MultiplyAdd {
        is_fused: bool,
        negates_product: bool,
        negates_addend: bool,
    },
    SquareRoot,
    Move,
    Absolute,
    Negate,
    /// The operand is the 8-bit encoding of the value.
    MoveImmediate(u8),
    Compare {
        with_zero: bool,
        signals_quiet_nan: bool,
    },
    Select(Condition),
    Extremum {
        is_maximum: bool,
    },
    RoundToIntegral {
        rounding: Option<Rounding>,
        signals_inexact: bool,
    },
    /// Converts from the instruction's precision to the other one.
    ConvertPrecision,
    FromHalf {
        is_top: bool,
    },
    ToHalf {
        is_top: bool,
    },
    /// The integer is in a single register.
    FromInteger {
        is_signed: bool,
    },
    ToInteger {
        is_signed: bool,
        rounding: Option<Rounding>,
    },
    /// The fixed-point number is in a register of the instruction's precision.
    FromFixed(FixedPoint),
    ToFixed(FixedPoint),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FixedPoint {
    pub is_signed: bool,
    pub width: u8,
    pub fraction_bits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    Byte,
    SignedByte,
    Half,
    SignedHalf,
    Word,
    /// LDRD and STRD, with their second register.
    Pair(Register),
    Float(Precision),
}

/// The address `n + (m << shift) + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub n: Register,
    pub m: Register,
    pub shift: u8,
    pub offset: u32,
    /// If present, `n` is then set to the address plus this.
    pub writeback: Option<u32>,
}

impl Address {
    #[inline(always)]
    pub fn from_offset(n: Register, offset: u32) -> Self {
        Self { n, m: ZERO, shift: 0, offset, writeback: None }
    }

    #[inline(always)]
    pub fn from_index(n: Register, m: Register, shift: u8) -> Self {
        Self { n, m, shift, offset: 0, writeback: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SystemOperation {
    ReadApsr(Register),
    /// Writes the bits of APSR that are in `mask`.
    WriteApsr {
        n: Register,
        mask: u32,
    },
    ReadPrimask(Register),
    WritePrimask(Register),
    ReadFpscr(Register),
    WriteFpscr(Register),
    /// `VMRS APSR_nzcv, FPSCR`.
    CopyFloatFlags,
    ClearExclusive,
}

/// The classes of instruction that a timing model distinguishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostClass {
    Simple,
    /// A load or store of this many words, or of part of one.
    Transfer(u8),
    IntegerDivide,
    SingleArithmetic,
    /// A division or a square root.
    SingleDivide,
    /// Any other double-precision calculation: an addition, a comparison or a conversion.
    DoubleArithmetic,
    DoubleMultiply,
    DoubleMultiplyAdd,
    /// A division or a square root.
    DoubleDivide,
}

impl Instruction {
    pub fn cost_class(&self) -> CostClass {
        use FloatOperation::*;
        match *self {
            Self::Transfer { width: Width::Pair(_) | Width::Float(Precision::Double), .. } => {
                CostClass::Transfer(2)
            }
            Self::Transfer { .. } | Self::Exclusive { .. } => CostClass::Transfer(1),
            Self::TransferMultiple { mask, .. } => CostClass::Transfer(mask.count_ones() as u8),
            Self::Integer { operation: IntegerOperation::Divide { .. }, .. } => {
                CostClass::IntegerDivide
            }
            Self::Float { operation, precision, .. } => match (operation, precision) {
                (Move | Absolute | Negate | MoveImmediate(_) | Select(_), _) => CostClass::Simple,
                (Divide | SquareRoot, Precision::Single) => CostClass::SingleDivide,
                (_, Precision::Single) => CostClass::SingleArithmetic,
                (Divide | SquareRoot, _) => CostClass::DoubleDivide,
                (Multiply { .. }, _) => CostClass::DoubleMultiply,
                (MultiplyAdd { .. }, _) => CostClass::DoubleMultiplyAdd,
                _ => CostClass::DoubleArithmetic,
            },
            _ => CostClass::Simple,
        }
    }

    /// Returns the mnemonic of an instruction that accesses memory or computes a branch target.
    pub fn mnemonic(&self) -> Option<&'static str> {
        use crate::cpu::{S0, SP};
        let ([store, load], is_load) = match *self {
            Self::Transfer { is_load, width, .. } => match width {
                Width::Byte => (["STRB", "LDRB"], is_load),
                Width::SignedByte => return Some("LDRSB"),
                Width::Half => (["STRH", "LDRH"], is_load),
                Width::SignedHalf => return Some("LDRSH"),
                Width::Word => (["STR", "LDR"], is_load),
                Width::Pair(_) => (["STRD", "LDRD"], is_load),
                Width::Float(_) => (["VSTR", "VLDR"], is_load),
            },
            Self::TransferMultiple { is_load, n, first, decrements, writes_back, .. } => {
                match (first == S0, n == SP && writes_back && decrements != is_load) {
                    (false, false) => (["STM", "LDM"], is_load),
                    (false, true) => (["PUSH", "POP"], is_load),
                    (true, false) => (["VSTM", "VLDM"], is_load),
                    (true, true) => (["VPUSH", "VPOP"], is_load),
                }
            }
            Self::Exclusive { status, .. } => (["STREX", "LDREX"], status.is_none()),
            Self::BranchExchange { links, .. } => return Some(if links { "BLX" } else { "BX" }),
            Self::TableBranch { has_halfwords: true, .. } => return Some("TBH"),
            Self::TableBranch { .. } => return Some("TBB"),
            _ => return None,
        };
        Some(if is_load { load } else { store })
    }
}
