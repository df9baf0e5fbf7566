//! The costs of drawing and of moving memory.
//!
//! The emulated firmware is good evidence for the processor's work, but its SDRAM is twice as fast
//! as a board's. So bytes in SDRAM beyond the size of the data cache have the published rates.

use mmbasic_cmm2::Machine;
use mmbasic_cmm2::video::{CACHE_BYTES, DrawCause};

use super::Evidence::{Board, Firmware};
use super::Rate;
use super::rates::{
    CACHED_BYTE, CACHED_FILL, CONTENDED_SCROLL, CONTENDED_SPRITE, HEAP_PAGE, STREAMED_FILL,
    STREAMED_READ, STREAMED_SPRITE, STREAMED_WRITE,
};

/// The display's reads from SDRAM per frame when it was timed: 640 by 480 pixels at 16 bits.
const SCANOUT_BYTES: u64 = 614_400;

/// Defines `DRAW_RATES`. A cause with two rates costs the first on chip and the second in SDRAM.
macro_rules! draw_rates {
    ($($cause:ident $name:literal: $evidence:ident $value:literal $(, $sdram_evidence:ident $sdram_value:literal)?;)*) => {
        const fn get_rates(cause: DrawCause) -> [Rate; 2] {
            match cause {$(
                DrawCause::$cause => {
                    let on_chip = Rate { name: $name, evidence: $evidence, picoseconds: $value };
                    [on_chip, [$(Rate {
                        name: concat!($name, " in SDRAM"),
                        evidence: $sdram_evidence,
                        picoseconds: $sdram_value,
                    },)? on_chip][0]]
                }
            )*}
        }

        /// Indexed by the discriminant of a [`DrawCause`].
        static DRAW_RATES: [[Rate; 2]; DrawCause::COUNT] = {
            let mut rates = [get_rates(DrawCause::Pixel); DrawCause::COUNT];
            $(rates[DrawCause::$cause as usize] = get_rates(DrawCause::$cause);)*
            rates
        };
    };
}

// In picoseconds. `tests/timings/fit_rates.py` writes the values.
draw_rates! {
    Pixel "plotted pixels": Board 106_179, Board 159_442;
    ClippedPixel "clipped line pixels": Firmware 167_218;
    VerticalPixel "vertical line pixels": Firmware 80_234;
    OutlinePixel "outline pixels": Firmware 140_819, Firmware 149_231;
    Rectangle "filled rectangles": Firmware 214_399;
    FilledRow "filled rows": Firmware 83_625, Firmware 71_116;
    FilledByte "filled bytes": Firmware 792, Firmware 3_745;
    Side "sides": Firmware 139_752;
    ThickLineSample "thick line samples": Firmware 118_081;
    BlendedPixel "blended pixels": Firmware 532_500, Firmware 553_966;
    CornerStep "corner steps": Firmware 124_401;
    CircleStep "circle steps": Firmware 37_861;
    RingBit "ring bits": Firmware 21_131;
    RingRow "ring rows": Firmware 8_883_575;
    ArcPixel "arc pixels": Firmware 347_110;
    ArcRow "arc rows": Firmware 1_148_135;
    TracedPixel "traced pixels": Firmware 30_179;
    TracedRow "traced rows": Firmware 0;
    EdgeTest "edge tests": Firmware 50_687;
    BezierTerm "curve terms": Firmware 109_334;
    FloodPixel "flooded pixels": Firmware 369_774;
    OpaqueFloodPixel "pixels flooded by FILL": Firmware 0;
    FloodScanPixel "pixels scanned by FILL": Firmware 332_726;
    MeshCorner "face corners": Firmware 306_899;
    Glyph "glyphs": Firmware 2_659_129;
    GlyphPixel "glyph pixels": Firmware 51_155;
    RotatedDot "rotated glyph dots": Firmware 47_797;
    StoredByte "bytes stored singly": Firmware 2_483, Firmware 2_427;
    CopiedRow "copied rows": Firmware 155_539, Firmware 142_009;
    ReadByte "bytes read": Firmware 152, Firmware 0;
    WrittenByte "bytes written": Firmware 1_014, Firmware 4_794;
    UnalignedUnit "unaligned copies": Firmware 5_357, Firmware 3_289;
    KeyedPixel "pixels tested for transparency": Firmware 14_627;
    MirroredPixel "mirrored pixels": Firmware 14_416;
    UncachedRead "uncached reads": Firmware 110_507;
    UncachedByte "uncached bytes": Firmware 9_634;
    UncachedBufferPixel "uncached buffered pixels": Firmware 42_598;
    BufferRow "buffered rows": Firmware 30_326;
    BufferUnit "buffered pixels": Firmware 35_033, Firmware 22_078;
    BufferByte "buffered bytes": Firmware 0, Firmware 3_844;
    Allocation "buffer allocations": Firmware 661_867;
    AllocatedByte "allocated bytes": Firmware 5_583;
    MergedPixel "merged pixels": Firmware 17_860;
    MergedByte "merged bytes": Firmware 14_062;
    Sprite "drawn sprites": Firmware 3_865_788;
    SpritePixel "sprite pixels": Board 16_474;
    SpriteByte "sprite bytes": Board 0, Board 10_913;
    SpritePair "sprite collision tests": Board 262_472;
    ScrolledByte "scrolled bytes": Board 2_688, Board 14_781;
    CombinedByte "combined bytes": Firmware 6_910, Firmware 1_000;
    CombinedPixel "combined pixels": Firmware 136;
    SplitPixel "pixels split into channels": Firmware 895_992;
    ChannelRow "channel rows": Firmware 0;
    SmoothResizedPixel "smoothly resized pixels": Firmware 1_529_760;
    SmoothRotatedPixel "smoothly rotated pixels": Firmware 1_555_518;
    ResizedPixel "resized pixels": Firmware 21_309;
    RotatedPixel "rotated pixels": Firmware 114_343;
    WarpedPixel "warped pixels": Firmware 70_282;
    ConvertedPixel "converted pixels": Firmware 49_417;
}

/// The kind of memory access that a MEMORY command makes.
#[derive(Clone, Copy)]
pub enum Transfer {
    Fill,
    Read,
    Write,
}

/// Returns the rates and amounts for `transfer` on `byte_count` bytes. `address` selects on-chip RAM
/// or SDRAM.
#[inline]
pub fn itemize_transfer(transfer: Transfer, address: u32, byte_count: usize) -> [(Rate, u64); 2] {
    const SDRAM_ADDRESS: u32 = 0xD000_0000;
    let (cached_rate, streamed_rate) = match transfer {
        Transfer::Fill => (CACHED_FILL, STREAMED_FILL),
        Transfer::Read => (CACHED_BYTE, STREAMED_READ),
        Transfer::Write => (CACHED_BYTE, STREAMED_WRITE),
    };
    let total = byte_count as u64;
    let streamed = if address >= SDRAM_ADDRESS { count_streamed_bytes(total) } else { 0 };
    [(cached_rate, total - streamed), (streamed_rate, streamed)]
}

/// Returns how many of `byte_count` bytes in SDRAM miss the data cache: none of a block that fits
/// it, and all of one that is twice its size.
#[inline]
fn count_streamed_bytes(byte_count: u64) -> u64 {
    byte_count.min(2 * byte_count.saturating_sub(CACHE_BYTES))
}

/// Drains `machine`'s draw counters, and calls `charge` with the rate and amount of each cause.
#[inline]
pub fn itemize_drawing(machine: &mut Machine, mut charge: impl FnMut(&Rate, u64)) {
    let allocation_count: u64 =
        machine.video.counters_mut().get(DrawCause::Allocation).iter().sum();
    if allocation_count > 0 {
        charge(&HEAP_PAGE, allocation_count * machine.count_heap_pages() as u64);
    }
    let video = &mut machine.video;
    let mut sdram_amounts = [0; BANDWIDTH_CAUSES.len()];
    video.counters_mut().drain(|index, [on_chip, in_sdram]| {
        let [on_chip_rate, sdram_rate] = &DRAW_RATES[index];
        charge(on_chip_rate, on_chip);
        if in_sdram > 0 {
            match BANDWIDTH_CAUSES.iter().position(|&cause| cause as usize == index) {
                Some(position) => sdram_amounts[position] = in_sdram,
                None => charge(sdram_rate, in_sdram),
            }
        }
    });
    if sdram_amounts.iter().any(|&amount| amount > 0) {
        itemize_bandwidth(video.scanned_sdram_bytes() as u64, sdram_amounts, charge);
    }
}

/// The causes whose cost in SDRAM depends on the cache, or on the display's own reads.
const BANDWIDTH_CAUSES: [DrawCause; 5] = [
    DrawCause::FilledByte,
    DrawCause::ReadByte,
    DrawCause::WrittenByte,
    DrawCause::ScrolledByte,
    DrawCause::SpriteByte,
];

/// Calls `charge` for the `amounts` of `BANDWIDTH_CAUSES`, while the display reads `scanned_bytes`
/// from SDRAM in each frame.
#[inline]
fn itemize_bandwidth(scanned_bytes: u64, amounts: [u64; 5], mut charge: impl FnMut(&Rate, u64)) {
    // The emulated SDRAM takes a quarter less time if the display reads nothing from it.
    let scale_to_load = |amount: u64| amount - if scanned_bytes == 0 { amount / 4 } else { 0 };
    let get_sdram_rate = |position: usize| &DRAW_RATES[BANDWIDTH_CAUSES[position] as usize][1];
    for (position, rate) in [STREAMED_FILL, STREAMED_READ, STREAMED_WRITE].iter().enumerate() {
        let streamed = count_streamed_bytes(amounts[position]);
        charge(get_sdram_rate(position), amounts[position] - streamed);
        charge(rate, scale_to_load(streamed));
    }
    charge(&STREAMED_SPRITE, scale_to_load(count_streamed_bytes(amounts[4])));
    let excess_bytes = scanned_bytes.saturating_sub(SCANOUT_BYTES).min(SCANOUT_BYTES);
    for (position, rate) in [(3, CONTENDED_SCROLL), (4, CONTENDED_SPRITE)] {
        charge(get_sdram_rate(position), scale_to_load(amounts[position]));
        charge(&rate, amounts[position] * excess_bytes / SCANOUT_BYTES);
    }
}
