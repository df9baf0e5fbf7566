//! MEMORY: filling, copying and packing blocks of memory.

use mmbasic_cmm2::memory;
use mmbasic_interp::cost::Transfer;

use super::{SECTION, check_alignment, get_address, resolve_bytes};
use crate::info;
use crate::prelude::*;

type Step = Option<IntInRange<0, 0xFFFF>>;

/// Clamps an item `count` to `0..=i32::MAX`. No memory region holds that many items.
pub(super) fn clamp_count(count: i64) -> usize {
    count.clamp(0, i32::MAX.into()) as usize
}

fn charge_transfer(vm: &mut Vm, transfer: Transfer, address: i64, bytes: usize) {
    for (rate, amount) in cost::itemize_transfer(transfer, address as u32, bytes) {
        vm.charge(rate, amount as usize);
    }
}

pub(super) fn read_block(vm: &mut Vm, address: i64, length: usize) -> Result<Vec<u8>> {
    let cells = resolve_bytes(vm, address, length)?;
    let mut bytes = vec![0; length];
    memory::read(&mut bytes, cells);
    charge_transfer(vm, Transfer::Read, address, length);
    Ok(bytes)
}

pub(super) fn write_block(vm: &mut Vm, address: i64, bytes: &[u8]) -> Result<()> {
    memory::write(resolve_bytes(vm, address, bytes.len())?, bytes);
    charge_transfer(vm, Transfer::Write, address, bytes.len());
    Ok(())
}

/// Returns the bytes spanned by `count` items of `size` bytes that start `step` items apart.
fn compute_extent(count: usize, size: usize, step: usize) -> usize {
    count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(step * size).saturating_add(size))
}

#[inline]
fn fill_items<const SIZE: usize>(
    vm: &mut Vm,
    address: i64,
    value: i64,
    count: i64,
    step: Step,
) -> Result<()> {
    let (count, step) = (clamp_count(count), step.map_or(1, IntInRange::index));
    let (items, _) =
        resolve_bytes(vm, check_alignment(address, SIZE)?, compute_extent(count, SIZE, step))?
            .as_chunks::<SIZE>();
    let store = |item: &[_; SIZE]| memory::write(item, &value.to_le_bytes()[..SIZE]);
    if step <= 1 {
        items.iter().for_each(store);
    } else {
        items.iter().step_by(step).for_each(store);
    }
    charge_transfer(vm, Transfer::Fill, address, count * SIZE);
    Ok(())
}

/// Returns the address that `argument` evaluates to, or that of an array of at least `length`
/// bytes. `role` names the array in the error.
pub(super) fn resolve_address(
    vm: &mut Vm,
    argument: &Lazy,
    length: usize,
    role: &str,
) -> Result<i64> {
    if !argument.is_array() {
        return argument.eval_integer(vm);
    }
    match argument.eval_variable(vm)? {
        array if array.bytes().len() < length => fail!("{role} array too small"),
        array => get_address(vm, array),
    }
}

/// Returns the bytes occupied by `count` values of `bits` bits each.
fn compute_packed_length(count: usize, bits: IntInRange<1, 32>) -> Result<usize> {
    if !matches!(bits.0, 1 | 4 | 8 | 16 | 32) {
        fail!("Invalid size");
    }
    Ok((count * bits.index()).div_ceil(8))
}

builtins!(
    /// Fills `count` bytes from `address` with `value`.
    ///
    ///     MEMORY SET PEEK(VARADDR n%), &H7F, 2
    ///     PRINT HEX$(n%)  ' Prints 7F7F
    #[command("MEMORY SET address, value, count", "MEMORY SET BYTE address, value, count")]
    fn set_bytes(vm: &mut Vm, address: i64, value: IntInRange<0, 255>, count: i64) -> Result<()> {
        fill_items::<1>(vm, address, value.0, count, None)
    }

    /// Writes the 16-bit `value` `count` times from `address`, which must be a multiple of 2.
    #[command("MEMORY SET SHORT address, value, count")]
    fn set_shorts(
        vm: &mut Vm,
        address: i64,
        value: IntInRange<0, 0xFFFF>,
        count: i64,
    ) -> Result<()> {
        fill_items::<2>(vm, address, value.0, count, None)
    }

    /// Writes the 32-bit `value` `count` times from `address`, which must be a multiple of 4.
    #[command("MEMORY SET WORD address, value, count")]
    fn set_words(vm: &mut Vm, address: i64, value: i64, count: i64) -> Result<()> {
        fill_items::<4>(vm, address, value, count, None)
    }

    /// Writes the integer `value` `count` times from `address`, which must be a multiple of 8. The
    /// copies are `step` integers apart, by default 1.
    ///
    ///     DIM a%(3)
    ///     MEMORY SET INTEGER PEEK(VARADDR a%()), 7, 2, 2
    ///     PRINT a%(0); a%(1); a%(2); a%(3)  ' Prints 7 0 7 0
    #[command("MEMORY SET INTEGER address, value, count [, step]")]
    fn set_integers(vm: &mut Vm, address: i64, value: i64, count: i64, step: Step) -> Result<()> {
        fill_items::<8>(vm, address, value, count, step)
    }

    /// Writes the float `value` `count` times from `address`, which must be a multiple of 8. The
    /// copies are `step` floats apart, by default 1.
    #[command("MEMORY SET FLOAT address, value, count [, step]")]
    fn set_floats(vm: &mut Vm, address: i64, value: f64, count: i64, step: Step) -> Result<()> {
        fill_items::<8>(vm, address, value.to_bits() as i64, count, step)
    }

    /// Copies `count` bytes from the address `from` to the address `to`. The ranges may overlap.
    ///
    ///     a% = 1234
    ///     MEMORY COPY PEEK(VARADDR a%), PEEK(VARADDR b%), 8
    ///     PRINT b%  ' Prints 1234
    #[command("MEMORY COPY from, to, count")]
    fn copy_bytes(vm: &mut Vm, from: i64, to: i64, count: i64) -> Result<()> {
        let length = clamp_count(count);
        // A slice of variable memory outlives the borrow of `vm`, so it needs no temporary copy.
        let Some(source) =
            vm.machine.ram.bytes_from(from as u32).and_then(|tail| tail.get(..length))
        else {
            return read_block(vm, from, length).and_then(|bytes| write_block(vm, to, &bytes));
        };
        memory::copy(resolve_bytes(vm, to, length)?, source);
        charge_transfer(vm, Transfer::Read, from, length);
        charge_transfer(vm, Transfer::Write, to, length);
        Ok(())
    }

    /// Copies `count` 8-byte numbers from the address `from` to the address `to`, both multiples of
    /// 8. `from_step` and `to_step` are the strides, in numbers, by default 1.
    ///
    ///     DIM a%(3) = (1, 2, 3, 4), b%(1)
    ///     MEMORY COPY INTEGER PEEK(VARADDR a%()), PEEK(VARADDR b%()), 2, 2
    ///     PRINT b%(0); b%(1)  ' Prints 1 3
    #[command(
        "MEMORY COPY INTEGER from, to, count [, from_step [, to_step]]",
        "MEMORY COPY FLOAT from, to, count [, from_step [, to_step]]"
    )]
    fn copy_numbers(
        vm: &mut Vm,
        from: i64,
        to: i64,
        count: i64,
        from_step: Step,
        to_step: Step,
    ) -> Result<()> {
        let (from, to, count) =
            (check_alignment(from, 8)?, check_alignment(to, 8)?, clamp_count(count));
        let (from_step, to_step) =
            (from_step.map_or(1, IntInRange::index), to_step.map_or(1, IntInRange::index));
        if (from_step, to_step) == (1, 1) {
            return copy_bytes(vm, from, to, count as i64 * 8);
        }
        // If both steps are 0, every copy after the first is redundant.
        for index in 0..if from_step + to_step == 0 { count.min(1) } else { count } {
            let element_address = |start: i64, step| start.wrapping_add((index * step * 8) as i64);
            copy_bytes(vm, element_address(from, from_step), element_address(to, to_step), 8)?;
        }
        Ok(())
    }

    /// Packs the low `bits` (1, 4, 8, 16 or 32) of `count` integers at `from` into consecutive bit
    /// fields at `to`. Each of `from` and `to` is an address or `array%()`.
    #[command("MEMORY PACK from, to, count, bits")]
    fn pack_bits(
        vm: &mut Vm,
        from: Lazy,
        to: Lazy,
        count: i64,
        bits: IntInRange<1, 32>,
    ) -> Result<()> {
        let (count, length) =
            (clamp_count(count), compute_packed_length(clamp_count(count), bits)?);
        let (from, to) = (
            resolve_address(vm, &from, count * 8, "Source")?,
            resolve_address(vm, &to, length, "Destination")?,
        );
        let integers = read_block(vm, check_alignment(from, 8)?, count * 8)?;
        let join = |group: &[[u8; 8]]| {
            let low_bits =
                group.iter().rev().map(|&bytes| u64::from_le_bytes(bytes) % (1 << bits.0));
            low_bits.fold(0, |word, value| word << bits.0 | value).to_le_bytes()
        };
        let packed: Vec<u8> =
            integers.as_chunks().0.chunks(64 / bits.index()).flat_map(join).collect();
        write_block(vm, to, &packed[..length])
    }

    /// Expands `count` consecutive fields of `bits` (1, 4, 8, 16 or 32) at `from` into integers at
    /// `to`. Each of `from` and `to` is an address or `array%()`.
    #[command("MEMORY UNPACK from, to, count, bits")]
    fn unpack_bits(
        vm: &mut Vm,
        from: Lazy,
        to: Lazy,
        count: i64,
        bits: IntInRange<1, 32>,
    ) -> Result<()> {
        let (count, length) =
            (clamp_count(count), compute_packed_length(clamp_count(count), bits)?);
        let (from, to) = (
            resolve_address(vm, &from, length, "Source")?,
            resolve_address(vm, &to, count * 8, "Destination")?,
        );
        resolve_bytes(vm, check_alignment(to, 8)?, count * 8)?;
        let mut packed = read_block(vm, from, length)?;
        packed.resize(length.next_multiple_of(8), 0);
        let split = |&word: &[u8; 8]| {
            (0..64)
                .step_by(bits.index())
                .map(move |shift| (u64::from_le_bytes(word) >> shift) % (1 << bits.0))
        };
        let integers = packed.as_chunks().0.iter().flat_map(split).take(count);
        write_block(vm, to, &integers.flat_map(u64::to_le_bytes).collect::<Vec<_>>())
    }

    /// Prints the size of the program, the number of variables and the amount of free memory.
    #[command("MEMORY")]
    fn print_memory_usage(vm: &mut Vm) -> Result<()> {
        let (program, free) =
            (info::get_program_size(vm).div_ceil(1024), vm.machine.ram.free_bytes() / 1024);
        let variables = vm.program.globals.len();
        vm.print(
            format!("{program:6}K Program\r\n{variables:7} Variables\r\n{free:6}K Free\r\n")
                .as_bytes(),
        )
    }
);
