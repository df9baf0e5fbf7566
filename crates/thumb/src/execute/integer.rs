//! Multiplication, division, bit fields and the DSP extension.

use super::alu::shift_with_carry;
use crate::cpu::{Cpu, Register};
use crate::instruction::{
    HalfProduct, IntegerOperation, LaneOverflow, LongOperation, Parallel, Shift,
};

/// Returns a mask of the low `width` bits, from 1 to 32.
fn make_mask(width: u8) -> u32 {
    u32::MAX >> (32 - width)
}

/// Returns the `width` bits of `value` from `lsb`, wrapping around at bit 31.
#[inline(always)]
pub(crate) fn extract_field(value: u32, lsb: u8, width: u8, is_signed: bool) -> i64 {
    let (top, unused_count) = (value.rotate_right((lsb + width).into()), 32 - width);
    if is_signed { (top as i32 >> unused_count).into() } else { (top >> unused_count).into() }
}

fn extract_half(value: u32, is_top: bool) -> i64 {
    extract_field(value, u8::from(is_top) * 16, 16, true)
}

/// Packs `compute(lsb)` for each lane of `width` bits.
fn map_lanes(width: u8, mut compute: impl FnMut(u8) -> i64) -> u32 {
    let positions = (0..32).step_by(width.into());
    positions.fold(0, |result, lsb| result | (compute(lsb) as u32 & make_mask(width)) << lsb)
}

pub(crate) fn clamp_to_width(value: i64, width: u8, is_signed: bool) -> i64 {
    let count = 1_i64 << width;
    if is_signed { value.clamp(-count / 2, count / 2 - 1) } else { value.clamp(0, count - 1) }
}

fn multiply_halves(product: HalfProduct, n: u32, m: u32) -> i64 {
    let multiply = |n_top, m_top| extract_half(n, n_top) * extract_half(m, m_top);
    match product {
        HalfProduct::Single { n_top, m_top } => multiply(n_top, m_top),
        HalfProduct::Dual { swaps, subtracts: false } => {
            multiply(false, swaps) + multiply(true, !swaps)
        }
        HalfProduct::Dual { swaps, subtracts: true } => {
            multiply(false, swaps) - multiply(true, !swaps)
        }
    }
}

/// Division by zero gives 0, because its trap is disabled after reset.
#[inline(always)]
fn divide(n: u32, m: u32, is_signed: bool) -> u32 {
    match (m, is_signed) {
        (0, _) => 0,
        (_, true) => (n as i32).wrapping_div(m as i32) as u32,
        (_, false) => n / m,
    }
}

impl Cpu {
    /// Clamps `value` to `width` bits, and sets the Q flag if that changes it.
    fn saturate(&mut self, value: i64, width: u8, is_signed: bool) -> i64 {
        let result = clamp_to_width(value, width, is_signed);
        self.has_saturated |= result != value;
        result
    }

    /// Truncates `value` to 32 bits, and sets the Q flag if it overflows.
    fn truncate_sum(&mut self, value: i64) -> u32 {
        self.saturate(value, 32, true);
        value as u32
    }

    #[inline(never)]
    pub(super) fn compute_integer(
        &mut self,
        operation: IntegerOperation,
        n: u32,
        m: u32,
        a: u32,
    ) -> u32 {
        use IntegerOperation::*;
        let signed = |value: u32| i64::from(value as i32);
        match operation {
            MultiplyAdd
            | MultiplySubtract
            | MultiplySettingFlags
            | Divide { .. }
            | CountLeadingZeros => self.compute_basic(operation, n, m, a),
            MultiplyHalves(product) => {
                self.truncate_sum(multiply_halves(product, n, m) + signed(a))
            }
            MultiplyByHalf { m_top } => {
                self.truncate_sum(((signed(n) * extract_half(m, m_top)) >> 16) + signed(a))
            }
            MultiplyHigh { subtracts, rounds } => {
                let product = signed(n) * if subtracts { -signed(m) } else { signed(m) };
                a.wrapping_add(((product + (i64::from(rounds) << 31)) >> 32) as u32)
            }
            AddField { is_signed, lsb, width } => {
                n.wrapping_add(extract_field(m, lsb, width, is_signed) as u32)
            }
            AddBytesToHalves { is_signed, rotation } => map_lanes(16, |lsb| {
                i64::from(n >> lsb) + extract_field(m, lsb + rotation, 8, is_signed)
            }),
            InsertField { lsb, width } => {
                let mask = make_mask(width) << lsb;
                n & !mask | m << lsb & mask
            }
            MoveTop(top) => n & 0xFFFF | u32::from(top) << 16,
            PackHalves { shift, amount } => {
                let kept = if shift == Shift::Left { 0xFFFF } else { 0xFFFF_0000 };
                n & kept | shift_with_carry(m, shift, amount, false).0 & !kept
            }
            ReverseBytes => m.swap_bytes(),
            ReverseBytesOfHalves => m.swap_bytes().rotate_left(16),
            ReverseSignedHalf => (m as i16).swap_bytes() as u32,
            ReverseBits => m.reverse_bits(),
            Saturate { is_signed, width, shift, amount } => {
                let value = signed(shift_with_carry(m, shift, amount, false).0);
                self.saturate(value, width, is_signed) as u32
            }
            SaturateHalves { is_signed, width } => {
                map_lanes(16, |lsb| self.saturate(extract_half(m, lsb > 0), width, is_signed))
            }
            SaturatingAdd { doubles, subtracts } => {
                let term = self.saturate(signed(n) << u8::from(doubles), 32, true);
                self.saturate(signed(m) + if subtracts { -term } else { term }, 32, true) as u32
            }
            Parallel(parallel) => self.add_lanes(parallel, n, m),
            SelectBytes => map_lanes(8, |lsb| {
                i64::from(if self.greater_or_equal >> (lsb / 8) & 1 != 0 { n } else { m } >> lsb)
            }),
            SumAbsoluteDifferences => (n.to_le_bytes().into_iter().zip(m.to_le_bytes()))
                .fold(a, |sum, (left, right)| sum.wrapping_add(left.abs_diff(right).into())),
        }
    }

    /// Like [`Self::compute_integer`], but inlined for the operations that compilers use most.
    #[inline(always)]
    pub(crate) fn compute_basic(
        &mut self,
        operation: IntegerOperation,
        n: u32,
        m: u32,
        a: u32,
    ) -> u32 {
        let product = n.wrapping_mul(m);
        match operation {
            IntegerOperation::MultiplyAdd => a.wrapping_add(product),
            IntegerOperation::MultiplySubtract => a.wrapping_sub(product),
            IntegerOperation::MultiplySettingFlags => {
                self.flags.classify(product);
                product
            }
            IntegerOperation::Divide { is_signed } => divide(n, m, is_signed),
            IntegerOperation::CountLeadingZeros => m.leading_zeros(),
            _ => self.compute_integer(operation, n, m, a),
        }
    }

    fn add_lanes(&mut self, parallel: Parallel, n: u32, m: u32) -> u32 {
        let Parallel { lane_width: width, subtracting_lanes, swaps, is_signed, overflow } =
            parallel;
        let m = if swaps { m.rotate_left(16) } else { m };
        map_lanes(width, |lsb| {
            let [left, right] = [n, m].map(|value| extract_field(value, lsb, width, is_signed));
            let subtracts = subtracting_lanes >> (lsb / width) & 1 != 0;
            let sum = if subtracts { left - right } else { left + right };
            match overflow {
                LaneOverflow::Saturate => clamp_to_width(sum, width, is_signed),
                LaneOverflow::Halve => sum >> 1,
                LaneOverflow::Wrap => {
                    let threshold = if is_signed || subtracts { 0 } else { 1 << width };
                    let flags = (make_mask(width / 8) as u8) << (lsb / 8);
                    self.greater_or_equal &= !flags;
                    self.greater_or_equal |= if sum >= threshold { flags } else { 0 };
                    sum
                }
            }
        })
    }

    #[inline(always)]
    pub(crate) fn multiply_long(
        &mut self,
        operation: LongOperation,
        [low, high]: [Register; 2],
        n: Register,
        m: Register,
    ) {
        let (n, m) = (self.get(n), self.get(m));
        let (old_low, old_high) = (u64::from(self.get(low)), u64::from(self.get(high)));
        let accumulator = old_high << 32 | old_low;
        let result = match operation {
            LongOperation::Multiply { is_signed, accumulates } => {
                let [n, m] = [n, m].map(|value| extract_field(value, 0, 32, is_signed) as u64);
                n.wrapping_mul(m).wrapping_add(if accumulates { accumulator } else { 0 })
            }
            LongOperation::AccumulateHalves(product) => {
                accumulator.wrapping_add_signed(multiply_halves(product, n, m))
            }
            LongOperation::AccumulateBoth => u64::from(n) * u64::from(m) + old_low + old_high,
        };
        self.set(low, result as u32);
        self.set(high, (result >> 32) as u32);
    }
}
