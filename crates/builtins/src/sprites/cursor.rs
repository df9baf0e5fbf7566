//! GUI CURSOR: the graphical cursor, which is drawn over the screen.

use super::read_file;
use crate::prelude::*;

pub(super) const SECTION: &str = "GUI";

builtins!(
    /// Turns the graphical cursor on at `x`, `y` in `colour`. `shape` is 0 for an arrow (the
    /// default), 1 for a cross, or 2 for the image from GUI CURSOR LOAD.
    #[command("GUI CURSOR ON [shape] [, x] [, y] [, colour]")]
    fn enable_cursor(
        vm: &mut Vm,
        shape: Option<i64>,
        x: Option<i32>,
        y: Option<i32>,
        colour: Option<i64>,
    ) -> Result<()> {
        let colour = colour.map(|colour| vm.machine.video.resolve_colour(colour)).transpose()?;
        let pointer = vm.video().enable_pointer(shape.unwrap_or(0))?;
        (pointer.x, pointer.y) = (x.unwrap_or(0), y.unwrap_or(0));
        pointer.colour = colour.unwrap_or(pointer.colour);
        Ok(())
    }

    /// Moves the graphical cursor to `x`, `y`.
    #[command("GUI CURSOR x, y")]
    fn move_cursor(vm: &mut Vm, x: i32, y: i32) -> Result<()> {
        let pointer = vm.machine.video.pointer_mut()?;
        (pointer.x, pointer.y) = (x, y);
        Ok(())
    }

    /// Turns the graphical cursor off.
    #[command("GUI CURSOR OFF")]
    fn disable_cursor(vm: &mut Vm) -> Result<()> {
        vm.machine.video.pointer_mut()?;
        vm.machine.video.disable_pointer();
        Ok(())
    }

    /// Hides the graphical cursor without turning it off.
    #[command("GUI CURSOR HIDE")]
    fn hide_cursor(vm: &mut Vm) -> Result<()> {
        vm.machine.video.pointer_mut()?.hidden = true;
        Ok(())
    }

    /// Shows the graphical cursor again after GUI CURSOR HIDE.
    #[command("GUI CURSOR SHOW")]
    fn show_cursor(vm: &mut Vm) -> Result<()> {
        vm.machine.video.pointer_mut()?.hidden = false;
        Ok(())
    }

    /// Sets the `colour` of the graphical cursor's arrow or cross.
    #[command("GUI CURSOR COLOUR colour", "GUI CURSOR COLOR colour")]
    fn set_cursor_colour(vm: &mut Vm, colour: i64) -> Result<()> {
        vm.machine.video.pointer_mut()?.colour = vm.machine.video.resolve_colour(colour)?;
        Ok(())
    }

    /// Reads cursor shape 2 from the `.spr` file `file$`. Its first line is `width, height, x, y`,
    /// where x and y are the hot spot, and each pixel is then a space or a colour digit from `0` to
    /// `F`.
    #[command("GUI CURSOR LOAD file$")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn load_cursor(vm: &mut Vm, file: InlineString) -> Result<()> {
        let (name, bytes) = read_file(vm, &file, "spr")?;
        Ok(vm.machine.video.load_pointer(&name, &bytes)?)
    }

    /// Makes the graphical cursor follow the mouse, which must be open.
    #[command("GUI CURSOR LINK MOUSE")]
    fn link_cursor(vm: &mut Vm) -> Result<()> {
        if !(0..4).any(|port| vm.machine.input.mouse.is_open(port)) {
            fail!("Not open");
        }
        vm.machine.video.pointer_mut()?.follows_mouse = true;
        Ok(())
    }

    /// Stops the graphical cursor from following the mouse.
    #[command("GUI CURSOR UNLINK MOUSE")]
    fn unlink_cursor(vm: &mut Vm) -> Result<()> {
        vm.machine.video.pointer_mut()?.follows_mouse = false;
        Ok(())
    }
);
