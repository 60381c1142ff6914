//! Kernel values for many pairs at once: matrix products, then an exercise's formula on each.

use basics::products::{CHUNK, Columns, Frame, Rows};
use basics::simd::map;
use basics::{Features, Result, limits, require};
use ndarray::{Array2, aview1, s};

use crate::Kernel;
use crate::exercises::{polynomial::polynomial, rbf::rbf, sigmoid::sigmoid};

/// ‖x‖² + ‖z‖² − 2x·z is good enough for RBF until γ(‖x‖² + ‖z‖²) is this large.
const FAR_FROM_THE_ORIGIN: f64 = 1e5;
/// Beyond that, a result smaller than this share of ‖x‖² + ‖z‖² has lost too many digits.
const CANCELLED: f64 = 1e-4;

impl Kernel {
    /// K(xᵢ, zⱼ) for every row of `x` and every row of `z`.
    pub fn matrix(self, x: &Features, z: &Features) -> Result<Array2<f64>> {
        self.check()?;
        z.require_some()?;
        require::same_size("features", z.columns(), x.columns())?;
        limits::check_matrix(x.rows(), z.rows())?;
        let frame = Frame::new(z, matches!(self, Self::Rbf { .. }));
        let rows = frame.rows(x, &Vec::from_iter(0..x.rows()));
        let mut matrix = Array2::zeros((x.rows(), z.rows()));
        for chunk in Vec::from_iter(0..z.rows()).chunks(CHUNK) {
            self.values(&rows, &frame.columns(z, chunk), &mut |row, values| {
                matrix.slice_mut(s![row, chunk[0]..chunk[0] + chunk.len()]).assign(&aview1(values));
            });
        }
        require::no_overflow(&matrix)?;
        Ok(matrix)
    }

    /// Calls `visit` with each row's index and its kernel values with all of `columns`, in order.
    pub fn values(self, rows: &Rows, columns: &Columns, visit: &mut dyn FnMut(usize, &[f64])) {
        let Self::Rbf { gamma } = self else {
            return rows.products(columns, &mut |row, products| {
                self.apply(products);
                visit(row, products);
            });
        };
        let farthest = columns.squared_norms().iter().copied().fold(0.0, f64::max);
        rows.products(columns, &mut |row, values| {
            let norm = rows.squared_norms()[row];
            basics::products::to_squared_distances(values, norm, columns.squared_norms());
            if gamma * (norm + farthest) > FAR_FROM_THE_ORIGIN {
                for (column, other) in columns.squared_norms().iter().enumerate() {
                    let size = norm + other;
                    if gamma * size > FAR_FROM_THE_ORIGIN && values[column] < CANCELLED * size {
                        values[column] = rows.squared_distance(row, columns, column);
                    }
                }
            }
            self.apply(values);
            visit(row, values);
        });
    }

    /// Turns squared distances (for RBF) or dot products (for the others) into kernel values.
    pub fn apply(self, values: &mut [f64]) {
        match self {
            Self::Linear => {}
            Self::Rbf { gamma } => map(values, move |distance| rbf(distance, gamma)),
            Self::Sigmoid { gamma, coef0 } => map(values, move |dot| sigmoid(dot, gamma, coef0)),
            // A power is vectorised only when the compiler can see the exponent.
            Self::Polynomial { gamma, coef0, degree } => match degree {
                2 => map(values, move |dot| polynomial(dot, gamma, coef0, 2)),
                3 => map(values, move |dot| polynomial(dot, gamma, coef0, 3)),
                4 => map(values, move |dot| polynomial(dot, gamma, coef0, 4)),
                _ => map(values, move |dot| polynomial(dot, gamma, coef0, degree)),
            },
        }
    }
}
