//! What the machine does: plays the packed game, or is the whole computer.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use anstream::adapter::strip_str;
use mmbasic_cmm2::card::SdCard;
use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::{Interpreter, RunOutcome, Settings};
use mmbasic_syntax::{LoadError, Program};
use mmbasic_tools::error_report::{render_load_error, render_uncaught_error};
use mmbasic_tools::profile::{Report, html};
use mmbasic_tools::shell::{Shell, Start};
use mmbasic_vfs::FileSystem;

use crate::card::Card;
use crate::connection::{Connection, IDLE_INTERVAL, Task, post_notice};
use crate::host::Browser;
use crate::protocol::{Notification, StartOptions};
use crate::worker;

pub struct Session {
    options: StartOptions,
    connection: Rc<RefCell<Connection>>,
    file_system: Rc<dyn FileSystem>,
    /// The clock's reading at `options.local_seconds`.
    started_at: Time,
}

impl Session {
    pub fn new(options: StartOptions, card: Card) -> Self {
        let file_system = card.file_system.clone();
        let connection = Rc::new(Connection::new(card, options.headless.is_some()).into());
        Self { options, connection, file_system, started_at: worker::read_clock() }
    }

    pub fn run(&self) -> ! {
        match &self.options.settings.program {
            Some(name) => self.play_game(&self.file_system.root().join(name)),
            None => self.run_computer(),
        }
    }

    /// Runs the program at `path` once. Afterwards the page can still ask for its files.
    fn play_game(&self, path: &Path) -> ! {
        let root = self.file_system.root();
        let report = match self.run_program(&mut self.create_interpreter(false), path) {
            Ok(RunOutcome::Failed(failure)) => Some(render_uncaught_error(&failure, root)),
            Ok(_) => None,
            Err(error) => Some(render_load_error(&error, root)),
        };
        let connection = &mut *self.connection.borrow_mut();
        connection.post_changes();
        let error = report.map(|report| strip_str(&report).to_string());
        worker::post(&Notification::Ended { error }, &[]);
        loop {
            connection.exchange_messages(IDLE_INTERVAL);
            connection.discard_events();
        }
    }

    fn run_computer(&self) -> ! {
        let opens_file_manager = self.options.settings.opens_file_manager;
        let mut start = if opens_file_manager { Start::FileManager } else { Start::Prompt };
        let mut interpreter = self.create_interpreter(false);
        loop {
            Shell::new(start).run(&mut interpreter);
            // Each task gets a new machine, and only one holds its memory at a time.
            drop(interpreter);
            let task = self.connection.borrow_mut().next_task.take();
            if let Some(Task::Profile(path)) = &task {
                self.profile_program(path);
            }
            interpreter = self.create_interpreter(false);
            start = match task {
                Some(Task::Open(path)) => self.prepare_start(&mut interpreter, &path),
                Some(Task::Profile(path)) => Start::Select(path),
                None => Start::Prompt,
            };
        }
    }

    /// Returns how the shell runs the program, or shows the directory, at `path`.
    fn prepare_start(&self, interpreter: &mut Interpreter, path: &Path) -> Start {
        let mut stopped = interpreter.stopped();
        let card = &mut stopped.machine_mut().card;
        let name = card.find_name(path).unwrap_or_default();
        match card.change_dir(&name) {
            Ok(()) => Start::FileManager,
            Err(_) => Start::Program { name, command_line: Vec::new() },
        }
    }

    /// Runs the program at `path` on a machine of its own until it stops, and posts the report.
    fn profile_program(&self, path: &Path) {
        self.connection.borrow_mut().is_profiling = true;
        let mut interpreter = self.create_interpreter(true);
        match (self.run_program(&mut interpreter, path), interpreter.take_profile()) {
            (Ok(outcome), Some(profile)) => {
                let root = self.file_system.root();
                let page = html::render(&Report::new(profile, outcome, self.board(), path, root));
                let name =
                    format!("{} profile.html", path.file_stem().unwrap_or_default().display());
                worker::post(&Notification::Profile { name }, page.as_bytes());
            }
            (Err(error), _) => post_notice(error.message),
            (Ok(_), None) => {}
        }
        self.connection.borrow_mut().is_profiling = false;
    }

    fn run_program(
        &self,
        interpreter: &mut Interpreter,
        path: &Path,
    ) -> Result<RunOutcome, LoadError> {
        let program = Program::load(&*self.file_system, path, mmbasic_builtins::keyword_table());
        let outcome = program.map(|program| {
            interpreter.start(program, self.options.settings.command_line.as_bytes());
            // A page shows the screen even if the program only prints.
            if self.options.headless.is_none() {
                interpreter.stopped().open_window();
            }
            interpreter.run()
        });
        self.connection.borrow_mut().post_frame(&interpreter.screen());
        outcome
    }

    fn create_interpreter(&self, profile: bool) -> Interpreter {
        let StartOptions { seed, local_seconds, ref headless, .. } = self.options;
        let elapsed = worker::read_clock() - self.started_at;
        let mut settings = Settings {
            board: self.board(),
            seed,
            start_date: local_seconds + elapsed.seconds() as i64,
            profile,
            ..Settings::default()
        };
        if let Some(headless) = headless {
            settings.keys = headless.keys.parse().expect("the key script is valid");
            settings.stop_after = headless.stop_after_seconds.map(Time::from_seconds);
        }
        self.connection.borrow_mut().attach_devices();
        let (card, host) =
            (SdCard::new(self.file_system.clone()), Browser(self.connection.clone()));
        Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(host))
    }

    fn board(&self) -> Board {
        if self.options.settings.is_first_generation { Board::G1 } else { Board::G2 }
    }
}
