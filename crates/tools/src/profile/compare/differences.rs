//! The tables of a comparison: the sweep, and the lines, operations and routines that differ.

use std::collections::HashMap;

use mmbasic_interp::cost::TimeByEvidence;
use mmbasic_interp::profile::{Profile, RoutineKind, Timings};

use super::{Comparison, Round, Run, format_label, list_labels};
use crate::profile::numbers::group_digits;
use crate::profile::tables::{Cell, Row, Table};
use crate::text::to_printable;

/// Figures that differ by a smaller fraction are the same. A statement's time depends slightly on
/// its line number, which the firmware stores with it.
const MIN_RELATIVE_DIFFERENCE: f64 = 0.02;

/// What the rows of a table are.
#[derive(Clone, Copy)]
pub enum Subject {
    Lines,
    Operations,
    Routines,
}

/// One row of one program's profile.
#[derive(Default)]
struct Entry {
    /// Equal for the rows of different programs that correspond.
    key: Vec<u8>,
    name: String,
    detail: String,
    call_count: u64,
    timings: Timings,
    evidence: TimeByEvidence,
}

/// One row of all programs. Its figures are by program index, and per frame if the verdict is.
#[derive(Default)]
pub struct Difference {
    pub name: String,
    pub detail: String,
    pub call_counts: Vec<f64>,
    pub micros: Vec<f64>,
    evidence: TimeByEvidence,
}

/// Returns the greatest of `figures` minus the least.
fn compute_spread(figures: &[f64]) -> f64 {
    find_maximum(figures) - figures.iter().copied().fold(f64::INFINITY, f64::min)
}

fn find_maximum(figures: &[f64]) -> f64 {
    figures.iter().copied().fold(0.0, f64::max)
}

impl Difference {
    fn is_same(&self) -> bool {
        [&self.call_counts, &self.micros].iter().all(|figures| {
            compute_spread(figures) <= MIN_RELATIVE_DIFFERENCE * find_maximum(figures)
        })
    }
}

fn list_entries(subject: Subject, run: &Run, profile: &Profile) -> Vec<Entry> {
    match subject {
        Subject::Lines => {
            // Lines correspond by their text. Equal lines of one program correspond in order.
            let mut occurrence_counts = HashMap::<_, u32>::new();
            let entries = profile.lines.iter().map(|line| {
                let mut key = run.report.source_line(line.id).trim_ascii().to_ascii_uppercase();
                let occurrence_count = occurrence_counts.entry(key.clone()).or_default();
                *occurrence_count += 1;
                key.extend(occurrence_count.to_be_bytes());
                Entry {
                    key,
                    name: run.report.format_location(line.id),
                    detail: run.report.format_source(line.id),
                    call_count: line.execution_count,
                    timings: line.timings,
                    evidence: line.evidence,
                }
            });
            entries.collect()
        }
        Subject::Operations => {
            let entries = profile.operations.iter().map(|operation| Entry {
                key: operation.name.clone().into(),
                name: operation.name.clone(),
                call_count: operation.call_count,
                timings: operation.timings,
                evidence: operation.evidence,
                ..Entry::default()
            });
            entries.collect()
        }
        Subject::Routines => {
            let entries = profile.routines.iter().map(|routine| {
                let name = match routine.kind {
                    RoutineKind::Main => "(main)",
                    _ => &routine.source_name,
                };
                Entry {
                    key: name.to_ascii_uppercase().into(),
                    name: to_printable(name),
                    call_count: routine.call_count,
                    timings: routine.self_time,
                    ..Entry::default()
                }
            });
            entries.collect()
        }
    }
}

fn create_millis_cell(micros: f64) -> Cell {
    Cell { text: format!("{:.3}", micros / 1e3), value: micros }
}

fn create_count_cell(count: f64) -> Cell {
    let text = match count {
        _ if count.fract() == 0.0 || count >= 100.0 => group_digits(count.round() as u64),
        _ => format!("{count:.2}"),
    };
    Cell { text, value: count }
}

impl Comparison {
    /// Returns the rows of `round` that differ, the greatest difference first, and then the others.
    pub(super) fn join_rows(&self, round: &Round, subject: Subject) -> [Vec<Difference>; 2] {
        let (mut rows, mut row_indexes) = (Vec::new(), HashMap::new());
        for (program, run) in round.runs.iter().enumerate() {
            let (profile, divisor) = self.select_profile(run);
            for Entry { key, name, detail, call_count, timings, evidence } in
                list_entries(subject, run, profile)
            {
                let index = *row_indexes.entry(key).or_insert_with(|| {
                    let (call_counts, micros) =
                        (vec![0.0; round.runs.len()], vec![0.0; round.runs.len()]);
                    rows.push(Difference {
                        name,
                        detail,
                        call_counts,
                        micros,
                        ..Difference::default()
                    });
                    rows.len() - 1
                });
                let time = if self.uses_host_clock { timings.host } else { timings.busy };
                rows[index].call_counts[program] += call_count as f64 / divisor as f64;
                rows[index].micros[program] += time.micros() / divisor as f64;
                rows[index].evidence += evidence;
            }
        }
        rows.sort_by(|a, b| compute_spread(&b.micros).total_cmp(&compute_spread(&a.micros)));
        let (same, differing) = rows.into_iter().partition(Difference::is_same);
        [differing, same]
    }

    /// Returns the tables of differences in the last round, each with at most `max_rows` rows.
    pub(super) fn build_difference_tables(&self, max_rows: usize) -> Vec<Table> {
        let runs = &self.last_round().runs;
        let has_routines = runs.iter().any(|run| self.select_profile(run).0.routines.len() > 1);
        let subjects = [Subject::Lines, Subject::Operations].into_iter();
        let subjects = subjects.chain(has_routines.then_some(Subject::Routines));
        subjects.map(|subject| self.build_difference_table(subject, max_rows)).collect()
    }

    fn build_difference_table(&self, subject: Subject, max_rows: usize) -> Table {
        let round = self.last_round();
        let (title, name_heading) = match subject {
            Subject::Lines => ("Lines that differ", "Line"),
            Subject::Operations => ("Builtins, operators and overhead", "Name"),
            Subject::Routines => ("Routines, without what they call", "Name"),
        };
        let mut title = format!("{title}{}", if self.is_per_frame { ", per frame" } else { "" });
        title.extend(self.is_sweep().then_some(", for the last value"));
        // Counts would leave no room for a line's source, or for the times of many programs.
        let is_pair = round.runs.len() == 2;
        let has_counts = is_pair && !matches!(subject, Subject::Lines);
        let build_cells = |call_counts: Option<&[f64]>, micros: &[f64]| {
            let counts = (0..2).filter(|_| has_counts).map(|program| {
                call_counts.map(|counts| create_count_cell(counts[program])).unwrap_or_default()
            });
            let gap = is_pair.then(|| micros[1] - micros[0]);
            let gap = gap.map(|value| Cell { text: format!("{:+.3}", value / 1e3), value });
            counts.chain(micros.iter().copied().map(create_millis_cell)).chain(gap).collect()
        };
        let build_row = |row: &Difference| Row {
            cells: build_cells(Some(&row.call_counts), &row.micros),
            name: row.name.clone(),
            detail: row.detail.clone(),
            share: compute_spread(&row.micros),
            evidence: (!self.uses_host_clock).then(|| row.evidence.dominant()),
            line: None,
        };
        let build_sum = |name: String, parts: &[&[Difference]]| {
            let rows = || parts.iter().copied().flatten();
            let sum = |program: usize| rows().fold(0.0, |sum, row| sum + row.micros[program]);
            let sums: Vec<_> = (0..round.runs.len()).map(sum).collect();
            Row { cells: build_cells(None, &sums), name, ..Row::default() }
        };
        let [differing, same] = self.join_rows(round, subject);
        let (shown, hidden) = differing.split_at(max_rows.min(differing.len()));
        let subtotals = [(hidden, "more"), (&same[..], "that are the same")];
        let subtotals = subtotals.into_iter().filter(|(rows, _)| !rows.is_empty());
        let subtotals =
            subtotals.map(|(rows, name)| build_sum(format!("{} {name}", rows.len()), &[rows]));
        let headings = ["A calls", "B calls"].into_iter().filter(|_| has_counts).map(String::from);
        Table {
            title,
            headings: (headings.chain(self.list_time_headings()))
                .chain(is_pair.then(|| "B - A ms".to_owned()))
                .collect(),
            subject: name_heading,
            rows: shown.iter().map(build_row).collect(),
            footer: subtotals
                .chain([build_sum("Total".to_owned(), &[&differing, &same])])
                .collect(),
            hidden_count: hidden.len(),
        }
    }

    fn list_time_headings(&self) -> impl Iterator<Item = String> {
        (0..self.rounds[0].runs.len()).map(|index| format!("{} ms", format_label(index)))
    }

    /// Returns a table with each program's time for each value of the sweep, if there is one.
    pub(super) fn build_sweep_table(&self) -> Option<Table> {
        let build_row = |round: &Round| {
            let (cells, mut detail) = match self.rank(round) {
                Ok(ranking) => {
                    let cells =
                        ranking.measurements.iter().map(|it| Cell::millis(it.time)).collect();
                    let leaders = ranking.list_leaders();
                    let result = if leaders.len() > 1 { "tie" } else { "is fastest" };
                    (cells, format!("{} {result}", list_labels(leaders)))
                }
                Err(reason) => {
                    let cells = round.runs.iter().map(|_| Cell::default()).collect();
                    (cells, format!("no verdict: {reason}"))
                }
            };
            if !round.list_output_differences().is_empty() {
                detail += "; output differs";
            }
            Row { cells, name: round.format_value(), detail, ..Row::default() }
        };
        self.is_sweep().then(|| Table {
            title: format!("Sweep{}", if self.is_per_frame { ", per frame" } else { "" }),
            headings: self.list_time_headings().collect(),
            subject: "MM.CMDLINE$",
            rows: self.rounds.iter().map(build_row).collect(),
            footer: Vec::new(),
            hidden_count: 0,
        })
    }
}
