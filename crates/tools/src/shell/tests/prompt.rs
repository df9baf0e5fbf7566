use mmbasic_interp::{HostEvent, RunOutcome};

use super::{Computer, Start};

#[test]
fn a_line_can_be_edited_and_recalled() {
    Computer::new(&[])
        .run(r"type{rint 1x3},left,backspace,home,p,end,left,insert,type{25\n},type{? 7},up,up,down,0,enter,up,up,enter")
        .assert_serial_contains("> print 125\n 125\n> ? 70\n 70\n> print 125\n 125\n");
}

#[test]
fn a_line_longer_than_a_row_wraps_and_stops_at_255_characters() {
    let run =
        Computer::new(&[]).paste_text(200, &format!("CLS\n? 1 '{}\n", "x".repeat(300))).run("");
    let screen = run.read_screen();
    assert_eq!(screen[..5].iter().map(String::len).collect::<Vec<_>>(), [100, 100, 57, 2, 1]);
}

#[test]
fn tab_completes_keywords_variables_and_file_names() {
    Computer::new(&[("games/Pong.bas", "PRINT \"pong\"")])
        .run(r#"type{zebra = 4\n? zeb\t\nRUN "ga\tp\t\n*g\tpo\t\npa\t}"#)
        .assert_serial_contains(
            "> ? zebra\n 4\n> RUN \"games/Pong.bas\npong\n> *games/Pong.bas\npong\n> pa\npage   pause\n",
        );
}

#[test]
fn a_star_runs_a_program_with_its_command_line() {
    Computer::new(&[("echo.bas", "PRINT \"[\" MM.CMDLINE$ \"]\""), ("bin/my tool.bas", "PRINT 7")])
        .run(r#"type{*ECHO a  b\n*\n*none\nOPTION SEARCH PATH "/bin/"\n* "my tool"\n}"#)
        .assert_serial_contains(
            "[a  b]\n> *\n[]\n> *none\nError: Could not find the file: none.bas\n",
        )
        .assert_serial_contains("\"my tool\"\n 7\n");
}

#[test]
fn function_keys_type_the_boards_commands_and_can_be_programmed() {
    Computer::new(&[("x.bas", "PRINT 5")])
        .run(r#"f10,x,enter,type{junk},f2,f3,type{OPTION F15 "? 9" + CHR$(13) + CHR$(179)\n},shift+f3"#)
        .assert_serial_contains("> RUN \"x\"\n 5\n> RUN\n 5\n> LIST\nPRINT 5\n")
        .assert_serial_contains("> ? 9\n 9\n");
}

#[test]
fn autorun_starts_at_power_on_unless_another_start_is_chosen() {
    let files = [("AutoRun.bas", "PRINT \"auto\""), ("x.bas", "PRINT MM.CMDLINE$")];
    assert_eq!(Computer::new(&files).run("type{? 1\\n}").serial, "auto\n> ? 1\n 1\n");
    let start = Start::Program { name: b"X".into(), command_line: b"word".into() };
    assert_eq!(Computer { start, ..Computer::new(&files) }.run("").serial, "word\n");
    let run = Computer { start: Start::FileManager, ..Computer::new(&files) }.run("");
    run.assert_screen_contains(&["AutoRun.bas", "ESC=Exit"]);
}

#[test]
fn run_keeps_the_current_directory() {
    // Firmware 6.00.00b12 prints A:/ for the same RUN.
    let files = [("games/x.bas", "PRINT CWD$")];
    Computer::new(&files).run(r"type{*games/x\n}").assert_serial_contains("\nA:/\n");
    let start = Start::Program { name: b"games/x".into(), command_line: Vec::new() };
    assert_eq!(Computer { start, ..Computer::new(&files) }.run("").serial, "A:/GAMES\n");
}

#[test]
fn an_error_is_readable_whatever_the_program_did_to_the_screen() {
    for setup in [
        "MODE 7, 12",
        "PAGE WRITE 1",
        "OPTION CONSOLE SERIAL",
        "FONT 3 : COLOUR 0, 0",
        "OPTION Y_AXIS UP",
    ] {
        Computer::new(&[("x.bas", &format!("{setup}\nn = 1 \\ 0"))])
            .run(r"type{CLS\n*x\n},1500:type{? 6 * 7\n}")
            .assert_screen_contains(&[
                "Error in line 2: Divide by zero",
                "> ? 6 * 7\n 42",
                "A:/x.bas (stopped)",
            ]);
    }
}

#[test]
fn continue_gives_a_program_its_screen_sound_and_keys_back() {
    let source =
        "MODE 8 : PIXEL 99, 99, 255 : PLAY TONE 440, 440 : ON KEY 32, Pressed : SETTICK 5, Tick
        DO : PAUSE 10 : LOOP UNTIL done
        PRINT MM.HRES; PIXEL(99, 99) > 0; \" \"; MM.INFO(SOUND)
        SUB Pressed : done = 1 : END SUB
        SUB Tick : END SUB";
    Computer::new(&[("x.bas", source)])
        .run(r"type{*x\n},1500:ctrl+c,type{? MM.HRES; MM.INFO(SOUND)\nCONTINUE\n},space,type{? MM.HRES\n}")
        .assert_serial_contains("MM.INFO(SOUND)\n 800OFF\n> CONTINUE\n 640 1 TONE\n> ? MM.HRES\n 800\n");
}

#[test]
fn time_and_sound_go_on_at_the_prompt() {
    // The tone starts at 500 ms and ends at 1500 ms. TIMER is read at 3000 ms.
    let run = Computer::new(&[])
        .paste_text(500, "TIMER = 0 : PLAY TONE 440, 440, 1000\n? TIMER \\ 1000")
        .run("3000:enter");
    run.assert_serial_contains("\n 2\n").assert_screen_contains(&["00:00:03 01-01-1970"]);
    assert!((87_000..=88_200).contains(&run.audible_sample_count), "{}", run.audible_sample_count);
}

#[test]
fn the_status_line_leaves_the_picture_intact_and_can_be_switched_off() {
    let run = Computer::new(&[])
        .run(r"type{PIXEL 9, 595, 255\n? PIXEL(9, 595) AND 255\nOPTION STATUS OFF\n}");
    run.assert_serial_contains("\n 255\n");
    assert!(!run.read_screen()[49].contains("A:/"));
}

#[test]
fn list_pauses_after_a_screenful_unless_it_is_list_all() {
    let source: String = (1..=120).map(|number| format!("n = {number}\r\n")).collect();
    let get_last_line = |keys: &str| {
        let serial = Computer::new(&[("x.bas", &source)]).run(keys).serial;
        serial.lines().rfind(|line| line.starts_with("n =")).unwrap().to_owned()
    };
    assert_eq!(get_last_line(r#"type{LIST "x"\n},esc,space"#), "n = 48");
    assert_eq!(get_last_line(r#"type{LIST "x"\n},space"#), "n = 96");
    assert_eq!(get_last_line(r#"type{LIST ALL "x"\n}"#), "n = 120");
}

#[test]
fn ls_lists_the_files_that_match() {
    Computer::new(&[("a.bas", "123"), ("b.txt", ""), ("c/d.bas", "")])
        .run(r#"type{LS "*.BAS"\nLIST FILES\n}"#)
        .assert_serial_contains("A:/\n00:00 01-01-2020          3  a.bas\n0 directories, 1 file\n")
        .assert_serial_contains("b.txt\n1 directory, 2 files\n");
}

#[test]
fn the_last_program_of_a_chain_is_the_current_one() {
    Computer::new(&[("a.bas", "RUN \"b\""), ("b.bas", "MODE 8")])
        .run(r"type{*a\n},1500:f3,type{? MM.HRES\nNEW\n},f3")
        .assert_serial_contains(
            "> LIST\nMODE 8\n> ? MM.HRES\n 800\n> NEW\n> LIST\nError: There is no program",
        );
}

#[test]
fn autosave_saves_pasted_text_and_runs_it() {
    let run = Computer::new(&[])
        .paste_text(1000, "FOR i = 1 TO 2\n\tPRINT i\nNEXT\n")
        .run("f5,x,enter,2000:f2");
    assert_eq!(run.read_text("x.bas"), "FOR i = 1 TO 2\r\n\tPRINT i\r\nNEXT\r\n");
    run.assert_serial_contains(" 1\n 2\n");
}

#[test]
fn a_host_break_stops_a_program_and_a_host_quit_switches_off() {
    let run = Computer::new(&[("x.bas", "DO : PAUSE 5 : LOOP")])
        .send_event(500, HostEvent::Break)
        .send_event(600, HostEvent::Break)
        .send_event(2000, HostEvent::Quit)
        .run(r"type{*x\n},1000:type{? 1\n},3000:type{? 2\n}");
    assert!(
        matches!(run.outcome, RunOutcome::Quit) && run.serial.ends_with("> ? 1\n 1\n"),
        "{}",
        run.serial
    );
}
