//! Definitions, the occurrences in one file, and outlines.

use std::collections::BTreeMap;
use std::path::PathBuf;

use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{TokenKind, tokens};
use rustc_hash::FxHashMap;

use super::document::Document;
use super::position::{Location, Position, Range};
use super::snapshot::Snapshot;
use super::symbols::{Access, Namespace, SymbolKind};
use super::workspace::Workspace;

#[derive(Clone, Debug, PartialEq)]
pub struct OutlineItem {
    pub name: String,
    pub kind: SymbolKind,
    /// The whole definition.
    pub range: Range,
    pub name_range: Range,
    /// The locals of a routine, or the members of a structure.
    pub children: Vec<OutlineItem>,
}

impl Document {
    /// Returns the declarations of the name at `position`, or its first assignment if it has none.
    /// For an `#INCLUDE` it returns the file, and for a line number after a jump that line.
    pub fn find_definitions(&self, position: Position) -> Vec<Location> {
        let Some(&occurrence) = self.find_occurrence(position) else {
            let (line, offset) = self.resolve_position(position);
            return Vec::from_iter(
                self.find_included_file(line).or_else(|| self.find_numbered_line(line, offset)),
            );
        };
        let symbols = self.symbols();
        let mut definitions: Vec<_> = symbols
            .get_occurrences(occurrence.symbol)
            .filter(|item| item.access == Access::Declaration)
            .collect();
        if definitions.is_empty() {
            definitions.push(symbols.get_definition(occurrence.symbol));
        }
        definitions.iter().map(|item| item.to_location(self.program())).collect()
    }

    fn find_included_file(&self, line: &[u8]) -> Option<Location> {
        let [hash, _, name] = tokens(line).take(3).collect::<Vec<_>>()[..] else { return None };
        let name = String::from_utf8_lossy(name.text);
        let name = (hash.kind == TokenKind::Hash).then(|| name.trim_matches('"'))?;
        let file = self
            .program()
            .files()
            .iter()
            .find(|file| file.include_name.as_deref() == Some(name))?;
        Some(Location { path: file.canonical_path.clone(), range: Range::default() })
    }

    fn find_numbered_line(&self, line: &[u8], offset: u32) -> Option<Location> {
        use TokenKind::{Comma, Else, Gosub, Goto, Integer, Then};
        let mut before: Vec<_> =
            tokens(line).take_while(|token| token.span.start <= offset).collect();
        let number = before.pop().filter(|token| token.kind == Integer)?;
        let keyword = before.iter().rfind(|token| !matches!(token.kind, Integer | Comma))?;
        if !matches!(keyword.kind, Goto | Gosub | Then | Else) && !keyword.is("RESTORE") {
            return None;
        }
        let program = self.program();
        let index = program.find_line_number(String::from_utf8_lossy(number.text).parse().ok()?)?;
        let (file, line_number) = (index < program.len()).then(|| program.position(index))?;
        let range = Range::from_span(line_number, b"", Span::default());
        Some(Location { path: program.files()[file].canonical_path.clone(), range })
    }

    /// Returns the range of the name at `position`, without its suffix.
    pub fn find_name_range(&self, position: Position) -> Option<Range> {
        Some(self.find_occurrence(position)?.to_range(self.program()))
    }

    /// Returns the occurrences in this file of the name at `position`.
    pub fn find_highlights(&self, position: Position) -> Vec<(Range, Access)> {
        let Some(occurrence) = self.find_occurrence(position) else { return Vec::new() };
        let occurrences = self.symbols().get_occurrences(occurrence.symbol);
        let in_file = occurrences.filter(|item| item.file == self.file && item.span.is_some());
        in_file.map(|item| (item.to_range(self.program()), item.access)).collect()
    }

    /// Returns the symbols that this file defines, in source order.
    pub fn create_outline(&self) -> Vec<OutlineItem> {
        create_outline(&self.snapshot, self.file)
    }
}

fn create_outline(snapshot: &Snapshot, file: usize) -> Vec<OutlineItem> {
    let (program, index) = (&*snapshot.program, snapshot.symbols());
    let mut by_namespace = FxHashMap::<_, Vec<_>>::default();
    for (id, symbol) in index.symbols.iter().enumerate() {
        let definition = index.get_definition(id);
        if definition.file == file && definition.access <= Access::Write {
            let name_range = definition.to_range(program);
            let (name, kind) = (index.get_spelling(program, id), symbol.kind);
            let item =
                OutlineItem { name, kind, range: name_range, name_range, children: Vec::new() };
            by_namespace.entry(symbol.namespace).or_default().push((id, item));
        }
    }
    let mut take = |namespace| by_namespace.remove(&namespace).unwrap_or_default();
    let top_level =
        [Namespace::Routines, Namespace::Structures, Namespace::Labels, Namespace::Variables(None)]
            .map(&mut take);
    let mut items = Vec::new();
    for (id, mut item) in top_level.into_iter().flatten() {
        let symbol = &index.symbols[id];
        let routine =
            program.find_routine(&symbol.name).filter(|_| symbol.namespace == Namespace::Routines);
        let namespace =
            routine.map_or(Namespace::Members(id), |routine| Namespace::Variables(Some(routine)));
        item.children = take(namespace).into_iter().map(|(_, child)| child).collect();
        let routine_end = routine.map(|routine| *index.routine_lines[routine].1.end());
        if let Some(last_line) =
            routine_end.or(item.children.last().map(|last| last.range.end.line_number()))
        {
            item.range.start.character = 0;
            item.range.end =
                Position::from_offset(last_line, program.files()[file].line(last_line), u32::MAX);
        }
        items.push(item);
    }
    items.sort_by_key(|item| item.name_range);
    items
}

impl Workspace {
    /// Returns the top-level symbols of the open files' programs whose names have the letters of
    /// `query` in order, each with its file.
    pub fn search_symbols(&mut self, query: &str) -> Vec<(PathBuf, OutlineItem)> {
        let is_match = |item: &OutlineItem| {
            let mut letters = item.name.chars();
            query
                .chars()
                .all(|expected| letters.any(|letter| letter.eq_ignore_ascii_case(&expected)))
        };
        let mut by_path = BTreeMap::new();
        for document in self.get_documents() {
            for (index, file) in document.program().files().iter().enumerate() {
                by_path
                    .entry(file.canonical_path.clone())
                    .or_insert_with(|| create_outline(&document.snapshot, index));
            }
        }
        let items = by_path
            .into_iter()
            .flat_map(|(path, items)| items.into_iter().map(move |item| (path.clone(), item)));
        items.filter(|(_, item)| is_match(item)).collect()
    }
}
