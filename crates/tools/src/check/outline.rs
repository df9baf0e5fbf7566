//! A program's structure: each statement's AST and enclosing routine, and the call graph.

use std::collections::BTreeSet;
use std::ops::Range;

use mmbasic_syntax::ast::{Header, Reference, Stmt, SyntaxError};
use mmbasic_syntax::{Program, RoutineKind};

use super::nodes::{self, Node, Role};

/// An index into [`Program::routines`], or `None` for top-level code.
pub type Owner = Option<usize>;

pub struct Outline<'p> {
    pub program: &'p Program,
    trees: Vec<&'p Result<Stmt, SyntaxError>>,
    nodes: Vec<Vec<Node<'p>>>,
    owners: Vec<Owner>,
    bodies: Vec<Range<usize>>,
    line_starts: Vec<usize>,
    /// By routine index.
    returns_array: Vec<bool>,
    /// By statement index.
    callees: Vec<Vec<usize>>,
}

impl<'p> Outline<'p> {
    /// `trees` are those of the program's statements.
    pub fn new(program: &'p Program, trees: Vec<&'p Result<Stmt, SyntaxError>>) -> Self {
        let routines = program.routines();
        let mut owners = vec![None; program.len()];
        let mut bodies = Vec::with_capacity(routines.len());
        for (index, routine) in routines.iter().enumerate() {
            let following = routines.get(index + 1).map_or(program.len(), |next| next.statement);
            let last = match routine.kind {
                RoutineKind::Machine(_) => Some(routine.statement),
                _ => program.find_routine_end(routine.statement),
            };
            let body = routine.statement..last.map_or(following, |last| following.min(last + 1));
            owners[body.clone()].fill(Some(index));
            bodies.push(body);
        }
        let nodes_of = |(index, tree)| nodes::of_statement(tree, program.statement(index).span);
        let nodes = trees.iter().copied().enumerate().map(nodes_of).collect();
        let line_starts =
            (0..program.len()).filter(|&index| program.statement(index).starts_line).collect();
        let returns_array =
            routines.iter().map(|routine| program.returns_array(routine.statement)).collect();
        let callees = Vec::new();
        let mut outline =
            Outline { program, trees, nodes, owners, bodies, line_starts, returns_array, callees };
        outline.callees =
            outline.statements().map(|index| outline.find_callees(index).collect()).collect();
        outline
    }

    /// False for an include that is loaded alone, whose names a main program may define.
    pub fn is_complete_program(&self) -> bool {
        let extension = self.program.files().first().and_then(|file| file.path.extension());
        !extension.is_some_and(|extension| extension.eq_ignore_ascii_case("inc"))
    }

    /// Whether a part of `statement` has no AST, so that its names are only in its tokens.
    pub fn has_unparsed_text(&self, statement: usize) -> bool {
        self.nodes[statement].iter().any(|node| matches!(node, Node::Fault(_) | Node::Words(..)))
    }

    /// Whether `statement` is an EXECUTE or contains an EVAL.
    pub fn evaluates_text(&self, statement: usize) -> bool {
        matches!(self.tree(statement), Some(Stmt::Execute(_)))
            || self.calls_function(statement, "EVAL(")
    }

    /// Whether `statement` calls the builtin whose first syntax line starts with `prefix`.
    pub fn calls_function(&self, statement: usize, prefix: &str) -> bool {
        let table = self.program.keyword_table();
        self.nodes[statement].iter().any(|node| {
            matches!(node, Node::Builtin(call, _) if table.signature(call.id).syntax[0].starts_with(prefix))
        })
    }

    pub fn statements(&self) -> Range<usize> {
        0..self.trees.len()
    }

    /// `None` if the statement does not parse.
    pub fn tree(&self, statement: usize) -> Option<&'p Stmt> {
        self.trees[statement].as_ref().ok()
    }

    pub fn nodes(&self, statement: usize) -> &[Node<'p>] {
        &self.nodes[statement]
    }

    pub fn owner(&self, statement: usize) -> Owner {
        self.owners[statement]
    }

    /// From the routine's first statement to its END, or to the next routine if that is sooner.
    pub fn body(&self, routine: usize) -> Range<usize> {
        self.bodies[routine].clone()
    }

    /// Returns the index of the first statement on a later line than `statement`.
    pub fn line_end(&self, statement: usize) -> usize {
        let later = self.line_starts.partition_point(|&start| start <= statement);
        self.line_starts.get(later).copied().unwrap_or(self.trees.len())
    }

    pub fn header(&self, routine: usize) -> Option<&'p Header> {
        match self.tree(self.bodies[routine].start)? {
            Stmt::Sub(header) | Stmt::Function(header) => Some(header),
            _ => None,
        }
    }

    pub fn returns_array(&self, routine: usize) -> bool {
        self.returns_array[routine]
    }

    /// Whether `reference`, in `statement`, is the array result of its own FUNCTION and not a call.
    pub fn is_array_result(&self, statement: usize, reference: &Reference, role: Role) -> bool {
        self.owner(statement).is_some_and(|routine| {
            self.returns_array[routine]
                && self.program.routines()[routine].name == reference.name.text
                && (role == Role::Written
                    || reference.arguments.as_ref().is_some_and(Vec::is_empty))
        })
    }

    /// The routines that a statement calls, or names as an interrupt handler.
    pub fn callees(&self, statement: usize) -> impl Iterator<Item = usize> {
        self.callees[statement].iter().copied()
    }

    fn find_callees(&self, statement: usize) -> impl Iterator<Item = usize> {
        self.nodes[statement].iter().filter_map(move |node| match node {
            Node::Call(name, _) => self.program.find_routine(&name.text),
            Node::Reference(reference, role)
                if self.is_array_result(statement, reference, *role) =>
            {
                None
            }
            Node::Reference(reference, _) => {
                let routine = self.program.find_routine(&reference.name.text)?;
                let is_sub = self.program.routines()[routine].kind != RoutineKind::Function;
                (is_sub || reference.arguments.is_some()).then_some(routine)
            }
            _ => None,
        })
    }

    /// Returns, for each routine, whether it is reachable from `roots` through calls in statements
    /// that satisfy `is_followed`.
    pub fn find_reachable_routines(
        &self,
        roots: impl IntoIterator<Item = usize>,
        is_followed: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.bodies.len()];
        let mut worklist: BTreeSet<usize> = roots.into_iter().collect();
        while let Some(routine) = worklist.pop_first() {
            reached[routine] = true;
            let statements = self.body(routine).filter(|&statement| is_followed(statement));
            worklist.extend(
                statements.flat_map(|index| self.callees(index)).filter(|&to| !reached[to]),
            );
        }
        reached
    }
}
