//! Parses one statement's tokens into its AST.
//!
//! The statement's head selects a rule of `grammar.pest`. The remaining tokens are encoded as a
//! string of token kinds ([`encoding`]), and the AST is built from the [`pairs`] that pest matches
//! in that string.

mod arguments;
mod command;
mod declaration;
mod encoding;
mod error;
mod expression;
mod flow;
mod input_output;
mod literal;
mod member;
mod pairs;
mod statement;

use std::cell::RefCell;
use std::ops::Range;

use crate::ast::{Expr, Span, SyntaxError};
use crate::ignored::{IgnoreReason, IgnoredText};
use crate::lexer::{Token, span_of};
use crate::program::Program;
use encoding::{Delimiters, Symbol};
use pairs::{Children, Pair};

pub(crate) use literal::parse_integer;
pub use literal::parse_number;
pub(crate) use member::parse_member;
pub(crate) use statement::parse_statement;

#[derive(pest_derive::Parser)]
#[grammar = "parse/grammar.pest"]
struct Grammar;

type ParseResult<T> = Result<T, SyntaxError>;

/// The inputs of a parse other than its tokens, and the ignored text that it finds.
pub(crate) struct Context<'a> {
    program: &'a Program,
    line: &'a [u8],
    ignored_text: RefCell<Vec<IgnoredText>>,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a Program, line: &'a [u8]) -> Self {
        Context { program, line, ignored_text: RefCell::default() }
    }

    pub fn into_ignored_text(self) -> Vec<IgnoredText> {
        self.ignored_text.into_inner()
    }
}

/// Parses `tokens` as one expression, and fails with its first syntax error.
pub(crate) fn parse_expression(context: &Context, tokens: &[Token]) -> ParseResult<Expr> {
    let expr = StatementParser::new(context, tokens, 0, Delimiters::NONE)?.parse_only_expr()?;
    expr.find_error().cloned().map_or(Ok(expr), Err)
}

/// Encoded tokens, and the methods that build an AST from them.
struct StatementParser<'a> {
    context: &'a Context<'a>,
    line: &'a [u8],
    token_kinds: String,
    symbols: Vec<Symbol>,
    /// The byte offset of the statement's end.
    end: u32,
    /// Whether the text of arguments keeps its letter case.
    keeps_case: bool,
}

impl<'a> StatementParser<'a> {
    /// Encodes `tokens` from index `skipped` on.
    fn new(
        context: &'a Context<'a>,
        tokens: &[Token],
        skipped: usize,
        delimiters: Delimiters,
    ) -> ParseResult<Self> {
        let depth = tokens[..skipped].iter().filter(|token| token.is("(")).count();
        let (token_kinds, symbols) =
            encoding::encode_tokens(context.program, &tokens[skipped..], delimiters, depth)?;
        let (line, end) = (context.line, span_of(tokens).end);
        Ok(StatementParser { context, line, token_kinds, symbols, end, keeps_case: false })
    }

    fn match_rule(&self, rule: Rule) -> ParseResult<Children> {
        self.match_rule_or(rule, "Syntax")
    }

    /// Returns the children of `rule`, or the error `message` if the tokens do not match it.
    fn match_rule_or(&self, rule: Rule, message: &str) -> ParseResult<Children> {
        pairs::parse(rule, &self.token_kinds).or_else(|index| {
            self.check_brackets(0..self.symbols.len())?;
            Err(self.error_at(message, index))
        })
    }

    /// Whether there is a token at `index`, and its encoding is one of `token_kinds`.
    fn is_kind(&self, index: usize, token_kinds: &str) -> bool {
        self.token_kinds
            .as_bytes()
            .get(index)
            .is_some_and(|kind| token_kinds.as_bytes().contains(kind))
    }

    /// Records that the tokens in `range`, if there are any, are ignored.
    fn ignore(&self, range: Range<usize>, reason: IgnoreReason) {
        if !range.is_empty() {
            let span = self.span_of(range);
            self.context.ignored_text.borrow_mut().push(IgnoredText { span, reason });
        }
    }

    /// Consumes the next of `children` as ignored text, if it matched `rule`.
    fn ignore_optional(&self, children: &mut Children, rule: Rule, reason: IgnoreReason) {
        if let Some(pair) = children.take_if(rule) {
            self.ignore(pair.token_range(), reason);
        }
    }

    fn symbol(&self, pair: &Pair) -> &Symbol {
        &self.symbols[pair.token_range().start]
    }

    fn span(&self, pair: &Pair) -> Span {
        self.span_of(pair.token_range())
    }

    /// Returns the source span of `range`. That of an empty range is empty, at the next symbol.
    fn span_of(&self, range: Range<usize>) -> Span {
        let start = self.symbols.get(range.start).map_or(self.end, |symbol| symbol.span.start);
        let end = self.symbols[range].last().map_or(start, |symbol| symbol.span.end);
        Span { start, end }
    }
}
