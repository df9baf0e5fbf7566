//! Descriptive statistics and the chi-squared test.

use super::matrix::{Matrix, dot};

/// The significance levels of the firmware's chi-squared table, in percent.
const SIGNIFICANCE_LEVELS: [f64; 15] =
    [0.1, 0.2, 0.5, 1.0, 2.0, 2.5, 5.0, 10.0, 20.0, 50.0, 90.0, 95.0, 97.5, 99.0, 99.5];

/// Returns the median of `values`, which must not be empty.
pub fn compute_median(mut values: Vec<f64>) -> f64 {
    let count = values.len();
    let (below, &mut middle, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    if count % 2 == 1 {
        return middle;
    }
    (below.iter().copied().fold(f64::NEG_INFINITY, f64::max) + middle) / 2.0
}

/// Returns the sample standard deviation of `values`, which divides by one less than their count.
pub fn compute_standard_deviation(values: Vec<f64>) -> f64 {
    let deviations = subtract_mean(values);
    (dot(&deviations, &deviations) / (deviations.len() as f64 - 1.0)).sqrt()
}

/// Returns Pearson's correlation coefficient of `a` and `b`.
pub fn compute_correlation(a: Vec<f64>, b: Vec<f64>) -> f64 {
    let (a, b) = (subtract_mean(a), subtract_mean(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

fn subtract_mean(mut values: Vec<f64>) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
    values
}

/// Returns Pearson's statistic for the contingency `table`.
pub fn compute_chi_squared(table: &Matrix) -> f64 {
    let totals = |table: &Matrix| -> Vec<f64> {
        table.values.chunks(table.columns).map(|row| row.iter().sum()).collect()
    };
    let (rows, columns) = (totals(table), totals(&table.transposed()));
    let total: f64 = rows.iter().sum();
    let expected =
        rows.iter().flat_map(|row| columns.iter().map(move |column| row * column / total));
    let terms = table.values.iter().zip(expected);
    terms.map(|(observed, expected)| (observed - expected) * (observed - expected) / expected).sum()
}

/// Returns the p-value of `table` in per cent, rounded towards 10 to a significance level.
pub fn compute_chi_squared_level(table: &Matrix) -> f64 {
    let freedom = (table.rows() - 1) * (table.columns - 1);
    let percent = 100.0 * compute_upper_tail(compute_chi_squared(table), freedom);
    let mut levels = SIGNIFICANCE_LEVELS.into_iter();
    let level = match percent < 10.0 {
        true => levels.find(|&level| level >= percent),
        false => levels.rfind(|&level| level <= percent),
    };
    level.unwrap_or(f64::NAN)
}

/// Returns the probability of exceeding `statistic` with `freedom` degrees of freedom, by a series
/// with one term for every two degrees.
fn compute_upper_tail(statistic: f64, freedom: usize) -> f64 {
    let half = (statistic / 2.0).max(f64::MIN_POSITIVE);
    let odd = if freedom % 2 == 1 { libm::erfc(half.sqrt()) } else { 0.0 };
    let term = |degrees: usize| {
        let shape = degrees as f64 / 2.0;
        libm::exp(shape * libm::log(half) - half - libm::lgamma(shape + 1.0))
    };
    odd + (freedom % 2..freedom).step_by(2).map(term).sum::<f64>()
}
