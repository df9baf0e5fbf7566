//! A run's console output, in bounded memory, for comparison with another run's.

use std::hash::{DefaultHasher, Hasher};

const MAX_PREFIX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct ConsoleOutput {
    prefix: Vec<u8>,
    /// The hash of the bytes after `prefix`.
    remainder_hasher: DefaultHasher,
}

impl ConsoleOutput {
    pub(super) fn append(&mut self, bytes: &[u8]) {
        let (kept, remainder) =
            bytes.split_at(bytes.len().min(MAX_PREFIX_BYTES - self.prefix.len()));
        self.prefix.extend(kept);
        self.remainder_hasher.write(remainder);
    }

    /// The first `MAX_PREFIX_BYTES` bytes, with CR LF line endings.
    pub fn prefix(&self) -> &[u8] {
        &self.prefix
    }

    /// The hash of the bytes after `prefix`.
    pub fn remainder_hash(&self) -> u64 {
        self.remainder_hasher.finish()
    }
}
