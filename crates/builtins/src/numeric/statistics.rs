//! The MATH() functions that summarise an array.

use super::{NumericArray, SECTION};
use crate::algorithms::matrix::Matrix;
use crate::algorithms::statistics;
use crate::prelude::*;

/// Returns the first element of `array` than which no other `is_better`, and stores its subscript
/// in `subscript`.
#[inline]
fn find_extremum(
    vm: &mut Vm,
    array: Array,
    subscript: Option<Slot>,
    is_better: impl Fn(f64, f64) -> bool,
) -> Result<f64> {
    let numbers = NumericArray::any(array, 1)?.charge_pass(vm).charge_conversion(vm);
    // Searching for the next better element avoids a dependency chain between the comparisons.
    let mut elements = numbers.values().zip(array.base.into()..);
    let (mut value, mut found_subscript) = (f64::NAN, 0);
    while let Some(better) = elements.find(|&(next, _)| is_better(next, value) || value.is_nan()) {
        (value, found_subscript) = better;
    }
    if let Some(variable) = subscript {
        numbers.check_rank(1)?;
        variable.set(Value::Integer(found_subscript))?;
    }
    Ok(value)
}

fn read_contingency_table(vm: &mut Vm, table: Array) -> Result<Matrix> {
    let table = NumericArray::any(table, 1)?.charge_pass(vm).charge_conversion(vm).to_matrix()?;
    // The firmware allocates each row of two matrices.
    vm.charge_heap_searches(2 * table.rows());
    if table.columns < 2 || table.rows() < 2 {
        fail!("Needs at least 2 rows and 2 columns");
    }
    Ok(table)
}

builtins!(
    #![missing_arguments("Argument count")]

    /// Returns the sum of the elements of `array()`, as a float.
    #[function("MATH(SUM array())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_sum(vm: &mut Vm, array: Array) -> Result<f64> {
        Ok(NumericArray::any(array, 1)?.charge_pass(vm).charge_conversion(vm).values().sum())
    }

    /// Returns the arithmetic mean of the elements of `array()`.
    #[function("MATH(MEAN array())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_mean(vm: &mut Vm, array: Array) -> Result<f64> {
        Ok(compute_sum(vm, array)? / array.len() as f64)
    }

    /// Returns the median of the elements of `array()`. For an even count it is the mean of the
    /// middle two.
    #[function("MATH(MEDIAN array())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_median(vm: &mut Vm, array: Array) -> Result<f64> {
        let values = NumericArray::any(array, 1)?.to_vec();
        vm.charge_work(WorkUnit::Step, values.len() * values.len().ilog2() as usize);
        Ok(statistics::compute_median(values))
    }

    /// Returns the sample standard deviation of the elements of `array()`, which divides by one
    /// less than their number.
    #[function("MATH(SD array())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_standard_deviation(vm: &mut Vm, array: Array) -> Result<f64> {
        // The firmware converts each element for the mean, and again for its deviation.
        let numbers = NumericArray::any(array, 1)?.charge_conversion(vm).charge_conversion(vm);
        Ok(statistics::compute_standard_deviation(numbers.charge_pass(vm).to_vec()))
    }

    /// Returns the greatest element of `array()`, as a float. The variable `subscript%` receives
    /// its subscript.
    #[function("MATH(MAX array() [, subscript%])")]
    #[missing_arguments("Variable name")]
    fn find_max(vm: &mut Vm, array: Array, subscript: Option<Slot>) -> Result<f64> {
        find_extremum(vm, array, subscript, |a, b| a > b)
    }

    /// Returns the least element of `array()`, as a float. The variable `subscript%` receives its
    /// subscript.
    #[function("MATH(MIN array() [, subscript%])")]
    #[missing_arguments("Variable name")]
    fn find_min(vm: &mut Vm, array: Array, subscript: Option<Slot>) -> Result<f64> {
        find_extremum(vm, array, subscript, |a, b| a < b)
    }

    /// Returns Pearson's correlation coefficient of `a()` and `b()`.
    #[function("MATH(CORREL a(), b())")]
    fn compute_correlation(vm: &mut Vm, a: Array, b: Array) -> Result<f64> {
        let a = NumericArray::any(a, 1)?.charge_pass(vm).charge_conversion(vm);
        Ok(statistics::compute_correlation(
            a.to_vec(),
            NumericArray::any(b, 2)?.check_length(a.len())?.charge_pass(vm).charge_conversion(vm).to_vec(),
        ))
    }

    /// Returns Pearson's chi-squared statistic for `table()`, a two-dimensional array of counts.
    #[function("MATH(CHI table())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_chi_squared(vm: &mut Vm, table: Array) -> Result<f64> {
        Ok(statistics::compute_chi_squared(&read_contingency_table(vm, table)?))
    }

    /// Returns the significance level in per cent of the chi-squared test on `table()`, a
    /// two-dimensional array of counts. It is one of the standard tabulated levels from 0.1 to
    /// 99.5.
    #[function("MATH(CHI_P table())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_chi_squared_level(vm: &mut Vm, table: Array) -> Result<f64> {
        Ok(statistics::compute_chi_squared_level(&read_contingency_table(vm, table)?))
    }
);
