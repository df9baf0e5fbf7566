//! Charging for work that depends on run-time data, such as the pixels that a builtin draws.

use mmbasic_cmm2::{Board, Time};
use mmbasic_syntax::BuiltinId;

use super::{InterruptSource, StatementRef, Vm};
use crate::cost::{self, Evidence, Rate, WorkUnit};
use crate::profile::{BranchCounter, Cause, CostKey};

impl Vm {
    /// The statement that is calling a builtin, and that builtin. `charge` attributes time to them.
    #[inline(always)]
    pub fn call_site(&self) -> (StatementRef, BuiltinId) {
        (self.current_statement, self.profiler.builtin)
    }

    #[inline(always)]
    pub fn set_call_site(&mut self, call_site: (StatementRef, BuiltinId)) {
        (self.current_statement, self.profiler.builtin) = call_site;
    }

    /// Charges and counts one execution of the conditional code that `branch_counter` belongs to.
    #[inline(always)]
    pub fn record_hit(&mut self, branch_counter: &BranchCounter) {
        branch_counter.record_hit(&mut self.clock);
    }

    /// Charges the builtin that has just returned for anything that it has drawn.
    #[inline(always)]
    pub fn charge_any_drawing(&mut self) {
        if self.scheduler.has_drawn {
            self.charge_drawing();
        }
    }

    /// Converts `cost` on a generation 2 board to the cost on the emulated board.
    #[inline]
    pub(crate) fn scale_to_board(&self, cost: i64) -> i64 {
        scale_cost(cost, self.settings.board)
    }

    /// Charges the operation `key` of the statement `current` for `amount` units at `rate`.
    #[inline]
    fn charge_rate(&mut self, current: StatementRef, key: CostKey, rate: &Rate, amount: u64) {
        let cost = self.scale_to_board(rate.scale(amount));
        self.clock.fuel -= cost;
        if self.profiler.cost_totals.is_some() {
            self.record_cause(current, key, rate.evidence, Cause::new(rate, amount, Time(cost)));
        }
    }

    #[cold]
    fn record_cause(&self, current: StatementRef, key: CostKey, evidence: Evidence, cause: Cause) {
        let code_cache = &self.program.code_cache;
        if cause.amount != 0
            && let Some(cost_totals) = &self.profiler.cost_totals
            && let Some(statement) = code_cache.find_origin(code_cache.info(current).address)
        {
            cost_totals.add(statement as u32, key, 0, cause.time.0, evidence);
            cost_totals.add_cause(statement as u32, key, cause);
        }
    }

    /// Charges the running builtin for `amount` units at `rate`.
    #[inline]
    pub fn charge(&mut self, rate: Rate, amount: usize) {
        let key = CostKey::Builtin(self.profiler.builtin);
        self.charge_rate(self.current_statement, key, &rate, amount as u64);
    }

    /// Charges the running builtin for `amount` of `unit`, at the builtin's own rate.
    #[inline]
    pub fn charge_work(&mut self, unit: WorkUnit, amount: usize) {
        self.charge(self.binder.get_cost(self.profiler.builtin).get_rate(unit), amount);
    }

    /// Charges the running builtin for searching the heap `allocation_count` times.
    pub fn charge_heap_searches(&mut self, allocation_count: usize) {
        self.charge(
            cost::HEAP_PAGE,
            allocation_count.saturating_mul(self.machine.count_heap_pages()),
        );
    }

    /// Charges the statement `current`, which starts with `keyword`, for `amount` units at `rate`
    /// and for anything that it has drawn.
    #[inline]
    pub(crate) fn charge_keyword(
        &mut self,
        current: StatementRef,
        keyword: &'static str,
        rate: Rate,
        amount: usize,
    ) {
        self.charge_with_drawing(current, CostKey::Keyword(keyword), rate, amount as u64);
    }

    /// Charges the CSUB that `key` names for `time`, and for anything that it has drawn.
    #[inline]
    pub(super) fn charge_machine_code(&mut self, key: CostKey, time: Time) {
        self.charge_with_drawing(self.current_statement, key, cost::MACHINE_CODE, time.0 as u64);
    }

    #[inline]
    fn charge_with_drawing(
        &mut self,
        current: StatementRef,
        key: CostKey,
        rate: Rate,
        amount: u64,
    ) {
        self.charge_rate(current, key, &rate, amount);
        if self.scheduler.has_drawn {
            self.charge_drawing_to(current, key);
        }
    }

    /// Charges the running builtin for what it has drawn.
    pub(crate) fn charge_drawing(&mut self) {
        if self.scheduler.has_drawn {
            self.charge_drawing_to(self.current_statement, CostKey::Builtin(self.profiler.builtin));
        }
    }

    #[inline(never)]
    fn charge_drawing_to(&mut self, current: StatementRef, key: CostKey) {
        self.scheduler.has_drawn = false;
        if self.program.interrupts.handler(InterruptSource::SpriteCollision).is_some() {
            self.clock.request_safepoint();
        }
        if self.profiler.cost_totals.is_some() {
            return self.record_drawing(current, key);
        }
        // Each cause is rounded as in `record_drawing`, so that profiling does not change the clock.
        let (mut cost, board) = (0, self.settings.board);
        cost::itemize_drawing(&mut self.machine, |rate, amount| {
            cost += scale_cost(rate.scale(amount), board);
        });
        self.clock.fuel -= cost;
    }

    #[cold]
    fn record_drawing(&mut self, current: StatementRef, key: CostKey) {
        let mut items = Vec::new();
        cost::itemize_drawing(&mut self.machine, |rate, amount| items.push((*rate, amount)));
        items.iter().for_each(|(rate, amount)| self.charge_rate(current, key, rate, *amount));
    }
}

/// Converts `cost` on a generation 2 board to the cost on `board`.
#[inline]
fn scale_cost(cost: i64, board: Board) -> i64 {
    match board.megahertz() {
        480 => cost,
        megahertz => cost.saturating_mul(480) / megahertz,
    }
}
