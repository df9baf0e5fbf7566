//! Renders a comparison as a self-contained HTML page.

use maud::html;

use super::plot::{self, get_series_class};
use super::{Comparison, format_label};
use crate::profile::html::{render_page, render_titled_table};
use crate::profile::numbers::format_duration;

pub fn render(comparison: &Comparison) -> String {
    let round = comparison.last_round();
    let ranking = comparison.rank(round).ok();
    let content = html! {
        h1 { "Comparison of " (round.runs.len()) " programs" }
        p.hint { "Times are the " (comparison.describe_basis()) "." }
        dl.facts {
            @for (index, run) in round.runs.iter().enumerate() {
                div class=(get_series_class(index)) {
                    dt { (format_label(index)) ": " bdi { (run.report.name) } }
                    @if let Some(ranking) = &ranking {
                        dd.value { (format_duration(ranking.measurements[index].time)) }
                    }
                    dd.hint {
                        @if comparison.is_sweep() { "At " bdi { (round.format_value()) } ": " }
                        (comparison.describe_run(run))
                    }
                }
            }
        }
        section #verdict {
            h2 { "Verdict" }
            @if let Some(warning) = comparison.warn_of_output() { p.verdict.caveat { (warning) } }
            @for sentence in comparison.list_conclusions() { p.verdict { (sentence) } }
            div.scrolls { (plot::render(comparison)) }
        }
        @if let Some(sweep) = comparison.build_sweep_table() {
            section { (render_titled_table(&sweep)) }
        }
        div #differences {
            @for table in comparison.build_difference_tables(usize::MAX) {
                section { (render_titled_table(&table)) }
            }
        }
    };
    let names: Vec<_> = round.runs.iter().map(|run| &*run.report.name).collect();
    let links = [("verdict", "Verdict"), ("differences", "Differences")];
    render_page("compare", &format!("Comparison of {}", names.join(", ")), &links, content)
}
