//! Host-independent key names, and their firmware codes.

/// A key as the host saw it pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable character in the host's layout, with Shift and Caps Lock already applied but
    /// not Ctrl: Ctrl-C is a Ctrl modifier and `Char(b'c')`.
    Char(u8),
    Up,
    Down,
    Left,
    Right,
    Insert,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Backspace,
    Tab,
    Enter,
    Escape,
    /// F1 to F12.
    Function(u8),
    PrintScreen,
    Pause,
    Modifier(Modifier),
    Lock(Lock),
}

/// A modifier key. Its value is its bit in KEYDOWN(7).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    LeftAlt = 1,
    LeftCtrl = 2,
    LeftGui = 4,
    LeftShift = 8,
    RightAlt = 16,
    RightCtrl = 32,
    RightGui = 64,
    RightShift = 128,
}

/// A lock key. Its value is its bit in KEYDOWN(8).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    Caps = 1,
    Num = 2,
    Scroll = 4,
}

pub(super) const SHIFT: u8 = Modifier::LeftShift as u8 | Modifier::RightShift as u8;
const CTRL: u8 = Modifier::LeftCtrl as u8 | Modifier::RightCtrl as u8;

impl Key {
    /// Returns the KEYDOWN code under `modifiers`. Modifier and lock keys have none.
    pub(super) fn code(self, modifiers: u8) -> Option<u8> {
        let shifted = |plain: u8| if modifiers & SHIFT == 0 { plain } else { plain + 32 };
        Some(match self {
            Self::Char(c) if modifiers & CTRL != 0 && c.is_ascii_alphabetic() => c & 0x1f,
            Self::Char(c) => c,
            Self::Up => 128,
            Self::Down => shifted(129),
            Self::Left => 130,
            Self::Right => shifted(131),
            Self::Insert => 132,
            Self::Delete if modifiers & SHIFT != 0 => 160,
            Self::Delete => 127,
            Self::Home => 134,
            Self::End => 135,
            Self::PageUp => 136,
            Self::PageDown => 137,
            Self::Backspace => 8,
            Self::Tab if modifiers & SHIFT != 0 => 159,
            Self::Tab => 9,
            Self::Enter => 10,
            Self::Escape => 27,
            Self::Function(n @ 1..=12) => shifted(144 + n),
            Self::PrintScreen => 157,
            Self::Pause => 158,
            Self::Function(_) | Self::Modifier(_) | Self::Lock(_) => return None,
        })
    }

    /// Whether holding the key repeats it. The exceptions are the editor's one-shot commands.
    pub(super) fn repeats(self, modifiers: u8) -> bool {
        match self {
            Self::PageUp | Self::PageDown | Self::Function(4 | 5) => false,
            Self::Char(c) if modifiers & CTRL != 0 => !b"lpty".contains(&c.to_ascii_lowercase()),
            _ => true,
        }
    }
}
