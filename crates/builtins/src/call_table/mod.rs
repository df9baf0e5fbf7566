//! The firmware's call table, through which a CSUB draws, prints, allocates and calls BASIC.
//!
//! The slots are those of firmware 6.00, in order. Earlier versions lack only the last three.

mod drawing;
mod pins;
mod system;
mod text;

use mmbasic_cmm2::memory::Ram;
use mmbasic_interp::builtin::CallTableEntry::{Address, Function, FunctionPointer, Variable};
use mmbasic_interp::builtin::{CallTableSlot, SharedWord};

/// Declares a variable of one word.
macro_rules! word {
    (|$vm:pat_param| $value:expr) => {
        Variable(|$vm, index| (index == 0).then(|| $value as u32))
    };
}

macro_rules! shared {
    ($word:ident) => {
        Address(|_| Some(SharedWord::$word.address()))
    };
}

pub(crate) static CALL_TABLE: [CallTableSlot; 60] = [
    ("uSec", Function(system::wait_microseconds)),
    ("putConsole", Function(text::print_byte)),
    ("getConsole", Function(text::read_key)),
    ("ExtCfg", Function(pins::configure_pin)),
    ("ExtSet", Function(pins::write_pin)),
    ("ExtInp", Function(pins::read_input)),
    ("PinSetBit", Function(pins::control_pin)),
    ("PinRead", Function(pins::read_level)),
    ("MMPrintString", Function(text::print_string)),
    ("IntToStr", Function(text::format_integer)),
    ("CheckAbort", Function(system::poll_devices)),
    ("GetMemory", Function(system::allocate_memory)),
    ("GetTempMemory", Function(system::allocate_temporary)),
    ("FreeMemory", Function(system::free_memory)),
    ("DrawRectangle", FunctionPointer(drawing::draw_rectangle)),
    ("DrawBitmap", FunctionPointer(drawing::draw_bitmap)),
    ("DrawLine", Function(drawing::draw_line)),
    ("FontTable", Address(|vm| vm.machine.video.font_pointer_address(1).ok())),
    ("ExtCurrentConfig", Variable(pins::get_configuration)),
    ("HRes", word!(|vm| vm.machine.video.write_page().width)),
    ("VRes", word!(|vm| vm.machine.video.write_page().height)),
    ("SoftReset", Function(system::restart)),
    ("error", Function(text::raise_error)),
    ("ProgMemory", word!(|_| Ram::PROGRAM_ADDRESS)),
    ("vartbl", word!(|_| Ram::TABLE_ADDRESS)),
    ("varcnt", word!(|vm| vm.count_variables())),
    ("DrawBuffer", FunctionPointer(drawing::draw_colours)),
    ("ReadBuffer", FunctionPointer(drawing::read_colours)),
    ("FloatToStr", Function(text::format_float)),
    ("RunBasicSub", Function(system::run_basic_sub)),
    ("CFuncmSec", shared!(MillisecondHook)),
    ("CFuncRam", shared!(Scratch)),
    ("ScrollLCD", FunctionPointer(drawing::scroll_vertically)),
    ("ScrollBufferV", FunctionPointer(drawing::scroll_vertically)),
    ("ScrollBufferH", FunctionPointer(drawing::scroll_horizontally)),
    ("DrawBufferFast", FunctionPointer(drawing::draw_pixels)),
    ("ReadBufferFast", FunctionPointer(drawing::read_pixels)),
    ("MoveBuffer", Function(drawing::copy_rectangle)),
    ("DrawPixel", Function(drawing::draw_pixel)),
    ("RoutineChecks", Function(system::poll_devices)),
    ("GetPageAddress", Function(drawing::get_page_address)),
    ("memcpy", Function(system::copy_memory)),
    ("IntToFloat", Function(system::convert_to_float)),
    ("FloatToInt", Function(system::convert_to_integer)),
    ("Option", Variable(system::get_option_word)),
    ("ReadPageAddress", word!(|vm| vm.video().write_page().address)),
    ("WritePageAddress", word!(|vm| vm.video().write_page().address)),
    ("uSecTimer", Function(system::read_microseconds)),
    ("CFuncInt1", shared!(PinHook1)),
    ("CFuncInt2", shared!(PinHook2)),
    ("FastTimer", Function(system::read_ticks)),
    ("TicksPerUsec", word!(|vm| system::get_ticks_per_microsecond(vm))),
    ("map", Function(drawing::expand_colour)),
    ("Sine", Function(system::compute_sine)),
    ("VideoColour", word!(|vm| vm.machine.video.depth().bits())),
    ("DrawCircle", Function(drawing::draw_circle)),
    ("DrawTriangle", Function(drawing::draw_triangle)),
    ("CFuncInt3", shared!(PinHook3)),
    ("CFuncInt4", shared!(PinHook4)),
    ("CSubComplete", shared!(Completion)),
];
