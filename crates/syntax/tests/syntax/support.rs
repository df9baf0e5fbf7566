//! A small builtin table, and loading programs from strings.

use std::path::Path;
use std::sync::LazyLock;

use mmbasic_syntax::Availability::{Extension, Firmware5, Firmware6};
use mmbasic_syntax::Form::{Assignment, Command, Function};
use mmbasic_syntax::{Availability, Form, KeywordTable, LoadError, Program, Signature};
use mmbasic_vfs::MemoryFileSystem;

use crate::render;

const TABLE: &[(Form, Availability, &[&str])] = &[
    (Command, Firmware5, &["CLS [colour]"]),
    (Command, Firmware5, &["COLOUR fore [, back]"]),
    (Command, Firmware5, &["BOX x, y, w, h"]),
    (Command, Firmware5, &["LINE x1, y1, x2, y2"]),
    (Command, Firmware6, &["LINE PLOT y()"]),
    (Command, Firmware5, &["LINE(x1, y1)-(x2, y2)"]),
    (Command, Firmware5, &["CIRCLE x, y, r"]),
    (Command, Firmware5, &["CIRCLE (x, y), r"]),
    (Command, Firmware5, &["PAGE COPY from TO to [, when]"]),
    (Command, Firmware5, &["BLIT x1, y1, x2, y2, w, h"]),
    (Command, Firmware5, &["SPRITE MOVE"]),
    (Command, Firmware5, &["SPRITE CLOSE ALL"]),
    (Command, Firmware5, &["OPEN name$ FOR mode AS #n"]),
    (Command, Firmware5, &["LONGSTRING PRINT [#n,] text%() [;]"]),
    (Command, Firmware5, &["ON ERROR SKIP [n]"]),
    (Command, Firmware5, &["READ SAVE"]),
    (Command, Firmware5, &["OPTION ANGLE DEGREES | RADIANS"]),
    (Command, Firmware5, &["MAP SET"]),
    (Command, Firmware5, &["UPDATE FIRMWARE"]),
    (Command, Firmware6, &["SYNC [period]"]),
    (Command, Extension, &["RANDOMIZE [seed]"]),
    (Assignment, Firmware5, &["TIMER = n"]),
    (Assignment, Firmware5, &["MID$(s$, p [, n]) = t$"]),
    (Assignment, Firmware5, &["MAP(n) = colour"]),
    (Assignment, Firmware6, &["BIT(v%, n) = b"]),
    (Assignment, Firmware6, &["FLAGS = n"]),
    (Function, Firmware5, &["PI"]),
    (Function, Firmware5, &["RND", "RND(x)"]),
    (Function, Firmware5, &["LEN(text$)"]),
    (Function, Firmware5, &["@(x, y)"]),
    (Function, Firmware5, &["PEEK(BYTE address)"]),
    (Function, Firmware5, &["SPRITE(W, n)"]),
    (Function, Firmware5, &["SPRITE(C)", "SPRITE(C, n)"]),
    (Function, Firmware5, &["MM.INFO(PAGE ADDRESS n)"]),
    (Function, Firmware6, &["BIT(v%, n)"]),
    (Function, Firmware6, &["TRIM$(text$)"]),
];

pub static KEYWORD_TABLE: LazyLock<KeywordTable> = LazyLock::new(|| {
    KeywordTable::new(TABLE.iter().map(|&(form, availability, syntax)| Signature {
        form,
        availability,
        syntax,
    }))
});

/// Loads `dir/main.bas`, with `includes` as the only other files.
pub fn load_with(main: &[u8], includes: &[(&str, &str)]) -> Result<Program, LoadError> {
    let includes = MemoryFileSystem::with_files(includes.iter().copied()).unwrap();
    Program::load_source(&includes, Path::new("dir/main.bas"), main, &KEYWORD_TABLE)
}

pub fn load(source: &str) -> Program {
    load_with(source.as_bytes(), &[]).unwrap()
}

/// Returns the line number and message of the error from loading `source`.
pub fn get_load_error(source: &str) -> (u32, String) {
    let error = load_with(source.as_bytes(), &[]).unwrap_err();
    (error.location.map_or(0, |location| location.line), error.message)
}

/// Checks the rendered statements of each source, separated by ` | `.
#[track_caller]
pub fn assert_renders(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(render::render_program(&load(source)), *expected, "in {source:?}");
    }
}
