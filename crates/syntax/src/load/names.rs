//! Records the names that a statement declares or uses, which shadow keywords newer than firmware
//! 5.

use crate::head::Head;
use crate::keywords::{Keywords, NameUse};
use crate::lexer::{Token, TokenKind, kind_at, with_depth};

/// `tokens` follow the head.
pub(super) fn record_names(keywords: &mut Keywords, head: Head, tokens: &[Token]) {
    match head {
        Head::Dim | Head::Local | Head::Static | Head::Const => {
            record_declarations(keywords, tokens)
        }
        Head::Sub | Head::Function => {
            let [name, parameters @ ..] = tokens else { return };
            keywords.record_name(
                name.text,
                if head == Head::Sub { NameUse::Sub } else { NameUse::Bracketed },
            );
            let bracketed = kind_at(parameters, 0) == Some(TokenKind::Open);
            record_declarations(keywords, &parameters[usize::from(bracketed)..]);
        }
        Head::Data => {}
        _ => record_scalars(keywords, head, tokens),
    }
}

/// Records every word that is outside brackets and before its item's `=`. The others among them,
/// such as `INTEGER` and `LENGTH`, are not builtins, so recording them has no effect.
fn record_declarations(keywords: &mut Keywords, tokens: &[Token]) {
    let mut in_value = false;
    for (index, (_, token)) in with_depth(tokens).enumerate().filter(|(_, (depth, _))| *depth == 0)
    {
        match token.kind {
            TokenKind::Comma => in_value = false,
            TokenKind::Equal => in_value = true,
            TokenKind::Word if !in_value => {
                let is_array = kind_at(tokens, index + 1) == Some(TokenKind::Open);
                keywords.record_name(
                    token.text,
                    if is_array { NameUse::Bracketed } else { NameUse::DeclaredScalar },
                );
            }
            _ => {}
        }
    }
}

fn record_scalars(keywords: &mut Keywords, head: Head, tokens: &[Token]) {
    for (index, token) in
        tokens.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Word)
    {
        match (index, head, kind_at(tokens, index + 1)) {
            (_, _, Some(TokenKind::Open)) => {}
            (0, Head::Plain | Head::Let | Head::For, Some(TokenKind::Equal)) => {
                keywords.record_name(token.text, NameUse::AssignedScalar);
            }
            (0, Head::Plain, _) => {}
            _ => keywords.record_name(token.text, NameUse::ReadScalar),
        }
    }
}
