//! A text file as LIST shows it.

use mmbasic_builtins as builtins;
use mmbasic_interp::StoppedProgram;
use mmbasic_syntax::{MAX_LINE_BYTES, Program};

use super::editor::{TextFile, read_file};
use super::frontend::Failure;
use super::styled::{StyledLine, style_source};
use super::{get_preferences, is_basic_source};

pub struct Listing {
    file: TextFile,
    /// Supplies the keywords, if the text is coloured.
    program: Option<Program>,
    tab_width: usize,
}

impl Listing {
    pub fn read(stopped: &mut StoppedProgram, name: &[u8]) -> Result<Self, Failure> {
        let mut file = TextFile::decode(&read_file(stopped.card(), name)?)?;
        // The text after the last line ending is a line only if there is some.
        file.lines.pop_if(|line| line.text.is_empty());
        let preferences = get_preferences(stopped);
        let is_coloured = preferences.colours_code && is_basic_source(name);
        let program = is_coloured.then(|| Program::empty(builtins::keyword_table()));
        Ok(Self { file, program, tab_width: preferences.tab_width })
    }

    pub fn line_count(&self) -> usize {
        self.file.lines.len()
    }

    /// Returns the line `index`, with its tabs expanded.
    pub fn style_line(&self, index: usize) -> StyledLine {
        let mut text = Vec::new();
        for &byte in &self.file.lines[index].text {
            match byte {
                b'\t' => text.resize((text.len() + 1).next_multiple_of(self.tab_width), b' '),
                _ => text.push(byte),
            }
        }
        style_source(self.program.as_ref().filter(|_| text.len() <= MAX_LINE_BYTES), &text)
    }
}
