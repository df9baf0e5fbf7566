//! ERROR, ON ERROR, and the functions that report the last error.

use mmbasic_interp::builtin::OnError;

use super::SECTION;
use crate::prelude::*;

fn set_on_error(vm: &mut Vm, on_error: OnError) {
    vm.program.errors.clear();
    vm.program.errors.on_error = on_error;
    vm.request_safepoint();
}

builtins!(
    /// Raises an error whose text is `message$`.
    ///
    ///     ON ERROR SKIP
    ///     ERROR "Out of fuel"
    ///     PRINT RIGHT$(MM.ERRMSG$, 11)  ' Prints Out of fuel
    #[command("ERROR [message$]")]
    fn raise_error(message: Option<InlineString>) -> Result<()> {
        fail!("{}", message.map(|text| text.to_string()).unwrap_or_default())
    }

    /// Clears MM.ERRNO and MM.ERRMSG$, and ignores errors in the next `count` statements, by
    /// default 1. Statements in the routines that they call count too.
    ///
    ///     ON ERROR SKIP
    ///     n = 1 / 0
    ///     PRINT MM.ERRNO  ' Prints 16
    #[command("ON ERROR SKIP [count]")]
    fn skip_errors(vm: &mut Vm, count: Option<IntInRange<1, 10_000>>) {
        // The end of this statement also decrements the count. The firmware compensates for that
        // only if errors were not already being ignored.
        let own_count = u32::from(vm.program.errors.on_error == OnError::Abort);
        set_on_error(vm, OnError::Skip(count.map_or(1, |count| count.0 as u32) + own_count));
    }

    /// Clears MM.ERRNO and MM.ERRMSG$, and ignores all errors until ON ERROR ABORT.
    ///
    ///     ON ERROR IGNORE
    ///     n = SQR(-1)
    ///     n = LOG(0)
    ///     PRINT "still running"  ' Prints still running
    #[command("ON ERROR IGNORE")]
    fn ignore_errors(vm: &mut Vm) {
        set_on_error(vm, OnError::Ignore);
    }

    /// Makes errors stop the program again. MM.ERRNO and MM.ERRMSG$ keep their values.
    ///
    ///     ON ERROR IGNORE
    ///     n = 1 / 0
    ///     ON ERROR ABORT
    ///     PRINT MM.ERRNO  ' Prints 16
    #[command("ON ERROR ABORT")]
    fn abort_on_error(vm: &mut Vm) {
        vm.program.errors.on_error = OnError::Abort;
    }

    /// Clears MM.ERRNO and MM.ERRMSG$, and makes an error stop the program with its message. A
    /// board would restart instead.
    ///
    ///     ON ERROR IGNORE
    ///     n = 1 / 0
    ///     ON ERROR RESTART
    ///     PRINT MM.ERRNO  ' Prints 0
    #[command("ON ERROR RESTART")]
    #[availability(Firmware7)]
    fn restart_on_error(vm: &mut Vm) {
        set_on_error(vm, OnError::Abort);
    }

    /// Sets MM.ERRNO to 0 and MM.ERRMSG$ to "".
    ///
    ///     ON ERROR SKIP
    ///     n = 1 / 0
    ///     ON ERROR CLEAR
    ///     PRINT MM.ERRNO  ' Prints 0
    #[command("ON ERROR CLEAR")]
    fn clear_error(vm: &mut Vm) {
        vm.program.errors.clear();
    }

    /// Returns the number of the last error: 0 for none, a file-system error code, or 16 for any
    /// other.
    ///
    ///     ON ERROR SKIP
    ///     n = SQR(-1)
    ///     IF MM.ERRNO THEN PRINT "failed"  ' Prints failed
    #[function("MM.ERRNO", "MM.INFO(ERRNO)")]
    fn get_error_number(vm: &mut Vm) -> i64 {
        vm.program.errors.number.into()
    }

    /// Returns the line number, within its file, of the last error, or 0 if there was none.
    ///
    ///     ON ERROR SKIP
    ///     n = 1 / 0
    ///     PRINT MM.ERRLINE  ' Prints 2
    #[function("MM.ERRLINE")]
    #[availability(Firmware7)]
    fn get_error_line(vm: &mut Vm) -> u32 {
        vm.program.errors.line
    }

    /// Returns the number, within its file, of the line that is running, as a string. At the prompt
    /// it is `UNKNOWN`.
    ///
    ///     PRINT "line " + MM.INFO(LINE)  ' Prints line 1
    #[function("MM.INFO(LINE)")]
    #[availability(Firmware7)]
    fn get_current_line(vm: &mut Vm) -> String {
        vm.current_line().map_or_else(|| "UNKNOWN".to_owned(), |line| line.to_string())
    }

    /// Returns the full text of the last error, or "" if there was none.
    ///
    ///     ON ERROR SKIP
    ///     n = 1 / 0
    ///     PRINT RIGHT$(MM.ERRMSG$, 14)  ' Prints Divide by zero
    #[function("MM.ERRMSG$", "MM.INFO(ERRMSG)")]
    fn get_error_message(vm: &mut Vm) -> Vec<u8> {
        vm.program.errors.message.bytes().take(mmbasic_interp::builtin::MAX_STRING).collect()
    }
);
