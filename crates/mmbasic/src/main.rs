//! The `mmbasic` command: parses the command line and dispatches to a module of `commands`.
//!
//! The crate's modules form layers, which `tests/cli/layers.rs` enforces: `commands`, `session`,
//! `desktop`, and at the bottom `options`, `output`, `framing` and `exit_status`.
//!
//! Invariant: the engine is reached only through its `Host` trait and its public calls that start,
//! stop and inspect a program.

mod commands;
mod desktop;
mod exit_status;
mod framing;
mod options;
mod output;
mod session;

use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, ValueHint};

use crate::desktop::window;
use crate::exit_status::ExitStatus;
use crate::options::{Invocation, RunOptions};
use commands::{
    calibrate, check, compare, completions, dap, examples, export, licenses, lsp, profile, prompt,
    reference, run, shell, test, watch,
};

const EXAMPLES: &str = "\
Examples:
  mmbasic game.bas              Run a program
  mmbasic game.zip              Run a download without extracting it
  mmbasic games                 Switch on in a window, with that directory as the SD card
  mmbasic                       Open the prompt in the terminal
  mmbasic --watch game.bas      Run it again each time it is saved
  mmbasic profile game.bas      Run it, then show where a CMM2 would spend its time
  mmbasic examples demos        Write the bundled programs to demos/
  mmbasic check game.bas        Find errors without running
  mmbasic test tests            Compare programs with their expected text and pictures
  mmbasic export game.bas       Write game.html, which plays in a browser
  mmbasic --headless --seed 1 --for 10 --keys 500:space --screenshot shot.png game.bas
                                Play ten seconds unseen, the same way every time

In the window:
  Ctrl+Shift+F1 full speed, Ctrl+Shift+F2 pause, Ctrl+Shift+F3 screenshot, Ctrl+C stop
  Ctrl+Shift+F4 start and stop a profile
  Ctrl+Shift+F5 next frame, Ctrl+Shift+V paste, Alt+Enter full screen

Exit status:
  0 success, 1 BASIC error, 2 usage error or unreadable file, 130 Ctrl-C";

/// Run, measure and write Colour Maximite 2 programs on a PC.
#[derive(Parser)]
#[command(name = "mmbasic", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Stay at the prompt when the program ends or stops
    #[arg(short, long)]
    interactive: bool,

    /// Run the program again each time it, an include or a file that it loaded is saved
    #[arg(long, requires = "words", conflicts_with_all = ["record", "wav", "save_input"])]
    watch: bool,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    program: Invocation,
}

#[derive(Subcommand)]
enum Command {
    /// Find errors without running
    Check(check::Arguments),

    /// Run a program, then report where a real CMM2 would spend its time
    Profile(profile::Arguments),

    /// Profile several programs, and show which is fastest and why
    Compare(compare::Arguments),

    /// Report the errors of the estimates against the times that calibrate.bas wrote on a board
    Calibrate(calibrate::Arguments),

    /// Compare programs with their expected text and pictures
    Test(test::Arguments),

    /// Write a program and its files as one web page that plays it
    Export(export::Arguments),

    /// Serve the Language Server Protocol to an editor, on standard input and output
    Lsp,

    /// Serve the Debug Adapter Protocol on standard input and output, for an editor
    Dap,

    /// Write the bundled programs to a directory, never overwriting
    Examples {
        #[arg(value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
        directory: PathBuf,
    },

    /// Print the manual of every command and function, or look one up
    Reference {
        #[arg(value_name = "NAME")]
        topic: Vec<String>,
    },

    /// Print the licences of mmbasic, its fonts and its libraries
    Licenses,

    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() {
    desktop::exit_process(dispatch(Cli::parse()))
}

fn dispatch(cli: Cli) -> Result<ExitStatus> {
    match cli.command {
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Profile(arguments)) => profile::run(&arguments),
        Some(Command::Compare(arguments)) => compare::run(&arguments),
        Some(Command::Calibrate(arguments)) => calibrate::run(&arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Dap) => dap::run(),
        Some(Command::Examples { directory }) => examples::run(&directory),
        Some(Command::Reference { topic }) => reference::run(&topic),
        Some(Command::Lsp) => lsp::run(),
        Some(Command::Licenses) => licenses::run(),
        Some(Command::Completions { shell }) => completions::run(shell, Cli::command()),
        None => {
            let run_command = match cli.program.file() {
                Some(path) if path.is_dir() => shell::run,
                Some(_) if cli.watch && !cli.interactive => watch::run,
                Some(_) if !cli.interactive => run::run,
                _ if cli.run.uses_input_log() => {
                    anyhow::bail!("--save-input and --replay take a program, and not the prompt")
                }
                _ if cli.watch => prompt::run_watching,
                _ => prompt::run,
            };
            window::run_with_window(|window| run_command(&cli.run, &cli.program, window))
        }
    }
}
