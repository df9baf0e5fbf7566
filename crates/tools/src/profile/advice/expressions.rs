//! Advice that rewrites expressions within a statement.

use std::collections::BTreeMap;

use mmbasic_interp::cost;
use mmbasic_syntax::ast::{ExprKind, Name, Span, Stmt, Type};
use mmbasic_syntax::{TokenKind, tokens};

use super::names::NameIndex;
use super::uses::{ReferenceUse, Uses};
use super::workload::Workload;
use super::{AdviceKind, Rewrite, quote_code, splice};

/// Returns `text` in the form in which two spellings of one expression are equal.
pub fn normalize_expression(text: &str) -> Vec<Vec<u8>> {
    tokens(text.as_bytes()).map(|token| token.text.to_ascii_uppercase()).collect()
}

/// Returns a rewrite for each array element that `statement` reads more than once.
pub fn cache_elements(workload: &Workload, names: &NameIndex, statement: usize) -> Vec<Rewrite> {
    let uses = Uses::collect(workload, statement);
    // The copy is made by a statement before this one, which must then run just as often.
    let may_precede = !workload.program.statement(statement).is_inline_branch
        && matches!(
            workload.outline.tree(statement),
            Some(
                Stmt::Assign { .. }
                    | Stmt::Increment { .. }
                    | Stmt::If(_)
                    | Stmt::Command(_)
                    | Stmt::CallSub { .. }
                    | Stmt::Print { .. }
            )
        );
    if uses.has_call || !may_precede || workload.follows_on_error(statement) {
        return Vec::new();
    }
    let mut reads = BTreeMap::<_, Vec<_>>::new();
    for read in &uses.references {
        if read.is_value
            && read.position.probability == 1.0
            && read.reference.arguments.is_some()
            && let Some(text) = workload.get_text(statement, read.reference.span)
        {
            reads.entry(normalize_expression(text)).or_default().push(read);
        }
    }
    let repeated = reads.into_values().filter(|reads| reads.len() > 1);
    repeated.filter_map(|reads| cache_element(workload, names, statement, reads)).collect()
}

fn cache_element(
    workload: &Workload,
    names: &NameIndex,
    statement: usize,
    mut reads: Vec<&ReferenceUse>,
) -> Option<Rewrite> {
    reads.sort_by_key(|read| read.reference.span.start);
    let element = reads[0].reference;
    let element_text = workload.get_text(statement, element.span)?;
    let element_cost = workload.estimate_reference(statement, element)?;
    let element_type = workload.get_types(statement).infer_reference_type(element)?;

    let mut copy = names.find_unused(
        ('t'..='z').chain('a'..'t').map(String::from).chain((1..10).map(|it| format!("t{it}"))),
    )?;
    let mut name = Name { text: copy.as_str().into(), suffix: None, span: Span::default() };
    if workload.declarations.get_declared_type(&name, &None) != Some(element_type) {
        name.suffix = Some(element_type);
        copy.push(if element_type == Type::Integer { '%' } else { '!' });
    }
    let copy_cost = workload.estimate_variable(statement, &name);
    let assignment = format!("{copy} = {element_text}");
    let assignment_cost = cost::STATEMENT
        + cost::ASSIGNMENT
        + copy_cost
        + element_cost
        + (workload.measure_text(&assignment) + 1) * cost::WALKED_BYTE;
    let removed_bytes = workload.measure_text(element_text) - copy.len() as i64;
    let read_savings =
        reads.iter().map(|read| element_cost - copy_cost + removed_bytes * read.position.byte_cost);
    let saving = workload.get_evaluation_count(statement)
        * (read_savings.sum::<i64>() - assignment_cost) as f64
        + workload.get_byte_cost(statement) * (removed_bytes * reads.len() as i64) as f64;

    let start = workload.program.statement(statement).span.start;
    let mut replacements =
        vec![(statement, Span { start, end: start }, format!("{assignment} : "))];
    replacements.extend(reads.iter().map(|read| (statement, read.reference.span, copy.clone())));
    let is_explicit = workload.declarations.option_explicit_index.is_some();
    let message = format!(
        "{} is looked up {} times. Copy it first, with {}, and use {}{}.",
        quote_code(element_text),
        reads.len(),
        quote_code(&assignment),
        quote_code(&copy),
        if is_explicit { ", declared once with DIM" } else { "" }
    );
    (element_type != Type::String).then_some(Rewrite {
        kind: AdviceKind::CacheElement,
        message,
        saving,
        replacements,
    })
}

/// Returns a rewrite of each `x ^ 2` in `statement` to `x * x`.
pub fn multiply_squares(workload: &Workload, statement: usize) -> Option<Rewrite> {
    let (mut replacements, mut saving) = (Vec::new(), 0.0);
    let statement_tokens: Vec<_> = workload.program.tokens(statement).collect();
    for (power, position) in Uses::collect(workload, statement).powers {
        let ExprKind::Binary(_, base, exponent) = &power.kind else { continue };
        let (ExprKind::Reference(reference), ExprKind::Integer(2)) = (&base.kind, &exponent.kind)
        else {
            continue;
        };
        if reference.arguments.is_some() || reference.member.is_some() {
            continue;
        }
        let before = statement_tokens.iter().rfind(|it| it.span.end <= power.span.start);
        let after = statement_tokens.iter().find(|it| it.span.start >= power.span.end);
        let needs_brackets = after.is_some_and(|it| it.kind == TokenKind::Power)
            || before.is_some_and(|it| ["*", "/", "\\", "MOD"].iter().any(|word| it.is(word)));
        let name = workload.get_text(statement, base.span)?;
        let product =
            if needs_brackets { format!("({name} * {name})") } else { format!("{name} * {name}") };
        let removed_bytes = workload.measure_text(workload.get_text(statement, power.span)?)
            - workload.measure_text(&product);
        let base_type = workload.get_types(statement).infer_type(base).unwrap_or(Type::Float);
        let evaluation_saving = cost::POWER
            + workload.estimate_expr(statement, exponent)?
            + workload.estimate_conversion(statement, exponent, base_type)
            - workload.estimate_variable(statement, &reference.name);
        saving += workload.get_evaluation_count(statement)
            * (evaluation_saving as f64 * position.probability
                + (removed_bytes * position.byte_cost) as f64)
            + workload.get_byte_cost(statement) * removed_bytes as f64;
        replacements.push((statement, power.span, product));
    }
    replacements.sort_by_key(|(_, span, _)| span.start);
    let changed = replacements.first()?.1.to(replacements.last()?.1);
    let new_text = splice(workload.program.line_text(statement), changed, &replacements);
    let message = format!("`^` costs more than a multiplication. Write {}.", quote_code(new_text));
    Some(Rewrite { kind: AdviceKind::MultiplySquare, message, saving, replacements })
}
