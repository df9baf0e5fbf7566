//! Builds syntax errors: the firmware's message, and a hint.

use std::ops::Range;

use super::StatementParser;
use crate::ast::{Span, SyntaxError};
use crate::lexer::{TokenKind, find_confusable};

impl SyntaxError {
    pub(crate) fn new(message: impl Into<String>, span: Span) -> SyntaxError {
        SyntaxError { message: message.into(), hint: None, span }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> SyntaxError {
        SyntaxError { hint: Some(hint.into()), ..self }
    }
}

impl StatementParser<'_> {
    /// Returns the error `message` for the token at `index`, which cannot stand there. An `index`
    /// past the last token reports that the statement is incomplete.
    pub(super) fn error_at(&self, message: impl Into<String>, index: usize) -> SyntaxError {
        let Some(symbol) = self.symbols.get(index) else {
            let last = self.span_of(self.symbols.len().saturating_sub(1)..self.symbols.len());
            return SyntaxError::new(message, last).with_hint("something is missing after this");
        };
        if symbol.kind == TokenKind::Stray {
            return invalid_character(message, self.line, symbol.span);
        }
        let word = format_token(self.line, symbol.span);
        let follows_value = self.token_kinds[..index].ends_with(['n', '0', 's', 'v', ')']);
        let hint = match symbol.kind {
            TokenKind::Else => "ELSE must come before the first colon after THEN".to_owned(),
            _ if follows_value && self.is_kind(index, "ntuyrphi0sfv(") => {
                format!("an operator or a comma is missing before `{word}`")
            }
            _ if self.is_kind(index, "fv") => format!("`{word}` is a keyword, not a name"),
            _ => format!("`{word}` cannot stand here"),
        };
        SyntaxError::new(message, symbol.span).with_hint(hint)
    }

    /// Returns the error for the token at `index`, where an operand must start.
    pub(super) fn expected_operand(&self, index: usize) -> SyntaxError {
        let is_ampersand =
            self.symbols.get(index).is_some_and(|symbol| symbol.span.of(self.line) == b"&");
        self.error_at(if is_ampersand { "Type prefix" } else { "Syntax" }, index)
    }

    /// Returns the error that quotes the tokens in `range`, which follow a complete item.
    pub(super) fn unexpected_text(&self, range: Range<usize>) -> SyntaxError {
        let span = self.span_of(range.clone());
        let text = self.normalize_text(span);
        let message = format!("Unexpected text: {}", String::from_utf8_lossy(&text));
        SyntaxError { span, ..self.error_at(message, range.start) }
    }

    /// Fails if a bracket opened by the tokens in `range` is not closed by them.
    pub(super) fn check_brackets(&self, range: Range<usize>) -> Result<(), SyntaxError> {
        let mut open_count = 0_usize;
        for index in range.rev() {
            match self.token_kinds.as_bytes()[index] {
                b')' => open_count += 1,
                b'(' | b'f' if open_count == 0 => {
                    return Err(self.unclosed_bracket("Expected closing bracket", index));
                }
                b'(' | b'f' => open_count -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns the error `message` for the opening bracket at `index`.
    pub(super) fn unclosed_bracket(&self, message: &str, index: usize) -> SyntaxError {
        SyntaxError::new(message, self.symbols[index].span)
            .with_hint("this bracket is never closed")
    }
}

pub(super) fn format_token(line: &[u8], span: Span) -> String {
    String::from_utf8_lossy(span.of(line)).to_ascii_uppercase()
}

/// Returns the error `message` for the character at `span`. The firmware deletes a typographic
/// character and so has no message for it. Such a character is named instead.
pub(super) fn invalid_character(
    message: impl Into<String>,
    line: &[u8],
    span: Span,
) -> SyntaxError {
    let bytes = span.of(line);
    let hint = match find_confusable(bytes) {
        Some((name, plain)) => {
            return SyntaxError::new(format!("Invalid character: {name}"), span)
                .with_hint(format!("replace it with {plain}"));
        }
        None if is_colour_code(&line[span.start as usize..]) => {
            "this is a terminal colour code: save the program as plain text".to_owned()
        }
        None if bytes == b"&" => {
            "a number may start with &H, &O or &B; strings are joined with +".to_owned()
        }
        None => format!(
            "`{}` can stand only in a string or a comment",
            String::from_utf8_lossy(bytes).escape_debug()
        ),
    };
    SyntaxError::new(message, span).with_hint(hint)
}

/// Whether `text` starts with what remains of `ESC [ 1 ; 32 m` after the loader drops the ESC.
fn is_colour_code(text: &[u8]) -> bool {
    let mut after = text.iter().skip(1).skip_while(|&&byte| byte.is_ascii_digit() || byte == b';');
    text.starts_with(b"[") && after.next() == Some(&b'm')
}

/// Returns the error for a builtin's first word that is followed by none of its sub-keywords.
pub(super) fn unknown_form(line: &[u8], keyword: Span, next: Option<Span>) -> SyntaxError {
    let word = format_token(line, keyword);
    let word = word.trim_end_matches(['(', ' ']);
    let message = if word.eq_ignore_ascii_case("PLAY") { "Unknown command" } else { "Syntax" };
    match next {
        Some(next) => SyntaxError::new(message, keyword.to(next)).with_hint(format!(
            "{word} has no form that starts with `{}`",
            format_token(line, next)
        )),
        None => {
            SyntaxError::new(message, keyword).with_hint(format!("{word} needs another keyword"))
        }
    }
}
