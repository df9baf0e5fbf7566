//! Entering and leaving frames, and the cache of each routine's specialisations.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use rustc_hash::FxHashMap;

use super::{CallFrame, FrameKind, Local, Scope, StatementRef, Vm};
use crate::variables::ValueType;

/// The maximum number of calls, GOSUBs and interrupts that are active at once.
const MAX_DEPTH: u8 = 100;

/// The maximum number of specialisations with alias parameters, for one routine and depth. Each is
/// a copy of the routine's bound statements, so further callers share one that has pointers.
const MAX_ALIASING_FRAMES: u8 = 4;

/// How a parameter is stored. A routine's statements are bound for each combination of modes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PassingMode {
    Own,
    Pointer,
    Array,
    /// The parameter is the caller's variable, which has this host address and size.
    Alias(usize, usize),
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct SpecializationKey {
    pub statement: usize,
    pub depth: u8,
    pub kind: FrameKind,
    /// The parameters, then any result.
    pub locals: Vec<(ValueType, PassingMode)>,
}

/// The entry scope of each specialisation of each routine.
#[derive(Default)]
pub(crate) struct SpecializationCache {
    scopes: FxHashMap<SpecializationKey, Rc<Scope>>,
    /// The number of specialisations with aliases, by first statement and depth.
    aliasing: FxHashMap<(usize, u8), u8>,
}

impl SpecializationCache {
    /// Returns whether the specialisation `key`, which may have aliases, exists or may be created.
    pub fn admits_aliases(&self, key: &SpecializationKey) -> bool {
        let count = self.aliasing.get(&(key.statement, key.depth));
        self.scopes.contains_key(key) || count.is_none_or(|&count| count < MAX_ALIASING_FRAMES)
    }
}

/// Returns the depth of a frame that is entered from `depth`, or the error `message` past the limit.
pub(crate) fn increment_depth(depth: u8, message: &'static str) -> Result<u8, BasicError> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err(BasicError::new(message)) }
}

impl Vm {
    /// Returns the scope of a GOSUB or an interrupt handler that starts at `statement`.
    pub(crate) fn get_gosub_scope(
        &mut self,
        statement: usize,
        name: &str,
        kind: FrameKind,
        caller: StatementRef,
    ) -> Result<Rc<Scope>, BasicError> {
        let caller_depth = self.program.code_cache.info(caller).scope.frame.depth;
        let depth = increment_depth(caller_depth, "Too many nested GOSUB")?;
        let key = SpecializationKey { statement, depth, kind, locals: Vec::new() };
        self.get_routine_scope(key, name, caller, |_, _| Ok(Vec::new()))
    }

    /// Returns the scope of the specialisation `key`. If it is new, `create_locals` gives it locals.
    pub(crate) fn get_routine_scope(
        &mut self,
        key: SpecializationKey,
        name: &str,
        caller: StatementRef,
        create_locals: impl FnOnce(&mut Vm, &CallFrame) -> Result<Vec<(Rc<str>, Local)>, BasicError>,
    ) -> Result<Rc<Scope>, BasicError> {
        if let Some(scope) = self.program.specializations.scopes.get(&key) {
            self.program.code_cache.add_callee(caller, &scope.frame);
            return Ok(scope.clone());
        }
        let frame = self.program.code_cache.create_frame(key.kind, name.into(), key.depth, caller);
        self.program.code_cache.add_callee(caller, &frame);
        let locals = create_locals(self, &frame)?;
        let scope = Rc::new(Scope { locals, ..self.program.code_cache.create_scope(frame, None) });
        if key.locals.iter().any(|(_, mode)| matches!(mode, PassingMode::Alias(..))) {
            *self
                .program
                .specializations
                .aliasing
                .entry((key.statement, key.depth))
                .or_default() += 1;
        }
        self.program.specializations.scopes.insert(key, scope.clone());
        Ok(scope)
    }

    /// Performs a call from `caller`, for an `entry` statement that is known only at run time.
    pub(crate) fn enter_frame_of(&mut self, entry: StatementRef, caller: StatementRef) {
        self.program.code_cache.return_address(entry).set_return_address(caller);
        self.record_entry(entry);
    }

    /// Drops the live loops of `frame` and frees its LOCAL arrays.
    #[inline(never)]
    pub(crate) fn release_frame(&mut self, frame: &CallFrame) {
        self.program.loops.drop_from(frame.depth);
        frame.declared.borrow_mut().clear();
        let mut allocations = frame.allocations.borrow_mut();
        while let Some(bytes) = allocations.pop() {
            self.machine.ram.free(bytes);
        }
        if self.program.globals.has_quarantine() {
            self.request_safepoint();
        }
    }
}
