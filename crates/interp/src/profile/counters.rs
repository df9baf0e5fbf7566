//! Exact operation counts with almost no run-time overhead.
//!
//! Nodes count nothing. The binder records the operations in a statement's source as its
//! [`StaticCosts`], and the totals are those costs times the statement's hit count. A conditionally
//! executed part, such as an arm of CHOICE, has its own [`BranchCounter`].
//!
//! Invariant: static costs come from the source, so folding or fusing nodes never changes a
//! profile.

use std::cell::{Cell, RefCell};
use std::ops::AddAssign;
use std::rc::{Rc, Weak};

use mmbasic_cmm2::Time;
use mmbasic_syntax::BuiltinId;
use mmbasic_syntax::ast::{Operator, Prefix, Span};
use rustc_hash::FxHashMap;

use super::{Cause, Causes};
use crate::clock::Clock;
use crate::cost::{Evidence, TimeByEvidence};

/// A kind of operation, which is one row of the profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CostKey {
    Builtin(BuiltinId),
    /// A statement that is part of the grammar, such as `FOR` or `PRINT`.
    Keyword(&'static str),
    /// The machine code of the CSUB with this name, and the firmware functions that it calls.
    Csub(&'static str),
    Operator(Operator),
    Prefix(Prefix),
    Statement,
    Variable,
    Literal,
    Subscript,
    Call,
    SkippedText,
}

impl CostKey {
    /// Interns `name`, because a profile outlives the programs that RUN replaces.
    pub fn from_csub_name(name: &str) -> Self {
        thread_local! {
            static NAMES: RefCell<rustc_hash::FxHashSet<&'static str>> = RefCell::default();
        }
        NAMES.with_borrow_mut(|names| {
            let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
            names.insert(name);
            Self::Csub(name)
        })
    }
}

#[derive(Clone, Copy)]
struct CostEntry {
    key: CostKey,
    count: i64,
    cost: i64,
    evidence: Evidence,
    /// The work that `cost` pays for, if it was charged at a rate.
    cause: Option<Cause>,
    span: Span,
}

/// The cost of one execution of a statement, or of a part of one.
#[derive(Clone, Default)]
pub(crate) struct StaticCosts {
    pub cost: i64,
    /// The breakdown of `cost`. Empty unless profiling.
    entries: Vec<CostEntry>,
    /// Copies of the static costs of the parts that have a `BranchCounter`, for rolling their
    /// counts back after an error.
    parts: Vec<StaticCosts>,
}

impl StaticCosts {
    /// Adds one operation of kind `key`. It is recorded as an entry only if `itemised` is true.
    pub fn add_operation(
        &mut self,
        key: CostKey,
        cost: i64,
        evidence: Evidence,
        span: Span,
        itemised: bool,
    ) {
        self.cost += cost;
        if itemised {
            self.entries.push(CostEntry { key, count: 1, cost, evidence, cause: None, span });
        }
    }

    /// Adds `cost` to `key` without incrementing its count.
    pub fn add_cost(&mut self, key: CostKey, cost: i64, span: Span, itemised: bool) {
        self.cost += cost;
        if itemised && cost > 0 {
            self.entries.push(CostEntry {
                key,
                count: 0,
                cost,
                evidence: Evidence::Board,
                cause: None,
                span,
            });
        }
    }

    /// Adds the time of `cause` to `key` without incrementing its count.
    pub fn add_cause(
        &mut self,
        key: CostKey,
        cause: Cause,
        evidence: Evidence,
        span: Span,
        itemised: bool,
    ) {
        let cost = cause.time.0;
        self.cost += cost;
        if itemised {
            self.entries.push(CostEntry {
                key,
                count: 0,
                cost,
                evidence,
                cause: Some(cause),
                span,
            });
        }
    }

    /// Returns the static costs, and leaves `self` with the same total `cost` and no entries.
    pub fn take_entries(&mut self) -> Self {
        std::mem::replace(self, Self { cost: self.cost, ..Self::default() })
    }

    pub fn add_part(&mut self, part: &StaticCosts) {
        if !part.entries.is_empty() {
            self.parts.push(part.clone());
        }
    }

    /// Returns the entries of the statement and of each nested part that encloses `span`.
    fn find_active_entries(&self, span: Span) -> impl Iterator<Item = &CostEntry> {
        let encloses =
            move |entry: &CostEntry| entry.span.start <= span.start && span.end <= entry.span.end;
        let nested_costs = std::iter::successors(Some(self), move |static_costs| {
            static_costs.parts.iter().find(|part| part.entries.iter().any(encloses))
        });
        nested_costs.flat_map(|static_costs| &static_costs.entries)
    }

    /// Merges the entries that have the same key, evidence and cause, so that an accumulated list
    /// stays short.
    pub fn merge_entries(&mut self) {
        let mut merged: Vec<CostEntry> = Vec::new();
        let get_identity =
            |entry: &CostEntry| (entry.key, entry.evidence, entry.cause.map(|cause| cause.name));
        for entry in self.entries.drain(..) {
            match merged.iter_mut().find(|existing| get_identity(existing) == get_identity(&entry))
            {
                Some(existing) => {
                    (existing.count, existing.cost) =
                        (existing.count + entry.count, existing.cost + entry.cost);
                    if let Some((sum, cause)) = existing.cause.as_mut().zip(entry.cause) {
                        (sum.amount, sum.time) = (sum.amount + cause.amount, sum.time + cause.time);
                    }
                }
                None => merged.push(entry),
            }
        }
        self.entries = merged;
    }
}

#[derive(Clone, Default)]
pub(crate) struct Total {
    pub count: i64,
    pub cost: TimeByEvidence,
    pub causes: Causes,
}

impl AddAssign<&Self> for Total {
    fn add_assign(&mut self, other: &Self) {
        self.count += other.count;
        self.cost += other.cost;
        self.causes += &other.causes;
    }
}

/// The counters of one program.
#[derive(Default)]
pub(crate) struct CostTotals {
    /// Keyed by statement index and operation.
    totals: RefCell<FxHashMap<(u32, CostKey), Total>>,
    branches: RefCell<Vec<Weak<BranchHits>>>,
}

impl CostTotals {
    /// Removes and returns the totals, including the hits of every live [`BranchCounter`].
    pub fn take_totals(&self) -> FxHashMap<(u32, CostKey), Total> {
        self.branches.borrow().iter().filter_map(Weak::upgrade).for_each(|hits| hits.flush());
        // The next frame probably needs as many entries.
        let capacity = self.totals.borrow().len();
        self.totals.replace(FxHashMap::with_capacity_and_hasher(capacity, Default::default()))
    }

    fn register_branch(&self, hits: &Rc<BranchHits>) {
        let mut branches = self.branches.borrow_mut();
        if branches.len() == branches.capacity() {
            branches.retain(|branch| branch.strong_count() > 0);
            // Keeping half of the capacity free makes the scan's amortised cost constant.
            let live_count = branches.len();
            branches.reserve(live_count);
        }
        branches.push(Rc::downgrade(hits));
    }

    pub fn add(&self, statement: u32, key: CostKey, count: i64, cost: i64, evidence: Evidence) {
        let mut totals = self.totals.borrow_mut();
        let total = totals.entry((statement, key)).or_default();
        total.count += count;
        total.cost += TimeByEvidence::new(evidence, Time(cost));
    }

    /// Records the amount of `cause`, whose time the caller has passed to `add`.
    pub fn add_cause(&self, statement: u32, key: CostKey, cause: Cause) {
        self.totals.borrow_mut().entry((statement, key)).or_default().causes.add(cause);
    }
}

/// Static costs, and the statement and table that they are attributed to.
pub(crate) struct CostAttribution {
    pub static_costs: StaticCosts,
    pub statement: u32,
    pub cost_totals: Rc<CostTotals>,
    /// The attributions of the statements that jump threading elided before this one.
    pub elided_statements: Vec<CostAttribution>,
}

impl CostAttribution {
    /// Adds `hits` executions to `cost_totals`.
    pub fn flush_counts(&self, hits: u64) {
        self.elided_statements.iter().for_each(|attribution| attribution.flush_counts(hits));
        self.static_costs.entries.iter().for_each(|entry| self.add_entry(entry, hits as i64));
    }

    fn add_entry(&self, entry: &CostEntry, hits: i64) {
        let CostEntry { key, count, cost, evidence, cause, .. } = *entry;
        self.cost_totals.add(self.statement, key, hits * count, hits * cost, evidence);
        if let Some(cause) = cause {
            self.cost_totals.add_cause(self.statement, key, cause.repeat(hits));
        }
    }

    /// Rolls back the counts of the operations that an error at `error_span` left unexecuted.
    /// Evaluation is left to right and innermost first, so those are the operations that end after
    /// `error_span` or enclose it. Their cost moves to `CostKey::Statement`, because the clock has
    /// already advanced, and it approximates the cost of handling the error.
    pub fn subtract_unexecuted(&self, error_span: Span) {
        // An error with an empty span comes from a device, after every operand has been evaluated.
        for entry in
            self.static_costs.find_active_entries(error_span).filter(|_| error_span.end > 0)
        {
            let Span { start, end } = entry.span;
            if end > error_span.end || (end == error_span.end && start < error_span.start) {
                self.add_entry(entry, -1);
                self.cost_totals.add(
                    self.statement,
                    CostKey::Statement,
                    0,
                    entry.cost,
                    Evidence::Guess,
                );
            }
        }
    }

    /// Rolls back the counts of the operations left unexecuted because the FUNCTION call at
    /// `call_span` never returned. A call made by EVAL has no entry here, and is ignored.
    pub fn subtract_unfinished_call(&self, call_span: Span) {
        if self
            .static_costs
            .find_active_entries(call_span)
            .any(|entry| entry.key == CostKey::Call && entry.span == call_span)
        {
            self.subtract_unexecuted(call_span);
        }
    }
}

/// Charges the cost of a conditionally executed part of a statement, and counts its executions.
pub struct BranchCounter {
    cost: i64,
    /// Present when profiling.
    hits: Option<Rc<BranchHits>>,
}

struct BranchHits {
    /// The number of executions since the last `flush`.
    count: Cell<u64>,
    attribution: CostAttribution,
}

impl BranchHits {
    fn flush(&self) {
        if let count @ 1.. = self.count.take() {
            self.attribution.flush_counts(count);
        }
    }
}

impl BranchCounter {
    pub(crate) fn new(cost: i64, attribution: Option<CostAttribution>) -> Self {
        let hits =
            attribution.map(|attribution| Rc::new(BranchHits { count: Cell::new(0), attribution }));
        hits.iter().for_each(|hits| hits.attribution.cost_totals.register_branch(hits));
        Self { cost, hits }
    }

    #[inline(always)]
    pub(crate) fn record_hit(&self, clock: &mut Clock) {
        clock.fuel -= self.cost;
        if let Some(hits) = &self.hits {
            std::hint::cold_path();
            hits.count.set(hits.count.get().wrapping_add(1));
        }
    }

    /// Rolls back the counts after an error at `error_span` in this part. This is needed only for a
    /// part that no statement's static costs include, such as the expression of EVAL.
    #[cold]
    pub(crate) fn subtract_unexecuted(&self, error_span: Option<Span>) {
        if let Some((hits, error_span)) = self.hits.as_ref().zip(error_span) {
            hits.attribution.subtract_unexecuted(error_span);
        }
    }
}

impl Drop for BranchHits {
    fn drop(&mut self) {
        self.flush();
    }
}
