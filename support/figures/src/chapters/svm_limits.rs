//! The SVM's strengths and limits: sweeps of C, γ and degree, few samples, and many.

use std::time::Instant;

use anyhow::Result;
use basics::{Classifier, Scorer, Silent};
use datasets::Dataset;
use perceptron::Perceptron;
use svm::exercises::hinge::hinge_loss;
use svm::exercises::margin::margin_width;
use svm::{Kernel, Svm};

use super::examples::{accuracy, fit, moons_map, plane_of, tight};
use crate::Book;

pub fn draw(book: &mut Book) -> Result<()> {
    slack(book)?;
    let rbf = |gamma| Kernel::Rbf { gamma };
    sweep(book, "sweep-c", [0.01, 1.0, 1e4].map(|c| (format!("C = {c}"), tight(rbf(1.0), c))))?;
    let gammas = [0.02, 1.0, 50.0].map(|gamma| (format!("γ = {gamma}"), tight(rbf(gamma), 3.0)));
    sweep(book, "sweep-gamma", gammas)?;
    let degrees = [1, 3, 9].map(|d| (format!("d = {d}"), tight(Kernel::polynomial(d), 1.0)));
    sweep(book, "sweep-degree", degrees)?;
    few_samples(book)?;
    many_samples(book)
}

fn slack(book: &mut Book) -> Result<()> {
    let data = datasets::blobs(100, 0.9, 1);
    let y = data.labels.signs()?;
    let mut rows = Vec::new();
    for c in [0.001, 0.01, 0.1, 1.0, 10.0] {
        let model = fit(&tight(Kernel::Linear, c), &data)?;
        let width = margin_width(&plane_of(&model)?);
        let scores = model.scores(&data.x)?;
        let slack: f64 = y.iter().zip(&scores).map(|(&y, &score)| hinge_loss(y, score)).sum();
        let mistakes = y.iter().zip(&scores).filter(|&(y, score)| y * score <= 0.0).count();
        let support = model.support_rows.len();
        rows.push(format!("{c} | {width:.2} | {slack:.1} | {mistakes} | {support}"));
    }
    book.table("svm-slack", "$C$ | Width | Total slack | Mistakes | Support vectors", &rows)
}

/// Three fits to the same noisy moons: one that underfits, a good one, and one that overfits.
fn sweep(book: &mut Book, name: &str, settings: [(String, Svm); 3]) -> Result<()> {
    let (train, test) = (datasets::moons(80, 0.3, 2), datasets::moons(2000, 0.3, 100));
    let (mut panels, mut seen, mut unseen) = (Vec::new(), Vec::new(), Vec::new());
    for (setting, svm) in settings {
        let model = fit(&Svm { tolerance: 1e-3, ..svm }, &train)?;
        let (on_train, on_test) = (accuracy(&model, &train)?, accuracy(&model, &test)?);
        let map = moons_map().boundary(&moons_map().scores(&model)?).samples(&train);
        panels.push(map.title(format!("{setting}\ntrain {on_train:.0}%, test {on_test:.0}%")));
        seen.push(on_train);
        unseen.push(on_test);
    }
    book.claim(seen.is_sorted(), &format!("training accuracy rises along {name}"));
    book.claim(unseen[1] > unseen[0].max(unseen[2]), &format!("the middle of {name} tests best"));
    book.figure(name, 3, &panels)
}

/// The digits 3 and 8, with pixels from 0 to 1.
fn threes_and_eights() -> Result<Dataset> {
    let digits = datasets::digits();
    let rows = (0..digits.x.rows()).filter(|&row| [3, 8].contains(&digits.labels.classes[row]));
    let mut pair = digits.select(&rows.collect::<Vec<_>>());
    let names: Vec<_> = pair.labels.classes.iter().map(usize::to_string).collect();
    pair.labels = basics::Labels::from_names(&names)?;
    pair.x = basics::Features::dense(&pair.x.to_dense()? / 16.0)?;
    Ok(pair)
}

fn few_samples(book: &mut Book) -> Result<()> {
    const DRAWS: u64 = 10;
    let data = threes_and_eights()?;
    let mut rows = Vec::new();
    for size in [6, 12, 24, 48] {
        let mut sums = [0.0; 3];
        for seed in 0..DRAWS {
            let (train, test) = data.split(1.0 - f64::from(size) / data.x.rows() as f64, seed);
            let network = mlp::Mlp { hidden: vec![16], epochs: 100, seed, ..Default::default() };
            let network = network.fit_classes(&train.x, &train.labels.classes, &Silent)?;
            sums[0] += accuracy(&fit(&Perceptron::default(), &train)?, &test)?;
            sums[1] += 100.0 * test.accuracy(&network.predict(&test.x)?);
            sums[2] += accuracy(&fit(&tight(Kernel::Linear, 1.0), &train)?, &test)?;
        }
        book.claim(sums[2] > sums[0], "on few samples the SVM beats the perceptron");
        let means = sums.map(|sum| format!("{:.1}%", sum / DRAWS as f64));
        rows.push(format!("{size} | {}", means.join(" | ")));
    }
    book.table("svm-few", "Training images | Perceptron | MLP | Linear SVM", &rows)
}

fn many_samples(book: &mut Book) -> Result<()> {
    book.timings("svm-cost", "Samples | Support vectors | Time to fit | Whole Gram matrix", || {
        let measure = |n: usize| {
            let data = datasets::moons(n, 0.3, 1);
            let start = Instant::now();
            let model = fit(&Svm { kernel: Kernel::Rbf { gamma: 1.0 }, ..Svm::default() }, &data)?;
            let (time, support) = (start.elapsed().as_secs_f64() * 1e3, model.support_rows.len());
            Ok(format!("{n} | {support} | {time:.0} ms | {} MB", 8 * n * n / 1_000_000))
        };
        [1000, 4000, 16_000].into_iter().map(measure).collect()
    })
}
