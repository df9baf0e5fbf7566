//! The statements that have a grammar of their own.

use crate::render;
use crate::support::{assert_renders, get_load_error, load};

#[test]
fn declarations() {
    assert_renders(&[
        ("Dim Integer a, b(2, 3) = (1, 2)", "Dim A as Integer, B(2, 3) as Integer = {1, 2}"),
        ("Dim As Float a = (1)", "Dim A as Float = [1]"),
        ("Local a = (1 + 2) * 3", "Local A = ([(1 Add 2)] Multiply 3)"),
        ("Static s$(2) Length n + 1 = \"\"", "Static S$(2) length (N Add 1) = \"\""),
        (
            "Dim s Length 4 As String, p As point = (1)",
            "Dim S length 4 as String, P as POINT = {1}",
        ),
        ("Dim float, length", "Dim FLOAT, LENGTH"),
        ("Dim Integer a As Float", "!Type specified twice!"),
        ("Redim Preserve a(9)", "Redim { preserve: true } A(9)"),
        ("Const a = 1, b$ = \"x\"", "Const A = 1, B$ = \"x\""),
        ("Erase a, b%()", "Erase A, B%"),
    ]);
}

#[test]
fn text_after_a_variable_is_ignored() {
    assert_renders(&[
        ("Dim int lives = 3, b", "Dim INT = 3, B"),
        ("Dim g$ = \"x\" Length 1 : Local a = 1;", "Dim G$ = \"x\" | Local A = 1"),
        ("Redim a(9),", "Redim { preserve: false } A(9)"),
        ("Sub s a = 1, b", "Sub S(A, B)"),
        ("Input ; a$, : Read a,", "Input question=true A$ | Read A"),
        ("Dim a = 1 + : Dim b(1 +)", "Dim A = (1 Add !Syntax!) | Dim B((1 Add !Syntax!))"),
    ]);
}

#[test]
fn routines_and_calls() {
    assert_renders(&[
        ("Sub s a, b$() As String", "Sub S(A, B$() as String)"),
        ("Function f(ByVal a, ByRef b) As Float", "Function F(A ByValue, B ByReference) as Float"),
        (
            "s 1, , a = 2 : s : s() : s(a)",
            "call S(1, _, (A Equal 2)) | call S() | call S() | call S(A)",
        ),
        ("foo (1+2)*10, 7", "call FOO((1 Add 2))"),
        ("foo (1) = 2", "FOO(1) = 2"),
        ("Call n$, 1", "Call N$(1)"),
        ("Return : Exit Sub : End Sub : Exit Function", "Return | Return | Return | EndFunction"),
    ]);
}

#[test]
fn loops_and_jumps() {
    assert_renders(&[
        ("For a(1) = 1 To 2 : Next a(1), j : Next", "For A(1) = 1 to 2 | Next(A(1), J) | Next()"),
        ("Do Until a : Exit : Loop While b", "Do until A | ExitDo | Loop while B"),
        ("While a : Continue Do\nWend: End", "Do while A | ContinueDo | Loop | End"),
        ("GoTo done : GoSub 10 * n", "Goto label DONE | Gosub (10 Multiply N)"),
        ("On n GoSub a, 20", "On N gosub=true label A, 20"),
        ("Case 1, 2 To 3, Is > 4, <= 5, is", "Case 1, 2 to 3, Greater 4, LessOrEqual 5, IS"),
        ("End 1", "!Unexpected text: 1!"),
    ]);
}

#[test]
fn ifs() {
    assert_renders(&[
        ("IF(a)THEN PRINT\"x\"", "If [A] | Print \"x\""),
        ("If a Then 100 Else 200", "If A | Goto 100 | Goto 200"),
        ("If a GoTo b", "If A | Goto label B"),
        ("If a Then b", "If A | call B()"),
        ("Else If a Then : End If", "ElseIf A | EndIf"),
        ("If a", "!IF without THEN!"),
        ("ElseIf a Then b", "!Unexpected text!"),
        ("Else Print", "!Unexpected text: PRINT!"),
    ]);
}

#[test]
fn input_and_output() {
    assert_renders(&[
        ("? \"n=\"n\"!\";", "Print \"n=\", N, \"!\", Semicolon"),
        ("Print #1, a, b", "Print #1 A, Comma, B"),
        ("Print @(1, 2) \"x\"", "Print <@(: 1, 2>, \"x\""),
        ("Print 1; 2 +", "Print 1, Semicolon, (2 Add !Syntax!)"),
        ("Input \"p\"; a, b", "Input \"p\" question=true A, B"),
        ("Input \"p\", a : Input a", "Input \"p\" question=false A | Input question=true A"),
        ("Input #f, a", "Input #F question=false A"),
        ("Line Input p$, a$ : Line Input #1, a$", "LineInput P$ A$ | LineInput #1 A$"),
        ("Run \"x\", --Name \"A b\" ' note", "Run \"x\" `--Name \"A b\"`"),
    ]);
}

#[test]
fn data_keeps_its_case_only_at_the_start_of_a_line() {
    assert_renders(&[
        ("Data k * 3, go  to Bed, \"a, b", "Data k*3, go to Bed, \"a, b\""),
        ("x: Data abc, #1,", "Data ABC, #1, "),
        ("Read a, b() : Restore x : Restore", "Read A, B() | Restore label X | Restore"),
    ]);
}

#[test]
fn comments_and_labels_are_no_statements() {
    assert_renders(&[
        ("Rem a : b\n' c\n::\n10 Rem d\nx: Rem e : f", ""),
        ("a = 1 : Rem \"b : c\nremark", "A = 1 | call REMARK()"),
        ("wipe: Cls", "<CLS: >"),
        ("wipe : Cls", "call WIPE() | <CLS: >"),
        ("Cls: Cls", "<CLS: > | <CLS: >"),
    ]);
}

#[test]
fn blocks_are_read_by_the_loader() {
    let program = load(
        "CSub fern Integer\n00000000 1234abcd ' code\n2E000001\nEnd CSub\n\
         DefineFont #8\n04030201\nEnd DefineFont\n\
         Type point\nx As Float\ntag(2) As String Length 4\nEnd Type\nEnd",
    );
    assert_eq!(render::render_program(&program), "Definition | Definition | Definition | End");
    let code = program.routines()[0].machine_code().unwrap();
    assert_eq!(code.words, [0, 0x1234abcd, 0x2e000001]);
    assert_eq!(code.parameter_types, [Some(mmbasic_syntax::ast::Type::Integer)]);
    assert_eq!(program.fonts(), [(8, vec![1, 2, 3, 4])]);
    let members: Vec<_> =
        program.structures()[0].1.iter().map(render::render_declaration).collect();
    assert_eq!(members, ["X as Float", "TAG(2) length 4 as String"]);
}

#[test]
fn bad_definitions_stop_the_load() {
    assert_eq!(get_load_error("Sub a\nFunction A$()"), (2, "Duplicate name".into()));
    assert_eq!(get_load_error("Sub 1a"), (1, "Invalid identifier".into()));
    assert_eq!(get_load_error("CSub a\n1234567\nEnd CSub"), (2, "Invalid hex word".into()));
    assert_eq!(get_load_error("\nCSub a\n12345678"), (2, "Missing END statement".into()));
    for (members, line, message) in [
        ("x As Unknown", 2, "Unknown type in TYPE definition"),
        ("x As Int\ny", 3, "Invalid member definition in TYPE"),
        ("x(n) As Float", 2, "Dimensions"),
        ("Print 1", 2, "Invalid statement inside TYPE block"),
        ("Type inner", 2, "Nested TYPE not allowed"),
        ("' empty", 3, "TYPE has no members"),
    ] {
        assert_eq!(get_load_error(&format!("Type t\n{members}\nEnd Type")), (line, message.into()));
    }
    assert_eq!(get_load_error("DefineFont 6"), (1, "Cannot redefine fonts 1, 6 or 7".into()));
}

#[test]
fn a_fragment_is_one_line_of_its_parent() {
    let parent = load("Dim bit(3)");
    let fragment = parent.load_fragment(b"x = bit(1) : Print \":\"").unwrap();
    assert_eq!(render::render_program(&fragment), "X = BIT(1) | Print \":\"");
    assert!(fragment.has_colon());
    assert!(!parent.load_fragment(b"Print \":\" ' :").unwrap().has_colon());

    let run = parent.load_fragment(b"Run \"x\", A:/it's").unwrap();
    assert_eq!(render::render_program(&run), "Run \"x\" `A:/it's`");
    assert!(!run.has_colon());
}
