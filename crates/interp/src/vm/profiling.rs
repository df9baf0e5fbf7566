//! The events that the profiler records. Each call here does nothing unless the run is profiled.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use mmbasic_cmm2::Time;
use mmbasic_syntax::BuiltinId;
use mmbasic_syntax::ast::Span;

use super::{CallFrame, FrameKind, StatementRef, Vm};
use crate::profile::{
    Activity, CallEdge, Checkpoint, CostTotals, FrameEnd, FrameEvent, FrameSite, Poll, PollCounts,
    Recorder, RoutineKind, SamplerState,
};

pub(crate) struct Profiler {
    /// Where each profiled statement publishes that it is running.
    pub sampler_state: Arc<SamplerState>,
    /// The running program's counters. Present when profiling, as `recorder` is.
    pub cost_totals: Option<Rc<CostTotals>>,
    pub recorder: Option<Box<Recorder>>,
    /// The builtin that is running.
    pub builtin: BuiltinId,
    poll_counts: PollCounts,
}

impl Default for Profiler {
    fn default() -> Self {
        Self {
            sampler_state: Arc::default(),
            cost_totals: None,
            recorder: None,
            builtin: BuiltinId(0),
            poll_counts: PollCounts::default(),
        }
    }
}

/// What a call site needs in order to record its calls.
pub(crate) struct CallSiteProbe {
    frame: Rc<CallFrame>,
    edge: CallEdge,
}

impl Vm {
    /// Records that the loaded program is about to start.
    pub(crate) fn record_start(&mut self) {
        if self.settings.profile {
            let (start, options) = (self.read_checkpoint(), self.settings.profile_options);
            let recorder = self.profiler.recorder.get_or_insert_with(|| {
                Recorder::new(options, self.profiler.sampler_state.clone(), start, &mut *self.host)
            });
            self.profiler.cost_totals =
                Some(recorder.start_program(&self.program.code_cache.program, start.busy_time));
        }
    }

    pub(crate) fn read_checkpoint(&mut self) -> Checkpoint {
        let (now, poll_counts) = (self.now(), self.profiler.poll_counts);
        Checkpoint { now, busy_time: self.clock.busy_time(), poll_counts }
    }

    /// The time at which the profiled range next starts or ends, or `Time::NEVER`.
    pub(super) fn next_profile_boundary(&self) -> Time {
        self.profiler.recorder.as_ref().and_then(|it| it.next_boundary()).unwrap_or(Time::NEVER)
    }

    /// Starts the profiled range afresh at the next safepoint if `is_start`, and else ends it there.
    pub(super) fn request_profile_boundary(&mut self, is_start: bool) {
        let Some(recorder) = &mut self.profiler.recorder else { return };
        let options = &mut recorder.options;
        *(if is_start { &mut options.from } else { &mut options.to }) = Some(self.clock.now());
        self.request_safepoint();
    }

    /// Records new input, and crosses the boundaries of the profiled range that have been reached.
    /// It is called between statements, where the hit counts account for all the busy time.
    #[inline]
    pub(super) fn update_profile(&mut self) {
        if self.profiler.recorder.is_some() {
            let now = self.now();
            self.update_profile_at(now);
        }
    }

    fn update_profile_at(&mut self, now: Time) {
        while self.next_profile_boundary() <= now {
            self.program.code_cache.flush_hit_counts();
            let checkpoint = Checkpoint { now, ..self.read_checkpoint() };
            self.profiler.recorder.iter_mut().for_each(|it| it.cross_boundary(checkpoint));
        }
        if let Some(recorder) = &mut self.profiler.recorder {
            recorder.observe_input(self.machine.input.press_count(), now);
        }
    }

    /// Records that the program has read a device or the clock, as a busy wait does.
    #[inline]
    pub fn record_poll(&mut self, poll: Poll) {
        self.profiler.poll_counts[poll as usize] += 1;
    }

    #[inline]
    pub(super) fn record_output(&mut self, bytes: &[u8]) {
        if let Some(recorder) = &mut self.profiler.recorder {
            recorder.record_output(bytes);
        }
    }

    /// Returns the probe for a call at `span` of the routine whose first statement is `entry`.
    pub(crate) fn create_call_probe(&self, entry: StatementRef, span: Span) -> CallSiteProbe {
        let info = self.program.code_cache.info(entry);
        let frame = info.scope.frame.clone();
        let kind = match frame.kind {
            FrameKind::Main => RoutineKind::Main,
            FrameKind::Sub => RoutineKind::Gosub,
            FrameKind::Function => RoutineKind::Function,
            FrameKind::Interrupt => RoutineKind::Interrupt,
        };
        CallSiteProbe {
            edge: CallEdge::new(kind, frame.name.clone(), info.address.statement, span),
            frame,
        }
    }

    #[inline(always)]
    pub(crate) fn record_call(&mut self, probe: &CallSiteProbe) {
        if let Some(recorder) = &mut self.profiler.recorder {
            recorder.call_tree.enter_call(
                &probe.edge,
                &probe.frame.profiled_caller,
                self.profiler.sampler_state.location(),
                &self.clock,
            );
        }
    }

    /// Records a call of the routine at `entry`, which is known only at run time.
    #[inline]
    pub(crate) fn record_entry(&mut self, entry: StatementRef) {
        if self.profiler.recorder.is_some() {
            self.record_call(&self.create_call_probe(entry, Span::default()));
        }
    }

    /// Records that the program unwound at `current`, so that its callers never complete.
    pub(crate) fn record_unwind(&self, current: StatementRef) {
        for frame in self
            .program
            .code_cache
            .active_frames(current)
            .filter(|frame| frame.kind == FrameKind::Function)
        {
            if let Some(attribution) = &self.program.code_cache.info(frame.caller()).attribution {
                attribution.subtract_unfinished_call(frame.profiled_caller.get().span);
            }
        }
    }

    /// Records that the program has waited since `start`. The wait is divided at each boundary of
    /// the profiled range.
    pub(crate) fn record_wait(&mut self, mut start: Time) {
        if self.profiler.recorder.is_none() {
            return;
        }
        let now = self.now();
        while start < now {
            let end = self.next_profile_boundary().clamp(start, now);
            self.profiler.recorder.iter_mut().for_each(|it| it.add_waiting(end - start));
            self.update_profile_at(end);
            start = end;
        }
    }

    /// Records an event that may be how the program ends each frame.
    pub fn record_frame_end(&mut self, end: FrameEnd) {
        self.count_input_frame();
        let _ = self.call_debug_hook(super::DebugEvent::FrameEnd(end), self.current_statement);
        if self.profiler.recorder.is_none() || !self.needs_window() {
            return;
        }
        self.charge_drawing();
        let now = self.now();
        let vblank = self.machine.video.next_vblank(now);
        let budget = self.machine.video.next_vblank(vblank) - vblank;
        // Such a frame lasts until the blanking that shows it, wherever its work ended.
        let now = if end == FrameEnd::VerticalBlank { vblank } else { now };
        let (site, poll_counts) = (self.find_frame_site(), self.profiler.poll_counts);
        self.sample_as(Activity::Devices, |vm| {
            let Some(recorder) = vm.profiler.recorder.as_mut().filter(|it| it.is_measuring())
            else {
                return;
            };
            if recorder.options.is_for_comparison {
                vm.program.code_cache.flush_hit_counts();
            }
            let event = FrameEvent { end, site, now, budget, poll_counts };
            recorder.end_frame(&event, vm.clock.busy_time());
        });
    }

    fn find_frame_site(&self) -> FrameSite {
        let (loops, sampler_state) = (&self.program.loops, &self.profiler.sampler_state);
        let latches = [
            loops.dos.live().next().map(|(_, live)| live.latch),
            loops.fors.live().next().map(|(_, live)| live.latch),
        ];
        let get_index = |latch| self.program.code_cache.original_address(latch).statement;
        FrameSite {
            location: sampler_state.location(),
            path: sampler_state.path.load(Relaxed),
            loop_latches: latches.map(|latch| latch.map(get_index)),
        }
    }

    /// Calls `work`, and attributes its host time to `activity` instead of the program.
    #[inline]
    pub(crate) fn sample_as<T>(
        &mut self,
        activity: Activity,
        work: impl FnOnce(&mut Vm) -> T,
    ) -> T {
        let swap = |vm: &Vm, code| {
            vm.profiler
                .recorder
                .as_ref()
                .map(|recorder| recorder.call_tree.sampler_state.activity.swap(code, Relaxed))
        };
        let outer = swap(self, activity as u8);
        let result = work(self);
        outer.and_then(|outer| swap(self, outer));
        result
    }
}
