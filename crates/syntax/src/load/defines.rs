//! `#DEFINE`: replacing text outside strings.
//!
//! Substitution works on text, not tokens, because programs use it to produce part of a token or a
//! comment. A pattern matches only whole words, so patterns are indexed by their leading segments
//! (words and punctuation), and a line is searched only for those whose prefixes it contains.

use std::hash::{BuildHasher, Hasher};

use memchr::memmem::Finder;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::clean::line_too_long;
use crate::ast::{Span, SyntaxError};
use crate::lexer::{self, TokenKind, is_name_byte};
use crate::limits::{MAX_DEFINES, MAX_LINE_BYTES};

/// The number of leading segments of a pattern that are indexed.
const MAX_INDEXED_SEGMENTS: usize = 16;

/// One bit for each define.
type DefineSet = [u64; MAX_DEFINES.div_ceil(64)];

struct Define {
    pattern: Finder<'static>,
    replacement: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Defines {
    all: Vec<Define>,
    /// Keyed by the hash of each prefix of each pattern. The longest prefix has the pattern's bit.
    index: FxHashMap<u64, DefineSet>,
}

impl Defines {
    pub fn add(&mut self, from: &[u8], to: &[u8], span: Span) -> Result<(), SyntaxError> {
        if self.all.len() == MAX_DEFINES {
            return Err(SyntaxError::new("Too many #DEFINE statements", span)
                .with_hint(format!("the limit is {MAX_DEFINES}")));
        }
        if !from.is_empty() {
            let from = from.to_ascii_uppercase();
            let (number, mut longest) = (self.all.len(), 0);
            for prefix in hash_prefixes(&hash_segments(&from)) {
                self.index.entry(prefix).or_default();
                longest = prefix;
            }
            self.index.entry(longest).or_default()[number / 64] |= 1 << (number % 64);
            self.all.push(Define {
                pattern: Finder::new(&from).into_owned(),
                replacement: to.to_ascii_uppercase(),
            });
        }
        Ok(())
    }

    /// The line after substitution, or `None` if nothing in it matches.
    pub fn apply(&self, line: &[u8]) -> Result<Option<Vec<u8>>, SyntaxError> {
        if self.all.is_empty() {
            return Ok(None);
        }
        let mut text = normalize_spacing(line);
        let mut search_text = mask_strings(&text);
        let mut candidates = self.find_candidates(&search_text);
        let mut changed = false;
        let mut untried_count = self.all.len();
        while let Some(number) = find_last_before(&candidates, untried_count) {
            untried_count = number;
            let define = &self.all[number];
            let Some(replaced) = define.replace(&text, &search_text) else { continue };
            if replaced.len() > MAX_LINE_BYTES {
                return Err(line_too_long(Span::whole(line)));
            }
            text = replaced;
            search_text = mask_strings(&text);
            candidates = self.find_candidates(&search_text);
            changed = true;
        }
        Ok(changed.then_some(text))
    }

    /// Every define that matches somewhere in `search_text`, and few others.
    fn find_candidates(&self, search_text: &[u8]) -> DefineSet {
        let (segments, mut found) = (hash_segments(search_text), DefineSet::default());
        for start in 0..segments.len() {
            for set in hash_prefixes(&segments[start..]).map_while(|prefix| self.index.get(&prefix))
            {
                found.iter_mut().zip(set).for_each(|(found, more)| *found |= more);
            }
        }
        found
    }
}

impl Define {
    /// Stops early once the result is too long.
    fn replace(&self, text: &[u8], search_text: &[u8]) -> Option<Vec<u8>> {
        let pattern = self.pattern.needle();
        let mut replaced = Vec::new();
        let mut copied = 0;
        for start in self.pattern.find_iter(search_text) {
            let end = start + pattern.len();
            let joined_before = start > 0 && is_name_byte(text[start - 1]);
            let joined_after = !pattern.ends_with(b" ")
                && text.get(end).is_some_and(|&next| is_name_byte(next) || b"$%!".contains(&next));
            if !joined_before && !joined_after && replaced.len() <= MAX_LINE_BYTES {
                replaced.extend_from_slice(&text[copied..start]);
                replaced.extend_from_slice(&self.replacement);
                copied = end;
            }
        }
        (copied > 0).then(|| [&replaced, &text[copied..]].concat())
    }
}

fn find_last_before(set: &DefineSet, end: usize) -> Option<usize> {
    (0..end.div_ceil(64)).rev().find_map(|word| {
        let earlier = u64::MAX >> (64 * (word + 1)).saturating_sub(end);
        Some(64 * word + (set[word] & earlier).checked_ilog2()? as usize)
    })
}

/// Returns the hash of each segment: a word, or one byte between words.
fn hash_segments(text: &[u8]) -> Vec<u64> {
    let mut hashes = Vec::with_capacity(text.len());
    let segments = text.chunk_by(|&a, &b| is_name_byte(a) && is_name_byte(b));
    hashes.extend(segments.map(|segment| FxBuildHasher.hash_one(segment)));
    hashes
}

/// Returns the hash of the first segment, then of the first two, and so on.
fn hash_prefixes(segments: &[u64]) -> impl Iterator<Item = u64> {
    segments.iter().take(MAX_INDEXED_SEGMENTS).scan(FxHasher::default(), |hasher, &segment| {
        hasher.write_u64(segment);
        Some(hasher.finish())
    })
}

/// The line without its comment, and with single spaces between tokens.
fn normalize_spacing(line: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(line.len());
    let mut end = 0;
    for token in lexer::tokens(line) {
        if token.span.start > end && !text.is_empty() {
            text.push(b' ');
        }
        if token.kind != TokenKind::Comment {
            text.extend_from_slice(token.text);
        }
        end = token.span.end;
    }
    text
}

/// The text in upper case, with its strings blanked out so that nothing matches there.
fn mask_strings(text: &[u8]) -> Vec<u8> {
    let mut quoted = false;
    let mask = |&byte: &u8| {
        quoted ^= byte == b'"';
        if quoted { 0 } else { byte.to_ascii_uppercase() }
    };
    text.iter().map(mask).collect()
}
