//! Queries on small programs in memory. A `|` in a source marks the cursor.

mod editing;
mod navigation;
mod properties;
mod time_estimates;

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_vfs::{FileSystem, MemoryFileSystem};

use super::{Disk, Document, Position, Range, TextEdit, Workspace};

const MAIN: &str = "/main.bas";
const ALL_LINES: Range = Range {
    start: Position { line: 0, character: 0 },
    end: Position { line: u32::MAX, character: 0 },
};

struct MemoryDisk(Vec<(PathBuf, String)>);

impl Disk for MemoryDisk {
    fn open_file_system(&self, _: &Path) -> io::Result<Rc<dyn FileSystem>> {
        Ok(Rc::new(MemoryFileSystem::with_files(self.0.iter().cloned())?))
    }

    fn find_programs(&self, _: &Path) -> Vec<PathBuf> {
        let paths = self.0.iter().map(|(path, _)| path.clone());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "bas")).collect()
    }
}

/// Returns a workspace with `saved_files` on disk and `marked_source` open at `path`, and the cursor.
fn open_with(
    path: &str,
    marked_source: &str,
    saved_files: &[(&str, &str)],
) -> (Workspace, Position) {
    let files = saved_files.iter().map(|(path, text)| (path.into(), text.to_string()));
    let mut workspace = Workspace::new(Box::new(MemoryDisk(files.collect())));
    workspace.set_text(Path::new(path), &marked_source.replace('|', ""));
    let before = marked_source.split('|').next().unwrap();
    let character = before.rsplit('\n').next().unwrap().encode_utf16().count() as u32;
    (workspace, Position { line: before.matches('\n').count() as u32, character })
}

fn open(marked_source: &str) -> (Document, Position) {
    let (mut workspace, position) = open_with(MAIN, marked_source, &[]);
    (workspace.get_document(Path::new(MAIN)).unwrap(), position)
}

/// Applies `edits`, each within one line and in source order.
fn apply_edits(source: &str, edits: &[TextEdit]) -> String {
    let mut lines: Vec<Vec<u16>> =
        source.split('\n').map(|line| line.encode_utf16().collect()).collect();
    for TextEdit { range: Range { start, end }, new_text } in edits.iter().rev() {
        lines[start.line as usize]
            .splice(start.character as usize..end.character as usize, new_text.encode_utf16());
    }
    lines.iter().map(|line| String::from_utf16(line).unwrap()).collect::<Vec<_>>().join("\n")
}

/// Formats `range` as `line:start-end`, counting from 0.
fn format_range(Range { start, end }: Range) -> String {
    format!("{}:{}-{}", start.line, start.character, end.character)
}
