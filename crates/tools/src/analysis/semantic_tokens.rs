//! The classification of a file's tokens for highlighting, with each name resolved.

use std::collections::BTreeMap;

use mmbasic_syntax::Class;
use mmbasic_syntax::ast::Span;

use super::document::{Document, LineKind};
use super::position::{Position, count_characters};
use super::symbols::{Access, SymbolKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenType {
    Keyword,
    BuiltinFunction,
    Number,
    String,
    Comment,
    Directive,
    Symbol { kind: SymbolKind, is_declaration: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SemanticToken {
    pub start: Position,
    /// In UTF-16 code units.
    pub length: u32,
    pub token_type: TokenType,
}

fn convert_class(class: Class) -> Option<TokenType> {
    Some(match class {
        Class::Keyword => TokenType::Keyword,
        Class::Function => TokenType::BuiltinFunction,
        Class::Number => TokenType::Number,
        Class::String => TokenType::String,
        Class::Comment => TokenType::Comment,
        Class::Directive => TokenType::Directive,
        Class::Name | Class::Operator | Class::Punctuation | Class::Invalid => return None,
    })
}

impl Document {
    /// Returns the tokens in source order. None overlaps another, or spans two lines.
    pub fn classify_tokens(&self) -> Vec<SemanticToken> {
        let index = self.symbols();
        let mut by_start = BTreeMap::new();
        for (kind, number) in self.classify_lines().into_iter().zip(1u32..) {
            let line = self.line(number);
            let classes = match kind {
                LineKind::Inactive => vec![(Span::whole(line), Class::Comment)],
                _ => self.program().classify(line),
            };
            let types =
                classes.into_iter().filter_map(|(span, class)| Some((span, convert_class(class)?)));
            by_start.extend(
                types.map(|(span, token_type)| ((number, span.start), (span.end, token_type))),
            );
        }
        for item in index
            .occurrences
            .iter()
            .filter(|item| item.file == self.file && item.access != Access::Ambiguous)
        {
            let Some(span) = item.span else { continue };
            let has_suffix = matches!(
                self.line(item.line_number).get(span.end as usize),
                Some(b'$' | b'%' | b'!')
            );
            let token_type = TokenType::Symbol {
                kind: index.symbols[item.symbol].kind,
                is_declaration: item.access == Access::Declaration,
            };
            by_start.insert(
                (item.line_number, span.start),
                (span.end + u32::from(has_suffix), token_type),
            );
        }

        let mut tokens = Vec::with_capacity(by_start.len());
        // The line number, byte offset and character offset at which the previous token ends.
        let mut previous = (0, 0, 0);
        for ((number, start), (end, token_type)) in by_start {
            let (_, offset, character) =
                if previous.0 == number { previous } else { (number, 0, 0) };
            let line = self.line(number);
            if offset <= start && start < end && end as usize <= line.len() {
                let character =
                    character + count_characters(&line[offset as usize..start as usize]);
                let length = count_characters(Span { start, end }.of(line));
                tokens.push(SemanticToken {
                    start: Position { line: number - 1, character },
                    length,
                    token_type,
                });
                previous = (number, end, character + length);
            }
        }
        tokens
    }
}
