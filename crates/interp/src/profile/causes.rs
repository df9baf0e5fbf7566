//! The causes of an operation's data-dependent time, such as the pixels that it has drawn.

use std::ops::AddAssign;

use mmbasic_cmm2::Time;

use crate::cost::Rate;

/// The work that was charged at one [`Rate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The name of the rate, such as `filled bytes`.
    pub name: &'static str,
    pub amount: i64,
    pub time: Time,
}

impl Cause {
    pub(crate) fn new(rate: &Rate, amount: u64, time: Time) -> Self {
        Self { name: rate.name, amount: amount as i64, time }
    }

    /// Returns the work of `count` executions.
    pub(crate) fn repeat(self, count: i64) -> Self {
        Self { amount: self.amount * count, time: self.time * count, ..self }
    }
}

/// A list of causes with distinct names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Causes(Vec<Cause>);

impl Causes {
    pub fn iter(&self) -> impl Iterator<Item = &Cause> {
        self.0.iter().filter(|cause| cause.amount != 0)
    }

    pub(crate) fn add(&mut self, cause: Cause) {
        match self.0.iter_mut().find(|existing| existing.name == cause.name) {
            Some(existing) => {
                existing.amount = existing.amount.saturating_add(cause.amount);
                existing.time += cause.time;
            }
            None => self.0.push(cause),
        }
    }
}

impl AddAssign<&Self> for Causes {
    fn add_assign(&mut self, other: &Self) {
        other.0.iter().for_each(|&cause| self.add(cause));
    }
}
