//! The 64 buffers that BLIT and SPRITE share.
//!
//! A buffer's pixels are a block of video memory, so a program can POKE them, and they are copied
//! by the same code as pages. A sprite is a buffer that is being shown.

mod collide;
mod load;
mod show;

pub(super) use load::TextBitmap;
pub use show::Stacking;

use super::{BlitFlags, Block, Depth, Page, Rect, Video};
use crate::memory::HEAP_PAGE_BYTES;
use crate::video::DrawCause;
use crate::video::counters::count_pixels;
use crate::{BasicError, Result, check_range};

const SPRITE_COUNT: usize = 64;

/// The number of a buffer, from 1 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteId(u8);

impl SpriteId {
    pub fn new(number: i64) -> Result<Self> {
        Ok(Self(check_range(number, 1, SPRITE_COUNT as i64)? as u8))
    }

    fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

/// A rectangle of pixels that owns its memory.
#[derive(Clone, Copy)]
struct Bitmap {
    block: Block,
    page: Page,
}

/// Where a sprite is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpritePlacement {
    pub x: i32,
    pub y: i32,
    /// From 0 to 10. It decides what the sprite collides with, not what it covers.
    pub layer: u8,
    pub flags: BlitFlags,
}

/// A buffer in use.
pub struct Sprite {
    image: Bitmap,
    /// The buffer whose image this one shares.
    original: Option<SpriteId>,
    /// What the sprite covers, from when it is first shown.
    background: Option<Bitmap>,
    placement: Option<SpritePlacement>,
    /// The target of `SPRITE NEXT`.
    next: Option<(i32, i32)>,
    contacts: collide::Contacts,
}

impl Sprite {
    /// On a board, every sprite has a background, and one that is not a copy has an image too.
    fn count_heap_pages(&self) -> usize {
        self.image.page.byte_count().div_ceil(HEAP_PAGE_BYTES)
            * if self.original.is_some() { 1 } else { 2 }
    }

    fn new(image: Bitmap, original: Option<SpriteId>) -> Self {
        let contacts = Default::default();
        Self { image, original, background: None, placement: None, next: None, contacts }
    }

    /// The sprite's pixels, with their size and address.
    pub fn image(&self) -> Page {
        self.image.page
    }

    pub fn placement(&self) -> Option<SpritePlacement> {
        self.placement
    }

    fn area_at(&self, x: i32, y: i32) -> Rect {
        Rect { x, y, ..self.image.page.bounds() }
    }

    /// The rectangle it covers, if it is shown.
    pub fn area(&self) -> Option<Rect> {
        self.placement.map(|placement| self.area_at(placement.x, placement.y))
    }
}

#[derive(Default)]
pub struct Sprites {
    /// As long as the highest buffer used so far.
    buffers: Vec<Option<Sprite>>,
    /// The shown sprites from the bottom up: layer 0 first, each group in the order shown.
    stack: Vec<SpriteId>,
    /// Between `HIDE ALL` and `RESTORE`.
    are_all_hidden: bool,
    event: collide::CollisionEvent,
    /// The sum of `Sprite::count_heap_pages` over `buffers`.
    heap_page_count: usize,
}

impl Sprites {
    pub fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.buffers.get(id.index())?.as_ref()
    }

    /// Returns buffer `id` if it is shown, which none is between `HIDE ALL` and `RESTORE`.
    pub fn get_shown(&self, id: SpriteId) -> Option<&Sprite> {
        self.get(id).filter(|sprite| sprite.placement.is_some() && !self.are_all_hidden)
    }

    fn try_get_mut(&mut self, id: SpriteId) -> Result<&mut Sprite> {
        let sprite = self.buffers.get_mut(id.index()).and_then(Option::as_mut);
        sprite.ok_or_else(|| BasicError::new("Buffer not in use"))
    }

    /// Returns buffer `id`, and panics if it is not in use.
    fn expect_mut(&mut self, id: SpriteId) -> &mut Sprite {
        self.buffers[id.index()].as_mut().expect("a buffer in use")
    }

    fn insert(&mut self, id: SpriteId, sprite: Sprite) {
        self.buffers.resize_with(self.buffers.len().max(id.index() + 1), || None);
        self.heap_page_count += sprite.count_heap_pages();
        self.buffers[id.index()] = Some(sprite);
    }

    /// The number of pages that the sprites occupy in a board's heap.
    #[inline]
    pub fn heap_page_count(&self) -> usize {
        self.heap_page_count
    }

    fn check_free(&self, id: SpriteId) -> Result<()> {
        self.get(id).map_or(Ok(()), |_| Err(BasicError::new("Buffer already in use")))
    }

    fn check_not_hidden(&self) -> Result<()> {
        if self.are_all_hidden { Err(BasicError::new("Sprites are hidden")) } else { Ok(()) }
    }

    fn has_copies(&self, id: SpriteId) -> bool {
        self.buffers.iter().flatten().any(|sprite| sprite.original == Some(id))
    }

    /// `SPRITE(N [, layer])`.
    pub fn count_shown(&self, layer: Option<u8>) -> usize {
        let placements = self.buffers.iter().flatten().filter_map(Sprite::placement);
        placements.filter(|placement| layer.is_none_or(|layer| layer == placement.layer)).count()
    }
}

impl Video {
    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }

    fn new_bitmap(&mut self, width: i32, height: i32) -> Result<Bitmap> {
        let size = (width as usize).saturating_mul(height as usize);
        let block = self.allocate(size.saturating_mul(self.depth.bytes()))?;
        Ok(Bitmap { block, page: block.as_page(width, height, self.depth) })
    }

    /// Makes a transparent buffer, which must be free, and returns its pixels.
    fn new_sprite(&mut self, id: SpriteId, width: i32, height: i32) -> Result<Page> {
        self.sprites.check_free(id)?;
        let image = self.new_bitmap(width, height)?;
        self.sprites.insert(id, Sprite::new(image, None));
        // The firmware allocates the background together with the image.
        (0..2).for_each(|_| self.counters.count_allocation(&image.page, image.page.bounds()));
        Ok(image.page)
    }

    /// A buffer's pixels in the present depth. `MODE` leaves buffers open, so they may need converting.
    fn get_converted_image(&mut self, id: SpriteId) -> Result<Page> {
        let old = self.sprites.try_get_mut(id)?.image;
        if old.page.depth == self.depth {
            return Ok(old.page);
        }
        let new = self.new_bitmap(old.page.width, old.page.height)?;
        let (source, mut target) = self.begin_transfer(old.page, old.page.bounds(), new.page);
        for y in 0..new.page.height {
            for x in (0..new.page.width).filter(|x| source.pixel(*x, y) != 0) {
                target.plot(x, y, new.page.depth.encode_visible(source.colour(x, y)));
            }
        }
        let sharers = self.sprites.buffers.iter_mut().flatten();
        sharers
            .filter(|sprite| sprite.image.block == old.block)
            .for_each(|sprite| sprite.image = new);
        self.free(old.block);
        Ok(new.page)
    }

    /// `BLIT READ`. Parts of `area` that are off the page keep what the buffer held.
    pub fn read_sprite(&mut self, id: SpriteId, from: Page, area: Rect) -> Result<()> {
        if area.is_empty() {
            return Ok(());
        }
        let image = match self.sprites.get(id) {
            None => self.new_sprite(id, area.width, area.height)?,
            Some(sprite) if sprite.original.is_some() => {
                return Err(BasicError::new("Can't read into a copy"));
            }
            Some(_) if self.sprites.has_copies(id) => return Err(BasicError::new("Copies exist")),
            Some(sprite) if sprite.area_at(area.x, area.y) != area => {
                return Err(BasicError::new("Existing buffer is incorrect size"));
            }
            Some(_) => self.get_converted_image(id)?,
        };
        self.copy_area(from, self.to_page_rect(from, area), image, (0, 0), BlitFlags::default());
        self.count_buffer_read(from, area);
        Ok(())
    }

    /// `BLIT WRITE`: draws a buffer with no collision test.
    pub fn write_sprite(&mut self, id: SpriteId, x: i64, y: i64, flags: BlitFlags) -> Result<()> {
        let (image, page) = (self.get_converted_image(id)?, self.write_page);
        let x = check_range(x, (1 - image.width).into(), page.width.into())? as i32;
        let y = check_range(y, (1 - image.height).into(), page.height.into())? as i32;
        if let Some(placement) = &mut self.sprites.expect_mut(id).placement {
            (placement.x, placement.y) = (x, y);
            placement.flags = BlitFlags { transparent: true, ..flags };
            self.save_background(id)?;
        }
        self.draw_buffer(image, x, y, flags);
        self.count_buffer_write(Rect { x, y, ..image.bounds() });
        Ok(())
    }

    /// The firmware reads `area`, merges the image with it in a temporary buffer and writes it back.
    fn count_buffer_write(&mut self, area: Rect) {
        let (page, counters) = (&self.write_page, &mut self.counters);
        let byte_count = count_pixels(area) * page.depth.bytes() as u64;
        counters.count_allocation(page, area);
        counters.count_buffer_transfer(page, area);
        counters.add(DrawCause::MergedPixel, page, count_pixels(area));
        counters.add(DrawCause::MergedByte, page, byte_count);
        self.count_buffer_read(self.write_page, area);
    }

    fn draw_buffer(&mut self, image: Page, x: i32, y: i32, flags: BlitFlags) {
        let area = self.to_page_rect(self.write_page, Rect { x, y, ..image.bounds() });
        self.copy_area(image, image.bounds(), self.write_page, (area.x, area.y), flags);
    }

    /// `SPRITE COPY`: makes `count` buffers from `first` share the image of `id`.
    pub fn copy_sprite(&mut self, id: SpriteId, first: SpriteId, count: i64) -> Result<()> {
        let count = check_range(count, 1, (SPRITE_COUNT - first.index()) as i64)? as u8;
        let &mut Sprite { image, original, .. } = self.sprites.try_get_mut(id)?;
        if original.is_some() {
            return Err(BasicError::new("Can't copy a copy"));
        }
        let copies = (first.0..first.0 + count).map(SpriteId);
        if let Some(taken) = copies.clone().find(|copy| self.sprites.get(*copy).is_some()) {
            return Err(BasicError::new(format!("Buffer already in use {}", taken.0)));
        }
        for copy in copies {
            self.sprites.insert(copy, Sprite::new(image, Some(id)));
            self.counters.count_allocation(&image.page, image.page.bounds());
        }
        Ok(())
    }

    /// `SPRITE TRANSPARENCY`: sets the opacity of every pixel that has any.
    pub fn set_sprite_opacity(&mut self, id: SpriteId, opacity: i64) -> Result<()> {
        if self.depth != Depth::Twelve {
            return Err(BasicError::new("Invalid for this display mode"));
        }
        let opacity = check_range(opacity, 1, 15)? as u8;
        let image = self.get_converted_image(id)?;
        self.counters.count_pixel_loop(DrawCause::KeyedPixel, &image, count_pixels(image.bounds()));
        let mut surface = self.surface_of(image);
        for y in 0..image.height {
            surface.edit_row(y, 0..image.width, |row| {
                for [_, high] in row.as_chunks_mut().0.iter_mut().filter(|[_, high]| *high > 15) {
                    *high = opacity << 4 | *high & 15;
                }
            });
        }
        Ok(())
    }

    /// `SPRITE CLOSE`. A shown sprite is hidden first.
    pub fn close_sprite(&mut self, id: SpriteId) -> Result<()> {
        self.sprites.check_not_hidden()?;
        if self.sprites.has_copies(id) {
            return Err(BasicError::new("Copies still open"));
        }
        if self.sprites.try_get_mut(id)?.placement.is_some() {
            self.hide_sprite(id, false)?;
        }
        let sprite = self.sprites.buffers[id.index()].take();
        let remaining = self.sprites.buffers.iter().flatten();
        self.sprites.heap_page_count = remaining.map(Sprite::count_heap_pages).sum();
        self.free_sprites(sprite);
        Ok(())
    }

    /// `SPRITE CLOSE ALL`. What is on the page stays there.
    pub fn close_all_sprites(&mut self) {
        let buffers = std::mem::take(&mut self.sprites).buffers;
        self.free_sprites(buffers.into_iter().flatten());
    }

    fn free_sprites(&mut self, sprites: impl IntoIterator<Item = Sprite>) {
        for sprite in sprites {
            let image = sprite.original.is_none().then_some(sprite.image);
            image.into_iter().chain(sprite.background).for_each(|bitmap| self.free(bitmap.block));
        }
    }
}
