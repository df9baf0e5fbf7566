//! Filling buffers from `.spr` files, images and arrays.

use super::{SPRITE_COUNT, SpriteId};
use crate::text_file::{load_error, split_lines};
use crate::video::{Colour, Depth, Image, Video, named_colour};
use crate::{BasicError, Result, check_range};

/// The colours of the characters 0 to F.
const COLOURS: [&str; 16] = [
    "NOTBLACK",
    "BLUE",
    "GREEN",
    "CYAN",
    "RED",
    "MAGENTA",
    "YELLOW",
    "WHITE",
    "LIGHTGRAY",
    "GRAY",
    "ORANGE",
    "PINK",
    "GOLD",
    "SALMON",
    "BEIGE",
    "BROWN",
];
/// No page is wider or taller.
const MAX_SIDE: i32 = 4096;

/// A text file that draws with one character for each pixel, under a line of numbers.
pub(in crate::video) struct TextBitmap<'a> {
    pub header: Vec<i32>,
    rows: Vec<&'a [u8]>,
    colours: [Colour; 16],
}

impl<'a> TextBitmap<'a> {
    pub fn parse(name: &str, file: &'a [u8], depth: Depth) -> Result<Self> {
        let lines = split_lines(file).filter(|line| !line.starts_with(b"'"));
        let mut lines = lines.skip_while(|line| line.trim_ascii().is_empty());
        let header = String::from_utf8_lossy(lines.next().unwrap_or_default());
        let numbers = header.split('\'').next().unwrap_or_default().split(',');
        let header = numbers
            .map(|number| number.trim().parse().ok().filter(|value| (0..=MAX_SIDE).contains(value)))
            .collect::<Option<Vec<i32>>>()
            .filter(|numbers| numbers.len() >= 2 && numbers[0] > 0 && numbers[1] > 0)
            .ok_or_else(|| load_error(name, "its first line does not give a size"))?;
        let rows: Vec<_> = lines.take(MAX_SIDE as usize * SPRITE_COUNT).collect();
        if rows.len() < 2 && rows.iter().all(|row| row.is_empty()) {
            return Err(load_error(name, "it has no pixels"));
        }
        let mut colours = COLOURS.map(|name| named_colour(name, depth).unwrap_or_default());
        if depth == Depth::Twelve {
            colours[0] &= !0xFF_FFFF;
        }
        Ok(Self { header, rows, colours })
    }

    /// Returns the colour at (`x`, `y`): `None` for a space, an unknown character or a short row.
    pub fn colour(&self, x: i32, y: i32) -> Option<Colour> {
        let character = *self.rows.get(y as usize)?.get(x as usize)?;
        Some(self.colours[char::from(character).to_digit(16)? as usize])
    }
}

impl Video {
    /// `SPRITE LOAD`, given the contents of the file called `name`.
    pub fn load_sprites(&mut self, name: &str, file: &[u8], first: SpriteId) -> Result<()> {
        let (bitmap, depth) = (TextBitmap::parse(name, file, self.depth)?, self.depth);
        let (width, count) = (bitmap.header[0], bitmap.header[1]);
        let height = bitmap.header.get(2).copied().filter(|value| *value > 0).unwrap_or(width);
        if first.index() + count as usize > SPRITE_COUNT {
            return Err(BasicError::new("Maximum of 64 sprites"));
        }
        for (id, top) in (0..count).map(|n| (SpriteId(first.0 + n as u8), n * height)) {
            // The firmware loads over a buffer that is in use.
            if self.sprites.get(id).is_some() {
                self.close_sprite(id)?;
            }
            let image = self.new_sprite(id, width, height)?;
            self.paint_pixels(image, image.bounds(), |x, y| {
                bitmap.colour(x, top + y).map(|colour| depth.encode(colour))
            });
        }
        Ok(())
    }

    /// `SPRITE LOADPNG`. Pixels whose alpha is below `alpha_threshold` sixteenths become transparent.
    pub fn load_sprite_image(
        &mut self,
        id: SpriteId,
        source: &Image,
        alpha_threshold: i64,
    ) -> Result<()> {
        let alpha_threshold = check_range(alpha_threshold, 1, 15)? as u8;
        let ((width, height), depth) = (source.size(), self.depth);
        if width >= self.write_page.width || height >= self.write_page.height {
            return Err(BasicError::new("Image too large"));
        }
        let image = self.new_sprite(id, width, height)?;
        self.paint_pixels(image, image.bounds(), |x, y| {
            source.colour(x, y, alpha_threshold).map(|colour| depth.encode_visible(colour))
        });
        Ok(())
    }

    /// `SPRITE LOADARRAY`: colours row by row.
    pub fn load_sprite_colours(
        &mut self,
        id: SpriteId,
        (width, height): (i64, i64),
        colours: &[Colour],
    ) -> Result<()> {
        let width = check_range(width, 1, self.write_page.width.into())? as i32;
        let height = check_range(height, 1, self.write_page.height.into())? as i32;
        if colours.len() < (width * height) as usize {
            return Err(BasicError::new("Array Dimensions"));
        }
        let (image, depth) = (self.new_sprite(id, width, height)?, self.depth);
        self.paint_pixels(image, image.bounds(), |x, y| {
            Some(depth.encode(colours[(y * width + x) as usize]))
        });
        Ok(())
    }
}
