//! A test's SD card: a temporary copy of its program, includes and fixtures.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use mmbasic_cmm2::card::SdCard;
use mmbasic_syntax::Program;
use tempfile::TempDir;

use super::discovery::TestCase;
use crate::desktop::drive;
use crate::desktop::walk::walk_visible_entries;
use crate::session::{DETERMINISTIC_START_DATE, collect_source_paths};

pub struct TemporaryCard {
    copy: TempDir,
    /// The directory that `copy` mirrors: the deepest one that contains the program and its
    /// includes.
    original: PathBuf,
    pub program: PathBuf,
}

impl TemporaryCard {
    /// `loaded` is the test's program, loaded from its original location.
    pub fn create(case: &TestCase, loaded: &Program) -> Result<Self> {
        let directory = case.files.program.parent().context("a test must be a file")?;
        let canonical_directory = directory.canonicalize()?;
        let inside =
            |file: &Path| file.strip_prefix(directory).map(|name| canonical_directory.join(name));
        let program = inside(&case.files.program)?;
        let mut files = vec![program.clone()];
        // An untagged golden would change what DIR$ returns, so only a program that can load it
        // gets it.
        let images =
            if mentions_png(loaded) { case.fixtures.untagged_goldens.as_slice() } else { &[] };
        // A symbolic link is copied only if the program could follow it in a normal run.
        let card = drive::open_card(&collect_source_paths(loaded), None)?;
        let is_accessible = |path: &&PathBuf| !path.is_symlink() || card.find_name(path).is_some();
        for fixture in case.fixtures.files.iter().chain(images).filter(is_accessible) {
            files.push(inside(fixture)?);
        }
        for include in collect_source_paths(loaded).iter().skip(1) {
            files.push(include.canonicalize()?);
        }
        let contains_all = |directory: &&Path| files.iter().all(|file| file.starts_with(directory));
        let original = canonical_directory
            .ancestors()
            .find(contains_all)
            .context("an include is on another drive")?;

        let copy = tempfile::Builder::new().prefix("mmbasic-test-").tempdir();
        let copy = copy.context("cannot make a temporary card")?;
        for file in &files {
            let target = copy.path().join(file.strip_prefix(original)?);
            copy_contents(file, &target)
                .with_context(|| format!("cannot copy {} to the temporary card", file.display()))?;
        }
        let program = copy.path().join(program.strip_prefix(original)?);
        Ok(Self { copy, original: original.to_owned(), program })
    }

    pub fn open_card(&self) -> Result<SdCard> {
        drive::open_card(&[], Some(self.copy.path()))
    }

    /// Dates every file at the start of the test, so that the file manager shows the same times in
    /// every run.
    pub fn reset_file_times(&self) -> Result<()> {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(DETERMINISTIC_START_DATE as u64);
        for entry in walk_visible_entries(self.copy.path()) {
            let path = entry?.into_path();
            if path.is_file() {
                std::fs::File::options().write(true).open(path)?.set_modified(time)?;
            }
        }
        Ok(())
    }

    /// Rewrites `path`, if it is on the card, to the file that it was copied from.
    pub fn restore_original_path(&self, path: &mut PathBuf) {
        if let Ok(name) = path.strip_prefix(self.copy.path()) {
            *path = self.original.join(name);
        }
    }
}

fn mentions_png(program: &Program) -> bool {
    let mut lines = program.files().iter().flat_map(|file| file.lines());
    lines.any(|line| line.windows(3).any(|word| word.eq_ignore_ascii_case(b"png")))
}

/// Does not copy permissions, so that a read-only checkout gives a writable card.
fn copy_contents(from: &Path, to: &Path) -> std::io::Result<()> {
    if let Some(directory) = to.parent() {
        std::fs::create_dir_all(directory)?;
    }
    std::io::copy(&mut std::fs::File::open(from)?, &mut std::fs::File::create(to)?).map(drop)
}
