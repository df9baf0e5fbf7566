//! MM.INFO and the other functions that describe the program and the machine.

use mmbasic_cmm2::Board;
use mmbasic_cmm2::memory::Ram;

use super::prelude::*;

pub(super) const SECTION: &str = "System information";

/// Firmware 5.07.02, which most programs were written for.
const VERSION: f64 = 5.0702;

fn find_program_path(vm: &Vm) -> Option<Vec<u8>> {
    let mut path = vm.machine.card.find_name(&vm.program.source().files().first()?.path)?;
    // The firmware joins the file's name to the current directory, which is in upper case.
    let directory_length = path.iter().rposition(|&byte| byte == b'/')?;
    path[..directory_length].make_ascii_uppercase();
    Some(path)
}

pub(super) fn get_program_size(vm: &Vm) -> u32 {
    vm.program.source().stored_distance(0, vm.program.source().len())
}

builtins!(
    /// Returns `Colour Maximite 2 G2`, or `Colour Maximite 2` with `--board g1`.
    ///
    ///     PRINT MM.DEVICE$  ' Prints Colour Maximite 2 G2
    #[function("MM.DEVICE$", "MM.INFO(DEVICE)")]
    fn get_device_name(vm: &mut Vm) -> &'static str {
        if vm.settings.board == Board::G2 {
            vm.program.uncaught_error_hint = Some(
                "the program has read the device name, and some accept only a first-generation \
                 board's: try --board g1",
            );
        }
        vm.settings.board.device_name()
    }

    /// Returns the firmware version, as a float.
    ///
    ///     PRINT MM.VER  ' Prints 5.0702
    #[function("MM.VER", "MM.INFO(VERSION)")]
    fn get_version() -> f64 {
        VERSION
    }

    /// Returns the text that followed the program's name on the command line, or the comma in RUN.
    ///
    ///     IF MM.CMDLINE$ = "" THEN PRINT "no arguments"  ' Prints no arguments
    #[function("MM.CMDLINE$")]
    fn get_command_line(vm: &mut Vm) -> Vec<u8> {
        vm.program.command_line.clone()
    }

    /// Returns the path of the program's file, such as `A:/DIR/name.bas`, or `NONE`.
    ///
    ///     PRINT LEFT$(MM.INFO(CURRENT), 3)  ' Prints A:/
    #[function("MM.INFO(CURRENT)")]
    fn get_program_path(vm: &mut Vm) -> Vec<u8> {
        find_program_path(vm).unwrap_or_else(|| b"NONE".to_vec())
    }

    /// Returns the directory of the program's file, in upper case and ending in `/`, or `NONE`.
    ///
    ///     OPEN MM.INFO(PATH) + "scores.txt" FOR APPEND AS #1
    #[function("MM.INFO(PATH)")]
    fn get_program_directory(vm: &mut Vm) -> Vec<u8> {
        let mut name = get_program_path(vm);
        name.truncate(
            name.iter().rposition(|&byte| byte == b'/').map_or(name.len(), |slash| slash + 1),
        );
        name
    }

    /// Returns the clock rate of the emulated processor, in hertz.
    #[function("MM.INFO(CPUSPEED)")]
    fn get_cpu_speed(vm: &mut Vm) -> i64 {
        vm.settings.board.megahertz() * 1_000_000
    }

    /// Returns 1 on a generation 1 board, and 0 on generation 2.
    #[function("MM.INFO(HARDWARE)")]
    fn is_generation_1(vm: &mut Vm) -> bool {
        vm.settings.board == Board::G1
    }

    /// Returns 1 on a generation 2 board, which has a separate real-time clock chip, and otherwise
    /// 0.
    #[function("MM.INFO(RTC)")]
    fn has_clock_chip(vm: &mut Vm) -> bool {
        vm.settings.board == Board::G2
    }

    /// Returns the processor's serial number as 24 hexadecimal digits. Here they are all 0.
    #[function("MM.INFO(ID)")]
    fn get_serial_number() -> String {
        "0".repeat(24)
    }

    /// Returns the processor's serial number as a 48-bit integer. Here it is 0.
    #[function("MM.INFO(ID48)")]
    fn get_short_serial_number() -> i64 {
        0
    }

    /// Returns the cause of the last reset. Here it is always `Power-On`.
    #[function("MM.INFO(RESET)")]
    fn get_reset_cause() -> &'static str {
        "Power-On"
    }

    /// Returns the number of bytes that the firmware would store for the program.
    #[function("MM.INFO(CODE SIZE)")]
    fn get_code_size(vm: &mut Vm) -> u32 {
        get_program_size(vm)
    }

    /// Returns the number of the program's lines that contain a statement.
    #[function("MM.INFO(LINES)")]
    fn count_lines(vm: &mut Vm) -> usize {
        let program = &vm.program.source();
        (0..program.len()).filter(|&index| program.statement(index).starts_line).count()
    }

    /// Returns the address of program memory, which here holds only the words of CSUBs.
    #[function("MM.INFO(PROGRAM)")]
    fn get_program_address() -> u32 {
        Ram::PROGRAM_ADDRESS
    }

    /// Returns the number of variables: the globals, and the locals of every active routine.
    #[function("MM.INFO(VARCNT)")]
    fn count_variables(vm: &mut Vm) -> usize {
        vm.count_variables()
    }

    /// Returns the number of bytes that are free for arrays and strings.
    #[function("MM.INFO(HEAP)", "MM.INFO(HEAPS)")]
    fn get_free_heap(vm: &mut Vm) -> usize {
        vm.machine.ram.free_bytes()
    }

    /// Raises an error, because the firmware's internal memory is not emulated.
    #[function("MM.INFO(STACK)", "MM.INFO(HEAPI)", "MM.INFO(MINHEAP)", "MM.INFO(OVERRUN)")]
    fn reject_firmware_internals() -> Result<i64> {
        fail!("The firmware's internal memory is not emulated")
    }

    /// Returns the console column at which PRINT writes next, counted from 1.
    #[function("POS", "MM.POS")]
    #[availability(Firmware6)]
    fn get_column(vm: &mut Vm) -> u32 {
        vm.column().saturating_add(1)
    }

    /// Returns the item of system information that `key` selects. Each key has its own entry, and
    /// any other is an error. `MM.INFO$` is a synonym of `MM.INFO`.
    ///
    ///     PRINT MM.INFO(SDCARD)  ' Prints Ready
    #[function("MM.INFO(key)")]
    fn reject_unknown_key(_key: Rest<KeywordArgument>) -> Result<Value> {
        Err(BasicError::new("Syntax")
            .with_hint("a Colour Maximite 2 has no such MM.INFO key")
            .into())
    }
);
