//! Number formatting that matches the firmware's.
//!
//! Floats are formatted with double arithmetic rather than a shortest round-trip algorithm, because
//! programs compare and align the text: ten significant digits, rounded by adding half of the last.
//! Every `write_` function appends to `out`.

use core::fmt::NumBuffer;
use std::io::Write;

/// The number of significant digits after the first in the automatic format.
const DIGITS_AFTER_FIRST: i32 = 9;
/// The magnitudes that the automatic format writes without an exponent.
const FIXED_NOTATION_RANGE: std::ops::Range<f64> = 1e-4..1e6;
/// The power of ten for each supported number of decimals. All are exactly representable.
const POWERS_OF_TEN: [f64; 21] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20,
];

/// Multiplying a fraction of this many bits by ten is exact in a double, so fixed-point arithmetic
/// produces the same digits, several times faster.
const FIXED_POINT_BITS: u32 = 49;
/// Every double of at least this magnitude has at most `FIXED_POINT_BITS` fraction bits.
const MIN_FIXED_POINT_MAGNITUDE: f64 = 8.0;

/// The optional arguments of `STR$`.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The minimum number of characters before the point, including the sign. A negative width also
    /// writes `+` before a number that is not negative.
    pub width: i32,
    /// The number of decimals, at most 20. A negative count selects scientific notation, and `None`
    /// selects the automatic format.
    pub decimals: Option<i32>,
    pub pad: u8,
}

impl Layout {
    /// The layout of PRINT and of `STR$` with one argument.
    pub const AUTOMATIC: Self = Self { width: 0, decimals: None, pad: b' ' };

    pub fn write_integer(self, out: &mut Vec<u8>, n: i64) {
        let decimals = self.decimals.unwrap_or(0);
        if decimals < 0 {
            return self.write_float(out, n as f64);
        }
        let start = out.len();
        write_decimal(out, n.unsigned_abs());
        self.insert_sign_and_padding(out, start, n < 0);
        if decimals > 0 {
            out.push(b'.');
            out.resize(out.len() + decimals as usize, b'0');
        }
    }

    pub fn write_float(self, out: &mut Vec<u8>, x: f64) {
        if !x.is_finite() {
            let start = out.len();
            out.extend_from_slice(if x.is_nan() { b"NAN" } else { b"INF" });
            return self.insert_sign_and_padding(out, start, x < 0.0);
        }
        match self.decimals {
            Some(decimals @ 0..) => self.write_fixed(out, x, decimals),
            None if x == 0.0 || FIXED_NOTATION_RANGE.contains(&x.abs()) => {
                self.write_significant(out, x)
            }
            _ => self.write_scientific(out, x),
        }
    }

    fn write_scientific(self, out: &mut Vec<u8>, x: f64) {
        let mut exponent = if x == 0.0 { 0 } else { libm::log10(x.abs()).floor() as i32 };
        // The smallest doubles are scaled in two steps, because their power of ten is subnormal and
        // would lose precision.
        let prescale = if exponent < -300 { 20 } else { 0 };
        let mut mantissa =
            x * POWERS_OF_TEN[prescale as usize] / libm::pow(10.0, (exponent + prescale).into());
        if mantissa >= 10.0 {
            (mantissa, exponent) = (mantissa / 10.0, exponent + 1);
        }
        match self.decimals {
            Some(decimals) => self.write_fixed(out, mantissa, decimals.saturating_abs()),
            None => self.write_significant(out, mantissa),
        }
        write_exponent(out, exponent.into());
    }

    /// Writes ten significant digits of `x`, without an exponent or trailing zeros. `x` must be
    /// zero or have a magnitude in `FIXED_NOTATION_RANGE`.
    fn write_significant(self, out: &mut Vec<u8>, x: f64) {
        if x == x as i64 as f64 {
            return self.write_integer(out, x as i64);
        }
        const DECADES: [f64; 9] = [1e-3, 1e-2, 1e-1, 1e0, 1e1, 1e2, 1e3, 1e4, 1e5];
        let exponent = DECADES.iter().filter(|&&decade| x.abs() >= decade).count() as i32 - 4;
        self.write_fixed(out, x, DIGITS_AFTER_FIRST - exponent);
        trim_trailing_zeros(out);
    }

    fn write_fixed(self, out: &mut Vec<u8>, x: f64, decimals: i32) {
        let decimals = (decimals as usize).min(POWERS_OF_TEN.len() - 1);
        let rounded = x.abs() + 0.5 / POWERS_OF_TEN[decimals];
        let start = out.len();
        let mut fraction = 0.0;
        if rounded < u64::MAX as f64 {
            write_decimal(out, rounded as u64);
            fraction = rounded - rounded as u64 as f64;
        } else {
            write!(out, "{rounded:.0}").expect("writing to a Vec cannot fail");
        }
        self.insert_sign_and_padding(out, start, x < 0.0);
        if decimals > 0 {
            out.push(b'.');
        }
        if rounded >= MIN_FIXED_POINT_MAGNITUDE {
            let mut bits = (fraction * (1u64 << FIXED_POINT_BITS) as f64) as u64;
            out.extend((0..decimals).map(|_| {
                bits = bits % (1 << FIXED_POINT_BITS) * 10;
                b'0' + (bits >> FIXED_POINT_BITS) as u8
            }));
        } else {
            out.extend((0..decimals).map(|_| {
                fraction *= 10.0;
                let digit = fraction as u8;
                fraction -= f64::from(digit);
                b'0' + digit
            }));
        }
    }

    /// Inserts the sign and padding before the digits at `out[start..]`. The sign precedes zero
    /// padding and follows any other padding.
    #[inline]
    fn insert_sign_and_padding(self, out: &mut Vec<u8>, start: usize, negative: bool) {
        let signed = negative || self.width < 0;
        if signed {
            out.insert(start, if negative { b'-' } else { b'+' });
        }
        let padding_length = (self.width.unsigned_abs() as usize).saturating_sub(out.len() - start);
        if padding_length > 0 {
            let index = start + usize::from(signed && self.pad == b'0');
            out.splice(index..index, std::iter::repeat_n(self.pad, padding_length));
        }
    }
}

/// Removes the trailing zeros of a number that has a decimal point, and then a trailing point.
pub fn trim_trailing_zeros(out: &mut Vec<u8>) {
    while out.pop_if(|digit| *digit == b'0').is_some() {}
    out.pop_if(|point| *point == b'.');
}

/// Appends the `e`, the sign and at least two digits.
pub fn write_exponent(out: &mut Vec<u8>, exponent: i64) {
    out.push(b'e');
    Layout { width: -3, decimals: None, pad: b'0' }.write_integer(out, exponent);
}

/// Appends the text of `STR$(x)`.
pub fn write_float(out: &mut Vec<u8>, x: f64) {
    Layout::AUTOMATIC.write_float(out, x);
}

/// Appends the text of `STR$(n)`.
pub fn write_integer(out: &mut Vec<u8>, n: i64) {
    if n < 0 {
        out.push(b'-');
    }
    write_decimal(out, n.unsigned_abs());
}

#[inline]
fn write_decimal(out: &mut Vec<u8>, n: u64) {
    out.extend_from_slice(n.format_into(&mut NumBuffer::new()).as_bytes());
}

/// Appends the digits of `n` in a base from 2 to 36, in upper case.
pub fn write_unsigned(out: &mut Vec<u8>, mut n: u64, base: u64) {
    let start = out.len();
    loop {
        out.push(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[(n % base) as usize]);
        n /= base;
        if n == 0 {
            return out[start..].reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn capture_output(write: impl FnOnce(&mut Vec<u8>)) -> String {
        let mut out = b"0.".to_vec();
        write(&mut out);
        String::from_utf8(out).unwrap().strip_prefix("0.").unwrap().to_owned()
    }

    #[test]
    fn automatic_floats_have_ten_digits() {
        for (x, expected) in [
            (0.5, "0.5"),
            (1.0 / 3.0, "0.3333333333"),
            (999999.0, "999999"),
            (1e6, "1e+06"),
            (1234567.0, "1.234567e+06"),
            (0.0001, "0.0001"),
            (-1e-5, "-1e-05"),
            (std::f64::consts::PI, "3.141592654"),
            (-0.0, "0"),
            (99.99999999999, "100"),
            (9999999.99999, "10e+06"),
            (1e300, "1e+300"),
            (f64::NEG_INFINITY, "-INF"),
        ] {
            assert_eq!(capture_output(|out| write_float(out, x)), expected);
        }
    }

    #[test]
    fn layouts_apply_padding_and_rounding() {
        for (x, width, decimals, pad, expected) in [
            (-42.0, 5, Some(0), b'0', "-0042"),
            (-42.0, 5, None, b'*', "**-42"),
            (2.5, -3, Some(0), b' ', " +3"),
            (-0.001, 0, Some(2), b' ', "-0.00"),
            (1234.5, 2, Some(-2), b' ', " 1.23e+03"),
            (1e20, 0, Some(1), b' ', "100000000000000000000.0"),
        ] {
            assert_eq!(
                capture_output(|out| Layout { width, decimals, pad }.write_float(out, x)),
                expected
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn integers_match_rust_formatting(n: i64, width in 1..30usize) {
            prop_assert_eq!(capture_output(|out| write_integer(out, n)), n.to_string());
            let layout = Layout { width: -(width as i32), decimals: Some(1), pad: b'0' };
            prop_assert_eq!(capture_output(|out| layout.write_integer(out, n)), format!("{n:+0width$}.0"));
        }

        #[test]
        fn decimals_match_repeated_multiplication(x in prop_oneof![0.0..20.0, 0.0..1e9f64]) {
            let mut remainder: f64 = x + 0.5e-20;
            let digits = (0..20).map(|_| {
                remainder = remainder.fract() * 10.0;
                char::from(b'0' + remainder as u8)
            });
            let expected = format!("{}.{}", x as u64, String::from_iter(digits));
            let layout = Layout { decimals: Some(20), ..Layout::AUTOMATIC };
            prop_assert_eq!(capture_output(|out| layout.write_float(out, x)), expected);
        }

        #[test]
        fn floats_round_trip_to_ten_digits(x in prop_oneof![any::<f64>(), -1e6..1e6, -1.0..1.0]) {
            let parsed: f64 = capture_output(|out| write_float(out, x)).parse().unwrap();
            prop_assert!((parsed - x).abs() <= x.abs() * 5.1e-10, "{x} was parsed back as {parsed}");
        }
    }
}
