//! Choosing pages: which is written, which are shown, and how big each is.

use super::{Depth, Page, Video};
use crate::{BasicError, Result, check_range};

/// A page as a program names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageId {
    Number(i64),
    Framebuffer,
}

/// The display controller cannot read SDRAM above this.
const DISPLAY_LIMIT: usize = 0xD030_0000;

impl Video {
    /// `MM.INFO(MAX PAGES)`.
    pub fn max_page_number(&self) -> i64 {
        self.pages.len() as i64 - 1
    }

    pub fn page(&self, id: PageId) -> Result<Page> {
        match id {
            PageId::Number(number) => self.get_page_in_range(0, number),
            PageId::Framebuffer => Ok(self.framebuffer()?.page),
        }
    }

    /// The page that a command reads: the write page unless it names another.
    #[inline]
    pub fn source_page(&self, id: Option<PageId>) -> Result<Page> {
        id.map_or(Ok(self.write_page), |id| self.page(id))
    }

    /// A page that is not on the screen when a mode starts.
    pub fn hidden_page(&self, number: i64) -> Result<Page> {
        self.get_page_in_range(self.depth.layers() as i64, number)
    }

    fn get_page_in_range(&self, lowest: i64, number: i64) -> Result<Page> {
        Ok(self.pages[check_range(number, lowest, self.max_page_number())? as usize])
    }

    /// Where drawing goes. Its size is `MM.HRES` by `MM.VRES`.
    #[inline]
    pub fn write_page(&self) -> Page {
        self.write_page
    }

    /// How much of each frame the display controller fetches from SDRAM.
    pub fn scanned_sdram_bytes(&self) -> usize {
        let layers = self.shown.iter().take(self.depth.layers());
        layers.filter(|page| !page.is_on_chip()).map(Page::byte_count).sum()
    }

    /// `PAGE WRITE`.
    pub fn set_write_page(&mut self, id: PageId) -> Result<()> {
        self.write_page = self.page(id)?;
        Ok(())
    }

    /// `PAGE DISPLAY`. Page -1 turns the signal off.
    pub fn display_page(&mut self, number: i64, layer: i64) -> Result<()> {
        check_range(number, -1, self.max_page_number())?;
        let layer = check_range(layer, 0, self.depth.layers() as i64 - 1)? as usize;
        if let Ok(index) = usize::try_from(number) {
            let page = self.pages[index];
            if self.mode.doubled && !page.doubled {
                let pages = if self.depth == Depth::Twelve { "0, 1 and 2" } else { "0 and 1" };
                return Err(BasicError::new(format!(
                    "Display page limited to {pages} in this mode"
                )));
            }
            let page = self.with_screen_size(page);
            if page.address as usize + page.byte_count() > DISPLAY_LIMIT {
                return Err(BasicError::new("Page cannot be displayed")
                    .with_hint("only pages that end below &HD0300000 can be shown"));
            }
            self.shown[layer] = page;
        }
        self.signal_on = number >= 0;
        self.revision += 1;
        Ok(())
    }

    /// `PAGE RESIZE`. The page's bytes stay as they are.
    pub fn resize_page(&mut self, number: i64, width: i64, height: i64) -> Result<()> {
        let mut page = self.hidden_page(number)?;
        page.width = check_range(width, 1, self.mode.width.into())? as i32;
        page.height = check_range(height, 1, self.mode.height.into())? as i32;
        let mut pages = std::mem::take(&mut self.pages);
        pages[number as usize] = page;
        self.set_pages(pages);
        Ok(())
    }

    fn with_screen_size(&self, mut page: Page) -> Page {
        (page.width, page.height) = (self.mode.width, self.mode.height);
        page
    }

    /// Replaces the table of pages, and lets the write page follow its entry.
    pub(super) fn set_pages(&mut self, pages: Vec<Page>) {
        if let Some(page) = pages.iter().find(|page| page.address == self.write_page.address) {
            self.write_page = *page;
        }
        self.pages = pages;
    }

    pub(super) fn select_first_pages(&mut self) {
        self.write_page = self.pages[0];
        self.shown = [self.pages[0], self.pages[self.depth.layers() - 1]];
        self.signal_on = true;
    }
}
