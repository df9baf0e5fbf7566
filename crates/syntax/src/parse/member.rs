//! Parses one line of a TYPE block. The loader reads it, so its sizes are literals.

use super::encoding::Delimiters;
use super::{Children, Context, Pair, ParseResult, Rule, StatementParser};
use crate::ast::{Declaration, Expr, ExprKind, SyntaxError, Type, TypeName};
use crate::head::Head;
use crate::lexer::Token;

const INVALID_MEMBER: &str = "Invalid member definition in TYPE";
const MEMBER_HINT: &str = "a member is declared as `name AS type`";

pub(crate) fn parse_member(context: &Context, tokens: &[Token]) -> ParseResult<Declaration> {
    // Only AS delimits, so whatever follows the type is ignored, including a comma.
    let parser = StatementParser::new(context, tokens, 0, Delimiters::Outer("a"))?;
    parser.parse_member().map_err(|error| match Head::from_tokens(tokens).0 {
        Head::Plain if !context.program.keyword_table().is_command_word(tokens[0].text) => error,
        _ => SyntaxError::new("Invalid statement inside TYPE block", tokens[0].span)
            .with_hint(MEMBER_HINT),
    })
}

impl StatementParser<'_> {
    fn parse_member(&self) -> ParseResult<Declaration> {
        let declaration = self.match_rule_or(Rule::member, INVALID_MEMBER)?.take_required();
        let mut children = Children::from_pair(declaration);
        let name = self.parse_name(children.take_required())?;
        let bounds = self.parse_bounds(&mut children)?;
        if let Some(bound) =
            bounds.iter().find(|bound| !matches!(bound.kind, ExprKind::Integer(1..)))
        {
            return Err(SyntaxError::new("Dimensions", bound.span)
                .with_hint("a bound in a TYPE block is a positive integer literal"));
        }
        let leading_length = children.take_if(Rule::length);
        let type_name = match children.take_if(Rule::as_type) {
            Some(as_type) => Some(self.parse_member_type(as_type)?),
            None if name.suffix.is_some() => None,
            None => return Err(SyntaxError::new(INVALID_MEMBER, name.span).with_hint(MEMBER_HINT)),
        };
        let length = children.take_if(Rule::length).or(leading_length);
        let length = length.map(|pair| self.parse_member_length(&pair));
        Ok(Declaration { name, bounds, length, type_name, initial: None })
    }

    fn parse_member_type(&self, as_type: Pair) -> ParseResult<TypeName> {
        let (span, is_defined) =
            (self.span(&as_type), self.is_kind(as_type.token_range().start + 1, "tu"));
        match self.parse_as_type(as_type) {
            Ok(type_name) if is_defined => Ok(type_name),
            Ok(TypeName::Structure(name)) if &*name.text == "INT" => {
                Ok(TypeName::Basic(Type::Integer))
            }
            _ => Err(SyntaxError::new("Unknown type in TYPE definition", span)
                .with_hint("the types are INTEGER, FLOAT, STRING and each earlier TYPE")),
        }
    }

    /// Returns the integer literal after LENGTH, clamped to 1..=255. Any other text counts as 1.
    fn parse_member_length(&self, length: &Pair) -> Expr {
        let span = self.span(length);
        let text = self.symbols.get(length.token_range().start + 1).map(|s| s.span.of(self.line));
        let digits = text.unwrap_or_default().iter().take_while(|byte| byte.is_ascii_digit());
        let value = digits.fold(0, |value, digit| (value * 10 + i64::from(digit - b'0')).min(255));
        Expr { kind: ExprKind::Integer(value.max(1)), span }
    }
}
