//! One open file within its program.

use std::rc::Rc;

use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{MAX_LINE_BYTES, Program, SourceFile, TokenKind, tokens};

use super::position::{Position, Range};
use super::snapshot::Snapshot;
use super::symbols::{Occurrence, SymbolIndex};

pub struct Document {
    pub(super) snapshot: Rc<Snapshot>,
    /// The index in [`Program::files`].
    pub(super) file: usize,
    /// The editor's text. Unlike the program's copy, it has the lines with load errors.
    pub(super) source: SourceFile,
}

/// What the loader does with a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Blank,
    Code,
    /// It starts with an apostrophe or REM.
    Comment,
    Directive,
    /// It is in a block comment, or is an MMDEBUG line that is switched off.
    Inactive,
}

impl Document {
    pub(super) fn program(&self) -> &Program {
        &self.snapshot.program
    }

    pub(super) fn symbols(&self) -> &SymbolIndex {
        self.snapshot.symbols()
    }

    /// Returns line `number`, or nothing if it is too long to load.
    pub(super) fn line(&self, number: u32) -> &[u8] {
        Some(self.source.line(number))
            .filter(|line| line.len() <= MAX_LINE_BYTES)
            .unwrap_or_default()
    }

    /// Returns the line at `position`, and the position's byte offset in it.
    pub(super) fn resolve_position(&self, position: Position) -> (&[u8], u32) {
        let line = self.line(position.line_number());
        (line, position.to_offset(line))
    }

    pub(super) fn to_range(&self, line_number: u32, span: Span) -> Range {
        Range::from_span(line_number, self.line(line_number), span)
    }

    /// Returns the name that `position` is in or directly after.
    pub(super) fn find_occurrence(&self, position: Position) -> Option<&Occurrence> {
        let (line, offset) = self.resolve_position(position);
        let is_after_suffix = matches!(line[..offset as usize].last(), Some(b'$' | b'%' | b'!'));
        let find =
            |offset| self.symbols().find_occurrence(self.file, position.line_number(), offset);
        find(offset).or_else(|| is_after_suffix.then(|| find(offset - 1)).flatten())
    }

    /// Returns the kind of each line, from line 1.
    pub(super) fn classify_lines(&self) -> Vec<LineKind> {
        let loaded_file = &self.program().files()[self.file];
        let classify = |number| match tokens(self.line(number)).next() {
            _ if loaded_file.is_in_block_comment(number) => LineKind::Inactive,
            None => LineKind::Blank,
            Some(first) if first.kind == TokenKind::Comment || first.is("REM") => LineKind::Comment,
            Some(first) if first.kind == TokenKind::Hash => LineKind::Directive,
            // It has a load error.
            Some(_) if loaded_file.line(number).is_empty() => LineKind::Code,
            Some(_) => LineKind::Inactive,
        };
        let mut kinds: Vec<_> = (1..=self.source.line_count()).map(classify).collect();
        for (_, number, _) in self.program().lines().filter(|(file, ..)| *file == self.file) {
            kinds.get_mut(number as usize - 1).into_iter().for_each(|kind| *kind = LineKind::Code);
        }
        kinds
    }
}
