//! The prompt as the debugger's client.
//!
//! The debugged program has a machine of its own. At a stop the host is handed to the prompt's
//! machine, so typing and output touch neither the program's screen nor its clock.

use std::cell::RefCell;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::input::{Event, KeyScript};
use mmbasic_interp::{Interpreter, RunOutcome, Settings, StoppedProgram};
use mmbasic_syntax::Program;

use super::{Frontend, Repl, Transition, unload_program};
use crate::debugger::{
    Client, Console, Ending, Launch, MutedHost, Reply, Resume, StopReason, Target, run_debugger,
};
use crate::prompt::Command;
use crate::replay::Replay;
use crate::text::to_printable;

struct PromptClient<F> {
    repl: Rc<Repl<F>>,
    /// The prompt's own machine.
    interpreter: Interpreter,
    /// Whether a log message has been printed since the last stop.
    has_unseen_log: bool,
}

fn swap_hosts(first: &mut StoppedProgram, second: &mut StoppedProgram) {
    let host = first.replace_host(Box::new(MutedHost));
    first.replace_host(second.replace_host(host));
}

impl<F: Frontend + 'static> Repl<F> {
    /// Debugs the current file until it ends, or until the user leaves the debugger.
    pub(super) fn debug_file(
        self: &Rc<Self>,
        interpreter: &mut Interpreter,
        command_line: &[u8],
        stops_on_entry: bool,
    ) {
        unload_program(interpreter);
        let Some(program) = self.load_current_file(interpreter) else { return };
        let launch =
            create_launch::<F>(&mut interpreter.stopped(), program, command_line, stops_on_entry);
        let card = interpreter.stopped().card().clone();
        let placeholder = Interpreter::new(
            mmbasic_builtins::table(),
            Settings::default(),
            card,
            Box::new(MutedHost),
        );
        let mut host = interpreter.stopped().replace_host(Box::new(MutedHost));
        release_keys(&mut interpreter.stopped());
        let client = Rc::new(RefCell::new(PromptClient {
            repl: Rc::clone(self),
            interpreter: std::mem::replace(interpreter, placeholder),
            has_unseen_log: false,
        }));
        let mut breakpoints = self.breakpoints.take();
        let ending = run_debugger(launch, &mut breakpoints, &mut host, client.clone());
        self.breakpoints.replace(breakpoints);
        std::mem::swap(interpreter, &mut client.borrow_mut().interpreter);
        interpreter.stopped().replace_host(host);

        unload_program(interpreter);
        let stopped = &mut interpreter.stopped();
        self.frontend.borrow_mut().end_program(stopped);
        match ending {
            Ok(Ending::Ended(outcome)) => self.finish_run(stopped, &outcome),
            Ok(Ending::Restart) => {
                let command_line = command_line.to_vec();
                self.pending_transition
                    .replace(Some(Transition::Debug { command_line, stops_on_entry }));
            }
            Ok(Ending::Quit) => {}
            Err(message) => self.frontend.borrow_mut().print_error(stopped, &message),
        }
    }
}

fn create_launch<F: Frontend>(
    prompt: &mut StoppedProgram,
    program: Program,
    command_line: &[u8],
    stops_on_entry: bool,
) -> Launch {
    let (now, settings) = (prompt.now(), prompt.settings());
    let mut replay =
        Replay { command_line: command_line.into(), ..Replay::from_settings(settings) };
    replay.start_date += now.seconds() as i64;
    Launch {
        program: Rc::new(program),
        card: prompt.card().clone(),
        replay,
        // On the screen, a key script types the debugger's commands.
        keys: if F::IS_ON_SCREEN { KeyScript::default() } else { settings.keys.clone() },
        stop_after: settings.stop_after,
        opens_window: F::IS_ON_SCREEN,
        keeps_directory: F::KEEPS_DIRECTORY,
        stops_on_entry,
        ends_with_replay: false,
    }
}

/// The releases of the keys that are held will go to the other machine.
fn release_keys(stopped: &mut StoppedProgram) {
    stopped.apply_input(Event::ReleaseAll);
}

impl<F: Frontend> PromptClient<F> {
    /// Reads and executes lines until one resumes the program.
    fn run_commands(&mut self, target: &mut Target, reason: &StopReason) -> Resume {
        let (repl, prompt) = (&*self.repl, &mut self.interpreter.stopped());
        let mut console = Console::default();
        let mut screen = target.program.needs_window().then(|| target.program.screen());
        repl.finish_run(prompt, &RunOutcome::Finished);
        screen
            .iter_mut()
            .filter(|_| !F::IS_ON_SCREEN)
            .for_each(|frame| prompt.present_frame(frame));
        repl.frontend.borrow_mut().print(prompt, &console.describe_stop(target, reason));
        let transition = loop {
            let line = match repl.read_statement(prompt, "debug> ") {
                Ok(line) => line,
                Err(transition) => break transition,
            };
            let is_debugger_line = match Command::parse(&line) {
                Some(Command::Debug { .. }) => {
                    target.program.program().find_routine("DEBUG").is_some()
                }
                command => matches!(command, Some(Command::Continue | Command::Help([]))),
            };
            let reply =
                match (!is_debugger_line).then(|| repl.execute_command(prompt, &line)).flatten() {
                    Some(Ok(Some(transition))) => break transition,
                    Some(Ok(None)) => continue,
                    Some(Err(message)) => Err(message),
                    None => {
                        // A statement's output goes to the host.
                        swap_hosts(prompt, target.program);
                        let reply = console.execute(target, &String::from_utf8_lossy(&line));
                        swap_hosts(prompt, target.program);
                        reply
                    }
                };
            let frontend = &mut *repl.frontend.borrow_mut();
            match reply {
                Ok(Reply::Changed) => {}
                Ok(Reply::Resume(resume)) => return resume,
                Ok(Reply::Text(text)) => frontend.print(prompt, &text),
                Ok(Reply::Value(item)) => frontend.print(prompt, &(item.value + "\n")),
                Ok(Reply::Image(mut frame)) => {
                    prompt.present_frame(&mut frame);
                    if F::IS_ON_SCREEN {
                        prompt.wait_for_key(Time::NEVER);
                    }
                }
                Err(message) => frontend.print_error(prompt, &to_printable(&message)),
            }
        };
        repl.pending_transition.replace(Some(transition));
        Resume::Quit
    }
}

impl<F: Frontend> Client for PromptClient<F> {
    fn handle_stop(&mut self, target: &mut Target, reason: &StopReason) -> Resume {
        swap_hosts(&mut self.interpreter.stopped(), target.program);
        self.has_unseen_log = false;
        let resume = self.run_commands(target, reason);
        let prompt = &mut self.interpreter.stopped();
        if resume != Resume::Quit {
            self.repl.frontend.borrow_mut().begin_run(prompt);
        }
        if F::IS_ON_SCREEN {
            release_keys(prompt);
            release_keys(target.program);
        }
        swap_hosts(prompt, target.program);
        resume
    }

    fn log(&mut self, program: &mut StoppedProgram, line: &str) {
        self.has_unseen_log = true;
        let prompt = &mut self.interpreter.stopped();
        swap_hosts(prompt, program);
        self.repl.frontend.borrow_mut().print(prompt, &(to_printable(line) + "\n"));
        swap_hosts(prompt, program);
    }

    /// As on a board, the prompt continues on the screen that the program has left.
    fn handle_exit(&mut self, program: &mut StoppedProgram) {
        if F::IS_ON_SCREEN && !self.has_unseen_log {
            let prompt = &mut self.interpreter.stopped();
            std::mem::swap(&mut prompt.machine_mut().video, &mut program.machine_mut().video);
        }
    }
}
