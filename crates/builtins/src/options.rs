//! The options that change the semantics of a program. RUN resets them.

use mmbasic_syntax::ast::Type;

use super::prelude::*;

const SECTION: &str = "Options";

builtins!(
    /// Sets the lowest subscript of every array to `base`, 0 or 1. It must precede the first array.
    ///
    ///     OPTION BASE 1
    ///     DIM a(3) = (10, 20, 30)
    ///     PRINT a(1)  ' Prints 10
    #[command("OPTION BASE base")]
    fn set_base(vm: &mut Vm, base: IntInRange<0, 1>) -> Result<()> {
        Ok(vm.set_base(base.0 as u8)?)
    }

    /// Sets the type of variables that have no suffix and no type keyword. `type_name` is FLOAT,
    /// INTEGER, STRING or NONE.
    ///
    ///     OPTION DEFAULT INTEGER
    ///     n = 7 / 2
    ///     PRINT n  ' Prints 4
    #[command("OPTION DEFAULT type_name")]
    #[missing_arguments("Unrecognised option")]
    fn set_default_type(vm: &mut Vm, type_name: KeywordArgument) -> Result<()> {
        let default_type = match &*type_name {
            "FLOAT" => Some(Type::Float),
            "INTEGER" => Some(Type::Integer),
            "STRING" => Some(Type::String),
            "NONE" => None,
            _ => fail!("Unrecognised option"),
        };
        if std::mem::replace(&mut vm.program.options.default_type, default_type) != default_type {
            vm.rebind();
        }
        Ok(())
    }

    /// Makes any later use of an undeclared variable an error.
    ///
    ///     OPTION EXPLICIT
    ///     DIM lives = 3
    ///     PRINT lives  ' Prints 3
    #[command("OPTION EXPLICIT [ignored]")]
    fn require_declarations(vm: &mut Vm, _ignored: Option<KeywordArgument>) {
        vm.program.options.explicit = true;
    }

    /// Enables escape sequences in string literals: `\a \b \e \f \n \q \r \t \v \\`, `\ddd` in
    /// decimal and `\&hh` in hexadecimal. `\q` is the double quote. A `switch` of OFF disables
    /// them.
    #[command("OPTION ESCAPE [switch]")]
    #[availability(Firmware6)]
    fn set_escape(vm: &mut Vm, switch: Option<KeywordArgument>) {
        let escape = switch.as_deref() != Some("OFF");
        if std::mem::replace(&mut vm.program.options.escape, escape) != escape {
            vm.rebind();
        }
    }

    /// Sets the `unit` of angles in trigonometric functions: RADIANS (the default) or DEGREES.
    ///
    ///     OPTION ANGLE DEGREES
    ///     PRINT SIN(90)  ' Prints 1
    #[command("OPTION ANGLE unit")]
    #[missing_arguments("Unrecognised option")]
    fn set_angle_unit(vm: &mut Vm, unit: KeywordArgument) -> Result<()> {
        vm.program.options.degrees = match &*unit {
            "DEGREES" => true,
            "RADIANS" => false,
            _ => fail!("Unrecognised option"),
        };
        Ok(())
    }

    /// Sets the `device` to which PRINT writes: SCREEN, SERIAL (standard output) or BOTH.
    ///
    ///     OPTION CONSOLE SERIAL
    ///     PRINT "not on the screen"  ' Prints not on the screen
    #[command("OPTION CONSOLE device")]
    fn set_console(vm: &mut Vm, device: KeywordArgument) -> Result<()> {
        (vm.program.options.to_screen, vm.program.options.to_serial) = match &*device {
            "SCREEN" => (true, false),
            "SERIAL" => (false, true),
            "BOTH" => (true, true),
            _ => fail!("Unrecognised option"),
        };
        Ok(())
    }

    /// Sets the `action` on a file-system error. With CONTINUE it only sets MM.ERRNO and
    /// MM.ERRMSG$, and with ABORT, the default, it stops the program.
    #[command("OPTION ERROR action")]
    fn set_file_error_action(vm: &mut Vm, action: KeywordArgument) -> Result<()> {
        vm.program.options.file_errors_continue = match &*action {
            "CONTINUE" => true,
            "ABORT" => false,
            _ => fail!("Unrecognised option"),
        };
        Ok(())
    }
);
