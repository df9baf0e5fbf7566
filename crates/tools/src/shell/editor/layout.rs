//! The conversion between byte offsets in a line and columns on the screen.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Layout {
    pub tab_width: usize,
    /// Whether a valid UTF-8 sequence is one character. Otherwise each byte is.
    pub is_utf8: bool,
}

/// The bytes of one character, and the columns that it takes.
pub struct Character {
    pub bytes: Range<usize>,
    pub columns: Range<usize>,
}

impl Layout {
    pub fn iterate_characters(self, line: &[u8]) -> impl Iterator<Item = Character> {
        let (mut offset, mut column) = (0, 0);
        std::iter::from_fn(move || {
            let first_byte = *line.get(offset)?;
            let length = first_byte.leading_ones() as usize;
            let is_sequence = self.is_utf8
                && length > 1
                && line
                    .get(offset..offset + length)
                    .is_some_and(|bytes| str::from_utf8(bytes).is_ok());
            let width =
                if first_byte == b'\t' { self.tab_width - column % self.tab_width } else { 1 };
            let bytes = offset..offset + if is_sequence { length } else { 1 };
            let columns = column..column + width;
            (offset, column) = (bytes.end, columns.end);
            Some(Character { bytes, columns })
        })
    }

    pub fn find_column(self, line: &[u8], offset: usize) -> usize {
        self.iterate_characters(&line[..offset]).last().map_or(0, |character| character.columns.end)
    }

    /// Returns the offset of the character in `column`, or the end of a shorter line.
    pub fn find_offset(self, line: &[u8], column: usize) -> usize {
        let mut characters = self.iterate_characters(line);
        characters
            .find(|character| column < character.columns.end)
            .map_or(line.len(), |found| found.bytes.start)
    }

    /// Returns the bytes of the character that contains `offset`, or an empty range at the end.
    pub fn find_character(self, line: &[u8], offset: usize) -> Range<usize> {
        let found = self.iterate_characters(line).find(|character| offset < character.bytes.end);
        found.map_or(line.len()..line.len(), |character| character.bytes)
    }
}
