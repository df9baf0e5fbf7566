//! The index of a program's names: each symbol, and everywhere that it occurs.

mod builder;
mod indirect;

use std::ops::RangeInclusive;
use std::rc::Rc;

use mmbasic_syntax::Program;
use mmbasic_syntax::ast::{Span, Type};
use rustc_hash::FxHashMap;

use super::position::{Location, Range};
use crate::check::outline::Owner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A SUB or a CSUB.
    Sub,
    Function,
    Variable,
    Array,
    Constant,
    Parameter,
    Label,
    Structure,
    Member,
}

/// A set of names that are distinct from each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Routines,
    Labels,
    Structures,
    /// The members of the structure with this symbol index.
    Members(usize),
    /// The locals of a routine, or the globals.
    Variables(Owner),
}

pub struct Symbol {
    /// Upper case, without the suffix.
    pub name: Rc<str>,
    pub kind: SymbolKind,
    pub namespace: Namespace,
    /// The index of the first declaration's occurrence, or else of the first assignment's or use's.
    pub definition: usize,
    /// The symbol index of its TYPE, if it is or returns a structure.
    pub structure: Option<usize>,
}

/// In order of decreasing suitability as a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Declaration,
    Write,
    Read,
    /// Text that may or may not mean the symbol, such as a string in a program that uses CALL.
    Ambiguous,
}

#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub symbol: usize,
    /// An index into [`Program::files`].
    pub file: usize,
    pub line_number: u32,
    /// The name in the saved line, without its suffix. `None` if a `#DEFINE` inserted it.
    pub span: Option<Span>,
    pub access: Access,
}

#[derive(Default)]
pub struct SymbolIndex {
    pub symbols: Vec<Symbol>,
    pub occurrences: Vec<Occurrence>,
    by_name: FxHashMap<Namespace, FxHashMap<Rc<str>, usize>>,
    /// The file index and line numbers of each routine.
    pub routine_lines: Vec<(usize, RangeInclusive<u32>)>,
    /// The program's OPTION DEFAULT, if it is one type throughout.
    pub default_type: Option<Type>,
}

impl SymbolIndex {
    pub fn new(program: &Program) -> Self {
        builder::build_index(program)
    }

    pub fn find(&self, namespace: Namespace, name: &str) -> Option<usize> {
        self.by_name.get(&namespace)?.get(name).copied()
    }

    /// Returns the variable that `name` means in the routine `owner`.
    pub fn find_variable(&self, owner: Owner, name: &str) -> Option<usize> {
        self.find(Namespace::Variables(owner), name)
            .or_else(|| self.find(Namespace::Variables(None), name))
    }

    /// Returns the member `name` of the variable, member or FUNCTION result `parent`.
    pub fn find_member(&self, parent: usize, name: &str) -> Option<usize> {
        self.find(Namespace::Members(self.symbols[parent].structure?), name)
    }

    /// Returns the routine that contains a line.
    pub fn find_owner(&self, file: usize, line_number: u32) -> Owner {
        self.routine_lines
            .iter()
            .position(|(other, lines)| *other == file && lines.contains(&line_number))
    }

    /// Returns the occurrence that contains or ends at the byte `offset` of a line.
    pub fn find_occurrence(
        &self,
        file: usize,
        line_number: u32,
        offset: u32,
    ) -> Option<&Occurrence> {
        self.occurrences.iter().find(|occurrence| {
            (occurrence.file, occurrence.line_number) == (file, line_number)
                && occurrence.span.is_some_and(|span| (span.start..=span.end).contains(&offset))
        })
    }

    pub fn get_occurrences(&self, symbol: usize) -> impl Iterator<Item = &Occurrence> {
        self.occurrences.iter().filter(move |occurrence| occurrence.symbol == symbol)
    }

    pub fn get_definition(&self, symbol: usize) -> &Occurrence {
        &self.occurrences[self.symbols[symbol].definition]
    }

    /// Returns the name of `symbol` as its definition spells it, with any suffix.
    pub fn get_spelling(&self, program: &Program, symbol: usize) -> String {
        let definition = self.get_definition(symbol);
        let Some(span) = definition.span else { return self.symbols[symbol].name.to_string() };
        let line = definition.line(program);
        let has_suffix = matches!(line.get(span.end as usize), Some(b'$' | b'%' | b'!'));
        String::from_utf8_lossy(Span { end: span.end + u32::from(has_suffix), ..span }.of(line))
            .into_owned()
    }
}

impl Occurrence {
    /// The saved text of its line.
    pub fn line<'p>(&self, program: &'p Program) -> &'p [u8] {
        program.files()[self.file].line(self.line_number)
    }

    /// A name that a `#DEFINE` inserted has the range of its whole line.
    pub fn to_range(self, program: &Program) -> Range {
        let line = self.line(program);
        Range::from_span(self.line_number, line, self.span.unwrap_or(Span::whole(line)))
    }

    pub fn to_location(self, program: &Program) -> Location {
        Location {
            path: program.files()[self.file].canonical_path.clone(),
            range: self.to_range(program),
        }
    }
}
