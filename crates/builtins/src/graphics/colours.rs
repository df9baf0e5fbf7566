//! RGB, the default colours, and the 8-bit palette.

use mmbasic_cmm2::video::{Colour, Depth, Palette, named_colour};
use mmbasic_interp::builtin::output::build_call;
use mmbasic_interp::builtin::params::Param;
use mmbasic_interp::builtin::{BindResult, BoundExpr, Evaluate};

use crate::prelude::*;

const SECTION: &str = "Colours";

type Level = IntInRange<0, 255>;

#[inline]
fn apply_opacity(colour: Colour, opacity: Option<i64>, depth: Depth) -> Result<Colour> {
    let Some(opacity) = opacity else { return Ok(colour) };
    let max_opacity = match depth {
        Depth::Twelve => 15,
        Depth::ThirtyTwo => 255,
        Depth::Eight | Depth::Sixteen => fail!("Transparency not valid for this mode"),
    };
    Ok((check_range(opacity, 0, max_opacity)? as Colour) << 24 | colour & 0xFF_FFFF)
}

fn bind_colour_name(arguments: &mut Arguments) -> BindResult<BoundExpr> {
    let name = String::from_utf8_lossy(&arguments.take_argument()?.text).into_owned();
    // NOTBLACK depends on the depth at the time of the call.
    let colours = Depth::ALL.map(|depth| named_colour(&name, depth));
    let opacity = Option::<i64>::bind(arguments)?;
    Ok(build_call(arguments.span, move |vm| {
        let (opacity, depth) = (opacity.eval(vm)?, vm.machine.video.depth());
        Ok(match colours[depth as usize] {
            Some(colour) => apply_opacity(colour, opacity, depth),
            // The firmware checks that the mode has opacity before it reads the name.
            None => apply_opacity(0, opacity.map(|_| 0), depth)
                .and(Err(BasicError::new(format!("Invalid colour: {name}")).into())),
        })
    }))
}

fn bind_colour_levels(arguments: &mut Arguments) -> BindResult<BoundExpr> {
    let [red, green, blue] =
        [Level::bind(arguments)?, Level::bind(arguments)?, Level::bind(arguments)?];
    let opacity = Option::<i64>::bind(arguments)?;
    Ok(build_call(arguments.span, move |vm| {
        let levels = [15, red.eval(vm)?.0, green.eval(vm)?.0, blue.eval(vm)?.0];
        let opaque = Colour::from_be_bytes(levels.map(|level| level as u8));
        Ok(apply_opacity(opaque, opacity.eval(vm)?, vm.machine.video.depth()))
    }))
}

/// Checks that the mode has a palette, waits for vertical blanking, and returns the palette.
fn wait_for_palette(vm: &mut Vm) -> Result<&mut Palette> {
    vm.video().palette_mut()?;
    vm.wait_for_vblank()?;
    Ok(vm.video().palette_mut()?)
}

builtins!(
    /// Returns a colour, `&HtRRGGBB`, from `red`, `green` and `blue` levels of 0 to 255 or from a
    /// `name`. t is `opacity`, by default 15 (opaque), which may be given only in a 12-bit or
    /// 32-bit mode. `RGB(BLACK)` alone is 0, and so is transparent.
    ///
    /// The names are BLACK, WHITE, RED, GREEN, BLUE, CYAN, MAGENTA, YELLOW, BROWN, GREY, LIGHTGREY,
    /// ORANGE, PINK, GOLD, SALMON, BEIGE, LILAC, FUCHSIA, RUST, CERULEAN, MIDGREEN, COBALT, MYRTLE
    /// and NOTBLACK, the darkest colour that sprites do not treat as transparent. GRAY and
    /// LIGHTGRAY work too.
    ///
    ///     PRINT HEX$(RGB(255, 128, 0))  ' Prints FFF8000
    ///     PRINT HEX$(RGB(BLUE))         ' Prints F0000FF
    #[function("RGB(red, green, blue [, opacity])", "RGB(name [, opacity])")]
    #[parameters(red: Level, green: Level, blue: Level, opacity: Option<i64>)]
    #[parameters(name: KeywordArgument, opacity: Option<i64>)]
    #[keywords(|word| named_colour(word, Depth::Eight).is_some())]
    fn bind_rgb(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        if arguments.remaining.len() < 3 {
            bind_colour_name(arguments)
        } else {
            bind_colour_levels(arguments)
        }
    }

    /// Sets the default `foreground` and `background` colours of PRINT, CLS and the drawing
    /// commands.
    ///
    ///     COLOUR RGB(YELLOW), RGB(BLUE)
    ///     CLS
    ///     TEXT 0, 0, "Yellow on blue"
    #[command("COLOUR foreground [, background]")]
    #[missing_arguments("Argument count")]
    fn set_colours(vm: &mut Vm, foreground: i64, background: Option<i64>) -> Result<()> {
        let video = vm.console_video();
        let background =
            background.map_or(Ok(video.background), |colour| video.resolve_colour(colour))?;
        (video.foreground, video.background) = (video.resolve_colour(foreground)?, background);
        Ok(())
    }

    /// Returns the default foreground colour, which COLOUR sets.
    #[function("MM.INFO(FCOLOUR)", "MM.INFO(FCOLOR)")]
    fn get_foreground(vm: &mut Vm) -> u32 {
        vm.machine.video.foreground
    }

    /// Returns the default background colour, which COLOUR sets.
    #[function("MM.INFO(BCOLOUR)", "MM.INFO(BCOLOR)")]
    fn get_background(vm: &mut Vm) -> u32 {
        vm.machine.video.background
    }

    /// Returns the colour to draw with in order to use `entry`, from 0 to 255, of the 8-bit
    /// palette.
    ///
    ///     BOX 0, 0, 40, 40, 0, , MAP(5)
    ///     MAP(5) = RGB(ORANGE)
    ///     MAP SET
    #[function("MAP(entry)")]
    fn get_palette_colour(entry: IntInRange<0, 255>) -> u32 {
        Palette::index_to_colour(entry.0 as u8)
    }

    /// Sets `entry`, from 0 to 255, of the 8-bit palette to `colour`. The screen changes at MAP
    /// SET.
    ///
    ///     FOR i = 0 TO 255 : MAP(i) = RGB(i, i, i) : NEXT
    ///     MAP SET
    #[assignment("MAP(entry) = colour")]
    fn set_palette_entry(vm: &mut Vm, colour: i64, entry: IntInRange<0, 255>) -> Result<()> {
        vm.video().palette_mut()?.set(entry.0 as u8, colour as Colour);
        Ok(())
    }

    /// Waits for vertical blanking and applies the changes made to the 8-bit palette by
    /// `MAP(entry) =`. Pixels already drawn change colour.
    ///
    ///     MAP(0) = RGB(0, 0, 64)
    ///     MAP SET
    #[command("MAP SET")]
    fn apply_palette(vm: &mut Vm) -> Result<()> {
        wait_for_palette(vm).map(Palette::show)
    }

    /// Waits for vertical blanking and restores the default 8-bit palette.
    ///
    ///     MAP(0) = RGB(WHITE) : MAP SET
    ///     PAUSE 50
    ///     MAP RESET
    #[command("MAP RESET")]
    fn reset_palette(vm: &mut Vm) -> Result<()> {
        wait_for_palette(vm).map(|palette| *palette = Palette::default())
    }

    /// Waits for vertical blanking and sets palette entries 0 to 7 and 48 to 55 to the first Colour
    /// Maximite's eight colours.
    #[command("MAP MAXIMITE")]
    fn load_maximite_palette(vm: &mut Vm) -> Result<()> {
        wait_for_palette(vm).map(Palette::show_maximite)
    }
);
