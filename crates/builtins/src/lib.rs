//! Every command and function of MMBasic, and the algorithms that only they use.
//!
//! Each builtin is declared once, with the macro of [`mmbasic_interp::builtin`]. The parser, the
//! argument checks, HELP, the manual, the checker and the profiler all read that declaration.
//!
//! A module names its `SECTION` of the manual, calls `builtins!` once, and has its `register`
//! listed in [`table`] or in its parent's `register`. `maths`, `strings` and `time` show the style.

#[macro_use]
mod prelude;

mod algorithms;
mod bits;
mod call_table;
mod control;
mod conversions;
mod costs;
mod dates;
mod directories;
mod files;
mod graphics;
mod hardware;
mod info;
mod input;
mod longstring;
mod maths;
mod memory;
mod numeric;
mod option_queries;
mod options;
mod preferences;
mod saved_variables;
mod search;
mod sort;
mod sound;
mod sprites;
mod state;
mod statements;
mod strings;
mod structures;
mod text;
mod time;

use std::path::Path;
use std::sync::LazyLock;

use mmbasic_interp::builtin::{Builtin, BuiltinTable};
use mmbasic_syntax::{BuiltinId, KeywordTable, LoadError, Program};
use mmbasic_vfs::FileSystem;
pub use preferences::Preferences;
pub use statements::{StatementHelp, statements};

type Table = Vec<Builtin>;

/// The table to create an interpreter with.
pub fn table() -> &'static BuiltinTable {
    static TABLE: LazyLock<BuiltinTable> = LazyLock::new(|| {
        let mut table = Table::new();
        control::register(&mut table);
        hardware::register(&mut table);
        input::register(&mut table);
        graphics::register(&mut table);
        maths::register(&mut table);
        options::register(&mut table);
        sprites::register(&mut table);
        sound::register(&mut table);
        strings::register(&mut table);
        structures::register(&mut table);
        text::register(&mut table);
        time::register(&mut table);
        bits::register(&mut table);
        conversions::register(&mut table);
        dates::register(&mut table);
        files::register(&mut table);
        directories::register(&mut table);
        info::register(&mut table);
        option_queries::register(&mut table);
        longstring::register(&mut table);
        memory::register(&mut table);
        numeric::register(&mut table);
        preferences::register(&mut table);
        saved_variables::register(&mut table);
        search::register(&mut table);
        sort::register(&mut table);
        BuiltinTable::new(
            table,
            control::enable_trace_recording,
            &call_table::CALL_TABLE,
            costs::find_cost,
        )
    });
    &TABLE
}

pub fn get(id: BuiltinId) -> &'static Builtin {
    table().get(id)
}

/// Every builtin. A `BuiltinId` is an index into this slice.
pub fn all() -> &'static [Builtin] {
    table().builtins()
}

pub fn keyword_table() -> &'static KeywordTable {
    table().keyword_table()
}

/// Reads the program at `path` and its includes.
#[allow(clippy::result_large_err, reason = "it happens once in a run")]
pub fn load(file_system: &dyn FileSystem, path: &Path) -> Result<Program, LoadError> {
    Program::load(file_system, path, keyword_table())
}
