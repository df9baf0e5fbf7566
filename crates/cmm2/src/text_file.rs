//! Helpers for the font, sprite and image loaders.

use crate::BasicError;

/// The lines of a text file, whatever its line ends, without a byte order mark or a Ctrl-Z.
pub(crate) fn split_lines(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let file = file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file);
    let file = file.split(|byte| *byte == 0x1A).next().unwrap_or_default();
    file.split(|byte| *byte == b'\n').flat_map(|line| {
        let end = line.iter().rposition(|byte| *byte != b'\r').map_or(0, |last| last + 1);
        line[..end].split(|byte| *byte == b'\r')
    })
}

/// Returns the error for the file `name`, whose contents are invalid for `reason`.
pub(crate) fn load_error(name: &str, reason: impl std::fmt::Display) -> BasicError {
    BasicError::new(format!("Cannot load {name}: {reason}"))
}
