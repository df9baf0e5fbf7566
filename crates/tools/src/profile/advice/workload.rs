//! How often the firmware evaluated and scanned each statement, and what an expression costs.
//! All costs are in nanoseconds on a generation 2 board.

use std::ops::Range;

use mmbasic_interp::{cost, estimate_element, estimate_name};
use mmbasic_syntax::ast::{
    ArgumentValue, Expr, ExprKind, Name, Operator, Reference, Span, Stmt, Type,
};
use mmbasic_syntax::{Kind, Program, stored_len};

use crate::check::declarations::Declarations;
use crate::check::outline::Outline;
use crate::check::types::TypeContext;

pub struct Workload<'a> {
    pub program: &'a Program,
    pub outline: &'a Outline<'a>,
    pub declarations: &'a Declarations,
    /// By statement: the number of times that its expressions were evaluated.
    evaluation_counts: Vec<f64>,
    /// By statement: the cost over the run of one byte of its text, apart from its evaluation.
    byte_costs: Vec<f64>,
}

impl<'a> Workload<'a> {
    pub fn new(outline: &'a Outline, declarations: &'a Declarations, counts: &[u64]) -> Self {
        let program = outline.program;
        let get_count = |index: usize| counts.get(index).map_or(0.0, |&count| count as f64);
        let mut evaluation_counts: Vec<_> = outline.statements().map(get_count).collect();
        // The differences between consecutive statements' byte costs.
        let mut steps = vec![0.0; program.len() + 1];
        let mut add_scans = |range: Range<usize>, count: f64, byte_cost: i64| {
            steps[range.start] += count * byte_cost as f64;
            steps[range.end] -= count * byte_cost as f64;
        };
        for index in outline.statements() {
            let (count, kind) = (get_count(index), program.statement(index).kind);
            let is_covered =
                |&other: &usize| kind == Kind::LineIf && program.statement(other).is_inline_branch;
            let own_text =
                index..index + 1 + (index + 1..program.len()).take_while(is_covered).count();
            add_scans(own_text.clone(), count, cost::WALKED_BYTE);
            match outline.tree(index) {
                Some(Stmt::If(_) | Stmt::ElseIf(_)) => add_scans(own_text, count, cost::IF_BYTE),
                Some(Stmt::Increment { .. } | Stmt::For { .. } | Stmt::Next(_)) => {
                    add_scans(own_text, count, cost::SPLIT_BYTE);
                }
                Some(Stmt::Sub(_) | Stmt::Function(_)) => {
                    evaluation_counts[index] = get_count(index + 1);
                    add_scans(own_text, get_count(index + 1), cost::SPLIT_BYTE);
                }
                _ => {}
            }
            let (end, skip_count) = match kind {
                Kind::If | Kind::ElseIf => {
                    (program.find_next_branch(index), (count - get_count(index + 1)).max(0.0))
                }
                Kind::Else => (program.find_end_if(index), count),
                Kind::Case | Kind::CaseElse => (program.find_end_select(index), count),
                Kind::For => (program.find_matching_next(index), count),
                Kind::Do => (program.find_matching_loop(index), count),
                _ => (None, 0.0),
            };
            if let Some(end) = end {
                add_scans(index + 1..end, skip_count, cost::WALKED_BYTE);
                // After the first pass, the LOOP evaluates the test of its DO.
                evaluation_counts[index] += if kind == Kind::Do { get_count(end) } else { 0.0 };
            }
            let (mut previous, mut test_count) = (index, count);
            while kind == Kind::Select
                && let Some(case) = program.find_next_case(previous)
            {
                add_scans(previous..case, test_count, cost::WALKED_BYTE);
                evaluation_counts[case] = test_count;
                (previous, test_count) = (case, (test_count - get_count(case + 1)).max(0.0));
            }
        }
        let byte_costs = steps.iter().scan(0.0, |sum, step| {
            *sum += step;
            Some(*sum)
        });
        Self { program, outline, declarations, evaluation_counts, byte_costs: byte_costs.collect() }
    }

    pub fn get_evaluation_count(&self, statement: usize) -> f64 {
        self.evaluation_counts[statement]
    }

    pub fn get_byte_cost(&self, statement: usize) -> f64 {
        self.byte_costs[statement]
    }

    /// Whether `statement` follows ON ERROR, whose SKIP counts the statements after it.
    pub fn follows_on_error(&self, statement: usize) -> bool {
        statement.checked_sub(1).is_some_and(|previous| {
            self.program.tokens(previous).take(2).map(|token| token.name()).eq(["ON", "ERROR"])
        })
    }

    /// Returns the text of `span` in the line of `statement`, or `None` if it is not UTF-8.
    pub fn get_text(&self, statement: usize, span: Span) -> Option<&'a str> {
        str::from_utf8(span.of(self.program.line_text(statement))).ok()
    }

    /// Returns the length of the expression `text` in the firmware's tokenised form.
    pub fn measure_text(&self, text: &str) -> i64 {
        stored_len(self.program.keyword_table(), text.as_bytes()).into()
    }

    pub fn get_types(&self, statement: usize) -> TypeContext<'a> {
        let owner = self.outline.owner(statement);
        TypeContext { outline: self.outline, declarations: self.declarations, owner }
    }

    pub fn estimate_variable(&self, statement: usize, name: &Name) -> i64 {
        let is_in_routine = self.outline.owner(statement).is_some();
        cost::VARIABLE + estimate_name(name) + i64::from(is_in_routine) * cost::LOCALS_FIRST
    }

    /// Returns the cost of reading `reference`. Returns `None` unless it is a variable, or an element
    /// whose subscripts have only numbers, such references and operators, and so no side effect.
    pub fn estimate_reference(&self, statement: usize, reference: &Reference) -> Option<i64> {
        let Reference { name, arguments, member, .. } = reference;
        if member.is_some()
            || reference.is_whole_array()
            || self.program.find_routine(&name.text).is_some()
        {
            return None;
        }
        let mut total = self.estimate_variable(statement, name);
        if let Some(subscripts) = arguments {
            total += estimate_element(self.program.keyword_table(), name, subscripts);
            for subscript in subscripts {
                let ArgumentValue::Expr(value) = &subscript.value else { return None };
                total += self.estimate_expr(statement, value)?
                    + self.estimate_conversion(statement, value, Type::Integer);
            }
        }
        Some(total)
    }

    /// Returns the cost of evaluating `expr`, or `None` if it could be no subscript for
    /// `estimate_reference`.
    pub fn estimate_expr(&self, statement: usize, expr: &Expr) -> Option<i64> {
        let estimate = |inner| self.estimate_expr(statement, inner);
        let literal_cost = cost::LITERAL + i64::from(expr.span.end - expr.span.start) * cost::DIGIT;
        Some(match &expr.kind {
            ExprKind::Integer(_) => literal_cost,
            ExprKind::Float(_) => literal_cost + cost::FRACTION,
            ExprKind::Reference(reference) => self.estimate_reference(statement, reference)?,
            ExprKind::Bracketed(inner) => estimate(inner)?,
            ExprKind::Prefix(_, inner) => cost::OPERATOR + estimate(inner)?,
            ExprKind::Binary(operator, left, right) => {
                let is_division = matches!(operator, Operator::IntegerDivide | Operator::Mod);
                let result_type = self.get_types(statement).infer_type(expr).unwrap_or(Type::Float);
                let convert = |operand| self.estimate_conversion(statement, operand, result_type);
                cost::OPERATOR
                    + i64::from(is_division) * cost::LONG_DIVISION
                    + (estimate(left)? + convert(left))
                    + (estimate(right)? + convert(right))
            }
            _ => return None,
        })
    }

    /// Returns the cost of converting `expr` to `target`, or 0 if its type is unknown.
    pub fn estimate_conversion(&self, statement: usize, expr: &Expr, target: Type) -> i64 {
        let differs = self.get_types(statement).infer_type(expr).is_some_and(|it| it != target);
        i64::from(differs) * cost::CONVERSION
    }
}
