//! Removes the bytes of a source line that the firmware's loader discards.

use crate::ast::{Span, SyntaxError};
use crate::lexer::{self, TokenKind, find_confusable};
use crate::limits::MAX_LINE_BYTES;

/// The default of `OPTION TAB`.
const TAB_STOP: usize = 2;
/// The number of bytes of an over-long line that a diagnostic shows.
const SHOWN_BYTES: usize = 60;

/// Copies `raw` to `text` without its control bytes. A TAB inside a string becomes spaces. Any
/// other is kept, so that diagnostics have the same columns as an editor.
pub(crate) fn clean_line(raw: &[u8], text: &mut Vec<u8>) -> Result<(), SyntaxError> {
    text.clear();
    let (mut quoted, mut column) = (false, 0);
    for &byte in raw {
        if byte == b'\t' {
            let width = TAB_STOP - column % TAB_STOP;
            column += width;
            text.extend_from_slice(if quoted { &[b' '; TAB_STOP][..width] } else { b"\t" });
        } else if !byte.is_ascii_control() {
            quoted ^= byte == b'"';
            column += 1;
            text.push(byte);
        }
        if text.len() > MAX_LINE_BYTES {
            text.truncate(SHOWN_BYTES);
            return Err(line_too_long(Span::whole(text)));
        }
    }
    if !text.is_ascii() {
        *text = remove_stray_bytes(text);
    }
    Ok(())
}

/// The firmware deletes bytes above 127, and real programs have them in mid-statement. Those in
/// strings, comments and DATA are kept, as are confusable characters, whose removal would change
/// the meaning.
fn remove_stray_bytes(line: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(line.len());
    let mut copied = 0;
    for token in lexer::tokens(line).take_while(|token| !token.is("DATA") && !token.is("RUN")) {
        if token.kind == TokenKind::Stray
            && !token.text.is_ascii()
            && find_confusable(token.text).is_none()
        {
            kept.extend_from_slice(&line[copied..token.span.start as usize]);
            copied = token.span.end as usize;
        }
    }
    kept.extend_from_slice(&line[copied..]);
    kept
}

pub(super) fn line_too_long(span: Span) -> SyntaxError {
    SyntaxError::new("Line is too long", span)
        .with_hint(format!("the limit is {MAX_LINE_BYTES} bytes"))
}
