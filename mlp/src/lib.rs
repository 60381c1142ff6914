//! The multilayer perceptron: dense layers, trained by backpropagation.
//!
//! You write the [`exercises`]. The rest of the crate runs them on mini-batches and threads.
//!
//! ```no_run
//! use basics::{Classifier, Features, Silent};
//! use mlp::Mlp;
//! use ndarray::array;
//!
//! let x = Features::dense(array![[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])?;
//! let model = Mlp::default().fit_classes(&x, &[0, 1, 1, 0], &Silent)?;
//! assert_eq!(model.predict(&x)?, [0, 1, 1, 0]);
//! # Ok::<(), basics::Error>(())
//! ```

#[allow(unused_imports, reason = "an unwritten exercise already imports what it will need")]
pub mod exercises;
mod model;
mod network;
mod objective;
mod optimizer;
mod parameters;
mod training;

pub use basics::matrix::product;
pub use model::{MlpClassifier, MlpRegressor, likeliest};
pub use network::{Activation, Layer, Network};
pub use optimizer::{Moments, Optimizer};
pub use parameters::{EarlyStopping, Mlp};
pub use training::{Best, Training};
