//! Inputs that several tests share.

use basics::Hyperplane;
use ndarray::array;
use perceptron::exercises::train::{pass, train};
use perceptron::{Run, Sample};
pub use testkit::examples::{opening, plane_of};
use testkit::strategies::Labelled;

/// The three points of Li Hang's *Statistical Learning Methods*.
pub fn three_points() -> Labelled {
    (array![[3.0, 3.0], [4.0, 3.0], [1.0, 1.0]], vec![1.0, 1.0, -1.0])
}

pub fn xor() -> Labelled {
    (array![[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]], vec![-1.0, 1.0, 1.0, -1.0])
}

pub fn train_from_zero(samples: &[Sample], learning_rate: f64, epochs: usize) -> (Hyperplane, Run) {
    let mut plane = Hyperplane::zeros(samples[0].x.len());
    let run = train(epochs, &mut || pass(&mut plane, samples, learning_rate));
    (plane, run)
}
