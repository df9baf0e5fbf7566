//! Saving, noticing a change made outside, and the recovery file.
//!
//! Invariant: the file on the card is overwritten only if it still has the contents that the editor
//! last read or wrote, or if the user agrees.

use std::time::SystemTime;

use mmbasic_cmm2::card::{SdCard, with_default_extension};
use mmbasic_interp::StoppedProgram;

use super::Editor;
use super::text_file::{TextFile, read_file};
use crate::shell::frontend::Failure;
use crate::shell::full_screen::{FullScreen, Message};
use crate::shell::input::Exit;
use crate::shell::styled::to_glyph;

/// Added to a file's name for the copy of its unsaved text.
pub const RECOVERY_SUFFIX: &[u8] = b".unsaved";

pub struct Storage {
    name: Vec<u8>,
    /// The contents that were last read or written, or `None` if the file did not exist.
    contents: Option<Vec<u8>>,
    /// The size and time that the file had at the last look.
    stamp: Option<(u64, SystemTime)>,
    /// The revision of the document that `contents` holds.
    saved_revision: u64,
    /// The revision in the recovery file, if this editor is responsible for one.
    recovery_revision: Option<u64>,
}

fn read_stamp(card: &SdCard, name: &[u8]) -> Option<(u64, SystemTime)> {
    card.find_entry(name).map(|entry| (entry.size, entry.modified))
}

fn read_if_present(card: &SdCard, name: &[u8]) -> Result<Option<Vec<u8>>, Failure> {
    card.find_entry(name).map(|_| read_file(card, name)).transpose()
}

/// Keeps the unsaved `contents` of the file `name` when the computer is switched off: in its
/// recovery file, or else on the serial console.
pub fn preserve_text(stopped: &mut StoppedProgram, name: &[u8], contents: &[u8]) {
    let recovery_name = [name, RECOVERY_SUFFIX].concat();
    let lines = match stopped.card().replace(&recovery_name, contents) {
        Ok(()) => vec![[b"The unsaved text is in ", &recovery_name[..]].concat()],
        Err(error) => {
            let heading = format!("The unsaved text cannot be stored ({error}), so here it is:");
            let file = TextFile::decode(contents).into_iter().flat_map(|file| file.lines);
            [heading.into_bytes()].into_iter().chain(file.map(|line| line.text)).collect()
        }
    };
    for line in lines {
        stopped.write_serial(&line.into_iter().map(to_glyph).chain(*b"\r\n").collect::<Vec<_>>());
    }
}

impl Storage {
    /// Reads the file `name`, which is in the form `A:/directory/name`. Its directory has to exist.
    pub fn open(card: &SdCard, name: &[u8]) -> Result<(Self, TextFile), Failure> {
        let (stamp, contents) = (read_stamp(card, name), read_if_present(card, name)?);
        let file = TextFile::decode(contents.as_deref().unwrap_or_default())?;
        let storage = Self {
            name: name.to_vec(),
            contents,
            stamp,
            saved_revision: 0,
            recovery_revision: None,
        };
        // A name that cannot be saved is refused before anything is typed.
        card.check_name(name)?;
        Ok((storage, file))
    }

    /// The directory of the file, ending in `/`.
    pub fn directory(&self) -> &[u8] {
        &self.name[..self.name.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1)]
    }

    pub fn is_new(&self) -> bool {
        self.contents.is_none()
    }

    fn recovery_name(&self) -> Vec<u8> {
        [&self.name, RECOVERY_SUFFIX].concat()
    }

    pub fn remove_recovery_file(&mut self, card: &SdCard) {
        if self.recovery_revision.take().is_some() {
            // A file that stays is only offered again.
            let _ = card.remove(&self.recovery_name());
        }
    }
}

impl Editor<'_> {
    pub(super) fn is_modified(&self) -> bool {
        self.document.revision() != self.storage.saved_revision
    }

    /// Returns whether the card now has the text.
    pub(super) fn save(&mut self, screen: &mut FullScreen) -> Result<bool, Failure> {
        let name = self.storage.name.clone();
        match read_if_present(screen.stopped.card(), &name)? {
            Some(contents) if Some(&contents) == self.storage.contents.as_ref() => {}
            Some(contents) if !self.is_modified() => self.reload(contents)?,
            Some(contents) => {
                let question = "The file was changed outside the editor. O=Overwrite it  L=Load it  ESC=Cancel";
                match screen.ask_letter(question, "OL")? {
                    Some('O') => {}
                    Some(_) => return self.reload(contents).map(|()| false),
                    None => return Ok(false),
                }
            }
            None => self.storage.contents = None,
        }
        let card = screen.stopped.card();
        if self.is_modified() || self.storage.is_new() {
            let contents = self.document.file().encode();
            card.replace(&name, &contents).map_err(|error| {
                format!("Not saved: {error}. Ctrl-W writes the text to another file.")
            })?;
            (self.storage.contents, self.storage.saved_revision) =
                (Some(contents), self.document.revision());
            self.storage.stamp = read_stamp(card, &name);
        }
        self.storage.remove_recovery_file(card);
        self.message = Some(Message::note("Saved"));
        Ok(true)
    }

    /// Replaces the text with the file's new `contents`, in a step that can be undone.
    fn reload(&mut self, contents: Vec<u8>) -> Result<(), Failure> {
        self.document.replace_file(TextFile::decode(&contents)?, self.cursor);
        (self.storage.contents, self.storage.saved_revision) =
            (Some(contents), self.document.revision());
        self.jump_to(self.cursor);
        self.message = Some(Message::note(
            "Loaded the file, which was changed outside the editor. Ctrl-Z undoes that.",
        ));
        Ok(())
    }

    /// Updates the recovery file, and looks for a change made outside. `save` reports any failure.
    pub(super) fn synchronize_with_card(&mut self, card: &SdCard) {
        let revision = self.document.revision();
        if !self.is_modified() {
            self.storage.remove_recovery_file(card);
        } else if self.storage.recovery_revision.replace(revision) != Some(revision) {
            let _ = card.replace(&self.storage.recovery_name(), &self.document.file().encode());
        }
        let stamp = read_stamp(card, &self.storage.name);
        if std::mem::replace(&mut self.storage.stamp, stamp) != stamp
            && let Ok(contents) = read_file(card, &self.storage.name)
            && Some(&contents) != self.storage.contents.as_ref()
            && (self.is_modified() || self.reload(contents).is_err())
        {
            self.message = Some(Message::note(
                "The file was changed outside the editor. Saving will ask what to do.",
            ));
        }
    }

    pub(super) fn preserve_unsaved_text(&self, stopped: &mut StoppedProgram) {
        if self.is_modified() {
            preserve_text(stopped, &self.storage.name, &self.document.file().encode());
        }
    }

    /// Offers the text of a recovery file, if there is one. Returns false if the user cancels.
    pub(super) fn offer_recovery(&mut self, screen: &mut FullScreen) -> Result<bool, Exit> {
        let contents = read_file(screen.stopped.card(), &self.storage.recovery_name()).ok();
        let Some(file) = contents.and_then(|contents| TextFile::decode(&contents).ok()) else {
            return Ok(true);
        };
        if file.lines != self.document.file().lines {
            self.draw(screen);
            let question =
                "Changes to this file were not saved. R=Restore them  D=Discard them  ESC=Leave";
            match screen.ask_letter(question, "RD")? {
                Some('R') => self.document.replace_file(file, self.cursor),
                Some(_) => {}
                None => return Ok(false),
            }
            self.jump_to(self.cursor);
        }
        self.storage.recovery_revision = Some(self.document.revision());
        Ok(true)
    }

    pub(super) fn insert_file(&mut self, screen: &mut FullScreen) -> Result<(), Failure> {
        let Some(name) = screen.ask_name("Insert file: ", b"")? else { return Ok(()) };
        let card = screen.stopped.card();
        let name = if card.find_entry(&name).is_some() {
            name
        } else {
            with_default_extension(&name, "bas")
        };
        Ok(self.insert_text(&TextFile::decode(&read_file(card, &name)?)?.to_plain_text())?)
    }

    pub(super) fn write_backup(&mut self, screen: &mut FullScreen) -> Result<(), Failure> {
        self.write_copy(screen, "Write a copy to: ", &self.document.file().encode())
    }

    pub(super) fn write_clipboard(&mut self, screen: &mut FullScreen) -> Result<(), Failure> {
        if self.memory.clipboard.is_empty() {
            return Err("The clipboard is empty: F4 selects text, and F5 copies it"
                .to_owned()
                .into());
        }
        let lines: Vec<_> = self.memory.clipboard.split(|&byte| byte == b'\n').collect();
        self.write_copy(screen, "Write the clipboard to: ", &lines.join(&b"\r\n"[..]))
    }

    fn write_copy(
        &mut self,
        screen: &mut FullScreen,
        label: &str,
        contents: &[u8],
    ) -> Result<(), Failure> {
        let Some(name) = screen.ask_name(label, b"")? else { return Ok(()) };
        let name = with_default_extension(&name, "bas");
        if screen.confirm_writing(&name)? {
            screen.stopped.card().replace(&name, contents)?;
            self.message = Some(Message::note([b"Wrote ", &name[..]].concat()));
        }
        Ok(())
    }
}
