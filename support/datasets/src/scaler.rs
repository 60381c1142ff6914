//! Puts every feature on the same scale.

use basics::{Error, Features, Result, SparseRows, require};
use ndarray::{Zip, aview1};

/// Maps each feature x to (x − shift) / scale. Fit it on the training rows alone.
#[derive(Debug, Clone, PartialEq)]
pub struct Scaler {
    /// Each column's mean. For sparse data it is 0, because a shift would fill in every zero.
    pub shift: Vec<f64>,
    /// Each column's standard deviation, or 1 if the column is constant.
    pub scale: Vec<f64>,
}

impl Scaler {
    /// Measures the columns of `x`.
    pub fn fit(x: &Features) -> Self {
        Self::fit_groups(x, [])
    }

    /// The same, where the first columns come in groups of these `sizes` that share one scale.
    ///
    /// A group's variances then add up to 1. So the features of a category count as much together
    /// as one number does, and a rare value is not made loud.
    pub fn fit_groups(x: &Features, sizes: impl IntoIterator<Item = usize>) -> Self {
        let (mut shift, mut scale) = x.means_and_deviations();
        if x.as_sparse().is_some() {
            shift.fill(0.0);
        }
        let mut rest = scale.as_mut_slice();
        for group in sizes.into_iter().map_while(|size| rest.split_off_mut(..size)) {
            group.fill(group.iter().copied().fold(0.0, f64::hypot));
        }
        Self { shift, scale: scale.iter().map(|&it| if it > 0.0 { it } else { 1.0 }).collect() }
    }

    /// A scaled copy of `x`. Sparse data may have further columns, which are kept as they are.
    pub fn apply(&self, x: &Features) -> Result<Features> {
        let scaled = match x.as_sparse() {
            Some(sparse) => Features::sparse(self.apply_sparse(sparse)?),
            None => {
                require::same_size("features", self.scale.len(), x.columns())?;
                let x = x.to_dense()?;
                let (shift, scale) = (aview1(&self.shift), aview1(&self.scale));
                let cells = Zip::from(&x).and_broadcast(shift).and_broadcast(scale);
                Features::dense(cells.map_collect(|value, shift, scale| (value - shift) / scale))
            }
        };
        scaled.map_err(|_| Error::Overflow)
    }

    fn apply_sparse(&self, x: &SparseRows) -> Result<SparseRows> {
        // Up to the last shifted column, a zero does not stay zero.
        let filled = self.shift.iter().rposition(|&shift| shift != 0.0).map_or(0, |last| last + 1);
        let mut scaled = SparseRows::default();
        for row in 0..x.rows() {
            let mut head = vec![0.0; filled];
            x.row(row).take_while(|entry| entry.0 < filled).for_each(|(at, v)| head[at] = v);
            let tail = x.row(row).skip_while(|entry| entry.0 < filled);
            let entries = head.into_iter().enumerate().chain(tail);
            scaled.push_row(entries.map(|(column, value)| (column, self.scaled(column, value))))?;
        }
        scaled.widen(x.columns());
        Ok(scaled)
    }

    fn scaled(&self, column: usize, value: f64) -> f64 {
        self.scale.get(column).map_or(value, |scale| (value - self.shift[column]) / scale)
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    fn sparse(rows: &[&[(usize, f64)]]) -> Features {
        let mut x = SparseRows::default();
        rows.iter().for_each(|row| x.push_row(row.iter().copied()).unwrap());
        Features::sparse(x).unwrap()
    }

    #[test]
    fn ordinary_constant_and_huge_columns_are_standardised() {
        let x = Features::dense(array![[2.0, 0.1, -1e300], [4.0, 0.1, 1e300]]).unwrap();
        let scaled = Scaler::fit(&x).apply(&x).unwrap();
        assert_eq!(scaled.as_dense().unwrap(), array![[-1.0, 0.0, -1.0], [1.0, 0.0, 1.0]]);
    }

    #[test]
    fn a_group_of_columns_has_one_scale_and_a_total_variance_of_one() {
        let x = Features::dense(array![[0.0, 0.0, 0.0], [6.0, 8.0, 4.0]]).unwrap();
        assert_eq!(Scaler::fit_groups(&x, [2]).scale, [5.0, 5.0, 2.0]);
    }

    #[test]
    fn sparse_data_keeps_its_zeros() {
        let x = sparse(&[&[(1, 4.0)], &[]]);
        assert_eq!(Scaler::fit(&x).apply(&x).unwrap(), sparse(&[&[(1, 2.0)], &[]]));
    }

    #[test]
    fn a_dense_fit_shifts_the_zeros_of_sparse_rows_and_keeps_unseen_columns() {
        let scaler = Scaler::fit(&Features::dense(array![[0.0], [4.0]]).unwrap());
        let scaled = scaler.apply(&sparse(&[&[(5, 3.0)]])).unwrap();
        assert_eq!(scaled, sparse(&[&[(0, -1.0), (5, 3.0)]]));
    }
}
