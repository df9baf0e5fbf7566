//! Small programs and their expected diagnostics.

mod portability;
mod variables;

use std::path::Path;

use mmbasic_vfs::MemoryFileSystem;

use super::diagnostic::{Diagnostic, DiagnosticCode, Severity};
use super::rules::{self, MAX_DIAGNOSTICS};

/// `library` is the text of `a.inc`.
fn check_with_every_rule(file: &str, source: &str, library: &str) -> Vec<Diagnostic> {
    let file_system = MemoryFileSystem::with_files([("a.inc", library), (file, source)]).unwrap();
    rules::check_program(&mmbasic_builtins::load(&file_system, Path::new(file)).unwrap())
}

/// Omits `never-read`, which nearly every program of one line would get.
fn check_source(file: &str, source: &str, library: &str) -> Vec<Diagnostic> {
    let mut diagnostics = check_with_every_rule(file, source, library);
    diagnostics.retain(|diagnostic| diagnostic.code != DiagnosticCode::NeverRead);
    diagnostics
}

/// Formats each diagnostic as `E` or `W`, its line number and its message.
fn summarize(diagnostics: &[Diagnostic]) -> String {
    let show = |diagnostic: &Diagnostic| {
        let severity = if diagnostic.severity == Severity::Error { 'E' } else { 'W' };
        format!("{severity}{} {}", diagnostic.location.line, diagnostic.message)
    };
    diagnostics.iter().map(show).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_diagnostics(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(summarize(&check_source("main.bas", source, "")), *expected, "in {source:?}");
    }
}

#[track_caller]
fn assert_hints(cases: &[(&str, &str)]) {
    for (source, hint) in cases {
        assert_eq!(
            check_source("main.bas", source, "")[0].hint.as_deref(),
            Some(*hint),
            "in {source:?}"
        );
    }
}

#[test]
fn statements_that_do_not_parse() {
    assert_diagnostics(&[
        ("x = 1\ny = (2 + 3", "E2 No closing bracket"),
        ("Print 1; 2 +", "E1 Syntax"),
        ("x = Abs(1 2)", "E1 Expression syntax"),
        ("Data go to bed, 1 +", ""),
    ]);
}

#[test]
fn misspellings_get_a_suggestion() {
    assert_hints(&[
        ("Prnt 1", "did you mean PRINT?"),
        ("drawshp\nSub drawship\nEnd Sub", "did you mean DRAWSHIP?"),
        ("x$ = Lefy$(a$, 1)", "did you mean LEFT$?"),
        ("x$ = Str(1)", "did you mean STR$?"),
        ("GoTo finsh\nfinish:", "did you mean FINISH?"),
        ("Option Explicit\nDim score\nscroe = 1", "did you mean SCORE?"),
        ("x = Mm.Info(Vresion)", "did you mean MM.INFO(VERSION)?"),
        ("Play Tnoe 1, 2", "did you mean PLAY TONE?"),
        ("Option Explicti", "did you mean OPTION EXPLICIT?"),
    ]);
}

#[test]
fn argument_counts() {
    let routines = "\nSub s a, b\nEnd Sub\nFunction f%(a())\nEnd Function";
    assert_diagnostics(&[
        ("x$ = Left$(a$)", "E1 LEFT$ takes 2 arguments, but is given 1"),
        ("x = Abs(1, 2)", "W1 ABS ignores this argument"),
        ("Cls 0, 1 2", "W1 CLS ignores this argument"),
        ("Text 0, 0, \"a\", , 1, 1, 5, 0, 1", "W1 TEXT ignores these arguments"),
        ("x = Atan2(1, 2, 3)", "E1 ATAN2 takes 2 arguments, but is given 3"),
        (&format!("s 1, 2, 3{routines}"), "E1 S takes 2 arguments, but is given 3"),
        (&format!("s 1 : s{routines}"), ""),
        ("c 1,2,3,4,5,6,7,8,9,10,11\nCSub c\nEnd CSub", "E1 a CSUB takes at most 10 arguments"),
        (&format!("s , 2{routines}"), "E1 Argument list"),
        (&format!("x = f%(){routines}"), "E1 Expected an array"),
        (&format!("x = f(1){routines}"), "E1 Inconsistent type suffix"),
        (&format!("x = f% : f% 1{routines}"), "E1 F is a FUNCTION; E1 F is a FUNCTION, not a SUB"),
        ("Dim a(2, 2) : a(1) = 0", "E1 Array dimensions"),
    ]);
}

#[test]
fn jump_targets() {
    assert_diagnostics(&[
        ("On n GoTo a, b\na:", "E1 Cannot find label B"),
        ("10 If a Then 10 Else 20", "E1 No line is numbered 20"),
        ("level$ = \"A\" : Restore level$", ""),
    ]);
}

#[test]
fn names_under_option_explicit() {
    assert_diagnostics(&[
        ("x = y", ""),
        ("x = y(1)", "E1 Y is not declared"),
        ("Option Explicit\nPrint gamepad(LX)", "E2 GAMEPAD is not declared"),
        ("early = 1\nOption Explicit\nPrint early, late, late", "E3 LATE is not declared"),
        ("Option Explicit\nSub a\nLocal v\nEnd Sub\nSub b\nv = 1\nEnd Sub", "E6 V is not declared"),
        ("Option Explicit\nPrint g\nFunction f(p)\nDim g\nf = p\nEnd Function", ""),
        ("Option Explicit\nExecute \"Dim made\"\nPrint made", ""),
        ("Option Explicit\nOption Angle Degrees\nPrint Abs(degrees)", "E3 DEGREES is not declared"),
        ("Option Explicit\nDim a = 1 +, b\nPrint b", "E2 Syntax"),
        ("Const k = 1\nk = 2", "E2 Cannot change a constant"),
    ]);
}

#[test]
fn unbalanced_blocks() {
    assert_diagnostics(&[
        (
            "If a Then\nFor i = 1 To 2\nDo",
            "E1 No matching ENDIF; E2 No matching NEXT; E3 No matching LOOP",
        ),
        ("Select Case a\nSub s", "E1 No matching END SELECT; E2 No matching END SUB"),
        ("Next\nLoop", "E1 Cannot find a matching FOR; E2 LOOP without a matching DO"),
        ("If a Then Print\nEndIf", "W2 This ENDIF closes nothing"),
        ("Sub a\nReturn\nSub b\nEnd Sub", "W1 This SUB has no END SUB of its own"),
        ("Sub a\nEnd Function", "E1 No matching END SUB"),
        ("Do While a\nLoop Until b", "E1 This loop has a test at both ends"),
        ("For i = 1 To 2 : For j = 1 To 2\nIf a Then Next j\nNext j, i", ""),
        ("If a Then Do : Loop", ""),
    ]);
}

#[test]
fn guarded_code_is_not_checked() {
    assert_diagnostics(&[
        (
            "If Mm.Device$ = \"PicoMite\" Then Drive \"B:\" : Flash Run 1\nOops",
            "E2 Unknown command OOPS",
        ),
        ("Select Case Mm.Device$\nCase \"MMB4L\"\nConsole Clear\nEnd Select", ""),
        ("Const pico = Mm.Device$ = \"PicoMite\"\nIf pico Then\nDrive 1\nEndIf", ""),
        ("If Mm.Device$ = \"PicoMite\" Then pico = 1\nIf pico Then Drive 1", ""),
        (
            "If pico() Then a\nSub a\nDrive 1\nEnd Sub\nFunction pico()\npico = Mm.Ver > 6\nEnd Function",
            "",
        ),
        ("a\nSub a\nIf Mm.Device$ <> \"MMB4L\" Then Exit Sub\nDrive 1\nEnd Sub", ""),
        ("Option Explicit\nIf Mm.Info(Device X) = \"MMB4L\" Then Drive 1", ""),
        ("If Mm.Ver < 5 Then End\nDrive 1", "E2 Unknown command DRIVE"),
        ("On Error Skip\nDrive 1\nIf Mm.ErrNo Then absent = 1\nIf Not absent Then Drive 2", ""),
        ("On Error Skip\nDrive 1\nDrive 2", "E3 Unknown command DRIVE"),
        ("On Error Ignore\nDrive 1\nOn Error Abort\nDrive 2", "E4 Unknown command DRIVE"),
    ]);
}

#[test]
fn uncalled_library_routines_get_only_warnings() {
    let library = "Sub used\nDrive 1\nEnd Sub\nSub spare\nDrive 2\nEnd Sub";
    assert_eq!(
        summarize(&check_source("main.bas", "#Include \"a\"\nused", library)),
        "E2 Unknown command DRIVE; W5 Unknown command DRIVE (in a routine that nothing is seen to call)"
    );
    assert_eq!(
        summarize(&check_source("a.inc", "helper table(1) : x = (1", "")),
        "E1 No closing bracket"
    );
}

#[test]
fn a_library_for_several_machines_is_checked_where_it_is_called() {
    let library = "d$ = Mm.Device$\nSub pad\nDrive 1\nEnd Sub";
    let check = |main| summarize(&check_source("main.bas", main, library));
    assert_eq!(check("#Include \"a\""), "");
    assert_eq!(check("#Include \"a\"\npad"), "E3 Unknown command DRIVE");
}

#[test]
fn portability_warnings() {
    assert_diagnostics(&[
        ("While a\nWend", "W1 A CMM2 has no WHILE ... WEND"),
        ("Do Until a\nLoop", "W1 A CMM2 ignores the condition of DO UNTIL"),
        ("Randomize 1", "W1 A CMM2 has no RANDOMIZE"),
        ("Option Escape", "W1 OPTION ESCAPE needs firmware 6.00"),
        ("Save PNG \"a\"", "W1 SAVE PNG needs firmware 7.00"),
        ("Load JPG \"a\", , , 2", "W1 LOAD JPG with more than 3 arguments needs firmware 7.00"),
        ("Print \"caf\u{e9}\"", "W1 A CMM2 loses characters above 126 from its source"),
        (
            "input$ = \"\" : Let input$ = \"\"",
            "W1 A variable named like the INPUT command needs firmware 7.00",
        ),
        ("pause = 1 : color = 2", "W1 A variable named like the PAUSE command needs firmware 7.00"),
        ("Print step%", "W1 A CMM2 reads this name as the keyword STEP"),
        (&format!("'{}", "-".repeat(255)), "W1 A CMM2 takes lines of at most 255 bytes"),
        (&format!("Data 0{}", ",0".repeat(32)), "W1 A CMM2 takes at most 32 items in one DATA"),
    ]);
}

#[test]
fn common_pitfalls() {
    let bump = "\nSub bump n\nInc n\nEnd Sub\nSub show n\nPrint n\nEnd Sub";
    let walk = |next| format!("Sub walk\nLocal i\nFor i = 1 To 2\nwalk\n{next}\nEnd Sub");
    assert_diagnostics(&[
        ("wipe: Print\nSub wipe\nEnd Sub", "W1 This is a label, so SUB WIPE is not called"),
        ("wipe : Print\nSub wipe\nEnd Sub", ""),
        ("x = -a^2 : x = -a^3 : x = 0-a^2", "W1 This means (-a)^2"),
        ("If Not a = 5 Then End", "W1 This means (Not a) = 5"),
        (&format!("bump k%{bump}"), "W1 k% is passed by value, so BUMP cannot change it"),
        (&format!("bump k : bump k% + 0 : show k%{bump}"), ""),
        (&walk("Next"), "W3 On a CMM2 this loop's bare NEXT steps the outermost call's loop"),
        (&walk("Next i"), ""),
    ]);
}

#[test]
fn ignored_text() {
    assert_diagnostics(&[
        ("s (1 + 2) * 10\nSub s a\nEnd Sub", "W1 This text is ignored"),
        ("If a > 2) Or b Then End", "W1 This text is ignored"),
        ("s(1);\nSub s a\nEnd Sub", "W1 This text is ignored"),
        ("Sub s(n%$)\nEnd Sub", "W1 This text is ignored"),
        ("Dim n(3) Length 5", "W1 This text is ignored"),
        ("Option Default String : Dim s(3) Length 5", ""),
        ("If a == 1 Then End", "W1 A value is missing before this, and is read as 0"),
        ("Print Abs(5))", "W1 This text is ignored here, but is an error on a CMM2"),
        ("Dim a = 1 2", "W1 This text is ignored here, but is an error on a CMM2"),
        ("Dim int lives = 3", "W1 This text is ignored"),
        ("Sub s a = 1\nEnd Sub", "W1 This text is ignored"),
    ]);
}

#[test]
fn the_diagnostic_count_is_capped() {
    assert_eq!(check_source("main.bas", &"oops\n".repeat(10_000), "").len(), MAX_DIAGNOSTICS + 1);
}
