//! Detection of changes to a variable, by comparing its bytes before each statement.
//!
//! A watch names its variable by an expression, because each replay allocates the storage anew.

use std::cell::Cell;
use std::cmp::Ordering;

use mmbasic_cmm2::memory::{self, Bytes};
use mmbasic_interp::StoppedProgram;
use mmbasic_interp::debug::{Evaluation, Slot, StatementEntry, Variable};
use mmbasic_syntax::ast::{ExprKind, Reference};
use serde::{Deserialize, Serialize};

use super::expression::Expression;
use super::target::GLOBAL_FRAME;
use super::values::{Inspector, Spellings, format_subscripts};

/// Every statement compares this many bytes at most.
const MAX_WATCHED_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchedVariable {
    /// A variable, element, member or array. Its subscripts are evaluated only when it is located.
    pub expression: String,
    /// For a local, the upper-case name and the depth of its routine.
    pub owner: Option<(String, u8)>,
}

impl WatchedVariable {
    /// Returns a watch of the storage that `text` now names in the call `frame_index`, or of the
    /// global `text` if that is not declared yet.
    pub(super) fn resolve(
        program: &mut StoppedProgram,
        frame_index: usize,
        text: &str,
    ) -> Result<Self, String> {
        let parsed = Expression::parse_read_only(program.program(), text)?;
        let ExprKind::Reference(reference) = &parsed.expr.kind else {
            return Err("only a variable, an element or an array can be watched".into());
        };
        if let Ok(Evaluation::Variable { variable, .. }) = parsed.evaluate(program, frame_index)
            && variable.bytes().len() > MAX_WATCHED_BYTES
        {
            return Err(format!(
                "{text} is over {} KiB: watch an element",
                MAX_WATCHED_BYTES >> 10
            ));
        }
        let name = &reference.name.text;
        let is_local = program.collect_locals(frame_index).iter().any(|local| {
            let is_structure = matches!(local.variable, Variable::Scalar(Slot::Structure(..)));
            local.name == *name || (is_structure && name.split('.').next() == Some(&local.name))
        });
        let frame = program.collect_stack_frames().into_iter().nth(frame_index);
        Ok(Self {
            expression: freeze_subscripts(program, frame_index, reference, text)?,
            owner: frame.filter(|_| is_local).map(|frame| (frame.name.to_string(), frame.depth)),
        })
    }
}

/// Returns `reference`, which is part of `text`, with each subscript replaced by its value.
fn freeze_subscripts(
    program: &mut StoppedProgram,
    frame_index: usize,
    reference: &Reference,
    text: &str,
) -> Result<String, String> {
    let mut frozen = String::from_utf8_lossy(reference.name.span.of(text.as_bytes())).into_owned();
    if let Some(arguments) = &reference.arguments {
        let mut subscripts = Vec::new();
        for argument in arguments {
            let text = String::from_utf8_lossy(&argument.text);
            let subscript = Expression::parse_read_only(program.program(), &text)?;
            subscripts.push(match subscript.evaluate_scalar(program, frame_index)? {
                Evaluation::Integer(number) => number,
                Evaluation::Float(number) => number.round() as i64,
                _ => return Err("Expected a number".into()),
            });
        }
        frozen += &format_subscripts(&subscripts);
    }
    let Some(member) = &reference.member else { return Ok(frozen) };
    Ok(format!("{frozen}.{}", freeze_subscripts(program, frame_index, member, text)?))
}

/// The state of a watch in one run of one program.
pub(super) struct Watch {
    expression: Expression,
    owner: Option<(String, u8)>,
    /// `None` while the variable does not exist.
    variable: Option<Variable>,
    /// The bytes of `variable`, or none.
    bytes: Bytes,
    /// Their previous contents.
    shadow: Vec<Cell<u8>>,
    /// The formatted previous value, if `variable` is a number or a string.
    shadow_text: Option<String>,
    /// The globals' revision, or the scope of a local, for which `variable` was located.
    located_for: Option<u64>,
}

impl Watch {
    /// Locates the variable in the program as it is now, without reporting a change.
    pub fn new(program: &mut StoppedProgram, watched: &WatchedVariable) -> Result<Self, String> {
        let mut watch = Self {
            expression: Expression::parse_read_only(program.program(), &watched.expression)?,
            owner: watched.owner.clone(),
            variable: None,
            bytes: &[],
            shadow: Vec::new(),
            shadow_text: None,
            located_for: None,
        };
        watch.accept_change(program);
        Ok(watch)
    }

    /// Returns the value of `located_for` that is current at `entry`.
    #[inline]
    fn get_location_key(&self, entry: &StatementEntry) -> Option<u64> {
        match self.owner.as_ref().map(|(_, depth)| entry.depth.cmp(depth)) {
            None => Some(entry.globals_revision),
            Some(Ordering::Equal) => Some(entry.scope_id),
            Some(Ordering::Greater) => self.located_for,
            Some(Ordering::Less) => Some(u64::MAX),
        }
    }

    #[inline]
    pub fn may_have_changed(&self, entry: &StatementEntry) -> bool {
        self.located_for != self.get_location_key(entry)
            || match (self.bytes.as_array::<8>(), self.shadow.as_array::<8>()) {
                (Some(word), Some(shadow)) => word != shadow,
                _ => memory::compare(self.bytes, &self.shadow).is_ne(),
            }
    }

    fn locate(&mut self, program: &mut StoppedProgram) {
        let frame_index = self.owner.as_ref().map_or(Some(GLOBAL_FRAME), |(name, depth)| {
            let frames = program.collect_stack_frames();
            frames.iter().position(|frame| (&*frame.name, frame.depth) == (name, *depth))
        });
        self.variable = match frame_index.map(|index| self.expression.evaluate(program, index)) {
            Some(Ok(Evaluation::Variable { variable, .. })) => Some(variable),
            _ => None,
        };
        let bytes = self.variable.map_or(&[][..], Variable::bytes);
        self.bytes = &bytes[..bytes.len().min(MAX_WATCHED_BYTES)];
    }

    fn copy_to_shadow(&mut self, inspector: &mut Inspector) {
        self.shadow = self.bytes.to_vec();
        self.shadow_text = self.variable.and_then(|variable| format_scalar(inspector, variable));
    }

    /// Takes the current value as the previous one.
    pub fn accept_change(&mut self, program: &mut StoppedProgram) {
        self.locate(program);
        self.copy_to_shadow(&mut Inspector { program, spellings: &mut Spellings::default() });
    }

    /// Returns a description of the change since the previous statement, if there is one.
    pub fn take_change(
        &mut self,
        inspector: &mut Inspector,
        entry: &StatementEntry,
    ) -> Option<String> {
        let key = self.get_location_key(entry);
        if std::mem::replace(&mut self.located_for, key) != key {
            let previous_bytes = self.bytes;
            self.locate(inspector.program);
            if !std::ptr::eq(previous_bytes, self.bytes) {
                // A local that has just come into scope has not changed. A new global was zero.
                match self.owner {
                    Some(_) => self.copy_to_shadow(inspector),
                    None => self.shadow.resize(self.bytes.len(), Cell::new(0)),
                }
            }
        }
        let offset = self.bytes.iter().zip(&self.shadow).position(|(new, old)| new != old);
        let previous_text = self.shadow_text.take();
        self.copy_to_shadow(inspector);
        let (variable, offset) = self.variable.zip(offset)?;
        let (name, scalar) = find_scalar_at(inspector, variable, &self.expression.text, offset);
        let text = format_scalar(inspector, scalar).unwrap_or_default();
        Some(match previous_text {
            Some(previous_text) => format!("{name} changes from {previous_text} to {text}"),
            None => format!("{name} changes to {text}"),
        })
    }
}

fn format_scalar(inspector: &mut Inspector, variable: Variable) -> Option<String> {
    let value = variable.to_scalar().and_then(Slot::get).ok()?;
    Some(inspector.describe(super::expression::from_value(value), 0, "").value)
}

/// Returns the expression and the storage of the number or string at `offset` in `variable`, whose
/// own expression is `name`.
fn find_scalar_at(
    inspector: &mut Inspector,
    variable: Variable,
    name: &str,
    offset: usize,
) -> (String, Variable) {
    match variable {
        Variable::Array(array) => {
            let (index, offset) = (offset / array.stride as usize, offset % array.stride as usize);
            let extents = array.extents[..array.rank()].iter();
            let subscripts = Vec::from_iter(extents.scan(index as u32, |rest, extent| {
                let subscript = *rest % extent + u32::from(array.base);
                *rest /= extent;
                Some(subscript.into())
            }));
            let name = name.strip_suffix("()").unwrap_or(name).to_owned()
                + &format_subscripts(&subscripts);
            find_scalar_at(inspector, Variable::Scalar(array.slot(index)), &name, offset)
        }
        Variable::Scalar(Slot::Structure(type_index, bytes)) => {
            let members = inspector.program.structure_members(type_index).iter();
            let mut members = members.filter(|m| (m.offset..m.offset + m.size).contains(&offset));
            let Some(member) = members.next().cloned() else { return (name.into(), variable) };
            let name =
                format!("{name}.{}", inspector.spell(&member.name, member.layout.value_type));
            find_scalar_at(inspector, member.resolve_in(bytes), &name, offset - member.offset)
        }
        Variable::Scalar(_) => (name.into(), variable),
    }
}
