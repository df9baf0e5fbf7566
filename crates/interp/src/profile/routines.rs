//! Aggregates the call tree into a profile's routines and call paths.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::calls::CallTreeNode;
use super::sources::Sources;
use super::usage::{PathUsage, Usage};
use super::{CallPath, Routine};

/// Returns the routines and the paths that were active in `usage`, and the index in those paths of
/// each of `nodes`.
pub(super) fn collect_routines(
    nodes: &[CallTreeNode],
    usage: &Usage,
    sources: &Sources,
) -> (Vec<Routine>, Vec<CallPath>, Vec<usize>) {
    let mut is_active: Vec<_> = (0..nodes.len() as u32)
        .map(|index| index == 0 || usage.paths.contains_key(&index))
        .collect();
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some(caller) = node.caller {
            is_active[caller as usize] |= is_active[index];
        }
    }
    let (mut routines, mut paths) = (Vec::new(), Vec::new());
    let (mut routine_indexes, mut path_indexes) = (FxHashMap::default(), vec![0; nodes.len()]);
    for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| is_active[index]) {
        let routine = *routine_indexes.entry((node.program, node.statement)).or_insert_with(|| {
            routines.push(sources.create_routine(node));
            routines.len() - 1
        });
        let caller = node.caller.map(|caller| path_indexes[caller as usize]);
        let PathUsage { call_count, self_time } =
            usage.paths.get(&(index as u32)).copied().unwrap_or_default();
        path_indexes[index] = paths.len();
        paths.push(CallPath { caller, routine, call_count, self_time, inclusive: self_time });
    }
    for index in (0..paths.len()).rev() {
        let CallPath { caller, routine, call_count, self_time, inclusive } = paths[index];
        let mut callers = std::iter::successors(caller, |&caller| paths[caller].caller);
        if callers.all(|caller| paths[caller].routine != routine) {
            routines[routine].inclusive += inclusive;
        }
        routines[routine].call_count += call_count;
        routines[routine].self_time += self_time;
        if let Some(caller) = caller {
            paths[caller].inclusive += inclusive;
        }
    }
    let mut ranked: Vec<_> = routines.into_iter().enumerate().collect();
    ranked.sort_by_key(|(_, routine)| Reverse(routine.inclusive.busy));
    let rank_of: FxHashMap<_, _> =
        ranked.iter().zip(0..).map(|((old_index, _), new_index)| (*old_index, new_index)).collect();
    paths.iter_mut().for_each(|path| path.routine = rank_of[&path.routine]);
    (ranked.into_iter().map(|(_, routine)| routine).collect(), paths, path_indexes)
}
