//! The content of a report, independent of its layout as text or HTML.

use std::cmp::Reverse;

use mmbasic_cmm2::Time;
use mmbasic_interp::cost::Evidence;
use mmbasic_interp::profile::{
    Line, LineId, Operation, OperationKind, Routine, RoutineKind, SlowFrame, Timings,
};

use super::Report;
use super::numbers::{format_duration, format_percent, fraction, group_digits};
use crate::text::to_printable;

/// Numeric columns, followed by a name column of any width.
pub struct Table {
    pub title: String,
    pub headings: Vec<String>,
    pub subject: &'static str,
    pub rows: Vec<Row>,
    /// Subtotals and the total.
    pub footer: Vec<Row>,
    /// The number of rows that are omitted from `rows`.
    pub hidden_count: usize,
}

#[derive(Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub name: String,
    pub detail: String,
    /// The length of its bar, from 0 to 1.
    pub share: f64,
    pub line: Option<LineId>,
    /// The evidence that contributes most to the error of its estimate.
    pub evidence: Option<Evidence>,
}

#[derive(Default)]
pub struct Cell {
    pub text: String,
    /// The sort key.
    pub value: f64,
}

/// Returns the character that marks a row whose estimate rests mostly on `evidence`.
pub fn get_evidence_mark(evidence: Evidence) -> Option<char> {
    match evidence {
        Evidence::Board => None,
        Evidence::Firmware => Some('~'),
        Evidence::Guess => Some('?'),
    }
}

/// Returns the source of the costs that have `evidence`.
pub fn describe_evidence(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Board => "board timings",
        Evidence::Firmware => "the emulated firmware",
        Evidence::Guess => "guesses",
    }
}

impl Table {
    /// Removes the column with this `heading`, if there is one.
    pub fn remove_column(&mut self, heading: &str) {
        if let Some(column) = self.headings.iter().position(|it| it == heading) {
            self.headings.remove(column);
            self.rows
                .iter_mut()
                .chain(&mut self.footer)
                .for_each(|row| drop(row.cells.remove(column)));
        }
    }

    /// Returns a sentence for each evidence mark that occurs in `tables`.
    pub fn explain_marks(tables: &[Self]) -> Vec<String> {
        let rows = || tables.iter().flat_map(|table| &table.rows);
        let explain = |evidence| {
            let mark = get_evidence_mark(evidence)?;
            rows()
                .any(|row| row.evidence == Some(evidence))
                .then(|| format!("{mark} marks an estimate from {}.", describe_evidence(evidence)))
        };
        Evidence::ALL.into_iter().filter_map(explain).collect()
    }
}

pub fn describe_routine_kind(kind: RoutineKind) -> &'static str {
    match kind {
        RoutineKind::Main => "main",
        RoutineKind::Sub => "sub",
        RoutineKind::Function => "function",
        RoutineKind::Gosub => "gosub",
        RoutineKind::Interrupt => "interrupt",
    }
}

fn describe_operation_kind(kind: OperationKind) -> &'static str {
    match kind {
        OperationKind::Builtin => "builtin",
        OperationKind::Csub => "machine code",
        OperationKind::Operator => "operator",
        OperationKind::Overhead => "overhead",
    }
}

impl Cell {
    pub fn count(count: u64) -> Self {
        Self { text: group_digits(count), value: count as f64 }
    }

    pub fn millis(time: Time) -> Self {
        Self { text: format!("{:.3}", time.millis()), value: time.millis() }
    }

    /// Formats a sampled time to 0.1 ms, and a negligible one as `-`.
    fn approximate_millis(time: Time) -> Self {
        let text =
            if time.millis() < 0.05 { "-".to_owned() } else { format!("{:.1}", time.millis()) };
        Self { text, value: time.millis() }
    }

    fn percent(fraction: f64) -> Self {
        Self { text: format_percent(fraction), value: fraction }
    }

    fn micros_per_call(work: Time, count: Option<u64>) -> Self {
        let value = count.filter(|&count| count > 0).map(|count| work.micros() / count as f64);
        value.map_or_else(Self::default, |value| Self { text: format!("{value:.2}"), value })
    }
}

impl Report {
    pub(super) fn share(&self, work: Time) -> f64 {
        fraction(work, self.profile.total.busy)
    }

    fn build_row(&self, name: String, count: Option<u64>, timings: Timings) -> Row {
        let share = self.share(timings.busy);
        let mut cells = vec![
            count.map_or_else(Cell::default, Cell::count),
            Cell::millis(timings.busy),
            Cell::percent(share),
            Cell::micros_per_call(timings.busy, count),
            Cell::approximate_millis(timings.host),
        ];
        cells.extend(self.has_waited().then(|| Cell::approximate_millis(timings.waiting)));
        Row { cells, name, share, ..Row::default() }
    }

    fn has_waited(&self) -> bool {
        self.profile.total.waiting > Time::ZERO
    }

    fn build_headings(&self, count: &str, work: &str) -> Vec<String> {
        let always = [count, work, "Share", "Each µs", "Host ms"];
        always.into_iter().chain(self.has_waited().then_some("Wait ms")).map(String::from).collect()
    }

    /// Returns a row for the time that `shown` omits, if any, and a row for the total.
    fn build_footer(&self, shown: impl Iterator<Item = Timings>, hidden_count: usize) -> Vec<Row> {
        let (total, shown) = (self.profile.total, shown.sum::<Timings>());
        let rest = Timings {
            busy: total.busy - shown.busy,
            waiting: total.waiting - shown.waiting,
            host: total.host - shown.host,
        };
        let others = (hidden_count > 0 || rest.busy != Time::ZERO).then(|| match hidden_count {
            0 => self.build_row("others".to_owned(), None, rest),
            _ => self.build_row(format!("{hidden_count} more"), None, rest),
        });
        let total = Row { share: 0.0, ..self.build_row("Total".to_owned(), None, total) };
        others.into_iter().chain([total]).collect()
    }

    pub(super) fn build_operation_table(&self, max_rows: usize) -> Table {
        let all = &self.profile.operations;
        let operations = &all[..max_rows.min(all.len())];
        let hidden_count = all.len() - operations.len();
        let row = |operation: &Operation| Row {
            detail: describe_operation_kind(operation.kind).to_owned(),
            evidence: Some(operation.evidence.dominant()),
            ..self.build_row(operation.name.clone(), Some(operation.call_count), operation.timings)
        };
        Table {
            title: "Builtins, operators and overhead".to_owned(),
            headings: self.build_headings("Calls", "CMM2 ms"),
            subject: "Name",
            rows: operations.iter().map(row).collect(),
            footer: self
                .build_footer(operations.iter().map(|operation| operation.timings), hidden_count),
            hidden_count,
        }
    }

    pub(super) fn build_routine_table(&self, max_rows: usize) -> Table {
        let all = &self.profile.routines;
        let shown = &all[..max_rows.min(all.len())];
        let row = |routine: &Routine| {
            let mut row = self.build_row(
                to_printable(&routine.source_name),
                Some(routine.call_count),
                routine.self_time,
            );
            let inclusive = routine.inclusive.busy;
            row.cells.splice(1..1, [Cell::millis(inclusive), Cell::percent(self.share(inclusive))]);
            let location = routine.start.filter(|_| routine.kind != RoutineKind::Main);
            let location = location
                .map(|line| format!(", {}", self.format_location(line)))
                .unwrap_or_default();
            Row {
                detail: describe_routine_kind(routine.kind).to_owned() + &location,
                line: routine.start,
                ..row
            }
        };
        let mut headings = self.build_headings("Calls", "Self ms");
        headings.splice(1..3, ["Inclusive ms", "Share", "Self ms", "Self share"].map(String::from));
        let hidden_count = all.len() - shown.len();
        let mut footer =
            self.build_footer(shown.iter().map(|routine| routine.self_time), hidden_count);
        for row in &mut footer {
            row.cells.splice(1..1, [Cell::default(), Cell::default()]);
        }
        let rows = shown.iter().map(row).collect();
        Table {
            title: "Routines".to_owned(),
            headings,
            subject: "Routine",
            rows,
            footer,
            hidden_count,
        }
    }

    /// Returns at most `max_count` lines, by descending busy time.
    pub(super) fn rank_lines(&self, max_count: usize) -> Vec<&Line> {
        let mut lines: Vec<_> = self.profile.lines.iter().collect();
        lines.sort_by_key(|line| Reverse(line.timings.busy));
        lines.truncate(max_count);
        lines
    }

    pub(super) fn build_line_table(&self, max_rows: usize) -> Table {
        let shown = self.rank_lines(max_rows);
        let row = |line: &&Line| Row {
            detail: self.format_source(line.id),
            evidence: Some(line.evidence.dominant()),
            line: Some(line.id),
            ..self.build_row(
                self.format_location(line.id),
                Some(line.execution_count),
                line.timings,
            )
        };
        let hidden_count = self.profile.lines.len() - shown.len();
        Table {
            title: "Costliest lines".to_owned(),
            headings: self.build_headings("Runs", "CMM2 ms"),
            subject: "Line",
            rows: shown.iter().map(row).collect(),
            footer: self.build_footer(shown.iter().map(|line| line.timings), hidden_count),
            hidden_count,
        }
    }

    pub(super) fn heaviest_routine(&self, frame: &SlowFrame) -> &Routine {
        &self.profile.routines[self.profile.paths[frame.heaviest_path].routine]
    }

    pub(super) fn build_worst_frame_table(&self, max_rows: usize) -> Option<Table> {
        let frames = self.profile.frames.as_ref()?;
        let row = |frame: &SlowFrame| {
            let (routine, ended) = (self.heaviest_routine(frame), frame.ended_at.seconds());
            Row {
                cells: vec![
                    Cell::count(frame.number),
                    Cell { text: format!("{ended:.3}"), value: ended },
                    Cell::millis(frame.busy_time),
                    Cell::percent(fraction(frame.busy_time, frames.budget)),
                ],
                name: to_printable(&routine.source_name),
                detail: format_duration(frame.heaviest_self_time),
                share: fraction(frame.busy_time, frames.slowest[0].busy_time),
                line: routine.start,
                evidence: None,
            }
        };
        Some(Table {
            title: "Worst frames".to_owned(),
            headings: ["Frame", "Ends at s", "CMM2 ms", "Of budget"].map(String::from).into(),
            subject: "Most work in",
            rows: frames.slowest.iter().take(max_rows).map(row).collect(),
            footer: Vec::new(),
            hidden_count: frames.slowest.len().saturating_sub(max_rows),
        })
    }
}
