//! Renders a report as a self-contained HTML page.
//!
//! All content is in the markup, which maud escapes. The script only adds sorting and zooming.

mod flame;
mod plot;
mod source;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use mmbasic_interp::profile::LineId;

use super::Report;
use super::explanation::Explanation;
use super::numbers::format_percent;
use super::tables::{Row, Table, describe_evidence, get_evidence_mark};

const MAX_LINE_ROWS: usize = 25;
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Returns a whole page of the subcommand `command`. `links` are the ids and names of its sections.
pub(super) fn render_page(
    command: &str,
    title: &str,
    links: &[(&str, &str)],
    content: Markup,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                nav {
                    strong { "mmbasic " (command) }
                    @for (id, name) in links { a href={ "#" (id) } { (name) } }
                }
                main { (content) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string()
}

pub fn render(report: &Report) -> String {
    let (frames, explanations) = (report.profile.frames.as_ref(), report.explain_lines());
    let content = html! {
        (render_heading(report))
        @if let Some(frames) = frames {
            section #frames {
                h2 { "Work per frame" }
                (plot::render(frames))
                @if let Some(worst) = report.build_worst_frame_table(usize::MAX) {
                    details { summary { (worst.title) } (render_table(&worst)) }
                }
            }
        }
        section #calls {
            h2 { "Flame graph" }
            p.hint {
                "Each routine is as wide as its CMM2 work, with what it calls below it. \
                 Click one to zoom in, and the top one to zoom out."
            }
            (flame::render(report))
        }
        @if !explanations.is_empty() {
            section #advice {
                h2 { "Why the costliest lines are slow, and what would help" }
                div.scrolls.short { @for it in &explanations { (render_explanation(report, it)) } }
            }
        }
        section { (render_titled_table(&report.build_routine_table(usize::MAX))) }
        section #operations { (render_titled_table(&report.build_operation_table(usize::MAX))) }
        section { (render_titled_table(&report.build_line_table(MAX_LINE_ROWS))) }
        section #source { h2 { "Source" } (source::render(report)) }
    };
    let links = [
        frames.map(|_| ("frames", "Frames")),
        Some(("calls", "Calls")),
        explanations.first().map(|_| ("advice", "Advice")),
        Some(("operations", "Builtins")),
        Some(("source", "Source")),
    ];
    let links: Vec<_> = links.into_iter().flatten().collect();
    render_page("profile", &format!("Profile of {}", report.name), &links, content)
}

fn render_explanation(report: &Report, explanation: &Explanation) -> Markup {
    let line = explanation.line;
    html! {
        h3 {
            a href={ "#" (format_anchor(line.id)) } { bdi { (report.format_location(line.id)) } }
            " " bdi { (report.format_source(line.id)) }
        }
        p.hint {
            (format_percent(report.share(line.timings.busy))) " of the work. " (explanation.cause)
        }
        ul.advice {
            @for advice in &explanation.advice {
                li {
                    strong { (report.describe_saving(advice)) ": " }
                    // A message puts code between backticks.
                    @for (index, part) in advice.message.split('`').enumerate() {
                        @if index % 2 == 1 { code { (part) } } @else { (part) }
                    }
                }
            }
        }
    }
}

fn render_heading(report: &Report) -> Markup {
    html! {
        h1 { bdi { (report.name) } }
        p.hint { "Counts are exact and times are " (report.describe_run()) "." }
        @for caveat in report.list_caveats() { p.caveat { (caveat) } }
        dl.facts {
            @for item in report.summarize() {
                div { dt { (item.label) } dd.value { (item.value) } dd.hint { (item.remark) } }
            }
        }
    }
}

fn format_anchor(line: LineId) -> String {
    format!("line-{}-{}", line.source, line.number)
}

pub(super) fn render_titled_table(table: &Table) -> Markup {
    let notes = Table::explain_marks(std::slice::from_ref(table));
    html! {
        h2 { (table.title) }
        @if !notes.is_empty() { p.hint { (notes.join(" ")) } }
        (render_table(table))
    }
}

fn render_table(table: &Table) -> Markup {
    let max_share = table.rows.iter().map(|row| row.share).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        div.scrolls.short { table.figures {
            thead { tr {
                th.name { (table.subject) }
                @for heading in &table.headings { th { button { (heading) } } }
                th.bar {}
            } }
            tbody { @for it in &table.rows { (render_row(it, max_share)) } }
            tfoot { @for it in &table.footer { (render_row(it, max_share)) } }
        } }
    }
}

fn render_row(row: &Row, max_share: f64) -> Markup {
    html! {
        tr {
            td.name {
                @if let Some((evidence, mark)) = row.evidence.zip(row.evidence.and_then(get_evidence_mark)) {
                    abbr title={ "Estimated from " (describe_evidence(evidence)) } { (mark) } " "
                }
                @if let Some(line) = row.line {
                    a href={ "#" (format_anchor(line)) } { bdi { (row.name) } }
                } @else {
                    bdi { (row.name) }
                }
                " " bdi.hint { (row.detail) }
            }
            @for cell in &row.cells { td data-value=(cell.value) { (cell.text) } }
            td.bar { i style=(format!("width:{:.1}%", 100.0 * (row.share / max_share).min(1.0))) {} }
        }
    }
}
