//! The Mersenne Twister behind `MATH(RAND)`.
//!
//! The firmware fills the state by repeated multiplication rather than in the usual way, so a
//! library's generator would produce another sequence for the same seed.

const STATE_LENGTH: usize = 624;
const MIDDLE_OFFSET: usize = 397;
const SEED_MULTIPLIER: u32 = 6069;

pub struct Twister {
    state: [u32; STATE_LENGTH],
    next: usize,
}

impl Twister {
    pub fn new(seed: u32) -> Self {
        let mut state = [seed; STATE_LENGTH];
        for index in 1..STATE_LENGTH {
            state[index] = state[index - 1].wrapping_mul(SEED_MULTIPLIER);
        }
        Self { state, next: 0 }
    }

    pub fn next_word(&mut self) -> u32 {
        let word = |offset: usize| self.state[(self.next + offset) % STATE_LENGTH];
        let joined = (word(0) & 0x8000_0000) | (word(1) & 0x7fff_ffff);
        let mut y = word(MIDDLE_OFFSET) ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        self.state[self.next] = y;
        self.next = (self.next + 1) % STATE_LENGTH;

        y ^= y >> 11;
        y ^= (y << 7) & 0x9d2c_5680;
        y ^= (y << 15) & 0xefc6_0000;
        y ^ (y >> 18)
    }

    /// Returns a float from 0 to 1, both included.
    pub fn next_float(&mut self) -> f64 {
        f64::from(self.next_word()) / f64::from(u32::MAX)
    }
}
