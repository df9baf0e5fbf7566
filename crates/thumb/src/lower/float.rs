//! The handlers of floating-point data processing.

use super::integer::lower_immediate;
use crate::Bus;
use crate::cpu::{ONES, Register, ZERO};
use crate::dispatch::MicroOp;
use crate::float::{Precision, Rounding, expand_immediate};
use crate::instruction::AluOperation;
use crate::instruction::FloatOperation::{self, *};

const SIGN: u32 = 1 << 31;

pub(super) fn lower_float<B: Bus>(
    operation: FloatOperation,
    precision: Precision,
    d: Register,
    n: Register,
    m: Register,
) -> Option<MicroOp<B>> {
    macro_rules! calculate {
        ($operation:expr) => {
            match precision {
                Precision::Single => {
                    fallible_handler!(|cpu, bus, chain, op| cpu
                        .execute_on_host::<f32>($operation, op.d, op.n, op.m))
                }
                Precision::Double => {
                    fallible_handler!(|cpu, bus, chain, op| cpu
                        .execute_on_host::<f64>($operation, op.d, op.n, op.m))
                }
            }
        };
    }
    let handler = match operation {
        Add => calculate!(Add),
        Subtract => calculate!(Subtract),
        Multiply { negates } => {
            with_constant!(NEGATES = negates, calculate!(Multiply { negates: NEGATES }))
        }
        Divide => calculate!(Divide),
        SquareRoot => calculate!(SquareRoot),
        MultiplyAdd { is_fused, negates_product, negates_addend } => with_constant!(
            IS_FUSED = is_fused,
            with_constant!(
                PRODUCT = negates_product,
                with_constant!(ADDEND = negates_addend, {
                    calculate!(MultiplyAdd {
                        is_fused: IS_FUSED,
                        negates_product: PRODUCT,
                        negates_addend: ADDEND
                    })
                })
            )
        ),
        // The host compares only numbers, which never signal.
        Compare { with_zero, .. } => {
            with_constant!(
                WITH_ZERO = with_zero,
                calculate!(Compare { with_zero: WITH_ZERO, signals_quiet_nan: false })
            )
        }
        FromInteger { is_signed } => {
            with_constant!(IS_SIGNED = is_signed, calculate!(FromInteger { is_signed: IS_SIGNED }))
        }
        ToInteger { is_signed, rounding: Some(Rounding::TowardZero) } => {
            with_constant!(IS_SIGNED = is_signed, {
                calculate!(ToInteger { is_signed: IS_SIGNED, rounding: Some(Rounding::TowardZero) })
            })
        }
        _ => return lower_move(operation, precision, d, m),
    };
    Some(MicroOp { d, n, m, ..MicroOp::new(handler) })
}

/// Lowers the operations that only copy bits.
fn lower_move<B: Bus>(
    operation: FloatOperation,
    precision: Precision,
    d: Register,
    m: Register,
) -> Option<MicroOp<B>> {
    if precision == Precision::Single {
        return Some(match operation {
            Move => lower_immediate(AluOperation::Or, d, m, 0),
            Absolute => lower_immediate(AluOperation::AndNot, d, m, SIGN),
            Negate => lower_immediate(AluOperation::Xor, d, m, SIGN),
            MoveImmediate(encoded) => lower_immediate(
                AluOperation::Or,
                d,
                ZERO,
                expand_immediate(encoded, precision) as u32,
            ),
            _ => return None,
        });
    }
    // The masks of the low and the high word, and the bits of the high word to invert.
    let (a, immediate, extra) = match operation {
        Move => (ONES, u32::MAX, 0),
        Absolute => (ONES, !SIGN, 0),
        Negate => (ONES, u32::MAX, SIGN),
        MoveImmediate(encoded) => (ZERO, 0, (expand_immediate(encoded, precision) >> 32) as u32),
        _ => return None,
    };
    let handler = handler!(|cpu, op| {
        let mask = u64::from(cpu.get(op.a)) | u64::from(op.immediate) << 32;
        cpu.set_pair(op.d, cpu.get_pair(op.m) & mask ^ u64::from(op.extra) << 32)
    });
    Some(MicroOp { d, m, a, immediate, extra, ..MicroOp::new(handler) })
}
