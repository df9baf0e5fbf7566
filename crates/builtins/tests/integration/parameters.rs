//! The parameter metadata that is derived from the declarations of builtins.

use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::{Builtin, ParameterKind, ParameterType};

fn find_builtin(name: &str) -> &'static Builtin {
    builtins::all().iter().find(|builtin| builtin.name() == name).unwrap()
}

fn find_parameter_type(builtin_name: &str, name: &str) -> ParameterType {
    let parameters = find_builtin(builtin_name).overloads()[0];
    parameters.iter().find(|parameter| parameter.name == name).unwrap().ty
}

#[test]
fn a_parameter_has_the_kind_range_and_flags_of_its_rust_type() {
    let integer = ParameterType::new(ParameterKind::Integer);
    for (builtin_name, name, expected) in [
        ("MID$", "text", ParameterType::new(ParameterKind::String)),
        ("MID$", "start", ParameterType { range: Some((1, 255)), ..integer }),
        ("MID$", "count", ParameterType { range: Some((0, 255)), is_optional: true, ..integer }),
        ("BOX", "x", ParameterType { accepts_array: true, ..integer }),
        ("PORT", "others", ParameterType { is_repeated: true, ..integer }),
        ("BOUND", "array", ParameterType::new(ParameterKind::Array)),
        ("I2C OPEN", "timeout", integer),
    ] {
        assert_eq!(find_parameter_type(builtin_name, name), expected, "{builtin_name}: {name}");
    }
}

#[test]
fn argument_counts_cover_every_overload() {
    for (name, expected) in [
        ("MID$", 2..=3),
        ("ARC", 6..=7),
        ("INSTR", 2..=4),
        ("RGB", 1..=4),
        ("MAX", 1..=usize::MAX),
        ("PI", 0..=0),
        ("MM.INFO(MODE)", 0..=0),
    ] {
        assert_eq!(find_builtin(name).argument_counts(), expected, "{name}");
    }
}

#[test]
fn every_builtin_describes_its_parameters() {
    for builtin in builtins::all() {
        assert!(!builtin.overloads().is_empty(), "{} needs #[parameters]", builtin.name());
    }
}

#[test]
fn keywords_come_from_parameter_types_and_the_keywords_attribute() {
    assert!(find_builtin("RGB").accepts_keyword(0, "SALMON"));
    assert!(!find_builtin("RGB").accepts_keyword(0, "A"));
    assert!(find_builtin("PAGE COPY").accepts_keyword(2, "B"));
    assert!(!find_builtin("PAGE COPY").accepts_keyword(1, "B"));
}

/// Signature help shows a syntax line, and finds each parameter in it by name.
#[test]
fn every_parameter_is_named_as_in_the_syntax_lines() {
    let mut mismatches = Vec::new();
    for builtin in builtins::all() {
        let lines = builtin.signature.syntax.iter();
        let words: Vec<_> =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
        // A repeated parameter can stand for several of a syntax line's.
        let parameters = builtin.overloads().iter().copied().flatten();
        for parameter in parameters.filter(|parameter| !parameter.ty.is_repeated) {
            if !words.contains(&parameter.name) {
                mismatches.push(format!("{}: {}", builtin.name(), parameter.name));
            }
        }
    }
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}
