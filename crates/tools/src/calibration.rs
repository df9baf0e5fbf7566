//! Compares the cost model with the times that `programs/calibrate.bas` has written on a board.
//!
//! The estimates come from running the same program here, so both sides include the same loop.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::io;
use std::rc::Rc;

use mmbasic_cmm2::card::SdCard;
use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::{ClockKind, Host, Interpreter, RunOutcome, Settings};
use mmbasic_vfs::MemoryFileSystem;

use crate::text::{format_count, to_printable};

/// The first field of a results file. It ends in the format's version.
const SIGNATURE: &str = "mmbasic calibration 1";
/// The file that the program writes.
const RESULTS_FILE: &[u8] = b"calibrate.txt";
/// The number of workloads that a short report lists.
const WORST_ROW_COUNT: usize = 10;
/// The most sections that a results file can make the program run.
const MAX_SECTIONS: usize = 100;

/// The time of one workload.
pub struct Timing {
    section: String,
    workload: String,
    /// For one pass.
    microseconds: f64,
}

/// The contents of a results file.
pub struct Results {
    device: String,
    version: String,
    megahertz: f64,
    timings: Vec<Timing>,
}

impl Results {
    /// Parses a results file. An error names the line at fault.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').split('\x1a').next().unwrap_or_default();
        let text = text.replace("\r\n", "\n");
        let mut lines =
            (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
        let header = lines.next().and_then(|(_, line)| split_fields(line));
        let Some([SIGNATURE, device, version, hertz]) = header else {
            return Err(format!("the first line is not `{SIGNATURE} | DEVICE | VERSION | HERTZ`"));
        };
        let megahertz = parse_positive(hertz).ok_or("the first line has no clock rate")? / 1e6;
        let parse_timing = |(number, line)| {
            let timing = split_fields(line).and_then(|[time, _, section, workload]| {
                let microseconds = parse_positive(time)?;
                Some(Timing { section: section.into(), workload: workload.into(), microseconds })
            });
            timing
                .ok_or_else(|| format!("line {number} is not `TIME | PASSES | SECTION | WORKLOAD`"))
        };
        let timings = lines.map(parse_timing).collect::<Result<_, _>>()?;
        Ok(Self { device: device.into(), version: version.into(), megahertz, timings })
    }

    /// Returns the sections in the order of their first timings.
    fn list_sections(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let sections = self.timings.iter().map(|timing| &*timing.section);
        sections.filter(|section| seen.insert(*section)).collect()
    }
}

fn split_fields(line: &str) -> Option<[&str; 4]> {
    Vec::from_iter(line.splitn(4, '|').map(str::trim)).try_into().ok()
}

fn parse_positive(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0)
}

/// A host with no devices, which discards the console's output.
struct SilentHost;

impl Host for SilentHost {
    fn write_console(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn real_time(&mut self) -> Time {
        Time::ZERO
    }

    fn sleep(&mut self, _duration: Time) {}
}

/// Runs one `section` of the program `source` on `board`, with an SD card in memory.
fn estimate_section(source: &[u8], section: &str, board: Board) -> Result<Results, String> {
    const PATH: &str = "calibrate.bas";
    /// Far longer than any section takes.
    const TIME_LIMIT: Time = Time::from_millis(60_000);
    let files =
        MemoryFileSystem::with_files([(PATH, source)]).map_err(|error| error.to_string())?;
    let program =
        mmbasic_builtins::load(&files, PATH.as_ref()).map_err(|_| "calibrate.bas does not load")?;
    let card = SdCard::new(Rc::new(files));
    let files = card.file_system();
    let settings = Settings {
        board,
        clock: ClockKind::Cmm2,
        stop_after: Some(TIME_LIMIT),
        ..Settings::default()
    };
    let mut interpreter =
        Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(SilentHost));
    interpreter.start(program, section.as_bytes());
    if !matches!(interpreter.run(), RunOutcome::Finished) {
        return Err(format!("the program does not finish the section `{section}`"));
    }
    let bytes = SdCard::new(files).read(RESULTS_FILE);
    Results::parse(&bytes.map_err(|_| "the program does not write calibrate.txt")?)
}

/// One workload's two times, in microseconds.
struct Row<'a> {
    timing: &'a Timing,
    measured: f64,
    estimate: f64,
}

impl Row<'_> {
    fn relative_error(&self) -> f64 {
        self.estimate / self.measured - 1.0
    }

    /// The ratio of the longer time to the shorter.
    fn factor(&self) -> f64 {
        (self.estimate / self.measured).max(self.measured / self.estimate)
    }
}

/// How to compare and report.
pub struct Options {
    /// The file's times are divided by this, for an emulator whose clock is not a board's.
    pub slowdown: f64,
    /// Whether to list every workload, instead of the worst.
    pub lists_all: bool,
}

/// Runs the program `source` for each section of `results`, and returns the report of the errors.
pub fn compare(source: &[u8], results: &Results, options: &Options) -> Result<String, String> {
    let sections = results.list_sections();
    if sections.len() > MAX_SECTIONS {
        return Err(format!("it has more than {MAX_SECTIONS} sections"));
    }
    let board = if results.device.contains("G2") { Board::G2 } else { Board::G1 };
    let clock_ratio = board.megahertz() as f64 / results.megahertz;
    let mut estimates = HashMap::new();
    for section in &sections {
        for timing in estimate_section(source, section, board)?.timings {
            estimates.insert((timing.section, timing.workload), timing.microseconds * clock_ratio);
        }
    }
    let create_row = |timing| {
        let Timing { section, workload, microseconds } = timing as &Timing;
        let estimate = *estimates.get(&(section.clone(), workload.clone()))?;
        Some(Row { timing, measured: microseconds / options.slowdown, estimate })
    };
    let rows: Vec<_> = results.timings.iter().filter_map(create_row).collect();
    if rows.is_empty() {
        return Err("it has no workload of this version's calibrate.bas".into());
    }
    Ok(render_report(results, &sections, &rows, options.lists_all))
}

fn render_report(results: &Results, sections: &[&str], rows: &[Row], lists_all: bool) -> String {
    let Results { device, version, megahertz, timings } = results;
    let mut text = to_printable(&format!("{device}, firmware {version}, {megahertz} MHz"));
    let _ = writeln!(text, "\n\n{:28} Workloads  Median error  Worst factor  Beyond 2x", "Section");
    for section in sections {
        write_summary(&mut text, section, rows.iter().filter(|row| row.timing.section == *section));
    }
    write_summary(&mut text, "All", rows.iter());

    let mut listed: Vec<_> = rows.iter().collect();
    if !lists_all {
        listed.sort_by(|a, b| b.factor().total_cmp(&a.factor()));
        listed.truncate(WORST_ROW_COUNT);
    }
    let title = if lists_all { "Workload" } else { "Worst workloads" };
    let _ = writeln!(text, "\nMeasured µs  Estimate µs   Error  {title}");
    for row @ Row { timing, measured, estimate } in listed {
        let name = to_printable(&format!("{}: {}", timing.section, timing.workload));
        let percentage = 100.0 * row.relative_error();
        let _ = writeln!(text, "{measured:11.1}  {estimate:11.1}  {percentage:+5.0}%  {name}");
    }
    if timings.len() > rows.len() {
        let count = format_count(timings.len() - rows.len(), "workload");
        let _ = writeln!(text, "\nLeft out {count} that this version does not run.");
    }
    text
}

/// Writes the line of the error table for `rows`, unless there are none.
fn write_summary<'a>(text: &mut String, title: &str, rows: impl Iterator<Item = &'a Row<'a>>) {
    let (mut errors, factors): (Vec<_>, Vec<_>) =
        rows.map(|row| (100.0 * row.relative_error().abs(), row.factor())).unzip();
    errors.sort_by(f64::total_cmp);
    let Some(median) = errors.get(errors.len() / 2) else { return };
    let worst = factors.iter().copied().fold(1.0, f64::max);
    let outlier_count = factors.iter().filter(|&&factor| factor > 2.0).count();
    let (title, count) = (to_printable(title), errors.len());
    let _ = writeln!(text, "{title:28} {count:9}  {median:11.1}%  {worst:12.2}  {outlier_count:9}");
}
