//! Input at and past the stated limits.

use mmbasic_syntax::*;

use crate::support::{assert_renders, get_load_error, load, load_with};

#[test]
fn nesting_and_operators_are_capped() {
    let nested = |depth| format!("x = {}1{}", "f(".repeat(depth), ")".repeat(depth));
    let chained = |count| format!("x = 1{}", "+1".repeat(count));
    let negated = |count| format!("x = {}1", "-".repeat(count));
    for source in [nested(MAX_NESTING), chained(MAX_OPERATORS - 1), negated(MAX_OPERATORS - 1)] {
        assert!(load(&source).parse_statement(0).is_ok());
    }
    for source in [nested(MAX_NESTING + 1), chained(MAX_OPERATORS), negated(MAX_OPERATORS)] {
        assert_renders(&[(&source, "!Expression is too complex!")]);
    }
}

#[test]
fn unclosed_brackets_do_not_make_the_parser_backtrack() {
    for opener in ["(", "f(", "Len(", "f(1,("] {
        let source = opener.repeat(MAX_NESTING / 2);
        assert!(load("").parse_expression(source.as_bytes()).is_err());
    }
}

#[test]
fn sizes_are_capped() {
    assert_eq!(load(&"a".repeat(MAX_LINE_BYTES)).len(), 1);
    assert_eq!(get_load_error(&"a".repeat(MAX_LINE_BYTES + 1)), (1, "Line is too long".into()));
    assert_eq!(get_load_error(&"\n".repeat(MAX_SOURCE_BYTES + 1)).1, "Program is too large");
    let types: String =
        (0..=MAX_STRUCTURES).map(|n| format!("Type t{n} : a% : End Type\n")).collect();
    assert_eq!(get_load_error(&types).1, "Too many structure types");
    let includes = "#Include \"a.inc\"\n".repeat(MAX_INCLUDES + 1);
    let error = load_with(includes.as_bytes(), &[("dir/a.inc", "")]).unwrap_err();
    assert_eq!(error.message, "Too many includes");
}

#[test]
fn define_expansion_is_bounded() {
    let doubling = "#Define \"a\", \"a a\"\n";
    assert_eq!(get_load_error(&(doubling.repeat(MAX_DEFINES) + "a")).1, "Line is too long");
    assert_eq!(get_load_error(&doubling.repeat(MAX_DEFINES + 1)).1, "Too many #DEFINE statements");
    let wide = format!("#Define \"a\", \"{}\"\n", "b".repeat(MAX_LINE_BYTES / 2));
    assert_eq!(get_load_error(&(wide + &"a\n".repeat(2000))).1, "Program is too large");
}

#[test]
fn unmatched_openers_are_scanned_once() {
    let program = load(&"For i = 1 To 2 : Do : If a Then\n".repeat(50_000));
    for first in (0..program.len()).step_by(3) {
        assert_eq!(program.find_matching_next(first), None);
        assert_eq!(program.find_matching_loop(first + 1), None);
        assert_eq!(program.find_end_if(first + 2), None);
    }
}

#[test]
fn asts_are_cached_only_below_the_size_limit() {
    let line = format!("Data {}\n", "1".repeat(1000));
    for (lines, holders) in [(500, 2), (2000, 1)] {
        let program = load(&line.repeat(lines));
        assert_eq!(std::rc::Rc::strong_count(&program.parse_statement(0)), holders);
    }
}
