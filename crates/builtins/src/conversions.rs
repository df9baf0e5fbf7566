//! Conversion of numbers to other bases, to C's `printf` formats, and to and from raw bytes.

use mmbasic_interp::builtin::output::{FromBytes, FromWriter};
use mmbasic_interp::format;

use super::prelude::*;
use crate::algorithms::printf::Template;

const SECTION: &str = "Strings";

/// Returns the digits of the 64-bit pattern `n` in base `2^bits`, zero-padded to `width`.
#[inline]
fn format_digits(
    n: i64,
    bits: u32,
    width: Option<IntInRange<0, 255>>,
) -> FromBytes<impl ExactSizeIterator<Item = u8>> {
    let min_count = n.cast_unsigned().bit_width().div_ceil(bits).max(1);
    let digit =
        move |position| (n as u64).unbounded_shr(position * bits) as usize & ((1 << bits) - 1);
    let count = min_count.max(width.map_or(0, |width| width.0 as u32));
    FromBytes((0..count).rev().map(move |position| b"0123456789ABCDEF"[digit(position)]))
}

/// The binary encoding that BIN2STR$ and STR2BIN use. An integer's payload is its size in bytes.
#[derive(Clone, Copy)]
enum Packing {
    Signed(usize),
    Unsigned(usize),
    Single,
    Double,
}

impl Packing {
    fn from_name(name: &str) -> Result<Self> {
        Ok(match name {
            "INT8" => Self::Signed(1),
            "INT16" => Self::Signed(2),
            "INT32" => Self::Signed(4),
            "INT64" | "UINT64" => Self::Signed(8),
            "UINT8" => Self::Unsigned(1),
            "UINT16" => Self::Unsigned(2),
            "UINT32" => Self::Unsigned(4),
            "SINGLE" => Self::Single,
            "DOUBLE" => Self::Double,
            _ => fail!("Syntax"),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::Signed(size) | Self::Unsigned(size) => size,
            Self::Single => 4,
            Self::Double => 8,
        }
    }

    /// Returns the number encoded in the low bytes of `word`.
    fn unpack(self, word: u64) -> Value {
        let unused_bits = 64 - 8 * self.size();
        match self {
            Self::Signed(_) => Value::Integer((word as i64) << unused_bits >> unused_bits),
            Self::Unsigned(_) => Value::Integer((word << unused_bits >> unused_bits) as i64),
            Self::Single => Value::Float(f32::from_bits(word as u32).into()),
            Self::Double => Value::Float(f64::from_bits(word)),
        }
    }
}

fn apply_byte_order(bytes: &mut [u8], order: Option<KeywordArgument>) -> Result<()> {
    match order.as_deref() {
        None => {}
        Some("BIG") => bytes.reverse(),
        Some(_) => fail!("Syntax"),
    }
    Ok(())
}

builtins!(
    /// Returns the 64 bits of the integer `number` in hexadecimal, padded with zeros to `width`
    /// digits.
    ///
    ///     PRINT HEX$(255, 4)  ' Prints 00FF
    #[function("HEX$(number [, width])")]
    fn format_hex(
        number: i64,
        width: Option<IntInRange<0, 255>>,
    ) -> FromBytes<impl ExactSizeIterator<Item = u8>> {
        format_digits(number, 4, width)
    }

    /// Returns the 64 bits of the integer `number` in octal, padded with zeros to `width` digits.
    #[function("OCT$(number [, width])")]
    fn format_octal(
        number: i64,
        width: Option<IntInRange<0, 255>>,
    ) -> FromBytes<impl ExactSizeIterator<Item = u8>> {
        format_digits(number, 3, width)
    }

    /// Returns the 64 bits of the integer `number` in binary, padded with zeros to `width` digits.
    ///
    ///     PRINT BIN$(5, 8)  ' Prints 00000101
    #[function("BIN$(number [, width])")]
    fn format_binary(
        vm: &mut Vm,
        number: i64,
        width: Option<IntInRange<0, 255>>,
    ) -> FromBytes<impl ExactSizeIterator<Item = u8> + use<>> {
        vm.charge_work(WorkUnit::Byte, number.cast_unsigned().bit_width() as usize);
        format_digits(number, 1, width)
    }

    /// Returns the integer `number` in `base`, from 2 to 36, padded with zeros to `width` digits.
    /// Only base 10 shows a sign.
    #[function("BASE$(base, number [, width])")]
    #[availability(Firmware6)]
    fn format_in_base(
        vm: &mut Vm,
        base: IntInRange<2, 36>,
        number: i64,
        width: Option<IntInRange<0, 255>>,
    ) -> Vec<u8> {
        let (mut text, width) = (Vec::new(), width.map_or(0, IntInRange::index));
        if base.0 == 10 {
            format::Layout { width: width as i32, decimals: None, pad: b'0' }
                .write_integer(&mut text, number);
        } else {
            format::write_unsigned(&mut text, number as u64, base.0 as u64);
            text.splice(..0, std::iter::repeat_n(b'0', width.saturating_sub(text.len())));
        }
        vm.charge_work(WorkUnit::Byte, text.len());
        text
    }

    /// Returns `number` formatted as by C's `printf`. `format$` contains one `%`, then any digits,
    /// `+`, `-`, `.` and spaces, then `g`, `G`, `f`, `e` or `E`. The default is `%g`.
    ///
    ///     PRINT FORMAT$(2 / 3, "%.2f kg")  ' Prints 0.67 kg
    #[function("FORMAT$(number [, format$])")]
    #[missing_arguments("Invalid syntax")]
    fn format_float(
        number: f64,
        format: Option<StringView>,
    ) -> FromWriter<impl FnOnce(&mut Vec<u8>) -> Result<()>> {
        FromWriter(move |text: &mut Vec<u8>| {
            match format {
                Some(format) => Template::new(&format.to_inline_string())?.write(text, number),
                None => Template::new(b"%g")?.write(text, number),
            }
            Ok(())
        })
    }

    /// Returns the bytes of `number` as a string, little-endian unless `order` is BIG. `encoding` is
    /// INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, SINGLE or DOUBLE.
    ///
    ///     PRINT BIN2STR$(UINT16, &H4869, BIG)  ' Prints Hi
    #[function("BIN2STR$(encoding, number [, order])")]
    fn pack_number(
        encoding: KeywordArgument,
        number: Value,
        order: Option<KeywordArgument>,
    ) -> Result<Vec<u8>> {
        let packing = Packing::from_name(&encoding)?;
        let word = match packing {
            Packing::Single => (number.to_float()? as f32).to_bits().into(),
            Packing::Double => number.to_float()?.to_bits(),
            _ => number.to_integer()? as u64,
        };
        if matches!(packing.unpack(word), Value::Integer(unpacked) if unpacked != word as i64) {
            fail!("Overflow");
        }
        let mut bytes = word.to_le_bytes()[..packing.size()].to_vec();
        apply_byte_order(&mut bytes, order)?;
        Ok(bytes)
    }

    /// Returns the number encoded in `bytes$`, little-endian unless `order` is BIG. `encoding` is INT8,
    /// INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, SINGLE or DOUBLE, and must match the
    /// length.
    ///
    ///     PRINT STR2BIN(UINT16, CHR$(1) + CHR$(2))  ' Prints 513
    #[function("STR2BIN(encoding, bytes$ [, order])")]
    fn unpack_number(
        encoding: KeywordArgument,
        bytes: StringView,
        order: Option<KeywordArgument>,
    ) -> Result<Value> {
        let (packing, mut buffer) = (Packing::from_name(&encoding)?, [0; 8]);
        if bytes.len() != packing.size() {
            fail!("String length");
        }
        mmbasic_cmm2::memory::read(&mut buffer, bytes.0);
        apply_byte_order(&mut buffer[..bytes.len()], order)?;
        Ok(packing.unpack(u64::from_le_bytes(buffer)))
    }
);
