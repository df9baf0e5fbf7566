//! The tokens around the cursor. They need not parse, since the line is being typed.

use mmbasic_syntax::{Token, TokenKind, tokens};

/// Returns the tokens of `line` from the start of the statement that contains the byte `offset`.
pub fn tokenize_statement(line: &[u8], offset: u32) -> Vec<Token<'_>> {
    let mut all: Vec<_> = tokens(line).collect();
    let is_separator = |(index, token): &(usize, &Token)| {
        token.span.end <= offset
            && (matches!(token.kind, TokenKind::Colon | TokenKind::Then | TokenKind::Else)
                || *index == 0 && token.kind == TokenKind::Integer)
    };
    let start = all.iter().enumerate().rfind(is_separator).map_or(0, |(index, _)| index + 1);
    all.split_off(start)
}

/// Whether the byte `offset` is in a comment, given the `tokens` of its statement.
pub fn is_in_comment(tokens: &[Token], offset: u32) -> bool {
    let starts_before = |token: &&Token| token.span.start < offset;
    tokens.first().is_some_and(|first| first.is("REM") && first.span.end < offset)
        || tokens.last().filter(starts_before).is_some_and(|last| last.kind == TokenKind::Comment)
}

/// Returns the upper-case `keyword` in the letter case of `sample`: `PRINT`, `print` or `Print`.
pub fn match_letter_case(keyword: &str, sample: &[u8]) -> String {
    let is_capitalized = sample.iter().any(u8::is_ascii_uppercase);
    if !sample.iter().any(u8::is_ascii_lowercase) {
        return keyword.to_owned();
    }
    let mut starts_word = true;
    let convert = |letter: char| {
        let is_first = std::mem::replace(&mut starts_word, !letter.is_ascii_alphanumeric());
        if is_first && is_capitalized { letter } else { letter.to_ascii_lowercase() }
    };
    keyword.chars().map(convert).collect()
}
