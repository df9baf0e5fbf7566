//! The basic string functions.

use std::iter::repeat_n;

use mmbasic_cmm2::memory;
use mmbasic_interp::builtin::output::{FromBytes, FromWriter};
use mmbasic_interp::builtin::params::{Param, ParameterType, Snapshot};
use mmbasic_interp::builtin::{BindResult, Evaluate, MAX_STRING, Node};
use mmbasic_interp::format::Layout;
use mmbasic_interp::scan;

use super::prelude::*;

const SECTION: &str = "Strings";

/// Parses the digits that follow `&H`, `&O` or `&B` in `text`, up to the first invalid one. Returns
/// `None` if `text` has no `&` prefix.
fn parse_prefixed_integer(text: &[u8]) -> Option<i64> {
    let [b'&', letter, digits @ ..] = text else { return None };
    let radix = match letter.to_ascii_uppercase() {
        b'H' => 16,
        b'O' => 8,
        b'B' => 2,
        _ => return Some(0),
    };
    let digits = digits.iter().map_while(|&digit| char::from(digit).to_digit(radix));
    Some(digits.fold(0_i64, |sum, digit| sum.wrapping_mul(radix.into()).wrapping_add(digit.into())))
}

/// Parses a hexadecimal float such as `0x1.8p3` at the start of `text`, as C's `strtod` does.
fn parse_hexadecimal_float(text: &[u8]) -> Option<f64> {
    let (sign, unsigned) = match text.trim_ascii_start() {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] | rest => (1.0, rest),
    };
    let [b'0', b'x' | b'X', text @ ..] = unsigned else { return None };
    let split_digits = |text| {
        <[u8]>::split_at(text, text.iter().take_while(|byte| u8::is_ascii_hexdigit(byte)).count())
    };
    let (integer, rest) = split_digits(text);
    let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), split_digits);
    let digits = integer.iter().chain(fraction).filter_map(|&digit| char::from(digit).to_digit(16));
    let mantissa = digits.map(f64::from).reduce(|sum, digit| sum * 16.0 + digit)?;
    let exponent = match rest {
        [b'p' | b'P', exponent @ ..] => {
            scan::parse_integer_prefix(exponent).0.clamp(-9999, 9999) as i32
        }
        _ => 0,
    };
    Some(sign * libm::scalbn(mantissa, exponent - 4 * fraction.len() as i32))
}

/// Returns the 0-based index of position `start`, and `count`, if they select part of a string of
/// `length` bytes.
pub(super) fn check_selection(
    start: i64,
    count: Option<i64>,
    length: usize,
) -> Result<(usize, Option<usize>)> {
    let check = |value, low| check_range(value, low, length as i64).map(|value| value as usize);
    let index = check(start, 1)? - 1;
    let count = count.map(|count| check(count, 0)).transpose()?;
    if count.is_some_and(|count| index + count > length) {
        fail!("Selection exceeds length of string");
    }
    Ok((index, count))
}

/// STRING$'s byte: a code, or the first byte of a string. Its error quotes the argument.
struct FillByte(u8);

impl Param for FillByte {
    type Node = Node<Self>;
    const TYPE: ParameterType = Value::TYPE;
    fn bind(arguments: &mut Arguments) -> BindResult<Node<Self>> {
        let text =
            arguments.remaining.first().map(|argument| argument.text.clone()).unwrap_or_default();
        let (expression, span) = arguments.bind_expression()?;
        let value = expression.into_value();
        Ok(Node::new(move |vm| {
            let byte = match value.eval(vm)? {
                Value::String(string) => string.first(),
                code => code.to_integer().ok().and_then(|code| u8::try_from(code).ok()),
            };
            byte.map(Self).ok_or_else(|| {
                let error =
                    BasicError::new(format!("Argument value: {}", String::from_utf8_lossy(&text)));
                vm.raise(
                    error.with_hint("expected a code from 0 to 255, or a string that is not empty"),
                    span,
                )
            })
        }))
    }
}

builtins!(
    /// Returns the number of bytes in `text$`.
    ///
    ///     PRINT LEN("Maximite")  ' Prints 8
    #[function("LEN(text$)")]
    #[properties(Pollable)]
    fn get_length(text: StringView) -> usize {
        text.len()
    }

    /// Returns the code of the first byte of `text$`, or 0 if it is empty.
    ///
    ///     PRINT ASC("A")  ' Prints 65
    #[function("ASC(text$)")]
    #[properties(Pollable)]
    fn get_first_code(text: StringView) -> i64 {
        text.first().unwrap_or(0).into()
    }

    /// Returns the one-byte string with this `code`, from 0 to 255.
    ///
    ///     PRINT CHR$(72); CHR$(105)  ' Prints Hi
    #[function("CHR$(code)")]
    #[properties(Pollable)]
    fn make_character(code: IntInRange<0, 255>) -> Option<u8> {
        Some(code.0 as u8)
    }

    /// Returns the first `count` bytes of `text$`, or all of it if it is shorter.
    ///
    ///     PRINT LEFT$("Maximite", 4)  ' Prints Maxi
    #[function("LEFT$(text$, count)")]
    #[missing_arguments("Argument count")]
    fn take_left(text: Snapshot, count: IntInRange<0, 255>) -> StringView {
        text.0.substring(0, count.index())
    }

    /// Returns the last `count` bytes of `text$`, or all of it if it is shorter.
    ///
    ///     PRINT RIGHT$("Maximite", 4)  ' Prints mite
    #[function("RIGHT$(text$, count)")]
    #[missing_arguments("Argument count")]
    fn take_right(text: StringView, count: IntInRange<0, 255>) -> StringView {
        text.substring(text.len().saturating_sub(count.index()), MAX_STRING)
    }

    /// Returns `count` bytes of `text$`, by default all the rest, from position `start`, counted
    /// from 1.
    ///
    ///     PRINT MID$("Maximite", 3, 4)  ' Prints ximi
    #[function("MID$(text$, start [, count])")]
    #[missing_arguments("Argument count")]
    fn take_middle(
        text: StringView,
        start: IntInRange<1, 255>,
        count: Option<IntInRange<0, 255>>,
    ) -> StringView {
        text.substring(start.index() - 1, count.map_or(MAX_STRING, IntInRange::index))
    }

    /// Overwrites the variable `text$` with `new$` from position `start`, counted from 1. With
    /// `count`, that many bytes are replaced by all of `new$`, so the length can change.
    ///
    ///     s$ = "cold"
    ///     MID$(s$, 2) = "ar"
    ///     PRINT s$  ' Prints card
    #[assignment("MID$(text$, start [, count]) = new$")]
    fn replace_middle(new: InlineString, text: Slot, start: i64, count: Option<i64>) -> Result<()> {
        let Slot::String(slot) = text else { fail!("Not a string") };
        let old = slot.get();
        match check_selection(start, count, old.len())? {
            (start, Some(count)) if count != new.len() => {
                let old = old.to_inline_string();
                slot.set_bytes(&[&old[..start], &new, &old[start + count..]].concat())?;
            }
            (start, _) => memory::write(&old.0[start..], &new[..new.len().min(old.len() - start)]),
        }
        Ok(())
    }

    /// Returns `text$` with its letters a to z in upper case.
    ///
    ///     PRINT UCASE$("Mode 7")  ' Prints MODE 7
    #[function("UCASE$(text$)")]
    #[properties(Pollable, ConvertsCase)]
    fn to_upper_case(
        vm: &mut Vm,
        text: StringView,
    ) -> FromBytes<impl ExactSizeIterator<Item = u8> + use<>> {
        vm.charge_work(WorkUnit::Byte, text.len());
        FromBytes(text.bytes().map(|byte| byte.to_ascii_uppercase()))
    }

    /// Returns `text$` with its letters A to Z in lower case.
    ///
    ///     PRINT LCASE$("Mode 7")  ' Prints mode 7
    #[function("LCASE$(text$)")]
    #[properties(Pollable, ConvertsCase)]
    fn to_lower_case(
        vm: &mut Vm,
        text: StringView,
    ) -> FromBytes<impl ExactSizeIterator<Item = u8> + use<>> {
        vm.charge_work(WorkUnit::Byte, text.len());
        FromBytes(text.bytes().map(|byte| byte.to_ascii_lowercase()))
    }

    /// Returns a string of `count` spaces.
    ///
    ///     PRINT "[" + SPACE$(3) + "]"  ' Prints [   ]
    #[function("SPACE$(count)")]
    fn repeat_space(count: IntInRange<0, 255>) -> FromBytes<impl ExactSizeIterator<Item = u8>> {
        FromBytes(repeat_n(b' ', count.index()))
    }

    /// Returns a string of `count` copies of `byte`, which is a code or the first byte of a string.
    ///
    ///     PRINT STRING$(5, "*")  ' Prints *****
    #[function("STRING$(count, byte)")]
    fn repeat_byte(
        count: IntInRange<0, 255>,
        byte: FillByte,
    ) -> FromBytes<impl ExactSizeIterator<Item = u8>> {
        FromBytes(repeat_n(byte.0, count.index()))
    }

    /// Returns the number at the start of `text$`, or 0. It is an integer unless it has a decimal
    /// point or an exponent. The prefixes `&H`, `&O` and `&B` are accepted, and `0x` starts a
    /// hexadecimal float.
    ///
    ///     PRINT VAL("12.5 kg")  ' Prints 12.5
    ///     PRINT VAL("&HFF")     ' Prints 255
    #[function("VAL(text$)")]
    fn parse_number(text: StringView) -> Value {
        let text = text.to_inline_string();
        if let Some(n) = parse_prefixed_integer(&text) {
            return Value::Integer(n);
        }
        if let Some(x) = parse_hexadecimal_float(&text) {
            return Value::Float(x);
        }
        match (scan::parse_integer_prefix(&text), scan::parse_float_prefix(&text)) {
            ((_, integer_length), (x, length)) if length > integer_length => Value::Float(x),
            ((n, _), _) => Value::Integer(n),
        }
    }

    /// Returns `number` as text. The part before the decimal point is padded to `width` with
    /// `pad$`, by default a space, and a negative `width` also shows `+`. `decimals` is the number
    /// of digits after the point, and a negative one forces an exponent.
    ///
    ///     PRINT STR$(42) + "!"        ' Prints 42!
    ///     PRINT STR$(7.5, 3, 2, "0")  ' Prints 007.50
    #[function("STR$(number [, width [, decimals [, pad$]]])")]
    fn format_number(
        number: mmbasic_interp::builtin::params::Formatted,
        width: Option<IntInRange<-128, 128>>,
        decimals: Option<IntInRange<-20, 20>>,
        pad: Option<StringView>,
    ) -> Result<FromWriter<impl FnOnce(&mut Vec<u8>) -> Result<()>>> {
        let pad = pad
            .map_or(Some(b' '), StringView::first)
            .ok_or_else(|| BasicError::new("Zero length argument"))?;
        let layout = Layout {
            width: width.map_or(0, |width| width.0 as i32),
            decimals: decimals.map(|count| count.0 as i32),
            pad,
        };
        let x = number.0.to_float()?;
        Ok(FromWriter(move |text: &mut Vec<u8>| {
            match number.0 {
                Value::Integer(n) => layout.write_integer(text, n),
                _ => layout.write_float(text, x),
            }
            Ok(())
        }))
    }

    /// Returns the spaces that bring the console to `column`, counted from 1, after a line break if
    /// it is already past it.
    #[function("TAB(column)")]
    fn pad_to_column(vm: &mut Vm, column: IntInRange<1, 255>) -> Vec<u8> {
        match column.index().checked_sub(vm.column() as usize + 1) {
            Some(spaces) => vec![b' '; spaces],
            None => b"\r\n"
                .iter()
                .copied()
                .chain(repeat_n(b' ', column.index() - 1))
                .take(MAX_STRING)
                .collect(),
        }
    }
);
