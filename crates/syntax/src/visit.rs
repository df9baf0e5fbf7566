//! Traversal of a statement's AST.
//!
//! Each method of [`Visitor`] calls the matching `walk_` function by default, which visits the
//! node's children. An implementation overrides the methods for the nodes that it examines, and
//! calls the `walk_` function itself to descend. Assigned variables are visited before the
//! statement's expressions, and otherwise children are visited in source order.
//!
//! ```
//! use mmbasic_syntax::ast::Reference;
//! use mmbasic_syntax::visit::{Access, Visitor, walk_reference};
//! use mmbasic_syntax::{KeywordTable, Program};
//!
//! struct Names(Vec<String>);
//!
//! impl Visitor<'_> for Names {
//!     fn visit_reference(&mut self, reference: &Reference, _: Access) {
//!         self.0.push(reference.name.text.to_string());
//!         walk_reference(self, reference);
//!     }
//! }
//!
//! let program = Program::empty(Box::leak(Box::new(KeywordTable::new([]))));
//! let mut names = Names(Vec::new());
//! names.visit_expr(&program.parse_expression(b"a(i) + b").unwrap());
//! assert_eq!(names.0, ["A", "I", "B"]);
//! ```

use std::iter;

use crate::ast::{
    Argument, ArgumentValue, BuiltinCall, CaseItem, Declaration, EndArgument, Expr, ExprKind,
    Initial, LoopTest, PrintItem, Reference, Stmt, SyntaxError, Target,
};

/// How a statement uses a variable reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It is evaluated or passed as an argument, or is the counter of a NEXT.
    Read,
    /// It is the target of an assignment, INC, FOR, READ or INPUT.
    Write,
}

pub trait Visitor<'ast> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        walk_expr(self, expr);
    }

    /// Called for `a(i).b(j)` as a whole, not for its member `b(j)`.
    fn visit_reference(&mut self, reference: &'ast Reference, _access: Access) {
        walk_reference(self, reference);
    }

    /// Called for a builtin command, assignment or function.
    fn visit_builtin(&mut self, call: &'ast BuiltinCall) {
        walk_arguments(self, &call.arguments);
    }

    fn visit_argument(&mut self, argument: &'ast Argument) {
        walk_argument(self, argument);
    }

    fn visit_target(&mut self, target: &'ast Target) {
        walk_target(self, target);
    }

    /// Called for text that fails when it is evaluated.
    fn visit_error(&mut self, _error: &'ast SyntaxError) {}
}

pub fn walk_stmt<'ast, V: Visitor<'ast> + ?Sized>(visitor: &mut V, stmt: &'ast Stmt) {
    match stmt {
        Stmt::Assign { target, value } => walk_assignment(visitor, [target], [value]),
        Stmt::Increment { target, amount } => walk_assignment(visitor, [target], amount),
        Stmt::Declare { items, .. } => {
            items.iter().for_each(|item| walk_declaration(visitor, item))
        }
        Stmt::Const(items) => walk_exprs(visitor, items.iter().map(|(_, value)| value)),
        Stmt::If(value)
        | Stmt::ElseIf(value)
        | Stmt::Select(value)
        | Stmt::Execute(value)
        | Stmt::End(Some(EndArgument::Command(value)))
        | Stmt::Do(Some(LoopTest::While(value) | LoopTest::Until(value)))
        | Stmt::Loop(Some(LoopTest::While(value) | LoopTest::Until(value))) => {
            visitor.visit_expr(value);
        }
        Stmt::Case(items) => items.iter().for_each(|item| match item {
            CaseItem::Value(value) => visitor.visit_expr(value),
            CaseItem::Is(operations) => walk_exprs(visitor, operations.iter().map(|(_, v)| v)),
            CaseItem::Range(low, high) => walk_exprs(visitor, [low, high]),
        }),
        Stmt::For { counter, start, limit, step } => {
            walk_assignment(visitor, [counter], [start, limit].into_iter().chain(step));
        }
        Stmt::Next(counters) => {
            counters.iter().for_each(|counter| visitor.visit_reference(counter, Access::Read));
        }
        Stmt::Goto(target) | Stmt::Gosub(target) | Stmt::Restore(Some(target)) => {
            visitor.visit_target(target);
        }
        Stmt::On { selector, targets, .. } => {
            visitor.visit_expr(selector);
            targets.iter().for_each(|target| visitor.visit_target(target));
        }
        Stmt::CallSub { arguments, .. } | Stmt::Data(arguments) => {
            walk_arguments(visitor, arguments);
        }
        Stmt::CallByName { name, arguments } => {
            visitor.visit_expr(name);
            walk_arguments(visitor, arguments);
        }
        Stmt::Read(targets) => walk_assignment(visitor, targets, None),
        Stmt::Print { file, items } => {
            walk_exprs(visitor, file);
            walk_print_items(visitor, items);
        }
        Stmt::Input { file, prompt, targets, .. } => {
            walk_assignment(visitor, targets, file.iter().chain(prompt));
        }
        Stmt::LineInput { file, prompt, target } => {
            walk_assignment(visitor, [target], file.iter().chain(prompt));
        }
        Stmt::Run { file, .. } => walk_exprs(visitor, file),
        Stmt::InvalidExitDo(error) | Stmt::InvalidExitFor(error) => visitor.visit_error(error),
        Stmt::Function(header) => walk_exprs(visitor, &header.result_bounds),
        Stmt::Command(call) => visitor.visit_builtin(call),
        Stmt::Erase(_)
        | Stmt::Else
        | Stmt::EndIf
        | Stmt::CaseElse
        | Stmt::EndSelect
        | Stmt::Do(None)
        | Stmt::Loop(None)
        | Stmt::ExitFor
        | Stmt::ExitDo
        | Stmt::ContinueFor
        | Stmt::ContinueDo
        | Stmt::Sub(_)
        | Stmt::Return
        | Stmt::EndFunction
        | Stmt::InterruptReturn
        | Stmt::Restore(None)
        | Stmt::End(None | Some(EndArgument::NoEnd))
        | Stmt::Definition => {}
    }
}

pub fn walk_expr<'ast, V: Visitor<'ast> + ?Sized>(visitor: &mut V, expr: &'ast Expr) {
    match &expr.kind {
        ExprKind::Integer(_) | ExprKind::Float(_) | ExprKind::String(_) => {}
        ExprKind::MissingOperand => {}
        ExprKind::Invalid(invalid) => {
            walk_exprs(visitor, &invalid.evaluated);
            if invalid.evaluated.as_ref().and_then(Expr::find_error).is_none() {
                visitor.visit_error(&invalid.error);
            }
        }
        ExprKind::Reference(reference) => visitor.visit_reference(reference, Access::Read),
        ExprKind::Builtin(call) => visitor.visit_builtin(call),
        ExprKind::Prefix(_, inner) | ExprKind::Bracketed(inner) => visitor.visit_expr(inner),
        ExprKind::Binary(_, left, right) => walk_exprs(visitor, [&**left, &**right]),
    }
}

/// Visits the subscripts or arguments of `reference` and of each of its members.
pub fn walk_reference<'ast, V: Visitor<'ast> + ?Sized>(
    visitor: &mut V,
    reference: &'ast Reference,
) {
    for part in iter::successors(Some(reference), |part| part.member.as_deref()) {
        walk_arguments(visitor, part.arguments.as_deref().unwrap_or_default());
    }
}

pub fn walk_argument<'ast, V: Visitor<'ast> + ?Sized>(visitor: &mut V, argument: &'ast Argument) {
    match &argument.value {
        ArgumentValue::Omitted => {}
        ArgumentValue::Expr(value) => visitor.visit_expr(value),
        ArgumentValue::Unparsed(error) => visitor.visit_error(error),
    }
}

pub fn walk_target<'ast, V: Visitor<'ast> + ?Sized>(visitor: &mut V, target: &'ast Target) {
    if let Target::Computed(value) = target {
        visitor.visit_expr(value);
    }
}

pub fn walk_print_items<'ast, V: Visitor<'ast> + ?Sized>(
    visitor: &mut V,
    items: &'ast [PrintItem],
) {
    for item in items {
        match item {
            PrintItem::Value(value) => visitor.visit_expr(value),
            PrintItem::Comma | PrintItem::Semicolon => {}
        }
    }
}

/// Visits `targets` as written, and then `values`.
pub fn walk_assignment<'ast, V: Visitor<'ast> + ?Sized>(
    visitor: &mut V,
    targets: impl IntoIterator<Item = &'ast Reference>,
    values: impl IntoIterator<Item = &'ast Expr>,
) {
    targets.into_iter().for_each(|target| visitor.visit_reference(target, Access::Write));
    walk_exprs(visitor, values);
}

fn walk_declaration<'ast, V: Visitor<'ast> + ?Sized>(visitor: &mut V, item: &'ast Declaration) {
    walk_exprs(visitor, item.bounds.iter().chain(&item.length));
    match &item.initial {
        Some(Initial::One(value)) => visitor.visit_expr(value),
        Some(Initial::List(values)) => walk_exprs(visitor, values),
        None => {}
    }
}

fn walk_arguments<'ast, V: Visitor<'ast> + ?Sized>(visitor: &mut V, arguments: &'ast [Argument]) {
    arguments.iter().for_each(|argument| visitor.visit_argument(argument));
}

fn walk_exprs<'ast, V: Visitor<'ast> + ?Sized>(
    visitor: &mut V,
    exprs: impl IntoIterator<Item = &'ast Expr>,
) {
    exprs.into_iter().for_each(|expr| visitor.visit_expr(expr));
}
