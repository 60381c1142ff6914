//! Why a fit or a prediction was refused.

use std::fmt;

/// The result of anything that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a fit or a prediction was refused. Rows and columns count from 0.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The data has no rows, or no columns.
    Empty,
    /// Every row has the same label.
    OneClass,
    /// No row has this class, although a later class has rows.
    EmptyClass {
        /// Its index.
        class: usize,
    },
    /// A feature is NaN or infinite.
    NotFinite {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The feature.
        value: f64,
    },
    /// The label, target or weight of a row is not what `rule` asks for.
    Label {
        /// The row.
        row: usize,
        /// What it has.
        value: f64,
        /// What it should have.
        rule: &'static str,
    },
    /// Two sizes that must agree do not.
    Shape {
        /// What was counted.
        what: &'static str,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// An index is out of order or out of range.
    Index {
        /// What it points to.
        what: &'static str,
        /// The index.
        index: usize,
    },
    /// A parameter is not what `rule` asks for.
    Parameter {
        /// The parameter.
        name: &'static str,
        /// What it is.
        value: f64,
        /// What it should be.
        rule: &'static str,
    },
    /// A size is past one of the [limits](crate::limits).
    Limit {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// A class has too few rows for `purpose`.
    TooFewRows {
        /// What the rows are needed for.
        purpose: &'static str,
        /// How many the class has.
        found: usize,
        /// How many it needs.
        needed: usize,
    },
    /// A number outgrew `f64`.
    Overflow,
    /// Training drove the loss up without bound.
    Diverged {
        /// The epoch in which that was noticed.
        epoch: usize,
        /// The loss then.
        loss: f64,
    },
    /// A hard margin was asked for, but the classes' convex hulls are at most `distance` apart.
    NotSeparable {
        /// That distance, in the feature space.
        distance: f64,
    },
    /// A hard margin was asked for with a kernel that makes its dual unbounded.
    IndefiniteKernel,
    /// Probabilities were asked of a model that was fitted without them.
    NoProbabilities,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the data has no rows or no features"),
            Self::OneClass => write!(f, "every row has the same class, and training needs two"),
            Self::EmptyClass { class } => write!(f, "class {class} has no rows"),
            Self::NotFinite { row, column, value } => {
                write!(f, "row {row}, column {column} (from 0) is {value}, not a finite number")
            }
            Self::Label { row, value, rule } => write!(f, "row {row} (from 0) has {value}: {rule}"),
            Self::Shape { what, expected, found } => {
                write!(f, "expected {expected} {what}, found {found}")
            }
            Self::Index { what, index } => write!(f, "{what} {index} is out of order or range"),
            Self::Parameter { name, value, rule } => {
                write!(f, "{name} is {value}, but must be {rule}")
            }
            Self::Limit { what, found, most } => {
                write!(f, "{found} {what} is past the limit of {most}")
            }
            Self::TooFewRows { purpose, found, needed } => {
                write!(f, "{purpose} needs {needed} rows of each class, but one has only {found}")
            }
            Self::Overflow => {
                write!(f, "the numbers overflowed: scale the features, or use smaller parameters")
            }
            Self::Diverged { epoch, loss } => write!(
                f,
                "training diverged in epoch {epoch} (loss {loss:.3e}): \
                 lower the learning rate, or scale the data"
            ),
            Self::NotSeparable { distance } => write!(
                f,
                "the classes are not separable with this kernel (their convex hulls are at most \
                 {distance:.1e} apart), so no hard margin exists: use a soft margin"
            ),
            Self::IndefiniteKernel => write!(
                f,
                "the kernel is indefinite on this data, so no hard margin exists: use a soft margin"
            ),
            Self::NoProbabilities => write!(f, "the model was fitted without probabilities"),
        }
    }
}

impl std::error::Error for Error {}
