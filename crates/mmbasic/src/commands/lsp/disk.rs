//! The host's files, as the analysis reads them.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_tools::analysis::Disk;
use mmbasic_vfs::FileSystem;

use crate::desktop::drive;
use crate::desktop::output_file::has_extension;
use crate::desktop::walk::walk_visible_entries;

/// The number of an include's ancestors that are searched, whether or not they are in a root.
const MAX_ANCESTORS: usize = 3;
/// The number of entries that one search reads from each root or ancestor.
const MAX_ENTRIES: usize = 20_000;

pub struct HostDisk {
    /// The directories that the editor has open.
    pub roots: Vec<PathBuf>,
}

impl Disk for HostDisk {
    /// The policy is that of `mmbasic check`, so diagnostics quote no file that it would not.
    fn open_file_system(&self, main: &Path) -> io::Result<Rc<dyn FileSystem>> {
        drive::open_includes(main)
    }

    fn find_programs(&self, include: &Path) -> Vec<PathBuf> {
        let ancestors = include.ancestors().skip(1).take(MAX_ANCESTORS).flat_map(Path::read_dir);
        let in_ancestors = ancestors.flat_map(|entries| entries.take(MAX_ENTRIES).flatten());
        let in_ancestors = in_ancestors
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .map(|entry| entry.path());
        let roots = self.roots.iter().filter(|root| include.starts_with(root));
        let in_roots =
            roots.flat_map(|root| walk_visible_entries(root).take(MAX_ENTRIES).flatten());
        let in_roots =
            in_roots.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());

        let count_steps = |path: &Path| {
            let common_count = path.iter().zip(include).take_while(|(a, b)| a == b).count();
            (include.iter().count() - common_count, path.iter().count())
        };
        let programs = in_ancestors.chain(in_roots).filter(|path| has_extension(path, &["bas"]));
        let sorted: BTreeSet<_> = programs.map(|path| (count_steps(&path), path)).collect();
        sorted.into_iter().map(|(_, path)| path).collect()
    }
}
