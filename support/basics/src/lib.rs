//! What every model of the course shares: features, labels, errors, the traits
//! of learners, and the fast loops that exercises may call.

mod error;
mod features;
mod hyperplane;
mod labels;
mod learner;
pub mod limits;
pub mod math;
pub mod matrix;
pub mod products;
mod progress;
pub mod random;
pub mod require;
pub mod simd;
mod sparse;

pub use error::{Error, Result};
pub use features::Features;
pub use hyperplane::Hyperplane;
pub use labels::{Labels, count_classes};
pub use learner::{BinaryLearner, Calibrated, Classifier, Regressor, Scorer, Task};
pub use progress::{Observer, Progress, Silent, Stop};
pub use sparse::SparseRows;
