//! PAGE: selecting, displaying, copying and combining video pages.

use mmbasic_cmm2::video::{Logic, Page, PageCopy, PageId, Vacated, Video};

use crate::prelude::*;

pub(super) const SECTION: &str = "Pages and the framebuffer";

pub(super) fn get_page(video: &Video, number: i64) -> Result<Page> {
    Ok(video.page(PageId::Number(number))?)
}

/// Waits for vertical blanking if `when` starts with B. It may also start with I, or be absent.
pub(super) fn wait_if_requested(vm: &mut Vm, when: Option<&str>) -> Result<()> {
    match when.and_then(|word| word.bytes().next()) {
        None | Some(b'I') => Ok(()),
        Some(b'B') => Ok(vm.wait_for_vblank()?),
        _ => fail!("Syntax"),
    }
}

fn combine_pages(vm: &mut Vm, [first, second, to]: [i64; 3], logic: Logic) -> Result<()> {
    let video = vm.video();
    Ok(video.combine_pages(
        [get_page(video, first)?, get_page(video, second)?],
        get_page(video, to)?,
        logic,
    )?)
}

builtins!(
    /// Sends all drawing, PRINT included, to `page`, which is a number or FRAMEBUFFER.
    ///
    ///     PAGE WRITE 1
    ///     CIRCLE 100, 100, 40
    ///     PAGE COPY 1 TO 0
    #[command("PAGE WRITE page")]
    fn set_write_page(vm: &mut Vm, page: PageId) -> Result<()> {
        Ok(vm.video().set_write_page(page)?)
    }

    /// Waits for vertical blanking and displays `page`, or nothing if it is -1. At 12 bits, `layer`
    /// is 0 for the lower layer (the default) or 1 for the upper.
    ///
    ///     PAGE WRITE 1
    ///     CLS RGB(BLUE)
    ///     PAGE DISPLAY 1
    #[command("PAGE DISPLAY page [, layer]")]
    fn display_page(vm: &mut Vm, page: i64, layer: Option<i64>) -> Result<()> {
        vm.wait_for_vblank()?;
        Ok(vm.video().display_page(page, layer.unwrap_or(0))?)
    }

    /// Copies page `from` to page `to`. `when` is a letter: I to copy immediately (the default), B
    /// to wait for vertical blanking first, or D to return at once and copy at the next blanking.
    /// `transparent` is T or 1 to skip the pixels that are zero.
    ///
    ///     PAGE WRITE 1
    ///     FOR x = 0 TO 40 STEP 8
    ///       CLS : BOX x, 100, 16, 16
    ///       PAGE COPY 1 TO 0, B
    ///     NEXT
    #[command("PAGE COPY from TO to [, when] [, transparent]")]
    #[missing_arguments("Argument count")]
    fn copy_page(
        vm: &mut Vm,
        from: i64,
        to: i64,
        when: Option<KeywordArgument>,
        transparent: Option<KeywordArgument>,
    ) -> Result<()> {
        let video = vm.video();
        let transparent = transparent.is_some_and(|word| word.starts_with(['T', '1']));
        let copy = PageCopy::new(get_page(video, from)?, get_page(video, to)?, transparent)?;
        if when.as_deref().is_some_and(|word| word.starts_with('D')) {
            video.defer_copy(copy);
        } else {
            wait_if_requested(vm, when.as_deref())?;
            vm.video().copy_page(copy);
        }
        if to == 0 {
            vm.record_frame_end(FrameEnd::PageCopy);
        }
        Ok(())
    }

    /// Scrolls `page` by `right` and `up` pixels, each at most half its size. The image wraps
    /// around, unless `fill` is a colour for the vacated area, or -1 to leave that area unchanged.
    ///
    ///     PIXEL 10, 20, RGB(WHITE)
    ///     PAGE SCROLL 0, 4, 2
    ///     PRINT PIXEL(14, 18) <> 0  ' Prints 1
    #[command("PAGE SCROLL page, right, up [, fill]")]
    fn scroll_page(
        vm: &mut Vm,
        page: PageId,
        right: i64,
        up: i64,
        fill: Option<i64>,
    ) -> Result<()> {
        let video = vm.video();
        let page = video.page(page)?;
        let shift = |by, size: i32| check_range(by, (-size / 2 - 1).into(), (size / 2).into());
        let (right, up) = (shift(right, page.width)? as i32, shift(up, page.height)? as i32);
        let vacated = match fill {
            Some(fill) => {
                video.resolve_fill_colour(fill)?.map_or(Vacated::Unchanged, Vacated::Painted)
            }
            None => Vacated::Wrapped,
        };
        video.scroll_area(page, page.bounds(), right, up, vacated);
        Ok(())
    }

    /// Fills page `to` with the view that starts `offset` pixels into pages `left` and `right`,
    /// placed side by side.
    #[command("PAGE STITCH left, right, to, offset")]
    #[missing_arguments("Argument count")]
    fn stitch_pages(vm: &mut Vm, left: i64, right: i64, to: i64, offset: i64) -> Result<()> {
        let video = vm.video();
        Ok(video.stitch_pages(
            [video.hidden_page(left)?, video.hidden_page(right)?],
            get_page(video, to)?,
            offset,
        )?)
    }

    /// Fills page `to` with page `over` drawn on top of page `under`. The colour `key`, by default
    /// 0, is transparent.
    #[command("PAGE MERGE under, over, to [, key]")]
    #[missing_arguments("Argument count")]
    #[availability(Firmware6)]
    fn merge_pages(vm: &mut Vm, under: i64, over: i64, to: i64, key: Option<i64>) -> Result<()> {
        let video = vm.video();
        let sources = [video.hidden_page(under)?, video.hidden_page(over)?];
        Ok(video.merge_pages(
            sources,
            get_page(video, to)?,
            video.resolve_colour(key.unwrap_or(0))?,
        )?)
    }

    /// Fills page `to` with the bitwise AND of the stored pixels of pages `first` and `second`.
    #[command("PAGE AND_PIXELS first, second, to")]
    #[missing_arguments("Argument count")]
    fn and_pages(vm: &mut Vm, first: i64, second: i64, to: i64) -> Result<()> {
        combine_pages(vm, [first, second, to], Logic::And)
    }

    /// Fills page `to` with the bitwise OR of the stored pixels of pages `first` and `second`.
    #[command("PAGE OR_PIXELS first, second, to")]
    #[missing_arguments("Argument count")]
    fn or_pages(vm: &mut Vm, first: i64, second: i64, to: i64) -> Result<()> {
        combine_pages(vm, [first, second, to], Logic::Or)
    }

    /// Fills page `to` with the bitwise XOR of the stored pixels of pages `first` and `second`.
    #[command("PAGE XOR_PIXELS first, second, to")]
    #[missing_arguments("Argument count")]
    fn xor_pages(vm: &mut Vm, first: i64, second: i64, to: i64) -> Result<()> {
        combine_pages(vm, [first, second, to], Logic::Xor)
    }

    /// Sets the `width` and `height` of an undisplayed `page`, to at most the screen's, until the
    /// next MODE. Its bytes do not move.
    #[command("PAGE RESIZE page, width, height")]
    fn resize_page(vm: &mut Vm, page: i64, width: i64, height: i64) -> Result<()> {
        Ok(vm.video().resize_page(page, width, height)?)
    }

    /// Returns the highest page number in the current mode.
    ///
    ///     PAGE WRITE MM.INFO(MAX PAGES)
    ///     CLS
    #[function("MM.INFO(MAX PAGES)")]
    fn get_max_page(vm: &mut Vm) -> i64 {
        vm.machine.video.max_page_number()
    }

    /// Returns the address of the first pixel of `page`, for PEEK, POKE and MEMORY.
    ///
    ///     MODE 1, 8
    ///     POKE BYTE MM.INFO(PAGE ADDRESS 0) + 5, 255
    ///     PRINT PIXEL(5, 0) <> 0  ' Prints 1
    #[function("MM.INFO(PAGE ADDRESS page)")]
    fn get_page_address(vm: &mut Vm, page: PageId) -> Result<u32> {
        Ok(vm.video().page(page)?.address)
    }

    /// Returns the address, not the number, of the write page.
    #[function("MM.INFO(WRITE PAGE)")]
    fn get_write_page_address(vm: &mut Vm) -> u32 {
        vm.video().write_page().address
    }
);
