//! The video system: pages of pixels, what draws on them, and the signal that shows them.
//!
//! Pages are bytes in the board's pixel formats and at the board's addresses, because programs PEEK
//! and POKE them. All drawing goes through a [`Surface`], which clips, updates both copies of a
//! doubled row and increments the [`DrawCounters`] counters.
//!
//! Invariant: nothing here blocks. A command that waits for vertical blanking queries its time,
//! advances the clock, and then calls this module.

mod blit;
mod colour;
mod compose;
mod counters;
mod draw;
mod framebuffer;
mod image;
mod memory;
mod mesh;
mod mode;
mod pages;
mod palette;
mod plotter;
mod pointer;
mod rect;
mod signal;
mod sprite;
mod surface;
mod text;
mod transform;
mod turtle;
mod vector;
mod viewport;

pub use blit::BlitFlags;
pub use colour::{Colour, Depth, Pixel, WHITE, named_colour};
pub use compose::{Logic, PageCopy, Vacated};
pub use counters::{CACHE_BYTES, DrawCause, DrawCounters};
pub use draw::{Canvas, Circle, Paint, Point};
pub use image::{Dither, Image, ImageFormat, OutputFormat, PackedImage};
pub use memory::{Block, Page};
pub use mesh::{Camera, Face, FaceView, Mesh, Meshes, Placement};
pub use mode::Mode;
pub use pages::PageId;
pub use palette::Palette;
pub use pointer::Pointer;
pub use rect::Rect;
pub use signal::Frame;
pub use sprite::{Sprite, SpriteId, SpritePlacement, Sprites, Stacking};
pub use surface::{Surface, View};
pub use text::{Alignment, Ink, Typeface};
pub use transform::{ImageSource, Parallel, Sampling};
pub use turtle::Turtle;
pub use vector::Vector;
pub use viewport::Viewport;

use crate::{BasicError, Board, Result};
use framebuffer::Framebuffer;
use memory::Memory;

/// The whole video system of one board.
pub struct Video {
    board: Board,
    mode: &'static Mode,
    depth: Depth,
    memory: Memory,
    pages: Vec<Page>,
    framebuffer: Option<Framebuffer>,
    write_page: Page,
    /// The bottom and top layers. Only 12-bit modes show the top one.
    shown: [Page; 2],
    signal_on: bool,
    /// The colour behind both layers at 12 bits.
    backdrop: Colour,
    palette: Palette,
    /// The colour used when a command names none.
    pub foreground: Colour,
    /// The colour of CLS and of the cell behind text.
    pub background: Colour,
    /// `OPTION Y_AXIS UP`: y counts from the bottom row.
    pub y_up: bool,
    legacy: bool,
    /// Where a legacy `LINE` with no start begins.
    pub last_point: Point,
    turtle: Option<Turtle>,
    meshes: Meshes,
    deferred_copy: Option<PageCopy>,
    /// Holds the source of a copy within one page.
    scratch: Vec<u8>,
    /// Holds a row while it is mirrored or stretched.
    row_buffer: Vec<u8>,
    text: text::Text,
    sprites: Sprites,
    animation: Option<image::Animation>,
    pointers: pointer::Pointers,
    counters: DrawCounters,
    revision: u64,
}

impl Video {
    /// The power-on state: mode 1 at 8 bits, white on black.
    pub fn new(board: Board) -> Self {
        let (mode, depth) = (Mode::DEFAULT, Depth::Eight);
        let pages = memory::lay_out_pages(board, mode, depth);
        Self {
            board,
            mode,
            depth,
            memory: Memory::new(board),
            framebuffer: None,
            write_page: pages[0],
            shown: [pages[0]; 2],
            pages,
            signal_on: true,
            backdrop: 0,
            palette: Palette::default(),
            foreground: WHITE,
            background: 0,
            y_up: false,
            legacy: false,
            last_point: Point::default(),
            turtle: None,
            meshes: Meshes::default(),
            deferred_copy: None,
            scratch: Vec::new(),
            row_buffer: Vec::new(),
            text: Default::default(),
            sprites: Sprites::default(),
            animation: None,
            pointers: Default::default(),
            counters: DrawCounters::default(),
            revision: 0,
        }
    }

    /// Restores the state of the prompt. The image stays if the mode was already the default.
    pub fn reset(&mut self) {
        self.flush_text();
        self.y_up = false;
        self.legacy = false;
        self.stop_gif();
        self.disable_pointer();
        self.close_all_sprites();
        self.deferred_copy = None;
        self.enter_mode(Mode::DEFAULT, Depth::Eight, 0);
        self.select_first_pages();
        self.palette = Palette::default();
        self.drop_framebuffer();
        self.turtle = None;
        self.meshes = Meshes::default();
    }

    /// `MODE`. Returns whether the mode or depth changed, after which a monitor resynchronises.
    pub fn set_mode(
        &mut self,
        mode: &'static Mode,
        depth: Depth,
        backdrop: Colour,
    ) -> Result<bool> {
        mode.check_available(self.board, depth)?;
        if self.legacy && depth != Depth::Eight {
            return Err(BasicError::new(LEGACY_NEEDS_EIGHT_BITS));
        }
        if self.framebuffer.is_some() && depth != self.depth {
            return Err(BasicError::new("Colour mismatch with framebuffer "));
        }
        Ok(self.enter_mode(mode, depth, backdrop))
    }

    fn enter_mode(&mut self, mode: &'static Mode, depth: Depth, backdrop: Colour) -> bool {
        let changed = mode.number != self.mode.number || depth != self.depth;
        (self.mode, self.depth, self.backdrop) = (mode, depth, backdrop);
        (self.foreground, self.background) = (WHITE, 0);
        self.set_pages(memory::lay_out_pages(self.board, mode, depth));
        self.meshes.clear_cameras();
        if changed {
            self.turtle = None;
            self.disable_pointer();
            self.deferred_copy = None;
            self.palette = Palette::default();
            self.select_first_pages();
            for layer in 0..depth.layers() {
                self.surface_of(self.shown[layer]).clear(0);
            }
        }
        self.reset_text_for_mode(changed);
        self.revision += 1;
        changed
    }

    /// `OPTION LEGACY`: the first Colour Maximite's eight colours, font cells and drawing syntax.
    pub fn set_legacy(&mut self, on: bool) -> Result<()> {
        if on && self.depth != Depth::Eight {
            return Err(BasicError::new(LEGACY_NEEDS_EIGHT_BITS));
        }
        // Deferred text is drawn with the fonts that were current when it was printed.
        self.flush_text();
        self.legacy = on;
        Ok(())
    }

    pub fn is_legacy(&self) -> bool {
        self.legacy
    }

    pub fn mode(&self) -> &'static Mode {
        self.mode
    }

    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// A counter that changes whenever the displayed image may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The counts of the drawing since they were last drained.
    #[inline]
    pub fn counters_mut(&mut self) -> &mut DrawCounters {
        &mut self.counters
    }
}

const LEGACY_NEEDS_EIGHT_BITS: &str = "Display must be in 8-bit mode for legacy use";
