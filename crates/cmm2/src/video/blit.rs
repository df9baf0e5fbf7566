//! Copying rectangles between pages, mirrored or with transparency: the core of BLIT and SPRITE.

use super::counters::{CACHE_BYTES, count_pixels, count_stored_bytes};
use super::{Depth, DrawCause, Page, Rect, Video};
use crate::{Result, check_range};

/// How a rectangle is copied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlitFlags {
    pub mirror_x: bool,
    pub mirror_y: bool,
    /// Pixels stored as zero are skipped.
    pub transparent: bool,
}

impl BlitFlags {
    /// The flags of BLIT, from 0 to 7.
    pub fn new(bits: i64) -> Result<Self> {
        let bits = check_range(bits, 0, 7)?;
        Ok(Self { mirror_x: bits & 1 != 0, mirror_y: bits & 2 != 0, transparent: bits & 4 != 0 })
    }

    /// The `flip` of a sprite, from 0 to 3.
    pub fn flip(bits: i64) -> Result<Self> {
        Self::new(check_range(bits, 0, 3)? | 4)
    }
}

/// Clips a run of `length` pixels, copied from `from` to `to`, to pages of `from_size` and
/// `to_size`. Returns its start in each page and its length.
fn clip_run(
    (from, from_size): (i32, i32),
    (to, to_size): (i32, i32),
    length: i32,
    mirror: bool,
) -> Option<(i32, i32, i32)> {
    let (from, to, length) = (i64::from(from), i64::from(to), i64::from(length));
    // The firmware trims the source without regard to mirroring.
    let (start, end) = (from.max(0), (from + length).min(from_size.into()));
    let (to, length) = (to + start - from, end - start);
    let (before, after) = ((-to).max(0), (to + length - i64::from(to_size)).max(0));
    let from = start + if mirror { after } else { before };
    let length = length - before - after;
    (length > 0).then_some((from as i32, (to + before) as i32, length as i32))
}

/// Works eight bytes at a time, since the baseline x86-64 has no vector shuffle for bytes.
fn copy_reversed(depth: Depth, to: &mut [u8], from: &[u8]) {
    fn copy<const N: usize>(to: &mut [u8], from: &[u8], reverse: impl Fn(u64) -> u64) {
        let ((words, tail), (head, from_words)) = (to.as_chunks_mut(), from.as_rchunks());
        for (to, from) in words.iter_mut().zip(from_words.iter().rev()) {
            *to = reverse(u64::from_le_bytes(*from)).to_le_bytes();
        }
        let tail = tail.as_chunks_mut::<N>().0;
        tail.copy_from_slice(head.as_chunks().0);
        tail.reverse();
    }
    const EVEN: u64 = 0x0000_FFFF_0000_FFFF;
    match depth.bytes() {
        1 => copy::<1>(to, from, u64::swap_bytes),
        2 => copy::<2>(to, from, |word| ((word & EVEN) << 16 | word >> 16 & EVEN).rotate_left(32)),
        _ => copy::<4>(to, from, |word| word.rotate_left(32)),
    }
}

impl Video {
    /// `BLIT`: copies `area` of a page to (x, y) on the write page.
    pub fn blit(&mut self, from: Page, area: Rect, x: i32, y: i32, flags: BlitFlags) {
        let target = self.to_page_rect(self.write_page, Rect { x, y, ..area });
        let area = self.to_page_rect(from, area);
        let copied = self.copy_area(from, area, self.write_page, (target.x, target.y), flags);
        if let Some((source, target)) = copied {
            self.count_blit(from, source, target, flags);
        }
    }

    /// Counts the firmware's copy of `source`, on the page `from`, to `target` on the write page.
    #[inline]
    pub(super) fn count_blit(&mut self, from: Page, source: Rect, target: Rect, flags: BlitFlags) {
        let (write_page, pixel_count) = (self.write_page, count_pixels(target));
        let to = &write_page;
        if from == *to && !source.intersection(target).is_empty() {
            self.counters.count_allocation(to, source);
            self.count_buffer_read(from, source);
            if flags == BlitFlags::default() {
                return self.counters.count_buffer_transfer(to, target);
            }
        }
        let (counters, byte_count) = (&mut self.counters, count_stored_bytes(to, pixel_count));
        let (read_cause, read_count) = if flags.transparent || flags.mirror_x {
            let stored_count = pixel_count << u32::from(to.doubled);
            counters.add(DrawCause::KeyedPixel, to, u64::from(flags.transparent) * stored_count);
            counters.add(DrawCause::MirroredPixel, to, u64::from(flags.mirror_x) * stored_count);
            counters.add(DrawCause::StoredByte, to, byte_count);
            counters.add(DrawCause::CopiedRow, to, target.height as u64);
            (DrawCause::UncachedRead, pixel_count)
        } else {
            counters.count_copy(&from, to, target);
            match ((source.x - target.x) * to.depth.bytes() as i32) & 3 {
                // The published rate for a larger copy includes its cache misses.
                0 => (DrawCause::UncachedByte, byte_count.min(CACHE_BYTES)),
                misalignment => {
                    let unit_count = if misalignment == 2 { byte_count / 2 } else { byte_count };
                    counters.add(DrawCause::UnalignedUnit, to, unit_count);
                    (DrawCause::UncachedRead, unit_count)
                }
            }
        };
        self.count_if_uncached(read_cause, &from, source, read_count);
    }

    /// Converts `area` from program to page coordinates. With the Y axis up, `area.y` is its bottom
    /// row.
    pub(super) fn to_page_rect(&self, page: Page, area: Rect) -> Rect {
        let flipped = page.height.saturating_sub(area.rows().end);
        Rect { y: if self.y_up { flipped } else { area.y }, ..area }
    }

    /// Copies as much of `area` as lies on both pages, which must have the same depth. Returns
    /// the source and the target of that part, and counts nothing.
    pub(super) fn copy_area(
        &mut self,
        from: Page,
        area: Rect,
        to: Page,
        (x, y): (i32, i32),
        flags: BlitFlags,
    ) -> Option<(Rect, Rect)> {
        let horizontal = clip_run((area.x, from.width), (x, to.width), area.width, flags.mirror_x);
        let vertical = clip_run((area.y, from.height), (y, to.height), area.height, flags.mirror_y);
        let ((left, x, width), (top, y, height)) = (horizontal?, vertical?);
        let area = Rect::new(left, top, width, height);
        if from == to && flags == BlitFlags::default() {
            self.surface_of(to).move_area(area, x, y);
        } else if flags.mirror_x || flags.mirror_y {
            self.copy_mirrored(from, area, to, (x, y), flags);
        } else {
            let (source, mut target) = self.begin_transfer(from, area, to);
            if flags.transparent {
                target.overlay(&source, area, x, y, 0);
            } else {
                target.copy(&source, area, x, y);
            }
        }
        Some((area, Rect { x, y, ..area }))
    }

    fn copy_mirrored(
        &mut self,
        from: Page,
        area: Rect,
        to: Page,
        (x, y): (i32, i32),
        flags: BlitFlags,
    ) {
        let mut reversed = std::mem::take(&mut self.row_buffer);
        reversed.resize(area.width as usize * to.depth.bytes(), 0);
        let (source, mut target) = self.begin_transfer(from, area, to);
        for row in 0..area.height {
            let from_y = area.y + if flags.mirror_y { area.height - 1 - row } else { row };
            let mut pixels = source.row(from_y, area.columns());
            if flags.mirror_x {
                copy_reversed(to.depth, &mut reversed, pixels);
                pixels = &reversed;
            }
            target.put_row(x, y + row, pixels, flags.transparent);
        }
        self.row_buffer = reversed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_any_length_are_reversed_pixel_by_pixel() {
        for (depth, pixels) in
            Depth::ALL.into_iter().flat_map(|depth| (1..20).map(move |n| (depth, n)))
        {
            let row: Vec<u8> = (0..pixels * depth.bytes() as u8).collect();
            let mut reversed = vec![0; row.len()];
            copy_reversed(depth, &mut reversed, &row);
            assert!(reversed.chunks(depth.bytes()).eq(row.rchunks(depth.bytes())));
        }
    }

    #[test]
    fn a_mirrored_run_loses_its_far_end_at_the_near_edge() {
        assert_eq!(clip_run((10, 100), (-3, 100), 8, false), Some((13, 0, 5)));
        assert_eq!(clip_run((10, 100), (-3, 100), 8, true), Some((10, 0, 5)));
        assert_eq!(clip_run((10, 100), (97, 100), 8, true), Some((15, 97, 3)));
    }

    #[test]
    fn extreme_runs_are_clipped() {
        assert_eq!(clip_run((-5, 100), (0, 50), i32::MAX, false), Some((0, 5, 45)));
        assert_eq!(clip_run((i32::MIN, 100), (i32::MAX, 50), i32::MAX, true), None);
        assert_eq!(clip_run((0, 100), (0, 50), i32::MIN, false), None);
    }
}
