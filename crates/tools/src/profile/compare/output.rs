//! Finds differences in what the programs printed and drew.

use super::{Round, Run, format_label};
use crate::text::bytes_to_printable;

/// The number of bytes of a line that are quoted, and how many of those precede the difference.
const MAX_QUOTED_BYTES: usize = 60;
const MAX_CONTEXT_BYTES: usize = 30;

impl Round {
    /// Describes how each program's output differs from that of the first program.
    pub(super) fn list_output_differences(&self) -> Vec<String> {
        let describe = |(index, other): (usize, &Run)| {
            let (first, label) = (&self.runs[0], format_label(index));
            let are_complete = first.is_complete() && other.is_complete();
            describe_text_difference([first, other], &label, are_complete).or_else(|| {
                // The screen of a run that was cut short depends on how far the run got.
                (are_complete && first.screen_hash != other.screen_hash)
                    .then(|| format!("A and {label} end with different pictures on the screen."))
            })
        };
        self.runs.iter().enumerate().skip(1).filter_map(describe).collect()
    }
}

/// Unless `are_complete`, the text that only the run that got further printed is not compared.
fn describe_text_difference(runs: [&Run; 2], label: &str, are_complete: bool) -> Option<String> {
    let outputs = runs.map(|run| &run.report.profile.output);
    let [a, b] = outputs.map(|output| output.prefix());
    let common_length = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    if a == b {
        let differs = are_complete && outputs[0].remainder_hash() != outputs[1].remainder_hash();
        return differs.then(|| format!("A and {label} print different text after the first MiB."));
    }
    if !are_complete && common_length == a.len().min(b.len()) {
        return None;
    }
    let earlier_lines = a[..common_length].split(|&byte| byte == b'\n');
    let context_length = earlier_lines.clone().next_back()?.len().min(MAX_CONTEXT_BYTES);
    let quote = |text: &[u8]| match &text[common_length - context_length..] {
        [] => "nothing".to_owned(),
        rest => {
            let line = rest.split(|&byte| byte == b'\n').next().unwrap_or(rest).trim_ascii_end();
            format!("\"{}\"", bytes_to_printable(&line[..line.len().min(MAX_QUOTED_BYTES)]))
        }
    };
    let number = earlier_lines.count();
    Some(format!("On line {number}, A prints {} and {label} prints {}.", quote(a), quote(b)))
}
