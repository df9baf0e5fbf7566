//! Builtins from the table, and the names that win over them.

use mmbasic_syntax::Class;

use crate::support::{assert_renders, load};

#[test]
fn the_longest_keyword_wins() {
    assert_renders(&[
        ("Page Copy 1 To 0, B", "<PAGE COPY: 1, 0, B>"),
        ("Line Plot a()", "<LINE PLOT: A()>"),
        ("x = Mm.Info$ (Page Address 1)", "X = <MM.INFO(PAGE ADDRESS: 1>"),
        ("x = Sprite(W, 1) + Peek(Byte(a))", "X = (<SPRITE(W: 1> Add <PEEK(BYTE: [A]>)"),
        ("x = Rnd * Rnd(1) * Pi", "X = ((<RND: > Multiply <RND: 1>) Multiply <PI: >)"),
        ("x = Sprite(C) + Sprite(C, 1)", "X = (<SPRITE(C: > Add <SPRITE(C: 1>)"),
        ("Option Angle Degrees", "<OPTION ANGLE: DEGREES>"),
        ("On Error Skip 2 : Read Save", "<ON ERROR SKIP: 2> | <READ SAVE: >"),
        ("Color 1 : Blit Move : Sprite 1, 2", "<COLOUR: 1> | <SPRITE MOVE: > | <BLIT: 1, 2>"),
        ("Page Turn 1 : x = Peek(Nibble 1)", "!Syntax! | X = !Syntax!"),
    ]);
}

#[test]
fn a_sub_keyword_may_be_a_variable() {
    assert_renders(&[
        ("Blit move*8, 1", "<BLIT: (MOVE Multiply 8), 1>"),
        ("Line plot, 1", "<LINE: PLOT, 1>"),
    ]);
}

#[test]
fn arguments_of_commands() {
    assert_renders(&[
        ("Box 0, 0,,, c,", "<BOX: 0, 0, _, _, C, _>"),
        ("Box 1 2, two  words", "<BOX: `1 2`, `TWO WORDS`>"),
        ("Open f$ For Input As #1", "<OPEN: F$, INPUT, #1>"),
        ("LongString Print #1, a%();", "<LONGSTRING PRINT: #1, A%(), `;`>"),
        ("Sprite Close All()", "<SPRITE CLOSE ALL: >"),
    ]);
}

#[test]
fn an_assigned_value_comes_first() {
    assert_renders(&[
        ("Timer = 0", "<TIMER: 0>"),
        ("Mid$(s$, 2) = t$", "<MID$(: T$, S$, 2>"),
        ("Map(1) = 2 : Map Set", "<MAP(: 2, 1> | <MAP SET: >"),
    ]);
}

#[test]
fn legacy_drawing_needs_two_items_in_the_bracket() {
    assert_renders(&[
        ("Line (1, 2)-(3, 4), c, BF", "<LINE(: 1, 2, 3, 4, C, BF>"),
        ("Line -(3, 4)", "<LINE(: _, _, 3, 4>"),
        ("Circle (1, f(2, 3)), r", "<CIRCLE (: 1, F(2, 3), R>"),
        ("Circle (f(2, 3)), 1, r", "<CIRCLE: [F(2, 3)], 1, R>"),
    ]);
}

#[test]
fn a_command_word_is_a_name_away_from_the_start() {
    assert_renders(&[
        ("Let box = 1 : Inc line", "BOX = 1 | Inc LINE"),
        ("box = 1 : color(1) = 2", "BOX = 1 | COLOR(1) = 2"),
        ("Inkey$ = \"\" : pi = 3", "INKEY$ = \"\" | PI = 3"),
    ]);
}

#[test]
fn newer_keywords_stay_free() {
    assert_renders(&[
        ("Type = 3 : Sync = 1 : Sync 5", "TYPE = 3 | SYNC = 1 | <SYNC: 5>"),
        ("Bit(a, 1) = Bit(b, 2)", "<BIT(: <BIT(: B, 2>, A, 1>"),
        ("bit(1) = bit(2) : Local bit(7)", "BIT(1) = BIT(2) | Local BIT(7)"),
        ("Dim bit : x = Bit(a, bit)", "Dim BIT | X = <BIT(: A, BIT>"),
        ("x$ = trim$(a$) : Function trim$(s$)", "X$ = TRIM$(A$) | Function TRIM$(S$)"),
        ("Randomize 1 : Sub randomize n", "call RANDOMIZE(1) | Sub RANDOMIZE(N)"),
        ("Wend : Type t : Sub wend", "call WEND() | call TYPE(T) | Sub WEND()"),
        ("Flags = 1", "<FLAGS: 1>"),
        ("flags = 1 : Print flags", "FLAGS = 1 | Print FLAGS"),
        ("update: update 1 : Sub update n", "call UPDATE(1) | Sub UPDATE(N)"),
        ("sync: End", "End"),
        ("bit: End", "End"),
        ("color: End", "End"),
    ]);
}

#[test]
fn a_line_is_classified_for_highlighting() {
    let line = b"If box > Len(a$) Then Page Copy 1 ' go";
    let classes: Vec<Class> = load("").classify(line).into_iter().map(|(_, class)| class).collect();
    use Class::*;
    let expected = [
        Keyword,
        Name,
        Operator,
        Function,
        Punctuation,
        Name,
        Punctuation,
        Keyword,
        Keyword,
        Keyword,
        Number,
        Comment,
    ];
    assert_eq!(classes, expected);
}
