//! MMDEBUG BREAK and TRACE.

use super::SECTION;
use crate::prelude::*;

/// Turns on the recording of line numbers if the program contains TRACE LIST. It is otherwise off,
/// because it slows every statement.
pub(crate) fn enable_trace_recording(vm: &mut Vm) {
    let program = vm.program.source();
    let is_trace_list = |index| {
        let text = program.statement(index).span.of(program.line_text(index));
        let mut tokens = program.tokens(index);
        // The test of the first byte avoids lexing nearly every statement.
        matches!(text, [b'T' | b't', ..])
            && ["TRACE", "LIST"]
                .iter()
                .all(|word| tokens.next().is_some_and(|token| token.is(word)))
    };
    vm.trace.is_recording = (0..program.len()).any(is_trace_list);
}

builtins!(
    /// Stops the program as Ctrl-C does, if `#MMDEBUG ON` precedes it. Under `mmbasic -i` the
    /// prompt then opens, and CONTINUE resumes the program.
    #[command("MMDEBUG BREAK")]
    fn break_to_prompt(vm: &mut Vm) -> Result<()> {
        Ok(vm.stop(mmbasic_interp::RunOutcome::Break, vm.current_statement)?)
    }

    /// Prints the number of each line, in square brackets, as it starts, until TRACE OFF.
    #[command("TRACE ON")]
    fn start_trace(vm: &mut Vm) {
        vm.trace.is_on = true;
        vm.request_safepoint();
    }

    /// Stops the printing of line numbers that TRACE ON started.
    #[command("TRACE OFF")]
    fn stop_trace(vm: &mut Vm) {
        vm.trace.is_on = false;
    }

    /// Prints the numbers of the last `count` lines that ran, by default 128. Lines are recorded
    /// under TRACE ON, and throughout a program that contains this command.
    #[command("TRACE LIST [count]")]
    fn list_trace(vm: &mut Vm, count: Option<IntInRange<0, 128>>) -> Result<()> {
        let recent = &vm.trace.recent;
        let line_numbers: String = recent
            .iter()
            .skip(recent.len().saturating_sub(count.map_or(128, IntInRange::index)))
            .map(|label| format!("{label} "))
            .collect();
        vm.print(line_numbers.as_bytes())
    }
);
