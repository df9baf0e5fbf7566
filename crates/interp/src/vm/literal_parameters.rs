//! Literal parameterisation: texts that differ only in their literals share one binding.
//!
//! A program builds text for EVAL or EXECUTE by inserting values into a template, and parsing and
//! binding each text would take thirty times as long as running it. So literals are bound as
//! variables, like the parameters of a prepared statement. Texts with one template have their
//! literals at the same offsets, and so the same spans and the same cost on a board.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mmbasic_cmm2::memory::Bytes;
use mmbasic_syntax::ast::{ExprKind, Span};
use rustc_hash::FxHashMap;

use crate::value::Buffer;
use crate::variables::{StringSlot, number_cell};

pub(crate) struct LiteralParameters {
    /// The text whose literals are loaded.
    text: RefCell<Box<[u8]>>,
    /// Each parameter's span in the text, and its storage.
    spans: Vec<(Span, Buffer)>,
    is_reuse_disabled: Cell<bool>,
}

impl LiteralParameters {
    /// Returns no parameters, so that only an identical `text` matches.
    pub fn none(text: &[u8]) -> Rc<Self> {
        Self::new(text, Vec::new())
    }

    /// `spans` are those of the literals in `text` that become parameters.
    pub fn new(text: &[u8], spans: Vec<Span>) -> Rc<Self> {
        let spans = spans.into_iter().map(|span| (span, Buffer::new())).collect();
        let text = RefCell::new(text.into());
        let literals = Self { text, spans, is_reuse_disabled: Cell::new(false) };
        literals.store_values();
        Rc::new(literals)
    }

    fn store_values(&self) {
        let text = self.text.borrow();
        for (span, buffer) in &self.spans {
            let word = match span.of(&text) {
                [b'"', inside @ .., _] => {
                    StringSlot(buffer.storage())
                        .set_bytes(inside)
                        .expect("it was part of a string");
                    continue;
                }
                digits => match mmbasic_syntax::parse_number(digits) {
                    ExprKind::Integer(n) => n as u64,
                    ExprKind::Float(x) => x.to_bits(),
                    _ => unreachable!("it is a number"),
                },
            };
            number_cell(buffer.storage()).set(word);
        }
    }

    /// Returns the storage of the literal at `span`, if that is a parameter.
    pub fn get(&self, span: Span) -> Option<Bytes> {
        self.spans
            .iter()
            .find(|(parameter, _)| *parameter == span)
            .map(|(_, buffer)| buffer.storage())
    }

    /// Makes only the current text match, because the binder has used more than its literals'
    /// values.
    pub fn disable_reuse(&self) {
        self.is_reuse_disabled.set(true);
    }

    /// Loads the literals of `text`, which has the same template. Returns false if it differs
    /// outside the parameters.
    fn load_literals(&self, text: &[u8]) -> bool {
        let mut loaded = self.text.borrow_mut();
        if **loaded == *text {
            return true;
        }
        let is_parameter = |offset: u32| {
            self.spans.iter().any(|(span, _)| (span.start..span.end).contains(&offset))
        };
        let mut pairs = (0..).zip(loaded.iter().zip(text));
        if self.is_reuse_disabled.get()
            || !pairs.all(|(offset, (old, new))| old == new || is_parameter(offset))
        {
            return false;
        }
        loaded.copy_from_slice(text);
        drop(loaded);
        self.store_values();
        true
    }
}

/// The inline cache of one EVAL, EXECUTE or CALL, keyed by normalised source.
pub(crate) struct TemplateCache<V> {
    /// Keyed by template, or by the exact text if another text already has that template.
    entries: FxHashMap<Box<[u8]>, (Rc<LiteralParameters>, V)>,
    template: Vec<u8>,
}

impl<V> Default for TemplateCache<V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), template: Vec::new() }
    }
}

impl<V: Clone> TemplateCache<V> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Sets `template` to `text` with zeros for the digits of numbers and the printable bytes of
    /// strings.
    fn normalize(&mut self, text: &[u8]) {
        #[derive(Clone, Copy)]
        enum LexerState {
            Initial,
            Identifier,
            Prefix,
            Hexadecimal,
            Quotes,
        }
        let mut state = LexerState::Initial;
        self.template.clear();
        self.template.extend(text.iter().map(|&byte| {
            let is_parameter;
            (state, is_parameter) = match (state, byte) {
                (LexerState::Quotes, b'"') => (LexerState::Initial, false),
                (LexerState::Quotes, _) => (state, matches!(byte, b' '..=b'~')),
                (_, b'"') => (LexerState::Quotes, false),
                (_, b'&') => (LexerState::Prefix, false),
                (LexerState::Prefix, b'H' | b'h') => (LexerState::Hexadecimal, false),
                (LexerState::Hexadecimal, _) if byte.is_ascii_hexdigit() => (state, true),
                (LexerState::Identifier, b'0'..=b'9') | (_, b'A'..=b'Z' | b'a'..=b'z') => {
                    (LexerState::Identifier, false)
                }
                _ => (LexerState::Initial, byte.is_ascii_digit()),
            };
            if is_parameter { b'0' } else { byte }
        }));
    }

    /// Returns the entry that matches `text`, with the literals of `text` loaded.
    pub fn get(&mut self, text: &[u8]) -> Option<V> {
        self.normalize(text);
        let find_match =
            |key| self.entries.get(key).filter(|(literals, _)| literals.load_literals(text));
        find_match(&self.template[..]).or_else(|| find_match(text)).map(|(_, value)| value.clone())
    }

    pub fn insert(&mut self, text: &[u8], literals: Rc<LiteralParameters>, value: V) {
        self.normalize(text);
        let key = if self.entries.contains_key(&self.template[..]) { text } else { &self.template };
        self.entries.insert(key.into(), (literals, value));
    }
}
