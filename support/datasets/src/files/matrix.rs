//! A feature matrix that grows by one row at a time.

use basics::{Features, SparseRows, limits};
use ndarray::Array2;

pub enum Matrix {
    Dense { values: Vec<f64>, width: usize },
    Sparse(SparseRows),
}

impl Matrix {
    /// Room for `rows` rows, if that is within the limits.
    pub fn new(rows: usize, width: usize, sparse: bool) -> basics::Result<Self> {
        limits::check("features", width, limits::FEATURES)?;
        if sparse {
            let mut matrix = SparseRows::default();
            matrix.widen(width);
            return Ok(Self::Sparse(matrix));
        }
        limits::check_matrix(rows, width)?;
        Ok(Self::Dense { values: Vec::with_capacity(rows * width), width })
    }

    /// Adds a row of `(feature, value)` entries, by rising feature.
    pub fn push(&mut self, entries: impl Iterator<Item = (usize, f64)>) -> basics::Result<()> {
        match self {
            Self::Sparse(matrix) => matrix.push_row(entries),
            Self::Dense { values, width } => {
                let start = values.len();
                values.resize(start + *width, 0.0);
                entries.for_each(|(feature, value)| values[start + feature] = value);
                Ok(())
            }
        }
    }

    /// Adds the rows of a matrix of the same kind and width.
    pub fn append(&mut self, below: Self) -> basics::Result<()> {
        match (self, below) {
            (Self::Dense { values, .. }, Self::Dense { values: more, .. }) => values.extend(more),
            (Self::Sparse(matrix), Self::Sparse(more)) => {
                (0..more.rows()).try_for_each(|row| matrix.push_row(more.row(row)))?;
            }
            _ => unreachable!("one schema decides the kind of both"),
        }
        Ok(())
    }

    pub fn finish(self) -> basics::Result<Features> {
        match self {
            Self::Sparse(matrix) => Features::sparse(matrix),
            Self::Dense { values, width } => {
                let rows = values.len().checked_div(width).ok_or(basics::Error::Empty)?;
                Features::dense(Array2::from_shape_vec((rows, width), values).expect("whole rows"))
            }
        }
    }
}
