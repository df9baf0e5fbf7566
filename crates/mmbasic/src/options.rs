//! The command-line options that several commands share. Their spellings are a stable interface.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use mmbasic_cmm2::input::KeyScript;
use mmbasic_cmm2::{Board, Time};

/// The program to run and its arguments.
#[derive(Args)]
pub struct Invocation {
    /// The program or zip archive, then its MM.CMDLINE$. Options go before it
    #[arg(value_name = "FILE", trailing_var_arg = true, value_hint = ValueHint::FilePath)]
    words: Vec<OsString>,
}

impl Invocation {
    pub fn file(&self) -> Option<&Path> {
        self.words.first().map(Path::new)
    }

    /// Returns the value of `MM.CMDLINE$`.
    pub fn command_line(&self) -> Vec<u8> {
        let arguments: Vec<_> = self.words.iter().skip(1).map(|w| w.as_encoded_bytes()).collect();
        arguments.join(&b' ')
    }
}

/// The options of every command that opens a session.
#[derive(Args, Clone)]
pub struct RunOptions {
    /// Use no window or audio device, and do not wait for real time
    #[arg(long)]
    pub headless: bool,

    /// Open the window even for a program that only prints
    #[arg(long, conflicts_with = "headless")]
    window: bool,

    /// Open the window and fill the screen. Alt+Enter toggles this
    #[arg(long, conflicts_with = "headless")]
    pub fullscreen: bool,

    /// Make the window N times the size of the video mode, from 0.5 to 10
    #[arg(long, value_name = "N", value_parser = parse_scale, conflicts_with = "headless")]
    pub scale: Option<f32>,

    /// Use no audio device. --wav still records
    #[arg(long)]
    pub mute: bool,

    /// What TIMER reads [default: host until the window is needed, then cmm2]
    #[arg(long, value_enum)]
    pub clock: Option<Clock>,

    #[command(flatten)]
    pub machine: MachineOptions,

    /// The directory that is drive A:, which the program may change [default: its own].
    /// With a zip archive, where its changes are kept
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub sd: Option<PathBuf>,

    /// Save the last screen, even after an error
    #[arg(long, value_name = "F.png")]
    pub screenshot: Option<PathBuf>,

    /// Save the whole run as an animation
    #[arg(long, value_name = "F.gif")]
    pub record: Option<PathBuf>,

    /// Save the run's sound
    #[arg(long, value_name = "F.wav")]
    pub wav: Option<PathBuf>,

    /// Save the run's keys, mouse, pads, seed, date and data files, for --replay
    #[arg(long, value_name = "F", conflicts_with = "replay")]
    pub save_input: Option<PathBuf>,
}

impl RunOptions {
    /// Whether input is recorded or replayed.
    pub fn uses_input_log(&self) -> bool {
        self.save_input.is_some() || self.machine.replay.is_some()
    }

    /// Whether the window opens before the program needs it.
    pub fn forces_window(&self) -> bool {
        self.window || self.fullscreen
    }

    pub fn is_deterministic(&self) -> bool {
        self.headless && self.machine.seed.is_some()
    }
}

/// The options that a golden test can also set for itself.
#[derive(Args, Clone, Default)]
pub struct MachineOptions {
    /// Seed RND. With --headless, the whole run repeats exactly
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// The hardware generation [default: g2]
    #[arg(long, value_enum)]
    board: Option<Generation>,

    /// Stop with status 0 after this long on the program's clock
    #[arg(long = "for", value_name = "SECONDS", value_parser = parse_seconds)]
    pub stop_after: Option<Time>,

    /// Taps and holds, in milliseconds: 500:space,1000-1800:left,2500:enter
    #[arg(long, value_name = "SCRIPT")]
    pub keys: Option<KeyScript>,

    /// Repeat the run that --save-input saved, without changing any file
    #[arg(long, value_name = "F", conflicts_with_all = ["seed", "keys"])]
    pub replay: Option<PathBuf>,
}

impl MachineOptions {
    pub fn has_board(&self) -> bool {
        self.board.is_some()
    }

    pub fn board(&self) -> Board {
        match self.board {
            Some(Generation::G1) => Board::G1,
            Some(Generation::G2) | None => Board::G2,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Clock {
    Host,
    Cmm2,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Generation {
    G1,
    G2,
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok().filter(|scale| (0.5..=10.0).contains(scale));
    scale.ok_or("expected a number from 0.5 to 10")
}

pub fn parse_seconds(text: &str) -> Result<Time, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds >= 0.0 => Ok(Time::from_seconds(seconds)),
        _ => Err("expected a number of seconds, such as 10 or 0.5".into()),
    }
}
