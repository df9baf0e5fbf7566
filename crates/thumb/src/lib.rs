//! An interpreter of Cortex-M7 machine code: Thumb-2, the DSP extension, and FPv5 with 16 double
//! registers.
//!
//! An instruction is decoded once (`decode`), lowered to a specialised handler (`lower`) and kept
//! in a [`CodeCache`], in which branches are linked by index. The handlers call one another
//! (`dispatch`). `execute` and `float` have the semantics.
//!
//! There is no exception model. Whatever would be a fault on the processor stops the run, and so
//! does a branch to an address without code, which is how the caller provides native functions.
//!
//! Invariant: machine code reaches nothing but its [`Cpu`] and the [`Bus`], and no code can panic
//! the host or keep [`CodeCache::run`] from returning.

mod cache;
mod cpu;
mod decode;
mod dispatch;
mod execute;
mod float;
mod instruction;
mod lower;
mod memory;

pub use cache::CodeCache;
pub use cpu::{Cpu, LR, PC, Register, SP};
pub use decode::describe_instruction;
pub use instruction::CostClass;

/// The address space. `None` means that the access is not permitted.
///
/// An access is offered to the `_plain` method first, and to the other one only if that refuses.
pub trait Bus: Sized + 'static {
    /// Returns the halfword of code at the even `address`. The result is cached.
    fn fetch(&mut self, address: u32) -> Option<u16>;

    /// Returns the `SIZE` bytes at `address`, little-endian. `SIZE` is 1, 2, 4 or 8.
    fn read<const SIZE: usize>(&mut self, address: u32) -> Option<u64>;

    /// Stores the low `SIZE` bytes of `value` at `address`, little-endian.
    fn write<const SIZE: usize>(&mut self, address: u32, value: u64) -> Option<()>;

    /// Like [`Self::read`], but tried first and inlined. It may refuse any address.
    #[inline(always)]
    fn read_plain<const SIZE: usize>(&mut self, address: u32) -> Option<u64> {
        self.read::<SIZE>(address)
    }

    /// Like [`Self::write`], but tried first and inlined. It may refuse any address.
    #[inline(always)]
    fn write_plain<const SIZE: usize>(&mut self, address: u32, value: u64) -> Option<()> {
        self.write::<SIZE>(address, value)
    }

    /// Returns the cycles that the accesses of this run have waited for memory.
    fn wait_cycles(&self) -> u64 {
        0
    }
}

/// Why [`CodeCache::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The budget is spent. The run can be resumed.
    OutOfCycles,
    /// The bus has no code at the program counter.
    NoCode,
    /// The instruction at the program counter failed. The other registers are unspecified.
    Fault(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An undefined or unpredictable encoding, or one that raises an exception, such as SVC.
    Undefined,
    /// The bus refused a read of this address.
    Read(u32),
    /// The bus refused a write to this address.
    Write(u32),
    /// An instruction that requires alignment accessed this address.
    Unaligned(u32),
    /// A branch to this address, whose bit 0 is clear, selected the ARM instruction set.
    ArmState(u32),
}
