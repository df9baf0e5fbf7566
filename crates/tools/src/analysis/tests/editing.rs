//! Diagnostics, quick fixes, completion, signatures, hovers and formatting.

use super::*;

/// Returns `path line:start-end message` for each diagnostic of `workspace`.
fn list_diagnostics(workspace: &mut Workspace) -> Vec<String> {
    let by_path = workspace.collect_diagnostics();
    let all = by_path.iter().flat_map(|(path, items)| items.iter().map(move |item| (path, item)));
    all.map(|(path, item)| {
        format!("{} {} {}", path.display(), format_range(item.range), item.message)
    })
    .collect()
}

#[test]
fn an_include_is_checked_within_its_main_program() {
    let main = "Option Explicit\nDim lives\n#Include \"lib/a\"";
    let saved = [("/other.bas", "' lib/a"), (MAIN, main), ("/lib/a.inc", "")];
    let (mut workspace, _) = open_with("/lib/a.inc", "Print lives, level", &saved);
    assert_eq!(list_diagnostics(&mut workspace), ["/lib/a.inc 0:13-18 LEVEL is not declared"]);
    workspace.set_text(Path::new(MAIN), &main.replace("lives", "level"));
    assert_eq!(list_diagnostics(&mut workspace), ["/lib/a.inc 0:6-11 LIVES is not declared"]);
    workspace.set_text(Path::new(MAIN), "");
    assert_eq!(list_diagnostics(&mut workspace), [""; 0]);
}

#[test]
fn ranges_are_in_the_saved_text_and_count_utf_16_units() {
    let source = "#Define \"SAY\", \"Print  \"\n   say  1 :   Oops\nRestore \"\u{1f600}\" : Oops2";
    let diagnostics = list_diagnostics(&mut open_with(MAIN, source, &[]).0);
    assert_eq!(diagnostics[0], "/main.bas 1:14-18 Unknown command OOPS");
    assert_eq!(diagnostics.last().unwrap(), "/main.bas 2:15-20 Unknown command OOPS2");
}

#[test]
fn a_load_error_disables_no_other_line() {
    let (mut workspace, position) = open_with(MAIN, "Sub\nSub draw\nEnd Sub\ndr|aw", &[]);
    assert_eq!(list_diagnostics(&mut workspace), ["/main.bas 0:0-3 Invalid identifier"]);
    let document = workspace.get_document(Path::new(MAIN)).unwrap();
    assert_eq!(format_range(document.find_definitions(position)[0].range), "1:4-8");
}

#[test]
fn a_quick_fix_keeps_the_spelling_of_names_and_the_case_of_keywords() {
    for (source, expected) in [
        ("Prnt 1", "Print 1"),
        ("? lefy$(a$, 1)", "? left$(a$, 1)"),
        ("? Mm.Info(Vresion)", "? Mm.Info(Version)"),
        ("PLAY TNOE 1, 2", "PLAY TONE 1, 2"),
        ("#Inlcude \"a\"", "#Include \"a\""),
        ("? hiScore% : hiscroe% = 1", "? hiScore% : hiScore% = 1"),
        ("GoTo gameovr\nGameOver:", "GoTo GameOver\nGameOver:"),
        ("drawshp\nSub DrawShip\nEnd Sub", "DrawShip\nSub DrawShip\nEnd Sub"),
    ] {
        let (diagnostic, new_text) = open(source).0.find_quick_fixes(ALL_LINES).remove(0);
        assert_eq!(
            apply_edits(source, &[TextEdit { range: diagnostic.range, new_text }]),
            expected
        );
    }
}

#[test]
fn completions_fit_the_context() {
    let program = "Type point\nx As Float\nEnd Type\nDim ships(3) As point, hiScore%\nstart:\nSub Draw size\n";
    for (line, included, excluded) in [
        ("p|", "Print Page Draw size hiScore%", "Left$ start p"),
        ("If a Then x = 1 + |", "Left$ Mm.Info hiScore% Then", "Print start"),
        ("Page |", "Copy Write", "hiScore% Print"),
        ("Blit |", "Read hiScore%", "Print"),
        ("Exit |", "Sub For", "hiScore%"),
        ("? Mm.Info$(Page |", "Address", "Version"),
        ("GoTo |", "start", "Draw"),
        ("Local p As |", "Integer point", "size"),
        ("? ships(size + 1).|", "x", "size"),
        ("#|", "#Include", "Print"),
        ("End Sub\n? |", "hiScore%", "size"),
    ] {
        let (document, position) = open(&format!("{program}{line}"));
        let (_, completions) = document.complete(position);
        let has = |word| completions.iter().any(|item| item.text == word);
        assert_eq!(included.split(' ').find(|word| !has(*word)), None, "missing in {line:?}");
        assert_eq!(excluded.split(' ').find(|word| has(*word)), None, "offered in {line:?}");
    }
    for line in ["? \"a |", "' a |", "Rem |", "? 1.|"] {
        let (document, position) = open(line);
        assert_eq!(document.complete(position).1, [], "in {line:?}");
    }
}

#[test]
fn an_include_name_is_completed_from_the_disk() {
    let saved = [("/lib/ships.inc", ""), ("/lib/ships.png", "")];
    let (mut workspace, position) = open_with(MAIN, "#Include \"LIB/sh|", &saved);
    let (range, completions) = workspace.get_document(Path::new(MAIN)).unwrap().complete(position);
    assert_eq!(format_range(range), "0:14-16");
    assert_eq!(completions.iter().map(|item| &item.text).collect::<Vec<_>>(), ["ships.inc"]);
}

#[test]
fn the_signature_is_that_of_the_innermost_call() {
    let routines = "\nSub move ship%, speed\nEnd Sub\nFunction f(a, b$)\nEnd Function";
    for (line, expected) in [
        ("Box 1, Min(2, 3), |", Some("width")),
        ("Box 1, 2, Len(Left$(a$, |", Some("count")),
        ("If a Then Page Copy 1 To |", Some("to")),
        ("? Sprite(D, 1, |", Some("to")),
        ("move table(1, |", Some("ship%")),
        ("move(1, |", Some("speed")),
        ("x = f(\"a, b, c\", |", Some("b$")),
        ("Box|", None),
        ("Cls : x = |", None),
        ("Box 1 ' |", None),
    ] {
        let (document, position) = open(&format!("{line}{routines}"));
        let parameter = document.find_signature(position).map(|help| {
            let signature = &help.signatures[help.active_signature];
            let [start, end] = signature.parameters[signature.active_parameter];
            signature.label[start as usize..end as usize].to_owned()
        });
        assert_eq!(parameter.as_deref(), expected, "in {line:?}");
    }
}

#[test]
fn a_hover_shows_the_manual_or_the_definition() {
    for (source, expected) in [
        ("Page Co|py 1 To 0", Some("PAGE COPY from TO to")),
        ("Box 1, Mm.Info(Font|Width)", Some("MM.INFO(FONTWIDTH)")),
        ("For i = 1 To 9 St|ep 2", Some("FOR counter")),
        ("E|nd If", Some("ENDIF")),
        ("Color| 1", None),
        ("Co|lor 1", Some("COLOUR")),
        ("#In|clude \"a\"", Some("#INCLUDE")),
        ("' Draws it.\nSub draw n\nEnd Sub\ndr|aw", Some("' Draws it.\nSub draw n\n```\n\nSUB")),
        (
            "n$ = \"```\" : ? n$|",
            Some("````mmbasic\nn$ = \"```\" : ? n$\n````\n\nUndeclared global"),
        ),
        ("Print \"Pri|nt\"", None),
    ] {
        let (document, position) = open(source);
        let text = document.describe(position).map(|(_, text)| text);
        assert_eq!(text.is_some(), expected.is_some(), "{source:?} gave {text:?}");
        assert!(
            text.iter().all(|text| text.contains(expected.unwrap())),
            "{source:?} gave {text:?}"
        );
    }
}

#[track_caller]
fn assert_formats(source: &str, expected: &str) {
    assert_eq!(apply_edits(source, &open(source).0.format("  ")), expected);
}

#[test]
fn blocks_are_indented() {
    let expected = "\
Sub draw n
  ' Comment
  Select Case n
    Case 1
      If n Then Cls
    Case Else
      For i = 1 To 2 : For j = 1 To 2
          Cls
      Next : Next
  End Select
again:
  If n Then
    Do
      Cls : Loop
  ElseIf i Then
  Else
10 Cls
  EndIf

End Sub
DefineFont #8
  00000001 0000000A
End DefineFont";
    let lines: Vec<_> = expected.lines().map(|line| format!("\t {}", line.trim())).collect();
    assert_formats(&lines.join("\n"), expected);
    assert_formats(expected, expected);
}

#[test]
fn only_white_space_that_the_loader_discards_is_changed() {
    assert_formats(" Box 1,2,,a+1,  \"a,b\"  \t", "Box 1, 2, , a+1,  \"a,b\"");
    assert_formats(" Data a,b  ' c,d  ", "Data a,b  ' c,d  ");
    assert_formats("\u{feff}Cls 1,2", "Cls 1, 2");
    assert_formats(" Print \"open  ", "Print \"open  ");
    assert_formats("#Define \"a, b\", \"c\"\n ? a,b", "#Define \"a, b\", \"c\"\n? a,b");
    let longest_line = format!("Do\n'{}\nLoop", "-".repeat(254));
    for unchanged in
        [" ? \"a\tb\"", "#Comment Start\n  a,b\n#Comment End", " Cls\nSub", &longest_line]
    {
        assert_formats(unchanged, unchanged);
    }
}

#[test]
fn an_edit_that_shadows_a_keyword_changes_the_lines_that_use_it() {
    let (mut workspace, _) = open_with(MAIN, "\nPrint Trim$(a$)", &[]);
    assert_eq!(list_diagnostics(&mut workspace), ["/main.bas 1:6-15 TRIM$ needs firmware 6.00"]);
    workspace.set_text(Path::new(MAIN), "Function trim$(s$) : End Function\nPrint Trim$(a$)");
    assert_eq!(list_diagnostics(&mut workspace), [""; 0]);
}
