//! Which routines run in interrupts, and the ON ERROR IGNORE that an interrupt ends on a board.

use std::collections::BTreeSet;

use mmbasic_builtins as builtins;
use mmbasic_syntax::RoutineKind;
use mmbasic_syntax::ast::Stmt;

use super::Checker;
use crate::check::nodes::{Node, Role, get_builtin_name};
use crate::check::outline::Outline;

pub struct Interrupts {
    /// Whether any command names a handler, which may be a label.
    has_handler: bool,
    /// For each routine, whether a handler calls it, directly or not.
    pub is_called_by_handler: Vec<bool>,
    /// For each routine, whether it can be called outside an interrupt.
    pub is_called_by_main: Vec<bool>,
    /// The indexes of the ON ERROR statements, which end an ON ERROR IGNORE, and of the PAUSEs.
    error_modes: BTreeSet<usize>,
    pauses: BTreeSet<usize>,
}

fn get_command_name(outline: &Outline, index: usize) -> Option<&'static str> {
    match outline.tree(index)? {
        Stmt::Command(call) => Some(get_builtin_name(call.id)),
        _ => None,
    }
}

/// Returns the names in statement `index` that are a builtin's argument and a SUB or label.
fn find_handlers<'a>(outline: &'a Outline, index: usize) -> impl Iterator<Item = &'a str> {
    let program = outline.program;
    outline.nodes(index).iter().filter_map(move |node| {
        let Node::Reference(reference, Role::Argument(place)) = node else { return None };
        let name = &*reference.name.text;
        let is_target = match program.find_routine(name) {
            Some(routine) => program.routines()[routine].kind == RoutineKind::Sub,
            None => program.find_label(name).is_some(),
        };
        let builtin = builtins::get(place.id);
        let takes_handler = || builtin.signature.syntax.iter().any(|line| line.contains("handler"));
        (is_target && builtin.accepts_keyword(place.position, name) && takes_handler())
            .then_some(name)
    })
}

impl Interrupts {
    pub fn new(outline: &Outline) -> Self {
        let names: Vec<_> =
            outline.statements().flat_map(|index| find_handlers(outline, index)).collect();
        let handlers: BTreeSet<_> =
            names.iter().filter_map(|name| outline.program.find_routine(name)).collect();
        let is_call = |index| {
            outline.callees(index).next().is_some()
                && find_handlers(outline, index).next().is_none()
        };
        let find_called_from = |statements: &mut dyn Iterator<Item = usize>| {
            let roots =
                statements.filter(|&index| is_call(index)).flat_map(|index| outline.callees(index));
            outline.find_reachable_routines(roots, is_call)
        };
        let find_commands = |is_match: fn(&str) -> bool| {
            outline
                .statements()
                .filter(|&index| get_command_name(outline, index).is_some_and(is_match))
                .collect()
        };
        Interrupts {
            has_handler: !names.is_empty(),
            is_called_by_handler: find_called_from(
                &mut handlers.iter().flat_map(|&routine| outline.body(routine)),
            ),
            is_called_by_main: find_called_from(
                &mut outline.statements().filter(|&index| outline.owner(index).is_none()),
            ),
            error_modes: find_commands(|name| {
                name.starts_with("ON ERROR") && name != "ON ERROR CLEAR"
            }),
            pauses: find_commands(|name| name == "PAUSE"),
        }
    }

    /// Reports only an ON ERROR IGNORE that stays in force for long: across a PAUSE, or for the rest
    /// of the main program.
    pub fn check(&self, checker: &mut Checker, tree: &Stmt) {
        let (outline, index) = (checker.outline, checker.statement_index);
        let is_ignore = matches!(tree, Stmt::Command(_))
            && get_command_name(outline, index).is_some_and(|name| name == "ON ERROR IGNORE");
        if !self.has_handler || !is_ignore {
            return;
        }
        let routine_end = checker.owner().map(|routine| outline.body(routine).end);
        let next_mode = self.error_modes.range(index + 1..).next().copied();
        let end = next_mode.into_iter().chain(routine_end).min();
        if end.is_none_or(|end| self.pauses.range(index..end).next().is_some()) {
            let hint =
                "this program has an interrupt handler: use ON ERROR SKIP before each statement";
            checker.report_not_on_cmm2(
                checker.span(),
                "On a CMM2 an interrupt ends ON ERROR IGNORE",
                hint,
            );
        }
    }
}
