//! The cache of translated code.
//!
//! Translation starts at a branch target and continues past conditional branches, until an
//! unconditional one or code that is already cached. A direct branch is linked to its target's
//! index when it is first taken. A computed branch looks its target up in a direct-mapped table.
//!
//! A store to cached code takes effect at the next taken branch or ISB. The architecture promises
//! no more. Any change empties the whole cache, since real programs do not modify their code.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::cpu::{Condition, Cpu, PC};
use crate::decode::Encoding;
use crate::dispatch::{Chain, Exit, FORFEIT, MicroOp, run_next};
use crate::instruction::{CostClass, Instruction};
use crate::lower::{
    Lowered, fuse_comparison, lower, lower_branch, lower_conditional, lower_skip, lower_stop,
};
use crate::{Bus, Stop};

/// The most fuel for one chain of handlers, which bounds its depth where calls are not tail calls.
const MAX_CHAIN_CYCLES: u64 = 1024;
/// The number of micro-operations above which the cache is emptied.
const MAX_OP_COUNT: usize = 1 << 18;
/// The number of micro-operations after which one translation ends.
const MAX_BLOCK_LENGTH: usize = 256;
const RECENT_TARGET_COUNT: usize = 1024;
/// The target index of a direct branch that has not been taken yet.
const UNLINKED: u32 = u32::MAX;

/// The cold data of a micro-operation.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub address: u32,
    pub instruction: Instruction,
    /// The address at which a direct branch continues.
    target: u32,
    has_code: bool,
}

/// The memory that the cached code was decoded from.
#[derive(Default)]
pub(crate) struct FetchedCode {
    /// The result of each fetch, by address.
    halfwords: BTreeMap<u32, Option<u16>>,
    /// Encloses the start of every store that can overlap a halfword.
    bounds: Range<u32>,
}

impl FetchedCode {
    fn fetch(&mut self, bus: &mut impl Bus, address: u32) -> Option<u16> {
        let halfword = bus.fetch(address);
        // If code was modified in between, the earlier value is the one that reveals it.
        self.halfwords.entry(address).or_insert(halfword);
        if halfword.is_some() {
            let start = if self.bounds.is_empty() { u32::MAX } else { self.bounds.start };
            self.bounds = start.min(address.saturating_sub(7))
                ..self.bounds.end.max(address.saturating_add(2));
        }
        halfword
    }

    #[inline(always)]
    pub fn may_overlap(&self, address: u32) -> bool {
        self.bounds.contains(&address)
    }

    #[cold]
    pub fn overlaps(&self, address: u32, size: u32) -> bool {
        self.halfwords.range(address & !1..=address.saturating_add(size - 1)).next().is_some()
    }
}

/// Where execution continues for a branch to `address`.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    address: u32,
    pub index: u32,
    /// The running total of cycles before the operation at `index`.
    pub preceding_cycles: u32,
}

/// Translated code for one address space, which any number of [`Cpu`]s can share.
pub struct CodeCache<B> {
    ops: Vec<MicroOp<B>>,
    /// Parallel to `ops`.
    pub(crate) sites: Vec<Site>,
    /// The index of each instruction that a branch can continue at, by address.
    indexes: HashMap<u32, u32>,
    /// A direct-mapped cache of `indexes`. An odd address is an empty entry.
    recent_targets: Box<[Entry; RECENT_TARGET_COUNT]>,
    pub(crate) code: FetchedCode,
    count_cycles: fn(CostClass) -> u8,
}

#[inline(always)]
fn locate_target(address: u32) -> usize {
    (address / 2) as usize % RECENT_TARGET_COUNT
}

impl<B> CodeCache<B> {
    #[inline(always)]
    pub(crate) fn find_recent_target(&self, address: u32) -> Option<Entry> {
        Some(self.recent_targets[locate_target(address)]).filter(|entry| entry.address == address)
    }

    /// Returns the running total of cycles before the operation at `index`.
    fn count_preceding_cycles(&self, index: usize) -> u32 {
        self.ops[..index].last().map_or(0, |op| op.total_cycles)
    }
}

impl<B: Bus> CodeCache<B> {
    /// Creates an empty cache. `count_cycles` is the timing model. Its result is taken as at least 1.
    pub fn new(count_cycles: fn(CostClass) -> u8) -> Self {
        let empty = Entry { address: 1, index: 0, preceding_cycles: 0 };
        Self {
            ops: Vec::new(),
            sites: Vec::new(),
            indexes: HashMap::new(),
            recent_targets: Box::new([empty; RECENT_TARGET_COUNT]),
            code: FetchedCode::default(),
            count_cycles,
        }
    }

    /// Empties the cache if any of its code differs from `bus`. Call this after anything other than
    /// [`Self::run`] may have written to code.
    pub fn revalidate(&mut self, bus: &mut B) {
        if self.code.halfwords.iter().any(|(&address, &halfword)| bus.fetch(address) != halfword) {
            *self = Self::new(self.count_cycles);
        }
    }

    /// Executes from the program counter of `cpu`, and stops at a taken branch soon after
    /// `cycle_budget` cycles. Returns why it stopped, and the cycles spent, including wait cycles.
    pub fn run(&mut self, cpu: &mut Cpu, bus: &mut B, cycle_budget: u64) -> (Stop, u64) {
        let (mut cycles, mut last_branch) = (0, None);
        loop {
            if self.ops.len() > MAX_OP_COUNT {
                (*self, last_branch) = (Self::new(self.count_cycles), None);
            }
            let entry = self.find_or_translate(cpu.get(PC) & !1, bus);
            if let Some(branch) = last_branch.take() {
                self.link_branch(branch, entry, cpu);
            }
            let fuel = cycle_budget.saturating_sub(cycles + bus.wait_cycles()).min(MAX_CHAIN_CYCLES)
                as i64;
            let (ops, cycle_limit) = (&self.ops[..], fuel + i64::from(entry.preceding_cycles));
            let exit = (Exit::ComputedBranch, 0);
            let mut chain = Chain { cache: self, ops, cycle_limit, has_written_code: false, exit };
            run_next(cpu, bus, &mut chain, ops[entry.index as usize..].iter());

            let Chain { exit: (exit, index), has_written_code, cycle_limit, .. } = chain;
            let fuel_left = cycle_limit + i64::from(has_written_code) * FORFEIT
                - i64::from(ops[index].total_cycles);
            cycles += (fuel - fuel_left) as u64;
            match exit {
                Exit::DirectBranch => cpu.set(PC, self.sites[index].target),
                Exit::Stop(_) => cpu.set(PC, self.sites[index].address),
                Exit::ComputedBranch => {}
            }
            let total_cycles = cycles + bus.wait_cycles();
            if has_written_code {
                self.revalidate(bus);
            }
            match exit {
                Exit::Stop(stop) => return (stop, total_cycles),
                _ if total_cycles >= cycle_budget => return (Stop::OutOfCycles, total_cycles),
                Exit::DirectBranch if !has_written_code => last_branch = Some(index),
                Exit::DirectBranch | Exit::ComputedBranch => {}
            }
        }
    }

    /// A branch to an address without code stays unlinked, so that `cpu` always records it.
    fn link_branch(&mut self, branch: usize, target: Entry, cpu: &mut Cpu) {
        if self.sites[target.index as usize].has_code {
            let op = &mut self.ops[branch];
            (op.extra, op.target_cycles) = (target.index, target.preceding_cycles);
        } else {
            cpu.branch_origin = Some(self.sites[branch].address);
        }
    }

    #[inline]
    fn find_or_translate(&mut self, address: u32, bus: &mut B) -> Entry {
        self.find_recent_target(address).unwrap_or_else(|| {
            let index = self.indexes.get(&address).copied().unwrap_or_else(|| {
                let index = self.ops.len() as u32;
                self.translate(address, bus);
                index
            });
            let entry = Entry {
                address,
                index,
                preceding_cycles: self.count_preceding_cycles(index as usize),
            };
            self.recent_targets[locate_target(address)] = entry;
            entry
        })
    }

    /// Appends the micro-operations of the code from `address`.
    #[cold]
    fn translate(&mut self, mut address: u32, bus: &mut B) {
        let start = self.ops.len();
        // The condition of the next instruction of an IT block, and the mask of the later ones.
        let mut it_state = 0_u8;
        // The cycles of an IT instruction, which has no micro-operation.
        let mut pending_cycles = 0;
        // The last instruction, if its one micro-operation always runs just before the next one.
        let mut previous = None;
        loop {
            let is_in_it_block = it_state & 15 != 0;
            let mut site =
                Site { address, instruction: Instruction::Nop, target: address, has_code: true };
            if !is_in_it_block {
                if self.indexes.contains_key(&address) || self.ops.len() - start >= MAX_BLOCK_LENGTH
                {
                    return self.push(
                        MicroOp { extra: UNLINKED, ..lower_branch(Condition::ALWAYS) },
                        site,
                        0,
                    );
                }
                self.indexes.insert(address, self.ops.len() as u32);
            }
            let Some(encoding) = Encoding::read(address, |address| self.code.fetch(bus, address))
            else {
                return self.push(lower_stop(Stop::NoCode), Site { has_code: false, ..site }, 0);
            };
            site.instruction = encoding.decode(is_in_it_block);
            pending_cycles += u32::from((self.count_cycles)(site.instruction.cost_class()).max(1));
            address = encoding.next_address();
            if let Instruction::IfThen(state) = site.instruction {
                // The block's first operation may be fused, so a branch to the IT translates it again.
                if previous.is_some() {
                    self.indexes.remove(&site.address);
                }
                it_state = state;
                continue;
            }
            let condition =
                if is_in_it_block { Condition(it_state >> 4) } else { Condition::ALWAYS };
            it_state = it_state & 0xE0 | it_state << 1 & 0x1F;
            let cycles = std::mem::take(&mut pending_cycles);
            if !self.append_instruction(site, address, condition, cycles, previous)
                && it_state & 15 == 0
            {
                return;
            }
            previous = (!is_in_it_block).then_some(site.instruction);
        }
    }

    /// Appends the instruction of `site`, to be executed under `condition`, and fuses it with
    /// `previous` if it can. Returns whether execution can continue at `next_address`.
    fn append_instruction(
        &mut self,
        mut site: Site,
        next_address: u32,
        condition: Condition,
        mut cycles: u32,
        previous: Option<Instruction>,
    ) -> bool {
        let Lowered { mut ops, continues, needs_link } =
            lower(site.instruction, site.address, next_address);
        let fuse = |condition, is_branch| fuse_comparison(previous?, condition, is_branch);
        let mut fused = None;
        if condition == Condition::ALWAYS {
            if let Instruction::Branch { condition, .. } = site.instruction {
                fused = fuse(condition, true);
            }
        } else if let Some(op) = lower_conditional(site.instruction, condition) {
            ops = vec![op];
        } else {
            fused = fuse(condition, false).map(|op| MicroOp { extra: ops.len() as u32, ..op });
            ops.insert(0, lower_skip(condition, ops.len()));
        }
        if let Some(fused) = fused
            && let Some(replaced) = self.ops.pop()
        {
            self.sites.pop();
            self.indexes.remove(&site.address);
            cycles += replaced.total_cycles - self.count_preceding_cycles(self.ops.len());
            ops[0] = fused;
        }
        if let Some(branch) = ops.last_mut().filter(|_| needs_link) {
            branch.extra = UNLINKED;
        }
        site.target = match site.instruction {
            Instruction::Branch { target, .. }
            | Instruction::BranchLink { target }
            | Instruction::BranchOnZero { target, .. } => target,
            _ => next_address,
        };
        ops.into_iter().for_each(|op| self.push(op, site, std::mem::take(&mut cycles)));
        continues || condition != Condition::ALWAYS
    }

    fn push(&mut self, op: MicroOp<B>, site: Site, cycles: u32) {
        let total_cycles = self.count_preceding_cycles(self.ops.len()) + cycles;
        self.ops.push(MicroOp { total_cycles, ..op });
        self.sites.push(site);
    }
}
