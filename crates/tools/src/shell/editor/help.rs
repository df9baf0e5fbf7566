//! F12: the manual's entry for the word under the cursor, and the editor's keys.

use mmbasic_cmm2::Time;

use super::Editor;
use super::movement::find_word;
use crate::manual;
use crate::shell::field::Field;
use crate::shell::full_screen::{COLUMN_COUNT, FullScreen};
use crate::shell::input::{Event, Exit, key};
use crate::shell::styled::{parse_ansi_line, style_code_spans, wrap_ansi_text};
use crate::shell::viewer::Viewer;

#[rustfmt::skip]
const KEY_HELP: &[(&str, &str)] = &[
    ("F1, F6", "Save and leave. F6 does not make the file the current program"),
    ("F2", "Save and run"),
    ("Ctrl-O", "Save and stay"),
    ("ESC", "Leave without saving. After a change, press it three times"),
    ("F3, Ctrl-F", "Find. Up and Down go to other matches, and F5 replaces one with the clipboard"),
    ("Ctrl-R", "Replace"),
    ("F4, Ctrl-S", "Select, as Shift with an arrow and the mouse also do. Ctrl-A selects everything"),
    ("F5, Ctrl-C", "Copy the selection. F4 or Ctrl-X cuts it"),
    ("F5, Ctrl-V", "Paste"),
    ("Ctrl-Z, Ctrl-Y", "Undo and redo"),
    ("Home, End", "Go to the start or end of the line, and a second time of the file"),
    ("Ctrl-Left, Ctrl-Right", "Move by a word"),
    ("Ctrl-G", "Go to a line"),
    ("Insert", "Switch between inserting and overwriting"),
    ("Tab, Shift-Tab", "Add or remove spaces, also at the start of each selected line"),
    ("F7", "Insert a file"),
    ("F8, Ctrl-B", "Write the clipboard to a file"),
    ("Ctrl-W", "Write a copy of the text to another file"),
    ("F9", "Edit the file of the #INCLUDE on this line"),
    ("F10", "Go to the next error or warning"),
    ("F11", "Insert the syntax that this page showed last"),
    ("F12", "Show help for the word under the cursor"),
];

fn render_keys() -> String {
    let rows = KEY_HELP.iter().map(|(keys, action)| format!("\x1b[1m{keys:23}\x1b[0m{action}\n"));
    "Type the name of a command or function, or any word to search for.\n\n".to_owned()
        + &rows.collect::<String>()
}

impl Editor<'_> {
    pub(super) fn show_help(&mut self, screen: &mut FullScreen) -> Result<(), Exit> {
        let (mut field, mut viewer) = (Field::new(self.find_topic().as_bytes()), Viewer::default());
        // The first character typed replaces the word, as if it were selected.
        let mut is_initial_topic = true;
        loop {
            let topic = String::from_utf8_lossy(field.text()).trim().to_owned();
            let rows = wrap_ansi_text(&style_code_spans(&self.render_topic(&topic)), COLUMN_COUNT);
            viewer.draw(screen, b"Help", rows.len(), |index| rows[index].clone());
            screen.set_field("Help on: ", &field, "Ctrl-C=The editor's keys  ESC=Back");
            match screen.read_event(Time::NEVER)? {
                Event::Key(key::ESCAPE | key::F12 | key::ENTER) => return Ok(()),
                Event::Key(key::CTRL_C) => field = Field::default(),
                event if viewer.scroll(event) => {}
                event => {
                    if std::mem::take(&mut is_initial_topic) && matches!(event, Event::Character(_))
                    {
                        field = Field::default();
                    }
                    field.handle_event(event);
                    viewer = Viewer::default();
                }
            }
        }
    }

    /// Returns the longest keyword, such as PAGE COPY, that has the word under the cursor in it, or
    /// else that word.
    fn find_topic(&self) -> String {
        let line = self.document.line(self.cursor.line);
        let word = find_word(line, self.cursor.offset);
        let split = |text: &[u8]| -> Vec<_> {
            let words =
                text.split(|byte| b" \t(),:=".contains(byte)).filter(|word| !word.is_empty());
            words.map(|word| String::from_utf8_lossy(word).to_uppercase()).collect()
        };
        let (words, index) = (split(line), split(&line[..word.end]).len().saturating_sub(1));
        let keywords = manual::entries()
            .flat_map(|entry| entry.syntax)
            .map(|syntax| manual::extract_keywords(syntax));
        let is_at_cursor = |keyword: &Vec<&str>| {
            let mut starts = (index + 1).saturating_sub(keyword.len())..=index;
            starts.any(|start| {
                words.get(start..start + keyword.len()).is_some_and(|words| words == &keyword[..])
            })
        };
        match keywords
            .filter(|keyword| keyword.len() > 1 && !word.is_empty())
            .filter(is_at_cursor)
            .max_by_key(Vec::len)
        {
            Some(keyword) => keyword.join(" "),
            None => String::from_utf8_lossy(&line[word]).into(),
        }
    }

    /// Returns the help for `topic` with ANSI styles, and remembers its first syntax line for F11.
    fn render_topic(&mut self, topic: &str) -> String {
        if topic.is_empty() {
            return render_keys();
        }
        let Some(text) = self.describe_routine(topic).or_else(|| manual::render_help(topic)) else {
            return format!("There is no help on {topic}.");
        };
        let syntax = text.lines().find(|line| !line.ends_with(':')).unwrap_or_default();
        self.memory.help_text = parse_ansi_line(syntax.trim()).iter().map(|cell| cell.0).collect();
        text
    }

    /// Returns the header of the program's own SUB or FUNCTION `name`, and where it is.
    fn describe_routine(&self, name: &str) -> Option<String> {
        let program = &self.findings.program;
        let index = program.find_routine(&name.trim_end_matches(['$', '%', '!']).to_uppercase())?;
        let (file_index, line) = program.position(program.routines()[index].statement);
        let file = &program.files()[file_index];
        let header = crate::text::bytes_to_printable(file.line(line).trim_ascii());
        Some(format!(
            "\x1b[1m{header}\x1b[0m\n    Defined in line {line} of {}.",
            file.path.file_name()?.display()
        ))
    }
}
