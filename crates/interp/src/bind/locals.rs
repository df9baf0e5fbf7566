//! LOCAL, STATIC, and CONST within a routine. The successor of each declaration is bound in a child
//! scope that contains the new name.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{self, Bytes};
use mmbasic_syntax::ast::{self, Declaration, Name};

use super::declare::get_constant_type;
use super::{BindResult, Binder, HandlerResult, action};
use crate::cost;
use crate::error::WithSpan;
use crate::nodes::{Evaluate, Node};
use crate::profile::CostKey;
use crate::value::Value;
use crate::variables::{
    Array, ArrayDescriptor, NumberCell, Slot, Storage, Symbol, ValueType, number_cell,
};
use crate::vm::{
    CleanupKind, FrameKind, Local, LocalKind, Scope, StatementHandler, StatementRef, Vm,
    inline_handler, outlined_handler,
};

/// Returns the storage of the last local that `scope` adds, or `None` if that is a STATIC.
fn get_last_storage(scope: &Scope) -> Option<Storage> {
    match scope.locals.last()? {
        (_, Local::Own(symbol)) => Some(symbol.storage.clone()),
        (_, Local::Static(_)) => None,
    }
}

fn build_zeroing_handler(words: impl AsRef<[NumberCell]> + 'static) -> Box<dyn StatementHandler> {
    inline_handler(move |_, current| {
        words.as_ref().iter().for_each(|word| word.set(0));
        Ok(current.next())
    })
}

/// `cost::ALLOCATION` includes zeroing this many bytes.
const SMALL_ALLOCATION_BYTES: usize = 256;

impl Binder<'_> {
    pub(super) fn mangle_static_name(&self, name: &Name) -> Rc<str> {
        format!("{} {}", self.context.scope.frame.name, name.text).into()
    }

    /// Returns the child scope of `parent` that adds the local `name`.
    pub(super) fn extend_scope(
        &mut self,
        parent: &Rc<Scope>,
        name: &Name,
        kind: LocalKind,
    ) -> Result<Rc<Scope>, BasicError> {
        if parent.get(&name.text).is_some() {
            return Err(BasicError::new(format!("{} Local variable already declared", name.text)));
        }
        self.vm.check_name_is_free(name)?;
        let mangled_name = self.mangle_static_name(name);
        self.vm.get_child_scope(parent, &name.text, kind, |vm| {
            let mut allocate = |value_type| vm.allocate_local(&parent.frame, value_type);
            let (value_type, has_explicit_type, storage) = match kind {
                LocalKind::Static => return Ok(Local::Static(mangled_name)),
                LocalKind::Scalar { value_type, has_explicit_type } => {
                    (value_type, has_explicit_type, Storage::Fixed(allocate(value_type)?))
                }
                LocalKind::Constant(value_type) => {
                    (value_type, true, Storage::Fixed(allocate(value_type)?))
                }
                LocalKind::Array { value_type, has_explicit_type } => (
                    value_type,
                    has_explicit_type,
                    Storage::Array(ArrayDescriptor::new(Array::NONE)),
                ),
                LocalKind::Sized { has_explicit_type } => {
                    let pointer = Rc::new(Cell::new(allocate(ValueType::String)?));
                    (ValueType::String, has_explicit_type, Storage::BytesPointer(pointer))
                }
            };
            let constant = matches!(kind, LocalKind::Constant(_));
            Ok(Local::Own(Symbol { value_type, storage, has_explicit_type, is_constant: constant }))
        })
    }

    fn classify_local(
        &self,
        storage: ast::Storage,
        item: &Declaration,
    ) -> BindResult<(LocalKind, ValueType)> {
        let (value_type, has_explicit_type) = self
            .resolve_declared_type(&item.name, item.type_name.as_ref())
            .with_span(item.name.span)?;
        let kind = match item {
            _ if storage == ast::Storage::Static => LocalKind::Static,
            _ if !item.bounds.is_empty() => LocalKind::Array { value_type, has_explicit_type },
            _ if item.length.is_some() && value_type == ValueType::String => {
                LocalKind::Sized { has_explicit_type }
            }
            _ => LocalKind::Scalar { value_type, has_explicit_type },
        };
        Ok((kind, value_type))
    }

    /// Returns whether `item` needs no allocation: it is a scalar, which is only zeroed, or a
    /// STATIC that already exists.
    fn is_trivial_local(&mut self, kind: LocalKind, item: &Declaration) -> bool {
        match kind {
            LocalKind::Scalar { .. } => true,
            LocalKind::Static => {
                let mangled_name = self.mangle_static_name(&item.name);
                self.vm
                    .program
                    .globals
                    .resolve_for_dependent(&mangled_name, self.context.current.id.get())
                    .is_some()
            }
            _ => false,
        }
    }

    pub(super) fn bind_local(
        &mut self,
        storage: ast::Storage,
        items: &[Declaration],
        index: usize,
    ) -> HandlerResult {
        let parent = self.context.scope.clone();
        if parent.frame.kind == FrameKind::Main {
            return Err(self.create_error("Invalid here"));
        }
        let item = &items[index];
        let (kind, value_type) = self.classify_local(storage, item)?;
        let scope = self.extend_scope(&parent, &item.name, kind).with_span(item.name.span)?;
        if self.is_trivial_local(kind, item) {
            return self.bind_trivial_locals(storage, items, index);
        }
        self.charge_local(storage, &item.name);
        self.add_uncounted_cost(CostKey::Statement, cost::ALLOCATION, item.name.span);
        self.next = Some(self.get_part_after_creation(items, index, &scope));
        let (layout_expr, span) = (self.bind_layout(item, value_type)?, item.name.span);
        let Some(storage) = get_last_storage(&scope) else {
            let (mangled_name, id) =
                (self.mangle_static_name(&item.name), self.context.current.id.get());
            let has_explicit_type = item.type_name.is_some();
            let (item_count, context) = (items.len(), self.context.clone());
            return Ok(outlined_handler(move |vm, current| {
                vm.program.code_cache.invalidate(id);
                // This statement may have created the STATIC in another frame since it was bound.
                if vm.program.globals.get(&mangled_name).is_some() {
                    return Ok(context.create_binder(vm).get_part(
                        2 * index + 2,
                        item_count,
                        &scope,
                    ));
                }
                let layout = layout_expr.evaluate(vm)?;
                vm.create_global(&mangled_name, layout, (has_explicit_type, false))
                    .map_err(|error| vm.raise(error, span))?;
                Ok(current.next())
            }));
        };
        let frame = scope.frame.clone();
        frame.require_cleanup(CleanupKind::Memory);
        let current = self.context.current;
        Ok(action(move |vm: &mut Vm| {
            let layout = layout_expr.evaluate(vm)?;
            let bytes = layout
                .size()
                .and_then(|size| vm.machine.ram.allocate(size))
                .map_err(|error| vm.raise(error, span))?;
            vm.charge_keyword(
                current,
                "LOCAL",
                cost::ZEROED_BYTE,
                bytes.len().saturating_sub(SMALL_ALLOCATION_BYTES),
            );
            frame.allocations.borrow_mut().push(bytes);
            match &storage {
                Storage::Array(cell) => cell.set(layout.create_array(bytes)),
                Storage::BytesPointer(pointer) => pointer.set(bytes),
                Storage::Fixed(_) | Storage::NumberPointer(_) => {
                    unreachable!("`bind_trivial_locals` handles scalars")
                }
            }
            Ok(())
        }))
    }

    fn charge_local(&mut self, storage: ast::Storage, name: &Name) {
        let keyword = if storage == ast::Storage::Static { "STATIC" } else { "LOCAL" };
        self.charge_name(CostKey::Keyword(keyword), cost::DECLARATION, name);
    }

    /// Returns one handler for the consecutive trivial `items` from index `first`, up to and
    /// including the first that has an initialiser to run.
    fn bind_trivial_locals(
        &mut self,
        storage: ast::Storage,
        items: &[Declaration],
        first: usize,
    ) -> HandlerResult {
        let (mut scope, mut part) = (self.context.scope.clone(), 2 * first);
        let (mut words, mut structures) = (Vec::new(), Vec::<Bytes>::new());
        while let Some(item) = items.get(part / 2).filter(|_| part % 2 == 0)
            && let Ok((kind, value_type)) = self.classify_local(storage, item)
            && self.is_trivial_local(kind, item)
            && let Ok(child) = self.extend_scope(&scope, &item.name, kind)
        {
            self.charge_local(storage, &item.name);
            match (get_last_storage(&child), value_type) {
                (Some(Storage::Fixed(bytes)), ValueType::Structure(_)) => structures.push(bytes),
                // A string's first word holds its length.
                (Some(Storage::Fixed(bytes)), _) => words.push(number_cell(bytes)),
                _ => {}
            }
            scope = child;
            part += if item.initial.is_some() && kind != LocalKind::Static { 1 } else { 2 };
        }
        self.next = Some(self.get_part(part, items.len(), &scope));
        Ok(match words[..] {
            _ if !structures.is_empty() => outlined_handler(move |_, current| {
                words.iter().for_each(|word| word.set(0));
                structures.iter().for_each(|bytes| memory::fill(bytes, 0));
                Ok(current.next())
            }),
            [a] => build_zeroing_handler([a]),
            [a, b] => build_zeroing_handler([a, b]),
            [a, b, c] => build_zeroing_handler([a, b, c]),
            [a, b, c, d] => build_zeroing_handler([a, b, c, d]),
            _ => build_zeroing_handler(words),
        })
    }

    /// Binds a CONST within a routine. The type of `value` can differ between calls, so the
    /// successor scope is created at run time and cached for each type.
    pub(super) fn bind_local_const(
        &mut self,
        name: Name,
        value: Node<Value>,
        next_part: usize,
        item_count: usize,
    ) -> HandlerResult {
        let context = self.context.clone();
        let cache_by_type: [OnceCell<(Slot, StatementRef)>; 3] = Default::default();
        let declare = move |vm: &mut Vm, name: &Name, value: Value| {
            let value_type = get_constant_type(name, value)?;
            let cached = &cache_by_type[usize::from(value_type == ValueType::Integer)
                + 2 * usize::from(value_type == ValueType::String)];
            let (slot, next) = match cached.get() {
                Some(&cached) => cached,
                None => {
                    let mut binder = context.create_binder(vm);
                    let scope = binder.extend_scope(
                        &context.scope,
                        name,
                        LocalKind::Constant(value_type),
                    )?;
                    let Some(Storage::Fixed(bytes)) = get_last_storage(&scope) else {
                        unreachable!("a local constant has `Storage::Fixed`")
                    };
                    *cached.get_or_init(|| {
                        (
                            Slot::new(value_type, bytes),
                            binder.get_part(next_part, item_count, &scope),
                        )
                    })
                }
            };
            slot.set(value).map(|()| next)
        };
        Ok(outlined_handler(move |vm, _| {
            let value = value.eval(vm)?;
            declare(vm, &name, value).map_err(|error| vm.raise(error, name.span))
        }))
    }
}
