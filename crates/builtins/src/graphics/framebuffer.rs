//! FRAMEBUFFER: an extra page that may be larger than the screen.

use mmbasic_cmm2::video::{Page, PageId};

use super::pages::{SECTION, get_page, wait_if_requested};
use crate::prelude::*;

fn find_framebuffer(vm: &Vm) -> Option<Page> {
    vm.machine.video.page(PageId::Framebuffer).ok()
}

builtins!(
    /// Creates the framebuffer, an extra page of `width` by `height` pixels. It is at least as
    /// large as the screen, and at most 4096 by 2048 (1600 by 1200 on a generation 1 board).
    ///
    ///     FRAMEBUFFER CREATE 1600, 600
    ///     PRINT MM.INFO(FRAMEH)  ' Prints 1600
    #[command("FRAMEBUFFER CREATE width, height")]
    fn create_framebuffer(vm: &mut Vm, width: i64, height: i64) -> Result<()> {
        Ok(vm.video().create_framebuffer(width, height)?)
    }

    /// Sends all drawing to the framebuffer, which FRAMEBUFFER CREATE must have created.
    ///
    ///     FRAMEBUFFER CREATE 1600, 600
    ///     FRAMEBUFFER WRITE
    ///     CIRCLE 1200, 300, 50
    ///     FRAMEBUFFER WINDOW 800, 0, 0
    #[command("FRAMEBUFFER WRITE")]
    fn select_framebuffer(vm: &mut Vm) -> Result<()> {
        Ok(vm.video().set_write_page(PageId::Framebuffer)?)
    }

    /// Fills `page` from the part of the framebuffer whose top left corner is `x`, `y`. `when` is I
    /// to copy immediately (the default), or B to wait for vertical blanking first.
    #[command("FRAMEBUFFER WINDOW x, y, page [, when]")]
    fn copy_framebuffer_window(
        vm: &mut Vm,
        x: i64,
        y: i64,
        page: i64,
        when: Option<KeywordArgument>,
    ) -> Result<()> {
        let page = get_page(vm.video(), page)?;
        wait_if_requested(vm, when.as_deref())?;
        Ok(vm.video().copy_framebuffer_window(x, y, page)?)
    }

    /// Saves a copy of the framebuffer, for FRAMEBUFFER RESTORE.
    #[command("FRAMEBUFFER BACKUP")]
    fn back_up_framebuffer(vm: &mut Vm) -> Result<()> {
        Ok(vm.video().back_up_framebuffer()?)
    }

    /// Restores the framebuffer from the copy that FRAMEBUFFER BACKUP saved: all of it, or the
    /// rectangle of `width` by `height` at `x`, `y`.
    #[command("FRAMEBUFFER RESTORE [x, y, width, height]")]
    fn restore_framebuffer(vm: &mut Vm, area: Rest<i64>) -> Result<()> {
        let area = match area.0[..] {
            [] => None,
            [x, y, width, height] => Some([x, y, width, height]),
            _ => fail!("Argument count"),
        };
        Ok(vm.video().restore_framebuffer(area)?)
    }

    /// Frees the framebuffer and its backup.
    ///
    ///     FRAMEBUFFER CREATE 1600, 600
    ///     FRAMEBUFFER CLOSE
    ///     PRINT MM.INFO(FRAMEBUFFER)  ' Prints 0
    #[command("FRAMEBUFFER CLOSE")]
    fn close_framebuffer(vm: &mut Vm) -> Result<()> {
        Ok(vm.video().close_framebuffer()?)
    }

    /// Returns the address of the framebuffer, or 0 if there is none.
    #[function("MM.INFO(FRAMEBUFFER)")]
    fn get_framebuffer_address(vm: &mut Vm) -> u32 {
        find_framebuffer(vm).map_or(0, |page| page.address)
    }

    /// Returns the width of the framebuffer in pixels, or 0 if there is none.
    #[function("MM.INFO(FRAMEH)")]
    fn get_framebuffer_width(vm: &mut Vm) -> i32 {
        find_framebuffer(vm).map_or(0, |page| page.width)
    }

    /// Returns the height of the framebuffer in pixels, or 0 if there is none.
    #[function("MM.INFO(FRAMEV)")]
    fn get_framebuffer_height(vm: &mut Vm) -> i32 {
        find_framebuffer(vm).map_or(0, |page| page.height)
    }
);
