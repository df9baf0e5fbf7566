//! The API for front ends.
//!
//! Restarting drops every statement handler, so it needs `&mut Interpreter`, which proves that
//! none is running. A stop handler runs inside one, and gets only a [`StoppedProgram`].

pub mod debugging;

use std::rc::Rc;

use mmbasic_cmm2::card::SdCard;
use mmbasic_cmm2::video::Frame;
use mmbasic_cmm2::{Board, Machine, Time};
use mmbasic_syntax::Program;
use mmbasic_syntax::ast::Type;

use crate::bind::builtin::BuiltinTable;
use crate::bind::estimate::{self, StatementCost};
use crate::error::{ResumeAction, RunOutcome};
use crate::host::{Host, Settings};
use crate::input_log::InputLog;
use crate::profile::{Profile, ProfileOptions};
use crate::vm::{BuiltinState, KeyWait, Vm};

/// A Colour Maximite 2 running MMBasic.
pub struct Interpreter(Box<Vm>);

impl Interpreter {
    /// Programs must be loaded with the keyword table of `builtins`.
    pub fn new(
        builtins: &'static BuiltinTable,
        settings: Settings,
        card: SdCard,
        host: Box<dyn Host>,
    ) -> Self {
        Self(Box::new(Vm::new(builtins, settings, card, host)))
    }

    /// Resets the machine as RUN does, and makes `program` the one that `run` executes.
    pub fn start(&mut self, program: impl Into<Rc<Program>>, command_line: &[u8]) {
        self.0.start(program.into(), command_line);
    }

    /// Executes the program from its first statement, and then any program that it chains to.
    pub fn run(&mut self) -> RunOutcome {
        self.0.run()
    }

    /// Has `handler` called at an uncaught error or a break, while calls and locals are still live.
    ///
    /// ```compile_fail,E0599
    /// # fn attach(interpreter: &mut mmbasic_interp::Interpreter) {
    /// interpreter.on_stop(|stopped, _| {
    ///     stopped.run(); // A stop handler cannot restart the program.
    ///     unreachable!()
    /// });
    /// # }
    /// ```
    pub fn on_stop(
        &mut self,
        handler: impl Fn(&mut StoppedProgram, &RunOutcome) -> ResumeAction + 'static,
    ) {
        self.0.stop_handler = Some(Rc::new(move |vm, outcome| {
            handler(&mut StoppedProgram { vm, may_restart: false }, outcome)
        }));
    }

    /// Returns the static cost of each statement of `program` that `is_requested`, without executing
    /// any. `default_type` is its OPTION DEFAULT. A run needs a new `start` afterwards.
    pub fn estimate_costs(
        &mut self,
        program: Rc<Program>,
        default_type: Option<Type>,
        is_requested: &dyn Fn(usize) -> bool,
    ) -> Vec<StatementCost> {
        self.0.restart(program, Vec::new());
        self.0.program.options.default_type = default_type;
        estimate::estimate_costs(&mut self.0, is_requested)
    }

    /// Returns a view of the program before or after its run.
    pub fn stopped(&mut self) -> StoppedProgram<'_> {
        StoppedProgram { vm: &mut self.0, may_restart: true }
    }

    /// Profiles the next run with `options`, or not at all if that is `None`.
    pub fn configure_profiler(&mut self, options: Option<ProfileOptions>) {
        let settings = &mut self.0.settings;
        (settings.profile, settings.profile_options) =
            (options.is_some(), options.unwrap_or_default());
    }

    /// Returns the profile of everything run since the last call, if `Settings::profile` is set.
    pub fn take_profile(&mut self) -> Option<Profile> {
        let vm = &mut *self.0;
        let recorder = vm.profiler.recorder.take()?;
        // Counters are flushed as their handlers are invalidated and freed. None is running.
        vm.program.code_cache.invalidate_all();
        vm.program.code_cache.free_retired_handlers(0);
        vm.profiler.cost_totals = None;
        let builtins = BuiltinTable::from_vm(vm);
        Some(recorder.into_profile(vm.read_checkpoint(), &|id| builtins.get_profile_name(id)))
    }

    /// The time on the program's clock.
    pub fn now(&mut self) -> Time {
        self.stopped().now()
    }

    pub fn screen(&mut self) -> Frame {
        self.stopped().screen()
    }
}

/// A program that is not executing: it has not started, has ended, or is in a stop handler.
pub struct StoppedProgram<'a> {
    vm: &'a mut Vm,
    /// Whether the view borrows the whole [`Interpreter`], so that no handler is running.
    may_restart: bool,
}

impl StoppedProgram<'_> {
    /// Executes a line typed at the prompt, in the scope where the program stopped. In a stop
    /// handler, RUN is an error.
    pub fn execute_line(&mut self, line: &[u8]) -> RunOutcome {
        self.vm.execute_line(line, self.may_restart)
    }

    pub fn program(&self) -> &Program {
        &self.vm.program.code_cache.program
    }

    pub fn card(&self) -> &SdCard {
        &self.vm.machine.card
    }

    /// Mounts `card` as drive `A:`, and returns the previous card. Open files stay open.
    pub fn replace_card(&mut self, card: SdCard) -> SdCard {
        std::mem::replace(&mut self.vm.machine.card, card)
    }

    /// The names of the variables that a line given to `execute_line` can see.
    pub fn variable_names(&self) -> Vec<String> {
        let code = &self.vm.program.code_cache;
        let locals = code.stopped_at.iter().flat_map(|at| code.info(at).scope.visible_locals());
        let names = locals.map(|(name, _)| name).chain(self.vm.program.globals.names().cloned());
        // The mangled name of a STATIC contains a space.
        names.filter(|name| !name.contains(' ')).map(|name| name.to_string()).collect()
    }

    /// The time on the program's clock.
    pub fn now(&mut self) -> Time {
        self.vm.now()
    }

    pub fn input_log(&mut self) -> Option<&mut InputLog> {
        self.vm.settings.input_log.as_mut()
    }

    /// Lets `elapsed` pass, with sound and video, while the front end waits for its own input.
    pub fn advance_time(&mut self, elapsed: Time) {
        self.vm.advance_while_stopped(elapsed);
    }

    /// Whether the program has done anything that needs the window.
    pub fn needs_window(&self) -> bool {
        self.vm.needs_window()
    }

    pub fn screen(&mut self) -> Frame {
        let mut frame = Frame::default();
        self.vm.machine.video.scan_out(&mut frame);
        frame
    }

    pub fn board(&self) -> Board {
        self.vm.settings.board
    }

    /// The hardware, for a tool that draws on the emulated screen or plays sound.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.vm.machine
    }

    /// The builtins' state that outlasts RUN.
    pub fn builtin_state_mut(&mut self) -> &mut BuiltinState {
        &mut self.vm.builtin_state
    }

    /// Shows the emulated screen, as a program's first drawing command does.
    pub fn open_window(&mut self) {
        self.vm.open_window();
    }

    /// Waits for a key until `deadline`, while the clock, the video and the sound go on. No
    /// interrupt handler runs, and the break key is returned like any other.
    pub fn wait_for_key(&mut self, deadline: Time) -> KeyWait {
        self.vm.wait_at_prompt(deadline)
    }

    /// Whether `wait_for_key` would return a key at once.
    pub fn has_key(&mut self) -> bool {
        self.vm.read_at_prompt(Vm::has_key)
    }

    /// Ends the console's line, unless nothing has been printed on it.
    pub fn end_line(&mut self) {
        if self.column() > 0 && self.vm.print(b"\r\n").is_err() {
            self.vm.cancel_unwind();
        }
    }

    /// Writes `bytes` to the serial console alone. The next poll of the host reports a failure.
    pub fn write_serial(&mut self, bytes: &[u8]) {
        let _ = self.vm.host.write_console(bytes);
    }

    /// Sets whether PRINT writes to the screen, as OPTION CONSOLE does. Returns the previous value.
    pub fn replace_screen_output(&mut self, is_enabled: bool) -> bool {
        std::mem::replace(&mut self.vm.program.options.to_screen, is_enabled)
    }

    /// The console's column, 0 at the start of a line.
    pub fn column(&self) -> u32 {
        self.vm.column()
    }
}
