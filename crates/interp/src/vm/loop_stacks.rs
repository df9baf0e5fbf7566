//! The stacks of live FOR and DO loops.
//!
//! As on a board, what NEXT, LOOP and EXIT do depends on these stacks and not on how the text nests.

use std::ptr;

use mmbasic_cmm2::memory::{Bytes, leak_words};

use super::{StatementAddress, StatementRef, Vm};
use crate::value::Arithmetic;
use crate::variables::NumberCell;

/// The maximum number of live loops of one kind.
const MAX_LIVE_LOOPS: u8 = 100;

/// Item 0 is a sentinel, and a `u8` cannot index out of bounds, so reading the top needs no check.
pub(crate) struct Stack<T> {
    pub items: [T; 256],
    pub top: u8,
}

impl<T: Copy> Stack<T> {
    pub fn new(bottom: T) -> Self {
        Self { items: [bottom; 256], top: 0 }
    }

    #[inline(always)]
    pub fn top(&self) -> &T {
        &self.items[usize::from(self.top)]
    }

    /// The live loops and their indexes, from the top of the stack down.
    #[inline(always)]
    pub fn live(&self) -> impl Iterator<Item = (u8, &T)> {
        (1..self.top.wrapping_add(1)).rev().map(|index| (index, &self.items[usize::from(index)]))
    }

    #[inline(always)]
    pub fn find(&self, predicate: impl Fn(&T) -> bool) -> Option<u8> {
        self.live().find(|(_, item)| predicate(item)).map(|(index, _)| index)
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.top >= MAX_LIVE_LOOPS
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.top = self.top.wrapping_add(1);
        self.items[usize::from(self.top)] = item;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top = self.top.saturating_sub(1);
    }

    #[cold]
    #[inline(never)]
    pub fn remove(&mut self, index: u8) {
        self.items.copy_within(usize::from(index) + 1..=usize::from(self.top), index.into());
        self.pop();
    }

    #[inline(always)]
    pub fn pop_while(&mut self, is_finished: impl Fn(&T) -> bool) {
        while self.top > 0 && is_finished(self.top()) {
            self.top -= 1;
        }
    }
}

pub(crate) struct LoopStacks {
    pub fors: Stack<ForLoop>,
    pub dos: Stack<DoLoop>,
    /// A copy of the counter of the running fused FOR loop.
    pub counter: u64,
}

impl LoopStacks {
    /// `sentinel` must not be any loop's latch.
    pub fn new(sentinel: StatementRef) -> Self {
        let fors = Stack::new(ForLoop::none(sentinel));
        Self { fors, dos: Stack::new(DoLoop::none(sentinel)), counter: 0 }
    }

    /// Whether a loop is live in the frame at `depth` or deeper.
    #[inline(always)]
    pub fn has_any_from(&self, depth: u8) -> bool {
        (self.fors.top > 0 && self.fors.top().depth >= depth) || self.dos.top().depth() >= depth
    }

    /// Returns the statements that a live loop can jump to.
    pub fn statements(&self) -> impl Iterator<Item = StatementRef> {
        let counted = self.fors.live().flat_map(|(_, live)| [live.latch, live.exit]);
        counted.chain(self.dos.live().flat_map(|(_, live)| [live.latch, live.exit]))
    }

    /// Returns whether the counter of a live FOR loop is within `bytes`.
    pub fn has_counter_in(&self, bytes: Bytes) -> bool {
        let range = bytes.as_ptr_range();
        self.fors.live().any(|(_, live)| range.contains(&std::ptr::from_ref(live.counter).cast()))
    }

    /// Drops the loops of the frames at `depth` and deeper.
    #[inline(always)]
    pub fn drop_from(&mut self, depth: u8) {
        self.fors.pop_while(|live| live.depth >= depth);
        self.dos.pop_while(|live| live.depth() >= depth);
    }
}

impl Vm {
    /// Returns the statement `target` in the scope of `current`. The scopes differ if a LOCAL has
    /// run inside the loop.
    #[inline]
    pub(crate) fn translate_to_scope(
        &mut self,
        current: StatementRef,
        target: StatementRef,
    ) -> StatementRef {
        let info = self.program.code_cache.info(target);
        if info.scope.id == self.program.code_cache.info(current).scope.id {
            target
        } else {
            self.program
                .code_cache
                .get_in_same_scope(current, self.program.code_cache.original_address(target))
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ForLoop {
    pub counter: NumberCell,
    pub step: u64,
    /// An XOR mask that reverses the order of numbers if `step` is negative, so that one comparison
    /// serves both directions.
    pub flip: u64,
    pub flipped_limit: u64,
    pub body: StatementRef,
    /// The NEXT that the block scan found. `exit` is the statement after it.
    pub latch: StatementRef,
    pub exit: StatementRef,
    pub depth: u8,
    pub is_float: bool,
}

pub(crate) trait Counter: Arithmetic + PartialOrd {
    const REVERSED: u64;
}

impl Counter for f64 {
    const REVERSED: u64 = 1 << 63;
}

impl Counter for i64 {
    const REVERSED: u64 = u64::MAX;
}

impl ForLoop {
    pub fn none(sentinel: StatementRef) -> Self {
        thread_local!(static NO_COUNTER: NumberCell = &leak_words(1)[0]);
        Self {
            counter: NO_COUNTER.with(|cell| *cell),
            step: 0,
            flip: 0,
            flipped_limit: 0,
            body: sentinel,
            latch: sentinel,
            exit: sentinel,
            depth: u8::MAX,
            is_float: false,
        }
    }

    #[inline(always)]
    pub fn is_past<T: Counter>(&self, counter: u64) -> bool {
        T::from_word(counter ^ self.flip) > T::from_word(self.flipped_limit)
    }

    #[inline(always)]
    pub fn increment_as<T: Counter>(&self, counter: u64) -> (u64, bool) {
        let counter = T::from_word(counter).plus(T::from_word(self.step)).to_word();
        (counter, !self.is_past::<T>(counter))
    }

    /// Returns the value after `counter`, and whether the body runs for it.
    #[inline(always)]
    pub fn increment(&self, counter: u64) -> (u64, bool) {
        if self.is_float {
            self.increment_as::<f64>(counter)
        } else {
            self.increment_as::<i64>(counter)
        }
    }

    /// Increments the counter, and returns whether the body runs again.
    #[inline(always)]
    pub fn advance(&self) -> bool {
        let (counter, continues) = self.increment(self.counter.get());
        self.counter.set(counter);
        continues
    }
}

impl Stack<ForLoop> {
    /// Removes the loop on `counter` at `depth`, if there is one.
    #[inline(always)]
    pub fn remove_loop_on(&mut self, counter: NumberCell, depth: u8) {
        let mut index = self.top;
        while self.items[usize::from(index)].depth == depth {
            if ptr::eq(self.items[usize::from(index)].counter, counter) {
                return self.remove(index);
            }
            index = index.wrapping_sub(1);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct DoLoop {
    /// The depth, unit and statement index of the DO, packed for a single comparison.
    pub key: u64,
    /// An upper bound on the keys from here down the stack. A nested loop's key exceeds those
    /// around it, so one comparison usually shows that no abandoned run of it is live.
    pub highest: u64,
    pub latch: StatementRef,
    pub exit: StatementRef,
}

impl DoLoop {
    pub fn none(sentinel: StatementRef) -> Self {
        Self { key: 0, highest: 0, latch: sentinel, exit: sentinel }
    }

    pub fn key(depth: u8, header: StatementAddress) -> u64 {
        1 << 56
            | u64::from(depth) << 48
            | u64::from(header.unit) << 32
            | u64::from(header.statement)
    }

    #[inline(always)]
    pub fn depth(&self) -> u8 {
        (self.key >> 48) as u8
    }

    pub fn header(&self) -> usize {
        self.key as u32 as usize
    }
}
