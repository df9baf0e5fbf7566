//! Definitions, references, renaming, outlines, folding and semantic tokens.

use super::*;
use crate::analysis::{SymbolKind, TokenType};

/// Renames the symbol at the cursor of `source` to `new_name`, and returns the new source.
fn rename_to(source: &str, new_name: &str) -> Result<String, String> {
    let (mut workspace, position) = open_with(MAIN, source, &[]);
    let edits = workspace.rename(Path::new(MAIN), position, new_name)?;
    Ok(apply_edits(&source.replace('|', ""), &edits[Path::new(MAIN)]))
}

/// Each source has `old` where the symbol at its cursor occurs, and `OLD` where that is another thing.
#[test]
fn renaming_changes_exactly_the_occurrences_of_one_symbol() {
    for source in [
        "Dim o|ld%(3) : old%(1) = old%(2) ' OLD\n? \"OLD\" : Erase old%",
        "o|ld = 1\nSub a\n? old : Local OLD : ? OLD\nEnd Sub\nSub b OLD\n? OLD\nEnd Sub",
        "OLD = 1\nSub a\nStatic old\nFor o|ld = 1 To 2 : Next old\nEnd Sub",
        "? old$(1), Call(\"old$\", 1)\nFunction o|ld$(n)\nold$ = \"OLD\"\nEnd Function",
        "SetTick 9, old : On Key old : Call \"old\" : old\nSub ol|d\nEnd Sub",
        "OLD = 1 : GoSub o|ld : Restore old : SetTick 9, old\nold: Return",
        "Const o|ld = 1 : Read n\nData old + 1",
        "o|ld = 1 : Var Save old : ? old + (2",
        "Type old\nOLD As Float\nEnd Type\nDim o|ld a, b\nSub s p As old\nEnd Sub",
        "Type t\nold As Float\nEnd Type\nDim p As t, q(1) As t\np.o|ld = q(OLD).old",
        "Type t\nx As Float\nEnd Type\nDim o|ld As t\nold.x = 1",
        "#Define \"SAY\", \"Print\"\n  o|ld = 1\n  say   old,   old",
    ] {
        let expected = source.replace('|', "").replace("old", "fresh");
        assert_eq!(rename_to(source, "fresh"), Ok(expected));
    }
    assert_eq!(rename_to("r|ed = RGB(red) : ? red", "c").unwrap(), "c = RGB(red) : ? c");
    assert_eq!(
        rename_to("|b = 1 : Page Copy b To 0, B", "c").unwrap(),
        "c = 1 : Page Copy c To 0, B"
    );
}

#[test]
fn a_rename_that_could_change_the_program_is_refused() {
    for (source, new_name, expected) in [
        ("|a = b", "B", "B already has a meaning in main.bas"),
        ("|a = 1\nSub s b\n? a\nEnd Sub", "b", "b already has a meaning"),
        ("Dim |a\nSub s\nEnd Sub", "s", "s already has a meaning"),
        ("Sub |a\nEnd Sub\nSub s\nEnd Sub", "s", "s already has a meaning"),
        ("Dim |a(1) : ? a(0)", "sin", "sin already has a meaning"),
        ("#Define \"B\", \"2\"\n? |a", "b", "b already has a meaning"),
        ("|a = 1", "print", "print is a keyword"),
        ("|a = 1", "b c", "A name has letters"),
        ("|a% = 1", "b$", "Renaming cannot change the type suffix"),
        ("|a = 1 : ? Eval(\"a + 1\")", "b", "Only a run can show whether the text in line 1"),
        ("n$ = \"s\" : Call n$\nSub |s\nEnd Sub", "b", "Only a run can show"),
        ("|north = 1 : Read d$\nData north", "b", "Only a run can show"),
        ("#Define \"X\", \"a\"\n|a = x + 1", "b", "A #DEFINE puts a in line 2"),
        ("|a = 1\nSub", "b", "Correct line 2 of main.bas first"),
        ("Pr|int", "b", "There is no name here"),
    ] {
        let message = rename_to(source, new_name).unwrap_err();
        assert!(message.starts_with(expected), "{source:?} gave {message:?}");
    }
}

#[test]
fn references_reach_every_program_that_shares_an_include() {
    let saved = [
        ("/a.inc", "Sub draw\nEnd Sub"),
        ("/b.inc", "draw"),
        ("/other.bas", "#Include \"a\"\n#Include \"b\"\n  draw"),
        ("/unrelated.bas", "Sub draw\nEnd Sub"),
    ];
    let (mut workspace, position) = open_with(MAIN, "#Include \"A.INC\"\ndr|aw", &saved);
    let references = workspace.find_references(Path::new(MAIN), position, true);
    let show = |item: &crate::analysis::Location| {
        format!("{} {}", item.path.display(), format_range(item.range))
    };
    let expected = ["/a.inc 0:4-8", "/b.inc 0:0-4", "/main.bas 1:0-4", "/other.bas 2:2-6"];
    assert_eq!(references.iter().map(show).collect::<Vec<_>>(), expected);
    assert_eq!(workspace.rename(Path::new(MAIN), position, "paint").unwrap().len(), 4);

    let document = workspace.get_document(Path::new(MAIN)).unwrap();
    assert_eq!(show(&document.find_definitions(position)[0]), "/a.inc 0:4-8");
    assert_eq!(show(&document.find_definitions(Position::default())[0]), "/a.inc 0:0-0");
}

#[test]
fn an_undeclared_variable_is_defined_by_its_first_assignment() {
    for (source, expected) in
        [("? |n\nn = 1\nn = 2", "1:0-1"), ("On n GoTo 5, |20\n20 Cls", "1:0-0")]
    {
        let (document, position) = open(source);
        assert_eq!(format_range(document.find_definitions(position)[0].range), expected);
    }
}

#[test]
fn the_outline_and_the_folds_follow_the_blocks() {
    let source = "' a\n' b\nConst Size = 1\nSub Draw n%\nIf n% Then\nLocal i\nElse\nCls\nEndIf\nEnd Sub\nlast:";
    let (document, _) = open(source);
    let outline = document.create_outline();
    let items: Vec<_> =
        outline.iter().map(|item| (&*item.name, item.kind, item.range.end.line)).collect();
    assert_eq!(
        items,
        [
            ("Size", SymbolKind::Constant, 2),
            ("Draw", SymbolKind::Sub, 9),
            ("last", SymbolKind::Label, 10)
        ]
    );
    assert_eq!(outline[1].children.iter().map(|item| &item.name).collect::<Vec<_>>(), ["n%", "i"]);
    let folds = document.find_folding_ranges();
    let folds: Vec<_> =
        folds.iter().map(|fold| (fold.first_line, fold.last_line, fold.is_comment)).collect();
    assert_eq!(folds, [(3, 8, false), (4, 5, false), (6, 7, false), (0, 1, true)]);
}

#[test]
fn semantic_tokens_resolve_names_and_mark_inactive_lines() {
    let (document, _) =
        open("Const k$ = \"\u{e9}\" + Chr$(n)\n#Comment Start\nCls 1\n#Comment End");
    let tokens = document.classify_tokens();
    let tokens: Vec<_> = tokens
        .iter()
        .map(|token| (token.start.character, token.length, token.token_type))
        .collect();
    let expected = [
        (0, 5, TokenType::Keyword),
        (6, 2, TokenType::Symbol { kind: SymbolKind::Constant, is_declaration: true }),
        (11, 3, TokenType::String),
        (17, 4, TokenType::BuiltinFunction),
        (22, 1, TokenType::Symbol { kind: SymbolKind::Variable, is_declaration: false }),
        (0, 14, TokenType::Directive),
        (0, 5, TokenType::Comment),
        (0, 12, TokenType::Directive),
    ];
    assert_eq!(tokens, expected);
}

#[test]
fn a_closed_file_with_ambiguous_line_ends_is_not_edited() {
    let saved = [("/a.inc", "Cls\r\r\nn = 1")];
    let (mut workspace, position) = open_with(MAIN, "#Include \"a\"\n? |n", &saved);
    let message = workspace.rename(Path::new(MAIN), position, "m").unwrap_err();
    assert_eq!(message, "Open /a.inc first: its lines end in CR CR LF");
}
