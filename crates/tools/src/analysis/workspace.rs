//! The open files, the program that each belongs to, and the cache of loaded programs.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_syntax::SourceFile;
use mmbasic_vfs::FileSystem;

use super::document::Document;
use super::inlay_hints::CostEstimator;
use super::snapshot::{self, Buffers, Snapshot};

/// The saved files. Every path is absolute and canonical.
pub trait Disk {
    /// Returns the files that the program at `main` may include. `main` need not exist.
    fn open_file_system(&self, main: &Path) -> io::Result<Rc<dyn FileSystem>>;

    /// Returns the `.bas` files that could include the file at `include`, the nearest first.
    fn find_programs(&self, include: &Path) -> Vec<PathBuf>;
}

pub struct Workspace {
    pub(super) disk: Box<dyn Disk>,
    pub(super) buffers: Buffers,
    /// The latest snapshot of each program that has been loaded, by its main file.
    snapshots: BTreeMap<PathBuf, Rc<Snapshot>>,
    /// The keys of `snapshots` whose files may have changed.
    stale_programs: BTreeSet<PathBuf>,
    /// For each include, the saved programs that name it in a directive.
    candidates: BTreeMap<PathBuf, Vec<PathBuf>>,
    pub(super) estimator: CostEstimator,
}

fn is_include(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("inc"))
}

impl Workspace {
    pub fn new(disk: Box<dyn Disk>) -> Self {
        let (buffers, snapshots, stale_programs, candidates, estimator) = Default::default();
        Workspace { disk, buffers, snapshots, stale_programs, candidates, estimator }
    }

    /// Opens or changes the file at the canonical `path`.
    pub fn set_text(&mut self, path: &Path, text: &str) {
        // The loader drops a byte order mark, which would shift the editor's first line by one.
        let text = text.strip_prefix('\u{feff}').map_or(text.to_owned(), |rest| format!(" {rest}"));
        self.buffers.insert(path.to_owned(), text.as_bytes().into());
        let affected = self.snapshots.iter().filter(|(_, snapshot)| {
            snapshot.load_error.is_some() || snapshot.find_file(path).is_some()
        });
        self.stale_programs.extend(affected.map(|(main, _)| main.clone()));
    }

    pub fn close(&mut self, path: &Path) {
        self.buffers.remove(path);
        self.invalidate_saved_files();
    }

    /// Makes later queries read the disk again.
    pub fn invalidate_saved_files(&mut self) {
        self.candidates.clear();
        self.snapshots.retain(|main, _| self.buffers.contains_key(main));
        self.stale_programs = self.snapshots.keys().cloned().collect();
    }

    /// Returns the open file at `path`. An include is in the context of an open program that
    /// includes it, or else of the nearest saved one, or else stands alone.
    pub fn get_document(&mut self, path: &Path) -> Option<Document> {
        let source = SourceFile::from_bytes(path.to_owned(), self.buffers.get(path)?).ok()?;
        let including = self.load_including_programs(path).next();
        let snapshot = including.unwrap_or_else(|| self.load_program(path));
        Some(Document { file: snapshot.find_file(path).unwrap_or(0), snapshot, source })
    }

    pub(super) fn get_documents(&mut self) -> Vec<Document> {
        let paths: Vec<_> = self.buffers.keys().cloned().collect();
        paths.iter().filter_map(|path| self.get_document(path)).collect()
    }

    /// Returns the programs that include the file at `path`, the open ones first. Each is loaded only
    /// when the iterator reaches it.
    pub(super) fn load_including_programs(
        &mut self,
        path: &Path,
    ) -> impl Iterator<Item = Rc<Snapshot>> {
        let mut mains = Vec::new();
        if is_include(path) {
            mains.extend(self.buffers.keys().filter(|main| !is_include(main)).cloned());
            let saved = self
                .candidates
                .entry(path.to_owned())
                .or_insert_with(|| find_candidates(&*self.disk, path));
            mains.extend(saved.iter().filter(|main| !self.buffers.contains_key(*main)).cloned());
        }
        let snapshots = mains.into_iter().map(|main| self.load_program(&main));
        snapshots.filter(|snapshot| snapshot.find_file(path).is_some())
    }

    fn load_program(&mut self, main: &Path) -> Rc<Snapshot> {
        let is_stale = self.stale_programs.remove(main);
        match self.snapshots.get(main) {
            Some(snapshot) if !is_stale => snapshot.clone(),
            previous => {
                let previous = previous.map(Rc::as_ref);
                let snapshot = Rc::new(Snapshot::load(&*self.disk, &self.buffers, main, previous));
                self.snapshots.insert(main.to_owned(), snapshot.clone());
                snapshot
            }
        }
    }
}

/// Returns the saved programs with a directive that contains the name of `include`. This is far
/// cheaper than loading each program.
fn find_candidates(disk: &dyn Disk, include: &Path) -> Vec<PathBuf> {
    let stem = include.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let names_include = |line: &[u8]| {
        line.trim_ascii_start().starts_with(b"#")
            && String::from_utf8_lossy(line).to_lowercase().contains(&stem)
    };
    let mut programs = disk.find_programs(include);
    programs.retain(|main| {
        let source =
            disk.open_file_system(main).and_then(|files| snapshot::read_source(&*files, main));
        source.is_ok_and(|source| source.lines().any(names_include))
    });
    programs
}
