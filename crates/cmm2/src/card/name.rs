//! FAT names as text: separators, drive letters, letter case and wildcards.

use std::path::Path;

use super::code_page;
use super::error::{FileError, outside_card_error};
use crate::Result;

/// A normalised path from the card's root, with no `.` or `..` components. Each component has the
/// bytes that a program uses for it.
#[derive(Clone, Debug, Default)]
pub(super) struct CardPath(Vec<Vec<u8>>);

impl CardPath {
    pub fn from_relative_path(relative: &Path) -> Self {
        Self(relative.iter().map(|part| code_page::encode(part.as_encoded_bytes())).collect())
    }

    /// Returns the path `name`, resolved relative to `self`. A `..` at the root is an error.
    pub fn join(&self, name: &[u8]) -> Result<Self> {
        self.join_with(name, || Err(outside_card_error()))
    }

    /// Returns the path `name`, resolved relative to `self`. A `..` at the root stays there.
    pub fn join_clamped(&self, name: &[u8]) -> Result<Self> {
        self.join_with(name, || Ok(()))
    }

    fn join_with(&self, name: &[u8], on_parent_of_root: fn() -> Result<()>) -> Result<Self> {
        let (mut parts, rest) = match name {
            [] => return Err(FileError::InvalidName.into()),
            [drive, b':', rest @ ..] if drive.is_ascii_alphanumeric() => (Vec::new(), rest),
            [b'/' | b'\\', rest @ ..] => (Vec::new(), rest),
            _ => (self.0.clone(), name),
        };
        for part in rest.split(|byte| b"/\\".contains(byte)) {
            match part {
                b"" | b"." => {}
                b".." => parts.pop().map_or_else(on_parent_of_root, |_| Ok(()))?,
                _ => parts.push(validate_component(part)?.to_vec()),
            }
        }
        Ok(Self(parts))
    }

    pub fn components(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(Vec::as_slice)
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, parent)| Self(parent.to_vec()))
    }

    /// The last component, which is empty for the root.
    pub fn file_name(&self) -> &[u8] {
        self.0.last().map_or(&[], Vec::as_slice)
    }

    pub fn into_upper_case(mut self) -> Self {
        self.0.iter_mut().for_each(|part| part.make_ascii_uppercase());
        self
    }

    pub fn to_absolute(&self) -> Vec<u8> {
        [b"A:/", &self.0.join(&b'/')[..]].concat()
    }
}

/// FAT forbids some characters, and ignores spaces and dots at the end of a name.
fn validate_component(part: &[u8]) -> Result<&[u8]> {
    let is_forbidden = |byte: &u8| byte.is_ascii_control() || b"\"*:<>?|".contains(byte);
    match part.iter().rposition(|byte| !b" .".contains(byte)) {
        Some(last) if !part.iter().any(is_forbidden) => Ok(&part[..=last]),
        _ => Err(FileError::InvalidName.into()),
    }
}

/// Whether a FAT volume can have an entry called `name`.
pub fn is_valid_name(name: &[u8]) -> bool {
    validate_component(name).is_ok()
}

/// Splits `dir/name` after the last separator or drive letter.
pub(super) fn split_last(name: &[u8]) -> (&[u8], &[u8]) {
    name.split_at(name.iter().rposition(|byte| b"/\\:".contains(byte)).map_or(0, |index| index + 1))
}

/// `name`, with `.extension` added if its last part has no dot.
pub fn with_default_extension(name: &[u8], extension: &str) -> Vec<u8> {
    if split_last(name).1.contains(&b'.') {
        return name.to_vec();
    }
    [name, b".", extension.trim_start_matches('.').as_bytes()].concat()
}
