//! The workflow and the comparison of the models, from the code behind `lab tune` and `lab compare`.

use anyhow::Result;
use basics::{Classifier, Silent};
use lab::Data;
use lab::commands::recipe_from_flags;
use lab::compare::compare;
use lab::folds::{Folds, Quality};
use lab::tune::{Grid, Search};
use perceptron::Perceptron;
use plots::Field;
use svm::Kernel;

use super::examples::{accuracy, fit, square, tight};
use crate::Book;

const FOLDS: usize = 5;

pub fn draw(book: &mut Book) -> Result<()> {
    scaling(book)?;
    tuning(book)?;
    kernels_by_shape(book)?;
    three_models(book)?;
    comparison(book)
}

fn percent(Quality { mean, spread, converged, .. }: Quality) -> String {
    format!("{:.1} ± {:.1}{}", 100.0 * mean, 100.0 * spread, if converged { "" } else { " †" })
}

fn cross_validate(data: &Data, flags: &str) -> Result<Quality> {
    Ok(Folds::new(data, FOLDS, 0)?.trial(&recipe_from_flags(flags)?, || Silent)?.quality)
}

fn scaling(book: &mut Book) -> Result<()> {
    let wine = Data::from(datasets::wine());
    let mut rows = Vec::new();
    for (name, flags) in
        [("perceptron", "--model perceptron --epochs 20"), ("SVM, RBF", "--model svm")]
    {
        let raw = cross_validate(&wine, flags)?;
        let scaled = cross_validate(&wine, &format!("{flags} --scale"))?;
        book.claim(scaled.mean > raw.mean + 0.1, "scaling the wines helps greatly");
        rows.push(format!("{name} | {} | {}", percent(raw), percent(scaled)));
    }
    book.table("workflow-scaling", "Model | As measured | Standardised", &rows)
}

fn tuning(book: &mut Book) -> Result<()> {
    let (train, test) = datasets::breast_cancer().split(0.25, 0);
    let (train, test) = (Data::from(train), Data::from(test));
    let recipe = recipe_from_flags("--model svm --scale")?;
    let grid =
        Grid::new(vec![0.1, 1.0, 10.0, 100.0], vec![0.001, 0.01, 0.1, 1.0], &recipe, &train)?;
    let search = Search::run(&recipe, grid, &Folds::new(&train, FOLDS, 0)?, |_| ())?;
    book.figure("tune", 1, &[lab::plot::search(&search, "accuracy").size(520, 340)])?;

    let (row, column) = search.best();
    let model = search.grid.recipe(&recipe, (row, column))?.fit(&train, &Silent)?;
    let (c, gamma) = (search.grid.c[column], search.grid.gamma[row]);
    let (validated, tested) = (percent(search.quality[row][column]), 100.0 * model.quality(&test)?);
    let rows = [format!("{c} | {gamma} | {validated} | {tested:.1}")];
    book.table("workflow-result", r"$C$ | $\gamma$ | Cross-validated, % | Test set, %", &rows)
}

fn kernels_by_shape(book: &mut Book) -> Result<()> {
    let kernels = ["linear", "poly --degree 2", "poly --degree 3", "rbf"];
    let mut rows = Vec::new();
    for (name, data) in [
        ("two clouds", datasets::blobs(200, 0.6, 1)),
        ("rings", datasets::circles(200, 0.1, 1)),
        ("moons", datasets::moons(200, 0.15, 1)),
        ("spirals", datasets::spirals(200, 0.05, 1)),
    ] {
        let (data, mut row) = (Data::from(data), name.to_owned());
        for kernel in kernels {
            let flags = format!("--model svm --scale --kernel {kernel}");
            row += &format!(" | {:.1}", 100.0 * cross_validate(&data, &flags)?.mean);
        }
        let narrow = cross_validate(&data, "--model svm --scale --gamma 10")?;
        rows.push(format!("{row} | {:.1}", 100.0 * narrow.mean));
    }
    let header = r"Data | Linear | Degree 2 | Degree 3 | RBF | RBF, $\gamma = 10$";
    book.table("kernel-shapes", header, &rows)
}

fn three_models(book: &mut Book) -> Result<()> {
    let (train, test) = (datasets::circles(100, 0.09, 1), datasets::circles(1000, 0.09, 2));
    let map = square(1.4);
    let panel = |name: &str, scores: &Field, right: f64| {
        map.clone().boundary(scores).samples(&train).title(format!("{name}\ntest {right:.0}%"))
    };
    let line = fit(&Perceptron { pocket: true, epochs: 20, ..Perceptron::default() }, &train)?;
    let svm = fit(&tight(Kernel::Rbf { gamma: 1.0 }, 10.0), &train)?;
    let network =
        mlp::Mlp { hidden: vec![6], learning_rate: 0.03, epochs: 150, ..Default::default() };
    let network = network.fit_classes(&train.x, &train.labels.classes, &Silent)?;
    let chances = network.probabilities(&map.grid())?;
    let log_odds = Field(chances.rows().into_iter().map(|p| (p[1] / p[0]).ln()).collect());
    let panels = [
        panel("perceptron", &map.scores(&line)?, accuracy(&line, &test)?),
        panel("MLP, 6 hidden units", &log_odds, 100.0 * test.accuracy(&network.predict(&test.x)?)),
        panel("SVM, RBF", &map.scores(&svm)?, accuracy(&svm, &test)?),
    ];
    book.figure("three-models", 3, &panels)
}

fn comparison(book: &mut Book) -> Result<()> {
    let mut rows: Vec<String> = Vec::new();
    for data in [datasets::iris(), datasets::wine()] {
        for (index, (contender, trial)) in compare(&data.into(), FOLDS, 0)?.into_iter().enumerate()
        {
            if index == rows.len() {
                rows.push(contender.name.into());
            }
            rows[index] += &format!(" | {}", percent(trial?.quality));
        }
    }
    book.table("compare-small", "Model | iris | wine", &rows)?;

    book.timings("compare-digits", "Model | Accuracy, % | Time to fit | Numbers stored", || {
        let trials = compare(&datasets::digits().into(), FOLDS, 0)?.into_iter();
        let rows = trials.map(|(contender, trial)| {
            let trial = trial?;
            let (quality, time) = (percent(trial.quality), 1e3 * trial.fit_seconds);
            Ok(format!("{} | {quality} | {time:.0} ms | {}", contender.name, trial.size))
        });
        rows.collect()
    })
}
