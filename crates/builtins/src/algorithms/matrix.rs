//! Vectors and matrices. A matrix is stored in row-major order, since the first subscript is the
//! column.

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn magnitude(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

pub fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

pub struct Matrix {
    pub columns: usize,
    pub values: Vec<f64>,
}

impl Matrix {
    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn transposed(&self) -> Self {
        let column = |index| self.values.iter().skip(index).step_by(self.columns).copied();
        Self { columns: self.rows(), values: (0..self.columns).flat_map(column).collect() }
    }

    /// Returns `self * other`. `other` must have as many rows as `self` has columns.
    pub fn multiply(&self, other: &Self) -> Self {
        let mut values = vec![0.0; self.rows() * other.columns];
        for (sums, row) in values.chunks_mut(other.columns).zip(self.values.chunks(self.columns)) {
            for (factor, other_row) in row.iter().zip(other.values.chunks(other.columns)) {
                sums.iter_mut().zip(other_row).for_each(|(sum, value)| *sum += factor * value);
            }
        }
        Self { columns: other.columns, values }
    }

    /// Returns the determinant. The matrix must be square.
    pub fn determinant(&self) -> f64 {
        let mut rows: Vec<_> = self.values.chunks(self.columns).map(<[f64]>::to_vec).collect();
        diagonalise(&mut rows).unwrap_or(0.0)
    }

    /// Returns the inverse, or `None` if the matrix is singular. It must be square.
    pub fn inverse(&self) -> Option<Self> {
        let size = self.columns;
        let augment_row = |(index, row): (usize, &[f64])| {
            row.iter().copied().chain((0..size).map(|column| f64::from(column == index))).collect()
        };
        let mut rows: Vec<Vec<f64>> =
            self.values.chunks(size).enumerate().map(augment_row).collect();
        diagonalise(&mut rows)?;
        let values = rows
            .iter()
            .enumerate()
            .flat_map(|(index, row)| row[size..].iter().map(move |x| x / row[index]));
        Some(Self { columns: size, values: values.collect() })
    }
}

/// Diagonalises the leftmost square of `rows`, and returns its determinant, or `None` if it is 0.
///
/// This is Bareiss's algorithm, whose divisions have no remainder. Like the firmware's cofactor
/// expansion it is exact for small integers, so it detects a singular matrix, but it takes cubic
/// rather than factorial time. Exponents are accumulated separately to avoid overflow.
fn diagonalise(rows: &mut [Vec<f64>]) -> Option<f64> {
    let (mut sign, mut previous, mut total_exponent) = (1.0, 1.0, 0);
    for index in 0..rows.len() {
        let pivot_index = (index..rows.len())
            .max_by(|&a, &b| rows[a][index].abs().total_cmp(&rows[b][index].abs()))?;
        if pivot_index != index {
            rows.swap(index, pivot_index);
            sign = -sign;
        }
        let pivot_row = std::mem::take(&mut rows[index]);
        let (pivot, exponent) = libm::frexp(pivot_row[index]);
        if pivot == 0.0 {
            return None;
        }
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = libm::ldexp(row[index], -exponent);
            for (value, pivot_value) in row.iter_mut().zip(&pivot_row) {
                *value = (pivot * *value - factor * pivot_value) / previous;
            }
        }
        rows[index] = pivot_row;
        (previous, total_exponent) = (pivot, total_exponent + exponent);
    }
    Some(libm::ldexp(sign * previous, total_exponent))
}
