//! A statement's tree as a flat list of the things that rules look at.

use std::sync::LazyLock;

use mmbasic_syntax::BuiltinId;
use mmbasic_syntax::ast::*;
use mmbasic_syntax::visit::{Access, Visitor, walk_expr, walk_reference, walk_stmt, walk_target};

/// Which argument of which builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub id: BuiltinId,
    pub position: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    Written,
    /// A whole argument of a builtin, which may be a bare word such as `RED` and no variable.
    Argument(Place),
}

#[derive(Clone, Copy)]
pub enum Node<'t> {
    Expr(&'t Expr),
    Reference(&'t Reference, Role),
    Builtin(&'t BuiltinCall, Span),
    Call(&'t Name, &'t [Argument]),
    Jump(&'t Target),
    /// Text that fails when it is evaluated.
    Fault(&'t SyntaxError),
    /// An argument of a builtin that is no expression.
    Words(Place, &'t SyntaxError),
}

/// `span` is the statement's. DATA yields nothing, since what its items mean depends on the READ.
pub fn of_statement(tree: &Result<Stmt, SyntaxError>, span: Span) -> Vec<Node<'_>> {
    let mut collector = NodeCollector { nodes: Vec::new(), statement_span: span };
    match tree {
        Ok(stmt) => collector.visit_stmt(stmt),
        Err(error) => collector.visit_error(error),
    }
    collector.nodes
}

/// Returns `Builtin::name` without allocating, since several rules read it for every call.
pub fn get_builtin_name(id: BuiltinId) -> &'static str {
    static NAMES: LazyLock<Vec<String>> =
        LazyLock::new(|| mmbasic_builtins::all().iter().map(|builtin| builtin.name()).collect());
    &NAMES[usize::from(id.0)]
}

pub fn get_expr(argument: &Argument) -> Option<&Expr> {
    match &argument.value {
        ArgumentValue::Expr(expr) => Some(expr),
        _ => None,
    }
}

struct NodeCollector<'t> {
    nodes: Vec<Node<'t>>,
    statement_span: Span,
}

impl<'t> NodeCollector<'t> {
    fn add_reference(&mut self, reference: &'t Reference, role: Role) {
        self.nodes.push(Node::Reference(reference, role));
        walk_reference(self, reference);
    }
}

impl<'t> Visitor<'t> for NodeCollector<'t> {
    fn visit_stmt(&mut self, stmt: &'t Stmt) {
        match stmt {
            Stmt::Data(_) => return,
            Stmt::CallSub { name, arguments } => self.nodes.push(Node::Call(name, arguments)),
            Stmt::Command(call) => self.nodes.push(Node::Builtin(call, self.statement_span)),
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'t Expr) {
        self.nodes.push(Node::Expr(expr));
        if let ExprKind::Builtin(call) = &expr.kind {
            self.nodes.push(Node::Builtin(call, expr.span));
        }
        walk_expr(self, expr);
    }

    fn visit_reference(&mut self, reference: &'t Reference, access: Access) {
        let role = if access == Access::Write { Role::Written } else { Role::Read };
        self.add_reference(reference, role);
    }

    fn visit_builtin(&mut self, call: &'t BuiltinCall) {
        for (position, argument) in call.arguments.iter().enumerate() {
            let place = Place { id: call.id, position };
            match &argument.value {
                ArgumentValue::Expr(Expr { kind: ExprKind::Reference(reference), .. }) => {
                    self.add_reference(reference, Role::Argument(place));
                }
                ArgumentValue::Unparsed(error) => self.nodes.push(Node::Words(place, error)),
                _ => self.visit_argument(argument),
            }
        }
    }

    fn visit_target(&mut self, target: &'t Target) {
        self.nodes.push(Node::Jump(target));
        walk_target(self, target);
    }

    fn visit_error(&mut self, error: &'t SyntaxError) {
        self.nodes.push(Node::Fault(error));
    }
}
