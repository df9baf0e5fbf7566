//! `mmbasic check`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use mmbasic_syntax::LoadError;
use mmbasic_tools::check::{self, Diagnostic, Severity};
use walkdir::DirEntry;

use crate::desktop::drive;
use crate::desktop::output_file::has_extension;
use crate::desktop::walk::walk_visible_entries;
use crate::desktop::zip_card::{self, ZipCard};
use crate::exit_status::ExitStatus;
use crate::output;

#[derive(Args)]
pub struct Arguments {
    /// Print the findings as JSON, for editors
    #[arg(long)]
    json: bool,

    /// The directory that is drive A:, outside which no include is read
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    sd: Option<PathBuf>,

    /// Programs, each checked with its includes, or directories and zip files to search for .bas files
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
}

/// Returns `path` itself, or else the `.bas` files in and below that directory or zip file.
/// Hidden entries are skipped, and so are symbolic links, which could lead off the card.
fn find_programs(path: &Path, sd_directory: Option<&Path>) -> Vec<io::Result<PathBuf>> {
    if zip_card::split_path(path).is_some_and(|(zip_path, _)| zip_path == path) {
        return match ZipCard::open(path, sd_directory) {
            Ok(card) if !card.archive().programs().is_empty() => {
                card.archive().programs().iter().cloned().map(Ok).collect()
            }
            // Loading it reports the cause.
            _ => vec![Ok(path.to_owned())],
        };
    }
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    if let Err(error) = sd_directory.map_or(Ok(()), |root| drive::check_directory_links(path, root))
    {
        return vec![Err(error)];
    }
    let is_program =
        |entry: &DirEntry| entry.file_type().is_file() && has_extension(entry.path(), &["bas"]);
    let mut programs: Vec<_> = walk_visible_entries(path)
        .filter(|entry| entry.as_ref().map_or(true, is_program))
        .map(|entry| Ok(entry?.into_path()))
        .collect();
    if programs.is_empty() {
        programs.push(Err(io::Error::other("it has no .bas file")));
    }
    programs
}

/// Fails only if `file` cannot be read.
#[allow(clippy::result_large_err, reason = "it happens once for a file")]
fn check_file(file: &Path, sd_directory: Option<&Path>) -> Result<Vec<Diagnostic>, LoadError> {
    match drive::load_program(file, sd_directory) {
        Ok(program) => Ok(check::check_program(&program)),
        Err(error) if error.unreadable => Err(error),
        Err(error) => Ok(vec![Diagnostic::from_load_error(error, file)]),
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitStatus> {
    let mut diagnostics = Vec::new();
    let (mut checked_count, mut has_unreadable_path) = (0, false);
    let sd_directory = arguments.sd.as_deref();
    for path in &arguments.paths {
        for file in find_programs(path, sd_directory) {
            let file = file.map_err(|error| LoadError::unreadable(path, &error));
            match file.and_then(|file| check_file(&file, sd_directory)) {
                Ok(found) => {
                    diagnostics.extend(found);
                    checked_count += 1;
                }
                Err(error) => {
                    output::print_load_error(&error);
                    has_unreadable_path = true;
                }
            }
        }
    }
    let canonicalize = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    check::remove_duplicates(&mut diagnostics, canonicalize);

    output::print_to_stdout(&match arguments.json {
        true => check::render_json(&diagnostics),
        false => check::render_text(&diagnostics, checked_count, &output::get_base_directory()),
    })?;
    Ok(if has_unreadable_path {
        ExitStatus::UsageError
    } else if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        ExitStatus::Failure
    } else {
        ExitStatus::Success
    })
}
