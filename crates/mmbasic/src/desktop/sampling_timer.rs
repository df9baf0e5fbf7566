//! The thread that drives the profiler's host-time samples.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use mmbasic_cmm2::Time;
use mmbasic_interp::SampleCallback;

const PERIOD: Duration = Duration::from_millis(1);

/// Dropping the timer stops and joins its thread.
pub struct SamplingTimer {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl SamplingTimer {
    /// Calls `on_sample` every `PERIOD` with the real time since the previous call. Returns `None`
    /// if the operating system refuses a thread.
    pub fn start(mut on_sample: SampleCallback) -> Option<Self> {
        let (stop, stop_requests) = mpsc::channel();
        let sample_until_stopped = move || {
            let mut previous = Instant::now();
            while stop_requests.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                let now = Instant::now();
                on_sample(Time::from_seconds((now - previous).as_secs_f64()));
                previous = now;
            }
        };
        let thread = Builder::new().name("sampler".into()).spawn(sample_until_stopped).ok()?;
        Some(Self { stop, thread: Some(thread) })
    }
}

impl Drop for SamplingTimer {
    fn drop(&mut self) {
        // Both fail only if the thread has panicked, which has been reported already.
        let _ = self.stop.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
