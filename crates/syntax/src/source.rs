//! Source files: decoding them, splitting them into lines, and locations in them.

use std::io::{self, Read};
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::ast::Span;

/// The main file or an include, as it was saved.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path by which the file was reached, in its stored letter case.
    pub path: PathBuf,
    /// The same for every path to the file.
    pub canonical_path: PathBuf,
    /// The argument of `#INCLUDE`, or `None` for the main file.
    pub include_name: Option<String>,
    /// The line numbers of each `/* */` comment, in order. Empty until the file is loaded.
    pub block_comments: Vec<RangeInclusive<u32>>,
    text: Vec<u8>,
    lines: Vec<Range<u32>>,
}

/// A source location, with the text that a diagnostic shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub path: PathBuf,
    pub include_name: Option<String>,
    /// The 1-based line number.
    pub line: u32,
    pub text: Vec<u8>,
    pub span: Span,
}

impl SourceFile {
    pub(crate) fn new(path: PathBuf, include_name: Option<String>, text: Vec<u8>) -> Self {
        let lines = line_ranges(&text);
        let (canonical_path, block_comments) = (path.clone(), Vec::new());
        Self { canonical_path, path, include_name, block_comments, text, lines }
    }

    /// Decodes one file's `bytes`, with no directive applied.
    pub fn from_bytes(path: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        Ok(Self::new(path, None, decode_text(bytes)?))
    }

    pub fn line_count(&self) -> u32 {
        self.lines.len() as u32
    }

    /// Returns the 1-based line `number` without its terminator, or an empty slice if there is
    /// none.
    pub fn line(&self, number: u32) -> &[u8] {
        let range = self.lines.get((number as usize).wrapping_sub(1));
        range.map_or(&[], |range| &self.text[range.start as usize..range.end as usize])
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        (1..=self.line_count()).map(|number| self.line(number))
    }

    pub fn is_in_block_comment(&self, number: u32) -> bool {
        let index = self.block_comments.partition_point(|lines| *lines.end() < number);
        self.block_comments.get(index).is_some_and(|lines| lines.contains(&number))
    }

    /// Returns the location of `span` in `text`, which is line `line` of this file.
    pub fn location(&self, line: u32, text: &[u8], span: Span) -> Location {
        let (path, include_name) = (self.path.clone(), self.include_name.clone());
        Location { path, include_name, line, text: text.to_vec(), span }
    }
}

/// A line ends at LF, with any CRs before it, or at a CR alone.
fn line_ranges(text: &[u8]) -> Vec<Range<u32>> {
    let mut lines = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end =
            memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |index| start + index);
        lines.push(start as u32..end as u32);
        let returns = text[end..].iter().take_while(|&&byte| byte == b'\r').count();
        start = end + returns;
        if text.get(start) == Some(&b'\n') {
            start += 1;
        } else {
            lines.extend((1..returns).map(|_| end as u32..end as u32));
        }
    }
    lines
}

/// Whether the decoded `text` is an image, an archive, an executable or the like.
///
/// A NUL alone does not decide it, because XMODEM padding and UTF-16 without a byte order mark
/// have them. Nor do other control bytes, which programs have in strings.
pub(crate) fn is_binary(text: &[u8]) -> bool {
    const SAMPLE_BYTES: usize = 8192;
    const MIN_CONTROL_BYTES: usize = 4;
    let sample = &text[..text.len().min(SAMPLE_BYTES)];
    let Some(first_nul) = memchr::memchr(0, sample) else { return false };
    let is_unusual = |byte: &&u8| matches!(byte, 1..=6 | 8 | 0x0e..=0x19 | 0x1c..=0x1f);
    // A header's fields are padded with NULs before any line has ended.
    let has_padded_field = sample[first_nul..].starts_with(&[0; 4])
        && memchr::memchr2(b'\n', b'\r', &sample[..first_nul]).is_none()
        && (first_nul == 0 || sample[first_nul..].iter().any(u8::is_ascii_graphic));
    has_padded_field || sample.iter().filter(is_unusual).count() >= MIN_CONTROL_BYTES
}

/// Drops a byte order mark, turning UTF-16 into UTF-8. Other bytes stay as they are.
pub fn decode_text(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut text = Vec::with_capacity(bytes.len());
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
        .read_to_end(&mut text)?;
    Ok(text)
}
