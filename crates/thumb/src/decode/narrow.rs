//! The 16-bit encodings.

use super::{Encoding, SHIFTS, build_alu, build_integer, build_move, decode_shift, sign_extend};
use crate::cpu::{Condition, LR, ONES, PC, Register, SCRATCH, SP, ZERO};
use crate::instruction::AluOperation::*;
use crate::instruction::{Address, Instruction, IntegerOperation, Operand, SystemOperation, Width};

pub(super) fn decode(code: Encoding, is_in_it_block: bool) -> Option<Instruction> {
    let sets_flags = !is_in_it_block;
    let [r0, r3, r6, r8] = [0, 3, 6, 8].map(|low| code.byte(low + 2, low));
    let (imm5, imm8) = (code.field(10, 6), code.field(7, 0));
    let transfer =
        |width, t, address| Instruction::Transfer { is_load: code.bit(11), width, t, address };
    Some(match code.field(15, 11) {
        kind @ 0..=2 => {
            let (shift, amount) = decode_shift(kind, imm5 as u8);
            build_move(sets_flags, r0, Operand::Shifted { m: r3, shift, amount })
        }
        3 => {
            let operand = if code.bit(10) {
                Operand::from_value(r6.into())
            } else {
                Operand::from_register(r6)
            };
            build_alu(if code.bit(9) { Subtract } else { Add }, sets_flags, r0, r3, operand)
        }
        4 => build_move(sets_flags, r8, Operand::from_value(imm8)),
        5 => build_alu(Subtract, true, SCRATCH, r8, Operand::from_value(imm8)),
        6 => build_alu(Add, sets_flags, r8, r8, Operand::from_value(imm8)),
        7 => build_alu(Subtract, sets_flags, r8, r8, Operand::from_value(imm8)),
        8 if code.bit(10) => decode_high_registers(code)?,
        8 => decode_data_processing(code.field(9, 6), sets_flags, r0, r3),
        9 => transfer(Width::Word, r8, code.locate_literal(imm8 * 4)),
        10 | 11 => {
            use Width::*;
            let opcode = code.field(11, 9) as usize;
            let width = [Word, Half, Byte, SignedByte, Word, Half, Byte, SignedHalf][opcode];
            let address = Address::from_index(r3, r6, 0);
            Instruction::Transfer { is_load: opcode >= 3, width, t: r0, address }
        }
        12 | 13 => transfer(Width::Word, r0, Address::from_offset(r3, imm5 * 4)),
        14 | 15 => transfer(Width::Byte, r0, Address::from_offset(r3, imm5)),
        16 | 17 => transfer(Width::Half, r0, Address::from_offset(r3, imm5 * 2)),
        18 | 19 => transfer(Width::Word, r8, Address::from_offset(SP, imm8 * 4)),
        20 => build_move(false, r8, Operand::from_value(code.add_to_aligned_pc(imm8 * 4))),
        21 => build_alu(Add, false, r8, SP, Operand::from_value(imm8 * 4)),
        22 | 23 => decode_miscellaneous(code, is_in_it_block)?,
        24 | 25 if imm8 != 0 => Instruction::TransferMultiple {
            is_load: code.bit(11),
            n: r8,
            first: 0,
            mask: imm8,
            decrements: false,
            writes_back: !(code.bit(11) && code.bit(r8.into())),
        },
        26 | 27 if code.field(11, 9) != 7 && !is_in_it_block => Instruction::Branch {
            condition: Condition(code.byte(11, 8)),
            target: code.add_to_pc(sign_extend(imm8 * 2, 9)),
        },
        28 => Instruction::Branch {
            condition: Condition::ALWAYS,
            target: code.add_to_pc(sign_extend(code.field(10, 0) * 2, 12)),
        },
        _ => return None,
    })
}

fn decode_data_processing(opcode: u32, sets_flags: bool, d: Register, m: Register) -> Instruction {
    let operand = Operand::from_register(m);
    let update = |operation| build_alu(operation, sets_flags, d, d, operand);
    let compare = |operation| build_alu(operation, true, SCRATCH, d, operand);
    let shift = |kind: usize| {
        build_move(
            sets_flags,
            d,
            Operand::ShiftedByRegister { m: d, shift: SHIFTS[kind], amount: m },
        )
    };
    match opcode {
        0 => update(And),
        1 => update(Xor),
        2 => shift(0),
        3 => shift(1),
        4 => shift(2),
        5 => update(AddWithCarry),
        6 => update(SubtractWithCarry),
        7 => shift(3),
        8 => compare(And),
        9 => build_alu(Subtract, sets_flags, d, ZERO, operand),
        10 => compare(Subtract),
        11 => compare(Add),
        12 => update(Or),
        13 if sets_flags => build_integer(IntegerOperation::MultiplySettingFlags, d, d, m),
        13 => build_integer(IntegerOperation::MultiplyAdd, d, d, m),
        14 => update(AndNot),
        _ => build_alu(OrNot, sets_flags, d, ZERO, operand),
    }
}

fn decode_high_registers(code: Encoding) -> Option<Instruction> {
    let (d, m) = (code.byte(7, 7) << 3 | code.byte(2, 0), code.byte(6, 3));
    let operand = Operand::from_register(m);
    Some(match code.field(9, 8) {
        0 => build_alu(Add, false, d, d, operand),
        1 if d != PC && m != PC => build_alu(Subtract, true, SCRATCH, d, operand),
        2 => build_move(false, d, operand),
        3 if code.field(2, 0) == 0 && m != PC => {
            Instruction::BranchExchange { m, links: code.bit(7) }
        }
        _ => return None,
    })
}

fn decode_miscellaneous(code: Encoding, is_in_it_block: bool) -> Option<Instruction> {
    let (d, m) = (code.byte(2, 0), code.byte(5, 3));
    Some(match code.field(11, 8) {
        0 => {
            let operand = Operand::from_value(code.field(6, 0) * 4);
            build_alu(if code.bit(7) { Subtract } else { Add }, false, SP, SP, operand)
        }
        1 | 3 | 9 | 11 if !is_in_it_block => Instruction::BranchOnZero {
            n: d,
            if_zero: !code.bit(11),
            target: code.add_to_pc(code.field(9, 9) << 6 | code.field(7, 3) << 1),
        },
        2 => {
            let (is_signed, width) = (!code.bit(7), if code.bit(6) { 8 } else { 16 });
            build_integer(IntegerOperation::AddField { is_signed, lsb: 0, width }, d, ZERO, m)
        }
        4 | 5 | 12 | 13 if code.field(8, 0) != 0 => {
            let is_load = code.bit(11);
            Instruction::TransferMultiple {
                is_load,
                n: SP,
                first: 0,
                mask: code.field(7, 0) | code.field(8, 8) << if is_load { PC } else { LR },
                decrements: !is_load,
                writes_back: true,
            }
        }
        // CPSID and CPSIE. FAULTMASK is treated as PRIMASK.
        6 if code.field(7, 5) == 3 && matches!(code.field(3, 0), 1..=3) => {
            Instruction::System(SystemOperation::WritePrimask(if code.bit(4) {
                ONES
            } else {
                ZERO
            }))
        }
        10 => {
            let operation = match code.field(7, 6) {
                0 => IntegerOperation::ReverseBytes,
                1 => IntegerOperation::ReverseBytesOfHalves,
                3 => IntegerOperation::ReverseSignedHalf,
                _ => return None,
            };
            build_integer(operation, d, ZERO, m)
        }
        // Every hint, including WFI, may complete at once.
        15 if code.field(3, 0) == 0 => Instruction::Nop,
        15 if !is_in_it_block && code.field(7, 4) != 15 => Instruction::IfThen(code.byte(7, 0)),
        _ => return None,
    })
}
