//! Programs that would take all the host's memory or time, or reach outside the card.

use crate::TestDirectory;

#[test]
fn a_chained_program_cannot_include_a_file_outside_the_card() {
    let directory = TestDirectory::with_files(&[
        ("secret.inc", "Print \"outside\""),
        ("card/near.inc", "Print \"inside\""),
        ("card/x.bas", "Run MM.CmdLine$"),
        ("card/far.bas", "#include \"../secret.inc\""),
        ("card/near.bas", "#include \"../card/near.inc\""),
    ]);
    directory.run("--sd card card/x.bas near").assert_status(0).assert_stdout_contains("inside");
    directory
        .run("--sd card card/x.bas far")
        .assert_status(1)
        .assert_stdout("")
        .assert_stderr_contains("--sd DIR");
}

#[test]
fn a_routine_has_at_most_2000_locals() {
    let locals: String = (0..=2000).map(|n| format!("Local v{n}\n")).collect();
    let directory = TestDirectory::with_program(&format!("Sub Many\n{locals}End Sub\nMany"));
    directory
        .run("x.bas")
        .assert_status(1)
        .assert_stderr_contains("line 2002: Not enough memory")
        .assert_stderr_contains("2000 locals");
}

/// The large locals of `Churn` cause a flush in each of its calls from `Down`.
#[test]
fn loops_calls_and_locals_survive_a_code_cache_flush() {
    let directory = TestDirectory::with_program(
        "Type Megabyte
           words(131071) As Integer
         End Type
         Function Churn%(n%)
           Local large As Megabyte
           If n% Then Churn% = n% + Churn%(n% - 1)
         End Function
         Function Add%(a%, b%)
           Add% = a% + b%
         End Function
         Function Down%(depth%)
           Local i%, kept% = depth%
           Static calls%
           Inc calls%
           For i% = 1 To 2
             If i% = 1 And depth% < 9 Then Down% = Down%(depth% + 1)
             If i% = 1 Then Inc total%, Add%(kept% + 1, Churn%(9)) + Add%(1, 2)
           Next
           Inc Down%, kept% + calls%
         End Function
         total% = 0
         Print Down%(1); total%",
    );
    // 9 * 10 / 2 + 9 * 9, and 9 * 10 / 2 + 9 * (1 + 45 + 3).
    directory.run("x.bas").assert_status(0).assert_stdout_contains(" 126 486");
}

#[test]
fn conditional_locals_hide_globals_in_every_combination() {
    let for_each_bit = |line: &dyn Fn(u32) -> String| (0..11).map(line).collect::<String>();
    let declarations =
        for_each_bit(&|bit| format!("If n% And {} Then Local v{bit}% = 1\n", 1 << bit));
    let uses = for_each_bit(&|bit| format!("Inc Copy%, v{bit}% << {bit}\n"));
    let directory = TestDirectory::with_program(&format!(
        "Function Copy%(n%)
           {declarations}
           Local pass%
           For pass% = 1 To 2
             {uses}
           Next
           Copy% = Copy% \\ 2 - v10% + Eval(\"v10%\")
         End Function
         For i% = 0 To 4095
           Inc match_count%, Copy%(i% + 0) = i% Mod 2048
         Next
         Print match_count%"
    ));
    directory.run("x.bas").assert_status(0).assert_stdout_contains(" 4096");
}

#[test]
fn a_long_array_of_shapes_can_be_stopped_part_way() {
    // The last fill is invalid, so a command that runs to its end fails.
    let source = "
        Dim x(20000), side(20000), fills(20000)
        Math Set 200, side() : fills(20000) = -5
        Box x(), x(), side(), side(), 1, 255, fills()";
    let directory = TestDirectory::with_program(source);
    directory.run("--headless --for 0.1 x.bas").assert_status(0);
    directory.run("--headless x.bas").assert_status(1);
}

#[test]
fn a_json_document_of_too_many_values_is_refused() {
    let source = r#"
        Dim text%(200000)
        LongString Append text%(), "["
        For i = 1 To 250000 : LongString Append text%(), "0,0," : Next
        LongString Append text%(), "0]"
        Print Json$(text%(), "[0]")"#;
    TestDirectory::with_program(source)
        .run("x.bas")
        .assert_status(1)
        .assert_stderr_contains("500000 commas");
}
