//! Parsing and formatting of dates. A timestamp is seconds since 1970, with no time zone.

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Timelike, Utc};
use mmbasic_cmm2::{BasicError, Result};
use mmbasic_interp::format::Layout;
use mmbasic_interp::scan::parse_integer_prefix;

pub const SECONDS_PER_DAY: i64 = 86_400;

/// Layouts for [`format_timestamp`].
pub const DATE: &str = "%d-%m-%Y";
pub const TIME: &str = "%H:%M:%S";
pub const DATE_AND_TIME: &str = "%d-%m-%Y %H:%M:%S";
pub const FILE_DATE: &str = "%Y-%m-%d %H:%M:%S";

/// The timestamps of the years -9999 to 9999, less 26 hours at each end.
const VALID_TIMESTAMPS: RangeInclusive<i64> = -377_705_023_201..=253_402_207_200;

fn to_date_time(timestamp: i64) -> Result<DateTime<Utc>> {
    DateTime::from_timestamp_secs(timestamp)
        .filter(|_| VALID_TIMESTAMPS.contains(&timestamp))
        .ok_or_else(|| BasicError::new("Invalid date"))
}

pub fn get_weekday_name(timestamp: i64) -> Result<&'static str> {
    const DAYS: [&str; 7] =
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
    Ok(DAYS[to_date_time(timestamp)?.weekday().num_days_from_monday() as usize])
}

pub fn format_timestamp(timestamp: i64, layout: &str) -> Result<String> {
    let date_time = to_date_time(timestamp)?;
    // Games show the time in every frame, and a general `strftime` takes ten times as long.
    let (mut text, mut layout) = (Vec::with_capacity(20), layout.bytes());
    while let Some(byte) = layout.next() {
        let (width, field) = match (byte == b'%').then(|| layout.next()).flatten() {
            Some(b'Y') => (4, i64::from(date_time.year())),
            Some(b'm') => (2, date_time.month().into()),
            Some(b'd') => (2, date_time.day().into()),
            Some(b'H') => (2, date_time.hour().into()),
            Some(b'M') => (2, date_time.minute().into()),
            Some(b'S') => (2, date_time.second().into()),
            _ => {
                text.push(byte);
                continue;
            }
        };
        Layout { width, decimals: None, pad: b'0' }.write_integer(&mut text, field);
    }
    Ok(String::from_utf8(text).expect("it is digits and the layout's own text"))
}

/// Returns the timestamp for `text`, which is `dd-mm-yyyy hh:mm:ss`.
pub fn parse_date_and_time(text: &[u8]) -> Result<i64> {
    match split_numbers(text, b"-/ :")[..] {
        [day, month, year, hour, minute, second] => {
            Ok(compute_midnight(day, month, year)? + compute_time_of_day(hour, minute, second)?)
        }
        _ => Err(BasicError::new("Syntax").with_hint("expected dd-mm-yyyy hh:mm:ss")),
    }
}

/// Returns the timestamp of the start of the day in `text`, which is `dd-mm-yyyy`.
pub fn parse_date(text: &[u8]) -> Result<i64> {
    match split_numbers(text, b"-/")[..] {
        [day, month, year] => compute_midnight(day, month, year),
        _ => Err(BasicError::new("Syntax").with_hint("expected dd-mm-yyyy")),
    }
}

/// Calls [`parse_date`], but rejects a day that is past the end of its month.
pub fn parse_strict_date(text: &[u8]) -> Result<i64> {
    let timestamp = parse_date(text)?;
    if i64::from(to_date_time(timestamp)?.month()) != split_numbers(text, b"-/")[1] {
        return Err(BasicError::new("Day is invalid"));
    }
    Ok(timestamp)
}

/// Returns the seconds since midnight for `text`, which is `hh[:mm[:ss]]`.
pub fn parse_time(text: &[u8]) -> Result<i64> {
    match split_numbers(text, b":")[..] {
        [hour] => compute_time_of_day(hour, 0, 0),
        [hour, minute] => compute_time_of_day(hour, minute, 0),
        [hour, minute, second] => compute_time_of_day(hour, minute, second),
        _ => Err(BasicError::new("Syntax").with_hint("expected hh:mm:ss")),
    }
}

fn split_numbers(text: &[u8], separators: &[u8]) -> Vec<i64> {
    let fields = text.trim_ascii().split(|byte| separators.contains(byte));
    fields.map(|field| parse_integer_prefix(field).0).collect()
}

/// Returns the timestamp of the start of a day. `day` and `year` may be swapped, and `year` may
/// have two digits. A `day` past the end of the month overflows into the next.
fn compute_midnight(day: i64, month: i64, year: i64) -> Result<i64> {
    let (day, year) = if day > 1000 { (year, day) } else { (day, year) };
    let year = if (0..100).contains(&year) { year + 2000 } else { year };
    let first_of_month = NaiveDate::from_ymd_opt(year as i32, month as u32, 1)
        .filter(|_| matches!((day, month, year), (1..=31, 1..=12, 1902..=2999)))
        .ok_or_else(|| BasicError::new("Invalid date"))?;
    Ok(first_of_month.and_time(NaiveTime::MIN).and_utc().timestamp() + (day - 1) * SECONDS_PER_DAY)
}

fn compute_time_of_day(hour: i64, minute: i64, second: i64) -> Result<i64> {
    match (hour, minute, second) {
        (0..24, 0..60, 0..60) => Ok(hour * 3600 + minute * 60 + second),
        _ => Err(BasicError::new("Invalid time")),
    }
}
