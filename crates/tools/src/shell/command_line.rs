//! Reading a line at the prompt: editing, history, completion and the function keys.

use std::collections::VecDeque;

use mmbasic_interp::StoppedProgram;

use super::console::{self, draw_text, measure_console, move_cursor, reserve_rows};
use super::field::Field;
use super::get_preferences;
use super::input::{Event, Exit, key, read_key};
use super::status_line::StatusLine;
use super::styled::{colour, style_text, to_glyph};
use crate::completion;

const MAX_HISTORY_LINES: usize = 1000;
/// A longer list of completions is cut off.
const MAX_COMPLETION_ROWS: usize = 12;

/// What F1 to F10 type. 130 is the code of the left arrow.
const FUNCTION_KEYS: [&[u8]; 10] = [
    b"FILES\r",
    b"RUN\r",
    b"LIST\r",
    b"EDIT\r",
    b"AUTOSAVE \"\"\x82",
    b"XMODEM RECEIVE \"\"\x82",
    b"XMODEM SEND \"\"\x82",
    b"EDIT \"\"\x82",
    b"LIST \"\"\x82",
    b"RUN \"\"\x82",
];

#[derive(Default)]
pub struct CommandLine {
    history: VecDeque<Vec<u8>>,
    /// The rest of what a function key types.
    queued_events: VecDeque<Event>,
}

/// The line that is being edited, as it is on the screen.
struct LineView<'a> {
    prompt: &'a str,
    status_text: &'a [u8],
    top: i32,
    /// The number of cells that the last `draw` used.
    cell_count: usize,
    status_line: Option<StatusLine>,
}

impl CommandLine {
    /// Returns the line that is typed after `prompt`, or `None` for Ctrl-C. The status line has
    /// `status_text` in its middle.
    pub fn read_line(
        &mut self,
        stopped: &mut StoppedProgram,
        prompt: &str,
        status_text: &[u8],
    ) -> Result<Option<Vec<u8>>, Exit> {
        console::end_line(stopped);
        let top = stopped.machine_mut().video.text_position().1;
        let mut view = LineView { prompt, status_text, top, cell_count: 0, status_line: None };
        let (mut field, mut draft, mut history_index) =
            (Field::default(), Vec::new(), self.history.len());
        loop {
            let event = match self.queued_events.pop_front() {
                Some(event) => event,
                None => {
                    if !stopped.has_key() {
                        view.draw(stopped, &field);
                    }
                    let deadline = StatusLine::find_next_update(stopped);
                    read_key(stopped, deadline).inspect_err(|&exit| {
                        if exit == Exit::HostBreak {
                            view.finish(stopped, &field);
                        }
                    })?
                }
            };
            match event {
                Event::Key(code @ (key::ENTER | key::CTRL_C)) => {
                    view.finish(stopped, &field);
                    return Ok((code == key::ENTER).then(|| self.record_line(field.text())));
                }
                Event::Key(key::ESCAPE) => {
                    (field, history_index) = (Field::default(), self.history.len())
                }
                Event::Key(code @ (key::UP | key::CTRL_E | key::DOWN | key::CTRL_X)) => {
                    if history_index == self.history.len() {
                        draft = field.text().to_vec();
                    }
                    history_index = match code {
                        key::UP | key::CTRL_E => history_index.saturating_sub(1),
                        _ => self.history.len().min(history_index + 1),
                    };
                    field = Field::new(self.history.get(history_index).unwrap_or(&draft));
                }
                // A tab in pasted text is only white space.
                Event::Key(key::TAB) if stopped.has_key() => {
                    field.handle_event(Event::Character(' '))
                }
                Event::Key(key::TAB) => view.complete_word(stopped, &mut field),
                Event::Key(key::SHIFT_F5) => {
                    view.status_line = None;
                    console::clear_screen(&mut stopped.machine_mut().video);
                    view.top = 0;
                }
                Event::Key(code @ (key::F1..=key::F12 | key::SHIFT_F1..=key::SHIFT_F12)) => {
                    // These type a whole command, which would not run after other text.
                    if code <= key::F10 {
                        field = Field::default();
                    }
                    let text = get_function_key_text(stopped, code);
                    self.queued_events.extend(Event::from_codes(&text));
                }
                event => field.handle_event(event),
            }
        }
    }

    fn record_line(&mut self, line: &[u8]) -> Vec<u8> {
        if !line.trim_ascii().is_empty() && self.history.back().is_none_or(|last| last != line) {
            if self.history.len() == MAX_HISTORY_LINES {
                self.history.pop_front();
            }
            self.history.push_back(line.to_vec());
        }
        line.to_vec()
    }
}

/// Returns what the function key with `code` types, without any function key's code.
fn get_function_key_text(stopped: &mut StoppedProgram, code: u8) -> Vec<u8> {
    let number = if code >= key::SHIFT_F1 { code - key::SHIFT_F1 + 13 } else { code - key::F1 + 1 };
    let programmed = get_preferences(stopped).function_keys.get(&number).map(Vec::as_slice);
    let text = FUNCTION_KEYS.get(usize::from(number) - 1).copied().or(programmed);
    text.unwrap_or_default().iter().copied().filter(|&code| code < key::F1).collect()
}

impl LineView<'_> {
    /// Draws the line and the status line, and shows the cursor.
    fn draw(&mut self, stopped: &mut StoppedProgram, field: &Field) {
        let has_status_line = get_preferences(stopped).shows_status_line;
        self.draw_text(stopped, field, if has_status_line { StatusLine::ROW_COUNT } else { 0 });
        self.status_line = has_status_line.then(|| StatusLine::show(stopped, self.status_text));
        let video = &mut stopped.machine_mut().video;
        let (index, (column_count, _)) =
            (self.prompt.len() + field.cursor(), measure_console(video));
        let (width, height) = video.font_size();
        let (column, row) = ((index % column_count) as i32, (index / column_count) as i32);
        move_cursor(video, (column * width, self.top + row * height));
        video.show_input_cursor(true);
    }

    /// Removes the status line, and draws the line with `free_row_count` rows below it.
    fn draw_text(&mut self, stopped: &mut StoppedProgram, field: &Field, free_row_count: usize) {
        let video = &mut stopped.machine_mut().video;
        if let Some(status_line) = self.status_line.take() {
            status_line.hide(video);
        }
        let mut text = self.to_glyphs(field);
        let previous_count = std::mem::replace(&mut self.cell_count, text.len());
        let column_count = measure_console(video).0;
        self.top = reserve_rows(video, self.top, text.len() / column_count + 1 + free_row_count);
        text.resize(text.len().max(previous_count), b' ');
        for (row, text) in (0..).zip(text.chunks(column_count)) {
            let position = (0, self.top + row * video.font_size().1);
            draw_text(video, position, text, [video.foreground, video.background]);
        }
    }

    fn to_glyphs(&self, field: &Field) -> Vec<u8> {
        self.prompt.bytes().chain(field.text().iter().copied().map(to_glyph)).collect()
    }

    /// Leaves the line on the screen as printed text, with the console on the next one.
    fn finish(&mut self, stopped: &mut StoppedProgram, field: &Field) {
        self.draw_text(stopped, field, 0);
        let video = &mut stopped.machine_mut().video;
        video.show_input_cursor(false);
        move_cursor(video, (0, self.top));
        console::print_line(stopped, &style_text(&self.to_glyphs(field), None));
    }

    /// Extends the word before the cursor as far as its completions agree, or else lists them.
    fn complete_word(&mut self, stopped: &mut StoppedProgram, field: &mut Field) {
        let Ok(line) = str::from_utf8(&field.text()[..field.cursor()]) else { return };
        // The name after `*` completes as one in quotes does.
        let line = line.strip_prefix('*').map_or(line.to_owned(), |name| format!("\"{name}"));
        let names = completion::collect_names(stopped);
        let (start, candidates) = completion::complete(&line, &names, |directory| {
            let entries = stopped.card().list_entries(format!("{directory}*").as_bytes());
            let names = entries.unwrap_or_default().into_iter().filter_map(|entry| {
                Some(String::from_utf8(entry.name).ok()? + if entry.is_dir { "/" } else { "" })
            });
            names.collect()
        });
        let Some(first) = candidates.first() else { return };
        let count_shared = |other: &String| {
            first.bytes().zip(other.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
        };
        let shared_length = candidates.iter().map(count_shared).min().unwrap_or(0);
        if candidates.len() == 1 || start + shared_length > line.len() {
            return field.replace_before_cursor(start, &first.as_bytes()[..shared_length]);
        }
        self.finish(stopped, field);
        let cell_width = candidates.iter().map(String::len).max().unwrap_or(0) + 2;
        let row_length = (measure_console(&stopped.machine_mut().video).0 / cell_width).max(1);
        for row in candidates.chunks(row_length).take(MAX_COMPLETION_ROWS) {
            let text: String = row.iter().map(|word| format!("{word:cell_width$}")).collect();
            console::print_line(
                stopped,
                &style_text(text.trim_end().as_bytes(), Some(colour::CYAN)),
            );
        }
        if let omitted_count @ 1.. =
            candidates.len().saturating_sub(row_length * MAX_COMPLETION_ROWS)
        {
            console::print_note(stopped, format!("and {omitted_count} more").as_bytes());
        }
        (self.top, self.cell_count) = (stopped.machine_mut().video.text_position().1, 0);
    }
}
