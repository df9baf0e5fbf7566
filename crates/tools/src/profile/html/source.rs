//! The source listing, with each line coloured by its cost.

use std::collections::HashMap;

use maud::{Markup, html};
use mmbasic_cmm2::Time;
use mmbasic_interp::profile::{Line, LineId, LinePart};
use mmbasic_syntax::{Class, Program};

use super::format_anchor;
use crate::profile::Report;
use crate::profile::numbers::{format_duration, format_percent, fraction, group_digits};
use crate::profile::tables::Cell;
use crate::text::bytes_to_printable;

pub fn render(report: &Report) -> Markup {
    let profile = &report.profile;
    let executed_lines: HashMap<_, _> = profile.lines.iter().map(|line| (line.id, line)).collect();
    let hottest = profile.lines.iter().map(|line| line.timings.busy).max().unwrap_or(Time::ZERO);
    html! {
        p.hint { "The redder a line, the more it costs. Point at one to see what it is spent on." }
        @for (index, source) in profile.sources.iter().enumerate() {
            h3 { bdi { (report.files[index]) } }
            div.scrolls { table.source {
                thead { tr { th { "Runs" } th { "CMM2 ms" } th { "Share" } th { "Line" } th {} } }
                tbody {
                    @for (text, number) in source.file().lines().zip(1..) {
                        @let id = LineId { source: index, number };
                        @let line = executed_lines.get(&id);
                        // The square root keeps cheaper lines visible beside one hot loop.
                        @let heat = line.map(|line| fraction(line.timings.busy, hottest).sqrt());
                        tr id=(format_anchor(id))
                            style=[heat.map(|heat| format!("--heat:{heat:.2}"))]
                            title=[line.map(|line| describe_costs(report, line))]
                        {
                            @if let Some(line) = line {
                                td { (group_digits(line.execution_count)) }
                                td { (Cell::millis(line.timings.busy).text) }
                                td { (format_percent(report.share(line.timings.busy))) }
                            } @else {
                                td colspan="3" {}
                            }
                            td.hint { (number) }
                            td.code { (render_highlighted(&source.program, text)) }
                        }
                    }
                }
            } }
        }
    }
}

fn describe_costs(report: &Report, line: &Line) -> String {
    let part = |part: &LinePart| {
        let name = &report.profile.operations[part.operation].name;
        format!(
            "{name}: {} × in {}",
            group_digits(part.call_count),
            format_duration(part.busy_time)
        )
    };
    let others = [("waiting", line.timings.waiting), ("this computer", line.timings.host)];
    let others = others.into_iter().filter(|(_, time)| *time > Time::ZERO);
    let others = others.map(|(name, time)| format!("{name}: {}", format_duration(time)));
    line.parts.iter().map(part).chain(others).collect::<Vec<_>>().join("\n")
}

fn render_highlighted(program: &Program, line: &[u8]) -> Markup {
    let style = |class| match class {
        Class::Keyword | Class::Directive => Some("keyword"),
        Class::Function => Some("function"),
        Class::Number | Class::String => Some("literal"),
        Class::Comment => Some("comment"),
        Class::Name | Class::Operator | Class::Punctuation | Class::Invalid => None,
    };
    let (mut pieces, mut offset) = (Vec::new(), 0);
    for (span, class) in program.classify(line) {
        if let Some(style) = style(class) {
            pieces.push((&line[offset..span.start as usize], style, span.of(line)));
            offset = span.end as usize;
        }
    }
    html! {
        @for (plain, style, token) in pieces {
            (bytes_to_printable(plain)) span class=(style) { (bytes_to_printable(token)) }
        }
        (bytes_to_printable(&line[offset..]))
    }
}
