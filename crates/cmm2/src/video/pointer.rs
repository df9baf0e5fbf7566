//! GUI CURSOR: the mouse pointer.
//!
//! The firmware draws it into a page, and removes and redraws it around all other drawing. Here it
//! is composited during scan-out, which looks the same and adds no cost to drawing.

use super::sprite::TextBitmap;
use super::{Colour, Frame, Rect, Video, WHITE};
use crate::{BasicError, Result, check_range};

const ARROW: [&str; 19] = [
    "#",
    "##",
    "# #",
    "#  #",
    "#   #",
    "#    #",
    "#     #",
    "#      #",
    "#       #",
    "#        #",
    "#         #",
    "#          #",
    "#      ######",
    "#   #  #",
    "#  ##  #",
    "# #  #  #",
    "##   #  #",
    "#     #  #",
    "      ###",
];
const CROSS_ARM: i32 = 7;
const MAX_SIDE: i64 = 256;

/// A pixel's offset from the hot spot, and its colour if it has one of its own.
type PointerPixel = (i32, i32, Option<Colour>);

/// The pointer while it is on.
pub struct Pointer {
    pixels: Vec<PointerPixel>,
    pub x: i32,
    pub y: i32,
    /// The colour of the arrow or the cross.
    pub colour: Colour,
    pub hidden: bool,
    /// `LINK MOUSE`.
    pub follows_mouse: bool,
}

#[derive(Default)]
pub(super) struct Pointers {
    current: Option<Pointer>,
    loaded: Option<Vec<PointerPixel>>,
}

impl Video {
    /// `GUI CURSOR ON`: shape 0 is an arrow, 1 a cross and 2 the one loaded.
    pub fn enable_pointer(&mut self, shape: i64) -> Result<&mut Pointer> {
        if self.pointers.current.is_some() {
            return Err(BasicError::new("Cursor On"));
        }
        let pixels = match check_range(shape, 0, 2)? {
            0 => {
                let row = |(y, row): (i32, &'static str)| {
                    row.match_indices('#').map(move |(x, _)| (x as i32, y, None))
                };
                (0..).zip(ARROW).flat_map(row).collect()
            }
            1 => (-CROSS_ARM..=CROSS_ARM)
                .flat_map(|offset| [(offset, 0, None), (0, offset, None)])
                .collect(),
            _ => {
                self.pointers.loaded.clone().ok_or_else(|| BasicError::new("Cursor not loaded"))?
            }
        };
        self.pointers.current = Some(Pointer {
            pixels,
            x: 0,
            y: 0,
            colour: WHITE,
            hidden: false,
            follows_mouse: false,
        });
        self.pointer_mut()
    }

    /// The pointer, to move or restyle.
    pub fn pointer_mut(&mut self) -> Result<&mut Pointer> {
        self.revision += 1;
        self.pointers.current.as_mut().ok_or_else(|| BasicError::new("Cursor Off"))
    }

    /// `GUI CURSOR OFF`.
    pub fn disable_pointer(&mut self) {
        self.revision += u64::from(self.pointers.current.take().is_some());
    }

    /// Moves the pointer to (`x`, `y`), if it is linked to the mouse.
    pub fn follow_mouse(&mut self, x: i32, y: i32) {
        if let Some(pointer) =
            self.pointers.current.as_mut().filter(|pointer| pointer.follows_mouse)
        {
            self.revision += u64::from((pointer.x, pointer.y) != (x, y));
            (pointer.x, pointer.y) = (x, y);
        }
    }

    /// `GUI CURSOR LOAD`, given the contents of the file called `name`.
    pub fn load_pointer(&mut self, name: &str, file: &[u8]) -> Result<()> {
        let bitmap = &TextBitmap::parse(name, file, self.depth)?;
        let [width, height, hot_x, hot_y] =
            [0, 1, 2, 3].map(|field| bitmap.header.get(field).copied().unwrap_or(0));
        check_range(width.max(height).into(), 1, MAX_SIDE)?;
        let row = |y| {
            (0..width).filter_map(move |x| Some((x - hot_x, y - hot_y, Some(bitmap.colour(x, y)?))))
        };
        self.pointers.loaded = Some((0..height).flat_map(row).collect());
        Ok(())
    }

    pub(super) fn overlay_pointer(&self, frame: &mut Frame) {
        let Some(pointer) = self.pointers.current.as_ref().filter(|pointer| !pointer.hidden) else {
            return;
        };
        let hot_spot = self.to_page_rect(self.shown[0], Rect::new(pointer.x, pointer.y, 1, 1));
        for (x, y, colour) in &pointer.pixels {
            let area =
                Rect::new(hot_spot.x.saturating_add(*x), hot_spot.y.saturating_add(*y), 1, 1);
            self.overlay_rect(frame, area, colour.unwrap_or(pointer.colour));
        }
    }
}
