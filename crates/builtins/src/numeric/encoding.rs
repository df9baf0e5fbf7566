//! MATH(BASE64) and LONGSTRING BASE64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use base64::prelude::BASE64_STANDARD;

use super::SECTION;
use super::bytes::{read_bytes, store_bytes};
use crate::longstring::LongString;
use crate::prelude::*;

/// Decodes `text`, ignoring white space, padding and bits that do not fill a byte. As in the
/// firmware, any other invalid character stands for zero.
fn decode_base64(mut text: Vec<u8>) -> Vec<u8> {
    const DECODER: GeneralPurpose =
        GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
    text.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    text.iter_mut()
        .filter(|byte| !STANDARD.as_str().as_bytes().contains(byte))
        .for_each(|byte| *byte = b'A');
    text.truncate(text.len() - usize::from(text.len() % 4 == 1));
    DECODER.decode(text).unwrap_or_default()
}

builtins!(
    /// Returns the length of the Base64 encoding of `from`, which it stores in the variable
    /// `to`. Each is a string, or an array with a byte in each element.
    #[function("MATH(BASE64 ENCODE from, to)")]
    fn encode_bytes(vm: &mut Vm, from: Lazy, to: Variable) -> Result<usize> {
        store_bytes(to, BASE64_STANDARD.encode(read_bytes(vm, &from, None)?).as_bytes())
    }

    /// Returns the number of bytes that the Base64 text `from` encodes, and stores them in the
    /// variable `to`. Each is a string, or an array with a byte in each element.
    #[function("MATH(BASE64 DECODE from, to)")]
    fn decode_bytes(vm: &mut Vm, from: Lazy, to: Variable) -> Result<usize> {
        store_bytes(to, &decode_base64(read_bytes(vm, &from, None)?))
    }

    /// Stores the Base64 encoding of the long string `from%()` in the long string `to%()`.
    #[command("LONGSTRING BASE64 ENCODE from%(), to%()")]
    #[missing_arguments("Argument count")]
    fn encode_long(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        LongString::new(to, 2)?
            .set(vm, BASE64_STANDARD.encode(LongString::new(from, 1)?.to_vec()).into())
    }

    /// Decodes the Base64 text in the long string `from%()` into the long string `to%()`.
    #[command("LONGSTRING BASE64 DECODE from%(), to%()")]
    #[missing_arguments("Argument count")]
    fn decode_long(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        LongString::new(to, 2)?.set(vm, decode_base64(LongString::new(from, 1)?.to_vec()))
    }
);
