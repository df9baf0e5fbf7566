//! Aggregates the recorded data into a [`Profile`].

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mmbasic_cmm2::Time;
use mmbasic_syntax::{BuiltinId, Kind};
use rustc_hash::FxHashMap;

use super::calls::CallTreeNode;
use super::recorder::{Checkpoint, ProgramRecord, Recorder};
use super::routines::collect_routines;
use super::sampler::SampleLocation;
use super::sources::Sources;
use super::usage::Usage;
use super::{Causes, Line, LineId, LinePart, Operation, Profile, Timings, names};
use crate::cost::TimeByEvidence;
use crate::profile::CostKey;

/// The statements that wait, or whose own host time far exceeds that of their expressions.
const EXPENSIVE_KEYWORDS: [&str; 9] =
    ["PRINT", "INPUT", "LINE INPUT", "READ", "DIM", "REDIM", "ERASE", "EXECUTE", "RUN"];

#[derive(Clone, Default)]
struct OperationTotal {
    call_count: u64,
    timings: Timings,
    evidence: TimeByEvidence,
    causes: Causes,
}

/// The totals of each operation, by program index and statement index.
type StatementTotals = BTreeMap<(usize, u32), FxHashMap<CostKey, OperationTotal>>;

impl Recorder {
    /// `end` is the end of the run. The statements' hit counts must have been flushed.
    pub fn into_profile(
        mut self,
        end: Checkpoint,
        get_builtin_name: &dyn Fn(BuiltinId) -> String,
    ) -> Profile {
        if self.options.from.is_some() {
            self.cross_boundary(end);
        }
        self.cross_boundary(end);
        let Self { call_tree, programs, options, measurements, output, .. } = self;
        let Checkpoint { now, poll_counts, .. } = measurements.end.unwrap_or(end);
        let collect = |usage| collect_tables(usage, &programs, &call_tree.paths, get_builtin_name);
        let (tables, path_indexes) = collect(&measurements.usage);
        let (mut frames, frame_usage) =
            measurements.frame_detector.finish(now, poll_counts).unzip();
        for frame in frames.iter_mut().flat_map(|frames| &mut frames.slowest) {
            frame.heaviest_path = path_indexes[frame.heaviest_path];
        }
        let frame_usage = frame_usage.as_ref().filter(|_| options.is_for_comparison);
        Profile {
            range: measurements.started_at..now,
            is_partial: measurements.is_restarted || now < end.now,
            host_devices: measurements.host_devices,
            host_waiting: measurements.host_waiting,
            host_sample_count: measurements.host_sample_count,
            is_truncated: call_tree.is_truncated,
            frames,
            within_frames: frame_usage.map(|usage| Box::new(collect(usage).0)),
            output,
            ..tables
        }
    }
}

/// Returns a profile that has only the tables of `usage`, and the index in its `paths` of each of
/// `nodes`.
fn collect_tables(
    usage: &Usage,
    programs: &[ProgramRecord],
    nodes: &[CallTreeNode],
    get_builtin_name: &dyn Fn(BuiltinId) -> String,
) -> (Profile, Vec<usize>) {
    let mut statement_totals = collect_statement_totals(usage);
    for (&location, &time) in &usage.waits {
        attribute_time(&mut statement_totals, location, time, |timings| &mut timings.waiting);
    }
    for (&location, &time) in &usage.host_times {
        attribute_time(&mut statement_totals, location, time, |timings| &mut timings.host);
    }
    let mut sources = Sources::from_records(programs);
    for (&(program, statement), usages) in &statement_totals {
        if let Some(counts) = sources.programs.get_mut(program)
            && let Some(count) = counts.execution_counts.get_mut(statement as usize)
        {
            *count = match counts.program.statement(statement as usize).kind {
                Kind::ElseIf => {
                    usages.get(&CostKey::Keyword("ELSEIF")).map_or(0, |it| it.call_count)
                }
                _ => count_executions(usages),
            };
        }
    }
    let (operations, operation_indexes) = collect_operations(&statement_totals, get_builtin_name);
    let (routines, paths, path_indexes) = collect_routines(nodes, usage, &sources);
    let profile = Profile {
        total: usage.sum_timings(),
        lines: collect_lines(&statement_totals, &sources, &operation_indexes),
        operations,
        routines,
        paths,
        sources: sources.files,
        programs: sources.programs,
        ..Profile::default()
    };
    (profile, path_indexes)
}

fn collect_statement_totals(usage: &Usage) -> StatementTotals {
    let mut statement_totals = StatementTotals::new();
    for (&(program, statement, key), total) in &usage.costs {
        let busy = total.cost.total();
        if total.count != 0 || busy != Time::ZERO {
            // A negative total is the rollback of a statement that began before the range. Its
            // cost went to `CostKey::Statement`, where the two cancel.
            let key = if busy < Time::ZERO { CostKey::Statement } else { key };
            let usages = statement_totals.entry((program, statement)).or_default();
            usages.entry(key).or_default().add(&OperationTotal {
                call_count: total.count.max(0) as u64,
                timings: Timings { busy, ..Timings::default() },
                evidence: total.cost,
                causes: total.causes.clone(),
            });
        }
    }
    statement_totals
}

/// Returns the number of executions of the statement whose operations have the totals `usages`.
fn count_executions(usages: &FxHashMap<CostKey, OperationTotal>) -> u64 {
    // The statements that EXECUTE runs are attributed to it, which inflates its count of
    // `CostKey::Statement`.
    let usage = usages.get(&CostKey::Keyword("EXECUTE")).or(usages.get(&CostKey::Statement));
    usage.map_or(0, |usage| usage.call_count)
}

/// Adds `time` to the field that `select_field` returns, for the builtin or expensive statement at
/// `location`. Without one, `time` is divided among the statement's operations in proportion to
/// their counts, because operators, names and literals are fused in host code.
fn attribute_time(
    statement_totals: &mut StatementTotals,
    location: SampleLocation,
    time: Time,
    select_field: fn(&mut Timings) -> &mut Time,
) {
    let usages = statement_totals.entry((location.program(), location.statement())).or_default();
    let is_expensive = |key: &&CostKey| match key {
        CostKey::Keyword(keyword) => EXPENSIVE_KEYWORDS.contains(keyword),
        CostKey::Csub(_) => true,
        _ => false,
    };
    let owner = location
        .builtin()
        .map(CostKey::Builtin)
        .or_else(|| usages.keys().find(is_expensive).copied());
    let mut remaining = time;
    if owner.is_none() {
        let weight = |key: &CostKey, usage: &OperationTotal| match key {
            CostKey::Builtin(_) | CostKey::SkippedText => 0,
            _ => i128::from(usage.call_count),
        };
        let total_weight =
            usages.iter().map(|(key, usage)| weight(key, usage)).sum::<i128>().max(1);
        for (key, usage) in usages.iter_mut() {
            let share = Time((i128::from(time.0) * weight(key, usage) / total_weight) as i64);
            *select_field(&mut usage.timings) += share;
            remaining = remaining - share;
        }
    }
    let usage = usages.entry(owner.unwrap_or(CostKey::Statement)).or_default();
    *select_field(&mut usage.timings) += remaining;
}

/// Returns the operations, and the index of each key's operation.
fn collect_operations(
    statement_totals: &StatementTotals,
    get_builtin_name: &dyn Fn(BuiltinId) -> String,
) -> (Vec<Operation>, FxHashMap<CostKey, usize>) {
    let mut by_key: FxHashMap<CostKey, OperationTotal> =
        names::OVERHEAD_KEYS.into_iter().map(|key| (key, OperationTotal::default())).collect();
    for (&key, usage) in statement_totals.values().flatten() {
        by_key.entry(key).or_default().add(usage);
    }
    let mut by_name = BTreeMap::<_, (OperationTotal, Vec<CostKey>)>::new();
    for (key, usage) in by_key {
        let (total, keys) =
            by_name.entry(names::describe_operation(key, get_builtin_name)).or_default();
        total.add(&usage);
        keys.push(key);
    }
    let mut rows: Vec<_> = by_name.into_iter().collect();
    rows.sort_by_key(|(_, (total, _))| Reverse(total.timings.busy));
    let (mut operations, mut operation_indexes) = (Vec::new(), FxHashMap::default());
    for ((kind, name), (OperationTotal { call_count, timings, evidence, .. }, keys)) in rows {
        operation_indexes.extend(keys.into_iter().map(|key| (key, operations.len())));
        operations.push(Operation { kind, name, call_count, timings, evidence });
    }
    (operations, operation_indexes)
}

impl OperationTotal {
    fn add(&mut self, other: &Self) {
        self.call_count += other.call_count;
        self.timings += other.timings;
        self.evidence += other.evidence;
        self.causes += &other.causes;
    }
}

fn collect_lines(
    statement_totals: &StatementTotals,
    sources: &Sources,
    operation_indexes: &FxHashMap<CostKey, usize>,
) -> Vec<Line> {
    #[derive(Default)]
    struct LineTotal {
        /// Keyed by the statement's column, since several programs can share an include file.
        execution_counts: BTreeMap<u32, u64>,
        parts: BTreeMap<usize, OperationTotal>,
    }
    let mut line_totals = BTreeMap::<LineId, LineTotal>::new();
    for (&(program, statement), usages) in statement_totals {
        let Some((id, column)) = sources.locate_statement(program, statement as usize) else {
            continue;
        };
        let line_total = line_totals.entry(id).or_default();
        *line_total.execution_counts.entry(column).or_default() += count_executions(usages);
        usages.iter().for_each(|(key, usage)| {
            line_total.parts.entry(operation_indexes[key]).or_default().add(usage)
        });
    }
    let line = |(id, LineTotal { execution_counts, parts })| {
        let timings = parts.values().map(|usage| usage.timings).sum();
        let part = |(operation, OperationTotal { call_count, timings, evidence, causes })| {
            LinePart { operation, call_count, busy_time: timings.busy, evidence, causes }
        };
        let mut parts: Vec<_> = parts.into_iter().map(part).collect();
        parts.sort_by_key(|part| Reverse(part.busy_time));
        Line {
            id,
            execution_count: execution_counts.into_values().max().unwrap_or(0),
            timings,
            evidence: parts.iter().map(|part| part.evidence).sum(),
            parts,
        }
    };
    line_totals.into_iter().map(line).collect()
}
