//! EDIT: the full-screen editor.
//!
//! A key changes only the lines that it touches, and a frame styles only the lines on the screen,
//! so neither depends on the length of the file. The checker and the recovery file, which do, wait
//! for a pause in typing.

mod document;
mod editing;
mod findings;
mod help;
mod layout;
mod movement;
mod search;
mod storage;
#[cfg(test)]
mod tests;
mod text_file;
mod view;

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::with_default_extension;
use mmbasic_syntax::Location;

use super::frontend::Failure;
use super::full_screen::{FullScreen, Message};
use super::get_preferences;
use super::input::{Event, Exit, key};
use super::styled::colour;
use crate::prompt::{split_quoted, split_word};
use document::{Document, Position};
use findings::Findings;
use layout::Layout;
use storage::Storage;
pub use storage::{RECOVERY_SUFFIX, preserve_text};
pub use text_file::{MAX_FILE_BYTES, TextFile, describe_size_limit, read_file};

/// The pause in typing after which the text is checked.
const CHECK_DELAY: Time = Time::from_millis(400);
/// Keys wait while the checker runs, so a longer file needs a longer pause.
const CHECK_DELAY_PER_LINE: Time = Time::from_micros(100);
/// Long enough for the first frame to be shown before a large file is checked.
const FIRST_CHECK_DELAY: Time = Time::from_millis(40);
/// The pause after which the recovery file is written, and the period of looking at the card.
const STORAGE_DELAY: Time = Time::from_millis(1000);
/// How often Esc has to be pressed to discard changes, as on a board.
const DISCARD_PRESS_COUNT: usize = 3;

/// What the editor keeps from one file to the next.
#[derive(Default)]
pub struct EditorMemory {
    clipboard: Vec<u8>,
    needle: Vec<u8>,
    /// The syntax line that F11 inserts.
    help_text: Vec<u8>,
    /// The last cursor position in each file, by its name in upper case.
    positions: HashMap<Vec<u8>, Position>,
}

pub struct EditRequest {
    /// In the form `A:/directory/name`. The file need not exist.
    pub name: Vec<u8>,
    /// The program as part of which an include is checked.
    pub main_file: Option<PathBuf>,
    /// An error in this file to start at, and its message.
    pub error: Option<(Location, String)>,
    /// Whether another editor opened this one for an include.
    pub is_nested: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EditorExit {
    Close,
    /// F6: the file does not become the current program.
    KeepCurrentProgram,
    Run,
}

struct Editor<'a> {
    request: EditRequest,
    memory: &'a mut EditorMemory,
    document: Document,
    storage: Storage,
    findings: Findings,
    tab_width: usize,
    is_coloured: bool,
    cursor: Position,
    /// The other end of the selection, in select mode.
    anchor: Option<Position>,
    /// The column that vertical movement aims for.
    goal_column: Option<usize>,
    /// The first line and column on the screen.
    top: usize,
    left: usize,
    is_overwriting: bool,
    message: Option<Message>,
    previous_event: Event,
    /// How many times in succession the current event has come, itself included.
    repeat_count: usize,
}

pub fn edit_file(
    screen: &mut FullScreen,
    memory: &mut EditorMemory,
    request: EditRequest,
) -> Result<EditorExit, Failure> {
    let (storage, file) = Storage::open(screen.stopped.card(), &request.name)?;
    let preferences = get_preferences(screen.stopped);
    let memory_key = request.name.to_ascii_uppercase();
    let mut editor = Editor {
        cursor: memory.positions.get(&memory_key).copied().unwrap_or_default(),
        request,
        memory,
        document: Document::new(file),
        storage,
        findings: Findings::default(),
        tab_width: preferences.tab_width,
        is_coloured: preferences.colours_code,
        anchor: None,
        goal_column: None,
        top: 0,
        left: 0,
        is_overwriting: false,
        message: None,
        previous_event: Event::Timeout,
        repeat_count: 0,
    };
    let result = editor.run(screen);
    if result.is_err() {
        editor.preserve_unsaved_text(screen.stopped);
    }
    editor.memory.positions.insert(memory_key, editor.cursor);
    Ok(result?)
}

impl Editor<'_> {
    fn run(&mut self, screen: &mut FullScreen) -> Result<EditorExit, Exit> {
        if let Some((location, message)) = self.request.error.take() {
            self.cursor = self.locate(&location).start;
            self.message = Some(Message::new(message, colour::RED));
        }
        self.jump_to(self.cursor);
        if !self.offer_recovery(screen)? {
            return Ok(EditorExit::KeepCurrentProgram);
        }
        let mut check_time = screen.stopped.now() + FIRST_CHECK_DELAY;
        let mut storage_time = check_time + STORAGE_DELAY;
        loop {
            let is_pasting = screen.stopped.has_key();
            if !is_pasting {
                self.draw(screen);
            }
            let event = screen.read_event(check_time.min(storage_time))?;
            let now = screen.stopped.now();
            if event == Event::Timeout {
                if now >= storage_time {
                    storage_time = now + STORAGE_DELAY;
                    self.synchronize_with_card(screen.stopped.card());
                }
                // The check is repeated because the file may be reloaded. It is free otherwise.
                if now >= check_time {
                    check_time = storage_time;
                    self.check_text(screen.stopped.card());
                }
                continue;
            }
            self.begin_event(event, is_pasting);
            match self.handle_event(screen, event) {
                Ok(Some(exit)) => return Ok(exit),
                Ok(None) => {}
                Err(failure) => self.message = Some(Message::from_failure(failure)?),
            }
            let now = screen.stopped.now();
            check_time =
                now + CHECK_DELAY + CHECK_DELAY_PER_LINE * self.document.line_count() as i64;
            storage_time = now + STORAGE_DELAY;
        }
    }

    /// Starts a new undo step, unless `event` continues a word or a paste.
    fn begin_event(&mut self, event: Event, is_pasting: bool) {
        let is_text =
            |event| matches!(event, Event::Character(_) | Event::Key(key::ENTER | key::TAB));
        let is_in_word = matches!(event, Event::Character(character) if character != ' ');
        if !(is_text(self.previous_event) && is_text(event) && (is_in_word || is_pasting)) {
            self.document.close_step();
        }
        self.repeat_count = if event == self.previous_event { self.repeat_count + 1 } else { 1 };
        (self.previous_event, self.message) = (event, None);
    }

    fn handle_event(
        &mut self,
        screen: &mut FullScreen,
        event: Event,
    ) -> Result<Option<EditorExit>, Failure> {
        if self.handle_movement(screen, event) || self.handle_editing(event)? {
            return Ok(None);
        }
        // A dialog appears over the current text, which has not been drawn if keys were waiting.
        self.draw(screen);
        let Event::Key(code) = event else { return Ok(None) };
        match code {
            key::ESCAPE => return Ok(self.request_discard(screen)),
            key::F1 => return Ok(self.save(screen)?.then_some(EditorExit::Close)),
            key::F2 => return Ok(self.save(screen)?.then_some(EditorExit::Run)),
            key::F6 => return Ok(self.save(screen)?.then_some(EditorExit::KeepCurrentProgram)),
            key::F9 => return self.edit_include(screen),
            key::CTRL_O => drop(self.save(screen)?),
            key::CTRL_W => self.write_backup(screen)?,
            key::F7 => self.insert_file(screen)?,
            key::F8 | key::CTRL_B => self.write_clipboard(screen)?,
            key::F3 | key::CTRL_F => self.find(screen)?,
            key::CTRL_R => self.replace_matches(screen)?,
            key::CTRL_G => self.go_to_line(screen)?,
            key::F10 => self.go_to_next_finding(screen.stopped.card()),
            key::F12 => self.show_help(screen)?,
            _ => {}
        }
        Ok(None)
    }

    fn request_discard(&mut self, screen: &mut FullScreen) -> Option<EditorExit> {
        let remaining_count = DISCARD_PRESS_COUNT.saturating_sub(self.repeat_count);
        if self.is_modified() && remaining_count > 0 {
            let times = if remaining_count == 1 { "once" } else { "twice" };
            let text =
                format!("The text has changed. F1 saves it, and ESC {times} more discards it.");
            self.message = Some(Message::note(text));
            return None;
        }
        self.storage.remove_recovery_file(screen.stopped.card());
        Some(EditorExit::Close)
    }

    /// Opens the file of the `#INCLUDE` on the cursor's line in a second editor.
    fn edit_include(&mut self, screen: &mut FullScreen) -> Result<Option<EditorExit>, Failure> {
        let directive = self.document.line(self.cursor.line).trim_ascii().strip_prefix(b"#");
        let (word, rest) = split_word(directive.unwrap_or_default());
        let (b"INCLUDE", (Some(name), _), false) =
            (&word[..], split_quoted(rest), self.request.is_nested)
        else {
            return Err("F9 opens the file of an #INCLUDE line in a main program"
                .to_owned()
                .into());
        };
        let card = screen.stopped.card();
        let is_absolute = matches!(name, [b'/' | b'\\', ..] | [_, b':', ..]);
        let directory: &[u8] = if is_absolute { b"" } else { self.storage.directory() };
        let request = EditRequest {
            name: card.to_absolute(&[directory, &with_default_extension(name, "inc")].concat()),
            main_file: card.resolve_path(&self.request.name).ok(),
            error: None,
            is_nested: true,
        };
        let exit = edit_file(screen, self.memory, request)?;
        self.findings.invalidate();
        self.draw(screen);
        Ok((exit == EditorExit::Run && self.save(screen)?).then_some(exit))
    }

    fn layout(&self) -> Layout {
        Layout { tab_width: self.tab_width, is_utf8: self.document.file().is_utf8 }
    }

    fn selection(&self) -> Option<Range<Position>> {
        self.anchor.map(|anchor| anchor.min(self.cursor)..anchor.max(self.cursor))
    }

    /// Returns the text that `location` marks. If the loader has rewritten its line, that is the
    /// whole line without its indentation.
    fn locate(&self, location: &Location) -> Range<Position> {
        let index = (location.line as usize).clamp(1, self.document.line_count()) - 1;
        let (line, span) =
            (self.document.line(index), location.span.start as usize..location.span.end as usize);
        let is_exact = !span.is_empty()
            && line.get(..span.end).is_some_and(|head| location.text.starts_with(head));
        let span =
            if is_exact { span } else { line.len() - line.trim_ascii_start().len()..line.len() };
        Position::new(index, span.start)..Position::new(index, span.end)
    }
}
