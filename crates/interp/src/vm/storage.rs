//! Creating, erasing and resizing globals while the program runs.
//!
//! A by-reference parameter, a FOR loop and a half-evaluated statement all hold a variable's
//! address. On a board ERASE leaves those dangling. Here the storage is quarantined until they are
//! gone, so that a write through them cannot reach another variable.

use std::rc::Rc;

use mmbasic_cmm2::{BasicError, memory};
use mmbasic_syntax::ast::Name;

use crate::variables::{Variable, VariableLayout, already_declared};
use crate::vm::{CleanupKind, StatementRef, Vm};

fn create_not_found_error(name: &str) -> BasicError {
    BasicError::new(format!("Cannot find {name}"))
}

impl Vm {
    pub(crate) fn check_name_is_free(&self, name: &Name) -> Result<(), BasicError> {
        match self.program.code_cache.program.find_routine(&name.text) {
            Some(_) => Err(BasicError::new(format!("A sub/fun has the same name: {}", name.text))),
            None => Ok(()),
        }
    }

    /// Invalidates every handler, after a change of an option that binding depends on.
    pub fn rebind(&mut self) {
        self.program.code_cache.invalidate_all();
        self.request_safepoint();
    }

    /// Returns the number of globals, and of the locals of every active routine.
    pub fn count_variables(&self) -> usize {
        let (code_cache, current) = (&self.program.code_cache, self.current_statement);
        let statements = std::iter::once(current).chain(code_cache.active_call_sites(current));
        let count_locals = |statement| code_cache.info(statement).scope.visible_locals().count();
        self.program.globals.len() + statements.map(count_locals).sum::<usize>()
    }

    /// Executes OPTION BASE.
    pub fn set_base(&mut self, base: u8) -> Result<(), BasicError> {
        if self.program.options.is_base_locked {
            return Err(BasicError::new("Must be before DIM or LOCAL"));
        }
        if std::mem::replace(&mut self.program.options.base, base) != base {
            self.rebind();
        }
        self.lay_out_structures()
    }

    pub fn create_global(
        &mut self,
        name: &Rc<str>,
        layout: VariableLayout,
        flags: (bool, bool),
    ) -> Result<Variable, BasicError> {
        if self.program.globals.get(name).is_some() {
            return Err(already_declared(name));
        }
        let variable = self.program.globals.create(name, layout, flags, &mut self.machine.ram)?;
        self.program
            .globals
            .take_unresolved_dependents(name)
            .into_iter()
            .for_each(|id| self.program.code_cache.invalidate(id));
        Ok(variable)
    }

    /// Returns the depth of the outermost call that can hold the address of the global `name` while
    /// `current` runs. Any such address comes from an active call site that names the global.
    fn find_borrowing_depth(&self, name: &str, current: StatementRef) -> Option<u8> {
        let call_sites = self.program.code_cache.active_call_sites(current);
        let borrowers =
            call_sites.filter(|info| self.program.globals.has_dependent(name, info.id.get()));
        borrowers.map(|info| self.program.code_cache.info(info).scope.frame.depth + 1).min()
    }

    /// Executes ERASE for the statement `current`.
    pub(crate) fn erase(&mut self, name: &str, current: StatementRef) -> Result<(), BasicError> {
        let borrowing_depth = self.find_borrowing_depth(name, current);
        let erased = self
            .program
            .globals
            .erase(name, borrowing_depth)
            .ok_or_else(|| create_not_found_error(name))?;
        if let Some(array) = &erased.array {
            // A call in progress can still pass the array's elements on by reference.
            let call_sites = self.program.code_cache.active_call_sites(current);
            let ids = call_sites.map(|call_site| call_site.id.get());
            ids.filter(|id| erased.dependents.contains(id)).for_each(|id| array.add_dependent(id));
        }
        for id in erased.dependents {
            match &erased.array {
                Some(array) => self.program.code_cache.suspend_handler(id, array),
                None => self.program.code_cache.invalidate(id),
            }
        }
        self.release_quarantine(current);
        self.request_safepoint();
        Ok(())
    }

    /// Executes REDIM for the statement `current`.
    pub(crate) fn redim(
        &mut self,
        name: &str,
        layout: VariableLayout,
        preserve: bool,
        current: StatementRef,
    ) -> Result<(), BasicError> {
        let old = self
            .program
            .globals
            .variable(name)
            .ok_or_else(|| create_not_found_error(name))?
            .to_array()?;
        let layout = VariableLayout { stride: old.stride, ..layout };
        let last = old.rank() - 1;
        if preserve
            && (layout.extents[..last] != old.extents[..last]
                || layout.create_array(&[]).rank() != old.rank())
        {
            return Err(BasicError::new("Only the last array index can be changed"));
        }
        let bytes = self.machine.ram.allocate(layout.size()?)?;
        if preserve {
            memory::copy(bytes, &old.bytes[..old.bytes.len().min(bytes.len())]);
        }
        let borrowing_depth = self.find_borrowing_depth(name, current);
        self.program.globals.replace_array(
            name,
            layout.create_array(bytes),
            borrowing_depth,
            &self.machine.ram,
        );
        self.release_quarantine(current);
        Ok(())
    }

    /// Executes CLEAR.
    pub fn clear_variables(&mut self) -> Result<(), BasicError> {
        if self.is_in_routine(self.current_statement) {
            return Err(BasicError::new("Invalid in a subroutine"));
        }
        self.program.loops.drop_from(0);
        let names: Vec<_> = self.program.globals.names().cloned().collect();
        names.iter().try_for_each(|name| self.erase(name, self.current_statement))?;
        self.program.globals.clear(&mut self.machine.ram);
        self.program.options.is_base_locked = false;
        self.set_base(0)
    }

    /// Frees the quarantined storage that nothing refers to any more. `current` must not have
    /// begun, or must hold no variable's address.
    pub(crate) fn release_quarantine(&mut self, current: StatementRef) {
        if !self.program.globals.has_quarantine() {
            return;
        }
        let depth = self.program.code_cache.info(current).scope.frame.depth;
        self.program.globals.release_quarantine(depth, &mut self.machine.ram, |bytes| {
            self.program.loops.has_counter_in(bytes)
        });
        if self.program.globals.has_quarantine() {
            // Each of these frames then requests a safepoint as it returns.
            self.program
                .code_cache
                .active_frames(current)
                .for_each(|frame| frame.require_cleanup(CleanupKind::Memory));
        }
    }
}
