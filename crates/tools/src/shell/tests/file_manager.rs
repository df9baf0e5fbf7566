use super::{Computer, Run};

const FILES: [(&str, &str); 4] = [
    ("b.bas", "PRINT CWD$"),
    ("a.txt", "some longer text"),
    ("c.inc", ""),
    ("games/pong.bas", "PRINT CWD$"),
];

fn browse(keys: &str) -> Run {
    Computer::new(&FILES).run(&format!("f1,{keys}"))
}

fn read_names(run: &Run) -> Vec<String> {
    run.read_screen()[..48].iter().filter_map(|row| Some(row.get(29..)?.to_owned())).collect()
}

#[test]
fn directories_come_first_in_each_sort_order() {
    assert_eq!(read_names(&browse("")), ["games", "a.txt", "b.bas", "c.inc"]);
    assert_eq!(read_names(&browse("ctrl+s")), ["games", "c.inc", "b.bas", "a.txt"]);
    assert_eq!(read_names(&browse("ctrl+s,ctrl+s")), ["games", "b.bas", "c.inc", "a.txt"]);
}

#[test]
fn enter_opens_a_directory_and_runs_a_program() {
    browse("enter,down,enter").assert_serial_contains("> FILES\nA:/GAMES\n");
    browse("enter,enter,down,down,f2").assert_serial_contains("> FILES\nA:/\n");
    browse("click{300,30},click").assert_serial_contains("> FILES\nA:/\n");
    browse("down,f2").assert_screen_contains(&["Only a .bas file"]);
}

#[test]
fn text_can_be_viewed_and_edited() {
    browse("down,f3").assert_screen_contains(&["some longer text"]);
    let run = browse("end,f4,type{abc},f1");
    run.assert_screen_contains(&["3  c.inc"]);
    browse("b,f4,type{? 1 : },f2").assert_serial_contains(" 1\nA:/\n");
}

#[test]
fn find_selects_a_matching_name() {
    browse("ctrl+f,type{.},down,enter").assert_screen_contains(&["A:/b.bas"]);
    browse("ctrl+f,type{.},up,enter").assert_screen_contains(&["A:/c.inc"]);
    browse("ctrl+f,type{INC},esc").assert_screen_contains(&["A:/games"]);
}

#[test]
fn deleting_asks_first() {
    assert!(browse("down,ctrl+k,enter,n").read_file("a.txt").is_some());
    assert!(browse("down,ctrl+k,y").read_file("a.txt").is_none());
    browse("delete,y").assert_screen_contains(&["only an empty directory", "games"]);
}

#[test]
fn copying_and_renaming_never_overwrite_silently() {
    assert_eq!(browse(r"down,ctrl+c,type{c.inc\n},n").read_text("c.inc"), "");
    assert_eq!(browse(r"down,ctrl+c,type{c.inc\n},y").read_text("c.inc"), "some longer text");
    assert_eq!(browse(r"down,ctrl+c,type{games\n}").read_text("games/a.txt"), "some longer text");
    assert_eq!(
        read_names(&browse(r"down,ctrl+r,home,z,enter")),
        ["games", "b.bas", "c.inc", "za.txt"]
    );
    let run = browse(r"end,ctrl+r,home,insert,type{b.bas\n}");
    assert_eq!(run.assert_screen_contains(&["already exist"]).read_text("b.bas"), "PRINT CWD$");
}

#[test]
fn an_empty_card_can_get_a_directory() {
    let run = Computer::new(&[]).run(r"f1,enter,down,ctrl+k,ctrl+f,a,up,enter,x,f5,type{new\n}");
    assert_eq!(read_names(&run), ["new"]);
}

#[test]
fn a_picture_is_centred_until_a_key_is_pressed() {
    let draw = r#"type{BOX 0, 0, 4, 4, 1, 255, 255 : SAVE IMAGE "p", 0, 0, 4, 4\n},f1,enter"#;
    let pixels = Computer::new(&[]).run(draw).frame.pixels;
    let lit: Vec<_> = (0..pixels.len()).filter(|&index| pixels[index] != 0).collect();
    assert_eq!((lit.len(), lit[0]), (16, 298 * 800 + 398));
    Computer::new(&[]).run(&format!("{draw},space")).assert_screen_contains(&["A:/p.bmp"]);
    Computer::new(&[("bad.png", "text")])
        .run("f1,enter")
        .assert_screen_contains(&["Cannot load bad.png"]);
}

#[test]
fn a_sound_plays_until_it_is_stopped() {
    // One second of 8-bit mono at 8000 Hz, at a constant level.
    let header = b"RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x40\x1f\0\0";
    let count_millis = |keys| {
        let computer =
            Computer::new(&[]).add_file("tone.wav", &[&header[..], &[200; 8000]].concat());
        (computer.run(keys).audible_sample_count as f64 / 88.2 / 10.0).round() * 10.0
    };
    assert_eq!(count_millis("f1,500:enter,esc,3000:shift"), 1000.0);
    assert_eq!(count_millis("f1,500:enter,800:enter,3000:shift"), 300.0);
}
