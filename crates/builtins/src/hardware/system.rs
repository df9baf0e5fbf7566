//! CPU RESTART, the watchdog, and the commands that only a real board can run.

use mmbasic_interp::RunOutcome;
use mmbasic_interp::builtin::UnwindReason;

use super::{SECTION, fail_without_board};
use crate::prelude::*;

builtins!(
    /// Ends the program, as restarting a board does.
    #[command("CPU RESTART")]
    fn restart_cpu(vm: &mut Vm) -> Result<()> {
        Err(vm.unwind(UnwindReason::Exit(RunOutcome::Finished)).into())
    }

    /// Stops the program with an error unless WATCHDOG runs again within `milliseconds`. A board
    /// would restart instead.
    #[command("WATCHDOG milliseconds")]
    fn start_watchdog(vm: &mut Vm, milliseconds: IntInRange<1, 0x7FFF_FFFF>) {
        vm.program.interrupts.watchdog_due = Some(vm.now() + Time::from_millis(milliseconds.0));
        vm.request_safepoint();
    }

    /// Turns the watchdog timer off.
    #[command("WATCHDOG OFF")]
    fn stop_watchdog(vm: &mut Vm) {
        vm.program.interrupts.watchdog_due = None;
    }

    /// Returns 1 if the watchdog restarted the program. Here it is always 0.
    #[function("MM.WATCHDOG")]
    fn is_started_by_watchdog() -> bool {
        false
    }

    /// Makes `handler` the SUB that is called after a CSUB sets `CSubComplete`, or disables that
    /// with 0. Without an argument, it sets `CSubComplete` itself.
    ///
    ///     INTERRUPT Finished
    ///     INTERRUPT
    ///     PRINT "later"
    ///     SUB Finished
    ///       PRINT "complete ";  ' Prints complete later
    ///     END SUB
    #[command("INTERRUPT [handler]")]
    fn set_csub_interrupt(vm: &mut Vm, handler: Option<Interrupt>) {
        vm.replace_csub_completion(handler.is_none());
        match handler {
            Some(handler) => vm.set_handler(InterruptSource::CsubComplete, handler.0),
            None => vm.request_safepoint(),
        }
    }

    /// Raises an error, because there is no serial link. Copy files into the SD card's directory
    /// instead.
    #[command("XMODEM SEND file$", "XMODEM RECEIVE file$", "XMODEM arguments")]
    fn transfer_xmodem(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail_without_board("XMODEM")
    }

    /// Saves the text that is typed or pasted next as `file$`, at the on-screen prompt. Anywhere
    /// else it raises an error.
    #[command("AUTOSAVE [file$]")]
    fn receive_program(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail_without_board("AUTOSAVE")
    }

    /// Raises an error, because there is no firmware to update.
    #[command("UPDATE FIRMWARE")]
    fn update_firmware() -> Result<()> {
        fail_without_board("UPDATE FIRMWARE")
    }

    /// Raises an error, because there is no CAN bus.
    #[command("CAN arguments")]
    #[availability(Firmware6)]
    fn use_can_bus(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail_without_board("CAN")
    }
);
