//! TEXT, fonts and the text position.

use mmbasic_cmm2::video::{Alignment, Ink, Typeface, Video};
use mmbasic_interp::TerminalControl;

use super::prelude::*;

const SECTION: &str = "Text and fonts";

fn resolve_ink(video: &Video, foreground: Option<i64>, background: Option<i64>) -> Result<Ink> {
    Ok(Ink {
        foreground: foreground
            .map_or(Ok(video.foreground), |colour| video.resolve_colour(colour))?,
        background: background
            .map_or(Ok(Some(video.background)), |colour| video.resolve_fill_colour(colour))?,
    })
}

fn resolve_typeface(vm: &mut Vm, number: i64, scale: i64, error_prefix: &str) -> Result<Typeface> {
    vm.machine.video.reload_font_pointer(number, &vm.machine.ram)?;
    let Some(typeface) = vm.machine.video.typeface(number, scale)? else {
        fail!("{error_prefix} #{number}")
    };
    Ok(typeface)
}

builtins!(
    /// Draws `text$` at `x`, `y` without wrapping, in `font` at `scale`, and leaves the text
    /// position just after it. `foreground` and `background` are its colours, and a `background` of
    /// -1 is transparent.
    ///
    /// `alignment` is up to three letters, in this order: `L`, `C` or `R` for left, centre or
    /// right; `T`, `M` or `B` for top, middle or bottom; and `N` normal, `V` stacked downward, `I`
    /// upside down, `U` running up or `D` running down.
    ///
    ///     TEXT MM.HRES / 2, MM.VRES / 2, "GAME OVER", "CM", 3, 2, RGB(RED)
    #[command("TEXT x, y, text$ [, alignment] [, font] [, scale] [, foreground] [, background]")]
    #[missing_arguments("Argument count")]
    #[surplus_arguments(HidesLast)]
    fn draw_text(
        vm: &mut Vm,
        x: i32,
        y: i32,
        text: InlineString,
        alignment: Option<Alignment>,
        font: Option<i64>,
        scale: Option<i64>,
        foreground: Option<i64>,
        background: Option<i64>,
    ) -> Result<()> {
        let current = vm.video().font();
        let (font, scale) = (font.unwrap_or(current.number()), scale.unwrap_or(current.scale()));
        let font = resolve_typeface(vm, font, scale, "Invalid font")?;
        let video = vm.video();
        let ink = resolve_ink(video, foreground, background)?;
        video.draw_text((x, y), &text, alignment.unwrap_or_default(), font, ink);
        Ok(())
    }

    /// Selects font `number` for PRINT and TEXT, at a `scale` from 1 to 15. Fonts 1 to 7 are built
    /// in, with cells of 8x12, 12x20, 16x24, 10x16, 24x32, 32x50 (digits only) and 6x8.
    ///
    ///     FONT 2, 3
    ///     PRINT MM.INFO(FONTWIDTH)  ' Prints 36
    #[command("FONT number [, scale]")]
    #[missing_arguments("Argument count")]
    fn set_font(vm: &mut Vm, number: i64, scale: Option<i64>) -> Result<()> {
        let font = resolve_typeface(vm, number, scale.unwrap_or(1), "Invalid font number")?;
        vm.video().set_font(font);
        Ok(())
    }

    /// Defines font 8 from `file$`, which contains a `DEFINEFONT #8` block. The default extension
    /// is `.FNT`.
    ///
    ///     LOAD FONT "symbols.fnt"
    ///     FONT 8
    #[command("LOAD FONT file$")]
    #[missing_arguments("Argument count")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn load_font(vm: &mut Vm, file: InlineString) -> Result<()> {
        let (name, bytes) = super::sprites::read_file(vm, &file, "fnt")?;
        Ok(vm.console_video().load_font(&name, &bytes)?)
    }

    /// Returns "", and as an item of a PRINT moves the text position to pixel `x`, `y`. For the
    /// rest of that PRINT, `style` 1 has a transparent background, 2 swaps the colours, and 5 draws
    /// in the background colour with nothing behind.
    ///
    ///     PRINT @(200, 100) "Paused"  ' Prints Paused
    #[function("@(x [, y] [, style])")]
    fn set_print_position(
        vm: &mut Vm,
        x: i32,
        y: Option<i32>,
        style: Option<i64>,
    ) -> Result<StringView> {
        vm.video().print_at(x, y, style.unwrap_or(0))?;
        if vm.program.options.to_serial {
            let ((x, y), (width, height)) =
                (vm.machine.video.text_position(), vm.machine.video.font_size());
            let (column, row) = ((x / width).max(0) as u32, (y / height).max(0) as u32);
            vm.host.control_terminal(TerminalControl::MoveTo { column, row });
        }
        Ok(StringView::EMPTY)
    }

    /// Draws a monochrome bitmap of `width` by `height`, by default 8x8, at `x`, `y`, magnified by
    /// `scale`, in the colours `foreground` and `background`. `bits` is a string, or an integer
    /// taken from its lowest byte up. Each byte is read from its top bit.
    #[command("GUI BITMAP x, y, bits [, width] [, height] [, scale] [, foreground] [, background]")]
    #[missing_arguments("Argument count")]
    fn draw_bitmap(
        vm: &mut Vm,
        x: i32,
        y: i32,
        bits: Lazy,
        width: Option<i64>,
        height: Option<i64>,
        scale: Option<i64>,
        foreground: Option<i64>,
        background: Option<i64>,
    ) -> Result<()> {
        let bits: Vec<u8> = match bits.eval_value(vm)? {
            Value::String(bits) => bits.bytes().collect(),
            number => number.to_integer()?.to_le_bytes().into(),
        };
        let (video, size) = (vm.video(), (width.unwrap_or(8), height.unwrap_or(8)));
        Ok(video.draw_bitmap(
            (x, y),
            &bits,
            size,
            scale.unwrap_or(1),
            resolve_ink(video, foreground, background)?,
        )?)
    }

    /// Returns the number of the current font.
    #[function("MM.INFO(FONT)")]
    fn get_font_number(vm: &mut Vm) -> i64 {
        vm.machine.video.font().number()
    }

    /// Returns the width in pixels of a character of the current font, at the current scale.
    ///
    ///     FONT 1
    ///     PRINT MM.INFO(FONTWIDTH)  ' Prints 8
    #[function("MM.INFO(FONTWIDTH)", "MM.FONTWIDTH")]
    fn get_font_width(vm: &mut Vm) -> i32 {
        vm.machine.video.font_size().0
    }

    /// Returns the height in pixels of a character of the current font, at the current scale.
    ///
    ///     FONT 1, 2
    ///     PRINT MM.INFO(FONTHEIGHT)  ' Prints 24
    #[function("MM.INFO(FONTHEIGHT)", "MM.FONTHEIGHT")]
    fn get_font_height(vm: &mut Vm) -> i32 {
        vm.machine.video.font_size().1
    }

    /// Returns the x coordinate, in pixels, at which PRINT draws next.
    ///
    ///     TEXT 100, 50, "abc"
    ///     PRINT MM.INFO(HPOS)  ' Prints 124
    #[function("MM.INFO(HPOS)", "MM.HPOS")]
    fn get_text_x(vm: &mut Vm) -> i32 {
        vm.machine.video.text_position().0
    }

    /// Returns the y coordinate, in pixels, at which PRINT draws next.
    ///
    ///     TEXT 100, 50, "abc"
    ///     PRINT MM.INFO(VPOS)  ' Prints 50
    #[function("MM.INFO(VPOS)", "MM.VPOS")]
    fn get_text_y(vm: &mut Vm) -> i32 {
        vm.machine.video.text_position().1
    }

    /// Returns the address of font `number`, or 0 if it is not defined. A font starts with four
    /// bytes: width, height, first code and number of glyphs. POKE can change the glyphs that
    /// follow.
    #[function("MM.INFO(FONT ADDRESS number)")]
    fn get_font_address(vm: &mut Vm, number: i64) -> Result<u32> {
        Ok(vm.machine.video.font_address(number)?)
    }

    /// Returns the address of the 32-bit pointer to font `number`. If POKE WORD stores the address
    /// of another font there, such as one in an array, FONT and TEXT use that font.
    #[function("MM.INFO(FONT POINTER number)")]
    fn get_font_pointer_address(vm: &mut Vm, number: i64) -> Result<u32> {
        Ok(vm.machine.video.font_pointer_address(number)?)
    }

    /// Returns the number of characters of the current font that fit across the write page.
    #[function("MM.WIDTH")]
    #[availability(Firmware6)]
    fn count_columns(vm: &mut Vm) -> i32 {
        vm.machine.video.write_page().width / vm.machine.video.font_size().0
    }

    /// Returns the number of lines of the current font that fit on the write page.
    #[function("MM.HEIGHT")]
    #[availability(Firmware6)]
    fn count_rows(vm: &mut Vm) -> i32 {
        vm.machine.video.write_page().height / vm.machine.video.font_size().1
    }
);
