//! Vectors and matrices. The first subscript of a matrix is the column.

use mmbasic_interp::format::{self, Layout};

use super::{NumericArray, SECTION};
use crate::algorithms::matrix::{self, Matrix};
use crate::prelude::*;

/// A matrix command cannot be interrupted, and this limits one to a few seconds.
const MAX_MULTIPLICATIONS: usize = 1 << 30;

pub(super) fn charge_multiplications(vm: &mut Vm, count: usize) -> Result<()> {
    check_multiplication_count(count)?;
    vm.charge_work(WorkUnit::Step, count);
    Ok(())
}

fn check_multiplication_count(count: usize) -> Result<()> {
    if count > MAX_MULTIPLICATIONS {
        fail!("Matrix too large");
    }
    Ok(())
}

fn read_square_matrix(vm: &mut Vm, array: Array, is_inverted: bool) -> Result<Matrix> {
    let matrix = NumericArray::floats(array, 1)?.to_matrix()?;
    if matrix.columns != matrix.rows() {
        fail!("Array must be square");
    }
    check_multiplication_count(matrix.columns.pow(3))?;
    charge_cofactor_expansion(vm, matrix.columns, is_inverted);
    Ok(matrix)
}

/// The firmware expands a determinant by cofactors, and allocates a matrix for each minor in a heap
/// that it searches linearly. An inverse takes `order` times as long.
fn charge_cofactor_expansion(vm: &mut Vm, order: usize, is_inverted: bool) {
    /// A board takes half a minute to invert a matrix of this order. A larger one is priced alike.
    const MAX_ORDER: usize = 6;
    let order = order.min(MAX_ORDER);
    let (minor_count, repeat_count) =
        ((1..=order).product::<usize>(), if is_inverted { order } else { 1 });
    vm.charge_work(WorkUnit::Element, repeat_count * minor_count);
    vm.charge_work(WorkUnit::Step, repeat_count * minor_count.pow(2));
}

fn store_matrix(to: Array, position: u8, matrix: Matrix, mismatch: &str) -> Result<()> {
    let to = NumericArray::floats(to, position)?;
    if to.shape()? != (matrix.columns, matrix.rows()) {
        fail!("{mismatch}");
    }
    to.store(matrix.values)
}

pub(super) fn check_vector(array: Array, position: u8) -> Result<NumericArray> {
    NumericArray::floats(array, position)?.check_rank(1)
}

pub(super) fn read_fixed_vector<const N: usize>(array: Array, position: u8) -> Result<[f64; N]> {
    check_vector(array, position)?.to_fixed()
}

pub(super) fn store_fixed_vector<const N: usize>(
    to: Array,
    position: u8,
    values: [f64; N],
) -> Result<()> {
    read_fixed_vector::<N>(to, position)?;
    check_vector(to, position)?.store(values)
}

fn print_rows(vm: &mut Vm, numbers: NumericArray, columns: usize, is_hex: bool) -> Result<()> {
    let mut text = Vec::new();
    for (index, cell) in numbers.words.iter().enumerate() {
        match (numbers.is_float(), is_hex) {
            (true, true) => fail!("Trying to print a float in HEX"),
            (true, false) => Layout { width: 4, decimals: Some(4), pad: b' ' }
                .write_float(&mut text, f64::from_bits(cell.get())),
            (false, true) => format::write_unsigned(&mut text, cell.get(), 16),
            (false, false) => format::write_integer(&mut text, cell.get() as i64),
        }
        text.extend(if (index + 1) % columns == 0 { b"\r\n" } else { b", " });
    }
    vm.charge(cost::PRINTED_BYTE, text.len());
    vm.print(&text)
}

builtins!(
    #![missing_arguments("Argument count")]

    /// Stores the matrix product of the float arrays `a()` and `b()` in `to()`. The first subscript
    /// of a matrix is its column.
    #[command("MATH M_MULT a(), b(), to()")]
    fn multiply_matrices(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        let (a, b) =
            (NumericArray::floats(a, 1)?.to_matrix()?, NumericArray::floats(b, 2)?.to_matrix()?);
        if a.columns != b.rows() {
            fail!("Input array size mismatch");
        }
        if to.len() != a.rows() * b.columns {
            fail!("Output array size mismatch");
        }
        charge_multiplications(vm, a.values.len() * b.columns)?;
        store_matrix(to, 3, a.multiply(&b), "Output array size mismatch")
    }

    /// Stores the transpose of the float matrix `from()` in `to()`.
    #[command("MATH M_TRANSPOSE from(), to()")]
    fn transpose_matrix(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        let transposed = NumericArray::floats(from, 1)?.charge_pass(vm).to_matrix()?.transposed();
        // The firmware allocates each row of both matrices, past the rows before it.
        let row_count = transposed.rows() + transposed.columns;
        vm.charge_work(WorkUnit::Step, row_count);
        vm.charge_heap_searches(row_count);
        store_matrix(to, 2, transposed, "Array size mismatch")
    }

    /// Stores the inverse of the square float matrix `from()`, of at most 1024 rows, in `to()`.
    #[command("MATH M_INVERSE from(), to()")]
    fn invert_matrix(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        let Some(inverse) = read_square_matrix(vm, from, true)?.inverse() else {
            fail!("Determinant of array is zero")
        };
        store_matrix(to, 2, inverse, "Array size mismatch")
    }

    /// Returns the determinant of the square float `matrix()`, of at most 1024 rows.
    #[function("MATH(M_DETERMINANT matrix())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_determinant(vm: &mut Vm, matrix: Array) -> Result<f64> {
        Ok(read_square_matrix(vm, matrix, false)?.determinant())
    }

    /// Prints `matrix()`, one row to a line. The first subscript is the column.
    #[command("MATH M_PRINT matrix()")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn print_matrix(vm: &mut Vm, matrix: Array) -> Result<()> {
        let numbers = NumericArray::any(matrix, 1)?;
        print_rows(vm, numbers, numbers.shape()?.0, false)
    }

    /// Prints `vector()` on one line. If `style` is the keyword HEX, integers are in hexadecimal.
    #[command("MATH V_PRINT vector() [, style]")]
    fn print_vector(vm: &mut Vm, vector: Array, style: Option<KeywordArgument>) -> Result<()> {
        print_rows(
            vm,
            NumericArray::any(vector, 1)?.check_rank(1)?,
            vector.len(),
            style.as_deref() == Some("HEX"),
        )
    }

    /// Stores the product of `matrix()` and `vector()` in `to()`. All hold floats, and the first
    /// subscript of a matrix is its column.
    #[command("MATH V_MULT matrix(), vector(), to()")]
    fn transform_vector(vm: &mut Vm, matrix: Array, vector: Array, to: Array) -> Result<()> {
        let matrix = NumericArray::floats(matrix, 1)?.charge_pass(vm).to_matrix()?;
        let vector = check_vector(vector, 1)?.check_length(matrix.columns)?.to_vec();
        let products = matrix.values.chunks(matrix.columns).map(|row| matrix::dot(row, &vector));
        check_vector(to, 1)?.check_length(matrix.rows())?.store(products)
    }

    /// Stores the cross product of `a()` and `b()` in `to()`. Each has three floats.
    #[command("MATH V_CROSS a(), b(), to()")]
    fn compute_cross_product(a: Array, b: Array, to: Array) -> Result<()> {
        store_fixed_vector(to, 3, matrix::cross(read_fixed_vector(a, 1)?, read_fixed_vector(b, 2)?))
    }

    /// Stores the float vector `from()`, scaled to length 1, in `to()`.
    #[command("MATH V_NORMALISE from(), to()")]
    fn normalise_vector(vm: &mut Vm, from: Array, to: Array) -> Result<()> {
        let (from, length) = (check_vector(from, 1)?, compute_magnitude(vm, from)?);
        check_vector(to, 2)?.check_length(from.len())?.store(from.values().map(|x| x / length))
    }

    /// Rotates the points in `from_x()` and `from_y()` about `x`, `y` by `angle`, and stores them
    /// in `to_x()` and `to_y()`.
    #[command("MATH V_ROTATE x, y, angle, from_x(), from_y(), to_x(), to_y()")]
    fn rotate_points(
        vm: &mut Vm,
        x: f64,
        y: f64,
        angle: f64,
        from_x: Array,
        from_y: Array,
        to_x: Array,
        to_y: Array,
    ) -> Result<()> {
        let check_coordinates = |array, position| {
            NumericArray::any(array, position)?.check_rank(1)?.check_length(from_x.len())
        };
        let points = check_coordinates(from_x, 4)?
            .charge_pass(vm)
            .values()
            .zip(check_coordinates(from_y, 5)?.charge_pass(vm).values());
        let offsets: Vec<_> = points.map(|(px, py)| (px - x, py - y)).collect();
        let (to_x, to_y) = (check_coordinates(to_x, 6)?, check_coordinates(to_y, 7)?);
        let (sine, cosine) = libm::sincos(vm.program.options.to_radians(angle));
        to_x.store(offsets.iter().map(|(dx, dy)| dx * cosine - dy * sine + x))?;
        to_y.store(offsets.iter().map(|(dx, dy)| dy * cosine + dx * sine + y))
    }

    /// Returns the Euclidean length of the float array `vector()`.
    #[function("MATH(MAGNITUDE vector())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn compute_magnitude(vm: &mut Vm, vector: Array) -> Result<f64> {
        Ok(matrix::magnitude(&NumericArray::floats(vector, 1)?.charge_pass(vm).to_vec()))
    }

    /// Returns the dot product of the float vectors `a()` and `b()`.
    #[function("MATH(DOTPRODUCT a(), b())")]
    fn compute_dot_product(vm: &mut Vm, a: Array, b: Array) -> Result<f64> {
        let a = check_vector(a, 1)?.charge_pass(vm);
        Ok(matrix::dot(&a.to_vec(), &check_vector(b, 2)?.check_length(a.len())?.to_vec()))
    }
);
