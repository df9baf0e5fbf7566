//! The table of builtins that a front end passes to the interpreter.
//!
//! The table implements [`BindStatement`], through which the VM calls the binder without importing
//! it.

use std::any::Any;
use std::sync::OnceLock;

use mmbasic_syntax::{BuiltinId, Form, KeywordTable, STATEMENT_KEYWORDS};

use super::Builtin;
use crate::cost::BuiltinCost;
use crate::vm::{BindStatement, CallTableSlot, StatementRef, Vm};

pub struct BuiltinTable {
    builtins: Vec<Builtin>,
    keyword_table: KeywordTable,
    prepare_program: fn(&mut Vm),
    call_table: &'static [CallTableSlot],
    find_cost: fn(&str) -> BuiltinCost,
    /// The result of `find_cost` for each builtin that has been used.
    costs: Box<[OnceLock<BuiltinCost>]>,
}

impl BuiltinTable {
    /// Creates a table of `builtins`. `prepare_program` is called before each program starts.
    /// `call_table` is the firmware's interface to CSUBs.
    /// `find_cost` returns the cost of the builtin that has the given name in a profile.
    pub fn new(
        builtins: Vec<Builtin>,
        prepare_program: fn(&mut Vm),
        call_table: &'static [CallTableSlot],
        find_cost: fn(&str) -> BuiltinCost,
    ) -> Self {
        let keyword_table = KeywordTable::new(builtins.iter().map(|builtin| builtin.signature));
        let costs = builtins.iter().map(|_| OnceLock::new()).collect();
        Self { builtins, keyword_table, prepare_program, call_table, find_cost, costs }
    }

    /// Returns the table that `vm` was created with.
    pub(crate) fn from_vm(vm: &Vm) -> &'static Self {
        (vm.binder as &dyn Any).downcast_ref().expect("only a table implements BindStatement")
    }

    /// Returns every builtin. A [`BuiltinId`] is an index into this slice.
    pub fn builtins(&self) -> &[Builtin] {
        &self.builtins
    }

    pub fn get(&self, id: BuiltinId) -> &Builtin {
        &self.builtins[usize::from(id.0)]
    }

    /// Returns the keyword table that programs for this interpreter must be loaded with.
    pub fn keyword_table(&self) -> &KeywordTable {
        &self.keyword_table
    }

    /// Returns a unique name for the builtin `id` in a profile. A function that shares its name with
    /// a command ends in `()`, and an assignment ends in ` =`.
    pub fn get_profile_name(&self, id: BuiltinId) -> String {
        let (name, form) = (self.get(id).name(), self.get(id).signature.form);
        let is_same_named_command = |other: &Builtin| {
            other.signature.form == Form::Command && other.signature.keyword() == name
        };
        let is_ambiguous = || {
            STATEMENT_KEYWORDS.contains(&&*name) || self.builtins.iter().any(is_same_named_command)
        };
        match form {
            Form::Assignment => format!("{name} ="),
            Form::Function if is_ambiguous() => format!("{name}()"),
            Form::Function | Form::Command => name,
        }
    }
}

impl BindStatement for BuiltinTable {
    fn bind_statement(&self, vm: &mut Vm, current: StatementRef) {
        crate::bind::bind_statement(vm, current);
    }

    fn prepare_program(&self, vm: &mut Vm) {
        (self.prepare_program)(vm);
    }

    fn call_table(&self) -> &'static [CallTableSlot] {
        self.call_table
    }

    #[inline]
    fn get_cost(&self, id: BuiltinId) -> &BuiltinCost {
        self.costs[usize::from(id.0)].get_or_init(|| (self.find_cost)(&self.get_profile_name(id)))
    }

    fn keyword_table(&'static self) -> &'static KeywordTable {
        &self.keyword_table
    }
}
