//! Reads source files into lines, applying the `#` directives.

use std::path::{Path, PathBuf};
use std::{io, iter};

use mmbasic_vfs::{FileSystem, Refusal, find_any_case};

use super::LoadError;
use super::block_comments::find_block_comments;
use super::clean::clean_line;
use super::defines::Defines;
use crate::ast::{Span, SyntaxError};
use crate::lexer::{self, Token, TokenKind, strip_quotes};
use crate::limits::{MAX_INCLUDES, MAX_SOURCE_BYTES};
use crate::program::{Line, Program};
use crate::source::{SourceFile, decode_text, is_binary};

struct Loader<'a> {
    program: &'a mut Program,
    file_system: &'a dyn FileSystem,
    directory: PathBuf,
    defines: Defines,
    bytes_read: usize,
    in_comment: bool,
    debugging: bool,
}

/// Returns `path` in its stored letter case, and its contents up to just past [`MAX_SOURCE_BYTES`].
pub(super) fn read_source(
    file_system: &dyn FileSystem,
    path: &Path,
) -> io::Result<(PathBuf, Vec<u8>)> {
    let path = find_any_case(file_system, path);
    let source = file_system.read(&path, MAX_SOURCE_BYTES as u64 + 1)?;
    Ok((path, source))
}

pub(super) fn read_lines(
    program: &mut Program,
    file_system: &dyn FileSystem,
    main: &Path,
    source: &[u8],
) -> Result<(), LoadError> {
    let mut loader = Loader {
        program,
        file_system,
        directory: main.parent().unwrap_or(Path::new("")).to_owned(),
        defines: Defines::default(),
        bytes_read: 0,
        in_comment: false,
        debugging: false,
    };
    let file =
        loader.add_file(main.to_owned(), None, source).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                let SyntaxError { message, hint, .. } = too_large(Span::default());
                LoadError { message, hint, location: None, unreadable: false }
            }
            _ => LoadError::unreadable(main, &error),
        })?;
    loader.read_file(file)
}

impl Loader<'_> {
    fn add_file(
        &mut self,
        path: PathBuf,
        include_name: Option<String>,
        bytes: &[u8],
    ) -> io::Result<usize> {
        let text = decode_text(bytes)?;
        if is_binary(&text) {
            return Err(io::Error::other("it is a binary file, not BASIC source"));
        }
        self.bytes_read += bytes.len();
        if self.bytes_read > MAX_SOURCE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut file = SourceFile::new(path, include_name, text);
        if let Ok(canonical_path) = self.file_system.canonicalize(&file.path) {
            file.canonical_path = canonical_path;
        }
        file.block_comments = find_block_comments(file.lines());
        self.program.files.push(file);
        Ok(self.program.files.len() - 1)
    }

    fn read_file(&mut self, file: usize) -> Result<(), LoadError> {
        let mut text = Vec::new();
        for number in 1..=self.program.files[file].line_count() {
            if self.program.files[file].is_in_block_comment(number) {
                continue;
            }
            let result = clean_line(self.program.files[file].line(number), &mut text)
                .and_then(|()| self.read_line(file, number, &text));
            match result {
                Ok(Some(include)) => self.read_file(include)?,
                Ok(None) => {}
                Err(error) => {
                    let location = self.program.files[file].location(number, &text, error.span);
                    return Err(LoadError::at(location, error));
                }
            }
        }
        Ok(())
    }

    /// Processes one line, and returns the index of the file that it includes, if any.
    fn read_line(
        &mut self,
        file: usize,
        number: u32,
        text: &[u8],
    ) -> Result<Option<usize>, SyntaxError> {
        let Some(first) = lexer::tokens(text).next().filter(lexer::is_code) else {
            return Ok(None);
        };
        if first.kind == TokenKind::Hash {
            return self.apply_directive(file, number, text);
        }
        let is_debug_line = first.is("MMDEBUG") && file == 0 && !self.debugging;
        if !(self.in_comment || is_debug_line || first.is("REM")) {
            let replaced = self.defines.apply(text)?;
            self.program.push_line(file, number, replaced.as_deref().unwrap_or(text));
            if self.program.text.len() > MAX_SOURCE_BYTES {
                return Err(too_large(Span::whole(text)));
            }
        }
        Ok(None)
    }

    fn apply_directive(
        &mut self,
        file: usize,
        number: u32,
        text: &[u8],
    ) -> Result<Option<usize>, SyntaxError> {
        let tokens: Vec<Token> = lexer::tokens(text).filter(lexer::is_code).collect();
        let span = lexer::span_of(&tokens);
        let [hash, name, arguments @ ..] = &tokens[..] else { return Ok(None) };
        if !hash.is_adjacent_to(name) {
            return Ok(None);
        }
        let is_string = |token: &Token| token.kind == TokenKind::String;
        match (&name.text.to_ascii_uppercase()[..], arguments) {
            (b"INCLUDE", [name, ..]) if is_string(name) => {
                return self.load_include(file, name).map(Some);
            }
            (b"INCLUDE", _) => {
                return Err(
                    SyntaxError::new("Syntax", span).with_hint("write #INCLUDE \"name.inc\"")
                );
            }
            (b"DEFINE", [from, _, to, ..]) if is_string(from) && is_string(to) => {
                self.defines.add(strip_quotes(from.text), strip_quotes(to.text), span)?;
            }
            (b"DEFINE", _) => {
                return Err(
                    SyntaxError::new("Syntax", span).with_hint("write #DEFINE \"old\", \"new\"")
                );
            }
            (b"COMMENT", [word, ..]) if word.is("START") => self.in_comment = true,
            (b"COMMENT", [word, ..]) if word.is("END") => self.in_comment = false,
            (b"MMDEBUG", [word, ..]) => self.debugging = word.is("ON"),
            _ if name.is_name() && !self.in_comment => {
                self.program.unknown_directives.push((file, number, hash.span.to(name.span)));
            }
            _ => {}
        }
        Ok(None)
    }

    fn load_include(&mut self, from: usize, literal: &Token) -> Result<usize, SyntaxError> {
        let new_error = |message| SyntaxError::new(message, literal.span);
        if from != 0 {
            return Err(new_error("Can't import from an import")
                .with_hint("only the main program may use #INCLUDE"));
        }
        if self.program.files.len() > MAX_INCLUDES {
            return Err(
                new_error("Too many includes").with_hint(format!("the limit is {MAX_INCLUDES}"))
            );
        }
        let include_name = String::from_utf8_lossy(strip_quotes(literal.text)).into_owned();
        let mut name = include_name.clone();
        if !name.bytes().rev().take(4).any(|byte| byte == b'.') {
            name.push_str(".INC");
        } else if !name.to_ascii_uppercase().ends_with(".INC") {
            return Err(new_error("must be a .inc file"));
        }
        let path = self.find_include(&name.replace('\\', "/"));
        let file = read_source(self.file_system, &path)
            .and_then(|(path, source)| self.add_file(path, Some(include_name), &source));
        file.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large(literal.span),
            io::ErrorKind::NotFound => new_error("Could not find the file")
                .with_hint(format!("looked for {}", path.display())),
            _ if Refusal::from_error(&error).is_some() => new_error("Could not find the file")
                .with_hint(format!("{}: {error}", path.display())),
            _ => new_error("Could not read the file")
                .with_hint(format!("{}: {error}", path.display())),
        })
    }

    /// Returns the path of the include `name`.
    ///
    /// The default card is chosen only after loading, so a name that starts at the card's root is
    /// tried from the program's directory, then from each ancestor, then from the file system's root.
    fn find_include(&self, name: &str) -> PathBuf {
        let from_root = match name.as_bytes() {
            [drive, b':', ..] if drive.is_ascii_alphabetic() => name[2..].trim_start_matches('/'),
            [b'/', ..] => name.trim_start_matches('/'),
            _ => return self.directory.join(name),
        };
        let file_system = self.file_system;
        let canonical_directory =
            file_system.canonicalize(&self.directory.join(".")).unwrap_or_default();
        let directories = iter::once(&*self.directory)
            .chain(canonical_directory.ancestors().skip(1))
            .chain([file_system.root()]);
        let mut paths =
            directories.map(|directory| find_any_case(file_system, &directory.join(from_root)));
        paths
            .find(|path| file_system.metadata(path).is_ok())
            .unwrap_or(self.directory.join(from_root))
    }
}

impl Program {
    pub(super) fn push_line(&mut self, file: usize, number: u32, text: &[u8]) {
        let start = self.text.len() as u32;
        self.text.extend_from_slice(text);
        self.lines.push(Line { file: file as u32, number, range: start..self.text.len() as u32 });
    }
}

fn too_large(span: Span) -> SyntaxError {
    SyntaxError::new("Program is too large", span)
        .with_hint(format!("the limit is {} MiB, includes and all", MAX_SOURCE_BYTES >> 20))
}
