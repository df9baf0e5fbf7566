//! The debugger's API: the hook, and inspection of a [`StoppedProgram`].
//!
//! A `frame_index` counts active calls from the innermost, which is 0. An index beyond the main
//! program's also selects the main program, in which only globals are visible.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::input::Event;
use mmbasic_cmm2::video::Frame;
use mmbasic_syntax::Program;
use mmbasic_syntax::ast::Expr;

use super::{Interpreter, StoppedProgram};
use crate::bind::inspection::{Evaluation, evaluate_in_scope};
use crate::error::{ResumeAction, RunOutcome};
use crate::host::{Host, Settings};
use crate::variables::{Array, Member, Slot, Storage, Symbol, Variable};
use crate::vm::{DebugEvent, FrameKind, Local, StatementRef};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    Main,
    /// A SUB or FUNCTION.
    Routine,
    Gosub,
    Interrupt,
}

/// An active call.
#[derive(Clone, Debug)]
pub struct StackFrame {
    pub kind: CallKind,
    /// The name of the routine or label. Empty for the main program.
    pub name: Rc<str>,
    /// As `StatementEntry::depth`.
    pub depth: u8,
    /// The index of the statement that the call is at, unless that is the end of the program.
    pub statement: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct NamedVariable {
    /// In upper case, without a suffix.
    pub name: Rc<str>,
    pub variable: Variable,
    pub is_constant: bool,
    /// Whether the name is valid without a suffix, whatever OPTION DEFAULT says.
    pub has_explicit_type: bool,
}

impl NamedVariable {
    /// Returns `None` for a by-reference parameter whose argument has been erased.
    fn new(name: &Rc<str>, symbol: &Symbol) -> Option<Self> {
        let Symbol { value_type, is_constant, has_explicit_type, .. } = *symbol;
        let to_scalar = |bytes| Variable::Scalar(Slot::new(value_type, bytes));
        let variable = match &symbol.storage {
            Storage::Fixed(bytes) => to_scalar(bytes),
            Storage::NumberPointer(pointer) => {
                to_scalar(mmbasic_cmm2::memory::as_bytes(pointer.elements_1d.get().get(..1)?))
            }
            Storage::BytesPointer(pointer) => to_scalar(pointer.get()),
            Storage::Array(descriptor) => Variable::Array(Array { value_type, ..descriptor.get() }),
        };
        Some(Self { name: name.clone(), variable, is_constant, has_explicit_type })
    }
}

impl Interpreter {
    /// Has `hook` called at each [`DebugEvent`]. If it returns `Abort`, the run ends with
    /// `RunOutcome::Quit`. Requires the `cmm2` clock.
    pub fn set_debug_hook(
        &mut self,
        mut hook: impl FnMut(&mut StoppedProgram, DebugEvent) -> ResumeAction + 'static,
    ) {
        self.0.debug_hook = Some(Box::new(move |vm, event| {
            hook(&mut StoppedProgram { vm, may_restart: false }, event)
        }));
    }
}

impl StoppedProgram<'_> {
    /// The statement that each active call is at, from the innermost.
    fn active_statements(&self) -> impl Iterator<Item = StatementRef> {
        let code = &self.vm.program.code_cache;
        let current = code.stopped_at.unwrap_or(code.first_statement());
        std::iter::once(current).chain(code.active_frames(current).map(|frame| frame.caller()))
    }

    fn find_frame_statement(&self, frame_index: usize) -> StatementRef {
        let first = self.vm.program.code_cache.first_statement();
        self.active_statements().nth(frame_index).unwrap_or(first)
    }

    /// The running program, which RUN can replace.
    #[inline]
    pub fn shared_program(&self) -> &Rc<Program> {
        self.vm.program.source()
    }

    /// Returns the active calls, from the innermost to the main program.
    pub fn collect_stack_frames(&self) -> Vec<StackFrame> {
        let code = &self.vm.program.code_cache;
        let describe = |statement| {
            let (address, frame) =
                (code.info(statement).address, &code.info(statement).scope.frame);
            let kind = match frame.kind {
                FrameKind::Main => CallKind::Main,
                FrameKind::Interrupt => CallKind::Interrupt,
                FrameKind::Sub if code.program.find_routine(&frame.name).is_none() => {
                    CallKind::Gosub
                }
                FrameKind::Sub | FrameKind::Function => CallKind::Routine,
            };
            let statement = code.find_origin(address);
            StackFrame { kind, name: frame.name.clone(), depth: frame.depth, statement }
        };
        self.active_statements().map(describe).collect()
    }

    /// Returns the parameters, locals and statics of a call, in the order of their declaration.
    pub fn collect_locals(&self, frame_index: usize) -> Vec<NamedVariable> {
        let program = &self.vm.program;
        let scope = &program.code_cache.info(self.find_frame_statement(frame_index)).scope;
        let describe = |(name, local): (Rc<str>, Local)| match &local {
            Local::Own(symbol) => NamedVariable::new(&name, symbol),
            Local::Static(mangled_name) => {
                NamedVariable::new(&name, program.globals.get(mangled_name)?)
            }
        };
        let mut locals: Vec<_> = scope.visible_locals().filter_map(describe).collect();
        locals.reverse();
        locals
    }

    /// Returns the global variables and constants, sorted by name.
    pub fn collect_globals(&self) -> Vec<NamedVariable> {
        let globals = &self.vm.program.globals;
        // The mangled name of a STATIC contains a space.
        let mut names: Vec<_> = globals.names().filter(|name| !name.contains(' ')).collect();
        names.sort();
        names.into_iter().filter_map(|name| NamedVariable::new(name, globals.get(name)?)).collect()
    }

    /// The members of the structure type `type_index`, an index into `Program::structures`.
    pub fn structure_members(&self, type_index: u16) -> &[Rc<Member>] {
        self.vm.program.structures.members(type_index)
    }

    /// Evaluates `expr` in the scope of a call. It creates no variable, takes no time and leaves RND
    /// unchanged. Any other side effect of a function in `expr` does occur, and a FUNCTION may be
    /// called only with a `frame_index` of 0.
    pub fn evaluate(&mut self, frame_index: usize, expr: &Expr) -> Result<Evaluation, BasicError> {
        let (statement, random) = (self.find_frame_statement(frame_index), self.vm.random.clone());
        let result = self.vm.run_off_clock(|vm| {
            vm.run_without_polling(|vm| evaluate_in_scope(vm, statement, expr))
        });
        self.vm.random = random;
        result
    }

    /// As `execute_line`, but takes no time and reads no input.
    pub fn execute_off_clock(&mut self, line: &[u8]) -> RunOutcome {
        let outcome = self.vm.run_off_clock(|vm| vm.execute_line(line, false));
        // The line may have armed a timer.
        self.vm.request_safepoint();
        outcome
    }

    /// Connects the machine to `host`, and returns the previous one.
    pub fn replace_host(&mut self, host: Box<dyn Host>) -> Box<dyn Host> {
        std::mem::replace(&mut self.vm.host, host)
    }

    /// Makes the host display `frame` until `refresh_display`, or until the program draws.
    pub fn present_frame(&mut self, frame: &mut Frame) {
        self.vm.present_in_place_of_screen(frame);
    }

    /// Makes the host display the screen, if the program has needed the window.
    pub fn refresh_display(&mut self) {
        if self.needs_window() {
            let mut screen = self.screen();
            self.present_frame(&mut screen);
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.vm.settings
    }

    /// Applies `event` as if the host had sent it.
    pub fn apply_input(&mut self, event: Event) {
        let now = self.now();
        self.vm.apply_live_input(event, now);
    }

    /// Writes the buffers of the open files. A write error recurs when they are closed.
    pub fn flush_files(&mut self) {
        let _ = self.vm.machine.files.flush_all();
    }
}
