//! Classifies the tokens of one line for syntax highlighting.

use crate::ast::Span;
use crate::head::Head;
use crate::keyword_table::BuiltinId;
use crate::keywords::Lookup;
use crate::lexer::{self, Token, TokenKind};
use crate::program::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A command, or a reserved word such as THEN or AND.
    Keyword,
    /// A builtin function or value.
    Function,
    Name,
    Number,
    String,
    Operator,
    Punctuation,
    Comment,
    Directive,
    /// Bytes that are invalid outside a string.
    Invalid,
}

impl Program {
    /// The tokens of any `line` in order, classified as they would be in this program.
    /// Only white space lies between the spans.
    pub fn classify(&self, line: &[u8]) -> Vec<(Span, Class)> {
        let tokens: Vec<Token> = lexer::tokens(line).collect();
        let rest_of_line = |from: usize| tokens[from].span.to(Span::whole(line));
        if lexer::kind_at(&tokens, 0) == Some(TokenKind::Hash) {
            return vec![(rest_of_line(0), Class::Directive)];
        }
        let mut classes = Vec::with_capacity(tokens.len());
        let mut opens_statement = true;
        while let Some(token) = tokens.get(classes.len()) {
            let index = classes.len();
            let rest = &tokens[index..];
            if opens_statement && token.is("REM") {
                classes.push((rest_of_line(index), Class::Comment));
                break;
            }
            let command = if opens_statement { self.count_command_tokens(rest) } else { 0 };
            let (length, class) = match (command, self.keywords.find_function(rest)) {
                (1.., _) => (command, Class::Keyword),
                (0, Lookup::Builtin { tokens, .. }) => (tokens, Class::Function),
                (0, _) => (1, classify_token(token)),
            };
            classes.extend(rest[..length].iter().map(|token| match classify_token(token) {
                Class::Name | Class::Keyword => (token.span, class),
                other => (token.span, other),
            }));
            opens_statement =
                matches!(token.kind, TokenKind::Colon | TokenKind::Then | TokenKind::Else)
                    || (index == 0 && token.kind == TokenKind::Integer);
        }
        classes
    }

    /// Returns the builtin that `tokens` start with in this program, and the number of tokens in its
    /// keyword. `is_statement` is whether they start a statement, rather than an operand.
    pub fn find_builtin(&self, tokens: &[Token], is_statement: bool) -> Option<(BuiltinId, usize)> {
        let lookup = match tokens {
            [] => return None,
            _ if !is_statement => self.keywords.find_function(tokens),
            _ if Head::from_tokens(tokens).0 == Head::Plain => self.keywords.find_statement(tokens),
            _ => return None,
        };
        match lookup {
            Lookup::Builtin { id, tokens, .. } => Some((id, tokens)),
            Lookup::UnknownForm | Lookup::Name => None,
        }
    }

    /// Returns the number of leading `tokens` that form a command's keyword.
    fn count_command_tokens(&self, tokens: &[Token]) -> usize {
        let ends = |token: &Token| matches!(token.kind, TokenKind::Colon | TokenKind::Comment);
        let statement = &tokens[..tokens.iter().position(ends).unwrap_or(tokens.len())];
        if statement.is_empty() {
            return 0;
        }
        match (Head::from_tokens(statement), self.keywords.find_statement(statement)) {
            ((Head::Plain, _), Lookup::Builtin { tokens, .. }) => tokens,
            ((Head::Plain, _), Lookup::UnknownForm) => 1,
            ((_, words), _) => words,
        }
    }
}

fn classify_token(token: &Token) -> Class {
    use TokenKind::*;
    match token.kind {
        Word => Class::Name,
        Integer | Float | BitPattern => Class::Number,
        String => Class::String,
        Open | Close | Comma | Semicolon | Colon | Hash | Dot => Class::Punctuation,
        Comment => Class::Comment,
        Stray => Class::Invalid,
        kind if kind.is_symbolic_operator() => Class::Operator,
        _ => Class::Keyword,
    }
}
