//! `array().member` as an array argument of a builtin.
//!
//! Builtins require contiguous elements. So the members are copied to a temporary array before the
//! builtin runs, and those that it has changed are copied back afterwards.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mmbasic_cmm2::memory::{self, Bytes};
use mmbasic_syntax::ast::Reference;

use super::lvalue::Lvalue;
use super::{BindResult, Binder};
use crate::error::Eval;
use crate::nodes::{BoundExpr, BytesLvalue, Evaluate, Node};
use crate::variables::{Array, Slot, ValueType, Variable, expected_array};
use crate::vm::Vm;

/// A temporary array, and the members that its elements were copied from.
struct MemberCopy {
    array: Array,
    members: Vec<Bytes>,
    /// The contents of `array` before the builtin ran. Two arguments may copy the same members, so
    /// an unchanged element must not be written back.
    original: Vec<Cell<u8>>,
}

/// The temporary arrays of one call of a builtin.
#[derive(Default)]
pub(super) struct MemberCopies(RefCell<Vec<MemberCopy>>);

impl MemberCopies {
    /// Writes the changed elements back to their members, and frees the temporary arrays.
    fn write_back(&self, vm: &mut Vm) {
        for MemberCopy { array, members, original } in self.0.take() {
            let stride = array.stride as usize;
            let elements = array.bytes.chunks(stride).zip(original.chunks(stride));
            for (member, (element, original)) in members.into_iter().zip(elements) {
                if element != original {
                    memory::copy(member, element);
                }
            }
            vm.machine.ram.free(array.bytes);
        }
    }

    /// Returns `builtin`, followed by the write-back even if it fails.
    pub fn wrap_builtin(self: Rc<Self>, builtin: BoundExpr) -> BoundExpr {
        match builtin {
            BoundExpr::Command(node) => BoundExpr::Command(self.wrap_node(node)),
            value => BoundExpr::Dynamic(self.wrap_node(value.into_copied().into_value())),
        }
    }

    fn wrap_node<T: 'static>(self: Rc<Self>, node: Node<T>) -> Node<T> {
        Node::new(move |vm| {
            let result = node.eval(vm);
            self.write_back(vm);
            result
        })
    }
}

impl Binder<'_> {
    /// Binds `reference`, an argument of the builtin being bound, if it is `array().member`.
    pub fn bind_member_array(
        &mut self,
        reference: &Reference,
    ) -> BindResult<Option<Node<Variable>>> {
        if reference.member.is_none() || reference.arguments.as_deref() != Some(&[]) {
            return Ok(None);
        }
        let whole_array = Reference { member: None, ..reference.clone() };
        let Some(Lvalue::Array(element_type @ ValueType::Structure(_), structures)) =
            self.resolve_reference(&whole_array)?.map(|resolved| resolved.target)
        else {
            return Ok(None);
        };
        let element: Rc<Cell<Bytes>> = Rc::new(Cell::new(&[]));
        let element_lvalue = Lvalue::Bytes(element_type, BytesLvalue::Pointer(element.clone()));
        let member = self.apply_member(element_lvalue, reference)?;
        let (value_type, member) = (member.value_type(), member.into_variable());
        let (copies, span) = (self.member_copies.get_or_insert_default().clone(), reference.span);
        Ok(Some(Node::new(move |vm| {
            let structures = structures.eval(vm)?;
            let find_member = |slot: Slot| {
                element.set(slot.bytes());
                let scalar = member.eval(vm)?.to_scalar();
                scalar.map(|slot| slot.bytes()).map_err(|error| vm.raise(error, span))
            };
            let members = structures.slots().map(find_member).collect::<Eval<Vec<_>>>()?;
            let stride = members.first().ok_or_else(|| vm.raise(expected_array(), span))?.len();
            let bytes = vm.machine.ram.allocate(stride * members.len());
            let bytes = bytes.map_err(|error| vm.raise(error, span))?;
            bytes.chunks(stride).zip(&members).for_each(|(to, member)| memory::copy(to, member));
            let array = Array { value_type, stride: stride as u32, bytes, ..structures };
            copies.0.borrow_mut().push(MemberCopy { array, members, original: bytes.to_vec() });
            Ok(Variable::Array(array))
        })))
    }
}
