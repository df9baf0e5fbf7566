//! The command-line options that `profile` and `compare` share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use mmbasic_cmm2::Time;
use mmbasic_interp::profile::ProfileOptions;
use mmbasic_tools::profile::text::Detail;

use crate::desktop::output_file::{OutputFile, OutputGuard, OutputOption};
use crate::options::{RunOptions, parse_seconds};

const JSON: OutputOption = OutputOption { name: "--json", extensions: &["json"] };
const HTML: OutputOption = OutputOption { name: "--html", extensions: &["html", "htm"] };

#[derive(Args)]
pub struct ReportOptions {
    /// Leave out the run before this time on the program's clock
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    from: Option<Time>,

    /// Leave out the run after this time. Without --for, the run ends there
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    to: Option<Time>,

    /// Show every row of the tables, not only the top ones
    #[arg(long)]
    all: bool,

    /// Also write every figure as JSON
    #[arg(long, value_name = "F.json", value_hint = ValueHint::FilePath)]
    json: Option<PathBuf>,

    /// Also write the report as a page, with plots
    #[arg(long, value_name = "F.html", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,
}

impl ReportOptions {
    /// Validates the range, and returns the profiler's options. `--to` becomes the default of `--for`
    /// in `run`.
    pub fn resolve_range(&self, run: &mut RunOptions) -> Result<ProfileOptions> {
        let Self { from, to, .. } = *self;
        ensure!(
            to.is_none_or(|to| from.unwrap_or_default() < to),
            "--to must be later than --from"
        );
        run.machine.stop_after = run.machine.stop_after.or(to);
        Ok(ProfileOptions { from, to, ..ProfileOptions::default() })
    }

    pub fn detail(&self) -> Detail {
        if self.all { Detail::AllRows } else { Detail::TopRows }
    }

    /// Validates the output paths. It is called before a run, so that a wrong path does not waste it.
    pub fn open_files(&self, output_guard: &mut OutputGuard) -> Result<ReportFiles> {
        let json = output_guard.open_optional(JSON, self.json.as_deref())?;
        Ok(ReportFiles([json, output_guard.open_optional(HTML, self.html.as_deref())?]))
    }
}

/// The outputs of `--json` and `--html`.
pub struct ReportFiles([Option<OutputFile>; 2]);

impl ReportFiles {
    /// Writes `report` with the JSON and the HTML one of `renderers`. Returns the first error, but
    /// attempts both files.
    pub fn write<T>(&self, report: &T, renderers: [fn(&T) -> String; 2]) -> Result<()> {
        let [json, html] = [0, 1].map(|index| {
            let file = self.0[index].as_ref();
            file.map_or(Ok(()), |file| file.commit_bytes(renderers[index](report).as_bytes()))
        });
        json.and(html)
    }
}
