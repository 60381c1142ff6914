//! Tests that say which property broke, on the smallest input, and what the likely mistake is.
//!
//! A test's body goes inside [`check`] or [`for_all`], names its inputs with [`given!`], and
//! states its claims with [`expect`] or [`snapshot`]:
//!
//! ```
//! use testkit::{expect, for_all, given, strategies::real};
//!
//! for_all(real(-9.0, 9.0), |x| {
//!     given!(x);
//!     expect("|x|", x.abs())
//!         .mistaken_for(x, "You return x with its sign.")
//!         .to_be_at_least(0.0);
//! });
//! ```
//!
//! Tests run in their chapter's folder, as under `cargo test`. They read two variables:
//!
//! - `HYPERPLANE_SEED`, a whole number, chooses other random inputs than the usual ones.
//! - `HYPERPLANE_REPORT`, a token, makes each test print a line for `course`: the token, a space,
//!   and a JSON object with `test`, `outcome`, `message`, `diagnosis` and `unwritten`.

pub mod examples;
mod expect;
mod failure;
mod report;
mod run;
mod snapshot;
pub mod strategies;
mod value;

pub use expect::{Expectation, expect};
pub use failure::{note, on_panic, record_input};
pub use proptest::strategy::{BoxedStrategy, Just, Strategy};
pub use run::{check, for_all, for_cases};
pub use snapshot::snapshot;
pub use value::{Show, Value};

/// Names the inputs that a failure shows: `given!(y, "f(x)" = score)`.
#[macro_export]
macro_rules! given {
    ($($name:tt $(= $value:expr)?),+ $(,)?) => { $($crate::given!(@one $name $($value)?);)+ };
    (@one $name:ident) => { $crate::record_input(stringify!($name), &$name) };
    (@one $name:literal $value:expr) => { $crate::record_input($name, &$value) };
}
