//! The raw measurements of one interval of a run.
//!
//! The recorder drains its counters into a [`Usage`] at each frame end and at each end of the
//! profiled range. A profile of any set of intervals is then collected from the sum of theirs.

use std::hash::Hash;
use std::ops::AddAssign;

use mmbasic_cmm2::Time;
use rustc_hash::FxHashMap;

use super::counters::Total;
use super::{CostKey, SampleLocation, Timings};

#[derive(Default)]
pub(super) struct Usage {
    /// Keyed by program index, statement index and operation.
    pub costs: FxHashMap<(usize, u32, CostKey), Total>,
    pub waits: FxHashMap<SampleLocation, Time>,
    pub host_times: FxHashMap<SampleLocation, Time>,
    /// Keyed by the index of the call tree node.
    pub paths: FxHashMap<u32, PathUsage>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PathUsage {
    pub call_count: u64,
    pub self_time: Timings,
}

impl AddAssign<&Self> for PathUsage {
    fn add_assign(&mut self, other: &Self) {
        self.call_count += other.call_count;
        self.self_time += other.self_time;
    }
}

fn merge_maps<K: Copy + Eq + Hash, V: Clone + Default>(
    sums: &mut FxHashMap<K, V>,
    addends: &FxHashMap<K, V>,
    add: impl Fn(&mut V, &V),
) {
    // Most sums are those of one frame, and copying a table is much faster than filling one.
    if sums.is_empty() {
        return sums.clone_from(addends);
    }
    addends.iter().for_each(|(key, addend)| add(sums.entry(*key).or_default(), addend));
}

impl Usage {
    pub fn add(&mut self, other: &Self) {
        merge_maps(&mut self.costs, &other.costs, |sum, addend| *sum += addend);
        merge_maps(&mut self.waits, &other.waits, |sum, addend| *sum += *addend);
        merge_maps(&mut self.host_times, &other.host_times, |sum, addend| *sum += *addend);
        merge_maps(&mut self.paths, &other.paths, |sum, addend| *sum += addend);
    }

    pub fn sum_timings(&self) -> Timings {
        self.paths.values().map(|path| path.self_time).sum()
    }

    /// Returns the path with the greatest busy self time, and that time.
    pub fn find_heaviest_path(&self) -> (usize, Time) {
        let times = self.paths.iter().map(|(&index, path)| (path.self_time.busy, index as usize));
        times.max().map_or((0, Time::ZERO), |(time, index)| (index, time))
    }
}
