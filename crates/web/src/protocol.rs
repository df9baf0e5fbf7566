//! The messages between the page and the worker. Each is a JSON header and a binary payload.
//! `page/protocol.d.ts` is the other side.

use mmbasic_tools::export::PageSettings;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// The payload is the packed files, as a zip archive.
    Mount,
    /// The changes that the browser has stored, with their payload.
    Restore {
        changes: Vec<Change>,
    },
    Start(StartOptions),
    /// `name` is as in a key script.
    KeyDown {
        id: u32,
        name: String,
    },
    KeyUp {
        id: u32,
    },
    ReleaseAll,
    /// The payload is UTF-8 text, or the standard input of a headless run.
    Paste,
    MouseMove {
        x: i32,
        y: i32,
    },
    /// `button` is a bit of `MouseEvent.buttons`.
    MouseButton {
        button: u8,
        is_down: bool,
    },
    MouseWheel {
        steps: i32,
    },
    Pad {
        reading: Option<PadReading>,
    },
    FrameShown,
    TogglePause,
    ToggleFullSpeed,
    Break,
    /// The payload is a file or a zip archive to copy to the card.
    AddFile {
        name: String,
    },
    RunAddedFiles,
    ExportFiles,
    Profile,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Notification {
    /// The payload is rows of RGBA pixels.
    Frame {
        width: usize,
        height: usize,
        aspect: f32,
    },
    /// The payload is interleaved 16-bit stereo samples.
    Audio,
    /// The payload is serial console output. Only a headless run sends it.
    Console,
    Status {
        text: String,
        is_paused: bool,
        is_full_speed: bool,
    },
    Changes {
        changes: Vec<Change>,
    },
    /// The payload is the user's files, as a zip archive.
    Archive,
    /// The payload is the profile page.
    Profile {
        name: String,
    },
    Notice {
        text: String,
    },
    Ended {
        error: Option<String>,
    },
    Crashed {
        reason: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StartOptions {
    pub settings: PageSettings,
    pub seed: u64,
    /// The local date and time, in seconds since 1970.
    pub local_seconds: i64,
    pub headless: Option<HeadlessOptions>,
}

/// Makes a run unthrottled and repeatable, for tests and benchmarks.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HeadlessOptions {
    /// As `--keys`.
    pub keys: String,
    /// As `--for`.
    pub stop_after_seconds: Option<f64>,
}

/// A changed path. A file's contents are the next `size` bytes of the payload.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    pub kind: ChangeKind,
    pub size: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ChangeKind {
    File,
    Directory,
    Removed,
}

/// The state of a gamepad in the Gamepad API's standard layout.
#[derive(Deserialize)]
pub struct PadReading {
    /// From 0 to 1.
    pub buttons: Vec<f32>,
    /// From -1 to 1, increasing rightwards and downwards.
    pub axes: Vec<f32>,
}
