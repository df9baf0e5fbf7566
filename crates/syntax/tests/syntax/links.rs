//! Where execution goes, and what the forward scans find.

use mmbasic_syntax::Kind;

use crate::support::load;

/// Each statement's `next`, followed for a single-line IF by `/otherwise`.
fn render_links(source: &str) -> String {
    let program = load(source);
    let show = |index| match program.statement(index) {
        one if one.kind == Kind::LineIf => format!("{}/{}", one.next, one.otherwise),
        one => one.next.to_string(),
    };
    (0..program.len()).map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn single_line_ifs() {
    assert_eq!(render_links("If c Then s1 : s2\nz"), "1/3 2 3 4");
    assert_eq!(render_links("If c Then s1 Else s2 : s3\nz"), "1/2 3 3 4 5");
    assert_eq!(render_links("If c Then s1 : s2 Else s3\nz"), "1/3 2 3 4");
    assert_eq!(render_links("If a Then If b Then s1 Else s2 : s3\nz"), "1/5 2/3 4 4 5 6");
    assert_eq!(render_links("If a Then s1 Else If b Then s2 Else s3\nz"), "1/2 5 3/4 5 5 6");
    assert_eq!(render_links("If c Then Else s2\nz"), "2/1 2 3");
    assert_eq!(render_links("If c Then Rem nothing\nz"), "1/1 2");
}

#[test]
fn a_failed_single_line_if_resumes_after_its_first_colon() {
    assert_eq!(load("If c Then s1 Else s2 : s3").statement(0).after_error, 3);
}

#[test]
fn a_colon_or_comment_after_then_opens_a_block() {
    assert_eq!(load("If c Then : s").statement(0).kind, Kind::If);
    assert_eq!(load("If c Then ' note").statement(0).kind, Kind::If);
}

#[test]
fn branches_skip_nested_blocks() {
    let program = load("If a Then\nIf b Then\nElse\nEndIf\nElseIf c Then\nElse\nEndIf\nEndIf");
    assert_eq!([0, 4].map(|from| program.find_next_branch(from)), [Some(4), Some(5)]);
    assert_eq!([0, 2, 5].map(|from| program.find_end_if(from)), [Some(6), Some(3), Some(6)]);

    let program = load("Select Case a\nCase 1\nSelect Case b\nCase 2\nEnd Select\nCase Else");
    assert_eq!([0, 1].map(|from| program.find_next_case(from)), [Some(1), Some(5)]);
    assert_eq!([0, 3].map(|from| program.find_end_select(from)), [None, Some(4)]);
}

#[test]
fn scans_do_not_see_what_follows_then() {
    let program = load("Do\nIf a Then Loop\nIf b Then Do : Loop\nLoop");
    assert_eq!([0, 4].map(|from| program.find_matching_loop(from)), [Some(5), Some(5)]);
    let program = load("Sub s\nIf a Then End Sub\nIf a Then Data 1\nExit Sub\nEnd Sub\nData 2");
    assert_eq!((program.find_routine_end(0), program.find_next_data(0)), (Some(6), Some(7)));
}

#[test]
fn a_next_that_names_the_counter_ends_the_scan() {
    let program = load("For i = 1 To 2\nFor j = 1 To 2\nNext j, I");
    assert_eq!([0, 1].map(|from| program.find_matching_next(from)), [Some(2), Some(2)]);
    let program = load("For i = 1 To 2\nFor xi = 1 To 2\nNext xi\nNext");
    assert_eq!(program.find_matching_next(0), Some(3));
}

#[test]
fn the_first_label_or_line_number_wins() {
    let program = load("a\n10 top:\nb\n10 top: c\nlast:");
    assert_eq!(program.find_label("TOP"), Some(1));
    assert_eq!(program.find_line_number(10), Some(1));
    assert_eq!(program.find_label("LAST"), Some(program.len()));
}

#[test]
fn a_keyword_is_stored_as_one_byte() {
    // `X`, a space, `=`, LEN(, `AB$`, `)`; then IF, `X`, a space, THEN, CLS and the byte that ends them.
    let program = load("x = Len (ab$) : If x Then Cls");
    assert_eq!([0, 1].map(|index| program.statement(index).stored_len), [8, 6]);
    assert_eq!(program.stored_distance(0, 1), 9);
}
