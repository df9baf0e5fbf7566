//! Translates the host's key events to the machine's.
//!
//! minifb reports a key press, and then separately its character in the host's layout. Pairing them
//! gives programs the user's layout together with real presses and releases. Both come from
//! callbacks, because polling misses a quick tap.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, Sender};

use mmbasic_cmm2::input::{Event, Key, Lock, Modifier};

use super::WindowEvent;
use minifb::{InputCallback, Key as HostKey, Window};

pub const STEP_KEY: &str = "Ctrl+Shift+F5";

/// The key id of a character that no key can be found for, such as a composed one.
const KEYLESS_ID: u32 = HostKey::Unknown as u32;
/// Added to a [`PhysicalKeys`] code, to give a key id that differs from all of minifb's.
const PHYSICAL_ID_BASE: u32 = 0x100;
/// Greek, Cyrillic and the other non-Latin alphabets start here.
const FIRST_NON_LATIN: char = '\u{370}';

/// The state of keys for which minifb reports a character but no press or release.
pub(super) trait PhysicalKeys {
    fn query_pressed_keys(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Whether the key types `character` with some combination of modifiers.
    fn can_type(&self, _key_code: u8, _character: u8) -> bool {
        false
    }
}

/// On Windows and macOS minifb names keys by position, and so reports them in every layout.
#[cfg(any(windows, target_os = "macos"))]
impl PhysicalKeys for Window {}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Action {
    Send(WindowEvent),
    Screenshot,
    Paste,
    ToggleFullscreen,
}

enum KeyReport {
    Down(HostKey),
    Up(HostKey),
    Character(char),
}

struct ReportSender(Sender<KeyReport>);

impl InputCallback for ReportSender {
    fn add_char(&mut self, character: u32) {
        // Control characters also arrive as keys.
        if let Some(character) = char::from_u32(character).filter(|c| !c.is_control()) {
            let _ = self.0.send(KeyReport::Character(character));
        }
    }

    fn set_key_state(&mut self, key: HostKey, is_down: bool) {
        let _ = self.0.send(if is_down { KeyReport::Down(key) } else { KeyReport::Up(key) });
    }
}

pub(super) struct Keyboard {
    reports: Receiver<KeyReport>,
    held: HashSet<HostKey>,
    /// The held keys that only [`PhysicalKeys`] reports.
    held_codes: Vec<u8>,
}

impl Keyboard {
    pub fn attach(window: &mut Window) -> Self {
        let (sender, reports) = mpsc::channel();
        window.set_input_callback(Box::new(ReportSender(sender)));
        Self { reports, held: HashSet::new(), held_codes: Vec::new() }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.held_codes.clear();
    }

    /// Returns the key events of the window's last update.
    pub fn poll_actions(&mut self, physical_keys: &impl PhysicalKeys) -> Vec<Action> {
        let input = |event| Action::Send(WindowEvent::Input(event));
        let mut actions = Vec::new();
        let pressed_codes = LazyCell::new(|| physical_keys.query_pressed_keys());
        let mut reports = self.reports.try_iter().peekable();
        while let Some(report) = reports.next() {
            match report {
                KeyReport::Down(host_key) => {
                    let character = reports.next_if_map(|next| match next {
                        KeyReport::Character(character) if can_type_text(host_key) => Ok(character),
                        other => Err(other),
                    });
                    // The machine generates its own repeats.
                    if !self.held.insert(host_key) {
                        continue;
                    }
                    let key = self.translate_key(host_key, character);
                    let press = key.map(|key| input(Event::KeyDown { id: host_key as u32, key }));
                    let shortcut = self.find_shortcut(host_key);
                    if shortcut.is_none() && host_key == HostKey::C && self.is_control_held() {
                        actions.push(Action::Send(WindowEvent::CancelPaste));
                    }
                    actions.extend(shortcut.or(press));
                }
                KeyReport::Up(host_key) => {
                    self.held.remove(&host_key);
                    actions.push(input(Event::KeyUp { id: host_key as u32 }));
                }
                KeyReport::Character(character) if character.is_ascii() => {
                    let key = Key::Char(character as u8);
                    let can_type = |&&code: &&u8| physical_keys.can_type(code, character as u8);
                    if self.held_codes.iter().any(|code| can_type(&code)) {
                        continue;
                    }
                    if let Some(&code) = pressed_codes.iter().find(can_type) {
                        self.held_codes.push(code);
                        let id = PHYSICAL_ID_BASE + u32::from(code);
                        actions.push(input(Event::KeyDown { id, key }));
                    } else {
                        let id = KEYLESS_ID;
                        actions
                            .extend([Event::KeyDown { id, key }, Event::KeyUp { id }].map(input));
                    }
                }
                KeyReport::Character(_) => {}
            }
        }
        for code in self.held_codes.extract_if(.., |code| !pressed_codes.contains(code)) {
            actions.push(input(Event::KeyUp { id: PHYSICAL_ID_BASE + u32::from(code) }));
        }
        actions
    }

    /// Returns the machine's key for a press of `host_key` that typed `character`. The CMM2 uses codes
    /// above 127 for its cursor keys, so a non-ASCII character cannot be typed.
    fn translate_key(&self, host_key: HostKey, character: Option<char>) -> Option<Key> {
        let has_control = self.is_control_held();
        let has_alt = self.held.contains(&HostKey::LeftAlt);
        let uses_key_name = match character {
            Some(character) if character.is_ascii() => return Some(Key::Char(character as u8)),
            // WASD has to work in a Cyrillic layout, and Alt+letter types a symbol on macOS.
            Some(character) => {
                (HostKey::A..=HostKey::Z).contains(&host_key)
                    && (has_alt || (character >= FIRST_NON_LATIN && character.is_alphabetic()))
            }
            // Otherwise a digit key without a character is a dead key.
            None => has_control || has_alt || !(HostKey::Key0..=HostKey::Key9).contains(&host_key),
        };
        translate_key_name(host_key).filter(|_| uses_key_name)
    }

    fn is_either_held(&self, left: HostKey, right: HostKey) -> bool {
        self.held.contains(&left) || self.held.contains(&right)
    }

    fn is_control_held(&self) -> bool {
        self.is_either_held(HostKey::LeftCtrl, HostKey::RightCtrl)
    }

    fn find_shortcut(&self, key: HostKey) -> Option<Action> {
        let has_shift = self.is_either_held(HostKey::LeftShift, HostKey::RightShift);
        let has_command = cfg!(target_os = "macos")
            && self.is_either_held(HostKey::LeftSuper, HostKey::RightSuper);
        match key {
            HostKey::Enter if self.is_either_held(HostKey::LeftAlt, HostKey::RightAlt) => {
                Some(Action::ToggleFullscreen)
            }
            HostKey::Insert if has_shift => Some(Action::Paste),
            HostKey::V if has_command => Some(Action::Paste),
            _ if !has_shift || !self.is_control_held() => None,
            HostKey::V => Some(Action::Paste),
            HostKey::F5 => Some(Action::Send(WindowEvent::StepFrame)),
            HostKey::F1 => Some(Action::Send(WindowEvent::ToggleFullSpeed)),
            HostKey::F2 => Some(Action::Send(WindowEvent::TogglePause)),
            HostKey::F3 => Some(Action::Screenshot),
            HostKey::F4 => Some(Action::Send(WindowEvent::ToggleProfile)),
            _ => None,
        }
    }
}

/// Whether a character that follows a press of `key` belongs to it. After a modifier or a cursor
/// key, the character comes from another key that minifb did not report.
fn can_type_text(key: HostKey) -> bool {
    (HostKey::NumPad0..=HostKey::NumPadDot).contains(&key)
        || matches!(translate_key_name(key), None | Some(Key::Char(_)))
}

/// Returns the machine's key for `key` by its name alone: it has no character, Ctrl is held, or Num
/// Lock is off.
fn translate_key_name(key: HostKey) -> Option<Key> {
    let offset_from = |first: HostKey| key as u8 - first as u8;
    Some(match key {
        _ if (HostKey::Key0..=HostKey::Key9).contains(&key) => {
            Key::Char(b'0' + offset_from(HostKey::Key0))
        }
        _ if (HostKey::A..=HostKey::Z).contains(&key) => Key::Char(b'a' + offset_from(HostKey::A)),
        _ if (HostKey::F1..=HostKey::F12).contains(&key) => {
            Key::Function(1 + offset_from(HostKey::F1))
        }
        HostKey::Space => Key::Char(b' '),
        HostKey::NumPad5 => Key::Char(b'5'),
        HostKey::Up | HostKey::NumPad8 => Key::Up,
        HostKey::Down | HostKey::NumPad2 => Key::Down,
        HostKey::Left | HostKey::NumPad4 => Key::Left,
        HostKey::Right | HostKey::NumPad6 => Key::Right,
        HostKey::Insert | HostKey::NumPad0 => Key::Insert,
        HostKey::Delete | HostKey::NumPadDot => Key::Delete,
        HostKey::Home | HostKey::NumPad7 => Key::Home,
        HostKey::End | HostKey::NumPad1 => Key::End,
        HostKey::PageUp | HostKey::NumPad9 => Key::PageUp,
        HostKey::PageDown | HostKey::NumPad3 => Key::PageDown,
        HostKey::Enter | HostKey::NumPadEnter => Key::Enter,
        HostKey::Backspace => Key::Backspace,
        HostKey::Tab => Key::Tab,
        HostKey::Escape => Key::Escape,
        HostKey::Pause => Key::Pause,
        HostKey::LeftShift => Key::Modifier(Modifier::LeftShift),
        HostKey::RightShift => Key::Modifier(Modifier::RightShift),
        HostKey::LeftCtrl => Key::Modifier(Modifier::LeftCtrl),
        HostKey::RightCtrl => Key::Modifier(Modifier::RightCtrl),
        HostKey::LeftAlt => Key::Modifier(Modifier::LeftAlt),
        HostKey::RightAlt => Key::Modifier(Modifier::RightAlt),
        HostKey::LeftSuper => Key::Modifier(Modifier::LeftGui),
        HostKey::RightSuper => Key::Modifier(Modifier::RightGui),
        HostKey::CapsLock => Key::Lock(Lock::Caps),
        HostKey::NumLock => Key::Lock(Lock::Num),
        HostKey::ScrollLock => Key::Lock(Lock::Scroll),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::KeyReport::{Character, Down, Up};
    use super::*;

    /// An AZERTY digit row with these key codes down. Code 10 types `&` and `1`.
    struct Azerty(&'static [u8]);

    impl PhysicalKeys for Azerty {
        fn query_pressed_keys(&self) -> Vec<u8> {
            self.0.into()
        }

        fn can_type(&self, key_code: u8, character: u8) -> bool {
            key_code == 10 && b"&1".contains(&character)
        }
    }

    /// Returns the actions of each update, given its reports and the key codes that are down.
    fn run_updates(updates: Vec<(Vec<KeyReport>, &'static [u8])>) -> Vec<Vec<Action>> {
        let (sender, reports) = mpsc::channel();
        let mut keyboard = Keyboard { reports, held: HashSet::new(), held_codes: Vec::new() };
        let run_update = |(reports, pressed_codes): (Vec<KeyReport>, _)| {
            reports.into_iter().for_each(|report| sender.send(report).unwrap());
            keyboard.poll_actions(&Azerty(pressed_codes))
        };
        updates.into_iter().map(run_update).collect()
    }

    fn collect_actions(reports: Vec<KeyReport>) -> Vec<Action> {
        run_updates(vec![(reports, &[])]).remove(0)
    }

    fn collect_presses(reports: Vec<KeyReport>) -> Vec<Key> {
        let key = |action| match action {
            Action::Send(WindowEvent::Input(Event::KeyDown { key, .. })) => Some(key),
            _ => None,
        };
        collect_actions(reports).into_iter().filter_map(key).collect()
    }

    #[test]
    fn a_key_gives_the_layouts_character_once_however_long_it_is_held() {
        let held = [Down(HostKey::Key2), Character('"'), Down(HostKey::Key2), Character('"')];
        assert_eq!(collect_presses(held.into()), [Key::Char(b'"')]);
    }

    #[test]
    fn a_non_ascii_character_or_a_dead_key_types_nothing() {
        assert_eq!(collect_presses(vec![Down(HostKey::Key3), Character('£')]), []);
        assert_eq!(collect_presses(vec![Down(HostKey::E), Character('€'), Character('é')]), []);
        assert_eq!(collect_presses(vec![Down(HostKey::Key6)]), []);
    }

    #[test]
    fn a_non_latin_letter_types_the_latin_letter_of_its_key() {
        assert_eq!(collect_presses(vec![Down(HostKey::W), Character('ц')]), [Key::Char(b'w')]);
    }

    #[test]
    fn a_character_is_not_attributed_to_a_modifier_or_a_cursor_key() {
        let shift = Key::Modifier(Modifier::LeftShift);
        assert_eq!(
            collect_presses(vec![Down(HostKey::LeftShift), Character('1')]),
            [shift, Key::Char(b'1')]
        );
        assert_eq!(
            collect_presses(vec![Down(HostKey::Up), Character('&')]),
            [Key::Up, Key::Char(b'&')]
        );
        assert_eq!(
            collect_presses(vec![Down(HostKey::NumPad8), Character('8')]),
            [Key::Char(b'8')]
        );
    }

    #[test]
    fn a_key_that_minifb_does_not_report_is_held_until_its_release() {
        let updates = run_updates(vec![
            (vec![Character('1')], &[10]),
            (vec![Character('1')], &[10]),
            (vec![Character('1')], &[]),
        ]);
        let (id, key) = (PHYSICAL_ID_BASE + 10, Key::Char(b'1'));
        let only = |event| vec![Action::Send(WindowEvent::Input(event))];
        assert_eq!(updates, [only(Event::KeyDown { id, key }), vec![], only(Event::KeyUp { id })]);
    }

    #[test]
    fn two_taps_within_one_update_are_both_seen() {
        let taps =
            vec![Down(HostKey::Left), Up(HostKey::Left), Down(HostKey::Left), Up(HostKey::Left)];
        assert_eq!(collect_presses(taps), [Key::Left, Key::Left]);
    }

    #[test]
    fn control_and_a_letter_reach_the_machine_as_two_keys() {
        let chord = vec![Down(HostKey::LeftCtrl), Down(HostKey::C)];
        assert_eq!(collect_presses(chord), [Key::Modifier(Modifier::LeftCtrl), Key::Char(b'c')]);
    }

    #[test]
    fn the_windows_own_keys_are_kept_from_the_program() {
        use HostKey::{Enter, F5, Insert, LeftAlt, LeftCtrl, LeftShift, V};
        for (keys, expected) in [
            (&[LeftAlt, Enter][..], Action::ToggleFullscreen),
            (&[LeftShift, Insert], Action::Paste),
            (&[LeftCtrl, LeftShift, V], Action::Paste),
            (&[LeftCtrl, LeftShift, F5], Action::Send(WindowEvent::StepFrame)),
        ] {
            let actions = collect_actions(keys.iter().copied().map(Down).collect());
            assert_eq!(actions[keys.len() - 1..], [expected]);
        }
        assert!(collect_presses(vec![Down(LeftCtrl), Down(V)]).contains(&Key::Char(b'v')));
    }

    #[test]
    fn a_shortcut_needs_both_modifiers_and_is_kept_from_the_program() {
        let chord = || vec![Down(HostKey::LeftCtrl), Down(HostKey::RightShift), Down(HostKey::F3)];
        assert_eq!(collect_actions(chord()).last(), Some(&Action::Screenshot));
        assert!(!collect_presses(chord()).contains(&Key::Function(3)));
        assert!(
            collect_presses(vec![Down(HostKey::LeftShift), Down(HostKey::F3)])
                .contains(&Key::Function(3))
        );
    }
}
