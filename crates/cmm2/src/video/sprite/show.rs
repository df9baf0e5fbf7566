//! Showing, hiding, moving and scrolling sprites.
//!
//! Sprites are not an overlay. Showing one saves the background under it and draws over that.
//! Hiding it restores the background, into whichever page is the write page then.

use super::{SpriteId, SpritePlacement, Sprites};
use crate::video::DrawCause;
use crate::video::counters::count_pixels;
use crate::video::{BlitFlags, Rect, Vacated, Video};
use crate::{BasicError, Result, check_range};

/// How `SPRITE SHOW` treats the other sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// Goes on top, and leaves the sprites that overlapped it damaged.
    Fast,
    /// A sprite that is already shown keeps its stack index and its layer.
    Safe,
    /// Hides the sprite, repairing those above it, and then shows it like `Fast`.
    SafeOnTop,
}

impl Sprites {
    fn find_stack_index(&self, id: SpriteId) -> Option<usize> {
        self.stack.iter().position(|shown| *shown == id)
    }

    /// Returns the stack index for a sprite that is newly shown on `layer`.
    fn find_insertion_index(&self, layer: u8) -> usize {
        let on_layer_0 = |id: &SpriteId| {
            self.get(*id)
                .and_then(|sprite| sprite.placement)
                .is_some_and(|placement| placement.layer == 0)
        };
        if layer == 0 { self.stack.partition_point(on_layer_0) } else { self.stack.len() }
    }

    /// Moves sprites to the targets set by `SPRITE NEXT`.
    fn apply_targets(&mut self, with_layer_0: bool) {
        for sprite in self.buffers.iter_mut().flatten() {
            if let Some(placement) =
                sprite.placement.as_mut().filter(|placement| with_layer_0 || placement.layer > 0)
                && let Some(target) = sprite.next.take()
            {
                (placement.x, placement.y) = target;
            }
        }
    }
}

impl Video {
    /// Saves what a shown sprite is about to cover.
    pub(super) fn save_background(&mut self, id: SpriteId) -> Result<()> {
        let sprite = self.sprites.expect_mut(id);
        let Some(area) = sprite.area() else { return Ok(()) };
        let background = match sprite.background {
            Some(background) if background.page.depth == self.depth => background,
            stale => {
                let background = self.new_bitmap(area.width, area.height)?;
                stale.inspect(|stale| self.free(stale.block));
                *self.sprites.expect_mut(id).background.insert(background)
            }
        };
        let area = self.to_page_rect(self.write_page, area);
        self.copy_area(self.write_page, area, background.page, (0, 0), BlitFlags::default());
        Ok(())
    }

    fn draw_sprite(&mut self, id: SpriteId) -> Result<()> {
        let image = self.get_converted_image(id)?;
        self.save_background(id)?;
        self.counters.add(DrawCause::Sprite, &self.write_page, 1);
        self.counters.add(DrawCause::Allocation, &self.write_page, 1);
        self.count_sprite_passes(image.bounds(), 4);
        if let Some(placement) = self.sprites.expect_mut(id).placement {
            self.draw_buffer(image, placement.x, placement.y, placement.flags);
        }
        Ok(())
    }

    /// Restores the background of sprite `id`, if it is shown. Its placement is unchanged.
    fn restore_background(&mut self, id: SpriteId) {
        let sprite = self.sprites.expect_mut(id);
        if let (Some(placement), Some(background)) = (sprite.placement, sprite.background)
            && background.page.depth == self.depth
        {
            self.draw_buffer(background.page, placement.x, placement.y, BlitFlags::default());
            self.count_sprite_passes(background.page.bounds(), 1);
        }
    }

    /// Counts `pass_count` passes over a sprite of the size of `area`. Restoring a background is one
    /// pass. Saving one, merging the sprite with it and drawing the result take as long as four.
    #[inline]
    fn count_sprite_passes(&mut self, area: Rect, pass_count: u64) {
        let (page, pixel_count) = (&self.write_page, pass_count * count_pixels(area));
        self.counters.add(DrawCause::SpritePixel, page, pixel_count);
        self.counters.add(DrawCause::SpriteByte, page, pixel_count * page.depth.bytes() as u64);
    }

    fn restore_backgrounds_from(&mut self, level: usize) {
        for level in (level..self.sprites.stack.len()).rev() {
            self.restore_background(self.sprites.stack[level]);
        }
    }

    fn draw_sprites_from(&mut self, level: usize) -> Result<()> {
        (level..self.sprites.stack.len())
            .try_for_each(|index| self.draw_sprite(self.sprites.stack[index]))
    }

    /// Moves sprite `id` to the top of its group in the stack, and draws it over all the others.
    fn draw_on_top(&mut self, id: SpriteId, placement: SpritePlacement) -> Result<()> {
        self.restore_background(id);
        self.sprites.stack.retain(|shown| *shown != id);
        let level = self.sprites.find_insertion_index(placement.layer);
        self.sprites.stack.insert(level, id);
        self.sprites.expect_mut(id).placement = Some(placement);
        self.draw_sprite(id)
    }

    /// A position must keep one of the sprite's pixels on the page.
    fn check_position(&mut self, id: SpriteId, x: i64, y: i64) -> Result<(i32, i32)> {
        let (image, page) = (self.sprites.try_get_mut(id)?.image(), self.write_page);
        let x = check_range(x, (1 - image.width).into(), (page.width - 1).into())?;
        let y = check_range(y, (1 - image.height).into(), (page.height - 1).into())?;
        Ok((x as i32, y as i32))
    }

    /// `SPRITE SHOW` and `SPRITE SHOW SAFE`.
    pub fn show_sprite(
        &mut self,
        id: SpriteId,
        (x, y): (i64, i64),
        layer: i64,
        flags: BlitFlags,
        stacking: Stacking,
    ) -> Result<()> {
        self.sprites.check_not_hidden()?;
        let (x, y) = self.check_position(id, x, y)?;
        let placement = SpritePlacement { x, y, layer: check_range(layer, 0, 10)? as u8, flags };
        match (stacking, self.sprites.find_stack_index(id)) {
            (Stacking::Safe, Some(level)) => {
                self.restore_backgrounds_from(level);
                if let Some(old) = &mut self.sprites.expect_mut(id).placement {
                    *old = SpritePlacement { layer: old.layer, ..placement };
                }
                self.draw_sprites_from(level)?;
            }
            (Stacking::SafeOnTop, Some(_)) => {
                self.hide_sprite(id, true)?;
                self.draw_on_top(id, placement)?;
            }
            _ => self.draw_on_top(id, placement)?,
        }
        self.sprites.detect_collisions(id, self.write_page.bounds());
        Ok(())
    }

    /// `SPRITE HIDE`, or with `safe` the form that repairs the sprites above.
    pub fn hide_sprite(&mut self, id: SpriteId, safe: bool) -> Result<()> {
        if safe {
            self.sprites.check_not_hidden()?;
        }
        self.sprites.try_get_mut(id)?;
        let level =
            self.sprites.find_stack_index(id).ok_or_else(|| BasicError::new("Not Showing"))?;
        if safe {
            self.restore_backgrounds_from(level);
        } else {
            self.restore_background(id);
        }
        self.sprites.stack.remove(level);
        let sprite = self.sprites.expect_mut(id);
        (sprite.placement, sprite.next) = (None, None);
        sprite.contacts.clear();
        if safe { self.draw_sprites_from(level) } else { Ok(()) }
    }

    /// `SPRITE HIDE ALL`.
    pub fn hide_all_sprites(&mut self) -> Result<()> {
        self.sprites.check_not_hidden()?;
        self.restore_backgrounds_from(0);
        self.sprites.are_all_hidden = true;
        Ok(())
    }

    /// `SPRITE RESTORE`.
    pub fn restore_sprites(&mut self) -> Result<()> {
        if !self.sprites.are_all_hidden {
            return Err(BasicError::new("Sprites are not hidden"));
        }
        self.repaint_sprites(false)
    }

    /// Redraws all the sprites, whose backgrounds have been restored, and tests for collisions.
    fn repaint_sprites(&mut self, move_layer_0: bool) -> Result<()> {
        self.sprites.are_all_hidden = false;
        self.sprites.apply_targets(move_layer_0);
        self.draw_sprites_from(0)?;
        self.counters.add(
            DrawCause::SpritePair,
            &self.write_page,
            self.sprites.stack.len().pow(2) as u64,
        );
        self.sprites.detect_all_collisions(self.write_page.bounds());
        Ok(())
    }

    /// `SPRITE NEXT`.
    pub fn set_sprite_target(&mut self, id: SpriteId, x: i64, y: i64) -> Result<()> {
        self.sprites.expect_mut(id).next = Some(self.check_position(id, x, y)?);
        Ok(())
    }

    /// `SPRITE MOVE`.
    pub fn move_sprites(&mut self) -> Result<()> {
        self.hide_all_sprites()?;
        self.repaint_sprites(true)
    }

    /// `SPRITE SWAP`: `new` takes the placement, the saved background and the contact bits of
    /// `old`. Each keeps its own edge bits and collision list.
    pub fn swap_sprites(&mut self, old: SpriteId, new: SpriteId, flags: BlitFlags) -> Result<()> {
        self.sprites.check_not_hidden()?;
        let level = self.sprites.find_stack_index(old);
        let level = level.ok_or_else(|| BasicError::new("Original buffer not displayed"))?;
        let size = self.sprites.expect_mut(old).image().bounds();
        let replacement = self.sprites.try_get_mut(new)?;
        if replacement.placement.is_some() {
            return Err(BasicError::new("New buffer already displayed"));
        }
        if replacement.image().bounds() != size {
            return Err(BasicError::new("Size mismatch"));
        }
        // The firmware keeps the saved background, which saves as much time as restoring it takes.
        let counters = self.counters.clone();
        self.restore_background(old);
        self.counters = counters;
        let old_sprite = self.sprites.expect_mut(old);
        let placement =
            old_sprite.placement.take().map(|placement| SpritePlacement { flags, ..placement });
        old_sprite.next = None;
        let contact_bits = std::mem::take(&mut old_sprite.contacts.sprites);
        let sprite = self.sprites.expect_mut(new);
        (sprite.placement, sprite.contacts.sprites) = (placement, contact_bits);
        self.sprites.stack[level] = new;
        self.draw_sprite(new)
    }

    /// `SPRITE SCROLL` and `SCROLLR`: scrolls `area` of the write page under the sprites, right and
    /// up. Those on layer 0 with their centres inside it travel too, and wrap round.
    pub fn scroll_sprites(
        &mut self,
        area: Option<Rect>,
        (right, up): (i32, i32),
        vacated: Vacated,
    ) -> Result<()> {
        if area.is_none() && (right, up) == (0, 0) {
            return self.sprites.check_not_hidden();
        }
        self.hide_all_sprites()?;
        let page = self.write_page;
        let region = area.unwrap_or(page.bounds()).intersection(page.bounds());
        let right = right.clamp(-region.width, region.width);
        let up = up.clamp(-region.height, region.height);
        self.scroll_area(page, self.to_page_rect(page, region), right, up, vacated);
        let along_y = if self.y_up { i64::from(up) } else { -i64::from(up) };
        let wrap_centre = |centre: i32, step: i64, start: i32, size: i32| {
            start + (i64::from(centre - start) + step).rem_euclid(size.into()) as i32
        };
        for sprite in self.sprites.buffers.iter_mut().flatten() {
            let (half_width, half_height) = (sprite.image().width / 2, sprite.image().height / 2);
            let Some(placement) =
                sprite.placement.as_mut().filter(|placement| placement.layer == 0)
            else {
                continue;
            };
            let (x, y) = (placement.x + half_width, placement.y + half_height);
            if area.is_none() || region.contains(x, y) {
                placement.x = wrap_centre(x, right.into(), region.x, region.width) - half_width;
                placement.y = wrap_centre(y, along_y, region.y, region.height) - half_height;
            }
        }
        self.repaint_sprites(false)
    }
}
