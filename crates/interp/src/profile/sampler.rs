//! The sampling profiler, which measures host time.
//!
//! Reading a clock takes ten times as long as a typical statement. The interpreter therefore only
//! publishes its location in a [`SamplerState`]. A timer thread reads that periodically, and
//! attributes the real time since the previous sample to the location.

use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};

use mmbasic_cmm2::Time;
use mmbasic_syntax::BuiltinId;
use rustc_hash::FxHashMap;

use crate::host::Host;

/// A program index, a statement index and the running builtin, if any, packed into one word so that
/// they can be stored atomically.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct SampleLocation(u64);

impl SampleLocation {
    pub fn new(program: u16, statement: usize, builtin: Option<BuiltinId>) -> Self {
        let builtin = builtin.map_or(0, |id| u64::from(id.0) + 1);
        Self(u64::from(program) << 48 | builtin << 32 | statement as u64)
    }

    pub fn program(self) -> usize {
        (self.0 >> 48) as usize
    }

    pub fn statement(self) -> u32 {
        self.0 as u32
    }

    pub fn builtin(self) -> Option<BuiltinId> {
        ((self.0 >> 32) as u16).checked_sub(1).map(BuiltinId)
    }
}

/// A host activity whose time is not attributed to the BASIC program.
#[derive(Clone, Copy)]
pub(crate) enum Activity {
    Devices = 1,
    Waiting = 2,
}

#[derive(Default)]
pub(crate) struct SamplerState {
    location: AtomicU64,
    /// The index of the current call tree node.
    pub path: AtomicU32,
    /// An [`Activity`], or 0 while the BASIC program is executing.
    pub activity: AtomicU8,
}

impl SamplerState {
    #[inline(always)]
    pub fn location(&self) -> SampleLocation {
        SampleLocation(self.location.load(Relaxed))
    }

    #[inline(always)]
    pub fn set_location(&self, location: SampleLocation) {
        self.location.store(location.0, Relaxed);
    }
}

#[derive(Default)]
pub(super) struct Samples {
    pub count: u64,
    pub by_location: FxHashMap<SampleLocation, Time>,
    pub by_path: FxHashMap<u32, Time>,
    pub devices: Time,
    pub waiting: Time,
}

impl Samples {
    fn record_sample(&mut self, sampler_state: &SamplerState, time: Time) {
        self.count += 1;
        match sampler_state.activity.load(Relaxed) {
            activity if activity == Activity::Devices as u8 => self.devices += time,
            activity if activity == Activity::Waiting as u8 => self.waiting += time,
            _ => {
                *self.by_location.entry(sampler_state.location()).or_default() += time;
                *self.by_path.entry(sampler_state.path.load(Relaxed)).or_default() += time;
            }
        }
    }
}

/// Collects samples until it is dropped.
pub(super) struct Sampler {
    samples: Arc<Mutex<Samples>>,
    /// Absent if the host cannot sample. The profile then has no samples.
    _timer: Option<Box<dyn Any>>,
}

impl Sampler {
    pub fn start(sampler_state: Arc<SamplerState>, host: &mut dyn Host) -> Self {
        let samples = Arc::<Mutex<Samples>>::default();
        let shared = samples.clone();
        let timer = host.start_sampling_timer(Box::new(move |elapsed| {
            shared.lock().expect("sampling does not panic").record_sample(&sampler_state, elapsed);
        }));
        Self { samples, _timer: timer }
    }

    /// Removes and returns the samples so far.
    pub fn take_samples(&self) -> Samples {
        std::mem::take(&mut self.samples.lock().expect("sampling does not panic"))
    }
}
