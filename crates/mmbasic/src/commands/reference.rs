//! `mmbasic reference`.

use anyhow::{Context, Result};
use mmbasic_tools::manual;

use crate::exit_status::ExitStatus;
use crate::output;

/// Prints the entry that `topic_words` name, or the whole manual if there are none.
pub fn run(topic_words: &[String]) -> Result<ExitStatus> {
    let topic = topic_words.join(" ");
    output::print_to_stdout(&match topic_words {
        [] => manual::render_reference(),
        _ => manual::render_help(&topic).with_context(|| format!("there is no help on {topic}"))?,
    })?;
    Ok(ExitStatus::Success)
}
