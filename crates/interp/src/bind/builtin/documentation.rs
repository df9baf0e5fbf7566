//! The text of a manual entry, extracted from its doc comment.
//!
//! The comment is a Markdown description, optionally followed by an example: BASIC source indented
//! by four spaces. A test runs every example and compares its output with the `' Prints ...`
//! comments in it, one for each line of output.

/// A doc comment. Each line starts with the space that follows `///`.
#[derive(Clone, Copy, Debug)]
pub struct Documentation(pub &'static str);

const EXAMPLE_INDENT: &str = "     ";

impl Documentation {
    /// Returns the Markdown description, without the example.
    pub fn description(self) -> String {
        let lines = self.0.lines().take_while(|line| !line.starts_with(EXAMPLE_INDENT));
        lines.map(str::trim_start).collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }

    /// Returns the source of the example, with a line feed after each line.
    pub fn example(self) -> Option<String> {
        let lines = self.0.lines().filter_map(|line| line.strip_prefix(EXAMPLE_INDENT));
        Some(lines.flat_map(|line| [line, "\n"]).collect::<String>())
            .filter(|source| !source.is_empty())
    }
}
