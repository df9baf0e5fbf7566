//! The floating-point unit.
//!
//! The host's arithmetic gives ARM's result and flags whenever FPSCR has its default modes, the
//! sticky inexact flag is already set, and the result is an ordinary number. Everything else is
//! calculated again by `soft`, so results are identical on every host.

mod soft;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use soft::Format;

use crate::cpu::{C, Cpu, N, Register, V, Z};
use crate::instruction::{FixedPoint, FloatOperation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Single,
    Double,
}

impl Precision {
    pub fn other(self) -> Self {
        if self == Self::Single { Self::Double } else { Self::Single }
    }

    #[inline(always)]
    fn format(self) -> Format {
        if self == Self::Single { Format::SINGLE } else { Format::DOUBLE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    TiesToEven,
    Up,
    Down,
    TowardZero,
    TiesAway,
}

/// The floating-point status and control register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fpscr {
    pub nzcv: u8,
    /// The other bits: the modes and the cumulative exception flags.
    control: u32,
}

impl Fpscr {
    const INVALID: u32 = 1;
    const DIVISION_BY_ZERO: u32 = 2;
    const OVERFLOW: u32 = 4;
    const UNDERFLOW: u32 = 8;
    const INEXACT: u32 = 0x10;
    const INPUT_DENORMAL: u32 = 0x80;
    const ROUNDING_MODE: u32 = 3 << 22;
    const FLUSH_TO_ZERO: u32 = 1 << 24;
    const DEFAULT_NAN: u32 = 1 << 25;
    const ALTERNATIVE_HALF: u32 = 1 << 26;
    const CONTROL_BITS: u32 = 0x07C0_009F;

    pub const INEXACT_ONLY: Self = Self { nzcv: 0, control: Self::INEXACT };

    pub fn from_bits(bits: u32) -> Self {
        Self { nzcv: (bits >> 28) as u8, control: bits & Self::CONTROL_BITS }
    }

    pub fn bits(self) -> u32 {
        u32::from(self.nzcv) << 28 | self.control
    }

    fn has(self, bit: u32) -> bool {
        self.control & bit != 0
    }

    fn rounding(self) -> Rounding {
        use Rounding::*;
        [TiesToEven, Up, Down, TowardZero][(self.control >> 22 & 3) as usize]
    }

    #[inline(always)]
    fn allows_host_arithmetic(self) -> bool {
        self.control & (Self::ROUNDING_MODE | Self::FLUSH_TO_ZERO | Self::INEXACT) == Self::INEXACT
    }
}

/// `f32` or `f64`.
pub(crate) trait HostFloat:
    Copy
    + Default
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const PRECISION: Precision;
    fn decode(bits: u64) -> Self;
    fn encode(self) -> u64;
    fn round_from(value: f64) -> Self;
    /// Whether the value is finite, and too large to be the result of an underflow.
    fn is_ordinary(self) -> bool;
    fn fuse(self, factor: Self, addend: Self) -> Self;
}

macro_rules! implement_host_float {
    ($float:ty, $bits:ty, $precision:ident) => {
        impl HostFloat for $float {
            const PRECISION: Precision = Precision::$precision;

            #[inline(always)]
            fn decode(bits: u64) -> Self {
                Self::from_bits(bits as $bits)
            }

            #[inline(always)]
            fn encode(self) -> u64 {
                self.to_bits().into()
            }

            #[inline(always)]
            fn round_from(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn is_ordinary(self) -> bool {
                (Self::MIN_POSITIVE.to_bits() + 1..=Self::MAX.to_bits())
                    .contains(&self.abs().to_bits())
            }

            #[inline(always)]
            fn fuse(self, factor: Self, addend: Self) -> Self {
                self.mul_add(factor, addend)
            }
        }
    };
}

implement_host_float!(f32, u32, Single);
implement_host_float!(f64, u64, Double);

#[inline(always)]
fn encode_ordering(ordering: Option<Ordering>) -> u8 {
    match ordering {
        Some(Ordering::Less) => N,
        Some(Ordering::Equal) => Z | C,
        Some(Ordering::Greater) => C,
        None => C | V,
    }
}

impl Cpu {
    #[inline(always)]
    fn get_float(&self, precision: Precision, register: Register) -> u64 {
        match precision {
            Precision::Single => self.get(register).into(),
            Precision::Double => self.get_pair(register),
        }
    }

    #[inline(always)]
    fn set_float(&mut self, precision: Precision, register: Register, bits: u64) {
        match precision {
            Precision::Single => self.set(register, bits as u32),
            Precision::Double => self.set_pair(register, bits),
        }
    }

    /// Executes `operation` with the host's arithmetic. Returns `None`, having changed nothing, if
    /// the result or the flags could differ from ARM's.
    #[inline(always)]
    pub(crate) fn execute_on_host<F: HostFloat>(
        &mut self,
        operation: FloatOperation,
        d: Register,
        n: Register,
        m: Register,
    ) -> Option<()> {
        use FloatOperation::*;
        if !self.fpscr.allows_host_arithmetic() {
            return None;
        }
        let get = |register| F::decode(self.get_float(F::PRECISION, register));
        let negate_if = |negates: bool, value: F| {
            F::decode(value.encode() ^ (u64::from(negates) * F::PRECISION.format().sign_bit()))
        };
        let (left, right, zero) = (get(n), get(m), F::default());
        // A sum of zero is always exact, and so is a product of zero if a factor is zero.
        let check = |result: F, is_zero_exact: bool| {
            (result.is_ordinary() || (result == zero && is_zero_exact)).then_some(result)
        };
        let multiply = || check(left * right, left == zero || right == zero);
        let result = match operation {
            Add => check(left + right, true)?,
            Subtract => check(left - right, true)?,
            Multiply { negates } => negate_if(negates, multiply()?),
            Divide => check(left / right, left == zero)?,
            MultiplyAdd { is_fused, negates_product, negates_addend } => {
                let addend = negate_if(negates_addend, get(d));
                if is_fused {
                    let result = negate_if(negates_product, left).fuse(right, addend);
                    check(result, left == zero || right == zero)?
                } else {
                    check(addend + negate_if(negates_product, multiply()?), true)?
                }
            }
            // Rounding a double's square root to single precision gives the correct result.
            SquareRoot => check(F::round_from(right.into().sqrt()), true)?,
            FromInteger { is_signed: true } => F::round_from((self.get(m) as i32).into()),
            FromInteger { is_signed: false } => F::round_from(self.get(m).into()),
            ToInteger { is_signed, rounding: Some(Rounding::TowardZero) } => {
                let (value, min): (f64, _) = (right.into(), if is_signed { i32::MIN } else { 0 });
                let is_in_range = (min.into()..=i32::MAX.into()).contains(&value);
                return is_in_range.then(|| self.set(d, value as i32 as u32));
            }
            Compare { with_zero, .. } => {
                let ordering = get(d).partial_cmp(&if with_zero { zero } else { right })?;
                self.fpscr.nzcv = encode_ordering(Some(ordering));
                return Some(());
            }
            _ => return None,
        };
        self.set_float(F::PRECISION, d, result.encode());
        Some(())
    }

    pub(crate) fn execute_float(
        &mut self,
        operation: FloatOperation,
        precision: Precision,
        d: Register,
        n: Register,
        m: Register,
    ) {
        let host_result = match precision {
            Precision::Single => self.execute_on_host::<f32>(operation, d, n, m),
            Precision::Double => self.execute_on_host::<f64>(operation, d, n, m),
        };
        if host_result.is_none() {
            self.execute_in_software(operation, precision, d, n, m);
        }
    }

    fn execute_in_software(
        &mut self,
        operation: FloatOperation,
        precision: Precision,
        d: Register,
        n: Register,
        m: Register,
    ) {
        use FloatOperation::*;
        let [old, left, right] = [d, n, m].map(|register| self.get_float(precision, register));
        let (old_word, word) = (self.get(d), self.get(m));
        let (format, fpscr) = (precision.format(), &mut self.fpscr);
        let (half, current_rounding) = (fpscr.half_format(), fpscr.rounding());
        let negate_if = |negates: bool, bits: u64| bits ^ (u64::from(negates) * format.sign_bit());
        let integer = |is_signed| FixedPoint { is_signed, width: 32, fraction_bits: 0 };
        let result = match operation {
            Add | Subtract => fpscr.add(format, left, right, operation == Subtract),
            Multiply { negates } => negate_if(negates, fpscr.multiply(format, left, right)),
            Divide => fpscr.divide(format, left, right),
            MultiplyAdd { is_fused, negates_product, negates_addend } => {
                let addend = negate_if(negates_addend, old);
                if is_fused {
                    fpscr.multiply_add(format, [addend, negate_if(negates_product, left), right])
                } else {
                    let product = negate_if(negates_product, fpscr.multiply(format, left, right));
                    fpscr.add(format, addend, product, false)
                }
            }
            SquareRoot => fpscr.square_root(format, right),
            Move => right,
            Absolute => right & !format.sign_bit(),
            Negate => negate_if(true, right),
            MoveImmediate(encoded) => expand_immediate(encoded, precision),
            Select(condition) if condition.holds(self.flags) => left,
            Select(_) => right,
            Extremum { is_maximum } => fpscr.select_extremum(format, [left, right], is_maximum),
            RoundToIntegral { rounding, signals_inexact } => {
                let rounding = rounding.unwrap_or(current_rounding);
                fpscr.round_to_integral(format, right, rounding, signals_inexact)
            }
            FromHalf { is_top } => {
                fpscr.convert(half, format, (word >> (u8::from(is_top) * 16) & 0xFFFF).into())
            }
            FromInteger { is_signed } => {
                fpscr.convert_from_fixed(format, word, integer(is_signed), current_rounding)
            }
            FromFixed(fixed) => fpscr.convert_from_fixed(format, word, fixed, Rounding::TiesToEven),
            ToFixed(fixed) => {
                fpscr.convert_to_fixed(format, right, fixed, Rounding::TowardZero) as u64
            }
            Compare { with_zero, signals_quiet_nan } => {
                let operands = [old, if with_zero { 0 } else { right }];
                fpscr.nzcv = encode_ordering(fpscr.compare(format, operands, signals_quiet_nan));
                return;
            }
            ConvertPrecision => {
                let result = fpscr.convert(format, precision.other().format(), right);
                return self.set_float(precision.other(), d, result);
            }
            ToHalf { is_top } => {
                let (result, shift) =
                    (fpscr.convert(format, half, right) as u32, u8::from(is_top) * 16);
                return self.set(d, old_word & !(0xFFFF << shift) | result << shift);
            }
            ToInteger { is_signed, rounding } => {
                let rounding = rounding.unwrap_or(current_rounding);
                let result = fpscr.convert_to_fixed(format, right, integer(is_signed), rounding);
                return self.set(d, result as u32);
            }
        };
        self.set_float(precision, d, result);
    }
}

/// Returns the bits of the constant that VMOV encodes as a sign, 3 exponent and 4 fraction bits.
pub(crate) fn expand_immediate(encoded: u8, precision: Precision) -> u64 {
    let magnitude = f32::from(u16::from(16 + (encoded & 15)) << (encoded >> 4 & 7 ^ 4)) / 128.0;
    let value = if encoded >> 7 == 0 { magnitude } else { -magnitude };
    if precision == Precision::Single { value.encode() } else { f64::from(value).encode() }
}
