//! The text that is being edited, with its undo history.
//!
//! Every change replaces a range of lines, and its record holds the lines that it removed. Applying
//! a record turns it into its own inverse, so undo and redo are one operation.

use std::ops::Range;

use super::text_file::{Line, MAX_FILE_BYTES, MAX_LINE_COUNT, TextFile, describe_size_limit};

/// A line index and a byte offset in that line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub offset: usize,
}

impl Position {
    pub fn new(line: usize, offset: usize) -> Self {
        Self { line, offset }
    }
}

/// Replaces the document's lines in `range` with `lines`.
struct Splice {
    range: Range<usize>,
    lines: Vec<Line>,
}

/// What one undo or redo applies: `splices` from last to first, then the cursor and the revision.
struct Step {
    splices: Vec<Splice>,
    cursor: Position,
    revision: u64,
}

pub struct Document {
    file: TextFile,
    byte_count: usize,
    undo_steps: Vec<Step>,
    redo_steps: Vec<Step>,
    /// Whether the next change joins the last undo step.
    is_step_open: bool,
    /// Identifies the text: undoing a change restores the earlier value.
    revision: u64,
    last_revision: u64,
}

fn count_bytes(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.text.len() + line.ending.byte_count()).sum()
}

impl Document {
    pub fn new(file: TextFile) -> Self {
        Self {
            byte_count: count_bytes(&file.lines),
            file,
            undo_steps: Vec::new(),
            redo_steps: Vec::new(),
            is_step_open: false,
            revision: 0,
            last_revision: 0,
        }
    }

    pub fn file(&self) -> &TextFile {
        &self.file
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn line_count(&self) -> usize {
        self.file.lines.len()
    }

    pub fn line(&self, index: usize) -> &[u8] {
        &self.file.lines[index].text
    }

    pub fn line_end(&self, index: usize) -> Position {
        Position::new(index, self.line(index).len())
    }

    pub fn end(&self) -> Position {
        self.line_end(self.line_count() - 1)
    }

    /// Returns the text in `range`, with an LF between lines.
    pub fn extract(&self, range: Range<Position>) -> Vec<u8> {
        let parts = (range.start.line..=range.end.line).map(|index| {
            let start = if index == range.start.line { range.start.offset } else { 0 };
            let end = if index == range.end.line { range.end } else { self.line_end(index) };
            &self.line(index)[start..end.offset]
        });
        parts.collect::<Vec<_>>().join(&b'\n')
    }

    /// Makes the next change start a new undo step.
    pub fn close_step(&mut self) {
        self.is_step_open = false;
    }

    /// Replaces `range` with `text`, in which LF separates lines. Returns the end of the new text.
    /// Undoing the step moves to `cursor`.
    pub fn replace(
        &mut self,
        range: Range<Position>,
        text: &[u8],
        cursor: Position,
    ) -> Result<Position, String> {
        let Range { start, end } = range;
        if start == end && text.is_empty() {
            return Ok(end);
        }
        let ending = self.file.choose_ending(start.line);
        let mut lines: Vec<_> = text
            .split(|&byte| byte == b'\n')
            .map(|text| Line { text: text.to_vec(), ending })
            .collect();
        lines[0].text.splice(..0, self.line(start.line)[..start.offset].iter().copied());
        let last_index = lines.len() - 1;
        let new_end = Position::new(start.line + last_index, lines[last_index].text.len());
        lines[last_index].text.extend(&self.line(end.line)[end.offset..]);
        lines[last_index].ending = self.file.lines[end.line].ending;

        let range = start.line..end.line + 1;
        let byte_count =
            self.byte_count + count_bytes(&lines) - count_bytes(&self.file.lines[range.clone()]);
        let line_count = self.line_count() + lines.len() - range.len();
        if byte_count > MAX_FILE_BYTES.max(self.byte_count) || line_count > MAX_LINE_COUNT {
            return Err(describe_size_limit());
        }
        self.record_change(Splice { range, lines }, cursor);
        Ok(new_end)
    }

    /// Replaces the whole text and its encoding with `file`, as one undo step.
    pub fn replace_file(&mut self, mut file: TextFile, cursor: Position) {
        std::mem::swap(&mut file.lines, &mut self.file.lines);
        let lines = std::mem::replace(&mut self.file, file).lines;
        self.close_step();
        self.record_change(Splice { range: 0..self.line_count(), lines }, cursor);
        self.close_step();
    }

    fn record_change(&mut self, splice: Splice, cursor: Position) {
        if !std::mem::replace(&mut self.is_step_open, true) {
            self.undo_steps.push(Step { splices: Vec::new(), cursor, revision: self.revision });
        }
        self.redo_steps.clear();
        self.last_revision += 1;
        self.revision = self.last_revision;
        let changed_range = splice.range.clone();
        let inverse = self.apply_splice(splice);
        let splices = &mut self.undo_steps.last_mut().expect("a step is open").splices;
        match splices.last_mut() {
            // The earlier record already restores these lines, so typing keeps one copy of a line.
            Some(Splice { range, .. })
                if range.start <= changed_range.start && changed_range.end <= range.end =>
            {
                range.end = range.end + inverse.range.len() - changed_range.len();
            }
            _ => splices.push(inverse),
        }
    }

    /// Returns the inverse of `splice`.
    fn apply_splice(&mut self, Splice { range, lines }: Splice) -> Splice {
        let new_range = range.start..range.start + lines.len();
        self.byte_count += count_bytes(&lines);
        let lines: Vec<_> = self.file.lines.splice(range, lines).collect();
        self.byte_count -= count_bytes(&lines);
        Splice { range: new_range, lines }
    }

    /// Undoes one step, and returns where the cursor was before it.
    pub fn undo(&mut self, cursor: Position) -> Option<Position> {
        let step = self.undo_steps.pop()?;
        let (inverse, cursor) = self.apply_step(step, cursor);
        self.redo_steps.push(inverse);
        Some(cursor)
    }

    pub fn redo(&mut self, cursor: Position) -> Option<Position> {
        let step = self.redo_steps.pop()?;
        let (inverse, cursor) = self.apply_step(step, cursor);
        self.undo_steps.push(inverse);
        Some(cursor)
    }

    /// Returns the inverse of `step`, and the step's cursor.
    fn apply_step(&mut self, step: Step, cursor: Position) -> (Step, Position) {
        self.close_step();
        let splices =
            step.splices.into_iter().rev().map(|splice| self.apply_splice(splice)).collect();
        let revision = std::mem::replace(&mut self.revision, step.revision);
        (Step { splices, cursor, revision }, step.cursor)
    }
}
