//! The progress line of a long headless run, on standard error.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use mmbasic_cmm2::Time;

/// The line appears only after this long without output from the program.
const INITIAL_DELAY: Duration = Duration::from_secs(2);
const REFRESH_INTERVAL: Duration = Duration::from_millis(250);
const ERASE_LINE: &str = "\r\x1b[K";

pub struct Progress {
    total: Option<Time>,
    next_draw: Instant,
    is_shown: bool,
    is_delay_reset: bool,
}

impl Progress {
    pub fn new(total: Option<Time>) -> Self {
        Self {
            total,
            next_draw: Instant::now() + INITIAL_DELAY,
            is_shown: false,
            is_delay_reset: false,
        }
    }

    /// Draws the line if it is due and would not overwrite the program's own text.
    pub fn update(&mut self, now: Time, is_line_in_use: bool) {
        if std::mem::take(&mut self.is_delay_reset) {
            self.next_draw = Instant::now() + INITIAL_DELAY;
        }
        if is_line_in_use || Instant::now() < self.next_draw {
            return;
        }
        let elapsed = now.seconds();
        let amount = match self.total.map(Time::seconds) {
            Some(total) => format!("{elapsed:.1} of {total} s ({:.0}%)", 100.0 * elapsed / total),
            None => format!("{elapsed:.1} s"),
        };
        let _ = write!(io::stderr(), "{ERASE_LINE}Running: {amount} on the program's clock");
        (self.next_draw, self.is_shown) = (Instant::now() + REFRESH_INTERVAL, true);
    }

    /// Erases the line, and restarts `INITIAL_DELAY`.
    pub fn erase(&mut self) {
        self.is_delay_reset = true;
        if std::mem::take(&mut self.is_shown) {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}
