//! Programs that run here but not on a board, each beside a similar one that runs on both.
//!
//! The programs for firmware 7 and 8 follow its manual. The others follow probes of firmware
//! 6.00.00b12, the firmware source or `docs/differences.md`.

use proptest::prelude::*;

use super::{assert_diagnostics, assert_hints, check_source};

/// Asserts that each source gets one warning, whose message contains the text beside it.
#[track_caller]
fn assert_warnings(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let summary = super::summarize(&check_source("main.bas", source, ""));
        let is_one_warning = summary.starts_with('W') && !summary.contains("; ");
        assert!(is_one_warning && summary.contains(expected), "{source:?} gave {summary:?}");
    }
}

#[track_caller]
fn assert_no_diagnostics(sources: &[&str]) {
    sources.iter().for_each(|source| assert_diagnostics(&[(source, "")]));
}

#[test]
fn features_name_their_firmware() {
    let squares =
        "\nFunction f(n) As Integer(n)\nDo\nf(0) = 1 : Math Set 0, f()\nLoop\nEnd Function";
    assert_warnings(&[
        ("Dim a(2, 0)", "one element needs firmware 7.00"),
        ("Option Base 1\nDim a(1)", "one element needs firmware 7.00"),
        ("Dim a(1), b(1)\na() = b()", "whole array needs firmware 7.00"),
        (squares, "returns an array needs firmware 7.00"),
        ("/*\nOops\n*/", "comment needs firmware 7.00"),
        ("Input \"a\" + b$; n", "prompt needs firmware 8.00"),
        ("print = 1", "PRINT command needs firmware 7.00"),
        ("Dim box%(1)\nbox%(0) = 1", "BOX command needs firmware 8.00"),
        ("Dim box(1)\nbox(0) = 1", "reads this as the BOX command"),
        ("Run a$", "RUN needs firmware 7.00"),
        ("End NoEnd", "NOEND needs firmware 7.00"),
        ("End a$", "command needs firmware 7.00"),
        ("Sub MM.End\nEnd Sub", "MM.END at the end needs firmware 7.00"),
        ("x = MM.ErrLine", "MM.ERRLINE needs firmware 7.00"),
        ("Dim a(1)\nMath Softmax a(), a()", "SOFTMAX needs firmware 8.00"),
    ]);
    assert_no_diagnostics(&["Dim a(1)", "Input \"a\"; n", "mm.errline = 1 : Print mm.errline"]);
    assert_diagnostics(&[
        ("End Sbu", "E1 Unexpected text"),
        (
            &format!("x = f(1){squares}"),
            "E1 Array function is only valid in an array assignment; \
             W2 A FUNCTION that returns an array needs firmware 7.00",
        ),
    ]);
}

#[test]
fn drawing_commands() {
    assert_warnings(&[
        ("Arc 50, 50, 9, 20, 0, 360", "rejects an ARC of a full turn"),
        ("Arc 50, 50, 9, , -180, 180.5, 255", "rejects an ARC of a full turn"),
        ("Turtle FD 10", "TURTLE FD needs firmware 6.00"),
        ("Turtle Set XY 1, 2", "TURTLE SET XY needs firmware 6.00"),
        ("Turtle Stamp", "TURTLE STAMP needs firmware 6.00"),
        ("Turtle Home", "TURTLE HOME needs firmware 6.00"),
        ("Turtle Turn Left", "without an angle needs firmware 6.00"),
        ("Turtle Draw Pixel 1, 2", "6.00 has no TURTLE DRAW PIXEL"),
    ]);
    assert_no_diagnostics(&[
        "Arc 50, 50, 9, 20, 0, 359.6 : Arc 50, 50, 9, 20, 0, a",
        "Turtle Reset : Turtle Forward -n : Turtle Turn Left (5) : Turtle Pen Up : Turtle Dot",
    ]);
}

#[test]
fn empty_arguments() {
    assert_warnings(&[
        ("Print Str$(1, 3, , \"0\")", "empty argument 3 in STR$"),
        ("Play Volume , 50", "empty argument 1 in PLAY VOLUME"),
        ("Load BMP \"a\", , 5", "empty argument 2 in LOAD BMP"),
        ("Mode 1, 8, , h\nSub h\nEnd Sub", "empty argument 3 in MODE"),
    ]);
    assert_no_diagnostics(&["Box 0, 0, 9, 9, , , 255", "Load PNG \"a\", , 5", "Mode 1, , 0"]);
}

#[test]
fn statement_forms() {
    assert_warnings(&[
        ("Dim a(2)\na(i = 1) = 2", "takes this `=`"),
        ("Mid$(a$, 1 + (i = 0), 1) = \"x\"", "takes this `=`"),
        ("If 0 Then b = 1.5ELSE b = 2", "the E of ELSE"),
        ("If a Then For i = 1 To 2 Else Print\nNext", "between THEN and ELSE"),
        ("Sub s a, b, a%\nEnd Sub", "second parameter named A"),
        ("Const n% = 4 / 2", "rejects a float"),
        ("Const n% = Timer + 500", "rejects a float"),
        ("Const x! = Len(a$) * 2", "rejects an integer"),
        ("Dim a As Integer=2", "`=` follows directly"),
        ("GoTo base + 10", "as a label"),
        ("Restore \"lab\"", "only in upper case"),
        ("Execute \"GoTo \" + a$", "does not leave EXECUTE"),
        ("Execute \"Pause 1500\"", "takes a second"),
        ("#Inlcude \"a\"", "is no directive"),
    ]);
    assert_no_diagnostics(&[
        "Dim a(2)\na(i <= 1) = i = 2 : Inc a(i = 1)",
        "If a Then b = 1 Else For i = 1 To 2\nNext",
        "Const n% = Int(2.5) + 2 ^ 3, x! = 2 * Pi, k% = n% \\ 2",
        "Dim a As Integer = 2 : Dim Integer b=2",
        "Restore \"LAB\" : Execute \"Pause 10\"",
        "#!/usr/bin/env mmbasic\n#Comment Start\n#Foo\n#Comment End",
    ]);
    assert_hints(&[("#Inlcude \"a\"", "did you mean #INCLUDE?")]);
}

#[test]
fn builtin_arguments() {
    assert_warnings(&[
        ("Box 1, 1, 5, 5,", "comma after the last argument"),
        ("a$ = Left$(b$, 1,)", "comma after the last argument"),
        ("Seek #1, 0", "position 0"),
        ("x = Instr(256, a$, b$)", "position 256"),
        ("x = Instr(a$, \"a{2}\", size)", "n or more times"),
        ("a$ = Str$(x, , 2)", "empty argument 2"),
        ("Dim j%(9)\na$ = Json$(j%(), \"a[1]\")", "ends in a subscript"),
        ("Dim m(1, 1)\nMath M_Inverse m(), m()", "also an input"),
        ("SetTick 0", "needs a handler"),
        ("Play Sound 1, \"B\", S, 100", "bare letter"),
        ("x = Math(CRC16 \"123\", 3)", "existing variable"),
        ("x = Peek(VarAddr fresh%)", "existing variable"),
        ("Error a$ + \"50%\"", "garbles"),
        ("x = Min(1e300, 1e301)", "at most 3.4e38"),
    ]);
    assert_no_diagnostics(&[
        "Page Copy 1, 0, : x = Abs(1,)",
        "SetTick 0, 0 : Play Sound 1, B, S, 100",
        "a$ = \"1\" : x = Math(CRC16 a$, 1) + Peek(VarAddr a$)",
        "Function f$()\nx = Peek(Var f$, 1)\nEnd Function",
        "Error \"it's (1) #2!\"",
        "x = Min(1e300, x) + Max(1e300, 1e301)",
    ]);
}

#[test]
fn data_items() {
    assert_warnings(&[
        ("Data 1 : x = 0 : Data 2", "second DATA"),
        ("Read n, a$\nData 1, up-left", "unquoted DATA"),
        ("Read n, a$\nData 1, go to bed", "unquoted DATA"),
        ("Read a$\nData -5", "unquoted DATA"),
        ("Read a$\nData caf\u{e9}", "characters above 126"),
    ]);
    assert_no_diagnostics(&[
        "k = 1 : Read n, a$\nData -k * Rgb(Red), red wine, \"a-b\"",
        "Read n\nData a-b",
    ]);
}

#[test]
fn loops_statics_and_interrupts() {
    let handler = "\nSetTick 5, tick\nSub tick\ncount\nEnd Sub\nSub count\nStatic n\nEnd Sub";
    assert_warnings(&[
        ("For i = 1 To 2\nFor xi = 1 To 2\nNext xi\nNext", "the NEXT at line 3"),
        ("Dim i\nFor i = 1 To 2\nErase i\nNext", "dangling counter"),
        ("Dim a(1)\ns a()\nSub s p()\nErase a\np(0) = 1\nEnd Sub", "dangling address"),
        ("Sub s\nt\nStatic n\nEnd Sub\nSub t\nStatic n\nEnd Sub", "after a call"),
        ("Sub s\nIf a Then t\nStatic n\nEnd Sub\nSub t\nEnd Sub", "after a call"),
        (&format!("count{handler}"), "belongs to the handler"),
        (&format!("On Error Ignore{handler}"), "ends ON ERROR IGNORE"),
    ]);
    assert_no_diagnostics(&[
        "For i = 1 To 2\nFor ii = 1 To 2\nNext ii\nFor ix = 1 To 2\nNext ix\nNext i",
        "Sub s\nt\nStatic n\nEnd Sub\nSub t\nEnd Sub",
        &format!("On Error Ignore : Kill a$ : On Error Abort{handler}"),
    ]);
}

#[test]
fn limits() {
    let declare = |keyword: &str| (0..512).map(|n| format!("{keyword} v{n}\n")).collect::<String>();
    assert_warnings(&[
        (&format!("Print {}", "1;".repeat(32)), "31 commas and semicolons"),
        (&format!("On n GoTo a{}\na:", ",a".repeat(31)), "31 targets"),
        (&declare("Dim"), "511 globals"),
        (&format!("Sub s\n{}End Sub", declare("Local")), "511 locals"),
    ]);
    assert_no_diagnostics(&[&format!("Print {}1", "1;".repeat(31))]);
}

#[test]
fn a_trapped_statement_is_reported_only_if_no_firmware_accepts_it() {
    assert_warnings(&[
        ("On Error Skip\nSetTick 0", "needs a handler"),
        ("On Error Skip\nPrint 1)", "an error on a CMM2"),
    ]);
    assert_no_diagnostics(&[
        "On Error Skip\nOption Escape",
        "If MM.Device$ = \"MMB4L\" Then\nOn Error Skip\nSetTick 0\nEndIf",
    ]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_span_is_within_its_line(parts in prop::collection::vec(prop::sample::select(&[
        "\n", "\n", ":", "/*", "*/", "#x", "\u{e9}", "\t", "=", ",", "(", ")", "()", "1", "1ELSE", "\"a%\"",
        "a", "xa", "If a Then", "Else", "For a = 1 To 2", "Next", "Data", "Read a$", "Static", "Erase",
        "End", "Error", "Const a% =", "\nFunction f(a) As Float(a)\n", "End Function", "f", "SetTick",
    ][..]), 0..30)) {
        let file_system = mmbasic_vfs::MemoryFileSystem::with_files([("a.bas", &*parts.join(" "))]).unwrap();
        if let Ok(program) = mmbasic_builtins::load(&file_system, "a.bas".as_ref()) {
            for diagnostic in crate::check::check_program(&program) {
                let location = diagnostic.location;
                prop_assert!(location.span.start <= location.span.end);
                prop_assert!(location.span.end as usize <= location.text.len());
            }
        }
    }
}
