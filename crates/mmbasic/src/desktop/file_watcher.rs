//! Requests a restart when a program's source, or a file that it has loaded, is saved.
//!
//! Invariant: a data file that the run itself has changed never requests one, or a game that reads
//! and rewrites its high scores would restart for ever.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use mmbasic_cmm2::card::AccessObserver;
use mmbasic_vfs::fold_case;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher, event::ModifyKind};

use super::output_file::{is_basic_source, resolve_links};
use super::{signals, zip_card};

/// An editor saves in several steps, so a restart waits for this long without a change.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(60);

#[derive(Debug, Default)]
pub struct FileWatcher {
    files: SharedFiles,
    subscription: RefCell<Option<Subscription>>,
}

/// Directories are watched, because editors save by renaming a new file over the old one.
#[derive(Debug)]
struct Subscription {
    watcher: RecommendedWatcher,
    directories: HashSet<PathBuf>,
}

#[derive(Clone, Debug, Default)]
struct SharedFiles(Arc<Mutex<WatchedFiles>>);

/// Sets of canonical paths. They are case-folded, so that a missing file matches however it is
/// spelt when it appears.
#[derive(Debug, Default)]
struct WatchedFiles {
    sources: HashSet<String>,
    matches_any_source: bool,
    loaded: HashSet<String>,
    changed_by_run: HashSet<String>,
}

impl FileWatcher {
    /// Watches `sources` in place of the previous run's files. With `matches_any_source`, which is
    /// for a load error, the previous sources stay, and so does any BASIC file in their directories.
    pub fn watch_sources(&self, sources: &[PathBuf], matches_any_source: bool) -> Result<()> {
        let find_host_file = |path: &PathBuf| {
            resolve_links(zip_card::split_path(path).map_or(path, |(zip_path, _)| zip_path))
        };
        let paths: Vec<_> = sources.iter().flat_map(find_host_file).collect();
        let mut files = self.files.lock();
        if !matches_any_source {
            files.sources.clear();
        }
        files.sources.extend(paths.iter().map(|path| fold_path(path)));
        files.matches_any_source = matches_any_source;
        files.loaded.clear();
        drop(files);
        // The previous subscription is dropped last, so that no save is missed in between.
        let mut current = self.subscription.borrow_mut();
        let mut subscription = match current.take_if(|_| matches_any_source) {
            Some(subscription) => subscription,
            None => Subscription::new(self.files.clone())?,
        };
        let result = paths.iter().try_for_each(|path| subscription.watch_parent(path));
        *current = Some(subscription);
        result
    }

    /// Clears the restart request, once the files have stopped changing.
    pub fn wait_until_settled(&self) {
        while signals::take_restart_request() {
            std::thread::sleep(DEBOUNCE_INTERVAL);
        }
    }
}

impl AccessObserver for FileWatcher {
    fn record_access(&self, path: &Path, is_change: bool) {
        let Ok(path) = resolve_links(path) else { return };
        if is_change {
            self.files.lock().changed_by_run.insert(fold_path(&path));
        } else if self.files.lock().loaded.insert(fold_path(&path))
            && let Some(subscription) = &mut *self.subscription.borrow_mut()
        {
            // The program can load the file whether or not its directory can be watched.
            let _ = subscription.watch_parent(&path);
        }
    }
}

impl Subscription {
    fn new(files: SharedFiles) -> Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let is_edit = !matches!(
                event.kind,
                EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_))
            );
            if is_edit && event.paths.iter().any(|path| files.lock().needs_restart(path)) {
                signals::request_restart();
            }
        })?;
        Ok(Self { watcher, directories: HashSet::new() })
    }

    fn watch_parent(&mut self, path: &Path) -> Result<()> {
        match path.parent() {
            Some(directory) if self.directories.insert(directory.to_owned()) => self
                .watcher
                .watch(directory, RecursiveMode::NonRecursive)
                .with_context(|| format!("cannot watch {}", directory.display())),
            _ => Ok(()),
        }
    }
}

impl SharedFiles {
    fn lock(&self) -> MutexGuard<'_, WatchedFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WatchedFiles {
    fn needs_restart(&self, changed_path: &Path) -> bool {
        let key = fold_path(changed_path);
        self.sources.contains(&key)
            || (self.matches_any_source && is_basic_source(changed_path))
            || (self.loaded.contains(&key) && !self.changed_by_run.contains(&key))
    }
}

fn fold_path(path: &Path) -> String {
    fold_case(&path.to_string_lossy())
}
