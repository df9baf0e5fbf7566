//! `--watch`: loading a program so that saving any of its files requests a restart.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use mmbasic_cmm2::card::{AccessObserver, SdCard};
use mmbasic_syntax::{LoadError, Program};

use crate::desktop::file_watcher::FileWatcher;
use crate::desktop::{Desktop, drive};
use crate::options::RunOptions;
use crate::output;

impl Desktop {
    /// Starts to watch the program at `path`, before it is loaded, so that no save is missed.
    pub fn start_watching(&self, path: &Path, options: &RunOptions) -> Result<()> {
        let watcher = FileWatcher::default();
        watcher.watch_sources(&[path.to_owned()], false)?;
        // The program may load the previous run's screenshot.
        options.screenshot.iter().for_each(|path| watcher.record_access(path, true));
        self.0.borrow_mut().watcher = Some(Rc::new(watcher));
        Ok(())
    }

    /// Has the files that are loaded from `card` watched, if any program is.
    pub fn observe_card(&self, card: &mut SdCard) {
        card.observer = self.0.borrow().watcher.clone().map(|watcher| watcher as _);
    }

    /// Loads the program at `path`, and reports a failure in the terminal and the window. After
    /// `start_watching`, its sources replace the watched files.
    #[allow(clippy::result_large_err, reason = "it happens once in a run")]
    pub fn load_program(
        &self,
        path: &Path,
        sd_directory: Option<&Path>,
    ) -> Result<Program, LoadError> {
        let watcher = self.0.borrow().watcher.clone();
        watcher.iter().for_each(|watcher| watcher.wait_until_settled());
        let result = drive::load_program(path, sd_directory);
        if let Some(watcher) = watcher {
            let mut sources = vec![path.to_owned()];
            match &result {
                Ok(program) => sources.extend(program.files().iter().map(|file| file.path.clone())),
                Err(error) => sources.extend(error.location.iter().map(|at| at.path.clone())),
            }
            if let Err(error) = watcher.watch_sources(&sources, result.is_err()) {
                output::print_message(&format!("{error:#}"));
            }
        }
        result.inspect_err(|error| self.report_load_error(error))
    }
}
