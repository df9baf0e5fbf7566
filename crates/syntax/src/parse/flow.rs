//! Parses conditions, loops and jumps.

use super::expression::{RESERVED_WORDS, parse_name_at};
use super::{Children, Pair, ParseResult, Rule, StatementParser};
use crate::ast::{CaseItem, Expr, LoopTest, Stmt, SyntaxError, Target};
use crate::ignored::IgnoreReason;
use crate::lexer::{TokenKind, normalize_name};

impl StatementParser<'_> {
    pub(super) fn parse_condition(&self) -> ParseResult<Expr> {
        let mut children = self.match_rule_or(Rule::condition, "IF without THEN")?;
        Ok(self.parse_expr(children.take_required()))
    }

    pub(super) fn parse_else_if(&self) -> ParseResult<Stmt> {
        match self.token_kinds.find('H').map(|then| then + 1..self.symbols.len()) {
            None => Err(self
                .error_at("IF without THEN", self.symbols.len())
                .with_hint("ELSEIF needs THEN")),
            Some(rest) if !rest.is_empty() => {
                Err(SyntaxError::new("Unexpected text", self.span_of(rest))
                    .with_hint("put a colon or a new line after the THEN of an ELSEIF"))
            }
            Some(_) => self.parse_condition().map(Stmt::ElseIf),
        }
    }

    pub(super) fn parse_case(&self) -> ParseResult<Stmt> {
        let items = self.match_rule(Rule::case)?.map(|pair| self.parse_case_item(pair));
        Ok(Stmt::Case(items.collect()))
    }

    fn parse_case_item(&self, pair: Pair) -> CaseItem {
        match pair.rule() {
            Rule::comparison => CaseItem::Is(self.parse_comparison(pair)),
            Rule::invalid_is => {
                let error = self.error_at("Syntax", pair.token_range().start + 1);
                CaseItem::Value(Expr::invalid(None, error.with_hint("an operator must follow IS")))
            }
            Rule::unexpected => {
                CaseItem::Value(Expr::invalid(None, self.unexpected_text(pair.token_range())))
            }
            _ => {
                let mut children = Children::from_pair(pair);
                let first = self.parse_expr(children.take_required());
                match self.parse_optional_expr(&mut children) {
                    Some(last) => CaseItem::Range(first, last),
                    None => CaseItem::Value(first),
                }
            }
        }
    }

    pub(super) fn parse_for_loop(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule_or(Rule::for_loop, "FOR with misplaced = or TO")?;
        let counter = self.parse_reference(children.take_required())?;
        self.ignore_optional(&mut children, Rule::after_counter, IgnoreReason::AfterVariable);
        let start = self.parse_expr(children.take_required());
        let limit = self.parse_expr(children.take_required());
        let step = self.parse_optional_expr(&mut children);
        match children.take_if(Rule::unexpected) {
            Some(rest) => Err(self.error_at("Syntax", rest.token_range().start)),
            None => Ok(Stmt::For { counter, start, limit, step }),
        }
    }

    pub(super) fn parse_loop_test(&self, rule: Rule) -> ParseResult<Option<LoopTest>> {
        let mut children = self.match_rule(rule)?;
        self.ignore_optional(&mut children, Rule::before_test, IgnoreReason::AfterKeyword);
        let test = if children.consume(Rule::until) { LoopTest::Until } else { LoopTest::While };
        let condition = self.parse_optional_expr(&mut children);
        match children.take_if(Rule::unexpected).map(|rest| rest.token_range()) {
            None => Ok(condition.map(test)),
            Some(_)
                if self.is_infix(0)
                    || self.is_kind(0, RESERVED_WORDS)
                    || self.is_kind(0, "fvNI") =>
            {
                Err(self.error_at("Syntax", 0))
            }
            Some(rest) => Err(self.unexpected_text(rest).with_hint("LOOP takes WHILE or UNTIL")),
        }
    }

    pub(super) fn parse_on(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::on)?;
        Ok(Stmt::On {
            selector: self.parse_expr(children.take_required()),
            gosub: children.consume(Rule::gosub),
            targets: children.parse_repeated(Rule::expr, |pair| Ok(self.parse_target(pair)))?,
        })
    }

    pub(super) fn parse_only_target(&self) -> ParseResult<Target> {
        Ok(self.parse_target(self.match_rule(Rule::only_expr)?.take_required()))
    }

    /// Parses an `expr` as a target. The firmware takes a leading name as a label and ignores the
    /// rest. Here an expression may start with a variable, unless a label has that name.
    pub(super) fn parse_target(&self, pair: Pair) -> Target {
        let range = pair.token_range();
        let is_label = !range.is_empty() && {
            let (first, second) = (self.symbols[range.start], range.start + 1);
            let continues =
                second < range.end && (self.is_infix(second) || self.is_kind(second, "("));
            let name = || normalize_name(first.span.of(self.line));
            first.kind == TokenKind::Word
                && !self.is_kind(range.start, "fv?")
                && (!continues || self.context.program.find_label(&name()).is_some())
        };
        if !is_label {
            return Target::Computed(self.parse_expr(pair));
        }
        self.ignore(range.start + 1..range.end, IgnoreReason::AfterLabel);
        match parse_name_at(self.line, self.symbols[range.start].span) {
            Ok(name) => Target::Label(name),
            Err(error) => {
                let error = SyntaxError { message: "Label too long".to_owned(), ..error };
                Target::Computed(Expr::invalid(None, error))
            }
        }
    }
}
