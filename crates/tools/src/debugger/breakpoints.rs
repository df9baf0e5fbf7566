//! Breakpoints on lines, routines and variables, with their conditions, hit counts and messages.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_interp::StoppedProgram;
use mmbasic_interp::debug::{Evaluation, StatementEntry, is_debug_point};
use mmbasic_syntax::{Program, SourceFile};
use mmbasic_vfs::fold_case;

use super::StopReason;
use super::expression::Expression;
use super::values::{Inspector, Spellings};
use super::watch::{Watch, WatchedVariable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    /// `path` is canonical, or the last components of a path, or empty for the main file.
    Line {
        path: PathBuf,
        line: u32,
    },
    /// A SUB, FUNCTION or label.
    Routine(String),
    Variable(WatchedVariable),
}

/// When a breakpoint applies, and what it does. An empty string means that a part is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trigger {
    pub condition: String,
    /// A test of the number of hits whose condition was true: `5`, `>= 5`, `% 5` and so on.
    pub hit_condition: String,
    /// Is logged instead of stopping, with each `{expression}` replaced by its value.
    pub log_message: String,
}

pub struct Breakpoint {
    pub id: u32,
    pub site: Site,
    pub trigger: Trigger,
    pub hit_count: u64,
    /// `None` if it does not apply to the running program.
    binding: Option<Binding>,
}

struct Binding {
    /// The index of the statement, unless this is a watch.
    statement: Option<usize>,
    condition: Option<Expression>,
}

pub struct Breakpoints {
    pub stops_on_error: bool,
    entries: Vec<Breakpoint>,
    last_id: u32,
    /// Increases with each change of `entries`.
    revision: u64,
    /// The program that the fields below are for.
    bound_program: Option<Rc<Program>>,
    /// By statement index, whether it has a breakpoint.
    has_breakpoint: Vec<bool>,
    /// Each with its index in `entries`.
    watches: Vec<(usize, Watch)>,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self {
            stops_on_error: true,
            entries: Vec::new(),
            last_id: 0,
            revision: 0,
            bound_program: None,
            has_breakpoint: Vec::new(),
            watches: Vec::new(),
        }
    }
}

fn is_same_file(file: &SourceFile, path: &Path) -> bool {
    let fold = |path: &Path| PathBuf::from(fold_case(&path.to_string_lossy()));
    match path.as_os_str().is_empty() {
        true => file.include_name.is_none(),
        false if path.has_root() => file.canonical_path == path,
        false => fold(&file.path).ends_with(fold(path)),
    }
}

impl Site {
    /// Returns the index of the first statement at or after this site, or `None` for a variable.
    pub fn find_statement(&self, program: &Program) -> Result<Option<usize>, String> {
        let mut indices = (0..program.len()).filter(|&index| is_debug_point(program, index));
        let found = match self {
            Self::Variable(_) => return Ok(None),
            Self::Line { path, line } => {
                let file = program.files().iter().position(|file| is_same_file(file, path));
                let file =
                    file.ok_or_else(|| format!("{} is not in the program", path.display()))?;
                indices.find(|&index| {
                    (program.position(index).0, program.position(index).1 >= *line) == (file, true)
                })
            }
            Self::Routine(name) => {
                let key = name.trim().trim_end_matches(['%', '$', '!']).to_ascii_uppercase();
                let header = program.find_routine(&key).map(|n| program.routines()[n].statement);
                let start = header.or_else(|| program.find_label(&key));
                let start = start.ok_or_else(|| format!("there is no routine or label {name}"))?;
                indices.find(|&index| index >= start)
            }
        };
        found.map(Some).ok_or_else(|| "no statement follows that line".into())
    }
}

impl Trigger {
    /// Returns whether hit number `hit_count` passes the hit condition.
    fn test_hit_count(&self, hit_count: u64) -> Result<bool, String> {
        let text = self.hit_condition.trim();
        let number = text.trim_start_matches(['<', '>', '=', '%']);
        Ok(match (&text[..text.len() - number.len()], number.trim().parse::<u64>()) {
            _ if text.is_empty() => true,
            ("" | "=" | "==", Ok(number)) => hit_count == number,
            (">", Ok(number)) => hit_count > number,
            (">=", Ok(number)) => hit_count >= number,
            ("<", Ok(number)) => hit_count < number,
            ("<=", Ok(number)) => hit_count <= number,
            ("%", Ok(number @ 1..)) => hit_count.is_multiple_of(number),
            _ => return Err(format!("the hit count `{text}` is not like 5, >=5, <5 or %5")),
        })
    }

    /// Validates it for `program`, and returns the parsed condition.
    fn parse(&self, program: &Program) -> Result<Option<Expression>, String> {
        self.test_hit_count(0)?;
        let condition = Some(self.condition.trim()).filter(|text| !text.is_empty());
        condition.map(|text| Expression::parse_read_only(program, text)).transpose()
    }

    pub fn validate(&self, program: &Program) -> Result<(), String> {
        self.parse(program).map(drop)
    }

    fn format_log_message(&self, inspector: &mut Inspector) -> String {
        let (mut line, mut rest) = (String::new(), &self.log_message[..]);
        while let Some((before, after)) = rest.split_once('{')
            && let Some((text, after)) = after.split_once('}')
        {
            let expression = Expression::parse_read_only(inspector.program.program(), text);
            let program = &mut *inspector.program;
            let value = expression.and_then(|expression| {
                expression.evaluate_scalar(program, 0).or_else(|_| expression.evaluate(program, 0))
            });
            line += before;
            line += &match value {
                Ok(Evaluation::String(text)) => String::from_utf8_lossy(&text).into_owned(),
                Ok(value) => inspector.describe(value, 0, text).value,
                Err(message) => format!("<{message}>"),
            };
            rest = after;
        }
        line + rest
    }
}

impl Breakpoint {
    /// Returns the index of its statement in `program`, or why it cannot apply to that.
    pub fn verify(&self, program: &Program) -> Result<Option<usize>, String> {
        self.trigger.validate(program)?;
        self.site.find_statement(program)
    }

    /// Counts a hit if the condition is true, and returns whether to stop. An error in the
    /// condition also stops.
    fn register_hit(
        &mut self,
        inspector: &mut Inspector,
        log_lines: &mut Vec<String>,
    ) -> Result<bool, String> {
        if let Some(Binding { condition: Some(condition), .. }) = &self.binding {
            match condition.evaluate_scalar(inspector.program, 0)? {
                Evaluation::Integer(0) | Evaluation::Float(0.0) => return Ok(false),
                Evaluation::String(_) => return Err("Expected a number".into()),
                _ => {}
            }
        }
        self.hit_count += 1;
        let is_selected = self.trigger.test_hit_count(self.hit_count)?;
        if is_selected && !self.trigger.log_message.is_empty() {
            log_lines.push(self.trigger.format_log_message(inspector));
            return Ok(false);
        }
        Ok(is_selected)
    }
}

impl Breakpoints {
    pub fn entries(&self) -> &[Breakpoint] {
        &self.entries
    }

    /// Adds a breakpoint, and returns it.
    pub fn add(&mut self, site: Site, trigger: Trigger) -> &Breakpoint {
        self.last_id += 1;
        self.invalidate();
        let id = self.last_id;
        self.entries.push_mut(Breakpoint { id, site, trigger, hit_count: 0, binding: None })
    }

    /// Removes the breakpoints that satisfy `predicate`, and returns their number.
    pub fn remove(&mut self, predicate: impl Fn(&Breakpoint) -> bool) -> usize {
        let removed_count = self.entries.extract_if(.., |entry| predicate(entry)).count();
        if removed_count > 0 {
            self.invalidate();
        }
        removed_count
    }

    /// Replaces the breakpoints whose site satisfies `is_in_group` by `replacements`, and returns
    /// the id of each. An unchanged breakpoint keeps its id and its hit count.
    pub fn replace(
        &mut self,
        is_in_group: impl Fn(&Site) -> bool,
        replacements: Vec<(Site, Trigger)>,
    ) -> Vec<u32> {
        let find_or_add = |(site, trigger): (Site, Trigger)| {
            let existing = self.entries.iter().find(|e| e.site == site && e.trigger == trigger);
            existing.map(|entry| entry.id).unwrap_or_else(|| self.add(site, trigger).id)
        };
        let ids: Vec<_> = replacements.into_iter().map(find_or_add).collect();
        self.remove(|entry| is_in_group(&entry.site) && !ids.contains(&entry.id));
        ids
    }

    fn invalidate(&mut self) {
        self.revision += 1;
        self.bound_program = None;
        self.watches.clear();
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Discards the state of the last run, including the hit counts.
    pub(super) fn unbind(&mut self) {
        self.bound_program = None;
        self.watches.clear();
        self.entries.iter_mut().for_each(|entry| entry.hit_count = 0);
    }

    #[inline]
    fn is_bound_to(&self, program: &StoppedProgram) -> bool {
        self.bound_program.as_ref().is_some_and(|bound| Rc::ptr_eq(bound, program.shared_program()))
    }

    /// Locates each breakpoint in the running program, unless that is done.
    pub(super) fn bind(&mut self, stopped: &mut StoppedProgram) {
        if self.is_bound_to(stopped) {
            return;
        }
        let program = Rc::clone(stopped.shared_program());
        (self.has_breakpoint, self.watches) = (vec![false; program.len()], Vec::new());
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let parts =
                entry.site.find_statement(&program).ok().zip(entry.trigger.parse(&program).ok());
            entry.binding = parts.map(|(statement, condition)| Binding { statement, condition });
            match (&entry.binding, &entry.site) {
                (Some(Binding { statement: Some(index), .. }), _) => {
                    self.has_breakpoint[*index] = true
                }
                (Some(_), Site::Variable(watched)) => {
                    self.watches.extend(Watch::new(stopped, watched).map(|watch| (index, watch)));
                }
                _ => {}
            }
        }
        self.bound_program = Some(program);
    }

    /// Returns false if `check` would do nothing. This runs before every statement.
    #[inline]
    pub(super) fn may_apply(&self, program: &StoppedProgram, entry: &StatementEntry) -> bool {
        !self.is_bound_to(program)
            || self.has_breakpoint[entry.index]
            || self.watches.iter().any(|(_, watch)| watch.may_have_changed(entry))
    }

    /// Registers the hits at `entry`. Returns the first watch and the first other breakpoint that
    /// stop the program.
    pub(super) fn check(
        &mut self,
        program: &mut StoppedProgram,
        entry: &StatementEntry,
        spellings: &mut Spellings,
        log_lines: &mut Vec<String>,
    ) -> (Option<StopReason>, Option<StopReason>) {
        self.bind(program);
        let (inspector, mut hits) = (&mut Inspector { program, spellings }, (None, None));
        for (index, watch) in self.watches.iter_mut().filter(|(_, w)| w.may_have_changed(entry)) {
            let Some(change) = watch.take_change(inspector, entry) else { continue };
            let id = self.entries[*index].id;
            let detail = match self.entries[*index].register_hit(inspector, log_lines) {
                Ok(false) => continue,
                Ok(true) => change,
                Err(message) => format!("{change}, and the condition fails: {message}"),
            };
            hits.0.get_or_insert(StopReason::Watch { id, detail });
        }
        for breakpoint in &mut self.entries {
            if breakpoint.binding.as_ref().is_none_or(|b| b.statement != Some(entry.index)) {
                continue;
            }
            let detail = match breakpoint.register_hit(inspector, log_lines) {
                Ok(false) => continue,
                Ok(true) => String::new(),
                Err(message) => format!("the condition fails: {message}"),
            };
            hits.1.get_or_insert(StopReason::Breakpoint { id: breakpoint.id, detail });
        }
        hits
    }

    /// Makes the watches ignore what the user has just changed.
    pub(super) fn accept_changes(&mut self, program: &mut StoppedProgram) {
        self.watches.iter_mut().for_each(|(_, watch)| watch.accept_change(program));
    }
}
