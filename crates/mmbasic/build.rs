//! Sets `MMBASIC_ASSETS` to the directory that holds the bundled programs and the licence texts.
//!
//! This package has links to the repository's, which `cargo package` follows into the archive. A
//! checkout without links, as is usual on Windows, has only the originals.

use std::env;
use std::path::Path;

fn main() {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR");
    let candidates = [".", "../.."].map(|path| Path::new(&package).join(path));
    let assets = candidates
        .iter()
        .find(|path| path.join("programs").is_dir())
        .expect("programs/ is missing");
    println!("cargo::rustc-env=MMBASIC_ASSETS={}", assets.display());
    println!("cargo::rerun-if-changed={}", assets.join("programs").display());
}
