//! `FORMAT$`: C's `printf` of exactly one double.
//!
//! The standard library rounds as C does, and is several times faster than a general `printf`.

use std::io::Write;

use mmbasic_cmm2::{BasicError, Result};
use mmbasic_interp::format::{self, Layout};
use mmbasic_interp::scan::parse_integer_prefix;

/// A greater width or precision would not fit in a string.
const MAX_FIELD_WIDTH: u64 = 255;

/// A parsed format string.
pub struct Template<'a> {
    prefix: &'a [u8],
    flags: &'a [u8],
    width: usize,
    precision: usize,
    conversion: u8,
    suffix: &'a [u8],
}

/// Removes and returns the longest prefix of `text` whose bytes satisfy `predicate`.
fn take_prefix<'a>(text: &mut &'a [u8], predicate: impl Fn(&u8) -> bool) -> &'a [u8] {
    let length = text.iter().take_while(|byte| predicate(byte)).count();
    text.split_off(..length).unwrap_or_default()
}

impl<'a> Template<'a> {
    pub fn new(mut text: &'a [u8]) -> Result<Self> {
        let not_found = || BasicError::new("Format specification not found");
        let illegal = || BasicError::new("Illegal character in format specification");
        let prefix = take_prefix(&mut text, |&byte| byte != b'%');
        text.split_off_first().ok_or_else(not_found)?;
        let mut field =
            take_prefix(&mut text, |byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b' '));
        let rest = text.strip_prefix(b"l").unwrap_or(text);
        let (&conversion, suffix) = rest.split_first().ok_or_else(not_found)?;
        if !b"gGfeE%".contains(&conversion) {
            return Err(illegal());
        }
        if rest.contains(&b'%') {
            return Err(BasicError::new("Only one format specifier (%) allowed"));
        }
        let size = |field: &mut &[u8]| match parse_integer_prefix(take_prefix(
            field,
            u8::is_ascii_digit,
        ))
        .0 as u64
        {
            size @ ..=MAX_FIELD_WIDTH => Ok(size as usize),
            _ => Err(BasicError::new("String too long")),
        };
        let flags = take_prefix(&mut field, |byte| matches!(byte, b'0' | b'+' | b'-' | b' '));
        let width = size(&mut field)?;
        let precision = match field.split_off_first() {
            None => 6,
            Some(b'.') => size(&mut field)?,
            Some(_) => return Err(illegal()),
        };
        let template = Self { prefix, flags, width, precision, conversion, suffix };
        if field.is_empty() { Ok(template) } else { Err(illegal()) }
    }

    pub fn write(&self, out: &mut Vec<u8>, x: f64) {
        let has = |flag| self.flags.contains(&flag);
        out.extend_from_slice(self.prefix);
        let start = out.len();
        let sign = b"+ ".iter().copied().find(|&flag| has(flag));
        out.extend(if x.is_sign_negative() { Some(b'-') } else { sign });
        let digits = out.len();
        self.write_magnitude(out, x.abs());
        if self.conversion.is_ascii_uppercase() {
            out[digits..].make_ascii_uppercase();
        }
        if let Some(missing @ 1..) = self.width.checked_sub(out.len() - start) {
            let (position, pad) = match () {
                () if has(b'-') => (out.len(), b' '),
                () if has(b'0') && x.is_finite() => (digits, b'0'),
                () => (start, b' '),
            };
            out.splice(position..position, std::iter::repeat_n(pad, missing));
        }
        out.extend_from_slice(self.suffix);
    }

    fn write_magnitude(&self, out: &mut Vec<u8>, x: f64) {
        match self.conversion {
            _ if !x.is_finite() => out.extend_from_slice(if x.is_nan() { b"nan" } else { b"inf" }),
            b'f' => write_fixed(out, x, self.precision),
            b'e' | b'E' => {
                let exponent = write_mantissa(out, x, self.precision);
                format::write_exponent(out, exponent);
            }
            _ => write_general(out, x, self.precision.saturating_sub(1)),
        }
    }
}

fn write_fixed(out: &mut Vec<u8>, x: f64, decimals: usize) {
    let Some(scaled) = scale_exactly(x, decimals) else {
        return write!(out, "{x:.decimals$}").expect("writing to a Vec cannot fail");
    };
    Layout { width: decimals as i32 + 1, decimals: None, pad: b'0' }.write_integer(out, scaled);
    if decimals > 0 {
        out.insert(out.len() - decimals, b'.');
    }
}

/// Returns `x * 10^decimals`, correctly rounded, if it fits in an `i64`. The standard library takes
/// a slow path for the short fractions that programs print most.
fn scale_exactly(x: f64, decimals: usize) -> Option<i64> {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let significand = x.to_bits() % (1 << FRACTION_BITS) + (1 << FRACTION_BITS);
    let shift =
        1075_u64.checked_sub(x.to_bits() >> FRACTION_BITS).filter(|n| (1..120).contains(n))?;
    let exact = u128::from(significand) * u128::from(10_u64.checked_pow(decimals as u32)?);
    let to_even = (1 << (shift - 1)) - 1 + (exact >> shift & 1);
    ((exact + to_even) >> shift).try_into().ok()
}

/// Writes the mantissa of `x` in scientific notation, and returns the exponent.
fn write_mantissa(out: &mut Vec<u8>, x: f64, decimals: usize) -> i64 {
    write!(out, "{x:.decimals$e}").expect("writing to a Vec cannot fail");
    let exponent_index =
        out.iter().rposition(|&byte| byte == b'e').expect("it has just been written");
    let exponent = parse_integer_prefix(&out[exponent_index + 1..]).0;
    out.truncate(exponent_index);
    exponent
}

/// Writes `x` as `%g` does, with `extra_digits` significant digits after the first.
fn write_general(out: &mut Vec<u8>, x: f64, extra_digits: usize) {
    let start = out.len();
    let exponent = write_mantissa(out, x, extra_digits);
    let is_plain = (-4..=extra_digits as i64).contains(&exponent);
    if is_plain {
        out.truncate(start);
        write_fixed(out, x, (extra_digits as i64 - exponent) as usize);
    }
    if out[start..].contains(&b'.') {
        format::trim_trailing_zeros(out);
    }
    if !is_plain {
        format::write_exponent(out, exponent);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn low_order_digits_decide_a_rounding_tie() {
        let mut text = Vec::new();
        Template::new(b"%g").unwrap().write(&mut text, 0.006_954_545_001_752_532);
        assert_eq!(text, b"0.00695455");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn fixed_notation_matches_the_standard_library(x in 0.0..1.0, scale in -80..70, decimals in 0..25_usize) {
            let (x, mut text) = (x * 2_f64.powi(scale), Vec::new());
            write_fixed(&mut text, x, decimals);
            prop_assert_eq!(String::from_utf8(text).unwrap(), format!("{x:.decimals$}"));
        }

        #[test]
        fn output_matches_a_general_printf(
            x in prop_oneof![
                // Few bits, since the other `printf` can misround just above a half.
                (-4000..4000, -40..70).prop_map(|(n, scale)| f64::from(n) * 2_f64.powi(scale)),
                (-4000..4000).prop_map(|n| f64::from(n) / 16.0),
                select(&[0.0, -0.0, 999_999.5, 0.000_099_999_99, f64::INFINITY][..]),
            ],
            flags in prop::collection::vec(select(&["0", "+", "-", " "][..]), 0..3),
            width in select(&["", "", "1", "9", "24", "5-"][..]),
            precision in select(&["", "", ".", ".0", ".1", ".02", ".9", ".20", ".1.1"][..]),
            conversion in select(&["f", "lf", "e", "E", "g", "G"][..]),
        ) {
            let format = format!("e0.{{%{}{width}{precision}{conversion}}}", flags.concat());
            let (mut expected, mut actual) = (String::new(), Vec::new());
            let mut arguments = [fish_printf::Arg::Float(x)];
            let is_valid =
                fish_printf::printf_c_locale(&mut expected, &*format, &mut arguments).is_ok();
            let template = Template::new(format.as_bytes());
            prop_assert_eq!(template.is_ok(), is_valid, "{}", format);
            if let Ok(template) = template {
                template.write(&mut actual, x);
                prop_assert_eq!(String::from_utf8(actual).unwrap(), expected, "{}", format);
            }
        }
    }
}
