//! A variable that is assigned but never read, which is usually a misspelling.
//!
//! Every mention that could be a read counts as one, and an assignment that may exist for its side
//! effect is not reported.

use mmbasic_builtins as builtins;
use mmbasic_syntax::ast::{ExprKind, Name, Stmt, Storage, Target};
use mmbasic_syntax::{Form, TokenKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use crate::check::declarations::{Declarations, extract_names};
use crate::check::diagnostic::DiagnosticCode;
use crate::check::nodes::{Node, Role};
use crate::check::outline::{Outline, Owner};
use crate::check::reachability::Reachability;
use crate::check::suggest;

/// The first words of the functions that programs call only to consume input or to transmit.
const FUNCTIONS_WITH_EFFECTS: [&str; 9] =
    ["CALL", "DIR$", "EVAL", "INKEY$", "INPUT$", "KEYDOWN", "MOUSE", "SPI", "SPI2"];

pub struct NeverRead<'a> {
    /// The variables that an expression reads, by scope.
    read_variables: FxHashMap<Owner, FxHashSet<&'a str>>,
    /// The names in text that has no AST but may be evaluated, in any scope.
    mentioned_names: FxHashSet<String>,
    /// The globals that an include declares, which other programs may read.
    library_globals: FxHashSet<&'a str>,
    /// Whether EVAL or EXECUTE occurs. Its text may come from outside the program.
    evaluates_text: bool,
}

/// Returns the scope of the variable `name` in a statement of the routine `owner`.
fn find_scope(declarations: &Declarations, owner: Owner, name: &str) -> Owner {
    owner.filter(|_| declarations.is_local(owner, name))
}

/// Short names, and names such as `OLDX` and `OLDY` that differ in a letter, are similar by design.
fn may_be_misspelling(name: &str, other: &str) -> bool {
    const MIN_LENGTH: usize = 5;
    let has_same_letters = || name.bytes().all(|byte| other.as_bytes().contains(&byte));
    other.len() >= MIN_LENGTH && (name.len() != other.len() || has_same_letters())
}

impl<'a> NeverRead<'a> {
    pub fn new(outline: &'a Outline<'a>, declarations: &Declarations) -> Self {
        let mut rule = NeverRead {
            read_variables: FxHashMap::default(),
            mentioned_names: FxHashSet::default(),
            library_globals: FxHashSet::default(),
            evaluates_text: outline.statements().any(|index| outline.evaluates_text(index)),
        };
        outline.statements().for_each(|index| rule.read_statement(outline, declarations, index));
        rule
    }

    fn read_statement(&mut self, outline: &'a Outline, declarations: &Declarations, index: usize) {
        let (tree, owner) = (outline.tree(index), outline.owner(index));
        if outline.has_unparsed_text(index) || matches!(tree, Some(Stmt::Data(_))) {
            let is_text = |kind| kind == TokenKind::String && self.evaluates_text;
            for token in outline.program.tokens(index) {
                let text = if is_text(token.kind) { &token.text[1..] } else { token.text };
                self.mentioned_names.extend(extract_names(text));
            }
        }
        if let Some(Stmt::Declare { storage: Storage::Dim, items }) = tree
            && outline.program.position(index).0 != 0
        {
            self.library_globals.extend(items.iter().map(|item| &*item.name.text));
        }
        // NEXT reads the counter of a FOR.
        let is_for = matches!(tree, Some(Stmt::For { .. }));
        for node in outline.nodes(index) {
            match node {
                Node::Reference(reference, role) if *role != Role::Written || is_for => {
                    self.add_read(declarations, owner, &reference.name);
                }
                Node::Jump(Target::Label(name)) => {
                    self.add_read(declarations, owner, name);
                }
                Node::Expr(expr) if self.evaluates_text => {
                    if let ExprKind::String(text) = &expr.kind {
                        self.mentioned_names.extend(extract_names(text));
                    }
                }
                _ => {}
            }
        }
    }

    fn add_read(&mut self, declarations: &Declarations, owner: Owner, name: &'a Name) {
        let structure = name.text.split_once('.').map(|(first, _)| first);
        for name in structure.into_iter().chain([&*name.text]) {
            let scope = find_scope(declarations, owner, name);
            self.read_variables.entry(scope).or_default().insert(name);
        }
    }

    pub fn check(&self, checker: &mut Checker) {
        let (outline, index) = (checker.outline, checker.statement_index);
        let Some(Stmt::Assign { target, .. }) = outline.tree(index) else { return };
        let name = &target.name.text;
        let scope = find_scope(checker.declarations, checker.owner(), name);
        if self.read_variables.get(&scope).is_some_and(|names| names.contains(&**name))
            || self.mentioned_names.contains(&**name)
            || checker.reachability[index] != Reachability::Reachable
            || self.is_read_elsewhere(checker, scope, name)
            || has_side_effect(outline, index)
        {
            return;
        }
        let variable = checker.declarations.find(checker.owner(), name);
        let is_array_or_explicit =
            target.arguments.is_some() || checker.declarations.option_explicit_index.is_some();
        // Other rules report an undeclared name and a store into a constant.
        if variable.map_or(is_array_or_explicit, |variable| variable.is_constant) {
            return;
        }
        let visible_scopes = [checker.owner(), None].into_iter();
        let read = visible_scopes.filter_map(|scope| self.read_variables.get(&scope)).flatten();
        let candidates = read
            .copied()
            .take(suggest::MAX_CANDIDATES)
            .filter(|read| may_be_misspelling(name, read));
        let suggestion =
            variable.is_none().then(|| suggest::find_closest(name, candidates)).flatten();
        // Only a near miss is evidence against a global that outside code may read.
        let is_exposed = self.evaluates_text || checker.program.position(index).0 != 0;
        if scope.is_none() && is_exposed && suggestion.is_none()
            || !checker.reported_names.insert((scope, name.clone()))
        {
            return;
        }
        let message = format!("{name} is assigned, but never read");
        let warning = checker.report_warning(DiagnosticCode::NeverRead, target.name.span, message);
        warning.set_hint("check its spelling, or remove the assignment");
        warning.set_suggestion(suggestion);
    }

    /// Whether a value that is stored in `name` can be read under another name or by another program.
    fn is_read_elsewhere(&self, checker: &Checker, scope: Owner, name: &str) -> bool {
        let first = name.split_once('.').map_or(name, |(first, _)| first);
        let header = checker.owner().and_then(|routine| checker.outline.header(routine));
        let is_parameter = header.is_some_and(|header| {
            header.parameters.iter().any(|item| [name, first].contains(&&*item.name.text))
        });
        let is_member = first != name
            && !checker.program.structures().is_empty()
            && checker.declarations.find(checker.owner(), first).is_some();
        is_parameter
            || is_member
            || checker.program.find_routine(name).is_some()
            || scope.is_none()
                && (!checker.is_complete_program || self.library_globals.contains(name))
    }
}

/// Whether statement `index` calls a FUNCTION or a builtin that changes state.
fn has_side_effect(outline: &Outline, index: usize) -> bool {
    outline.callees(index).next().is_some()
        || outline.nodes(index).iter().any(|node| {
            let Node::Builtin(call, _) = node else { return false };
            let signature = builtins::get(call.id).signature;
            signature.form == Form::Function
                && FUNCTIONS_WITH_EFFECTS.contains(&super::calls::first_word(signature.keyword()))
        })
}
