//! A flow-insensitive symbol table: every variable that a program may declare.
//!
//! Declarations take effect at run time, so this over-approximates. Order and branches are ignored,
//! and a name in a string literal counts if the program uses EXECUTE.

use std::rc::Rc;

use mmbasic_syntax::ast::{
    ArgumentValue, ExprKind, Name, Reference, Stmt, Storage, Type, TypeName,
};
use mmbasic_syntax::{TokenKind, tokens};
use rustc_hash::{FxHashMap, FxHashSet};

use super::nodes::{Node, Role};
use super::outline::{Outline, Owner};

/// The properties common to all declarations of a name in one scope. `None` if they conflict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variable {
    pub basic_type: Option<Type>,
    /// 0 for a scalar.
    pub dimensions: Option<usize>,
    pub is_constant: bool,
}

#[derive(Default)]
pub struct Declarations {
    scopes: FxHashMap<Owner, FxHashMap<String, Variable>>,
    /// The identifiers in the string literals of a program that uses EXECUTE.
    quoted_names: FxHashSet<String>,
    /// The names in all `scopes`.
    declared_names: FxHashSet<String>,
    /// Every assignment target. An assignment declares its variable implicitly.
    assigned_names: FxHashSet<Rc<str>>,
    /// The index of the first OPTION EXPLICIT statement.
    pub option_explicit_index: Option<usize>,
    /// The lowest subscript. `None` if OPTION BASE varies or is computed.
    pub base: Option<i64>,
    /// The type of a name with no suffix or type keyword. `None` if OPTION DEFAULT varies.
    pub default_type: Option<Type>,
}

impl Declarations {
    pub fn defaults_to_string(&self) -> bool {
        self.default_type == Some(Type::String)
    }

    pub fn new(outline: &Outline) -> Self {
        let mut declarations = Declarations::default();
        declarations.read_options(outline);
        for statement in outline.statements() {
            declarations.read_statement(outline, statement);
        }
        if outline.statements().any(|index| matches!(outline.tree(index), Some(Stmt::Execute(_)))) {
            for node in outline.statements().flat_map(|index| outline.nodes(index)) {
                if let Node::Expr(value) = node
                    && let ExprKind::String(text) = &value.kind
                {
                    declarations.quoted_names.extend(extract_names(text));
                }
            }
        }
        declarations
    }

    fn read_options(&mut self, outline: &Outline) {
        let (mut defaults, mut bases) = (FxHashSet::default(), FxHashSet::default());
        for index in outline
            .statements()
            .filter(|&index| matches!(outline.tree(index), Some(Stmt::Command(_))))
        {
            match &outline.program.tokens(index).take(3).collect::<Vec<_>>()[..] {
                [option, name, ..] if option.is("OPTION") && name.is("EXPLICIT") => {
                    self.option_explicit_index.get_or_insert(index);
                }
                [option, name, value] if option.is("OPTION") && name.is("BASE") => {
                    bases.insert((0..=1).find(|base| value.is(&base.to_string())));
                }
                [option, name, value] if option.is("OPTION") && name.is("DEFAULT") => {
                    let words = [
                        ("FLOAT", Type::Float),
                        ("INTEGER", Type::Integer),
                        ("STRING", Type::String),
                    ];
                    defaults
                        .insert(words.iter().find(|(word, _)| value.is(word)).map(|found| found.1));
                }
                _ => {}
            }
        }
        // The main program of an include that is loaded alone may set any default.
        let is_unknown = defaults.is_empty() && !outline.is_complete_program();
        self.default_type = get_common_value(defaults, Type::Float).filter(|_| !is_unknown);
        self.base = get_common_value(bases, 0);
    }

    fn read_statement(&mut self, outline: &Outline, statement: usize) {
        let owner = outline.owner(statement);
        match outline.tree(statement) {
            Some(Stmt::Declare { storage, items }) => {
                let is_local = matches!(storage, Storage::Local | Storage::Static);
                for item in items {
                    let variable = self.describe_variable(
                        &item.name,
                        &item.type_name,
                        Some(item.bounds.len()),
                    );
                    self.declare(owner.filter(|_| is_local), &item.name.text, variable);
                }
            }
            Some(Stmt::Const(items)) => {
                let constant =
                    Variable { basic_type: None, dimensions: Some(0), is_constant: true };
                items.iter().for_each(|(name, _)| self.declare(owner, &name.text, constant));
            }
            Some(tree @ (Stmt::Sub(header) | Stmt::Function(header))) => {
                for item in &header.parameters {
                    let dimensions = (!item.is_array).then_some(0);
                    self.declare(
                        owner,
                        &item.name.text,
                        self.describe_variable(&item.name, &item.type_name, dimensions),
                    );
                }
                if matches!(tree, Stmt::Function(_)) {
                    let result = self.describe_variable(&header.name, &header.result, None);
                    self.declare(owner, &header.name.text, result);
                }
            }
            Some(_) => {}
            // Declare the names of a malformed DIM, so that each use is not reported too.
            None => {
                let text = outline
                    .program
                    .statement(statement)
                    .span
                    .of(outline.program.line_text(statement));
                let mut names = extract_names(text);
                let first = names.next().unwrap_or_default();
                if ["DIM", "LOCAL", "STATIC", "CONST", "SUB", "FUNCTION"].contains(&&*first) {
                    let scope = owner.filter(|_| first != "DIM");
                    names.for_each(|name| self.declare(scope, &name, Variable::default()));
                }
            }
        }
        for node in outline.nodes(statement) {
            let Node::Reference(reference, role) = node else { continue };
            let name = &reference.name.text;
            if *role == Role::Written {
                self.assigned_names.insert(name.clone());
            }
            // Variables declared implicitly before OPTION EXPLICIT remain valid.
            if self.option_explicit_index.is_some_and(|from| statement < from)
                && reference.arguments.is_none()
                && self.find(owner, name).is_none()
            {
                self.declare(None, name, Variable::default());
            }
        }
    }

    fn describe_variable(
        &self,
        name: &Name,
        word: &Option<TypeName>,
        dimensions: Option<usize>,
    ) -> Variable {
        Variable { basic_type: self.get_declared_type(name, word), dimensions, is_constant: false }
    }

    /// Returns the type of a declaration of `name` with the type keyword `word`.
    pub fn get_declared_type(&self, name: &Name, word: &Option<TypeName>) -> Option<Type> {
        match word {
            Some(TypeName::Basic(basic)) => Some(*basic),
            Some(TypeName::Structure(_)) => None,
            None => name.suffix.or(self.default_type),
        }
    }

    fn declare(&mut self, scope: Owner, name: &str, new: Variable) {
        self.declared_names.insert(name.to_owned());
        let merged = self.scopes.entry(scope).or_default().entry(name.to_owned()).or_insert(new);
        merged.basic_type = merged.basic_type.filter(|_| merged.basic_type == new.basic_type);
        merged.dimensions = merged.dimensions.filter(|_| merged.dimensions == new.dimensions);
        merged.is_constant &= new.is_constant;
    }

    pub fn may_exist(&self, owner: Owner, name: &str) -> bool {
        self.assigned_names.contains(name) || self.find(owner, name).is_some()
    }

    /// Whether any scope declares `name`, or any statement assigns to it.
    pub fn is_declared_anywhere(&self, name: &str) -> bool {
        self.declared_names.contains(name) || self.may_exist(None, name)
    }

    pub fn is_local(&self, owner: Owner, name: &str) -> bool {
        owner.is_some() && self.find_in_scope(owner, name).is_some()
    }

    fn find_in_scope(&self, scope: Owner, name: &str) -> Option<Variable> {
        self.scopes.get(&scope)?.get(name).copied()
    }

    /// Looks up `name` from the routine `owner`. A dotted name may be a structure member.
    pub fn find(&self, owner: Owner, name: &str) -> Option<Variable> {
        match (self.find_in_scope(owner, name), self.find_in_scope(None, name)) {
            // Until its LOCAL has run, the name refers to the global.
            (Some(local), Some(global)) => Some(Variable {
                dimensions: local.dimensions.filter(|_| local.dimensions == global.dimensions),
                ..local
            }),
            (Some(only), None) | (None, Some(only)) => Some(only),
            (None, None) => {
                let structure = name.split_once('.').and_then(|(first, _)| self.find(owner, first));
                let is_member =
                    structure.is_some_and(|item| item.basic_type.is_none() && !item.is_constant);
                (is_member || self.quoted_names.contains(name)).then(Variable::default)
            }
        }
    }

    /// Returns the type of `argument` if it is a variable or element, which is passed by reference.
    pub fn get_variable_type(&self, owner: Owner, argument: &ArgumentValue) -> Option<Type> {
        let ArgumentValue::Expr(value) = argument else { return None };
        let ExprKind::Reference(reference) = &value.kind else { return None };
        self.get_reference_type(owner, reference)
    }

    /// Returns the type of the variable or element `reference`, unless it is a constant or member.
    pub fn get_reference_type(&self, owner: Owner, reference: &Reference) -> Option<Type> {
        let name = &reference.name;
        match self.find(owner, &name.text) {
            Some(variable) if variable.is_constant || reference.member.is_some() => None,
            Some(variable) => name.suffix.or(variable.basic_type),
            None => self.get_declared_type(name, &None).filter(|_| reference.arguments.is_none()),
        }
    }

    /// Returns the number of names that are declared in `scope`.
    pub fn count_declared(&self, scope: Owner) -> usize {
        self.scopes.get(&scope).map_or(0, FxHashMap::len)
    }

    /// Returns the number of globals that only an assignment declares.
    pub fn count_implicit_globals(&self) -> usize {
        let is_implicit = |name: &&Rc<str>| {
            !self.declared_names.contains(&***name) && self.find(None, name).is_none()
        };
        self.assigned_names.iter().filter(is_implicit).count()
    }

    pub fn visible_names(&self, owner: Owner) -> impl Iterator<Item = &str> {
        let scopes = [owner, None].into_iter().filter_map(|scope| self.scopes.get(&scope));
        scopes.flat_map(|scope| scope.keys().map(String::as_str))
    }
}

/// Returns the value of an option that is set to `values`, or `None` if they differ.
fn get_common_value<T: Copy>(values: FxHashSet<Option<T>>, default: T) -> Option<T> {
    match Vec::from_iter(values)[..] {
        [] => Some(default),
        [only] => only,
        _ => None,
    }
}

/// Returns the identifiers in `text`, in upper case and without suffixes.
pub fn extract_names(text: &[u8]) -> impl Iterator<Item = String> {
    let words = tokens(text).filter(|token| token.kind == TokenKind::Word);
    words.map(|word| word.name())
}
