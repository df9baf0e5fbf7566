//! The references and powers in a statement, each with the cost of a byte at its position.

use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::params::ParameterKind;
use mmbasic_interp::cost;
use mmbasic_syntax::Form;
use mmbasic_syntax::ast::{
    Argument, ArgumentValue, BuiltinCall, Expr, ExprKind, Operator, Reference, Stmt,
};
use mmbasic_syntax::visit::{Access, Visitor, walk_expr, walk_stmt};

use super::workload::Workload;

/// The surroundings of a node.
#[derive(Clone, Copy)]
pub struct Position {
    /// The cost of one byte in each evaluation, as the enclosing lists are copied and split.
    pub byte_cost: i64,
    /// The estimated fraction of the statement's evaluations that reach the node.
    pub probability: f64,
}

pub struct ReferenceUse<'a> {
    pub reference: &'a Reference,
    pub position: Position,
    /// Whether only the value is used, so that a copy would do.
    pub is_value: bool,
}

pub struct Uses<'a> {
    workload: &'a Workload<'a>,
    position: Position,
    pub references: Vec<ReferenceUse<'a>>,
    pub powers: Vec<(&'a Expr, Position)>,
    /// Whether the statement can run BASIC code, which can change any variable.
    pub has_call: bool,
}

impl<'a> Uses<'a> {
    pub fn collect(workload: &'a Workload, statement: usize) -> Self {
        let position = Position { byte_cost: 0, probability: 1.0 };
        let mut uses = Self {
            workload,
            position,
            references: Vec::new(),
            powers: Vec::new(),
            has_call: false,
        };
        workload.outline.tree(statement).into_iter().for_each(|stmt| uses.visit_stmt(stmt));
        uses
    }

    fn add_reference(&mut self, reference: &'a Reference, is_value: bool) {
        self.references.push(ReferenceUse { reference, position: self.position, is_value });
        let is_call = self.workload.program.find_routine(&reference.name.text).is_some();
        self.has_call |= is_call && reference.arguments.is_some();
        let byte_cost = cost::SPLIT_BYTE + if is_call { 0 } else { cost::COPIED_BYTE };
        for part in std::iter::successors(Some(reference), |part| part.member.as_deref()) {
            for argument in part.arguments.iter().flatten() {
                self.add_argument(argument, byte_cost, !is_call);
            }
        }
    }

    /// Visits `argument` of a list that costs `byte_cost` for each byte.
    fn add_argument(&mut self, argument: &'a Argument, byte_cost: i64, is_value: bool) {
        self.position.byte_cost += byte_cost;
        match &argument.value {
            ArgumentValue::Expr(Expr { kind: ExprKind::Reference(reference), .. }) => {
                self.add_reference(reference, is_value);
            }
            _ => self.visit_argument(argument),
        }
        self.position.byte_cost -= byte_cost;
    }
}

impl<'a> Visitor<'a> for Uses<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Data(_) => {}
            Stmt::CallSub { arguments, .. } | Stmt::CallByName { arguments, .. } => {
                arguments.iter().for_each(|it| self.add_argument(it, cost::SPLIT_BYTE, false));
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Binary(Operator::Power, ..) = expr.kind {
            self.powers.push((expr, self.position));
        }
        walk_expr(self, expr);
    }

    fn visit_reference(&mut self, reference: &'a Reference, access: Access) {
        self.add_reference(reference, access == Access::Read);
    }

    fn visit_builtin(&mut self, call: &'a BuiltinCall) {
        let builtin = builtins::get(call.id);
        let name = builtin.name();
        self.has_call |= matches!(&*name, "EVAL" | "CALL");
        let byte_cost = match builtin.signature.form {
            Form::Function if call.arguments.len() > 1 => cost::COPIED_BYTE + cost::SPLIT_BYTE,
            Form::Function => cost::COPIED_BYTE,
            _ => cost::SPLIT_BYTE,
        };
        let outer_probability = self.position.probability;
        for (index, argument) in call.arguments.iter().enumerate() {
            if name == "CHOICE" && index == 1 {
                self.position.probability /= 2.0;
            }
            // A word such as RED in `RGB(RED)` may be no variable.
            let is_word = matches!(&argument.value, ArgumentValue::Expr(Expr {
                kind: ExprKind::Reference(Reference { name, arguments: None, .. }), ..
            }) if builtin.accepts_keyword(index, &name.text));
            if is_word {
                continue;
            }
            let is_value = builtin.overloads().iter().all(|parameters| {
                let kind = parameters.get(index).or(parameters.last()).map(|it| it.ty.kind);
                use ParameterKind::{Expression, Float, Integer};
                matches!(kind, Some(Float | Integer | Expression))
            });
            self.add_argument(argument, byte_cost, is_value);
        }
        self.position.probability = outer_probability;
    }
}
