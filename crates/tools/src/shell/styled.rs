//! Coloured text in the screen's one-byte character set.

use anstyle::AnsiColor;
use mmbasic_cmm2::video::Colour;
use mmbasic_syntax::Program;

use crate::highlight;

/// Opaque colours that the default 8-bit palette has.
pub mod colour {
    use mmbasic_cmm2::video::Colour;

    pub const BLACK: Colour = 0x0F00_0000;
    pub const WHITE: Colour = 0x0FFF_FFFF;
    pub const GREY: Colour = 0x0F92_92AA;
    pub const RED: Colour = 0x0FFF_4955;
    pub const BROWN: Colour = 0x0FDB_6D00;
    pub const GREEN: Colour = 0x0F00_FF00;
    pub const YELLOW: Colour = 0x0FFF_FF00;
    pub const BLUE: Colour = 0x0F49_92FF;
    pub const DARK_BLUE: Colour = 0x0F00_24AA;
    pub const MAGENTA: Colour = 0x0FFF_49FF;
    pub const CYAN: Colour = 0x0F00_FFFF;
}

/// What stands for a character that the screen cannot show.
pub const REPLACEMENT_GLYPH: u8 = b'?';

/// Each glyph with its colour. `None` is the colour of plain text.
pub type StyledLine = Vec<(u8, Option<Colour>)>;

/// Returns the glyph for `byte`, which is never a control code.
pub fn to_glyph(byte: u8) -> u8 {
    match byte {
        b'\t' => b' ',
        ..b' ' => REPLACEMENT_GLYPH,
        _ => byte,
    }
}

pub fn style_text(text: &[u8], colour: Option<Colour>) -> StyledLine {
    text.iter().map(|&byte| (to_glyph(byte), colour)).collect()
}

/// Returns `line` in the editor's colours. `program` determines the keywords, and without one the
/// text is plain.
pub fn style_source(program: Option<&Program>, line: &[u8]) -> StyledLine {
    let mut styled = style_text(line, None);
    for (span, class) in program.map(|program| program.classify(line)).unwrap_or_default() {
        let colour = highlight::get_colour(class).map(convert_ansi_colour);
        styled[span.start as usize..span.end as usize].iter_mut().for_each(|cell| cell.1 = colour);
    }
    styled
}

fn convert_ansi_colour(colour: AnsiColor) -> Colour {
    use colour::*;
    [GREY, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE][colour as usize % 8]
}

/// Converts a `line` with the ANSI styles that this crate's reports use. Bold text without a colour
/// is cyan.
pub fn parse_ansi_line(line: &str) -> StyledLine {
    use AnsiColor::*;
    let (mut styled, mut colour) = (StyledLine::new(), None);
    for (index, mut text) in line.split("\x1b[").enumerate() {
        if index > 0
            && let Some((parameters, rest)) = text.split_once('m')
        {
            text = rest;
            colour = match parameters.parse::<usize>() {
                Ok(1) => colour.or(Some(colour::CYAN)),
                Ok(code @ (30..=37 | 90..=97)) => Some(convert_ansi_colour(
                    [Black, Red, Green, Yellow, Blue, Magenta, Cyan, White][code % 10],
                )),
                _ => None,
            };
        }
        let convert = |c: char| if c.is_ascii() { to_glyph(c as u8) } else { REPLACEMENT_GLYPH };
        styled.extend(text.chars().map(|character| (convert(character), colour)));
    }
    styled
}

/// Returns `text` with its Markdown code spans in an ANSI colour, and without their backticks.
pub fn style_code_spans(text: &str) -> String {
    let style = AnsiColor::Green.on_default();
    let style_line = |line: &str| -> String {
        let parts = line.split('`').enumerate();
        parts
            .map(
                |(index, part)| {
                    if index % 2 == 1 { format!("{style}{part}{style:#}") } else { part.into() }
                },
            )
            .collect()
    };
    text.lines().map(|line| style_line(line) + "\n").collect()
}

/// Returns `text` with apostrophes for its backticks, whose glyph is a degree sign.
pub fn replace_backticks(text: &str) -> String {
    text.replace('`', "'")
}

/// Converts `text` with ANSI styles to rows of at most `width` glyphs. A long line breaks at a
/// space, and continues with its own indentation.
pub fn wrap_ansi_text(text: &str, width: usize) -> Vec<StyledLine> {
    let mut rows = Vec::new();
    for line in text.lines().map(parse_ansi_line) {
        let indent = line.iter().take_while(|cell| cell.0 == b' ').count().min(width / 2);
        let (mut rest, mut prefix) = (&line[..], &line[..0]);
        while prefix.len() + rest.len() > width {
            let capacity = width - prefix.len();
            let space = rest[..=capacity].iter().rposition(|cell| cell.0 == b' ');
            let space = space.filter(|&space| prefix.len() + space > indent);
            rows.push([prefix, &rest[..space.unwrap_or(capacity)]].concat());
            (rest, prefix) = (&rest[space.map_or(capacity, |space| space + 1)..], &line[..indent]);
        }
        rows.push([prefix, rest].concat());
    }
    rows
}
