//! The replay file: JSON Lines, with a header, then file states, then input records.
//!
//! The types here define the format. Renaming one of their variants or fields needs a new version.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use mmbasic_cmm2::input::{Event, Key, Lock, Modifier, MouseButton, PadState};
use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::{InputRecord, Progress, RecordedInput};
use serde::{Deserialize, Serialize};

use super::Replay;
use super::files::FileState;
use crate::text::to_printable;

const FORMAT_NAME: &str = "mmbasic-replay";
const VERSION: u64 = 1;
/// The size of the largest file that is read.
pub const MAX_REPLAY_BYTES: u64 = 256 << 20;

#[derive(Debug, PartialEq, Eq)]
pub struct ParseError(String);

impl Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ParseError {}

/// The keys that the first line has in every version.
#[derive(Serialize, Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    signature: Signature,
    #[serde(with = "BoardFormat")]
    board: Board,
    /// In decimal, because many JSON readers round a 64-bit number.
    seed: String,
    date: i64,
    command_line: ByteString,
}

/// Bytes, as the characters U+0000 to U+00FF.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct ByteString(Vec<u8>);

impl From<ByteString> for String {
    fn from(bytes: ByteString) -> Self {
        bytes.0.into_iter().map(char::from).collect()
    }
}

impl TryFrom<String> for ByteString {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes: Result<_, _> = text.chars().map(u8::try_from).collect();
        bytes.map(Self).map_err(|_| "a byte string has a character above U+00FF")
    }
}

/// The time in nanoseconds, the frame count and the read count.
type Stamp = (i64, u64, u64);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    SavedVariables(ByteString),
    Missing(String),
    Directory(String),
    Listed(String, BTreeSet<String>),
    Unopened(String, u64),
    File(String, ByteString),
    Input(Stamp, #[serde(with = "EventFormat")] Event),
    EndOfInput(Stamp),
    Stop(Stamp),
    Exit(Stamp),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Board", rename_all = "snake_case")]
enum BoardFormat {
    G1,
    G2,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Event", rename_all = "snake_case")]
enum EventFormat {
    KeyDown {
        id: u32,
        #[serde(with = "KeyFormat")]
        key: Key,
    },
    KeyUp {
        id: u32,
    },
    ReleaseAll,
    SerialByte(u8),
    MouseAttached(bool),
    MouseMoved {
        x: i32,
        y: i32,
    },
    MouseButton {
        #[serde(with = "MouseButtonFormat")]
        button: MouseButton,
        down: bool,
    },
    MouseWheel(i32),
    PadAttached(bool),
    Pad(#[serde(with = "PadStateFormat")] PadState),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Key", rename_all = "snake_case")]
enum KeyFormat {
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
    Function(u8),
    PrintScreen,
    Pause,
    Modifier(#[serde(with = "ModifierFormat")] Modifier),
    Lock(#[serde(with = "LockFormat")] Lock),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Modifier", rename_all = "snake_case")]
enum ModifierFormat {
    LeftAlt,
    LeftCtrl,
    LeftGui,
    LeftShift,
    RightAlt,
    RightCtrl,
    RightGui,
    RightShift,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Lock", rename_all = "snake_case")]
enum LockFormat {
    Caps,
    Num,
    Scroll,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "MouseButton", rename_all = "snake_case")]
enum MouseButtonFormat {
    Left,
    Right,
    Wheel,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PadState")]
struct PadStateFormat {
    buttons: u16,
    left_stick: [u8; 2],
    right_stick: [u8; 2],
    triggers: [u8; 2],
}

/// Returns the lines of `bytes` that are not blank, each with its one-based number.
fn split_lines(bytes: &[u8]) -> Vec<(usize, String)> {
    let bytes = mmbasic_syntax::decode_text(bytes).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let lines = (1..).zip(text.trim_end_matches(['\x1a', '\r', '\n']).split(['\r', '\n']));
    lines.filter(|(_, line)| !line.trim().is_empty()).map(|(n, line)| (n, line.into())).collect()
}

fn parse_version(lines: &[(usize, String)]) -> Option<u64> {
    let signature: Signature = serde_json::from_str(&lines.first()?.1).ok()?;
    (signature.format == FORMAT_NAME).then_some(signature.version)
}

/// Whether `bytes` is the start of a replay file of any version.
pub fn has_replay_header(bytes: &[u8]) -> bool {
    parse_version(&split_lines(bytes)).is_some()
}

fn parse_line<T: for<'a> Deserialize<'a>>(number: usize, line: &str) -> Result<T, ParseError> {
    serde_json::from_str(line).map_err(|error| {
        let message = error.to_string();
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        ParseError(format!("line {number}: {}", to_printable(reason)))
    })
}

impl Replay {
    /// Parses the contents of a replay file.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        let fail = |message: &str| ParseError(message.into());
        let lines = split_lines(bytes);
        let version = parse_version(&lines).ok_or(fail("it was not written by --save-input"))?;
        if version != VERSION {
            return Err(fail(&format!("it has format version {version}, and not {VERSION}")));
        }
        let header: Header = parse_line(lines[0].0, &lines[0].1)?;
        let mut replay = Self {
            board: header.board,
            seed: header.seed.parse().map_err(|_| fail("its seed is not a 64-bit integer"))?,
            start_date: header.date,
            command_line: header.command_line.0,
            ..Self::default()
        };
        for (number, line) in &lines[1..] {
            replay.add_line(parse_line(*number, line)?);
        }
        let is_final = |input| matches!(input, RecordedInput::Stop | RecordedInput::Exit);
        let position = replay.inputs.iter().position(|record| is_final(record.input));
        if position.is_none_or(|index| index + 1 != replay.inputs.len()) {
            return Err(fail("it does not end with one `stop` or `exit` line: is it truncated?"));
        }
        Ok(replay)
    }

    fn add_line(&mut self, line: Line) {
        let mut add_state = |name, state| drop(self.files.states.insert(name, state));
        let mut add_input = |(time, frame_count, read_count): Stamp, input| {
            let progress = Progress { frame_count, read_count };
            self.inputs.push(InputRecord { time: Time(time), progress, input });
        };
        match line {
            Line::SavedVariables(bytes) => self.files.saved_variables = Some(bytes.0),
            Line::Missing(name) => add_state(name, FileState::Missing),
            Line::Directory(name) => add_state(name, FileState::Directory),
            Line::Listed(name, names) => add_state(name, FileState::Listed(names)),
            Line::Unopened(name, size) => add_state(name, FileState::Unopened(size)),
            Line::File(name, bytes) => add_state(name, FileState::Contents(bytes.0)),
            Line::Input(stamp, event) => add_input(stamp, RecordedInput::Event(event)),
            Line::EndOfInput(stamp) => add_input(stamp, RecordedInput::EndOfInput),
            Line::Stop(stamp) => add_input(stamp, RecordedInput::Stop),
            Line::Exit(stamp) => add_input(stamp, RecordedInput::Exit),
        }
    }

    /// Returns the contents of the replay file.
    pub fn render(&self) -> String {
        let header = Header {
            signature: Signature { format: FORMAT_NAME.into(), version: VERSION },
            board: self.board,
            seed: self.seed.to_string(),
            date: self.start_date,
            command_line: ByteString(self.command_line.clone()),
        };
        let saved_variables =
            self.files.saved_variables.clone().map(|bytes| Line::SavedVariables(ByteString(bytes)));
        let states = self.files.states.clone().into_iter().map(|(name, state)| match state {
            FileState::Missing => Line::Missing(name),
            FileState::Directory => Line::Directory(name),
            FileState::Listed(names) => Line::Listed(name, names),
            FileState::Unopened(size) => Line::Unopened(name, size),
            FileState::Contents(bytes) => Line::File(name, ByteString(bytes)),
        });
        let inputs = self.inputs.iter().map(|&InputRecord { time, progress, input }| {
            let stamp = (time.0, progress.frame_count, progress.read_count);
            match input {
                RecordedInput::Event(event) => Line::Input(stamp, event),
                RecordedInput::EndOfInput => Line::EndOfInput(stamp),
                RecordedInput::Stop => Line::Stop(stamp),
                RecordedInput::Exit => Line::Exit(stamp),
            }
        });
        let lines = saved_variables.into_iter().chain(states).chain(inputs);
        std::iter::once(render_line(header)).chain(lines.map(render_line)).collect()
    }
}

fn render_line(line: impl Serialize) -> String {
    serde_json::to_string(&line).expect("every key is a string") + "\n"
}
