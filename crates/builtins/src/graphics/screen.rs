//! The screen as a whole: its mode, the scanline, the direction of y, and OPTION LEGACY.

use mmbasic_cmm2::video::{Depth, Mode, PageId};
use mmbasic_interp::TerminalControl;

use crate::prelude::*;

const SECTION: &str = "The screen";

/// The time that the firmware waits for a monitor to synchronise after a mode change.
const MONITOR_SYNC_DELAY: Time = Time::from_millis(100);

/// Returns whether `word` is `on` rather than `off`. Any other word is an error, as is using the
/// option at the prompt.
fn parse_program_option(vm: &Vm, word: &str, on: &str, off: &str) -> Result<bool> {
    if vm.at_prompt {
        fail!("Only valid in a program");
    }
    if word != on && word != off {
        fail!("Unrecognised option");
    }
    Ok(word == on)
}

builtins!(
    /// Sets the screen's resolution from `mode`, and its `bits` per pixel: 8 (the default), 12, 16
    /// or 32.
    ///
    /// | Mode | Size | Mode | Size | Mode | Size |
    /// |---|---|---|---|---|---|
    /// | 1 | 800x600 | 7 | 320x240 | 13 | 400x300 |
    /// | 2 | 640x400 | 8 | 640x480 | 14 | 960x540 |
    /// | 3 | 320x200 | 9 | 1024x768 | 15 | 1280x1024 |
    /// | 4 | 480x432 | 10 | 848x480 | 16 | 1920x1080 |
    /// | 5 | 240x216 | 11 | 1280x720 | 17 | 384x240 |
    /// | 6 | 256x240 | 12 | 960x540 | 18 | 1024x600 |
    ///
    /// Modes 2 to 8 and 17 show 75 frames a second, mode 18 shows 68 and the rest 60. At 12 bits,
    /// page 1 is displayed over page 0, and page 0 over the colour `background`. `handler` is
    /// called whenever vertical blanking begins. The screen is cleared only if `mode` or `bits`
    /// changes.
    ///
    ///     MODE 7, 16
    ///     PRINT MM.HRES; MM.VRES  ' Prints 320 240
    #[command("MODE mode [, bits] [, background] [, handler]")]
    fn set_mode(
        vm: &mut Vm,
        mode: i64,
        bits: Option<i64>,
        background: Option<i64>,
        handler: Option<Interrupt>,
    ) -> Result<()> {
        let (mode, depth) = (Mode::from_number(mode)?, Depth::from_bits(bits.unwrap_or(8))?);
        let background = vm.video().resolve_colour(background.unwrap_or(0))?;
        vm.machine.input.keyboard.cancel_repeat();
        if vm.video().set_mode(mode, depth, background)? {
            vm.synchronize_with_display()?;
            let deadline = vm.now() + MONITOR_SYNC_DELAY;
            vm.wait_until(deadline)?;
        }
        vm.set_handler(InterruptSource::Frame, handler.and_then(|handler| handler.0));
        Ok(())
    }

    /// Fills the write page with `colour`, by default the background, and moves the text position
    /// to its top left corner.
    ///
    ///     CLS RGB(0, 0, 128)
    #[command("CLS [colour]")]
    fn clear_screen(vm: &mut Vm, colour: Option<i64>) -> Result<()> {
        let video = vm.console_video();
        let colour = colour.map_or(Ok(video.background), |colour| video.resolve_colour(colour))?;
        video.canvas().clear(colour);
        video.home_text();
        if vm.program.options.to_serial
            && vm.machine.video.write_page() == vm.machine.video.page(PageId::Number(0))?
        {
            vm.host.control_terminal(TerminalControl::Clear);
        }
        Ok(())
    }

    /// Returns the width of the write page in pixels.
    ///
    ///     MODE 8
    ///     PRINT MM.HRES  ' Prints 640
    #[function("MM.HRES")]
    fn get_width(vm: &mut Vm) -> i32 {
        vm.machine.video.write_page().width
    }

    /// Returns the height of the write page in pixels.
    ///
    ///     MODE 8
    ///     PRINT MM.VRES  ' Prints 480
    #[function("MM.VRES")]
    fn get_height(vm: &mut Vm) -> i32 {
        vm.machine.video.write_page().height
    }

    /// Returns the video mode, with the bits per pixel after the decimal point, such as 1.8 or
    /// 3.12.
    ///
    ///     MODE 7, 16
    ///     PRINT MM.INFO(MODE)  ' Prints 7.16
    #[function("MM.INFO(MODE)")]
    fn get_mode(vm: &mut Vm) -> f64 {
        let (mode, bits) =
            (i64::from(vm.machine.video.mode().number), vm.machine.video.depth().bits());
        // One division produces the same float as the literal that a program compares it with.
        let scale = if bits < 10 { 10 } else { 100 };
        (mode * scale + bits) as f64 / scale as f64
    }

    /// Returns the row that the monitor is drawing, counted from 1. It exceeds MM.VRES during
    /// vertical blanking.
    ///
    ///     DO : LOOP UNTIL GETSCANLINE > MM.VRES
    #[function("GETSCANLINE")]
    fn get_scanline(vm: &mut Vm) -> i64 {
        vm.open_window();
        let now = vm.now();
        vm.machine.video.scanline(now)
    }

    /// Sets the `direction` in which y increases: DOWN (the default), or UP from the bottom row.
    /// Text, sprites and images stay upright.
    #[command("OPTION Y_AXIS direction")]
    #[missing_arguments("Unrecognised option")]
    fn set_y_axis(vm: &mut Vm, direction: KeywordArgument) -> Result<()> {
        vm.machine.video.y_up = parse_program_option(vm, &direction, "UP", "DOWN")?;
        Ok(())
    }

    /// Returns the direction that OPTION Y_AXIS set: `UP` or `DOWN`.
    #[function("MM.INFO(OPTION Y_AXIS)")]
    fn get_y_axis(vm: &mut Vm) -> &'static str {
        if vm.machine.video.y_up { "UP" } else { "DOWN" }
    }

    /// Turns imitation of the first Colour Maximite on or off: `switch` is ON, at 8 bits only, or
    /// OFF. Colours are then 0 to 7 (black, blue, green, cyan, red, magenta, yellow, white), and
    /// PIXEL, LINE and CIRCLE take bracketed points. Font 1 is 6 by 12 pixels and font 3 is 24 by 32.
    #[command("OPTION LEGACY switch")]
    #[missing_arguments("Unrecognised option")]
    fn set_legacy(vm: &mut Vm, switch: KeywordArgument) -> Result<()> {
        let on = parse_program_option(vm, &switch, "ON", "OFF")?;
        Ok(vm.machine.video.set_legacy(on)?)
    }

    /// Returns the state of OPTION LEGACY: `On` or `Off`.
    #[function("MM.INFO(OPTION LEGACY)")]
    fn get_legacy(vm: &mut Vm) -> &'static str {
        if vm.machine.video.is_legacy() { "On" } else { "Off" }
    }
);
