//! Renders a comparison as text with ANSI styles. The verdict comes last, next to the prompt.

use super::{Comparison, format_label};
use crate::profile::text::{BOLD, Detail, WIDTH, render_footnotes, render_table, wrap};

pub fn render(comparison: &Comparison, detail: Detail) -> String {
    let title = format!("{BOLD}Comparison{BOLD:#} of {}", comparison.describe_basis());
    let mut text = format!("\n{}", wrap(&title, "", "  "));
    for (index, run) in comparison.last_round().runs.iter().enumerate() {
        let name = format!("{BOLD}{}: {}{BOLD:#}", format_label(index), run.report.name);
        text += &match comparison.is_sweep() {
            true => wrap(&name, "", "   "),
            false => wrap(&format!("{name}: {}", comparison.describe_run(run)), "", "   "),
        };
    }
    let tables = comparison.build_difference_tables(detail.limit(8));
    text.extend(tables.iter().map(render_table));
    text += &render_footnotes(&tables);
    text.extend(comparison.build_sweep_table().as_ref().map(render_table));
    text.push('\n');
    for sentence in comparison.list_conclusions().into_iter().chain(comparison.warn_of_output()) {
        // A verdict that needs two lines breaks between its figures and its conclusion.
        let break_count = usize::from(sentence.chars().count() > WIDTH);
        let sentence = sentence.replacen("): ", "):\n", break_count);
        text += &wrap(&format!("{BOLD}{sentence}{BOLD:#}"), "", "  ");
    }
    text.trim_end().to_owned()
}
