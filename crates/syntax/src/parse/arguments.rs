//! Parses argument lists and subscripts.

use std::rc::Rc;

use super::{Children, Pair, ParseResult, Rule, StatementParser};
use crate::ast::{Argument, ArgumentValue, Span};
use crate::ignored::IgnoreReason;
use crate::lexer::{self, Token, TokenKind, strip_quotes};

impl StatementParser<'_> {
    /// Parses the arguments of a builtin, or the items of DATA.
    pub(super) fn parse_arguments(&self, list: Pair) -> Vec<Argument> {
        iterate_items(list).map(|item| self.parse_argument(item)).collect()
    }

    /// Parses subscripts or the arguments of a SUB or FUNCTION, which are always evaluated.
    pub(super) fn parse_plain_arguments(&self, list: Pair) -> Vec<Argument> {
        let parse = |item: Pair| {
            let start = item.token_range().start;
            match self.parse_argument_as_expr(item) {
                argument if argument.hash => {
                    let value = ArgumentValue::Unparsed(self.expected_operand(start));
                    Argument { value, ..argument }
                }
                argument => argument,
            }
        };
        iterate_items(list).map(parse).collect()
    }

    /// Consumes the children of `sub_arguments`, which starts at token `start`.
    pub(super) fn parse_sub_arguments(
        &self,
        children: &mut Children,
        start: usize,
    ) -> Vec<Argument> {
        let list = children.take_required();
        let (range, span) = (list.token_range(), self.span(&list));
        let checked =
            self.check_list_is_closed(children, start).and_then(|()| self.check_brackets(range));
        // The firmware looks for the SUB before it reads the list, so this error is deferred.
        if let Err(error) = checked {
            let value = ArgumentValue::Unparsed(error);
            return vec![Argument { value, ..omitted_argument(false, span) }];
        }
        let arguments = self.parse_plain_arguments(list);
        self.ignore_optional(children, Rule::after_arguments, IgnoreReason::AfterBracketedList);
        arguments
    }

    /// Fails if the next of `children` marks the bracket at token `open_index` as unclosed.
    pub(super) fn check_list_is_closed(
        &self,
        children: &mut Children,
        open_index: usize,
    ) -> ParseResult<()> {
        if !children.consume(Rule::unclosed) {
            return Ok(());
        }
        self.check_brackets(open_index + 1..self.symbols.len())?;
        Err(self.unclosed_bracket("Syntax", open_index))
    }

    /// Parses an argument that may be read as text. It is `Unparsed` unless it is an expression.
    pub(super) fn parse_argument(&self, pair: Pair) -> Argument {
        let range = pair.token_range();
        let argument = self.parse_argument_as_expr(pair);
        let ArgumentValue::Expr(expr) = &argument.value else { return argument };
        let Some(error) = expr.find_error() else { return argument };
        self.context.ignored_text.borrow_mut().retain(|text| text.span.end <= argument.span.start);
        let error = self.check_brackets(range).err().unwrap_or_else(|| error.clone());
        Argument { value: ArgumentValue::Unparsed(error), ..argument }
    }

    fn parse_argument_as_expr(&self, pair: Pair) -> Argument {
        let span = self.span(&pair);
        let mut children = Children::from_pair(pair);
        let hash = children.consume(Rule::hash);
        let Some(content) = children.next() else { return omitted_argument(hash, span) };
        let span = self.span(&content);
        let value = ArgumentValue::Expr(self.parse_expr(content));
        Argument { value, hash, text: self.normalize_text(span), span }
    }

    pub(super) fn normalize_text(&self, span: Span) -> Rc<[u8]> {
        let mut text = Vec::with_capacity(span.of(self.line).len());
        let mut previous: Option<Token> = None;
        for token in lexer::tokens_in(self.line, span) {
            if previous.is_some_and(|previous| previous.keeps_space_before(&token)) {
                text.push(b' ');
            }
            match token.kind {
                TokenKind::String => text.extend([b"\"", strip_quotes(token.text), b"\""].concat()),
                _ if self.keeps_case => text.extend(token.text),
                _ => text.extend(token.text.iter().map(u8::to_ascii_uppercase)),
            }
            previous = Some(token);
        }
        text.into()
    }
}

/// Returns the items of `list`. An empty list has none, rather than one that is omitted.
fn iterate_items(list: Pair) -> impl Iterator<Item = Pair> {
    let is_empty = list.token_range().is_empty();
    Children::from_pair(list).filter(move |_| !is_empty)
}

pub(super) fn omitted_argument(hash: bool, span: Span) -> Argument {
    Argument { value: ArgumentValue::Omitted, hash, text: Rc::default(), span }
}
