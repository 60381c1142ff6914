//! Many classes from a learner that knows only two: one-vs-rest and one-vs-one.
//!
//! You write the [`exercises`]. The rest of the crate runs them around any
//! [`BinaryLearner`](basics::BinaryLearner), such as the given [`NearestCentroid`].
//!
//! ```no_run
//! use basics::{Classifier, Features, Silent};
//! use multiclass::{NearestCentroid, Strategy};
//! use ndarray::array;
//!
//! let x = Features::dense(array![[0.0], [5.0], [9.0]])?;
//! let model = Strategy::OneVsOne.fit(&NearestCentroid, &x, &[0, 1, 2], &Silent)?;
//! assert_eq!(model.predict(&x)?, [0, 1, 2]);
//! # Ok::<(), basics::Error>(())
//! ```

mod centroid;
#[allow(unused_imports, reason = "an unwritten exercise already imports what it will need")]
pub mod exercises;
mod linear_system;
mod model;
mod strategy;

pub use centroid::{CentroidModel, NearestCentroid};
pub use linear_system::solve;
pub use model::{Multiclass, Tally};
pub use strategy::Strategy;
