//! Access to single bits and bytes of a variable, and the 64 global flags.

use super::prelude::*;

const SECTION: &str = "Bits and bytes";

fn replace_bit(word: u64, bit: IntInRange<0, 63>, value: IntInRange<0, 1>) -> u64 {
    word & !(1 << bit.0) | (value.0 as u64) << bit.0
}

builtins!(
    /// Returns bit number `bit` of `integer`. Bit 0 is the least significant.
    #[function("BIT(integer, bit)")]
    #[availability(Firmware6)]
    fn get_bit(integer: i64, bit: IntInRange<0, 63>) -> i64 {
        integer >> bit.0 & 1
    }

    /// Sets bit number `bit` of `variable%` to `value`, which is 0 or 1. Bit 0 is the least
    /// significant.
    #[assignment("BIT(variable%, bit) = value")]
    #[availability(Firmware6)]
    fn set_bit(value: IntInRange<0, 1>, variable: Slot, bit: IntInRange<0, 63>) -> Result<()> {
        let Slot::Integer(cell) = variable else { fail!("Not an integer") };
        cell.set(replace_bit(cell.get(), bit, value));
        Ok(())
    }

    /// Returns the code of the byte of `text$` at `position`, counted from 1, or 0 past its
    /// end.
    #[function("BYTE(text$, position)")]
    #[availability(Firmware6)]
    fn get_byte(text: StringView, position: IntInRange<1, 255>) -> i64 {
        text.0.get(position.index() - 1).map_or(0, |byte| byte.get().into())
    }

    /// Sets the byte of `variable$` at `position`, counted from 1, to `code`.
    #[assignment("BYTE(variable$, position) = code")]
    #[availability(Firmware6)]
    fn set_byte(code: IntInRange<0, 255>, variable: Slot, position: i64) -> Result<()> {
        let Slot::String(slot) = variable else { fail!("Not a string") };
        let text = slot.get();
        text.0[check_range(position, 1, text.len() as i64)? as usize - 1].set(code.0 as u8);
        Ok(())
    }

    /// Returns the value, 0 or 1, of flag `number`, from 0 to 63. RUN clears all flags.
    #[function("FLAG(number)")]
    #[availability(Firmware6)]
    fn get_flag(vm: &mut Vm, number: IntInRange<0, 63>) -> i64 {
        get_bit(get_flags(vm), number)
    }

    /// Sets flag `number`, from 0 to 63, to `value`, which is 0 or 1.
    #[assignment("FLAG(number) = value")]
    #[availability(Firmware6)]
    fn set_flag(vm: &mut Vm, value: IntInRange<0, 1>, number: IntInRange<0, 63>) {
        vm.run_state().flags = replace_bit(vm.run_state().flags, number, value);
    }

    /// Returns all 64 flags as the bits of an integer, with flag 0 in bit 0.
    #[function("MM.FLAGS")]
    #[availability(Firmware6)]
    fn get_flags(vm: &mut Vm) -> i64 {
        vm.run_state().flags as i64
    }

    /// Sets all 64 flags from the integer `bits`, with flag 0 from bit 0.
    #[assignment("FLAGS = bits")]
    #[availability(Firmware6)]
    fn set_flags(vm: &mut Vm, bits: i64) {
        vm.run_state().flags = bits as u64;
    }
);
