//! The costs that are particular to one builtin.

use super::{Evidence, Rate};

/// A unit of a builtin's own work. Each builtin has its own rate for each unit.
#[derive(Clone, Copy)]
pub enum WorkUnit {
    /// An element of an array.
    Element,
    /// A byte of a string or of a block of memory.
    Byte,
    /// A step of an algorithm that is not linear in its input, such as a comparison in a sort.
    Step,
}

/// The cost of a builtin's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinCost {
    pub evidence: Evidence,
    /// The nanoseconds to add to the general cost of a call with its arguments. It is negative for
    /// a builtin that parses less than most.
    pub call: i64,
    /// The picoseconds for each [`WorkUnit`].
    pub unit_costs: [i64; 3],
}

impl BuiltinCost {
    #[inline]
    pub fn get_rate(&self, unit: WorkUnit) -> Rate {
        let name = ["elements", "bytes", "steps"][unit as usize];
        Rate { name, evidence: self.evidence, picoseconds: self.unit_costs[unit as usize] }
    }
}
