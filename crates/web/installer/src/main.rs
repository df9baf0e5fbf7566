//! `cargo install-player`: builds the WebAssembly module, joins it with the page's code into one
//! file, and installs that where `mmbasic export` looks for it.
//!
//! It is written in Rust so that rustup is the only tool that it needs, on every system.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;

const TARGET: &str = "wasm32-unknown-unknown";
const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");

/// Build and install the browser's player for `mmbasic export`.
#[derive(Parser)]
#[command(bin_name = "cargo install-player")]
struct Arguments {
    /// Build without optimisation
    #[arg(long)]
    debug: bool,

    /// Write the player here, for `mmbasic export --player` [default: the user's data directory]
    #[arg(short, long, value_name = "F.html")]
    output: Option<PathBuf>,

    /// Build with this command, which has the WebAssembly target, and do not call rustup
    #[arg(long, value_name = "PROGRAM")]
    cargo: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let module = build_module(&arguments)?;
    let level = if arguments.debug { Compression::fast() } else { Compression::best() };
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(&module)?;

    let player = read_page_file("index.html")?
        .replace("{{style}}", &read_page_file("page.css")?)
        .replace("{{support}}", &read_page_file("support.js")?)
        .replace("{{main}}", &bundle_script("main.js", &mut HashSet::new())?)
        .replace("{{worker}}", &read_page_file("worker.js")?)
        .replace("{{module}}", &BASE64_STANDARD.encode(encoder.finish()?));

    let installed_name = concat!("mmbasic/player-", env!("CARGO_PKG_VERSION"), ".html");
    let installed_path = dirs::data_local_dir().map(|directory| directory.join(installed_name));
    let path = arguments.output.or(installed_path).context("the user has no data directory")?;
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&path, player))
        .with_context(|| format!("cannot write {}", path.display()))?;
    println!("wrote {}", path.display());
    Ok(())
}

fn build_module(arguments: &Arguments) -> Result<Vec<u8>> {
    if arguments.cargo.is_none() {
        run_command(Command::new("rustup").args(["target", "add", TARGET]))?;
    }
    let (profile, directory) =
        if arguments.debug { ("dev", "debug") } else { ("player", "player") };
    let mut cargo = Command::new(arguments.cargo.as_deref().unwrap_or(Path::new(env!("CARGO"))));
    cargo.args(["build", "--locked", "--package", "mmbasic-web", "--target", TARGET]);
    run_command(cargo.args(["--profile", profile, "--target-dir", "target/player"]))?;
    let path = format!("{WORKSPACE}/target/player/{TARGET}/{directory}/mmbasic_web.wasm");
    fs::read(&path).with_context(|| format!("cannot read {path}"))
}

/// Runs `command` in the workspace's directory.
fn run_command(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.current_dir(WORKSPACE).status();
    ensure!(status.with_context(|| format!("cannot run {program}"))?.success(), "{program} failed");
    Ok(())
}

fn read_page_file(name: &str) -> Result<String> {
    let path = format!("{WORKSPACE}/crates/web/page/{name}");
    fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))
}

/// Returns the ES module `name` with each of its imports replaced by that module's code, unless it
/// is in `bundled_names`. The modules then share one scope, so their top-level names must differ,
/// and each import must be one line.
fn bundle_script(name: &str, bundled_names: &mut HashSet<String>) -> Result<String> {
    let mut script = String::new();
    for line in read_page_file(name)?.lines() {
        match line.strip_prefix("import ").and_then(|line| line.split('"').nth(1)) {
            Some(import) if bundled_names.insert(import.into()) => {
                script += &bundle_script(import, bundled_names)?;
            }
            Some(_) => {}
            None => script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]),
        }
    }
    Ok(script)
}
