//! The seven built-in fonts, read on first use from the drawings in the crate's `fonts` directory.

use std::sync::OnceLock;

pub(super) const COUNT: usize = 7;

static SHEETS: [&str; COUNT] = [
    include_str!("../../../fonts/font1.txt"),
    include_str!("../../../fonts/font2.txt"),
    include_str!("../../../fonts/font3.txt"),
    include_str!("../../../fonts/font4.txt"),
    include_str!("../../../fonts/font5.txt"),
    include_str!("../../../fonts/font6.txt"),
    include_str!("../../../fonts/font7.txt"),
];

/// Width, height, first code and number of glyphs.
pub(super) static HEADERS: [[u8; 4]; COUNT + 1] = [
    [8, 12, 32, 224],
    [12, 20, 32, 95],
    [16, 24, 32, 95],
    [10, 16, 32, 224],
    [24, 32, 32, 95],
    [32, 50, 48, 11],
    [6, 8, 32, 96],
    [6, 12, 32, 96],
];

/// The index of the small font, and of a copy of it with two blank rows above and below.
const SMALL: usize = 6;
const PADDED_SMALL: usize = COUNT;

/// Returns the index in [`HEADERS`] of built-in font `number`. With `is_legacy`, fonts 1 and 3 have
/// the cells of the first Colour Maximite's: 6x12 and 24x32.
#[inline]
pub(super) fn find_index(number: u8, is_legacy: bool) -> usize {
    match (number, is_legacy) {
        (1, true) => PADDED_SMALL,
        (3, true) => 4,
        _ => usize::from(number) - 1,
    }
}

/// The glyphs of the built-in font at `index`, packed as `DEFINEFONT` packs them.
pub(super) fn glyphs(index: usize) -> &'static [u8] {
    static PACKED: [OnceLock<Vec<u8>>; COUNT + 1] = [const { OnceLock::new() }; COUNT + 1];
    PACKED[index].get_or_init(|| match index {
        PADDED_SMALL => glyphs(SMALL).as_chunks().0.iter().flat_map(pad_small_glyph).collect(),
        _ => pack(SHEETS[index], HEADERS[index]),
    })
}

/// Centres the 48 bits of a 6x8 `glyph` in the 72 of a 6x12 one.
fn pad_small_glyph(glyph: &[u8; 6]) -> [u8; 9] {
    let bits = glyph.iter().fold(0, |bits, &byte| bits << 8 | u128::from(byte)) << 12;
    std::array::from_fn(|index| (bits >> (8 * (8 - index))) as u8)
}

/// A sheet is bands of glyphs side by side, each band under a line of their codes.
fn pack(sheet: &str, [width, height, ..]: [u8; 4]) -> Vec<u8> {
    let (width, height) = (usize::from(width), usize::from(height));
    let lines: Vec<&[u8]> = sheet.lines().map(str::as_bytes).collect();
    let mut dots = Vec::with_capacity(sheet.len());
    for rows in lines.chunks(height + 1).map(|band| &band[1..]) {
        for left in (0..rows[0].len()).step_by(width + 1) {
            dots.extend(rows.iter().flat_map(|row| &row[left..left + width]).copied());
        }
    }
    let byte = |dots: &[u8]| dots.iter().fold(0, |byte, dot| byte << 1 | u8::from(*dot == b'#'));
    dots.chunks(8).map(byte).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sheet_holds_the_glyphs_its_header_promises() {
        for (index, header) in HEADERS.iter().enumerate() {
            let [width, height, _, count] = header.map(usize::from);
            assert_eq!(glyphs(index).len() * 8, width * height * count, "font {}", index + 1);
        }
    }
}
