//! Formatting that the reports share.

use std::path::Path;

/// Returns `text` with each control character except tab replaced by a visible one.
pub fn to_printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' => c,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(visible).collect()
}

pub fn bytes_to_printable(bytes: &[u8]) -> String {
    to_printable(&String::from_utf8_lossy(bytes))
}

/// Returns `path` as printable text, relative to `base_directory` if it is inside it.
pub fn format_path(path: &Path, base_directory: &Path) -> String {
    to_printable(&path.strip_prefix(base_directory).unwrap_or(path).to_string_lossy())
}

/// Returns `number` and `noun`, in the plural unless `number` is 1.
pub fn format_count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
