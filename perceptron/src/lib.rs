//! The perceptron: a hyperplane that moves towards each sample it gets wrong.
//!
//! You write the functions in [`exercises`]. [`Perceptron`] and [`DualPerceptron`] are the
//! trainers that run them:
//!
//! ```no_run
//! use basics::{BinaryLearner, Features, Scorer};
//! use ndarray::array;
//! use perceptron::Perceptron;
//!
//! let x = Features::dense(array![[3.0, 3.0], [4.0, 5.0], [1.0, 1.0], [1.0, 2.0]])?;
//! let model = Perceptron::default().fit(&x, &[1.0, 1.0, -1.0, -1.0])?;
//! println!("{}: {:?}", model.stop, model.signs(&x)?);
//! # Ok::<(), basics::Error>(())
//! ```

mod dual;
#[allow(unused_imports, reason = "an unwritten exercise already imports what it will need")]
pub mod exercises;
mod primal;
mod schedule;
mod types;

pub use dual::{DualPerceptron, DualPerceptronModel};
pub use primal::{Perceptron, PerceptronModel};
pub use types::{DualPlane, Pocket, Run, Sample, samples};
