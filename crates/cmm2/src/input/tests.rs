//! Input as a program sees it.

use super::*;
use std::iter::from_fn;

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

fn play_script_into(input: &mut Input, script: &str, until: i64) {
    let mut script: KeyScript = script.parse().unwrap();
    for now in (0..=until).map(ms) {
        while let Some(event) = script.pop_due(now) {
            input.apply(event, now);
        }
        input.advance(now);
    }
}

fn play_script(script: &str, until: i64) -> Input {
    let mut input = Input::default();
    play_script_into(&mut input, script, until);
    input
}

fn drain_bytes(mut input: Input) -> Vec<u8> {
    from_fn(|| input.take_byte()).collect()
}

#[test]
fn keys_produce_the_firmware_codes() {
    let script = "0:a,10:shift+a,20:ctrl+a,30:shift+down,40:f12,50:enter,60:shift+1,70:+,80::";
    assert_eq!(drain_bytes(play_script(script, 300)), [97, 65, 1, 161, 156, 13, 10, 33, 43, 58]);
}

#[test]
fn a_held_key_repeats_after_500_ms_then_every_75() {
    assert_eq!(drain_bytes(play_script("0-660:x", 1000)), b"xxxx");
    assert_eq!(drain_bytes(play_script("0-660:pageup", 1000)), [136]);
}

#[test]
fn a_second_key_types_only_once_it_is_first() {
    assert_eq!(drain_bytes(play_script("0-300:a,100-400:b", 200)), b"a");
    assert_eq!(drain_bytes(play_script("0-300:a,100-400:b", 500)), b"ab");
    let mut input = play_script("0-300:a,100-400:enter", 200);
    assert_eq!([0, 1, 2, 3].map(|n| input.read_keydown(n, ms(200))), [2, 97, 10, 0]);
    assert!(!input.has_byte());
}

#[test]
fn an_instant_tap_stays_visible_for_some_frames() {
    let mut input = play_script("0-0:space", 0);
    assert_eq!(input.read_keydown(1, ms(50)), 32);
    assert_eq!(input.read_keydown(0, ms(70)), 0);
}

#[test]
fn shift_changes_a_letter_that_is_already_held() {
    let mut input = play_script("0-300:a,100-400:rshift", 200);
    assert_eq!([1, 7].map(|n| input.read_keydown(n, ms(200))), [65, 128]);
}

#[test]
fn ctrl_c_breaks_unless_it_is_watched() {
    assert!(play_script("0-900:left,100:ctrl+c", 150).take_break());
    let mut input = Input::default();
    input.queue.watch(Some(3));
    play_script_into(&mut input, "0:ctrl+c", 100);
    assert!(input.queue.take_watched() && !input.take_break() && !input.has_byte());
}

#[test]
fn serial_line_ends_and_sequences_become_keys() {
    let mut input = Input::default();
    input.queue.enter_sends = EnterSends::Cr;
    for &byte in b"a\r\nb\nc\r\x1b[A\x1b[15~\x1bx\x1b" {
        input.apply(Event::SerialByte(byte), Time::ZERO);
    }
    input.advance(input.next_event().unwrap());
    assert_eq!(drain_bytes(input), b"a\rb\rc\r\x80\x95\x1bx\x1b");
}

#[test]
fn typed_text_can_hold_commas_colons_quotes_and_escapes() {
    let script = r#"0:type{a, "B":\}\\n\t1\2\n},f1,TYPE{}, type{z}"#;
    assert_eq!(drain_bytes(play_script(script, 1000)), b"a, \"B\":}\\n\t1\\2\r\n\x91z");
}

#[test]
fn braces_and_quotes_are_still_the_names_of_keys() {
    let script = r#"0:{,10:},20:",30:",+40:shift+{,50:\"#;
    assert_eq!(drain_bytes(play_script(script, 300)), br#"{}""{\"#);
}

#[test]
fn an_item_without_a_time_follows_the_previous_one_by_100_ms() {
    // The text is typed at 500, 520 and 540 ms.
    let script = "500:type{abc},d,1000-1200:e,f";
    for (until, expected) in [(639, "abc"), (640, "abcd"), (1299, "abcde"), (1300, "abcdef")] {
        assert_eq!(drain_bytes(play_script(script, until)), expected.as_bytes(), "at {until} ms");
    }
}

#[test]
fn a_script_can_move_click_and_turn_the_mouse() {
    let script = "100-300:click{10,20},200:mouse{30, 40},400:right-click,wheel{-2}";
    let get_state = |until| {
        let mouse = play_script(script, until).mouse;
        let is_pressed = |button| mouse.is_pressed(button, Time::from_millis(until));
        assert!(mouse.is_attached());
        (
            mouse.position(800, 600),
            [MouseButton::Left, MouseButton::Right].map(is_pressed),
            mouse.wheel(),
        )
    };
    assert_eq!(get_state(150), ((10, 20), [true, false], 0));
    assert_eq!(get_state(450), ((30, 40), [false, true], 0));
    assert_eq!(get_state(550), ((30, 40), [false, false], -2));
    assert!(play_script("0:click,click", 200).mouse.take_double_click());
}

#[test]
fn a_bad_item_with_braces_is_explained() {
    for (script, reason) in [
        ("0:type{a,b", "expected one `}`"),
        ("0:type{a}b", "expected one `}`"),
        ("0:type{\u{e9}}", "ASCII"),
        ("0-9:type{a}", "cannot be held"),
        ("0:click{1}", "position"),
        ("0:wheel{}", "STEPS"),
        ("0:enter{a}", "take braces"),
    ] {
        let message = script.parse::<KeyScript>().unwrap_err().to_string();
        assert!(message.contains(script) && message.contains(reason), "{message}");
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn escaped_text_is_typed_unchanged(text in r"([ -~]|[\\{},:]){0,12}") {
        let escaped = text.replace('\\', r"\\").replace('}', r"\}");
        let script = format!("0:type{{{escaped}}},!");
        assert_eq!(drain_bytes(play_script(&script, 500)), format!("{text}!").as_bytes());
    }
}

#[test]
fn a_bad_script_names_the_item() {
    for (script, reason) in [("5:spcae", "no key is"), ("up", "TIME:KEY"), ("9-1:a", "released")] {
        let message = script.parse::<KeyScript>().unwrap_err().to_string();
        assert!(message.contains(script) && message.contains(reason), "{message}");
    }
}

#[test]
fn a_pad_opens_as_either_kind_once_attached() {
    let mut input = Input::default();
    let error = input.open_pad(3, PadKind::Nunchuk, u16::MAX).unwrap_err();
    assert_eq!(error.message(), "Nunchuk not connected");
    input.apply(Event::PadAttached(true), ms(0));
    input.open_pad(3, PadKind::Nunchuk, u16::MAX).unwrap();
    assert_eq!(input.open_mouse(3, (0, 0)).unwrap_err().message(), "I2C3 already OPEN");
    input.pads.close(3).unwrap();
    input.open_pad(3, PadKind::Classic, PadButton::A.mask()).unwrap();
    for (button, interrupt) in [(PadButton::B, false), (PadButton::A, true)] {
        input.apply(Event::Pad(PadState { buttons: button.mask(), ..Default::default() }), ms(0));
        assert_eq!(input.pads.take_interrupt().is_some(), interrupt);
    }
    assert_eq!(input.pads.read(3, PadKind::Classic, ms(100)).unwrap().buttons, 1 << 11);
}

#[test]
fn two_clicks_200_ms_apart_are_a_double_click() {
    let mut input = Input::default();
    input.apply(Event::MouseAttached(true), ms(0));
    input.open_mouse(2, (400, 300)).unwrap();
    for (millis, down) in [(0, true), (50, false), (200, true)] {
        input.apply(Event::MouseButton { button: MouseButton::Left, down }, ms(millis));
    }
    assert_eq!(input.mouse.position(320, 600), (319, 300));
    assert!(input.mouse.take_double_click() && !input.mouse.take_double_click());
    let interrupts: Vec<_> = from_fn(|| input.mouse.take_interrupt()).collect();
    assert_eq!(interrupts, [MouseInterrupt::LeftDown, MouseInterrupt::LeftUp]);
}
