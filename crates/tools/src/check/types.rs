//! The type of an expression, where the source alone decides it.

use mmbasic_syntax::ast::{Expr, ExprKind, Name, Operator, Prefix, Reference, Type, TypeName};

use super::declarations::Declarations;
use super::nodes::get_builtin_name;
use super::outline::{Outline, Owner};

/// The builtin table does not record result types, so the common numeric functions are listed.
const FLOAT_FUNCTIONS: &[&str] = &[
    "ACOS", "ASIN", "ATAN2", "ATN", "COS", "DEG", "EXP", "LOG", "MAX", "MIN", "PI", "RAD", "RND",
    "SIN", "SQR", "TAN", "TIMER",
];
const INTEGER_FUNCTIONS: &[&str] =
    &["ASC", "CINT", "FIX", "INSTR", "INT", "LEN", "MM.HRES", "MM.VRES", "RGB", "SGN"];

/// The functions whose result is a number of either type.
const NUMERIC_FUNCTIONS: &[&str] = &["ABS", "VAL"];

/// The scope in which names are resolved.
#[derive(Clone, Copy)]
pub struct TypeContext<'a> {
    pub outline: &'a Outline<'a>,
    pub declarations: &'a Declarations,
    pub owner: Owner,
}

impl TypeContext<'_> {
    /// Returns `None` if the type of `expr` is unknown, or depends on a value.
    pub fn infer_type(self, expr: &Expr) -> Option<Type> {
        match &expr.kind {
            ExprKind::Integer(_) | ExprKind::Prefix(Prefix::Inv, _) => Some(Type::Integer),
            ExprKind::Float(_) => Some(Type::Float),
            ExprKind::String(_) => Some(Type::String),
            ExprKind::Bracketed(inner) | ExprKind::Prefix(_, inner) => self.infer_type(inner),
            ExprKind::Reference(reference) => self.infer_reference_type(reference),
            ExprKind::Builtin(call) => match get_builtin_name(call.id) {
                name if FLOAT_FUNCTIONS.contains(&name) => Some(Type::Float),
                name if INTEGER_FUNCTIONS.contains(&name) => Some(Type::Integer),
                name => name.ends_with('$').then_some(Type::String),
            },
            ExprKind::Binary(operator, left, right) => {
                self.infer_result_type(*operator, left, right)
            }
            ExprKind::MissingOperand | ExprKind::Invalid(_) => None,
        }
    }

    /// Returns whether `expr` is a string rather than a number, or `None` if that is not certain.
    pub fn is_string(self, expr: &Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Bracketed(inner) | ExprKind::Prefix(Prefix::Plus, inner) => {
                self.is_string(inner)
            }
            ExprKind::Binary(Operator::Add, left, right) => {
                self.is_string(right).or_else(|| self.is_string(left))
            }
            ExprKind::Binary(..) | ExprKind::Prefix(..) => Some(false),
            ExprKind::Reference(reference) => self.is_string_reference(reference),
            ExprKind::Builtin(call) if NUMERIC_FUNCTIONS.contains(&get_builtin_name(call.id)) => {
                Some(false)
            }
            _ => Some(self.infer_type(expr)? == Type::String),
        }
    }

    pub fn is_string_reference(self, reference: &Reference) -> Option<bool> {
        self.confirm_string(&reference.name, self.infer_reference_type(reference))
    }

    /// Returns whether a declaration of `name` with the type keyword `word` makes a string.
    pub fn is_declared_string(self, name: &Name, word: &Option<TypeName>) -> Option<bool> {
        self.confirm_string(name, self.declarations.get_declared_type(name, word))
    }

    /// OPTION DEFAULT STRING applies only once it has run, so it decides nothing for certain.
    fn confirm_string(self, name: &Name, inferred_type: Option<Type>) -> Option<bool> {
        let is_certain = name.suffix.is_some() || !self.declarations.defaults_to_string();
        Some(inferred_type.filter(|_| is_certain)? == Type::String)
    }

    pub fn infer_reference_type(self, reference: &Reference) -> Option<Type> {
        match self.outline.program.find_routine(&reference.name.text) {
            _ if reference.member.is_some() => None,
            Some(routine) => {
                let header = self.outline.header(routine)?;
                self.declarations.get_declared_type(&header.name, &header.result)
            }
            None => reference
                .name
                .suffix
                .or(self.declarations.get_reference_type(self.owner, reference)),
        }
    }

    fn infer_result_type(self, operator: Operator, left: &Expr, right: &Expr) -> Option<Type> {
        use Operator::*;
        match operator {
            Divide => Some(Type::Float),
            Add | Subtract | Multiply | Power => {
                match (self.infer_type(left), self.infer_type(right)) {
                    (Some(Type::Float), _) | (_, Some(Type::Float)) => Some(Type::Float),
                    // A negative exponent gives a float.
                    _ if operator == Power && !matches!(right.kind, ExprKind::Integer(0..)) => None,
                    (left_type, right_type) => left_type.filter(|_| left_type == right_type),
                }
            }
            _ => Some(Type::Integer),
        }
    }
}

/// Returns the value of `expr` if it is a numeric literal, which may be negated.
pub fn get_literal_number(expr: &Expr) -> Option<f64> {
    match &expr.kind {
        ExprKind::Integer(number) => Some(*number as f64),
        ExprKind::Float(number) => Some(*number),
        ExprKind::Prefix(Prefix::Minus, inner) => get_literal_number(inner).map(|number| -number),
        _ => None,
    }
}
