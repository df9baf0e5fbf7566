//! Encodes tokens as the token-kind string that the grammar reads.
//!
//! pest accepts only text, so each token becomes one ASCII character. An offset in that string is
//! the index of a [`Symbol`], which has the token's source span.

use crate::ast::{Span, SyntaxError};
use crate::keyword_table::BuiltinId;
use crate::keywords::Lookup;
use crate::lexer::{Token, TokenKind, UpperCaseWord, span_of};
use crate::limits::{MAX_NESTING, MAX_OPERATORS};
use crate::program::Program;

/// The source of one encoded character: a token, or all the tokens of a builtin's keyword.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbol {
    pub kind: TokenKind,
    pub span: Span,
    /// For `f` and `v`. An `f` without one has an unknown sub-keyword.
    pub builtin: Option<BuiltinId>,
}

/// The token kinds at which the firmware splits a statement into items. A comma always splits the
/// contents of brackets.
#[derive(Clone, Copy)]
pub(super) enum Delimiters {
    /// The kinds that delimit outside brackets.
    Outer(&'static str),
    /// A comma, TO, AS, FOR and a final semicolon.
    Command,
    /// A comma, and AS at any depth.
    Header,
}

impl Delimiters {
    pub const NONE: Self = Self::Outer("");
    pub const COMMA: Self = Self::Outer(",");

    /// Returns `token_kind` if it delimits inside `depth` brackets, or else its inert encoding.
    fn encode(self, token_kind: char, depth: usize, is_last: bool) -> char {
        let inert_kind = match token_kind {
            ',' if depth == 0 => 'c',
            ';' => '?',
            'a' | 'F' | 'B' | 'G' | 'P' | 'H' | 'T' => 'K',
            _ => return token_kind,
        };
        let delimiters = match (self, depth) {
            (Self::Header, _) => ",a",
            (_, 1..) => "",
            (Self::Outer(kinds), _) => kinds,
            (Self::Command, _) if is_last => ",TaF;",
            (Self::Command, _) => ",TaF",
        };
        if delimiters.contains(token_kind) { token_kind } else { inert_kind }
    }
}

/// Encodes `tokens`, which are inside `depth` brackets.
pub(super) fn encode_tokens(
    program: &Program,
    tokens: &[Token],
    delimiters: Delimiters,
    mut depth: usize,
) -> Result<(String, Vec<Symbol>), SyntaxError> {
    // An assignment has its first word inserted afterwards.
    let mut token_kinds = String::with_capacity(tokens.len() + 1);
    let mut symbols: Vec<Symbol> = Vec::with_capacity(tokens.len() + 1);
    let mut operators = 0;
    let mut rest = tokens;
    while let Some(token) = rest.first() {
        let may_be_builtin = token.kind == TokenKind::Word && !token_kinds.ends_with('.');
        let lookup =
            if may_be_builtin { program.keywords.find_function(rest) } else { Lookup::Name };
        let (token_kind, length, builtin) = match lookup {
            Lookup::Builtin { id, bracketed: true, tokens, .. } => ('f', tokens, Some(id)),
            Lookup::Builtin { id, tokens, .. } => ('v', tokens, Some(id)),
            Lookup::UnknownForm => ('f', 2, None),
            Lookup::Name if token.kind == TokenKind::Close && depth == 0 => (']', 1, None),
            Lookup::Name if program.is_structure_type(token) => ('u', 1, None),
            Lookup::Name => {
                (delimiters.encode(encode_token(token), depth, rest.len() == 1), 1, None)
            }
        };
        match token_kind {
            '(' | 'f' => depth += 1,
            ')' => depth -= 1,
            'N' | 'I' | '.' => operators += 1,
            _ => operators += usize::from(token.kind.is_infix()),
        }
        if depth > MAX_NESTING || operators > MAX_OPERATORS {
            return Err(SyntaxError::new("Expression is too complex", token.span).with_hint(
                format!(
                    "a statement may have {MAX_OPERATORS} operators and brackets {MAX_NESTING} deep"
                ),
            ));
        }
        token_kinds.push(token_kind);
        symbols.push(Symbol { kind: token.kind, span: span_of(&rest[..length]), builtin });
        rest = &rest[length..];
    }
    Ok((token_kinds, symbols))
}

impl Program {
    fn is_structure_type(&self, token: &Token) -> bool {
        self.structures.iter().any(|(name, _)| token.is(&name.text))
    }
}

fn encode_token(token: &Token) -> char {
    use TokenKind::*;
    match token.kind {
        Word => match UpperCaseWord::new(token.text).bytes() {
            b"INTEGER" | b"FLOAT" | b"STRING" => 't',
            b"BYVAL" => 'y',
            b"BYREF" => 'r',
            b"PRESERVE" => 'p',
            b"LENGTH" => 'h',
            b"IS" => 'i',
            b"@" | b"?" => '?',
            _ => 'n',
        },
        Integer | Float | BitPattern => '0',
        String => 's',
        Open | Close | Comma | Semicolon | Hash | Dot | Power | Multiply | Divide
        | IntegerDivide | Plus | Minus | Less | Greater | Equal => char::from(token.text[0]),
        ShiftLeft => 'L',
        ShiftRight => 'R',
        ShiftRightSigned => 'S',
        LessOrEqual => 'l',
        GreaterOrEqual => 'g',
        NotEqual => '~',
        Mod => 'M',
        And => 'A',
        Or => 'O',
        Xor => 'X',
        Not => 'N',
        Inv => 'I',
        As => 'a',
        For => 'F',
        Gosub => 'B',
        Goto => 'G',
        Step => 'P',
        Then => 'H',
        To => 'T',
        Until => 'U',
        While => 'W',
        Else => 'K',
        Colon | Comment | Stray => '?',
    }
}
