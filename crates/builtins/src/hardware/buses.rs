//! The data arguments that I2C, SPI and 1-Wire transfers share.

use crate::prelude::*;

/// Evaluates each argument in `data` for its errors and side effects, and discards the values.
pub(super) fn evaluate_data(vm: &mut Vm, data: &[Lazy]) -> Result<()> {
    data.iter().try_for_each(|item| {
        if item.is_array() {
            item.eval_variable(vm).map(drop)
        } else {
            item.eval_value(vm).map(drop)
        }
    })
}

/// Stores `length` copies of `byte` in `targets`: a string, an array, or a list of variables.
pub(super) fn store_received(vm: &mut Vm, targets: &[Lazy], length: usize, byte: u8) -> Result<()> {
    let mut slots = Vec::new();
    for target in targets {
        match target.eval_variable(vm)? {
            Variable::Scalar(Slot::String(text)) => return Ok(text.set_bytes(&vec![byte; length])?),
            Variable::Scalar(slot) => slots.push(slot),
            Variable::Array(array) => slots.extend(array.slots().take(length)),
        }
    }
    if slots.len() < length {
        fail!("Insufficient space in array");
    }
    Ok(slots.into_iter().try_for_each(|slot| slot.set(Value::Integer(byte.into())))?)
}
