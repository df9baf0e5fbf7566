//! The processor's registers and flags.

use crate::float::Fpscr;

/// An index into the register file: r0 to r15, three pseudo-registers, and from [`S0`] the 32
/// single-precision registers. A double register is the index of its low word.
pub type Register = u8;

pub const SP: Register = 13;
pub const LR: Register = 14;
pub const PC: Register = 15;
/// Receives a result that is unused.
pub(crate) const SCRATCH: Register = 16;
/// Always 0. It replaces an absent operand, so that MOV is ORR and MUL is MLA.
pub(crate) const ZERO: Register = 17;
/// Always all ones. Masking it gives an immediate operand.
pub(crate) const ONES: Register = 18;
pub(crate) const S0: Register = 32;

/// The bits of the flags when they are packed, as at the top of APSR and FPSCR.
pub(crate) const N: u8 = 8;
pub(crate) const Z: u8 = 4;
pub(crate) const C: u8 = 2;
pub(crate) const V: u8 = 1;

/// The condition flags, in a form that an instruction sets with one store each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flags {
    /// N is its bit 31.
    pub sign: u32,
    pub carry: bool,
    /// Z is set if this is 0.
    pub magnitude: u32,
    pub overflow: bool,
}

impl Flags {
    #[inline(always)]
    pub fn unpack(nzcv: u8) -> Self {
        let (sign, magnitude) = (u32::from(nzcv) << 28, (!nzcv & Z).into());
        Self { sign, magnitude, carry: nzcv & C != 0, overflow: nzcv & V != 0 }
    }

    fn pack(self) -> u8 {
        let [zero, carry, overflow] =
            [self.magnitude == 0, self.carry, self.overflow].map(u8::from);
        (self.sign >> 31) as u8 * N + zero * Z + carry * C + overflow * V
    }

    /// Sets N and Z from `result`.
    #[inline(always)]
    pub fn classify(&mut self, result: u32) {
        (self.sign, self.magnitude) = (result, result);
    }
}

/// A condition code, in its 4-bit encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition(pub u8);

impl Condition {
    pub const ALWAYS: Self = Self(14);

    #[inline(always)]
    pub fn holds(self, Flags { sign, magnitude, carry, overflow }: Flags) -> bool {
        let (negative, zero) = (sign >> 31 != 0, magnitude == 0);
        let holds_if_even = match self.0 / 2 {
            0 => zero,
            1 => carry,
            2 => negative,
            3 => overflow,
            4 => carry & !zero,
            5 => negative == overflow,
            6 => (negative == overflow) & !zero,
            _ => return true,
        };
        holds_if_even == self.0.is_multiple_of(2)
    }
}

/// Any [`Register`] and the one after it are in range, so no access needs a check.
const WORD_COUNT: usize = 257;

#[derive(Clone, Debug)]
#[repr(C, align(8))]
pub struct Cpu {
    words: [u32; WORD_COUNT],
    pub(crate) flags: Flags,
    /// The sticky Q flag.
    pub(crate) has_saturated: bool,
    /// The four GE flags of the parallel instructions.
    pub(crate) greater_or_equal: u8,
    pub(crate) fpscr: Fpscr,
    /// The address of the last exclusive load.
    pub(crate) exclusive_address: Option<u32>,
    /// PRIMASK, which CPSID sets.
    pub masks_interrupts: bool,
    /// The address of the last branch that was computed, or that led to an address without code.
    pub branch_origin: Option<u32>,
}

impl Default for Cpu {
    /// All registers are zero. FPSCR has its cumulative inexact flag set, as it has after almost
    /// any calculation, because floating point is faster then.
    #[inline]
    fn default() -> Self {
        let mut words = [0; WORD_COUNT];
        words[usize::from(ONES)] = u32::MAX;
        Self {
            words,
            flags: Flags::unpack(0),
            has_saturated: false,
            greater_or_equal: 0,
            fpscr: Fpscr::INEXACT_ONLY,
            exclusive_address: None,
            masks_interrupts: false,
            branch_origin: None,
        }
    }
}

impl Cpu {
    /// Returns `register`, from 0 to 15. Between runs, [`PC`] is the next instruction's address.
    #[inline(always)]
    pub fn get(&self, register: Register) -> u32 {
        self.words[usize::from(register)]
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: u32) {
        self.words[usize::from(register)] = value;
    }

    /// Returns the even `register` and the next one, which is the high word.
    #[inline(always)]
    pub fn get_pair(&self, register: Register) -> u64 {
        let index = usize::from(register);
        u64::from(self.words[index]) | u64::from(self.words[index + 1]) << 32
    }

    #[inline(always)]
    pub fn set_pair(&mut self, register: Register, value: u64) {
        let index = usize::from(register);
        self.words[index..index + 2].copy_from_slice(&[value as u32, (value >> 32) as u32]);
    }

    /// Returns the bits of the double register `number`, from 0 to 15.
    #[inline]
    pub fn get_double(&self, number: u8) -> u64 {
        self.get_pair(S0 + 2 * (number & 15))
    }

    #[inline]
    pub fn set_double(&mut self, number: u8, bits: u64) {
        self.set_pair(S0 + 2 * (number & 15), bits);
    }

    pub fn apsr(&self) -> u32 {
        u32::from(self.flags.pack()) << 28
            | u32::from(self.has_saturated) << 27
            | u32::from(self.greater_or_equal) << 16
    }

    pub fn set_apsr(&mut self, value: u32) {
        self.flags = Flags::unpack((value >> 28) as u8);
        self.has_saturated = value >> 27 & 1 != 0;
        self.greater_or_equal = (value >> 16 & 15) as u8;
    }

    pub fn fpscr(&self) -> u32 {
        self.fpscr.bits()
    }

    pub fn set_fpscr(&mut self, value: u32) {
        self.fpscr = Fpscr::from_bits(value);
    }

    #[inline(always)]
    pub(crate) fn copy_float_flags(&mut self) {
        self.flags = Flags::unpack(self.fpscr.nzcv);
    }
}
