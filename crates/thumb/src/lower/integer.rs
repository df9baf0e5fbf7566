//! The handlers of integer data processing.

use std::hint::select_unpredictable;

use super::branches::with_condition;
use crate::Bus;
use crate::cpu::{Condition, Cpu, ONES, PC, Register, S0, ZERO};
use crate::dispatch::MicroOp;
use crate::execute::shift_with_carry;
use crate::instruction::AluOperation::{self, *};
use crate::instruction::{
    Instruction, IntegerOperation, LongOperation, Operand, Shift, SystemOperation,
};

/// How a handler gets the second operand of the ALU.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Immediate,
    /// An immediate whose bit 31 is the shifter's carry.
    RotatedImmediate,
    Register,
    /// `m` rotated left by `shift` and ANDed with `immediate`: a logical shift or an unsigned bit
    /// field. `extra` selects the bit of the rotated value that is the carry.
    Masked,
    /// `m << extra >> shift`, signed: an arithmetic shift or a signed bit field.
    Signed,
}

/// A [`Form`], and the fields `m`, `shift`, `immediate` and `extra` of its micro-operation.
type EncodedOperand = (Form, Register, u8, u32, u32);

fn encode_operand(operand: Operand) -> Option<EncodedOperand> {
    const TOP_BIT: u32 = 1 << 31;
    Some(match operand {
        Operand::Immediate { value, is_rotated: false } => (Form::Immediate, ONES, 0, value, 0),
        Operand::Immediate { value, is_rotated: true } => {
            (Form::RotatedImmediate, ONES, 0, value, 0)
        }
        Operand::Shifted { m: PC, .. } | Operand::ShiftedByRegister { .. } => return None,
        Operand::Shifted { m, amount: 0, .. } => (Form::Register, m, 0, u32::MAX, 0),
        Operand::Shifted { m, shift, amount } => match shift {
            Shift::Left => (Form::Masked, m, amount, u32::MAX << amount, 1),
            Shift::Right => {
                (Form::Masked, m, 32 - amount, u32::MAX.unbounded_shr(amount.into()), TOP_BIT)
            }
            Shift::Rotate => (Form::Masked, m, 32 - amount, u32::MAX, TOP_BIT),
            Shift::RightSigned if amount < 32 => (Form::Signed, m, amount, 0, 0),
            Shift::RightSigned | Shift::RotateWithCarry => return None,
        },
    })
}

/// Returns the operand of `op`, and the shifter's carry if it has one.
#[inline(always)]
fn get_operand<B>(cpu: &Cpu, op: &MicroOp<B>, form: Form) -> (u32, Option<bool>) {
    match form {
        Form::Immediate => (op.immediate, None),
        Form::RotatedImmediate => (op.immediate, Some(op.immediate >> 31 != 0)),
        Form::Register => (cpu.get(op.m), None),
        Form::Masked => {
            let rotated = cpu.get(op.m).rotate_left(op.shift.into());
            (rotated & op.immediate, Some(rotated & op.extra != 0))
        }
        Form::Signed => {
            let value = cpu.get(op.m).wrapping_shl(op.extra);
            let carry = value.rotate_right(op.shift.into()) >> 31 != 0;
            ((value as i32).wrapping_shr(op.shift.into()) as u32, Some(carry))
        }
    }
}

fn lower_alu<B: Bus>(
    operation: AluOperation,
    sets_flags: bool,
    [d, n]: [Register; 2],
    (form, m, shift, immediate, extra): EncodedOperand,
) -> MicroOp<B> {
    let handler = with_constant!(
        OPERATION: AluOperation = operation,
        [And, AndNot, Or, OrNot, Xor, Add, AddWithCarry, Subtract, SubtractWithCarry, ReverseSubtract],
        with_constant!(
            FORM: Form = form,
            [Form::Immediate, Form::RotatedImmediate, Form::Register, Form::Masked, Form::Signed],
            with_constant!(SETS_FLAGS = sets_flags, handler!(|cpu, op| {
                let (right, carry) = get_operand(cpu, op, FORM);
                cpu.execute_alu(OPERATION, SETS_FLAGS, op.d, op.n, right, carry)
            }))
        )
    );
    MicroOp { d, n, m, shift, immediate, extra, ..MicroOp::new(handler) }
}

/// Lowers `d = n operation value`, without flags.
pub(super) fn lower_immediate<B: Bus>(
    operation: AluOperation,
    d: Register,
    n: Register,
    value: u32,
) -> MicroOp<B> {
    lower_alu(operation, false, [d, n], (Form::Immediate, ONES, 0, value, 0))
}

/// Lowers MOV, ADD and SUB of an immediate in an IT block to a conditional move.
pub(super) fn lower_conditional_add<B: Bus>(
    instruction: Instruction,
    condition: Condition,
) -> Option<MicroOp<B>> {
    let Instruction::Alu { operation, sets_flags: false, d, n, operand } = instruction else {
        return None;
    };
    let (form, m, shift, mask, _) = encode_operand(operand).filter(|_| d != PC && n != PC)?;
    let immediate = match (operation, n, m) {
        _ if form == Form::Signed => return None,
        (Add, ..) | (Or, ZERO, _) => mask,
        (Subtract, _, ONES) => mask.wrapping_neg(),
        _ => return None,
    };
    let handler = with_condition!(
        CONDITION = condition,
        handler!(|cpu, op| {
            let sum = cpu.get(op.n).wrapping_add(get_operand(cpu, op, Form::Masked).0);
            cpu.set(op.d, select_unpredictable(CONDITION.holds(cpu.flags), sum, cpu.get(op.d)))
        })
    );
    Some(MicroOp { d, n, m, shift, immediate, ..MicroOp::new(handler) })
}

pub(super) fn lower_integer<B: Bus>(instruction: Instruction) -> Option<MicroOp<B>> {
    use IntegerOperation::*;
    Some(match instruction {
        Instruction::Alu { n: PC, .. } => return None,
        Instruction::Alu {
            sets_flags,
            d,
            operand: Operand::ShiftedByRegister { m, shift, amount },
            ..
        } => {
            let handler = with_constant!(
                SHIFT: Shift = shift,
                [Shift::Left, Shift::Right, Shift::RightSigned, Shift::Rotate],
                with_constant!(SETS_FLAGS = sets_flags, handler!(|cpu, op| {
                    let (value, carry) = shift_with_carry(cpu.get(op.m), SHIFT, cpu.get(op.a) as u8, cpu.flags.carry);
                    cpu.execute_alu(Or, SETS_FLAGS, op.d, ZERO, value, Some(carry))
                }))
            );
            MicroOp { d, m, a: amount, ..MicroOp::new(handler) }
        }
        Instruction::Alu { operation, sets_flags, d, n, operand } => {
            lower_alu(operation, sets_flags, [d, n], encode_operand(operand)?)
        }
        Instruction::Integer {
            operation: AddField { is_signed: false, lsb, width },
            d,
            n,
            m,
            ..
        } => {
            lower_alu(Add, false, [d, n], (Form::Masked, m, 32 - lsb, u32::MAX >> (32 - width), 0))
        }
        Instruction::Integer { operation: AddField { lsb, width, .. }, d, n, m, .. } => {
            let unused_count = 32_u8.checked_sub(lsb + width)?;
            lower_alu(Add, false, [d, n], (Form::Signed, m, 32 - width, 0, unused_count.into()))
        }
        Instruction::Integer {
            operation:
                operation @ (MultiplyAdd
                | MultiplySubtract
                | MultiplySettingFlags
                | Divide { .. }
                | CountLeadingZeros),
            d,
            n,
            m,
            a,
        } => {
            let handler = with_constant!(
                OPERATION: IntegerOperation = operation,
                [MultiplyAdd, MultiplySubtract, MultiplySettingFlags, Divide { is_signed: false }, Divide { is_signed: true }, CountLeadingZeros],
                handler!(|cpu, op| {
                    let result = cpu.compute_basic(OPERATION, cpu.get(op.n), cpu.get(op.m), cpu.get(op.a));
                    cpu.set(op.d, result)
                })
            );
            MicroOp { d, n, m, a, ..MicroOp::new(handler) }
        }
        Instruction::MultiplyLong {
            operation: LongOperation::Multiply { is_signed, accumulates },
            low,
            high,
            n,
            m,
        } => {
            let handler = with_constant!(
                IS_SIGNED = is_signed,
                with_constant!(
                    ACCUMULATES = accumulates,
                    handler!(|cpu, op| {
                        let operation = LongOperation::Multiply {
                            is_signed: IS_SIGNED,
                            accumulates: ACCUMULATES,
                        };
                        cpu.multiply_long(operation, [op.d, op.a], op.n, op.m)
                    })
                )
            );
            MicroOp { d: low, a: high, n, m, ..MicroOp::new(handler) }
        }
        // One store of the whole double lets the host forward it to the next load.
        Instruction::MovePair { destinations: [d, _], sources: [n, m] }
            if d >= S0 && d.is_multiple_of(2) =>
        {
            let handler = handler!(|cpu, op| cpu
                .set_pair(op.d, u64::from(cpu.get(op.m)) << 32 | u64::from(cpu.get(op.n))));
            MicroOp { d, n, m, ..MicroOp::new(handler) }
        }
        Instruction::System(SystemOperation::CopyFloatFlags) => {
            MicroOp::new(handler!(|cpu, _op| cpu.copy_float_flags()))
        }
        _ => return None,
    })
}
