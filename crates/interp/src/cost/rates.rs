//! The cost of one unit of each cause that depends on a program's data.
//!
//! `tests/timings/fit_rates.py` writes the values, which are in picoseconds. It requires each to be
//! on the line of its name.

use super::Evidence::{self, Board, Firmware, Guess};

/// The cost of one unit of a cause, such as a pixel or an array element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    /// The cause, as a plural noun for reports.
    pub name: &'static str,
    pub evidence: Evidence,
    pub picoseconds: i64,
}

impl Rate {
    /// Returns the cost of `amount` units in nanoseconds.
    #[inline]
    pub fn scale(&self, amount: u64) -> i64 {
        (amount as i64).saturating_mul(self.picoseconds) / 1000
    }
}

macro_rules! rates {
    ($($(#[$doc:meta])* $constant:ident $name:literal: $evidence:ident $value:literal;)*) => {$(
        $(#[$doc])*
        pub const $constant: Rate = Rate { name: $name, evidence: $evidence, picoseconds: $value };
    )*};
}

rates! {
    /// The firmware polls every interrupt source after each statement, once any has been armed.
    INTERRUPT_POLL "interrupt polls": Firmware 855_434;
    /// The C library parses such a literal.
    EXPONENT "exponents": Firmware 250_926;
    FOR_ENTRY "FOR entries": Firmware 1_895_196;
    /// DIM and LOCAL zero the storage that they allocate.
    ZEROED_BYTE "zeroed bytes": Firmware 4_519;
    /// The storage of a global array or string.
    GLOBAL_ALLOCATION "global allocations": Firmware 10_214_780;
    /// Each allocation steps over every page of the heap that is in use.
    HEAP_PAGE "heap pages searched": Firmware 50_615;
    DATA_TARGET "READ targets": Firmware 1_021_824;
    DATA_ITEM "DATA items": Firmware 812_717;
    /// Each READ splits the whole DATA statement that it is in, and each that it goes on to.
    DATA_BYTE "split DATA bytes": Firmware 143_649;
    /// Program text between the DATA cursor and the next DATA statement.
    DATA_SEARCH_BYTE "bytes searched for DATA": Firmware 19_058;
    /// The search for a label whose name is in a string.
    COMPUTED_RESTORE "computed RESTOREs": Firmware 5_744_833;
    EVAL_BYTE "EVAL bytes": Firmware 5_740_007;
    EXECUTE_CALL "EXECUTE calls": Firmware 284_630_324;
    EXECUTE_BYTE "EXECUTE bytes": Firmware 4_661_527;
    PRINT_ITEM "PRINT items": Firmware 791_585;
    /// A byte of console output, besides its glyph.
    PRINTED_BYTE "printed bytes": Firmware 114_630;
    /// A byte that INPUT or LINE INPUT reads, besides its transfer.
    INPUT_BYTE "input bytes": Firmware 673_489;
    /// An integer array element that is converted to a float, or the reverse.
    CONVERTED_ELEMENT "converted elements": Firmware 133_482;
    /// One byte in one state of a regular expression's automaton.
    REGEX_STEP "regular expression steps": Guess 5_000;
    /// An array argument of a drawing command.
    SHAPE_ARRAY "shape arrays": Firmware 5_725_263;
    /// Fetching one shape's arguments in the array form of a drawing command.
    ARRAY_SHAPE "shapes from arrays": Board 32_000;
    /// A word that an assignment of a whole array copies.
    ASSIGNED_WORD "assigned words": Guess 22_000;

    /// A byte that MEMORY reads or writes on chip, or within the data cache.
    CACHED_BYTE "cached bytes": Firmware 2_083;
    CACHED_FILL "cached bytes filled": Firmware 3_163;
    /// The published time to read a page in machine code.
    STREAMED_READ "bytes streamed from SDRAM": Board 12_000;
    STREAMED_WRITE "bytes streamed to SDRAM": Board 10_389;
    STREAMED_FILL "bytes of SDRAM filled": Board 7_662;
    /// The extra cost of a sprite's byte in SDRAM that misses the data cache.
    STREAMED_SPRITE "uncached sprite bytes": Board 7_039;
    /// The extra cost of scrolling while the display reads more from SDRAM than it did when the
    /// other rates were timed.
    CONTENDED_SCROLL "contended scrolled bytes": Board 7_438;
    CONTENDED_SPRITE "contended sprite bytes": Board 7_905;

    /// From the published time to copy a large file at the fast card timing.
    CARD_BYTE "card bytes": Board 550_000;
    /// Finding a file or directory on the SD card, or closing one.
    CARD_ACCESS "card accesses": Guess 500_000_000;
    /// A nanosecond by the processor's cycle model.
    MACHINE_CODE "ns of machine code": Guess 1_000;
    /// Loading a program and resetting the machine.
    PROGRAM_LOAD "program loads": Guess 50_000_000_000;
}
