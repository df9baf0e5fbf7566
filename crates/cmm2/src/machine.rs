//! The owner of all the emulated hardware.

use crate::audio::Mixer;
use crate::card::{FileTable, SdCard};
use crate::input::Input;
use crate::memory::Ram;
use crate::pins::Pins;
use crate::video::Video;
use crate::{Board, Time};

/// A Colour Maximite 2 without its firmware. [`Self::decode_address`] is its memory bus.
pub struct Machine {
    pub ram: Ram,
    pub video: Video,
    pub mixer: Mixer,
    pub input: Input,
    pub card: SdCard,
    pub files: FileTable,
    pub pins: Pins,
    /// The time at which the millisecond timer read zero.
    pub timer_origin: Time,
    /// The real-time clock's reading at power-on, in milliseconds since 1970.
    pub calendar_origin: i64,
}

impl Machine {
    /// Returns the number of 256-byte pages that variables and sprites occupy in a board's heap. The
    /// firmware steps over each of them to allocate memory.
    #[inline]
    pub fn count_heap_pages(&self) -> usize {
        self.ram.heap_page_count() + self.video.sprites().heap_page_count()
    }

    /// Powers on a machine. `start_date` is the local time, in seconds since 1970.
    pub fn new(board: Board, card: SdCard, start_date: i64) -> Self {
        Self {
            ram: Ram::new(board),
            video: Video::new(board),
            mixer: Mixer::default(),
            input: Input::default(),
            card,
            files: FileTable::default(),
            pins: Pins::default(),
            timer_origin: Time::ZERO,
            calendar_origin: start_date.saturating_mul(1000),
        }
    }

    /// Resets memory, video and pins for a new program. The clocks and the card keep their state.
    pub fn reset(&mut self) {
        self.pins = Pins::default();
        self.ram.reset();
        self.video.reset();
        self.video.clear_fonts();
        self.video.counters_mut().reset();
    }
}
