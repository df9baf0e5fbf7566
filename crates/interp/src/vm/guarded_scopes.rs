//! Guarded scopes, the fallback for a routine whose conditional LOCALs combine in too many ways.
//!
//! Each LOCAL continues in a child scope, so `n` conditional ones can need `2^n` copies of the
//! statements after them. Past `MAX_ALTERNATIVE_SCOPES`, a frame lists its declared locals at run
//! time instead. Each statement is then reached through a selector, which runs the copy whose
//! [`Guard`] matches that list. A guard covers only the names that its statement has looked up.

use std::cell::RefCell;
use std::rc::Rc;

use super::{
    CallFrame, CleanupKind, CodeCache, Execute, ExitReason, LocalKind, Scope, StatementAddress,
    StatementRef, Vm,
};

/// The number of a frame's scopes, besides those on the path to a new one, that needs no guards.
pub(super) const MAX_ALTERNATIVE_SCOPES: usize = 512;
/// The maximum number of guarded scopes that are searched for one statement.
const MAX_GUARDED_COPIES: usize = 16;

/// The id of a frame's entry scope, and a statement's address and part.
pub(super) type GuardKey = (u64, StatementAddress, u16);

/// The conditions under which the one statement of a guarded scope is valid.
pub(crate) struct Guard {
    key: GuardKey,
    /// Each name that has been looked up, and how it was declared at that time.
    lookups: RefCell<Vec<(Box<str>, Option<LocalKind>)>>,
}

impl CallFrame {
    fn find_declared_kind(&self, name: &str) -> Option<LocalKind> {
        let declared = self.declared.borrow();
        declared.iter().find(|(declared_name, _)| &**declared_name == name).map(|&(_, kind)| kind)
    }
}

impl Guard {
    /// Returns how `frame` has declared `name`, and makes that a condition.
    pub(super) fn look_up(&self, frame: &CallFrame, name: &str) -> Option<LocalKind> {
        let (kind, mut lookups) = (frame.find_declared_kind(name), self.lookups.borrow_mut());
        if lookups.iter().all(|(other_name, _)| &**other_name != name) {
            lookups.push((name.into(), kind));
        }
        kind
    }

    fn matches(&self, frame: &CallFrame) -> bool {
        self.lookups.borrow().iter().all(|(name, kind)| frame.find_declared_kind(name) == *kind)
    }
}

/// The handler that runs the matching copy of its statement.
struct Selector {
    key: GuardKey,
    entry_scope: Rc<Scope>,
    /// The locals that have been declared since the frame's list was last updated.
    new_locals: Vec<(Rc<str>, LocalKind)>,
}

impl Selector {
    #[inline(never)]
    fn select_copy(&self, cache: &mut CodeCache) -> StatementRef {
        let frame = &self.entry_scope.frame;
        for (name, kind) in &self.new_locals {
            if frame.find_declared_kind(name).is_none() {
                frame.declared.borrow_mut().push((name.clone(), *kind));
            }
        }
        let is_match = |scope: &&Rc<Scope>| scope.guard.iter().all(|guard| guard.matches(frame));
        let cached = cache.guarded_scopes.get(&self.key).into_iter().flatten().find(is_match);
        let scope = cached.cloned().unwrap_or_else(|| self.create_guarded_scope(cache));
        cache.get_or_create_statement(self.key.1, self.key.2, &scope)
    }

    fn create_guarded_scope(&self, cache: &mut CodeCache) -> Rc<Scope> {
        let guard = Some(Guard { key: self.key, lookups: RefCell::default() });
        let scope =
            cache.create_scope(self.entry_scope.frame.clone(), Some(self.entry_scope.clone()));
        let scope = Rc::new(Scope { guard, needs_guards: true, ..scope });
        let scopes = cache.guarded_scopes.entry(self.key).or_default();
        scopes.truncate(MAX_GUARDED_COPIES - 1);
        scopes.insert(0, scope.clone());
        scope
    }
}

impl Execute for Selector {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, _: StatementRef) -> ExitReason {
        self.select_copy(&mut vm.program.code_cache).run(vm)
    }
}

impl CodeCache {
    /// Binds `current` as a selector if it has to be one, and returns whether it did.
    pub(super) fn bind_selector(&mut self, current: StatementRef) -> bool {
        let info = self.info(current);
        let scope = &info.scope;
        if !scope.needs_guards {
            return false;
        }
        let entry_scope = scope.lineage().last().unwrap_or(scope).clone();
        let key = (entry_scope.id, info.address, info.part);
        if scope.guard.as_ref().is_some_and(|guard| guard.key == key) {
            return false;
        }
        scope.frame.require_cleanup(CleanupKind::Memory);
        let new_scopes = scope.lineage().take_while(|scope| scope.guard.is_none());
        let new_locals = new_scopes
            .filter_map(|scope| scope.added_kind.map(|kind| (scope.locals[0].0.clone(), kind)));
        let selector = Selector { key, new_locals: new_locals.collect(), entry_scope };
        self.bind(current, Box::new(selector), current, 0, None);
        true
    }
}
