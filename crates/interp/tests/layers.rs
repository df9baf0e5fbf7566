//! The layers of the engine's modules.

#[path = "../../../tests/support/layers.rs"]
mod support;

use std::path::Path;

#[test]
fn modules_import_only_from_lower_layers() {
    let layers = support::Layers {
        modules: &[
            &["clock", "cost", "error", "host", "input_log", "options", "value"],
            &["profile", "variables"],
            &["vm"],
            &["nodes"],
            &["bind"],
            &["interpreter"],
        ],
        // The `builtins!` macro expands in another crate, so it names the public `builtin` module.
        exceptions: &[("value", "error"), ("host", "input_log"), ("bind", "builtin")],
    };
    layers.assert_respected(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
}
