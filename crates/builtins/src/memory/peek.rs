//! PEEK and POKE.

use std::cell::Cell;

use mmbasic_cmm2::memory::{self, Ram};
use mmbasic_interp::builtin::params::FromParam;
use mmbasic_interp::builtin::rounding::to_index;
use mmbasic_interp::builtin::{BindResult, Node};

use super::{SECTION, check_alignment, get_address, resolve_bytes};
use crate::prelude::*;

/// A scalar, element or whole array that is not a constant.
struct WritableVariable(Variable);

impl FromParam for WritableVariable {
    type Source = Variable;
    #[inline]
    fn from_param(variable: Variable) -> mmbasic_cmm2::Result<Self> {
        Ok(Self(variable))
    }
    fn bind_source(arguments: &mut Arguments) -> BindResult<Node<Variable>> {
        Slot::bind_source(arguments)
    }
}

/// Returns the unsigned value of `SIZE` bytes at `address`, rounded down to a multiple of `SIZE`.
#[inline]
fn load_unsigned<const SIZE: usize>(vm: &mut Vm, address: i64) -> Result<i64> {
    let mut word = [0; 8];
    memory::read(&mut word, resolve_bytes(vm, address & !(SIZE as i64 - 1), SIZE)?);
    Ok(i64::from_le_bytes(word))
}

#[inline]
fn store_low_bytes<const SIZE: usize>(vm: &mut Vm, address: i64, value: i64) -> Result<()> {
    memory::write(
        resolve_bytes(vm, check_alignment(address, SIZE)?, SIZE)?,
        &value.to_le_bytes()[..SIZE],
    );
    Ok(())
}

fn load_and_advance<const SIZE: usize>(vm: &mut Vm, pointer: Slot) -> Result<i64> {
    let Slot::Integer(pointer) = pointer else { fail!("Not integer variable") };
    let value = load_unsigned::<SIZE>(vm, check_alignment(pointer.get() as i64, SIZE)?)?;
    pointer.set(pointer.get().wrapping_add(SIZE as u64));
    Ok(value)
}

/// Returns the byte at `offset` from the start of `variable`, which may lie outside it.
#[inline]
fn get_variable_byte(vm: &mut Vm, variable: Variable, offset: i64) -> Result<&Cell<u8>> {
    match variable.bytes().get(to_index(offset as u64)) {
        Some(byte) => Ok(byte),
        None => Ok(&resolve_bytes(vm, get_address(vm, variable)?.wrapping_add(offset), 1)?[0]),
    }
}

builtins!(
    /// Returns the unsigned byte at `address`.
    ///
    ///     n% = &H1234
    ///     PRINT HEX$(PEEK(BYTE PEEK(VARADDR n%)))  ' Prints 34
    #[function("PEEK(BYTE address)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn peek_byte(vm: &mut Vm, address: i64) -> Result<i64> {
        load_unsigned::<1>(vm, address)
    }

    /// Returns the unsigned 16-bit value at `address`, which is rounded down to a multiple of 2.
    #[function("PEEK(SHORT address)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn peek_short(vm: &mut Vm, address: i64) -> Result<i64> {
        load_unsigned::<2>(vm, address)
    }

    /// Returns the unsigned 32-bit value at `address`, which is rounded down to a multiple of 4.
    #[function("PEEK(WORD address)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn peek_word(vm: &mut Vm, address: i64) -> Result<i64> {
        load_unsigned::<4>(vm, address)
    }

    /// Returns the 64-bit integer at `address`, which is rounded down to a multiple of 8.
    #[function("PEEK(INTEGER address)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn peek_integer(vm: &mut Vm, address: i64) -> Result<i64> {
        load_unsigned::<8>(vm, address)
    }

    /// Returns the float at `address`, which is rounded down to a multiple of 8.
    #[function("PEEK(FLOAT address)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn peek_float(vm: &mut Vm, address: i64) -> Result<f64> {
        load_unsigned::<8>(vm, address).map(|word| f64::from_bits(word as u64))
    }

    /// Returns the byte at `offset` from the start of `variable`, which may be an element or
    /// `array()`. A number is 8 bytes, little-endian. A string is a length byte and then its text.
    ///
    ///     s$ = "ABC"
    ///     PRINT PEEK(VAR s$, 0); PEEK(VAR s$, 1)  ' Prints 3 65
    #[function("PEEK(VAR variable, offset)")]
    fn peek_variable(vm: &mut Vm, variable: Variable, offset: i64) -> Result<i64> {
        Ok(get_variable_byte(vm, variable, offset)?.get().into())
    }

    /// Returns the address of `variable`, which may be an element or `array()`.
    ///
    ///     DIM a%(3)
    ///     PRINT PEEK(VARADDR a%(2)) - PEEK(VARADDR a%())  ' Prints 16
    #[function("PEEK(VARADDR variable)")]
    #[missing_arguments("Variable name")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_variable_address(vm: &mut Vm, variable: Variable) -> Result<i64> {
        get_address(vm, variable)
    }

    /// Returns the address of the 64-byte header of `variable`: its name, then its type at offset
    /// 32, a string's LENGTH at 34, five 32-bit bounds from 36, and its value or address at 56.
    /// Writing to a header does not change the variable's type or size.
    ///
    ///     DIM title$ LENGTH 20
    ///     PRINT PEEK(BYTE PEEK(VARHEADER title$) + 34)  ' Prints 20
    #[function("PEEK(VARHEADER variable)")]
    #[missing_arguments("Variable name")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_header_address(vm: &mut Vm, variable: Lazy) -> Result<u32> {
        let resolved = variable.eval_variable(vm)?;
        Ok(vm.program.globals.resolve_header_address(
            variable.name().as_bytes(),
            resolved,
            &vm.machine.ram,
        ))
    }

    /// Returns the address of the entry point of the CSUB `name`, which may also be a string.
    /// Programs keep data tables in CSUBs and read them this way.
    #[function("PEEK(CFUNADDR name)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_csub_address(vm: &mut Vm, name: Lazy) -> Result<i64> {
        let mut start = vm.program.machine_code.find_entry(name.name());
        if start.is_none() && name.contains(['"', '$']) {
            let upper_case = String::from_utf8_lossy(&name.eval_string(vm)?).to_ascii_uppercase();
            start = vm.program.machine_code.find_entry(&upper_case);
        }
        let Some(start) = start else { fail!("Invalid argument") };
        Ok(start.into())
    }

    /// Returns the unsigned byte at the address in `pointer%`, then adds 1 to `pointer%`.
    #[function("PEEK(BP pointer%)")]
    #[missing_arguments("Variable name")]
    #[surplus_arguments(Rejected("Invalid syntax"))]
    fn peek_byte_and_advance(vm: &mut Vm, pointer: Slot) -> Result<i64> {
        load_and_advance::<1>(vm, pointer)
    }

    /// Returns the unsigned 16-bit value at the address in `pointer%`, then adds 2 to `pointer%`.
    ///
    ///     n% = &H00070005 : p% = PEEK(VARADDR n%)
    ///     PRINT PEEK(SP p%); PEEK(SP p%)  ' Prints 5 7
    #[function("PEEK(SP pointer%)")]
    #[missing_arguments("Variable name")]
    #[surplus_arguments(Rejected("Invalid syntax"))]
    fn peek_short_and_advance(vm: &mut Vm, pointer: Slot) -> Result<i64> {
        load_and_advance::<2>(vm, pointer)
    }

    /// Returns the unsigned 32-bit value at the address in `pointer%`, then adds 4 to `pointer%`.
    #[function("PEEK(WP pointer%)")]
    #[missing_arguments("Variable name")]
    #[surplus_arguments(Rejected("Invalid syntax"))]
    fn peek_word_and_advance(vm: &mut Vm, pointer: Slot) -> Result<i64> {
        load_and_advance::<4>(vm, pointer)
    }

    /// Returns the byte at `offset` in the table of variable headers.
    #[function("PEEK(VARTBL, offset)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn peek_table(vm: &mut Vm, offset: i64) -> Result<i64> {
        load_unsigned::<1>(vm, offset.wrapping_add(Ram::TABLE_ADDRESS.into()))
    }

    /// Returns the byte at `offset` in program memory, which here holds only the words of CSUBs.
    #[function("PEEK(PROGMEM, offset)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn peek_program(vm: &mut Vm, offset: i64) -> Result<i64> {
        load_unsigned::<1>(vm, offset.wrapping_add(Ram::PROGRAM_ADDRESS.into()))
    }

    /// Returns the byte at the address `high` * 65536 + `low`.
    ///
    ///     n% = 42 : a% = PEEK(VARADDR n%)
    ///     PRINT PEEK(a% >> 16, a% AND &HFFFF)  ' Prints 42
    #[function("PEEK(high, low)")]
    fn peek_split_address(vm: &mut Vm, high: i64, low: i64) -> Result<i64> {
        load_unsigned::<1>(vm, low.wrapping_add(high << 16))
    }

    /// Writes the low 8 bits of `value` at `address`.
    ///
    ///     POKE BYTE PEEK(VARADDR n%) + 1, 2
    ///     PRINT n%  ' Prints 512
    #[command("POKE BYTE address, value")]
    #[missing_arguments("Argument count")]
    #[surplus_arguments(Rejected("Argument count"))]
    fn poke_byte(vm: &mut Vm, address: i64, value: i64) -> Result<()> {
        store_low_bytes::<1>(vm, address, value)
    }

    /// Writes the low 16 bits of `value` at `address`, which must be a multiple of 2.
    #[command("POKE SHORT address, value")]
    #[missing_arguments("Argument count")]
    #[surplus_arguments(Rejected("Argument count"))]
    fn poke_short(vm: &mut Vm, address: i64, value: i64) -> Result<()> {
        store_low_bytes::<2>(vm, address, value)
    }

    /// Writes the low 32 bits of `value` at `address`, which must be a multiple of 4.
    #[command("POKE WORD address, value")]
    #[missing_arguments("Argument count")]
    #[surplus_arguments(Rejected("Argument count"))]
    fn poke_word(vm: &mut Vm, address: i64, value: i64) -> Result<()> {
        store_low_bytes::<4>(vm, address, value)
    }

    /// Writes the 64-bit integer `value` at `address`, which must be a multiple of 8.
    #[command("POKE INTEGER address, value")]
    #[missing_arguments("Argument count")]
    #[surplus_arguments(Rejected("Argument count"))]
    fn poke_integer(vm: &mut Vm, address: i64, value: i64) -> Result<()> {
        store_low_bytes::<8>(vm, address, value)
    }

    /// Writes the float `value` at `address`, which must be a multiple of 8.
    #[command("POKE FLOAT address, value")]
    #[missing_arguments("Argument count")]
    #[surplus_arguments(Rejected("Argument count"))]
    fn poke_float(vm: &mut Vm, address: i64, value: f64) -> Result<()> {
        store_low_bytes::<8>(vm, address, value.to_bits() as i64)
    }

    /// Writes the byte `value` at `offset` from the start of `variable`, which may be an element or
    /// `array()`.
    ///
    ///     s$ = "cat"
    ///     POKE VAR s$, 1, ASC("b")
    ///     PRINT s$  ' Prints bat
    #[command("POKE VAR variable, offset, value")]
    #[missing_arguments("Argument count")]
    fn poke_variable(
        vm: &mut Vm,
        variable: WritableVariable,
        offset: i64,
        value: i64,
    ) -> Result<()> {
        get_variable_byte(vm, variable.0, offset).map(|byte| byte.set(value as u8))
    }

    /// Writes the byte `value` at `offset` in the table of variable headers.
    #[command("POKE VARTBL, offset, value")]
    fn poke_table(vm: &mut Vm, offset: i64, value: i64) -> Result<()> {
        store_low_bytes::<1>(vm, offset.wrapping_add(Ram::TABLE_ADDRESS.into()), value)
    }

    /// Writes the byte `value` at the address `high` * 65536 + `low`.
    ///
    ///     a% = PEEK(VARADDR n%)
    ///     POKE a% >> 16, a% AND &HFFFF, 42
    ///     PRINT n%  ' Prints 42
    #[command("POKE high, low, value")]
    fn poke_split_address(vm: &mut Vm, high: i64, low: i64, value: i64) -> Result<()> {
        store_low_bytes::<1>(vm, low.wrapping_add(high << 16), value)
    }
);
