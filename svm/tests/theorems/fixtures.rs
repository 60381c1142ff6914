//! Inputs that several tests share.

use basics::Stop;
use ndarray::{Array1, Array2, aview1};
use svm::exercises::smo::smo;
use svm::{Dual, Gram};
pub use testkit::examples::{opening, plane_of};
use testkit::strategies::{Labelled, labelled, power_of_two, vector};
use testkit::{BoxedStrategy, Strategy, expect, given, note};

/// The tolerance to which [`solve`] works.
pub const TOLERANCE: f64 = 1e-6;
/// Far more steps than any choice of violating pairs needs on the problems here.
pub const STEPS: usize = 20_000;

pub fn linear_gram(x: &Array2<f64>) -> Array2<f64> {
    x.dot(&x.t())
}

/// The linear Gram matrix, with 2 added to its diagonal. That keeps it far from singular, so that
/// even a poor choice of pairs converges in a few hundred steps.
pub fn well_conditioned_gram(x: &Array2<f64>) -> Array2<f64> {
    linear_gram(x) + 2.0 * Array2::<f64>::eye(x.nrows())
}

pub fn alpha(dual: &Dual) -> Vec<f64> {
    dual.beta.iter().map(|beta| beta.abs()).collect()
}

/// The dual with the given β.
pub fn dual_at(gram: &Array2<f64>, y: &[f64], c: f64, beta: &[f64]) -> Dual {
    let gradient = (&aview1(y) - gram.dot(&aview1(beta))).to_vec();
    Dual { beta: beta.to_vec(), gradient, ..Dual::for_classes(y, c) }
}

pub fn show(dual: &Dual) {
    given!("β" = dual.beta, "lower" = dual.lower, "upper" = dual.upper, "g" = dual.gradient);
}

/// Samples, C, and a β that is feasible: many of its entries are at a bound, and some are free.
pub fn feasible() -> BoxedStrategy<(Labelled, f64, Vec<f64>)> {
    let assemble = |((x, y), c, shares): (Labelled, f64, Array1<f64>)| {
        let mut beta = vec![0.0; y.len()];
        let side = |label: f64| (0..y.len()).filter(|&k| y[k] == label).collect::<Vec<_>>();
        for ((i, j), share) in side(1.0).into_iter().zip(side(-1.0)).zip(shares) {
            beta[i] = c * (share / 2.0).clamp(0.0, 1.0);
            beta[j] = -beta[i];
        }
        ((x, y), c, beta)
    };
    (labelled(6, 2), power_of_two(), vector(3)).prop_map(assemble).boxed()
}

/// Runs the student's SMO. If it does not converge, says what stopped improving.
pub fn solve(gram: &Array2<f64>, mut dual: Dual) -> Dual {
    let gram = Gram::new(gram.view());
    let first = dual.violation();
    let outcome = smo(&gram, &mut dual, TOLERANCE, STEPS);
    let last = dual.violation();
    // Two ways to add up one gradient can differ in the last digits.
    if outcome.stop != Stop::Converged || last > TOLERANCE + 1e-12 {
        let before = dual.beta.clone();
        smo(&gram, &mut dual, TOLERANCE, 10);
        let moved = if dual.beta == before { "no longer moves" } else { "still moves" };
        note(format!(
            "In {} steps the violation went from {first:.3e} to {last:.3e}. Ten steps later it is \
             {:.3e}, and β {moved}.",
            outcome.iterations,
            dual.violation(),
        ));
        expect("why it stopped", outcome.stop).to_be(Stop::Converged);
        expect("the violation at the end", last).to(false, "at most the tolerance, 1e-6");
    }
    dual
}
