//! The audio output device, opened on the first non-silent sample.
//!
//! The mixer runs on the emulated clock and the device on its own, with a jitter buffer between
//! them. Playback starts after `BUFFER_LATENCY`, which absorbs bursts. On overflow the oldest
//! samples are dropped, which keeps audio in sync with video at full speed.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use maudio::audio::sample_rate::SampleRate;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::recording::{CHANNELS, SAMPLE_RATE};

const SAMPLES_PER_MILLISECOND: usize = SAMPLE_RATE as usize / 1000 * CHANNELS as usize;
const BUFFER_LATENCY: Duration = Duration::from_millis(50);
const LATENCY_SAMPLES: usize = BUFFER_LATENCY.as_millis() as usize * SAMPLES_PER_MILLISECOND;
const MAX_QUEUED_SAMPLES: usize = 4 * LATENCY_SAMPLES;
const OPEN_TIMEOUT: Duration = Duration::from_secs(3);
const CLOSE_TIMEOUT: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Speaker {
    queue: SharedQueue,
    was_open_attempted: bool,
    device: Option<DeviceThread>,
}

/// Owns the audio device on a separate thread, because opening and closing it block indefinitely
/// if the sound server has stopped. Dropping it closes the device.
struct DeviceThread {
    close_request: Sender<()>,
    /// Receives a message when the device is open, and disconnects when it is closed.
    state_changes: Receiver<()>,
}

#[derive(Clone, Default)]
struct SharedQueue(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    samples: VecDeque<i16>,
    /// The number of silent samples played since `samples` became non-empty.
    silent_sample_count: usize,
}

impl Speaker {
    pub fn play(&mut self, samples: &[i16]) {
        if !self.was_open_attempted && samples.iter().any(|&sample| sample != 0) {
            self.was_open_attempted = true;
            // With no device the program runs silently, with the same timing.
            self.device =
                with_stderr_suppressed(|| DeviceThread::open(self.queue.clone(), open_device));
        }
        if self.device.is_some() {
            self.queue.lock().push(samples);
        }
    }

    /// Sleeps until the queued samples have played.
    pub fn drain(&mut self) {
        let queued_millis = self.queue.lock().samples.len() / SAMPLES_PER_MILLISECOND;
        if queued_millis > 0 {
            std::thread::sleep(Duration::from_millis(queued_millis as u64) + BUFFER_LATENCY);
            // A stalled device has consumed nothing.
            self.queue.lock().samples.clear();
        }
    }
}

impl DeviceThread {
    /// Returns `None` if `open_device` fails or takes longer than `OPEN_TIMEOUT`.
    fn open<T: 'static>(
        queue: SharedQueue,
        open_device: fn(SharedQueue) -> maudio::MaResult<T>,
    ) -> Option<Self> {
        let (close_request, close_receiver) = mpsc::channel();
        let (state_sender, state_changes) = mpsc::channel();
        let own_device = move || {
            if let Ok(_device) = open_device(queue) {
                let _ = state_sender.send(());
                let _ = close_receiver.recv();
            }
        };
        std::thread::Builder::new().name("audio".into()).spawn(own_device).ok()?;
        state_changes.recv_timeout(OPEN_TIMEOUT).ok()?;
        Some(Self { close_request, state_changes })
    }
}

impl Drop for DeviceThread {
    fn drop(&mut self) {
        let _ = self.close_request.send(());
        let _ = self.state_changes.recv_timeout(CLOSE_TIMEOUT);
    }
}

fn open_device(queue: SharedQueue) -> maudio::MaResult<Device<i16>> {
    let mut device = DeviceBuilder::playback()
        .i16()
        .playback_channels(CHANNELS.into())
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out| queue.lock().fill(out))?;
    device.device_start()?;
    Ok(device)
}

/// On a computer with no sound card, ALSA writes dozens of lines to standard error.
#[cfg(target_os = "linux")]
fn with_stderr_suppressed<T>(work: impl FnOnce() -> T) -> T {
    use rustix::stdio::dup2_stderr;
    // The lock makes other threads' messages wait, where they would be discarded.
    let stderr = std::io::stderr().lock();
    let (Ok(saved), Ok(null)) = (rustix::io::dup(&stderr), std::fs::File::create("/dev/null"))
    else {
        return work();
    };
    let _ = dup2_stderr(null);
    let result = work();
    let _ = dup2_stderr(saved);
    result
}

#[cfg(not(target_os = "linux"))]
fn with_stderr_suppressed<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl SharedQueue {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queue {
    fn push(&mut self, samples: &[i16]) {
        self.samples.extend(samples);
        if self.samples.len() > MAX_QUEUED_SAMPLES {
            self.samples.drain(..self.samples.len() - LATENCY_SAMPLES);
        }
    }

    fn fill(&mut self, out: &mut [i16]) {
        out.fill(0);
        if self.samples.is_empty() {
            self.silent_sample_count = 0;
        } else if self.silent_sample_count < LATENCY_SAMPLES {
            self.silent_sample_count += out.len();
        } else {
            let count = out.len().min(self.samples.len());
            out.iter_mut().zip(self.samples.drain(..count)).for_each(|(out, sample)| *out = sample);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_shorter_than_the_latency_is_played() {
        let (mut queue, mut out) = (Queue::default(), vec![9; LATENCY_SAMPLES]);
        queue.push(&[1, 2]);
        queue.fill(&mut out);
        assert_eq!(out[..3], [0, 0, 0]);
        queue.fill(&mut out);
        assert_eq!(out[..3], [1, 2, 0]);
    }

    #[test]
    fn a_device_that_never_closes_does_not_block_its_owner() {
        struct StalledDevice;
        impl Drop for StalledDevice {
            fn drop(&mut self) {
                loop {
                    std::thread::park();
                }
            }
        }
        let device = DeviceThread::open(SharedQueue::default(), |_| Ok(StalledDevice));
        assert!(device.is_some());
        drop(device);
    }

    #[test]
    fn an_overflow_keeps_the_newest_samples_and_the_channel_order() {
        let mut queue = Queue::default();
        queue.push(&[1, -1].repeat(MAX_QUEUED_SAMPLES));
        assert_eq!((queue.samples.len(), queue.samples[0]), (LATENCY_SAMPLES, 1));
    }
}
