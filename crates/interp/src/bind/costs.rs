//! Static cost estimation, which applies the constants of [`crate::cost`] to the work that a
//! statement's text causes in the firmware.
//!
//! Costs are summed at bind time, so the detail of the model adds no run-time overhead.

use mmbasic_cmm2::Time;
use mmbasic_syntax::ast::{
    Argument, ArgumentValue, BuiltinCall, Expr, ExprKind, Name, Operator, Reference, Span,
};
use mmbasic_syntax::{Form, KeywordTable, Routine, stored_len};

use super::Binder;
use super::builtin::{Builtin, Property};
use crate::cost::{self, Evidence, Rate};
use crate::nodes::BoundExpr;
use crate::profile::{BranchCounter, Cause, CostAttribution, CostKey, StaticCosts};
use crate::value::uses_integer_operands;
use crate::vm::{BindStatement, FrameKind, StatementAddress};

/// Returns the cost of converting `value` to an integer if `to_integer`, or else to a float.
pub(crate) fn estimate_conversion(value: &BoundExpr, to_integer: bool) -> i64 {
    if value.is_number() && value.is_integer() != to_integer { cost::CONVERSION } else { 0 }
}

/// Returns the cost of formatting `value` as text.
pub(crate) fn estimate_formatting(value: &BoundExpr) -> i64 {
    if value.is_number() { cost::NUMBER_TO_TEXT } else { 0 }
}

/// Returns the cost of scanning the characters of `name`, including its suffix.
pub fn estimate_name(name: &Name) -> i64 {
    (name.text.len() as i64 + i64::from(name.suffix.is_some())) * cost::NAME_CHARACTER
}

/// Returns the tokenised length of `arguments` in bytes, including the commas.
fn count_list_bytes(keyword_table: &KeywordTable, arguments: &[Argument]) -> i64 {
    let bytes = |argument: &Argument| stored_len(keyword_table, &argument.text);
    arguments.iter().map(|argument| i64::from(bytes(argument)) + 1).sum()
}

/// Returns the cost of splitting a list into `arguments` and starting to evaluate each.
pub(super) fn estimate_splitting(keyword_table: &KeywordTable, arguments: &[Argument]) -> i64 {
    arguments.len() as i64 * cost::ARGUMENT
        + count_list_bytes(keyword_table, arguments) * cost::SPLIT_BYTE
}

/// Returns the cost of an array access, excluding name look-up and the subscript expressions.
pub fn estimate_element(keyword_table: &KeywordTable, name: &Name, subscripts: &[Argument]) -> i64 {
    // The firmware first searches for the name among the FUNCTIONs.
    let scanned_bytes = name.text.len() as i64 + count_list_bytes(keyword_table, subscripts);
    cost::ELEMENT
        + scanned_bytes * cost::COPIED_BYTE
        + estimate_splitting(keyword_table, subscripts)
}

fn find_leading_reference(expr: &Expr) -> Option<&Reference> {
    match &expr.kind {
        ExprKind::Reference(reference) => Some(reference),
        ExprKind::Binary(_, left, _) => find_leading_reference(left),
        _ => None,
    }
}

/// Returns the cost of the extra look-up that some builtins make of their first `argument`. Each
/// subscript is assumed to be one variable.
fn estimate_extra_lookup(keyword_table: &KeywordTable, argument: &Argument) -> Option<i64> {
    let ArgumentValue::Expr(expr) = &argument.value else { return None };
    let Reference { name, arguments, .. } = find_leading_reference(expr)?;
    let subscripts = arguments.as_deref().map_or(0, |subscripts| {
        estimate_element(keyword_table, name, subscripts) + subscripts.len() as i64 * cost::VARIABLE
    });
    Some(cost::VARIABLE + estimate_name(name) + subscripts)
}

impl Binder<'_> {
    /// Adds one operation of kind `key` to the statement's static costs. `cost` is in nanoseconds
    /// on a generation 2 board.
    pub(crate) fn charge(&mut self, key: CostKey, cost: i64, span: Span) {
        self.charge_with_evidence(key, cost, Evidence::Board, span);
    }

    fn charge_with_evidence(&mut self, key: CostKey, cost: i64, evidence: Evidence, span: Span) {
        self.static_costs.add_operation(
            key,
            self.vm.scale_to_board(cost),
            evidence,
            span,
            self.vm.profiler.cost_totals.is_some(),
        );
    }

    /// Returns the synonym in `keywords` that the statement starts with, or else `keywords[0]`.
    pub(super) fn select_keyword<const N: usize>(
        &self,
        keywords: [&'static str; N],
    ) -> &'static str {
        let first = self.unit.tokens(self.context.address.index()).next();
        let starts_statement = |keyword: &&str| {
            first
                .as_ref()
                .zip(keyword.split(' ').next())
                .is_some_and(|(token, word)| token.is(word))
        };
        keywords.into_iter().find(starts_statement).unwrap_or(keywords[0])
    }

    pub(super) fn charge_keyword(&mut self, keyword: &'static str, cost: i64) {
        self.charge(CostKey::Keyword(keyword), cost, Span::default());
    }

    pub(super) fn create_attribution(
        &self,
        static_costs: StaticCosts,
        address: StatementAddress,
    ) -> Option<CostAttribution> {
        let cost_totals = self.vm.profiler.cost_totals.clone()?;
        Some(CostAttribution {
            static_costs,
            statement: self.vm.program.code_cache.find_origin(address)? as u32,
            cost_totals,
            elided_statements: Vec::new(),
        })
    }

    pub(super) fn create_branch_counter(&self, static_costs: StaticCosts) -> BranchCounter {
        BranchCounter::new(
            static_costs.cost,
            self.create_attribution(static_costs, self.context.address),
        )
    }

    /// Calls `bind` for code that runs conditionally. Returns its result and a counter that holds
    /// its costs, on which the caller records a hit each time that the code runs.
    pub fn bind_counted<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> (T, BranchCounter) {
        let outer = std::mem::take(&mut self.static_costs);
        let bound = bind(self);
        let static_costs = std::mem::replace(&mut self.static_costs, outer);
        self.static_costs.add_part(&static_costs);
        (bound, self.create_branch_counter(static_costs))
    }

    /// Adds `cost` to the time of `key` without incrementing its operation count.
    pub(crate) fn add_uncounted_cost(&mut self, key: CostKey, cost: i64, span: Span) {
        self.static_costs.add_cost(
            key,
            self.vm.scale_to_board(cost),
            span,
            self.vm.profiler.cost_totals.is_some(),
        );
    }

    /// Adds `amount` units at `rate` to the time of `key`, without incrementing its count.
    pub(super) fn charge_rate(&mut self, key: CostKey, rate: Rate, amount: usize, span: Span) {
        let time = Time(self.vm.scale_to_board(rate.scale(amount as u64)));
        let (cause, is_profiled) =
            (Cause::new(&rate, amount as u64, time), self.vm.profiler.cost_totals.is_some());
        self.static_costs.add_cause(key, cause, rate.evidence, span, is_profiled);
    }

    pub(super) fn charge_statement(&mut self) {
        let index = self.context.address.index();
        // The distance to the next statement includes the tag that ends each stored line.
        let bytes = self.source().stored_len.max(self.unit.stored_distance(index, index + 1));
        let cost = cost::STATEMENT + i64::from(bytes) * cost::WALKED_BYTE;
        self.charge(CostKey::Statement, cost, Span::default());
        if self.vm.program.interrupts.is_polled
            && self.context.scope.frame.kind != FrameKind::Interrupt
        {
            self.charge_rate(CostKey::Statement, cost::INTERRUPT_POLL, 1, Span::default());
        }
    }

    /// Charges for scanning the text between the statement indexes `from` and `to`.
    pub(super) fn charge_skip(&mut self, from: usize, to: usize) {
        let bytes = i64::from(self.unit.stored_distance(from, to));
        let cost = from.abs_diff(to) as i64 * cost::SKIPPED_STATEMENT + bytes * cost::WALKED_BYTE;
        self.charge(CostKey::SkippedText, cost, Span::default());
    }

    /// Returns the cost of splitting the whole statement into arguments, as INC and FOR do.
    pub(super) fn estimate_statement_splitting(&self) -> i64 {
        i64::from(self.source().stored_len) * cost::SPLIT_BYTE
    }

    pub(super) fn charge_name(&mut self, key: CostKey, cost: i64, name: &Name) {
        self.charge(key, cost + estimate_name(name), name.span);
    }

    pub(super) fn charge_variable(&mut self, name: &Name) {
        let is_in_routine = self.context.scope.frame.kind != FrameKind::Main;
        let locals_cost = if is_in_routine { cost::LOCALS_FIRST } else { 0 };
        self.charge_name(CostKey::Variable, cost::VARIABLE + locals_cost, name);
    }

    pub(super) fn charge_number(&mut self, is_float: bool, span: Span) {
        let line = self.unit.line_text(self.context.address.index());
        let text = line.get(span.start as usize..span.end as usize).unwrap_or_default();
        let has_exponent = is_float && text.iter().any(|byte| byte.eq_ignore_ascii_case(&b'E'));
        let digit_cost = i64::from(span.end.saturating_sub(span.start)) * cost::DIGIT;
        let float_cost = i64::from(is_float) * cost::FRACTION;
        self.charge(CostKey::Literal, cost::LITERAL + digit_cost + float_cost, span);
        if has_exponent {
            self.charge_rate(CostKey::Literal, cost::EXPONENT, 1, span);
        }
    }

    /// Returns the cost of allocating a temporary string. The first call for a statement also
    /// includes the cost of freeing its temporaries.
    pub(super) fn estimate_temporary(&mut self) -> i64 {
        let is_first = !std::mem::replace(&mut self.has_temporaries, true);
        cost::TEMPORARY + if is_first { cost::TIDYING } else { 0 }
    }

    pub(super) fn charge_operator(
        &mut self,
        operator: Operator,
        operands: [&BoundExpr; 2],
        span: Span,
    ) {
        let extra_cost = match (operator, operands[0]) {
            (Operator::Power, _) => cost::POWER,
            (Operator::IntegerDivide | Operator::Mod, _) => cost::LONG_DIVISION,
            (Operator::Add, BoundExpr::String(_)) => self.estimate_temporary(),
            _ => 0,
        };
        let on_integers = uses_integer_operands(operator, operands.iter().all(|x| x.is_integer()));
        let conversion_cost: i64 =
            operands.iter().map(|x| estimate_conversion(x, on_integers)).sum();
        self.charge(
            CostKey::Operator(operator),
            cost::OPERATOR + extra_cost + conversion_cost,
            span,
        );
    }

    /// Charges for `call`, excluding its argument expressions.
    pub(super) fn charge_builtin(
        &mut self,
        builtin: &Builtin,
        call: &BuiltinCall,
        returns_string: bool,
        span: Span,
    ) {
        let (arguments, keyword) = (&call.arguments[..], builtin.signature.keyword());
        let keyword_table = self.builtins.keyword_table();
        let is_function = builtin.signature.form == Form::Function;
        let own_cost = self.builtins.get_cost(call.id);
        let mut cost = own_cost.call;
        if !is_function {
            cost += cost::COMMAND + estimate_splitting(keyword_table, arguments);
        } else if arguments.is_empty() && !keyword.contains('(') {
            cost += cost::VALUE;
        } else {
            cost += cost::FUNCTION
                + self.estimate_temporary()
                + count_list_bytes(keyword_table, arguments) * cost::COPIED_BYTE;
            if builtin.has_parameter_list() || arguments.len() > 1 {
                cost += estimate_splitting(keyword_table, arguments);
            }
        }
        if returns_string {
            cost += self.estimate_temporary();
        }
        if builtin.has_property(Property::LooksUpFirstArgument) {
            cost += arguments
                .first()
                .and_then(|first| estimate_extra_lookup(keyword_table, first))
                .unwrap_or(0);
        }
        self.charge_with_evidence(CostKey::Builtin(call.id), cost.max(0), own_cost.evidence, span);
    }

    /// Charges for finding the CSUB `routine`, and for splitting its header and its `arguments`.
    pub(super) fn charge_csub_call(
        &mut self,
        routine: &Routine,
        arguments: &[Argument],
        span: Span,
    ) {
        let name = Name { text: routine.name.clone(), suffix: routine.suffix, span };
        self.charge_call(&name, routine.statement, FrameKind::Sub, arguments, span);
    }

    /// Charges for a call of the routine whose header is statement `definition`, excluding the
    /// creation of its parameters.
    pub(super) fn charge_call(
        &mut self,
        name: &Name,
        definition: usize,
        kind: FrameKind,
        arguments: &[Argument],
        span: Span,
    ) {
        let header_bytes =
            i64::from(self.vm.program.code_cache.program.statement(definition).stored_len);
        let parameter_bytes = header_bytes - 1 - name.text.len() as i64;
        let list_cost = estimate_splitting(self.builtins.keyword_table(), arguments)
            + parameter_bytes * cost::SPLIT_BYTE;
        let result_cost = if kind == FrameKind::Function { cost::RESULT } else { 0 };
        self.charge(
            CostKey::Call,
            cost::CALL + estimate_name(name) + list_cost + result_cost,
            span,
        );
    }
}
