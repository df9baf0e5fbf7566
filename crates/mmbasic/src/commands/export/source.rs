//! Finds the files that the command line asks to export.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use include_dir::Dir;
use mmbasic_tools::export::select_files;
use mmbasic_vfs::{FileSystem, MemoryFileSystem};

use crate::commands::examples::PROGRAMS;
use crate::desktop::drive;
use crate::desktop::visible_files::{is_shared_directory, open_visible_files};
use crate::desktop::zip_card::{self, ZipCard};
use crate::output;
use crate::session::collect_source_paths;

pub struct Source {
    /// The name of the program, directory or archive, without an extension.
    pub name: String,
    /// Its root becomes drive `A:`.
    pub file_system: Rc<dyn FileSystem>,
    /// The files and directories to pack, sorted.
    pub paths: Vec<PathBuf>,
    /// The program, if the user named one.
    pub program: Option<PathBuf>,
}

impl Source {
    /// `path` is a program, a directory, a zip file or a program in one. `None` selects the bundled
    /// programs.
    pub fn open(
        path: Option<&Path>,
        sd_directory: Option<&Path>,
        excluded_patterns: &[String],
    ) -> Result<Self> {
        let select_all = |file_system: Rc<dyn FileSystem>, program| {
            ensure!(sd_directory.is_none(), "--sd does not apply to a directory or a zip file");
            let paths = select_files(&*file_system, file_system.root(), excluded_patterns)?;
            Ok(Self { name: get_name(file_system.root()), file_system, paths, program })
        };
        let Some(path) = path else {
            let bundled_files = MemoryFileSystem::with_files(list_bundled_files(&PROGRAMS))?;
            return select_all(Rc::new(bundled_files), None);
        };
        let context = || format!("cannot read {}", path.display());
        if let Some((zip_path, entry_path)) = zip_card::split_path(path) {
            let file_system =
                ZipCard::open(zip_path, None).with_context(context)?.archive().file_system();
            let has_entry = !entry_path.as_os_str().is_empty();
            let program = has_entry.then(|| file_system.root().join(entry_path));
            select_all(file_system, program)
        } else if path.is_dir() {
            select_all(open_visible_files(path).with_context(context)?, None)
        } else {
            Self::open_program(path, sd_directory, excluded_patterns)
        }
    }

    /// Selects the program, its includes, and the files of `sd_directory` or else of its own.
    fn open_program(
        path: &Path,
        sd_directory: Option<&Path>,
        excluded_patterns: &[String],
    ) -> Result<Self> {
        let source_paths = collect_source_paths(&drive::load_program(path, sd_directory)?);
        let mut paths =
            source_paths.iter().map(|path| path.canonicalize()).collect::<Result<Vec<_>, _>>()?;
        let program = paths[0].clone();
        let directory = sd_directory.or(program.parent()).unwrap_or(&program).canonicalize()?;
        let (shown_program, shown_directory) = (path.display(), directory.display());
        ensure!(program.starts_with(&directory), "{shown_program} is not in {shown_directory}");
        let contains_sources = |root: &&Path| paths.iter().all(|path| path.starts_with(root));
        let root = directory.ancestors().find(contains_sources);
        let file_system = open_visible_files(root.context("an include is on another drive")?)?;

        if sd_directory.is_none() && is_shared_directory(&directory) {
            output::print_message(&format!(
                "{shown_directory} holds unrelated files, so only the program and its includes are \
                 packed; give a program that needs more a directory of its own"
            ));
        } else {
            paths.extend(select_files(&*file_system, &directory, excluded_patterns)?);
        }
        paths.sort();
        paths.dedup();
        Ok(Self { name: get_name(&program), file_system, paths, program: Some(program) })
    }
}

fn get_name(path: &Path) -> String {
    path.file_stem().map_or("mmbasic".into(), |name| name.to_string_lossy().into())
}

fn list_bundled_files(directory: &'static Dir) -> Vec<(&'static Path, &'static [u8])> {
    let files = directory.files().map(|file| (file.path(), file.contents()));
    files.chain(directory.dirs().flat_map(list_bundled_files)).collect()
}
