//! The flame graph, as nested boxes whose widths are fractions of their callers'.

use std::cmp::Reverse;

use maud::{Markup, html};
use mmbasic_cmm2::Time;

use crate::profile::Report;
use crate::profile::numbers::{format_duration, format_percent, fraction, group_digits};
use crate::text::to_printable;

/// Call paths with a smaller share of the work are omitted, as too narrow to see.
const MIN_SHARE: f64 = 1e-4;

struct Graph<'a> {
    report: &'a Report,
    /// The children of each call path, widest first.
    callees: Vec<Vec<usize>>,
}

pub fn render(report: &Report) -> Markup {
    let paths = &report.profile.paths;
    let mut visible: Vec<_> = (0..paths.len())
        .filter(|&index| report.share(paths[index].inclusive.busy) >= MIN_SHARE)
        .collect();
    visible.sort_by_key(|&index| Reverse(paths[index].inclusive.busy));
    let (mut callees, mut roots) = (vec![Vec::new(); paths.len()], Vec::new());
    for index in visible {
        paths[index].caller.map_or(&mut roots, |caller| &mut callees[caller]).push(index);
    }
    html! { div.flame { (Graph { report, callees }.render_level(&roots, report.profile.total.busy)) } }
}

impl Graph<'_> {
    fn render_level(&self, paths: &[usize], total: Time) -> Markup {
        html! { div.level { @for &index in paths { (self.render_path(index, total)) } } }
    }

    fn render_path(&self, index: usize, total: Time) -> Markup {
        let profile = &self.report.profile;
        let path = &profile.paths[index];
        let (name, work) =
            (to_printable(&profile.routines[path.routine].source_name), path.inclusive.busy);
        let share = format_percent(self.report.share(work));
        let (all, self_time, calls) = (
            format_duration(work),
            format_duration(path.self_time.busy),
            group_digits(path.call_count),
        );
        // Consecutive routine indices get distant hues, from red to yellow.
        let hue = 8 + (path.routine * 17 + 20) % 44;
        let style = format!("--width:{:.3}%;--hue:{hue}", 100.0 * fraction(work, total));
        html! {
            div.path style=(style) {
                button title=(format!("{name}\n{all} ({share}), {self_time} its own\n{calls} calls")) {
                    span { (name) " " small { (share) } }
                }
                (self.render_level(&self.callees[index], work))
            }
        }
    }
}
