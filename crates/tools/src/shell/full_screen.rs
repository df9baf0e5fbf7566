//! The character grid of the editor and the file manager, and their dialogs.
//!
//! It has a video device of its own, so the prompt's screen is intact afterwards. A frame is built
//! in `cells`, and only the cells that differ from the last frame are drawn.

use std::mem;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::{Colour, Rect, Video};
use mmbasic_interp::StoppedProgram;

use super::console::draw_text;
use super::field::Field;
use super::frontend::Failure;
use super::input::{Event, Exit, MouseAction, MouseTracker, key};
use super::styled::{colour, to_glyph};

/// The size of mode 1 in font 1.
pub const COLUMN_COUNT: usize = 100;
const ROW_COUNT: usize = 50;
const CELL_SIZE: (i32, i32) = (8, 12);

/// The rows above the status bar and the message line.
pub const BODY_ROW_COUNT: usize = ROW_COUNT - 2;
const STATUS_ROW: usize = BODY_ROW_COUNT;
const MESSAGE_ROW: usize = BODY_ROW_COUNT + 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub glyph: u8,
    pub foreground: Colour,
    pub background: Colour,
    pub underline: Option<Colour>,
}

type Row = [Cell; COLUMN_COUNT];

impl Cell {
    const BLANK: Self = Self::new(b' ', None);

    pub const fn new(glyph: u8, colour: Option<Colour>) -> Self {
        let foreground = match colour {
            Some(colour) => colour,
            None => colour::WHITE,
        };
        Self { glyph, foreground, background: colour::BLACK, underline: None }
    }

    /// Shows the glyph in black on `background`.
    pub fn highlight(&mut self, background: Colour) {
        (self.foreground, self.background) = (colour::BLACK, background);
    }

    fn style(&self) -> Self {
        Self { glyph: b' ', ..*self }
    }
}

/// A line of text for the bottom row.
#[derive(Clone)]
pub struct Message {
    text: Vec<u8>,
    colour: Colour,
}

impl Message {
    pub fn new(text: impl Into<Vec<u8>>, colour: Colour) -> Self {
        Self { text: text.into(), colour }
    }

    pub fn note(text: impl Into<Vec<u8>>) -> Self {
        Self::new(text, colour::YELLOW)
    }

    pub fn keys(text: &str) -> Self {
        Self::new(text, colour::WHITE)
    }

    /// Returns the message of `failure`, unless it is an exit.
    pub fn from_failure(failure: Failure) -> Result<Self, Exit> {
        match failure {
            Failure::Message(text) => Ok(Self::new(text, colour::RED)),
            Failure::Exit(exit) => Err(exit),
        }
    }
}

pub struct FullScreen<'a, 'vm> {
    pub stopped: &'a mut StoppedProgram<'vm>,
    cells: Vec<Row>,
    drawn_cells: Vec<Row>,
    mouse: MouseTracker,
}

impl<'vm> FullScreen<'_, 'vm> {
    /// Calls `run` with a blank screen. If the computer is switched off meanwhile, that screen
    /// stays, for a screenshot.
    pub fn show<T>(
        stopped: &mut StoppedProgram<'vm>,
        run: impl FnOnce(&mut FullScreen) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let video = Video::new(stopped.board());
        let prompt_video = mem::replace(&mut stopped.machine_mut().video, video);
        let (mouse, cells) =
            (MouseTracker::new(stopped), vec![[Cell::BLANK; COLUMN_COUNT]; ROW_COUNT]);
        let result = run(&mut FullScreen { stopped, drawn_cells: cells.clone(), cells, mouse });
        if !matches!(result, Err(Failure::Exit(Exit::EndOfInput | Exit::TimeLimit | Exit::Quit))) {
            stopped.machine_mut().video = prompt_video;
        }
        result
    }

    /// Returns the column and row of the pixel at `position`.
    pub fn locate_cell((x, y): (i32, i32)) -> (usize, usize) {
        ((x / CELL_SIZE.0) as usize, (y / CELL_SIZE.1) as usize)
    }

    /// Fills `row` with `cells` and then blanks, and returns it.
    pub fn set_row(&mut self, row: usize, cells: impl IntoIterator<Item = Cell>) -> &mut Row {
        let mut cells = cells.into_iter().fuse();
        self.cells[row].fill_with(|| cells.next().unwrap_or(Cell::BLANK));
        &mut self.cells[row]
    }

    /// Fills the status bar. If the texts do not fit, `left` is cut off.
    pub fn set_status(&mut self, left: &[u8], right: &str) {
        let left_width = COLUMN_COUNT.saturating_sub(right.len() + 1);
        let left = left.iter().copied().chain(std::iter::repeat(b' ')).take(left_width);
        let text = left.chain(*b" ").chain(right.bytes());
        let row = self.set_row(STATUS_ROW, text.map(|byte| Cell::new(to_glyph(byte), None)));
        row.iter_mut().for_each(|cell| cell.highlight(colour::WHITE));
    }

    pub fn set_message(&mut self, message: &Message) {
        let cells =
            message.text.iter().map(|&byte| Cell::new(to_glyph(byte), Some(message.colour)));
        self.set_row(MESSAGE_ROW, cells);
    }

    /// Shows `label` and `field` in the bottom row, and `keys` at its right if there is space.
    pub fn set_field(&mut self, label: &str, field: &Field, keys: &str) {
        let convert = |text: &[u8], colour| -> Vec<_> {
            text.iter().map(|&byte| Cell::new(to_glyph(byte), Some(colour))).collect()
        };
        let mut cells = convert(label.as_bytes(), colour::YELLOW);
        cells.extend(convert(field.text(), colour::WHITE));
        cells.push(Cell::BLANK);
        let cursor = label.len() + field.cursor();
        cells[cursor].highlight(colour::WHITE);
        if cells.len() + keys.len() < COLUMN_COUNT {
            cells.resize(COLUMN_COUNT - keys.len(), Cell::BLANK);
            cells.extend(convert(keys.as_bytes(), colour::GREY));
        }
        self.set_row(
            MESSAGE_ROW,
            cells.into_iter().skip((cursor + 1).saturating_sub(COLUMN_COUNT)),
        );
    }

    /// Asks for a line of text. Returns `None` if the user cancels.
    pub fn ask_text(&mut self, label: &str, initial_text: &[u8]) -> Result<Option<Vec<u8>>, Exit> {
        let mut field = Field::new(initial_text);
        loop {
            self.set_field(label, &field, "Enter=OK  ESC=Cancel");
            match self.read_event(Time::NEVER)? {
                Event::Key(key::ENTER) => return Ok(Some(field.text().to_vec())),
                Event::Key(key::ESCAPE | key::CTRL_C) => return Ok(None),
                event => field.handle_event(event),
            }
        }
    }

    /// Asks for a file name, which may be in quotes. An empty one cancels.
    pub fn ask_name(&mut self, label: &str, initial_name: &[u8]) -> Result<Option<Vec<u8>>, Exit> {
        let mut name = self.ask_text(label, initial_name)?.unwrap_or_default();
        name.retain(|&byte| byte != b'"');
        Ok(Some(name.trim_ascii().to_vec()).filter(|name| !name.is_empty()))
    }

    /// Asks `question` until one of the upper-case `letters` is typed, in either case. Returns
    /// `None` if the user cancels.
    pub fn ask_letter(
        &mut self,
        question: impl Into<Vec<u8>>,
        letters: &str,
    ) -> Result<Option<char>, Exit> {
        self.set_message(&Message::note(question));
        loop {
            match self.read_event(Time::NEVER)? {
                Event::Character(letter) if letters.contains(letter.to_ascii_uppercase()) => {
                    return Ok(Some(letter.to_ascii_uppercase()));
                }
                Event::Key(key::ESCAPE | key::CTRL_C) => return Ok(None),
                _ => {}
            }
        }
    }

    /// Asks whether to do `action` to the file `name`.
    pub fn confirm(&mut self, action: &str, name: &[u8]) -> Result<bool, Exit> {
        let name = shorten_name(name, 70);
        let question = [action.as_bytes(), b" ", &name, b"? Y=Yes  N=No"].concat();
        Ok(self.ask_letter(question, "YN")? == Some('Y'))
    }

    /// Returns whether the file `name` may be written: it is new, or the user agrees.
    pub fn confirm_writing(&mut self, name: &[u8]) -> Result<bool, Exit> {
        Ok(self.stopped.card().find_entry(name).is_none() || self.confirm("Replace", name)?)
    }

    /// Draws the frame unless a key is waiting, and returns the next event.
    pub fn read_event(&mut self, deadline: Time) -> Result<Event, Exit> {
        if !self.stopped.has_key() {
            self.draw_changes();
        }
        self.mouse.read_event(self.stopped, deadline)
    }

    fn draw_changes(&mut self) {
        let video = &mut self.stopped.machine_mut().video;
        for (y, (row, drawn_row)) in (0..).zip(self.cells.iter().zip(&mut self.drawn_cells)) {
            let is_changed = |column: &usize| row[*column] != drawn_row[*column];
            let Some(mut column) = (0..COLUMN_COUNT).find(is_changed) else { continue };
            let last_column = (0..COLUMN_COUNT).rfind(is_changed).unwrap_or(column);
            for run in row[column..=last_column].chunk_by(|a, b| a.style() == b.style()) {
                let (x, y) = (column as i32 * CELL_SIZE.0, y * CELL_SIZE.1);
                let text: Vec<_> = run.iter().map(|cell| cell.glyph).collect();
                draw_text(video, (x, y), &text, [run[0].foreground, run[0].background]);
                if let Some(colour) = run[0].underline {
                    let line = Rect::new(x, y + CELL_SIZE.1 - 1, run.len() as i32 * CELL_SIZE.0, 1);
                    let pixel = video.depth().encode(colour);
                    video.surface().fill(line, pixel);
                }
                column += run.len();
            }
            *drawn_row = *row;
        }
    }

    /// Has `draw` paint on a blank screen in place of the grid, and returns to the grid afterwards.
    pub fn show_graphics(
        &mut self,
        draw: impl FnOnce(&mut Video, Time) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (mut video, now) = (Video::new(self.stopped.board()), self.stopped.now());
        draw(&mut video, now)?;
        let grid_video = mem::replace(&mut self.stopped.machine_mut().video, video);
        while let Event::Mouse(MouseAction::Drag | MouseAction::Wheel(_), _) | Event::Timeout =
            self.mouse.read_event(self.stopped, Time::NEVER)?
        {}
        self.stopped.machine_mut().video = grid_video;
        Ok(())
    }
}

/// Returns `name` in at most `width` bytes, which keep its end.
pub fn shorten_name(name: &[u8], width: usize) -> Vec<u8> {
    match name.len() > width {
        true => [b"...", &name[name.len() + 3 - width..]].concat(),
        false => name.to_vec(),
    }
}
