//! The options that a board keeps when it is switched off. Here they last until `mmbasic` exits.

use std::collections::BTreeMap;

use super::option_queries::format_switch;
use super::prelude::*;

const SECTION: &str = "Options";

/// The state of `builtin_state_mut` in a stopped interpreter. The on-screen prompt reads it.
pub struct Preferences {
    pub(crate) shows_milliseconds: bool,
    autorun: bool,
    pub search_path: Vec<u8>,
    pub tab_width: usize,
    pub shows_status_line: bool,
    pub colours_code: bool,
    /// The text that each programmed function key types, by its number. F15 is Shift+F3.
    pub function_keys: BTreeMap<u8, Vec<u8>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            shows_milliseconds: false,
            autorun: false,
            search_path: Vec::new(),
            tab_width: 2,
            shows_status_line: true,
            colours_code: true,
            function_keys: BTreeMap::new(),
        }
    }
}

fn set_function_key(vm: &mut Vm, number: u8, text: &[u8]) {
    vm.preferences().function_keys.insert(number, text.to_vec());
}

fn parse_switch(word: &KeywordArgument) -> Result<bool> {
    match &**word {
        "ON" => Ok(true),
        "OFF" => Ok(false),
        _ => fail!("Unrecognised option"),
    }
}

fn check_at_prompt(vm: &Vm) -> Result<()> {
    if !vm.at_prompt {
        fail!("Invalid in a program");
    }
    Ok(())
}

fn fail_unsupported_option() -> Result<()> {
    let hint = "it configures a real board; `mmbasic --help` lists what can be chosen here";
    Err(BasicError::new("Option not supported").with_hint(hint).into())
}

builtins!(
    /// Sets the `width` between tab stops, on the screen and in lines read from a file: 2, 3, 4 or
    /// 8.
    #[command("OPTION TAB width")]
    fn set_tab_width(vm: &mut Vm, width: i64) -> Result<()> {
        if !matches!(width, 2 | 3 | 4 | 8) {
            fail!("Unrecognised option");
        }
        vm.machine.video.set_tab_cells(width as u8);
        vm.machine.files.set_tab_width(width as usize);
        vm.preferences().tab_width = width as usize;
        Ok(())
    }

    /// Sets whether TIME$ ends in milliseconds, as `.mmm`. `switch` is ON or OFF.
    #[command("OPTION MILLISECONDS switch")]
    #[missing_arguments("Unrecognised option")]
    fn set_milliseconds(vm: &mut Vm, switch: KeywordArgument) -> Result<()> {
        vm.preferences().shows_milliseconds = parse_switch(&switch)?;
        Ok(())
    }

    /// Stores `switch`, ON or OFF, for `MM.INFO(OPTION AUTORUN)`. It has no other effect here: the
    /// on-screen prompt always starts AUTORUN.BAS.
    #[command("OPTION AUTORUN switch")]
    fn set_autorun(vm: &mut Vm, switch: KeywordArgument) -> Result<()> {
        vm.preferences().autorun = parse_switch(&switch)?;
        Ok(())
    }

    /// Returns the state of OPTION AUTORUN: `On` or `Off`.
    #[function("MM.INFO(OPTION AUTORUN)")]
    fn get_autorun(vm: &mut Vm) -> &'static str {
        format_switch(vm.preferences().autorun)
    }

    /// Sets the directory `path$` in which the on-screen prompt looks for a program that is not in
    /// the current one. The keyword DISABLE removes it.
    #[command("OPTION SEARCH PATH path$")]
    fn set_search_path(vm: &mut Vm, path: Lazy) -> Result<()> {
        let path = if &*path == "DISABLE" { Vec::new() } else { path.eval_string(vm)?.to_vec() };
        if !matches!(path[..], [] | [b'/'] | [b'/', .., b'/']) {
            fail!("Path must start and end with /");
        }
        vm.preferences().search_path = path;
        Ok(())
    }

    /// Returns the directory that OPTION SEARCH PATH set, or "".
    #[function("MM.INFO(SEARCH PATH)")]
    fn get_search_path(vm: &mut Vm) -> Vec<u8> {
        vm.preferences().search_path.clone()
    }

    /// Prints the options that differ from a new board's.
    #[command("OPTION LIST")]
    fn list_options(vm: &mut Vm) -> Result<()> {
        let preferences = vm.preferences();
        let path = String::from_utf8_lossy(&preferences.search_path);
        let lines = [
            preferences.autorun.then(|| "OPTION AUTORUN ON\r\n".to_owned()),
            preferences.shows_milliseconds.then(|| "OPTION MILLISECONDS ON\r\n".to_owned()),
            (!path.is_empty()).then(|| format!("OPTION SEARCH PATH \"{path}\"\r\n")),
        ];
        vm.print(lines.into_iter().flatten().collect::<String>().as_bytes())
    }

    /// Sets the `text$` that F11 types at the on-screen prompt. CHR$(13) in it is Enter.
    #[command("OPTION F11 text$")]
    fn set_key_f11(vm: &mut Vm, text: InlineString) {
        set_function_key(vm, 11, &text);
    }

    /// Sets the `text$` that F12 types at the on-screen prompt. CHR$(13) in it is Enter.
    #[command("OPTION F12 text$")]
    fn set_key_f12(vm: &mut Vm, text: InlineString) {
        set_function_key(vm, 12, &text);
    }

    /// Sets the `text$` that Shift+F3 types at the on-screen prompt. CHR$(13) in it is Enter.
    #[command("OPTION F15 text$")]
    fn set_key_f15(vm: &mut Vm, text: InlineString) {
        set_function_key(vm, 15, &text);
    }

    /// Sets the `text$` that Shift+F4 types at the on-screen prompt. CHR$(13) in it is Enter.
    #[command("OPTION F16 text$")]
    fn set_key_f16(vm: &mut Vm, text: InlineString) {
        set_function_key(vm, 16, &text);
    }

    /// Sets the `text$` that Shift+F7 types at the on-screen prompt. CHR$(13) in it is Enter.
    #[command("OPTION F19 text$")]
    fn set_key_f19(vm: &mut Vm, text: InlineString) {
        set_function_key(vm, 19, &text);
    }

    /// Sets the `text$` that Shift+F8 types at the on-screen prompt. CHR$(13) in it is Enter.
    #[command("OPTION F20 text$")]
    fn set_key_f20(vm: &mut Vm, text: InlineString) {
        set_function_key(vm, 20, &text);
    }

    /// Sets whether the on-screen editor and LIST colour a program: any `switch` but OFF does.
    #[command("OPTION COLOURCODE switch", "OPTION COLORCODE switch")]
    fn set_colour_code(vm: &mut Vm, switch: KeywordArgument) {
        vm.preferences().colours_code = &*switch != "OFF";
    }

    /// Sets whether the on-screen prompt has a status line. `switch` is ON or OFF. A program cannot
    /// use this option.
    #[command("OPTION STATUS switch")]
    fn set_status_line(vm: &mut Vm, switch: KeywordArgument) -> Result<()> {
        check_at_prompt(vm)?;
        vm.preferences().shows_status_line = parse_switch(&switch)?;
        Ok(())
    }

    /// Has no effect. On a board these options configure listings, the terminal, lock, screen
    /// saver, analogue reference and clock crystal, which no program can observe.
    #[command(
        "OPTION CASE style",
        "OPTION DISPLAY [lines, columns]",
        "OPTION PIN number",
        "OPTION SLEEP minutes",
        "OPTION VCC volts",
        "OPTION RTC CALIBRATE correction"
    )]
    fn ignore_option(_arguments: Rest<KeywordArgument>) {}

    /// Raises an error. On a board these options change the configuration and restart it.
    #[command(
        "OPTION MAXCTRLS count",
        "OPTION PROFILING switch",
        "OPTION OVERCLOCK switch",
        "OPTION BASELINE switch",
        "OPTION DS3231 switch",
        "OPTION HORIZONTAL OFFSET pixels",
        "OPTION CONSOLE PORT port",
        "OPTION CONSOLE SAVE"
    )]
    fn reject_restarting_option(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail_unsupported_option()
    }

    /// Raises an error. A board accepts these options only at its prompt, and here they are
    /// unsupported there too.
    #[command(
        "OPTION BAUDRATE rate",
        "OPTION FLASH [page]",
        "OPTION RAM",
        "OPTION MOUSE port",
        "OPTION RESET",
        "OPTION USBKEYBOARD layout",
        "OPTION DEFAULT MODE mode",
        "OPTION EDIT FONT size",
        "OPTION RTC DRIVE level",
        "OPTION SD TIMING speed",
        "OPTION SERIAL PULLUP switch",
        "OPTION USB POLLING rate",
        "OPTION VGA OUTPUT level"
    )]
    fn reject_prompt_option(vm: &mut Vm, _arguments: Rest<KeywordArgument>) -> Result<()> {
        check_at_prompt(vm)?;
        fail_unsupported_option()
    }

    /// Sets the option `name`. Each option has its own entry, and any other is an error.
    ///
    ///     OPTION ANGLE DEGREES
    ///     PRINT MM.INFO(OPTION ANGLE)  ' Prints DEGREES
    #[command("OPTION name")]
    fn reject_unknown_option(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail!("Unrecognised option")
    }
);
