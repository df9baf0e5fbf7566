//! `mmbasic calibrate`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueHint};
use mmbasic_tools::calibration::{self, Options, Results};

use crate::exit_status::ExitStatus;
use crate::output;

const BUNDLED_PROGRAM: &[u8] =
    include_bytes!(concat!(env!("MMBASIC_ASSETS"), "/programs/calibrate.bas"));

#[derive(Args)]
pub struct Arguments {
    /// The file that calibrate.bas wrote on a board. `mmbasic examples` writes that program
    #[arg(value_name = "calibrate.txt", value_hint = ValueHint::FilePath)]
    results: PathBuf,

    /// List every workload, instead of the ten worst
    #[arg(long)]
    all: bool,

    /// Divide the file's times by this, if they come from an emulator
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = parse_factor)]
    slowdown: f64,
}

fn parse_factor(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor| (0.001..=1000.0).contains(factor));
    factor.ok_or("expected a number from 0.001 to 1000")
}

pub fn run(arguments: &Arguments) -> Result<ExitStatus> {
    let path = output::display_path(&arguments.results);
    let bytes = fs::read(&arguments.results).with_context(|| format!("cannot read {path}"))?;
    let options = Options { slowdown: arguments.slowdown, lists_all: arguments.all };
    let report = Results::parse(&bytes)
        .and_then(|results| calibration::compare(BUNDLED_PROGRAM, &results, &options))
        .map_err(|reason| anyhow!("cannot use {path}: {reason}"))?;
    output::print_to_stdout(&report)?;
    Ok(ExitStatus::Success)
}
