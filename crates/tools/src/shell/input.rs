//! Keys and mouse actions, as one stream of events.

use mmbasic_cmm2::Time;
use mmbasic_cmm2::input::{Modifier, MouseButton};
use mmbasic_interp::{KeyWait, RunOutcome, StoppedProgram};

/// The firmware's key codes.
pub mod key {
    pub const BACKSPACE: u8 = 8;
    pub const TAB: u8 = 9;
    pub const ENTER: u8 = 13;
    pub const ESCAPE: u8 = 27;
    pub const DELETE: u8 = 127;
    pub const UP: u8 = 128;
    pub const DOWN: u8 = 129;
    pub const LEFT: u8 = 130;
    pub const RIGHT: u8 = 131;
    pub const INSERT: u8 = 132;
    pub const HOME: u8 = 134;
    pub const END: u8 = 135;
    pub const PAGE_UP: u8 = 136;
    pub const PAGE_DOWN: u8 = 137;
    pub const SHIFT_TAB: u8 = 159;
    pub const SHIFT_DELETE: u8 = 160;
    pub const SHIFT_DOWN: u8 = 161;
    pub const SHIFT_RIGHT: u8 = 163;

    pub const F1: u8 = 145;
    pub const F2: u8 = 146;
    pub const F3: u8 = 147;
    pub const F4: u8 = 148;
    pub const F5: u8 = 149;
    pub const F6: u8 = 150;
    pub const F7: u8 = 151;
    pub const F8: u8 = 152;
    pub const F9: u8 = 153;
    pub const F10: u8 = 154;
    pub const F11: u8 = 155;
    pub const F12: u8 = 156;
    pub const SHIFT_F1: u8 = 177;
    pub const SHIFT_F5: u8 = 181;
    pub const SHIFT_F12: u8 = 188;

    pub const CTRL_A: u8 = 1;
    pub const CTRL_B: u8 = 2;
    pub const CTRL_C: u8 = 3;
    pub const CTRL_D: u8 = 4;
    pub const CTRL_E: u8 = 5;
    pub const CTRL_F: u8 = 6;
    pub const CTRL_G: u8 = 7;
    pub const CTRL_K: u8 = 11;
    pub const CTRL_N: u8 = 14;
    pub const CTRL_O: u8 = 15;
    pub const CTRL_R: u8 = 18;
    pub const CTRL_S: u8 = 19;
    pub const CTRL_U: u8 = 21;
    pub const CTRL_V: u8 = 22;
    pub const CTRL_W: u8 = 23;
    pub const CTRL_X: u8 = 24;
    pub const CTRL_Y: u8 = 25;
    pub const CTRL_Z: u8 = 26;
}

const MOUSE_POLL_INTERVAL: Time = Time::from_millis(16);

/// Why no further event can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    EndOfInput,
    TimeLimit,
    Quit,
    HostBreak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Character(char),
    /// A control code, or a code from [`key`].
    Key(u8),
    /// The position is in pixels.
    Mouse(MouseAction, (i32, i32)),
    Timeout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Click,
    DoubleClick,
    RightClick,
    /// The pointer has moved while the left button is held.
    Drag,
    /// Steps away from the user.
    Wheel(i32),
}

impl Event {
    fn from_code(code: u8) -> Self {
        if matches!(code, b' '..=b'~') { Self::Character(code.into()) } else { Self::Key(code) }
    }

    /// Returns the events of typing `codes`.
    pub fn from_codes(codes: &[u8]) -> impl Iterator<Item = Self> {
        codes.iter().copied().map(Self::from_code)
    }
}

/// Returns the next key, or `Timeout` at `deadline`.
pub fn read_key(stopped: &mut StoppedProgram, deadline: Time) -> Result<Event, Exit> {
    let Some(code) = read_code(stopped, deadline)? else { return Ok(Event::Timeout) };
    // Pasted text is UTF-8. No key has the code of a lead byte.
    let length = match code {
        0xC2..=0xF4 => code.leading_ones() as usize,
        _ => return Ok(Event::from_code(code)),
    };
    let mut bytes = vec![code];
    while bytes.len() < length && stopped.has_key() {
        bytes.extend(read_code(stopped, deadline)?);
    }
    let character = str::from_utf8(&bytes).ok().and_then(|text| text.chars().next());
    Ok(character.map_or(Event::Key(code), Event::Character))
}

fn read_code(stopped: &mut StoppedProgram, deadline: Time) -> Result<Option<u8>, Exit> {
    match stopped.wait_for_key(deadline) {
        KeyWait::Key(code) => Ok(Some(code)),
        KeyWait::EndOfInput => Err(Exit::EndOfInput),
        KeyWait::Stopped(RunOutcome::TimeLimitReached) => Err(Exit::TimeLimit),
        KeyWait::Stopped(RunOutcome::Quit) => Err(Exit::Quit),
        KeyWait::Stopped(RunOutcome::Break) => Err(Exit::HostBreak),
        // The watchdog of a stopped program has nothing to restart.
        KeyWait::Timeout | KeyWait::Stopped(RunOutcome::Failed(_) | RunOutcome::Finished) => {
            Ok(None)
        }
    }
}

pub fn is_shift_held(stopped: &mut StoppedProgram) -> bool {
    is_held(stopped, [Modifier::LeftShift, Modifier::RightShift])
}

pub fn is_ctrl_held(stopped: &mut StoppedProgram) -> bool {
    is_held(stopped, [Modifier::LeftCtrl, Modifier::RightCtrl])
}

fn is_held(stopped: &mut StoppedProgram, [left, right]: [Modifier; 2]) -> bool {
    let now = stopped.now();
    stopped.machine_mut().input.keyboard.modifiers(now) & (left as u8 | right as u8) != 0
}

/// Derives mouse actions from the state of the mouse.
#[derive(Default)]
pub struct MouseTracker {
    is_left_held: bool,
    is_right_held: bool,
    position: (i32, i32),
    /// Whether the current press began while this tracker was in use.
    is_dragging: bool,
}

impl MouseTracker {
    /// Returns a tracker that ignores what the mouse has done so far.
    pub fn new(stopped: &mut StoppedProgram) -> Self {
        let mut tracker = Self::default();
        while tracker.poll_action(stopped).is_some() {}
        Self { is_dragging: false, ..tracker }
    }

    /// Returns the next key or mouse action, or `Timeout` at `deadline`.
    pub fn read_event(
        &mut self,
        stopped: &mut StoppedProgram,
        deadline: Time,
    ) -> Result<Event, Exit> {
        loop {
            if let Some(action) = self.poll_action(stopped) {
                return Ok(Event::Mouse(action, self.position));
            }
            let poll_time = stopped.now() + MOUSE_POLL_INTERVAL;
            let event = read_key(stopped, deadline.min(poll_time))?;
            if event != Event::Timeout || stopped.now() >= deadline {
                return Ok(event);
            }
        }
    }

    fn poll_action(&mut self, stopped: &mut StoppedProgram) -> Option<MouseAction> {
        let (now, machine) = (stopped.now(), stopped.machine_mut());
        let (mode, mouse) = (machine.video.mode(), &mut machine.input.mouse);
        let previous_position = self.position;
        self.position = mouse.position(mode.width, mode.height);
        let was_left_held =
            std::mem::replace(&mut self.is_left_held, mouse.is_pressed(MouseButton::Left, now));
        let was_right_held =
            std::mem::replace(&mut self.is_right_held, mouse.is_pressed(MouseButton::Right, now));
        let is_click = self.is_left_held && !was_left_held;
        let was_dragging = self.is_dragging;
        self.is_dragging = is_click || (was_dragging && self.is_left_held);
        let has_moved = self.position != previous_position;
        Some(if mouse.take_double_click() {
            MouseAction::DoubleClick
        } else if is_click {
            MouseAction::Click
        } else if was_dragging && has_moved {
            MouseAction::Drag
        } else if self.is_right_held && !was_right_held {
            MouseAction::RightClick
        } else {
            MouseAction::Wheel(Some(mouse.take_wheel()).filter(|&steps| steps != 0)?)
        })
    }
}
