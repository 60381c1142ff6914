//! Inputs that the tests of several chapters share.

use basics::Hyperplane;
use ndarray::{Array1, array};

use crate::strategies::Labelled;

/// The hyperplane with these weights and this bias.
pub fn plane_of<const N: usize>(w: [f64; N], b: f64) -> Hyperplane {
    Hyperplane { w: Array1::from_iter(w), b }
}

/// The course's opening example.
pub fn opening() -> Labelled {
    (array![[3.0, 3.0], [4.0, 5.0], [1.0, 1.0], [1.0, 2.0]], vec![1.0, 1.0, -1.0, -1.0])
}
