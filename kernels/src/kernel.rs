//! The four kernels and their parameters.

use basics::{Features, Result, require};

/// A kernel with its parameters.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kernel {
    /// x·z.
    Linear,
    /// (γx·z + c)ᵈ.
    Polynomial {
        /// γ.
        gamma: f64,
        /// c.
        coef0: f64,
        /// d.
        degree: u32,
    },
    /// exp(−γ‖x − z‖²).
    Rbf {
        /// γ. [`default_gamma`] suggests one.
        gamma: f64,
    },
    /// tanh(γx·z + c).
    Sigmoid {
        /// γ, which many texts call α.
        gamma: f64,
        /// c.
        coef0: f64,
    },
}

impl Kernel {
    /// The polynomial kernel with γ = 1 and c = 1.
    pub fn polynomial(degree: u32) -> Self {
        Self::Polynomial { gamma: 1.0, coef0: 1.0, degree }
    }

    /// Refuses parameters that make no sense.
    pub fn check(self) -> Result<()> {
        if let Self::Polynomial { degree, .. } = self {
            require::that("the degree", degree.into(), (1..=100).contains(&degree), "1 to 100")?;
        }
        match self {
            Self::Linear => Ok(()),
            Self::Rbf { gamma } => require::positive("gamma", gamma),
            Self::Polynomial { gamma, coef0, .. } | Self::Sigmoid { gamma, coef0 } => {
                require::positive("gamma", gamma)?;
                require::that("coef0", coef0, true, "a finite number")
            }
        }
    }

    /// Whether Mercer's condition holds on all data. If not, an SVM may find only a local optimum.
    pub fn is_positive_semidefinite(self) -> bool {
        match self {
            Self::Linear | Self::Rbf { .. } => true,
            Self::Polynomial { coef0, .. } => coef0 >= 0.0,
            Self::Sigmoid { .. } => false,
        }
    }
}

/// A γ that suits the data's scale: 1 over the sum of the columns' variances, or 1 if none varies.
pub fn default_gamma(x: &Features) -> f64 {
    let spread: f64 = x.means_and_deviations().1.iter().map(|deviation| deviation.powi(2)).sum();
    if spread > 0.0 { 1.0 / spread } else { 1.0 }
}
