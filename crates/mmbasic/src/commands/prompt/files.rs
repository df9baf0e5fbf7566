//! File access for RUN, LIST and EDIT.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use mmbasic_cmm2::card::SdCard;
use mmbasic_syntax::{Program, SourceFile};
use mmbasic_tools::highlight;
use mmbasic_tools::text::bytes_to_printable;

use crate::desktop::{drive, signals, zip_card};

const DEFAULT_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };
/// Editors that accept `+LINE`. Others would open a file of that name.
const EDITORS_WITH_LINE_ARGUMENT: [&str; 9] =
    ["vi", "vim", "nvim", "nano", "emacs", "micro", "joe", "kak", "gedit"];

/// Returns the host path of the program `name` on `card`. The `.bas` extension is optional.
pub fn find_program(card: &SdCard, name: &[u8]) -> Result<PathBuf> {
    let found = card.resolve_path(&add_default_extension(name));
    found.map_err(|error| anyhow!("{}: {error}", bytes_to_printable(name)))
}

pub fn find_or_name_program(card: &SdCard, name: &[u8]) -> Result<PathBuf> {
    find_program(card, name).or_else(|_| {
        let directory =
            card.resolve_path(&card.current_dir()).map_err(|error| anyhow!("{error}"))?;
        Ok(directory.join(&*String::from_utf8_lossy(&add_default_extension(name))))
    })
}

fn add_default_extension(name: &[u8]) -> Vec<u8> {
    let has_suffix = Path::new(&*String::from_utf8_lossy(name)).extension().is_some();
    [name, if has_suffix { b"" } else { b".bas" }].concat()
}

/// Returns the text of `path`, highlighted with `program`'s keywords.
pub fn render_listing(
    path: &Path,
    sd_directory: Option<&Path>,
    program: &Program,
) -> Result<String> {
    let file = drive::read_listing(path, sd_directory)
        .and_then(|bytes| SourceFile::from_bytes(path.into(), &bytes));
    let file = file.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(file.lines().map(|line| highlight::highlight_line(program, line) + "\n").collect())
}

pub fn open_in_editor(path: &Path, line: Option<u32>) -> Result<()> {
    ensure!(zip_card::split_path(path).is_none(), "it is in a zip archive: extract that first");
    let read_variable = |name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty());
    let editor = read_variable("VISUAL")
        .or_else(|| read_variable("EDITOR"))
        .unwrap_or(DEFAULT_EDITOR.into());
    let words = match Path::new(&editor).is_file() {
        true => vec![editor.clone()],
        false => shlex::split(&editor).unwrap_or_default(),
    };
    let (program, arguments) = words.split_first().context("$EDITOR is not a command")?;
    let name = Path::new(program).file_stem().unwrap_or_default();
    let line = line.filter(|_| EDITORS_WITH_LINE_ARGUMENT.iter().any(|editor| name == *editor));
    let status = Command::new(program)
        .args(arguments)
        .args(line.map(|line| format!("+{line}")))
        .arg(std::path::absolute(path)?)
        .status()
        .with_context(|| format!("cannot start {program} (set $EDITOR)"))?;
    // Discard any Ctrl-C that was typed in the editor.
    signals::take_event();
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
