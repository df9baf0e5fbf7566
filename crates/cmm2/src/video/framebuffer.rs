//! The framebuffer: one surface bigger than the screen, with a window onto it and a backup.

use super::{Block, Page, Rect, Video};
use crate::{BasicError, Board, Result, check_range};

#[derive(Clone, Copy)]
pub(super) struct Framebuffer {
    block: Block,
    pub page: Page,
    backup: Option<Block>,
}

impl Framebuffer {
    fn view_block(&self, block: Block) -> Page {
        block.as_page(self.page.width, self.page.height, self.page.depth)
    }
}

impl Video {
    pub(super) fn framebuffer(&self) -> Result<Framebuffer> {
        self.framebuffer.ok_or_else(|| BasicError::new("Framebuffer not created"))
    }

    fn is_writing_to_framebuffer(&self) -> bool {
        self.framebuffer.is_some_and(|framebuffer| framebuffer.page == self.write_page)
    }

    /// `FRAMEBUFFER CREATE`. It replaces any that exists.
    pub fn create_framebuffer(&mut self, width: i64, height: i64) -> Result<()> {
        let max_size = if self.board == Board::G1 { (1600, 1200) } else { (4096, 2048) };
        let width = check_range(width, self.mode.width.into(), max_size.0)? as i32;
        let height = check_range(height, self.mode.height.into(), max_size.1)? as i32;
        let was_write_page = self.is_writing_to_framebuffer();
        self.drop_framebuffer();
        let block = self.allocate(width as usize * height as usize * self.depth.bytes());
        let block = block.map_err(|_| BasicError::new("Not enough memory for framebuffer"))?;
        let page = block.as_page(width, height, self.depth);
        self.framebuffer = Some(Framebuffer { block, page, backup: None });
        if was_write_page {
            self.write_page = page;
        }
        Ok(())
    }

    /// `FRAMEBUFFER CLOSE`.
    pub fn close_framebuffer(&mut self) -> Result<()> {
        self.framebuffer()?;
        if self.is_writing_to_framebuffer() {
            return Err(BasicError::new("Framebuffer is set for write"));
        }
        self.drop_framebuffer();
        Ok(())
    }

    pub(super) fn drop_framebuffer(&mut self) {
        self.flush_text();
        if self.is_writing_to_framebuffer() {
            self.write_page = self.pages[0];
        }
        if let Some(Framebuffer { block, backup, .. }) = self.framebuffer.take() {
            [block].into_iter().chain(backup).for_each(|block| self.free(block));
        }
    }

    /// `FRAMEBUFFER WINDOW`: fills a page from the area that starts at (x, y).
    pub fn copy_framebuffer_window(&mut self, x: i64, y: i64, to: Page) -> Result<()> {
        let from = self.framebuffer.ok_or_else(|| BasicError::new("World not created"))?.page;
        let area = validate_area(from, [x, y, to.width.into(), to.height.into()])?;
        let (source, mut target) = self.begin_transfer(from, area, to);
        target.copy(&source, area, 0, 0);
        self.counters.count_copy(&from, &to, area);
        Ok(())
    }

    /// `FRAMEBUFFER BACKUP`.
    pub fn back_up_framebuffer(&mut self) -> Result<()> {
        let framebuffer = self.framebuffer()?;
        let backup =
            framebuffer.backup.map_or_else(|| self.allocate(framebuffer.page.byte_count()), Ok);
        let backup =
            backup.map_err(|_| BasicError::new("Not enough memory for framebuffer backup"))?;
        self.framebuffer = Some(Framebuffer { backup: Some(backup), ..framebuffer });
        self.copy_in_position(
            framebuffer.page,
            framebuffer.page.bounds(),
            framebuffer.view_block(backup),
        );
        Ok(())
    }

    /// `FRAMEBUFFER RESTORE`, of everything or of x, y, width and height.
    pub fn restore_framebuffer(&mut self, part: Option<[i64; 4]>) -> Result<()> {
        let framebuffer @ Framebuffer { page, backup, .. } = self.framebuffer()?;
        let backup = backup.ok_or_else(|| BasicError::new("Framebuffer backup not created"))?;
        let area = part.map_or(Ok(page.bounds()), |part| validate_area(page, part))?;
        self.copy_in_position(framebuffer.view_block(backup), area, page);
        Ok(())
    }

    fn copy_in_position(&mut self, from: Page, area: Rect, to: Page) {
        let (source, mut target) = self.begin_transfer(from, area, to);
        target.copy(&source, area, area.x, area.y);
        self.counters.count_copy(&from, &to, area);
    }
}

fn validate_area(page: Page, [x, y, width, height]: [i64; 4]) -> Result<Rect> {
    let width = check_range(width, 1, page.width.into())? as i32;
    let height = check_range(height, 1, page.height.into())? as i32;
    let x = check_range(x, 0, (page.width - width).into())? as i32;
    let y = check_range(y, 0, (page.height - height).into())? as i32;
    Ok(Rect::new(x, y, width, height))
}
