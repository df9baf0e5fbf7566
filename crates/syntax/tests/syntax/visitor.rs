//! The default traversal of the AST visitor.

use mmbasic_syntax::ast::{Reference, SyntaxError};
use mmbasic_syntax::visit::{Access, Visitor, walk_reference};

use crate::support::load;

/// Lists each reference, with `=` after a written one, and each syntax error as `!`.
#[derive(Default)]
struct Recorder(Vec<String>);

impl Visitor<'_> for Recorder {
    fn visit_reference(&mut self, reference: &Reference, access: Access) {
        let suffix = if access == Access::Write { "=" } else { "" };
        self.0.push(format!("{}{suffix}", reference.name.text));
        walk_reference(self, reference);
    }

    fn visit_error(&mut self, _: &SyntaxError) {
        self.0.push("!".into());
    }
}

#[test]
fn every_reference_of_a_statement_is_visited_once() {
    for (source, expected) in [
        ("a(b).x(c) = -(d + Len(e$))", "A= B C D E"),
        ("Inc a, b", "A= B"),
        ("Dim x$(a) Length b = (c, d), y = e : Const z = f", "A B C D E F"),
        ("For a = b To c Step d : Next a", "A= B C D A"),
        ("Do While a : Loop Until b", "A B"),
        ("Select Case a : Case b To c, Is > d, e", "A B C D E"),
        ("If a Then Goto b + 1 Else On c Gosub label, d + 1", "A B C D"),
        ("routine a, , 1 2 : Call b$, c", "A ! B C"),
        ("Data a : Read b, c : Restore d + 1", "A B= C= D"),
        ("Print #a, b; c : Line Input #d, e$ : Input #f, g", "A B C E= D G= F"),
        ("Box a, b, c, d : Execute e$ : Run f$", "A B C D E F"),
    ] {
        let (program, mut recorder) = (load(source), Recorder::default());
        for index in 0..program.len() {
            recorder.visit_stmt(program.parse_statement(index).as_ref().as_ref().unwrap());
        }
        assert_eq!(recorder.0.join(" "), expected, "in {source:?}");
    }
}
