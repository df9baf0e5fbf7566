//! Creating frames and scopes, which the code cache owns, and walking the active frames.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{Bytes, out_of_memory};

use super::code_cache::allocate_statement;
use super::guarded_scopes::MAX_ALTERNATIVE_SCOPES;
use super::{
    CallFrame, CodeCache, FrameKind, Local, LocalKind, ReturnAddress, Scope, StatementRef, Vm,
};
use crate::variables::{ValueType, VariableLayout};

/// Name look-up is linear in the number of locals. A board allows 512.
const MAX_LOCALS: usize = 2000;

impl CodeCache {
    /// The active frames from that of `current` outwards, without the main program's.
    pub fn active_frames(&self, current: StatementRef) -> impl Iterator<Item = &Rc<CallFrame>> {
        let frame_of = |current: StatementRef| &self.info(current).scope.frame;
        std::iter::successors(Some(frame_of(current)), move |frame| {
            Some(frame_of(frame.caller())).filter(|outer| outer.depth < frame.depth)
        })
        .take_while(|frame| frame.kind != FrameKind::Main)
    }

    /// The statements whose calls are active while `current` runs.
    pub fn active_call_sites(&self, current: StatementRef) -> impl Iterator<Item = StatementRef> {
        self.active_frames(current).map(|frame| frame.caller()).chain(self.stopped_at)
    }

    pub fn create_frame(
        &mut self,
        kind: FrameKind,
        name: Rc<str>,
        depth: u8,
        caller: StatementRef,
    ) -> Rc<CallFrame> {
        let return_address = ReturnAddress::new(allocate_statement(), caller);
        self.frames.push_mut(CallFrame::new(kind, name, depth, return_address)).clone()
    }

    /// Returns a scope that has no locals yet.
    pub(super) fn create_scope(
        &mut self,
        frame: Rc<CallFrame>,
        parent: Option<Rc<Scope>>,
    ) -> Scope {
        frame.scope_count.update(|count| count + 1);
        self.growth.add_entry();
        self.next_scope_id += 1;
        Scope::new(self.next_scope_id - 1, frame, parent)
    }
}

impl Vm {
    /// Allocates a scalar of `value_type` that lives as long as `frame`.
    pub(crate) fn allocate_local(
        &mut self,
        frame: &CallFrame,
        value_type: ValueType,
    ) -> Result<Bytes, BasicError> {
        let size = VariableLayout::new(value_type, &self.program.structures).size()?;
        self.program.code_cache.growth.add_local(size);
        let bytes = self.machine.ram.allocate_in_frame(size)?;
        frame.blocks.borrow_mut().push(bytes);
        Ok(bytes)
    }

    /// Returns `parent` extended by the local `name`. If no scope of the frame has that local
    /// yet, `create_local` allocates it.
    pub(crate) fn get_child_scope(
        &mut self,
        parent: &Rc<Scope>,
        name: &Rc<str>,
        kind: LocalKind,
        create_local: impl FnOnce(&mut Vm) -> Result<Local, BasicError>,
    ) -> Result<Rc<Scope>, BasicError> {
        let key = (parent.id, name.clone(), kind);
        if let Some(scope) = self.program.code_cache.child_scopes.get(&key) {
            return Ok(scope.clone());
        }
        let (frame, local_count) = (&parent.frame, parent.visible_locals().count());
        if local_count >= MAX_LOCALS {
            let hint = format!("a routine can have {MAX_LOCALS} locals");
            return Err(out_of_memory().with_hint(hint));
        }
        let existing = frame.get_local(name.clone(), kind);
        let local = existing.map_or_else(|| create_local(self), Ok)?;
        frame.locals.borrow_mut().insert((name.clone(), kind), local.clone());
        let cache = &mut self.program.code_cache;
        let scope = Rc::new(Scope {
            locals: vec![(name.clone(), local)],
            added_kind: Some(kind),
            needs_guards: parent.needs_guards
                || frame.scope_count.get() > local_count + MAX_ALTERNATIVE_SCOPES,
            ..cache.create_scope(frame.clone(), Some(parent.clone()))
        });
        cache.child_scopes.insert(key, scope.clone());
        Ok(scope)
    }
}
