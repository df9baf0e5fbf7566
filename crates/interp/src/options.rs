//! The OPTION settings that RUN resets, except those that a device stores.

use std::borrow::Cow;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::Type;

pub struct Options {
    pub base: u8,
    /// Whether an array has been declared, after which `base` cannot change.
    pub is_base_locked: bool,
    pub default_type: Option<Type>,
    pub explicit: bool,
    pub escape: bool,
    pub degrees: bool,
    pub to_screen: bool,
    pub to_serial: bool,
    /// OPTION ERROR CONTINUE: a file-system error only sets MM.ERRNO and MM.ERRMSG$.
    pub file_errors_continue: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            base: 0,
            is_base_locked: false,
            default_type: Some(Type::Float),
            explicit: false,
            escape: false,
            degrees: false,
            to_screen: true,
            to_serial: true,
            file_errors_continue: false,
        }
    }
}

/// Parses `digits` in `radix`, truncated to 8 bits. Returns `None` if a digit is invalid.
fn parse_byte(digits: &[u8], radix: u32) -> Option<u8> {
    let value = digits
        .iter()
        .try_fold(0, |sum, &digit| Some(sum * radix + char::from(digit).to_digit(radix)?));
    value.map(|value| value as u8)
}

impl Options {
    /// Converts `angle` from the unit that OPTION ANGLE selects to radians.
    #[inline]
    pub fn to_radians(&self, angle: f64) -> f64 {
        if self.degrees { angle.to_radians() } else { angle }
    }

    /// Converts `radians` to the unit that OPTION ANGLE selects.
    #[inline]
    pub fn to_angle_unit(&self, radians: f64) -> f64 {
        if self.degrees { radians.to_degrees() } else { radians }
    }

    /// Decodes the escape sequences in a string literal, if OPTION ESCAPE is set.
    pub fn unescape<'a>(&self, mut rest: &'a [u8]) -> Result<Cow<'a, [u8]>, BasicError> {
        const ESCAPE_LETTERS: &[u8] = b"abefnqrtv\\";
        const ESCAPED_BYTES: &[u8] = b"\x07\x08\x1b\x0c\n\"\r\t\x0b\\";
        if !self.escape {
            return Ok(Cow::Borrowed(rest));
        }
        let mut bytes = Vec::new();
        while let Some(&first) = rest.first() {
            let (byte, length) = match rest {
                [b'\\', b'&', a, b, ..] if let Some(byte) = parse_byte(&[*a, *b], 16) => (byte, 4),
                [b'\\', a, b, c, ..] if let Some(byte) = parse_byte(&[*a, *b, *c], 10) => (byte, 4),
                [b'\\', letter, ..]
                    if let Some(index) =
                        ESCAPE_LETTERS.iter().position(|candidate| candidate == letter) =>
                {
                    (ESCAPED_BYTES[index], 2)
                }
                _ => (first, 1),
            };
            if byte == 0 {
                return Err(BasicError::new("Null character in escape sequence - use CHR$(0)"));
            }
            bytes.push(byte);
            rest = &rest[length..];
        }
        Ok(Cow::Owned(bytes))
    }
}
