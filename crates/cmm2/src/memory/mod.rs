//! The part of the 32-bit address space that holds variables. Video memory is `video`'s.
//!
//! Invariant: an emulated address only ever becomes a bounds-checked slice of one arena, so no
//! POKE can reach host memory.

mod cells;
mod heap;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

pub use cells::{
    Bytes, Words, as_bytes, as_words, compare, copy, fill, find, leak_words, read, write,
};
use heap::Heap;
pub(crate) use heap::PAGE as HEAP_PAGE_BYTES;

use crate::{BasicError, Board, Result};

/// A range of emulated addresses, and its offset in the arena.
#[derive(Clone, Copy)]
struct Region {
    address: u32,
    offset: usize,
    size: usize,
}

impl Region {
    const fn followed_by(self, address: u32, size: usize) -> Self {
        Self { address, offset: self.offset + self.size, size }
    }
}

/// Program memory, where the words of CSUBs are.
const PROGRAM: Region = Region { address: 0x0810_0000, offset: 0, size: 8 << 20 };
/// The table of 64-byte variable headers.
const TABLE: Region = PROGRAM.followed_by(0x3000_0000, 256 << 10);
/// Locals and parameters. The board keeps them in its table; here each call frame has a fixed
/// address.
const FRAMES: Region = TABLE.followed_by(0x3800_0000, 32 << 20);
/// The stack of machine code, and the firmware's variables that it writes.
const STACK: Region = FRAMES.followed_by(0x2000_0000, 64 << 10);
const HEAP_G1: Region = STACK.followed_by(0xD030_0000, 5 << 20);
const HEAP_G2: Region = STACK.followed_by(0xD070_0000, 25 << 20);

thread_local! {
    static FREE_ARENAS: RefCell<Vec<Words>> = const { RefCell::new(Vec::new()) };
}

pub struct Ram {
    arena: Words,
    heap_region: Region,
    heap: Heap,
    program_used: usize,
    frames_used: usize,
    /// The freed locals, by length.
    free_locals: HashMap<usize, Vec<Bytes>>,
    /// Whether `bytes_from` has returned program memory, so that machine code may have changed.
    is_program_accessed: Cell<bool>,
}

/// Zeroes an arena that another machine has used. Only written pages are written again, so that
/// the host does not have to provide the others.
fn clear_arena(arena: Words) {
    let zeros = [const { Cell::new(0) }; 4096];
    let written = as_bytes(arena).chunks(zeros.len()).filter(|page| compare(page, &zeros).is_ne());
    written.for_each(|page| copy(page, &zeros));
}

pub fn out_of_memory() -> BasicError {
    BasicError::new("Not enough memory")
}

impl Ram {
    pub const PROGRAM_ADDRESS: u32 = PROGRAM.address;
    pub const TABLE_ADDRESS: u32 = TABLE.address;
    pub const STACK_ADDRESS: u32 = STACK.address;
    pub const STACK_SIZE: u32 = STACK.size as u32;

    pub fn new(board: Board) -> Self {
        let free_arena = FREE_ARENAS.with_borrow_mut(Vec::pop).inspect(|arena| clear_arena(arena));
        let heap_region = if board == Board::G1 { HEAP_G1 } else { HEAP_G2 };
        Self {
            arena: free_arena.unwrap_or_else(|| leak_words((HEAP_G2.offset + HEAP_G2.size) / 8)),
            heap_region,
            heap: Heap::new(heap_region.size),
            program_used: 0,
            frames_used: 0,
            free_locals: HashMap::new(),
            is_program_accessed: Cell::new(false),
        }
    }

    /// Frees every allocation.
    pub fn reset(&mut self) {
        self.heap = Heap::new(self.heap_region.size);
        self.program_used = 0;
        self.frames_used = 0;
        self.free_locals.clear();
    }

    fn regions(&self) -> [Region; 5] {
        [self.heap_region, TABLE, FRAMES, PROGRAM, STACK]
    }

    fn region_bytes(&self, region: Region) -> Bytes {
        &as_bytes(self.arena)[region.offset..][..region.size]
    }

    fn zero_range(&self, region: Region, start: usize, length: usize) -> Result<Bytes> {
        let bytes =
            self.region_bytes(region).get(start..start + length).ok_or_else(out_of_memory)?;
        fill(bytes, 0);
        Ok(bytes)
    }

    fn offset_of(&self, bytes: Bytes) -> usize {
        bytes.as_ptr().addr().wrapping_sub(self.arena.as_ptr().addr())
    }

    /// The bytes from `address` to the end of its region.
    #[inline]
    pub fn bytes_from(&self, address: u32) -> Option<Bytes> {
        self.regions().into_iter().find_map(|region| {
            let start = address.wrapping_sub(region.address) as usize;
            (start < region.size).then(|| {
                if region.address == PROGRAM.address {
                    self.is_program_accessed.set(true);
                }
                &self.region_bytes(region)[start..]
            })
        })
    }

    /// The emulated address of bytes that came from here.
    #[inline]
    pub fn address_of(&self, bytes: Bytes) -> Option<u32> {
        self.regions().into_iter().find_map(|region| {
            let start = self.offset_of(bytes).wrapping_sub(region.offset);
            (start < region.size).then(|| region.address + start as u32)
        })
    }

    pub fn table(&self) -> Bytes {
        self.region_bytes(TABLE)
    }

    #[inline]
    pub fn stack(&self) -> Bytes {
        self.region_bytes(STACK)
    }

    pub fn is_program_address(address: u32) -> bool {
        (address.wrapping_sub(PROGRAM.address) as usize) < PROGRAM.size
    }

    /// Returns whether program memory has been accessed by address since the last call.
    #[inline]
    pub fn take_program_access(&self) -> bool {
        self.is_program_accessed.take()
    }

    /// Zeroed, word-aligned bytes from the heap.
    pub fn allocate(&mut self, length: usize) -> Result<Bytes> {
        let start = self.heap.allocate(length).ok_or_else(out_of_memory)?;
        self.zero_range(self.heap_region, start, length)
    }

    /// Frees `bytes`, which must be exactly the result of one `allocate`.
    pub fn free(&mut self, bytes: Bytes) {
        self.heap.free(self.offset_of(bytes) - self.heap_region.offset, bytes.len());
    }

    /// The number of heap pages up to the highest one in use.
    #[inline]
    pub fn heap_page_count(&self) -> usize {
        self.heap.page_count()
    }

    pub fn free_bytes(&self) -> usize {
        self.heap.free_bytes()
    }

    /// Zeroed, word-aligned bytes for a local.
    pub fn allocate_in_frame(&mut self, length: usize) -> Result<Bytes> {
        if let Some(bytes) = self.free_locals.get_mut(&length).and_then(Vec::pop) {
            fill(bytes, 0);
            return Ok(bytes);
        }
        let bytes = self.zero_range(FRAMES, self.frames_used, length)?;
        self.frames_used += length.next_multiple_of(8);
        Ok(bytes)
    }

    /// Frees `bytes`, which must be exactly the result of one `allocate_in_frame`.
    pub fn free_in_frame(&mut self, bytes: Bytes) {
        self.free_locals.entry(bytes.len()).or_default().push(bytes);
    }

    /// Stores a CSUB's words, and returns their address.
    pub fn store_in_program(&mut self, words: &[u32]) -> Result<u32> {
        let start = self.program_used;
        let bytes = self.zero_range(PROGRAM, start, size_of_val(words))?;
        bytes.chunks(4).zip(words).for_each(|(to, word)| write(to, &word.to_le_bytes()));
        self.program_used += bytes.len().next_multiple_of(8);
        Ok(PROGRAM.address + start as u32)
    }
}

impl Drop for Ram {
    fn drop(&mut self) {
        FREE_ARENAS.with_borrow_mut(|free_arena| free_arena.push(self.arena));
    }
}
