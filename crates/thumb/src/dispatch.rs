//! Direct-threaded dispatch: each micro-operation has a handler, which ends by calling the next.
//!
//! An optimised build makes those tail calls. Elsewhere a chain's depth is bounded by its fuel.
//!
//! Cycles are counted only at taken branches. Each operation holds the running total of the cycles
//! of all operations up to itself, so a straight run costs the difference of two totals.

use std::slice::Iter;

use crate::cache::CodeCache;
use crate::cpu::{Cpu, PC, Register, SCRATCH, ZERO};
use crate::{Bus, Stop};

/// The arguments are the state, the operation itself, and the operations after it.
pub(crate) type Handler<B> = fn(&mut Cpu, &mut B, &mut Chain<B>, &MicroOp<B>, Iter<MicroOp<B>>);

/// A handler and its operands, which have the meaning that it gives them.
pub(crate) struct MicroOp<B> {
    pub handler: Handler<B>,
    pub d: Register,
    pub n: Register,
    pub m: Register,
    pub a: Register,
    pub shift: u8,
    pub immediate: u32,
    /// For a direct branch or a skip, the index of its target, which is out of range until linked.
    pub extra: u32,
    /// The running total of cycles, including this operation.
    pub total_cycles: u32,
    /// The running total before the target of a direct branch.
    pub target_cycles: u32,
}

impl<B> MicroOp<B> {
    pub fn new(handler: Handler<B>) -> Self {
        let ([d, a], [n, m]) = ([SCRATCH; 2], [ZERO; 2]);
        Self {
            handler,
            d,
            n,
            m,
            a,
            shift: 0,
            immediate: 0,
            extra: 0,
            total_cycles: 0,
            target_cycles: 0,
        }
    }
}

/// Why a chain of handlers returned.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    /// A direct branch was taken, and is unlinked or has run out of fuel.
    DirectBranch,
    /// A branch was taken to the program counter, which is not a recent target, or fuel ran out.
    ComputedBranch,
    Stop(Stop),
}

/// The state of one chain of handlers.
pub(crate) struct Chain<'a, B> {
    pub cache: &'a CodeCache<B>,
    pub ops: &'a [MicroOp<B>],
    /// The running total of cycles at which the fuel runs out.
    pub cycle_limit: i64,
    /// Whether cached code has been written, which has lowered `cycle_limit` by [`FORFEIT`].
    pub has_written_code: bool,
    /// Why the chain returned, and the index of its last operation.
    pub exit: (Exit, usize),
}

/// More than any running total of cycles.
pub(crate) const FORFEIT: i64 = 1 << 40;

impl<B> Chain<'_, B> {
    /// Returns the index of the operation that precedes `rest`.
    #[inline(always)]
    pub fn get_index(&self, rest: &Iter<MicroOp<B>>) -> usize {
        self.ops.len().wrapping_sub(rest.len() + 1)
    }

    #[inline(always)]
    pub fn leave(&mut self, exit: Exit, rest: &Iter<MicroOp<B>>) {
        std::hint::cold_path();
        self.exit = (exit, self.get_index(rest));
    }
}

/// Runs the first of `rest`. Every translation ends with an operation that does not continue.
#[inline(always)]
pub(crate) fn run_next<B>(
    cpu: &mut Cpu,
    bus: &mut B,
    chain: &mut Chain<B>,
    mut rest: Iter<MicroOp<B>>,
) {
    if let Some(op) = rest.next() {
        (op.handler)(cpu, bus, chain, op, rest);
    }
}

/// Continues at the target of the direct branch `op`.
#[inline(always)]
pub(crate) fn take_branch<B>(
    cpu: &mut Cpu,
    bus: &mut B,
    chain: &mut Chain<B>,
    op: &MicroOp<B>,
    rest: Iter<MicroOp<B>>,
) {
    let fuel = chain.cycle_limit - i64::from(op.total_cycles);
    if fuel <= 0 || op.extra as usize >= chain.ops.len() {
        return chain.leave(Exit::DirectBranch, &rest);
    }
    chain.cycle_limit = fuel + i64::from(op.target_cycles);
    run_next(cpu, bus, chain, chain.ops[op.extra as usize..].iter());
}

/// Continues at `address`, for a computed branch. `op.extra` is the address of the branch.
#[inline(always)]
pub(crate) fn branch_to<B>(
    address: u32,
    cpu: &mut Cpu,
    bus: &mut B,
    chain: &mut Chain<B>,
    op: &MicroOp<B>,
    rest: Iter<MicroOp<B>>,
) {
    cpu.set(PC, address & !1);
    cpu.branch_origin = Some(op.extra);
    let fuel = chain.cycle_limit - i64::from(op.total_cycles);
    if let Some(entry) = chain.cache.find_recent_target(address & !1)
        && let Some(ops) = chain.ops.get(entry.index as usize..)
        && fuel > 0
    {
        chain.cycle_limit = fuel + i64::from(entry.preceding_cycles);
        return run_next(cpu, bus, chain, ops.iter());
    }
    chain.leave(Exit::ComputedBranch, &rest);
}

/// The handler that executes the decoded instruction. It is also every specialised handler's
/// fallback, which keeps calls, and so the saving of registers, out of them.
#[inline(never)]
pub(crate) fn run_general<B: Bus>(
    cpu: &mut Cpu,
    bus: &mut B,
    chain: &mut Chain<B>,
    _: &MicroOp<B>,
    rest: Iter<MicroOp<B>>,
) {
    if execute_site(cpu, bus, chain, chain.get_index(&rest)) {
        run_next(cpu, bus, chain, rest);
    }
}

/// Returns whether the instruction at `index` completed. Its locals would prevent a tail call.
#[inline(never)]
fn execute_site<B: Bus>(cpu: &mut Cpu, bus: &mut B, chain: &mut Chain<B>, index: usize) -> bool {
    let (site, code) = (&chain.cache.sites[index], &chain.cache.code);
    let mut memory = crate::memory::FullAccess { bus, code, has_written_code: false };
    cpu.set(PC, site.address.wrapping_add(4));
    let result = cpu.execute(&site.instruction, &mut memory);
    if memory.has_written_code && !std::mem::replace(&mut chain.has_written_code, true) {
        chain.cycle_limit -= FORFEIT;
    }
    result.map_err(|fault| chain.exit = (Exit::Stop(Stop::Fault(fault)), index)).is_ok()
}
