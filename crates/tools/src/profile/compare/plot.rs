//! The plot of a comparison: a line for each program over a sweep, or else a bar for each.

use maud::{Markup, html};
use mmbasic_cmm2::Time;

use super::crossovers::format_value;
use super::verdict::{Measurement, Ranking};
use super::{Comparison, format_label};
use crate::profile::numbers::format_duration;

/// The edges of the plot area, in SVG units.
const LEFT: f64 = 90.0;
const RIGHT: f64 = 1080.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = 350.0;
const BAR_PITCH: f64 = 34.0;
/// The least distances between the labels of two values, and of two series.
const MIN_TICK_SPACING: f64 = 48.0;
const MIN_LABEL_SPACING: f64 = 15.0;
/// The number of `.series-N` classes in the style sheet.
const SERIES_COLOUR_COUNT: usize = 6;

pub fn get_series_class(program: usize) -> String {
    format!("series-{}", program % SERIES_COLOUR_COUNT)
}

pub fn render(comparison: &Comparison) -> Markup {
    let rankings: Vec<_> = (comparison.rounds.iter().enumerate())
        .filter_map(|(index, round)| Some((index, comparison.rank(round).ok()?)))
        .collect();
    match &rankings[..] {
        [] => html! {},
        [(_, ranking)] => render_bars(ranking),
        _ => render_lines(comparison, &rankings),
    }
}

/// Returns the function that maps the range of `values` linearly to `output`.
fn create_scale(values: impl Iterator<Item = f64>, output: [f64; 2]) -> impl Fn(f64) -> f64 {
    let extend = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    let [low, high] = values.fold([f64::INFINITY, f64::NEG_INFINITY], extend);
    move |value| {
        let weight = if high > low { (value - low) / (high - low) } else { 0.5 };
        (10.0 * (output[0] + weight * (output[1] - output[0]))).round() / 10.0
    }
}

/// Returns the least and the greatest time within the error of `measurement`, in nanoseconds.
fn compute_error_range(measurement: &Measurement) -> [f64; 2] {
    let (time, factor) = (measurement.time.0.max(1) as f64, 1.0 + measurement.relative_error);
    [time / factor, time * factor]
}

fn describe_measurement(measurement: &Measurement) -> String {
    let percent = 100.0 * measurement.relative_error;
    format!("{}, give or take {percent:.0}%", format_duration(measurement.time))
}

fn render_bars(ranking: &Ranking) -> Markup {
    let extents = ranking.measurements.iter().flat_map(compute_error_range).chain([0.0]);
    let x = create_scale(extents, [30.0, RIGHT - 190.0]);
    let view_box = format!("0 0 1140 {}", BAR_PITCH * ranking.measurements.len() as f64);
    html! {
        svg.plot.comparison viewBox=(view_box) role="img" aria-label="Each program's time" {
            @for (program, measurement) in ranking.measurements.iter().enumerate() {
                @let y = BAR_PITCH * (program as f64 + 0.5);
                @let [low, high] = compute_error_range(measurement).map(&x);
                g class=(get_series_class(program)) {
                    text x="0" y=(y + 5.0) { (format_label(program)) }
                    rect x=(x(0.0)) y=(y - 11.0) width=(x(measurement.time.0 as f64) - x(0.0)) height="22" {}
                    path.error d=(format!("M{low} {y}H{high}m0 -5v10M{low} {y}m0 -5v10")) {}
                }
                text x=(high + 10.0) y=(y + 5.0) { (describe_measurement(measurement)) }
            }
        }
    }
}

/// `rankings` holds the index and the ranking of each round that has one.
fn render_lines(comparison: &Comparison, rankings: &[(usize, Ranking)]) -> Markup {
    let rounds = &comparison.rounds;
    // The axis is logarithmic if every value is a positive number, and else evenly spaced.
    let logarithms: Option<Vec<_>> =
        rounds.iter().map(|it| Some(it.parse_value()?.log10())).collect();
    let is_numeric = logarithms.is_some();
    let positions = logarithms.unwrap_or_else(|| (0..rounds.len()).map(|it| it as f64).collect());
    let x = create_scale(positions.iter().copied(), [LEFT + 20.0, RIGHT - 20.0]);
    let mut points: Vec<_> =
        rankings.iter().map(|(round, it)| (x(positions[*round]), *round, it)).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut ticks = points.clone();
    ticks.dedup_by(|next, previous| next.0 - previous.0 < MIN_TICK_SPACING);

    let get_exponent = |measurement: &Measurement| (measurement.time.0.max(1) as f64).log10();
    let exponents = rankings.iter().flat_map(|(_, it)| &it.measurements).map(get_exponent);
    let lowest = exponents.clone().fold(f64::INFINITY, f64::min).floor();
    let highest = exponents.fold(lowest + 1.0, f64::max).ceil();
    let y = create_scale([lowest, highest].into_iter(), [BOTTOM, TOP]);

    // Each series is labelled at its right end, below the label of any slower series.
    let last = &points[points.len() - 1].2.measurements;
    let mut labels: Vec<_> = last.iter().map(|it| y(get_exponent(it)) + 5.0).enumerate().collect();
    labels.sort_by(|a, b| a.1.total_cmp(&b.1));
    (1..labels.len())
        .for_each(|it| labels[it].1 = labels[it].1.max(labels[it - 1].1 + MIN_LABEL_SPACING));

    let crossovers = comparison.find_crossovers();
    let mut crossovers: Vec<_> = (crossovers.iter().filter(|it| is_numeric && it.is_significant))
        .filter_map(|it| Some((x(it.value?.log10()), it.value?)))
        .collect();
    crossovers.sort_by(|a, b| a.0.total_cmp(&b.0));
    crossovers.dedup_by(|next, previous| next.0 - previous.0 < MIN_TICK_SPACING / 2.0);
    html! {
        svg.plot.comparison viewBox="0 0 1140 400" role="img" aria-label="Each program's time over the sweep" {
            @for exponent in lowest as u32..=highest as u32 {
                @let level = y(exponent.into());
                line.grid x1=(LEFT) x2=(RIGHT) y1=(level) y2=(level) {}
                text x=(LEFT - 8.0) y=(level + 4.0) text-anchor="end" {
                    (format_duration(Time(10_i64.saturating_pow(exponent))).replace(".00", "").replace(".0 ", " "))
                }
            }
            @for &(position, round, _) in &ticks {
                text x=(position) y=(BOTTOM + 20.0) text-anchor="middle" { (rounds[round].format_value()) }
            }
            text x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 42.0) text-anchor="middle" { "MM.CMDLINE$" }
            @for &(position, value) in &crossovers {
                line.crossover x1=(position) x2=(position) y1=(TOP) y2=(BOTTOM) {}
                text x=(position) y=(TOP - 8.0) text-anchor="middle" { (format_value(value)) }
            }
            @for &(program, label_y) in &labels {
                @let get_y = |ranking: &Ranking| y(get_exponent(&ranking.measurements[program]));
                @let vertices: Vec<_> = points.iter().map(|(x, _, it)| format!("{x},{}", get_y(it))).collect();
                g class=(get_series_class(program)) {
                    polyline points=(vertices.join(" ")) {}
                    @for &(position, round, ranking) in &points {
                        circle cx=(position) cy=(get_y(ranking)) r="4" {
                            title {
                                (format_label(program)) " at " (rounds[round].format_value()) ": "
                                (describe_measurement(&ranking.measurements[program]))
                            }
                        }
                    }
                    text x=(RIGHT - 8.0) y=(label_y) { (format_label(program)) }
                }
            }
        }
    }
}
