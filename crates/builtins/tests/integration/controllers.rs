//! Programs that read a gamepad and a mouse, which only a host can attach.

use crate::support::{capture_output, create_file_system};
use mmbasic_cmm2::input::{Event, MouseButton, PadButton, PadState};

#[test]
fn a_gamepad_is_probed_as_a_nunchuk_and_read_as_a_classic() {
    let source = r#"
        Controller Nunchuk Open
        Print Hex$(Nunchuk(T)); Nunchuk(JX); Nunchuk(Z);
        Controller Nunchuk Close
        Controller Classic Open 3, Pressed
        Pause 200
        Sub Pressed
          Print Classic(B); Classic(LX); Classic(LY, 3);
        End Sub"#;
    let pressed =
        PadState { buttons: PadButton::A.mask(), left_stick: [255, 0], ..PadState::default() };
    let events = [(0, Event::PadAttached(true)), (100, Event::Pad(pressed))];
    assert_eq!(
        capture_output(create_file_system(source), &events).unwrap(),
        "A4200101 128 0 2048 252 0"
    );
}

#[test]
fn the_mouse_starts_at_the_centre_and_stays_on_the_screen() {
    let source = "
        Controller Mouse Open 2, Clicked
        Print Mouse(X); Mouse(Y); MM.Info(Option Mouse);
        Pause 200
        Sub Clicked
          Print Mouse(X); Mouse(Y); Mouse(L); Mouse(R); Mouse(Z); Mouse(Z);
        End Sub";
    let events = [
        (0, Event::MouseAttached(true)),
        (50, Event::MouseMoved { x: 900, y: 20 }),
        (60, Event::MouseWheel(3)),
        (100, Event::MouseButton { button: MouseButton::Left, down: true }),
    ];
    assert_eq!(
        capture_output(create_file_system(source), &events).unwrap(),
        " 400 300 2 799 20 1 0 3 0"
    );
}
