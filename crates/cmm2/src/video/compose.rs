//! Operations on whole pages: copying, scrolling and combining them.

use super::counters::count_pixels;
use super::{Colour, DrawCause, Page, Point, Rect, Video};
use crate::{BasicError, Result, check_range};

/// A `PAGE COPY` between two pages of one size.
#[derive(Clone, Copy, Debug)]
pub struct PageCopy {
    from: Page,
    to: Page,
    transparent: bool,
}

impl PageCopy {
    pub fn new(from: Page, to: Page, transparent: bool) -> Result<Self> {
        if from.bounds() != to.bounds() {
            return Err(BasicError::new("Page size mismatch - use BLIT"));
        }
        Ok(Self { from, to, transparent })
    }
}

/// How a scroll fills the strips that it vacates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vacated {
    /// With the pixels that scrolled off the opposite edge.
    Wrapped,
    /// Like `Wrapped`, but each strip crosses one axis only, as in `SPRITE SCROLLR`. The rows that
    /// wrap do not move sideways, and the columns that wrap do not move vertically.
    WrappedPerAxis,
    /// With the pixels that were there before the shift along that axis.
    Unchanged,
    Painted(Colour),
}

/// The bitwise operation of `AND_PIXELS`, `OR_PIXELS` or `XOR_PIXELS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
}

impl Logic {
    fn apply(self, to: &mut [u8], from: &[u8]) {
        let pairs = to.iter_mut().zip(from);
        match self {
            Self::And => pairs.for_each(|(to, from)| *to &= from),
            Self::Or => pairs.for_each(|(to, from)| *to |= from),
            Self::Xor => pairs.for_each(|(to, from)| *to ^= from),
        }
    }
}

/// Consecutive rows or columns that a scroll moves together.
#[derive(Clone, Copy)]
struct ScrollRun {
    from: i32,
    to: i32,
    length: i32,
    is_vacated: bool,
}

/// Splits `length` pixels from `start`, shifted by `shift`, into the run that stays in range and
/// the run that wraps.
fn split_scroll_runs(start: i32, length: i32, shift: i32) -> [ScrollRun; 2] {
    let shift = shift.clamp(-length, length);
    let (wrapped, kept) = (shift.abs(), length - shift.abs());
    let runs = if shift < 0 {
        [(wrapped, 0, kept, false), (0, kept, wrapped, true)]
    } else {
        [(0, wrapped, kept, false), (kept, 0, wrapped, true)]
    };
    runs.map(|(from, to, length, is_vacated)| ScrollRun {
        from: start + from,
        to: start + to,
        length,
        is_vacated,
    })
}

impl Video {
    /// Copies now, unless a deferred copy is still pending.
    pub fn copy_page(&mut self, PageCopy { from, to, transparent }: PageCopy) {
        if self.deferred_copy.is_some() || from == to {
            return;
        }
        let (source, mut target) = self.begin_transfer(from, from.bounds(), to);
        if transparent {
            target.overlay(&source, from.bounds(), 0, 0, 0);
            self.counters.count_pixel_loop(DrawCause::KeyedPixel, &to, count_pixels(to.bounds()));
        } else {
            target.copy(&source, from.bounds(), 0, 0);
            self.counters.count_copy(&from, &to, to.bounds());
        }
    }

    /// Copies at the next blanking, unless a deferred copy is already pending.
    pub fn defer_copy(&mut self, copy: PageCopy) {
        self.deferred_copy.get_or_insert(copy);
    }

    /// Moves the pixels of `area` right by `dx` and up by `dy`, at most by its own size.
    pub fn scroll_area(&mut self, page: Page, area: Rect, dx: i32, dy: i32, vacated: Vacated) {
        let area = area.intersection(page.bounds());
        self.count_scroll(page, area, dx, dy);
        let (source, mut target) = self.begin_transfer(page, area, page);
        for rows in split_scroll_runs(area.y, area.height, dy.saturating_neg()) {
            for columns in split_scroll_runs(area.x, area.width, dx) {
                let to = Rect::new(columns.to, rows.to, columns.length, rows.length);
                let (x, y) = match (vacated, columns.is_vacated, rows.is_vacated) {
                    _ if to.is_empty() => continue,
                    (_, false, false) | (Vacated::Wrapped, ..) => (columns.from, rows.from),
                    (Vacated::Painted(colour), ..) => {
                        target.fill(to, page.depth.encode(colour));
                        continue;
                    }
                    (Vacated::Unchanged, true, true) => continue,
                    (Vacated::Unchanged, true, false) | (Vacated::WrappedPerAxis, _, true) => {
                        (columns.to, rows.from)
                    }
                    (Vacated::Unchanged, false, true) | (Vacated::WrappedPerAxis, true, false) => {
                        (columns.from, rows.to)
                    }
                };
                target.copy(&source, Rect { x, y, ..to }, to.x, to.y);
            }
        }
    }

    /// The firmware scrolls a whole page along each axis in turn, and a part of one through a buffer.
    fn count_scroll(&mut self, page: Page, area: Rect, dx: i32, dy: i32) {
        if area != page.bounds() {
            self.counters.count_allocation(&page, area);
            self.count_buffer_read(page, area);
            return self.counters.count_buffer_transfer(&page, Rect { x: area.x ^ dx & 1, ..area });
        }
        // The time of a horizontal scroll, as a percentage of a vertical one.
        let horizontal = match (dx, page.is_on_chip()) {
            (0, _) => 0,
            (_, false) => 110,
            _ if dx.wrapping_mul(page.depth.bytes() as i32) & 3 == 0 => 130,
            _ => 180,
        };
        let percentage = horizontal + if dy == 0 { 0 } else { 100 };
        self.counters.add(
            DrawCause::ScrolledByte,
            &page,
            page.byte_count() as u64 * percentage / 100,
        );
    }

    /// `PAGE STITCH`: `left` from column `offset` on, and then the start of `right`.
    pub fn stitch_pages(&mut self, [left, right]: [Page; 2], to: Page, offset: i64) -> Result<()> {
        let offset = check_range(offset, 0, to.width.into())? as usize * to.depth.bytes();
        self.combine_rows([left, right], to, |row, right| {
            row.copy_within(offset.., 0);
            let kept = row.len() - offset;
            row[kept..].copy_from_slice(&right[..offset]);
        })
    }

    /// `PAGE MERGE`: `under`, overlaid with the pixels of `over` that are not `key`.
    pub fn merge_pages(&mut self, [under, over]: [Page; 2], to: Page, key: Colour) -> Result<()> {
        let key = to.depth.encode(key);
        self.counters.count_pixel_loop(DrawCause::KeyedPixel, &to, count_pixels(to.bounds()));
        self.combine_rows([under, over], to, |row, over| to.depth.overlay(row, over, key))
    }

    /// `PAGE AND_PIXELS`, `OR_PIXELS` and `XOR_PIXELS`.
    pub fn combine_pages(&mut self, sources: [Page; 2], to: Page, logic: Logic) -> Result<()> {
        self.counters.add(
            DrawCause::CombinedByte,
            &sources[1],
            to.row_bytes() as u64 * to.height as u64,
        );
        self.combine_rows(sources, to, |row, other| logic.apply(row, other))
    }

    /// Sets each row of `to` to the first source's row, combined with the second's by `combine`.
    /// Working a row at a time allows `to` to be either source.
    fn combine_rows(
        &mut self,
        sources: [Page; 2],
        to: Page,
        combine: impl Fn(&mut [u8], &[u8]),
    ) -> Result<()> {
        if sources.iter().any(|source| source.bounds() != to.bounds()) {
            return Err(BasicError::new("Page size mismatch"));
        }
        self.flush_text();
        let mut combined_row = vec![0; to.row_bytes()];
        for y in 0..to.height {
            let [first, second] =
                sources.map(|source| self.flushed_view(source).row(y, 0..to.width));
            combined_row.copy_from_slice(first);
            combine(&mut combined_row, second);
            self.surface_of(to).edit_row(y, 0..to.width, |row| row.copy_from_slice(&combined_row));
        }
        self.counters.count_copy(&sources[0], &to, to.bounds());
        // The firmware combines doubled pages in temporary copies that have single rows.
        for page in [sources[0], sources[1], to].iter().filter(|page| page.doubled) {
            self.counters.count_allocation(page, page.bounds());
            self.counters.count_copy(page, page, page.bounds());
        }
        Ok(())
    }

    /// `BOX AND_PIXELS`, `OR_PIXELS` and `XOR_PIXELS`: combines an area of `from` with `colour`,
    /// into the write page.
    pub fn combine_box(&mut self, corners: [Point; 2], from: Page, logic: Logic, colour: Colour) {
        let area = self.canvas().clip_points(corners[0], corners[1]).intersection(from.bounds());
        let mut operand = vec![0; area.width as usize * from.depth.bytes()];
        from.depth.fill(&mut operand, from.depth.encode(colour));
        self.counters.count_pixel_loop(
            DrawCause::CombinedPixel,
            &self.write_page,
            count_pixels(area),
        );
        self.counters.count_allocation(&from, area);
        self.count_buffer_read(from, area);
        self.counters.count_buffer_transfer(&self.write_page, area);
        let (source, mut target) = self.begin_transfer(from, area, self.write_page);
        for y in area.rows() {
            target.edit_row(y, area.columns(), |row| {
                row.copy_from_slice(source.row(y, area.columns()));
                logic.apply(row, &operand);
            });
        }
    }
}
