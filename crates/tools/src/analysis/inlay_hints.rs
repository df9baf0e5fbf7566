//! The estimated time of each statement on a board, from the interpreter's own cost model.

use std::io;
use std::path::Path;
use std::rc::Rc;

use mmbasic_builtins as builtins;
use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::SdCard;
use mmbasic_interp::{Host, Interpreter, Settings, StatementCost};
use mmbasic_syntax::Kind;
use mmbasic_syntax::ast::{Span, Stmt};
use mmbasic_vfs::MemoryFileSystem;

use super::document::Document;
use super::position::{Position, Range, map_span};
use super::workspace::Workspace;
use crate::check::nodes::{self, Node};

#[derive(Clone, Debug, PartialEq)]
pub struct InlayHint {
    /// The end of the statement.
    pub position: Position,
    pub time: Time,
    /// The time in microseconds, with a `+` if a run adds to it. A leading `≈` separates it
    /// from a number that ends the statement.
    pub label: String,
    pub tooltip: &'static str,
}

/// Owns the interpreter that binds statements. It is created for the first hint, and never runs.
#[derive(Default)]
pub(super) struct CostEstimator(Option<Interpreter>);

/// The host of an interpreter that executes nothing.
pub(super) struct NullHost;

impl Host for NullHost {
    fn write_console(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn real_time(&mut self) -> Time {
        Time::ZERO
    }

    fn sleep(&mut self, _: Time) {}
}

impl CostEstimator {
    fn get_interpreter(&mut self) -> &mut Interpreter {
        self.0.get_or_insert_with(|| {
            let card = SdCard::new(Rc::new(MemoryFileSystem::default()));
            Interpreter::new(builtins::table(), Settings::default(), card, Box::new(NullHost))
        })
    }
}

impl Workspace {
    /// Returns a hint for each valid statement on the lines of `range` in the open file `path`.
    pub fn estimate_times(&mut self, path: &Path, range: Range) -> Vec<InlayHint> {
        let Some(document) = self.get_document(path) else { return Vec::new() };
        let program = &document.snapshot.program;
        let is_requested = |index: usize| {
            let (file, line_number) = program.position(index);
            file == document.file
                && (range.start.line..=range.end.line).contains(&(line_number - 1))
        };
        let default_type = document.symbols().default_type;
        let costs = self.estimator.get_interpreter().estimate_costs(
            program.clone(),
            default_type,
            &is_requested,
        );
        costs.into_iter().filter_map(|cost| document.create_hint(cost)).collect()
    }
}

impl Document {
    fn create_hint(
        &self,
        StatementCost { statement: index, time, has_call }: StatementCost,
    ) -> Option<InlayHint> {
        let (program, tree) = (self.program(), self.program().parse_statement(index));
        let is_fault = |node: &Node| matches!(node, Node::Fault(_));
        let (is_partial, tooltip) = match tree.as_ref().as_ref().ok()? {
            _ if nodes::of_statement(&tree, Span::default()).iter().any(is_fault) => return None,
            Stmt::CallSub { name, .. } if program.find_routine(&name.text).is_none() => {
                return None;
            }
            Stmt::Data(_) | Stmt::Definition => return None,
            // Execution never falls into the first CASE.
            _ if index > 0 && program.statement(index - 1).kind == Kind::Select => return None,
            Stmt::Else | Stmt::Case(_) | Stmt::CaseElse => (
                false,
                "Estimated CMM2 time to skip the rest of the block, when the previous branch ends",
            ),
            Stmt::Select(_) => {
                (true, "Estimated CMM2 time, before the search for the matching CASE")
            }
            _ if has_call => {
                (true, "Estimated CMM2 time, without the statements of the routines that it calls")
            }
            Stmt::Command(_)
            | Stmt::Print { .. }
            | Stmt::Input { .. }
            | Stmt::LineInput { .. }
            | Stmt::Read(_)
            | Stmt::Execute(_)
            | Stmt::CallByName { .. }
            | Stmt::Run { .. } => (
                true,
                "Estimated CMM2 time, without drawing, waiting or other work that depends on the data",
            ),
            Stmt::Declare { items, .. } if items.iter().any(|item| !item.bounds.is_empty()) => {
                (true, "Estimated CMM2 time, without allocating and clearing the array")
            }
            _ => (false, "Estimated CMM2 time of one execution"),
        };
        let line_number = program.position(index).1;
        let (line, end) = (self.line(line_number), program.statement(index).span.end);
        let last_byte = map_span(program.line_text(index), line, Span { start: end - 1, end });
        let position =
            Position::from_offset(line_number, line, last_byte.map_or(u32::MAX, |span| span.end));
        let decimals = usize::from(time.micros() < 100.0);
        let label =
            format!("≈{:.decimals$}{} µs", time.micros(), if is_partial { "+" } else { "" });
        Some(InlayHint { position, time, label, tooltip })
    }
}
