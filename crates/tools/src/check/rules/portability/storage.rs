//! Variables that a board stores elsewhere: a STATIC that it gives to another routine, and an
//! argument that is erased during the call.

use std::collections::BTreeSet;

use mmbasic_syntax::Kind;
use mmbasic_syntax::ast::{Argument, ArgumentValue, Declaration, ExprKind, Name, Stmt, Storage};
use rustc_hash::FxHashMap;

use super::Checker;
use super::interrupts::Interrupts;
use crate::check::nodes::Node;
use crate::check::outline::Outline;

pub struct StorageUses<'a> {
    /// The number of STATIC declarations of each name.
    static_counts: FxHashMap<&'a str, usize>,
    /// The indexes of the statements that call a routine.
    calls: BTreeSet<usize>,
    /// For a routine and the name of a variable that is passed to it, the parameter's index.
    passed_variables: FxHashMap<(usize, &'a str), usize>,
    /// For a routine and a name, the last statement that refers to the name.
    last_uses: FxHashMap<(usize, &'a str), usize>,
}

impl<'a> StorageUses<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        // The firmware restores the routine's name after an initial value.
        let is_call = |index| {
            !matches!(outline.tree(index), Some(Stmt::Declare { .. }))
                && outline.callees(index).next().is_some()
        };
        let mut uses = StorageUses {
            static_counts: FxHashMap::default(),
            calls: outline.statements().filter(|&index| is_call(index)).collect(),
            passed_variables: FxHashMap::default(),
            last_uses: FxHashMap::default(),
        };
        outline.statements().for_each(|index| uses.read_statement(outline, index));
        uses
    }

    fn read_statement(&mut self, outline: &'a Outline<'a>, index: usize) {
        if let Some(Stmt::Declare { storage: Storage::Static, items }) = outline.tree(index) {
            items
                .iter()
                .for_each(|item| *self.static_counts.entry(&item.name.text).or_default() += 1);
        }
        for node in outline.nodes(index) {
            let (name, arguments): (&Name, &[Argument]) = match node {
                Node::Call(name, arguments) => (name, arguments),
                Node::Reference(reference, _) => {
                    (&reference.name, reference.arguments.as_deref().unwrap_or_default())
                }
                _ => continue,
            };
            self.last_uses.extend(outline.owner(index).map(|owner| ((owner, &*name.text), index)));
            let Some(routine) = outline.program.find_routine(&name.text) else { continue };
            for (position, argument) in arguments.iter().enumerate() {
                if let ArgumentValue::Expr(value) = &argument.value
                    && let ExprKind::Reference(variable) = &value.kind
                {
                    self.passed_variables.insert((routine, &variable.name.text), position);
                }
            }
        }
    }

    pub fn check(&self, checker: &mut Checker, tree: &Stmt, interrupts: &Interrupts) {
        let Some(routine) = checker.owner() else { return };
        match tree {
            Stmt::Declare { storage: Storage::Static, items } => {
                self.check_static(checker, routine, items, interrupts)
            }
            Stmt::Declare { storage: Storage::Redim { .. }, items } => {
                items.iter().for_each(|item| self.check_freed(checker, routine, &item.name));
            }
            Stmt::Erase(names) => {
                names.iter().for_each(|name| self.check_freed(checker, routine, name))
            }
            _ => {}
        }
    }

    /// A board files a STATIC under the routine that was entered last, or under the interrupt's
    /// handler. That matters if the call is conditional, or if another STATIC has the same name.
    fn check_static(
        &self,
        checker: &mut Checker,
        routine: usize,
        items: &[Declaration],
        interrupts: &Interrupts,
    ) {
        let index = checker.statement_index;
        let mut earlier_calls = self.calls.range(checker.outline.body(routine).start..index);
        let last_call = earlier_calls.next_back().copied();
        let is_conditional = |call| {
            let program = checker.program;
            let ends_block = program.statement(call + 1).kind == Kind::EndIf;
            program.statement(call).is_inline_branch || ends_block && earlier_calls.next().is_none()
        };
        let is_shared = items.iter().any(|item| self.static_counts[&*item.name.text] > 1);
        if last_call.is_some() && is_shared || last_call.is_some_and(is_conditional) {
            let message = "On a CMM2 a STATIC after a call belongs to the routine that was called";
            checker.report_not_on_cmm2(checker.span(), message, "move it before the first call");
        } else if interrupts.is_called_by_handler[routine]
            && (is_shared || interrupts.is_called_by_main[routine])
        {
            let message =
                "On a CMM2 this STATIC belongs to the handler when an interrupt calls its routine";
            checker.report_not_on_cmm2(checker.span(), message, "use a global");
        }
    }

    /// Checks an ERASE or REDIM of `name` in `routine`.
    fn check_freed(&self, checker: &mut Checker, routine: usize, name: &Name) {
        if let Some(&position) = self.passed_variables.get(&(routine, &*name.text))
            && let Some(parameter) =
                checker.outline.header(routine).and_then(|header| header.parameters.get(position))
            && self.last_uses.get(&(routine, &*parameter.name.text))
                > Some(&checker.statement_index)
        {
            let message = format!(
                "On a CMM2 this leaves the parameter {} a dangling address",
                parameter.name.text
            );
            checker.report_not_on_cmm2(
                name.span,
                message,
                &format!("{} is passed to this routine", name.text),
            );
        }
    }
}
