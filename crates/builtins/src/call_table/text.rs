//! The call table's console, number formatting and errors.

use mmbasic_interp::builtin::{FirmwareCall, MAX_STRING};
use mmbasic_interp::format::{self, Layout};

use crate::prelude::*;

/// The number of decimals with which FloatToStr formats as PRINT does.
const AUTOMATIC_DECIMALS: i32 = 999;

pub(super) fn print_byte(call: &mut FirmwareCall) -> Result<()> {
    let byte = call.take_word()? as u8;
    call.vm.print(&[byte])
}

pub(super) fn print_string(call: &mut FirmwareCall) -> Result<()> {
    let text = call.take_string()?;
    call.vm.print(&text)
}

/// Returns the next key, or -1.
pub(super) fn read_key(call: &mut FirmwareCall) -> Result<()> {
    let key = call.vm.take_key();
    call.return_integer(key.map_or(-1, i32::from))
}

/// Only a decimal number has a sign.
fn write_in_base(text: &mut Vec<u8>, integer: i64, base: u64) {
    match base {
        10 => format::write_integer(text, integer),
        _ => format::write_unsigned(text, integer as u64, base),
    }
}

pub(super) fn format_integer(call: &mut FirmwareCall) -> Result<()> {
    let (address, integer, base) = (call.take_word()?, call.take_long()?, call.take_word()?);
    let mut text = Vec::new();
    write_in_base(&mut text, integer, check_range(base.into(), 2, 36)? as u64);
    text.push(0);
    call.write_bytes(address, &text)
}

pub(super) fn format_float(call: &mut FirmwareCall) -> Result<()> {
    let (address, [width, decimals, pad]) = (call.take_word()?, call.take_integers()?);
    check_range(width.into(), -128, 128)?;
    let decimals = (decimals != AUTOMATIC_DECIMALS).then_some(decimals);
    check_range(decimals.unwrap_or(0).into(), -20, 20)?;
    let mut text = Vec::new();
    Layout { width, decimals, pad: pad as u8 & 0x7F }.write_float(&mut text, call.get_double());
    text.push(0);
    call.write_bytes(address, &text)
}

/// Raises the message, in which each of `$ @ % | ~ &` stands for a further argument.
pub(super) fn raise_error(call: &mut FirmwareCall) -> Result<()> {
    let mut message = Vec::new();
    for byte in call.take_string()? {
        match byte {
            _ if message.len() >= MAX_STRING => break,
            b'$' => message.extend(call.take_string()?.into_iter().take(MAX_STRING)),
            b'@' => message.push(call.take_word()? as u8),
            b'%' | b'|' => write_in_base(&mut message, (call.take_word()? as i32).into(), 10),
            b'~' => write_in_base(&mut message, call.take_long()?, 10),
            b'&' => write_in_base(&mut message, (call.take_word()? as i32).into(), 16),
            _ => message.push(byte),
        }
    }
    Err(BasicError::new(String::from_utf8_lossy(&message).into_owned()).into())
}
