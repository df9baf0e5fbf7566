//! The symbol table of global variables, constants and statics.
//!
//! Bound statements hold addresses, so the table records each symbol's dependents, which must be
//! invalidated when it is erased.
//!
//! Invariant: storage is not reused while an active call or a FOR loop can hold its address.

use std::cell::RefCell;
use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{self, Bytes, Ram, out_of_memory};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Array, ArrayDescriptor, Slot, Storage, Symbol, ValueType, Variable, VariableLayout, header,
};

/// Identifies a bound statement, which the symbol table knows only as a dependent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StatementId(pub u32);

/// The statements that hold the address of a variable that has been erased.
pub struct ErasedVariable {
    pub dependents: Vec<StatementId>,
    pub array: Option<ErasedArray>,
}

type Dependents = Rc<RefCell<FxHashSet<StatementId>>>;

/// An erased array, which a matching declaration makes valid again.
#[derive(Clone)]
pub struct ErasedArray {
    descriptor: Rc<ArrayDescriptor>,
    dependents: Dependents,
}

impl ErasedArray {
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.descriptor, &other.descriptor)
    }

    pub fn is_redeclared(&self) -> bool {
        self.descriptor.is_allocated()
    }

    /// Records that `dependent` can still use the array. ERASE removes all others, so that its time
    /// depends only on the statements that have run since the previous one.
    pub fn add_dependent(&self, dependent: StatementId) {
        self.dependents.borrow_mut().insert(dependent);
    }
}

/// The number of headers at the end of the table that PEEK(VARHEADER) uses round-robin for locals.
const SCRATCH_HEADER_COUNT: usize = 16;

/// The maximum size of `erased` and of `undeclared`. EXECUTE can introduce unboundedly many names.
const MAX_CACHED_NAMES: usize = 1024;

struct Global {
    symbol: Symbol,
    header: usize,
    /// The bound statements that hold this variable's address.
    dependents: Dependents,
}

/// The storage of an erased or resized variable, which is not reused while its address is held.
struct Quarantined {
    bytes: Bytes,
    /// The depth of the outermost call that can hold the address.
    borrowing_depth: Option<u8>,
    /// Present if `bytes` is a number in a header. Otherwise `bytes` is a heap block.
    number: Option<HeaderNumber>,
}

struct HeaderNumber {
    name: Rc<str>,
    value_type: ValueType,
    header: usize,
}

#[derive(Default)]
pub struct Globals {
    by_name: FxHashMap<Rc<str>, Global>,
    /// Erased arrays. A matching declaration reuses the descriptor, which revalidates its
    /// dependents.
    erased: FxHashMap<Rc<str>, Global>,
    /// The statements that have looked up each undeclared name. They stay correct without being
    /// rebound, but their static costs were estimated without the variable's type.
    undeclared: FxHashMap<Box<str>, FxHashSet<StatementId>>,
    quarantine: Vec<Quarantined>,
    /// The descriptors of all array parameters that copy their argument's descriptor.
    array_parameters: Vec<Rc<ArrayDescriptor>>,
    /// Unused headers below `header_count`.
    free_headers: Vec<usize>,
    header_count: usize,
    scratch_header_index: usize,
    revision: u64,
}

pub fn already_declared(name: &str) -> BasicError {
    BasicError::new(format!("{name} already declared"))
}

fn get_header(ram: &Ram, index: usize) -> Option<Bytes> {
    ram.table().chunks(header::SIZE).nth(index)
}

impl Global {
    fn variable(&self) -> Variable {
        match &self.symbol.storage {
            Storage::Fixed(bytes) => Variable::Scalar(Slot::new(self.symbol.value_type, bytes)),
            Storage::Array(descriptor) => Variable::Array(descriptor.get()),
            Storage::NumberPointer(_) | Storage::BytesPointer(_) => {
                unreachable!("only locals are pointers")
            }
        }
    }

    fn write_header(&self, name: &str, ram: &Ram) {
        let flags = u8::from(self.symbol.has_explicit_type) * header::EXPLICIT_TYPE_FLAG
            + u8::from(self.symbol.is_constant) * header::CONSTANT_FLAG;
        if let Some(bytes) = get_header(ram, self.header) {
            header::write(bytes, name.as_bytes(), flags, self.variable(), ram);
        }
    }
}

impl Globals {
    pub fn len(&self) -> usize {
        self.by_name.len()
    }

    /// A counter that increases whenever a variable is created, erased or resized.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn names(&self) -> impl Iterator<Item = &Rc<str>> {
        self.by_name.keys()
    }

    pub fn get(&self, name: &str) -> Option<&Symbol> {
        self.by_name.get(name).map(|global| &global.symbol)
    }

    pub fn variable(&self, name: &str) -> Option<Variable> {
        self.by_name.get(name).map(Global::variable)
    }

    /// Looks up `name`, and records that `dependent` depends on the result.
    pub fn resolve_for_dependent(&mut self, name: &str, dependent: StatementId) -> Option<Symbol> {
        let Some(global) = self.by_name.get_mut(name) else {
            if self.undeclared.len() == MAX_CACHED_NAMES {
                self.undeclared.clear();
            }
            self.undeclared.entry(name.into()).or_default().insert(dependent);
            return None;
        };
        global.dependents.borrow_mut().insert(dependent);
        Some(global.symbol.clone())
    }

    /// Returns the statements that were bound while `name` was not declared.
    pub fn take_unresolved_dependents(&mut self, name: &str) -> FxHashSet<StatementId> {
        self.undeclared.remove(name).unwrap_or_default()
    }

    pub fn has_dependent(&self, name: &str, dependent: StatementId) -> bool {
        self.by_name.get(name).is_some_and(|global| global.dependents.borrow().contains(&dependent))
    }

    /// Returns a descriptor for an array parameter. While it is a copy of a global array's
    /// descriptor, it is updated with that descriptor.
    pub fn add_array_parameter(&mut self) -> Rc<ArrayDescriptor> {
        self.array_parameters.push_mut(ArrayDescriptor::new(Array::NONE)).clone()
    }

    pub fn drop_unused_array_parameters(&mut self) {
        self.array_parameters.retain(|descriptor| Rc::strong_count(descriptor) > 1);
    }

    /// Sets `descriptor` and its copies to `array`, so that array parameters behave as aliases.
    fn set_descriptor(&self, descriptor: &ArrayDescriptor, array: Array) {
        descriptor.set(array);
        let copies =
            self.array_parameters.iter().filter(|parameter| parameter.is_copy_of(descriptor));
        copies.for_each(|parameter| parameter.copy_from(descriptor));
    }

    /// Takes the quarantined header of the numeric scalar `name`, if it matches `layout`. A
    /// redeclared number thus has its previous address, as it does on a board.
    fn unquarantine_header(&mut self, name: &str, layout: VariableLayout) -> Option<usize> {
        let is_same = |number: &HeaderNumber| {
            &*number.name == name && number.value_type == layout.value_type && !layout.is_array()
        };
        let index =
            self.quarantine.iter().position(|entry| entry.number.as_ref().is_some_and(is_same))?;
        self.quarantine.remove(index).number.map(|number| number.header)
    }

    /// Creates a zero-initialised variable. `name` must not be declared.
    pub fn create(
        &mut self,
        name: &Rc<str>,
        layout: VariableLayout,
        (has_explicit_type, is_constant): (bool, bool),
        ram: &mut Ram,
    ) -> Result<Variable, BasicError> {
        self.revision += 1;
        let old_header = self.unquarantine_header(name, layout);
        self.free_headers.extend(old_header);
        let header = self.free_headers.last().copied().unwrap_or(self.header_count);
        let header_bytes =
            get_header(ram, header + SCRATCH_HEADER_COUNT).and(get_header(ram, header));
        let value_field = &header_bytes.ok_or_else(out_of_memory)?[header::VALUE_OFFSET..];
        memory::fill(value_field, 0);
        let mut dependents = Dependents::default();
        let storage = if layout.is_array() {
            let array = layout.create_array(ram.allocate(layout.size()?)?);
            match self.erased.remove(name) {
                Some(Global { symbol: ref old, dependents: ref old_dependents, .. })
                    if (old.value_type, old.has_explicit_type)
                        == (layout.value_type, has_explicit_type)
                        && let Storage::Array(descriptor) = &old.storage =>
                {
                    self.set_descriptor(descriptor, array);
                    dependents = old_dependents.clone();
                    old.storage.clone()
                }
                _ => Storage::Array(ArrayDescriptor::new(array)),
            }
        } else if layout.value_type.is_number() {
            Storage::Fixed(value_field)
        } else {
            Storage::Fixed(ram.allocate(layout.size()?)?)
        };
        if self.free_headers.pop().is_none() {
            self.header_count += 1;
        }
        let symbol =
            Symbol { value_type: layout.value_type, storage, has_explicit_type, is_constant };
        let global = Global { symbol, header, dependents };
        global.write_header(name, ram);
        let variable = global.variable();
        self.by_name.insert(name.clone(), global);
        Ok(variable)
    }

    /// Replaces the storage of the array `name` with `array`, and quarantines the old storage.
    /// Bound statements stay valid, because they access the array through its descriptor.
    pub fn replace_array(
        &mut self,
        name: &str,
        array: Array,
        borrowing_depth: Option<u8>,
        ram: &Ram,
    ) {
        self.revision += 1;
        if let Some(global) = self.by_name.get(name)
            && let Storage::Array(descriptor) = &global.symbol.storage
        {
            let bytes = descriptor.get().bytes;
            self.quarantine.push(Quarantined { bytes, borrowing_depth, number: None });
            self.set_descriptor(descriptor, array);
            global.write_header(name, ram);
        }
    }

    pub fn has_quarantine(&self) -> bool {
        !self.quarantine.is_empty()
    }

    /// Frees quarantined storage, unless a call at `depth` or outside it can hold its address, or
    /// `is_loop_counter` returns true for it.
    pub fn release_quarantine(
        &mut self,
        depth: u8,
        ram: &mut Ram,
        is_loop_counter: impl Fn(Bytes) -> bool,
    ) {
        let is_unreferenced = |entry: &mut Quarantined| {
            entry.borrowing_depth.is_none_or(|borrowing| borrowing > depth)
                && !is_loop_counter(entry.bytes)
        };
        for released in self.quarantine.extract_if(.., is_unreferenced) {
            match released.number {
                Some(number) => self.free_headers.push(number.header),
                None => ram.free(released.bytes),
            }
        }
    }

    /// Returns to the initial state, once every variable has been erased outside any call.
    pub fn clear(&mut self, ram: &mut Ram) {
        self.release_quarantine(0, ram, |_| false);
        let array_parameters = std::mem::take(&mut self.array_parameters);
        *self = Self { array_parameters, revision: self.revision, ..Self::default() };
    }

    /// Removes the variable `name`, if it is declared, and returns its dependents. Its storage is
    /// quarantined until `release_quarantine` frees it.
    pub fn erase(&mut self, name: &str, borrowing_depth: Option<u8>) -> Option<ErasedVariable> {
        let (name, global) = self.by_name.remove_entry(name)?;
        self.revision += 1;
        let (variable, header) = (global.variable(), global.header);
        let number = match variable {
            Variable::Scalar(slot) if slot.value_type().is_number() => {
                Some(HeaderNumber { name: name.clone(), value_type: slot.value_type(), header })
            }
            _ => {
                self.free_headers.push(header);
                None
            }
        };
        self.quarantine.push(Quarantined { bytes: variable.bytes(), borrowing_depth, number });
        let dependents = global.dependents.take().into_iter().collect();
        let Storage::Array(descriptor) = global.symbol.storage.clone() else {
            return Some(ErasedVariable { dependents, array: None });
        };
        self.set_descriptor(&descriptor, Array::NONE);
        if self.erased.len() == MAX_CACHED_NAMES {
            self.erased.clear();
        }
        let array = ErasedArray { descriptor, dependents: global.dependents.clone() };
        self.erased.insert(name, global);
        Some(ErasedVariable { dependents, array: Some(array) })
    }

    /// Returns the address of `variable`'s header. A local is assigned a scratch header, which is
    /// overwritten after `SCRATCH_HEADER_COUNT` more such assignments.
    pub fn resolve_header_address(&mut self, name: &[u8], variable: Variable, ram: &Ram) -> u32 {
        let start = variable.bytes().as_ptr();
        let global = self
            .by_name
            .values()
            .find(|global| global.variable().bytes().as_ptr_range().contains(&start));
        let index = match global {
            Some(global) => global.header,
            None => {
                self.scratch_header_index = (self.scratch_header_index + 1) % SCRATCH_HEADER_COUNT;
                let index = ram.table().len() / header::SIZE - 1 - self.scratch_header_index;
                if let Some(bytes) = get_header(ram, index) {
                    header::write(bytes, name, 0, variable, ram);
                }
                index
            }
        };
        Ram::TABLE_ADDRESS + (index * header::SIZE) as u32
    }
}
