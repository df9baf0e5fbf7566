//! Directives, and files as people save them.

use std::path::Path;
use std::rc::Rc;

use mmbasic_syntax::Program;
use mmbasic_vfs::{MemoryFileSystem, Overlay};

use crate::render;
use crate::support::{KEYWORD_TABLE, assert_renders, get_load_error, load_with};

fn load_and_render(bytes: &[u8]) -> String {
    render::render_program(&load_with(bytes, &[]).unwrap())
}

#[test]
fn every_way_of_saving_gives_the_same_program() {
    let utf16: Vec<u8> = "\u{feff}a\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [&[u8]; 8] = [
        b"a\n\nb",
        b"a\r\n\r\nb\r\n",
        b"a\r\rb\r",
        b"a\r\r\n\r\r\nb",
        b"\xef\xbb\xbfa\n\nb",
        &utf16,
        b"\ta ' caf\xe9\n\x1a\x1a\n\x1ab\x1a\0\0",
        b"a\n#!/usr/bin/env mmbasic\nb",
    ];
    for bytes in saved {
        let program = load_with(bytes, &[]).unwrap();
        assert_eq!(render::render_program(&program), "call A() | call B()");
        assert_eq!(program.position(1), (0, 3));
    }
}

#[test]
fn strings_keep_high_bytes_and_expand_tabs() {
    assert_eq!(load_and_render(b"?\"\xe9\xc3\xa9\""), r#"Print "\xe9\xc3\xa9""#);
    assert_eq!(load_and_render(b"?\"\ta\tb\""), r#"Print "  a b""#);
}

#[test]
fn high_bytes_in_code_are_dropped_as_on_a_cmm2() {
    assert_eq!(load_and_render(b"a%\xf9 = 1\n\xc2\xa8"), "A% = 1");
    assert_eq!(load_and_render("Data caf\u{e9}".as_bytes()), "Data caf\u{e9}");
}

#[test]
fn an_include_from_the_root_is_found_above_the_program() {
    let program = load_with(b"#Include \"A:/LIB.inc\"", &[("lib.inc", "End")]);
    assert_eq!(render::render_program(&program.unwrap()), "End");
}

#[test]
fn an_include_is_inserted_where_it_stands() {
    let includes = [("dir/lib/b.INC", "\nb")];
    let program = load_with(b"a\n#Include \"lib\\b\"\nc", &includes).unwrap();
    assert_eq!(render::render_program(&program), "call A() | call B() | call C()");
    let location = program.location(1, program.statement(1).span);
    assert_eq!((location.include_name.as_deref(), location.line), (Some("lib\\b"), 2));
}

#[test]
fn bad_includes_are_refused() {
    assert_eq!(get_load_error("\n#Include \"a.inc\""), (2, "Could not find the file".into()));
    assert_eq!(get_load_error("#Include \"a.bas\""), (1, "must be a .inc file".into()));
    let nested = load_with(b"#Include \"a.inc\"", &[("dir/a.inc", "#Include \"a.inc\"")]);
    assert_eq!(nested.unwrap_err().message, "Can't import from an import");
}

#[test]
fn files_are_found_in_any_case() {
    let files =
        [("MAIN.BAS", "#Include \"mes jeux \u{c9}/lib\""), ("Mes Jeux \u{e9}/Lib.inc", "End")];
    let file_system = MemoryFileSystem::with_files(files).unwrap();
    let load = |path: &str| Program::load(&file_system, Path::new(path), &KEYWORD_TABLE);
    assert_eq!(render::render_program(&load("main.bas").unwrap()), "End");
    assert!(load("other.bas").unwrap_err().unreadable);
}

#[test]
fn an_unsaved_buffer_in_an_overlay_replaces_the_saved_include() {
    let saved = MemoryFileSystem::with_files([("a.bas", "#Include \"b\""), ("b.inc", "saved")]);
    let buffers = MemoryFileSystem::with_files([("b.inc", "unsaved")]);
    let overlay = Overlay::new(Rc::new(saved.unwrap()), Rc::new(buffers.unwrap()));
    let program = Program::load(&overlay, Path::new("a.bas"), &KEYWORD_TABLE).unwrap();
    assert_eq!(render::render_program(&program), "call UNSAVED()");
}

#[test]
fn defines_replace_whole_words_outside_strings() {
    assert_renders(&[
        ("? n\n#Define \"n\", \"5\"\n? n \"n\" n$ an n.x", "Print N | Print 5, \"n\", N$, AN, N.X"),
        ("#Define \"b\", \"c\"\n#Define \"a\", \"b\"\na", "call C()"),
        ("#Define \"a\", \"b\"\n#Define \"b\", \"c\"\na", "call B()"),
        ("#Define \"LOG \", \"'\"\nlog   x : y\nz", "call Z()"),
        ("#Define \"[a b]\", \"1\"\n? [a  B]", "Print 1"),
    ]);
}

#[test]
fn defines_apply_latest_first_however_many_and_long() {
    let chain: String = (0..200).map(|n| format!("#Define \"n{}\", \"n{n}\"\n", n + 1)).collect();
    let sum = "a+".repeat(20);
    let long = format!("#Define \"{sum}b\", \"1\"\n#Define \"{sum}c\", \"2\"\n? {sum}c {sum}b");
    assert_renders(&[(&(chain + "? n200 n64 n201"), "Print N0, N0, N201"), (&long, "Print 2, 1")]);
}

#[test]
fn directives_drop_lines() {
    assert_renders(&[
        ("#Comment Start\na\n#Define \"b\", \"c\"\n#Comment End\nb\n#Other", "call C()"),
        ("MMDebug 1\n#MMDebug On\nMMDebug 2\n#MMDebug Off\nMMDebug 3", "Print 2"),
    ]);
}
