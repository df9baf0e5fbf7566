//! The memory layouts of the structures that TYPE blocks define.

use std::cell::Cell;
use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{Bytes, out_of_memory};
use mmbasic_syntax::ast::{Declaration, Expr, ExprKind, Name, TypeName};

use super::{Slot, ValueType, Variable, VariableLayout};

pub struct Member {
    pub name: Rc<str>,
    pub offset: usize,
    pub size: usize,
    pub layout: VariableLayout,
}

impl Member {
    /// Returns this member of the structure whose storage is `structure`.
    pub fn resolve_in(&self, structure: Bytes) -> Variable {
        let bytes = &structure[self.offset..][..self.size];
        if self.layout.is_array() {
            Variable::Array(self.layout.create_array(bytes))
        } else {
            Variable::Scalar(Slot::new(self.layout.value_type, bytes))
        }
    }
}

struct Structure {
    name: Rc<str>,
    members: Vec<Rc<Member>>,
    size: u32,
}

#[derive(Default)]
pub struct Structures {
    definitions: Vec<Structure>,
    in_use: Cell<bool>,
}

fn parse_size_literal(size: &Expr) -> Result<i64, BasicError> {
    match size.kind {
        ExprKind::Integer(n) => Ok(n),
        _ => Err(BasicError::new("Syntax").with_hint("sizes in a TYPE block are plain numbers")),
    }
}

impl Structures {
    /// Computes the layouts of `blocks` in order, so a type can contain only earlier types. Members
    /// other than strings are aligned to 8 bytes.
    pub fn new(blocks: &[(Name, Vec<Declaration>)], base: u8) -> Result<Self, BasicError> {
        let mut structures = Self::default();
        for (name, declarations) in blocks {
            let (mut members, mut end) = (Vec::new(), 0_usize);
            for declaration in declarations {
                let layout = structures.compute_member_layout(declaration, base)?;
                let alignment = if layout.value_type == ValueType::String { 1 } else { 8 };
                let (offset, size) = (end.next_multiple_of(alignment), layout.size()?);
                members.push(Rc::new(Member {
                    name: declaration.name.text.clone(),
                    offset,
                    size,
                    layout,
                }));
                end = offset + size;
            }
            let size = end.max(1).next_multiple_of(8).try_into().map_err(|_| out_of_memory())?;
            structures.definitions.push(Structure { name: name.text.clone(), members, size });
        }
        structures.in_use.set(false);
        Ok(structures)
    }

    fn compute_member_layout(
        &self,
        declaration: &Declaration,
        base: u8,
    ) -> Result<VariableLayout, BasicError> {
        let value_type = match (&declaration.type_name, declaration.name.suffix) {
            (Some(type_name), _) => self.resolve_type(type_name)?,
            (None, Some(suffix)) => suffix.into(),
            (None, None) => return Err(BasicError::new("Variable type not specified")),
        };
        let bounds =
            declaration.bounds.iter().map(parse_size_literal).collect::<Result<Vec<_>, _>>()?;
        let layout = VariableLayout::new(value_type, self).with_bounds(&bounds, base)?;
        declaration
            .length
            .as_ref()
            .map_or(Ok(layout), |length| layout.with_length(parse_size_literal(length)?))
    }

    pub fn is_empty(&self) -> bool {
        self.definitions.is_empty()
    }

    pub fn resolve_type(&self, type_name: &TypeName) -> Result<ValueType, BasicError> {
        match type_name {
            TypeName::Basic(basic) => Ok((*basic).into()),
            TypeName::Structure(name) => {
                self.find_type_id(&name.text).map(ValueType::Structure).ok_or_else(|| {
                    BasicError::new("Variable type").with_hint("no such TYPE is defined")
                })
            }
        }
    }

    pub fn find_type_id(&self, name: &str) -> Option<u16> {
        self.definitions.iter().position(|structure| &*structure.name == name)?.try_into().ok()
    }

    /// Returns whether `size` has been called. Storage may then depend on the layouts, so they must
    /// not be recomputed.
    pub fn is_in_use(&self) -> bool {
        self.in_use.get()
    }

    pub fn size(&self, id: u16) -> u32 {
        self.in_use.set(true);
        self.definitions[usize::from(id)].size
    }

    pub fn members(&self, id: u16) -> &[Rc<Member>] {
        &self.definitions[usize::from(id)].members
    }

    pub fn find_member(&self, id: u16, name: &str) -> Result<&Rc<Member>, BasicError> {
        let found = self.members(id).iter().find(|member| &*member.name == name);
        found.ok_or_else(|| {
            let hint = format!("{} has no member {name}", self.definitions[usize::from(id)].name);
            BasicError::new("Unknown structure member").with_hint(hint)
        })
    }

    /// Appends every number and string in `variable` to `slots`, in storage order.
    pub fn collect_slots(&self, variable: Variable, slots: &mut Vec<Slot>) {
        match variable {
            Variable::Array(array) => {
                array.slots().for_each(|slot| self.collect_slots(Variable::Scalar(slot), slots));
            }
            Variable::Scalar(Slot::Structure(id, bytes)) => {
                self.members(id)
                    .iter()
                    .for_each(|member| self.collect_slots(member.resolve_in(bytes), slots));
            }
            Variable::Scalar(slot) => slots.push(slot),
        }
    }
}
