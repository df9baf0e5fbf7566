//! Reading the keyboard, and the options that affect key codes and repeats.

use mmbasic_cmm2::input::EnterSends;

use crate::prelude::*;

const SECTION: &str = "Keyboard";

builtins!(
    /// Returns the oldest waiting key, or "" if there is none. It neither waits nor echoes. The up,
    /// down, left and right arrows are `CHR$(128)` to `CHR$(131)`, and F1 to F12 are 145 to 156.
    ///
    ///     k$ = INKEY$
    ///     IF k$ = "" THEN PRINT "no key"  ' Prints no key
    #[function("INKEY$")]
    #[properties(Pollable, ReadsKey)]
    fn read_key(vm: &mut Vm) -> Option<u8> {
        vm.take_key()
    }

    /// Returns the state of the keyboard. For an `index` of 0 it is the number of keys held, and
    /// for 1 to 6 the code of each, oldest first; Enter is 10. For 7 it is the modifiers (1 Alt, 2
    /// Ctrl, 4 GUI, 8 Shift, times 16 on the right) and for 8 the locks (1 Caps, 2 Num, 4 Scroll).
    /// Every call discards the keys waiting for INKEY$.
    ///
    ///     FOR i = 1 TO KEYDOWN(0)
    ///       IF KEYDOWN(i) = 131 THEN INC x  ' The right arrow
    ///     NEXT
    #[function("KEYDOWN(index)")]
    #[properties(Pollable)]
    fn get_key_state(vm: &mut Vm, index: IntInRange<0, 8>) -> i64 {
        vm.open_window();
        let now = vm.now();
        vm.read_input().read_keydown(index.index(), now).into()
    }

    /// Calls `handler` repeatedly while a key is waiting, so it must read INKEY$. With a `code`,
    /// calls it when that key is pressed, and discards the key. A `handler` of 0 disables either
    /// form.
    ///
    ///     ON KEY 27, Leave
    ///     PAUSE 100
    ///     SUB Leave
    ///       END
    ///     END SUB
    #[command("ON KEY [code,] handler")]
    fn set_key_handler(vm: &mut Vm, code: Lazy, handler: Option<Interrupt>) -> Result<()> {
        let Some(Interrupt(handler)) = handler else {
            // The only argument is the handler.
            let handler = vm.find_handler(code.as_bytes())?;
            vm.set_handler(InterruptSource::AnyKey, handler);
            return Ok(());
        };
        let code = check_range(code.eval_integer(vm)?, 0, 255)? as u8;
        vm.machine.input.queue.watch((code != 0 && handler.is_some()).then_some(code));
        vm.set_handler(InterruptSource::OneKey, handler);
        Ok(())
    }

    /// Sets the key `code` that stops the program, initially 3 (Ctrl-C). 0 disables it.
    ///
    ///     OPTION BREAK 27
    ///     PRINT MM.INFO(OPTION BREAK)  ' Prints 27
    #[command("OPTION BREAK code")]
    fn set_break_key(vm: &mut Vm, code: IntInRange<0, 255>) {
        vm.machine.input.queue.break_key = code.0 as u8;
    }

    /// Returns the code of the key that stops the program, which OPTION BREAK sets.
    #[function("MM.INFO(OPTION BREAK)")]
    fn get_break_key(vm: &mut Vm) -> i64 {
        vm.machine.input.queue.break_key.into()
    }

    /// Sets the `ending` that the Enter key sends to INKEY$: CR (13), LF (10) or, initially, CRLF
    /// (both).
    #[command("OPTION CRLF ending")]
    #[missing_arguments("Unrecognised option")]
    fn set_enter_code(vm: &mut Vm, ending: KeywordArgument) -> Result<()> {
        vm.machine.input.queue.enter_sends = match &*ending {
            "CRLF" => EnterSends::CrLf,
            "CR" => EnterSends::Cr,
            "LF" => EnterSends::Lf,
            _ => fail!("Unrecognised option"),
        };
        Ok(())
    }

    /// Sets the `delay` before a held key repeats and the `interval` between repeats, in
    /// milliseconds. They are initially 500 and 75.
    #[command("OPTION KEYBOARD REPEAT delay, interval")]
    fn set_key_repeat(vm: &mut Vm, delay: IntInRange<100, 2000>, interval: IntInRange<25, 2000>) {
        vm.machine.input.keyboard.first_repeat = Time::from_millis(delay.0);
        vm.machine.input.keyboard.repeat_interval = Time::from_millis(interval.0);
    }

    /// Returns the state of the keyboard, which is always `Connected`.
    #[function("MM.INFO(KEYBOARD)")]
    fn get_keyboard_status() -> &'static str {
        "Connected"
    }

    /// Returns the keyboard layout, which is always `US`. Characters arrive in the layout of the
    /// computer's own keyboard.
    #[function("MM.INFO(OPTION USBKEYBOARD)")]
    fn get_keyboard_layout() -> &'static str {
        "US"
    }
);
