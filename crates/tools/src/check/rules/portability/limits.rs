//! The limits that a board has and mmbasic does not.

use mmbasic_syntax::SourceFile;
use mmbasic_syntax::ast::{PrintItem, Span, Stmt};

use super::{Checker, create_warning};
use crate::check::declarations::Declarations;
use crate::check::diagnostic::{Diagnostic, DiagnosticCode};
use crate::check::outline::Outline;

const MAX_LINE_BYTES: usize = 255;
const MAX_PARAMETERS: usize = 16;
/// The number of items into which the firmware can split a statement.
const MAX_ITEMS: usize = 32;
const MAX_VARIABLES: usize = 511;
const MAX_ROUTINES_AND_LABELS: usize = 512;
const MAX_STRUCTURES: usize = 32;
const MAX_MEMBERS: usize = 16;
const MAX_STORED_KILOBYTES: usize = 512;

fn describe_limit(limit: usize, description: &str) -> String {
    format!("A CMM2 takes at most {limit} {description}")
}

impl Checker<'_> {
    pub(super) fn check_list_length(&mut self, tree: &Stmt) {
        let (limit, count, description) = match tree {
            Stmt::Declare { items, .. } => (MAX_ITEMS, items.len(), "names in one declaration"),
            Stmt::Const(items) => (MAX_ITEMS, items.len(), "names in one CONST"),
            Stmt::Erase(names) => (MAX_ITEMS, names.len(), "names in one ERASE"),
            Stmt::Data(items) => (MAX_ITEMS, items.len(), "items in one DATA"),
            Stmt::Read(targets) => (MAX_ITEMS, targets.len(), "variables in one READ"),
            Stmt::On { targets, .. } => (MAX_ITEMS - 1, targets.len(), "targets in one ON"),
            Stmt::Input { targets, .. } => (MAX_ITEMS, targets.len(), "variables in one INPUT"),
            Stmt::Print { file, items } => {
                let separators = items
                    .iter()
                    .filter(|item| matches!(item, PrintItem::Comma | PrintItem::Semicolon));
                let count = separators.count() + usize::from(file.is_some());
                (MAX_ITEMS - 1, count, "commas and semicolons in one PRINT")
            }
            Stmt::Sub(header) | Stmt::Function(header) => {
                let local_count = self
                    .owner()
                    .map_or(0, |routine| self.declarations.count_declared(Some(routine)));
                self.check_limit(MAX_VARIABLES, local_count, "locals");
                (MAX_PARAMETERS, header.parameters.len(), "parameters")
            }
            _ => return,
        };
        self.check_limit(limit, count, description);
    }

    fn check_limit(&mut self, limit: usize, count: usize, description: &str) {
        if count > limit {
            let hint = format!("this has {count}");
            self.report_not_on_cmm2(self.span(), describe_limit(limit, description), &hint);
        }
    }
}

/// Checks the limits on lines and on the whole program.
pub(super) fn check_program_size<'a>(
    outline: &Outline<'a>,
    declarations: &Declarations,
) -> impl Iterator<Item = Diagnostic> + use<'a> {
    let warn_at = |file: &SourceFile, line, message, hint: &str| {
        let location = file.location(line, file.line(line), Span::whole(file.line(line)));
        create_warning(DiagnosticCode::NotOnCmm2, message, hint, location)
    };
    let program = outline.program;
    let global_count = declarations.count_declared(None) + declarations.count_implicit_globals();
    let member_count = program.structures().iter().map(|(_, members)| members.len()).max();
    let stored_bytes = program.stored_distance(0, program.len()) as usize;
    let totals = [
        (
            MAX_ROUTINES_AND_LABELS,
            program.routines().len() + program.labels().count(),
            "routines and labels",
        ),
        (MAX_VARIABLES, global_count, "globals"),
        (MAX_STRUCTURES, program.structures().len(), "TYPE blocks"),
        (MAX_MEMBERS, member_count.unwrap_or(0), "members in one TYPE"),
        (MAX_STORED_KILOBYTES, stored_bytes.div_ceil(1024), "KB of tokenised program"),
    ];
    let exceeded = totals.into_iter().filter(|(limit, count, _)| count > limit);
    let exceeded = exceeded.map(move |(limit, count, description)| {
        let hint = format!("this program has {count}");
        warn_at(&program.files()[0], 1, describe_limit(limit, description), &hint)
    });
    let long_lines = program.files().iter().flat_map(move |file| {
        let numbers =
            (1..=file.line_count()).filter(|&line| file.line(line).len() > MAX_LINE_BYTES);
        numbers.map(move |line| {
            let message = format!("A CMM2 takes lines of at most {MAX_LINE_BYTES} bytes");
            warn_at(file, line, message, "it will not load there")
        })
    });
    exceeded.chain(long_lines)
}
