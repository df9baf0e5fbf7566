//! The building blocks of neural networks: activation functions, the outer product, convolution and
//! pooling. The first subscript of a matrix is the column.

use super::linear::{charge_multiplications, check_vector};
use super::{NumericArray, SECTION};
use crate::algorithms::matrix::{self, Matrix};
use crate::prelude::*;

/// Checks that `from` and `to` are float arrays of equal length, and charges for one transcendental
/// function of each element.
fn prepare_activation(vm: &mut Vm, from: Array, to: Array) -> Result<(NumericArray, NumericArray)> {
    let from = NumericArray::floats(from, 1)?;
    let to = NumericArray::floats(to, 2)?.check_length(from.len())?;
    Ok((from.charge_pass(vm), to))
}

/// Checks that `to`, which is argument 3, is a float matrix whose columns and rows are `shape`.
fn check_target(to: Array, shape: (usize, usize)) -> Result<NumericArray> {
    let to = NumericArray::floats(to, 3)?;
    if to.shape()? != shape {
        fail!("Array size mismatch");
    }
    Ok(to)
}

fn check_distinct(to: Array, sources: &[Array]) -> Result<()> {
    if sources.iter().any(|source| std::ptr::eq(source.bytes, to.bytes)) {
        fail!("Destination array same as source");
    }
    Ok(())
}

/// Stores in `to` the result of `reduce` on the rows of each window of `image`. The windows are
/// `width` by `height`, and start every `stride` columns and rows. At least one must fit.
fn reduce_windows(
    vm: &mut Vm,
    image: &Matrix,
    (width, height, stride): (usize, usize, usize),
    to: Array,
    reduce: impl Fn(&mut dyn Iterator<Item = &[f64]>) -> f64,
) -> Result<()> {
    let columns = (image.columns - width) / stride + 1;
    let to = check_target(to, (columns, (image.rows() - height) / stride + 1))?;
    charge_multiplications(vm, to.len().saturating_mul(width * height))?;
    to.store((0..to.len()).map(|index| {
        let (left, top) = (index % columns * stride, index / columns * stride);
        let rows = image.values[top * image.columns..].chunks(image.columns).take(height);
        reduce(&mut rows.map(|row| &row[left..left + width]))
    }))
}

builtins!(
    #![missing_arguments("Argument count")]

    /// Stores each element of `from()` in `to()`, limited to the range from `low` to `high`. The
    /// arrays must have equal lengths, and each may hold integers or floats.
    ///
    ///     DIM a(2) = (-8, 2, 40)
    ///     MATH CLAMP a(), 0, 10, a()
    ///     PRINT a(0); a(1); a(2)  ' Prints 0 2 10
    #[command("MATH CLAMP from(), low, high, to()")]
    #[availability(Firmware7)]
    fn clamp_elements(vm: &mut Vm, from: Array, low: f64, high: f64, to: Array) -> Result<()> {
        let from = NumericArray::any(from, 1)?.charge_pass(vm);
        if low > high {
            fail!("Low limit above high limit");
        }
        let to = NumericArray::any(to, 4)?;
        if to.len() != from.len() {
            fail!("Size mismatch");
        }
        if from.is_float() || to.is_float() {
            // A NaN element is copied, and a NaN limit has no effect.
            return to
                .store(from.values().map(|x| if x.is_nan() { x } else { x.max(low).min(high) }));
        }
        // The conversion saturates, and elements beyond 2^53 stay exact.
        let (low, high) = (low.round() as i64, high.round() as i64);
        to.store_integers(from.integer_values().map(|n| n.max(low).min(high)));
        Ok(())
    }

    /// Stores 1 / (1 + EXP(-x)) in `to()` for each element x of `from()`. Both are float arrays of
    /// equal length, and may be one array.
    ///
    ///     DIM a(1) = (0, 800)
    ///     MATH SIGMOID a(), a()
    ///     PRINT a(0); a(1)  ' Prints 0.5 1
    #[command("MATH SIGMOID from(), to()")]
    #[availability(Firmware8)]
    fn apply_sigmoid(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        let (from, to) = prepare_activation(vm, from, to)?;
        to.store(from.values().map(|x| 1.0 / (1.0 + libm::exp(-x))))
    }

    /// Stores the hyperbolic tangent of each element of `from()` in `to()`. Both are float arrays
    /// of equal length, and may be one array.
    ///
    ///     DIM a(1) = (0, 800)
    ///     MATH TANH a(), a()
    ///     PRINT a(0); a(1)  ' Prints 0 1
    #[command("MATH TANH from(), to()")]
    #[availability(Firmware8)]
    fn apply_tanh(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        let (from, to) = prepare_activation(vm, from, to)?;
        to.store(from.values().map(libm::tanh))
    }

    /// Stores EXP(x) in `to()` for each element x of `from()`, scaled so that the results add up to
    /// 1. Both are float arrays of equal length, and may be one array. Large elements do not
    /// overflow.
    ///
    ///     DIM a(1) = (1000, 1000 + LOG(3))
    ///     MATH SOFTMAX a(), a()
    ///     PRINT a(0); a(1)  ' Prints 0.25 0.75
    #[command("MATH SOFTMAX from(), to()")]
    #[availability(Firmware8)]
    fn apply_softmax(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        let (from, to) = prepare_activation(vm, from, to)?;
        let maximum = from.values().fold(f64::NEG_INFINITY, f64::max);
        to.store(from.values().map(|x| libm::exp(x - maximum)))?;
        let sum: f64 = to.charge_pass(vm).values().sum();
        to.store(to.values().map(|x| x / sum))
    }

    /// Stores the outer product of the float vectors `a()` and `b()` in the float matrix `to()`, so
    /// that to(i, j) is a(i) * b(j).
    ///
    ///     DIM a(2) = (1, 2, 3), b(1) = (4, 5), m(2, 1)
    ///     MATH V_OUTER a(), b(), m()
    ///     PRINT m(2, 0); m(2, 1)  ' Prints 12 15
    #[command("MATH V_OUTER a(), b(), to()")]
    #[availability(Firmware8)]
    fn compute_outer_product(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        let (a, b) = (check_vector(a, 1)?, check_vector(b, 2)?);
        let to = check_target(to, (a.len(), b.len()))?.charge_pass(vm);
        to.store(b.values().flat_map(|y| a.values().map(move |x| x * y)))
    }

    /// Slides `kernel()` over `from()` in steps of `stride`, by default 1, and stores the sum of
    /// the products at each position in `to()`. The kernel is not flipped, and there is no padding.
    /// All three are float matrices, and `to()` has one element for each position.
    ///
    ///     DIM image(2, 1) = (1, 2, 3, 4, 5, 6), kernel(1, 1) = (1, 0, 0, 10), sums(1, 0)
    ///     MATH CONV2D image(), kernel(), sums()
    ///     PRINT sums(0, 0); sums(1, 0)  ' Prints 51 62
    #[command("MATH CONV2D from(), kernel(), to() [, stride]")]
    #[availability(Firmware8)]
    fn convolve_matrix(
        vm: &mut Vm,
        from: Array,
        kernel: Array,
        to: Array,
        stride: Option<IntInRange<1, 65535>>,
    ) -> Result<()> {
        let image = NumericArray::floats(from, 1)?.to_matrix()?;
        let weights = NumericArray::floats(kernel, 2)?.to_matrix()?;
        if weights.columns > image.columns || weights.rows() > image.rows() {
            fail!("Kernel larger than the array");
        }
        check_distinct(to, &[from, kernel])?;
        let window = (weights.columns, weights.rows(), stride.map_or(1, |stride| stride.index()));
        reduce_windows(vm, &image, window, to, |rows| {
            rows.zip(weights.values.chunks(weights.columns)).map(|(a, b)| matrix::dot(a, b)).sum()
        })
    }

    /// Divides `from()` into squares of `size` by `size` elements, and stores the maximum or the
    /// average of each in `to()`, as `method` is MAX, the default, or AVERAGE. Both are float
    /// matrices, and the columns and rows that are left over are not used.
    ///
    ///     DIM image(3, 1) = (1, 2, 3, 4, 5, 6, 7, 8), pooled(1, 0)
    ///     MATH POOL image(), 2, pooled(), AVERAGE
    ///     PRINT pooled(0, 0); pooled(1, 0)  ' Prints 3.5 5.5
    #[command("MATH POOL from(), size, to() [, method]")]
    #[availability(Firmware8)]
    fn pool_matrix(
        vm: &mut Vm,
        from: Array,
        size: i64,
        to: Array,
        method: Option<KeywordArgument>,
    ) -> Result<()> {
        let image = NumericArray::floats(from, 1)?.to_matrix()?;
        let size = check_range(size, 1, image.columns.min(image.rows()) as i64)? as usize;
        let is_average = match method.as_deref() {
            None | Some("MAX") => false,
            Some("AVERAGE") => true,
            Some(_) => fail!("Invalid syntax"),
        };
        check_distinct(to, &[from])?;
        reduce_windows(vm, &image, (size, size, size), to, |rows| match is_average {
            true => rows.flatten().sum::<f64>() / (size * size) as f64,
            false => rows.flatten().copied().fold(f64::NEG_INFINITY, f64::max),
        })
    }
);
