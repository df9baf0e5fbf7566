//! The data that is recorded during a profiled run, across every program that RUN starts.
//!
//! The VM calls these methods only from slow paths, and only when profiling.

use std::rc::Rc;
use std::sync::Arc;

use mmbasic_cmm2::Time;
use mmbasic_syntax::{Program, SourceFile};
use rustc_hash::FxHashMap;

use super::calls::CallTree;
use super::sampler::{SampleLocation, Sampler, SamplerState};
use super::scenes::{FrameDetector, FrameEvent, PollCounts};
use super::usage::Usage;
use super::{ConsoleOutput, CostTotals, ProfileOptions};
use crate::host::Host;

/// The limit on separately recorded programs, since a program can generate and RUN others
/// indefinitely. Programs beyond the limit share one record.
const MAX_PROGRAMS: usize = 256;

/// The record of one distinct program, however often RUN has started it.
pub(super) struct ProgramRecord {
    /// Absent in the record that the programs past the limit share.
    pub program: Option<Rc<Program>>,
    pub cost_totals: Rc<CostTotals>,
    root: u32,
}

/// The measurements of the profiled range.
pub(super) struct Measurements {
    pub started_at: Time,
    /// Whether earlier measurements were discarded.
    pub is_restarted: bool,
    pub usage: Usage,
    pub host_sample_count: u64,
    pub host_devices: Time,
    pub host_waiting: Time,
    pub frame_detector: FrameDetector,
    /// Present once the range has ended.
    pub end: Option<Checkpoint>,
}

impl Measurements {
    fn new(start: Checkpoint) -> Self {
        Self {
            started_at: start.now,
            is_restarted: false,
            usage: Usage::default(),
            host_sample_count: 0,
            host_devices: Time::ZERO,
            host_waiting: Time::ZERO,
            frame_detector: FrameDetector::new(start.now, start.poll_counts),
            end: None,
        }
    }
}

/// The VM's running totals at one instant.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    pub now: Time,
    pub busy_time: Time,
    pub poll_counts: PollCounts,
}

pub(crate) struct Recorder {
    pub call_tree: CallTree,
    pub(super) programs: Vec<ProgramRecord>,
    /// The index in `programs` of the running program.
    pub program_index: u16,
    /// The options, without the ends of the range that have been reached.
    pub options: ProfileOptions,
    pub(super) measurements: Measurements,
    pub(super) output: ConsoleOutput,
    /// The waits since the last `drain_counters`.
    waits: FxHashMap<SampleLocation, Time>,
    sampler: Sampler,
    /// The input devices' press count at the last `observe_input`.
    press_count: u64,
}

pub(super) fn is_same_file(a: &SourceFile, b: &SourceFile) -> bool {
    a.canonical_path == b.canonical_path && a.lines().eq(b.lines())
}

fn is_same_program(a: &Rc<Program>, b: &Rc<Program>) -> bool {
    let (a_files, b_files) = (a.files(), b.files());
    Rc::ptr_eq(a, b)
        || (a_files.len() == b_files.len()
            && a_files.iter().zip(b_files).all(|(a, b)| is_same_file(a, b)))
}

impl Recorder {
    pub fn new(
        options: ProfileOptions,
        sampler_state: Arc<SamplerState>,
        start: Checkpoint,
        host: &mut dyn Host,
    ) -> Box<Self> {
        Box::new(Self {
            sampler: Sampler::start(sampler_state.clone(), host),
            call_tree: CallTree::new(sampler_state, start.busy_time),
            programs: Vec::new(),
            program_index: 0,
            options,
            measurements: Measurements::new(start),
            output: ConsoleOutput::default(),
            waits: FxHashMap::default(),
            press_count: 0,
        })
    }

    pub fn start_program(&mut self, program: &Rc<Program>, busy_time: Time) -> Rc<CostTotals> {
        let matches_program = |record: &ProgramRecord| {
            record.program.as_ref().is_none_or(|existing| is_same_program(existing, program))
        };
        let index = self.programs.iter().position(matches_program).unwrap_or_else(|| {
            let index = self.programs.len();
            let program = (index < MAX_PROGRAMS).then(|| program.clone());
            let root = self.call_tree.add_root(index as u16);
            self.programs.push(ProgramRecord { program, cost_totals: Rc::default(), root });
            index
        });
        let record = &self.programs[index];
        self.program_index = index as u16;
        self.call_tree.start_program(record.root, record.program.is_some(), busy_time);
        record.cost_totals.clone()
    }

    /// Attributes `time` spent waiting to the running statement.
    pub fn add_waiting(&mut self, time: Time) {
        *self.waits.entry(self.call_tree.sampler_state.location()).or_default() += time;
        self.call_tree.add_waiting(time);
    }

    pub fn record_output(&mut self, bytes: &[u8]) {
        if self.options.is_for_comparison {
            self.output.append(bytes);
        }
    }

    /// Records a press at `now` if the input devices' `press_count` has changed.
    pub fn observe_input(&mut self, press_count: u64, now: Time) {
        if std::mem::replace(&mut self.press_count, press_count) != press_count
            && self.is_measuring()
        {
            self.measurements.frame_detector.record_press(now);
        }
    }

    pub fn is_measuring(&self) -> bool {
        self.options.from.is_none() && self.measurements.end.is_none()
    }

    /// The time at which the profiled range next starts or ends.
    pub fn next_boundary(&self) -> Option<Time> {
        self.options.from.or(self.options.to)
    }

    /// Starts or ends the range, whichever `next_boundary` refers to. A start discards the earlier
    /// measurements. The statements' hit counts must have been flushed.
    pub fn cross_boundary(&mut self, checkpoint: Checkpoint) {
        self.drain_counters(checkpoint.busy_time, true);
        if self.options.from.take().is_some() {
            self.measurements =
                Measurements { is_restarted: true, ..Measurements::new(checkpoint) };
        } else {
            self.options.to = None;
            self.measurements.end.get_or_insert(checkpoint);
        }
    }

    /// Ends a frame when the total busy time is `busy_time`. In a comparison, the statements' hit
    /// counts must have been flushed.
    pub fn end_frame(&mut self, event: &FrameEvent, busy_time: Time) {
        self.drain_counters(busy_time, self.options.is_for_comparison);
        self.measurements.frame_detector.end_frame(event);
    }

    /// Moves what has been recorded up to `busy_time` into the measurements, or discards it if the
    /// range has ended. The operations' totals, which are many, move only if `includes_costs`.
    fn drain_counters(&mut self, busy_time: Time, includes_costs: bool) {
        let samples = self.sampler.take_samples();
        let mut usage = Usage {
            costs: FxHashMap::default(),
            waits: std::mem::take(&mut self.waits),
            host_times: samples.by_location,
            paths: self.call_tree.take_usage(busy_time),
        };
        for (path, time) in samples.by_path {
            usage.paths.entry(path).or_default().self_time.host += time;
        }
        for (index, record) in self.programs.iter().enumerate().filter(|_| includes_costs) {
            let totals = record.cost_totals.take_totals().into_iter();
            usage
                .costs
                .extend(totals.map(|((statement, key), total)| ((index, statement, key), total)));
        }
        let measurements = &mut self.measurements;
        if measurements.end.is_none() {
            measurements.usage.add(&usage);
            measurements.frame_detector.add_usage(&usage);
            measurements.host_sample_count += samples.count;
            measurements.host_devices += samples.devices;
            measurements.host_waiting += samples.waiting;
        }
    }
}
