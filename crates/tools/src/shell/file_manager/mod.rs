//! FILES: the file manager.

mod media;

use std::cmp::Reverse;
use std::time::SystemTime;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::Entry;

use super::commands::select_program;
use super::field::Field;
use super::frontend::{Failure, ScreenFrontend};
use super::full_screen::{BODY_ROW_COUNT, Cell, FullScreen, Message, shorten_name};
use super::input::{Event, MouseAction, key};
use super::listing::Listing;
use super::styled::{StyledLine, colour, style_text};
use super::viewer::{Viewer, scroll_to_row, to_row_offset};
use super::{format_timestamp, has_extension, split_extension};
use crate::prompt::PromptState;

const KEYS: &str = "ESC=Exit  Enter=Open  F2=Run  F3=List  F4=Edit  F5=MkDir  ^C=Copy  ^F=Find  ^K=Del  ^R=Ren  ^S=Sort";
const PARENT_NAME: &[u8] = b"..";
/// The columns that the list moves sideways for one key.
const SIDEWAYS_STEP: usize = 20;

#[derive(Clone, Copy, Debug, Default)]
enum SortOrder {
    #[default]
    Name,
    Size,
    Type,
    Date,
}

#[derive(Default)]
struct FileManager {
    /// The parent, unless this is the root, then the directories, then the files.
    entries: Vec<Entry>,
    selected_index: usize,
    top: usize,
    order: SortOrder,
    message: Option<Message>,
    /// The sound file that was started last.
    playing_name: Option<Vec<u8>>,
}

/// Runs the file manager in the card's current directory, which it changes. Returns whether the
/// user asked to run the current program.
pub fn browse(
    screen: &mut FullScreen,
    frontend: &mut ScreenFrontend,
    state: &mut PromptState,
) -> Result<bool, Failure> {
    let mut manager = FileManager::default();
    let current_name =
        state.current_file.as_ref().and_then(|path| screen.stopped.card().find_name(path));
    manager.reload(screen, get_last_component(&current_name.unwrap_or_default()))?;
    loop {
        manager.draw(screen);
        let event = screen.read_event(Time::NEVER)?;
        manager.message = None;
        if event == Event::Key(key::ESCAPE) {
            return Ok(false);
        }
        match manager.handle_event(screen, frontend, state, event) {
            Ok(true) => return Ok(true),
            Ok(false) => {}
            Err(failure) => manager.message = Some(Message::from_failure(failure)?),
        }
    }
}

/// Returns the row of `entry`: its time in UTC, its size and its name.
pub fn format_entry(entry: &Entry) -> StyledLine {
    let seconds =
        entry.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let mut time = format_timestamp(seconds as i64);
    time.replace_range("hh:mm".len().."hh:mm:ss".len(), "");
    let (details, colour) = match entry.is_dir {
        true => (format!("{:27}  ", "<DIR>"), Some(colour::CYAN)),
        false => {
            let colour = has_extension(&entry.name, &["bas"]).then_some(colour::YELLOW);
            (format!("{time} {:10}  ", entry.size), colour)
        }
    };
    style_text(&[details.as_bytes(), &entry.name].concat(), colour)
}

fn get_last_component(name: &[u8]) -> &[u8] {
    name.rsplit(|&byte| byte == b'/').next().unwrap_or(name)
}

impl FileManager {
    /// Reads the current directory, and selects `name` if it is there.
    fn reload(&mut self, screen: &FullScreen, name: &[u8]) -> Result<(), Failure> {
        let card = screen.stopped.card();
        let entries = card.list_entries(b"*");
        self.entries = entries.as_ref().cloned().unwrap_or_default();
        match self.order {
            SortOrder::Name => {}
            SortOrder::Size => self.entries.sort_by_key(|entry| entry.size),
            SortOrder::Type => {
                self.entries.sort_by_cached_key(|entry| {
                    split_extension(&entry.name).1.to_ascii_uppercase()
                });
            }
            SortOrder::Date => self.entries.sort_by_key(|entry| Reverse(entry.modified)),
        }
        self.entries.sort_by_key(|entry| !entry.is_dir);
        if !card.current_dir().ends_with(b"/") {
            let modified = SystemTime::UNIX_EPOCH;
            self.entries
                .insert(0, Entry { name: PARENT_NAME.into(), is_dir: true, size: 0, modified });
        }
        let index = self.entries.iter().position(|entry| entry.name.eq_ignore_ascii_case(name));
        self.select(index.unwrap_or(self.selected_index));
        Ok(entries.map(drop)?)
    }

    fn select(&mut self, index: usize) {
        self.selected_index = index.min(self.entries.len().saturating_sub(1));
    }

    fn draw(&mut self, screen: &mut FullScreen) {
        self.top = scroll_to_row(self.top, self.selected_index, self.entries.len());
        for row in 0..BODY_ROW_COUNT {
            let line = self.entries.get(self.top + row).map(format_entry).unwrap_or_default();
            let cells = screen.set_row(row, line.iter().map(|cell| Cell::new(cell.0, cell.1)));
            if self.top + row == self.selected_index && !line.is_empty() {
                cells.iter_mut().for_each(|cell| cell.background = colour::DARK_BLUE);
            }
        }
        let mut path = screen.stopped.card().current_dir();
        if let Some(entry) = self.entries.get(self.selected_index) {
            path.extend((!path.ends_with(b"/")).then_some(b'/'));
            path.extend(&entry.name);
        }
        let (number, count) = (self.entries.len().min(self.selected_index + 1), self.entries.len());
        screen.set_status(
            &shorten_name(&path, 70),
            &format!("{number}/{count} | Sort: {:?}", self.order),
        );
        let empty_note =
            self.entries.is_empty().then(|| Message::note("The card is empty. ESC=Exit  F5=MkDir"));
        screen.set_message(
            &self.message.clone().or(empty_note).unwrap_or_else(|| Message::keys(KEYS)),
        );
    }

    /// Returns whether the user asked to run the current program.
    fn handle_event(
        &mut self,
        screen: &mut FullScreen,
        frontend: &mut ScreenFrontend,
        state: &mut PromptState,
        event: Event,
    ) -> Result<bool, Failure> {
        match event {
            _ if let Some(offset) = to_row_offset(event) => {
                self.select(self.selected_index.saturating_add_signed(offset));
            }
            Event::Key(key::HOME) => self.select(0),
            Event::Key(key::END) => self.select(usize::MAX),
            Event::Key(key::BACKSPACE) => self.enter_directory(screen, PARENT_NAME)?,
            Event::Key(key::CTRL_F) => self.find_name(screen)?,
            Event::Key(key::CTRL_S) => self.change_order(screen)?,
            Event::Key(key::F5) => {
                if let Some(name) = screen.ask_name("New directory: ", b"")? {
                    screen.stopped.card().create_dir(&name)?;
                    self.reload(screen, &name)?;
                }
            }
            Event::Mouse(action @ (MouseAction::Click | MouseAction::DoubleClick), position) => {
                let row = FullScreen::locate_cell(position).1;
                if row < BODY_ROW_COUNT && self.top + row < self.entries.len() {
                    let was_selected = self.selected_index == self.top + row;
                    self.select(self.top + row);
                    if action == MouseAction::DoubleClick && was_selected {
                        return self.apply_key(screen, frontend, state, key::ENTER);
                    }
                }
            }
            Event::Key(code) => return self.apply_key(screen, frontend, state, code),
            Event::Character(letter) => {
                let starts_with_letter =
                    |name: &[u8]| name[..1].eq_ignore_ascii_case(&[letter as u8]);
                self.select_match(self.selected_index + 1, true, starts_with_letter);
            }
            Event::Mouse(..) | Event::Timeout => {}
        }
        Ok(false)
    }

    /// Applies the key `code` to the selected entry. Returns whether to run the current program.
    fn apply_key(
        &mut self,
        screen: &mut FullScreen,
        frontend: &mut ScreenFrontend,
        state: &mut PromptState,
        code: u8,
    ) -> Result<bool, Failure> {
        let Some(Entry { name, is_dir, .. }) = self.entries.get(self.selected_index).cloned()
        else {
            return Ok(false);
        };
        match code {
            key::ENTER if is_dir => self.enter_directory(screen, &name)?,
            _ if name == PARENT_NAME => {}
            key::CTRL_K | key::DELETE => {
                if screen.confirm("Delete", &name)? {
                    screen.stopped.card().remove(&name).map_err(|error| match is_dir {
                        true => format!("{error}: only an empty directory can be deleted"),
                        false => error.to_string(),
                    })?;
                    self.reload(screen, b"")?;
                }
            }
            key::CTRL_R => {
                if let Some(new_name) = screen.ask_name("Rename to: ", &name)? {
                    let new_name = resolve_destination(screen, &name, new_name);
                    let is_other_entry = !new_name.eq_ignore_ascii_case(&name);
                    if is_other_entry && screen.stopped.card().find_entry(&new_name).is_some() {
                        return Err(format!(
                            "{} already exists",
                            String::from_utf8_lossy(&new_name)
                        )
                        .into());
                    }
                    screen.stopped.card().rename(&name, &new_name)?;
                    self.reload(screen, &new_name)?;
                }
            }
            _ if is_dir => {}
            key::CTRL_C => {
                let Some(new_name) = screen.ask_name("Copy to: ", b"")? else { return Ok(false) };
                let new_name = resolve_destination(screen, &name, new_name);
                if screen.confirm_writing(&new_name)? {
                    screen.stopped.card().copy(&name, &new_name)?;
                    self.reload(screen, &new_name)?;
                }
            }
            key::ENTER | key::F2 if has_extension(&name, &["bas"]) => {
                // The file may have gone since the directory was read.
                screen.stopped.card().resolve_path(&name)?;
                select_program(screen.stopped, state, &name);
                return Ok(true);
            }
            key::F2 => return Err("Only a .bas file can be run".to_owned().into()),
            key::ENTER if media::is_image(&name) => media::show_image(screen, &name)?,
            key::ENTER if media::is_sound(&name) => {
                self.message =
                    Some(media::toggle_sound(screen.stopped, &name, &mut self.playing_name)?);
            }
            key::ENTER | key::F3 => view_text(screen, &name)?,
            key::F4 => {
                let runs = frontend.edit_in(screen, state, &name)?;
                self.reload(screen, &name)?;
                return Ok(runs);
            }
            _ => {}
        }
        Ok(false)
    }

    fn enter_directory(&mut self, screen: &mut FullScreen, name: &[u8]) -> Result<(), Failure> {
        let card = &mut screen.stopped.machine_mut().card;
        let previous_directory = card.current_dir();
        card.change_dir(name)?;
        self.selected_index = 0;
        let is_parent = name == PARENT_NAME;
        self.reload(screen, if is_parent { get_last_component(&previous_directory) } else { b"" })
    }

    fn change_order(&mut self, screen: &FullScreen) -> Result<(), Failure> {
        self.order = match self.order {
            SortOrder::Name => SortOrder::Size,
            SortOrder::Size => SortOrder::Type,
            SortOrder::Type => SortOrder::Date,
            SortOrder::Date => SortOrder::Name,
        };
        let selected = self.entries.get(self.selected_index).map(|entry| entry.name.clone());
        self.reload(screen, &selected.unwrap_or_default())
    }

    /// Selects the first entry from `start` on whose name satisfies `predicate`, wrapping around.
    fn select_match(&mut self, start: usize, is_forward: bool, predicate: impl Fn(&[u8]) -> bool) {
        let count = self.entries.len();
        let mut indexes = (0..count)
            .map(|step| if is_forward { start + step } else { start + count - step } % count);
        if let Some(index) = indexes.find(|&index| predicate(&self.entries[index].name)) {
            self.select(index);
        }
    }

    fn find_name(&mut self, screen: &mut FullScreen) -> Result<(), Failure> {
        let (mut field, original_index) = (Field::default(), self.selected_index);
        loop {
            self.draw(screen);
            screen.set_field("Find: ", &field, "Up/Down=Previous/Next  Enter=Stay  ESC=Cancel");
            let (start, is_forward) = match screen.read_event(Time::NEVER)? {
                Event::Key(key::ENTER) => return Ok(()),
                Event::Key(key::ESCAPE) => {
                    self.select(original_index);
                    return Ok(());
                }
                Event::Key(key::DOWN) => (self.selected_index + 1, true),
                Event::Key(key::UP) => {
                    ((self.selected_index + self.entries.len()).saturating_sub(1), false)
                }
                event => {
                    field.handle_event(event);
                    (0, true)
                }
            };
            self.select_match(start, is_forward, |name| {
                super::find_text(name, field.text()).next().is_some()
            });
        }
    }
}

/// Returns `destination`, followed by `name` if it is another directory.
fn resolve_destination(screen: &FullScreen, name: &[u8], destination: Vec<u8>) -> Vec<u8> {
    let is_directory =
        screen.stopped.card().find_entry(&destination).is_some_and(|entry| entry.is_dir);
    match is_directory && !destination.eq_ignore_ascii_case(name) {
        true => [&destination[..], b"/", name].concat(),
        false => destination,
    }
}

fn view_text(screen: &mut FullScreen, name: &[u8]) -> Result<(), Failure> {
    let (listing, mut viewer) = (Listing::read(screen.stopped, name)?, Viewer::default());
    loop {
        viewer.draw(screen, name, listing.line_count(), |index| listing.style_line(index));
        screen.set_message(&Message::keys("ESC=Back  Arrows, Page Up, Page Down, Home, End=Move"));
        match screen.read_event(Time::NEVER)? {
            Event::Key(key::ESCAPE | key::ENTER | key::F3) => return Ok(()),
            Event::Key(key::HOME) => viewer = Viewer::default(),
            Event::Key(key::END) => viewer.scroll_by(isize::MAX),
            Event::Key(key::LEFT) => viewer.left = viewer.left.saturating_sub(SIDEWAYS_STEP),
            Event::Key(key::RIGHT) => viewer.left += SIDEWAYS_STEP,
            Event::Character(' ') => viewer.scroll_by(BODY_ROW_COUNT as isize),
            event => drop(viewer.scroll(event)),
        }
    }
}
