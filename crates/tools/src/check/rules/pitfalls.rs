//! Valid code whose behaviour is probably unintended.

use mmbasic_syntax::ast::{
    Argument, Expr, ExprKind, Operator, Passing, Prefix, Stmt, Target, Type,
};
use mmbasic_syntax::{Kind, RoutineKind};
use rustc_hash::FxHashSet;

use super::Checker;
use crate::check::diagnostic::{Diagnostic, DiagnosticCode, Severity};
use crate::check::nodes::{Node, Role};
use crate::check::outline::Outline;

pub struct Pitfalls<'a> {
    /// Each assigned variable, with the index of the routine that assigns it.
    assigned_variables: FxHashSet<(usize, &'a str)>,
    /// The sorted indices of the statements that call their own routine.
    recursive_calls: Vec<usize>,
}

impl<'a> Pitfalls<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let assigned_variables = outline.statements().flat_map(|index| {
            outline.nodes(index).iter().filter_map(move |node| match node {
                Node::Reference(target, Role::Written) => {
                    Some((outline.owner(index)?, &*target.name.text))
                }
                _ => None,
            })
        });
        Pitfalls {
            assigned_variables: assigned_variables.collect(),
            recursive_calls: find_recursive_calls(outline),
        }
    }

    pub fn check(&self, checker: &mut Checker) {
        for node in checker.outline.nodes(checker.statement_index) {
            match node {
                Node::Expr(value) => checker.check_prefix_precedence(value),
                Node::Call(name, arguments) => {
                    self.check_passed_by_value(checker, &name.text, arguments)
                }
                Node::Reference(call, _) => {
                    let arguments = call.arguments.as_deref().unwrap_or_default();
                    self.check_passed_by_value(checker, &call.name.text, arguments);
                }
                _ => {}
            }
        }
        self.check_recursion_in_loop(checker);
    }

    /// A variable of the other numeric type is copied, so the routine's change to it is lost.
    fn check_passed_by_value(&self, checker: &mut Checker, name: &str, arguments: &[Argument]) {
        let Some(routine) = checker.program.find_routine(name) else { return };
        let Some(header) = checker.outline.header(routine) else { return };
        for (parameter, argument) in header.parameters.iter().zip(arguments) {
            let expected =
                checker.declarations.get_declared_type(&parameter.name, &parameter.type_name);
            let actual = checker.declarations.get_variable_type(checker.owner(), &argument.value);
            let (actual, expected) = match (actual, expected) {
                (Some(Type::Integer), Some(Type::Float)) => ("an integer", "a float"),
                (Some(Type::Float), Some(Type::Integer)) => ("a float", "an integer"),
                _ => continue,
            };
            let parameter_name = &*parameter.name.text;
            let is_automatic = parameter.passing == Passing::Automatic && !parameter.is_array;
            if is_automatic && self.assigned_variables.contains(&(routine, parameter_name)) {
                let variable = checker.source_text(argument.span);
                let message = format!("{variable} is passed by value, so {name} cannot change it");
                checker.report_warning(DiagnosticCode::PassedByValue, argument.span, message).set_hint(format!(
                    "it is {actual}, and {parameter_name}, which {name} assigns to, is {expected}"
                ));
            }
        }
    }

    fn check_recursion_in_loop(&self, checker: &mut Checker) {
        let (program, index) = (checker.program, checker.statement_index);
        let (end, message, hint) = match program.statement(index).kind {
            Kind::For => (
                program.find_matching_next(index).filter(|&next| {
                    matches!(checker.outline.tree(next), Some(Stmt::Next(named)) if named.is_empty())
                }),
                "On a CMM2 this loop's bare NEXT steps the outermost call's loop",
                "the routine calls itself inside the loop: name the counter after NEXT",
            ),
            Kind::Do => (
                program.find_matching_loop(index),
                "On a CMM2 a recursive call that enters this DO ends the caller's",
                "the routine calls itself inside the loop: use FOR with a named NEXT, or GOTO",
            ),
            _ => return,
        };
        let first =
            self.recursive_calls.get(self.recursive_calls.partition_point(|&call| call < index));
        if first.zip(end).is_some_and(|(&call, end)| call < end) {
            checker
                .report_warning(DiagnosticCode::RecursiveLoop, checker.span(), message)
                .set_hint(hint);
        }
    }
}

/// Finds direct recursion only. In real programs, mutual recursion is nearly always dead code.
fn find_recursive_calls(outline: &Outline) -> Vec<usize> {
    let is_recursive = |&index: &usize| {
        let names_a_handler = matches!(outline.tree(index), Some(Stmt::Command(_)));
        !names_a_handler
            && outline.callees(index).any(|callee| Some(callee) == outline.owner(index))
    };
    outline.statements().filter(is_recursive).collect()
}

impl Checker<'_> {
    fn check_prefix_precedence(&mut self, value: &Expr) {
        use Operator::*;
        let ExprKind::Binary(operator, left, right) = &value.kind else { return };
        let ExprKind::Prefix(prefix, operand) = &left.kind else { return };
        let is_pitfall = match (prefix, operator, &right.kind) {
            (Prefix::Minus, Power, ExprKind::Integer(exponent)) => exponent % 2 == 0,
            (Prefix::Minus, Power, _) => true,
            // `(NOT a) = 0` and `NOT (a = 0)` agree.
            (Prefix::Not, Equal | NotEqual, ExprKind::Integer(0)) => false,
            (Prefix::Not, Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual, _) => {
                true
            }
            _ => false,
        };
        if is_pitfall {
            let expression = self.source_text(value.span);
            let (sign, rest) = expression
                .split_at(self.source_text(left.span).len() - self.source_text(operand.span).len());
            let after = &rest[self.source_text(operand.span).len()..];
            let message = format!("This means ({}){after}", self.source_text(left.span));
            self.report_warning(DiagnosticCode::Precedence, value.span, message)
                .set_hint(format!("`{}` binds tightest: write {sign}({rest})", sign.trim()));
        }
    }
}

/// Finds labels that look like SUB calls. The target of a jump or RESTORE is an intended label.
pub fn find_labels_named_like_subs(outline: &Outline) -> impl Iterator<Item = Diagnostic> {
    let program = outline.program;
    let nodes = outline.statements().flat_map(|index| outline.nodes(index));
    let targets: FxHashSet<&str> = nodes
        .filter_map(|node| match node {
            Node::Jump(Target::Label(name)) => Some(&*name.text),
            _ => None,
        })
        .collect();
    let labels = program.label_definitions(move |name| {
        let routine = program.find_routine(name).map(|index| &program.routines()[index]);
        routine.is_some_and(|item| item.kind == RoutineKind::Sub) && !targets.contains(name)
    });
    labels.take(super::MAX_DIAGNOSTICS).map(|(name, location)| Diagnostic {
        hint: Some("put a space before the colon to call it".to_owned()),
        ..Diagnostic::new(
            Severity::Warning,
            DiagnosticCode::LabelNotCall,
            format!("This is a label, so SUB {name} is not called"),
            location,
        )
    })
}
