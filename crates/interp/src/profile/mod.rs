//! The profiler, which attributes a run's time to operations, lines, routines, call paths and
//! frames.
//!
//! Counts and CMM2 times come from `counters`, which needs no instrumentation. Everything else
//! comes from probes that the binder inserts only when profiling: they maintain the call tree in
//! `calls`, and publish the running statement to `sampler`. `recorder` drains these into a `usage`
//! for the profiled range and for each frame that `scenes` detects, and `collect` aggregates that
//! into a [`Profile`].
//!
//! Invariant: profiling changes neither a program's behaviour nor its clock.
//!
//! Invariant: the recorded data grows with the size of the program, never with the run's duration.

mod calls;
mod causes;
mod collect;
mod counters;
mod frames;
mod names;
mod output;
mod recorder;
mod routines;
mod sampler;
mod scenes;
mod sources;
mod usage;

use std::iter::Sum;
use std::ops::{Add, AddAssign, Range};
use std::rc::Rc;

pub(crate) use calls::{CallEdge, CallerContext};
pub use causes::{Cause, Causes};
pub use counters::BranchCounter;
pub(crate) use counters::{CostAttribution, CostKey, CostTotals, StaticCosts};
pub use frames::{FrameBucket, FrameEnd, Frames, SlowFrame};
use mmbasic_cmm2::Time;
use mmbasic_syntax::{Program, SourceFile};
pub use output::ConsoleOutput;
pub(crate) use recorder::{Checkpoint, Recorder};
pub(crate) use sampler::{Activity, SampleLocation, SamplerState};
pub use scenes::Poll;
pub(crate) use scenes::{FrameEvent, FrameSite, PollCounts};

use crate::cost::TimeByEvidence;
pub use crate::host::ProfileOptions;

/// The result of a profiled run. The operations, the lines and the routines' self times each sum to
/// `total`.
#[derive(Default)]
pub struct Profile {
    /// The profiled range, on the program's clock.
    pub range: Range<Time>,
    /// Whether the run had time outside `range`.
    pub is_partial: bool,
    pub total: Timings,
    /// Real time spent on the screen, the sound and the input devices.
    pub host_devices: Time,
    /// Real time spent asleep, or waiting for input.
    pub host_waiting: Time,
    pub host_sample_count: u64,
    /// Sorted by descending busy time.
    pub operations: Vec<Operation>,
    /// The executed lines, in source order.
    pub lines: Vec<Line>,
    /// Sorted by descending inclusive busy time.
    pub routines: Vec<Routine>,
    /// The calling-context tree. Each path follows its caller.
    pub paths: Vec<CallPath>,
    /// Whether the run exceeded the limit on call paths or on programs. Inclusive times are then
    /// lower bounds, and the lines of the programs beyond the limit are missing.
    pub is_truncated: bool,
    pub frames: Option<Frames>,
    /// The tables for only the time in `frames`, if `ProfileOptions::is_for_comparison`.
    pub within_frames: Option<Box<Profile>>,
    /// The output of the whole run, if `ProfileOptions::is_for_comparison`.
    pub output: ConsoleOutput,
    pub sources: Vec<Source>,
    /// The program, and each one that it started with RUN.
    pub programs: Vec<ProgramCounts>,
}

impl Profile {
    /// Returns the run's busy time by evidence, from which its error bound follows.
    pub fn evidence(&self) -> TimeByEvidence {
        self.operations.iter().map(|operation| operation.evidence).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timings {
    /// The estimated busy time of a board.
    pub busy: Time,
    /// The time spent waiting, on the program's clock.
    pub waiting: Time,
    /// The host's busy time, measured by sampling.
    pub host: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum OperationKind {
    /// A command or a function.
    Builtin,
    /// The machine code of one CSUB or CFUNCTION.
    Csub,
    Operator,
    /// The firmware's parsing of the program text: statements, names, literals and so on.
    Overhead,
}

pub struct Operation {
    pub kind: OperationKind,
    /// Unique among the operations.
    pub name: String,
    pub call_count: u64,
    pub timings: Timings,
    /// The division of `timings.busy`.
    pub evidence: TimeByEvidence,
}

/// A source file of the program, or of a program that it started with RUN.
pub struct Source {
    pub program: Rc<Program>,
    index: usize,
}

/// How often each statement of one program ran.
pub struct ProgramCounts {
    pub program: Rc<Program>,
    /// The index in [`Profile::sources`] of each of the program's files.
    pub source_indexes: Vec<usize>,
    /// By statement index. That of an ELSEIF is the number of times that it tested its condition.
    pub execution_counts: Vec<u64>,
}

impl ProgramCounts {
    pub fn find_line(&self, statement: usize) -> LineId {
        let (file, number) = self.program.position(statement);
        LineId { source: self.source_indexes[file], number }
    }
}

impl Source {
    pub fn file(&self) -> &SourceFile {
        &self.program.files()[self.index]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineId {
    /// An index into [`Profile::sources`].
    pub source: usize,
    /// The one-based line number.
    pub number: u32,
}

pub struct Line {
    pub id: LineId,
    /// The execution count of the line's most frequently executed statement.
    pub execution_count: u64,
    /// Excludes the routines that the line calls.
    pub timings: Timings,
    /// The division of `timings.busy`.
    pub evidence: TimeByEvidence,
    /// Sorted by descending busy time.
    pub parts: Vec<LinePart>,
}

/// One operation within one line.
pub struct LinePart {
    /// An index into [`Profile::operations`].
    pub operation: usize,
    pub call_count: u64,
    pub busy_time: Time,
    /// The division of `busy_time`.
    pub evidence: TimeByEvidence,
    /// The part of `busy_time` that is not the reading of the program's text.
    pub causes: Causes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    /// The top-level code, outside any routine.
    Main,
    Sub,
    Function,
    /// A label or a line number that GOSUB calls.
    Gosub,
    /// A label or a line number that an interrupt calls.
    Interrupt,
}

pub struct Routine {
    /// In upper case, except for the file name of a main program.
    pub name: String,
    /// `name` in the letter case of its definition.
    pub source_name: String,
    pub kind: RoutineKind,
    pub start: Option<LineId>,
    pub call_count: u64,
    pub self_time: Timings,
    /// Includes callees. A recursive call's time is counted once.
    pub inclusive: Timings,
}

/// A routine in one calling context. Direct recursion does not extend the path.
pub struct CallPath {
    /// An index into [`Profile::paths`].
    pub caller: Option<usize>,
    /// An index into [`Profile::routines`].
    pub routine: usize,
    pub call_count: u64,
    pub self_time: Timings,
    pub inclusive: Timings,
}

impl Add for Timings {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            busy: self.busy + other.busy,
            waiting: self.waiting + other.waiting,
            host: self.host + other.host,
        }
    }
}

impl AddAssign for Timings {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Timings {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
