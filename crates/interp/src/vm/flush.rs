//! Flushing the code cache, which bounds the host memory of a large or deeply recursive program.
//!
//! A flush invalidates every handler, and frees the frames that execution cannot reach, with their
//! scopes, statements and locals. The next call of a routine creates a new frame.
//!
//! Invariant: execution can reach only the active frames, and the frames that a handler on the
//! native stack has been bound to call.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::out_of_memory;
use rustc_hash::FxHashSet;

use super::code_cache::free_statements;
use super::{CallFrame, SpecializationCache, StatementRef, Vm};

/// The estimated host bytes that the cache may grow by between two flushes.
const MAX_GROWTH_BYTES: usize = 256 << 20;
/// The maximum number of statements in reachable frames. The largest program that fits a board
/// stays below it at any depth of recursion.
const MAX_REACHABLE_STATEMENTS: usize = 8_000_000;

/// An estimate of the host bytes that have been allocated for the cache since its last flush.
#[derive(Default)]
pub(crate) struct CacheGrowth(usize);

impl CacheGrowth {
    /// Counts the nodes that are bound for `length` bytes of source.
    pub fn add_source(&mut self, length: usize) {
        self.0 += 8 * length;
    }

    /// Counts a statement or a scope.
    pub(super) fn add_entry(&mut self) {
        self.0 += 400;
    }

    /// Counts a local of `size` bytes. The weight causes a flush long before the locals fill their
    /// region of the emulated address space.
    pub(super) fn add_local(&mut self, size: usize) {
        self.0 += size.saturating_mul(32).min(MAX_GROWTH_BYTES);
    }

    pub(super) fn needs_flush(&self) -> bool {
        self.0 >= MAX_GROWTH_BYTES
    }
}

impl Vm {
    /// Flushes the code cache at the safepoint before `current`. Fails if the reachable frames have
    /// more than `MAX_REACHABLE_STATEMENTS`.
    #[cold]
    pub(super) fn flush_code_cache(&mut self, current: StatementRef) -> Result<(), BasicError> {
        let cache = &mut self.program.code_cache;
        cache.invalidate_all();
        cache.growth = CacheGrowth::default();
        self.program.specializations = SpecializationCache::default();

        let callees = cache.active_call_sites(current).flat_map(|site| &cache.info(site).callees);
        let reachable: FxHashSet<*const CallFrame> = (cache.active_call_sites(current))
            .chain([current, cache.first_statement()])
            .chain(self.program.loops.statements())
            .map(|statement| &cache.info(statement).scope.frame)
            .chain(callees)
            .map(Rc::as_ptr)
            .collect();
        let is_reachable = |frame: &Rc<CallFrame>| reachable.contains(&Rc::as_ptr(frame));

        let unreachable_statements: Vec<_> = (cache.statements.values())
            .filter(|statement| !is_reachable(&cache.info(statement).scope.frame))
            .map(|statement| statement.id.get())
            .collect();
        unreachable_statements.into_iter().for_each(|id| cache.evict_statement(id));
        cache.remove_evicted_from_units();
        cache.child_scopes.retain(|_, scope| is_reachable(&scope.frame));
        cache
            .guarded_scopes
            .retain(|_, scopes| scopes.iter().all(|scope| is_reachable(&scope.frame)));
        for frame in cache.frames.extract_if(.., |frame| !is_reachable(frame)) {
            frame.blocks.take().into_iter().for_each(|bytes| self.machine.ram.free_in_frame(bytes));
            free_statements([frame.return_address.0]);
        }
        self.program.globals.drop_unused_array_parameters();

        if cache.statements.len() > MAX_REACHABLE_STATEMENTS {
            let hint = format!("the active calls have over {MAX_REACHABLE_STATEMENTS} statements");
            return Err(out_of_memory().with_hint(hint));
        }
        Ok(())
    }
}
