//! The perceptron's runs: its trace, its bound, its dual form and its pocket.

use anyhow::{Context, Result};
use basics::Hyperplane;
use perceptron::exercises::bound::{novikoff_bound, radius};
use perceptron::exercises::margin::functional_margin;
use perceptron::exercises::pocket::{count_mistakes, keep_best};
use perceptron::exercises::train::pass;
use perceptron::exercises::update::update;
use perceptron::{DualPerceptron, Perceptron, Pocket, samples};
use plots::Stroke::{Dashed, Dotted, Solid, Thin};
use plots::{BLUE, Corner, GREEN, Marker, ORANGE, Plot};

use super::examples::{
    arrays, fit, opening, opening_map, plane, plane_scores, short, square, tuple,
};
use crate::Book;

pub fn draw(book: &mut Book) -> Result<()> {
    let clouds = datasets::blobs(60, 0.5, 4);
    let model = fit(&Perceptron::default(), &clouds)?;
    book.claim(model.stop.converged(), "the perceptron separates the two clouds");
    let scores = square(2.6).scores(&model)?;
    book.figure("perceptron-separates", 1, &[square(2.6).boundary(&scores).samples(&clouds)])?;

    let planes = trace(book)?;
    squeeze(book, &planes)?;
    dual(book)?;
    pocket(book)
}

/// Runs the opening example, and returns the hyperplane after each update.
fn trace(book: &mut Book) -> Result<Vec<Hyperplane>> {
    let (x, y) = arrays(&opening())?;
    let mut line = Hyperplane::zeros(2);
    let (mut planes, mut rows, mut panels) = (Vec::new(), Vec::new(), Vec::new());
    for pass in 1..=6 {
        let before = planes.len();
        for sample in samples(&x, &y) {
            let margin = short(functional_margin(&line, sample));
            if update(&mut line, sample, 1.0) {
                let (x, y, w, b) = (tuple(sample.x), sample.y, tuple(&line.w), line.b);
                rows.push(format!("{pass} | ${x}$ | ${y:+}$ | ${margin}$ | ${w}$ | ${b}$"));
                planes.push(line.clone());
            }
        }
        let map = opening_map().boundary(&plane_scores(&opening_map(), &line)).samples(&opening());
        panels.push(map.title(match planes.len() - before {
            0 => format!("pass {pass}: clean"),
            1 => format!("pass {pass}: 1 update"),
            made => format!("pass {pass}: {made} updates"),
        }));
    }
    book.table("perceptron-trace", r"Pass | Mistake | $y$ | $y\,f(x)$ | New $w$ | New $b$", &rows)?;
    book.figure("perceptron-steps", 3, &panels)?;
    let (count, w, b) = (planes.len(), tuple(&line.w), line.b);
    let ending = format!("After {count} updates, pass 6 is clean, with $w = {w}$ and $b = {b}$");
    book.quote("perceptron/train.md", &ending)?;
    Ok(planes)
}

/// The two inequalities of Novikoff's proof, beside the real run.
fn squeeze(book: &mut Book, planes: &[Hyperplane]) -> Result<()> {
    let (x, y) = arrays(&opening())?;
    let (samples, good) = (samples(&x, &y), plane(0.8, 0.4, -2.6));
    let bound = novikoff_bound(&good, &samples).context("the plane separates the example")?;
    let (r, dot) = (radius(&samples), |p: &Hyperplane, q: &Hyperplane| p.w.dot(&q.w) + p.b * q.b);
    let gamma = r / bound.sqrt();
    let run = |measure: &dyn Fn(&Hyperplane) -> f64| -> Vec<_> {
        (1..).zip(planes).map(|(k, plane)| (f64::from(k), measure(plane))).collect()
    };
    let limits = |last: f64, top: f64| {
        Plot::graph("updates k", 0.0..last, "", 0.0..top)
            .legend(Corner::UpperLeft)
            .curve(Dashed(ORANGE), |k| r * k.sqrt())
            .label("R√k")
            .curve(Dotted(GREEN), |k| gamma * k)
            .label("kγ")
    };
    let start = limits(14.0, 30.0)
        .title("the real run")
        .dots(Marker::Square(ORANGE), run(&|plane| dot(plane, plane).sqrt()))
        .label("length")
        .dots(Marker::Up(GREEN), run(&|plane| dot(plane, &good) / dot(&good, &good).sqrt()))
        .label("progress");
    let whole = limits(400.0, 150.0).dots(Marker::Ring, [(bound, gamma * bound)]);
    book.figure("novikoff", 2, &[start, whole.title("where the limits meet")])?;
    book.quote("perceptron/bound.md", &format!("7.56 = {}$", short(bound)))
}

fn dual(book: &mut Book) -> Result<()> {
    let counts = &fit(&DualPerceptron::default(), &opening())?.planes[0].alpha;
    book.quote("perceptron/dual.md", &format!(r"It ends with $\alpha = {}$", tuple(counts)))?;

    let xor = datasets::xor(4, 0.0, 0);
    let squared = DualPerceptron { kernel: |x, z| (x.dot(&z) + 1.0).powi(2), ..Default::default() };
    let model = fit(&squared, &xor)?;
    book.claim(model.stop.converged(), "the dual perceptron learns XOR");
    let map = Plot::map(-2.4..2.4, -1.7..1.7);
    let scores = map.scores(&model)?;
    book.figure("dual-xor", 1, &[map.boundary(&scores).samples(&xor)])
}

fn pocket(book: &mut Book) -> Result<()> {
    let (x, y) = arrays(&datasets::blobs(100, 1.1, 5))?;
    let samples = samples(&x, &y);
    let mut line = Hyperplane::zeros(2);
    let mut pocket = Pocket { plane: line.clone(), mistakes: samples.len() };
    let (mut current, mut kept) = (Vec::new(), Vec::new());
    for &sample in samples.iter().cycle().take(4 * samples.len()) {
        if pass(&mut line, &[sample], 1.0) > 0 {
            keep_best(&mut pocket, &line, &samples);
            let updates = current.len() as f64 + 1.0;
            current.push((updates, count_mistakes(&line, &samples) as f64));
            kept.push((updates, pocket.mistakes as f64));
        }
    }
    let plot = Plot::graph("updates", 0.0..current.len() as f64, "mistakes of 100", 0.0..45.0)
        .line(Thin(ORANGE), current)
        .label("current weights")
        .line(Solid(BLUE), kept)
        .label("pocket");
    book.figure("pocket", 1, &[plot])
}
