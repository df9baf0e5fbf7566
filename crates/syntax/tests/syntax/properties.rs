//! Seeded property tests.

use mmbasic_syntax::{Kind, Program, STATEMENT_KEYWORDS};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::render;
use crate::support::{load, load_with};

const TOKENS: &[&str] = &[
    "a", "b$", "1", "2.5", "&h", "\"s\"", "\"", "(", ")", "(", ")", ",", ",", ";", ":", "\n", "#",
    ".", "=", "=", "-", "*", "<", "not", "then", "else", "to", "step", "as", "integer", "length",
    "is", "until", "len(", "peek(", "pi", "line", "circle", "page", "copy", "mid$(", "timer",
    "bit", "sprite(", "w", "@", "'", "\u{a0}", "#define", "00000000", "$", "1e", "goto",
];

/// An operator's spelling, its name in a rendering, and its level in the manual.
const OPERATORS: &[(&str, &str, u8)] = &[
    ("^", "Power", 0),
    ("*", "Multiply", 1),
    ("mod", "Mod", 1),
    ("-", "Subtract", 2),
    ("<<", "ShiftLeft", 4),
    ("<>", "NotEqual", 5),
    ("=", "Equal", 6),
    ("and", "And", 7),
    ("or", "Or", 7),
];

fn generate_source() -> impl Strategy<Value = String> {
    let token = prop_oneof![4 => select(TOKENS), 1 => select(STATEMENT_KEYWORDS)];
    let line = (select(STATEMENT_KEYWORDS), any::<bool>(), prop::collection::vec(token, 0..9));
    let line = line.prop_map(|(head, headed, rest)| {
        format!("{} {}", if headed { head } else { "" }, rest.join(" "))
    });
    prop::collection::vec(line, 1..4).prop_map(|lines| lines.join("\n"))
}

fn check_invariants(program: &Program) {
    for index in 0..program.len() {
        let statement = program.statement(index);
        for link in [statement.next, statement.otherwise, statement.after_error] {
            assert!(index < link && link <= program.len());
        }
        let line = program.line_text(index);
        if let Err(error) = &*program.parse_statement(index) {
            assert!(error.span.start <= error.span.end && error.span.end as usize <= line.len());
        }
        for ignored in program.find_ignored_text(index) {
            assert!(statement.span.start <= ignored.span.start);
            assert!(
                ignored.span.start < ignored.span.end && ignored.span.end <= statement.span.end
            );
        }
        assert!(program.classify(line).is_sorted_by_key(|(span, _)| span.start));
        drop(program.parse_expression(line));
    }
}

/// Renders `operators` left-associatively, by splitting at the last of the lowest precedence.
fn render_grouped(operators: &[(&str, &str, u8)], first: usize) -> String {
    let Some((index, (_, name, _))) =
        operators.iter().enumerate().max_by_key(|(_, operator)| operator.2)
    else {
        return first.to_string();
    };
    let right = render_grouped(&operators[index + 1..], first + index + 1);
    format!("({} {name} {right})", render_grouped(&operators[..index], first))
}

/// The firmware's algorithm: a forward scan that counts the block depth.
fn scan_forward(program: &Program, from: usize, expected_kinds: &[Kind]) -> Option<usize> {
    let mut depth = 0;
    (from + 1..program.len()).filter(|&index| !program.statement(index).is_inline_branch).find(
        |&index| {
            let kind = program.statement(index).kind;
            let found = depth == 0 && expected_kinds.contains(&kind);
            depth += i32::from(kind == Kind::If) - i32::from(kind == Kind::EndIf);
            found
        },
    )
}

proptest! {
    #![proptest_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_tokens_yield_forward_links_and_an_ast_or_an_error(source in generate_source()) {
        load_with(source.as_bytes(), &[]).iter().for_each(check_invariants);
    }

    #[test]
    fn any_bytes_load_or_are_refused(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        load_with(&bytes, &[]).iter().for_each(check_invariants);
        load("").load_fragment(&bytes).iter().for_each(check_invariants);
    }

    #[test]
    fn operators_group_by_level(operators in prop::collection::vec(select(OPERATORS), 0..8)) {
        let rest = operators.iter().zip(1..).map(|(operator, n)| format!(" {} {n}", operator.0));
        let text = "0".to_owned() + &rest.collect::<String>();
        let parsed = load("").parse_expression(text.as_bytes()).unwrap();
        prop_assert_eq!(render::render_expr(&parsed), render_grouped(&operators, 0));
    }

    #[test]
    fn block_links_match_a_linear_scan(lines in prop::collection::vec(select(
        &["If a Then", "ElseIf a Then", "Else", "EndIf", "If a Then EndIf", "If a Then If b Then"][..]
    ), 0..12)) {
        let program = load(&lines.join("\n"));
        for index in (0..program.len()).filter(|&index| program.statement(index).kind == Kind::If) {
            let branches = [Kind::ElseIf, Kind::Else, Kind::EndIf];
            prop_assert_eq!(program.find_next_branch(index), scan_forward(&program, index, &branches));
            prop_assert_eq!(program.find_end_if(index), scan_forward(&program, index, &[Kind::EndIf]));
        }
    }
}
