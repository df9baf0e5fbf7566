//! A text file as lines, with everything that is needed to write it back unchanged.
//!
//! Invariant: `encode` of a decoded file returns its bytes, and the lines are those of the loader.

use std::io::Read;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::card::SdCard;
use mmbasic_syntax::MAX_SOURCE_BYTES;

use crate::shell::frontend::Failure;

pub const MAX_FILE_BYTES: usize = MAX_SOURCE_BYTES;
pub const MAX_LINE_COUNT: usize = 500_000;

const CTRL_Z: u8 = 0x1A;
const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

pub fn describe_size_limit() -> String {
    format!(
        "The text is too long: the limit is {} MB in {MAX_LINE_COUNT} lines",
        MAX_FILE_BYTES >> 20
    )
}

/// Returns the contents of the file `name`, unless it is over [`MAX_FILE_BYTES`].
pub fn read_file(card: &SdCard, name: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let mut file = card.open_to_read(name)?.take(MAX_FILE_BYTES as u64 + 1);
    file.read_to_end(&mut bytes).map_err(BasicError::from)?;
    if bytes.len() > MAX_FILE_BYTES { Err(describe_size_limit().into()) } else { Ok(bytes) }
}

/// Some CRs, and then perhaps an LF. The default is the last line's, which is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineEnding {
    return_count: u32,
    has_line_feed: bool,
}

impl LineEnding {
    const CR: Self = Self { return_count: 1, has_line_feed: false };
    /// What a board writes.
    const CR_LF: Self = Self { return_count: 1, has_line_feed: true };

    pub fn byte_count(self) -> usize {
        self.return_count as usize + usize::from(self.has_line_feed)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub text: Vec<u8>,
    pub ending: LineEnding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// UTF-8 or any one-byte character set.
    Bytes,
    Utf8WithMark,
    Utf16 {
        is_big_endian: bool,
    },
}

#[derive(Clone, Debug)]
pub struct TextFile {
    /// Never empty. Only the last line has no ending.
    pub lines: Vec<Line>,
    /// Whether the text was valid UTF-8, so that a character can have several bytes.
    pub is_utf8: bool,
    encoding: Encoding,
    /// The Ctrl-Z and NUL bytes that pad the end of a transferred file.
    padding: Vec<u8>,
}

impl TextFile {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let not_text = || "This is not a text file".to_owned();
        let (encoding, mut text) = match bytes {
            [0xFF, 0xFE, rest @ ..] | [0xFE, 0xFF, rest @ ..] => {
                let is_big_endian = bytes[0] == 0xFE;
                let (pairs, []) = rest.as_chunks() else { return Err(not_text()) };
                let convert = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
                let text: Result<String, _> =
                    char::decode_utf16(pairs.iter().copied().map(convert)).collect();
                (Encoding::Utf16 { is_big_endian }, text.map_err(|_| not_text())?.into_bytes())
            }
            _ => match bytes.strip_prefix(UTF_8_MARK) {
                Some(rest) => (Encoding::Utf8WithMark, rest.to_vec()),
                None => (Encoding::Bytes, bytes.to_vec()),
            },
        };
        let padding_length =
            text.iter().rev().take_while(|&&byte| byte == CTRL_Z || byte == 0).count();
        let padding = text.split_off(text.len() - padding_length);
        if text.contains(&0) {
            return Err(not_text());
        }
        let is_utf8 = str::from_utf8(&text).is_ok();
        Ok(Self {
            lines: split_lines(&text).ok_or_else(describe_size_limit)?,
            is_utf8,
            encoding,
            padding,
        })
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for Line { text: line, ending } in &self.lines {
            text.extend(line);
            text.resize(text.len() + ending.return_count as usize, b'\r');
            text.extend(ending.has_line_feed.then_some(b'\n'));
        }
        text.extend(&self.padding);
        match self.encoding {
            Encoding::Bytes => text,
            Encoding::Utf8WithMark => [UTF_8_MARK, &text].concat(),
            Encoding::Utf16 { is_big_endian } => {
                let convert = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                let text = String::from_utf8_lossy(&text);
                "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(convert).collect()
            }
        }
    }

    /// Returns the ending for a new line next to the line `index`.
    pub fn choose_ending(&self, index: usize) -> LineEnding {
        let neighbours = [index, index.saturating_sub(1)].map(|index| self.lines[index].ending);
        neighbours.into_iter().find(|ending| ending.byte_count() > 0).unwrap_or(LineEnding::CR_LF)
    }

    /// Returns the text with an LF after each line but the last.
    pub fn to_plain_text(&self) -> Vec<u8> {
        self.lines.iter().map(|line| &line.text[..]).collect::<Vec<_>>().join(&b'\n')
    }
}

/// A line ends at LF, with any CRs before it, or at a CR alone. Returns `None` for too many lines.
fn split_lines(mut text: &[u8]) -> Option<Vec<Line>> {
    let mut lines = Vec::new();
    while let Some(end) = text.iter().position(|byte| b"\r\n".contains(byte)) {
        let return_count = text[end..].iter().take_while(|&&byte| byte == b'\r').count();
        let has_line_feed = text.get(end + return_count) == Some(&b'\n');
        let ending = LineEnding { return_count: return_count as u32, has_line_feed };
        let line_count = if has_line_feed { 1 } else { return_count };
        if lines.len() + line_count >= MAX_LINE_COUNT {
            return None;
        }
        let line_ending = if has_line_feed { ending } else { LineEnding::CR };
        lines.push(Line { text: text[..end].to_vec(), ending: line_ending });
        lines.extend((1..line_count).map(|_| Line { text: Vec::new(), ending: line_ending }));
        text = &text[end + ending.byte_count()..];
    }
    lines.push(Line { text: text.to_vec(), ending: LineEnding::default() });
    Some(lines)
}
