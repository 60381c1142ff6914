//! The feature matrix that every model takes.

use ndarray::{Array2, ArrayView2, CowArray, Ix2};

use crate::{Error, Result, SparseRows, limits};

/// A matrix with one sample in each row, dense or sparse.
///
/// It is checked once, when it is made: every entry is finite, and it is within the
/// [limits](crate::limits).
#[derive(Debug, Clone, PartialEq)]
pub struct Features(Storage);

#[derive(Debug, Clone, PartialEq)]
enum Storage {
    /// Always in standard layout, so that a row is a slice.
    Dense(Array2<f64>),
    Sparse(SparseRows),
}

impl Features {
    /// Takes a dense matrix.
    pub fn dense(x: Array2<f64>) -> Result<Self> {
        let x = if x.is_standard_layout() { x } else { x.as_standard_layout().into_owned() };
        Self(Storage::Dense(x)).checked()
    }

    /// Takes a sparse matrix.
    pub fn sparse(x: SparseRows) -> Result<Self> {
        Self(Storage::Sparse(x)).checked()
    }

    fn checked(self) -> Result<Self> {
        limits::check("rows", self.rows(), limits::ROWS)?;
        limits::check("features", self.columns(), limits::FEATURES)?;
        // Looking for the place is slower than seeing that there is none.
        if self.as_dense().is_some_and(|x| x.fold(true, |all, value| all & value.is_finite())) {
            return Ok(self);
        }
        for row in 0..self.rows() {
            let mut fault = None;
            self.for_each_in_row(row, |column, value| {
                if !value.is_finite() {
                    fault.get_or_insert(Error::NotFinite { row, column, value });
                }
            });
            fault.map_or(Ok(()), Err)?;
        }
        Ok(self)
    }

    /// The number of samples.
    pub fn rows(&self) -> usize {
        match &self.0 {
            Storage::Dense(x) => x.nrows(),
            Storage::Sparse(x) => x.rows(),
        }
    }

    /// The number of features.
    pub fn columns(&self) -> usize {
        match &self.0 {
            Storage::Dense(x) => x.ncols(),
            Storage::Sparse(x) => x.columns(),
        }
    }

    /// Refuses a matrix that has nothing to learn from.
    pub fn require_some(&self) -> Result<()> {
        if self.rows() == 0 || self.columns() == 0 { Err(Error::Empty) } else { Ok(()) }
    }

    /// The matrix, if it is stored dense. Its rows are contiguous.
    pub fn as_dense(&self) -> Option<ArrayView2<'_, f64>> {
        match &self.0 {
            Storage::Dense(x) => Some(x.view()),
            Storage::Sparse(_) => None,
        }
    }

    /// The matrix, if it is stored sparse.
    pub fn as_sparse(&self) -> Option<&SparseRows> {
        match &self.0 {
            Storage::Dense(_) => None,
            Storage::Sparse(x) => Some(x),
        }
    }

    /// The matrix in dense form: a view if it is stored so, else a copy within the limits.
    pub fn to_dense(&self) -> Result<CowArray<'_, f64, Ix2>> {
        if let Some(x) = self.as_dense() {
            return Ok(x.into());
        }
        limits::check_matrix(self.rows(), self.columns())?;
        let mut x = Array2::zeros((self.rows(), self.columns()));
        for row in 0..self.rows() {
            self.for_each_in_row(row, |column, value| x[[row, column]] = value);
        }
        Ok(x.into())
    }

    /// Calls `visit` with the column and value of each stored entry of a row, by rising column.
    #[inline]
    pub fn for_each_in_row(&self, row: usize, mut visit: impl FnMut(usize, f64)) {
        match &self.0 {
            Storage::Dense(x) => {
                let values = x.row(row).to_slice().expect("dense features are in standard layout");
                values.iter().enumerate().for_each(|(column, &value)| visit(column, value));
            }
            Storage::Sparse(x) => x.row(row).for_each(|(column, value)| visit(column, value)),
        }
    }

    /// Calls `visit` with the column and value of each stored entry, row after row.
    #[inline]
    pub fn for_each_entry(&self, mut visit: impl FnMut(usize, f64)) {
        (0..self.rows()).for_each(|row| self.for_each_in_row(row, &mut visit));
    }

    /// Each column's mean, and its number of entries that are not zero.
    pub fn means_and_counts(&self) -> (Vec<f64>, Vec<usize>) {
        let (mut means, mut counts) = (vec![0.0; self.columns()], vec![0; self.columns()]);
        if let Some(x) = self.as_dense() {
            // Every fit and prediction starts here, and this loop is vectorised.
            for row in x.outer_iter().filter_map(|row| row.to_slice()) {
                for ((sum, count), &value) in means.iter_mut().zip(&mut counts).zip(row) {
                    (*sum, *count) = (*sum + value, *count + usize::from(value != 0.0));
                }
            }
        } else {
            self.for_each_entry(|k, value| {
                (means[k], counts[k]) = (means[k] + value, counts[k] + 1)
            });
        }
        means.iter_mut().for_each(|sum| *sum /= self.rows().max(1) as f64);
        (means, counts)
    }

    /// Each column's mean and standard deviation. A constant column's deviation is exactly zero.
    pub fn means_and_deviations(&self) -> (Vec<f64>, Vec<f64>) {
        let rows = self.rows().max(1) as f64;
        // Measuring in units of each column's largest value keeps the squares from overflowing.
        let mut unit = vec![f64::MIN_POSITIVE; self.columns()];
        self.for_each_entry(|k, value| unit[k] = unit[k].max(value.abs()));

        let (mut mean, mut unstored) = (vec![0.0; self.columns()], vec![rows; self.columns()]);
        self.for_each_entry(|k, value| {
            mean[k] += value / unit[k];
            unstored[k] -= 1.0;
        });
        mean.iter_mut().for_each(|sum| *sum /= rows);

        let mut squares: Vec<f64> = unstored.iter().zip(&mean).map(|(n, m)| n * m * m).collect();
        self.for_each_entry(|k, value| squares[k] += (value / unit[k] - mean[k]).powi(2));
        let in_own_units = |k: usize| (mean[k] * unit[k], (squares[k] / rows).sqrt() * unit[k]);
        (0..self.columns()).map(in_own_units).unzip()
    }

    /// A copy of the given rows, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self(match &self.0 {
            Storage::Dense(x) => {
                let mut copy = Array2::zeros((rows.len(), x.ncols()));
                copy.outer_iter_mut().zip(rows).for_each(|(mut to, &row)| to.assign(&x.row(row)));
                Storage::Dense(copy)
            }
            Storage::Sparse(x) => Storage::Sparse(x.select(rows)),
        })
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn an_entry_that_is_not_finite_is_refused_with_its_place() {
        let refused = Features::dense(array![[1.0, 2.0], [f64::INFINITY, 4.0]]);
        assert_eq!(refused, Err(Error::NotFinite { row: 1, column: 0, value: f64::INFINITY }));
    }

    #[test]
    fn rows_are_contiguous_whatever_layout_came_in() {
        let x = Features::dense(array![[1.0, 2.0], [3.0, 4.0]].reversed_axes()).unwrap();
        let chosen = x.select(&[1, 0]);
        assert_eq!(chosen.as_dense().unwrap().as_slice().unwrap(), [2.0, 4.0, 1.0, 3.0]);
    }

    #[test]
    fn deviations_count_zeros_and_survive_an_offset() {
        let x = array![[0.0, 0.1, 1e9 + 1.0], [4.0, 0.1, 1e9 + 7.0]];
        let (means, deviations) = Features::dense(x).unwrap().means_and_deviations();
        approx::assert_relative_eq!(means[..], [2.0, 0.1, 1e9 + 4.0][..]);
        approx::assert_relative_eq!(deviations[..], [2.0, 0.0, 3.0][..], max_relative = 1e-6);
        assert_eq!(deviations[1], 0.0);
    }

    #[test]
    fn a_dense_copy_past_the_limit_is_refused() {
        let mut x = SparseRows::default();
        for _ in 0..100 {
            x.push_row([(limits::FEATURES - 1, 1.0)]).unwrap();
        }
        assert!(matches!(Features::sparse(x).unwrap().to_dense(), Err(Error::Limit { .. })));
    }
}
