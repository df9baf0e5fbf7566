//! Scripted input: `500:space,1000-1800:left,2500:type{RUN\n},click{120,80},ctrl+c`.
//!
//! Each item taps a key at a time, or holds it between two, in milliseconds of emulated time.
//! An item without a time follows the one before it. A script that uses the mouse, or names a
//! gamepad's button such as `pad-a`, has that device plugged in from the start.

use super::{Event, Key, Lock, Modifier, MouseButton, PadButton, PadState};
use crate::Time;
use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

/// How long a tapped key is held.
const TAP_DURATION: Time = Time::from_millis(80);
/// The time from the end of an item to a next one that has no time of its own.
const ITEM_INTERVAL: Time = Time::from_millis(100);
/// The time from one character of typed text to the next.
const TYPING_INTERVAL: Time = Time::from_millis(20);
/// The first key id of a script, above those of any host.
const FIRST_ID: u32 = 1 << 31;

#[rustfmt::skip]
const NAMES: &[(&str, Key)] = &[
    ("space", Key::Char(b' ')), ("comma", Key::Char(b',')), ("colon", Key::Char(b':')),
    ("plus", Key::Char(b'+')), ("minus", Key::Char(b'-')),
    ("enter", Key::Enter), ("return", Key::Enter), ("esc", Key::Escape), ("escape", Key::Escape),
    ("up", Key::Up), ("down", Key::Down), ("left", Key::Left), ("right", Key::Right),
    ("tab", Key::Tab), ("backspace", Key::Backspace), ("insert", Key::Insert),
    ("delete", Key::Delete), ("del", Key::Delete), ("home", Key::Home), ("end", Key::End),
    ("pageup", Key::PageUp), ("pgup", Key::PageUp),
    ("pagedown", Key::PageDown), ("pgdn", Key::PageDown),
    ("printscreen", Key::PrintScreen), ("pause", Key::Pause),
    ("shift", Key::Modifier(Modifier::LeftShift)), ("rshift", Key::Modifier(Modifier::RightShift)),
    ("ctrl", Key::Modifier(Modifier::LeftCtrl)), ("rctrl", Key::Modifier(Modifier::RightCtrl)),
    ("alt", Key::Modifier(Modifier::LeftAlt)), ("ralt", Key::Modifier(Modifier::RightAlt)),
    ("gui", Key::Modifier(Modifier::LeftGui)), ("rgui", Key::Modifier(Modifier::RightGui)),
    ("capslock", Key::Lock(Lock::Caps)), ("numlock", Key::Lock(Lock::Num)),
    ("scrolllock", Key::Lock(Lock::Scroll)),
];

#[rustfmt::skip]
const PAD_NAMES: &[(&str, PadButton)] = &[
    ("pad-up", PadButton::Up), ("pad-down", PadButton::Down),
    ("pad-left", PadButton::Left), ("pad-right", PadButton::Right),
    ("pad-a", PadButton::A), ("pad-b", PadButton::B), ("pad-x", PadButton::X), ("pad-y", PadButton::Y),
    ("pad-l", PadButton::L), ("pad-r", PadButton::R), ("pad-zl", PadButton::Zl), ("pad-zr", PadButton::Zr),
    ("pad-start", PadButton::Start), ("pad-select", PadButton::Select), ("pad-home", PadButton::Home),
];

const MOUSE_NAMES: &[(&str, MouseButton)] = &[
    ("click", MouseButton::Left),
    ("right-click", MouseButton::Right),
    ("middle-click", MouseButton::Wheel),
];

/// The events of a script, in time order.
#[derive(Clone, Debug, Default)]
pub struct KeyScript {
    events: VecDeque<(Time, Event)>,
}

/// A syntax error in a script. The message quotes the item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError(String);

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ScriptError {}

impl KeyScript {
    pub fn next_due(&self) -> Option<Time> {
        self.events.front().map(|&(time, _)| time)
    }

    /// Removes and returns the next event, if its time is at most `now`.
    pub fn pop_due(&mut self, now: Time) -> Option<Event> {
        self.events.pop_front_if(|(time, _)| *time <= now).map(|(_, event)| event)
    }
}

impl FromStr for KeyScript {
    type Err = ScriptError;

    fn from_str(script: &str) -> Result<Self, ScriptError> {
        let (mut strokes, mut mouse_events, mut next_start) = (Vec::new(), Vec::new(), None);
        for text in split_items(script) {
            let item = Item::parse(text, next_start)
                .map_err(|reason| ScriptError(format!("`{text}`: {reason}")))?;
            next_start = Some(item.end + ITEM_INTERVAL);
            strokes.extend(item.strokes);
            mouse_events.extend(item.mouse_events);
        }
        strokes.sort_by_key(|stroke| stroke.start);

        let (mut events, mut pad_changes, mut id) = (Vec::new(), Vec::new(), FIRST_ID);
        for stroke in &strokes {
            // A tap ends before the next begins, so that quick typing loses nothing.
            let next = strokes.partition_point(|other| other.start <= stroke.start);
            let next_start = strokes.get(next).map_or(Time::NEVER, |next| next.start);
            let end = stroke.end.unwrap_or((stroke.start + TAP_DURATION).min(next_start));
            let ids = id..id + stroke.keys.len() as u32;
            id = ids.end;
            let presses = ids.clone().zip(&stroke.keys);
            events.extend(presses.map(|(id, &key)| (stroke.start, Event::KeyDown { id, key })));
            events.extend(ids.rev().map(|id| (end, Event::KeyUp { id })));
            for &button in &stroke.buttons {
                pad_changes.extend([(stroke.start, button, 1), (end, button, -1)]);
            }
        }
        events.extend(build_pad_events(pad_changes));
        if !mouse_events.is_empty() {
            events.push((Time::ZERO, Event::MouseAttached(true)));
            events.extend(mouse_events);
        }
        events.sort_by_key(|&(time, _)| time);
        Ok(Self { events: events.into() })
    }
}

/// The pad's reports, from each press (1) and release (-1). Holds of one button may overlap.
fn build_pad_events(
    mut changes: Vec<(Time, PadButton, i32)>,
) -> impl Iterator<Item = (Time, Event)> {
    changes.sort_by_key(|&(time, ..)| time);
    let attach_event = (!changes.is_empty()).then_some((Time::ZERO, Event::PadAttached(true)));
    let (mut holds, mut state) = ([0; u16::BITS as usize], PadState::default());
    attach_event.into_iter().chain(changes.into_iter().map(move |(time, button, change)| {
        holds[button as usize] += change;
        state.buttons &= !button.mask();
        if holds[button as usize] > 0 {
            state.buttons |= button.mask();
        }
        (time, Event::Pad(state))
    }))
}

/// Keys or buttons that are pressed together.
struct Stroke {
    start: Time,
    end: Option<Time>,
    keys: Vec<Key>,
    buttons: Vec<PadButton>,
}

/// One item of a script.
struct Item {
    strokes: Vec<Stroke>,
    mouse_events: Vec<(Time, Event)>,
    /// The time of its last tap, or the end of its hold.
    end: Time,
}

/// Splits `script` at each comma that is not in the braces after a word.
fn split_items(mut script: &str) -> Vec<&str> {
    let mut items = Vec::new();
    while !script.is_empty() {
        let find_comma =
            |from: usize| script[from..].find(',').map_or(script.len(), |index| from + index);
        let end = match find_opening_brace(&script[..find_comma(0)]) {
            Some(brace) => find_comma(
                find_closing_brace(&script[brace..]).map_or(script.len(), |index| brace + index),
            ),
            None => find_comma(0),
        };
        items.extend(Some(script[..end].trim()).filter(|item| !item.is_empty()));
        script = script.get(end + 1..).unwrap_or_default();
    }
    items
}

/// A `{` that follows no letter is the name of a key.
fn find_opening_brace(item: &str) -> Option<usize> {
    item.find('{').filter(|&index| item[..index].ends_with(|c: char| c.is_ascii_alphabetic()))
}

/// Returns the index of the first `}` in `text` that has no backslash as its escape.
fn find_closing_brace(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|character| {
        let is_closing = character == '}' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_closing
    })
}

impl Item {
    /// An item without a time starts at `default_start`. The first item has none.
    fn parse(item: &str, default_start: Option<Time>) -> Result<Self, String> {
        let (head, argument) = match find_opening_brace(item).map(|brace| item.split_at(brace)) {
            Some((head, rest)) if find_closing_brace(rest) == Some(rest.len() - 1) => {
                (head, Some(&rest[1..rest.len() - 1]))
            }
            Some(_) => return Err("expected one `}`, at the end; `\\}` types a brace".into()),
            None => (item, None),
        };
        let (start, end, action) = match head.split_once(':') {
            Some((times, action)) => match times.split_once('-') {
                Some((start, end)) => (parse_time(start)?, Some(parse_time(end)?), action.trim()),
                None => (parse_time(times)?, None, action.trim()),
            },
            None => {
                let start =
                    default_start.ok_or("expected TIME:KEY or START-END:KEY, as in 500:space")?;
                (start, None, head)
            }
        };
        if end.is_some_and(|end| end < start) {
            return Err("the key is released before it is pressed".into());
        }
        let mut parsed =
            Self { strokes: Vec::new(), mouse_events: Vec::new(), end: end.unwrap_or(start) };
        let button = find_by_name(MOUSE_NAMES, action);
        match (action.to_ascii_lowercase().as_str(), argument, end) {
            _ if let Some(button) = button => {
                parsed
                    .mouse_events
                    .extend(argument.map(parse_position).transpose()?.map(|event| (start, event)));
                let changes = [(start, true), (end.unwrap_or(start + TAP_DURATION), false)];
                parsed.mouse_events.extend(
                    changes.map(|(time, down)| (time, Event::MouseButton { button, down })),
                );
            }
            ("type" | "mouse" | "wheel", Some(_), Some(_)) => {
                return Err(format!("`{action}` cannot be held"));
            }
            ("type", Some(text), None) => {
                for (index, key) in (0..).zip(parse_text(text)?) {
                    parsed.end = start + TYPING_INTERVAL * index;
                    parsed.strokes.push(Stroke {
                        start: parsed.end,
                        end: None,
                        keys: vec![key],
                        buttons: Vec::new(),
                    });
                }
            }
            ("mouse", Some(position), None) => {
                parsed.mouse_events.push((start, parse_position(position)?))
            }
            ("wheel", Some(steps), None) => {
                let steps =
                    steps.trim().parse().map_err(|_| "expected wheel{STEPS}, as in wheel{-3}")?;
                parsed.mouse_events.push((start, Event::MouseWheel(steps)));
            }
            (_, Some(_), _) => {
                return Err(
                    "only type, mouse, wheel, click, right-click and middle-click take braces"
                        .into(),
                );
            }
            (_, None, _) => {
                let buttons: Option<_> =
                    action.split('+').map(|name| find_by_name(PAD_NAMES, name)).collect();
                let keys = if buttons.is_some() { Vec::new() } else { parse_chord(action)? };
                parsed.strokes.push(Stroke {
                    start,
                    end,
                    keys,
                    buttons: buttons.unwrap_or_default(),
                });
            }
        }
        Ok(parsed)
    }
}

fn parse_position(text: &str) -> Result<Event, String> {
    match text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
        Some((Ok(x), Ok(y))) => Ok(Event::MouseMoved { x, y }),
        _ => Err("expected a position in pixels, as in {120,80}".into()),
    }
}

/// Returns the key for each character of `text`. A backslash that starts no escape is itself.
fn parse_text(text: &str) -> Result<Vec<Key>, String> {
    let (mut keys, mut rest) = (Vec::new(), text.as_bytes());
    loop {
        let (key, length) = match *rest {
            [] => return Ok(keys),
            [b'\\', b'n', ..] | [b'\r', b'\n', ..] => (Key::Enter, 2),
            [b'\\', b't', ..] => (Key::Tab, 2),
            [b'\\', character @ (b'\\' | b'}'), ..] => (Key::Char(character), 2),
            [b'\r' | b'\n', ..] => (Key::Enter, 1),
            [b'\t', ..] => (Key::Tab, 1),
            [character @ b' '..=b'~', ..] => (Key::Char(character), 1),
            _ => return Err("the keyboard types only ASCII text".into()),
        };
        keys.push(key);
        rest = &rest[length..];
    }
}

fn parse_time(text: &str) -> Result<Time, String> {
    let millis = text.trim().parse::<u32>();
    millis
        .map(|millis| Time::from_millis(millis.into()))
        .map_err(|_| format!("`{text}` is not a whole number of milliseconds"))
}

fn parse_chord(mut chord: &str) -> Result<Vec<Key>, String> {
    let mut keys = Vec::new();
    while let Some((first, rest)) = chord.split_once('+').filter(|_| chord != "+") {
        keys.push(parse_key(first)?);
        chord = rest;
    }
    let shift = [Modifier::LeftShift, Modifier::RightShift].map(Key::Modifier);
    let last = match parse_key(chord)? {
        Key::Char(c) if keys.iter().any(|key| shift.contains(key)) => Key::Char(apply_us_shift(c)),
        key => key,
    };
    keys.push(last);
    Ok(keys)
}

impl FromStr for Key {
    type Err = ScriptError;

    /// Parses one character, or a key's name in a script.
    fn from_str(name: &str) -> Result<Self, ScriptError> {
        parse_key(name).map_err(ScriptError)
    }
}

fn parse_key(name: &str) -> Result<Key, String> {
    if let [character @ b'!'..=b'~'] = name.as_bytes() {
        return Ok(Key::Char(*character));
    }
    let function = name.strip_prefix(['f', 'F']).and_then(|number| number.parse().ok());
    if let Some(number @ 1..=12) = function {
        return Ok(Key::Function(number));
    }
    if find_by_name(PAD_NAMES, name).is_some() {
        return Err("keys and a pad's buttons need separate items".into());
    }
    find_by_name(NAMES, name).ok_or_else(|| {
        let keys = NAMES.iter().map(|&(name, _)| name);
        let names: Vec<_> = keys.chain(PAD_NAMES.iter().map(|&(name, _)| name)).collect();
        format!("no key is called `{name}`; use one character, f1 to f12, {}", names.join(", "))
    })
}

fn find_by_name<T: Copy>(names: &[(&str, T)], name: &str) -> Option<T> {
    names.iter().find(|(candidate, _)| candidate.eq_ignore_ascii_case(name)).map(|&(_, item)| item)
}

/// Returns the character that the key of `character` produces with Shift on a US layout.
fn apply_us_shift(character: u8) -> u8 {
    const PLAIN: &[u8] = b"`1234567890-=[]\\;',./";
    const SHIFTED: &[u8] = b"~!@#$%^&*()_+{}|:\"<>?";
    let index = PLAIN.iter().position(|&plain| plain == character);
    index.map_or(character.to_ascii_uppercase(), |index| SHIFTED[index])
}
