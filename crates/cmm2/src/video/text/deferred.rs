//! The queue of console output whose cost has been counted but which is not drawn yet.
//!
//! A program that prints megabytes would spend nearly all its time scrolling lines that are never
//! displayed. So PRINT only queues draw commands, positioned on a page of unbounded height.
//! Commands that scroll off the top are culled, and the rest are drawn after a single scroll.
//!
//! Invariant: whatever reads or writes video memory calls [`Video::flush_text`] first.

use std::ops::Range;

use super::glyphs::{Orientation, Pen, Run};
use crate::video::DrawCause;
use crate::video::{Page, Pixel, Rect, Video};

/// The queue is culled when it holds this many commands. Each holds at most one line of text.
const MAX_COMMANDS: usize = 2048;

#[derive(Default)]
pub(super) struct DeferredText {
    /// The target page, while there are commands.
    page: Option<Page>,
    /// Rows that the page has yet to scroll.
    scrolled: i64,
    commands: Vec<DrawCommand>,
    text: Vec<u8>,
}

struct DrawCommand {
    /// Counted from the top of the page as it was before any of the scrolling.
    rows: Range<i64>,
    paint: Paint,
}

enum Paint {
    Text {
        x: i32,
        pen: Pen,
        characters: Range<usize>,
    },
    /// The strip that a scroll uncovers.
    Fill(Pixel),
}

impl DeferredText {
    fn push_command(&mut self, page: Page, y: i32, height: i32, paint: Paint) {
        let top = self.scrolled + i64::from(y);
        self.page = Some(page);
        self.commands.push(DrawCommand { rows: top..top + i64::from(height), paint });
    }

    /// Removes the commands that have scrolled off the top.
    fn cull_offscreen(&mut self) {
        let mut kept = 0;
        self.commands.retain_mut(|command| {
            let visible = command.rows.end > self.scrolled;
            if visible && let Paint::Text { characters, .. } = &mut command.paint {
                self.text.copy_within(characters.clone(), kept);
                *characters = kept..kept + characters.len();
                kept = characters.end;
            }
            visible
        });
        self.text.truncate(kept);
    }
}

impl Video {
    /// Queues `text` with its top left at (`x`, `y`), and updates the counters.
    #[inline]
    pub(super) fn defer_text(&mut self, x: i32, y: i32, text: &[u8], pen: Pen) {
        let (width, height) = self.cell_size(pen.font);
        self.count_run(&Run::new(x, y, (width, height), text.len(), Orientation::Normal), pen);
        self.reserve_command();
        let deferred = &mut self.text.deferred;
        let characters = deferred.text.len()..deferred.text.len() + text.len();
        deferred.text.extend_from_slice(text);
        // Adjacent items of one PRINT merge into one command.
        if let Some(DrawCommand {
            rows,
            paint: Paint::Text { x: left, pen: same, characters: before },
        }) = deferred.commands.last_mut()
            && (rows.start, *left + width * before.len() as i32)
                == (deferred.scrolled + i64::from(y), x)
            && *same == pen
        {
            before.end = characters.end;
        } else {
            deferred.push_command(self.write_page, y, height, Paint::Text { x, pen, characters });
        }
    }

    /// Queues a scroll of the write page up by `rows`, and updates the counters.
    pub(super) fn defer_scroll(&mut self, rows: i32, fill_pixel: Pixel) {
        let page = self.write_page;
        self.counters.add(DrawCause::ScrolledByte, &page, page.byte_count() as u64);
        self.reserve_command();
        self.text.deferred.push_command(page, page.height, rows, Paint::Fill(fill_pixel));
        self.text.deferred.scrolled += i64::from(rows);
    }

    #[inline]
    fn reserve_command(&mut self) {
        let deferred = &mut self.text.deferred;
        if deferred.page != Some(self.write_page) {
            self.flush_text();
        } else if deferred.commands.len() >= MAX_COMMANDS {
            deferred.cull_offscreen();
            if deferred.commands.len() > MAX_COMMANDS / 2 {
                self.flush_text();
            }
        }
    }

    /// Draws any queued console output.
    #[inline]
    pub(in crate::video) fn flush_text(&mut self) {
        if let Some(page) = self.text.deferred.page {
            self.paint_deferred_text(page);
        }
    }

    #[cold]
    fn paint_deferred_text(&mut self, page: Page) {
        let (mut deferred, saved_counters) =
            (std::mem::take(&mut self.text.deferred), self.counters.clone());
        deferred.cull_offscreen();
        let DeferredText { scrolled, mut commands, mut text, .. } = deferred;
        if (1..page.height.into()).contains(&scrolled) {
            let kept = Rect::new(0, scrolled as i32, page.width, page.height - scrolled as i32);
            self.surface_of(page).move_area(kept, 0, 0);
        }
        for DrawCommand { rows, paint } in commands.drain(..) {
            let (y, height) = ((rows.start - scrolled) as i32, (rows.end - rows.start) as i32);
            match paint {
                Paint::Fill(pixel) => {
                    self.surface_of(page).fill(Rect::new(0, y, page.width, height), pixel);
                }
                Paint::Text { x, pen, characters } => {
                    let size = self.cell_size(pen.font);
                    let run = Run::new(x, y, size, characters.len(), Orientation::Normal);
                    self.paint_text(page, run, &text[characters], pen);
                }
            }
        }
        text.clear();
        (self.text.deferred, self.counters) =
            (DeferredText { commands, text, ..DeferredText::default() }, saved_counters);
    }
}
