//! Formatting of counts, durations and ratios in reports.

use mmbasic_cmm2::Time;

/// Formats `1234567` as `1,234,567`.
pub fn group_digits(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", group_digits(count / 1000), count % 1000),
    }
}

pub fn format_duration(time: Time) -> String {
    match time.0.unsigned_abs() {
        0 => "0 ms".to_owned(),
        1..1_000_000 => format!("{:.1} µs", time.micros()),
        1_000_000..1_000_000_000 => format!("{:.2} ms", time.millis()),
        _ => format!("{:.2} s", time.seconds()),
    }
}

pub fn fraction(part: Time, total: Time) -> f64 {
    if total > Time::ZERO { part.0 as f64 / total.0 as f64 } else { 0.0 }
}

pub fn format_percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}
