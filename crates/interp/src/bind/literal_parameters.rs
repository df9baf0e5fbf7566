//! Finds the literals in EVAL or EXECUTE source text that can be bound as parameters, so that texts
//! which differ only in those literals share one cache entry.

use std::rc::Rc;

use mmbasic_syntax::Program;
use mmbasic_syntax::ast::{BuiltinCall, Expr, ExprKind, Operator, Span, Stmt};
use mmbasic_syntax::visit::{Visitor, walk_expr, walk_print_items, walk_stmt};

use super::builtin::BuiltinTable;
use crate::vm::LiteralParameters;

/// Returns the literal parameters of `expr`, whose source is `text`.
pub(super) fn parameterize_expression(
    builtins: &BuiltinTable,
    text: &[u8],
    expr: &Expr,
) -> Rc<LiteralParameters> {
    let mut finder = LiteralFinder { builtins, text, spans: Vec::new() };
    finder.visit_expr(expr);
    LiteralParameters::new(text, finder.spans)
}

/// Returns the literal parameters of `program`, whose source is `text`.
pub(super) fn parameterize_statements(
    builtins: &BuiltinTable,
    text: &[u8],
    program: &Program,
) -> Rc<LiteralParameters> {
    let mut finder = LiteralFinder { builtins, text, spans: Vec::new() };
    // The loader drops control bytes, which would shift the spans.
    for index in (0..program.len()).filter(|&index| program.line_text(index) == text) {
        program.parse_statement(index).iter().for_each(|stmt| finder.visit_stmt(stmt));
    }
    LiteralParameters::new(text, finder.spans)
}

/// Collects the spans of the literals whose values do not affect binding.
struct LiteralFinder<'a> {
    text: &'a [u8],
    builtins: &'a BuiltinTable,
    spans: Vec<Span>,
}

impl Visitor<'_> for LiteralFinder<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Assign { .. }
            | Stmt::Increment { .. }
            | Stmt::CallSub { .. }
            | Stmt::If(_)
            | Stmt::Command(_) => walk_stmt(self, stmt),
            Stmt::Print { items, .. } => walk_print_items(self, items),
            _ => {}
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Integer(_) | ExprKind::Float(_) | ExprKind::String(_) => {
                // Only terminated strings and decimal or hexadecimal numbers qualify. The extent of
                // any other literal depends on its characters.
                if let [b'"', .., b'"'] | [b'0'..=b'9' | b'.', ..] | [b'&', b'H' | b'h', ..] =
                    expr.span.of(self.text)
                {
                    self.spans.push(expr.span);
                }
            }
            // An exponent's value decides the type of the power.
            ExprKind::Binary(Operator::Power, base, _) => self.visit_expr(base),
            _ => walk_expr(self, expr),
        }
    }

    fn visit_builtin(&mut self, call: &BuiltinCall) {
        let builtin = self.builtins.get(call.id);
        for (index, argument) in call.arguments.iter().enumerate() {
            // A builtin that binds its own arguments may compare their text with a keyword, such as
            // `0`.
            let may_be_keyword = || argument.text.iter().all(u8::is_ascii_alphanumeric);
            if !builtin.reads_source_text(index).unwrap_or_else(may_be_keyword) {
                self.visit_argument(argument);
            }
        }
    }
}
