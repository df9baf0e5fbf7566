//! Incremental parsing: an edited program takes the ASTs of its unchanged statements from the
//! previous version.

use std::iter;

use crate::program::Program;

impl Program {
    /// Takes the cached ASTs of `previous` for the statements before the first difference and after
    /// the last. It takes none if the programs differ in a name that parsing depends on.
    pub fn reuse_parses(&mut self, previous: &Program) {
        if !self.has_same_parse_context(previous) {
            return;
        }
        let is_unchanged = |&(new, old): &(usize, usize)| {
            let describe = |program: &Program, index: usize| {
                let statement = &program.statements[index];
                (statement.span, statement.head, statement.head_token_count, statement.kind)
            };
            describe(self, new) == describe(previous, old)
                && self.line_text(new) == previous.line_text(old)
        };
        let (new_indexes, old_indexes) = (0..self.len(), 0..previous.len());
        let prefix = iter::zip(new_indexes.clone(), old_indexes.clone()).take_while(is_unchanged);
        let suffix = iter::zip(new_indexes.rev(), old_indexes.rev()).take_while(is_unchanged);
        for (new, old) in prefix.chain(suffix).collect::<Vec<_>>() {
            let (new, old) = (&mut self.statements[new], &previous.statements[old]);
            (new.ast, new.may_ignore_text) = (old.ast.clone(), old.may_ignore_text.clone());
        }
    }

    /// Compares the parser's inputs other than a statement's own line.
    fn has_same_parse_context(&self, other: &Program) -> bool {
        let structure_names =
            |program| Program::structures(program).iter().map(|(name, _)| &name.text);
        self.keywords == other.keywords
            && structure_names(self).eq(structure_names(other))
            && self.labels.len() == other.labels.len()
            && self.labels().all(|label| other.find_label(label).is_some())
    }
}
