//! Decides whether a test passed, and updates its goldens.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::RgbImage;
use mmbasic_tools::text::to_printable;

use super::discovery::TestCase;
use super::image_diff::diff_image;
use super::image_file::{ImageOrigin, detect_origin, load_image, save_tagged_image};
use super::options::TestOptions;
use super::run::{TestRun, run_program};
use super::text_diff::diff_text;
use crate::desktop::output_file::replace_file;
use crate::desktop::recording::to_image;

pub enum TestResult {
    Passed,
    /// `--update` wrote these files.
    Updated(Vec<PathBuf>),
    Failed(String),
}

/// Runs `case` and compares it with its goldens, or rewrites them if `update` is set.
/// `replay` overrides the test's own `--replay`, which is relative to its program.
pub fn run_test(case: &TestCase, update: bool, replay: Option<&Path>) -> Result<TestResult> {
    let files = &case.files;
    let mut options = TestOptions::read(&files.program)?;
    let own_replay = options.machine.replay.map(|name| files.program.with_file_name("").join(name));
    options.machine.replay = replay.map(Path::to_owned).or(own_replay);
    ensure!(
        update || files.has_expectations(),
        "nothing is expected of it: --update writes its .out and .png files"
    );
    let (has_text, has_image) = (files.expected_text.exists(), files.expected_image.exists());
    let test_run = run_program(case, &options, has_image)?;
    let image = test_run.screen.as_ref().map(to_image);
    for stale in [&files.actual_image, &files.difference_image] {
        if detect_origin(stale) != ImageOrigin::Other {
            let _ = std::fs::remove_file(stale);
        }
    }

    let text_diff = if has_text { diff_text(&files.expected_text, &test_run.text)? } else { None };
    // An unexpected outcome is never saved as a golden, and makes the image irrelevant.
    if let Some(mismatch) = check_outcome(&test_run, &options) {
        return Ok(TestResult::Failed(mismatch + "\n" + &text_diff.unwrap_or_default()));
    }
    if !update {
        let image_diff = match image.filter(|_| has_image) {
            Some(image) => diff_image(files, &image)?,
            None => None,
        };
        let diffs: Vec<_> = text_diff.into_iter().chain(image_diff).collect();
        return Ok(if diffs.is_empty() {
            TestResult::Passed
        } else {
            TestResult::Failed(diffs.concat())
        });
    }

    let is_new = !has_text && !has_image;
    let mut written_paths = Vec::new();
    if text_diff.is_some() || (is_new && (image.is_none() || !test_run.text.is_empty())) {
        replace_file(&files.expected_text, test_run.text.as_slice())?;
        written_paths.push(files.expected_text.clone());
    }
    let is_stale =
        |image: &RgbImage| load_image(&files.expected_image).ok().as_ref() != Some(image);
    if let Some(image) = image.filter(|image| (is_new || has_image) && is_stale(image)) {
        save_tagged_image(&image, &files.updated_image)?;
        written_paths.push(files.updated_image.clone());
    }
    Ok(if written_paths.is_empty() {
        TestResult::Passed
    } else {
        TestResult::Updated(written_paths)
    })
}

fn check_outcome(test_run: &TestRun, options: &TestOptions) -> Option<String> {
    let report = test_run.error.as_ref().map_or("", |error| &error.report);
    if let Some(expected) = &options.error
        && !test_run.error.as_ref().is_some_and(|error| error.message.contains(expected))
    {
        let instead = if report.is_empty() { "there was none" } else { "got:\n" };
        return Some(format!(
            "expected the error \"{}\", but {instead}{report}",
            to_printable(expected)
        ));
    }
    let status = test_run.status as u8;
    match options.status {
        Some(expected) if expected != status => {
            Some(format!("expected exit status {expected}, but got {status}\n{report}"))
        }
        None if options.error.is_none() && !report.is_empty() => Some(report.into()),
        None if options.error.is_none() && status != 0 => {
            Some(format!("ended with exit status {status}"))
        }
        _ => None,
    }
}
