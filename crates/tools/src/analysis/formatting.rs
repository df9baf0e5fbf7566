//! The formatter: indentation by block, a space after each comma, and no trailing white space.
//!
//! Invariant: it changes only white space that the firmware's loader discards, so a program keeps
//! its behaviour, its line numbers and its time on a board. The spaces around an operator are stored,
//! and take time to scan, so they stay as they are.

use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{Token, TokenKind, tokens};

use super::document::{Document, LineKind};
use super::position::TextEdit;

/// A board does not load a longer line.
const MAX_BOARD_LINE_BYTES: usize = 255;

impl Document {
    /// Returns one edit for each line that changes. `indent` is the text of one level. A program
    /// that does not load is not formatted, since its blocks are unknown.
    pub fn format(&self, indent: &str) -> Vec<TextEdit> {
        if self.snapshot.load_error.is_some() {
            return Vec::new();
        }
        let kinds = self.classify_lines();
        // By line number, the change of depth from the previous line.
        let mut depth_changes = vec![0isize; kinds.len() + 2];
        for block in self.find_blocks() {
            depth_changes[block.first_line as usize + 1] += 1;
            depth_changes[block.last_body_line as usize + 1] -= 1;
        }
        let spaces_commas = !self.has_define_with_comma();
        let (mut depth, mut edits) = (0, Vec::new());
        for (kind, number) in kinds.into_iter().zip(1u32..) {
            depth += depth_changes[number as usize];
            let line = self.line(number);
            let tokens: Vec<_> = tokens(line).collect();
            let level = if self.starts_with_label(&tokens) { 0 } else { depth as usize };
            let indentation = indent.repeat(level.min(MAX_BOARD_LINE_BYTES));
            if let Some(formatted) = format_line(line, &tokens, kind, &indentation, spaces_commas)
                && formatted != line
                && formatted.len() <= line.len().max(MAX_BOARD_LINE_BYTES)
                && let Ok(new_text) = String::from_utf8(formatted)
            {
                edits.push(TextEdit { range: self.to_range(number, Span::whole(line)), new_text });
            }
        }
        edits
    }

    /// A `#DEFINE` matches text, so a space after a comma could change what it replaces.
    fn has_define_with_comma(&self) -> bool {
        let mut lines = self.program().files().iter().flat_map(|file| file.lines());
        lines.any(|line| {
            line.trim_ascii_start().starts_with(b"#")
                && tokens(line)
                    .any(|token| token.kind == TokenKind::String && token.text.contains(&b','))
        })
    }

    fn starts_with_label(&self, tokens: &[Token]) -> bool {
        match tokens {
            [name, colon, ..] if colon.kind == TokenKind::Colon && name.is_adjacent_to(colon) => {
                self.program().find_label(&name.name()).is_some()
            }
            [number, ..] => number.kind == TokenKind::Integer && self.is_line_number(number),
            [] => false,
        }
    }

    /// The words of a font or a CSUB can look like line numbers.
    fn is_line_number(&self, token: &Token) -> bool {
        let number = String::from_utf8_lossy(token.text).parse();
        token.text.len() < 8
            && number.is_ok_and(|number| self.program().find_line_number(number).is_some())
    }
}

/// Returns `None` for a line that must stay as it is.
fn format_line(
    line: &[u8],
    tokens: &[Token],
    kind: LineKind,
    indentation: &str,
    spaces_commas: bool,
) -> Option<Vec<u8>> {
    // The width of a tab in a string depends on its column.
    let has_tab = |token: &Token| token.kind == TokenKind::String && token.text.contains(&b'\t');
    if matches!(kind, LineKind::Directive | LineKind::Inactive) || tokens.iter().any(has_tab) {
        return None;
    }
    let Some(first) = tokens.first() else { return Some(Vec::new()) };
    // What follows these keywords is text.
    let text_start =
        tokens.iter().position(|token| ["DATA", "REM", "RUN"].iter().any(|word| token.is(word)));
    let (mut formatted, mut offset) = (indentation.as_bytes().to_vec(), first.span.start as usize);
    for (index, token) in tokens.iter().enumerate() {
        formatted.extend(&line[offset..token.span.end as usize]);
        offset = token.span.end as usize;
        if spaces_commas
            && token.kind == TokenKind::Comma
            && text_start.is_none_or(|start| index < start)
            && tokens.get(index + 1).is_some_and(|next| token.is_adjacent_to(next))
        {
            formatted.push(b' ');
        }
    }
    Some(formatted)
}
