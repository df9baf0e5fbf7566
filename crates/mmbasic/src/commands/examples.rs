//! `mmbasic examples`: the programs that are built into the binary.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry, include_dir};

use crate::desktop::output_file::describe_write_error;
use crate::exit_status::ExitStatus;
use crate::output::display_path;

pub static PROGRAMS: Dir = include_dir!("$MMBASIC_ASSETS/programs");

/// Writes the programs into `directory`, without overwriting an existing file.
pub fn run(directory: &Path) -> Result<ExitStatus> {
    write_directory(&PROGRAMS, directory)?;
    Ok(ExitStatus::Success)
}

fn write_directory(bundled: &Dir, root: &Path) -> Result<()> {
    let directory = root.join(bundled.path());
    fs::create_dir_all(&directory).with_context(|| describe_write_error(&directory))?;
    for entry in bundled.entries() {
        let path = root.join(entry.path());
        let action = match entry {
            DirEntry::Dir(inner) => {
                write_directory(inner, root)?;
                continue;
            }
            DirEntry::File(file) => match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok("kept your"),
                created => {
                    created.and_then(|mut new| new.write_all(file.contents())).map(|()| "wrote")
                }
            },
        };
        let action = action.with_context(|| describe_write_error(&path))?;
        // A closed standard output must not stop the files from being written.
        let _ = writeln!(io::stdout(), "{action} {}", display_path(&path));
    }
    Ok(())
}
