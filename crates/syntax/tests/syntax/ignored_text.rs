//! The spans and reasons of ignored text. `tests/firmware/language/ignored_text.bas` shows that the
//! firmware ignores the same text.

use mmbasic_syntax::IgnoreReason::{self, *};

use crate::support::load;

#[test]
fn ignored_text_has_a_span_and_a_reason() {
    let cases: &[(&str, &[(&str, IgnoreReason)])] = &[
        ("If a) Or b Then", &[(") Or b", AfterExpression)]),
        ("For i j = 1, 9 To 2", &[("j", AfterVariable), (", 9", AfterExpression)]),
        ("Read a;, b c", &[(";", AfterVariable), ("c", AfterVariable)]),
        ("Dim int n = 1", &[("n", AfterDeclaredName)]),
        ("Dim n(3) Length 5, s$ Length 5", &[("Length 5", LengthOfNumber)]),
        ("Dim s As String Length 5", &[("Length 5", AfterType)]),
        ("Dim s$ = \"a\" b, n = 1 2", &[("b", AfterInitialValue), ("2", AfterNumericValue)]),
        ("Sub s(n%$, m = 1)", &[("$", AfterDeclaredName), ("= 1", DefaultValue)]),
        ("s (1 + 2) * 3", &[("* 3", AfterBracketedList)]),
        ("done: GoTo done + 1", &[("+ 1", AfterLabel)]),
        ("GoTo base + 1", &[]),
        ("End If a", &[("a", AfterKeyword)]),
        ("x = a == b", &[("=", MissingOperand)]),
        ("Data 1) a ** b", &[]),
    ];
    for &(source, expected) in cases {
        let program = load(source);
        let get_text =
            |span: mmbasic_syntax::ast::Span| &source[span.start as usize..span.end as usize];
        let found = program.find_ignored_text(0).into_iter();
        let found = Vec::from_iter(found.map(|text| (get_text(text.span), text.reason)));
        assert_eq!(found, expected, "in {source:?}");
    }
}
