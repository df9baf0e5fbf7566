//! FOR loops that a board ends at another NEXT, or whose counter is erased.

use std::ops::Range;

use mmbasic_syntax::ast::Stmt;
use mmbasic_syntax::{Kind, TokenKind};
use rustc_hash::FxHashMap;

use super::Checker;
use crate::check::outline::Outline;

/// The number of counters in one NEXT that are indexed. It bounds the time for a very long line.
const MAX_COUNTERS: usize = 16;

/// Sorted statement indexes, by upper-case name.
type StatementsByName = FxHashMap<Vec<u8>, Vec<usize>>;

pub struct Loops {
    /// For each name, the NEXT statements that have a longer counter which ends with that name.
    /// The firmware's scan checks only the end of a name.
    partial_matches: StatementsByName,
    erasures: StatementsByName,
}

fn find_in_range(
    statements: &StatementsByName,
    name: &[u8],
    range: &Range<usize>,
) -> Option<usize> {
    let indexes = statements.get(name)?;
    let first = indexes.get(indexes.partition_point(|&index| index < range.start));
    first.copied().filter(|index| range.contains(index))
}

impl Loops {
    pub fn new(outline: &Outline) -> Self {
        let mut loops =
            Loops { partial_matches: FxHashMap::default(), erasures: FxHashMap::default() };
        for index in outline.statements() {
            let statement = outline.program.statement(index);
            if statement.kind == Kind::Next && !statement.is_inline_branch {
                let words = outline
                    .program
                    .tokens(index)
                    .skip(1)
                    .filter(|token| token.kind == TokenKind::Word);
                for word in words.take(MAX_COUNTERS) {
                    loops.add_endings(&word.text.to_ascii_uppercase(), index);
                    loops.add_endings(word.name().as_bytes(), index);
                }
            } else if let Some(Stmt::Erase(names)) = outline.tree(index) {
                for name in names {
                    loops.erasures.entry(name.text.as_bytes().into()).or_default().push(index);
                }
            }
        }
        loops
    }

    /// The scan stops at the first occurrence of a name, so `I` does not match `II`.
    fn add_endings(&mut self, counter: &[u8], index: usize) {
        for start in 1..counter.len().min(mmbasic_syntax::MAX_NAME_BYTES) {
            let ending = &counter[start..];
            if counter.windows(ending.len()).position(|window| window == ending) == Some(start) {
                self.partial_matches.entry(ending.into()).or_default().push(index);
            }
        }
    }

    pub fn check(&self, checker: &mut Checker, tree: &Stmt) {
        let (program, index) = (checker.program, checker.statement_index);
        let Stmt::For { counter, .. } = tree else { return };
        let Some(next) = program.find_matching_next(index) else { return };
        let (body, line_of) = (index + 1..next, |index| program.position(index).1);
        let name = counter.span.of(program.line_text(index)).to_ascii_uppercase();
        if let Some(inner) = find_in_range(&self.partial_matches, &name, &body) {
            let message = format!(
                "A CMM2 takes the NEXT at line {} for the end of this loop",
                line_of(inner)
            );
            let hint = "its counter's name ends with this one's, which breaks EXIT FOR, a bare NEXT and a loop of no iterations";
            checker.report_not_on_cmm2(counter.span, message, hint);
        }
        if let Some(erase) = find_in_range(&self.erasures, counter.name.text.as_bytes(), &body) {
            let message = format!(
                "On a CMM2 the ERASE at line {} leaves this loop a dangling counter",
                line_of(erase)
            );
            checker.report_not_on_cmm2(counter.span, message, "erase it after the loop");
        }
    }
}
