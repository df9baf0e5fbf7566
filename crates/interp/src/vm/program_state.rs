//! Everything that RUN resets, which it replaces in one assignment.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::Program;

use super::{
    BuiltinState, CodeCache, DataCursor, ErrorState, Interrupts, LoopStacks, MachineCode,
    SpecializationCache,
};
use crate::options::Options;
use crate::variables::{Globals, Structures};

/// The fields that hot statements access come first.
#[repr(C)]
pub struct ProgramState {
    pub options: Options,
    pub(crate) loops: LoopStacks,
    pub(crate) code_cache: CodeCache,
    pub(crate) specializations: SpecializationCache,
    pub globals: Globals,
    pub structures: Structures,
    pub data: DataCursor,
    /// The stack of READ SAVE.
    pub saved_data: Vec<DataCursor>,
    pub errors: ErrorState,
    pub interrupts: Interrupts,
    /// `MM.CMDLINE$`.
    pub command_line: Vec<u8>,
    pub machine_code: MachineCode,
    /// A hint that a builtin has left for the report of any later uncaught error.
    pub uncaught_error_hint: Option<&'static str>,
    /// The builtins' state that RUN resets.
    pub builtin_state: BuiltinState,
    /// The line that `END command$` has left to run after the program.
    pub(crate) end_command: Option<Vec<u8>>,
    /// An error from preparing the program, which is reported when it is run.
    pub(super) startup_error: Option<BasicError>,
}

impl ProgramState {
    pub(super) fn new(source: Rc<Program>, command_line: Vec<u8>) -> Self {
        Self {
            options: Options::default(),
            loops: LoopStacks::new(CodeCache::sentinel()),
            code_cache: CodeCache::new(source),
            specializations: SpecializationCache::default(),
            globals: Globals::default(),
            structures: Structures::default(),
            data: DataCursor::default(),
            saved_data: Vec::new(),
            errors: ErrorState::default(),
            interrupts: Interrupts::default(),
            command_line,
            machine_code: MachineCode::default(),
            uncaught_error_hint: None,
            builtin_state: BuiltinState::default(),
            end_command: None,
            startup_error: None,
        }
    }

    /// The loaded program.
    #[inline]
    pub fn source(&self) -> &Rc<Program> {
        &self.code_cache.program
    }
}
