//! Power-on, and the commands that only the on-screen prompt has.

use std::path::Path;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::with_default_extension;
use mmbasic_cmm2::video::Video;
use mmbasic_interp::StoppedProgram;

use super::console::{self, measure_console};
use super::editor::{self, EditRequest, EditorExit, RECOVERY_SUFFIX};
use super::file_manager::{self, format_entry};
use super::frontend::{Failure, ScreenFrontend, find_card_name};
use super::full_screen::FullScreen;
use super::input::{Event, key, read_key};
use super::listing::Listing;
use super::styled::{colour, style_text};
use super::{Start, has_extension};
use crate::prompt::{Frontend, PromptState, Transition, split_quoted, split_word};
use crate::text::format_count;

const AUTORUN_NAME: &[u8] = b"AUTORUN.BAS";

type ScreenResult = Result<Option<Transition>, Failure>;

impl ScreenFrontend {
    /// Shows the banner, and returns what `start` asks the prompt to do first.
    pub fn power_on(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        start: Start,
    ) -> Option<Transition> {
        let result = match start {
            Start::Program { name, command_line } => {
                let result = self.request_run(stopped, state, &name, &command_line);
                let card = &mut stopped.machine_mut().card;
                let directory =
                    state.current_file.as_ref().and_then(|path| card.find_name(path.parent()?));
                directory.map_or(Ok(()), |directory| Ok(card.change_dir(&directory)?)).and(result)
            }
            Start::Prompt if stopped.card().find_entry(AUTORUN_NAME).is_some() => {
                self.request_run(stopped, state, AUTORUN_NAME, b"")
            }
            Start::Prompt => {
                print_banner(stopped);
                Ok(None)
            }
            Start::Select(path) => {
                state.current_file = Some(path);
                Ok(None)
            }
            Start::FileManager => {
                print_banner(stopped);
                self.open_file_manager(stopped, state)
            }
        };
        self.record_exit(result).unwrap_or_else(|message| {
            self.print_error(stopped, &message);
            None
        })
    }

    /// Returns `None` if `line` is not one of this prompt's own commands.
    pub fn execute_screen_command(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        line: &[u8],
    ) -> Option<ScreenResult> {
        if let Some(rest) = line.trim_ascii().strip_prefix(b"*").map(<[u8]>::trim_ascii) {
            let (name, command_line) = match split_quoted(rest) {
                (Some(name), command_line) => (name, command_line),
                (None, _) => rest.split_at(rest.iter().take_while(|&&byte| byte != b' ').count()),
            };
            return Some(self.request_run(stopped, state, name, command_line.trim_ascii()));
        }
        let (word, rest) = split_word(line);
        let (second_word, rest) = split_word(rest);
        // Any other argument is an expression, which the interpreter's own command evaluates.
        let (argument, []) = split_quoted(rest) else { return None };
        let mut list = |is_paged| {
            let path = match argument {
                Some(name) => self.find_program(stopped, name)?,
                None => state.require_current_file()?,
            };
            list_file(stopped, &path, is_paged).map(|()| None)
        };
        Some(match (&word[..], &second_word[..], argument) {
            (b"LIST", b"ALL", _) => list(false),
            (b"LIST", b"FILE", _) => list(true),
            (b"FILES", b"", None) => self.open_file_manager(stopped, state),
            (b"LIST", b"FILES", _) | (b"LS" | b"FILES", b"", _) => {
                list_directory(stopped, argument.unwrap_or(b"*")).map(|()| None)
            }
            (b"AUTOSAVE", b"" | b"N", Some(name)) => receive_file(stopped, state, name),
            _ => return None,
        })
    }

    /// Requests a run of the program `name`, or of the current one if `name` is empty.
    fn request_run(
        &self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        name: &[u8],
        command_line: &[u8],
    ) -> ScreenResult {
        state.current_file = Some(match name {
            [] => state.require_current_file()?,
            _ => self.find_program(stopped, name)?,
        });
        Ok(Some(Transition::Run { command_line: command_line.to_vec() }))
    }

    pub fn open_editor(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        name: Option<&[u8]>,
    ) -> ScreenResult {
        let error_file = state
            .error_location
            .as_ref()
            .and_then(|location| stopped.card().find_name(&location.path));
        let name = match (name.filter(|name| !name.is_empty()), error_file) {
            (Some(name), _) => with_default_extension(name, "bas"),
            (None, Some(name)) => name,
            (None, None) => find_card_name(stopped, &state.require_current_file()?)?,
        };
        let runs = FullScreen::show(stopped, |screen| self.edit_in(screen, state, &name))?;
        self.request_run_if(runs, stopped, state)
    }

    /// Edits the file `name`. Returns whether the user asked to run the current program.
    pub fn edit_in(
        &mut self,
        screen: &mut FullScreen,
        state: &mut PromptState,
        name: &[u8],
    ) -> Result<bool, Failure> {
        let card = screen.stopped.card();
        let card_name = card.resolve_path(name).ok().and_then(|path| card.find_name(&path));
        let error_location = state
            .error_location
            .take_if(|location| card_name.is_some() && card.find_name(&location.path) == card_name);
        let request = EditRequest {
            name: card_name.unwrap_or_else(|| card.to_absolute(name)),
            main_file: state.current_file.clone(),
            error: error_location.map(|location| (location, self.error_message.clone())),
            is_nested: false,
        };
        let exit = editor::edit_file(screen, &mut self.editor_memory, request)?;
        if exit != EditorExit::KeepCurrentProgram {
            select_program(screen.stopped, state, name);
        }
        Ok(exit == EditorExit::Run)
    }

    fn open_file_manager(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
    ) -> ScreenResult {
        let runs = FullScreen::show(stopped, |screen| file_manager::browse(screen, self, state))?;
        self.request_run_if(runs, stopped, state)
    }

    /// If `runs`, requests a run of the current program on a clear screen, as a board gives it.
    fn request_run_if(
        &self,
        runs: bool,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
    ) -> ScreenResult {
        if !runs {
            return Ok(None);
        }
        let video = &mut stopped.machine_mut().video;
        video.reset();
        console::clear_screen(video);
        self.request_run(stopped, state, b"", b"")
    }
}

/// Makes the file `name` the current program, if it exists and is a program.
pub fn select_program(stopped: &StoppedProgram, state: &mut PromptState, name: &[u8]) {
    if has_extension(name, &["bas"])
        && let Ok(path) = stopped.card().resolve_path(name)
        && state.current_file.as_ref() != Some(&path)
    {
        *state = PromptState { current_file: Some(path), error_location: None };
    }
}

fn print_banner(stopped: &mut StoppedProgram) {
    draw_logo(&mut stopped.machine_mut().video);
    let title = format!("mmbasic {}: MMBasic for the Colour Maximite 2", env!("CARGO_PKG_VERSION"));
    let keys = "F1 files   F2 run   F3 list   F4 edit   EDIT \"name\" new program   HELP   QUIT";
    for (text, colour) in [(&title[..], None), (keys, Some(colour::GREY))] {
        let video = &mut stopped.machine_mut().video;
        let margin = measure_console(video).0.saturating_sub(text.len()) / 2;
        console::print_line(
            stopped,
            &style_text(format!("{:margin$}{text}", "").as_bytes(), colour),
        );
    }
    console::print_line(stopped, &[]);
    let recovered = stopped.card().list_entries(&[b"*", RECOVERY_SUFFIX].concat());
    for entry in recovered.unwrap_or_default() {
        let name = entry.name.strip_suffix(RECOVERY_SUFFIX).unwrap_or(&entry.name);
        let text = [b"Some text was not saved. EDIT \"", name, b"\" brings it back."].concat();
        console::print_line(stopped, &style_text(&text, Some(colour::YELLOW)));
    }
}

/// Draws the project's name in colours, and moves the console below it.
fn draw_logo(video: &mut Video) {
    use colour::*;
    const NAME: &[u8; 7] = b"mmbasic";
    let (console_font, Ok(Some(font))) = (video.font(), video.typeface(1, 6)) else { return };
    video.set_font(font);
    let (width, height) = video.font_size();
    let left = (video.mode().width - width * NAME.len() as i32) / 2;
    let colours = [RED, BROWN, YELLOW, GREEN, CYAN, BLUE, MAGENTA];
    for ((index, letter), colour) in (0..).zip(NAME).zip(colours) {
        console::draw_text(video, (left + index * width, 0), &[*letter], [colour, BLACK]);
    }
    video.set_font(console_font);
    console::move_cursor(video, (0, height));
}

pub fn list_file(stopped: &mut StoppedProgram, path: &Path, is_paged: bool) -> Result<(), Failure> {
    let name = find_card_name(stopped, path)?;
    let listing = Listing::read(stopped, &name)?;
    let lines = (0..listing.line_count()).map(|index| listing.style_line(index));
    if is_paged {
        return Ok(console::print_paged(stopped, lines)?);
    }
    lines.for_each(|line| console::print_line(stopped, &line));
    Ok(())
}

fn list_directory(stopped: &mut StoppedProgram, pattern: &[u8]) -> Result<(), Failure> {
    let mut entries = stopped.card().list_entries(pattern)?;
    entries.sort_by_key(|entry| !entry.is_dir);
    let directory_count = entries.partition_point(|entry| entry.is_dir);
    let summary = format!(
        "{directory_count} {}, {}",
        if directory_count == 1 { "directory" } else { "directories" },
        format_count(entries.len() - directory_count, "file")
    );
    let lines = [style_text(&stopped.card().current_dir(), None)]
        .into_iter()
        .chain(entries.iter().map(format_entry))
        .chain([style_text(summary.as_bytes(), None)]);
    Ok(console::print_paged(stopped, lines)?)
}

/// AUTOSAVE: writes what is typed or pasted to the file `name`.
fn receive_file(
    stopped: &mut StoppedProgram,
    state: &mut PromptState,
    name: &[u8],
) -> ScreenResult {
    if name.is_empty() {
        return Err("AUTOSAVE needs a file name".to_owned().into());
    }
    let name = with_default_extension(name, "bas");
    let effect = if stopped.card().find_entry(&name).is_some() { "replaces" } else { "saves" };
    let note = format!(
        "Type or paste the text. F1 or Ctrl-Z {effect} {}, F2 also runs it, and Ctrl-C cancels.",
        String::from_utf8_lossy(&name)
    );
    console::print_note(stopped, note.as_bytes());
    let mut text = Vec::new();
    let last_key = loop {
        stopped.machine_mut().video.show_input_cursor(true);
        let event = read_key(stopped, Time::NEVER);
        let video = &mut stopped.machine_mut().video;
        video.show_input_cursor(false);
        let length = text.len();
        match event {
            Ok(Event::Character(character)) => text.extend(character.to_string().bytes()),
            Ok(Event::Key(key::TAB)) => text.push(b'\t'),
            Ok(Event::Key(key::ENTER)) => text.extend(b"\r\n"),
            Ok(Event::Key(key::BACKSPACE)) if text.pop_if(|last| *last != b'\n').is_some() => {
                video.print(b"\x08 \x08");
                continue;
            }
            Ok(Event::Key(key::CTRL_C)) => return Ok(None),
            Ok(Event::Key(code @ (key::F1 | key::F2 | key::CTRL_Z))) => break code,
            Ok(_) => {}
            Err(exit) => {
                if !text.is_empty() {
                    editor::preserve_text(stopped, &name, &text);
                }
                return Err(exit.into());
            }
        }
        video.print(&text[length..]);
        if text.len() > editor::MAX_FILE_BYTES {
            return Err(editor::describe_size_limit().into());
        }
    };
    stopped.card().replace(&name, &text)?;
    select_program(stopped, state, &name);
    console::end_line(stopped);
    let runs = last_key == key::F2 && has_extension(&name, &["bas"]);
    Ok(runs.then(|| Transition::Run { command_line: Vec::new() }))
}
