//! The colour table of the 8-bit modes, and `MAP`.

use super::colour::{OPAQUE, RGB_BITS};
use super::{Colour, Depth, Video, WHITE};
use crate::{BasicError, Result, check_range};

/// The table on the screen, and the one that `MAP(n) =` edits and `PIXEL()` reads.
#[derive(Clone)]
pub struct Palette {
    pub(super) pending: [Colour; 256],
    pub(super) shown: [Colour; 256],
}

/// The levels of firmware 5.07. Programs compare `PIXEL()` with these.
const DEFAULT: [Colour; 256] = {
    const RED_GREEN: [Colour; 8] = [0x00, 0x28, 0x51, 0x76, 0xA5, 0xC8, 0xEC, 0xFF];
    const BLUE: [Colour; 4] = [0x00, 0x5F, 0xBF, 0xFF];
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        table[index] =
            RED_GREEN[index >> 5] << 16 | RED_GREEN[index >> 2 & 7] << 8 | BLUE[index & 3];
        index += 1;
    }
    // The entry of NOTBLACK has to look black.
    table[4] = 0x00_0100;
    table
};

impl Default for Palette {
    fn default() -> Self {
        Self { pending: DEFAULT, shown: DEFAULT }
    }
}

impl Palette {
    /// The first Colour Maximite's colours, in the order of their numbers.
    const MAXIMITE: [Colour; 8] = [
        0,
        OPAQUE | 0x0000FF,
        OPAQUE | 0x00FF00,
        OPAQUE | 0x00FFFF,
        OPAQUE | 0xFF0000,
        OPAQUE | 0xFF00FF,
        OPAQUE | 0xFFFF00,
        OPAQUE | 0xFFFFFF,
    ];

    /// The `MAP(n)` function: the colour that is stored as `index`, whatever that entry holds.
    pub fn index_to_colour(index: u8) -> Colour {
        u32::from_le_bytes([index << 6, index >> 2 << 5, index & 0xE0, 0])
    }

    /// Returns the colours that IMAGE interpolates between.
    ///
    /// An entry that `MAP` has not changed is scaled to the level that the board's table holds,
    /// where full intensity is `&HE0`. Only those levels are encoded as their own index again.
    pub(super) fn to_blending_colours(&self) -> [Colour; 256] {
        let scale_level = |level: u8| (u32::from(level) * 0xE0).div_ceil(0xFF) as u8;
        std::array::from_fn(|index| match self.pending[index] {
            colour if colour != DEFAULT[index] => colour,
            colour => u32::from_le_bytes(colour.to_le_bytes().map(scale_level)),
        })
    }

    /// `MAP(n) = colour`.
    pub fn set(&mut self, index: u8, colour: Colour) {
        self.pending[usize::from(index)] = colour & RGB_BITS;
    }

    /// `MAP SET`.
    pub fn show(&mut self) {
        self.shown = self.pending;
    }

    /// `MAP MAXIMITE`.
    pub fn show_maximite(&mut self) {
        for (index, colour) in (0..).zip(Self::MAXIMITE) {
            self.set(index, colour);
            self.set(48 + index, colour);
        }
        self.set(32, 0);
        self.show();
    }
}

impl Video {
    /// The colour that a program means by a number, which under `OPTION LEGACY` is 0 to 7.
    #[inline]
    pub fn resolve_colour(&self, number: i64) -> Result<Colour> {
        let number = check_range(number, 0, self.max_colour())?;
        Ok(if self.legacy { Palette::MAXIMITE[number as usize] } else { number as Colour })
    }

    /// Like [`Self::resolve_colour`], but returns `None` for -1, which means no fill or background.
    #[inline]
    pub fn resolve_fill_colour(&self, number: i64) -> Result<Option<Colour>> {
        let number = check_range(number, -1, self.max_colour())?;
        (number >= 0).then(|| self.resolve_colour(number)).transpose()
    }

    #[inline]
    fn max_colour(&self) -> i64 {
        if self.legacy { 7 } else { WHITE.into() }
    }

    /// The palette, which only 8-bit modes have.
    pub fn palette_mut(&mut self) -> Result<&mut Palette> {
        if self.depth != Depth::Eight {
            return Err(BasicError::new("8-bit video mode only"));
        }
        self.revision += 1;
        Ok(&mut self.palette)
    }
}
