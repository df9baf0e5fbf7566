//! The `Host` implementation, which forwards each call to a device.

use std::any::Any;
use std::io;
use std::time::{Duration, Instant};

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::AccessObserver;
use mmbasic_cmm2::video::Frame;
use mmbasic_interp::{Host, HostEvent, SampleCallback, StdinRead, TerminalControl};
use mmbasic_syntax::Program;

use super::StandardInput;
use crate::desktop::piped_input::{IDLE_TIMEOUT, NO_TIMEOUT};
use crate::desktop::sampling_timer::SamplingTimer;
use crate::desktop::{Desktop, POLL_INTERVAL};

impl Host for Desktop {
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()> {
        let devices = &mut *self.0.borrow_mut();
        if devices.console.is_terminal() {
            devices.erase_progress();
        }
        devices.console.write(bytes)
    }

    fn start_sampling_timer(&mut self, on_sample: SampleCallback) -> Option<Box<dyn Any>> {
        Some(Box::new(SamplingTimer::start(on_sample)?))
    }

    fn control_terminal(&mut self, control: TerminalControl) {
        let devices = &mut *self.0.borrow_mut();
        // While a window is open, CLS and cursor moves must not disturb the terminal.
        if !devices.is_window_showing() {
            devices.console.write_control(control);
        }
    }

    fn read_stdin_byte(&mut self, blocking: bool) -> StdinRead {
        let devices = &mut *self.0.borrow_mut();
        if let Some(byte) = devices.pasted_bytes.pop_front() {
            return StdinRead::Byte(byte);
        }
        // A headless run is not throttled, so its wait for input has to block here.
        let is_headless_wait = blocking && devices.interactive.is_none();
        let blocks_indefinitely = is_headless_wait && !devices.is_scripted;
        let has_window = devices.is_window_showing();
        match &mut devices.input {
            StandardInput::Terminal(terminal) => {
                if let Some(progress) = devices.progress.as_mut().filter(|_| blocking) {
                    progress.erase();
                }
                terminal.capture();
                if blocks_indefinitely {
                    let _ = devices.console.flush();
                    terminal.read_keys(POLL_INTERVAL, &mut devices.pending_events);
                }
                StdinRead::WouldBlock
            }
            StandardInput::Piped(piped) => {
                let timeout = if blocks_indefinitely {
                    NO_TIMEOUT
                } else if devices.is_deterministic || is_headless_wait {
                    IDLE_TIMEOUT
                } else {
                    Duration::ZERO
                };
                match piped.read_byte(timeout, || drop(devices.console.flush())) {
                    StdinRead::EndOfInput if has_window => StdinRead::WouldBlock,
                    result => result,
                }
            }
        }
    }

    fn poll_event(&mut self, now: Time) -> Option<HostEvent> {
        let devices = &mut *self.0.borrow_mut();
        if devices.pending_events.is_empty() && Instant::now() >= devices.next_poll {
            devices.poll_devices(now);
            devices.wait_while_paused(now);
        }
        devices.pending_events.pop_front()
    }

    fn real_time(&mut self) -> Time {
        self.0.borrow().throttle.real_time()
    }

    fn sleep(&mut self, duration: Time) {
        self.flush_and_sleep(duration.to_duration());
    }

    fn throttle_to(&mut self, now: Time) {
        let duration = {
            let devices = &mut *self.0.borrow_mut();
            let is_throttled = match devices.is_profiling {
                true => devices.is_window_showing(),
                false => devices.interactive.is_some(),
            };
            if is_throttled { devices.throttle.compute_sleep(now) } else { None }
        };
        if let Some(duration) = duration {
            self.flush_and_sleep(duration);
        }
    }

    fn begin_program(&mut self, program: &Program) {
        let devices = &mut *self.0.borrow_mut();
        let name = program.files().first().and_then(|main_file| main_file.path.file_name());
        if let Some(interactive) = &mut devices.interactive {
            interactive.window.set_program_name(name);
        }
        // The includes of a chained program are not read through the card.
        if let Some(watcher) = &devices.watcher {
            program.files().iter().for_each(|file| watcher.record_access(&file.path, false));
        }
    }

    fn open_window(&mut self, _now: Time) {
        if let Some(interactive) = &mut self.0.borrow_mut().interactive {
            interactive.window.expect_frames();
        }
    }

    fn needs_frame(&mut self, _now: Time) -> bool {
        let devices = self.0.borrow();
        devices.recordings.wants_frames()
            || devices
                .interactive
                .as_ref()
                .is_some_and(|interactive| interactive.window.needs_frame())
    }

    fn present_frame(&mut self, frame: &mut Frame, now: Time) {
        let devices = &mut *self.0.borrow_mut();
        devices.recordings.add_frame(frame, now);
        if let Some(interactive) = &mut devices.interactive {
            interactive.window.show(frame);
        }
        if let Some(deadline) = &mut devices.step_deadline {
            (*deadline, devices.next_poll) = (now, Instant::now());
        }
    }

    fn needs_audio(&mut self) -> bool {
        #[cfg(feature = "audio")]
        if self.0.borrow_mut().speaker_mut().is_some() {
            return true;
        }
        self.0.borrow().recordings.needs_audio()
    }

    fn write_audio(&mut self, samples: &[i16], now: Time) {
        let devices = &mut *self.0.borrow_mut();
        devices.recordings.add_audio(samples, now);
        #[cfg(feature = "audio")]
        if let Some(speaker) = devices.speaker_mut() {
            speaker.play(samples);
        }
    }
}

impl Desktop {
    /// Flushes standard output, then sleeps for `duration`.
    fn flush_and_sleep(&self, duration: Duration) {
        // The console keeps a write error, which ends the run at the next poll.
        let _ = self.0.borrow_mut().console.flush();
        std::thread::sleep(duration);
    }
}
