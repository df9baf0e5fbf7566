//! Inlay hints, compared with the profile of a real run.

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::SdCard;
use mmbasic_interp::{Interpreter, RunOutcome, Settings};

use super::*;
use crate::analysis::inlay_hints::NullHost;

/// Each line runs once, has one statement, and only line 3 does work that depends on its data.
/// Undeclared variables and STATIC are left out, because their first execution differs from the rest.
const PROGRAM: &str = "\
Option Default Integer
Const size = 4, half = size / 2
Dim grid(size, 2)
Dim n = 2, x!
x! = Abs(x! - n) * half
grid(n, 1) = n ^ size
For n = 1 To 1
Next n
Do While n < 3
Inc n
Loop
If n Then
scale n
Else
EndIf
End
Sub scale amount
Local factor! = 1.5, other
Const limit = 2.5
amount = twice(amount) * factor! + limit
End Sub
Function twice(value As Float)
twice = value * 2
End Function";

#[test]
fn a_hint_is_the_time_that_a_run_charges() {
    let file_system = MemoryFileSystem::with_files([(MAIN, PROGRAM)]).unwrap();
    let program = mmbasic_builtins::load(&file_system, Path::new(MAIN)).unwrap();
    let settings = Settings { profile: true, ..Settings::default() };
    let card = SdCard::new(Rc::new(file_system));
    let mut interpreter =
        Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(NullHost));
    interpreter.start(program, b"");
    assert!(matches!(interpreter.run(), RunOutcome::Finished));
    let lines = interpreter.take_profile().unwrap().lines;
    let mut expected: Vec<_> =
        lines.iter().map(|line| (line.id.number, line.timings.busy)).collect();
    expected.sort();
    assert_eq!(expected.len(), 21);
    let (_, allocation_time) = expected.remove(2);

    let mut hints = open_with(MAIN, PROGRAM, &[]).0.estimate_times(Path::new(MAIN), ALL_LINES);
    let allocation_hint = hints.remove(2);
    assert!(allocation_hint.time < allocation_time && allocation_hint.label.contains('+'));
    let times = hints.iter().map(|hint| (hint.position.line + 1, hint.time));
    // The false branch jumps past ENDIF, so it does not run.
    assert_eq!(times.filter(|(number, _)| *number != 15).collect::<Vec<_>>(), expected);
}

fn estimate(source: &str, range: Range) -> Vec<(u32, Time, bool)> {
    let hints = open_with(MAIN, source, &[]).0.estimate_times(Path::new(MAIN), range);
    hints
        .iter()
        .map(|hint| (hint.position.character, hint.time, hint.label.contains('+')))
        .collect()
}

#[test]
fn undeclared_variables_and_statics_cost_what_declared_ones_do() {
    let second_line = Range { start: Position { line: 1, character: 0 }, ..ALL_LINES };
    assert_eq!(
        estimate("\nn% = x * 2", second_line),
        estimate("Dim n%, x\nn% = x * 2", second_line)
    );
    let [with_static, with_local] = ["Static", "Local "].map(|keyword| {
        estimate(&format!("Sub s\n{keyword} n%\nn% = n% + 0.5\nEnd Sub"), ALL_LINES)[1]
    });
    assert_eq!(with_static, with_local);
}

#[test]
fn each_valid_statement_has_a_hint_and_none_is_executed() {
    let hints =
        estimate("a = 1 : Pause 1e9 : Kill \"main.bas\" ' c\nDo : Loop\nb = (\nOops", ALL_LINES);
    let summary: Vec<_> =
        hints.iter().map(|&(character, _, is_partial)| (character, is_partial)).collect();
    assert_eq!(summary[..5], [(5, false), (17, true), (35, true), (2, false), (9, false)]);
    assert_eq!(hints.len(), 5);
}
