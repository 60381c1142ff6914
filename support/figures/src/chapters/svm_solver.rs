//! The two trainers at work: subgradient descent, and SMO one step at a time.

use anyhow::{Context, Result};
use basics::Hyperplane;
use datasets::Dataset;
use ndarray::Array2;
use plots::Stroke::{Dashed, Dotted, Solid, Thin};
use plots::{BLUE, GREEN, INK, Marker, ORANGE, Plot, point};
use svm::exercises::objective::{dual_objective, duality_gap, primal_objective};
use svm::exercises::step::{step_length, take_step};
use svm::exercises::{bias::bias, decision::weights, select::select_pair, subgradient::descend};
use svm::{Dual, Gram, Kernel, Variable};

use super::examples::{
    arrays, fit, opening, overlapping, plane_of, plane_scores, short, tight, tuple, two_classes,
};
use crate::Book;

/// A run of SMO with the linear kernel.
struct Run {
    x: Array2<f64>,
    y: Vec<f64>,
    c: f64,
    gram: Array2<f64>,
    /// The start, and the state after each step.
    states: Vec<Dual>,
    /// The pair of each step.
    pairs: Vec<(usize, usize)>,
}

impl Run {
    fn new(data: &Dataset, c: f64) -> Result<Self> {
        let (x, y) = arrays(data)?;
        let matrix = x.dot(&x.t());
        let (gram, mut dual) = (Gram::new(matrix.view()), Dual::for_classes(&y, c));
        let (mut states, mut pairs) = (vec![dual.clone()], Vec::new());
        while let Some((i, j)) = select_pair(&gram, &dual, 1e-3) {
            take_step(&gram, &mut dual, i, j);
            states.push(dual.clone());
            pairs.push((i, j));
        }
        Ok(Self { x, y, c, gram: matrix, states, pairs })
    }

    /// The dual objective after some steps, and the primal.
    fn objectives(&self, steps: usize) -> (f64, f64) {
        let state = &self.states[steps];
        let alpha: Vec<f64> = state.beta.iter().map(|beta| beta.abs()).collect();
        let dual = dual_objective(self.gram.view(), &self.y, &alpha);
        (dual, dual + duality_gap(self.gram.view(), &self.y, &alpha, bias(state), self.c))
    }
}

pub fn draw(book: &mut Book) -> Result<()> {
    duality(book)?;
    subgradient(book)?;
    violation(book)?;
    step(book)?;
    steps(book)?;
    trace(book)
}

fn duality(book: &mut Book) -> Result<()> {
    let run = Run::new(&overlapping(), 1.0)?;
    let steps = run.pairs.len().min(20);
    let values: Vec<_> = (0..=steps).map(|step| (step as f64, run.objectives(step))).collect();
    let optimum = run.objectives(run.pairs.len()).0;
    let plot = Plot::graph("steps", 0.0..steps as f64, "objective", 0.0..2.5 * optimum)
        .curve(Thin(INK), |_| optimum)
        .line(Dashed(ORANGE), values.iter().map(|&(step, (_, primal))| (step, primal)))
        .label("primal P")
        .line(Solid(BLUE), values.iter().map(|&(step, (dual, _))| (step, dual)))
        .label("dual D");
    book.figure("duality", 1, &[plot])
}

fn subgradient(book: &mut Book) -> Result<()> {
    let (x, y) = arrays(&overlapping())?;
    let optimum = fit(&tight(Kernel::Linear, 1.0), &overlapping())?.objective;
    let excess = |steps: usize| {
        let plane = descend(x.view(), &y, 1.0, steps);
        (steps as f64, primal_objective(&plane, x.view(), &y, 1.0) - optimum)
    };
    let counts =
        (1..10).chain((20..=60).map(|k| 10_f64.powf(f64::from(k) / 20.0).round() as usize));
    let plot = Plot::graph("steps", 1.0..1300.0, "P above the optimum", 1e-4..1e4).log_x().log_y();
    book.figure("subgradient", 1, &[plot.line(Solid(BLUE), counts.map(excess))])?;

    let (x, y) = arrays(&opening())?;
    let Hyperplane { w, b } = descend(x.view(), &y, 0.25, 2);
    book.quote("svm/subgradient.md", &format!("we reach $w = {}$ and $b = {b}$", tuple(&w)))
}

fn violation(book: &mut Book) -> Result<()> {
    let run = Run::new(&datasets::blobs(12, 0.9, 4), 1.0)?;
    let panel = |state: &Dual, title: &str| {
        let those = |can: fn(Variable) -> bool| -> Vec<_> {
            let numbered = (1..).zip(state.variables()).filter(|&(_, variable)| can(variable));
            numbered.map(|(k, variable)| (f64::from(k), variable.gradient)).collect()
        };
        let (highest, lowest) = state.extremes();
        Plot::graph("variable", 0.0..13.0, "gradient g", -2.6..2.6)
            .title(format!("{title}\nviolation {:.2}", state.violation()))
            .curve(Thin(BLUE), |_| highest)
            .curve(Thin(ORANGE), |_| lowest)
            .dots(Marker::Up(BLUE), those(Variable::can_rise))
            .dots(Marker::Down(ORANGE), those(Variable::can_fall))
    };
    let last = run.states.last().context("a run has a start")?;
    book.figure(
        "violation",
        2,
        &[panel(&run.states[1], "after one step"), panel(last, "at the end")],
    )
}

fn step(book: &mut Book) -> Result<()> {
    let cases = [("top first", 5.0, 0.65), ("wall first", 5.0, 0.25), ("no top", -1.0, 0.45)];
    let panels = cases.map(|(title, curvature, room)| {
        let gain = |t: f64| 2.0 * t - 0.5 * curvature * t * t;
        let t = step_length(2.0, curvature, room);
        let outside = vec![(room, -0.3), (0.9, -0.3), (0.9, 1.3), (room, 1.3)];
        // The map's scale does not matter here, so it is squeezed to be about square.
        let squeeze = |(t, gain): (f64, f64)| (t, 0.5 * gain);
        Plot::map(0.0..0.9, -0.15..0.65)
            .title(title)
            .area(INK, 0.18, outside.into_iter().map(squeeze).collect())
            .line(Dotted(GREEN), [(t, 0.0), squeeze((t, gain(t)))])
            .arrow(INK, (0.0, 0.0), (0.88, 0.0))
            .curve(Solid(BLUE), |t| 0.5 * gain(t))
            .dots(Marker::Disc(GREEN), [squeeze((t, gain(t)))])
            .text(GREEN, (t - 0.03, -0.07), "t")
            .text(INK, (room + 0.12, 0.35), "wall")
    });
    book.figure("step", 3, &panels)
}

fn steps(book: &mut Book) -> Result<()> {
    let data = datasets::blobs(20, 0.6, 8);
    let run = Run::new(&data, 10.0)?;
    let last = run.pairs.len();
    anyhow::ensure!(last > 4, "the pictured run should take more than four steps");
    let panels = [1, 2, 4, last].map(|steps| {
        let state = &run.states[steps];
        let plane = Hyperplane { w: weights(&state.beta, run.x.view()), b: bias(state) };
        let map = Plot::map(-3.2..3.2, -2.5..2.5);
        let scores = plane_scores(&map, &plane);
        let support = (0..run.y.len()).filter(|&row| state.beta[row] != 0.0);
        let when = if steps == last { "the end".into() } else { format!("step {steps}") };
        map.boundary(&scores)
            .margins(&scores)
            .samples(&data)
            .dots(Marker::Ring, support.map(|row| point(&data, row)))
            .title(format!("{when}: W = {:.2}", run.objectives(steps).0))
    });
    book.figure("smo-steps", 2, &panels)
}

fn trace(book: &mut Book) -> Result<()> {
    let data = two_classes(&[[1.0, 2.0], [2.0, 3.0], [3.0, 3.0]], &[[2.0, 1.0], [3.0, 2.0]]);
    let run = Run::new(&data, 1000.0)?;
    let row = |(step, &(i, j)): (usize, &(usize, usize))| {
        let (state, value) = (&run.states[step], short(run.objectives(step).0));
        let (beta, violation) = (tuple(&state.beta), short(state.violation()));
        format!("{step} | {}, {} | ${beta}$ | {value} | {violation}", i + 1, j + 1)
    };
    let rows: Vec<String> = (1..=6).zip(&run.pairs).map(row).collect();
    book.table("smo-trace", r"Step | $i$, $j$ | $\beta$ after it | $W$ | Violation", &rows)?;

    let model = fit(&tight(Kernel::Linear, f64::INFINITY), &data)?;
    let Hyperplane { w, b } = plane_of(&model)?;
    let (w, b, value) = (tuple(&w), short(b), short(model.objective));
    book.quote("svm/smo.md", &format!("$w = {w}$, $b = {b}$ and $W = {value}$"))?;

    let one_step = Run::new(&opening(), 1000.0)?;
    book.claim(one_step.pairs == [(0, 3)], "one step on the pair (1, 4) solves the example");
    book.quote("svm/smo.md", &format!("$g = {}$", tuple(&one_step.states[1].gradient)))
}
