//! Data to learn from: classic sets, seeded toy sets, splits and scaling.
//!
//! ```
//! let (train, test) = datasets::iris().split(0.2, 1);
//! let scaler = datasets::Scaler::fit(&train.x);
//! let held_out = scaler.apply(&test.x)?;
//! assert_eq!((held_out.rows(), held_out.columns()), (30, 4));
//! # Ok::<(), basics::Error>(())
//! ```

mod dataset;
mod embedded;
#[cfg(feature = "files")]
pub mod files;
mod generators;
mod scaler;

pub use dataset::{Dataset, RegressionDataset};
pub use embedded::{breast_cancer, diabetes, digits, embedded_csv, iris, wine};
pub use generators::{blobs, circles, moons, spirals, xor};
pub use scaler::Scaler;
