//! Runs the grid's tests on all processors.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::pairs::{AbortReason, Collector};

/// Enough chunks to balance the threads' load on an uneven scene.
const CHUNKS_PER_THREAD: usize = 8;

/// Calls `work` on chunks of `0..count`, which must not be empty, and appends the pairs in order.
pub(crate) fn process_chunks(
    count: usize,
    collector: &mut Collector,
    work: impl Fn(Range<usize>, &mut Collector) -> Result<(), AbortReason> + Sync,
) -> Result<(), AbortReason> {
    let chunk_size = count.div_ceil(rayon::current_num_threads() * CHUNKS_PER_THREAD);
    let total = AtomicUsize::new(0);
    let forks = (0..count).into_par_iter().step_by(chunk_size).map(|start| {
        let mut fork = collector.fork();
        work(start..count.min(start + chunk_size), &mut fork)?;
        let total = total.fetch_add(fork.count(), Ordering::Relaxed) + fork.count();
        if total > collector.remaining_capacity() {
            Err(AbortReason::TooManyPairs)
        } else {
            Ok(fork)
        }
    });
    forks.collect::<Result<Vec<_>, _>>()?.iter().for_each(|fork| collector.join(fork));
    Ok(())
}
