//! Queries on a sequence of tokens: spans, bracket depth and statement shape.

use super::{Token, TokenKind};
use crate::ast::Span;

/// Returns an empty vector with enough capacity for most statements.
pub(crate) fn new_token_buffer<'a>() -> Vec<Token<'a>> {
    Vec::with_capacity(24)
}

pub(crate) fn kind_at(tokens: &[Token], index: usize) -> Option<TokenKind> {
    tokens.get(index).map(|token| token.kind)
}

/// The span from the first of `tokens` to the last.
pub(crate) fn span_of(tokens: &[Token]) -> Span {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.span.to(last.span),
        _ => Span::default(),
    }
}

/// Pairs each token with its bracket depth. A bracket has the depth of what surrounds it.
pub(crate) fn with_depth<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = (usize, &'t Token<'a>)> {
    tokens.iter().scan(0usize, |depth, token| {
        if token.kind == TokenKind::Close {
            *depth = depth.saturating_sub(1);
        }
        let around = *depth;
        if token.kind == TokenKind::Open {
            *depth += 1;
        }
        Some((around, token))
    })
}

/// The index of the bracket that closes the one at `open`.
pub(crate) fn find_closing_bracket(tokens: &[Token], open: usize) -> Option<usize> {
    with_depth(&tokens[open..])
        .position(|(depth, token)| depth == 0 && token.kind == TokenKind::Close)
        .map(|offset| open + offset)
}

/// Whether `tokens` start with a variable reference and `=`.
pub(crate) fn is_assignment(tokens: &[Token]) -> bool {
    let mut index = 0;
    while kind_at(tokens, index) == Some(TokenKind::Word) {
        index += 1;
        if kind_at(tokens, index) == Some(TokenKind::Open) {
            let Some(close) = find_closing_bracket(tokens, index) else { return false };
            index = close + 1;
        }
        match kind_at(tokens, index) {
            Some(TokenKind::Dot) => index += 1,
            kind => return kind == Some(TokenKind::Equal),
        }
    }
    false
}
