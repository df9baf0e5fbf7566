//! Packs a program and its files into the browser's player, as one web page.
//!
//! The player is a page with placeholders, which `crates/web` builds. This module fills them.
//!
//! Invariant: the title, file names and settings are escaped, and file contents are in base64.

mod selection;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{PreEscaped, html};
use serde::{Deserialize, Serialize};

use crate::text::{format_count, to_printable};
pub use selection::select_files;

/// The comment that identifies the player, and each page that is made from it.
const PAGE_SIGNATURE: &str = "<!-- An mmbasic page -->";

/// How the page starts.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageSettings {
    /// The game's path on the card. With `None`, the page is the whole computer.
    pub program: Option<String>,
    /// Whether a page without a `program` starts in the file manager, and not at the prompt.
    pub opens_file_manager: bool,
    /// The value of `MM.CMDLINE$`.
    pub command_line: String,
    pub is_first_generation: bool,
    /// The names of the keys that the touch buttons press.
    pub buttons: Vec<String>,
}

pub struct Page<'a> {
    pub title: &'a str,
    pub settings: &'a PageSettings,
    /// The card's contents, as a zip archive.
    pub card: &'a [u8],
    pub file_names: &'a [String],
    pub license_notices: &'a str,
}

impl Page<'_> {
    /// Returns the page, or `None` if `player` is not a player.
    pub fn render(&self, player: &str) -> Option<String> {
        // `<` can occur only inside a JSON string, where this escape means the same.
        let settings = serde_json::to_string(self.settings).ok()?.replace('<', "\\u003c");
        let data = html! {
            script #settings type="application/json" { (PreEscaped(settings)) }
            script #card type="text/plain" { (PreEscaped(BASE64_STANDARD.encode(self.card))) }
        };
        let about = html! {
            details {
                summary { (format_count(self.file_names.len(), "packed file")) }
                ul { @for name in self.file_names { li { bdi { (to_printable(name)) } } } }
            }
            details { summary { "Licences" } pre { (self.license_notices) } }
            small {
                "Played by mmbasic " (env!("CARGO_PKG_VERSION"))
                ", an independent emulator of the Colour Maximite 2."
            }
        };
        let title = html! { (to_printable(self.title)) };
        let values = [("{{title}}", title.0), ("{{about}}", about.0), ("{{data}}", data.0)];
        let is_player = values.iter().all(|(placeholder, _)| player.contains(placeholder));
        is_player.then(|| fill_placeholders(player, &values))
    }
}

/// Replaces the placeholders in `template`, but none that is inside a replacement.
fn fill_placeholders(template: &str, values: &[(&str, String)]) -> String {
    let [(placeholder, value), other_values @ ..] = values else { return template.into() };
    let parts = template.split(placeholder).map(|part| fill_placeholders(part, other_values));
    parts.collect::<Vec<_>>().join(value)
}
