//! The eighteen screen modes and their signals.

use super::Depth;
use crate::{BasicError, Board, Result, Time, check_range};

/// A screen size and the signal that carries it.
#[derive(Debug, PartialEq)]
pub struct Mode {
    pub number: u8,
    pub width: i32,
    pub height: i32,
    /// Every row is scanned twice, and stored twice on the pages that can be shown.
    pub doubled: bool,
    /// The font that `MODE` selects.
    pub font: u8,
    pub(super) frame_period: Time,
    /// Lines in a frame, blanking included.
    pub(super) scan_lines: i64,
}

const fn mode(number: u8, size: (i32, i32), hertz: f64, lines: i64, font: u8) -> Mode {
    Mode {
        number,
        width: size.0,
        height: size.1,
        doubled: matches!(number, 3 | 5 | 6 | 7 | 12 | 13 | 17),
        font,
        frame_period: Time((1e9 / hertz) as i64),
        scan_lines: lines,
    }
}

static MODES: [Mode; 18] = [
    mode(1, (800, 600), 60.32, 628, 1),
    mode(2, (640, 400), 75.0, 500, 1),
    mode(3, (320, 200), 75.0, 500, 7),
    mode(4, (480, 432), 75.0, 500, 1),
    mode(5, (240, 216), 75.24, 500, 7),
    mode(6, (256, 240), 75.0, 500, 7),
    mode(7, (320, 240), 75.0, 500, 7),
    mode(8, (640, 480), 75.0, 500, 1),
    mode(9, (1024, 768), 60.0, 806, 4),
    mode(10, (848, 480), 60.0, 517, 1),
    mode(11, (1280, 720), 60.0, 750, 4),
    mode(12, (960, 540), 60.0, 1125, 1),
    mode(13, (400, 300), 60.32, 628, 7),
    mode(14, (960, 540), 60.31, 569, 1),
    mode(15, (1280, 1024), 60.02, 1066, 4),
    mode(16, (1920, 1080), 60.0, 1125, 3),
    mode(17, (384, 240), 75.0, 500, 7),
    mode(18, (1024, 600), 68.2, 638, 4),
];

impl Mode {
    pub const DEFAULT: &'static Self = &MODES[0];

    pub fn from_number(number: i64) -> Result<&'static Self> {
        Ok(&MODES[check_range(number, 1, MODES.len() as i64)? as usize - 1])
    }

    /// How many scan lines show each row.
    pub(super) fn lines_per_row(&self) -> i64 {
        1 + i64::from(self.doubled)
    }

    /// Scan lines that carry the image.
    pub(super) fn visible_lines(&self) -> i64 {
        i64::from(self.height) * self.lines_per_row()
    }

    /// Width over height of the image on a monitor.
    pub fn aspect(&self) -> f32 {
        // These modes share the 640x480 signal, whose full width the monitor always fills.
        if matches!(self.number, 2..=8 | 17) {
            640.0 / self.visible_lines() as f32
        } else {
            self.width as f32 / self.height as f32
        }
    }

    pub(super) fn check_available(&self, board: Board, depth: Depth) -> Result<()> {
        let message = match (self.number, depth) {
            (_, Depth::ThirtyTwo) if board == Board::G1 => {
                "32-bit mode not available on this H/W".into()
            }
            (16, _) if board == Board::G1 => "G2 resolution only".into(),
            (number @ (9 | 11 | 12), Depth::Twelve | Depth::ThirtyTwo) => {
                format!("12 and 32-bit colour not available for mode {number}")
            }
            (number @ (15 | 16), Depth::Twelve | Depth::Sixteen | Depth::ThirtyTwo) => {
                format!("12, 16, and 32-bit colour not available for mode {number}")
            }
            _ => return Ok(()),
        };
        Err(BasicError::new(message))
    }
}
