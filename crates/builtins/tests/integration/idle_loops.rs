//! Idle-loop detection: which loops sleep on the host clock.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_interp::{ClockKind, Host, Settings, StdinRead};

use crate::support::{create_file_system, run_program};

const RUN_DURATION: Time = Time::from_millis(200);

/// A host whose clock advances by each sleep, and by 1 µs each time that it is read.
#[derive(Clone, Default)]
struct SimulatedClockHost {
    now: Rc<Cell<Time>>,
    sleep_time: Rc<Cell<Time>>,
    has_endless_input: bool,
}

impl Host for SimulatedClockHost {
    fn write_console(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn read_stdin_byte(&mut self, _blocking: bool) -> StdinRead {
        self.real_time();
        if self.has_endless_input { StdinRead::Byte(b'x') } else { StdinRead::WouldBlock }
    }

    fn real_time(&mut self) -> Time {
        self.now.update(|now| now + Time::from_micros(1));
        self.now.get()
    }

    fn sleep(&mut self, duration: Time) {
        self.now.update(|now| now + duration);
        self.sleep_time.update(|sleep_time| sleep_time + duration);
    }
}

/// Returns the milliseconds for which `source` ran, and those for which it slept.
fn measure_run(source: &str, has_endless_input: bool) -> (i64, i64) {
    let host = SimulatedClockHost { has_endless_input, ..SimulatedClockHost::default() };
    let settings =
        Settings { clock: ClockKind::Host, stop_after: Some(RUN_DURATION), ..Settings::default() };
    run_program(create_file_system(source), settings, host.clone());
    let millis = |time: &Cell<Time>| time.get().0 / Time::from_millis(1).0;
    (millis(&host.now), millis(&host.sleep_time))
}

#[test]
fn an_idle_loop_sleeps_and_ends_on_time() {
    for (source, end) in [
        ("Do : Loop Until Timer > 100", 100),
        ("While Timer - t < 100 : Wend", 100),
        ("Do While Inkey$ = \"\"\n\n' Not yet.\nLoop", 200),
        ("Do : k$ = UCase$(Inkey$) : Loop Until Len(k$)", 200),
        ("SetTick 100, Ring\nDo : Loop Until rung\nSub Ring\nrung = 1\nEnd Sub", 100),
        ("Do : Loop", 200),
    ] {
        let (elapsed, sleep_time) = measure_run(source, false);
        assert!(
            (end..=end + 1).contains(&elapsed) && sleep_time > end * 9 / 10,
            "{source}: {elapsed}, {sleep_time}"
        );
    }
}

#[test]
fn a_loop_that_could_observe_sleeping_never_sleeps() {
    for source in [
        "Do : Inc n : Loop Until Timer > 200",
        "Do : n = n + 1 : Loop Until Timer > 200",
        "Do : Loop Until Timer > 200 + Rnd",
        "Do : Loop Until Timer = -1",
        "Do : Loop Until Timer > F()\nFunction F()\nF = 200\nEnd Function",
    ] {
        assert_eq!(measure_run(source, false), (200, 0), "{source}");
    }
    assert_eq!(measure_run("Do While Inkey$ <> \"\" : Loop", true).1, 0);
}
