//! The state that builtins keep between calls.

use std::collections::BTreeMap;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::memory::Bytes;
use mmbasic_interp::builtin::{Array, Vm};

use crate::algorithms::{attitude, json, pattern, twister};
use crate::preferences::Preferences;

/// Typed access to the state that the engine stores for this crate.
pub(crate) trait StateAccess {
    fn run_state(&mut self) -> &mut RunState;
    /// The saved options, which outlast RUN.
    fn preferences(&mut self) -> &mut Preferences;
}

impl StateAccess for Vm {
    #[inline]
    fn run_state(&mut self) -> &mut RunState {
        self.program.builtin_state.get_or_default()
    }

    fn preferences(&mut self) -> &mut Preferences {
        self.builtin_state.get_or_default()
    }
}

/// The state that RUN resets.
#[derive(Default)]
pub(crate) struct RunState {
    /// The names that DIR$ has yet to return.
    pub listing: std::vec::IntoIter<Vec<u8>>,
    pub flags: u64,
    /// SYNC's period and the time of its last tick.
    pub sync_timer: Option<(Time, Time)>,
    pub json: json::Reader,
    pub matcher: pattern::Matcher,
    /// MATH(RAND)'s generator.
    pub twister: Option<Box<twister::Twister>>,
    /// The settings of each PID controller.
    pub controllers: [Option<Array>; 8],
    pub attitude: attitude::Attitude,
    pub last_fusion_time: Time,
    /// The results of the call table's GetMemory that have not been freed, by address.
    pub csub_allocations: BTreeMap<u32, Bytes>,
}
