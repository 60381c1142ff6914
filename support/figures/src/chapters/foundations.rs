//! The geometry of a hyperplane, and of one update.

use anyhow::Result;
use ndarray::aview1;
use perceptron::Sample;
use perceptron::exercises::loss::{perceptron_loss, subgradient};
use perceptron::exercises::margin::distance;
use perceptron::exercises::pocket::count_mistakes;
use perceptron::exercises::update::update;
use plots::Stroke::{Dashed, Dotted, Solid, Thin};
use plots::{BLUE, CLASSES, GREEN, INK, Marker, ORANGE, Plot};

use super::examples::{arrays, opening, opening_map, plane, plane_scores, tuple};
use crate::Book;

pub fn draw(book: &mut Book) -> Result<()> {
    hyperplane(book)?;
    foot_of_a_sample(book)?;
    loss(book)?;
    one_update(book)
}

fn hyperplane(book: &mut Book) -> Result<()> {
    let map = opening_map().with_axes();
    let scores = plane_scores(&map, &plane(1.0, 1.0, -4.5));
    let base = map.boundary(&scores).samples(&opening());
    let normal = base
        .clone()
        .arrow(GREEN, (3.5, 1.0), (4.5, 2.0))
        .text(GREEN, (4.3, 1.3), "w")
        .text(BLUE, (4.9, 4.0), "f(x) > 0")
        .text(ORANGE, (1.7, 0.2), "f(x) < 0");
    book.figure("hyperplane", 1, &[normal])?;

    let levels = [-4.0, -2.0, 0.0, 2.0, 4.0, 6.0].into_iter().fold(base, |plot, level| {
        // Each label sits just above the lower end of its line.
        let across = f64::min(level + 4.5, 5.0);
        let at = (across + 0.5, level + 4.5 - across + 0.15);
        let words = format!("f = {level}").replace('-', "−");
        plot.level(Thin(INK), &scores, level).text(INK, at, words)
    });
    book.figure("scores", 1, &[levels])
}

fn foot_of_a_sample(book: &mut Book) -> Result<()> {
    let (line, x) = (plane(3.0, 4.0, -16.0), (4.4, 3.7));
    let r = distance(&line, aview1(&[x.0, x.1])).expect("w is not zero");
    let foot = (x.0 - 0.6 * r, x.1 - 0.8 * r);
    let map = Plot::map(0.0..6.0, 0.0..4.5);
    let scores = plane_scores(&map, &line);
    let plot = map
        .boundary(&scores)
        .line(Dashed(BLUE), [foot, x])
        .dots(CLASSES[1], [x])
        .dots(Marker::Disc(INK), [foot])
        .arrow(GREEN, (1.2, 3.1), (1.8, 3.9))
        .text(GREEN, (2.25, 3.5), "w / ‖w‖")
        .text(BLUE, (x.0 + 0.3, x.1 + 0.1), "x")
        .text(BLUE, (3.95, 2.65), "r")
        .text(INK, (foot.0 - 0.2, foot.1 - 0.25), "p")
        .text(INK, (3.6, 0.4), "w·x + b = 0");
    book.figure("distance", 1, &[plot])
}

fn loss(book: &mut Book) -> Result<()> {
    // With w = 0, a positive sample's functional margin is the bias.
    let sample = [Sample { x: aview1(&[0.0, 0.0]), y: 1.0 }];
    let plot = Plot::graph("functional margin y·f(x)", -2.0..2.0, "loss", -0.1..2.1)
        .curve(Dotted(ORANGE), |margin| count_mistakes(&plane(0.0, 0.0, margin), &sample) as f64)
        .label("count of mistakes")
        .curve(Solid(BLUE), |margin| perceptron_loss(&plane(0.0, 0.0, margin), &sample))
        .label("perceptron loss");
    book.figure("perceptron-loss", 1, &[plot])?;

    let ((x, y), line) = (arrays(&opening())?, plane(1.0, -1.0, 0.5));
    let samples = perceptron::samples(&x, &y);
    let (loss, slope) = (perceptron_loss(&line, &samples), subgradient(&line, &samples));
    book.quote("perceptron/loss.md", &format!(r"$L = {loss}$, $\nabla_w L = {}$", tuple(&slope.w)))
}

fn one_update(book: &mut Book) -> Result<()> {
    let (before, x) = (plane(-1.0, 1.5, 0.0), [2.0, 0.5]);
    let mut after = before.clone();
    let mistake = update(&mut after, Sample { x: aview1(&x), y: 1.0 }, 1.0);
    book.claim(mistake, "the sample in the figure of an update is a mistake");

    let map = Plot::map(-2.6..2.9, -1.7..2.6);
    let (old, new) = (plane_scores(&map, &before), plane_scores(&map, &after));
    let (old_tip, new_tip) = ((before.w[0], before.w[1]), (after.w[0], after.w[1]));
    let plot = map
        .boundary(&new)
        .level(Dashed(INK), &old, 0.0)
        .arrow(INK, (0.0, 0.0), old_tip)
        .arrow(BLUE, old_tip, new_tip)
        .arrow(GREEN, (0.0, 0.0), new_tip)
        .dots(CLASSES[1], [x.into()])
        .text(BLUE, (2.25, 0.5), "x")
        .text(INK, (-1.15, 0.95), "old w")
        .text(BLUE, (-0.15, 2.05), "+ ηyx")
        .text(GREEN, (1.45, 1.85), "new w")
        .text(INK, (-1.2, -1.3), "before")
        .text(INK, (1.9, -1.1), "after");
    book.figure("update", 1, &[plot])
}
