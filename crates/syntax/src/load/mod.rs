//! The loader: files to lines ([`directives`]), and lines to statements ([`statements`]).

mod block_comments;
mod blocks;
mod clean;
mod defines;
mod directives;
mod names;
mod statements;
mod stored;

pub(crate) use clean::clean_line;
pub use stored::stored_len;

use std::path::{Path, PathBuf};
use std::{fmt, io};

use mmbasic_vfs::FileSystem;

use crate::ast::{Span, SyntaxError};
use crate::keyword_table::KeywordTable;
use crate::program::Program;
use crate::source::{Location, SourceFile};

/// An error that prevents a program from starting.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadError {
    /// The firmware's message, where it has one.
    pub message: String,
    pub hint: Option<String>,
    pub location: Option<Location>,
    /// The main file itself could not be read.
    pub unreadable: bool,
}

impl LoadError {
    /// The error for a main file at `path` that cannot be read.
    pub fn unreadable(path: &Path, error: &io::Error) -> LoadError {
        let message = format!("Cannot read {}: {error}", path.display());
        LoadError { message, hint: None, location: None, unreadable: true }
    }

    fn at(location: Location, error: SyntaxError) -> LoadError {
        let SyntaxError { message, hint, .. } = error;
        LoadError { message, hint, location: Some(location), unreadable: false }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for LoadError {}

impl Program {
    /// Loads the file at `path` and its includes from `file_system`, in any letter case.
    pub fn load(
        file_system: &dyn FileSystem,
        path: &Path,
        keyword_table: &'static KeywordTable,
    ) -> Result<Program, LoadError> {
        let (path, source) = directives::read_source(file_system, path)
            .map_err(|error| LoadError::unreadable(path, &error))?;
        Self::load_source(file_system, &path, &source, keyword_table)
    }

    /// Loads `source` as the contents of the file at `path`, with includes from `file_system`.
    pub fn load_source(
        file_system: &dyn FileSystem,
        path: &Path,
        source: &[u8],
        keyword_table: &'static KeywordTable,
    ) -> Result<Program, LoadError> {
        let mut program = Program::empty(keyword_table);
        directives::read_lines(&mut program, file_system, path, source)?;
        statements::split_statements(&mut program, statements::Source::File)?;
        Ok(program)
    }

    /// Loads `line`, from EXECUTE or the prompt, as a program with this one's keywords. Directives
    /// do not apply, and a leading RUN consumes the rest of the line, including colons.
    pub fn load_fragment(&self, line: &[u8]) -> Result<Program, LoadError> {
        let mut program = Program::with_keywords(self.keywords.clone());
        program.files = vec![SourceFile::new(PathBuf::new(), None, line.to_vec())];
        let mut text = Vec::with_capacity(line.len());
        for number in 1..=program.files[0].line_count().max(1) {
            let file = &program.files[0];
            if let Err(error) = clean::clean_line(file.line(number), &mut text) {
                return Err(LoadError::at(file.location(number, &[], Span::default()), error));
            }
            program.push_line(0, number, &text);
        }
        statements::split_statements(&mut program, statements::Source::Fragment)?;
        Ok(program)
    }
}
