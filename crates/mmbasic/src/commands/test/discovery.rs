//! Test discovery: which programs are tests, and which files belong to each.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::image_file::{ImageOrigin, detect_origin};
use super::options::TestOptions;
use crate::desktop::output_file::has_extension;
use crate::desktop::walk::walk_visible_entries;

/// Every test copies its directory, so a directory larger than this is refused.
const MAX_FILE_COUNT: usize = 20_000;
const MAX_MEGABYTES: u64 = 500;

pub struct TestCase {
    pub files: TestFiles,
    pub fixtures: Arc<Fixtures>,
}

/// A program and the paths of its companion files, which need not exist.
pub struct TestFiles {
    pub program: PathBuf,
    pub input: PathBuf,
    pub expected_text: PathBuf,
    /// `x.png`, or `x.expected.png` if that exists or `x.png` is not a golden.
    pub expected_image: PathBuf,
    /// Where `--update` writes the image. It differs from `expected_image` if that is untagged.
    pub updated_image: PathBuf,
    pub actual_image: PathBuf,
    pub difference_image: PathBuf,
    /// An `x.png` that is not a golden, if there is no `x.expected.png` either.
    pub ignored_image: Option<PathBuf>,
}

/// The files in and below a directory that its tests can read.
pub struct Fixtures {
    /// The files that belong to no test.
    pub files: Vec<PathBuf>,
    /// The untagged images that are used as goldens, but may be screenshots that a program loads.
    pub untagged_goldens: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Discovery {
    pub cases: Vec<TestCase>,
    /// The `ignored_image` of every program found, whether or not it is a test.
    pub ignored_images: Vec<PathBuf>,
}

/// Finds the tests in `paths`. If `update` is set, every program in a directory counts as one.
pub fn find_tests(paths: &[PathBuf], update: bool) -> Result<Discovery> {
    let mut discovery = Discovery::default();
    let mut fixtures_by_directory = HashMap::<PathBuf, Arc<Fixtures>>::new();
    for path in paths {
        let context = || format!("cannot read {}", path.display());
        let path = std::path::absolute(path).with_context(context)?;
        let is_directory = path.metadata().with_context(context)?.is_dir();
        let programs = match path.parent() {
            Some(parent) if !is_directory => vec![FileIndex::scan(parent)?.find_companions(&path)],
            _ => FileIndex::scan(&path)?.find_programs(),
        };
        for files in programs {
            discovery.ignored_images.extend(files.ignored_image.clone());
            if is_directory && !update && !files.has_expectations() {
                continue;
            }
            let directory = files.program.parent().context("a test must be a file")?;
            if !fixtures_by_directory.contains_key(directory) {
                fixtures_by_directory.insert(directory.into(), find_fixtures(directory)?.into());
            }
            let fixtures = Arc::clone(&fixtures_by_directory[directory]);
            discovery.cases.push(TestCase { files, fixtures });
        }
    }
    Ok(discovery)
}

impl TestFiles {
    pub fn has_expectations(&self) -> bool {
        // Options that do not parse make a failing test, not a skipped one.
        TestOptions::read(&self.program).map_or(true, |options| {
            let has_golden = self.expected_text.is_file() || self.expected_image.is_file();
            !options.skip && (has_golden || options.error.is_some() || options.status.is_some())
        })
    }
}

fn find_fixtures(directory: &Path) -> Result<Fixtures> {
    let index = FileIndex::scan(directory)?;
    let (mut test_paths, mut untagged_goldens) = (HashSet::new(), Vec::new());
    for test in index.find_programs().into_iter().filter(TestFiles::has_expectations) {
        if test.expected_image != test.updated_image {
            untagged_goldens.push(test.expected_image.clone());
        }
        test_paths.extend([test.program, test.input, test.expected_text, test.expected_image]);
        test_paths.extend([test.actual_image, test.difference_image]);
    }
    let files: Vec<_> = index.files.into_iter().filter(|file| !test_paths.contains(file)).collect();
    let byte_count: u64 = files.iter().flat_map(|file| file.metadata()).map(|m| m.len()).sum();
    ensure!(
        byte_count >> 20 < MAX_MEGABYTES,
        describe_excess(directory, &format!("{MAX_MEGABYTES} MB"))
    );
    Ok(Fixtures { files, untagged_goldens })
}

fn describe_excess(directory: &Path, limit: &str) -> String {
    format!("{} holds more than {limit}: give the tests their own directory", directory.display())
}

/// The files in and below a directory, without hidden ones such as those in `.git`.
struct FileIndex {
    /// In name order.
    files: Vec<PathBuf>,
    by_lowercase_path: HashMap<PathBuf, Vec<PathBuf>>,
}

impl FileIndex {
    fn scan(directory: &Path) -> Result<Self> {
        let mut index = Self { files: Vec::new(), by_lowercase_path: HashMap::new() };
        for entry in walk_visible_entries(directory) {
            let path = entry?.into_path();
            if path.is_file() {
                index
                    .by_lowercase_path
                    .entry(lowercase_name(&path))
                    .or_default()
                    .push(path.clone());
                index.files.push(path);
            }
            ensure!(
                index.files.len() <= MAX_FILE_COUNT,
                describe_excess(directory, &format!("{MAX_FILE_COUNT} files"))
            );
        }
        Ok(index)
    }

    /// Returns the programs that do not have `--skip`.
    fn find_programs(&self) -> Vec<TestFiles> {
        let is_skipped = |file: &Path| TestOptions::read(file).is_ok_and(|options| options.skip);
        let programs = self.files.iter().filter(|file| has_extension(file, &["bas"]));
        programs.filter(|file| !is_skipped(file)).map(|file| self.find_companions(file)).collect()
    }

    fn find_companions(&self, program: &Path) -> TestFiles {
        let find = |extension| self.find_companion(program, extension);
        let (image, alternate) = (find("png"), find("expected.png"));
        let (expected_image, updated_image, ignored_image) = match detect_origin(&image) {
            _ if alternate.exists() => (alternate.clone(), alternate, None),
            ImageOrigin::Screenshot => (image, alternate, None),
            ImageOrigin::Other if image.symlink_metadata().is_ok() => {
                (alternate.clone(), alternate, Some(image))
            }
            ImageOrigin::TestRunner | ImageOrigin::Other => (image.clone(), image, None),
        };
        TestFiles {
            program: program.to_owned(),
            input: find("in"),
            expected_text: find("out"),
            expected_image,
            updated_image,
            actual_image: find("actual.png"),
            difference_image: find("diff.png"),
            ignored_image,
        }
    }

    /// Returns `program` with `extension`, in the letter case of an existing file if there is one.
    /// Where two programs differ only in case, each takes the files with exactly its own stem.
    fn find_companion(&self, program: &Path, extension: &str) -> PathBuf {
        let exact = program.with_extension(extension);
        let stem = program.file_stem().unwrap_or_default().as_encoded_bytes();
        let is_ambiguous = self.find_any_case(program).len() > 1;
        let is_own = |file: &&PathBuf| {
            !is_ambiguous
                || file.file_name().is_some_and(|n| n.as_encoded_bytes().starts_with(stem))
        };
        match self.find_any_case(&exact) {
            candidates if candidates.contains(&exact) => exact,
            candidates => candidates.iter().find(is_own).cloned().unwrap_or(exact),
        }
    }

    fn find_any_case(&self, path: &Path) -> &[PathBuf] {
        self.by_lowercase_path.get(&lowercase_name(path)).map_or(&[], Vec::as_slice)
    }
}

fn lowercase_name(path: &Path) -> PathBuf {
    path.with_file_name(path.file_name().unwrap_or_default().to_string_lossy().to_lowercase())
}
