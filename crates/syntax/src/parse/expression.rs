//! Parses expressions and references. A syntax error becomes an [`ExprKind::Invalid`] node at the
//! point where the firmware's evaluation would stop.

use super::{Children, Pair, ParseResult, Rule, StatementParser, error, literal};
use crate::ast::{
    BuiltinCall, Expr, ExprKind, Name, Operator, Prefix, Reference, Span, SyntaxError,
};
use crate::ignored::IgnoreReason;
use crate::lexer::{TokenKind, split_suffix, strip_quotes};
use crate::limits::MAX_NAME_BYTES;

/// The encodings of the reserved words that are not delimiters.
pub(super) const RESERVED_WORDS: &str = "KUW";

/// Lowest precedence first. Every operator is left-associative, and a prefix binds tighter than
/// `^`.
const PRECEDENCE: [Rule; 8] = [
    Rule::logic,
    Rule::equal,
    Rule::ordering,
    Rule::shift,
    Rule::negation,
    Rule::sum,
    Rule::product,
    Rule::power,
];

impl StatementParser<'_> {
    /// Parses an `expr`, or another rule that has its operations and then any remaining text.
    pub(super) fn parse_expr(&self, pair: Pair) -> Expr {
        self.parse_expr_or(pair, "Expression syntax")
    }

    /// Parses as [`Self::parse_expr`] does. Remaining text is the error `message`.
    pub(super) fn parse_expr_or(&self, pair: Pair, message: &str) -> Expr {
        let mut children = Children::from_pair(pair);
        let expr = self.parse_operations(&mut children, &PRECEDENCE);
        self.ignore_optional(&mut children, Rule::after_expr, IgnoreReason::AfterExpression);
        let Some(trailing) = children.next() else { return expr };
        let error = self.error_at(message, trailing.token_range().start);
        match expr.kind {
            ExprKind::MissingOperand => Expr::invalid(None, error),
            _ => expr.followed_by(error),
        }
    }

    pub(super) fn parse_only_expr(&self) -> ParseResult<Expr> {
        Ok(self.parse_expr(self.match_rule(Rule::only_expr)?.take_required()))
    }

    pub(super) fn parse_optional_expr(&self, children: &mut Children) -> Option<Expr> {
        children.take_if(Rule::expr).map(|pair| self.parse_expr(pair))
    }

    /// Precedence climbing: consumes operands while they are joined by operators of `levels`.
    fn parse_operations(&self, children: &mut Children, levels: &[Rule]) -> Expr {
        let mut left = self.parse_operand(children);
        while let Some((operator, right)) = self.parse_operation(children, levels) {
            left = self.build_binary(left, &operator, right);
        }
        left
    }

    /// Consumes an operator of `levels` and its right operand, if one comes next.
    fn parse_operation(&self, children: &mut Children, levels: &[Rule]) -> Option<(Pair, Expr)> {
        let level = levels.iter().position(|&rule| children.next_rule() == Some(rule))?;
        let operator = children.take_required();
        let right = self.parse_operations(children, &levels[level + 1..]);
        if right.kind == ExprKind::MissingOperand {
            let index = operator.token_range().end;
            self.ignore(index..index + 1, IgnoreReason::MissingOperand);
        }
        Some((operator, right))
    }

    /// Parses a `comparison`: the operations that CASE applies to its selector.
    pub(super) fn parse_comparison(&self, pair: Pair) -> Vec<(Operator, Expr)> {
        let mut children = Children::from_pair(pair);
        std::iter::from_fn(|| self.parse_operation(&mut children, &PRECEDENCE))
            .filter_map(|(operator, right)| Some((self.parse_operator(&operator)?, right)))
            .collect()
    }

    fn build_binary(&self, left: Expr, operator_pair: &Pair, right: Expr) -> Expr {
        let index = operator_pair.token_range().start;
        let lacks_left_operand = left.kind == ExprKind::MissingOperand;
        let (span, operator) = (left.span.to(right.span), self.parse_operator(operator_pair));
        let operands = (Box::new(left), Box::new(right));
        // An invalid operation checks its operands' types first, as `=` does.
        let kind = match operator {
            Some(operator) if !lacks_left_operand => {
                return Expr { kind: ExprKind::Binary(operator, operands.0, operands.1), span };
            }
            _ => ExprKind::Binary(Operator::Equal, operands.0, operands.1),
        };
        let error = if lacks_left_operand {
            self.error_at("Invalid operator", index)
                .with_hint("a value is missing before this operator")
        } else {
            self.error_at("Syntax error", index)
        };
        Expr::invalid(Some(Expr { kind, span }), error)
    }

    fn parse_operand(&self, children: &mut Children) -> Expr {
        let pair = children.take_required();
        match pair.rule() {
            Rule::prefix => {
                let (prefix, operand) = (self.parse_prefix(&pair), self.parse_operand(children));
                let span = self.span(&pair).to(operand.span);
                match (prefix, &operand.kind) {
                    (Prefix::Plus, ExprKind::MissingOperand) => operand,
                    (_, ExprKind::MissingOperand) => {
                        let error = self.error_at("Expected a number", pair.token_range().end);
                        Expr::invalid(None, error)
                    }
                    _ => Expr { kind: ExprKind::Prefix(prefix, Box::new(operand)), span },
                }
            }
            // The firmware reads an operator or a reserved word as an operand that has no type.
            Rule::absent => match pair.token_range().start {
                index if self.is_infix(index) || self.is_kind(index, RESERVED_WORDS) => {
                    Expr { kind: ExprKind::MissingOperand, span: self.span(&pair) }
                }
                index => Expr::invalid(None, self.expected_operand(index)),
            },
            _ => self.parse_primary(pair).unwrap_or_else(|error| Expr::invalid(None, error)),
        }
    }

    pub(super) fn is_infix(&self, index: usize) -> bool {
        self.symbols.get(index).is_some_and(|symbol| symbol.kind.is_infix())
    }

    fn parse_primary(&self, pair: Pair) -> ParseResult<Expr> {
        let span = self.span(&pair);
        let kind = match pair.rule() {
            Rule::number => literal::parse_number(span.of(self.line)),
            Rule::string => ExprKind::String(strip_quotes(span.of(self.line)).to_vec()),
            Rule::reference if self.is_kind(pair.token_range().end, ".") => {
                return Err(self.error_at("Expected member name after '.'", pair.token_range().end));
            }
            Rule::reference => ExprKind::Reference(self.parse_reference(pair)?),
            Rule::bracketed => return Ok(self.parse_bracketed(pair)),
            _ => ExprKind::Builtin(self.parse_builtin(pair)?),
        };
        Ok(Expr { kind, span })
    }

    fn parse_bracketed(&self, pair: Pair) -> Expr {
        const MESSAGE: &str = "No closing bracket";
        let (span, open_index) = (self.span(&pair), pair.token_range().start);
        let mut children = Children::from_pair(pair);
        let inner = self.parse_expr(children.take_required());
        let error = match children.next().map(|rest| rest.token_range()) {
            None => return Expr { kind: ExprKind::Bracketed(Box::new(inner)), span },
            Some(rest) if rest.is_empty() => self.unclosed_bracket(MESSAGE, open_index),
            Some(rest) => self.error_at(MESSAGE, rest.start),
        };
        Expr::invalid(Some(inner), error)
    }

    fn parse_builtin(&self, pair: Pair) -> ParseResult<BuiltinCall> {
        let index = pair.token_range().start;
        self.check_brackets(pair.token_range())?;
        let Some(id) = self.symbols[index].builtin else {
            let next = self.symbols[index + 1].span;
            return Err(error::unknown_form(self.line, self.symbols[index].span, Some(next)));
        };
        let list = Children::from_pair(pair).find(|part| part.rule() == Rule::arguments);
        Ok(BuiltinCall {
            id,
            arguments: list.map_or_else(Vec::new, |list| self.parse_arguments(list)),
        })
    }

    fn parse_prefix(&self, pair: &Pair) -> Prefix {
        match self.symbol(pair).kind {
            TokenKind::Minus => Prefix::Minus,
            TokenKind::Plus => Prefix::Plus,
            TokenKind::Not => Prefix::Not,
            _ => Prefix::Inv,
        }
    }

    /// Returns `None` for NOT and INV.
    fn parse_operator(&self, pair: &Pair) -> Option<Operator> {
        Some(match self.symbol(pair).kind {
            TokenKind::Power => Operator::Power,
            TokenKind::Multiply => Operator::Multiply,
            TokenKind::Divide => Operator::Divide,
            TokenKind::IntegerDivide => Operator::IntegerDivide,
            TokenKind::Mod => Operator::Mod,
            TokenKind::Plus => Operator::Add,
            TokenKind::Minus => Operator::Subtract,
            TokenKind::ShiftLeft => Operator::ShiftLeft,
            TokenKind::ShiftRight => Operator::ShiftRight,
            TokenKind::ShiftRightSigned => Operator::ShiftRightSigned,
            TokenKind::Less => Operator::Less,
            TokenKind::Greater => Operator::Greater,
            TokenKind::LessOrEqual => Operator::LessOrEqual,
            TokenKind::GreaterOrEqual => Operator::GreaterOrEqual,
            TokenKind::NotEqual => Operator::NotEqual,
            TokenKind::Equal => Operator::Equal,
            TokenKind::And => Operator::And,
            TokenKind::Or => Operator::Or,
            TokenKind::Xor => Operator::Xor,
            _ => return None,
        })
    }

    /// Parses a `name`, or fails for the `absent` that stands for one.
    pub(super) fn parse_name(&self, pair: Pair) -> ParseResult<Name> {
        self.check_is_present(&pair, "Variable name")?;
        parse_name_at(self.line, self.span(&pair))
    }

    pub(super) fn check_is_present(&self, pair: &Pair, message: &str) -> ParseResult<()> {
        match pair.rule() {
            Rule::absent => Err(self.error_at(message, pair.token_range().start)),
            _ => Ok(()),
        }
    }

    /// Parses a `reference`, or fails for the `absent` that stands for one.
    pub(super) fn parse_reference(&self, pair: Pair) -> ParseResult<Reference> {
        self.check_is_present(&pair, "Variable name")?;
        let (span, start) = (self.span(&pair), pair.token_range().start);
        let mut children = Children::from_pair(pair);
        let name = self.parse_name(children.take_required())?;
        let arguments =
            children.take_if(Rule::arguments).map(|list| self.parse_plain_arguments(list));
        self.check_list_is_closed(&mut children, start + 1)?;
        let member = children.parse_optional(Rule::reference, |pair| self.parse_reference(pair))?;
        Ok(Reference { name, arguments, member: member.map(Box::new), span })
    }

    /// Consumes each `variable` that comes next in `children`.
    pub(super) fn parse_variables(&self, children: &mut Children) -> ParseResult<Vec<Reference>> {
        let mut variables = Vec::new();
        while matches!(children.next_rule(), Some(Rule::reference | Rule::absent)) {
            variables.push(self.parse_variable(children)?);
        }
        Ok(variables)
    }

    pub(super) fn parse_variable(&self, children: &mut Children) -> ParseResult<Reference> {
        let variable = self.parse_reference(children.take_required())?;
        self.ignore_optional(children, Rule::after_variable, IgnoreReason::AfterVariable);
        Ok(variable)
    }
}

pub(super) fn parse_name_at(line: &[u8], span: Span) -> ParseResult<Name> {
    let (name, suffix) = split_suffix(span.of(line));
    if name.len() > MAX_NAME_BYTES {
        return Err(SyntaxError::new("Variable name too long", span)
            .with_hint(format!("a name has at most {MAX_NAME_BYTES} characters")));
    }
    let mut upper = [0; MAX_NAME_BYTES];
    upper.iter_mut().zip(name).for_each(|(upper, byte)| *upper = byte.to_ascii_uppercase());
    Ok(Name { text: String::from_utf8_lossy(&upper[..name.len()]).into(), suffix, span })
}
