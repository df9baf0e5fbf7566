//! Cyclic redundancy checks whose parameters are known only at run time.

pub struct Crc {
    /// The width of the CRC, from 8 to 32 bits.
    pub width: u32,
    pub polynomial: u64,
    pub start: u64,
    pub end_mask: u64,
    pub reverse_in: bool,
    pub reverse_out: bool,
}

impl Crc {
    pub fn compute(&self, bytes: &[u8]) -> u64 {
        // The CRC occupies the high bits of the register, so each shift discards the carry.
        let unused_bits = u64::BITS - self.width;
        let mut register = self.start << unused_bits;
        for &byte in bytes {
            register ^= u64::from(if self.reverse_in { byte.reverse_bits() } else { byte }) << 56;
            for _ in 0..8 {
                register = (register << 1) ^ ((register >> 63) * (self.polynomial << unused_bits));
            }
        }
        self.end_mask
            ^ if self.reverse_out { register.reverse_bits() } else { register >> unused_bits }
    }
}
