//! Renders a report as text with ANSI styles, in lines of at most [`WIDTH`] columns.

use anstyle::Style;
use mmbasic_interp::cost::Evidence;
use mmbasic_interp::profile::Line;
use textwrap::Options;
use textwrap::core::display_width;

use super::Report;
use super::explanation::Explanation;
use super::tables::{Row, Table, get_evidence_mark};

pub(super) const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub(super) const WIDTH: usize = 100;
/// The columns that a table's figures leave for its names.
const MIN_NAME_WIDTH: usize = 30;

/// How much of each table a report shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    TopRows,
    AllRows,
}

impl Detail {
    pub(super) fn limit(self, top_count: usize) -> usize {
        if self == Self::AllRows { usize::MAX } else { top_count }
    }
}

pub fn render(report: &Report, detail: Detail) -> String {
    let title = format!("{BOLD}Profile of {}{BOLD:#}: {}", report.name, report.describe_run());
    let mut text = format!("\n{}", wrap(&title, "", "  "));
    for item in report.summarize() {
        let figure = format!("  {:<14}{:>11}  ", item.label, item.value);
        text += &wrap(&format!("{DIM}{}{DIM:#}", item.remark), &figure, &" ".repeat(29));
    }
    text.extend(report.list_caveats().iter().map(|caveat| wrap(caveat, "  ", "  ")));

    let mut lines = report.build_line_table(detail.limit(10));
    lines.remove_column("Wait ms");
    text += &render_table(&lines);
    text += &render_explanations(report, detail);
    let mut tables = Vec::new();
    if report.profile.routines.len() > 1 {
        let mut routines = report.build_routine_table(detail.limit(10));
        routines.remove_column("Self share");
        routines.remove_column("Wait ms");
        tables.push(routines);
    }
    tables.push(report.build_operation_table(detail.limit(12)));
    tables.extend(report.build_worst_frame_table(detail.limit(3)));
    text.extend(tables.iter().map(render_table));
    tables.push(lines);
    text += &render_footnotes(&tables);
    text.trim_end().to_owned()
}

fn render_explanations(report: &Report, detail: Detail) -> String {
    let render_one = |explanation: &Explanation| {
        let Line { id, .. } = *explanation.line;
        let heading = format!("  {}  {}", report.format_location(id), report.format_source(id));
        let mut text = format!("{}\n", truncate(&heading, WIDTH));
        text += &wrap(&format!("{DIM}{}{DIM:#}", explanation.cause), "    ", "    ");
        for advice in explanation.advice.iter().take(detail.limit(3)) {
            let saving = report.describe_saving(advice);
            text += &wrap(&format!("{BOLD}{saving}:{BOLD:#} {}", advice.message), "    ", "      ");
        }
        text
    };
    let explanations = report.explain_lines();
    // After the first few lines, only those with advice are worth the space.
    let (first, later) = explanations.split_at(detail.limit(3).min(explanations.len()));
    let later = later.iter().filter(|explanation| !explanation.advice.is_empty()).take(3);
    let body: String = first.iter().chain(later).map(render_one).collect();
    match body.is_empty() {
        true => body,
        false => format!("\n{BOLD}Why they are slow, and what would help{BOLD:#}\n{body}"),
    }
}

/// Explains the evidence marks and the omitted rows of `tables`.
pub(super) fn render_footnotes(tables: &[Table]) -> String {
    let mut notes = Table::explain_marks(tables);
    if tables.iter().any(|table| table.hidden_count > 0) {
        notes.push("--all shows every row.".to_owned());
    }
    match notes.is_empty() {
        true => String::new(),
        false => format!("\n{}", wrap(&format!("{DIM}{}{DIM:#}", notes.join(" ")), "", "")),
    }
}

/// Returns `text` as lines that end in a newline, the first after `first_indent`.
pub(super) fn wrap(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = Options::new(WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent);
    textwrap::fill(&text.replace('\t', " "), options) + "\n"
}

/// Returns `text`, cut to at most `max_width` columns with an ellipsis if it is wider.
fn truncate(text: &str, max_width: usize) -> String {
    if display_width(text) <= max_width {
        return text.to_owned();
    }
    let mut width = 0;
    let fits = |c: &char| {
        width += display_width(c.encode_utf8(&mut [0; 4]));
        width < max_width
    };
    text.chars().take_while(fits).chain((max_width > 0).then_some('…')).collect()
}

/// Renders `table`, in several parts if its columns do not fit side by side.
pub(super) fn render_table(table: &Table) -> String {
    let measure_column = |(column, heading): (usize, &String)| {
        let cells = table.rows.iter().chain(&table.footer).map(|row| &row.cells[column].text);
        (column, cells.chain([heading]).map(|text| display_width(text)).max().unwrap_or(0))
    };
    let (mut parts, mut part_width) = (vec![Vec::new()], 0);
    for (column, width) in table.headings.iter().enumerate().map(measure_column) {
        if part_width > 0 && part_width + 2 + width > WIDTH - MIN_NAME_WIDTH {
            parts.push(Vec::new());
            part_width = 0;
        }
        part_width += 2 + width;
        parts.last_mut().expect("there is a part").push((column, width));
    }
    let parts: Vec<_> = parts.iter().map(|columns| render_columns(table, columns)).collect();
    format!("\n{BOLD}{}{BOLD:#}\n{}", table.title, parts.join("\n"))
}

/// `columns` holds the index and the width of each column to show.
fn render_columns(table: &Table, columns: &[(usize, usize)]) -> String {
    let render_cells = |get_text: &dyn Fn(usize) -> String| -> String {
        columns.iter().map(|&(column, width)| format!("  {:>width$}", get_text(column))).collect()
    };
    let headings = render_cells(&|column| table.headings[column].clone());
    let available_width = WIDTH.saturating_sub(display_width(&headings) + 3);
    let widest_name = table.rows.iter().map(|row| display_width(&row.name)).max().unwrap_or(0);
    let name_width = widest_name.min(available_width);
    let render_row = |row: &Row| {
        let cells = render_cells(&|column| row.cells[column].text.clone());
        let mark = get_evidence_mark(row.evidence.unwrap_or(Evidence::Board)).unwrap_or(' ');
        let name = truncate(&row.name.replace('\t', " "), available_width);
        match truncate(&row.detail, (available_width - name_width).saturating_sub(2)) {
            detail if detail.is_empty() => format!("{cells} {mark} {name}\n"),
            detail => {
                let padding = " ".repeat(name_width - display_width(&name));
                format!("{cells} {mark} {name}{padding}  {DIM}{detail}{DIM:#}\n")
            }
        }
    };
    let body: String = table.rows.iter().chain(&table.footer).map(render_row).collect();
    format!("{DIM}{headings}   {}{DIM:#}\n{body}", table.subject)
}
