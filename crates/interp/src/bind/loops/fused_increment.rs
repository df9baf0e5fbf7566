//! Fusion of the `INC i` or `i = i + n` that ends the body of most DO loops.
//!
//! The increment is bound as a threaded jump to a LOOP that applies it before its test, as NEXT
//! steps the counter of a FOR loop.

use crate::nodes::{Number, NumberLvalue};
use crate::value::Arithmetic;
use crate::variables::NumberCell;

#[derive(Clone, Copy)]
pub(in crate::bind) struct FusedIncrement {
    variable: NumberCell,
    amount: NumberCell,
    is_float: bool,
}

impl FusedIncrement {
    /// Returns `None` unless `location` has a fixed address and `amount` is a literal or has one
    /// too.
    pub fn new<T: Arithmetic>(location: &NumberLvalue, amount: &Number<T>) -> Option<Self> {
        let &NumberLvalue::Fixed(variable) = location else { return None };
        Some(Self { variable, amount: amount.as_cell()?, is_float: T::IS_FLOAT })
    }

    #[inline(always)]
    pub(super) fn apply(&self) {
        if self.is_float { self.apply_as::<f64>() } else { self.apply_as::<i64>() }
    }

    #[inline(always)]
    fn apply_as<T: Arithmetic>(&self) {
        let sum = T::from_word(self.variable.get()).plus(T::from_word(self.amount.get()));
        self.variable.set(sum.to_word());
    }
}
