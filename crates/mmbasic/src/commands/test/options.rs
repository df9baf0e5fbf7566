//! The options that a test sets in its `' test:` comments.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use mmbasic_cmm2::Time;

use crate::options::{MachineOptions, parse_seconds};

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct TestOptions {
    #[command(flatten)]
    pub machine: MachineOptions,
    #[arg(long, allow_hyphen_values = true)]
    pub error: Option<String>,
    #[arg(long)]
    pub status: Option<u8>,
    #[arg(long, value_parser = parse_seconds, default_value = "120")]
    pub budget: Time,
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    pub args: String,
    #[arg(long)]
    pub skip: bool,
    #[arg(long, conflicts_with = "replay")]
    pub prompt: bool,
}

impl TestOptions {
    pub fn read(program: &Path) -> Result<Self> {
        let source = read_text(program)?;
        let mut words = Vec::new();
        for line in String::from_utf8_lossy(&source).split(['\r', '\n']) {
            if let Some(options) = find_options(line) {
                let quoted = shlex::split(options);
                words.extend(quoted.with_context(|| format!("unclosed quote in {line}"))?);
            }
        }
        Self::try_parse_from(words).map_err(|error| {
            let message = error.to_string();
            let reason = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
            anyhow!("in a `test:` comment: {reason}")
        })
    }
}

/// Reads a file as the loader does: without a byte order mark, and with UTF-16 converted.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path)
        .and_then(|bytes| mmbasic_syntax::decode_text(&bytes))
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Returns what follows `' test:` or `REM test:`, in any letter case. Without a leading `--` the
/// comment is prose about a test.
fn find_options(line: &str) -> Option<&str> {
    let comment = strip_token(line, "'").or_else(|| strip_token(line, "rem"))?;
    let options = strip_token(strip_token(comment, "test")?, ":")?.trim_start();
    options.starts_with("--").then_some(options)
}

fn strip_token<'a>(text: &'a str, token: &str) -> Option<&'a str> {
    let (head, tail) = text.trim_start().split_at_checked(token.len())?;
    head.eq_ignore_ascii_case(token).then_some(tail)
}
