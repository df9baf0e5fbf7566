//! The barrel shifter, and the arithmetic and logical operations that can set the flags.

use crate::cpu::{Cpu, Register};
use crate::instruction::{AluOperation, Operand, Shift};

/// Returns `value` shifted by `amount`, and the last bit shifted out, or `carry` if there is none.
#[inline(always)]
pub(crate) fn shift_with_carry(value: u32, shift: Shift, amount: u8, carry: bool) -> (u32, bool) {
    let count = amount.min(33);
    let (result, shifted_out) = match shift {
        Shift::Left => {
            let wide = u64::from(value) << count;
            (wide as u32, (wide >> 32) as u32)
        }
        Shift::Right => {
            let wide = u64::from(value) << 1 >> count;
            ((wide >> 1) as u32, wide as u32)
        }
        Shift::RightSigned => {
            let wide = i64::from(value as i32) << 1 >> count;
            ((wide >> 1) as u32, wide as u32)
        }
        Shift::Rotate => {
            let result = value.rotate_right(amount.into());
            (result, result >> 31)
        }
        Shift::RotateWithCarry => (u32::from(carry) << 31 | value >> 1, value),
    };
    (result, if amount == 0 { carry } else { shifted_out & 1 != 0 })
}

impl Cpu {
    /// Returns the value of `operand`, and the shifter's carry.
    #[inline(always)]
    pub(super) fn evaluate_operand(&self, operand: Operand) -> (u32, bool) {
        let (m, shift, amount) = match operand {
            Operand::Immediate { value, is_rotated } => {
                return (value, if is_rotated { value >> 31 != 0 } else { self.flags.carry });
            }
            Operand::Shifted { m, shift, amount } => (m, shift, amount),
            Operand::ShiftedByRegister { m, shift, amount } => (m, shift, self.get(amount) as u8),
        };
        shift_with_carry(self.get(m), shift, amount, self.flags.carry)
    }

    /// Sets `d` to `operation` on the register `n` and the value `right`. A logical operation that
    /// `sets_flags` takes its carry from `shifter_carry`, if there is one.
    #[inline(always)]
    pub(crate) fn execute_alu(
        &mut self,
        operation: AluOperation,
        sets_flags: bool,
        d: Register,
        n: Register,
        right: u32,
        shifter_carry: Option<bool>,
    ) {
        let left = self.get(n);
        let logical = |result| (result, shifter_carry, None);
        let add = |left: u32, right: u32, carry: bool| {
            let (result, carry_out) = left.carrying_add(right, carry);
            (result, Some(carry_out), Some(((left ^ result) & (right ^ result)) >> 31 != 0))
        };
        let subtract = |left: u32, right: u32| {
            let (result, overflow) = (left as i32).overflowing_sub(right as i32);
            (result as u32, Some(left >= right), Some(overflow))
        };
        let (result, carry, overflow) = match operation {
            AluOperation::And => logical(left & right),
            AluOperation::AndNot => logical(left & !right),
            AluOperation::Or => logical(left | right),
            AluOperation::OrNot => logical(left | !right),
            AluOperation::Xor => logical(left ^ right),
            AluOperation::Add => add(left, right, false),
            AluOperation::AddWithCarry => add(left, right, self.flags.carry),
            AluOperation::Subtract => subtract(left, right),
            AluOperation::SubtractWithCarry => add(left, !right, self.flags.carry),
            AluOperation::ReverseSubtract => subtract(right, left),
        };
        self.set(d, result);
        if sets_flags {
            self.flags.classify(result);
            self.flags.carry = carry.unwrap_or(self.flags.carry);
            self.flags.overflow = overflow.unwrap_or(self.flags.overflow);
        }
    }
}
