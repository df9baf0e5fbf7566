//! The floating-point encodings.

use super::{Encoding, build_move, negate_unless};
use crate::cpu::{Condition, Register, S0, ZERO};
use crate::float::Precision::{self, Double, Single};
use crate::float::Rounding;
use crate::instruction::FloatOperation::{self, *};
use crate::instruction::{Address, FixedPoint, Instruction, Operand, SystemOperation, Width};

/// The position of a register's four-bit field, and of its fifth bit.
type Field = (u32, u32);
const D: Field = (12, 22);
const N: Field = (16, 7);
const M: Field = (0, 5);

/// Returns the register in `field`, unless it is one of d16 to d31, which do not exist.
fn get_register(code: Encoding, (low, fifth): Field, precision: Precision) -> Option<Register> {
    let register = S0 + code.byte(low + 3, low) * 2;
    match precision {
        Single => Some(register + code.byte(fifth, fifth)),
        Double => (!code.bit(fifth)).then_some(register),
    }
}

pub(super) fn decode(code: Encoding) -> Option<Instruction> {
    let precision = match code.field(11, 8) {
        10 => Single,
        11 => Double,
        _ => return None,
    };
    let operation = match (code.field(31, 24), code.bit(4)) {
        (0xEC, _) if code.field(23, 21) == 2 => return decode_pair_move(code, precision),
        (0xEC | 0xED, _) => return decode_transfer(code, precision),
        (0xEE, true) => return decode_word_move(code, precision),
        (0xEE, false) => decode_data_processing(code)?,
        (_, false) => decode_version_5(code)?,
        _ => return None,
    };
    let get = |field, precision| get_register(code, field, precision);
    let (d, n, m) = match operation {
        MoveImmediate(_) | FromFixed(_) | ToFixed(_) | Compare { with_zero: true, .. } => {
            (get(D, precision)?, ZERO, get(D, precision)?)
        }
        ConvertPrecision => (get(D, precision.other())?, ZERO, get(M, precision)?),
        FromHalf { .. } | FromInteger { .. } => (get(D, precision)?, ZERO, get(M, Single)?),
        ToHalf { .. } | ToInteger { .. } => (get(D, Single)?, ZERO, get(M, precision)?),
        SquareRoot | Move | Absolute | Negate | Compare { .. } | RoundToIntegral { .. } => {
            (get(D, precision)?, ZERO, get(M, precision)?)
        }
        _ => (get(D, precision)?, get(N, precision)?, get(M, precision)?),
    };
    Some(Instruction::Float { operation, precision, d, n, m })
}

fn decode_data_processing(code: Encoding) -> Option<FloatOperation> {
    let variant = code.bit(6);
    let multiply_add = |is_fused, negates_addend| MultiplyAdd {
        is_fused,
        negates_product: variant,
        negates_addend,
    };
    Some(match (code.field(23, 23) << 2 | code.field(21, 20), variant) {
        (0, _) => multiply_add(false, false),
        (1, _) => multiply_add(false, true),
        (2, _) => Multiply { negates: variant },
        (3, false) => Add,
        (3, true) => Subtract,
        (4, false) => Divide,
        (5, _) => multiply_add(true, true),
        (6, _) => multiply_add(true, false),
        (7, false) if code.field(7, 4) == 0 => {
            MoveImmediate(code.byte(19, 16) << 4 | code.byte(3, 0))
        }
        (7, true) => decode_unary(code)?,
        _ => return None,
    })
}

fn decode_unary(code: Encoding) -> Option<FloatOperation> {
    let variant = code.bit(7);
    let rounding = variant.then_some(Rounding::TowardZero);
    let decode_fixed_point = || {
        let width: u8 = if variant { 32 } else { 16 };
        let fraction_bits = width.checked_sub(code.byte(3, 0) << 1 | code.byte(5, 5))?;
        Some(FixedPoint { is_signed: !code.bit(16), width, fraction_bits })
    };
    Some(match (code.field(19, 16), variant) {
        (0, false) => Move,
        (0, true) => Absolute,
        (1, false) => Negate,
        (1, true) => SquareRoot,
        (2, _) => FromHalf { is_top: variant },
        (3, _) => ToHalf { is_top: variant },
        (4, _) => Compare { with_zero: false, signals_quiet_nan: variant },
        (5, _) if code.field(5, 0) == 0 => Compare { with_zero: true, signals_quiet_nan: variant },
        (6, _) => RoundToIntegral { rounding, signals_inexact: false },
        (7, false) => RoundToIntegral { rounding: None, signals_inexact: true },
        (7, true) => ConvertPrecision,
        (8, _) => FromInteger { is_signed: variant },
        (10 | 11, _) => FromFixed(decode_fixed_point()?),
        (12 | 13, _) => ToInteger { is_signed: code.bit(16), rounding },
        (14 | 15, _) => ToFixed(decode_fixed_point()?),
        _ => return None,
    })
}

/// Decodes VSEL, VMAXNM, VMINNM, and the VRINT and VCVT that name their rounding.
fn decode_version_5(code: Encoding) -> Option<FloatOperation> {
    use Rounding::*;
    /// EQ, VS, GE and GT.
    const CONDITIONS: [u8; 4] = [0, 6, 10, 12];
    let rounding = Some([TiesAway, TiesToEven, Up, Down][code.field(17, 16) as usize]);
    Some(match (code.bit(23), code.field(21, 18), code.field(7, 6)) {
        (false, _, 0 | 2) => Select(Condition(CONDITIONS[code.field(21, 20) as usize])),
        (true, 0..=3, _) => Extremum { is_maximum: !code.bit(6) },
        (true, 14, 1) => RoundToIntegral { rounding, signals_inexact: false },
        (true, 15, 1 | 3) => ToInteger { is_signed: code.bit(7), rounding },
        _ => return None,
    })
}

fn decode_word_move(code: Encoding, precision: Precision) -> Option<Instruction> {
    let (is_to_core, core) = (code.bit(20), code.register(12));
    let word = match (code.field(23, 21), precision) {
        _ if code.field(6, 0) != 0x10 => return None,
        (0, Single) => get_register(code, N, Single)?,
        (half @ (0 | 1), Double) => get_register(code, N, Double)? + half as u8,
        (7, Single) if code.field(19, 16) == 1 && !code.bit(7) => {
            return Some(Instruction::System(match core {
                Some(d) if is_to_core => SystemOperation::ReadFpscr(d),
                None if is_to_core => SystemOperation::CopyFloatFlags,
                _ => SystemOperation::WriteFpscr(core?),
            }));
        }
        _ => return None,
    };
    let (d, m) = if is_to_core { (core?, word) } else { (word, core?) };
    Some(build_move(false, d, Operand::from_register(m)))
}

fn decode_pair_move(code: Encoding, precision: Precision) -> Option<Instruction> {
    let (first, core) =
        (get_register(code, M, precision)?, [code.register(12)?, code.register(16)?]);
    let words = [first, first + 1];
    let (destinations, sources) = if code.bit(20) { (core, words) } else { (words, core) };
    let is_valid = code.field(7, 6) == 0
        && code.bit(4)
        && first < S0 + 31
        && destinations[0] != destinations[1];
    is_valid.then_some(Instruction::MovePair { destinations, sources })
}

fn decode_transfer(code: Encoding, precision: Precision) -> Option<Instruction> {
    let [decrements, is_up, writes_back, is_load] = [24, 23, 21, 20].map(|index| code.bit(index));
    let (t, word_count) = (get_register(code, D, precision)?, code.field(7, 0));
    if decrements && !writes_back {
        let offset = negate_unless(is_up, word_count * 4);
        let address = match code.register(16) {
            Some(n) => Address::from_offset(n, offset),
            None if is_load => code.locate_literal(offset),
            None => return None,
        };
        return Some(Instruction::Transfer { is_load, width: Width::Float(precision), t, address });
    }
    let skipped_count = u32::from(t - S0);
    if decrements == is_up
        || !(1..=32 - skipped_count).contains(&word_count)
        || (precision == Double && code.bit(0))
    {
        return None;
    }
    let (n, mask) = (code.register(16)?, u32::MAX >> (32 - word_count) << skipped_count);
    Some(Instruction::TransferMultiple { is_load, n, first: S0, mask, decrements, writes_back })
}
