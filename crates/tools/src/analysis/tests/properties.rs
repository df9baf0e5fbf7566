//! Seeded properties over half-typed programs.

use mmbasic_syntax::Program;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const FRAGMENTS: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n",
    " ",
    "\t",
    ":",
    ",",
    ",",
    "(",
    ")",
    "=",
    ".",
    "\"",
    "'",
    "#",
    "1",
    "10 ",
    "\u{e9}",
    "\u{1f600}",
    "\u{1}",
    "a",
    "b$",
    "p.x",
    "s",
    "f(",
    "l:",
    "Sub s ",
    "End Sub",
    "Function f(a)",
    "End Function",
    "If a Then ",
    "Else ",
    "EndIf",
    "For a = 1 To 2",
    "Next",
    "Do",
    "Loop",
    "Select Case a",
    "Case ",
    "End Select",
    "Dim ",
    "Local ",
    "Static ",
    "Const ",
    " As t",
    "Type t\nx As Float\nEnd Type\n",
    "Type ",
    "CSub c\n",
    "End CSub",
    "Data ",
    "Read ",
    "Rem ",
    "Run ",
    "Call ",
    "Eval(",
    "GoTo l",
    "Box ",
    "Mm.Info(",
    "Print ",
    "#Define \"a\", \"b$,a\"\n",
    "#Include \"a\"\n",
    "#Comment Start\n",
    "/*",
    "*/",
];

fn generate_source() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(FRAGMENTS), 0..40).prop_map(|parts| parts.concat())
}

/// Everything about a statement that a run depends on: file and line, tokens and stored length.
type StatementDescription = ((usize, u32), Vec<Vec<u8>>, u32);

fn describe_statements(program: &Program) -> Vec<StatementDescription> {
    let list_tokens = |index| program.tokens(index).map(|token| token.text.to_vec()).collect();
    (0..program.len())
        .map(|index| {
            (program.position(index), list_tokens(index), program.statement(index).stored_len)
        })
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_query_panics(source in generate_source(), line in 0..4u32, character in 0..12u32) {
        let (mut workspace, _) = open_with(MAIN, &source, &[("/a.inc", "Dim a\nSub s\n")]);
        let (path, position) = (Path::new(MAIN), Position { line, character });
        let document = workspace.get_document(path).unwrap();
        let _ = (document.describe(position), document.complete(position), document.find_signature(position));
        let _ = (document.find_definitions(position), document.create_outline(), document.find_folding_ranges());
        let _ = (document.find_quick_fixes(ALL_LINES), workspace.estimate_times(path, ALL_LINES));
        let _ = workspace.rename(path, position, "fresh");
        let is_ordered = document.classify_tokens().is_sorted_by(|a, b| {
            Position { character: a.start.character + a.length, ..a.start } <= b.start
        });
        prop_assert!(is_ordered);
    }

    #[test]
    fn formatting_keeps_the_statements_and_is_idempotent(source in generate_source()) {
        let (before, _) = open(&source);
        let (after, _) = open(&apply_edits(&source, &before.format("   ")));
        prop_assert_eq!(describe_statements(before.program()), describe_statements(after.program()));
        prop_assert_eq!(after.format("   "), []);
    }

    #[test]
    fn an_edit_gives_the_diagnostics_of_a_fresh_load(parts in [generate_source(), generate_source(), generate_source()]) {
        let (mut edited, _) = open_with(MAIN, &format!("{}\n{}", parts[0], parts[2]), &[]);
        edited.collect_diagnostics();
        edited.set_text(Path::new(MAIN), &parts.join("\n"));
        prop_assert_eq!(edited.collect_diagnostics(), open_with(MAIN, &parts.join("\n"), &[]).0.collect_diagnostics());
    }
}
