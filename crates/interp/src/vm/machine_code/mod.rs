//! Running CSUBs: their ARM machine code, its calls of the firmware, and its millisecond hook.
//!
//! Each call gets a new `Cpu`, so calls nest on the native stack. They share one code cache and one
//! emulated stack. Code runs in slices, between which its cycles are charged and the devices are
//! polled, but no BASIC interrupt runs. The firmware's functions have addresses that hold no code,
//! so a call of one ends a slice, as does the final return.

mod bus;
mod call_table;
mod faults;
mod timing;

use std::ops::Range;
use std::rc::Rc;

use bus::MemoryMap;
use call_table::RETURN_ADDRESS;
pub use call_table::{CallTableEntry, CallTableSlot, FirmwareCall};
use mmbasic_cmm2::Time;
use mmbasic_cmm2::memory::{self, Bytes, Ram};
use mmbasic_syntax::MAX_CSUB_ARGUMENTS;
use mmbasic_thumb::{CodeCache, Cpu, LR, PC, SP, Stop};

use super::{InterruptSource, Vm};
use crate::error::{Eval, Result};
use crate::profile::CostKey;

/// The firmware's variables that machine code writes, as indexes of words above the stack.
#[derive(Clone, Copy)]
pub enum SharedWord {
    /// CFuncRam, which is 64 words. Nothing clears it.
    Scratch = 0,
    /// CSubComplete.
    Completion = 64,
    /// CFuncmSec.
    MillisecondHook,
    /// CFuncInt1 to CFuncInt4. They are never called, because no pin has an edge.
    PinHook1,
    PinHook2,
    PinHook3,
    PinHook4,
}

const STACK_TOP: u32 = Ram::STACK_ADDRESS + Ram::STACK_SIZE - 512;
const MILLISECOND: Time = Time::from_millis(1);
/// The most ticks that the hook catches up on, after the host has stalled or waited for input.
const MAX_MISSED_TICKS: i64 = 1000;

impl SharedWord {
    pub const fn address(self) -> u32 {
        STACK_TOP + 4 * self as u32
    }
}

/// The loaded words of one CSUB or CFUNCTION.
#[derive(Clone)]
pub(crate) struct CodeBlock {
    name: Rc<str>,
    /// The addresses of the words after the entry offset.
    code: Range<u32>,
    /// The entry offset applied to `code`.
    entry: u32,
}

impl CodeBlock {
    pub fn entry(&self) -> u32 {
        self.entry
    }

    pub fn cost_key(&self) -> CostKey {
        CostKey::from_csub_name(&self.name)
    }
}

/// The machine code of the loaded program, and the state of its execution.
pub struct MachineCode {
    /// In order of address.
    blocks: Vec<CodeBlock>,
    /// Created by the first call, and taken during each slice.
    code_cache: Option<Box<CodeCache<Vm>>>,
    memory: MemoryMap,
    /// The lowest address in use on the emulated stack.
    pub(crate) stack_pointer: u32,
    /// Whether the hook has to wait, because it or code that has masked interrupts is running.
    is_hook_masked: bool,
}

impl Default for MachineCode {
    fn default() -> Self {
        Self {
            blocks: Vec::new(),
            code_cache: None,
            memory: MemoryMap::default(),
            stack_pointer: STACK_TOP,
            is_hook_masked: false,
        }
    }
}

impl MachineCode {
    /// Stores the `words` of the CSUB `name` in program memory.
    pub(super) fn load(
        &mut self,
        name: &Rc<str>,
        words: &[u32],
        ram: &mut Ram,
    ) -> mmbasic_cmm2::Result<()> {
        // A padding word aligns the words after the entry offset to 8 bytes.
        let start = ram.store_in_program(&[&[0], words].concat())? + 8;
        let (&offset, code) = words.split_first().unwrap_or((&0, &[]));
        let (code, entry) =
            (start..start + size_of_val(code) as u32, start.wrapping_add(offset << 2));
        self.blocks.push(CodeBlock { name: name.clone(), code, entry });
        Ok(())
    }

    pub(crate) fn find_by_name(&self, name: &str) -> Option<&CodeBlock> {
        self.blocks.iter().find(|block| &*block.name == name)
    }

    /// Returns the entry address of the CSUB `name`, which is in upper case.
    pub fn find_entry(&self, name: &str) -> Option<u32> {
        self.find_by_name(name).map(CodeBlock::entry)
    }

    fn find_by_address(&self, address: u32) -> Option<&CodeBlock> {
        let index = self.blocks.partition_point(|block| block.code.end <= address);
        self.blocks.get(index).filter(|block| block.code.contains(&address))
    }
}

/// Runs the SUB call in a text, for the firmware's RunBasicSub.
pub(crate) type SubRunner = dyn Fn(&mut Vm, &[u8]) -> Eval<()>;

/// One execution of machine code, from its entry to its return.
struct Activation<'a> {
    cpu: Cpu,
    entry: u32,
    cost_key: CostKey,
    /// `None` in the millisecond hook, which can interrupt any statement.
    sub_runner: Option<&'a SubRunner>,
    /// The results of GetTempMemory.
    temporaries: Vec<Bytes>,
}

impl Vm {
    fn get_shared_bytes(&self, word: SharedWord) -> Bytes {
        &self.machine.ram.stack()[(word.address() - Ram::STACK_ADDRESS) as usize..][..4]
    }

    fn get_shared_word(&self, word: SharedWord) -> u32 {
        let mut bytes = [0; 4];
        memory::read(&mut bytes, self.get_shared_bytes(word));
        u32::from_le_bytes(bytes)
    }

    /// Sets or clears CSubComplete, and returns whether it was set.
    pub fn replace_csub_completion(&mut self, is_complete: bool) -> bool {
        let was_complete = self.get_shared_word(SharedWord::Completion) != 0;
        memory::write(
            self.get_shared_bytes(SharedWord::Completion),
            &[is_complete.into(), 0, 0, 0],
        );
        was_complete
    }

    /// Reserves `size` bytes of the emulated stack, and returns their address and contents. They
    /// stay reserved until the caller restores `stack_pointer`.
    pub(crate) fn reserve_stack(
        &mut self,
        size: usize,
    ) -> mmbasic_cmm2::Result<(u32, &[std::cell::Cell<u8>])> {
        let address = self.program.machine_code.stack_pointer.wrapping_sub(size as u32) & !7;
        self.program.machine_code.stack_pointer = address;
        let bytes = self.machine.map_bytes(address, size);
        Ok((address, bytes.map_err(|_| faults::create_stack_overflow_error(""))?))
    }

    /// Calls the CSUB at `entry` with the addresses in `arguments`, and passes r0 and r1 to
    /// `read_result` before the call's temporary memory is freed.
    pub(crate) fn call_csub<T>(
        &mut self,
        (entry, cost_key): (u32, CostKey),
        arguments: &[u32; MAX_CSUB_ARGUMENTS],
        sub_runner: Option<&SubRunner>,
        read_result: impl FnOnce(&mut Vm, u64) -> Result<T>,
    ) -> Result<T> {
        let (cpu, temporaries) = (Cpu::default(), Vec::new());
        let mut activation = Activation { cpu, entry, cost_key, sub_runner, temporaries };
        let MachineCode { stack_pointer, is_hook_masked, .. } = self.program.machine_code;
        let result = self
            .run_activation(&mut activation, arguments)
            .and_then(|()| read_result(self, activation.cpu.get_pair(0)));
        self.program.machine_code.stack_pointer = stack_pointer;
        self.program.machine_code.is_hook_masked = is_hook_masked;
        activation.temporaries.into_iter().for_each(|bytes| self.machine.ram.free(bytes));
        self.schedule_csub_events();
        result
    }

    fn run_activation(
        &mut self,
        activation: &mut Activation,
        arguments: &[u32; MAX_CSUB_ARGUMENTS],
    ) -> Result<()> {
        let (in_registers, on_stack) = arguments.split_at(4);
        let (stack_pointer, bytes) = self.reserve_stack(size_of_val(on_stack))?;
        bytes.chunks(4).zip(on_stack).for_each(|(to, word)| memory::write(to, &word.to_le_bytes()));
        let special = [(SP, stack_pointer), (LR, RETURN_ADDRESS | 1), (PC, activation.entry)];
        for (register, value) in (0..).zip(in_registers.iter().copied()).chain(special) {
            activation.cpu.set(register, value);
        }
        let was_hook_masked = self.program.machine_code.is_hook_masked;
        let mut next_poll = self.clock.busy_time() + timing::POLL_INTERVAL;
        loop {
            let cpu = &mut activation.cpu;
            let (stop, cycles) = self.run_slice(cpu);
            self.charge_machine_code(activation.cost_key, timing::convert_cycles(cycles));
            self.program.machine_code.stack_pointer = cpu.get(SP);
            self.program.machine_code.is_hook_masked = was_hook_masked || cpu.masks_interrupts;
            match stop {
                Stop::NoCode if cpu.get(PC) == RETURN_ADDRESS => return Ok(()),
                Stop::NoCode if let Some(function) = self.find_firmware_function(cpu.get(PC)) => {
                    self.call_firmware(function, activation)?;
                }
                Stop::OutOfCycles => {}
                _ => return Err(self.describe_stop(stop, activation).into()),
            }
            if self.clock.busy_time() >= next_poll {
                self.schedule_csub_events();
                self.poll_devices_if_due()?;
                next_poll = self.clock.busy_time() + timing::POLL_INTERVAL;
            }
        }
    }

    /// Acts on what machine code has stored in CFuncmSec and CSubComplete.
    fn schedule_csub_events(&mut self) {
        if self.get_shared_word(SharedWord::MillisecondHook) != 0
            && self.program.interrupts.hook_due.is_none()
        {
            let next_tick = MILLISECOND * (self.now().0 / MILLISECOND.0 + 1);
            self.program.interrupts.hook_due = Some(next_tick);
            self.request_safepoint();
        }
        if self.get_shared_word(SharedWord::Completion) != 0
            && self.program.interrupts.handler(InterruptSource::CsubComplete).is_some()
        {
            self.request_safepoint();
        }
    }

    /// Calls the function in CFuncmSec once for each millisecond that has passed.
    pub(super) fn run_millisecond_hook(&mut self) -> Eval<()> {
        let now = self.clock.now();
        let Some(due) = self.program.interrupts.hook_due.filter(|due| *due <= now) else {
            return Ok(());
        };
        let tick_count = (now - due).0 / MILLISECOND.0 + 1;
        self.program.interrupts.hook_due = Some(due + MILLISECOND * tick_count);
        if self.program.machine_code.is_hook_masked {
            return Ok(());
        }
        // The interrupted builtin may have drawn, and that is not the hook's work.
        self.charge_any_drawing();
        for _ in 0..tick_count.min(MAX_MISSED_TICKS) {
            let entry = self.get_shared_word(SharedWord::MillisecondHook) & !1;
            if entry == 0 {
                self.program.interrupts.hook_due = None;
                break;
            }
            let block = self.program.machine_code.find_by_address(entry);
            let cost_key = block.map_or(CostKey::Statement, CodeBlock::cost_key);
            self.program.machine_code.is_hook_masked = true;
            let result =
                self.call_csub((entry, cost_key), &Default::default(), None, |_, _| Ok(()));
            self.program.machine_code.is_hook_masked = false;
            if result.is_err() {
                // Otherwise a failing hook would raise its error again at the prompt.
                memory::fill(self.get_shared_bytes(SharedWord::MillisecondHook), 0);
            }
            self.raise_if_error(result, Default::default())?;
        }
        Ok(())
    }

    /// Removes the hooks that an earlier program has left, because its code has been replaced.
    pub(super) fn clear_csub_hooks(&mut self) {
        let start = SharedWord::Completion.address() - Ram::STACK_ADDRESS;
        memory::fill(&self.machine.ram.stack()[start as usize..], 0);
    }
}
