//! Parsers for a decimal number at the start of a text, which follow C's `strtod` and `strtoll`.
//!
//! Each function returns the number and the count of bytes consumed, including leading white space.
//! Both are zero if the text does not start with a number.

/// Parses the longest prefix of `text` that is a decimal float. `inf` and `nan` are not accepted.
pub fn parse_float_prefix(text: &[u8]) -> (f64, usize) {
    let start = skip_space(text);
    let digits_start = skip_sign(text, start);
    let mut end = skip_digits(text, digits_start);
    if text.get(end) == Some(&b'.') {
        end = skip_digits(text, end + 1);
    }
    if matches!(text.get(end), Some(b'e' | b'E')) {
        let exponent_start = skip_sign(text, end + 1);
        let exponent_end = skip_digits(text, exponent_start);
        end = if exponent_end > exponent_start { exponent_end } else { end };
    }
    let number = str::from_utf8(&text[start..end]).ok().and_then(|number| number.parse().ok());
    number.map_or((0.0, 0), |number| (number, end))
}

/// Parses the longest prefix of `text` that is a decimal integer, saturating at the limits of
/// `i64`.
pub fn parse_integer_prefix(text: &[u8]) -> (i64, usize) {
    let start = skip_space(text);
    let digits_start = skip_sign(text, start);
    let end = skip_digits(text, digits_start);
    if end == digits_start {
        return (0, 0);
    }
    let sign = if text[start] == b'-' { -1 } else { 1 };
    let append_digit =
        |n: i64, digit: &u8| n.saturating_mul(10).saturating_add(sign * i64::from(digit - b'0'));
    (text[digits_start..end].iter().fold(0, append_digit), end)
}

fn skip_space(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}

fn skip_sign(text: &[u8], index: usize) -> usize {
    index + usize::from(matches!(text.get(index), Some(b'+' | b'-')))
}

fn skip_digits(text: &[u8], index: usize) -> usize {
    index + text[index..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn parsing_stops_where_strtod_and_strtoll_stop() {
        for (text, float, integer) in [
            (" 3.9x", (3.9, 4), (3, 2)),
            ("-.5e1", (-5.0, 5), (0, 0)),
            ("+7.e+", (7.0, 3), (7, 2)),
            ("-9223372036854775809", (-9223372036854775809.0, 20), (i64::MIN, 20)),
            (".e5", (0.0, 0), (0, 0)),
            ("info", (0.0, 0), (0, 0)),
            (" ", (0.0, 0), (0, 0)),
        ] {
            assert_eq!(parse_float_prefix(text.as_bytes()), float, "{text}");
            assert_eq!(parse_integer_prefix(text.as_bytes()), integer, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn consumes_the_longest_valid_prefix(
            bytes in prop::collection::vec(prop::sample::select(&b"0123456789..eE+-x"[..]), 0..12),
        ) {
            fn parse_longest_prefix<T: std::str::FromStr + Default>(text: &str) -> (T, usize) {
                let parse = |end| Some((text[..end].parse().ok()?, end));
                (0..=text.len()).rev().find_map(parse).unwrap_or_default()
            }
            let text = str::from_utf8(&bytes).unwrap();
            prop_assert_eq!(parse_float_prefix(&bytes), parse_longest_prefix::<f64>(text));
            prop_assert_eq!(parse_integer_prefix(&bytes), parse_longest_prefix::<i64>(text));
        }
    }
}
