//! The calling-context tree, which has one node for each call path that has occurred.
//!
//! Busy time is attributed whenever the current node changes, by one reading of the clock, so it is
//! exact. Each call site caches its last transition, which avoids nearly every hash lookup.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use mmbasic_cmm2::Time;
use mmbasic_syntax::ast::Span;
use rustc_hash::FxHashMap;

use super::RoutineKind;
use super::sampler::{SampleLocation, SamplerState};
use super::usage::PathUsage;
use crate::clock::Clock;

/// Mutual recursion can create unboundedly many paths. Beyond this limit, a new path is truncated
/// to its last call.
const MAX_PATHS: usize = 20_000;

const NO_PATH: u32 = u32::MAX;

pub(crate) struct CallTreeNode {
    pub caller: Option<u32>,
    pub program: u16,
    /// The routine's first statement. The main program has none.
    pub statement: Option<u32>,
    pub kind: RoutineKind,
    pub name: Rc<str>,
    /// What has been recorded since the last `CallTree::take_usage`.
    usage: PathUsage,
}

/// A call site's edge to a routine.
pub(crate) struct CallEdge {
    kind: RoutineKind,
    name: Rc<str>,
    /// The routine's first statement.
    statement: u32,
    /// The span of the call within its statement.
    span: Span,
    /// An inline cache: the caller's and the callee's path at the most recent call.
    cached_transition: Cell<(u32, u32)>,
}

impl CallEdge {
    /// `kind` is `Gosub` or `Interrupt` even for a SUB, which is recognised by `name` afterwards.
    pub fn new(kind: RoutineKind, name: Rc<str>, statement: u32, span: Span) -> Self {
        Self { kind, name, statement, span, cached_transition: Cell::new((NO_PATH, NO_PATH)) }
    }
}

/// The profiler state that a return restores.
#[derive(Clone, Copy, Default)]
pub(crate) struct CallerContext {
    path: u32,
    location: SampleLocation,
    /// The span of the call within its statement.
    pub span: Span,
}

pub(crate) struct CallTree {
    pub paths: Vec<CallTreeNode>,
    pub sampler_state: Arc<SamplerState>,
    current: u32,
    /// The busy time at the last `flush_time`.
    last_flush_time: Time,
    /// The number of calls of the current path since the last `flush_time`.
    pending_call_count: u64,
    /// Maps a caller's path and a routine's first statement to the callee's path.
    children: FxHashMap<(u32, u32), u32>,
    root: u32,
    /// False for programs beyond `MAX_PROGRAMS`, whose statement indexes are ambiguous because they
    /// share one record.
    tracks_calls: bool,
    pub is_truncated: bool,
}

impl CallTree {
    pub fn new(sampler_state: Arc<SamplerState>, busy_time: Time) -> Self {
        Self {
            paths: Vec::new(),
            sampler_state,
            current: 0,
            last_flush_time: busy_time,
            pending_call_count: 0,
            children: FxHashMap::default(),
            root: 0,
            tracks_calls: true,
            is_truncated: false,
        }
    }

    pub fn add_root(&mut self, program: u16) -> u32 {
        let (kind, name, usage) = (RoutineKind::Main, "".into(), PathUsage::default());
        self.paths.push(CallTreeNode { caller: None, program, statement: None, kind, name, usage });
        self.paths.len() as u32 - 1
    }

    pub fn start_program(&mut self, root: u32, tracks_calls: bool, busy_time: Time) {
        self.switch_path(root, busy_time);
        (self.root, self.tracks_calls) = (root, tracks_calls);
        self.is_truncated |= !tracks_calls;
        self.paths[root as usize].usage.call_count += 1;
    }

    /// Records a call from `location` along `edge`, and stores the state to restore in `caller`.
    #[inline(always)]
    pub fn enter_call(
        &mut self,
        edge: &CallEdge,
        caller: &Cell<CallerContext>,
        location: SampleLocation,
        clock: &Clock,
    ) {
        let path = self.current;
        caller.set(CallerContext { path, location, span: edge.span });
        let callee_path = match edge.cached_transition.get() {
            (caller_path, callee_path) if caller_path == path => callee_path,
            _ => self.handle_cache_miss(edge),
        };
        if callee_path != path {
            self.switch_path(callee_path, clock.busy_time());
        }
        self.pending_call_count += 1;
    }

    /// Records a return to `caller`, and returns the caller's sample location.
    #[inline(always)]
    pub fn leave_call(&mut self, caller: CallerContext, clock: &Clock) -> SampleLocation {
        let CallerContext { path, location, .. } = caller;
        if path != self.current {
            self.switch_path(path, clock.busy_time());
        }
        location
    }

    /// Attributes the busy time and calls since the previous flush to the current path.
    #[inline(always)]
    fn flush_time(&mut self, busy_time: Time) {
        let path = &mut self.paths[self.current as usize].usage;
        path.self_time.busy.0 += busy_time.0 - self.last_flush_time.0;
        path.call_count +=
            std::mem::take(&mut self.pending_call_count) * u64::from(self.tracks_calls);
        self.last_flush_time = busy_time;
    }

    /// Removes and returns what each path has recorded up to `busy_time`.
    pub(super) fn take_usage(&mut self, busy_time: Time) -> FxHashMap<u32, PathUsage> {
        self.flush_time(busy_time);
        let usages = self.paths.iter_mut().map(|path| std::mem::take(&mut path.usage));
        (0..).zip(usages).filter(|(_, usage)| *usage != PathUsage::default()).collect()
    }

    pub fn add_waiting(&mut self, time: Time) {
        self.paths[self.current as usize].usage.self_time.waiting += time;
    }

    #[inline(always)]
    fn switch_path(&mut self, path: u32, busy_time: Time) {
        self.flush_time(busy_time);
        self.current = path;
        self.sampler_state.path.store(path, Relaxed);
    }

    #[cold]
    #[inline(never)]
    fn handle_cache_miss(&mut self, edge: &CallEdge) -> u32 {
        let callee_path = self.find_or_insert_child(edge);
        edge.cached_transition.set((self.current, callee_path));
        callee_path
    }

    fn find_or_insert_child(&mut self, edge: &CallEdge) -> u32 {
        let CallTreeNode { program, statement, .. } = self.paths[self.current as usize];
        if statement == Some(edge.statement) || !self.tracks_calls {
            return self.current;
        }
        if let Some(&child) = self.children.get(&(self.current, edge.statement)) {
            return child;
        }
        let is_full = self.paths.len() >= MAX_PATHS;
        self.is_truncated |= is_full;
        let caller = if is_full { self.root } else { self.current };
        *self.children.entry((caller, edge.statement)).or_insert_with(|| {
            self.paths.push(CallTreeNode {
                caller: Some(caller),
                program,
                statement: Some(edge.statement),
                kind: edge.kind,
                name: edge.name.clone(),
                usage: PathUsage::default(),
            });
            self.paths.len() as u32 - 1
        })
    }
}
