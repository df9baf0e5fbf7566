//! The call table's drawing functions. They draw on the write page, as the commands do, but take
//! any colour unchecked.

use mmbasic_cmm2::video::{
    BlitFlags, Circle, Colour, Depth, Ink, PageId, Paint, Pixel, Point, Rect, Vacated, Video, View,
};
use mmbasic_interp::builtin::FirmwareCall;

use crate::prelude::*;

/// The limit of a line's width, as in the commands.
const MAX_LINE_WIDTH: i64 = 100;

// The flags of DrawBuffer.
const HAS_ALPHA: u32 = 1;
const IS_RED_FIRST: u32 = 2;
const SKIPS_TRANSPARENT: u32 = 4;
const IS_RGB565: u32 = 8;
/// An alpha below these bits of the flags is transparent.
const ALPHA_THRESHOLD: u32 = 0xF0;

fn take_point(call: &mut FirmwareCall) -> Result<Point> {
    call.take_integers().map(|[x, y]| Point::new(x.into(), y.into()))
}

/// Takes a colour, and then a fill or background, which is -1 for none.
fn take_paint(call: &mut FirmwareCall) -> Result<Paint> {
    let (outline, fill) = (call.take_word()?, call.take_word()?);
    Ok(Paint { outline, fill: (fill != u32::MAX).then_some(fill) })
}

fn take_line_width(call: &mut FirmwareCall, min: i64) -> Result<i64> {
    let [width] = call.take_integers()?;
    Ok(check_range(width.into(), min, MAX_LINE_WIDTH)?)
}

pub(super) fn draw_pixel(call: &mut FirmwareCall) -> Result<()> {
    let (point, colour) = (take_point(call)?, call.take_word()?);
    call.vm.video().canvas().draw_pixel(point, colour);
    Ok(())
}

pub(super) fn draw_line(call: &mut FirmwareCall) -> Result<()> {
    let (from, to) = (take_point(call)?, take_point(call)?);
    let (width, colour) = (take_line_width(call, -MAX_LINE_WIDTH)?, call.take_word()?);
    call.vm.video().canvas().draw_line(from, to, width, colour);
    Ok(())
}

pub(super) fn draw_rectangle(call: &mut FirmwareCall) -> Result<()> {
    let (corner, opposite, colour) = (take_point(call)?, take_point(call)?, call.take_word()?);
    call.vm.video().canvas().draw_rectangle(corner, opposite, 0, Paint::solid(colour));
    Ok(())
}

pub(super) fn draw_circle(call: &mut FirmwareCall) -> Result<()> {
    let (centre, [radius]) = (take_point(call)?, call.take_integers()?);
    let (width, paint) = (take_line_width(call, 0)?, take_paint(call)?);
    let circle = Circle { centre, radius: radius.into(), aspect: call.get_double() };
    call.vm.video().canvas().draw_circle(circle, width, paint);
    Ok(())
}

pub(super) fn draw_triangle(call: &mut FirmwareCall) -> Result<()> {
    let (corners, paint) =
        ([take_point(call)?, take_point(call)?, take_point(call)?], take_paint(call)?);
    call.vm.video().canvas().draw_triangle(corners, paint);
    Ok(())
}

pub(super) fn draw_bitmap(call: &mut FirmwareCall) -> Result<()> {
    let ([x, y, width, height, scale], paint) = (call.take_integers()?, take_paint(call)?);
    let (address, size) = (call.take_word()?, (i64::from(width), i64::from(height)));
    if width <= 0 || height <= 0 {
        return Ok(());
    }
    let bits = call.read_bytes(address, saturate_length((size.0 * size.1 + 7) / 8))?;
    let ink = Ink { foreground: paint.outline, background: paint.fill };
    Ok(call.vm.video().draw_bitmap((x, y), &bits, size, scale.into(), ink)?)
}

pub(super) fn copy_rectangle(call: &mut FirmwareCall) -> Result<()> {
    let [from_x, from_y, x, y, width, height, flags] = call.take_integers()?;
    let (video, area) = (call.vm.video(), Rect::new(from_x, from_y, width, height));
    video.blit(video.write_page(), area, x, y, BlitFlags::new(flags.into())?);
    Ok(())
}

fn scroll_page(video: &mut Video, dx: i32, dy: i32, blanks: bool) -> Result<()> {
    let vacated = if blanks { Vacated::Painted(video.background) } else { Vacated::Unchanged };
    let page = video.write_page();
    video.scroll_area(page, page.bounds(), dx, dy, vacated);
    Ok(())
}

pub(super) fn scroll_vertically(call: &mut FirmwareCall) -> Result<()> {
    let [rows_up, blanks] = call.take_integers()?;
    scroll_page(call.vm.video(), 0, rows_up, blanks != 0)
}

pub(super) fn scroll_horizontally(call: &mut FirmwareCall) -> Result<()> {
    let [columns_right] = call.take_integers()?;
    scroll_page(call.vm.video(), columns_right, 0, false)
}

/// Returns 0 for a page that does not exist.
pub(super) fn get_page_address(call: &mut FirmwareCall) -> Result<()> {
    let [number] = call.take_integers()?;
    let page = call.vm.video().page(PageId::Number(number.into()));
    call.return_integer(page.map_or(0, |page| page.address))
}

/// Moves the fields of an RGB332 pixel to the top bits of a colour's bytes.
pub(super) fn expand_colour(call: &mut FirmwareCall) -> Result<()> {
    let pixel = call.take_word()?;
    call.return_integer((pixel & 0xE0) << 16 | (pixel & 0x1C) << 11 | (pixel & 3) << 6)
}

/// A length that does not fit is longer than any memory.
fn saturate_length(length: i64) -> usize {
    length.min(i32::MAX.into()) as usize
}

/// A rectangle of the write page, and the memory that holds a pixel for every position in it.
struct PixelBuffer {
    area: Rect,
    address: u32,
}

impl PixelBuffer {
    /// Takes two opposite corners, and the address.
    fn take(call: &mut FirmwareCall) -> Result<Self> {
        let ([x1, y1, x2, y2], address) = (call.take_integers()?, call.take_word()?);
        let video = call.vm.video();
        let last_row = video.write_page().height - 1;
        let [y1, y2] = [y1, y2].map(|y| if video.y_up { last_row.saturating_sub(y) } else { y });
        let get_extent = |a: i32, b: i32| saturate_length(i64::from(a.abs_diff(b)) + 1) as i32;
        Ok(Self {
            area: Rect::new(x1.min(x2), y1.min(y2), get_extent(x1, x2), get_extent(y1, y2)),
            address,
        })
    }

    fn read_bytes(&self, call: &mut FirmwareCall, pixel_size: usize) -> Result<Vec<u8>> {
        let count = saturate_length(i64::from(self.area.width) * i64::from(self.area.height));
        call.read_bytes(self.address, count.saturating_mul(pixel_size))
    }

    /// Returns the range of the buffer for the pixel at (`column`, `row`) of the area.
    fn locate_pixel(&self, column: i32, row: i32, pixel_size: usize) -> std::ops::Range<usize> {
        let start = (row * self.area.width + column) as usize * pixel_size;
        start..start + pixel_size
    }

    /// Draws each pixel for which `decode` returns one.
    fn draw(
        &self,
        call: &mut FirmwareCall,
        pixel_size: usize,
        decode: impl Fn(Depth, &[u8]) -> Option<Pixel>,
    ) -> Result<()> {
        let (bytes, video) = (self.read_bytes(call, pixel_size)?, call.vm.video());
        let depth = video.depth();
        let get_pixel =
            |column, row| decode(depth, &bytes[self.locate_pixel(column, row, pixel_size)]);
        video.surface().paint_each(self.area, get_pixel);
        Ok(())
    }

    /// Stores the low bytes of `get_value` for each pixel on the page. The others keep their bytes.
    fn fill(
        &self,
        call: &mut FirmwareCall,
        pixel_size: usize,
        get_value: fn(&View, i32, i32) -> u32,
    ) -> Result<()> {
        let (mut bytes, video) = (self.read_bytes(call, pixel_size)?, call.vm.video());
        let page = video.write_page();
        let (visible, view) = (self.area.intersection(page.bounds()), video.view(page));
        for (x, y) in visible.rows().flat_map(|y| visible.columns().map(move |x| (x, y))) {
            let range = self.locate_pixel(x - self.area.x, y - self.area.y, pixel_size);
            bytes[range].copy_from_slice(&get_value(&view, x, y).to_le_bytes()[..pixel_size]);
        }
        call.write_bytes(self.address, &bytes)
    }
}

pub(super) fn draw_pixels(call: &mut FirmwareCall) -> Result<()> {
    let pixel_size = call.vm.video().depth().bytes();
    PixelBuffer::take(call)?.draw(call, pixel_size, |depth, bytes| Some(depth.load(bytes)))
}

pub(super) fn read_pixels(call: &mut FirmwareCall) -> Result<()> {
    let pixel_size = call.vm.video().depth().bytes();
    PixelBuffer::take(call)?.fill(call, pixel_size, |view, x, y| view.pixel(x, y))
}

/// Stores three bytes for each pixel: blue, green and red. At 12 bits a fourth is the transparency.
pub(super) fn read_colours(call: &mut FirmwareCall) -> Result<()> {
    let pixel_size = if call.vm.video().depth() == Depth::Twelve { 4 } else { 3 };
    PixelBuffer::take(call)?.fill(call, pixel_size, |view, x, y| view.colour(x, y))
}

pub(super) fn draw_colours(call: &mut FirmwareCall) -> Result<()> {
    let (buffer, flags) = (PixelBuffer::take(call)?, call.take_word()?);
    let pixel_size = if flags & IS_RGB565 != 0 { 2 } else { 3 + (flags & HAS_ALPHA) as usize };
    buffer.draw(call, pixel_size, |depth, bytes| {
        decode_colour(bytes, flags).map(|colour| depth.encode(colour))
    })
}

/// Returns the colour of one pixel of DrawBuffer, or `None` if it is not to be drawn.
fn decode_colour(bytes: &[u8], flags: u32) -> Option<Colour> {
    const OPAQUE: u8 = 15;
    let (red, green, blue, alpha) = match *bytes {
        [low, high] => {
            return Some(u32::from_be_bytes([
                OPAQUE,
                high & 0xF8,
                high << 5 | low >> 5 << 2,
                low << 3,
            ]));
        }
        [red, green, blue, alpha] if flags & IS_RED_FIRST != 0 => (red, green, blue, alpha),
        [red, green, blue] if flags & IS_RED_FIRST != 0 => (red, green, blue, 0),
        _ => (bytes[2], bytes[1], bytes[0], 0),
    };
    let is_drawn = flags & SKIPS_TRANSPARENT == 0 || u32::from(alpha) >= flags & ALPHA_THRESHOLD;
    is_drawn.then_some(u32::from_be_bytes([OPAQUE, red, green, blue]))
}
