//! Showing, hiding and moving sprites.

use mmbasic_cmm2::video::{BlitFlags, Rect, SpriteId, Stacking, Vacated};

use crate::prelude::*;

const SECTION: &str = "BLIT and sprites";

fn parse_flip(flip: Option<i64>) -> mmbasic_cmm2::Result<BlitFlags> {
    BlitFlags::flip(flip.unwrap_or(0))
}

builtins!(
    /// Shows `buffer` as a sprite at `x`, `y` on the write page, restoring the background where it
    /// was, and tests it for collisions. It collides with sprites of its own `layer` (0 to 10) and
    /// of layer 0. `flip` is 1 to mirror horizontally, 2 vertically, or 3 for both.
    ///
    ///     CIRCLE 8, 8, 7
    ///     SPRITE READ 1, 0, 0, 16, 16
    ///     SPRITE SHOW 1, 100, 50, 1
    ///     PRINT SPRITE(X, 1)  ' Prints 100
    #[command("SPRITE SHOW buffer, x, y, layer [, flip]")]
    fn show_sprite(
        vm: &mut Vm,
        buffer: SpriteId,
        x: i64,
        y: i64,
        layer: i64,
        flip: Option<i64>,
    ) -> Result<()> {
        Ok(vm.video().show_sprite(buffer, (x, y), layer, parse_flip(flip)?, Stacking::Fast)?)
    }

    /// Shows `buffer` as a sprite at `x`, `y` on `layer` (0 to 10), redraws the sprites that
    /// overlapped it, and tests it for collisions. `flip` is 1 to mirror horizontally, 2 vertically,
    /// or 3 for both. A sprite that is already shown keeps its layer and stacking order, unless
    /// `top` is 1. Any other is drawn on top.
    #[command("SPRITE SHOW SAFE buffer, x, y, layer [, flip] [, top]")]
    fn show_sprite_safely(
        vm: &mut Vm,
        buffer: SpriteId,
        x: i64,
        y: i64,
        layer: i64,
        flip: Option<i64>,
        top: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        let stacking =
            if top.is_some_and(|top| top.0 == 1) { Stacking::SafeOnTop } else { Stacking::Safe };
        Ok(vm.video().show_sprite(buffer, (x, y), layer, parse_flip(flip)?, stacking)?)
    }

    /// Hides sprite `buffer` by restoring the background that it covered.
    ///
    ///     SPRITE READ 1, 0, 0, 16, 16
    ///     SPRITE SHOW 1, 100, 50, 1
    ///     SPRITE HIDE 1
    ///     PRINT SPRITE(N)  ' Prints 0
    #[command("SPRITE HIDE buffer")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn hide_sprite(vm: &mut Vm, buffer: SpriteId) -> Result<()> {
        Ok(vm.video().hide_sprite(buffer, false)?)
    }

    /// Hides sprite `buffer` by restoring its background, and redraws the sprites above it.
    #[command("SPRITE HIDE SAFE buffer")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn hide_sprite_safely(vm: &mut Vm, buffer: SpriteId) -> Result<()> {
        Ok(vm.video().hide_sprite(buffer, true)?)
    }

    /// Hides every sprite until SPRITE RESTORE, so that the background can be drawn on. Until
    /// then the SPRITE function reports them as not shown.
    #[command("SPRITE HIDE ALL")]
    fn hide_all_sprites(vm: &mut Vm) -> Result<()> {
        Ok(vm.video().hide_all_sprites()?)
    }

    /// Shows the sprites that SPRITE HIDE ALL hid, and tests them all for collisions.
    #[command("SPRITE RESTORE")]
    fn restore_sprites(vm: &mut Vm) -> Result<()> {
        Ok(vm.video().restore_sprites()?)
    }

    /// Sets the position `x`, `y` to which the next SPRITE MOVE moves sprite `buffer`.
    #[command("SPRITE NEXT buffer, x, y")]
    fn set_next_position(vm: &mut Vm, buffer: SpriteId, x: i64, y: i64) -> Result<()> {
        Ok(vm.machine.video.set_sprite_target(buffer, x, y)?)
    }

    /// Moves all sprites at once to the positions that SPRITE NEXT set, and tests them all for
    /// collisions.
    #[command("SPRITE MOVE")]
    fn move_sprites(vm: &mut Vm) -> Result<()> {
        Ok(vm.video().move_sprites()?)
    }

    /// Replaces the sprite `shown` with the buffer `replacement`, of the same size, with no
    /// collision test. `flip` is 1 to mirror horizontally, 2 vertically, or 3 for both.
    #[command("SPRITE SWAP shown, replacement [, flip]")]
    fn swap_sprites(
        vm: &mut Vm,
        shown: SpriteId,
        replacement: SpriteId,
        flip: Option<i64>,
    ) -> Result<()> {
        Ok(vm.video().swap_sprites(shown, replacement, parse_flip(flip)?)?)
    }

    /// Scrolls the write page under the sprites by `right` and `up` pixels. Sprites on layer 0 move
    /// with it. The page wraps around, unless `fill` is a colour for the vacated area, or -1 to
    /// leave that area unchanged.
    #[command("SPRITE SCROLL right, up [, fill]")]
    fn scroll_page(vm: &mut Vm, right: i32, up: i32, fill: Option<i64>) -> Result<()> {
        let fill = fill.map(|fill| vm.machine.video.resolve_fill_colour(fill)).transpose()?;
        let vacated = fill
            .map_or(Vacated::Wrapped, |colour| colour.map_or(Vacated::Unchanged, Vacated::Painted));
        Ok(vm.video().scroll_sprites(None, (right, up), vacated)?)
    }

    /// Scrolls the rectangle of `width` by `height` at `x`, `y` under the sprites by `right` and
    /// `up` pixels. Sprites on layer 0 whose centres are in it move with it. It wraps around unless
    /// `fill` is a colour, and each strip that wraps moves along one axis only.
    #[command("SPRITE SCROLLR x, y, width, height, right, up [, fill]")]
    fn scroll_region(
        vm: &mut Vm,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        right: i32,
        up: i32,
        fill: Option<i64>,
    ) -> Result<()> {
        let vacated = vm
            .machine
            .video
            .resolve_fill_colour(fill.unwrap_or(-1))?
            .map_or(Vacated::WrappedPerAxis, Vacated::Painted);
        Ok(vm.video().scroll_sprites(Some(Rect::new(x, y, width, height)), (right, up), vacated)?)
    }

    /// Calls `handler` when a test finds a new collision: bounding rectangles that touch, or a
    /// sprite that has crossed an edge of the page. `SPRITE(S)` and `SPRITE(C, ...)` identify it.
    #[command("SPRITE INTERRUPT handler")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn set_collision_handler(vm: &mut Vm, handler: Interrupt) {
        vm.set_handler(InterruptSource::SpriteCollision, handler.0);
    }

    /// Removes the collision handler that SPRITE INTERRUPT set.
    #[command("SPRITE NOINTERRUPT")]
    fn clear_collision_handler(vm: &mut Vm) {
        vm.set_handler(InterruptSource::SpriteCollision, None);
    }
);
