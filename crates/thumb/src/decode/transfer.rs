//! The 32-bit encodings of loads and stores of core registers.

use super::{Encoding, negate_unless};
use crate::cpu::{PC, Register, SP};
use crate::instruction::{Address, Instruction, Width};

/// Decodes an immediate `offset` from `n`, given the P and W bits of the encoding.
fn decode_indexing(n: Register, offset: u32, is_pre_indexed: bool, writes_back: bool) -> Address {
    let (offset, increment) = if is_pre_indexed { (offset, 0) } else { (0, offset) };
    Address { writeback: writes_back.then_some(increment), ..Address::from_offset(n, offset) }
}

pub(super) fn decode_single(code: Encoding) -> Option<Instruction> {
    let (is_load, t) = (code.bit(20), code.byte(15, 12));
    let width = match (code.field(22, 21), code.bit(24)) {
        (0, false) => Width::Byte,
        (1, false) => Width::Half,
        (2, false) => Width::Word,
        (0, true) if is_load => Width::SignedByte,
        (1, true) if is_load => Width::SignedHalf,
        _ => return None,
    };
    let address = match code.register(16) {
        None if is_load => code.locate_literal(negate_unless(code.bit(23), code.field(11, 0))),
        None => return None,
        Some(n) if code.bit(23) => Address::from_offset(n, code.field(11, 0)),
        Some(n) if code.field(11, 6) == 0 => {
            Address::from_index(n, code.register(0)?, code.byte(5, 4))
        }
        // LDRT and STRT are among these. All memory is accessible without privilege.
        Some(n) if code.bit(11) && (code.bit(10) || code.bit(8)) => {
            let offset = negate_unless(code.bit(9), code.field(7, 0));
            decode_indexing(n, offset, code.bit(10), code.bit(8))
        }
        Some(_) => return None,
    };
    let writes_back = address.writeback.is_some();
    match t {
        PC if !is_load => None,
        // PLD and PLI, which have no form that writes back or is unprivileged.
        PC if width != Width::Word => {
            let is_unprivileged = !code.bit(23) && address.n < PC && code.field(11, 8) == 14;
            (!writes_back && !is_unprivileged).then_some(Instruction::Nop)
        }
        _ if writes_back && t == address.n => None,
        _ => Some(Instruction::Transfer { is_load, width, t, address }),
    }
}

pub(super) fn decode_pair(code: Encoding) -> Option<Instruction> {
    let (is_pre_indexed, writes_back, is_load) = (code.bit(24), code.bit(21), code.bit(20));
    if !is_pre_indexed && !writes_back {
        return decode_exclusive_or_table(code);
    }
    let (t, second) = (code.register(12)?, code.register(8)?);
    let offset = negate_unless(code.bit(23), code.field(7, 0) * 4);
    let address = match code.register(16) {
        Some(n) if writes_back && (n == t || n == second) => return None,
        Some(n) => decode_indexing(n, offset, is_pre_indexed, writes_back),
        None if is_load && !writes_back => code.locate_literal(offset),
        None => return None,
    };
    let width = Width::Pair(second);
    (!is_load || t != second).then_some(Instruction::Transfer { is_load, width, t, address })
}

fn decode_exclusive_or_table(code: Encoding) -> Option<Instruction> {
    let is_load = code.bit(20);
    let (size, offset, status_field) = match (code.bit(23), code.field(11, 4)) {
        (false, _) => (4, code.field(7, 0) * 4, 8),
        (true, 0xF4) => (1, 0, 0),
        (true, 0xF5) => (2, 0, 0),
        (true, 0 | 1) if is_load && code.field(15, 12) == 15 => {
            let (n, m) = (code.byte(19, 16), code.register(0)?);
            return Some(Instruction::TableBranch { n, m, has_halfwords: code.bit(4) });
        }
        _ => return None,
    };
    let (t, n, status) = (code.register(12)?, code.register(16)?, code.register(status_field));
    let is_valid = status.map_or(is_load, |status| !is_load && status != t && status != n);
    (is_valid && t != SP && status != Some(SP)).then_some(Instruction::Exclusive {
        size,
        t,
        n,
        offset,
        status,
    })
}

pub(super) fn decode_multiple(code: Encoding) -> Option<Instruction> {
    let (decrements, writes_back, is_load) = (code.bit(24), code.bit(21), code.bit(20));
    let (n, mask) = (code.register(16)?, code.field(15, 0));
    let forbidden = 1 << SP | u32::from(!is_load) << PC | u32::from(writes_back) << n;
    let is_valid = decrements != code.bit(23) && mask.count_ones() > 1 && mask & forbidden == 0;
    let first = 0;
    is_valid.then_some(Instruction::TransferMultiple {
        is_load,
        n,
        first,
        mask,
        decrements,
        writes_back,
    })
}
