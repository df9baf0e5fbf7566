//! Parses the statements that have no head: builtins, assignments and SUB calls.

use super::arguments::omitted_argument;
use super::encoding::{Delimiters, Symbol};
use super::expression::parse_name_at;
use super::{Context, ParseResult, Rule, StatementParser, error};
use crate::ast::{Argument, ArgumentValue, BuiltinCall, Stmt, SyntaxError};
use crate::keyword_table::Form;
use crate::keywords::Lookup;
use crate::lexer::{Token, TokenKind, find_confusable, is_assignment, span_of};

pub(super) fn parse_headless_statement(context: &Context, tokens: &[Token]) -> ParseResult<Stmt> {
    let (keywords, line) = (&context.program.keywords, context.line);
    let parse_after = |skipped| StatementParser::new(context, tokens, skipped, Delimiters::COMMA);
    let first = &tokens[0];
    match keywords.find_statement(tokens) {
        Lookup::Builtin { id, form, bracketed, tokens: length } => {
            let arguments = match (form, bracketed) {
                (Form::Assignment, _) => {
                    parse_after(length)?.parse_assigned_arguments(bracketed)?
                }
                (_, true) => parse_after(1)?.parse_legacy_arguments()?,
                (_, false) => StatementParser::new(context, tokens, length, Delimiters::Command)?
                    .parse_command_arguments()?,
            };
            Ok(Stmt::Command(BuiltinCall { id, arguments }))
        }
        Lookup::UnknownForm => {
            Err(error::unknown_form(line, first.span, tokens.get(1).map(|token| token.span)))
        }
        Lookup::Name if is_assignment(tokens) => {
            // The firmware does not look for functions in a statement's first word, so
            // `INKEY$ = ""` quietly makes a variable.
            let mut parser = parse_after(1)?;
            parser.token_kinds.insert(0, 'n');
            parser.symbols.insert(0, Symbol { kind: first.kind, span: first.span, builtin: None });
            parser.parse_assignment()
        }
        Lookup::Name => {
            check_sub_name(line, tokens)?;
            let parser = parse_after(1)?;
            let arguments =
                parser.parse_sub_arguments(&mut parser.match_rule(Rule::sub_arguments)?, 0);
            Ok(Stmt::CallSub { name: parse_name_at(line, first.span)?, arguments })
        }
    }
}

/// Fails unless the statement `tokens` starts with a word, which may then name a SUB.
fn check_sub_name(line: &[u8], tokens: &[Token]) -> ParseResult<()> {
    let Token { text: &[first_byte, ..], kind, span } = tokens[0] else { return Ok(()) };
    let message = || format!("Invalid character: {}", char::from(first_byte));
    // A pasted no-break space would otherwise make `x = 1` a call to an unknown SUB.
    let confusable = tokens.iter().take(2).find(|token| find_confusable(token.text).is_some());
    match confusable {
        Some(token) => Err(error::invalid_character(message(), line, token.span)),
        None if kind == TokenKind::Stray => Err(error::invalid_character(message(), line, span)),
        None if first_byte.is_ascii_alphabetic() || first_byte == b'_' => Ok(()),
        None => Err(SyntaxError::new(message(), span_of(tokens))
            .with_hint("a statement starts with a command or a name")),
    }
}

impl StatementParser<'_> {
    pub(super) fn parse_assignment(&self) -> ParseResult<Stmt> {
        let message = if self.token_kinds.contains('=') { "Syntax" } else { "Unknown command" };
        let mut children = self.match_rule_or(Rule::assignment, message)?;
        let target = self.parse_reference(children.take_required())?;
        let mut value = self.parse_expr(children.take_required());
        if let Some(rest) = children.take_if(Rule::unexpected) {
            value = value.followed_by(self.unexpected_text(rest.token_range()));
        }
        Ok(Stmt::Assign { target, value })
    }

    fn parse_command_arguments(&self) -> ParseResult<Vec<Argument>> {
        if self.token_kinds.is_empty() {
            return Ok(Vec::new());
        }
        let mut children = self.match_rule(Rule::command)?;
        let mut arguments =
            children.parse_repeated(Rule::argument, |pair| Ok(self.parse_argument(pair)))?;
        if let Some(semicolon) = children.take_if(Rule::semicolon) {
            let span = self.span(&semicolon);
            let value = ArgumentValue::Unparsed(SyntaxError::new("Expression syntax", span));
            arguments.push(Argument { value, hash: false, text: self.normalize_text(span), span });
        }
        Ok(arguments)
    }

    /// Returns the arguments of a builtin assignment, with the assigned value first.
    fn parse_assigned_arguments(&self, bracketed: bool) -> ParseResult<Vec<Argument>> {
        let rule = if bracketed { Rule::bracket_assignment } else { Rule::builtin_assignment };
        let mut children = self.match_rule(rule)?;
        let mut arguments = children
            .take_if(Rule::arguments)
            .map_or_else(Vec::new, |list| self.parse_arguments(list));
        arguments.insert(0, self.parse_argument(children.take_required()));
        Ok(arguments)
    }

    fn parse_legacy_arguments(&self) -> ParseResult<Vec<Argument>> {
        let mut children = self.match_rule(Rule::legacy_drawing)?;
        let start =
            children.take_if(Rule::no_point).map(|pair| omitted_argument(false, self.span(&pair)));
        let mut arguments = start.map_or_else(Vec::new, |omitted| vec![omitted; 2]);
        while let Some(list) = children.take_if(Rule::arguments) {
            arguments.extend(self.parse_arguments(list));
        }
        Ok(arguments)
    }
}
