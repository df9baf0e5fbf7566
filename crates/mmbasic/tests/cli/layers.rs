//! The layers of the binary's modules.

#[path = "../../../../tests/support/layers.rs"]
mod support;

use std::path::Path;

#[test]
fn modules_import_only_from_lower_layers() {
    let layers = support::Layers {
        modules: &[
            &["exit_status", "framing", "options", "output"],
            &["desktop"],
            &["session"],
            &["commands"],
        ],
        exceptions: &[],
    };
    layers.assert_respected(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
}
