//! Reachability on a CMM2: finds the guarded statements, whose failure is not an error.
//!
//! Programs guard code for other machines with tests of the device name or version, and probe for
//! features under ON ERROR. A test is often indirect (`IF is_pico() THEN`), so dependence on the
//! device propagates through assignments.

use std::ops::Range;

use mmbasic_syntax::ast::{Expr, ExprKind, Stmt};
use mmbasic_syntax::{Kind, RoutineKind, Token, TokenKind};
use rustc_hash::FxHashSet;

use super::declarations::Declarations;
use super::nodes::Node;
use super::outline::{Outline, Owner};

/// The number of assignments through which a device test is propagated.
const MAX_INDIRECTIONS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reachability {
    Reachable,
    /// In an include's routine that has no visible caller.
    UnusedLibrary,
    /// Reachable, but an error in it is trapped by ON ERROR.
    Trapped,
    Guarded,
}

pub fn analyze_reachability(outline: &Outline, declarations: &Declarations) -> Vec<Reachability> {
    let reads_device = outline.statements().map(|index| reads_device(outline, index)).collect();
    let mut tests =
        DeviceTests { outline, declarations, reads_device, names: FxHashSet::default() };
    let mut guarded = tests.find_guarded();
    for _ in 0..MAX_INDIRECTIONS {
        if !tests.propagate(&guarded) {
            break;
        }
        guarded = tests.find_guarded();
    }
    let behind_device_test = guarded.clone();
    mark_probes(outline, &mut guarded);

    let program = outline.program;
    let find_callees = |predicate: &dyn Fn(usize) -> bool| -> Vec<usize> {
        outline
            .statements()
            .filter(|&index| predicate(index))
            .flat_map(|index| outline.callees(index))
            .collect()
    };
    let is_included = |index| program.position(index).0 != 0;
    let mut is_called = vec![false; program.routines().len()];
    find_callees(&|_| true).into_iter().for_each(|routine| is_called[routine] = true);
    // Uncalled routines of the main file are roots too, since its author maintains them.
    let uncalled = (0..is_called.len())
        .filter(|&routine| !is_called[routine] && !is_included(outline.body(routine).start));
    let find_roots = |is_followed: &dyn Fn(usize) -> bool| {
        find_callees(&|index| outline.owner(index).is_none() && is_followed(index))
            .into_iter()
            .chain(uncalled.clone())
    };
    let is_unguarded = |index: usize| !guarded[index];
    let reachable_unguarded =
        outline.find_reachable_routines(find_roots(&is_unguarded), is_unguarded);
    let reachable = outline.find_reachable_routines(find_roots(&|_| true), |_| true);

    // An uncalled routine in a multi-platform library is probably for another machine.
    let tested = outline.statements().filter(|&index| tests.mentions_device(index));
    let portable_files: FxHashSet<usize> = tested.map(|index| program.position(index).0).collect();

    let classify = |index: usize| match outline.owner(index) {
        _ if behind_device_test[index] => Reachability::Guarded,
        Some(routine) if reachable_unguarded[routine] => Reachability::Reachable,
        Some(routine) if reachable[routine] => Reachability::Guarded,
        Some(_) if !is_included(index) => Reachability::Reachable,
        Some(_) if portable_files.contains(&program.position(index).0) => Reachability::Guarded,
        Some(_) => Reachability::UnusedLibrary,
        None => Reachability::Reachable,
    };
    let add_traps = |index| match classify(index) {
        Reachability::Reachable if guarded[index] => Reachability::Trapped,
        _ if guarded[index] => Reachability::Guarded,
        reachability => reachability,
    };
    outline.statements().map(add_traps).collect()
}

/// Reads tokens, because another machine's `MM.INFO(PLATFORM)` does not parse.
fn reads_device(outline: &Outline, statement: usize) -> bool {
    let program = outline.program;
    let text = program.statement(statement).span.of(program.line_text(statement));
    let words = program.tokens(statement).filter(|item| item.kind == TokenKind::Word);
    let mut previous = String::new();
    text.contains(&b'.')
        && words.map(|word| word.name()).any(|name| {
            let after_info = std::mem::replace(&mut previous, name.clone()) == "MM.INFO";
            matches!(&*name, "MM.DEVICE" | "MM.VER")
                || after_info && matches!(&*name, "DEVICE" | "VERSION" | "PLATFORM" | "ARCH")
        })
}

struct DeviceTests<'a> {
    outline: &'a Outline<'a>,
    declarations: &'a Declarations,
    /// For each statement, whether it reads the device's name or version directly.
    reads_device: Vec<bool>,
    /// The variables and functions whose values depend on the device.
    names: FxHashSet<(Owner, &'a str)>,
}

impl DeviceTests<'_> {
    fn key<'n>(&self, statement: usize, name: &'n str) -> (Owner, &'n str) {
        let owner = self.outline.owner(statement);
        let is_routine = self.outline.program.find_routine(name).is_some();
        (owner.filter(|_| !is_routine && self.declarations.is_local(owner, name)), name)
    }

    fn mentions_device(&self, statement: usize) -> bool {
        let outline = self.outline;
        let is_test = |name: &str| {
            [None, outline.owner(statement)]
                .iter()
                .any(|&scope| self.names.contains(&(scope, name)))
                && self.names.contains(&self.key(statement, name))
        };
        if self.reads_device[statement] || self.names.is_empty() {
            self.reads_device[statement]
        } else if outline.has_unparsed_text(statement) {
            outline.program.tokens(statement).any(|token| is_test(&token.name()))
        } else {
            let nodes = outline.nodes(statement);
            nodes
                .iter()
                .any(|node| matches!(node, Node::Reference(item, _) if is_test(&item.name.text)))
        }
    }

    /// Adds each name assigned from a test or a probe, or set to a flag in a `guarded` statement.
    /// Returns whether any name was new.
    fn propagate(&mut self, guarded: &[bool]) -> bool {
        let previous_count = self.names.len();
        for index in self.outline.statements() {
            let (name, value) = match self.outline.tree(index) {
                Some(Stmt::Assign { target, value }) => (&target.name, Some(value)),
                Some(Stmt::Const(items)) if items.len() == 1 => (&items[0].0, Some(&items[0].1)),
                Some(Stmt::Declare { items, .. }) if items.len() == 1 => (&items[0].name, None),
                _ => continue,
            };
            if self.mentions_device(index)
                || self.records_probe(index)
                || guarded[index] && value.is_some_and(is_flag)
            {
                self.names.insert(self.key(index, &name.text));
            }
        }
        self.names.len() > previous_count
    }

    /// `IF MM.ERRNO THEN has_pad = 0`, as written after trying another machine's command.
    fn records_probe(&self, statement: usize) -> bool {
        let program = self.outline.program;
        program.statement(statement).is_inline_branch
            && program.tokens(statement - 1).any(|token| token.is("MM.ERRNO"))
    }

    fn find_guarded(&self) -> Vec<bool> {
        let mut guarded = mark_ranges(self.outline, |index| self.find_guarded_range(index));
        // `IF test THEN EXIT SUB` guards the rest of the routine.
        let find_range_after_exit = |index: usize| {
            let routine = self.outline.owner(index).filter(|_| guarded[index])?;
            let exits = matches!(self.outline.tree(index), Some(Stmt::Return | Stmt::EndFunction));
            (exits && self.follows_test(index)).then(|| index..self.outline.body(routine).end)
        };
        let after_exits = mark_ranges(self.outline, find_range_after_exit);
        guarded.iter_mut().zip(after_exits).for_each(|(item, after)| *item |= after);
        guarded
    }

    /// Whether the nearest IF before the guarded `statement` is the device test itself.
    fn follows_test(&self, statement: usize) -> bool {
        const MAX_DISTANCE: usize = 8;
        let program = self.outline.program;
        let is_branch =
            |&index: &usize| matches!(program.statement(index).kind, Kind::If | Kind::LineIf);
        let nearest = (statement.saturating_sub(MAX_DISTANCE)..statement).rev().find(is_branch);
        nearest.is_none_or(|index| self.mentions_device(index))
    }

    fn has_choice(&self, statement: usize) -> bool {
        match self.outline.has_unparsed_text(statement) {
            true => self.outline.program.tokens(statement).any(|token| token.is("CHOICE")),
            false => self.outline.calls_function(statement, "CHOICE("),
        }
    }

    /// Returns the statements that are conditional on a device test in `statement`.
    fn find_guarded_range(&self, statement: usize) -> Option<Range<usize>> {
        let program = self.outline.program;
        let is_test = || {
            let never = matches!(
                self.outline.tree(statement),
                Some(Stmt::If(Expr { kind: ExprKind::Integer(0), .. }))
            );
            never || self.mentions_device(statement)
        };
        let end = match program.statement(statement).kind {
            Kind::If | Kind::ElseIf if is_test() => program.find_end_if(statement)?,
            Kind::Select if is_test() => program.find_end_select(statement)?,
            Kind::LineIf if is_test() => self.outline.line_end(statement),
            _ if self.has_choice(statement) && is_test() => {
                return Some(statement..statement + 1);
            }
            _ => return None,
        };
        Some(statement + 1..end)
    }
}

fn is_flag(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::Integer(1) | ExprKind::String(_))
}

/// Returns, for each statement, whether it is in any range that `range_from` returns.
fn mark_ranges(outline: &Outline, range_from: impl Fn(usize) -> Option<Range<usize>>) -> Vec<bool> {
    let mut until = 0;
    let cover = |index| {
        let range = range_from(index).unwrap_or_default();
        let is_covered = index < until || range.contains(&index);
        until = until.max(range.end);
        is_covered
    };
    outline.statements().map(cover).collect()
}

/// Marks what follows ON ERROR SKIP, and ON ERROR IGNORE up to its ABORT in the same routine.
fn mark_probes(outline: &Outline, guarded: &mut [bool]) {
    let program = outline.program;
    let mut trapped_count = 0usize;
    for index in outline.statements() {
        let starts_routine = outline.owner(index).is_some_and(|routine| {
            outline.body(routine).start == index
                && !matches!(program.routines()[routine].kind, RoutineKind::Machine(_))
        });
        if starts_routine {
            trapped_count = 0;
        }
        guarded[index] |= trapped_count > 0;
        trapped_count = trapped_count.saturating_sub(1);
        let text = program.statement(index).span.of(program.line_text(index));
        if text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(b"ON"))
            && let [on, error, mode, count @ ..] =
                &program.tokens(index).take(4).collect::<Vec<_>>()[..]
            && on.is("ON")
            && error.is("ERROR")
        {
            trapped_count = count_trapped(mode, count.first()).unwrap_or(trapped_count);
        }
    }
}

fn count_trapped(mode: &Token, count: Option<&Token>) -> Option<usize> {
    match &*mode.name() {
        "SKIP" => Some(count.and_then(|n| str::from_utf8(n.text).ok()?.parse().ok()).unwrap_or(1)),
        "IGNORE" => Some(usize::MAX),
        "ABORT" => Some(0),
        _ => None,
    }
}
