//! Video memory: the two banks that hold pages, and blocks for everything allocated later.

use super::{Depth, Mode, Rect, Video};
use crate::{BasicError, Board, Result};

const ON_CHIP_BASE: u32 = 0x2400_0000;
const ON_CHIP_SIZE: usize = 0x8_0000;
const SDRAM_BASE: u32 = 0xD000_0000;
/// Blocks lie above the board's real SDRAM, clear of the interpreter's heap.
const BLOCKS: std::ops::Range<u32> = 0xD400_0000..0xE000_0000;
const BLOCK_ALIGNMENT: usize = 256;
const PAGE_ALIGNMENT: usize = 0x2000;
const MAX_PAGES: usize = 61;

/// The indexes of the two banks in [`Memory::regions`]. Blocks follow them.
const ON_CHIP: usize = 0;
const SDRAM: usize = 1;

const fn page_sdram_size(board: Board) -> usize {
    match board {
        Board::G1 => 0x30_0000,
        Board::G2 => 0x70_0000,
    }
}

const fn heap_size(board: Board) -> usize {
    match board {
        Board::G1 => 0x50_0000,
        Board::G2 => 0x180_0000,
    }
}

/// Memory from [`Video::allocate`], for a framebuffer, a sprite buffer or a font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    region: usize,
    pub address: u32,
}

impl Block {
    /// The block's bytes seen as rows of pixels, which must fit in it.
    pub fn as_page(self, width: i32, height: i32, depth: Depth) -> Page {
        let Self { region, address } = self;
        Page { region, offset: 0, address, width, height, depth, doubled: false }
    }
}

/// The location and format of a pixel buffer: a numbered page, the framebuffer or a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    region: usize,
    offset: usize,
    pub address: u32,
    pub width: i32,
    pub height: i32,
    pub depth: Depth,
    /// Each row is stored twice.
    pub doubled: bool,
}

impl Page {
    #[inline]
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub const fn row_bytes(&self) -> usize {
        self.width as usize * self.depth.bytes()
    }

    /// Bytes from one row to the next.
    #[inline]
    pub const fn stride(&self) -> usize {
        self.row_bytes() << self.doubled as u32
    }

    #[inline]
    pub const fn byte_count(&self) -> usize {
        self.stride() * self.height as usize
    }

    /// Returns the byte offset of pixel (`x`, `y`).
    #[inline]
    pub(super) const fn offset_of(&self, x: i32, y: i32) -> usize {
        y as usize * self.stride() + x as usize * self.depth.bytes()
    }

    #[inline]
    pub const fn is_on_chip(&self) -> bool {
        self.region == ON_CHIP
    }

    #[inline]
    fn extent(&self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.byte_count()
    }
}

/// The firmware's rule: pages fill the on-chip bank, and then SDRAM.
pub(super) fn lay_out_pages(board: Board, mode: &Mode, depth: Depth) -> Vec<Page> {
    let banks =
        [(ON_CHIP, ON_CHIP_BASE, ON_CHIP_SIZE), (SDRAM, SDRAM_BASE, page_sdram_size(board))];
    let (width, height) = (mode.width, mode.height);
    let mut pages = Vec::new();
    for (region, base, size) in banks {
        let mut offset = 0;
        while pages.len() < MAX_PAGES {
            let doubled = mode.doubled && pages.len() <= depth.layers();
            let address = base + offset as u32;
            let page = Page { region, offset, address, width, height, depth, doubled };
            offset += page.byte_count().next_multiple_of(PAGE_ALIGNMENT);
            if offset > size {
                break;
            }
            pages.push(page);
        }
    }
    pages
}

/// A freed block leaves an empty region, which the next block reuses.
#[derive(Default)]
struct Region {
    base: u32,
    bytes: Vec<u8>,
}

pub(super) struct Memory {
    regions: Vec<Region>,
}

impl Memory {
    pub fn new(board: Board) -> Self {
        let on_chip = Region { base: ON_CHIP_BASE, bytes: vec![0; ON_CHIP_SIZE] };
        let sdram = Region { base: SDRAM_BASE, bytes: vec![0; page_sdram_size(board)] };
        Self { regions: vec![on_chip, sdram] }
    }

    #[inline]
    pub fn bytes(&self, page: &Page) -> &[u8] {
        &self.regions[page.region].bytes[page.extent()]
    }

    #[inline]
    pub fn bytes_mut(&mut self, page: &Page) -> &mut [u8] {
        &mut self.regions[page.region].bytes[page.extent()]
    }

    /// The bytes of two different pages at once.
    pub fn bytes_pair_mut(&mut self, first: &Page, second: &Page) -> [&mut [u8]; 2] {
        if first.region == second.region {
            let bytes = &mut self.regions[first.region].bytes;
            return bytes.get_disjoint_mut([first.extent(), second.extent()]).expect("two pages");
        }
        let [a, b] = self.regions.get_disjoint_mut([first.region, second.region]).expect("two");
        [&mut a.bytes[first.extent()], &mut b.bytes[second.extent()]]
    }

    /// Returns the lowest address of `size` free bytes, if the heap of `board` has that many left.
    fn find_free_address(&self, size: usize, board: Board) -> Option<u32> {
        let blocks = self.regions[SDRAM + 1..].iter().filter(|region| !region.bytes.is_empty());
        let mut allocations: Vec<_> = blocks.map(|block| (block.base, block.bytes.len())).collect();
        if size > heap_size(board) - allocations.iter().map(|block| block.1).sum::<usize>() {
            return None;
        }
        allocations.sort_unstable();
        let mut free = BLOCKS.start;
        for (base, length) in allocations.into_iter().chain([(BLOCKS.end, 0)]) {
            if (base - free) as usize >= size {
                return Some(free);
            }
            free = base + length as u32;
        }
        None
    }
}

impl Video {
    /// The bytes from `address` to the end of its bank or block, for PEEK, POKE and MEMORY.
    pub fn bytes_from(&mut self, address: u32) -> Option<&mut [u8]> {
        self.flush_text();
        let tail = self.memory.regions.iter_mut().find_map(|region| {
            let tail = region.bytes.get_mut(address.checked_sub(region.base)? as usize..)?;
            (!tail.is_empty()).then_some(tail)
        })?;
        self.revision += u64::from(address < BLOCKS.start);
        Some(tail)
    }

    /// Allocates at least `size` zeroed bytes, which programs can access at the block's address.
    pub fn allocate(&mut self, size: usize) -> Result<Block> {
        let size = size.clamp(1, BLOCKS.len()).next_multiple_of(BLOCK_ALIGNMENT);
        let address = self.memory.find_free_address(size, self.board);
        let address = address.ok_or_else(|| BasicError::new("Not enough memory"))?;
        let regions = &mut self.memory.regions;
        let region =
            regions.iter().position(|region| region.bytes.is_empty()).unwrap_or_else(|| {
                regions.push(Region::default());
                regions.len() - 1
            });
        regions[region] = Region { base: address, bytes: vec![0; size] };
        Ok(Block { region, address })
    }

    /// Frees `block`. It, and pages made from it, must not be used again.
    pub fn free(&mut self, block: Block) {
        self.memory.regions[block.region] = Region::default();
    }

    #[inline]
    pub fn block(&self, block: Block) -> &[u8] {
        &self.memory.regions[block.region].bytes
    }

    #[inline]
    pub fn block_mut(&mut self, block: Block) -> &mut [u8] {
        &mut self.memory.regions[block.region].bytes
    }
}
