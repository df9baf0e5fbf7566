//! The table of sixteen fonts, and the formats in which programs supply their own.
//!
//! A font is four bytes (width, height, first code, number of glyphs) and then the glyphs' bits,
//! row after row with no padding. A program's font lives in a block of video memory and is read
//! from there each time, so POKE changes the glyphs.

use std::cell::Cell;

use super::sheets;
use crate::memory::Ram;
use crate::text_file::{load_error, split_lines};
use crate::video::{Block, Video};
use crate::{BasicError, Result, check_range};

pub(super) const FONT_COUNT: usize = 16;
const HEADER_BYTES: usize = 4;
/// The one font that `LOAD FONT` may define.
const LOADABLE_FONT: u8 = 8;
/// The built-in font of large digits, for which a few more glyphs are synthesised.
const DIGITS_FONT: u8 = 6;

#[derive(Default)]
pub(super) struct Fonts {
    /// The fonts that are in video memory. A built-in one moves there when its address is asked for.
    blocks: [Option<Block>; FONT_COUNT],
    /// A 32-bit address for each font, once a program has asked where they are kept.
    pointers: Option<Block>,
    /// Copies of the fonts whose addresses the program has stored in `pointers`. They take
    /// precedence.
    overrides: [Option<Block>; FONT_COUNT],
}

/// A font's header.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub width: i32,
    pub height: i32,
    first: u8,
    count: u8,
}

impl Face {
    #[inline]
    fn new(header: &[u8]) -> Self {
        // POKE can zero a size, which must not divide anything.
        let [width, height] = [header[0], header[1]].map(|size| i32::from(size.max(1)));
        Self { width, height, first: header[2], count: header[3] }
    }

    fn glyph_bytes(self) -> usize {
        (self.width * self.height) as usize / 8
    }

    fn byte_count(self) -> usize {
        HEADER_BYTES + self.glyph_bytes() * usize::from(self.count)
    }

    /// The bits of a character: none if the font lacks it.
    fn glyph(self, glyphs: &[u8], code: u8) -> &[u8] {
        let index = code.checked_sub(self.first).filter(|index| *index < self.count);
        let start = index.map(|index| usize::from(index) * self.glyph_bytes());
        start.and_then(|start| glyphs.get(start..)).unwrap_or_default()
    }
}

fn to_font_index(number: i64) -> Result<usize> {
    Ok(check_range(number, 1, FONT_COUNT as i64)? as usize - 1)
}

/// Returns the bytes of the font at the start of `memory`.
fn read_font_bytes(memory: impl Iterator<Item = u8> + Clone) -> Vec<u8> {
    let header: Vec<u8> = memory.clone().take(HEADER_BYTES).collect();
    if header.len() < HEADER_BYTES {
        header
    } else {
        memory.take(Face::new(&header).byte_count()).collect()
    }
}

/// Spreads bits over `dots`, one to a byte. Dots beyond the last bit are blank.
pub(super) fn unpack(bits: &[u8], dots: &mut [[u8; 8]]) {
    // The multiplication puts bit 7 - n of a byte at the top of byte n.
    let spread = |byte: u8| u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7;
    let (set_bits, blank) = dots.split_at_mut(bits.len().min(dots.len()));
    blank.fill([0; 8]);
    for (dots, byte) in set_bits.iter_mut().zip(bits) {
        *dots = (spread(*byte) & 0x0101_0101_0101_0101).to_le_bytes();
    }
}

impl Video {
    #[inline]
    fn font_block(&self, number: u8) -> Option<Block> {
        let (fonts, index) = (&self.text.fonts, usize::from(number) - 1);
        fonts.overrides[index].or(fonts.blocks[index])
    }

    pub(super) fn has_font(&self, number: u8) -> bool {
        usize::from(number) <= sheets::COUNT || self.font_block(number).is_some()
    }

    #[inline(always)]
    pub(super) fn face(&self, number: u8) -> Face {
        Face::new(match self.font_block(number) {
            Some(block) => self.block(block),
            None => &sheets::HEADERS[sheets::find_index(number, self.legacy)],
        })
    }

    fn glyph(&self, number: u8, code: u8) -> &[u8] {
        let glyphs = match self.font_block(number) {
            Some(block) => &self.block(block)[HEADER_BYTES..],
            None => sheets::glyphs(sheets::find_index(number, self.legacy)),
        };
        self.face(number).glyph(glyphs, code)
    }

    /// Spreads a character of a font over `dots`, one pixel to a byte.
    pub(super) fn unpack_glyph(&self, number: u8, code: u8, dots: &mut [[u8; 8]]) {
        let bits = self.glyph(number, code);
        unpack(bits, dots);
        if bits.is_empty() && number == DIGITS_FONT {
            self.synthesize_glyph(code, dots.as_flattened_mut());
        }
    }

    /// The digits font takes `+`, `-` and `=` from font 1, and draws its point and degree as
    /// circles.
    fn synthesize_glyph(&self, code: u8, dots: &mut [u8]) {
        let (width, small) = (self.face(DIGITS_FONT).width, self.glyph(1, code));
        for (offset, dot) in (0..).zip(dots) {
            let (x, y) = (offset % width, offset / width);
            let distance_squared = |centre_y: i32| (x - 16).pow(2) + (y - centre_y).pow(2);
            *dot = u8::from(match code {
                b'+' | b'-' | b'=' if x < 32 && y < 48 => {
                    small.get(y as usize / 4).is_some_and(|row| row << (x / 4) & 0x80 != 0)
                }
                b'.' => distance_squared(41) <= 20,
                b'`' => (20..=42).contains(&distance_squared(11)),
                _ => false,
            });
        }
    }

    /// `DEFINEFONT`. Glyphs that the header promises and the bytes lack are blank.
    pub fn define_font(&mut self, number: i64, bytes: &[u8]) -> Result<()> {
        let index = to_font_index(number)?;
        let block = self.store_font(number, bytes)?;
        let fonts = &mut self.text.fonts;
        let old = [fonts.blocks[index].replace(block), fonts.overrides[index].take()];
        old.into_iter().flatten().for_each(|old| self.free(old));
        self.set_font_pointer(index, block.address);
        Ok(())
    }

    fn store_font(&mut self, number: i64, bytes: &[u8]) -> Result<Block> {
        if bytes.len() < HEADER_BYTES || bytes[..2].contains(&0) {
            return Err(BasicError::new(format!("Invalid font #{number}"))
                .with_hint("a font starts with its width, height, first code and glyph count"));
        }
        let size = Face::new(bytes).byte_count();
        self.flush_text();
        let block = self.allocate(size)?;
        let supplied = size.min(bytes.len());
        self.block_mut(block)[..supplied].copy_from_slice(&bytes[..supplied]);
        Ok(block)
    }

    /// Frees the fonts that a program defined, before another one runs.
    pub fn clear_fonts(&mut self) {
        self.flush_text();
        let Fonts { blocks, pointers, overrides } = std::mem::take(&mut self.text.fonts);
        for block in blocks.into_iter().chain(overrides).chain([pointers]).flatten() {
            self.free(block);
        }
        if !self.has_font(self.text.font.number) {
            self.reset_text_for_mode(false);
        }
    }

    /// `LOAD FONT`, given the contents of the file called `name`.
    pub fn load_font(&mut self, name: &str, file: &[u8]) -> Result<()> {
        let not_a_font = |reason: &str| load_error(name, reason);
        let mut lines = split_lines(file)
            .map(|line| line.split(|byte| *byte == b'\'').next().unwrap_or_default().trim_ascii())
            .filter(|line| !line.is_empty())
            .map(|line| String::from_utf8_lossy(line).to_ascii_uppercase());
        let title = lines.next().unwrap_or_default();
        let number = title.strip_prefix("DEFINEFONT");
        let number = number.ok_or_else(|| not_a_font("it does not start with DefineFont"))?;
        if number.trim_start_matches([' ', '\t', '#']).parse() != Ok(LOADABLE_FONT) {
            return Err(BasicError::new("Fonts load into #8"));
        }
        let (mut bytes, mut ended) = (Vec::new(), false);
        for line in lines {
            ended = line.starts_with("END");
            if ended {
                break;
            }
            for word in line.split_ascii_whitespace() {
                let value = u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 8);
                let value = value.ok_or_else(|| not_a_font("a word is not 8 hex digits"))?;
                bytes.extend(value.to_le_bytes());
            }
        }
        let header = bytes.get(..HEADER_BYTES).filter(|header| !header[..2].contains(&0));
        let face = Face::new(header.ok_or_else(|| not_a_font("it gives no glyph size"))?);
        if face.first < b' ' {
            return Err(BasicError::new("Can't define non-printing characters"));
        }
        if face.width * face.height % 8 != 0 {
            return Err(BasicError::new("Height x width not divisible by 8"));
        }
        if !ended && bytes.len() < face.byte_count() {
            return Err(not_a_font("it is cut short"));
        }
        self.define_font(LOADABLE_FONT.into(), &bytes)
    }

    /// `MM.INFO(FONT ADDRESS number)`: zero for a font that is not defined.
    pub fn font_address(&mut self, number: i64) -> Result<u32> {
        let index = to_font_index(number)?;
        if let Some(address) = self.font_pointer(index) {
            return Ok(address);
        }
        if index < sheets::COUNT && self.text.fonts.blocks[index].is_none() {
            let sheet = sheets::find_index(number as u8, self.legacy);
            let bytes = [&sheets::HEADERS[sheet], sheets::glyphs(sheet)].concat();
            self.define_font(number, &bytes)?;
        }
        Ok(self.text.fonts.blocks[index].map_or(0, |block| block.address))
    }

    fn font_pointer(&self, index: usize) -> Option<u32> {
        let table = self.block(self.text.fonts.pointers?);
        Some(u32::from_le_bytes(table.as_chunks().0[index]))
    }

    fn set_font_pointer(&mut self, index: usize, address: u32) {
        if let Some(table) = self.text.fonts.pointers {
            self.block_mut(table).as_chunks_mut().0[index] = address.to_le_bytes();
        }
    }

    /// `MM.INFO(FONT POINTER number)`.
    pub fn font_pointer_address(&mut self, number: i64) -> Result<u32> {
        let index = to_font_index(number)?;
        let table = match self.text.fonts.pointers {
            Some(table) => table,
            None => {
                let addresses = (1..=FONT_COUNT as i64).map(|number| self.font_address(number));
                let addresses = addresses.collect::<Result<Vec<_>>>()?;
                let table = self.allocate(FONT_COUNT * size_of::<u32>())?;
                self.text.fonts.pointers = Some(table);
                (0..).zip(addresses).for_each(|(index, to)| self.set_font_pointer(index, to));
                table
            }
        };
        Ok(table.address + (index * size_of::<u32>()) as u32)
    }

    /// Reloads font `number` from its pointer, which the program may have POKEd.
    pub fn reload_font_pointer(&mut self, number: i64, ram: &Ram) -> Result<()> {
        let index = to_font_index(number)?;
        let Some(address) = self.font_pointer(index).filter(|address| *address != 0) else {
            return Ok(());
        };
        self.flush_text();
        let copy = if self.text.fonts.blocks[index].is_some_and(|own| own.address == address) {
            None
        } else {
            let bytes = match ram.bytes_from(address) {
                Some(cells) => read_font_bytes(cells.iter().map(Cell::get)),
                None => {
                    let bytes =
                        self.bytes_from(address).ok_or_else(|| BasicError::new("Address"))?;
                    read_font_bytes(bytes.iter().copied())
                }
            };
            Some(self.store_font(number, &bytes)?)
        };
        if let Some(old) = std::mem::replace(&mut self.text.fonts.overrides[index], copy) {
            self.free(old);
        }
        Ok(())
    }
}
