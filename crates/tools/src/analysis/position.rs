//! Positions as editors count them, and their conversion from the loader's byte offsets.

use std::iter;
use std::path::PathBuf;

use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{Token, tokens};
use serde::{Deserialize, Serialize};

/// The longest line in which [`map_span`] aligns tokens, which takes quadratic time.
const MAX_ALIGNED_BYTES: usize = 1024;

/// Both fields count from 0, and `character` counts UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

/// `end` is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub path: PathBuf,
    pub range: Range,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub range: Range,
    pub new_text: String,
}

/// Returns the length of `text` in UTF-16 code units.
pub(super) fn count_characters(text: &[u8]) -> u32 {
    match text.is_ascii() {
        true => text.len() as u32,
        false => String::from_utf8_lossy(text).encode_utf16().count() as u32,
    }
}

impl Position {
    /// Returns the position of byte `offset` of `text`, which has the 1-based `line_number`.
    pub(super) fn from_offset(line_number: u32, text: &[u8], offset: u32) -> Self {
        let before = text.get(..offset as usize).unwrap_or(text);
        Position { line: line_number - 1, character: count_characters(before) }
    }

    pub(super) fn line_number(self) -> u32 {
        self.line.saturating_add(1)
    }

    /// Returns the byte offset of this position in its line `text`, at most the line's length.
    pub(super) fn to_offset(self, text: &[u8]) -> u32 {
        let mut unit_count = 0;
        let is_reached = |(_, character): &(usize, char)| {
            unit_count += character.len_utf16() as u32;
            unit_count > self.character
        };
        let found = String::from_utf8_lossy(text).char_indices().find(is_reached);
        found.map_or(text.len(), |(offset, _)| offset.min(text.len())) as u32
    }
}

impl Range {
    pub(super) fn from_span(line_number: u32, text: &[u8], span: Span) -> Self {
        let [start, end] =
            [span.start, span.end].map(|offset| Position::from_offset(line_number, text, offset));
        Range { start, end }
    }
}

/// Returns the span of `saved` that corresponds to `span` of `loaded`, which is the same line after
/// the loader has cleaned it and applied `#DEFINE`. Returns `None` for text that a `#DEFINE` inserted.
pub(super) fn map_span(loaded: &[u8], saved: &[u8], span: Span) -> Option<Span> {
    if loaded == saved {
        return Some(span);
    }
    if loaded.len().max(saved.len()) > MAX_ALIGNED_BYTES {
        return None;
    }
    let [loaded, saved] = [loaded, saved].map(|line| {
        let is_code = |token: &Token| token.text[0] != b'\'' && !token.text[0].is_ascii_control();
        tokens(line).filter(is_code).collect::<Vec<_>>()
    });
    let map_offset = |offset: u32| {
        let index = loaded.iter().position(|token| offset < token.span.end)?;
        let counterpart = &saved[align_token(&loaded, &saved, index)?];
        Some(counterpart.span.start + offset.saturating_sub(loaded[index].span.start))
    };
    let start = map_offset(span.start)?;
    let end = if span.end > span.start { map_offset(span.end - 1)? + 1 } else { start };
    (start <= end).then_some(Span { start, end })
}

/// Returns the index in `saved` of `loaded[index]`.
fn align_token(loaded: &[Token], saved: &[Token], index: usize) -> Option<usize> {
    let is_equal = |(a, b): &(&Token, &Token)| a.text.eq_ignore_ascii_case(b.text);
    let find_copies = |line: &[Token]| -> Vec<usize> {
        (0..line.len()).filter(|&other| is_equal(&(&line[other], &loaded[index]))).collect()
    };
    let (loaded_copies, saved_copies) = (find_copies(loaded), find_copies(saved));
    if loaded_copies.len() == saved_copies.len() {
        return Some(saved_copies[loaded_copies.binary_search(&index).ok()?]);
    }
    let prefix_length = iter::zip(loaded, saved).take_while(is_equal).count();
    let suffix_length =
        iter::zip(loaded.iter().rev(), saved.iter().rev()).take_while(is_equal).count();
    match loaded.len() - index {
        _ if index < prefix_length => Some(index),
        from_end if from_end <= suffix_length => Some(saved.len() - from_end),
        _ => None,
    }
}
