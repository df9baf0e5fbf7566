//! OPEN, and reading and positioning open files.

use mmbasic_cmm2::card::{Access, SdCard};

use super::prelude::*;

pub(super) const SECTION: &str = "Files";

/// Runs `action` on the SD card, after flushing open files and charging for the access. As in the
/// firmware, success clears MM.ERRNO and MM.ERRMSG$.
pub(super) fn access_card<T>(
    vm: &mut Vm,
    action: impl FnOnce(&mut SdCard) -> mmbasic_cmm2::Result<T>,
) -> Result<T> {
    vm.charge(cost::CARD_ACCESS, 1);
    vm.machine.files.flush_all()?;
    let result = action(&mut vm.machine.card)?;
    vm.program.errors.clear();
    Ok(result)
}

pub(super) fn charge_transfer(vm: &mut Vm, bytes: usize) {
    vm.charge(cost::CARD_BYTE, bytes);
}

/// Reads up to `count` bytes from the open `file`, and charges for the transfer.
pub(super) fn read_bytes(vm: &mut Vm, file: i64, count: usize) -> Result<Vec<u8>> {
    let bytes = vm.machine.files.read(file, count)?;
    charge_transfer(vm, bytes.len());
    vm.charge_work(WorkUnit::Byte, bytes.len());
    Ok(bytes)
}

builtins!(
    /// Opens `file$` as file `number`, from 1 to 10. `mode` is INPUT, OUTPUT (which truncates the
    /// file), APPEND or RANDOM; the last two start at its end. `port$` is a serial port, `COM1:` to
    /// `COM3:`, to which nothing is connected.
    ///
    ///     OPEN "score.txt" FOR OUTPUT AS #1
    ///     PRINT #1, 1200
    ///     CLOSE #1
    #[command("OPEN file$ FOR mode AS [#]number", "OPEN port$ AS [#]number")]
    fn open_file(vm: &mut Vm, file: InlineString, mode: Lazy, number: Option<i64>) -> Result<()> {
        let Some(number) = number else {
            let number = mode.eval_integer(vm)?;
            return Ok(vm.machine.files.open_port(&file, number)?);
        };
        let access = match &*mode {
            "INPUT" => Access::Input,
            "OUTPUT" => Access::Output,
            "APPEND" => Access::Append,
            "RANDOM" => Access::Random,
            _ => fail!("File access mode"),
        };
        access_card(vm, |_| Ok(()))?;
        vm.machine.input.keyboard.cancel_repeat();
        Ok(vm.machine.files.open(&vm.machine.card, &file, access, number)?)
    }

    /// Flushes and closes each file `number`. END closes all files.
    ///
    ///     OPEN "log.txt" FOR APPEND AS #1
    ///     PRINT #1, "abc";
    ///     CLOSE #1
    ///     PRINT MM.INFO(FILESIZE "log.txt")  ' Prints 3
    #[command("CLOSE [#]number [, [#]number ...]")]
    fn close_files(vm: &mut Vm, number: i64, others: Rest<i64>) -> Result<()> {
        vm.charge(cost::CARD_ACCESS, 1);
        [number].iter().chain(&others.0).try_for_each(|&file| vm.machine.files.close(file))?;
        vm.program.errors.clear();
        Ok(())
    }

    /// Moves the next read or write of file `number` to byte `position`, counted from 1. A
    /// `position` of 0 is taken as 1.
    ///
    ///     OPEN "letters.txt" FOR RANDOM AS #1
    ///     PRINT #1, "abcdef";
    ///     SEEK #1, 3
    ///     PRINT INPUT$(2, #1)  ' Prints cd
    #[command("SEEK [#]number, position")]
    fn seek_file(vm: &mut Vm, number: i64, position: i64) -> Result<()> {
        Ok(vm.machine.files.seek(number, position)?)
    }

    /// Returns 1 if file `number` has been read to its end, and otherwise 0. For the console,
    /// number 0, it returns 1 if no key is waiting.
    ///
    ///     OPEN "empty.txt" FOR OUTPUT AS #1 : CLOSE #1
    ///     OPEN "empty.txt" FOR INPUT AS #1
    ///     PRINT EOF(#1)  ' Prints 1
    #[function("EOF([#]number)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn is_at_end(vm: &mut Vm, number: i64) -> Result<bool> {
        Ok(if number == 0 { !vm.has_key() } else { vm.machine.files.is_at_end(number)? })
    }

    /// Returns the current position in file `number`, counted from 1. For the console or a serial
    /// port, it returns the number of bytes waiting.
    #[function("LOC([#]number)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_position(vm: &mut Vm, number: i64) -> Result<i64> {
        if number == 0 {
            return Ok(if vm.has_key() { vm.machine.input.queue.len().max(1) as i64 } else { 0 });
        }
        Ok(vm.machine.files.location(number)? as i64)
    }

    /// Returns the length in bytes of the open file `number`. For a serial port, it returns the
    /// free space in the transmit buffer.
    #[function("LOF([#]number)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_length(vm: &mut Vm, number: i64) -> Result<i64> {
        Ok(if number == 0 { 0 } else { vm.machine.files.length(number)? as i64 })
    }

    /// Returns up to `count` bytes read from file `number`, unmodified. Number 0 is the console,
    /// for which it does not wait.
    ///
    ///     OPEN "word.txt" FOR OUTPUT AS #1 : PRINT #1, "maximite" : CLOSE #1
    ///     OPEN "word.txt" FOR INPUT AS #1
    ///     PRINT INPUT$(4, #1)  ' Prints maxi
    #[function("INPUT$(count, [#]number)")]
    fn read_string(vm: &mut Vm, count: IntInRange<1, 255>, number: i64) -> Result<Vec<u8>> {
        if number == 0 {
            return Ok((0..count.0).map_while(|_| vm.take_key()).collect());
        }
        read_bytes(vm, number, count.index())
    }
);
