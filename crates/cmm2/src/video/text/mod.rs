//! Text on a page: the current font and position, `TEXT` and `GUI BITMAP`.

mod banner;
mod console;
mod deferred;
mod font;
mod glyphs;
mod sheets;

use super::{Colour, Video};
use crate::{BasicError, Result, check_range};
use glyphs::{Orientation, Pen, Run};

/// Positions are held within this distance of the origin, so that sums of them cannot overflow.
/// Nothing that starts further out can reach a page.
const MAX_COORDINATE: i32 = 1 << 24;

/// The text state of the video system.
pub(super) struct Text {
    fonts: font::Fonts,
    font: Typeface,
    /// Where PRINT goes next, in pixels from the top left.
    x: i32,
    y: i32,
    console: console::Console,
    deferred: deferred::DeferredText,
    stencil: glyphs::Stencil,
}

impl Default for Text {
    fn default() -> Self {
        Self {
            fonts: Default::default(),
            font: Typeface { number: 1, scale: 1 },
            x: 0,
            y: 0,
            console: Default::default(),
            deferred: Default::default(),
            stencil: Default::default(),
        }
    }
}

/// A font that exists, at a scale from 1 to 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typeface {
    number: u8,
    scale: i32,
}

impl Typeface {
    pub fn number(self) -> i64 {
        self.number.into()
    }

    pub fn scale(self) -> i64 {
        self.scale.into()
    }
}

/// The alignment and orientation of text relative to the point passed to TEXT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    /// Halves of the width and of the height that come before the point.
    across: i32,
    down: i32,
    orientation: Orientation,
}

impl Alignment {
    /// Reads up to three letters, from `LCR`, `TMB` and `NVIUD` in that order.
    pub fn parse(letters: &[u8]) -> Option<Self> {
        let mut letters = letters.iter().filter(|letter| **letter != b' ').peekable();
        let mut choose = |choices: &[u8]| {
            let next = letters.peek()?.to_ascii_uppercase();
            let choice = choices.iter().position(|choice| *choice == next)?;
            letters.next().map(|_| choice)
        };
        let [across, down, orientation_index] =
            [&b"LCR"[..], b"TMB", b"NVIUD"].map(|choices| choose(choices).unwrap_or(0));
        let orientation = Orientation::ALL[orientation_index];
        letters.next().is_none().then_some(Self {
            across: across as i32,
            down: down as i32,
            orientation,
        })
    }
}

/// The colours of text. With no background the page shows through.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub foreground: Colour,
    pub background: Option<Colour>,
}

impl Video {
    /// Font `number` at `scale`, or `None` if no such font has been defined.
    pub fn typeface(&self, number: i64, scale: i64) -> Result<Option<Typeface>> {
        let number = check_range(number, 1, font::FONT_COUNT as i64)? as u8;
        let scale = check_range(scale, 1, 15)? as i32;
        Ok(self.has_font(number).then_some(Typeface { number, scale }))
    }

    /// The font of PRINT, and of TEXT when it names none.
    pub fn font(&self) -> Typeface {
        self.text.font
    }

    /// `FONT`.
    pub fn set_font(&mut self, font: Typeface) {
        self.text.font = font;
    }

    /// `MM.INFO(FONTWIDTH)` and `MM.INFO(FONTHEIGHT)`.
    #[inline]
    pub fn font_size(&self) -> (i32, i32) {
        self.cell_size(self.text.font)
    }

    #[inline]
    fn cell_size(&self, font: Typeface) -> (i32, i32) {
        let face = self.face(font.number);
        (face.width * font.scale, face.height * font.scale)
    }

    /// `MM.INFO(HPOS)` and `MM.INFO(VPOS)`.
    pub fn text_position(&self) -> (i32, i32) {
        (self.text.x, self.text.y)
    }

    /// Moves the text position to the top left, as CLS does.
    pub fn home_text(&mut self) {
        (self.text.x, self.text.y) = (0, 0);
    }

    /// Resets the font for `MODE`, and the text position too if the mode `changed`.
    pub(super) fn reset_text_for_mode(&mut self, changed: bool) {
        self.text.font = Typeface { number: self.mode.font, scale: 1 };
        self.end_print();
        if changed {
            self.home_text();
        }
    }

    /// Converts (`x`, `y`) from program to write-page coordinates.
    fn text_origin(&self, x: i32, y: i32) -> (i32, i32) {
        let (x, y) =
            (x.clamp(-MAX_COORDINATE, MAX_COORDINATE), y.clamp(-MAX_COORDINATE, MAX_COORDINATE));
        (x, if self.y_up { self.write_page.height - 1 - y } else { y })
    }

    #[inline(always)]
    fn pen(&self, font: Typeface, ink: Ink) -> Pen {
        let background = ink.background.map(|colour| self.depth.encode(colour));
        Pen { font, foreground: self.depth.encode(ink.foreground), background }
    }

    /// `TEXT`. It leaves the text position just after its last character.
    pub fn draw_text(
        &mut self,
        (x, y): (i32, i32),
        text: &[u8],
        alignment: Alignment,
        font: Typeface,
        ink: Ink,
    ) {
        let text = text.split(|code| *code == 0).next().unwrap_or_default();
        let Alignment { across, down, orientation } = alignment;
        let mut run = Run::new(0, 0, self.cell_size(font), text.len(), orientation);
        let (width, height) = (run.area.width, run.area.height);
        let (shift_x, shift_y) = (width * across / 2, height * down / 2);
        let (x, y) = self.text_origin(x, y);
        let (left, right, top, bottom) = (x - shift_x, x + shift_x, y - shift_y, y + shift_y);
        ((run.area.x, run.area.y), (self.text.x, self.text.y)) = match orientation {
            Orientation::Normal => ((left, top), (left + width, top)),
            Orientation::Stacked => ((left, top), (left, top + height)),
            Orientation::Inverted => {
                ((right - width + 1, bottom - height + 1), (right - width, bottom))
            }
            Orientation::Upward => ((left, bottom - height), (left, bottom - height)),
            Orientation::Downward => ((right - width + 1, top), (right, top + height)),
        };
        let pen = self.pen(font, ink);
        self.count_run(&run, pen);
        self.paint_text(self.write_page, run, text, pen);
    }

    /// `GUI BITMAP`: one glyph of any size, given as bits.
    pub fn draw_bitmap(
        &mut self,
        (x, y): (i32, i32),
        bits: &[u8],
        (width, height): (i64, i64),
        scale: i64,
        ink: Ink,
    ) -> Result<()> {
        let width = check_range(width, 1, self.write_page.width.into())? as i32;
        let height = check_range(height, 1, self.write_page.height.into())? as i32;
        let font = Typeface { scale: check_range(scale, 1, 15)? as i32, ..self.text.font };
        if (width * height) as usize > bits.len() * 8 {
            return Err(BasicError::new("Not enough data"));
        }
        let (x, y) = self.text_origin(x, y);
        let run = Run::new(x, y, (width * font.scale, height * font.scale), 1, Orientation::Normal);
        let pen = self.pen(font, ink);
        self.count_run(&run, pen);
        self.paint_run(self.write_page, run, pen, |_, _, cell| {
            font::unpack(bits, cell);
        });
        Ok(())
    }
}
