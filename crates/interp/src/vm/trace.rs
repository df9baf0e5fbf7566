//! TRACE: printing and recording each line as it starts. RUN does not reset it.

use std::collections::VecDeque;

use super::{StatementRef, Vm};
use crate::error::Eval;

/// The number of lines that TRACE LIST can show.
const MAX_RECORDED_LINES: usize = 128;

#[derive(Default)]
pub struct Trace {
    pub is_on: bool,
    /// Whether lines are recorded even while `is_on` is false.
    pub is_recording: bool,
    pub recent: VecDeque<String>,
}

impl Vm {
    pub(super) fn trace_line(&mut self, current: StatementRef) -> Eval<()> {
        let info = self.program.code_cache.info(current);
        let (program, index) = (&self.program.code_cache.program, info.address.index());
        if info.address.unit != 0
            || info.part > 0
            || index >= program.len()
            || !program.statement(index).starts_line
        {
            return Ok(());
        }
        let label = match program.position(index) {
            (file, line) if let Some(name) = &program.files()[file].include_name => {
                format!("[{name}:{line}]")
            }
            (_, line) => format!("[{line}]"),
        };
        if self.trace.is_on {
            let printed = self.print(label.as_bytes());
            self.raise_if_error(printed, Default::default())?;
        }
        if self.trace.recent.len() == MAX_RECORDED_LINES {
            self.trace.recent.pop_front();
        }
        self.trace.recent.push_back(label);
        Ok(())
    }
}
