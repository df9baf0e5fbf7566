//! A string where a number is required, or the reverse, if the source alone decides both types.

use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::ParameterKind;
use mmbasic_syntax::ast::{
    Argument, BuiltinCall, Expr, ExprKind, Initial, LoopTest, Name, Operator, Prefix, Span, Stmt,
    Storage, Type,
};

use super::Checker;
use crate::check::diagnostic::DiagnosticCode;
use crate::check::nodes::{Node, get_expr};
use crate::check::types::TypeContext;

struct Mismatch {
    span: Span,
    expects_string: bool,
    /// The subject of the hint: what requires the other type.
    consumer: String,
}

/// Reports one mismatch of the current statement. An inner expression precedes an outer one, whose
/// type is then meaningless.
pub fn check(checker: &mut Checker) {
    let (outline, index) = (checker.outline, checker.statement_index);
    let finder = MismatchFinder { checker, types: checker.types() };
    let in_nodes = outline.nodes(index).iter().rev().find_map(|node| finder.check_node(node));
    let mismatch = in_nodes.or_else(|| finder.check_statement(outline.tree(index)?));
    if let Some(Mismatch { span, expects_string, consumer }) = mismatch {
        let [expected, actual] =
            if expects_string { ["a string", "a number"] } else { ["a number", "a string"] };
        checker
            .report_error(DiagnosticCode::TypeMismatch, span, format!("Expected {expected}"))
            .set_hint(format!("this is {actual}, and {consumer} takes {expected}"));
    }
}

struct MismatchFinder<'c, 'a> {
    checker: &'c Checker<'a>,
    types: TypeContext<'c>,
}

impl MismatchFinder<'_, '_> {
    /// Returns a mismatch if `expects_string` is known and `value` certainly contradicts it.
    fn compare(
        &self,
        value: &Expr,
        expects_string: Option<bool>,
        describe_consumer: impl FnOnce() -> String,
    ) -> Option<Mismatch> {
        let expects_string = expects_string?;
        (self.types.is_string(value)? != expects_string).then(|| Mismatch {
            span: value.span,
            expects_string,
            consumer: describe_consumer(),
        })
    }

    fn expect_number(&self, value: &Expr, consumer: &str) -> Option<Mismatch> {
        self.compare(value, Some(false), || consumer.to_owned())
    }

    fn compare_stored(
        &self,
        value: &Expr,
        name: &Name,
        is_string: Option<bool>,
    ) -> Option<Mismatch> {
        self.compare(value, is_string, || self.checker.source_text(name.span))
    }

    fn check_statement(&self, tree: &Stmt) -> Option<Mismatch> {
        match tree {
            Stmt::Assign { target, value } | Stmt::Increment { target, amount: Some(value) } => {
                self.compare_stored(value, &target.name, self.types.is_string_reference(target))
            }
            Stmt::Declare { storage: Storage::Redim { .. }, .. } => None,
            Stmt::Declare { items, .. } => items.iter().find_map(|item| {
                let is_string = self.types.is_declared_string(&item.name, &item.type_name);
                let values = match item.initial.as_ref()? {
                    Initial::One(value) => std::slice::from_ref(value),
                    Initial::List(values) => values,
                };
                values.iter().find_map(|value| self.compare_stored(value, &item.name, is_string))
            }),
            Stmt::Const(items) => items.iter().find_map(|(name, value)| {
                self.compare_stored(value, name, name.suffix.map(|suffix| suffix == Type::String))
            }),
            Stmt::If(condition)
            | Stmt::ElseIf(condition)
            | Stmt::Do(Some(LoopTest::While(condition) | LoopTest::Until(condition)))
            | Stmt::Loop(Some(LoopTest::While(condition) | LoopTest::Until(condition))) => {
                self.expect_number(condition, "a condition")
            }
            Stmt::For { start, limit, step, .. } => {
                [start, limit].into_iter().chain(step).find_map(|x| self.expect_number(x, "FOR"))
            }
            _ => None,
        }
    }

    fn check_node(&self, node: &Node) -> Option<Mismatch> {
        match node {
            Node::Expr(expr) => self.check_operands(expr),
            Node::Builtin(call, _) => self.check_builtin_arguments(call),
            Node::Call(name, arguments) => self.check_routine_arguments(name, arguments),
            Node::Reference(call, _) => {
                self.check_routine_arguments(&call.name, call.arguments.as_deref()?)
            }
            _ => None,
        }
    }

    fn check_operands(&self, expr: &Expr) -> Option<Mismatch> {
        use Operator::*;
        const CONSUMER: &str = "this operator";
        match &expr.kind {
            ExprKind::Prefix(Prefix::Minus | Prefix::Not | Prefix::Inv, operand) => {
                self.expect_number(operand, CONSUMER)
            }
            ExprKind::Binary(
                Add | Less | Greater | LessOrEqual | GreaterOrEqual | NotEqual | Equal,
                left,
                right,
            ) => self.compare(right, self.types.is_string(left), || {
                format!("the operator after {}", self.checker.source_text(left.span))
            }),
            ExprKind::Binary(_, left, right) => {
                self.expect_number(left, CONSUMER).or_else(|| self.expect_number(right, CONSUMER))
            }
            _ => None,
        }
    }

    /// A builtin with overloads chooses one from its arguments, so it is not checked.
    fn check_builtin_arguments(&self, call: &BuiltinCall) -> Option<Mismatch> {
        let builtin = builtins::get(call.id);
        let parameters =
            builtin.typed_parameters.filter(|_| builtin.annotated_parameters.is_empty())?;
        let (arguments, _) = builtin.split_arguments(&call.arguments);
        parameters.iter().zip(arguments).find_map(|(parameter, argument)| {
            let expects_string = match parameter.ty.kind {
                ParameterKind::Float | ParameterKind::Integer => false,
                ParameterKind::String => true,
                _ => return None,
            };
            self.compare(get_expr(argument)?, Some(expects_string), || {
                format!("`{}` of {}", parameter.name, builtin.name())
            })
        })
    }

    fn check_routine_arguments(&self, name: &Name, arguments: &[Argument]) -> Option<Mismatch> {
        let header = self.checker.outline.header(self.checker.program.find_routine(&name.text)?)?;
        // Firmware 6.00 does not check the type of an array.
        let mut pairs = header.parameters.iter().zip(arguments).filter(|(item, _)| !item.is_array);
        pairs.find_map(|(parameter, argument)| {
            let is_string = self.types.is_declared_string(&parameter.name, &parameter.type_name);
            self.compare(get_expr(argument)?, is_string, || {
                format!("the parameter {} of {}", parameter.name.text, name.text)
            })
        })
    }
}
