//! The values of number literals, by the firmware's arithmetic.

use crate::ast::ExprKind;

/// A float this short and without an exponent is its digits divided by a power of ten.
const SHORT_FLOAT_BYTES: usize = 17;

/// The value of a token that is a number.
pub fn parse_number(text: &[u8]) -> ExprKind {
    match text {
        [b'&', b'H' | b'h', digits @ ..] => ExprKind::Integer(parse_wrapping(digits, 16)),
        [b'&', b'O' | b'o', digits @ ..] => ExprKind::Integer(parse_wrapping(digits, 8)),
        [b'&', _, digits @ ..] => ExprKind::Integer(parse_wrapping(digits, 2)),
        _ if text.iter().all(u8::is_ascii_digit) => ExprKind::Integer(parse_integer(text)),
        _ => ExprKind::Float(parse_float(text)),
    }
}

pub(crate) fn parse_integer(digits: &[u8]) -> i64 {
    parse_wrapping(digits, 10)
}

/// The value modulo 2^64 of the digits in `text`.
fn parse_wrapping(text: &[u8], radix: u32) -> i64 {
    let digits = text.iter().filter_map(|&byte| char::from(byte).to_digit(radix));
    digits.fold(0i64, |value, digit| value.wrapping_mul(radix.into()).wrapping_add(digit.into()))
}

fn parse_float(text: &[u8]) -> f64 {
    if text.len() <= SHORT_FLOAT_BYTES && !text.iter().any(u8::is_ascii_alphabetic) {
        let decimals = text.iter().rev().take_while(|&&byte| byte != b'.').count();
        return parse_integer(text) as f64 / 10i64.pow(decimals as u32) as f64;
    }
    // As `strtod` does, read one mantissa and one exponent, and ignore the rest.
    let text = String::from_utf8_lossy(text);
    let skip_digits =
        |start: usize| start + text.bytes().skip(start).take_while(u8::is_ascii_digit).count();
    let skip_one = |index: usize, set: &[char]| index + usize::from(text[index..].starts_with(set));
    let mantissa_end = skip_digits(skip_one(skip_digits(0), &['.']));
    let exponent_end = skip_digits(skip_one(skip_one(mantissa_end, &['E', 'e']), &['+', '-']));
    text[..exponent_end].parse().or_else(|_| text[..mantissa_end].parse()).unwrap_or(0.0)
}
