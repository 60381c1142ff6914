//! Hard and soft margins, with each point's hinge case.

use anyhow::{Context, Result};
use basics::{BinaryLearner, Features, Hyperplane};
use ndarray::array;
use svm::exercises::hinge::{hinge_case, hinge_loss};
use svm::exercises::margin::margin_width;
use svm::{HingeCase, Kernel, Margin, Svm, SvmModel};

use super::{Figure, SCALES, STRAIGHT, TWO_CLASSES};
use crate::picture::{number, vector};
use crate::protocol::Mark;
use crate::sketch::{Samples, Sketch};

pub const FIGURE: Figure = Figure {
    name: "margin",
    sets: &["overlapping", "opening example", "outlier", "separable"],
    classes: TWO_CLASSES,
    panels: 1,
    key: "Dashed lines are the margins, and rings mark the support vectors. A point is on its \
          margin (on), inside it (in), on the boundary (0) or misclassified (✗); an unmarked one is \
          beyond its margin.",
    draw,
};

/// Tight enough that the three decimals shown are right.
const TOLERANCE: f64 = 1e-6;
/// Few enough that a hopeless fit gives up within a second.
const MOST_ITERATIONS: usize = 300_000;

#[derive(Clone, Copy)]
enum Mode {
    Soft,
    Hard,
    ByHand,
}

fn draw(sketch: &mut Sketch) -> Result<()> {
    // The hinge loss comes before the solver in the book.
    let solver = ["svm/select", "svm/step", "svm/bias", "svm/smo", "svm/decision", "kernels/"];
    let mode = if let Some(id) = solver.iter().find_map(|id| sketch.unwritten(id)) {
        sketch.notice(format!("Place the plane by hand. To solve for it, {id} must be written."));
        Mode::ByHand
    } else {
        let modes = [("soft", Mode::Soft), ("hard", Mode::Hard), ("by hand", Mode::ByHand)];
        sketch.menu("margin", "Margin", &modes)
    };
    let margin = match mode {
        Mode::Soft => Some(Margin::Soft { c: sketch.slider("c", "C", &SCALES, 1.0) }),
        Mode::Hard => Some(Margin::Hard),
        Mode::ByHand => None,
    };
    let samples = sketch.samples()?;
    let (plane, mut marks) = match margin {
        Some(margin) => {
            let svm = Svm { tolerance: TOLERANCE, ..svm(Kernel::Linear, margin) };
            let model = fit(sketch, &svm, &samples)?;
            (model.hyperplane(0).context("the model has no plane")?, rings(&model, &samples))
        }
        None => (by_hand(sketch, &samples), samples.y.iter().map(|_| Mark::default()).collect()),
    };

    let scores =
        |x: &Features| basics::Result::Ok((x.to_dense()?.dot(&plane.w) + plane.b).to_vec());
    let own_scores = scores(&samples.x)?;
    let mut slack = 0.0;
    for ((mark, &y), &score) in marks.iter_mut().zip(&samples.y).zip(&own_scores) {
        slack += hinge_loss(y, score);
        mark.tag = tag(hinge_case(y, score, 100.0 * TOLERANCE)).into();
    }
    let grid = sketch.grid(STRAIGHT)?;
    sketch.panel("", grid.sides_and_margins(&scores(&grid.x)?)?, marks);
    sketch.fact("w", vector(&plane.w));
    sketch.fact("b", number(plane.b));
    if plane.w.iter().any(|&weight| weight != 0.0) {
        sketch.fact("width", number(margin_width(&plane)));
    }
    sketch.fact("total hinge loss", number(slack));
    sketch.fact("correct", samples.correct(&own_scores));
    Ok(())
}

/// The plane that the reader sets with three sliders. With no shift it passes through the mean.
fn by_hand(sketch: &mut Sketch, samples: &Samples) -> Hyperplane {
    let stops = |from: i32, to: i32, times: f64, over: f64| -> Vec<f64> {
        (from..=to).map(|stop| f64::from(stop) * times / over).collect()
    };
    let angle = sketch.slider("angle", "Angle", &stops(-36, 36, 5.0, 1.0), 45.0).to_radians();
    let shift = sketch.slider("shift", "Shift", &stops(-30, 30, 1.0, 10.0), 0.0);
    let length = sketch.slider("length", "‖w‖", &stops(1, 50, 1.0, 10.0), 1.0);
    let w = array![angle.cos(), angle.sin()] * length;
    let mean = samples.x.means_and_deviations().0;
    Hyperplane { b: -(w[0] * mean[0] + w[1] * mean[1]) - shift * length, w }
}

fn tag(case: HingeCase) -> &'static str {
    match case {
        HingeCase::BeyondMargin => "",
        HingeCase::OnMargin => "on",
        HingeCase::InsideMargin => "in",
        HingeCase::OnBoundary => "0",
        HingeCase::Misclassified => "✗",
    }
}

/// The SVM that every figure starts from.
pub fn svm(kernel: Kernel, margin: Margin) -> Svm {
    Svm { kernel, margin, max_iterations: MOST_ITERATIONS, ..Svm::default() }
}

/// Fits an SVM, and tells the reader if it was cut short.
pub fn fit(sketch: &mut Sketch, svm: &Svm, samples: &Samples) -> Result<SvmModel> {
    let model = svm.fit(&samples.x, &samples.y)?;
    if !model.stop.converged() {
        sketch.notice(format!("The SVM {}.", model.stop));
    }
    Ok(model)
}

/// A ring around each support vector.
pub fn rings(model: &SvmModel, samples: &Samples) -> Vec<Mark> {
    let mark = |row| Mark { ring: model.support_rows.contains(&row), ..Mark::default() };
    (0..samples.y.len()).map(mark).collect()
}
