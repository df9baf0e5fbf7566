//! The MATH(CRC) functions.

use super::SECTION;
use super::bytes::read_bytes;
use crate::algorithms::crc::Crc;
use crate::prelude::*;

/// Returns the CRC of `data`. `options` are the arguments that follow it.
fn compute_crc(
    vm: &mut Vm,
    width: u32,
    polynomial: i64,
    data: &Lazy,
    options: &[Option<i64>],
) -> Result<i64> {
    if options.len() > 6 {
        return Err(BasicError::new("Syntax").with_hint("too many arguments").into());
    }
    let get_option = |index: usize| options.get(index).copied().flatten();
    let option = |index, default, high| {
        check_range(get_option(index).unwrap_or(default), 0, high).map(|n| n as u64)
    };
    let count = get_option(0).map(|count| check_range(count, 1, 0xFFFF)).transpose()?;
    let bytes = read_bytes(vm, data, count.map(|count| count as usize))?;
    if !data.is_array() {
        // The time that the firmware takes for a string is quadratic in its length.
        vm.charge_work(WorkUnit::Step, bytes.len().pow(2));
    }
    let mask = (1 << width) - 1;
    let crc = Crc {
        width,
        polynomial: option(1, polynomial, mask)?,
        start: option(2, 0, mask)?,
        end_mask: option(3, 0, mask)?,
        reverse_in: option(4, 0, 1)? == 1,
        reverse_out: option(5, 0, 1)? == 1,
    };
    Ok(crc.compute(&bytes) as i64)
}

builtins!(
    /// Returns the 8-bit CRC of the first `count` bytes of `data`, a string or an array with a
    /// byte in each element. `polynomial` is by default &H07. `start` is the initial value,
    /// `end_mask` is XORed with the result, and `reverse_in` and `reverse_out` are 1 to reflect
    /// the bits; all are by default 0.
    #[function(
        "MATH(CRC8 data [, count [, polynomial [, start [, end_mask [, reverse_in [, reverse_out]]]]]])"
    )]
    fn compute_crc8(vm: &mut Vm, data: Lazy, options: Rest<Option<i64>>) -> Result<i64> {
        compute_crc(vm, 8, 0x07, &data, &options.0)
    }

    /// Returns the 12-bit CRC of the first `count` bytes of `data`, a string or an array with a
    /// byte in each element. `polynomial` is by default &H80D. `start` is the initial value,
    /// `end_mask` is XORed with the result, and `reverse_in` and `reverse_out` are 1 to reflect
    /// the bits; all are by default 0.
    #[function(
        "MATH(CRC12 data [, count [, polynomial [, start [, end_mask [, reverse_in [, reverse_out]]]]]])"
    )]
    fn compute_crc12(vm: &mut Vm, data: Lazy, options: Rest<Option<i64>>) -> Result<i64> {
        compute_crc(vm, 12, 0x80D, &data, &options.0)
    }

    /// Returns the 16-bit CRC of the first `count` bytes of `data`, a string or an array with a
    /// byte in each element. `polynomial` is by default &H1021. `start` is the initial value,
    /// `end_mask` is XORed with the result, and `reverse_in` and `reverse_out` are 1 to reflect
    /// the bits; all are by default 0.
    #[function(
        "MATH(CRC16 data [, count [, polynomial [, start [, end_mask [, reverse_in [, reverse_out]]]]]])"
    )]
    fn compute_crc16(vm: &mut Vm, data: Lazy, options: Rest<Option<i64>>) -> Result<i64> {
        compute_crc(vm, 16, 0x1021, &data, &options.0)
    }

    /// Returns the 32-bit CRC of the first `count` bytes of `data`, a string or an array with a
    /// byte in each element. `polynomial` is by default &H04C11DB7. `start` is the initial
    /// value, `end_mask` is XORed with the result, and `reverse_in` and `reverse_out` are 1 to
    /// reflect the bits; all are by default 0.
    #[function(
        "MATH(CRC32 data [, count [, polynomial [, start [, end_mask [, reverse_in [, reverse_out]]]]]])"
    )]
    fn compute_crc32(vm: &mut Vm, data: Lazy, options: Rest<Option<i64>>) -> Result<i64> {
        compute_crc(vm, 32, 0x04C1_1DB7, &data, &options.0)
    }
);
