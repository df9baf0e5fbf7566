//! A client's access to the program: its call stack, its values, and changes to them.

use std::ops::Range;

use mmbasic_interp::StoppedProgram;
use mmbasic_interp::debug::{CallKind, Evaluation};
use mmbasic_syntax::Location;

use super::expression::Expression;
use super::timeline::{Edit, Timeline};
use super::values::{Container, Inspector, Item, Spellings};
use super::{Breakpoints, WatchedVariable};

/// The frame index at which only globals are visible.
pub const GLOBAL_FRAME: usize = usize::MAX;

/// An active call. Its position in the stack, from the innermost, is its frame index.
pub struct Call {
    /// Such as `MoveShip`, `GOSUB draw` or `tick (interrupt)`.
    pub name: String,
    /// The statement that it is at.
    pub location: Option<Location>,
}

pub struct Target<'a, 'b> {
    /// A client may read the machine through this, and use its host.
    pub program: &'a mut StoppedProgram<'b>,
    pub breakpoints: &'a mut Breakpoints,
    /// Whether the debugger is replaying the run, in order to go back.
    pub is_rewinding: bool,
    pub(super) timeline: &'a mut Timeline,
    pub(super) spellings: &'a mut Spellings,
    pub(super) is_at_statement: bool,
}

impl<'b> Target<'_, 'b> {
    fn create_inspector(&mut self) -> Inspector<'_, 'b> {
        Inspector { program: self.program, spellings: self.spellings }
    }

    pub fn collect_calls(&mut self) -> Vec<Call> {
        let program = self.program.shared_program();
        Vec::from_iter(self.program.collect_stack_frames().into_iter().map(|frame| {
            let routine =
                program.find_routine(&frame.name).map(|n| program.routines()[n].statement);
            // The name in a routine's own header has its suffix.
            let token = routine.and_then(|header| program.tokens(header).nth(1));
            let name = match token.filter(|token| token.name() == *frame.name) {
                Some(token) => String::from_utf8_lossy(token.text).into_owned(),
                None => self.spellings.find(program, &frame.name.to_ascii_uppercase(), ""),
            };
            let name = match frame.kind {
                CallKind::Main => "main program".into(),
                CallKind::Routine => name,
                CallKind::Gosub => format!("GOSUB {name}"),
                CallKind::Interrupt => format!("{name} (interrupt)"),
            };
            let locate = |index| program.location(index, program.statement(index).span);
            Call { name, location: frame.statement.map(locate) }
        }))
    }

    /// Returns the children of `container` whose zero-based positions are in `range`.
    pub fn collect_children(&mut self, container: &Container, range: Range<usize>) -> Vec<Item> {
        self.create_inspector().collect_children(container, range, true)
    }

    /// Evaluates `text` in the call `frame_index`, or refuses if that could change anything.
    pub fn inspect(&mut self, frame_index: usize, text: &str) -> Result<Item, String> {
        let expression = Expression::parse_read_only(self.program.program(), text)?;
        let evaluation = expression.evaluate(self.program, frame_index)?;
        Ok(self.create_inspector().describe(evaluation, frame_index, text))
    }

    /// As `inspect`, but an expression with side effects is evaluated, in the innermost call.
    pub fn evaluate(&mut self, frame_index: usize, text: &str) -> Result<Item, String> {
        let expression = Expression::parse(self.program.program(), text)?;
        if !expression.has_side_effect() {
            return self.inspect(frame_index, text);
        }
        self.require_innermost(frame_index)?;
        let evaluation = self.apply_edit(Edit::Evaluate(expression))?;
        Ok(self.describe_result(evaluation, frame_index, text))
    }

    /// Stores the expression `value` in the existing `variable`, and returns that.
    pub fn assign(
        &mut self,
        frame_index: usize,
        variable: &str,
        value: &str,
    ) -> Result<Item, String> {
        let parse = |text| Expression::parse_read_only(self.program.program(), text);
        let edit = Edit::Assign { frame_index, variable: parse(variable)?, value: parse(value)? };
        let evaluation = self.apply_edit(edit)?;
        Ok(self.describe_result(evaluation, frame_index, variable))
    }

    /// Executes the statements in `line`. `frame_index` must be that of the innermost call.
    pub fn execute(&mut self, frame_index: usize, line: &[u8]) -> Result<(), String> {
        self.require_innermost(frame_index)?;
        let result = self.apply_edit(Edit::Execute(line.into()));
        self.program.refresh_display();
        result.map(drop)
    }

    /// Returns the site of a watch on the storage that `text` names in the call `frame_index`.
    pub fn resolve_watch(
        &mut self,
        frame_index: usize,
        text: &str,
    ) -> Result<WatchedVariable, String> {
        WatchedVariable::resolve(self.program, frame_index, text)
    }

    /// Code that ran in an outer call would overwrite the locals of the inner ones.
    fn require_innermost(&self, frame_index: usize) -> Result<(), String> {
        let message = "statements and calls run only in the innermost call: select that";
        if frame_index == 0 { Ok(()) } else { Err(message.into()) }
    }

    fn apply_edit(&mut self, edit: Edit) -> Result<Option<Evaluation>, String> {
        let result = self.timeline.add_edit(self.program, edit, self.is_at_statement);
        self.breakpoints.accept_changes(self.program);
        result
    }

    fn describe_result(
        &mut self,
        result: Option<Evaluation>,
        frame_index: usize,
        text: &str,
    ) -> Item {
        let describe = |evaluation| self.create_inspector().describe(evaluation, frame_index, text);
        result.map(describe).unwrap_or_default()
    }
}
