//! Builds the symbol index from the ASTs.
//!
//! Routines, labels, structures and globals are visible everywhere, so they are indexed first. The
//! statements are then read in source order, in which a local hides a global from its declaration on.

use std::iter;
use std::rc::Rc;

use mmbasic_syntax::ast::{
    Declaration, Header, Name, Reference, Span, Stmt, Storage, Target, TypeName,
};
use mmbasic_syntax::{Program, tokens, tokens_in};

use super::indirect::IndirectUses;
use super::{Access, Namespace, Occurrence, Symbol, SymbolIndex, SymbolKind};
use crate::analysis::position::map_span;
use crate::check::declarations::Declarations;
use crate::check::nodes::{Node, Role};
use crate::check::outline::{Outline, Owner};

pub(super) fn build_index(program: &Program) -> SymbolIndex {
    let trees: Vec<_> = (0..program.len()).map(|index| program.parse_statement(index)).collect();
    let outline = Outline::new(program, trees.iter().map(Rc::as_ref).collect());
    let declarations = Declarations::new(&outline);
    let index = SymbolIndex { default_type: declarations.default_type, ..SymbolIndex::default() };
    let mut builder = Builder {
        program,
        outline: &outline,
        index,
        line: (0, 0, &[]),
        owner: None,
        last_type_name: None,
    };
    builder.declare_structures();
    builder.declare_routines();
    builder.declare_labels();
    for statement in outline.statements() {
        builder.enter_statement(statement);
        builder.declare_variables(statement, Namespace::Variables(None));
    }
    for statement in outline.statements() {
        builder.enter_statement(statement);
        builder.read_statement(statement);
    }
    IndirectUses::new(&outline, &declarations).add_to(&mut builder);
    builder.index
}

pub(super) struct Builder<'a> {
    pub program: &'a Program,
    pub outline: &'a Outline<'a>,
    pub index: SymbolIndex,
    /// The file index, number and loaded text of the line that spans refer to.
    line: (usize, u32, &'a [u8]),
    pub owner: Owner,
    /// The file index, line number and span of the last type name that was indexed.
    last_type_name: Option<(usize, u32, Span)>,
}

impl Builder<'_> {
    pub fn enter_statement(&mut self, statement: usize) {
        let (file, number) = self.program.position(statement);
        self.line = (file, number, self.program.line_text(statement));
        self.owner = self.outline.owner(statement);
    }

    /// Records that the name of `symbol` starts at the byte `start` of the current line.
    pub fn add_occurrence(&mut self, symbol: usize, start: u32, access: Access) {
        let (file, line_number, text) = self.line;
        let SymbolIndex { symbols, occurrences, .. } = &mut self.index;
        let Symbol { name, definition, .. } = &mut symbols[symbol];
        let saved_text = self.program.files()[file].line(line_number);
        let span = map_span(text, saved_text, Span { start, end: start + name.len() as u32 });
        if occurrences.get(*definition).is_none_or(|other| access < other.access) {
            *definition = occurrences.len();
        }
        occurrences.push(Occurrence { symbol, file, line_number, span, access });
    }

    /// Adds an occurrence of `name` in `namespace`, and creates its symbol if it is new.
    fn add_name(
        &mut self,
        namespace: Namespace,
        name: &Name,
        kind: SymbolKind,
        access: Access,
    ) -> usize {
        let SymbolIndex { symbols, by_name, .. } = &mut self.index;
        let symbol =
            *by_name.entry(namespace).or_default().entry(name.text.clone()).or_insert_with(|| {
                let name = name.text.clone();
                symbols.push(Symbol {
                    name,
                    kind,
                    namespace,
                    definition: usize::MAX,
                    structure: None,
                });
                symbols.len() - 1
            });
        self.add_occurrence(symbol, name.span.start, access);
        symbol
    }

    fn declare(
        &mut self,
        namespace: Namespace,
        name: &Name,
        kind: SymbolKind,
        type_name: Option<&TypeName>,
    ) -> usize {
        let symbol = self.add_name(namespace, name, kind, Access::Declaration);
        if let Some(TypeName::Structure(type_name)) = type_name
            && let Some(structure) = self.index.find(Namespace::Structures, &type_name.text)
        {
            self.index.symbols[symbol].structure = Some(structure);
            // The items of `DIM point a, b` share one type name.
            let position = Some((self.line.0, self.line.1, type_name.span));
            if std::mem::replace(&mut self.last_type_name, position) != position {
                self.add_occurrence(structure, type_name.span.start, Access::Read);
            }
        }
        symbol
    }

    /// The loader keeps no line numbers for a TYPE block, so each name is found by its span.
    fn declare_structures(&mut self) {
        let program = self.program;
        let mut lines = program.lines().peekable();
        let mut find_line = |name: &Name, is_header: bool| {
            let has_name = |text: &[u8]| {
                let mut before =
                    tokens(text).take_while(|token| token.span.start < name.span.start);
                text.len() >= name.span.end as usize
                    && tokens_in(text, name.span).any(|token| *token.name() == *name.text)
                    && (!is_header || before.any(|token| token.is("TYPE")))
            };
            while lines.next_if(|(_, _, text)| !has_name(text)).is_some() {}
            lines.peek().copied()
        };
        for (name, members) in program.structures() {
            let Some(line) = find_line(name, true) else { return };
            self.line = line;
            let structure = self.declare(Namespace::Structures, name, SymbolKind::Structure, None);
            for Declaration { name, type_name, .. } in members {
                let Some(line) = find_line(name, false) else { return };
                self.line = line;
                self.declare(
                    Namespace::Members(structure),
                    name,
                    SymbolKind::Member,
                    type_name.as_ref(),
                );
            }
        }
    }

    fn declare_routines(&mut self) {
        let (program, outline) = (self.program, self.outline);
        for (index, routine) in program.routines().iter().enumerate() {
            self.enter_statement(routine.statement);
            let (file, first_line, _) = self.line;
            let in_file = outline
                .body(index)
                .rev()
                .map(|index| program.position(index))
                .find(|(other, _)| *other == file);
            self.index
                .routine_lines
                .push((file, first_line..=in_file.map_or(first_line, |(_, line)| line)));
            let Some(word) = program.tokens(routine.statement).nth(1) else { continue };
            let kind = if routine.has_result() { SymbolKind::Function } else { SymbolKind::Sub };
            let name = Name { text: routine.name.clone(), suffix: routine.suffix, span: word.span };
            let result = outline.header(index).and_then(|header| header.result.as_ref());
            self.declare(Namespace::Routines, &name, kind, result);
        }
    }

    fn declare_labels(&mut self) {
        let program = self.program;
        let mut lines = program.lines().peekable();
        for (text, location) in program.label_definitions(|_| true) {
            let is_at_label = |&(file, number, _): &(usize, u32, &[u8])| {
                number == location.line && program.files()[file].path == location.path
            };
            let Some(line) = lines.find(is_at_label) else { return };
            self.line = line;
            let name = Name { text: text.into(), suffix: None, span: location.span };
            self.declare(Namespace::Labels, &name, SymbolKind::Label, None);
        }
    }

    /// Declares the variables of `statement`, if it declares them in `namespace`.
    fn declare_variables(&mut self, statement: usize, namespace: Namespace) {
        let own_namespace = Namespace::Variables(self.owner);
        match self.outline.tree(statement) {
            Some(Stmt::Declare { storage, items }) => {
                let is_in_namespace = match storage {
                    Storage::Dim => namespace == Namespace::Variables(None),
                    Storage::Local | Storage::Static => namespace == own_namespace,
                    Storage::Redim { .. } => false,
                };
                for item in items.iter().filter(|_| is_in_namespace) {
                    let kind = if item.bounds.is_empty() {
                        SymbolKind::Variable
                    } else {
                        SymbolKind::Array
                    };
                    self.declare(namespace, &item.name, kind, item.type_name.as_ref());
                }
            }
            Some(Stmt::Const(items)) if namespace == own_namespace => {
                for (name, _) in items {
                    self.declare(namespace, name, SymbolKind::Constant, None);
                }
            }
            Some(
                Stmt::Sub(Header { parameters, .. }) | Stmt::Function(Header { parameters, .. }),
            ) if namespace == own_namespace => {
                for item in parameters {
                    self.declare(
                        namespace,
                        &item.name,
                        SymbolKind::Parameter,
                        item.type_name.as_ref(),
                    );
                }
            }
            _ => {}
        }
    }

    fn read_statement(&mut self, statement: usize) {
        let outline = self.outline;
        if self.owner.is_some() {
            self.declare_variables(statement, Namespace::Variables(self.owner));
        }
        match outline.tree(statement) {
            Some(Stmt::Erase(names)) => {
                names.iter().for_each(|name| _ = self.add_variable(name, Access::Write))
            }
            Some(Stmt::Declare { storage: Storage::Redim { .. }, items }) => {
                items.iter().for_each(|item| _ = self.add_variable(&item.name, Access::Write));
            }
            _ => {}
        }
        for node in outline.nodes(statement) {
            match *node {
                Node::Reference(reference, Role::Argument(place))
                    if self.read_bare_word(reference, place) => {}
                Node::Reference(reference, Role::Written) => {
                    self.add_reference(reference, Access::Write)
                }
                Node::Reference(reference, _) => self.add_reference(reference, Access::Read),
                Node::Call(name, _) => _ = self.add_if_defined(Namespace::Routines, name),
                Node::Jump(Target::Label(name)) => {
                    // RESTORE also takes a variable.
                    if !self.add_if_defined(Namespace::Labels, name)
                        && matches!(outline.tree(statement), Some(Stmt::Restore(_)))
                    {
                        self.add_variable(name, Access::Read);
                    }
                }
                _ => {}
            }
        }
    }

    /// Adds a use of `name`, and returns true, if `namespace` has it.
    pub fn add_if_defined(&mut self, namespace: Namespace, name: &Name) -> bool {
        let symbol = self.index.find(namespace, &name.text);
        symbol.map(|symbol| self.add_occurrence(symbol, name.span.start, Access::Read)).is_some()
    }

    /// A name that nothing declares is an implicit global.
    fn add_variable(&mut self, name: &Name, access: Access) -> usize {
        let local = Namespace::Variables(self.owner);
        let is_local = self.index.find(local, &name.text).is_some();
        let namespace = if is_local { local } else { Namespace::Variables(None) };
        self.add_name(namespace, name, SymbolKind::Variable, access)
    }

    /// Returns the structure variable that the dotted `name` starts with.
    pub fn find_structure_variable(&self, name: &str) -> Option<usize> {
        let variable = self.index.find_variable(self.owner, name.split_once('.')?.0)?;
        self.index.symbols[variable].structure.map(|_| variable)
    }

    fn add_reference(&mut self, reference: &Reference, access: Access) {
        let name = &reference.name;
        let start = name.span.start;
        let mut parent = if let Some(routine) = self.index.find(Namespace::Routines, &name.text) {
            self.add_occurrence(routine, start, access);
            Some(routine)
        } else if let Some(variable) = self.find_structure_variable(&name.text) {
            self.add_dotted_name(variable, &name.text, start, access)
        } else {
            Some(self.add_variable(name, access))
        };
        for member in iter::successors(reference.member.as_deref(), |part| part.member.as_deref()) {
            let Name { text, span, .. } = &member.name;
            parent = parent.and_then(|parent| self.add_members(parent, text, span.start, access));
        }
    }

    /// Adds `variable` and its members, which `name` spells from the byte `start`. Returns the last.
    pub fn add_dotted_name(
        &mut self,
        variable: usize,
        name: &str,
        start: u32,
        access: Access,
    ) -> Option<usize> {
        self.add_occurrence(variable, start, access);
        let (first, members) = name.split_once('.')?;
        self.add_members(variable, members, start + first.len() as u32 + 1, access)
    }

    fn add_members(
        &mut self,
        parent: usize,
        path: &str,
        mut start: u32,
        access: Access,
    ) -> Option<usize> {
        path.split('.').try_fold(parent, |parent, name| {
            let member = self.index.find_member(parent, name)?;
            self.add_occurrence(member, start, access);
            start += name.len() as u32 + 1;
            Some(member)
        })
    }
}
