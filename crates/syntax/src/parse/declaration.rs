//! Parses DIM, LOCAL, STATIC, REDIM, CONST, ERASE and routine headers.

use super::expression::RESERVED_WORDS;
use super::{Children, Pair, ParseResult, Rule, StatementParser};
use crate::ast::{
    Declaration, Expr, ExprKind, Header, Initial, Name, Parameter, Passing, Stmt, Storage,
    SyntaxError, Type, TypeName,
};
use crate::ignored::IgnoreReason;
use crate::lexer::is_name_byte;

impl StatementParser<'_> {
    pub(super) fn parse_declare(&self, storage: Storage) -> ParseResult<Stmt> {
        self.parse_declarations(storage, self.match_rule(Rule::declarations)?)
    }

    pub(super) fn parse_redim(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::redim)?;
        self.parse_declarations(
            Storage::Redim { preserve: children.consume(Rule::preserve) },
            children,
        )
    }

    fn parse_declarations(&self, storage: Storage, mut children: Children) -> ParseResult<Stmt> {
        let word =
            children.take_if(Rule::basic_type).or_else(|| children.take_if(Rule::structure_type));
        let shared = word.map(|word| self.parse_type_word(word)).transpose()?;
        let items = children.parse_repeated(Rule::declaration, |item| {
            self.parse_declaration(item, shared.as_ref())
        })?;
        Ok(Stmt::Declare { storage, items })
    }

    /// `shared` is the type word that opens the list.
    fn parse_declaration(&self, pair: Pair, shared: Option<&TypeName>) -> ParseResult<Declaration> {
        let span = self.span(&pair);
        let mut children = Children::from_pair(pair);
        let name = self.parse_name(children.take_required())?;
        let bounds = self.parse_bounds(&mut children)?;
        let qualifier =
            children.take_if(Rule::length).or_else(|| children.take_if(Rule::qualifier));
        let as_type = children.take_if(Rule::as_type);
        if as_type.is_some() && shared.is_some() {
            return Err(SyntaxError::new("Type specified twice", span));
        }
        let own = as_type.map(|pair| self.parse_as_type(pair)).transpose()?;
        let type_name = own.or(shared.cloned());
        let stated_type = type_name.clone().or(name.suffix.map(TypeName::Basic));
        let length = qualifier.and_then(|pair| self.parse_qualifier(pair, stated_type.as_ref()));
        self.ignore_optional(&mut children, Rule::length, IgnoreReason::AfterType);
        self.ignore_optional(&mut children, Rule::after_type, IgnoreReason::AfterType);
        let initial = children.next().map(|pair| match type_name {
            Some(TypeName::Structure(_)) => self.parse_structure_initial(pair),
            _ if !bounds.is_empty() && pair.rule() == Rule::list => {
                self.parse_initial_list(pair, stated_type.as_ref())
            }
            _ => Initial::One(self.parse_initial_value(pair)),
        });
        if let Some(rest) = children.take_if(Rule::after_initial).map(|pair| pair.token_range()) {
            let is_checked = matches!(initial, Some(Initial::One(_)))
                && stated_type != Some(TypeName::Basic(Type::String))
                && !self.is_kind(rest.start, "]");
            let reason = if is_checked {
                IgnoreReason::AfterNumericValue
            } else {
                IgnoreReason::AfterInitialValue
            };
            self.ignore(rest, reason);
        }
        Ok(Declaration { name, bounds, length, type_name, initial })
    }

    /// Consumes `bounds`, if it comes next in `children`.
    pub(super) fn parse_bounds(&self, children: &mut Children) -> ParseResult<Vec<Expr>> {
        let Some(list) = children.take_if(Rule::bounds) else { return Ok(Vec::new()) };
        let range = list.token_range();
        if self.is_kind(range.start + 1, ",)") || self.is_kind(range.end - 2, ",") {
            return Err(SyntaxError::new("Dimensions", self.span(&list))
                .with_hint("an upper bound is missing"));
        }
        Ok(self.parse_exprs(list))
    }

    /// Returns the LENGTH in a `length` or `qualifier`, of which only a string's is read.
    /// `stated_type` is `None` if OPTION DEFAULT selects the type.
    fn parse_qualifier(&self, pair: Pair, stated_type: Option<&TypeName>) -> Option<Expr> {
        let range = pair.token_range();
        let is_string = stated_type == Some(&TypeName::Basic(Type::String));
        if pair.rule() == Rule::qualifier {
            if is_string && !self.is_kind(range.start, RESERVED_WORDS) {
                return Some(Expr::invalid(None, self.unexpected_text(range)));
            }
            self.ignore(range, IgnoreReason::AfterDeclaredName);
            return None;
        }
        let length = self.parse_expr(Children::from_pair(pair).take_required());
        if !is_string {
            self.ignore(range, IgnoreReason::LengthOfNumber);
        }
        (is_string || stated_type.is_none() && length.find_error().is_none()).then_some(length)
    }

    /// Parses an array's `list`. The firmware does not check the end of a string expression, so
    /// text after one ends the list.
    fn parse_initial_list(&self, list: Pair, stated_type: Option<&TypeName>) -> Initial {
        let message = match stated_type {
            Some(TypeName::Basic(Type::String)) => "Number of initialising values",
            _ => "Expression syntax",
        };
        let parse_value = |pair| self.parse_expr_or(pair, message);
        Initial::List(Children::from_pair(list).map(parse_value).collect())
    }

    /// Besides the firmware's list, accepts a structure to copy.
    fn parse_structure_initial(&self, pair: Pair) -> Initial {
        if pair.rule() == Rule::list {
            return Initial::List(self.parse_exprs(pair));
        }
        let start = pair.token_range().start;
        Initial::One(match self.parse_expr(pair) {
            value @ Expr { kind: ExprKind::Reference(_), .. } => value,
            _ => {
                let error = self.error_at("Expected '(' for structure initialisation", start);
                Expr::invalid(None, error.with_hint("put the members' values in brackets"))
            }
        })
    }

    /// Parses an initialiser that has to be a single value.
    fn parse_initial_value(&self, pair: Pair) -> Expr {
        if pair.rule() != Rule::list {
            let (start, value) = (pair.token_range().start, self.parse_expr(pair));
            return match value.kind {
                ExprKind::MissingOperand => {
                    Expr::invalid(None, self.error_at("Expression syntax", start))
                }
                _ => value,
            };
        }
        let (span, mut values) = (self.span(&pair), self.parse_exprs(pair));
        let first = values.swap_remove(0);
        let error = SyntaxError::new("No closing bracket", span);
        match first.kind {
            _ if !values.is_empty() => {
                Expr::invalid(Some(first), error.with_hint("only an array takes a list of values"))
            }
            ExprKind::Invalid(invalid) if invalid.is_type_checked => Expr::invalid(
                invalid.evaluated,
                SyntaxError { message: error.message, ..invalid.error },
            ),
            _ => Expr { kind: ExprKind::Bracketed(Box::new(first)), span },
        }
    }

    fn parse_exprs(&self, pair: Pair) -> Vec<Expr> {
        Children::from_pair(pair).map(|pair| self.parse_expr(pair)).collect()
    }

    pub(super) fn parse_as_type(&self, as_type: Pair) -> ParseResult<TypeName> {
        self.parse_type_word(Children::from_pair(as_type).take_required())
    }

    fn parse_type_word(&self, word: Pair) -> ParseResult<TypeName> {
        self.check_is_present(&word, "Variable type")?;
        match word.rule() {
            Rule::basic_type => Ok(TypeName::Basic(self.parse_basic_type(&word))),
            _ => self.parse_name(word).map(TypeName::Structure),
        }
    }

    fn parse_basic_type(&self, word: &Pair) -> Type {
        match self.span(word).of(self.line)[0].to_ascii_uppercase() {
            b'I' => Type::Integer,
            b'F' => Type::Float,
            _ => Type::String,
        }
    }

    pub(super) fn parse_constants(&self) -> ParseResult<Stmt> {
        self.match_rule(Rule::constants)?
            .parse_repeated(Rule::constant, |pair| self.parse_constant(pair))
            .map(Stmt::Const)
    }

    fn parse_constant(&self, pair: Pair) -> ParseResult<(Name, Expr)> {
        let mut children = Children::from_pair(pair);
        let name = self.parse_name(children.take_required())?;
        if !self.parse_bounds(&mut children)?.is_empty() {
            return Err(SyntaxError::new("Invalid constant", name.span)
                .with_hint("a constant cannot be an array"));
        }
        Ok((name, self.parse_expr(children.take_required())))
    }

    pub(super) fn parse_erase(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule_or(Rule::erase, "Argument count")?;
        let names = children.by_ref().filter_map(|pair| match pair.rule() {
            Rule::name => Some(self.parse_name(pair)),
            Rule::trailing => Some(Err(self.unknown_variable(&pair))),
            _ => {
                self.ignore(pair.token_range(), IgnoreReason::AfterVariable);
                None
            }
        });
        names.collect::<ParseResult<_>>().map(Stmt::Erase)
    }

    /// Returns the error for an `item` of ERASE that is not a name.
    fn unknown_variable(&self, item: &Pair) -> SyntaxError {
        let text = self.normalize_text(self.span(item));
        let length = text.iter().rposition(|&byte| is_name_byte(byte)).map_or(0, |last| last + 1);
        let message = format!("Cannot find {}", String::from_utf8_lossy(&text[..length]));
        SyntaxError::new(message, self.span(item)).with_hint("ERASE takes a list of names")
    }

    /// The parser's tokens are those after the routine's `name`.
    pub(super) fn parse_header(&self, name: Name) -> ParseResult<Header> {
        let mut children = self.match_rule(Rule::header).map_err(|error| {
            // The firmware reports only an inner bracket as unclosed.
            let inner = self.check_brackets(1.min(self.symbols.len())..self.symbols.len());
            inner.err().unwrap_or(SyntaxError { message: "Syntax".to_owned(), ..error })
        })?;
        let parameters =
            children.parse_repeated(Rule::parameter, |pair| self.parse_parameter(pair))?;
        let result = children.parse_optional(Rule::as_type, |pair| self.parse_as_type(pair))?;
        let is_number = matches!(result, Some(TypeName::Basic(Type::Float | Type::Integer)));
        let bounds = if is_number { children.take_if(Rule::bounds) } else { None };
        let result_bounds = bounds.map_or_else(Vec::new, |list| self.parse_exprs(list));
        self.ignore_optional(&mut children, Rule::bounds, IgnoreReason::AfterType);
        self.ignore_optional(&mut children, Rule::after_header, IgnoreReason::AfterBracketedList);
        Ok(Header { name, parameters, result, result_bounds })
    }

    fn parse_parameter(&self, pair: Pair) -> ParseResult<Parameter> {
        let range = pair.token_range();
        if range.is_empty() {
            let is_inner = range.start > 0
                && self.is_kind(range.start - 1, ",")
                && self.is_kind(range.start, ",");
            let message = if is_inner { "Variable name" } else { "Argument list" };
            return Err(self.error_at(message, range.start).with_hint("a parameter is missing"));
        }
        let mut children = Children::from_pair(pair);
        let passing = if children.consume(Rule::by_value) {
            Passing::ByValue
        } else if children.consume(Rule::by_reference) {
            Passing::ByReference
        } else {
            Passing::Automatic
        };
        let parameter = Parameter {
            passing,
            name: self.parse_name(children.take_required())?,
            is_array: children.consume(Rule::array),
            type_name: children.parse_optional(Rule::as_type, |pair| self.parse_as_type(pair))?,
        };
        let Some(rest) = children.next().map(|pair| pair.token_range()) else {
            return Ok(parameter);
        };
        let is_string = parameter.name.suffix == Some(Type::String);
        let reason = match parameter.type_name {
            _ if self.is_kind(rest.start, "=") => IgnoreReason::DefaultValue,
            Some(_) => IgnoreReason::AfterType,
            None if is_string && !self.is_kind(rest.start, "hKUW") => {
                return Err(self.unexpected_text(rest));
            }
            None => IgnoreReason::AfterDeclaredName,
        };
        self.ignore(rest, reason);
        Ok(parameter)
    }
}
