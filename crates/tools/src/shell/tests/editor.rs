use std::rc::Rc;

use mmbasic_interp::HostEvent;
use mmbasic_vfs::{FileSystem, MemoryFileSystem};

use super::{Computer, Run};

const OPEN: &str = r#"type{EDIT "x"\n}"#;

fn edit(text: &str, keys: &str) -> Run {
    Computer::new(&[("x.bas", text)]).run(&format!("{OPEN},{keys}"))
}

#[track_caller]
fn assert_edit(text: &str, keys: &str, expected: &str) {
    assert_eq!(edit(text, &format!("{keys},f1")).read_text("x.bas"), expected, "{keys}");
}

#[test]
fn a_new_program_is_saved_with_the_boards_line_endings_and_run() {
    let run = Computer::new(&[]).run(&format!(r"{OPEN},type{{PRINT 6 * 7\n}},f2"));
    assert_eq!(run.read_text("x.bas"), "PRINT 6 * 7\r\n");
    assert_eq!(run.read_screen()[..2], [" 42", ">"]);
}

#[test]
fn keys_move_insert_and_delete() {
    assert_edit("ab\ncd", "end,delete,backspace,X", "aXcd");
    assert_edit("ab\ncd", "end,end,X,home,home,Y,ctrl+k,Z", "YabZ\ncdX");
    assert_edit("abcd\n\nefgh", "right,right,down,down,X", "abcd\n\nefXgh");
    assert_edit("ab\ncd", "insert,type{XYZ}", "XYZ\ncd");
    assert_edit(
        "one two(three)",
        "ctrl+right,ctrl+right,X,ctrl+left,ctrl+left,Y",
        "one Ytwo(Xthree)",
    );
    assert_edit("a\nb\nc", r"ctrl+g,type{2\n},X,ctrl+g,type{99\n},Y", "a\nXb\nYc");
    assert_edit("\tab\ncdefg", "right,down,X", "\tab\ncdXefg");
}

#[test]
fn tab_keys_add_and_remove_spaces() {
    assert_edit("ab", "tab,right,tab", "  a b");
    assert_edit("     a\n     b", "shift+tab,down,shift+delete", "   a\nb");
    assert_edit("a\n\nb\nc", "f4,down,down,down,tab,tab,shift+tab,esc", "  a\n\n  b\nc");
}

#[test]
fn a_selection_can_be_cut_copied_pasted_and_deleted() {
    assert_edit("a\nb\nc\n", "f4,down,f4,down,f5", "b\na\nc\n");
    assert_edit("abc", "shift+right,right,ctrl+c,end,ctrl+v", "abcab");
    assert_edit("abc", "end,shift+left,shift+left,delete", "a");
    assert_edit("abc", "ctrl+s,end,esc,X", "abcX");
    assert_edit("a\nb", "ctrl+a,X", "X");
}

#[test]
fn the_mouse_positions_selects_and_scrolls() {
    assert_edit("abc\ndef", "click{17,13},X", "abc\ndeXf");
    assert_edit("abc\ndef", "1000-1300:click{8,0},1100:mouse{16,12},1400:delete", "af");
    assert_edit("one two three", "click{40,0},click,X", "one X three");
    let lines = "\n".repeat(99);
    edit(&lines, "wheel{-2},right-click{0,500}").assert_screen_contains(&["Ln 55/100"]);
}

#[test]
fn undo_takes_back_a_word_or_a_whole_paste() {
    assert_edit("", "type{one two},ctrl+z", "one");
    assert_edit("", "type{one two},ctrl+z,ctrl+z,ctrl+z,ctrl+y", "one");
    let paste = |keys: &str| {
        let computer =
            Computer::new(&[("x.bas", "z")]).paste_text(1000, &"a \u{e9}\n  c\n".repeat(300));
        computer.run(&format!("{OPEN},{keys}")).read_text("x.bas")
    };
    assert_eq!(paste("2000:f1"), "a \u{e9}\r\n  c\r\n".repeat(300) + "z");
    assert_eq!(paste("2000:ctrl+z,y,f1"), "yz");
}

#[test]
fn find_moves_between_matches_and_replaces_with_the_clipboard() {
    let text = "x Cat\ncat\nCAT";
    assert_edit(text, "f3,type{cat},down,enter,1", "x Cat\n1cat\nCAT");
    assert_edit(text, "ctrl+f,type{cat},up,enter,1", "x Cat\ncat\n1CAT");
    assert_edit(text, "f3,type{cat},down,esc,1", "1x Cat\ncat\nCAT");
    assert_edit(text, "f3,type{cat},enter,f3,f3,down,enter,1", "x Cat\n1cat\nCAT");
    assert_edit(text, "f4,right,f5,f3,type{cat},f5,down,ctrl+v,enter", "x x\ncat\nx");
    edit(text, "f3,type{dog}").assert_screen_contains(&["Find: dog", "Not found"]);
}

#[test]
fn replace_asks_about_each_match_and_is_one_undo_step() {
    assert_edit("a a\na a", r"ctrl+r,type{A\naa\n},y,n,a", "aa a\naa aa");
    assert_edit("a a\na a", r"ctrl+r,type{a\nb\n},a,ctrl+z,1", "1a a\na a");
}

#[test]
fn escape_has_to_be_pressed_three_times_to_discard_a_change() {
    edit("a", "b,esc,esc").assert_screen_contains(&["ESC once more"]);
    let run = edit("a", r"b,3000:esc,esc,esc,type{? 1\n}");
    run.assert_serial_contains("> ? 1\n 1\n");
    assert_eq!((run.read_text("x.bas"), run.read_file("x.bas.unsaved")), ("a".into(), None));
}

#[test]
fn saving_keeps_line_endings_encoding_and_padding() {
    let cases: [(&[u8], &[u8]); 6] = [
        (b"a\nb\n", b"X\n\nb\n"),
        (b"a\rb", b"X\r\rb"),
        (b"a\r\nb\nc\r\r\n", b"X\r\n\r\nb\nc\r\r\n"),
        (b"\xEF\xBB\xBF\xC3\xA9\xC3\xA9\n", b"\xEF\xBB\xBFX\n\xC3\xA9\n"),
        (b"\xE9\xE9\x1A\x1A", b"X\r\n\xE9\x1A\x1A"),
        (b"\xFF\xFE\xE9\0b\0\n\0", b"\xFF\xFEX\0\n\0b\0\n\0"),
    ];
    for (contents, expected) in cases {
        let run = Computer::new(&[])
            .add_file("x.bas", contents)
            .run(&format!("{OPEN},delete,X,enter,f1"));
        assert_eq!(run.read_file("x.bas").unwrap(), expected);
    }
}

#[test]
fn a_file_that_cannot_be_edited_is_refused() {
    Computer::new(&[("x.bas", "a\0b"), ("lines.bas", &"\r".repeat(500_000)), ("d.bas/e", "")])
        .run(&format!(r#"{OPEN},type{{EDIT "lines\nEDIT "none/y\nEDIT "d\n}}"#))
        .assert_serial_contains("Error: This is not a text file")
        .assert_serial_contains("\"lines\nError: The text is too long")
        .assert_serial_contains("\"none/y\nError: Could not find the path")
        .assert_serial_contains("\"d\nError: Could not find the file");
}

#[test]
fn an_outside_change_is_loaded_if_nothing_was_typed() {
    let computer = Computer::new(&[("x.bas", "old")]).change_file(1000, "x.bas", "newer");
    computer
        .run(&format!("{OPEN},3000:shift"))
        .assert_screen_contains(&["newer", "changed outside"]);
}

#[test]
fn an_outside_change_is_overwritten_only_if_the_user_agrees() {
    // The size and the time stay the same.
    let save = |keys: &str| {
        let computer = Computer::new(&[("x.bas", "old")]).change_file(1000, "x.bas", "new");
        computer.run(&format!("{OPEN},{keys}")).read_text("x.bas")
    };
    assert_eq!(save("1,2000:f1,esc"), "new");
    assert_eq!(save("1,2000:f1,o"), "1old");
    assert_eq!(save("1,2000:f1,l,2,f1"), "n2ew");
    assert_eq!(save("1,2000:f1,l,ctrl+z,f1"), "1old");
    assert_eq!(save("2000:f1"), "new");
}

#[test]
fn closing_the_window_keeps_unsaved_text_for_the_next_edit() {
    for (answer, expected) in [("r", "new old"), ("d", "old")] {
        let computer = Computer::new(&[("x.bas", "old")]).send_event(1000, HostEvent::Quit);
        let first_run = computer.run(&format!("{OPEN},type{{new }},f3,2000:shift"));
        assert_eq!(first_run.read_text("x.bas"), "old");
        let run = Computer::with_file_system(Rc::clone(&first_run.file_system))
            .run(&format!("{OPEN},{answer},f1"));
        run.assert_serial_contains("EDIT \"x.bas\" brings it back");
        assert_eq!(
            (run.read_text("x.bas"), run.read_file("x.bas.unsaved")),
            (expected.into(), None)
        );
    }
}

#[test]
fn the_recovery_file_is_written_after_a_pause_and_not_only_at_exit() {
    let mut computer = Computer::new(&[]);
    let copy = |file_system: &MemoryFileSystem| {
        file_system.rename("x.bas.unsaved".as_ref(), "copy".as_ref()).unwrap();
        None
    };
    computer.actions.push_back((2000, Box::new(copy)));
    assert_eq!(computer.run(&format!("{OPEN},a,3000:shift")).read_text("copy"), "a");
}

#[test]
fn text_that_cannot_be_stored_goes_to_the_serial_console() {
    let run =
        Computer::new(&[("x.bas.unsaved/blocker", "")]).run(&format!("{OPEN},type{{precious}}"));
    run.assert_serial_contains("so here it is:\nprecious\n");
}

#[test]
fn edit_goes_to_the_last_error_even_in_an_include() {
    let files = [
        ("x.bas", "#INCLUDE \"lib.inc\"\nShow 0"),
        ("lib.inc", "SUB Show n\n  PRINT 8 \\ n\nEND SUB"),
    ];
    Computer::new(&files).run(r"type{*x\n},f4").assert_screen_contains(&[
        "A:/lib.inc",
        "Ln 2/3 Col 9",
        "Error in lib.inc line 2: Divide by zero",
    ]);
    let run = Computer::new(&files).run(r"type{*x\n},f4,end,backspace,2,f2,f4");
    run.assert_serial_contains("> EDIT\n 4\n").assert_screen_contains(&["A:/x.bas"]);
}

#[test]
fn f9_edits_an_include_and_f2_there_saves_both_files() {
    let run = Computer::new(&[("game/x.bas", "#include \"lib.inc\"\n"), ("game/lib.inc", "")])
        .run(r#"type{EDIT "game/x\n},down,type{? n},up,f9,type{n = 3},f2"#);
    run.assert_serial_contains("\n 3\n");
}

#[test]
fn blocks_move_through_files() {
    let run = Computer::new(&[("x.bas", "a\nb\n"), ("old.bas", "kept")])
        .run(&format!(r"{OPEN},f4,down,f5,f8,type{{part\n}},end,end,f7,type{{part\n}},ctrl+w,type{{old\n}},n,ctrl+w,type{{copy\n}}"));
    let texts = ["x.bas", "part.bas", "old.bas", "copy.bas"].map(|name| run.read_text(name));
    assert_eq!(texts, ["a\nb\n", "a\r\n", "kept", "a\nb\na\n"]);
}

#[test]
fn f6_and_other_extensions_keep_the_current_program() {
    Computer::new(&[("a.bas", "? 1")])
        .run(r#"type{*a\nEDIT "b"\n? 2},f6,f2,type{EDIT "c.txt"\n},f1,f2,type{EDIT "b"\n},f1,f2"#)
        .assert_serial_contains(
            "> RUN\n 1\n> EDIT \"c.txt\"\n> RUN\n 1\n> EDIT \"b\"\n> RUN\n 2\n",
        );
}

#[test]
fn the_status_line_follows_the_checker() {
    let text = "CLS\nPRNT 1\n";
    edit(text, "").assert_screen_contains(&["1 error: line 2: Unknown command PRNT"]);
    edit(text, "f10")
        .assert_screen_contains(&["Ln 2/3", "\nUnknown command PRNT (did you mean PRINT?)"]);
    assert!(!edit(text, "f10,right,right,I,3000:shift").read_screen()[48].contains("error"));
}

#[test]
fn an_include_is_checked_as_part_of_the_current_program() {
    let files = [("x.bas", "#INCLUDE \"lib.inc\"\nShow"), ("lib.inc", "SUB Show\nEND SUB")];
    let run = Computer::new(&files).run(&format!("{OPEN},f9,end,s,3000:shift"));
    run.assert_screen_contains(&["1 error: x.bas line 2: Unknown"]);
}

#[test]
fn help_explains_the_word_under_the_cursor() {
    edit("PAGE COPY 1 TO 0", "f12")
        .assert_screen_contains(&["PAGE COPY from TO to", "Help on: PAGE COPY"]);
    edit("Move 1\nSUB Move dx\nEND SUB", "f12")
        .assert_screen_contains(&["SUB Move dx", "line 2 of x.bas"]);
    edit("", "f12").assert_screen_contains(&["Save and run"]);
    assert_edit("", "f12,type{chr$},esc,f11", "CHR$(code)");
}

#[test]
fn a_long_line_scrolls_sideways() {
    let screen = edit(&format!("'{}end", "-".repeat(300)), "end").read_screen();
    assert_eq!(screen[0], "-".repeat(95) + "end");
}

#[test]
fn random_keys_never_split_a_character() {
    const KEYS: &str = "a b enter tab shift+tab backspace delete shift+delete up down left right home end \
        pageup pagedown insert shift+left shift+down ctrl+left ctrl+right ctrl+a ctrl+r ctrl+z ctrl+z ctrl+y \
        ctrl+g ctrl+o f3 f4 f4 f5 f10 f11 esc enter y click{30,14} click{799,0} wheel{-1} type{??}";
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let mut state = 1u32;
    let mut choose_key = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        keys[(state >> 16) as usize % keys.len()]
    };
    for _ in 0..4 {
        let script: Vec<_> = (0..150).map(|_| choose_key()).collect();
        let run = edit("\u{e9}a\t\u{20ac}b\r\nPRNT a\rb\n", &format!("z,{}", script.join(",")));
        let saved = ["x.bas", "x.bas.unsaved"].into_iter().filter_map(|name| run.read_file(name));
        assert!(saved.map(String::from_utf8).all(|text| text.is_ok()), "{script:?}");
    }
}
