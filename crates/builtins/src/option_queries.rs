//! The functions that report the options in effect.

use mmbasic_syntax::ast::Type;

use super::info::SECTION;
use super::prelude::*;

pub(super) fn format_switch(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

builtins!(
    /// Returns the lowest array subscript, 0 or 1, which OPTION BASE sets.
    ///
    ///     OPTION BASE 1
    ///     PRINT MM.INFO(OPTION BASE)  ' Prints 1
    #[function("MM.INFO(OPTION BASE [ignored])")]
    fn get_base(vm: &mut Vm, _ignored: Option<KeywordArgument>) -> i64 {
        vm.program.options.base.into()
    }

    /// Returns the state of OPTION EXPLICIT: `On` or `Off`.
    #[function("MM.INFO(OPTION EXPLICIT)")]
    fn get_explicit(vm: &mut Vm) -> &'static str {
        format_switch(vm.program.options.explicit)
    }

    /// Returns the type that OPTION DEFAULT set: `Integer`, `Float`, `String` or `None`.
    #[function("MM.INFO(OPTION DEFAULT)")]
    fn get_default_type(vm: &mut Vm) -> &'static str {
        match vm.program.options.default_type {
            Some(Type::Integer) => "Integer",
            Some(Type::Float) => "Float",
            Some(Type::String) => "String",
            None => "None",
        }
    }

    /// Returns the unit that OPTION ANGLE set: `RADIANS` or `DEGREES`.
    #[function("MM.INFO(OPTION ANGLE)")]
    fn get_angle_unit(vm: &mut Vm) -> &'static str {
        if vm.program.options.degrees { "DEGREES" } else { "RADIANS" }
    }

    /// Returns the output device that OPTION CONSOLE set: `Both`, `Screen` or `Serial`.
    ///
    ///     OPTION CONSOLE SERIAL
    ///     PRINT MM.INFO(OPTION CONSOLE)  ' Prints Serial
    #[function("MM.INFO(OPTION CONSOLE)")]
    fn get_console(vm: &mut Vm) -> &'static str {
        match (vm.program.options.to_screen, vm.program.options.to_serial) {
            (true, true) => "Both",
            (true, false) => "Screen",
            (false, _) => "Serial",
        }
    }

    /// Returns `On` under `mmbasic profile`, and otherwise `Off`.
    #[function("MM.INFO(OPTION PROFILING)")]
    fn get_profiling(vm: &mut Vm) -> &'static str {
        format_switch(vm.settings.profile)
    }

    /// Returns 1 if OPTION ESCAPE is in effect, and otherwise 0.
    #[function("MM.ESC")]
    #[availability(Firmware6)]
    fn is_escape_enabled(vm: &mut Vm) -> bool {
        vm.program.options.escape
    }
);
