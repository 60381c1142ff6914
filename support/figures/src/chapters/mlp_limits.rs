//! What the MLP is bad at: noise, luck, little data, time, and places that it has not seen.

use std::time::Instant;

use anyhow::Result;
use basics::{Classifier, Regressor, Silent};
use datasets::Dataset;
use mlp::exercises::loss::cross_entropy;
use mlp::exercises::softmax::softmax;
use mlp::{Activation, Mlp, Network};
use ndarray::Array1;
use plots::Stroke::{Dashed, Solid, Thin};
use plots::{BLUE, Corner, INK, Marker, ORANGE, Plot};

use super::examples::one_feature;
use super::mlp::boundary;
use crate::Book;

pub fn draw(book: &mut Book) -> Result<()> {
    overfitting(book)?;
    luck(book)?;
    appetite(book)?;
    extrapolation(book)?;
    book.timings("mlp-time", "Hidden layers | Parameters | Milliseconds for 20 epochs", times)
}

fn overfitting(book: &mut Book) -> Result<()> {
    const EPOCHS: i32 = 300;
    let (train, unseen) = (datasets::moons(40, 0.35, 2), datasets::moons(200, 0.35, 3));
    let loss = |network: &Network, data: &Dataset| -> Result<f64> {
        Ok(cross_entropy(softmax(network.scores(&data.x)?.view()).view(), &data.labels.classes))
    };
    // Every tenth epoch: its number, its network, and the losses on both sets.
    let run = |dropout| -> Result<Vec<(f64, Network, f64, f64)>> {
        let (hidden, activation) = (vec![20, 20], Activation::Tanh);
        let mlp =
            Mlp { hidden, activation, learning_rate: 0.015, batch: 40, dropout, ..Mlp::default() };
        let mut training = mlp.start_classes(&train.x, &train.labels.classes)?;
        let record = |epoch| {
            let network = training.network();
            let losses = (loss(&network, &train)?, loss(&network, &unseen)?);
            (0..10).try_for_each(|_| training.epoch().map(drop))?;
            Ok((f64::from(epoch), network, losses.0, losses.1))
        };
        (0..=EPOCHS).step_by(10).map(record).collect()
    };
    let (plain, dropped) = (run(0.0)?, run(0.3)?);
    let curves = |run: &[(f64, Network, f64, f64)]| {
        Plot::graph("epoch", 0.0..f64::from(EPOCHS), "loss", 0.0..1.3)
            .legend(Corner::UpperLeft)
            .line(Solid(BLUE), run.iter().map(|it| (it.0, it.2)))
            .label("training")
            .line(Dashed(ORANGE), run.iter().map(|it| (it.0, it.3)))
            .label("held out")
    };
    let panels = [curves(&plain).title("no dropout"), curves(&dropped).title("dropout 0.3")];
    book.figure("mlp-overfitting", 2, &panels)?;

    let last = plain.len() - 1;
    let best = (0..last).min_by(|&a, &b| plain[a].3.total_cmp(&plain[b].3)).unwrap_or(last);
    book.claim(plain[last].2 < 0.05 && plain[last].3 > 1.5 * plain[best].3, "the network overfits");
    book.claim(dropped[last].3 < 0.6 * plain[last].3, "dropout holds the held-out loss down");
    let shown = [
        (&plain[best], "stopped early"),
        (&plain[last], "run to the end"),
        (&dropped[last], "with dropout"),
    ];
    let map = |(epoch, title): (&(f64, Network, f64, f64), &str)| {
        Ok(boundary(Plot::map(-2.0..2.6, -1.7..1.9), &epoch.1)?.samples(&train).title(title))
    };
    book.figure("mlp-overfit-regions", 3, &shown.into_iter().map(map).collect::<Result<Vec<_>>>()?)
}

fn luck(book: &mut Book) -> Result<()> {
    let xor = datasets::xor(4, 0.0, 0);
    let mut rows = Vec::new();
    for units in [1, 2, 4, 8, 16] {
        let mut solved = 0;
        for seed in 0..20 {
            let mlp = Mlp {
                hidden: vec![units],
                learning_rate: 0.05,
                epochs: 100,
                tolerance: 0.1,
                seed,
                ..Mlp::default()
            };
            solved += usize::from(
                mlp.fit_classes(&xor.x, &xor.labels.classes, &Silent)?.stop.converged(),
            );
        }
        rows.push(format!("{units} | {solved} of 20"));
    }
    book.table("mlp-luck", "Hidden ReLU units | Seeds that learn XOR", &rows)
}

fn appetite(book: &mut Book) -> Result<()> {
    let (pool, test) = datasets::digits().split(0.25, 0);
    let mut rows = Vec::new();
    for each in [2, 10, 130] {
        let of_class = |class| {
            (0..pool.x.rows())
                .filter(|&row| pool.labels.classes[row] == class)
                .take(each)
                .collect::<Vec<_>>()
        };
        let train = pool.select(&(0..10).flat_map(of_class).collect::<Vec<_>>());
        let mlp = Mlp {
            hidden: vec![48],
            learning_rate: 0.005,
            epochs: (1500 / each).min(100),
            tolerance: 0.01,
            ..Mlp::default()
        };
        let model = mlp.fit_classes(&train.x, &train.labels.classes, &Silent)?;
        let right =
            |data: &Dataset| -> Result<f64> { Ok(100.0 * data.accuracy(&model.predict(&data.x)?)) };
        rows.push(format!("{} | {:.1}% | {:.1}%", train.x.rows(), right(&train)?, right(&test)?));
    }
    book.table("mlp-appetite", "Training digits | Right of those | Right of unseen ones", &rows)
}

fn extrapolation(book: &mut Book) -> Result<()> {
    let (seen, all) = (Array1::<f64>::linspace(-3.0, 3.0, 16), Array1::linspace(-8.0, 8.0, 161));
    let mlp = Mlp { hidden: vec![24], learning_rate: 0.02, epochs: 300, ..Mlp::default() };
    let model = mlp.fit_regression(&one_feature(&seen)?, &seen.sin().to_vec(), &Silent)?;
    let plot = Plot::graph("x", -8.0..8.0, "", -3.0..3.0)
        .curve(Thin(INK), f64::sin)
        .label("sin x")
        .line(Solid(BLUE), all.iter().copied().zip(model.predict(&one_feature(&all)?)?))
        .label("the network")
        .dots(Marker::Square(ORANGE), seen.iter().map(|&x| (x, x.sin())))
        .label("training samples");
    book.figure("mlp-extrapolation", 1, &[plot])
}

fn times() -> Result<Vec<String>> {
    let digits = datasets::digits().standardised();
    let row = |hidden: Vec<usize>| {
        let name = if hidden.is_empty() { "none".to_owned() } else { format!("{hidden:?}") };
        let (mlp, start) =
            (Mlp { hidden, epochs: 20, tolerance: 0.0, ..Mlp::default() }, Instant::now());
        let model = mlp.fit_classes(&digits.x, &digits.labels.classes, &Silent)?;
        Ok(format!("{name} | {} | {}", model.network.parameters(), start.elapsed().as_millis()))
    };
    [vec![], vec![64], vec![256], vec![256, 256]].into_iter().map(row).collect()
}
