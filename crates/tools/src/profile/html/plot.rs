//! The plot of work per frame against the budget.

use maud::{Markup, html};
use mmbasic_cmm2::Time;
use mmbasic_interp::profile::{FrameBucket, Frames};

use crate::profile::numbers::{format_duration, group_digits};

/// The edges of the plot area, in SVG units.
const LEFT: f64 = 56.0;
const RIGHT: f64 = 1130.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 186.0;

/// The y axis ends at this multiple of the usual frame time at most, so that an outlier is clipped.
const HEADROOM: f64 = 3.0;

/// Returns about five round tick values from 0 to `maximum`.
fn choose_ticks(maximum: f64) -> impl Iterator<Item = f64> {
    let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| maximum / step <= 6.0).unwrap_or(maximum);
    (0..).map(move |count| f64::from(count) * step).take_while(move |&tick| tick <= maximum)
}

fn describe_bucket(first: u64, bucket: &FrameBucket) -> String {
    let (from, to) = (group_digits(first + 1), group_digits(first + bucket.frame_count));
    let (mean, worst) = (format_duration(bucket.mean()), format_duration(bucket.max_busy_time));
    match bucket.frame_count {
        1 => format!("Frame {from}: {worst}"),
        _ => format!("Frames {from} to {to}: mean {mean}, worst {worst}"),
    }
}

pub fn render(frames: &Frames) -> Markup {
    let usual = frames.budget.max(frames.percentile_99).millis();
    let highest = 1.12 * frames.slowest[0].busy_time.millis().clamp(usual, HEADROOM * usual);
    let rounded = |position: f64| (position * 100.0).round() / 100.0;
    let x = |frame: f64| rounded(LEFT + (RIGHT - LEFT) * frame / frames.count as f64);
    let y = |millis: f64| rounded(BOTTOM - (BOTTOM - TOP) * (millis / highest).min(1.0));
    let bar = |first: u64, bucket: &FrameBucket, time: Time| {
        let (left, right) = (x(first as f64), x((first + bucket.frame_count) as f64));
        format!("M{left} {BOTTOM}V{}H{right}V{BOTTOM}", y(time.millis()))
    };
    let first_frames = frames
        .buckets
        .iter()
        .scan(0, |next, bucket| Some(std::mem::replace(next, *next + bucket.frame_count)));
    let budget = y(frames.budget.millis());
    html! {
        svg.plot viewBox="0 0 1140 210" role="img" aria-label="CMM2 work in each frame" {
            @for millis in choose_ticks(highest) {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(y(millis)) y2=(y(millis)) {}
                text x=(LEFT - 8.0) y=(y(millis) + 4.0) text-anchor="end" { (millis) " ms" }
            }
            @for frame in choose_ticks(frames.count as f64) {
                text x=(x(frame)) y=(BOTTOM + 18.0) text-anchor="middle" {
                    @if frame == 0.0 { "frame" } @else { (group_digits(frame as u64)) }
                }
            }
            @for (first, bucket) in first_frames.zip(&frames.buckets) {
                g.late[bucket.max_busy_time > frames.budget] {
                    title { (describe_bucket(first, bucket)) }
                    @if bucket.frame_count > 1 { path.worst d=(bar(first, bucket, bucket.max_busy_time)) {} }
                    path d=(bar(first, bucket, bucket.mean())) {}
                }
            }
            line.budget x1=(LEFT) x2=(RIGHT) y1=(budget) y2=(budget) {}
            text.budget x=(LEFT + 6.0) y=(budget - 6.0) { "budget " (format_duration(frames.budget)) }
        }
        @if frames.buckets[0].frame_count > 1 {
            p.hint {
                "Each bar is the mean of " (group_digits(frames.buckets[0].frame_count))
                " frames, and its pale top the worst of them."
            }
        }
    }
}
