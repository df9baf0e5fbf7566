//! Maps statements and call tree nodes to the source files of a profile.

use mmbasic_syntax::Program;

use super::calls::CallTreeNode;
use super::recorder::{ProgramRecord, is_same_file};
use super::{LineId, ProgramCounts, Routine, RoutineKind, Source, Timings};

/// The source files of all programs, without duplicates.
pub(super) struct Sources {
    pub files: Vec<Source>,
    pub programs: Vec<ProgramCounts>,
}

impl Sources {
    /// Every execution count is zero.
    pub fn from_records(records: &[ProgramRecord]) -> Self {
        let (mut files, mut programs) = (Vec::<Source>::new(), Vec::new());
        for program in records.iter().map_while(|record| record.program.clone()) {
            let indexes = program.files().iter().enumerate().map(|(index, file)| {
                let existing = files.iter().position(|source| is_same_file(source.file(), file));
                existing.unwrap_or_else(|| {
                    files.push(Source { program: program.clone(), index });
                    files.len() - 1
                })
            });
            let (source_indexes, execution_counts) = (indexes.collect(), vec![0; program.len()]);
            programs.push(ProgramCounts { program, source_indexes, execution_counts });
        }
        Self { files, programs }
    }

    /// Returns a statement's line and its starting column.
    pub fn locate_statement(&self, program: usize, statement: usize) -> Option<(LineId, u32)> {
        let counts = self.programs.get(program).filter(|it| statement < it.program.len())?;
        Some((counts.find_line(statement), counts.program.statement(statement).span.start))
    }

    /// Returns the routine in which `path` ends, with zero counts and times.
    pub fn create_routine(&self, path: &CallTreeNode) -> Routine {
        let program = self.programs.get(usize::from(path.program)).map(|counts| &counts.program);
        let first = path.statement.unwrap_or(0) as usize;
        let definition = program.and_then(|program| {
            let defined = program.routines()[program.find_routine(&path.name)?].statement;
            (program.statement(defined).next == first).then_some(defined)
        });
        let kind = match path.kind {
            RoutineKind::Gosub | RoutineKind::Interrupt if definition.is_some() => RoutineKind::Sub,
            kind => kind,
        };
        let file_name = program.and_then(|program| program.files().first()?.path.file_name());
        let name = match (kind, file_name) {
            (RoutineKind::Main, Some(name)) => name.to_string_lossy().into_owned(),
            (RoutineKind::Main, None) => "(later programs)".to_owned(),
            _ => path.name.to_string(),
        };
        let start = self
            .locate_statement(path.program.into(), definition.unwrap_or(first))
            .map(|(id, _)| id);
        let source_name = program
            .filter(|_| kind != RoutineKind::Main)
            .and_then(|program| find_spelling(program, &name, definition))
            .unwrap_or_else(|| name.clone());
        let zero = Timings::default();
        Routine { name, source_name, kind, start, call_count: 0, self_time: zero, inclusive: zero }
    }
}

/// Returns the upper-case `name` of a label, or of the routine whose header is statement
/// `definition`, as its definition spells it.
fn find_spelling(program: &Program, name: &str, definition: Option<usize>) -> Option<String> {
    let text = match definition {
        Some(header) => program.tokens(header).skip(1).find(|it| it.name() == name)?.text.to_vec(),
        None => {
            let (_, location) = program.label_definitions(|label| label == name).next()?;
            location.span.of(&location.text).to_vec()
        }
    };
    let spelling = String::from_utf8_lossy(text.get(..name.len())?).into_owned();
    spelling.eq_ignore_ascii_case(name).then_some(spelling)
}
