//! Many classes: the tasks of both strategies, where they are undecided, and what they confuse.

use anyhow::Result;
use basics::{Classifier, Features, Labels, Scorer, Silent};
use datasets::Dataset;
use multiclass::exercises::confusion::{accuracy, confusion_matrix, precision, recall};
use multiclass::exercises::coupling::couple;
use multiclass::exercises::one_vs_one::pairs;
use multiclass::{NearestCentroid, Strategy};
use ndarray::{Array2, array};
use perceptron::Perceptron;
use plots::Stroke::{Dashed, Solid};
use plots::{BLUE, COLOURS, Corner, Field, INK, ORANGE, Plot, SERIES};

use super::examples::{square, tuple};
use crate::Book;

const NAMES: [&str; 3] = ["A", "B", "C"];
const CENTRES: [[f64; 2]; 3] = [[-1.8, -1.2], [1.8, -1.2], [0.0, 1.8]];
const REACH: f64 = 3.4;

pub fn draw(book: &mut Book) -> Result<()> {
    let data = three_clouds()?;
    book.figure("multiclass-three", 1, &[named(square(REACH).samples(&data))])?;
    rest(book, &data)?;
    pairwise(book, &data)?;
    confusion(book)?;
    coupling(book)
}

/// Three clouds, each of which a line can cut off from the other two.
fn three_clouds() -> Result<Dataset> {
    // Each sample of `blobs` is noise around (−1, −1) or (1, 1). Only the noise is kept.
    let blobs = datasets::blobs(45, 0.4, 1);
    let (x, y) = (blobs.x.to_dense()?, blobs.labels.signs()?);
    let moved = Array2::from_shape_fn(x.dim(), |(i, k)| x[[i, k]] - y[i] + CENTRES[i % 3][k]);
    let names: Vec<&str> = (0..y.len()).map(|i| NAMES[i % 3]).collect();
    Ok(Dataset { x: Features::dense(moved)?, labels: Labels::from_names(&names)?, ..blobs.clone() })
}

fn named(map: Plot) -> Plot {
    (0..3).fold(map, |map, k| {
        map.text(COLOURS[k], (1.55 * CENTRES[k][0], 1.65 * CENTRES[k][1]), NAMES[k])
    })
}

/// Shades where each class's field is above zero.
fn regions(map: Plot, field: impl Fn(usize) -> Vec<f64>) -> Plot {
    (0..3).fold(map, |map, class| map.region(COLOURS[class], &Field(field(class))))
}

/// By how much a class's score leads the others', at each point.
fn lead(scores: &Array2<f64>, class: usize) -> Vec<f64> {
    let rows = scores.rows().into_iter();
    rows.map(|f| f[class] - f[(class + 1) % 3].max(f[(class + 2) % 3])).collect()
}

fn column(scores: &Array2<f64>, task: usize) -> Field {
    Field(scores.column(task).to_vec())
}

fn with_lines(map: Plot, scores: &Array2<f64>) -> Plot {
    (0..3).fold(map, |map, task| map.level(Dashed(INK), &column(scores, task), 0.0))
}

fn rest(book: &mut Book, data: &Dataset) -> Result<()> {
    let model =
        Strategy::OneVsRest.fit(&Perceptron::default(), &data.x, &data.labels.classes, &Silent)?;
    let f = model.binary.scores(&square(REACH).grid())?;
    let task = |k: usize| {
        let map =
            square(REACH).region(COLOURS[k], &column(&f, k)).level(Solid(INK), &column(&f, k), 0.0);
        map.samples(data).title(format!("{} against the rest", NAMES[k]))
    };
    book.figure("multiclass-rest-tasks", 3, &[0, 1, 2].map(task))?;

    let alone = |k: usize| {
        f.rows().into_iter().map(|f| f[k].min(-f[(k + 1) % 3]).min(-f[(k + 2) % 3])).collect()
    };
    let by_sign = regions(square(REACH), alone).title("exactly one task says yes");
    let by_score = regions(square(REACH), |k| lead(&f, k)).title("the highest score");
    book.figure(
        "multiclass-rest-undecided",
        2,
        &[by_sign, by_score].map(|map| with_lines(map, &f).samples(data)),
    )
}

fn pairwise(book: &mut Book, data: &Dataset) -> Result<()> {
    let (classes, strategy) = (&data.labels.classes, Strategy::OneVsOne);
    let model = strategy.fit(&Perceptron::default(), &data.x, classes, &Silent)?;
    let grid = square(REACH).grid();
    let (f, tasks) = (model.binary.scores(&grid)?, strategy.tasks(classes)?);
    let task = |(t, (a, b)): (usize, (usize, usize))| {
        let map =
            square(REACH).region(COLOURS[a], &column(&f, t)).region(COLOURS[b], &column(&-&f, t));
        let map = map.level(Solid(INK), &column(&f, t), 0.0).samples(&data.select(&tasks[t].rows));
        map.title(format!("{} against {}", NAMES[a], NAMES[b]))
    };
    book.figure(
        "multiclass-pair-tasks",
        3,
        &pairs(3).into_iter().enumerate().map(task).collect::<Vec<_>>(),
    )?;

    let wins_both = |k: usize| -> Vec<f64> {
        f.rows()
            .into_iter()
            .map(|f| [f[0].min(f[1]), f[2].min(-f[0]), -f[1].max(f[2])][k])
            .collect()
    };
    let wins = [0, 1, 2].map(wins_both);
    let cycles = (0..grid.rows()).filter(|&i| wins.iter().all(|it| it[i] < 0.0)).count();
    book.claim(cycles > 25, "the votes of one-vs-one go round in a visible triangle");
    let scores = model.class_scores(&grid)?;
    let by_votes = regions(square(REACH), wins_both).title("one class has two votes");
    let settled =
        regions(square(REACH), |k| lead(&scores, k)).title("ties settled by summed scores");
    book.figure(
        "multiclass-pair-undecided",
        2,
        &[by_votes, settled].map(|map| with_lines(map, &f).samples(data)),
    )
}

fn confusion(book: &mut Book) -> Result<()> {
    let (train, test) = datasets::digits().split(0.25, 0);
    let counts = |strategy: Strategy| -> Result<_> {
        let model = strategy.fit(&NearestCentroid, &train.x, &train.labels.classes, &Silent)?;
        Ok(confusion_matrix(&test.labels.classes, &model.predict(&test.x)?, 10))
    };
    let (rest, pairwise) = (counts(Strategy::OneVsRest)?, counts(Strategy::OneVsOne)?);
    let percent = |share: Option<f64>| format!("{:.0}%", 100.0 * share.unwrap_or(f64::NAN));

    let mut map =
        Plot::map(-1.6..9.6, -9.6..1.6).title("true digit (rows) and prediction (columns)");
    for ((i, j), &count) in pairwise.indexed_iter().filter(|&(_, &count)| count > 0) {
        let (x, y) = (j as f64, -(i as f64));
        let corners =
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(u, v)| (x + u, y + v));
        let (colour, opacity) =
            if i == j { (BLUE, 0.2) } else { (ORANGE, 0.04 * count.min(8) as f64) };
        map = map.area(colour, opacity, corners.into()).text(INK, (x, y), count.to_string());
    }
    for digit in 0..10 {
        let at = f64::from(digit);
        map =
            map.text(BLUE, (at, 1.0), digit.to_string()).text(BLUE, (-1.0, -at), digit.to_string());
    }
    book.figure("multiclass-confusion", 1, &[map])?;

    let row = |(name, counts): (&str, &Array2<usize>)| {
        let all = counts.view();
        let shares =
            [accuracy(all), precision(all, 8), recall(all, 8), precision(all, 9), recall(all, 9)];
        format!("{name} | {}", shares.map(percent).join(" | "))
    };
    let header =
        "Strategy | Accuracy | Precision of 8 | Recall of 8 | Precision of 9 | Recall of 9";
    book.table(
        "multiclass-digits",
        header,
        &[("one-vs-rest", &rest), ("one-vs-one", &pairwise)].map(row),
    )
}

fn coupling(book: &mut Book) -> Result<()> {
    let three = |ab: f64, ac: f64, bc: f64| {
        couple(array![[0.0, ab, ac], [1.0 - ab, 0.0, bc], [1.0 - ac, 1.0 - bc, 0.0]].view())
    };
    let plot =
        Plot::graph("the probability of A against C", 0.0..1.0, "coupled probability", 0.0..0.8);
    let plot = (0..3).fold(plot.legend(Corner::UpperLeft), |plot, k| {
        let stroke = SERIES[[1, 0, 2][k]];
        plot.curve(stroke, |ac| three(0.6, ac.clamp(1e-7, 1.0 - 1e-7), 2.0 / 3.0)[k])
            .label(NAMES[k])
    });
    book.figure("multiclass-coupling", 1, &[plot])?;
    book.quote("multiclass/coupling.md", &format!("$p = {}$", tuple(&three(0.6, 0.25, 2.0 / 3.0))))
}
