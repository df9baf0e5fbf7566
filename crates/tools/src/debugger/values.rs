//! The tree of values that a client shows: scopes, variables, elements, members and images.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use mmbasic_interp::StoppedProgram;
use mmbasic_interp::debug::{Array, Evaluation, NamedVariable, Slot, ValueType, Variable};
use mmbasic_syntax::{Program, TokenKind};

use super::expression::from_value;
use super::images::{self, ImageId};
use super::target::GLOBAL_FRAME;

/// The most elements or members in the one-line form of an array or a structure.
const MAX_PREVIEW_ITEMS: usize = 8;

/// One row of the tree.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    pub value: String,
    pub type_name: String,
    /// The call and the expression that name its storage, if it has any.
    pub source: Option<(usize, String)>,
    pub is_constant: bool,
    pub children: Option<Container>,
}

/// A node that has children. It is valid until the program resumes.
#[derive(Clone, Debug)]
pub enum Container {
    /// The locals of the call with this frame index.
    Locals(usize),
    Globals,
    Constants,
    Sprites,
    Pages,
    /// The rows of pixels, of which there are this many.
    Image(ImageId, usize),
    /// The part of the array `name` whose leading subscripts are `subscripts`.
    Array {
        frame_index: usize,
        name: String,
        array: Array,
        subscripts: Vec<i64>,
    },
    Structure {
        frame_index: usize,
        name: String,
        slot: Slot,
    },
}

impl Container {
    /// The number of children, if they are numbered and so can be fetched in ranges.
    pub fn indexed_count(&self) -> Option<usize> {
        match self {
            Self::Image(_, row_count) => Some(*row_count),
            Self::Array { array, subscripts, .. } => Some(array.extents[subscripts.len()] as usize),
            _ => None,
        }
    }
}

/// The spelling of each name in a program, whose symbols are in upper case.
#[derive(Default)]
pub(super) struct Spellings {
    program: Option<Rc<Program>>,
    /// By name, each distinct suffix's first spelling, in source order.
    by_name: HashMap<String, Vec<String>>,
}

fn get_suffix(spelling: &str) -> &str {
    &spelling[spelling.trim_end_matches(['%', '$', '!']).len()..]
}

impl Spellings {
    /// Returns the first spelling of `name` in `program` that has `suffix` or no suffix.
    pub fn find(&mut self, program: &Rc<Program>, name: &str, suffix: &str) -> String {
        if !self.program.as_ref().is_some_and(|indexed| Rc::ptr_eq(indexed, program)) {
            *self = Self { program: Some(Rc::clone(program)), by_name: HashMap::new() };
            let lines = program.files().iter().flat_map(|file| file.lines());
            for token in
                lines.flat_map(mmbasic_syntax::tokens).filter(|t| t.kind == TokenKind::Word)
            {
                let text = String::from_utf8_lossy(token.text);
                let spellings = self.by_name.entry(token.name()).or_default();
                if spellings.iter().all(|other| get_suffix(other) != get_suffix(&text)) {
                    spellings.push(text.into_owned());
                }
            }
        }
        let mut spellings = self.by_name.get(name).into_iter().flatten();
        let found = spellings.find(|spelling| ["", suffix].contains(&get_suffix(spelling)));
        found.cloned().unwrap_or_else(|| format!("{name}{suffix}"))
    }
}

fn get_value_type(variable: Variable) -> ValueType {
    match variable {
        Variable::Scalar(slot) => slot.value_type(),
        Variable::Array(array) => array.value_type,
    }
}

fn get_type_suffix(value_type: ValueType) -> &'static str {
    match value_type {
        ValueType::Float => "!",
        ValueType::Integer => "%",
        ValueType::String => "$",
        ValueType::Structure(_) => "",
    }
}

/// Returns a BASIC expression for `text`: quoted runs of printable ASCII, and CHR$ for the rest.
fn format_string(text: &[u8]) -> String {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && *byte != b'"';
    let parts = text.chunk_by(|a, b| is_plain(a) && is_plain(b)).map(|part| match part {
        [byte] if !is_plain(byte) => format!("CHR$({byte})"),
        _ => format!("\"{}\"", String::from_utf8_lossy(part)),
    });
    if text.is_empty() { "\"\"".into() } else { parts.collect::<Vec<_>>().join("+") }
}

/// Formats `number` with the fewest digits that identify it, which can be more than PRINT shows.
fn format_float(number: f64) -> String {
    let text = format!("{number:?}");
    text.strip_suffix(".0").unwrap_or(&text).into()
}

pub(super) fn format_subscripts(subscripts: &[i64]) -> String {
    format!("({})", subscripts.iter().map(i64::to_string).collect::<Vec<_>>().join(", "))
}

/// Builds the items of a stopped program.
pub(super) struct Inspector<'a, 'b> {
    pub program: &'a mut StoppedProgram<'b>,
    pub spellings: &'a mut Spellings,
}

impl Inspector<'_, '_> {
    pub fn spell(&mut self, name: &str, value_type: ValueType) -> String {
        self.spellings.find(self.program.shared_program(), name, get_type_suffix(value_type))
    }

    fn format_type(&mut self, value_type: ValueType) -> String {
        match value_type {
            ValueType::Float => "FLOAT".into(),
            ValueType::Integer => "INTEGER".into(),
            ValueType::String => "STRING".into(),
            ValueType::Structure(index) => {
                let name = self.program.program().structures()[usize::from(index)].0.text.clone();
                self.spell(&name, value_type)
            }
        }
    }

    /// Returns the item for `evaluation`, the result of `text` in the call `frame_index`.
    pub fn describe(&mut self, evaluation: Evaluation, frame_index: usize, text: &str) -> Item {
        let (value, value_type) = match evaluation {
            Evaluation::Float(number) => (format_float(number), ValueType::Float),
            Evaluation::Integer(number) => (number.to_string(), ValueType::Integer),
            Evaluation::String(text) => (format_string(&text), ValueType::String),
            Evaluation::Variable { variable, is_constant } => {
                let item = self.describe_variable(variable, frame_index, text.trim(), true);
                return Item { is_constant, ..item };
            }
        };
        Item {
            name: text.into(),
            value,
            type_name: self.format_type(value_type),
            ..Item::default()
        }
    }

    /// With `has_preview`, the value of an array or a structure shows its first children.
    fn describe_variable(
        &mut self,
        variable: Variable,
        frame_index: usize,
        expression: &str,
        has_preview: bool,
    ) -> Item {
        let mut type_name = self.format_type(get_value_type(variable));
        let name = expression.strip_suffix("()").unwrap_or(expression).to_owned();
        let source = Some((frame_index, expression.to_owned()));
        let children = match variable {
            Variable::Array(array) => {
                let bounds: Vec<_> = (0..array.rank()).map(|n| array.upper_bound(n)).collect();
                type_name += &format_subscripts(&bounds);
                Container::Array { frame_index, name, array, subscripts: Vec::new() }
            }
            Variable::Scalar(slot) => match slot.get() {
                Ok(value) => {
                    return Item {
                        source,
                        ..self.describe(from_value(value), frame_index, expression)
                    };
                }
                Err(_) => Container::Structure { frame_index, name, slot },
            },
        };
        let value = self.format_preview(&children, has_preview);
        let (name, children) = (expression.into(), Some(children));
        Item { name, value, type_name, source, is_constant: false, children }
    }

    fn format_preview(&mut self, container: &Container, has_preview: bool) -> String {
        if !has_preview {
            return "{...}".into();
        }
        let children = self.collect_children(container, 0..MAX_PREVIEW_ITEMS + 1, false);
        let format_child = |(index, child): (usize, Item)| match container {
            _ if index == MAX_PREVIEW_ITEMS => "...".into(),
            Container::Structure { .. } => format!("{} = {}", child.name, child.value),
            _ => child.value,
        };
        let parts: Vec<_> = children.into_iter().enumerate().map(format_child).collect();
        format!("{{{}}}", parts.join(", "))
    }

    fn describe_named(&mut self, named: NamedVariable, frame_index: usize) -> Item {
        let value_type = get_value_type(named.variable);
        let name = self.spell(&named.name, value_type);
        // The spelling may be that of another variable with this name.
        let needs_suffix = get_suffix(&name).is_empty()
            && value_type != ValueType::Float
            && !(named.has_explicit_type || named.is_constant);
        let suffix = if needs_suffix { get_type_suffix(value_type) } else { "" };
        let brackets = if matches!(named.variable, Variable::Array(_)) { "()" } else { "" };
        let expression = format!("{name}{suffix}{brackets}");
        let item = self.describe_variable(named.variable, frame_index, &expression, true);
        Item { name, is_constant: named.is_constant, ..item }
    }

    /// Returns the children of `container` whose zero-based positions are in `range`.
    pub fn collect_children(
        &mut self,
        container: &Container,
        range: Range<usize>,
        has_previews: bool,
    ) -> Vec<Item> {
        let (variables, frame_index) = match container {
            Container::Locals(index) => (self.program.collect_locals(*index), *index),
            Container::Globals | Container::Constants => {
                let mut globals = self.program.collect_globals();
                globals
                    .retain(|named| named.is_constant == matches!(container, Container::Constants));
                (globals, GLOBAL_FRAME)
            }
            Container::Sprites | Container::Pages | Container::Image(..) => {
                return images::collect_children(
                    &mut self.program.machine_mut().video,
                    container,
                    range,
                );
            }
            Container::Array { frame_index, name, array, subscripts } => {
                let offsets = range.start..range.end.min(array.extents[subscripts.len()] as usize);
                let describe = |offset| {
                    let subscripts = [&subscripts[..], &[offset as i64 + i64::from(array.base)]];
                    self.describe_element(
                        *frame_index,
                        name,
                        *array,
                        subscripts.concat(),
                        has_previews,
                    )
                };
                return offsets.filter_map(describe).collect();
            }
            Container::Structure { frame_index, name, slot } => {
                let Slot::Structure(type_index, bytes) = *slot else { return Vec::new() };
                let members = self.program.structure_members(type_index).to_vec();
                let members = members.iter().take(range.end).skip(range.start);
                return Vec::from_iter(members.map(|member| {
                    let member_name = self.spell(&member.name, member.layout.value_type);
                    let brackets = if member.layout.is_array() { "()" } else { "" };
                    let expression = format!("{name}.{member_name}{brackets}");
                    let variable = member.resolve_in(bytes);
                    let item =
                        self.describe_variable(variable, *frame_index, &expression, has_previews);
                    Item { name: member_name, ..item }
                }));
            }
        };
        let variables = variables.into_iter().take(range.end).skip(range.start);
        variables.map(|named| self.describe_named(named, frame_index)).collect()
    }

    /// Returns the element at `subscripts` or, if they are too few, that part of the array.
    fn describe_element(
        &mut self,
        frame_index: usize,
        array_name: &str,
        array: Array,
        subscripts: Vec<i64>,
        has_preview: bool,
    ) -> Option<Item> {
        let name = format_subscripts(&subscripts);
        if subscripts.len() < array.rank() {
            let part = Container::Array { frame_index, name: array_name.into(), array, subscripts };
            let (name, value) =
                (name.replace(')', ", ...)"), self.format_preview(&part, has_preview));
            return Some(Item { name, value, children: Some(part), ..Item::default() });
        }
        let slot = Slot::new(array.value_type, array.get_element(&subscripts).ok()?);
        let expression = format!("{array_name}{name}");
        let item =
            self.describe_variable(Variable::Scalar(slot), frame_index, &expression, has_preview);
        Some(Item { name, ..item })
    }
}

#[cfg(test)]
mod tests {
    use super::{format_float, format_string};

    #[test]
    fn strings_are_basic_expressions() {
        assert_eq!(format_string(b""), r#""""#);
        assert_eq!(format_string(b"a b\"\r\xffc"), r#""a b"+CHR$(34)+CHR$(13)+CHR$(255)+"c""#);
    }

    #[test]
    fn floats_show_every_significant_digit() {
        assert_eq!(
            [5.0, 0.1 + 0.2, 1e300].map(format_float),
            ["5", "0.30000000000000004", "1e300"]
        );
    }
}
