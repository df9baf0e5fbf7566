//! Call frames and scopes.
//!
//! A board allows only 100 nested calls, so a routine gets a statically allocated frame for each
//! depth at which it is called, and its statements are bound once for each frame. A local is then
//! addressed exactly as a global is, and a call stores its arguments at known addresses. There is
//! no call stack: each frame records its last caller.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mmbasic_cmm2::memory::Bytes;
use rustc_hash::FxHashMap;

use super::StatementRef;
use super::guarded_scopes::Guard;
use crate::profile::CallerContext;
use crate::variables::{Symbol, ValueType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameKind {
    Main,
    /// A SUB or a GOSUB.
    Sub,
    Function,
    Interrupt,
}

/// The most that a return may have to release, given the statements bound so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CleanupKind {
    None,
    Loops,
    /// Heap blocks, and possibly loops.
    Memory,
}

/// A frame's last caller. It is stored in a dummy statement, which a return has as its branch
/// target: the dummy's branch target is the caller, and its `next` is the statement after that.
#[derive(Clone, Copy)]
pub(crate) struct ReturnAddress(pub StatementRef);

impl ReturnAddress {
    pub(super) fn new(dummy: StatementRef, caller: StatementRef) -> Self {
        dummy.set_branch_target(caller);
        Self(dummy)
    }

    /// Records `caller` for a call that returns to its dispatch loop.
    #[inline(always)]
    pub fn set_caller(self, caller: StatementRef) {
        self.0.set_branch_target(caller);
    }

    #[inline(always)]
    pub fn set_return_address(self, caller: StatementRef) {
        self.0.set_next(caller.next());
        self.set_caller(caller);
    }
}

pub(crate) struct CallFrame {
    pub kind: FrameKind,
    /// The routine's or label's name.
    pub name: Rc<str>,
    /// Greater than the depth of every frame that is live when this one is entered.
    pub depth: u8,
    pub return_address: ReturnAddress,
    pub profiled_caller: Cell<CallerContext>,
    pub cleanup: Cell<CleanupKind>,
    /// Heap blocks of this call's LOCAL arrays.
    pub allocations: RefCell<Vec<Bytes>>,
    /// The storage of its parameters and locals.
    pub(super) blocks: RefCell<Vec<Bytes>>,
    /// Each LOCAL that any of its scopes has.
    pub(super) locals: RefCell<FxHashMap<(Rc<str>, LocalKind), Local>>,
    /// The LOCALs that this call has declared. Only guarded scopes maintain the list.
    pub(super) declared: RefCell<Vec<(Rc<str>, LocalKind)>>,
    pub(super) scope_count: Cell<usize>,
}

impl CallFrame {
    pub(super) fn new(
        kind: FrameKind,
        name: Rc<str>,
        depth: u8,
        return_address: ReturnAddress,
    ) -> Rc<Self> {
        let (cleanup, allocations) = (Cell::new(CleanupKind::None), RefCell::default());
        Rc::new(Self {
            kind,
            name,
            depth,
            return_address,
            profiled_caller: Cell::default(),
            cleanup,
            allocations,
            locals: RefCell::default(),
            blocks: RefCell::default(),
            declared: RefCell::default(),
            scope_count: Cell::new(0),
        })
    }

    pub(super) fn get_local(&self, name: Rc<str>, kind: LocalKind) -> Option<Local> {
        self.locals.borrow().get(&(name, kind)).cloned()
    }

    pub fn caller(&self) -> StatementRef {
        self.return_address.0.branch_target()
    }

    pub fn require_cleanup(&self, cleanup: CleanupKind) {
        self.cleanup.update(|required| required.max(cleanup));
    }
}

#[derive(Clone)]
pub(crate) enum Local {
    Own(Symbol),
    /// Refers to the global that has this mangled name.
    Static(Rc<str>),
}

/// What distinguishes two declarations of one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LocalKind {
    Scalar {
        value_type: ValueType,
        has_explicit_type: bool,
    },
    /// A string whose LENGTH is evaluated by each call.
    Sized {
        has_explicit_type: bool,
    },
    Array {
        value_type: ValueType,
        has_explicit_type: bool,
    },
    Constant(ValueType),
    Static,
}

/// A frame with the locals declared in it so far. Each LOCAL that runs continues in a child scope,
/// so a conditional LOCAL needs no run-time test.
pub(crate) struct Scope {
    pub id: u64,
    pub frame: Rc<CallFrame>,
    pub parent: Option<Rc<Scope>>,
    /// The locals that it adds to its parent: the parameters, or one LOCAL.
    pub locals: Vec<(Rc<str>, Local)>,
    /// The kind of that LOCAL.
    pub(super) added_kind: Option<LocalKind>,
    /// Whether its statements are reached through the selectors of `vm::guarded_scopes`.
    pub(super) needs_guards: bool,
    /// Present if the scope has whichever locals its frame has declared at run time.
    pub(super) guard: Option<Guard>,
}

impl Scope {
    pub(super) fn new(id: u64, frame: Rc<CallFrame>, parent: Option<Rc<Self>>) -> Self {
        let locals = Vec::new();
        Self { id, frame, parent, locals, added_kind: None, needs_guards: false, guard: None }
    }

    /// This scope and its ancestors.
    pub(super) fn lineage(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |scope| scope.parent.as_ref())
    }

    /// Every visible local, the most recently declared first.
    pub fn visible_locals(self: &Rc<Self>) -> impl Iterator<Item = (Rc<str>, Local)> {
        self.lineage().flat_map(|scope| {
            let declared = scope.guard.as_ref().map(|_| scope.frame.declared.borrow().clone());
            let get_local = |(name, kind): (Rc<str>, _)| {
                Some((name.clone(), scope.frame.get_local(name, kind)?))
            };
            declared.into_iter().flatten().filter_map(get_local).chain(scope.locals.clone()).rev()
        })
    }

    pub fn get(self: &Rc<Self>, name: &str) -> Option<Local> {
        self.lineage().find_map(|scope| match &scope.guard {
            Some(guard) => scope.frame.get_local(name.into(), guard.look_up(&scope.frame, name)?),
            None => {
                let mut locals = scope.locals.iter().rev();
                locals.find(|(local_name, _)| &**local_name == name).map(|(_, local)| local.clone())
            }
        })
    }
}
