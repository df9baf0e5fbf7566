//! The Colour Maximite 2 as a device.
//!
//! Invariant: this crate depends on no BASIC syntax, window, audio device, host file system or host
//! time. A device that depends on time is passed the emulated [`Time`], so a run is deterministic
//! on any host.

pub mod audio;
mod board;
mod bus;
pub mod card;
mod error;
pub mod input;
mod machine;
pub mod memory;
pub mod pins;
mod text_file;
mod time;
pub mod video;

pub use board::Board;
pub use error::{BasicError, Result, check_range};
pub use machine::Machine;
pub use time::Time;

/// The name and the licence text of each third-party font, which a binary has to carry.
pub const FONT_LICENSES: [(&str, &str); 4] = [
    ("Font 2, from the X11 Adobe Courier", include_str!("../fonts/LICENSE-COURIER")),
    (
        "Fonts 3 and 5, modified from Liberation Sans and Terminus Font",
        include_str!("../fonts/LICENSE-OFL"),
    ),
    ("Font 6, from Spleen", include_str!("../fonts/LICENSE-SPLEEN")),
    ("Font 7, from embedded-vintage-fonts", include_str!("../fonts/LICENSE-VINTAGE")),
];
