//! The host's clipboard, as console input.

use anyhow::Result;
use arboard::Clipboard;
use mmbasic_tools::paste::prepare_paste;

pub(super) fn read_text() -> Result<String> {
    Ok(prepare_paste(&Clipboard::new()?.get_text()?)?)
}
