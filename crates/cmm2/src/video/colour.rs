//! Colours as programs write them, and the four formats in which pages store them.

/// `&HtRRGGBB`, where t is an opacity from 0 (clear) to 15 (solid).
pub type Colour = u32;

/// A colour as a page stores it. Zero is what BLIT and SPRITE treat as transparent.
pub type Pixel = u32;

pub(super) const OPAQUE: Colour = 0x0F00_0000;
pub(super) const RGB_BITS: Colour = 0x00FF_FFFF;
pub const WHITE: Colour = OPAQUE | RGB_BITS;

/// Bits per pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// A palette index, `RRRGGGBB`.
    Eight,
    /// `AAAARRRRGGGGBBBB`, shown in two layers.
    Twelve,
    /// `RRRRRGGGGGGBBBBB`.
    Sixteen,
    /// The colour itself.
    ThirtyTwo,
}

impl Depth {
    pub const ALL: [Self; 4] = [Self::Eight, Self::Twelve, Self::Sixteen, Self::ThirtyTwo];

    pub fn from_bits(bits: i64) -> crate::Result<Self> {
        let depth = Self::ALL.into_iter().find(|depth| depth.bits() == bits);
        depth.ok_or_else(|| crate::BasicError::new("Colour depth must be 8, 12, 16, or 32"))
    }

    pub const fn bits(self) -> i64 {
        match self {
            Self::Eight => 8,
            Self::Twelve => 12,
            Self::Sixteen => 16,
            Self::ThirtyTwo => 32,
        }
    }

    /// Bytes per pixel.
    #[inline]
    pub const fn bytes(self) -> usize {
        match self {
            Self::Eight => 1,
            Self::Twelve | Self::Sixteen => 2,
            Self::ThirtyTwo => 4,
        }
    }

    /// How many pages are on the screen at once.
    pub const fn layers(self) -> usize {
        if matches!(self, Self::Twelve) { 2 } else { 1 }
    }

    /// Keeps the top bits of each channel. The palette is never searched.
    #[inline]
    pub const fn encode(self, colour: Colour) -> Pixel {
        let [b, g, r, t] = colour.to_le_bytes();
        let (b, g, r, t) = (b as u32, g as u32, r as u32, t as u32);
        match self {
            Self::Eight => (r & 0xE0) | (g >> 5) << 2 | b >> 6,
            Self::Twelve => (t & 15) << 12 | (r >> 4) << 8 | (g & 0xF0) | b >> 4,
            Self::Sixteen => (r >> 3) << 11 | (g >> 2) << 5 | b >> 3,
            Self::ThirtyTwo => colour,
        }
    }

    /// The colour that `PIXEL()` reports for a stored pixel.
    #[inline]
    pub fn decode(self, pixel: Pixel, palette: &[Colour; 256]) -> Colour {
        match self {
            Self::Eight => palette[pixel as usize & 0xFF],
            Self::Twelve => {
                let nibbles = (pixel & 0xF00) << 8 | (pixel & 0xF0) << 4 | (pixel & 0xF);
                ((pixel & 0xF000) << 12) | (nibbles * 17)
            }
            Self::Sixteen => {
                let (r, g, b) = (pixel >> 11 & 31, pixel >> 5 & 63, pixel & 31);
                (r * 255 / 31) << 16 | (g * 255 / 63) << 8 | (b * 255 / 31)
            }
            Self::ThirtyTwo => pixel & RGB_BITS,
        }
    }

    /// The darkest colour that is not stored as zero.
    pub const fn not_black(self) -> Colour {
        OPAQUE
            | match self {
                Self::Eight => 0x00_2000,
                Self::Twelve => 0x10_1010,
                Self::Sixteen => 0x00_0400,
                Self::ThirtyTwo => 0,
            }
    }

    /// Like [`Self::encode`], but never returns the transparent pixel.
    #[inline]
    pub const fn encode_visible(self, colour: Colour) -> Pixel {
        match self.encode(colour | OPAQUE) {
            0 => self.encode(self.not_black()),
            pixel => pixel,
        }
    }

    /// Reads the pixel at the start of `bytes`.
    #[inline]
    pub fn load(self, bytes: &[u8]) -> Pixel {
        match self.bytes() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    /// Writes one pixel at the start of `bytes`.
    #[inline]
    pub fn store(self, bytes: &mut [u8], pixel: Pixel) {
        match self.bytes() {
            1 => bytes[0] = pixel as u8,
            2 => bytes[..2].copy_from_slice(&(pixel as u16).to_le_bytes()),
            _ => bytes[..4].copy_from_slice(&pixel.to_le_bytes()),
        }
    }

    /// Sets every pixel of `bytes`.
    #[inline]
    pub fn fill(self, bytes: &mut [u8], pixel: Pixel) {
        // Repeating a block that stays in the cache is faster than storing every pixel.
        const BLOCK: usize = 16 * 1024;
        if self == Self::Eight || pixel == 0 {
            return bytes.fill(pixel as u8);
        }
        let (first, rest) = bytes.split_at_mut(bytes.len().min(BLOCK));
        match self.bytes() {
            2 => first.as_chunks_mut().0.fill((pixel as u16).to_le_bytes()),
            _ => first.as_chunks_mut().0.fill(pixel.to_le_bytes()),
        }
        for block in rest.chunks_mut(BLOCK) {
            block.copy_from_slice(&first[..block.len()]);
        }
    }

    /// Copies the pixels of `from` that differ from `key` over those of `to`.
    #[inline]
    pub fn overlay(self, to: &mut [u8], from: &[u8], key: Pixel) {
        // Storing unconditionally lets the compiler turn the loop into vector blends.
        fn overlay<const N: usize>(to: &mut [u8], from: &[u8], key: [u8; N]) {
            for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
                *to = if *from == key { *to } else { *from };
            }
        }
        match self.bytes() {
            1 => overlay(to, from, [key as u8]),
            2 => overlay(to, from, (key as u16).to_le_bytes()),
            _ => overlay(to, from, key.to_le_bytes()),
        }
    }
}

/// Mixes `over` into `under` in the proportion `numerator / denominator`. The result has no opacity bits.
#[inline]
pub(super) fn mix(under: Colour, over: Colour, numerator: u32, denominator: u32) -> Colour {
    let channel = |shift: u32| {
        let (under, over) = (under >> shift & 0xFF, over >> shift & 0xFF);
        ((over * numerator + under * (denominator - numerator)) / denominator) << shift
    };
    channel(16) | channel(8) | channel(0)
}

/// The colour of `RGB(name)`, in any letter case.
pub fn named_colour(name: &str, depth: Depth) -> Option<Colour> {
    let rgb = match name.to_ascii_uppercase().as_str() {
        "BLACK" => return Some(0),
        "NOTBLACK" => depth.not_black(),
        "WHITE" => 0xFFFFFF,
        "RED" => 0xFF0000,
        "GREEN" => 0x00FF00,
        "BLUE" => 0x0000FF,
        "CYAN" => 0x00FFFF,
        "YELLOW" => 0xFFFF00,
        "MAGENTA" => 0xFF00C0,
        "BROWN" => 0xA52A2A,
        "GRAY" | "GREY" => 0x404040,
        "LIGHTGRAY" | "LIGHTGREY" => 0x808080,
        "ORANGE" => 0xFFA500,
        "PINK" => 0xFFA0AB,
        "GOLD" => 0xFFD700,
        "SALMON" => 0xFA8072,
        "BEIGE" => 0xF5F5DC,
        "LILAC" => 0xFF80FF,
        "FUCHSIA" => 0xFF40FF,
        "RUST" => 0xFF4000,
        "CERULEAN" => 0x0080FF,
        "MIDGREEN" => 0x008000,
        "COBALT" => 0x0040FF,
        "MYRTLE" => 0x004000,
        _ => return None,
    };
    Some(OPAQUE | rgb)
}
