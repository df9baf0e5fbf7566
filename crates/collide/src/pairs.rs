//! Collects pairs in discovery order, and then sorts them.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::Shape;

/// The failed tests allowed per step taken or pair found, under an efficiency limit.
const MAX_FAILED_TESTS_PER_STEP: usize = 32;

/// Two shapes that overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(u64);

impl Pair {
    #[inline]
    fn new(a: u32, b: u32) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    /// The indexes of the two shapes, the lower first.
    #[inline]
    pub fn indices(self) -> [usize; 2] {
        [(self.0 >> 32) as usize, self.0 as u32 as usize]
    }
}

/// A shape with its original index, which survives reordering.
#[derive(Clone, Copy)]
pub(crate) struct Item<S> {
    pub shape: S,
    pub id: u32,
}

/// Why a search ended early.
pub(crate) enum AbortReason {
    TooManyPairs,
    /// Nearly all tests fail, so another method would do better.
    Inefficient,
}

/// Runs the exact tests and keeps the pairs that pass.
pub(crate) struct Collector {
    /// The pairs found, followed by unused slots.
    slots: Vec<Pair>,
    count: usize,
    max_pairs: usize,
    aborts_if_inefficient: bool,
    steps: usize,
    tests: usize,
}

impl Collector {
    pub fn new(max_pairs: usize) -> Self {
        Self {
            slots: Vec::new(),
            count: 0,
            max_pairs,
            aborts_if_inefficient: false,
            steps: 0,
            tests: 0,
        }
    }

    /// Returns a collector that aborts with [`AbortReason::Inefficient`] if nearly all tests fail.
    pub fn with_efficiency_limit(max_pairs: usize) -> Self {
        Self { aborts_if_inefficient: true, ..Self::new(max_pairs) }
    }

    #[inline]
    pub fn test<S: Shape>(
        &mut self,
        item: &Item<S>,
        others: &[Item<S>],
    ) -> Result<(), AbortReason> {
        if self.slots.len() < self.count + others.len() {
            self.slots.resize(self.count + others.len() + 1024, Pair(0));
        }
        // Every candidate is written and only hits are kept, so no branch depends on the test.
        let (slots, mut hits) = (&mut self.slots[self.count..], 0);
        for other in others {
            slots[hits] = Pair::new(item.id, other.id);
            hits += usize::from(item.shape.overlaps(&other.shape));
        }
        self.count += hits;
        self.steps += 1;
        self.tests += others.len();
        if self.count > self.max_pairs {
            Err(AbortReason::TooManyPairs)
        } else if self.aborts_if_inefficient
            && self.tests / MAX_FAILED_TESTS_PER_STEP > self.steps + self.count + 1024
        {
            Err(AbortReason::Inefficient)
        } else {
            Ok(())
        }
    }

    pub fn test_among<S: Shape>(&mut self, items: &[Item<S>]) -> Result<(), AbortReason> {
        items.iter().enumerate().try_for_each(|(index, item)| self.test(item, &items[index + 1..]))
    }

    /// Counting-sorts the pairs by first index, which leaves only short runs to sort.
    pub fn into_ordered(mut self, shapes: usize, is_parallel: bool) -> Vec<Pair> {
        self.slots.truncate(self.count);
        if self.slots.is_sorted() {
            return self.slots;
        }
        let first = |pair: &Pair| pair.indices()[0];
        let (mut ordered, _) = counting_sort(&self.slots, self.slots.iter().map(first), shapes);
        let same_run = |a: &Pair, b: &Pair| first(a) == first(b);
        match is_parallel {
            #[cfg(feature = "parallel")]
            true => ordered.par_chunk_by_mut(same_run).for_each(<[Pair]>::sort_unstable),
            _ => ordered.chunk_by_mut(same_run).for_each(<[Pair]>::sort_unstable),
        }
        ordered
    }
}

#[cfg(feature = "parallel")]
impl Collector {
    /// An empty collector with the same limits, for another thread.
    pub fn fork(&self) -> Self {
        Self {
            aborts_if_inefficient: self.aborts_if_inefficient,
            ..Self::new(self.remaining_capacity())
        }
    }

    /// Appends the pairs that `fork` found.
    pub fn join(&mut self, fork: &Self) {
        self.slots.truncate(self.count);
        self.slots.extend_from_slice(&fork.slots[..fork.count]);
        self.count += fork.count;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many more pairs are allowed.
    pub fn remaining_capacity(&self) -> usize {
        self.max_pairs - self.count
    }
}

/// A counting sort: `elements` in the order of their `bins`, and where each bin starts and ends.
pub(crate) fn counting_sort<T: Copy>(
    elements: &[T],
    bins: impl Iterator<Item = usize> + Clone,
    bin_count: usize,
) -> (Vec<T>, Vec<u32>) {
    let mut starts = vec![0u32; bin_count + 2];
    bins.clone().for_each(|bin| starts[bin + 2] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    let mut sorted = elements.to_vec();
    for (element, bin) in elements.iter().zip(bins) {
        sorted[starts[bin + 1] as usize] = *element;
        starts[bin + 1] += 1;
    }
    (sorted, starts)
}
