//! The virtual machine: all run-time state, and everything that runs between statements.
//!
//! A statement handler takes `&mut Vm`, and `Vm` owns the handlers through its code cache. That is
//! the engine's only cycle, so both are here. The only call up to the binder is [`BindStatement`].

mod builtin_state;
mod calls;
mod charging;
mod code_cache;
mod console;
mod data_cursor;
mod debug_hook;
mod dispatch;
mod dynamic_units;
mod errors;
mod flush;
mod frames;
mod guarded_scopes;
mod input_replay;
mod interrupts;
mod lifecycle;
mod literal_parameters;
mod loop_stacks;
mod machine_code;
mod profiling;
mod program_state;
mod scheduler;
mod scopes;
mod statement;
mod storage;
mod trace;
mod waiting;

use std::rc::Rc;

pub use builtin_state::BuiltinState;
pub(crate) use calls::{PassingMode, SpecializationCache, SpecializationKey, increment_depth};
pub(crate) use code_cache::{CodeCache, StatementAddress};
pub use console::KeyWait;
pub use data_cursor::DataCursor;
pub(crate) use data_cursor::get_data_items;
pub use debug_hook::{DebugEvent, StatementEntry, is_debug_point};
pub(crate) use dynamic_units::DynamicUnits;
pub use errors::{ErrorState, OnError};
pub(crate) use frames::{
    CallFrame, CleanupKind, FrameKind, Local, LocalKind, ReturnAddress, Scope,
};
pub use interrupts::{FIRST_PID_TICK, InterruptHandler, InterruptSource, Interrupts, Tick};
pub(crate) use literal_parameters::{LiteralParameters, TemplateCache};
pub(crate) use loop_stacks::{Counter, DoLoop, ForLoop, LoopStacks, Stack};
pub(crate) use machine_code::SubRunner;
pub use machine_code::{CallTableEntry, CallTableSlot, FirmwareCall, MachineCode, SharedWord};
use mmbasic_cmm2::Machine;
use mmbasic_cmm2::card::SdCard;
use mmbasic_syntax::{KeywordTable, Program};
pub(crate) use profiling::CallSiteProbe;
pub use program_state::ProgramState;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
pub use statement::StatementRef;
pub(crate) use statement::{
    BoundStatement, Execute, ExitReason, StatementHandler, inline_handler, outlined_handler,
};

use crate::clock::Clock;
use crate::error::{ResumeAction, RunOutcome};
use crate::host::{ClockKind, Host, Settings};

/// The services of the binder and of its builtin table, which lie above this module.
pub(crate) trait BindStatement: std::any::Any {
    /// Binds a handler to `current`.
    fn bind_statement(&self, vm: &mut Vm, current: StatementRef);

    /// Lets the builtins prepare for the program that is about to start.
    fn prepare_program(&self, vm: &mut Vm);

    fn get_cost(&self, id: mmbasic_syntax::BuiltinId) -> &crate::cost::BuiltinCost;

    fn keyword_table(&'static self) -> &'static KeywordTable;

    fn call_table(&self) -> &'static [CallTableSlot];
}

type StopHandler = Rc<dyn Fn(&mut Vm, &RunOutcome) -> ResumeAction>;

/// The state of a Colour Maximite 2 that is running MMBasic.
///
/// The fields that every statement accesses come first, so that their offsets encode in one byte.
#[repr(C)]
pub struct Vm {
    pub(crate) clock: Clock,
    /// The statement at which a chain of handlers exited, or that is calling a builtin.
    pub current_statement: StatementRef,
    pub(crate) pending_error: errors::PendingError,
    pub(crate) profiler: profiling::Profiler,
    /// Everything that RUN resets.
    pub program: ProgramState,
    /// To draw or to play sound, a builtin calls [`Self::video`] or [`Self::mixer`] instead.
    pub machine: Machine,
    scheduler: scheduler::Scheduler,
    pub(crate) console: console::Console,
    pub trace: trace::Trace,
    /// The generator of RND.
    pub random: Xoshiro256PlusPlus,
    /// The builtins' state that outlasts RUN.
    pub builtin_state: BuiltinState,
    pub settings: Settings,
    pub host: Box<dyn Host>,
    pub(crate) binder: &'static dyn BindStatement,
    pub(crate) stop_handler: Option<StopHandler>,
    pub(crate) debug_hook: Option<debug_hook::DebugHook>,
    /// Whether the running statement was typed at the prompt.
    pub at_prompt: bool,
}

impl Vm {
    pub(crate) fn new(
        binder: &'static dyn BindStatement,
        settings: Settings,
        card: SdCard,
        mut host: Box<dyn Host>,
    ) -> Self {
        let program =
            ProgramState::new(Rc::new(Program::empty(binder.keyword_table())), Vec::new());
        let mut clock = Clock::default();
        if settings.clock != ClockKind::Cmm2 {
            clock.set_host_time(mmbasic_cmm2::Time::ZERO);
        }
        Self {
            clock,
            current_statement: program.code_cache.first_statement(),
            pending_error: Default::default(),
            profiler: Default::default(),
            program,
            machine: Machine::new(settings.board, card, settings.start_date),
            scheduler: scheduler::Scheduler::new(host.real_time()),
            console: Default::default(),
            trace: Default::default(),
            random: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
            builtin_state: BuiltinState::default(),
            settings,
            host,
            binder,
            stop_handler: None,
            debug_hook: None,
            at_prompt: false,
        }
    }
}
