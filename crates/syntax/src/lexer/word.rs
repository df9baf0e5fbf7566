//! The text of one token: names, type suffixes, string contents and confusable characters.

use crate::ast::Type;

pub(crate) fn split_suffix(word: &[u8]) -> (&[u8], Option<Type>) {
    match word {
        [name @ .., b'!'] => (name, Some(Type::Float)),
        [name @ .., b'%'] => (name, Some(Type::Integer)),
        [name @ .., b'$'] => (name, Some(Type::String)),
        _ => (word, None),
    }
}

/// The name in a word: upper case, without the suffix.
pub(crate) fn normalize_name(word: &[u8]) -> String {
    split_suffix(word).0.iter().map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}

/// The bytes between the quotes of a string token.
pub(crate) fn strip_quotes(literal: &[u8]) -> &[u8] {
    let inside = &literal[1..];
    inside.strip_suffix(b"\"").unwrap_or(inside)
}

/// If `stray` starts with a typographic substitute for an ASCII character, returns descriptions of
/// the substitute and of that character.
pub(crate) fn find_confusable(stray: &[u8]) -> Option<(&'static str, &'static str)> {
    // A byte that is not UTF-8 is matched as Windows-1252.
    let decoded = stray.utf8_chunks().next()?.valid().chars().next();
    match decoded.unwrap_or(char::from(stray[0])) {
        '\u{201c}' | '\u{201d}' | '\u{201e}' | '\u{93}' | '\u{94}' => {
            Some(("curly quote", "a plain \""))
        }
        '\u{2018}' | '\u{2019}' | '\u{91}' | '\u{92}' => Some(("curly apostrophe", "a plain '")),
        '\u{a0}' | '\u{202f}' => Some(("no-break space", "an ordinary space")),
        '\u{2013}' | '\u{2014}' | '\u{2212}' | '\u{96}' | '\u{97}' => {
            Some(("long dash", "a plain -"))
        }
        _ => None,
    }
}

/// A word in upper case, for looking up keywords without allocating.
pub(crate) struct UpperCaseWord {
    bytes: [u8; Self::CAPACITY],
    len: usize,
}

impl UpperCaseWord {
    /// Longer than any keyword, so a truncated word matches none.
    const CAPACITY: usize = 24;

    pub fn new(word: &[u8]) -> Self {
        let len = word.len().min(Self::CAPACITY);
        let mut bytes = [0; Self::CAPACITY];
        bytes.iter_mut().zip(word).for_each(|(folded, byte)| *folded = byte.to_ascii_uppercase());
        Self { bytes, len }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
