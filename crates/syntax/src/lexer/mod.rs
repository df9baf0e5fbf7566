//! Splits one line into tokens.
//!
//! Only the words that are reserved everywhere have their own token kind. Whether any other word is
//! a command, a builtin function or a name depends on its position, and is decided by the parser.

mod sequence;
mod word;

use logos::Logos;

use crate::ast::Span;
pub(crate) use sequence::*;
pub(crate) use word::*;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip r"[ \t]+")]
pub enum TokenKind {
    /// With its type suffix.
    #[regex(r"[A-Za-z_][A-Za-z0-9_.]*[$%!]?", priority = 1)]
    #[token("@")]
    #[token("?")]
    Word,
    #[regex(r"[0-9]|\.[0-9.]", scan_number)]
    Integer,
    /// A number with a point or an exponent.
    Float,
    #[regex(r"&([hH][0-9A-Fa-f]*|[oO][0-7]*|[bB][01]*)")]
    BitPattern,
    /// The end of the line closes a string too.
    #[regex(br#""[^"]*"?"#)]
    String,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("#")]
    Hash,
    #[token(".")]
    Dot,
    #[token("^")]
    Power,
    #[token("*")]
    Multiply,
    #[token("/")]
    Divide,
    #[token("\\")]
    IntegerDivide,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("<<")]
    ShiftLeft,
    #[token(">>")]
    ShiftRight,
    #[token(">>>")]
    ShiftRightSigned,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    // The firmware removes the spaces next to operators before it reads them.
    #[regex("< *=|= *<")]
    LessOrEqual,
    #[regex("> *=|= *>")]
    GreaterOrEqual,
    #[regex("< *>")]
    NotEqual,
    #[token("=")]
    Equal,
    #[token("MOD", ignore(case))]
    Mod,
    #[token("AND", ignore(case))]
    And,
    #[token("OR", ignore(case))]
    Or,
    #[token("XOR", ignore(case))]
    Xor,
    #[token("NOT", ignore(case))]
    Not,
    #[token("INV", ignore(case))]
    Inv,
    #[token("AS", ignore(case))]
    As,
    #[token("ELSE", ignore(case))]
    Else,
    #[token("FOR", ignore(case))]
    For,
    #[token("GOSUB", ignore(case))]
    Gosub,
    #[token("GOTO", ignore(case))]
    Goto,
    #[token("STEP", ignore(case))]
    Step,
    #[token("THEN", ignore(case))]
    Then,
    #[token("TO", ignore(case))]
    To,
    #[token("UNTIL", ignore(case))]
    Until,
    #[token("WHILE", ignore(case))]
    While,
    #[regex(b"'(?s:.)*", allow_greedy = true)]
    Comment,
    /// Bytes that are invalid outside a string.
    #[regex(br"[\x80-\xff]+")]
    Stray,
}

/// Extends the token over the rest of a number. As in the firmware, that is any run of digits,
/// points and exponent marks, such as `1.2.3` or `1E`. The E of ELSE is excepted.
fn scan_number(lexer: &mut logos::Lexer<TokenKind>) -> TokenKind {
    loop {
        let length = match lexer.remainder() {
            [b'E' | b'e', b'L' | b'l', b'S' | b's', b'E' | b'e', ..] => break,
            [b'E' | b'e', b'+' | b'-', ..] => 2,
            [b'0'..=b'9' | b'.' | b'E' | b'e', ..] => 1,
            _ => break,
        };
        lexer.bump(length);
    }
    if lexer.slice().iter().all(u8::is_ascii_digit) { TokenKind::Integer } else { TokenKind::Float }
}

impl TokenKind {
    pub(crate) fn is_infix(self) -> bool {
        use TokenKind::*;
        self.is_symbolic_operator() || matches!(self, Mod | And | Or | Xor)
    }

    pub(crate) fn is_symbolic_operator(self) -> bool {
        use TokenKind::*;
        let arithmetic = matches!(self, Power | Multiply | Divide | IntegerDivide | Plus | Minus);
        let shift = matches!(self, ShiftLeft | ShiftRight | ShiftRightSigned);
        let order = matches!(self, Less | Greater | LessOrEqual | GreaterOrEqual);
        arithmetic || shift || order || matches!(self, Equal | NotEqual)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a [u8],
    pub span: Span,
}

impl Token<'_> {
    /// Whether the text equals `word`, ignoring case.
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word.as_bytes())
    }

    /// The name in a word: upper case, without the suffix.
    pub fn name(&self) -> String {
        normalize_name(self.text)
    }

    pub(crate) fn is_name(&self) -> bool {
        self.kind == TokenKind::Word && is_name_byte(self.text[0])
    }

    /// Whether `next` starts at the byte where this token ends.
    pub fn is_adjacent_to(&self, next: &Token) -> bool {
        self.span.end == next.span.start
    }

    /// Whether the firmware's loader keeps a space between this token and `next`.
    pub(crate) fn keeps_space_before(&self, next: &Token) -> bool {
        !self.is_adjacent_to(next)
            && !self.text.last().is_some_and(|last| b",*-/=+()<>".contains(last))
            && !b",*/)".contains(&next.text[0])
    }
}

/// The tokens of `line` that lie in `span`, with any comment as the last.
pub fn tokens_in(line: &[u8], span: Span) -> impl Iterator<Item = Token<'_>> {
    let text = span.of(line);
    TokenKind::lexer(text).spanned().map(move |(kind, range)| Token {
        kind: kind.unwrap_or(TokenKind::Stray),
        span: Span { start: span.start + range.start as u32, end: span.start + range.end as u32 },
        text: &text[range],
    })
}

/// The tokens of `line`, with any comment as the last.
pub fn tokens(line: &[u8]) -> impl Iterator<Item = Token<'_>> {
    tokens_in(line, Span::whole(line))
}

pub(crate) fn is_code(token: &Token) -> bool {
    token.kind != TokenKind::Comment
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.'
}
