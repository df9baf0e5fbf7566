//! The lines that each block spans, which folding and indentation share.

use mmbasic_syntax::ast::Stmt;
use mmbasic_syntax::{Kind, Program, tokens};

use super::document::{Document, LineKind};

/// A loop, routine or definition, or one branch of an IF or a SELECT CASE.
pub(super) struct Block {
    /// The 1-based number of the line that opens it.
    pub first_line: u32,
    /// The last line of its body. The closing statement is on the next, unless it follows code.
    pub last_body_line: u32,
}

/// The lines after `first_line`, up to and including `last_line`, can be hidden. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoldingRange {
    pub first_line: u32,
    pub last_line: u32,
    pub is_comment: bool,
}

/// Returns the statement that ends the block or branch that statement `index` starts, according to
/// the firmware's scans. A match beyond the start of another routine is an accident.
fn find_closer(program: &Program, index: usize) -> Option<usize> {
    let closer = match program.statement(index).kind {
        Kind::If | Kind::ElseIf | Kind::Else => program.find_next_branch(index),
        Kind::Select => program.find_end_select(index),
        Kind::Case | Kind::CaseElse => program.find_next_case(index),
        Kind::For => program.find_matching_next(index),
        Kind::Do => program.find_matching_loop(index),
        Kind::Sub | Kind::Function => program.find_routine_end(index),
        _ => None,
    }?;
    let count_routines =
        |end| program.routines().partition_point(|routine| routine.statement <= end);
    (count_routines(index) == count_routines(closer)).then_some(closer)
}

/// Whether only closing statements precede statement `closer` on its line, as in `NEXT : NEXT`.
fn starts_line(program: &Program, closer: usize) -> bool {
    const MAX_CLOSERS: usize = 16;
    let statements = (0..=closer).rev().take(MAX_CLOSERS).map(|index| program.statement(index));
    let mut closers = statements.zip(0..).take_while(|(statement, distance)| {
        *distance == 0
            || matches!(statement.kind, Kind::Next | Kind::Loop | Kind::EndIf | Kind::EndSelect)
    });
    closers.any(|(statement, _)| statement.starts_line)
}

impl Document {
    pub(super) fn find_blocks(&self) -> Vec<Block> {
        let program = self.program();
        let create_block = |index| {
            let (_, first_line) =
                Some(program.position(index)).filter(|(file, _)| *file == self.file)?;
            let last_body_line = match find_closer(program, index) {
                Some(closer) => {
                    let (file, line) = program.position(closer);
                    (file == self.file).then(|| line - u32::from(starts_line(program, closer)))?
                }
                None => self.find_definition_end(index)? - 1,
            };
            (last_body_line > first_line).then_some(Block { first_line, last_body_line })
        };
        (0..program.len()).filter_map(create_block).collect()
    }

    /// Returns the number of the line with the END of the CSUB, DEFINEFONT or TYPE at statement
    /// `index`. The loader consumes the lines of these blocks, so they have no statements.
    pub(super) fn find_definition_end(&self, index: usize) -> Option<u32> {
        let program = self.program();
        let Ok(Stmt::Definition) = *program.parse_statement(index) else { return None };
        let has_end = |&number: &u32| tokens(self.line(number)).any(|token| token.is("END"));
        (program.position(index).1..=self.source.line_count()).find(has_end)
    }

    pub fn find_folding_ranges(&self) -> Vec<FoldingRange> {
        let to_range = |block: Block| FoldingRange {
            first_line: block.first_line - 1,
            last_line: block.last_body_line - 1,
            is_comment: false,
        };
        let mut ranges: Vec<_> = self.find_blocks().into_iter().map(to_range).collect();
        let mut first_line = 0;
        for run in self.classify_lines().chunk_by(|a, b| a == b) {
            let last_line = first_line + run.len() as u32 - 1;
            if matches!(run, [LineKind::Comment | LineKind::Inactive, _, ..]) {
                ranges.push(FoldingRange { first_line, last_line, is_comment: true });
            }
            first_line = last_line + 1;
        }
        ranges
    }
}
