//! The checker's findings for the text in the editor.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_builtins as builtins;
use mmbasic_cmm2::card::SdCard;
use mmbasic_syntax::{Program, SourceFile};
use mmbasic_vfs::{MemoryFileSystem, Overlay};

use super::Editor;
use super::document::Position;
use crate::check::{Diagnostic, Severity, check_program};
use crate::shell::full_screen::Message;
use crate::shell::styled::{colour, replace_backticks};
use crate::shell::{has_extension, is_basic_source};
use crate::text::format_count;

pub struct Finding {
    /// `None` if it is in another file of the program.
    pub range: Option<Range<Position>>,
    pub is_error: bool,
    /// Such as `line 3` or `lib.inc line 3`.
    location_text: String,
    text: String,
    hint: Option<String>,
}

impl Finding {
    pub fn to_message(&self) -> Message {
        let hint = self.hint.as_ref().map(|hint| format!(" ({})", replace_backticks(hint)));
        let text = self.text.clone() + &hint.unwrap_or_default();
        Message::new(text, if self.is_error { colour::RED } else { colour::YELLOW })
    }
}

pub struct Findings {
    /// The last program that loaded, which determines the keywords.
    pub program: Program,
    /// The index of the edited file in `program`.
    file_index: Option<usize>,
    /// By position, with those in other files first.
    list: Vec<Finding>,
    /// The revision of the document that was checked.
    revision: Option<u64>,
}

impl Default for Findings {
    fn default() -> Self {
        let program = Program::empty(builtins::keyword_table());
        Self { program, file_index: None, list: Vec::new(), revision: None }
    }
}

impl Findings {
    pub fn invalidate(&mut self) {
        self.revision = None;
    }

    /// Returns the findings on the line `index`, if the document is still at `revision`.
    pub fn get_on_line(&self, index: usize, revision: u64) -> &[Finding] {
        let get_line = |finding: &Finding| finding.range.as_ref().map(|range| range.start.line);
        let start = self.list.partition_point(|finding| get_line(finding) < Some(index));
        let end = self.list.partition_point(|finding| get_line(finding) <= Some(index));
        if self.revision == Some(revision) { &self.list[start..end] } else { &[] }
    }

    /// Whether the line `index` was in a `/* */` comment at the last check.
    pub fn is_in_block_comment(&self, index: usize) -> bool {
        let file = self.file_index.map(|index| &self.program.files()[index]);
        file.is_some_and(|file| file.is_in_block_comment(index as u32 + 1))
    }

    /// Returns the counts and the most serious finding, for the status bar.
    pub fn summarize(&self) -> Option<String> {
        let error_count = self.list.iter().filter(|finding| finding.is_error).count();
        let counts = [(error_count, "error"), (self.list.len() - error_count, "warning")];
        let counts =
            counts.iter().filter(|pair| pair.0 > 0).map(|pair| format_count(pair.0, pair.1));
        let first = self.list.iter().find(|finding| finding.is_error).or(self.list.first())?;
        Some(format!(
            "{}: {}: {}",
            counts.collect::<Vec<_>>().join(", "),
            first.location_text,
            first.text
        ))
    }
}

/// Loads `main_file` with `text` in place of its include at `path`. Returns `None` if it does not
/// load or has no such include.
fn load_including_program(
    card: &SdCard,
    main_file: &Path,
    path: &Path,
    text: &[u8],
) -> Option<Program> {
    let base = Rc::clone(&card.include_file_system);
    let layer =
        MemoryFileSystem::with_files([(path.strip_prefix(base.root()).ok()?, text)]).ok()?;
    let program = builtins::load(&Overlay::new(base, Rc::new(layer)), main_file).ok()?;
    program.files().iter().any(|file| file.canonical_path == path).then_some(program)
}

impl Editor<'_> {
    /// Returns the file system's path for the edited file, which need not exist.
    fn resolve_path(&self, card: &SdCard) -> Option<PathBuf> {
        let (name, directory) = (&self.request.name, self.storage.directory());
        let file_name = String::from_utf8_lossy(&name[directory.len()..]);
        card.resolve_path(name)
            .or_else(|_| card.resolve_path(directory).map(|path| path.join(&*file_name)))
            .ok()
    }

    /// Runs the checker, unless the findings are current.
    pub(super) fn check_text(&mut self, card: &SdCard) {
        let revision = Some(self.document.revision());
        if std::mem::replace(&mut self.findings.revision, revision) == revision
            || !is_basic_source(&self.request.name)
        {
            return;
        }
        let Some(path) = self.resolve_path(card) else { return };
        let text = self.document.file().to_plain_text();
        let main_file =
            self.request.main_file.as_ref().filter(|_| has_extension(&self.request.name, &["inc"]));
        let loaded = match main_file
            .and_then(|main_file| load_including_program(card, main_file, &path, &text))
        {
            Some(program) => Ok(program),
            None => Program::load_source(
                &*card.include_file_system,
                &path,
                &text,
                builtins::keyword_table(),
            ),
        };
        let is_edited_file = |file: &SourceFile| file.canonical_path == path || file.path == path;
        let (diagnostics, own_path) = match loaded {
            Ok(program) => {
                let index = program.files().iter().position(is_edited_file);
                let own_path =
                    index.map_or(path.clone(), |index| program.files()[index].path.clone());
                (self.findings.file_index, self.findings.program) = (index, program);
                (check_program(&self.findings.program), own_path)
            }
            Err(error) => (vec![Diagnostic::from_load_error(error, &path)], path.clone()),
        };
        let convert = |Diagnostic { severity, message, hint, location, .. }| {
            let range = (location.path == own_path).then(|| self.locate(&location));
            let file_name = location.path.file_name().filter(|_| range.is_none());
            let file_name =
                file_name.map(|name| format!("{} ", name.display())).unwrap_or_default();
            Finding {
                range,
                is_error: severity == Severity::Error,
                location_text: format!("{file_name}line {}", location.line),
                text: replace_backticks(&message),
                hint,
            }
        };
        let mut list: Vec<_> = diagnostics.into_iter().map(convert).collect();
        list.sort_by_key(|finding| finding.range.as_ref().map(|range| range.start));
        self.findings.list = list;
    }

    pub(super) fn go_to_next_finding(&mut self, card: &SdCard) {
        self.check_text(card);
        let mut own = self
            .findings
            .list
            .iter()
            .filter_map(|finding| Some((finding.range.as_ref()?.start, finding)));
        let next = own.clone().find(|(start, _)| *start > self.cursor).or_else(|| own.next());
        self.message = Some(match next {
            Some((_, finding)) => finding.to_message(),
            None => Message::note(
                self.findings.summarize().unwrap_or("The checker finds nothing wrong".into()),
            ),
        });
        if let Some((start, _)) = next {
            self.jump_to(start);
        }
    }
}
