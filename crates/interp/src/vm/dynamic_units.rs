//! Dynamic units: the text of EXECUTE and lines typed at the prompt.
//!
//! Each is a small program that is bound and executed like the main one. Its end continues at the
//! statement after the EXECUTE. The cache is bounded, so a program that keeps generating new text
//! does not grow.

use std::rc::Rc;

use mmbasic_syntax::Program;
use rustc_hash::FxHashMap;

use super::{CodeCache, LiteralParameters, StatementAddress, StatementRef, TemplateCache};
use crate::variables::StatementId;

const MAX_CACHED_UNITS: usize = 512;

pub(crate) struct DynamicUnit {
    pub program: Rc<Program>,
    /// The index of the program's statement that errors and costs are attributed to.
    pub origin: Option<usize>,
    /// Where execution continues after the unit. `None` for a prompt line.
    pub after: Option<StatementAddress>,
    pub literals: Rc<LiteralParameters>,
    pub(super) statements: Vec<StatementId>,
}

#[derive(Default)]
pub(crate) struct DynamicUnits {
    /// Indexed by unit index minus 1, because unit 0 is the program.
    units: Vec<Option<DynamicUnit>>,
    free_units: Vec<u16>,
    /// One cache for each bound EXECUTE, so that a recursive call cannot overwrite literals in use.
    templates: FxHashMap<StatementId, TemplateCache<u16>>,
    cached_count: usize,
}

impl DynamicUnits {
    pub fn get(&self, unit: u16) -> Option<&DynamicUnit> {
        self.units.get(usize::from(unit).checked_sub(1)?)?.as_ref()
    }

    pub(super) fn get_mut(&mut self, unit: u16) -> Option<&mut DynamicUnit> {
        self.units.get_mut(usize::from(unit).checked_sub(1)?)?.as_mut()
    }

    /// Returns the first statement of `text`, if the EXECUTE `current` has cached its template.
    pub fn find(&mut self, current: StatementRef, text: &[u8]) -> Option<StatementAddress> {
        self.templates
            .get_mut(&current.id.get())?
            .get(text)
            .map(|unit| StatementAddress { unit, statement: 0 })
    }
}

impl CodeCache {
    /// Adds `program`, loaded from `text`, and returns its first statement. `from` is the address
    /// of the EXECUTE `current`, or `None` at the prompt. `loop_statements` are the statements that
    /// live loops can still jump to.
    pub fn add_dynamic_unit(
        &mut self,
        current: StatementRef,
        from: Option<StatementAddress>,
        text: &[u8],
        program: Program,
        literals: Rc<LiteralParameters>,
        loop_statements: impl Iterator<Item = StatementRef>,
    ) -> StatementAddress {
        if self.dynamic_units.cached_count >= MAX_CACHED_UNITS {
            self.evict_dynamic_units(current, loop_statements);
        }
        let dynamic_unit = DynamicUnit {
            literals: literals.clone(),
            program: Rc::new(program),
            origin: from.and_then(|from| self.find_origin(from)),
            after: from.map(|from| from.with(self.unit(from).statement(from.index()).next)),
            statements: Vec::new(),
        };
        let dynamic_units = &mut self.dynamic_units;
        let unit = dynamic_units.free_units.pop().unwrap_or_else(|| {
            dynamic_units.units.push(None);
            dynamic_units.units.len() as u16
        });
        dynamic_units.units[usize::from(unit) - 1] = Some(dynamic_unit);
        if from.is_some() {
            dynamic_units
                .templates
                .entry(current.id.get())
                .or_default()
                .insert(text, literals, unit);
        }
        dynamic_units.cached_count += 1;
        StatementAddress { unit, statement: 0 }
    }

    /// Removes the dynamic units' references to statements that have just been evicted.
    pub(super) fn remove_evicted_from_units(&mut self) {
        self.dynamic_units.templates.clear();
        for dynamic_unit in self.dynamic_units.units.iter_mut().flatten() {
            dynamic_unit.statements.retain(|id| self.infos[id.0 as usize].key.0.unit != 0);
        }
    }

    /// Empties the cache, and frees every unit that execution cannot return to.
    fn evict_dynamic_units(
        &mut self,
        current: StatementRef,
        loop_statements: impl Iterator<Item = StatementRef>,
    ) {
        let mut reachable_units = Vec::new();
        for statement in self.active_call_sites(current).chain([current]).chain(loop_statements) {
            let after = |from: &StatementAddress| self.dynamic_units.get(from.unit)?.after;
            let addresses = std::iter::successors(Some(self.info(statement).address), after);
            reachable_units.extend(addresses.map(|address| address.unit));
        }
        self.dynamic_units.templates.clear();
        self.dynamic_units.cached_count = 0;
        for unit in (1..=self.dynamic_units.units.len() as u16)
            .filter(|unit| !reachable_units.contains(unit))
        {
            let Some(dynamic_unit) = self.dynamic_units.units[usize::from(unit) - 1].take() else {
                continue;
            };
            dynamic_unit.statements.into_iter().for_each(|id| self.evict_statement(id));
            self.dynamic_units.free_units.push(unit);
        }
    }
}
