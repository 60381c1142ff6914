//! The perceptron, update by update, with Novikoff's bound.

use anyhow::Result;
use basics::{Hyperplane, Stop};
use ndarray::ArrayView2;
use perceptron::exercises::bound::novikoff_bound;
use perceptron::exercises::predict::score;
use perceptron::exercises::train::{pass, train};

use super::{Figure, STRAIGHT, TWO_CLASSES};
use crate::picture::{number, vector};
use crate::protocol::Mark;
use crate::sketch::Sketch;

pub const FIGURE: Figure = Figure {
    name: "perceptron",
    sets: &["opening example", "separable", "blobs", "XOR"],
    classes: TWO_CLASSES,
    panels: 1,
    key: "A step is one update. The highlighted point caused it, and the dashed line is the \
          boundary before it. The bound is (R/γ)² for the last plane.",
    draw,
};

const PASSES: usize = 200;

/// The state after an update.
struct Update {
    plane: Hyperplane,
    pass: usize,
    row: Option<usize>,
}

fn draw(sketch: &mut Sketch) -> Result<()> {
    let rate = sketch.slider("rate", "η", &[0.125, 0.25, 0.5, 1., 2., 4.], 1.0);
    let reversed = sketch.menu("order", "Order", &[("as given", false), ("reversed", true)]);
    let data = sketch.samples()?;
    let x = data.x.to_dense()?.into_owned();
    let samples = perceptron::samples(&x, &data.y);
    let mut order: Vec<usize> = (0..samples.len()).collect();
    if reversed {
        order.reverse();
    }

    let (mut plane, mut passes) = (Hyperplane::zeros(2), 0);
    let mut history = vec![Update { plane: plane.clone(), pass: 0, row: None }];
    let run = train(PASSES, &mut || {
        passes += 1;
        let before = history.len();
        for &row in &order {
            if pass(&mut plane, &[samples[row]], rate) > 0 {
                history.push(Update { plane: plane.clone(), pass: passes, row: Some(row) });
            }
        }
        history.len() - before
    });

    let steps = history.len() - 1;
    let step = sketch.step(steps);
    let now = &history[step];
    let grid = sketch.grid(STRAIGHT)?;
    let places = grid.x.to_dense()?;
    let mut shapes = grid.sides(&scores(&now.plane, places.view()))?;
    if step > 0 {
        shapes.push(grid.shape(&scores(&history[step - 1].plane, places.view()), 0.0, "dashed")?);
    }
    let mark = |row| Mark { focus: now.row == Some(row), ..Mark::default() };
    sketch.panel("", shapes, (0..samples.len()).map(mark).collect());

    sketch.fact("w", vector(&now.plane.w));
    sketch.fact("b", number(now.plane.b));
    sketch.fact("updates", format!("{step} of {steps}"));
    sketch.fact("pass", format!("{} of {}", now.pass, run.passes));
    if step == steps && run.stop == Stop::Converged {
        sketch.notice(format!("Pass {} makes no update, so training has converged.", run.passes));
    }
    sketch.fact("correct", data.correct(&scores(&now.plane, x.view())));
    if run.stop == Stop::Cap {
        sketch
            .notice(format!("None of {PASSES} passes was clean. Can a line separate the points?"));
    } else if let Some(id) = sketch.unwritten("perceptron/bound") {
        sketch.notice(format!("Novikoff's bound will be shown too once {id} is written."));
    } else if let Some(bound) = novikoff_bound(&plane, &samples) {
        sketch.fact("bound", number(bound));
    }
    Ok(())
}

fn scores(plane: &Hyperplane, x: ArrayView2<f64>) -> Vec<f64> {
    x.outer_iter().map(|x| score(plane, x)).collect()
}
