//! BLIT, and loading, drawing and freeing the buffers that it shares with SPRITE.

use std::cell::Cell;

use mmbasic_cmm2::video::{BlitFlags, ImageFormat, PackedImage, PageId, Rect, SpriteId};

use super::read_file;
use crate::prelude::*;

const SECTION: &str = "BLIT and sprites";

builtins!(
    /// Copies the rectangle of `width` by `height` at `x1`, `y1` on `page` (by default the write
    /// page) to `x2`, `y2` on the write page. `flags` is the sum of 1 to mirror horizontally, 2 to
    /// mirror vertically, and 4 to skip transparent pixels, which are those stored as zero.
    ///
    /// BLIT and SPRITE are synonyms in all their command forms.
    ///
    ///     TEXT 0, 0, "Mirror"
    ///     BLIT 0, 0, 60, 0, 48, 12, 0, 1
    #[command("BLIT x1, y1, x2, y2, width, height [, page] [, flags]")]
    fn copy_rectangle(
        vm: &mut Vm,
        x1: i32,
        y1: i32,
        x2: i32,
        y2: i32,
        width: i32,
        height: i32,
        page: Option<PageId>,
        flags: Option<i64>,
    ) -> Result<()> {
        let video = vm.video();
        let (page, flags) = (video.source_page(page)?, BlitFlags::new(flags.unwrap_or(0))?);
        video.blit(page, Rect::new(x1, y1, width, height), x2, y2, flags);
        // A game with a border or a status area presents its frames by BLIT instead of PAGE COPY.
        let target = video.write_page();
        if i64::from(width) * i64::from(height) >= i64::from(target.width * target.height / 2)
            && page != target
            && target == video.page(PageId::Number(0))?
        {
            vm.record_frame_end(FrameEnd::PageCopy);
        }
        Ok(())
    }

    /// Copies the rectangle of `width` by `height` at `x`, `y` on `page` (by default the write
    /// page) into `buffer`, from 1 to 64. A buffer in use can be refilled only at the same size.
    ///
    ///     CIRCLE 8, 8, 7
    ///     BLIT READ 1, 0, 0, 16, 16
    ///     PRINT SPRITE(W, 1)  ' Prints 16
    #[command("BLIT READ buffer, x, y, width, height [, page]")]
    fn read_buffer(
        vm: &mut Vm,
        buffer: SpriteId,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        page: Option<PageId>,
    ) -> Result<()> {
        let video = vm.video();
        Ok(video.read_sprite(buffer, video.source_page(page)?, Rect::new(x, y, width, height))?)
    }

    /// Draws `buffer` at `x`, `y` on the write page, with no collision test. `flags` is the sum of
    /// 1 to mirror horizontally, 2 to mirror vertically, and 4 to skip transparent pixels. The
    /// default is 4.
    ///
    ///     CIRCLE 8, 8, 7
    ///     BLIT READ 1, 0, 0, 16, 16
    ///     FOR x = 20 TO 100 STEP 20 : BLIT WRITE 1, x, 0 : NEXT
    #[command("BLIT WRITE buffer, x, y [, flags]")]
    fn write_buffer(
        vm: &mut Vm,
        buffer: SpriteId,
        x: i64,
        y: i64,
        flags: Option<i64>,
    ) -> Result<()> {
        Ok(vm.video().write_sprite(buffer, x, y, BlitFlags::new(flags.unwrap_or(4))?)?)
    }

    /// Frees `buffer`, hiding it first if it is shown as a sprite.
    ///
    ///     BLIT READ 1, 0, 0, 16, 16
    ///     BLIT CLOSE 1
    ///     PRINT SPRITE(W, 1)  ' Prints -1
    #[command("BLIT CLOSE buffer")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn close_buffer(vm: &mut Vm, buffer: SpriteId) -> Result<()> {
        Ok(vm.console_video().close_sprite(buffer)?)
    }

    /// Frees every sprite buffer. The images of sprites that were shown stay on the page.
    ///
    ///     BLIT READ 1, 0, 0, 8, 8 : BLIT READ 2, 8, 0, 8, 8
    ///     BLIT CLOSE ALL
    ///     PRINT SPRITE(W, 2)  ' Prints -1
    #[command("BLIT CLOSE ALL")]
    fn close_all_buffers(vm: &mut Vm) {
        vm.machine.video.close_all_sprites();
    }

    /// Makes `count` buffers, numbered from `first`, share the image of the buffer `original`.
    #[command("SPRITE COPY original, first, count")]
    fn copy_buffer(vm: &mut Vm, original: SpriteId, first: SpriteId, count: i64) -> Result<()> {
        Ok(vm.machine.video.copy_sprite(original, first, count)?)
    }

    /// Reads the `.spr` file `file$` into buffers numbered from `first`, by default 1. Its first
    /// line is `width, count [, height]`. Each pixel is then a character: a space for transparent,
    /// or `0` to `F` for black, blue, green, cyan, red, magenta, yellow, white, light grey, grey,
    /// orange, pink, gold, salmon, beige and brown.
    #[command("SPRITE LOAD file$ [, first]")]
    fn load_sprite_file(vm: &mut Vm, file: InlineString, first: Option<i64>) -> Result<()> {
        let (name, bytes) = read_file(vm, &file, "spr")?;
        Ok(vm.video().load_sprites(&name, &bytes, SpriteId::new(first.unwrap_or(1))?)?)
    }

    /// Fills `buffer` from the PNG file `file$`, which must be smaller than the page. Pixels whose
    /// alpha is below `threshold` sixteenths, by default 8, are transparent, and black ones stay
    /// visible.
    #[command("SPRITE LOADPNG buffer, file$ [, threshold]")]
    fn load_png(
        vm: &mut Vm,
        buffer: SpriteId,
        file: InlineString,
        threshold: Option<i64>,
    ) -> Result<()> {
        let image = super::image_files::read_image(vm, &file, ImageFormat::Png)?;
        Ok(vm.video().load_sprite_image(buffer, &image, threshold.unwrap_or(8))?)
    }

    /// Fills `buffer` with an image of `width` by `height` from the one-dimensional array
    /// `colours()`, row by row.
    #[command("SPRITE LOADARRAY buffer, width, height, colours()")]
    fn load_array(
        vm: &mut Vm,
        buffer: SpriteId,
        width: i64,
        height: i64,
        colours: Array,
    ) -> Result<()> {
        if colours.rank() != 1 {
            fail!("Array Dimensions");
        }
        let colours = colours
            .slots()
            .map(|slot| Ok(slot.get()?.to_integer()? as u32))
            .collect::<Result<Vec<_>>>()?;
        Ok(vm.video().load_sprite_colours(buffer, (width, height), &colours)?)
    }

    /// Sets the `opacity`, from 1 to 15, of every visible pixel of `buffer`. It needs a 12-bit
    /// mode.
    #[command("SPRITE TRANSPARENCY buffer, opacity")]
    fn set_opacity(vm: &mut Vm, buffer: SpriteId, opacity: i64) -> Result<()> {
        Ok(vm.video().set_sprite_opacity(buffer, opacity)?)
    }

    /// Draws the 16-colour PicoMite image at `address` at `x`, `y`, skipping pixels of colour index
    /// `key`.
    #[command("BLIT MEMORY address, x, y [, key]")]
    #[availability(Firmware6)]
    fn draw_packed_image(
        vm: &mut Vm,
        address: i64,
        x: i32,
        y: i32,
        key: Option<IntInRange<-1, 15>>,
    ) -> Result<()> {
        let Some(memory) = vm.machine.decode_address(address as u32) else { fail!("Address") };
        let image = PackedImage::read(memory.iter().map(Cell::get))?;
        let key = key.and_then(|key| key.0.try_into().ok());
        vm.video().draw_packed(&image, x, y, key);
        Ok(())
    }
);
