//! Line editing at a terminal: history, completion and colour.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use mmbasic_builtins as builtins;
use mmbasic_cmm2::Time;
use mmbasic_interp::StoppedProgram;
use mmbasic_syntax::Program;
use mmbasic_tools::{completion, highlight};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Helper, Hinter, Validator};

use crate::desktop::{signals, terminal};
use crate::exit_status::ExitStatus;
use crate::output;

const MAX_HISTORY_LINES: usize = 1000;
/// How often a wait for a line advances the machine and checks for a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A longer gap between two polls, as after Ctrl-Z, is not added to the program's clock.
const MAX_TIME_STEP: Duration = Duration::from_millis(250);
/// rustyline has installed its signal handler by this long after a request.
const MIN_TIME_BEFORE_INTERRUPT: Duration = Duration::from_millis(100);

/// rustyline's read has no timeout, so it runs on its own thread. After SIGTERM the
/// interpreter's thread stops waiting for it, and closes the program's files.
pub struct Editor {
    requests: Sender<LineRequest>,
    lines: Receiver<rustyline::Result<String>>,
    thread: JoinHandle<()>,
    /// Whether the program's clock, sound and video go on while a line is typed.
    advances_time: bool,
}

struct LineRequest {
    prompt: &'static str,
    names: Vec<String>,
    current_directory: Option<PathBuf>,
}

#[derive(Helper, Hinter, Validator)]
struct EditorHelper {
    /// Supplies the keywords for highlighting.
    empty_program: Program,
    /// The current program's variables and routines.
    names: Vec<String>,
    /// The host path of the card's current directory.
    current_directory: Option<PathBuf>,
}

impl Editor {
    pub fn new(advances_time: bool) -> Result<Self> {
        let (requests, request_receiver) = mpsc::channel();
        let (line_sender, lines) = mpsc::channel();
        let serve = move || {
            if let Err(error) = serve_line_requests(request_receiver, line_sender) {
                output::print_message(&format!("cannot use the terminal: {error}"));
            }
        };
        let thread =
            std::thread::Builder::new().spawn(serve).context("cannot start the line editor")?;
        Ok(Self { requests, lines, thread, advances_time })
    }

    /// Returns a line, or `Interrupted` for Ctrl-C or a restart request, and `Success` for Ctrl-D or termination.
    pub fn read_line(
        &mut self,
        prompt: &'static str,
        interpreter: &mut StoppedProgram,
    ) -> Result<Vec<u8>, ExitStatus> {
        if signals::is_restart_requested() {
            return Err(ExitStatus::Interrupted);
        }
        let names = completion::collect_names(interpreter);
        let card = interpreter.card();
        let current_directory = card.resolve_path(&card.current_dir()).ok();
        if !signals::is_terminating() {
            // If the thread has ended, `lines` is disconnected too.
            let _ = self.requests.send(LineRequest { prompt, names, current_directory });
        }
        let requested_at = Instant::now();
        let (mut polled_at, mut was_interrupted) = (requested_at, false);
        while !signals::is_terminating() {
            let received = self.lines.recv_timeout(POLL_INTERVAL);
            let previous_poll = std::mem::replace(&mut polled_at, Instant::now());
            if self.advances_time {
                let elapsed = (polled_at - previous_poll).min(MAX_TIME_STEP);
                interpreter.advance_time(Time(elapsed.as_nanos() as i64));
            }
            if was_interrupted {
                // If rustyline was not reading, the signal would break the restarted program.
                signals::take_event();
            }
            match received {
                Ok(Ok(line)) => return Ok(line.into_bytes()),
                Ok(Err(ReadlineError::Interrupted)) => return Err(ExitStatus::Interrupted),
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if signals::is_restart_requested()
                && polled_at - requested_at >= MIN_TIME_BEFORE_INTERRUPT
                && !std::mem::replace(&mut was_interrupted, true)
            {
                signals::interrupt_thread(&self.thread);
            }
        }
        Err(ExitStatus::Success)
    }
}

fn serve_line_requests(
    requests: Receiver<LineRequest>,
    lines: Sender<rustyline::Result<String>>,
) -> rustyline::Result<()> {
    let has_colour = anstream::stdout().current_choice() != anstream::ColorChoice::Never;
    let config = Config::builder()
        .auto_add_history(true)
        .max_history_size(MAX_HISTORY_LINES)?
        .completion_type(CompletionType::List)
        .color_mode(if has_colour { ColorMode::Enabled } else { ColorMode::Disabled })
        .build();
    let mut editor = rustyline::Editor::<EditorHelper, FileHistory>::with_config(config)?;
    let history_path = dirs::state_dir()
        .or_else(dirs::data_local_dir)
        .map(|directory| directory.join("mmbasic"))
        .filter(|directory| std::fs::create_dir_all(directory).is_ok())
        .map(|directory| directory.join("history"));
    // The history file is optional, so errors in reading and writing it are ignored.
    let _ = history_path.as_ref().map(|path| editor.load_history(path));
    for LineRequest { prompt, names, current_directory } in requests {
        let empty_program = Program::empty(builtins::keyword_table());
        editor.set_helper(Some(EditorHelper { empty_program, names, current_directory }));
        let line = terminal::with_saved_mode(|| editor.readline(prompt));
        let _ = history_path.as_ref().map(|path| editor.append_history(path));
        let _ = lines.send(line);
    }
    Ok(())
}

impl EditorHelper {
    /// Returns the entries of `directory`, a path on the card, with `/` after each directory.
    fn list_directory(&self, directory: &str) -> Vec<String> {
        let entries = self
            .current_directory
            .iter()
            .flat_map(|base| base.join(directory).read_dir())
            .flatten();
        let to_name = |entry: std::fs::DirEntry| {
            let slash = if entry.path().is_dir() { "/" } else { "" };
            Some(entry.file_name().into_string().ok()? + slash)
        };
        entries.flatten().filter_map(to_name).collect()
    }
}

impl Completer for EditorHelper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let list_directory = |directory: &str| self.list_directory(directory);
        Ok(completion::complete(&line[..cursor], &self.names, list_directory))
    }
}

impl Highlighter for EditorHelper {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        // A paste can hold several lines.
        let lines = line
            .split('\n')
            .map(|line| highlight::highlight_line(&self.empty_program, line.as_bytes()));
        lines.collect::<Vec<_>>().join("\n").into()
    }

    fn highlight_char(&self, _line: &str, _cursor: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
