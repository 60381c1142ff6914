//! What the perceptron cannot do, and the two ways round XOR.

use anyhow::Result;
use basics::Scorer;
use ndarray::aview1;
use perceptron::Perceptron;
use perceptron::exercises::predict::predict;
use plots::Stroke::{Dotted, Solid};
use plots::{BLUE, INK, ORANGE};

use super::examples::{accuracy, fit, opening, plane, short, square, two_classes};
use crate::Book;

const AGREE: [[f64; 2]; 2] = [[1.0, 1.0], [-1.0, -1.0]];
const DIFFER: [[f64; 2]; 2] = [[1.0, -1.0], [-1.0, 1.0]];

pub fn draw(book: &mut Book) -> Result<()> {
    gates(book)?;
    noise(book)?;
    orders(book)?;
    confidence(book)
}

fn gates(book: &mut Book) -> Result<()> {
    let map = square(1.8);
    let learnt = |title: &str, positive: &[[f64; 2]], negative: &[[f64; 2]]| -> Result<_> {
        let data = two_classes(positive, negative);
        let model = fit(&Perceptron::default(), &data)?;
        anyhow::ensure!(model.stop.converged(), "the perceptron should learn {title}");
        let plot = map.clone().boundary(&map.scores(&model)?).samples(&data).title(title);
        Ok((plot, model.planes[0].clone()))
    };
    let (and_plot, and) = learnt("AND", &AGREE[..1], &[AGREE[1], DIFFER[0], DIFFER[1]])?;
    let (or_plot, or) = learnt("OR", &[AGREE[0], DIFFER[0], DIFFER[1]], &AGREE[1..])?;
    let xor = map
        .clone()
        .line(Dotted(BLUE), DIFFER.map(Into::into))
        .line(Dotted(ORANGE), AGREE.map(Into::into))
        .samples(&two_classes(&DIFFER, &AGREE));
    book.figure("xor", 3, &[and_plot, or_plot, xor.clone().title("XOR")])?;

    let hidden = |x: [f64; 2]| [predict(&or, aview1(&x)), predict(&and, aview1(&x))];
    let (layer, _) = learnt("hidden units OR, AND", &DIFFER.map(hidden), &AGREE.map(hidden))?;
    let product = |[x1, x2]: [f64; 2]| [x1, x1 * x2];
    let (lifted, _) = learnt("features x₁, x₁x₂", &DIFFER.map(product), &AGREE.map(product))?;
    book.figure("heirs", 3, &[xor.title("features x₁, x₂"), layer, lifted])
}

fn noise(book: &mut Book) -> Result<()> {
    const SETS: u64 = 20;
    let test = datasets::blobs(1000, 0.35, SETS);
    let mut rows = Vec::new();
    for flipped in [0, 2, 10, 20] {
        let (mut converged, mut last, mut best) = (0, 0.0, 0.0);
        for seed in 0..SETS {
            let mut train = datasets::blobs(200, 0.35, seed);
            let mut order: Vec<usize> = (0..200).collect();
            basics::random::shuffle(&mut order, &mut basics::random::seeded(seed));
            order[..flipped].iter().for_each(|&row| train.labels.classes[row] ^= 1);

            let plain = Perceptron { epochs: 20, ..Perceptron::default() };
            let model = fit(&plain, &train)?;
            converged += usize::from(model.stop.converged());
            last += accuracy(&model, &test)? / SETS as f64;
            best += accuracy(&fit(&Perceptron { pocket: true, ..plain }, &train)?, &test)?;
        }
        let best = best / SETS as f64;
        rows.push(format!("{flipped} | {converged} of {SETS} | {last:.1}% | {best:.1}%"));
    }
    let header = "Labels flipped | Runs that converge | Test accuracy | With the pocket";
    book.table("perceptron-noise", header, &rows)
}

fn orders(book: &mut Book) -> Result<()> {
    let clouds = datasets::blobs(40, 0.35, 1);
    let mut map = square(2.2);
    for seed in 0..6 {
        let model = fit(&Perceptron { shuffle: true, seed, ..Perceptron::default() }, &clouds)?;
        book.claim(model.stop.converged(), "every order separates the clouds");
        let scores = map.scores(&model)?;
        map = map.level(Solid(INK), &scores, 0.0);
    }
    book.figure("perceptron-orders", 1, &[map.samples(&clouds)])
}

fn confidence(book: &mut Book) -> Result<()> {
    let mut rows = Vec::new();
    // Powers of two scale exactly, so the score of zero in pass 2 stays zero.
    for learning_rate in [0.125, 1.0, 1024.0] {
        let model = fit(&Perceptron { learning_rate, ..Perceptron::default() }, &opening())?;
        let same = model.planes[0] == plane(3.0, -1.0, -5.0).scaled(learning_rate);
        book.claim(same, "the learning rate only rescales the plane");
        let score = short(model.scores(&opening().x)?[[0, 0]]);
        rows.push(format!("{learning_rate} | {} | {score}", model.updates));
    }
    book.table("perceptron-confidence", "Learning rate | Updates | Score of $(3, 3)$", &rows)
}
