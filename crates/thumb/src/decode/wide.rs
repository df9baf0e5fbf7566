//! The 32-bit encodings of integer data processing and of control flow.

use super::{
    Encoding, SHIFTS, build_alu, build_integer, build_move, decode_shift, float, negate_unless,
    sign_extend, transfer,
};
use crate::cpu::{Condition, SCRATCH, ZERO};
use crate::instruction::IntegerOperation::*;
use crate::instruction::{
    AluOperation, HalfProduct, Instruction, LaneOverflow, LongOperation, Operand, Parallel,
    SystemOperation,
};

pub(super) fn decode(code: Encoding, is_in_it_block: bool) -> Option<Instruction> {
    match code.field(31, 24) {
        0xE8 | 0xE9 if code.bit(22) => transfer::decode_pair(code),
        0xE8 | 0xE9 => transfer::decode_multiple(code),
        0xEA | 0xEB if !code.bit(15) => decode_shifted_register(code),
        0xEC..=0xEE | 0xFE => float::decode(code),
        0xF0..=0xF7 if code.bit(15) => decode_control(code, is_in_it_block),
        0xF0..=0xF7 if code.bit(25) => decode_plain_immediate(code),
        0xF0..=0xF7 => decode_alu(code, expand_immediate(get_imm12(code))),
        0xF8 | 0xF9 => transfer::decode_single(code),
        0xFA if code.field(15, 12) == 15 => decode_register_operation(code),
        0xFB if code.bit(23) => decode_long_multiply(code),
        0xFB => decode_multiply(code),
        _ => None,
    }
}

fn get_imm12(code: Encoding) -> u32 {
    code.field(26, 26) << 11 | code.field(14, 12) << 8 | code.field(7, 0)
}

/// Returns the shift amount, or the position of a bit field.
fn get_imm5(code: Encoding) -> u8 {
    code.byte(14, 12) << 2 | code.byte(7, 6)
}

fn expand_immediate(imm12: u32) -> Operand {
    const BYTE_PATTERNS: [u32; 4] = [1, 0x0001_0001, 0x0100_0100, 0x0101_0101];
    match BYTE_PATTERNS.get(imm12 as usize >> 8) {
        Some(pattern) => Operand::from_value((imm12 & 0xFF) * pattern),
        None => Operand::Immediate {
            value: (imm12 & 0x7F | 0x80).rotate_right(imm12 >> 7),
            is_rotated: true,
        },
    }
}

fn decode_alu(code: Encoding, operand: Operand) -> Option<Instruction> {
    use AluOperation::*;
    let operation = match code.field(24, 21) {
        0 => And,
        1 => AndNot,
        2 => Or,
        3 => OrNot,
        4 => Xor,
        8 => Add,
        10 => AddWithCarry,
        11 => SubtractWithCarry,
        13 => Subtract,
        14 => ReverseSubtract,
        _ => return None,
    };
    let sets_flags = code.bit(20);
    let may_compare = sets_flags && matches!(operation, And | Xor | Add | Subtract);
    let d = code.register(8).or(may_compare.then_some(SCRATCH))?;
    let n = code.register(16).or(matches!(operation, Or | OrNot).then_some(ZERO))?;
    Some(build_alu(operation, sets_flags, d, n, operand))
}

fn decode_shifted_register(code: Encoding) -> Option<Instruction> {
    let (m, (shift, amount)) = (code.register(0)?, decode_shift(code.field(5, 4), get_imm5(code)));
    if code.field(24, 20) == 12 && !code.bit(4) {
        let operation = PackHalves { shift, amount };
        return Some(build_integer(operation, code.register(8)?, code.register(16)?, m));
    }
    decode_alu(code, Operand::Shifted { m, shift, amount })
}

fn decode_plain_immediate(code: Encoding) -> Option<Instruction> {
    let (d, source) = (code.register(8)?, code.register(16));
    let (imm5, low_field) = (get_imm5(code), code.byte(4, 0));
    let (imm16, is_signed) = (code.field(19, 16) << 12 | get_imm12(code), !code.bit(23));
    let saturation_width = low_field + u8::from(is_signed);
    Some(match code.field(24, 20) {
        opcode @ (0 | 10) => {
            let offset = negate_unless(opcode == 0, get_imm12(code));
            match source {
                Some(n) => build_alu(AluOperation::Add, false, d, n, Operand::from_value(offset)),
                None => build_move(false, d, Operand::from_value(code.add_to_aligned_pc(offset))),
            }
        }
        4 => build_move(false, d, Operand::from_value(imm16)),
        12 => build_integer(MoveTop(imm16 as u16), d, d, ZERO),
        _ if code.bit(26) || code.bit(5) => return None,
        18 | 26 if imm5 == 0 && low_field > 15 => return None,
        18 | 26 if imm5 == 0 => {
            build_integer(SaturateHalves { is_signed, width: saturation_width }, d, ZERO, source?)
        }
        16 | 18 | 24 | 26 => {
            let (shift, amount) = decode_shift(code.field(21, 20), imm5);
            let operation = Saturate { is_signed, width: saturation_width, shift, amount };
            build_integer(operation, d, ZERO, source?)
        }
        20 | 28 if imm5 + low_field < 32 => {
            build_integer(AddField { is_signed, lsb: imm5, width: low_field + 1 }, d, ZERO, source?)
        }
        22 => {
            let operation = InsertField { lsb: imm5, width: low_field.checked_sub(imm5)? + 1 };
            build_integer(operation, d, d, source.unwrap_or(ZERO))
        }
        _ => return None,
    })
}

fn decode_register_operation(code: Encoding) -> Option<Instruction> {
    let (d, m) = (code.register(8)?, code.register(0)?);
    let operation = match (code.field(23, 20), code.field(7, 4)) {
        (opcode @ 0..=7, 0) => {
            let shift = SHIFTS[opcode as usize / 2];
            let operand = Operand::ShiftedByRegister { m: code.register(16)?, shift, amount: m };
            return Some(build_move(code.bit(20), d, operand));
        }
        (opcode @ 0..=5, 8..=11) => {
            let (is_signed, rotation) = (!code.bit(20), code.byte(5, 4) * 8);
            let operation = match opcode / 2 {
                0 => AddField { is_signed, lsb: rotation, width: 16 },
                1 => AddBytesToHalves { is_signed, rotation },
                _ => AddField { is_signed, lsb: rotation, width: 8 },
            };
            return Some(build_integer(operation, d, code.optional_register(16), m));
        }
        (8.., 0..=7) => Parallel(decode_parallel(code)?),
        (8, 8..=11) => SaturatingAdd { doubles: code.bit(4), subtracts: code.bit(5) },
        (10, 8) => SelectBytes,
        // A unary operation encodes its operand twice.
        _ if code.register(16) != Some(m) => return None,
        (9, 8) => ReverseBytes,
        (9, 9) => ReverseBytesOfHalves,
        (9, 10) => ReverseBits,
        (9, 11) => ReverseSignedHalf,
        (11, 8) => CountLeadingZeros,
        _ => return None,
    };
    Some(build_integer(operation, d, code.register(16)?, m))
}

fn decode_parallel(code: Encoding) -> Option<Parallel> {
    let (lane_width, subtracting_lanes, swaps) = match code.field(22, 20) {
        0 => (8, 0b0000, false),
        4 => (8, 0b1111, false),
        1 => (16, 0b00, false),
        5 => (16, 0b11, false),
        2 => (16, 0b01, true),
        6 => (16, 0b10, true),
        _ => return None,
    };
    let overflows = [LaneOverflow::Wrap, LaneOverflow::Saturate, LaneOverflow::Halve];
    let overflow = *overflows.get(code.field(5, 4) as usize)?;
    Some(Parallel { lane_width, subtracting_lanes, swaps, is_signed: !code.bit(6), overflow })
}

fn decode_multiply(code: Encoding) -> Option<Instruction> {
    let (a, variant) = (code.optional_register(12), code.bit(4));
    let operation = match (code.field(22, 20), code.field(7, 4)) {
        (0, 0) => MultiplyAdd,
        (0, 1) if a != ZERO => MultiplySubtract,
        (1, 0..=3) => MultiplyHalves(HalfProduct::Single { n_top: code.bit(5), m_top: variant }),
        (2 | 4, 0 | 1) => {
            MultiplyHalves(HalfProduct::Dual { swaps: variant, subtracts: code.bit(22) })
        }
        (3, 0 | 1) => MultiplyByHalf { m_top: variant },
        (5, 0 | 1) => MultiplyHigh { subtracts: false, rounds: variant },
        (6, 0 | 1) if a != ZERO => MultiplyHigh { subtracts: true, rounds: variant },
        (7, 0) => SumAbsoluteDifferences,
        _ => return None,
    };
    let (d, n, m) = (code.register(8)?, code.register(16)?, code.register(0)?);
    Some(Instruction::Integer { operation, d, n, m, a })
}

fn decode_long_multiply(code: Encoding) -> Option<Instruction> {
    use LongOperation::*;
    let (high, n, m) = (code.register(8)?, code.register(16)?, code.register(0)?);
    let (is_signed, variant) = (!code.bit(21), code.bit(4));
    let operation = match (code.field(22, 20), code.field(7, 4)) {
        (1 | 3, 15) if code.field(15, 12) == 15 => {
            return Some(build_integer(Divide { is_signed }, high, n, m));
        }
        (0 | 2 | 4 | 6, 0) => Multiply { is_signed, accumulates: code.bit(22) },
        (4, 8..=11) => AccumulateHalves(HalfProduct::Single { n_top: code.bit(5), m_top: variant }),
        (4 | 5, 12 | 13) => {
            AccumulateHalves(HalfProduct::Dual { swaps: variant, subtracts: code.bit(20) })
        }
        (6, 6) => AccumulateBoth,
        _ => return None,
    };
    let low = code.register(12).filter(|&low| low != high)?;
    Some(Instruction::MultiplyLong { operation, low, high, n, m })
}

fn decode_control(code: Encoding, is_in_it_block: bool) -> Option<Instruction> {
    let [sign, j1, j2] = [26, 13, 11].map(|index| code.field(index, index));
    let low_offset = code.field(10, 0) << 1;
    if code.bit(12) {
        let top = sign << 2 | (j1 ^ sign ^ 1) << 1 | (j2 ^ sign ^ 1);
        let offset = top << 22 | code.field(25, 16) << 12 | low_offset;
        let target = code.add_to_pc(sign_extend(offset, 25));
        Some(if code.bit(14) {
            Instruction::BranchLink { target }
        } else {
            Instruction::Branch { condition: Condition::ALWAYS, target }
        })
    } else if code.bit(14) {
        None
    } else if code.field(25, 23) == 7 {
        decode_system(code)
    } else {
        let offset = sign << 20 | j2 << 19 | j1 << 18 | code.field(21, 16) << 12 | low_offset;
        let target = code.add_to_pc(sign_extend(offset, 21));
        (!is_in_it_block)
            .then_some(Instruction::Branch { condition: Condition(code.byte(25, 22)), target })
    }
}

fn decode_system(code: Encoding) -> Option<Instruction> {
    const PRIMASK: u32 = 16;
    let operation = match (code.field(26, 16), code.field(13, 8), code.field(7, 0)) {
        (0x380..=0x38F, mask @ (4 | 8 | 12), 0..=3) => {
            let mask = [0x000F_0000, 0xF800_0000, 0xF80F_0000][mask as usize / 4 - 1];
            SystemOperation::WriteApsr { n: code.register(16)?, mask }
        }
        (0x380..=0x38F, 8, PRIMASK) => SystemOperation::WritePrimask(code.register(16)?),
        (0x3EF, 0..=15, 0..=3) => SystemOperation::ReadApsr(code.register(8)?),
        (0x3EF, 0..=15, PRIMASK) => SystemOperation::ReadPrimask(code.register(8)?),
        (0x3BF, 15, 0x2F) => SystemOperation::ClearExclusive,
        (0x3BF, 15, 0x60..=0x6F) => return Some(Instruction::Synchronize),
        // The hints, DSB and DMB.
        (0x3AF, 0, _) | (0x3BF, 15, 0x40..=0x5F) => return Some(Instruction::Nop),
        _ => return None,
    };
    Some(Instruction::System(operation))
}
