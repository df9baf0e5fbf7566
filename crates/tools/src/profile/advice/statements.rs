//! Advice that replaces a statement by a cheaper form.

use mmbasic_interp::cost;
use mmbasic_syntax::ast::{ExprKind, Operator, Span, Stmt, Type};
use mmbasic_syntax::{Kind, TokenKind, tokens};

use super::expressions::normalize_expression;
use super::uses::Uses;
use super::workload::Workload;
use super::{AdviceKind, Rewrite, quote_code};

fn is_jump(stmt: &Stmt) -> bool {
    use Stmt::{ContinueDo, ContinueFor, EndFunction, ExitDo, ExitFor, Goto, Return};
    matches!(stmt, ContinueDo | ContinueFor | EndFunction | ExitDo | ExitFor | Goto(_) | Return)
}

/// Returns a rewrite of a one-line IF, whose branches are split on every pass, to a block.
pub fn use_block_if(workload: &Workload, statement: usize) -> Option<Rewrite> {
    let program = workload.program;
    let (header, line_end) = (program.statement(statement), workload.outline.line_end(statement));
    let body = statement + 1..line_end;
    let line_start = (0..=statement).rfind(|&index| program.statement(index).starts_line)?;
    let is_plain = |index| {
        program.statement(index).kind == Kind::Other
            && program.tokens(index).next().is_some_and(|first| first.kind == TokenKind::Word)
    };
    if header.kind != Kind::LineIf
        || header.next != body.start
        || program.tokens(statement).last()?.kind != TokenKind::Then
        || (line_start..statement).any(|index| program.statement(index).kind == Kind::LineIf)
        || workload.follows_on_error(statement)
        || body.is_empty()
        || !body.clone().all(is_plain)
    {
        return None;
    }
    // With an ELSE, the statements after a colon follow both branches, unlike those of a block.
    let has_else = header.otherwise < line_end;
    let end = program.statement(line_end - 1).span.end;
    let has_empty_else = tokens(&program.line_text(statement)[end as usize..])
        .any(|token| token.kind == TokenKind::Else);
    if has_empty_else
        || (has_else && (body.len() != 2 || !program.statement(header.otherwise).is_inline_branch))
    {
        return None;
    }

    let count = workload.get_evaluation_count(statement);
    let true_count = workload.get_evaluation_count(body.start);
    let branch_bytes = header.stored_len - program.stored_distance(statement, body.start);
    // The tag that ends each stored line, which the block has more of.
    let tag_bytes = program.stored_distance(line_end - 1, line_end)
        - program.statement(line_end - 1).stored_len;
    let estimate_skip = |from: usize, to: usize| {
        (to - from) as i64 * cost::SKIPPED_STATEMENT
            + i64::from(program.stored_distance(from, to)) * cost::WALKED_BYTE
    };
    let tag_cost = i64::from(tag_bytes) * cost::WALKED_BYTE;
    let keyword_cost = cost::STATEMENT + cost::WALKED_BYTE + tag_cost;
    let (true_cost, false_cost) = match has_else {
        true => (
            keyword_cost
                + estimate_skip(body.start + 1, line_end)
                + cost::SKIPPED_STATEMENT
                + 2 * tag_cost,
            keyword_cost + estimate_skip(body.start, body.start + 1) + tag_cost,
        ),
        false => {
            let reaches_end_if = !workload.outline.tree(line_end - 1).is_some_and(is_jump);
            (i64::from(reaches_end_if) * keyword_cost, estimate_skip(body.start, line_end))
        }
    };
    let header_saving = i64::from(branch_bytes) * (cost::IF_BYTE + cost::WALKED_BYTE) - tag_cost;
    let saving = count * header_saving as f64
        - true_count * true_cost as f64
        - (count - true_count) * false_cost as f64;

    let get_gap = |index: usize| Span {
        start: program.statement(index - 1).span.end,
        end: program.statement(index).span.start,
    };
    let mut replacements = vec![(statement, get_gap(body.start), "\n".to_owned())];
    replacements
        .extend(has_else.then(|| (statement, get_gap(body.start + 1), "\nELSE\n".to_owned())));
    replacements.push((statement, Span { start: end, end }, "\nENDIF".to_owned()));
    let message = format!(
        "A one-line IF scans its {} on every pass, true or not. Make it a block with ENDIF.",
        if has_else { "THEN and ELSE parts" } else { "THEN part" }
    );
    Some(Rewrite { kind: AdviceKind::UseBlockIf, message, saving, replacements })
}

/// Returns a rewrite of `x = x + y` or `x = x - 1` to INC, which looks `x` up once.
pub fn use_inc(workload: &Workload, statement: usize) -> Option<Rewrite> {
    let Stmt::Assign { target, value } = workload.outline.tree(statement)? else { return None };
    let ExprKind::Binary(operator, left, amount) = &value.kind else { return None };
    let span = workload.program.statement(statement).span;
    let get_text = |span| workload.get_text(statement, span);
    let (target_text, amount_text) = (get_text(target.span)?, get_text(amount.span)?);
    let types = workload.get_types(statement);
    let target_type = types.infer_reference_type(target)?;
    // INC rounds the amount for an integer, where an assignment rounds the sum.
    let is_equivalent = match target_type {
        Type::Float => true,
        Type::Integer => types.infer_type(amount) == Some(Type::Integer),
        Type::String => false,
    };
    if !is_equivalent
        || normalize_expression(target_text) != normalize_expression(get_text(left.span)?)
        || Uses::collect(workload, statement).has_call
    {
        return None;
    }
    let (arguments, amount_cost) = match (operator, &amount.kind) {
        (Operator::Add, ExprKind::Integer(1)) => {
            let literal_cost = workload.estimate_expr(statement, amount)?
                + workload.estimate_conversion(statement, amount, target_type);
            (target_text.to_owned(), -literal_cost)
        }
        (Operator::Add, _) => (format!("{target_text}, {amount_text}"), cost::ARGUMENT),
        (
            Operator::Subtract,
            ExprKind::Integer(_) | ExprKind::Float(_) | ExprKind::Reference(_),
        ) => (format!("{target_text}, -{amount_text}"), cost::ARGUMENT + cost::OPERATOR),
        _ => return None,
    };
    let new_bytes = 1 + workload.measure_text(&arguments);
    let removed_bytes = i64::from(workload.program.statement(statement).stored_len) - new_bytes;
    let evaluation_saving =
        cost::ASSIGNMENT + cost::OPERATOR + workload.estimate_reference(statement, target)?
            - (cost::INC + new_bytes * cost::SPLIT_BYTE + amount_cost);
    let increment = format!("INC {arguments}");
    Some(Rewrite {
        kind: AdviceKind::UseInc,
        message: format!(
            "{} is looked up twice. Write {}.",
            quote_code(target_text),
            quote_code(&increment)
        ),
        saving: workload.get_evaluation_count(statement) * evaluation_saving as f64
            + workload.get_byte_cost(statement) * removed_bytes as f64,
        replacements: vec![(statement, span, increment)],
    })
}

/// Returns a rewrite of `NEXT i` to `NEXT`.
pub fn use_bare_next(workload: &Workload, statement: usize) -> Option<Rewrite> {
    let Workload { program, outline, .. } = *workload;
    let Stmt::Next(counters) = outline.tree(statement)? else { return None };
    let [counter] = &counters[..] else { return None };
    let header = (0..statement).rfind(|&index| {
        program.statement(index).kind == Kind::For
            && program.find_matching_next(index) == Some(statement)
    })?;
    // A bare NEXT closes the innermost live loop, so no other may be left live.
    let can_leave_loop_live = |index| match outline.tree(index) {
        Some(Stmt::For { .. }) => {
            program.find_matching_next(index).is_none_or(|it| it >= statement)
        }
        tree => matches!(tree, Some(Stmt::Goto(_) | Stmt::On { .. } | Stmt::ExitDo)),
    };
    if (header + 1..statement).any(can_leave_loop_live) {
        return None;
    }
    let source = program.statement(statement);
    let keyword_end = program.tokens(statement).next()?.span.end;
    Some(Rewrite {
        kind: AdviceKind::UseBareNext,
        message: format!(
            "NEXT looks up {} on every pass. Write a bare `NEXT`.",
            quote_code(workload.get_text(statement, counter.span)?)
        ),
        saving: workload.get_evaluation_count(statement)
            * workload.estimate_reference(statement, counter)? as f64
            + workload.get_byte_cost(statement) * f64::from(source.stored_len - 1),
        replacements: vec![(statement, Span { start: keyword_end, ..source.span }, String::new())],
    })
}
