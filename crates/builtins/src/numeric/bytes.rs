//! The byte sequences of the CRC, Base64 and AES builtins: a string, or an array of byte values.

use super::NumericArray;
use crate::prelude::*;

/// Returns the first `count` bytes, by default all, of a string or of an array of byte values.
pub(super) fn read_bytes(vm: &mut Vm, argument: &Lazy, count: Option<usize>) -> Result<Vec<u8>> {
    let values = match argument.is_array() {
        true => NumericArray::any(argument.eval_variable(vm)?.to_array()?, 1)?.to_vec(),
        false => argument.eval_string(vm)?.iter().map(|&byte| byte.into()).collect(),
    };
    let Some(values) = values.get(..count.unwrap_or(values.len())) else {
        fail!("{} size", if argument.is_array() { "Array" } else { "String" })
    };
    if values.iter().any(|value| !(0.0..256.0).contains(value)) {
        fail!("input number out of bounds 0-255");
    }
    vm.charge_work(WorkUnit::Byte, values.len());
    Ok(values.iter().map(|&value| value as u8).collect())
}

/// Stores `bytes` in the string or array `to`, and returns their count.
pub(super) fn store_bytes(to: Variable, bytes: &[u8]) -> Result<usize> {
    match to {
        Variable::Scalar(Slot::String(text)) => text.set_bytes(bytes)?,
        _ if to.to_array()?.len() < bytes.len() => fail!("Output array too small"),
        _ => NumericArray::any(to.to_array()?, 2)?.store(bytes.iter().map(|&byte| byte.into()))?,
    }
    Ok(bytes.len())
}
