//! Counters of the operations that a board would perform, from which their cost is estimated.
//!
//! The causes follow the firmware's algorithms, not the rasterisers here, which reach the same
//! pixels in fewer steps. So most amounts are computed in closed form, once for each shape.

use super::{Page, Rect, Video};

/// The size of the processor's data cache.
pub const CACHE_BYTES: u64 = 16 * 1024;

/// One kind of step in the firmware's drawing code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawCause {
    /// A pixel of PIXEL or of a thin line.
    Pixel,
    /// A step of a thin line that is off the page.
    ClippedPixel,
    /// A pixel of a vertical thin line, which is also counted as a filled row.
    VerticalPixel,
    /// A pixel of a circle's outline.
    OutlinePixel,
    /// A filled rectangle or span, besides its rows.
    Rectangle,
    /// A stored row of a fill.
    FilledRow,
    FilledByte,
    /// A line of a polygon or polyline, besides its pixels.
    Side,
    /// A sample of a thick line: four for each pixel of its area.
    ThickLineSample,
    /// A pixel of an anti-aliased line, which is also counted as a plotted pixel.
    BlendedPixel,
    /// A step along an octant of a rounded corner.
    CornerStep,
    /// A step along an octant of a circle.
    CircleStep,
    /// A bit of the bitmap in which a thick circle is built.
    RingBit,
    RingRow,
    /// A pixel of an arc's whole ring, whose bearing is computed.
    ArcPixel,
    ArcRow,
    /// A step along a side of a filled triangle.
    TracedPixel,
    TracedRow,
    /// A test of one side of a polygon against one row.
    EdgeTest,
    /// One control point's term in one point of a Bézier curve.
    BezierTerm,
    /// A pixel that PIXEL FILL recolours.
    FloodPixel,
    /// A pixel that FILL recolours.
    OpaqueFloodPixel,
    /// A pixel of a page row that FILL reads whole.
    FloodScanPixel,
    /// A corner of a face of a 3D object.
    MeshCorner,
    Glyph,
    GlyphPixel,
    /// A dot of a glyph that is rotated before it is drawn.
    RotatedDot,
    /// A byte stored by a loop that writes one pixel at a time.
    StoredByte,
    /// A stored row of a copy.
    CopiedRow,
    ReadByte,
    WrittenByte,
    /// A byte or halfword copied singly, because its row's addresses are not aligned alike.
    UnalignedUnit,
    /// A pixel of a copy that is tested for transparency.
    KeyedPixel,
    MirroredPixel,
    /// A pixel or byte that a copy reads singly from uncached SDRAM.
    UncachedRead,
    /// A byte of a whole row that is read from uncached SDRAM.
    UncachedByte,
    /// A pixel that is read into a buffer from uncached SDRAM.
    UncachedBufferPixel,
    /// A row moved between a page and a buffer.
    BufferRow,
    /// A pixel, or an aligned pair, moved between a page and a buffer.
    BufferUnit,
    BufferByte,
    /// A buffer, besides the search of the heap for it.
    Allocation,
    AllocatedByte,
    /// A pixel that BLIT WRITE merges with its background.
    MergedPixel,
    MergedByte,
    /// A sprite that is drawn, besides its pixels.
    Sprite,
    /// A pixel in one of the passes that restore a sprite's background, save it and draw on it.
    SpritePixel,
    SpriteByte,
    /// A collision test of two sprites.
    SpritePair,
    /// A byte moved by a vertical scroll. A horizontal one counts for more.
    ScrolledByte,
    /// A byte of the result of PAGE AND_PIXELS, OR_PIXELS or XOR_PIXELS.
    CombinedByte,
    /// A pixel of BOX AND_PIXELS, OR_PIXELS or XOR_PIXELS.
    CombinedPixel,
    /// A source pixel that IMAGE RESIZE or ROTATE converts to three channels.
    SplitPixel,
    /// A row of those channels, each of which is allocated.
    ChannelRow,
    SmoothResizedPixel,
    SmoothRotatedPixel,
    ResizedPixel,
    RotatedPixel,
    WarpedPixel,
    /// A pixel that is converted from a colour of an image file or array, or to one.
    ConvertedPixel,
}

impl DrawCause {
    pub const COUNT: usize = Self::ConvertedPixel as usize + 1;
}

/// The amounts of each cause since the counters were last drained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawCounters {
    /// By cause, the amounts for pages on chip and for pages in SDRAM.
    amounts: [[u64; 2]; DrawCause::COUNT],
    /// One bit for each cause that has been counted, so that draining skips the others.
    counted: u64,
}

impl Default for DrawCounters {
    fn default() -> Self {
        const { assert!(DrawCause::COUNT <= u64::BITS as usize) };
        Self { amounts: [[0; 2]; DrawCause::COUNT], counted: 0 }
    }
}

/// Returns the number of pixels in `area`.
#[inline]
pub(super) fn count_pixels(area: Rect) -> u64 {
    area.width.max(0) as u64 * area.height.max(0) as u64
}

/// Returns the number of bytes that `pixel_count` pixels of `page` occupy, doubled rows included.
#[inline]
pub(super) fn count_stored_bytes(page: &Page, pixel_count: u64) -> u64 {
    (pixel_count * page.depth.bytes() as u64) << u32::from(page.doubled)
}

impl DrawCounters {
    /// Adds `amount` of `cause`, in the memory that holds `page`.
    #[inline(always)]
    pub(super) fn add(&mut self, cause: DrawCause, page: &Page, amount: u64) {
        self.amounts[cause as usize][usize::from(!page.is_on_chip())] += amount;
        self.counted |= 1 << cause as u32;
    }

    /// Returns the amounts of `cause` on chip and in SDRAM.
    #[inline]
    pub fn get(&self, cause: DrawCause) -> [u64; 2] {
        self.amounts[cause as usize]
    }

    /// Calls `visit` with the discriminant and the amounts of each counted cause, and resets them.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(usize, [u64; 2])) {
        while self.counted != 0 {
            let index = self.counted.trailing_zeros() as usize;
            self.counted &= self.counted - 1;
            visit(index, std::mem::take(&mut self.amounts[index]));
        }
    }

    pub fn reset(&mut self) {
        self.drain(|_, _| {});
    }

    /// Counts a copy of whole rows, of the size of `area`, between two pages.
    #[inline]
    pub(super) fn count_copy(&mut self, from: &Page, to: &Page, area: Rect) {
        let byte_count = count_stored_bytes(to, count_pixels(area));
        self.add(DrawCause::CopiedRow, to, (area.height as u64) << u32::from(to.doubled));
        self.add(DrawCause::ReadByte, from, byte_count >> u32::from(to.doubled && !from.doubled));
        self.add(DrawCause::WrittenByte, to, byte_count);
    }

    /// Counts a loop of `cause` over `pixel_count` pixels that stores each of them to `page`.
    #[inline]
    pub(super) fn count_pixel_loop(&mut self, cause: DrawCause, page: &Page, pixel_count: u64) {
        self.add(cause, page, pixel_count);
        self.add(DrawCause::StoredByte, page, count_stored_bytes(page, pixel_count));
    }

    /// Counts moving `area` of `page` to or from a buffer. At 8 and 16 bits, the firmware moves
    /// pairs of pixels if both edges are even.
    #[inline]
    pub(super) fn count_buffer_transfer(&mut self, page: &Page, area: Rect) {
        let is_paired = page.depth.bytes() < 4 && (area.x | area.width) & 1 == 0;
        self.add(DrawCause::BufferRow, page, area.height as u64);
        self.add(DrawCause::BufferUnit, page, count_pixels(area) >> u32::from(is_paired));
        self.add(DrawCause::BufferByte, page, count_pixels(area) * page.depth.bytes() as u64);
    }

    /// Counts allocating a buffer for `area` of `page`.
    #[inline]
    pub(super) fn count_allocation(&mut self, page: &Page, area: Rect) {
        self.add(DrawCause::Allocation, page, 1);
        self.add(DrawCause::AllocatedByte, page, count_pixels(area) * page.depth.bytes() as u64);
    }
}

impl Video {
    /// Counts `amount` of `cause` if `area` of `page` starts in uncached memory. The firmware turns
    /// the data cache off for SDRAM up to the end of the displayed pages, rounded up to 512 KB.
    #[inline]
    pub(super) fn count_if_uncached(
        &mut self,
        cause: DrawCause,
        page: &Page,
        area: Rect,
        amount: u64,
    ) {
        const REGION_BYTES: u64 = 512 * 1024;
        if page.is_on_chip() {
            return;
        }
        let displayed =
            self.shown.iter().take(self.depth.layers()).filter(|shown| !shown.is_on_chip());
        let end = displayed.map(|shown| u64::from(shown.address) + shown.byte_count() as u64).max();
        let start =
            u64::from(page.address) + area.y.clamp(0, page.height) as u64 * page.stride() as u64;
        if end.is_some_and(|end| start < end.next_multiple_of(REGION_BYTES)) {
            self.counters.add(cause, page, amount);
        }
    }

    /// Counts reading `area` of `page` into a buffer.
    #[inline]
    pub(super) fn count_buffer_read(&mut self, page: Page, area: Rect) {
        self.counters.count_buffer_transfer(&page, area);
        self.count_if_uncached(DrawCause::UncachedBufferPixel, &page, area, count_pixels(area));
    }
}
