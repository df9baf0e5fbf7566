//! Operators, literals and references.

use crate::render;
use crate::support::{assert_renders, load};

#[track_caller]
fn check_expressions(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let shown = match load("").parse_expression(text.as_bytes()) {
            Ok(parsed) => render::render_expr(&parsed),
            Err(error) => format!("!{}!", error.message),
        };
        assert_eq!(shown, *expected, "in {text:?}");
    }
}

#[test]
fn operators_follow_the_firmwares_levels() {
    check_expressions(&[
        ("1+2*3", "(1 Add (2 Multiply 3))"),
        ("2^3^2", "((2 Power 3) Power 2)"),
        ("-2^2", "((Minus 2) Power 2)"),
        ("2^-1", "(2 Power (Minus 1))"),
        ("1 or 0 and 0 xor 1", "(((1 Or 0) And 0) Xor 1)"),
        ("2 = 2 <> 0", "(2 Equal (2 NotEqual 0))"),
        ("not a = 5", "((Not A) Equal 5)"),
        ("1 << 2 + 3 < 4", "((1 ShiftLeft (2 Add 3)) Less 4)"),
        ("8 >> 1 >>> inv+1", "((8 ShiftRight 1) ShiftRightSigned (Inv (Plus 1)))"),
        ("7 mod 4 \\ 2 / 1 - 1", "((((7 Mod 4) IntegerDivide 2) Divide 1) Subtract 1)"),
        ("a =< b => c > d", "(((A LessOrEqual B) GreaterOrEqual C) Greater D)"),
        ("a == b", "((A Equal _) Equal B)"),
        ("a < > b", "(A NotEqual B)"),
    ]);
}

#[test]
fn literals_have_the_firmwares_values() {
    check_expressions(&[
        ("18446744073709551617", "1"),
        ("&hFFFFFFFF", "4294967295"),
        ("&HFFFFFFFFFFFFFFFF", "-1"),
        ("&o17 + &b101", "(15 Add 5)"),
        ("1. + .5 + 1e3 + 2.5E-1", "(((1.0 Add 0.5) Add 1000.0) Add 0.25)"),
        ("3.14159265358979323846", "3.141592653589793"),
        (r#""a\" + "it's: open"#, r#"("a\\" Add "it\'s: open")"#),
        ("1.2.3 + 2E + .", "((12.3 Add 2.0) Add 0.0)"),
        ("&x1", "!Type prefix!"),
    ]);
}

#[test]
fn names_may_start_like_keywords() {
    check_expressions(&[
        ("order + pie + ship.x + _to", "(((ORDER Add PIE) Add SHIP.X) Add _TO)"),
        ("len + len% + length + is", "(((LEN Add LEN%) Add LENGTH) Add IS)"),
        ("a (1, 2).b(3).c$", "A(1, 2).B(3).C$"),
        ("f!(a(), , (b))", "F!(A(), _, [B])"),
        (&"n".repeat(33), "!Variable name too long!"),
    ]);
}

#[test]
fn errors_have_the_firmwares_messages() {
    check_expressions(&[
        ("1 2", "!Expression syntax!"),
        ("1 +", "!Syntax!"),
        ("", "!Syntax!"),
        ("(1 + 2", "!No closing bracket!"),
        ("a(1", "!Syntax!"),
        ("len(a$", "!Expected closing bracket!"),
    ]);
}

#[test]
fn a_surplus_bracket_ends_its_argument_only() {
    assert_renders(&[
        ("If a > 2) Then Inc a, 1)", "If (A Greater 2) | Inc A, 1"),
        ("Box (1)) * f(2, 3), 4", "<BOX: [1], 4>"),
        ("For i = 1) To 2)) Step 3", "For I = 1 to 2 step 3"),
    ]);
}

#[test]
fn pasted_characters_are_named() {
    assert_renders(&[
        ("Print \u{201c}hi\u{201d}", "Print !Invalid character: curly quote!"),
        ("\u{a0}x = 1", "!Invalid character: no-break space!"),
        ("x\u{a0}= 1", "!Invalid character: no-break space!"),
        ("x = 1 \u{2019} note", "X = 1!Invalid character: curly apostrophe!"),
        ("\x1b[32mCls", "!Invalid character: [!"),
        ("x = a {", "X = A!Expression syntax!"),
    ]);
}

#[test]
fn an_error_points_at_its_token() {
    let text = b"2 + * 3";
    assert_eq!(load("").parse_expression(text).unwrap_err().span.of(text), b"*");
}
