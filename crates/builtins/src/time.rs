//! The program's clock: TIMER, PAUSE, SETTICK and SYNC.

use mmbasic_interp::builtin::Tick;

use super::prelude::*;

const SECTION: &str = "Time";

/// The firmware does not dispatch interrupts during a shorter PAUSE.
const MIN_INTERRUPTIBLE_PAUSE_MS: f64 = 1.5;

fn set_tick(
    vm: &mut Vm,
    number: usize,
    period: Time,
    handler: Option<KeywordArgument>,
) -> Result<()> {
    let handler = match handler {
        _ if period == Time::ZERO => None,
        Some(name) => vm.find_handler(name.as_bytes())?,
        None => fail!("Argument count"),
    };
    let due = vm.now() + period;
    vm.program.interrupts.ticks[number] =
        handler.is_some().then_some(Tick { period, due, paused: None });
    vm.set_handler(InterruptSource::Tick(number), handler);
    Ok(())
}

fn update_tick(
    vm: &mut Vm,
    number: Option<IntInRange<1, 4>>,
    update: impl FnOnce(&mut Tick, Time),
) {
    let now = vm.now();
    if let Some(tick) = &mut vm.program.interrupts.ticks[number.map_or(1, IntInRange::index)] {
        update(tick, now);
    }
    vm.request_safepoint();
}

builtins!(
    /// Returns the milliseconds since power-on or the last `TIMER =`, to a microsecond, on the
    /// program's clock.
    ///
    ///     start = TIMER
    ///     PAUSE 200
    ///     PRINT TIMER - start >= 200  ' Prints 1
    #[function("TIMER")]
    #[properties(ReadsTimer)]
    fn get_timer(vm: &mut Vm) -> f64 {
        vm.record_poll(Poll::Timer);
        ((vm.now() - vm.machine.timer_origin).0 / 1000) as f64 / 1000.0
    }

    /// Sets TIMER to `milliseconds`, rounded to an integer.
    ///
    ///     TIMER = 5000
    ///     PRINT INT(TIMER / 1000)  ' Prints 5
    #[assignment("TIMER = milliseconds")]
    fn set_timer(vm: &mut Vm, milliseconds: i64) {
        vm.machine.timer_origin = vm.now() - Time::from_millis(milliseconds);
    }

    /// Waits for `milliseconds`. Interrupts are handled meanwhile, unless the wait is under 1.5 ms.
    ///
    ///     PAUSE 250
    #[command("PAUSE milliseconds")]
    fn pause_program(vm: &mut Vm, milliseconds: f64) -> Result<()> {
        vm.record_frame_end(FrameEnd::Pause);
        let end = vm.now() + Time::from_seconds(milliseconds / 1000.0);
        match milliseconds {
            ..0.0 => fail!("Number out of bounds"),
            0.05..MIN_INTERRUPTIBLE_PAUSE_MS => vm.wait_until(end)?,
            MIN_INTERRUPTIBLE_PAUSE_MS.. => vm.pause_until(end)?,
            _ => {}
        }
        Ok(())
    }

    /// Calls `handler` every `period` milliseconds, or stops doing so if `period` is 0. `timer` is
    /// from 1, the default, to 4. Ticks missed while a handler runs count as one.
    ///
    ///     SETTICK 100, Count
    ///     PAUSE 350
    ///     PRINT ticks  ' Prints 3
    ///     SUB Count
    ///       INC ticks
    ///     END SUB
    #[command("SETTICK period, handler [, timer]")]
    #[missing_arguments("Argument count")]
    fn set_periodic_tick(
        vm: &mut Vm,
        period: IntInRange<0, 0x7FFF_FFFF>,
        handler: Option<KeywordArgument>,
        timer: Option<IntInRange<1, 4>>,
    ) -> Result<()> {
        set_tick(vm, timer.map_or(1, IntInRange::index), Time::from_millis(period.0), handler)
    }

    /// Calls `handler` `frequency` times a second, up to 50000, ahead of other interrupts. A
    /// `frequency` of 0 stops it.
    #[command("SETTICK FAST frequency, handler")]
    fn set_fast_tick(vm: &mut Vm, frequency: f64, handler: Option<KeywordArgument>) -> Result<()> {
        if !(0.0..=50_000.0).contains(&frequency) {
            fail!("Number out of bounds");
        }
        let period =
            if frequency == 0.0 { Time::ZERO } else { Time::from_seconds(1.0 / frequency) };
        set_tick(vm, 0, period, handler)
    }

    /// Pauses SETTICK's `timer`, by default 1, keeping its remaining time. `handler` is ignored.
    #[command("SETTICK PAUSE, handler [, timer]")]
    #[missing_arguments("Argument count")]
    fn pause_tick(vm: &mut Vm, _handler: Option<KeywordArgument>, timer: Option<IntInRange<1, 4>>) {
        update_tick(vm, timer, |tick, now| tick.paused = tick.paused.or(Some(tick.due - now)));
    }

    /// Resumes SETTICK's `timer`, by default 1, after SETTICK PAUSE. `handler` is ignored.
    #[command("SETTICK RESUME, handler [, timer]")]
    #[missing_arguments("Argument count")]
    fn resume_tick(
        vm: &mut Vm,
        _handler: Option<KeywordArgument>,
        timer: Option<IntInRange<1, 4>>,
    ) {
        update_tick(vm, timer, |tick, now| {
            tick.due = tick.paused.take().map_or(tick.due, |remaining| now + remaining)
        });
    }

    /// Returns the seconds since power-on, on the program's clock.
    #[function("MM.INFO(UPTIME)")]
    fn get_uptime(vm: &mut Vm) -> f64 {
        vm.now().seconds()
    }

    /// Starts a periodic timer of this `period`, or without arguments waits for the timer's next
    /// tick. `unit` is U (microseconds, the default), M (milliseconds) or S (seconds).
    #[command("SYNC [period [, unit]]")]
    #[availability(Firmware6)]
    fn synchronise(
        vm: &mut Vm,
        period: Option<IntInRange<0, { i64::MAX }>>,
        unit: Option<KeywordArgument>,
    ) -> Result<()> {
        let unit = match unit.as_deref() {
            None | Some("U") => Time::from_micros(1),
            Some("M") => Time::from_millis(1),
            Some("S") => Time::from_millis(1000),
            Some(_) => fail!("Syntax"),
        };
        match (period, vm.run_state().sync_timer) {
            (Some(count), _) => vm.run_state().sync_timer = Some((unit * count.0, vm.now())),
            (None, Some((period, last_tick))) => {
                vm.run_state().sync_timer = Some((period, last_tick + period));
                vm.wait_until(last_tick + period)?;
            }
            (None, None) => fail!("sync not initialised"),
        }
        Ok(())
    }
);
