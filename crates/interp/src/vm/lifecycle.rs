//! Starting, chaining and ending programs, and executing lines typed at the prompt.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::Program;

use super::{Interrupts, LiteralParameters, OnError, ProgramState, Vm};
use crate::error::{RunOutcome, UncaughtError, UnwindReason, format_firmware_line};
use crate::variables::Structures;

impl Vm {
    /// Restarts with `program`, whose directory becomes the current one.
    pub(crate) fn start(&mut self, program: Rc<Program>, command_line: &[u8]) {
        let directory = program.files().first().and_then(|main| main.path.parent());
        // The parent of a bare file name is the empty path, which is not a valid directory.
        let directory = directory.map(|directory| std::path::Path::new(".").join(directory));
        if let Some(directory) =
            directory.and_then(|directory| self.machine.card.find_name(&directory))
        {
            // A program outside the card starts in the card's current directory.
            let _ = self.machine.card.change_dir(&directory);
        }
        self.restart(program, command_line.to_vec());
    }

    /// Resets everything that RUN does, and prepares `program`.
    pub(crate) fn restart(&mut self, program: Rc<Program>, command_line: Vec<u8>) {
        let startup_error = self.end_program().err();
        self.host.begin_program(&program);
        self.program = ProgramState::new(program, command_line);
        self.program.startup_error = startup_error;
        self.current_statement = self.program.code_cache.first_statement();
        self.record_start();
        self.machine.reset();
        self.binder.prepare_program(self);
        if let Err(error) = self.load_definitions() {
            self.program.startup_error = Some(error);
        }
    }

    fn load_definitions(&mut self) -> Result<(), BasicError> {
        let program = self.program.code_cache.program.clone();
        for routine in program.routines() {
            if let Some(code) = routine.machine_code() {
                self.program.machine_code.load(
                    &routine.name,
                    &code.words,
                    &mut self.machine.ram,
                )?;
            }
        }
        self.clear_csub_hooks();
        for (number, bytes) in program.fonts() {
            self.machine.video.define_font((*number).into(), bytes)?;
        }
        self.lay_out_structures()
    }

    /// Lays out the TYPE blocks. Their sizes depend on OPTION BASE, but are frozen by their first
    /// use.
    pub(crate) fn lay_out_structures(&mut self) -> Result<(), BasicError> {
        if !self.program.structures.is_in_use() {
            self.program.structures = Structures::new(
                self.program.code_cache.program.structures(),
                self.program.options.base,
            )?;
        }
        Ok(())
    }

    /// Stops sound and interrupts and closes the files, as END does.
    fn end_program(&mut self) -> Result<(), BasicError> {
        self.mixer().stop();
        self.machine.input.reset();
        self.program.interrupts = Interrupts::default();
        self.program.loops.drop_from(0);
        self.program.errors.on_error = OnError::Abort;
        self.machine.files.close_all()
    }

    /// Executes the program from its first statement, and then any program that it chains to.
    pub(crate) fn run(&mut self) -> RunOutcome {
        loop {
            let unwind_reason = match self.program.startup_error.take() {
                Some(error) => UnwindReason::Exit(fail_without_location(&error)),
                None => self.run_from(self.program.code_cache.first_statement()),
            };
            match self.run_end_command(unwind_reason) {
                UnwindReason::Run { program, command_line } => self.chain_to(program, command_line),
                UnwindReason::Exit(outcome) => {
                    return match (self.end_program(), outcome) {
                        (Err(error), outcome) if !matches!(outcome, RunOutcome::Failed(_)) => {
                            fail_without_location(&error)
                        }
                        (_, outcome) => outcome,
                    };
                }
            }
        }
    }

    /// If `END command$` caused `unwind_reason`, ends the program and executes that command as a
    /// line typed at the prompt. Returns the reason for the last unwind.
    fn run_end_command(&mut self, unwind_reason: UnwindReason) -> UnwindReason {
        let Some(command) = self.program.end_command.take() else { return unwind_reason };
        match self.end_program() {
            Ok(()) => self.run_line(&command),
            Err(error) => UnwindReason::Exit(fail_without_location(&error)),
        }
    }

    fn chain_to(&mut self, program: Option<Rc<Program>>, command_line: Vec<u8>) {
        // Without this charge, a program that only executes RUN would never advance the clock.
        self.charge_keyword(self.current_statement, "RUN", crate::cost::PROGRAM_LOAD, 1);
        self.restart(
            program.unwrap_or_else(|| self.program.code_cache.program.clone()),
            command_line,
        );
    }

    /// Executes `line` in the scope where the program stopped. An END in it leaves no command.
    fn run_line(&mut self, line: &[u8]) -> UnwindReason {
        let unit = match self.program.code_cache.program.load_fragment(line) {
            Ok(unit) => unit,
            Err(error) => return UnwindReason::Exit(RunOutcome::Failed(error.into())),
        };
        let context_statement = self
            .program
            .code_cache
            .stopped_at
            .unwrap_or_else(|| self.program.code_cache.first_statement());
        let first = self.program.code_cache.add_dynamic_unit(
            context_statement,
            None,
            line,
            unit,
            LiteralParameters::none(line),
            self.program.loops.statements(),
        );
        let first = self.program.code_cache.get_in_same_scope(context_statement, first);
        let was_at_prompt = std::mem::replace(&mut self.at_prompt, true);
        let unwind_reason = self.run_from(first);
        self.at_prompt = was_at_prompt;
        self.program.end_command = None;
        unwind_reason
    }

    /// Executes a `line` typed at the prompt, in the scope where the program stopped. RUN is an
    /// error unless `may_restart`, which requires that no handler is running.
    pub(crate) fn execute_line(&mut self, line: &[u8], may_restart: bool) -> RunOutcome {
        match self.run_line(line) {
            UnwindReason::Run { program, command_line } if may_restart => {
                self.chain_to(program, command_line);
                self.run()
            }
            UnwindReason::Run { .. } => {
                fail_without_location(&BasicError::new("Invalid while a program is stopped"))
            }
            UnwindReason::Exit(outcome) => self
                .machine
                .files
                .flush_all()
                .map_or_else(|error| fail_without_location(&error), |()| outcome),
        }
    }
}

pub(super) fn fail_without_location(error: &BasicError) -> RunOutcome {
    RunOutcome::Failed(UncaughtError {
        firmware_line: format_firmware_line(None, error.message()),
        hint: error.hint().map(String::from),
        location: None,
        backtrace: Vec::new(),
    })
}
