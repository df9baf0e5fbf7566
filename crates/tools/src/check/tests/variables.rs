//! Variables that are never read, and values of the wrong type.

use super::{assert_diagnostics, assert_hints, check_with_every_rule, summarize};

#[track_caller]
fn assert_unread(source: &str, library: &str, names: &[&str]) {
    let diagnostics = check_with_every_rule("main.bas", source, library);
    let messages = diagnostics.iter().map(|diagnostic| &diagnostic.message);
    let unread: Vec<_> =
        messages.filter_map(|text| text.strip_suffix(" is assigned, but never read")).collect();
    assert_eq!(unread, names, "in {source:?}");
}

#[test]
fn a_misspelt_assignment_is_reported_once_with_the_intended_name() {
    let diagnostics = check_with_every_rule("main.bas", "scroe = 1\nscroe = 2\nPrint score", "");
    assert_eq!(summarize(&diagnostics), "W1 SCROE is assigned, but never read");
    assert_eq!(diagnostics[0].suggestion.as_deref(), Some("SCORE"));
}

#[test]
fn a_local_and_a_global_are_read_separately() {
    assert_unread("n = 1 : Print n\nSub s\nLocal n\nn = 2\nEnd Sub", "", &["N"]);
    assert_unread("n = 1\nSub s n\nPrint n\nEnd Sub", "", &["N"]);
    assert_unread("Dim a(3) : a(1) = 2 : Inc a(1)", "", &["A"]);
    assert_unread("Sub s\nn = 1\nEnd Sub\nPrint n", "", &[]);
}

#[test]
fn indirect_reads_and_deliberate_assignments_are_not_reported() {
    for source in [
        "k$ = Inkey$",
        "ignored = f()\nFunction f()\nf = 1\nEnd Function",
        "Sub s result\nresult = 1\nEnd Sub",
        "i = 0 : For i = 1 To 9 : Next",
        "Input pause$ : Read skipped",
        "n = 1 : Var Save n",
        "n = 1\nData n + 1",
        "n = 1 : Print Eval(\"n\")",
        "x = 1 : Input formula$ : Print Eval(formula$)",
        "level$ = \"A\" : Restore level$",
        "n = 1 : Print n +",
        "On Error Skip\nn = 1 / 0",
        "Type t\nx As Float\nEnd Type\nDim p As t, q As t\np.x = 1 : q = p : Print q.x",
    ] {
        assert_unread(source, "", &[]);
    }
}

#[test]
fn the_globals_of_an_include_may_be_for_other_programs() {
    assert_unread("#Include \"a\"\nverbose = 1", "Dim verbose\nversion = 2", &[]);
    assert_unread("#Include \"a\"\nPrint lives", "livse = 3", &["LIVSE"]);
}

#[test]
fn a_certain_type_mismatch_is_an_error() {
    for source in [
        "s$ = 5",
        "Dim s As String : s = Len(s) + 1",
        "Dim t$(1) = (\"a\", 2)",
        "Const c$ = Abs(1)",
        "Cat s$, 1",
        "Print \"a\" + 1",
        "If s$ = 0 Then End",
        "Print Len(5)",
        "s 1\nSub s t$\nEnd Sub",
    ] {
        assert_diagnostics(&[(source, "E1 Expected a string")]);
    }
    for source in [
        "n = \"5\"",
        "n% = Chr$(1) + s$",
        "If s$ Then End",
        "For i = 1 To s$ : Next",
        "n = s$ * 2",
        "Pause \"1\"",
        "n = f$()\nFunction f$()\nEnd Function",
    ] {
        assert_diagnostics(&[(source, "E1 Expected a number")]);
    }
    assert_hints(&[("s$ = 5", "this is a number, and s$ takes a string")]);
}

#[test]
fn a_type_that_is_decided_at_run_time_is_not_reported() {
    for source in [
        "s$ = Choice(a, \"x\", 1) : s$ = Eval(t$) : s$ = MM.Info(Current)",
        "Const c = \"a\" : s$ = c",
        "n = 1 : Option Default String : s = \"a\"",
        "n = (s$ = \"a\") + Val(s$)",
        "Sub a\nLocal String v\nv = \"a\"\nEnd Sub\nSub b\nLocal v\nv = 1\nEnd Sub",
        "On Error Skip\ns$ = 5",
    ] {
        assert_diagnostics(&[(source, "")]);
    }
    assert_eq!(summarize(&check_with_every_rule("a.inc", "title = \"a\"", "")), "");
}
