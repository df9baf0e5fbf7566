//! The code cache: every statement that execution has reached or is about to, in each scope.
//!
//! Invariant: a dispatch loop frees only handlers that were bound after it began. Every handler on
//! the native stack at its safepoint was entered, and so was bound, before it began.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mmbasic_syntax::Program;
use rustc_hash::FxHashMap;

use super::flush::CacheGrowth;
use super::guarded_scopes::GuardKey;
use super::statement::RetiredHandler;
use super::{
    BoundStatement, CallFrame, DynamicUnits, FrameKind, LocalKind, ReturnAddress, Scope,
    StatementHandler, StatementRef,
};
use crate::profile::CostAttribution;
use crate::variables::{ErasedArray, StatementId};

/// A statement of the program (unit 0), or of a line given to EXECUTE or the prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StatementAddress {
    pub unit: u16,
    pub statement: u32,
}

impl StatementAddress {
    pub fn main(statement: usize) -> Self {
        Self { unit: 0, statement: statement as u32 }
    }

    /// Returns the address of another statement of the same unit.
    pub fn with(self, statement: usize) -> Self {
        Self { statement: statement as u32, ..self }
    }

    pub fn index(self) -> usize {
        self.statement as usize
    }
}

/// The address that a statement was created for, its part and its scope's id.
pub(super) type Key = (StatementAddress, u16, u64);

/// The part number that keys the unthreaded copy of a threaded jump.
const UNTHREADED_PART: u16 = u16::MAX;

/// The cold metadata of a [`BoundStatement`].
pub(crate) struct StatementInfo {
    pub address: StatementAddress,
    /// Above 0 in the later parts of a statement that is bound as several handlers, such as LOCAL.
    pub part: u16,
    pub scope: Rc<Scope>,
    pub attribution: Option<CostAttribution>,
    /// For a threaded jump, the copy that executes the elided statements one by one.
    pub unthreaded_statement: Option<StatementRef>,
    /// The handler, while it is invalid only because arrays that it uses are erased.
    suspended: Option<SuspendedHandler>,
    /// The frames that the handler that was bound last can enter.
    pub(super) callees: Vec<Rc<CallFrame>>,
    /// The serial number of that handler.
    serial: u64,
    pub(super) key: Key,
    statement: StatementRef,
}

struct SuspendedHandler {
    handler: RetiredHandler,
    arrays: Vec<ErasedArray>,
}

thread_local! {
    static FREE_STATEMENTS: RefCell<Vec<StatementRef>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn allocate_statement() -> StatementRef {
    FREE_STATEMENTS.with_borrow_mut(Vec::pop).unwrap_or_else(BoundStatement::leak)
}

pub(super) fn free_statements(statements: impl IntoIterator<Item = StatementRef>) {
    FREE_STATEMENTS.with_borrow_mut(|free_list| free_list.extend(statements));
}

pub(crate) struct CodeCache {
    pub program: Rc<Program>,
    pub dynamic_units: DynamicUnits,
    pub(super) infos: Vec<StatementInfo>,
    /// Evicted statements, for reuse.
    free_ids: Vec<StatementId>,
    pub(super) statements: FxHashMap<Key, StatementRef>,
    /// By the id of the parent scope and the local that is added to it.
    pub(super) child_scopes: FxHashMap<(u64, Rc<str>, LocalKind), Rc<Scope>>,
    pub(super) guarded_scopes: FxHashMap<GuardKey, Vec<Rc<Scope>>>,
    pub(super) next_scope_id: u64,
    pub(super) frames: Vec<Rc<CallFrame>>,
    /// Invalidated handlers that may still be running, by serial number.
    retired: BTreeMap<u64, RetiredHandler>,
    next_serial: u64,
    pub growth: CacheGrowth,
    /// The statement at which the program is stopped while a stop handler runs.
    pub stopped_at: Option<StatementRef>,
}

impl StatementInfo {
    fn new(
        address: StatementAddress,
        part: u16,
        scope: &Rc<Scope>,
        statement: StatementRef,
    ) -> Self {
        let (key, part) =
            ((address, part, scope.id), if part == UNTHREADED_PART { 0 } else { part });
        Self {
            address,
            part,
            scope: scope.clone(),
            attribution: None,
            unthreaded_statement: None,
            suspended: None,
            callees: Vec::new(),
            serial: 0,
            key,
            statement,
        }
    }

    /// Whether the statement may be bound as a threaded jump.
    pub fn may_be_threaded(&self) -> bool {
        self.key.1 == 0 && self.address.unit == 0 && !self.scope.needs_guards
    }
}

impl CodeCache {
    pub fn new(program: Rc<Program>) -> Self {
        let start = allocate_statement();
        start.id.set(StatementId(0));
        let return_address = ReturnAddress::new(allocate_statement(), start);
        let frame = CallFrame::new(FrameKind::Main, "".into(), 0, return_address);
        let main_scope = Rc::new(Scope::new(0, frame.clone(), None));
        let address = StatementAddress::main(0);
        Self {
            program,
            dynamic_units: DynamicUnits::default(),
            infos: vec![StatementInfo::new(address, 0, &main_scope, start)],
            free_ids: Vec::new(),
            statements: FxHashMap::from_iter([((address, 0, 0), start)]),
            child_scopes: FxHashMap::default(),
            guarded_scopes: FxHashMap::default(),
            next_scope_id: 1,
            frames: vec![frame],
            retired: BTreeMap::new(),
            next_serial: 0,
            growth: CacheGrowth::default(),
            stopped_at: None,
        }
    }

    /// Returns a statement that belongs to no program and is never executed.
    pub fn sentinel() -> StatementRef {
        thread_local!(static SENTINEL: StatementRef = BoundStatement::leak());
        SENTINEL.with(|statement| *statement)
    }

    /// The program's first statement.
    pub fn first_statement(&self) -> StatementRef {
        self.infos[0].statement
    }

    pub fn info(&self, current: &BoundStatement) -> &StatementInfo {
        &self.infos[current.id.get().0 as usize]
    }

    /// The return address of the frame that `entry` is in.
    pub fn return_address(&self, entry: StatementRef) -> ReturnAddress {
        self.info(entry).scope.frame.return_address
    }

    pub fn unit(&self, address: StatementAddress) -> &Rc<Program> {
        self.dynamic_units
            .get(address.unit)
            .map_or(&self.program, |dynamic_unit| &dynamic_unit.program)
    }

    /// The index of the program's statement that `address` is attributed to. A prompt line has
    /// none.
    pub fn find_origin(&self, address: StatementAddress) -> Option<usize> {
        match self.dynamic_units.get(address.unit) {
            Some(dynamic_unit) => dynamic_unit.origin,
            None => Some(address.index()).filter(|&index| index < self.program.len()),
        }
    }

    /// Returns part `part` of the statement at `address` in `scope`. It is bound when it first
    /// runs. The end of a dynamic unit resolves to the statement after its EXECUTE.
    pub fn get_or_create_statement(
        &mut self,
        mut address: StatementAddress,
        part: u16,
        scope: &Rc<Scope>,
    ) -> StatementRef {
        while let Some(dynamic_unit) = self.dynamic_units.get(address.unit)
            && address.index() >= dynamic_unit.program.len()
            && let Some(after) = dynamic_unit.after
        {
            address = after;
        }
        if let Some(statement) = self.statements.get(&(address, part, scope.id)) {
            return statement;
        }
        self.growth.add_entry();
        let reused = self.free_ids.pop();
        let statement =
            reused.map_or_else(allocate_statement, |id| self.infos[id.0 as usize].statement);
        let info = StatementInfo::new(address, part, scope, statement);
        statement.hits.set(0);
        match reused {
            Some(id) => self.infos[id.0 as usize] = info,
            None => {
                statement.id.set(StatementId(self.infos.len() as u32));
                self.infos.push(info);
            }
        }
        self.statements.insert((address, part, scope.id), statement);
        if let Some(dynamic_unit) = self.dynamic_units.get_mut(address.unit) {
            dynamic_unit.statements.push(statement.id.get());
        }
        statement
    }

    /// Returns the statement at `address` in the scope of `current`.
    pub fn get_in_same_scope(
        &mut self,
        current: StatementRef,
        address: StatementAddress,
    ) -> StatementRef {
        let scope = self.info(current).scope.clone();
        self.get_or_create_statement(address, 0, &scope)
    }

    pub fn bind(
        &mut self,
        current: StatementRef,
        handler: Box<dyn StatementHandler>,
        next: StatementRef,
        cost: i64,
        attribution: Option<CostAttribution>,
    ) {
        current.bind(handler, next, cost, attribution.is_some());
        let info = &mut self.infos[current.id.get().0 as usize];
        (info.attribution, info.serial) = (attribution, self.next_serial);
        self.next_serial += 1;
    }

    /// Makes `current`, an unconditional jump, stand for the statement at `to`.
    pub fn thread_jump(&mut self, current: StatementRef, to: StatementAddress) {
        let (from, scope) = (self.original_address(current), self.info(current).scope.clone());
        let unthreaded_statement =
            Some(self.get_or_create_statement(from, UNTHREADED_PART, &scope));
        let info = &mut self.infos[current.id.get().0 as usize];
        (info.address, info.unthreaded_statement) = (to, unthreaded_statement);
    }

    /// The address that `current` was created for, even if it is a threaded jump.
    pub fn original_address(&self, current: StatementRef) -> StatementAddress {
        self.info(current).key.0
    }

    /// Retires the statement's handler, so that it is bound again when it next runs.
    pub fn invalidate(&mut self, id: StatementId) {
        let info = &mut self.infos[id.0 as usize];
        if let Some(retired) =
            info.statement.invalidate().or_else(|| Some(info.suspended.take()?.handler))
        {
            self.retired.insert(info.serial, retired);
            let hits = info.statement.hits.replace(0);
            info.attribution.iter().for_each(|attribution| attribution.flush_counts(hits));
        }
    }

    /// Invalidates a statement for as long as `array` stays erased. Programs resize an array by
    /// ERASE and DIM, and some do that in every frame.
    pub fn suspend_handler(&mut self, id: StatementId, array: &ErasedArray) {
        let info = &mut self.infos[id.0 as usize];
        if let Some(handler) = info.statement.invalidate() {
            info.suspended = Some(SuspendedHandler { handler, arrays: Vec::new() });
        }
        if let Some(SuspendedHandler { arrays, .. }) = &mut info.suspended
            && !arrays.iter().any(|awaited| awaited.is_same(array))
        {
            arrays.push(array.clone());
        }
    }

    /// Restores the suspended handler of `current` if `may_reuse` and all its arrays exist again.
    /// Otherwise prepares the statement for binding and returns false.
    pub fn revalidate_handler(&mut self, current: StatementRef, may_reuse: bool) -> bool {
        let info = &mut self.infos[current.id.get().0 as usize];
        let is_valid = |suspended: &mut SuspendedHandler| {
            may_reuse && suspended.arrays.iter().all(ErasedArray::is_redeclared)
        };
        if let Some(SuspendedHandler { handler, arrays }) = info.suspended.take_if(is_valid) {
            arrays.iter().for_each(|array| array.add_dependent(current.id.get()));
            current.restore(handler);
            return true;
        }
        (info.address, info.unthreaded_statement) = (info.key.0, None);
        info.callees.clear();
        self.invalidate(current.id.get());
        false
    }

    /// Moves every statement's hit count into the profile's totals.
    pub fn flush_hit_counts(&self) {
        for info in &self.infos {
            if let (hits @ 1.., Some(attribution)) = (info.statement.hits.take(), &info.attribution)
            {
                attribution.flush_counts(hits);
            }
        }
    }

    pub fn invalidate_all(&mut self) {
        (0..self.infos.len()).for_each(|index| self.invalidate(StatementId(index as u32)));
    }

    /// Records that the handler of `caller` can enter `frame`.
    pub(super) fn add_callee(&mut self, caller: StatementRef, frame: &Rc<CallFrame>) {
        let callees = &mut self.infos[caller.id.get().0 as usize].callees;
        if !callees.iter().any(|callee| Rc::ptr_eq(callee, frame)) {
            callees.push(frame.clone());
        }
    }

    /// Removes a statement that execution can no longer reach, and makes its id reusable.
    pub(super) fn evict_statement(&mut self, id: StatementId) {
        self.invalidate(id);
        let main_scope = self.infos[0].scope.clone();
        let info = &mut self.infos[id.0 as usize];
        self.statements.remove(&info.key);
        // A stale reference to the statement finds the end of the program.
        info.address = StatementAddress::main(self.program.len());
        (info.key.0, info.scope, info.attribution) = (info.address, main_scope, None);
        info.callees.clear();
        self.free_ids.push(id);
    }

    /// The serial number that the next handler to be bound gets.
    pub fn next_serial(&self) -> u64 {
        self.next_serial
    }

    /// Frees the invalidated handlers whose serial number is `first_serial` or above, which must
    /// be what `next_serial` returned when the innermost dispatch loop began.
    pub fn free_retired_handlers(&mut self, first_serial: u64) {
        while self.retired.last_key_value().is_some_and(|(&serial, _)| serial >= first_serial) {
            self.retired.pop_last();
        }
    }

    pub fn has_retired_handlers(&self) -> bool {
        !self.retired.is_empty()
    }
}

impl Drop for CodeCache {
    fn drop(&mut self) {
        self.invalidate_all();
        free_statements(self.infos.iter().map(|info| info.statement));
        free_statements(self.frames.iter().map(|frame| frame.return_address.0));
    }
}
