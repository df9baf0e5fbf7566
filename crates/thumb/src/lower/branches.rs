//! The handlers of branches, of the skips of an IT block, and of comparisons fused with either.

use crate::cpu::{Condition, Cpu, Flags, LR, PC, Register, SCRATCH};
use crate::dispatch::{Exit, Handler, MicroOp, branch_to, run_next, take_branch};
use crate::instruction::{AluOperation, Instruction, Operand, SystemOperation};
use crate::{Bus, Fault, Stop};

/// Evaluates `$body` with the constant `$name` equal to the condition `$value`.
macro_rules! with_condition {
    ($name:ident = $value:expr, $body:expr) => {
        with_constant!(CODE: u8 = $value.0.min(14), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], {
            const $name: Condition = Condition(CODE);
            $body
        })
    };
}
pub(super) use with_condition;

/// Returns a handler that takes its direct branch if `$is_taken`.
macro_rules! branch_handler {
    (|$cpu:ident, $op:ident| $is_taken:expr) => {
        (|$cpu, bus, chain, $op, rest| match $is_taken {
            true => take_branch($cpu, bus, chain, $op, rest),
            false => run_next($cpu, bus, chain, rest),
        }) as Handler<B>
    };
}

/// Returns a handler that skips `op.extra` operations unless `$holds`. They are still charged.
macro_rules! skip_handler {
    (|$cpu:ident, $op:ident| $holds:expr) => {
        (|$cpu, bus, chain, $op, rest| match $holds {
            true => run_next($cpu, bus, chain, rest),
            false => {
                // Keeps this a branch, which the host predicts better than one indirect jump.
                std::hint::cold_path();
                run_next(
                    $cpu,
                    bus,
                    chain,
                    rest.as_slice().get($op.extra as usize..).unwrap_or_default().iter(),
                )
            }
        }) as Handler<B>
    };
}

pub(crate) fn lower_branch<B: Bus>(condition: Condition) -> MicroOp<B> {
    MicroOp::new(with_condition!(
        CONDITION = condition,
        branch_handler!(|cpu, op| CONDITION.holds(cpu.flags))
    ))
}

/// Returns an operation that skips the next `op_count` unless `condition` holds.
pub(crate) fn lower_skip<B: Bus>(condition: Condition, op_count: usize) -> MicroOp<B> {
    let handler =
        with_condition!(CONDITION = condition, skip_handler!(|cpu, op| CONDITION.holds(cpu.flags)));
    MicroOp { extra: op_count as u32, ..MicroOp::new(handler) }
}

/// Returns one operation for `comparison` followed by a branch, or else a skip, on `condition`.
pub(crate) fn fuse_comparison<B: Bus>(
    comparison: Instruction,
    condition: Condition,
    is_branch: bool,
) -> Option<MicroOp<B>> {
    #[inline(always)]
    fn subtract<B>(cpu: &mut Cpu, op: &MicroOp<B>, is_immediate: bool) -> Flags {
        let right = if is_immediate { op.immediate } else { cpu.get(op.m) };
        cpu.execute_alu(AluOperation::Subtract, true, op.d, op.n, right, None);
        cpu.flags
    }
    let (d, n, operand) = match comparison {
        Instruction::Alu { operation: AluOperation::Subtract, sets_flags: true, d, n, operand } => {
            (d, n, operand)
        }
        Instruction::System(SystemOperation::CopyFloatFlags) if is_branch => {
            return Some(MicroOp::new(with_condition!(
                CONDITION = condition,
                branch_handler!(|cpu, op| {
                    cpu.copy_float_flags();
                    CONDITION.holds(cpu.flags)
                })
            )));
        }
        _ => return None,
    };
    let (is_immediate, immediate, m) = match operand {
        Operand::Immediate { value, .. } => (true, value, SCRATCH),
        Operand::Shifted { m, amount: 0, .. } if m != PC => (false, 0, m),
        _ => return None,
    };
    let handler = with_condition!(
        CONDITION = condition,
        with_constant!(IS_IMMEDIATE = is_immediate, {
            match is_branch {
                true => branch_handler!(|cpu, op| CONDITION.holds(subtract(cpu, op, IS_IMMEDIATE))),
                false => skip_handler!(|cpu, op| CONDITION.holds(subtract(cpu, op, IS_IMMEDIATE))),
            }
        })
    );
    Some(MicroOp { d, n, m, immediate, ..MicroOp::new(handler) })
}

pub(super) fn lower_zero_test<B: Bus>(n: Register, if_zero: bool) -> MicroOp<B> {
    let handler = with_constant!(
        IF_ZERO = if_zero,
        branch_handler!(|cpu, op| (cpu.get(op.n) == 0) == IF_ZERO)
    );
    MicroOp { n, ..MicroOp::new(handler) }
}

pub(super) fn lower_call<B: Bus>(return_address: u32) -> MicroOp<B> {
    let handler = branch_handler!(|cpu, op| {
        cpu.set(LR, op.immediate);
        true
    });
    MicroOp { immediate: return_address | 1, ..MicroOp::new(handler) }
}

/// Lowers a branch at `address` to the register `m`, whose bit 0 must be set if it `checks_state`.
pub(super) fn lower_computed<B: Bus>(
    m: Register,
    checks_state: bool,
    return_address: Option<u32>,
    address: u32,
) -> MicroOp<B> {
    let handler: Handler<B> = |cpu, bus, chain, op, rest| {
        let target = cpu.get(op.m);
        if !target & u32::from(op.shift) != 0 {
            return chain.leave(Exit::Stop(Stop::Fault(Fault::ArmState(target))), &rest);
        }
        cpu.set(op.d, op.immediate);
        branch_to(target, cpu, bus, chain, op, rest);
    };
    let (d, immediate) = return_address.map_or((SCRATCH, 0), |address| (LR, address | 1));
    MicroOp { d, m, shift: checks_state.into(), immediate, extra: address, ..MicroOp::new(handler) }
}

pub(crate) fn lower_stop<B: Bus>(stop: Stop) -> MicroOp<B> {
    MicroOp::new(with_constant!(STOP: Stop = stop, [Stop::NoCode, Stop::Fault(Fault::Undefined)], {
        (|_, _, chain, _, rest| chain.leave(Exit::Stop(STOP), &rest)) as Handler<B>
    }))
}
