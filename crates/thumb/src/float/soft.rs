//! IEEE 754 arithmetic in software, with ARM's rules for NaNs, flushing to zero and the cumulative
//! exception flags. Values are bit patterns in the low bits of a `u64`.

use std::cmp::Ordering;

use super::{Fpscr, Rounding};
use crate::instruction::FixedPoint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
    /// False for ARM's alternative half precision, whose largest exponent is an ordinary one.
    has_infinity: bool,
}

impl Format {
    pub const SINGLE: Self = Self { exponent_bits: 8, fraction_bits: 23, has_infinity: true };
    pub const DOUBLE: Self = Self { exponent_bits: 11, fraction_bits: 52, has_infinity: true };

    #[inline(always)]
    pub const fn sign_bit(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    fn zero(self, is_negative: bool) -> u64 {
        u64::from(is_negative) * self.sign_bit()
    }

    fn infinity(self, is_negative: bool) -> u64 {
        self.zero(is_negative) | (self.sign_bit() - (1 << self.fraction_bits))
    }

    fn quiet_bit(self) -> u64 {
        1 << (self.fraction_bits - 1)
    }

    fn default_nan(self) -> u64 {
        self.infinity(false) | self.quiet_bit()
    }

    /// The exponent of the smallest normal number.
    fn min_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1))
    }
}

/// The value `significand * 2^exponent`. If lower bits have been discarded, bit 0 is set.
#[derive(Clone, Copy)]
struct Finite {
    is_negative: bool,
    significand: u128,
    exponent: i32,
}

impl Finite {
    /// Returns the same value with its leading bit at position 125. It must not be zero.
    fn normalize(self) -> Self {
        let shift = 125 - self.significand.ilog2() as i32;
        Self { significand: self.significand << shift, exponent: self.exponent - shift, ..self }
    }

    fn multiply(self, other: Self) -> Self {
        Self {
            is_negative: self.is_negative != other.is_negative,
            significand: self.significand * other.significand,
            exponent: self.exponent + other.exponent,
        }
    }

    /// Returns the magnitude in units of `2^unit_exponent`, saturated, and whether it is inexact.
    fn round_to_unit(self, unit_exponent: i32, rounding: Rounding) -> (u128, bool) {
        let (significand, shift) = match unit_exponent - self.exponent {
            _ if self.significand == 0 => return (0, false),
            shift @ ..=0 if shift.unsigned_abs() > self.significand.leading_zeros() => {
                return (u128::MAX, false);
            }
            shift @ ..=0 => return (self.significand << -shift, false),
            128.. => (1, 2),
            shift => (self.significand, shift),
        };
        let (truncated, remainder) = (significand >> shift, significand & ((1 << shift) - 1));
        let half = 1 << (shift - 1);
        let increments = match rounding {
            Rounding::TiesToEven => remainder + (truncated & 1) > half,
            Rounding::TiesAway => remainder >= half,
            Rounding::Up => remainder != 0 && !self.is_negative,
            Rounding::Down => remainder != 0 && self.is_negative,
            Rounding::TowardZero => false,
        };
        (truncated + u128::from(increments), remainder != 0)
    }
}

#[derive(Clone, Copy)]
enum Value {
    Finite(Finite),
    Infinite {
        is_negative: bool,
    },
    /// The fraction is at the top of `payload`.
    Nan {
        is_negative: bool,
        payload: u64,
    },
}

impl Value {
    fn is_negative(self) -> bool {
        let (Self::Finite(Finite { is_negative, .. })
        | Self::Infinite { is_negative }
        | Self::Nan { is_negative, .. }) = self;
        is_negative
    }

    fn is_zero(self) -> bool {
        matches!(self, Self::Finite(Finite { significand: 0, .. }))
    }

    fn is_nan(self) -> bool {
        matches!(self, Self::Nan { .. })
    }

    fn is_signaling(self) -> bool {
        matches!(self, Self::Nan { payload, .. } if payload >> 63 == 0)
    }

    /// Returns the exact product, or `None` for zero times infinity. A NaN counts as infinite.
    fn multiply(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Finite(left), Self::Finite(right)) => Some(Self::Finite(left.multiply(right))),
            _ if self.is_zero() || other.is_zero() => None,
            _ => Some(Self::Infinite { is_negative: self.is_negative() != other.is_negative() }),
        }
    }
}

impl Fpscr {
    pub(super) fn half_format(self) -> Format {
        Format {
            exponent_bits: 5,
            fraction_bits: 10,
            has_infinity: !self.has(Self::ALTERNATIVE_HALF),
        }
    }

    fn flushes(self, format: Format) -> bool {
        self.has(Self::FLUSH_TO_ZERO) && format.exponent_bits > 5
    }

    fn unpack(&mut self, format: Format, bits: u64) -> Value {
        let (is_negative, magnitude) =
            (bits & format.sign_bit() != 0, bits & (format.sign_bit() - 1));
        let hidden_bit = 1 << format.fraction_bits;
        let (biased, fraction) = (magnitude >> format.fraction_bits, magnitude & (hidden_bit - 1));
        if format.has_infinity && magnitude >= format.infinity(false) {
            return match fraction << (64 - format.fraction_bits) {
                0 => Value::Infinite { is_negative },
                payload => Value::Nan { is_negative, payload },
            };
        }
        let significand = match biased {
            0 if fraction != 0 && self.flushes(format) => self.raise(Self::INPUT_DENORMAL, 0),
            0 => fraction,
            _ => fraction | hidden_bit,
        };
        let exponent =
            format.min_exponent() + (biased as i32 - 1).max(0) - format.fraction_bits as i32;
        Value::Finite(Finite { is_negative, significand: significand.into(), exponent })
    }

    /// Sets the cumulative `flags`, and returns `result`.
    fn raise<T>(&mut self, flags: u32, result: T) -> T {
        self.control |= flags;
        result
    }

    fn round(&mut self, format: Format, value: Finite, rounding: Rounding) -> u64 {
        let sign = format.zero(value.is_negative);
        let Some(leading_bit) = value.significand.checked_ilog2() else { return sign };
        let exponent = value.exponent + leading_bit as i32;
        let is_tiny = exponent < format.min_exponent();
        if is_tiny && self.flushes(format) {
            return self.raise(Self::UNDERFLOW, sign);
        }
        let exponent = exponent.max(format.min_exponent());
        let (significand, is_inexact) =
            value.round_to_unit(exponent - format.fraction_bits as i32, rounding);
        // The hidden bit, or a carry out of the fraction, increments the exponent field.
        let magnitude =
            (((exponent - format.min_exponent()) as u128) << format.fraction_bits) + significand;
        if !format.has_infinity && magnitude >= format.sign_bit().into() {
            return self.raise(Self::INVALID, sign | (format.sign_bit() - 1));
        }
        if format.has_infinity && magnitude >= format.infinity(false).into() {
            let away_from_zero = if value.is_negative { Rounding::Down } else { Rounding::Up };
            let stays_finite = rounding != Rounding::TiesToEven && rounding != away_from_zero;
            let result = format.infinity(value.is_negative) - u64::from(stays_finite);
            return self.raise(Self::OVERFLOW | Self::INEXACT, result);
        }
        let flags = if is_tiny { Self::UNDERFLOW | Self::INEXACT } else { Self::INEXACT };
        self.raise(if is_inexact { flags } else { 0 }, sign | magnitude as u64)
    }

    /// Encodes `value`. `None` is the result of an invalid operation.
    fn pack(&mut self, format: Format, value: Option<Value>) -> u64 {
        match value {
            None => self.raise(Self::INVALID, format.default_nan()),
            Some(Value::Finite(finite)) => self.round(format, finite, self.rounding()),
            Some(Value::Infinite { is_negative }) if !format.has_infinity => {
                self.raise(Self::INVALID, format.zero(is_negative) | (format.sign_bit() - 1))
            }
            Some(Value::Infinite { is_negative }) => format.infinity(is_negative),
            Some(Value::Nan { is_negative, .. }) if !format.has_infinity => {
                self.raise(Self::INVALID, format.zero(is_negative))
            }
            Some(nan @ Value::Nan { is_negative, payload }) => {
                let fraction = payload >> (64 - format.fraction_bits) | format.quiet_bit();
                let propagated = format.infinity(is_negative) | fraction;
                let result =
                    if self.has(Self::DEFAULT_NAN) { format.default_nan() } else { propagated };
                self.raise(if nan.is_signaling() { Self::INVALID } else { 0 }, result)
            }
        }
    }

    /// Returns the NaN that `operands` propagate, or else the result of `calculate`.
    fn apply<const COUNT: usize>(
        &mut self,
        format: Format,
        operands: [u64; COUNT],
        calculate: impl FnOnce(&mut Self, [Value; COUNT]) -> Option<Value>,
    ) -> u64 {
        let values = operands.map(|bits| self.unpack(format, bits));
        let find =
            |predicate: fn(Value) -> bool| values.into_iter().find(|&value| predicate(value));
        let nan = find(Value::is_signaling).or(find(Value::is_nan));
        let result = nan.or_else(|| calculate(self, values));
        self.pack(format, result)
    }

    fn sum(self, left: Value, right: Value) -> Option<Value> {
        let signs_agree = left.is_negative() == right.is_negative();
        let (left, right) = match (left, right) {
            (Value::Infinite { .. }, Value::Infinite { .. }) => return signs_agree.then_some(left),
            (Value::Finite(left), Value::Finite(right)) => (left, right),
            (Value::Finite(_), infinite) | (infinite, _) => return Some(infinite),
        };
        let mut sum = match (left.significand, right.significand) {
            (0, _) => right,
            (_, 0) => left,
            _ => {
                let mut terms = [left.normalize(), right.normalize()];
                terms.sort_by_key(|term| (term.exponent, term.significand));
                let [smaller, larger] = terms;
                let (aligned, is_inexact) =
                    smaller.round_to_unit(larger.exponent, Rounding::TowardZero);
                let aligned = aligned | u128::from(is_inexact);
                let significand = if signs_agree {
                    larger.significand + aligned
                } else {
                    larger.significand - aligned
                };
                Finite { significand, ..larger }
            }
        };
        if sum.significand == 0 && !signs_agree {
            sum.is_negative = self.rounding() == Rounding::Down;
        }
        Some(Value::Finite(sum))
    }

    /// Adds `left` and `right`, whose sign is first inverted if it `subtracts` and is not a NaN.
    pub(super) fn add(&mut self, format: Format, left: u64, right: u64, subtracts: bool) -> u64 {
        self.apply(format, [left, right], |fpscr, [left, _]| {
            let right = fpscr.unpack(format, right ^ format.zero(subtracts));
            fpscr.sum(left, right)
        })
    }

    pub(super) fn multiply(&mut self, format: Format, left: u64, right: u64) -> u64 {
        self.apply(format, [left, right], |_, [left, right]| left.multiply(right))
    }

    /// Returns `addend + left * right`, rounded once.
    pub(super) fn multiply_add(&mut self, format: Format, operands: [u64; 3]) -> u64 {
        let [addend, left, right] = operands.map(|bits| self.unpack(format, bits));
        // An invalid product takes precedence over an addend that is a quiet NaN.
        if !(addend.is_signaling() || left.is_nan() || right.is_nan())
            && left.multiply(right).is_none()
        {
            return self.pack(format, None);
        }
        self.apply(format, operands, |fpscr, _| fpscr.sum(addend, left.multiply(right)?))
    }

    pub(super) fn divide(&mut self, format: Format, left: u64, right: u64) -> u64 {
        self.apply(format, [left, right], |fpscr, [left, right]| {
            let is_negative = left.is_negative() != right.is_negative();
            let zero = Value::Finite(Finite { is_negative, significand: 0, exponent: 0 });
            let infinity = Value::Infinite { is_negative };
            Some(match (left, right) {
                (Value::Infinite { .. }, Value::Infinite { .. }) => return None,
                (Value::Infinite { .. }, _) => infinity,
                _ if left.is_zero() && right.is_zero() => return None,
                _ if right.is_zero() => fpscr.raise(Self::DIVISION_BY_ZERO, infinity),
                (Value::Finite(dividend), Value::Finite(divisor)) if !left.is_zero() => {
                    let dividend = dividend.normalize();
                    let quotient = dividend.significand / divisor.significand;
                    let is_inexact = quotient * divisor.significand != dividend.significand;
                    let significand = quotient | u128::from(is_inexact);
                    let exponent = dividend.exponent - divisor.exponent;
                    Value::Finite(Finite { is_negative, significand, exponent })
                }
                _ => zero,
            })
        })
    }

    pub(super) fn square_root(&mut self, format: Format, operand: u64) -> u64 {
        self.apply(format, [operand], |_, [value]| match value {
            _ if value.is_zero() => Some(value),
            _ if value.is_negative() => None,
            Value::Finite(finite) => {
                let finite = finite.normalize();
                let radicand = finite.significand << (finite.exponent & 1);
                let root = radicand.isqrt();
                let significand = root | u128::from(root * root != radicand);
                Some(Value::Finite(Finite {
                    significand,
                    exponent: finite.exponent >> 1,
                    ..finite
                }))
            }
            _ => Some(value),
        })
    }

    /// Returns an integer that is ordered as `bits` is, with -0 below +0, or `None` for a NaN.
    fn get_sort_key(&mut self, format: Format, bits: u64) -> Option<i64> {
        let value = self.unpack(format, bits);
        let magnitude = if value.is_zero() { 0 } else { (bits & (format.sign_bit() - 1)) as i64 };
        (!value.is_nan()).then_some(if value.is_negative() { !magnitude } else { magnitude })
    }

    pub(super) fn compare(
        &mut self,
        format: Format,
        operands: [u64; 2],
        signals_quiet_nan: bool,
    ) -> Option<Ordering> {
        if let [Some(left), Some(right)] = operands.map(|bits| self.get_sort_key(format, bits)) {
            let merge_zeros = |key: i64| key + i64::from(key < 0);
            return Some(merge_zeros(left).cmp(&merge_zeros(right)));
        }
        let is_invalid = signals_quiet_nan
            || operands.iter().any(|&bits| self.unpack(format, bits).is_signaling());
        self.raise(if is_invalid { Self::INVALID } else { 0 }, None)
    }

    /// VMAXNM and VMINNM, which prefer a number to a quiet NaN.
    pub(super) fn select_extremum(
        &mut self,
        format: Format,
        operands: [u64; 2],
        is_maximum: bool,
    ) -> u64 {
        let [left_key, right_key] = operands.map(|bits| self.get_sort_key(format, bits));
        let [left, right] = operands.map(|bits| self.unpack(format, bits));
        let result = match (left_key, right_key) {
            (Some(left_key), Some(right_key)) if (left_key > right_key) == is_maximum => left,
            (Some(_), Some(_)) => right,
            (Some(_), None) if !right.is_signaling() => left,
            (None, Some(_)) if !left.is_signaling() => right,
            _ => return self.apply(format, operands, |_, _| None),
        };
        self.pack(format, Some(result))
    }

    pub(super) fn round_to_integral(
        &mut self,
        format: Format,
        operand: u64,
        rounding: Rounding,
        signals_inexact: bool,
    ) -> u64 {
        self.apply(format, [operand], |fpscr, [value]| match value {
            Value::Finite(finite) if finite.exponent < 0 => {
                let (significand, is_inexact) = finite.round_to_unit(0, rounding);
                let flags = if is_inexact && signals_inexact { Self::INEXACT } else { 0 };
                fpscr.raise(
                    flags,
                    Some(Value::Finite(Finite { significand, exponent: 0, ..finite })),
                )
            }
            _ => Some(value),
        })
    }

    pub(super) fn convert(&mut self, from: Format, to: Format, operand: u64) -> u64 {
        let value = self.unpack(from, operand);
        self.pack(to, Some(value))
    }

    /// Converts `operand` to `fixed`, saturating.
    pub(super) fn convert_to_fixed(
        &mut self,
        format: Format,
        operand: u64,
        fixed: FixedPoint,
        rounding: Rounding,
    ) -> i64 {
        let value = self.unpack(format, operand);
        let (magnitude, is_inexact) = match value {
            Value::Finite(finite) => {
                finite.round_to_unit(-i32::from(fixed.fraction_bits), rounding)
            }
            Value::Infinite { .. } => (u128::MAX, false),
            Value::Nan { .. } => return self.raise(Self::INVALID, 0),
        };
        let magnitude = magnitude.min(1 << 40) as i64;
        let exact = if value.is_negative() { -magnitude } else { magnitude };
        match crate::execute::clamp_to_width(exact, fixed.width, fixed.is_signed) {
            result if result != exact => self.raise(Self::INVALID, result),
            result => self.raise(if is_inexact { Self::INEXACT } else { 0 }, result),
        }
    }

    pub(super) fn convert_from_fixed(
        &mut self,
        format: Format,
        operand: u32,
        fixed: FixedPoint,
        rounding: Rounding,
    ) -> u64 {
        let integer = crate::execute::extract_field(operand, 0, fixed.width, fixed.is_signed);
        let (significand, exponent) =
            (integer.unsigned_abs().into(), -i32::from(fixed.fraction_bits));
        self.round(format, Finite { is_negative: integer < 0, significand, exponent }, rounding)
    }
}
