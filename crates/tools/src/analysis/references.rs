//! Finding and renaming a symbol in every program that shares it through an include.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_builtins as builtins;
use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{
    MAX_NAME_BYTES, MAX_SOURCE_BYTES, Program, STATEMENT_KEYWORDS, TokenKind, tokens,
};

use super::position::{Location, Position, Range, TextEdit};
use super::snapshot::Snapshot;
use super::symbols::{Access, Namespace, Occurrence};
use super::workspace::Workspace;

/// A symbol's index in one program.
type ProgramSymbol = (Rc<Snapshot>, usize);

fn get_main_path(snapshot: &Snapshot) -> &Path {
    &snapshot.program.files()[0].canonical_path
}

/// Returns each occurrence of `symbols`, with its program.
fn list_occurrences(symbols: &[ProgramSymbol]) -> impl Iterator<Item = (&Program, &Occurrence)> {
    symbols.iter().flat_map(|(snapshot, symbol)| {
        snapshot
            .symbols()
            .get_occurrences(*symbol)
            .map(|occurrence| (&*snapshot.program, occurrence))
    })
}

fn describe_line(path: &Path, line_number: u32) -> String {
    format!("line {line_number} of {}", path.file_name().unwrap_or_default().display())
}

/// Returns `new_name` without its suffix, which each occurrence keeps as it is.
fn validate_name<'n>(new_name: &'n str, old_spelling: &str) -> Result<&'n str, String> {
    let name = new_name.strip_suffix(['$', '%', '!']).unwrap_or(new_name);
    let first_token = tokens(name.as_bytes()).next();
    let starts_as_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    let (table, suffix) = (builtins::keyword_table(), &new_name[name.len()..]);
    let old_suffix = old_spelling.trim_start_matches(|c| !"$%!".contains(c));
    let is_keyword = |word: &str| {
        STATEMENT_KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
            || table.is_command_word(word.as_bytes())
            || table.is_function_word(word.as_bytes(), false)
    };
    match first_token.filter(|token| {
        starts_as_name && token.text.len() == name.len() && !name.ends_with(['$', '%', '!'])
    }) {
        None => {
            Err("A name has letters, digits, `_` and `.`, and starts with a letter or `_`".into())
        }
        Some(_) if name.len() > MAX_NAME_BYTES => {
            Err(format!("A name has at most {MAX_NAME_BYTES} characters"))
        }
        Some(_) if !suffix.is_empty() && suffix != old_suffix => {
            Err("Renaming cannot change the type suffix".into())
        }
        Some(token)
            if token.kind != TokenKind::Word
                || is_keyword(name)
                || is_keyword(&format!("{name}{old_suffix}")) =>
        {
            Err(format!("{name} is a keyword"))
        }
        Some(_) => Ok(name),
    }
}

impl Workspace {
    /// Returns the symbol at `position`, and each symbol of any program that has an occurrence in
    /// common with one of those.
    fn find_linked_symbols(&mut self, path: &Path, position: Position) -> Vec<ProgramSymbol> {
        // The files that are not open are about to be listed or edited.
        self.invalidate_saved_files();
        let Some(document) = self.get_document(path) else { return Vec::new() };
        let Some(occurrence) = document.find_occurrence(position) else { return Vec::new() };
        let mut linked = vec![(document.snapshot.clone(), occurrence.symbol)];
        let mut visited = BTreeSet::new();
        let mut next = 0;
        while let Some((snapshot, symbol)) = linked.get(next).cloned() {
            next += 1;
            let mut starts_by_path = BTreeMap::<_, BTreeSet<_>>::new();
            for item in snapshot.symbols().get_occurrences(symbol) {
                let path = &snapshot.program.files()[item.file].canonical_path;
                let start = item.span.map(|span| (item.line_number, span.start));
                let start = start.filter(|&start| visited.insert((path.clone(), start)));
                start.inspect(|&start| _ = starts_by_path.entry(path).or_default().insert(start));
            }
            for (path, starts) in starts_by_path {
                for other in self.load_including_programs(path) {
                    let file = other.find_file(path);
                    for item in
                        other.symbols().occurrences.iter().filter(|item| Some(item.file) == file)
                    {
                        let is_linked = |(snapshot, symbol): &ProgramSymbol| {
                            Rc::ptr_eq(snapshot, &other) && *symbol == item.symbol
                        };
                        if item
                            .span
                            .is_some_and(|span| starts.contains(&(item.line_number, span.start)))
                            && !linked.iter().any(is_linked)
                        {
                            linked.push((other.clone(), item.symbol));
                        }
                    }
                }
            }
        }
        linked
    }

    /// Returns the occurrences of the name at `position` of the open file `path`, in order.
    pub fn find_references(
        &mut self,
        path: &Path,
        position: Position,
        includes_declarations: bool,
    ) -> Vec<Location> {
        let symbols = self.find_linked_symbols(path, position);
        let occurrences = list_occurrences(&symbols)
            .filter(|(_, item)| includes_declarations || item.access != Access::Declaration);
        Vec::from_iter(
            occurrences.map(|(program, item)| item.to_location(program)).collect::<BTreeSet<_>>(),
        )
    }

    /// Returns the edits of each file that rename the symbol at `position` of the open file `path`.
    /// Fails with a message if they might change what a program does.
    pub fn rename(
        &mut self,
        path: &Path,
        position: Position,
        new_name: &str,
    ) -> Result<BTreeMap<PathBuf, Vec<TextEdit>>, String> {
        let symbols = self.find_linked_symbols(path, position);
        let (snapshot, symbol) = symbols.first().ok_or("There is no name here")?;
        let old_name = snapshot.symbols().get_spelling(&snapshot.program, *symbol);
        let new_name = validate_name(new_name, &old_name)?;
        if let Some(error) = symbols.iter().find_map(|(snapshot, _)| snapshot.load_error.as_ref()) {
            return Err(format!(
                "Correct {} first: {}",
                describe_line(&error.location.path, error.location.line),
                error.message
            ));
        }
        let mut files = BTreeMap::<_, (_, BTreeMap<_, _>)>::new();
        for (program, item) in list_occurrences(&symbols) {
            let file = &program.files()[item.file];
            let line = || describe_line(&file.path, item.line_number);
            let span =
                item.span.ok_or_else(|| format!("A #DEFINE puts {old_name} in {}", line()))?;
            if item.access == Access::Ambiguous {
                return Err(format!(
                    "Only a run can show whether the text in {} means {old_name}",
                    line()
                ));
            }
            let (_, spans) = files.entry(&file.canonical_path).or_insert((file, BTreeMap::new()));
            spans.insert((item.line_number, span.start), span);
        }

        let (mut buffers, mut edits) = (self.buffers.clone(), BTreeMap::new());
        for (path, (file, spans)) in files {
            // Editors disagree on whether CR CR LF ends one line or two.
            let saved =
                snapshot.file_system.read(path, MAX_SOURCE_BYTES as u64).unwrap_or_default();
            if !self.buffers.contains_key(path) && saved.windows(3).any(|end| end == b"\r\r\n") {
                return Err(format!("Open {} first: its lines end in CR CR LF", path.display()));
            }
            let mut lines: Vec<_> = file.lines().map(<[u8]>::to_vec).collect();
            for (&(number, _), &Span { start, end }) in spans.iter().rev() {
                lines[number as usize - 1].splice(start as usize..end as usize, new_name.bytes());
            }
            buffers.insert(path.clone(), lines.join(&b'\n').into());
            let create_edit = |(&(number, _), &span): (&(u32, u32), &Span)| TextEdit {
                range: Range::from_span(number, file.line(number), span),
                new_text: new_name.to_owned(),
            };
            edits.insert(path.clone(), spans.iter().map(create_edit).collect());
        }
        for (before, _) in &symbols {
            let after = Snapshot::load(&*self.disk, &buffers, get_main_path(before), Some(before));
            if !has_same_bindings(before, &after) {
                let main = get_main_path(before).file_name().unwrap_or_default();
                return Err(format!("{new_name} already has a meaning in {}", main.display()));
            }
        }
        Ok(edits)
    }
}

/// Whether each name refers to the same symbol in both programs. This one test finds a duplicate
/// definition, a global that a local would hide, and a name that a builtin or a `#DEFINE` would take.
fn has_same_bindings(before: &Snapshot, after: &Snapshot) -> bool {
    let [old_bindings, new_bindings] = [before, after].map(|snapshot| {
        let certain =
            snapshot.symbols().occurrences.iter().filter(|item| item.access != Access::Ambiguous);
        certain.map(|item| (item.symbol, item.span.is_some()))
    });
    let count_routine_clashes = |snapshot: &Snapshot| {
        let symbols = snapshot.symbols().symbols.iter();
        symbols
            .filter(|symbol| {
                matches!(symbol.namespace, Namespace::Variables(_))
                    && snapshot.program.find_routine(&symbol.name).is_some()
            })
            .count()
    };
    after.load_error.is_none()
        && old_bindings.eq(new_bindings)
        && count_routine_clashes(after) <= count_routine_clashes(before)
}
