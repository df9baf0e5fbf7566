//! One version of a program, loaded from the unsaved buffers and the disk.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_builtins as builtins;
use mmbasic_syntax::{LoadError, MAX_SOURCE_BYTES, Program, SourceFile};
use mmbasic_vfs::{FileSystem, MemoryFileSystem, Overlay};

use super::symbols::SymbolIndex;
use super::workspace::Disk;
use crate::check::{self, Diagnostic};

/// The number of lines with load errors that are skipped before a program is given up as empty.
const MAX_SKIPPED_LINES: usize = 8;

/// The contents of unsaved files, by canonical path.
pub type Buffers = BTreeMap<PathBuf, Rc<[u8]>>;

pub struct Snapshot {
    /// Lines with load errors are blank in it, so that a half-typed line disables no other query.
    pub program: Rc<Program>,
    pub file_system: Rc<dyn FileSystem>,
    /// The first load error, whose location has a canonical path.
    pub load_error: Option<Diagnostic>,
    diagnostics: OnceCell<Vec<Diagnostic>>,
    symbols: OnceCell<SymbolIndex>,
}

/// Returns the files that the program `main` can read, with `buffers` in place of the saved ones.
pub fn open_file_system(
    disk: &dyn Disk,
    buffers: &Buffers,
    main: &Path,
) -> io::Result<Rc<dyn FileSystem>> {
    let base = disk.open_file_system(main)?;
    let unsaved = buffers
        .iter()
        .filter_map(|(path, text)| Some((path.strip_prefix(base.root()).ok()?, text)));
    let layer = MemoryFileSystem::with_files(unsaved)?;
    Ok(Rc::new(Overlay::new(base, Rc::new(layer))))
}

pub fn read_source(file_system: &dyn FileSystem, path: &Path) -> io::Result<SourceFile> {
    SourceFile::from_bytes(path.to_owned(), &file_system.read(path, MAX_SOURCE_BYTES as u64)?)
}

impl Snapshot {
    /// Loads the program `main`. Statements that are unchanged from `previous` are not parsed again.
    pub fn load(
        disk: &dyn Disk,
        buffers: &Buffers,
        main: &Path,
        previous: Option<&Snapshot>,
    ) -> Self {
        let (mut buffers, mut load_error) = (buffers.clone(), None);
        let mut file_system: Rc<dyn FileSystem> = Rc::new(MemoryFileSystem::default());
        for _ in 0..=MAX_SKIPPED_LINES {
            let loaded = open_file_system(disk, &buffers, main)
                .map_err(|error| LoadError::unreadable(main, &error))
                .and_then(|opened| {
                    file_system = opened;
                    builtins::load(&*file_system, main)
                });
            let mut error = match loaded {
                Ok(mut program) => {
                    previous.inspect(|previous| program.reuse_parses(&previous.program));
                    return Self::new(program, file_system, load_error);
                }
                Err(error) => error,
            };
            let blanked = error.location.as_mut().and_then(|location| {
                location.path = file_system.canonicalize(&location.path).ok()?;
                let source = read_source(&*file_system, &location.path).ok()?;
                Some((location.path.clone(), blank_line(&source, location.line)))
            });
            load_error.get_or_insert_with(|| Diagnostic::from_load_error(error, main));
            let Some((path, text)) = blanked else { break };
            buffers.insert(path, text);
        }
        let empty = Program::load_source(&*file_system, main, b"", builtins::keyword_table());
        Self::new(empty.expect("an empty source has no load error"), file_system, load_error)
    }

    fn new(
        program: Program,
        file_system: Rc<dyn FileSystem>,
        load_error: Option<Diagnostic>,
    ) -> Self {
        let (diagnostics, symbols) = Default::default();
        Snapshot { program: Rc::new(program), file_system, load_error, diagnostics, symbols }
    }

    /// Returns the index in [`Program::files`] of the file at the canonical `path`.
    pub fn find_file(&self, path: &Path) -> Option<usize> {
        self.program.files().iter().position(|file| file.canonical_path == path)
    }

    /// What `mmbasic check` reports.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match &self.load_error {
            Some(error) => std::slice::from_ref(error),
            None => self.diagnostics.get_or_init(|| check::check_program(&self.program)),
        }
    }

    pub fn symbols(&self) -> &SymbolIndex {
        self.symbols.get_or_init(|| SymbolIndex::new(&self.program))
    }
}

/// Returns the text of `source` with line `number` empty.
fn blank_line(source: &SourceFile, number: u32) -> Rc<[u8]> {
    let lines =
        source.lines().zip(1..).map(|(line, other)| if other == number { &[][..] } else { line });
    lines.collect::<Vec<_>>().join(&b'\n').into()
}
