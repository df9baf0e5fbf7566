//! The calendar clock: the date at power-on plus the time on the program's clock.

use std::time::SystemTime;

use super::prelude::*;
use crate::algorithms::calendar::{self, SECONDS_PER_DAY};

const SECTION: &str = "Time";

fn get_unix_millis(vm: &mut Vm) -> i64 {
    vm.machine.calendar_origin + vm.now().0 / 1_000_000
}

fn get_unix_seconds(vm: &mut Vm) -> i64 {
    get_unix_millis(vm).div_euclid(1000)
}

fn set_unix_seconds(vm: &mut Vm, timestamp: i64) {
    vm.machine.calendar_origin += timestamp * 1000 - get_unix_millis(vm);
}

/// Returns the Unix time that `read` extracts from `argument`, or the current time for NOW.
fn evaluate_timestamp(
    vm: &mut Vm,
    argument: &Lazy,
    read: impl FnOnce(Value) -> mmbasic_cmm2::Result<i64>,
) -> Result<i64> {
    Ok(if &**argument == "NOW" { get_unix_seconds(vm) } else { read(argument.eval_value(vm)?)? })
}

pub(super) fn format_file_date(modified: SystemTime) -> Result<String> {
    let since_1970 = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    Ok(calendar::format_timestamp(since_1970.as_secs() as i64, calendar::FILE_DATE)?)
}

builtins!(
    /// Returns the current date as `dd-mm-yyyy`.
    ///
    ///     today$ = DATE$
    ///     PRINT LEN(today$)  ' Prints 10
    #[function("DATE$")]
    fn get_date(vm: &mut Vm) -> Result<String> {
        Ok(calendar::format_timestamp(get_unix_seconds(vm), calendar::DATE)?)
    }

    /// Sets the date from `date$`, as `dd-mm-yyyy` or `dd/mm/yy`. The computer's clock is not
    /// changed.
    ///
    ///     DATE$ = "25/12/30"
    ///     PRINT DATE$  ' Prints 25-12-2030
    #[assignment("DATE$ = date$")]
    fn set_date(vm: &mut Vm, date: InlineString) -> Result<()> {
        let time_of_day = get_unix_seconds(vm).rem_euclid(SECONDS_PER_DAY);
        set_unix_seconds(vm, calendar::parse_strict_date(&date)? + time_of_day);
        Ok(())
    }

    /// Returns the time of day as `hh:mm:ss`, followed by `.mmm` under OPTION MILLISECONDS ON.
    ///
    ///     TIME$ = "09:30:00"
    ///     PAUSE 2000
    ///     PRINT TIME$  ' Prints 09:30:02
    #[function("TIME$")]
    #[properties(Pollable)]
    fn get_time(vm: &mut Vm) -> Result<String> {
        let now = get_unix_millis(vm);
        let time = calendar::format_timestamp(now.div_euclid(1000), calendar::TIME)?;
        Ok(if vm.preferences().shows_milliseconds {
            format!("{time}.{:03}", now.rem_euclid(1000))
        } else {
            time
        })
    }

    /// Sets the time of day from `time$`, as `hh[:mm[:ss]]`. A number instead adds that many
    /// seconds. The computer's clock is not changed.
    ///
    ///     TIME$ = "18:45"
    ///     PRINT TIME$  ' Prints 18:45:00
    #[assignment("TIME$ = time$")]
    fn set_time(vm: &mut Vm, time: Value) -> Result<()> {
        let now = get_unix_seconds(vm);
        let time_of_day = match time {
            Value::String(text) => calendar::parse_time(&text.to_inline_string())?,
            seconds => (now + seconds.to_integer()? % SECONDS_PER_DAY).rem_euclid(SECONDS_PER_DAY),
        };
        set_unix_seconds(vm, now - now.rem_euclid(SECONDS_PER_DAY) + time_of_day);
        Ok(())
    }

    /// Returns the seconds from 1970 to `datetime$`, which is `dd-mm-yyyy hh:mm:ss` or the keyword
    /// NOW. There are no time zones.
    #[function("EPOCH(datetime$)")]
    fn parse_datetime(vm: &mut Vm, datetime: Lazy) -> Result<i64> {
        evaluate_timestamp(vm, &datetime, |datetime| {
            calendar::parse_date_and_time(&datetime.to_string_view()?.to_inline_string())
        })
    }

    /// Returns `dd-mm-yyyy hh:mm:ss` for a number of `seconds` since 1970, or for the keyword NOW.
    #[function("DATETIME$(seconds)")]
    fn format_datetime(vm: &mut Vm, seconds: Lazy) -> Result<String> {
        Ok(calendar::format_timestamp(
            evaluate_timestamp(vm, &seconds, Value::to_integer)?,
            calendar::DATE_AND_TIME,
        )?)
    }

    /// Returns the English name of the weekday of `date$`, which is `dd-mm-yyyy` or the keyword
    /// NOW.
    #[function("DAY$(date$)")]
    fn get_weekday(vm: &mut Vm, date: Lazy) -> Result<&'static str> {
        let timestamp = evaluate_timestamp(vm, &date, |text| {
            calendar::parse_date(&text.to_string_view()?.to_inline_string())
        })?;
        Ok(calendar::get_weekday_name(timestamp)?)
    }
);
