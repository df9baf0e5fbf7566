//! Lowering: the choice of a specialised handler for each common form of instruction.
//!
//! A handler calls the same inlined function of `execute` or `float` as the general case does, with
//! constants for the operation, so each instruction's semantics are written once.
//!
//! Handlers are compiled in the crate of the `Bus`, so everything that they call has to be marked
//! `#[inline]`. A call that remains also costs them their tail call.

/// Evaluates `$body` with the constant `$name` equal to `$value`, which is one of `$choices`.
macro_rules! with_constant {
    ($name:ident: $type:ty = $value:expr, [$($choice:expr),+], $body:expr) => {{
        let value: $type = $value;
        $(if value == $choice {
            const $name: $type = $choice;
            $body
        } else)+ {
            unreachable!("{value:?} has no specialisation")
        }
    }};
    ($name:ident = $value:expr, $body:expr) => {
        with_constant!($name: bool = $value, [false, true], $body)
    };
}

/// Returns a handler that evaluates `$body`, and continues with the next operation.
macro_rules! handler {
    (|$cpu:ident, $op:ident| $body:expr) => {
        (|$cpu, bus, chain, $op, rest| {
            $body;
            $crate::dispatch::run_next($cpu, bus, chain, rest)
        }) as $crate::dispatch::Handler<B>
    };
}

/// Like [`handler`], but if `$body` is `None`, having changed nothing, the general handler runs.
macro_rules! fallible_handler {
    (|$cpu:ident, $bus:ident, $chain:ident, $op:ident| $body:expr) => {
        (|$cpu, $bus, $chain, $op, rest| match $body {
            Some(()) => $crate::dispatch::run_next($cpu, $bus, $chain, rest),
            None => {
                std::hint::cold_path();
                $crate::dispatch::run_general($cpu, $bus, $chain, $op, rest)
            }
        }) as $crate::dispatch::Handler<B>
    };
}

mod branches;
mod float;
mod integer;

pub(crate) use branches::{fuse_comparison, lower_branch, lower_skip, lower_stop};

use crate::cpu::{Condition, PC, Register, SCRATCH, ZERO};
use crate::dispatch::{MicroOp, run_general};
use crate::float::Precision;
use crate::instruction::{Address, Instruction, Width};
use crate::memory::PlainAccess;
use crate::{Bus, Fault, Stop};

/// The micro-operations of one instruction.
pub(crate) struct Lowered<B> {
    pub ops: Vec<MicroOp<B>>,
    /// Whether execution can continue with the next instruction.
    pub continues: bool,
    /// Whether the last operation is a direct branch, which has to be linked.
    pub needs_link: bool,
}

/// Lowers `instruction`, which lies from `address` to `next_address`.
pub(crate) fn lower<B: Bus>(
    instruction: Instruction,
    address: u32,
    next_address: u32,
) -> Lowered<B> {
    use Instruction::*;
    let direct = |op, continues| Lowered { ops: vec![op], continues, needs_link: true };
    let last = |ops| Lowered { ops, continues: false, needs_link: false };
    let then_branch = |op, checks_state| {
        last(vec![op, branches::lower_computed(PC, checks_state, None, address)])
    };
    let general = || MicroOp::new(run_general);
    let specialized = match instruction {
        Branch { condition, .. } => {
            return direct(lower_branch(condition), condition != Condition::ALWAYS);
        }
        Synchronize => return direct(lower_branch(Condition::ALWAYS), false),
        BranchLink { .. } => return direct(branches::lower_call(next_address), false),
        BranchOnZero { n, if_zero, .. } => {
            return direct(branches::lower_zero_test(n, if_zero), true);
        }
        BranchExchange { m, links } => {
            return last(vec![branches::lower_computed(
                m,
                true,
                links.then_some(next_address),
                address,
            )]);
        }
        Undefined => return last(vec![lower_stop(Stop::Fault(Fault::Undefined))]),
        Alu { d: PC, .. } | TableBranch { .. } => return then_branch(general(), false),
        Transfer { t: PC, .. } => return then_branch(general(), true),
        TransferMultiple { first: 0, mask, .. } if mask >> PC != 0 => {
            return then_branch(general(), true);
        }
        Transfer { is_load, width, t, address } => Some(lower_transfer(is_load, width, t, address)),
        Float { operation, precision, d, n, m } => {
            float::lower_float(operation, precision, d, n, m)
        }
        _ => integer::lower_integer(instruction),
    };
    Lowered { ops: vec![specialized.unwrap_or_else(general)], continues: true, needs_link: false }
}

/// Returns `instruction` under `condition` as one operation, if it has a form without a branch.
pub(crate) fn lower_conditional<B: Bus>(
    instruction: Instruction,
    condition: Condition,
) -> Option<MicroOp<B>> {
    integer::lower_conditional_add(instruction, condition)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Addressing {
    Offset,
    Indexed,
    Writeback,
}

fn lower_transfer<B: Bus>(
    is_load: bool,
    width: Width,
    t: Register,
    address: Address,
) -> MicroOp<B> {
    use Addressing::*;
    use Width::*;
    let Address { n, m, shift, offset, writeback } = address;
    let (width, second) =
        if let Pair(second) = width { (Pair(SCRATCH), second) } else { (width, SCRATCH) };
    let addressing = match (writeback, m) {
        (Some(_), _) => Writeback,
        (None, ZERO) => Offset,
        (None, _) => Indexed,
    };
    let handler = with_constant!(
        WIDTH: Width = width,
        [Byte, SignedByte, Half, SignedHalf, Word, Pair(SCRATCH), Float(Precision::Single), Float(Precision::Double)],
        with_constant!(
            ADDRESSING: Addressing = addressing,
            [Offset, Indexed, Writeback],
            with_constant!(IS_LOAD = is_load, fallible_handler!(|cpu, bus, chain, op| {
                let width = if matches!(WIDTH, Pair(_)) { Pair(op.a) } else { WIDTH };
                let address = match ADDRESSING {
                    Offset => Address::from_offset(op.n, op.immediate),
                    Indexed => Address::from_index(op.n, op.m, op.shift),
                    Writeback => Address { writeback: Some(op.extra), ..Address::from_offset(op.n, op.immediate) },
                };
                let mut memory = PlainAccess { bus, code: &chain.cache.code };
                cpu.transfer(&mut memory, IS_LOAD, width, op.d, address, matches!(ADDRESSING, Indexed)).ok()
            }))
        )
    );
    let extra = writeback.unwrap_or(0);
    MicroOp { d: t, n, m, a: second, shift, immediate: offset, extra, ..MicroOp::new(handler) }
}
