//! Chooses an archive's main program from the names of its `.bas` files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use mmbasic_vfs::FileSystem;

/// A test of the words in a program's name.
type Rule<'a> = &'a dyn Fn(&[String]) -> bool;

/// Returns those `paths` that are `.bas` files and not hidden, by depth and then by path.
pub(super) fn list_programs(
    file_system: &dyn FileSystem,
    paths: impl Iterator<Item = PathBuf>,
) -> Vec<PathBuf> {
    let root_depth = file_system.root().iter().count();
    let is_program = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bas"))
            && !path.iter().skip(root_depth).any(|name| name.as_encoded_bytes().starts_with(b"."))
            && file_system.metadata(path).is_ok_and(|metadata| !metadata.is_dir())
    };
    let mut programs: Vec<_> = paths.filter(is_program).collect();
    programs.sort_by_cached_key(|path| (path.iter().count(), path.clone()));
    programs
}

/// Returns the only one of the shallowest `programs` that satisfies a rule, trying the rules in
/// order. `programs` are below `root`, as [`list_programs`] returns them.
pub(super) fn choose_main_program<'a>(root: &Path, programs: &'a [PathBuf]) -> Option<&'a Path> {
    let depth = programs.first()?.iter().count();
    let candidates = programs.iter().take_while(|path| path.iter().count() == depth);
    // The archive's name, and the directories that hold every program.
    let titles: Vec<_> = find_common_directory(programs)?
        .ancestors()
        .take_while(|directory| directory.starts_with(root))
        .filter_map(|path| if path == root { path.file_stem() } else { path.file_name() })
        .map(split_words)
        .collect();
    let is_generic =
        |words: &[String]| words == ["main"] || words == ["menu"] || words == ["start"];
    let is_in_title = |words: &[String]| {
        let contains_words = |title: &Vec<String>| title.windows(words.len()).any(|w| w == words);
        // GitHub adds `-main` to the name of a download.
        !words.is_empty() && !is_generic(words) && titles.iter().any(contains_words)
    };
    let rules: [Rule; _] = [
        &|_| true,
        &|words| words == ["autorun"],
        &|words| titles.iter().any(|title| title.concat() == words.concat()),
        &is_in_title,
        &is_generic,
    ];
    rules.into_iter().find_map(|rule| {
        let is_match = |path: &&PathBuf| rule(&split_words(path.file_stem().unwrap_or_default()));
        let mut matches = candidates.clone().filter(is_match);
        matches.next().filter(|_| matches.next().is_none()).map(PathBuf::as_path)
    })
}

pub(super) fn find_common_directory(programs: &[PathBuf]) -> Option<&Path> {
    let holds_all = |directory: &&Path| programs.iter().all(|path| path.starts_with(directory));
    programs.first()?.ancestors().skip(1).find(holds_all)
}

/// Returns the runs of letters and digits in `name`, in lower case.
fn split_words(name: &OsStr) -> Vec<String> {
    let name = name.to_string_lossy();
    let words = name.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
