//! Parses PRINT, INPUT and LINE INPUT.

use super::expression::RESERVED_WORDS;
use super::{Children, Pair, ParseResult, Rule, StatementParser};
use crate::ast::{Expr, PrintItem, Stmt};
use crate::ignored::IgnoreReason;

impl StatementParser<'_> {
    fn parse_file(&self, children: &mut Children) -> Option<Expr> {
        let mut parts = Children::from_pair(children.take_if(Rule::file)?);
        let number = self.parse_expr(parts.take_required());
        self.ignore_optional(&mut parts, Rule::after_expr, IgnoreReason::AfterExpression);
        Some(number)
    }

    pub(super) fn parse_print(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::print)?;
        let file = self.parse_file(&mut children);
        Ok(Stmt::Print { file, items: children.map(|pair| self.parse_print_item(pair)).collect() })
    }

    fn parse_print_item(&self, pair: Pair) -> PrintItem {
        let index = pair.token_range().start;
        let error = match pair.rule() {
            Rule::comma => return PrintItem::Comma,
            Rule::semicolon => return PrintItem::Semicolon,
            Rule::printed => return PrintItem::Value(self.parse_expr(pair)),
            _ if self.is_kind(index, RESERVED_WORDS) => {
                self.error_at("Attempt to print reserved word", index)
            }
            _ => self.expected_operand(index),
        };
        PrintItem::Value(Expr::invalid(None, error))
    }

    pub(super) fn parse_input(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::input)?;
        let file = self.parse_file(&mut children);
        let prompt = children.take_if(Rule::open_expr).map(|pair| self.parse_expr(pair));
        self.ignore_optional(&mut children, Rule::after_variable, IgnoreReason::AfterVariable);
        let question = match prompt {
            Some(_) => children.take_required().rule() == Rule::semicolon,
            None => file.is_none(),
        };
        Ok(Stmt::Input { file, prompt, question, targets: self.parse_variables(&mut children)? })
    }

    pub(super) fn parse_line_input(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::line_input)?;
        Ok(Stmt::LineInput {
            file: self.parse_file(&mut children),
            prompt: self.parse_optional_expr(&mut children),
            target: self.parse_variable(&mut children)?,
        })
    }
}
