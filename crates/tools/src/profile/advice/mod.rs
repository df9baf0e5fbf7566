//! Rewrites that would make a costly line faster on a board, each with its estimated saving.
//!
//! A rule prices only the difference that its edit makes: the operations that go, and the bytes of
//! text that the firmware no longer scans, times how often that happened in the profiled run.
//!
//! Invariant: an edit does not change what the program computes. The tests apply each kind of
//! advice, and compare the output and the measured saving.

mod expressions;
mod names;
mod statements;
mod uses;
mod workload;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;

use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::profile::{Line, LineId, Profile};
use mmbasic_syntax::ast::Span;

use crate::check::declarations::Declarations;
use crate::check::outline::Outline;
use crate::text::bytes_to_printable;
use names::NameIndex;
use workload::Workload;

/// Advice that saves less than this fraction of its line's time is omitted.
const MIN_SAVING_FRACTION: f64 = 0.03;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AdviceKind {
    ShortenName,
    CacheElement,
    UseBlockIf,
    UseInc,
    MultiplySquare,
    UseBareNext,
}

impl AdviceKind {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::ShortenName => "shorten_name",
            Self::CacheElement => "cache_element",
            Self::UseBlockIf => "use_block_if",
            Self::UseInc => "use_inc",
            Self::MultiplySquare => "multiply_square",
            Self::UseBareNext => "use_bare_next",
        }
    }
}

pub struct Advice {
    pub kind: AdviceKind,
    /// The costly line that prompted the advice.
    pub line: LineId,
    /// Printable text: the cause, then the remedy.
    pub message: String,
    /// Over the whole profile, if only this advice is applied.
    pub saving: Time,
    /// The new text of each line that changes. It can be several lines.
    pub edits: Vec<(LineId, Vec<u8>)>,
}

/// A rule's result, before it is scaled to the board.
struct Rewrite {
    kind: AdviceKind,
    message: String,
    /// In nanoseconds on a generation 2 board.
    saving: f64,
    /// Each is a statement's index, a span in its line, and the text that replaces the span. They
    /// are in source order and do not overlap.
    replacements: Vec<Replacement>,
}

type Replacement = (usize, Span, String);

/// Returns the advice for each of `lines` in turn, the greatest saving first.
pub fn find_advice(profile: &Profile, board: Board, lines: &[&Line]) -> Vec<Advice> {
    let scale = Board::G2.megahertz() as f64 / board.megahertz() as f64;
    let mut pending: HashSet<_> = lines.iter().map(|line| line.id).collect();
    let mut ranked = Vec::new();
    // A line of an include that several chained programs share is advised for the first only.
    for counts in &profile.programs {
        let program = &*counts.program;
        let statements: Vec<_> = (0..program.len())
            .filter(|&index| {
                counts.execution_counts[index] > 0 && pending.contains(&counts.find_line(index))
            })
            .collect();
        if statements.is_empty() {
            continue;
        }
        let trees: Vec<_> =
            (0..program.len()).map(|index| program.parse_statement(index)).collect();
        let outline = Outline::new(program, trees.iter().map(Rc::as_ref).collect());
        let declarations = Declarations::new(&outline);
        let workload = Workload::new(&outline, &declarations, &counts.execution_counts);
        let mut names = NameIndex::new(&workload);
        for (rank, line) in lines.iter().enumerate() {
            for &index in statements.iter().filter(|&&index| counts.find_line(index) == line.id) {
                pending.remove(&line.id);
                let mut rewrites = names.shorten_names(index);
                rewrites.extend(expressions::cache_elements(&workload, &names, index));
                rewrites.extend(expressions::multiply_squares(&workload, index));
                rewrites.extend(statements::use_block_if(&workload, index));
                rewrites.extend(statements::use_inc(&workload, index));
                rewrites.extend(statements::use_bare_next(&workload, index));
                for Rewrite { kind, message, saving, replacements } in rewrites {
                    if saving * scale < MIN_SAVING_FRACTION * line.timings.busy.0 as f64 {
                        continue;
                    }
                    let edits = replacements
                        .chunk_by(|a, b| counts.find_line(a.0) == counts.find_line(b.0))
                        .map(|on_line| {
                            let index = on_line[0].0;
                            let text = program.line_text(index);
                            (counts.find_line(index), splice(text, Span::whole(text), on_line))
                        })
                        .collect();
                    let saving = Time((saving * scale) as i64);
                    ranked.push((rank, Advice { kind, line: line.id, message, saving, edits }));
                }
            }
        }
    }
    ranked.sort_by_key(|(rank, advice)| (*rank, Reverse(advice.saving)));
    ranked.into_iter().map(|(_, advice)| advice).collect()
}

/// Returns the part `range` of `line`, with `replacements` applied.
fn splice(line: &[u8], range: Span, replacements: &[Replacement]) -> Vec<u8> {
    let (mut text, mut start) = (Vec::new(), range.start);
    for (_, span, replacement) in replacements {
        text.extend(Span { start, end: span.start }.of(line));
        text.extend(replacement.as_bytes());
        start = span.end;
    }
    text.extend(Span { start, end: range.end }.of(line));
    text
}

/// Returns `code` as printable text in backticks.
fn quote_code(code: impl AsRef<[u8]>) -> String {
    format!("`{}`", bytes_to_printable(code.as_ref()))
}
