//! Shaded tables: the confusion matrix, and the heat map of a search.

use anyhow::{Result, bail, ensure};
use multiclass::exercises::confusion::confusion_matrix;
use plots::{BLUE, INK, ORANGE, Plot, Point, RGBColor, Stroke};

use super::{WIDTH, short};
use crate::data::matching_classes;
use crate::tune::Search;
use crate::{Answers, Data, Model};

/// The most classes in a confusion matrix.
const MOST_CLASSES: usize = 100;

/// How many rows of each class are predicted as each class.
pub fn confusion(model: &Model, data: &Data) -> Result<Plot> {
    let (Answers::Classes(truth), Answers::Classes(predicted)) =
        (&data.answers, model.predict(&data.x)?)
    else {
        bail!("a regression has no confusion matrix: use --kind fit");
    };
    // A class that training never saw gets a row of its own.
    let mut names = model.classes.clone();
    let mut index_of = |(name, known): (&String, Option<usize>)| {
        known.unwrap_or_else(|| {
            names.push(name.clone());
            names.len() - 1
        })
    };
    let known = matching_classes(&truth.names, &model.classes);
    let index: Vec<usize> = truth.names.iter().zip(known).map(&mut index_of).collect();
    let k = names.len();
    ensure!(k <= MOST_CLASSES, "a confusion matrix is drawn for at most {MOST_CLASSES} classes");
    let true_classes: Vec<usize> = truth.classes.iter().map(|&class| index[class]).collect();
    let counts = confusion_matrix(&true_classes, &predicted.classes, k);

    let accuracy = 100.0 * data.answers.quality(&Answers::Classes(predicted));
    let names: Vec<String> = names.iter().map(|name| short(name, 20)).collect();
    let label = short(model.schema.label(), 30);
    let (across, down) = (format!("predicted {label}"), format!("true {label}"));
    let mut plot = table(&across, names.clone(), &down, names).title(format!(
        "{}: {accuracy:.1}% of {} rows right\nAlways guessing the commonest class gets {:.1}%. \
         Cells are shaded by their share of the row",
        model.fitted.name(),
        data.x.rows(),
        100.0 * data.answers.baseline()
    ));
    for ((row, column), &count) in counts.indexed_iter().filter(|&(_, &count)| count > 0) {
        let share = count as f64 / counts.row(row).sum() as f64;
        let colour = if row == column { BLUE } else { ORANGE };
        plot = cell(plot, (column as f64, (k - 1 - row) as f64), colour, share, count.to_string());
    }
    Ok(plot)
}

/// The held-out `measure` at each point of a search, with the best one framed.
pub fn search(search: &Search, measure: &str) -> Plot {
    let names = |values: &[f64]| values.iter().map(f64::to_string).collect::<Vec<_>>();
    let (y_name, rows) = match names(&search.grid.gamma) {
        none if none.is_empty() => ("", vec![String::new()]),
        rows => ("γ", rows),
    };
    let place =
        |(row, column): (usize, usize)| (column as f64, (search.grid.rows() - 1 - row) as f64);
    let mut plot = table("C", names(&search.grid.c), y_name, rows)
        .title(format!("Held-out {measure}, as the mean over the folds"));
    let heat = heat_of(search);
    for (row, qualities) in search.quality.iter().enumerate() {
        for (column, quality) in qualities.iter().enumerate() {
            let text = format!("{:.3}", quality.mean);
            plot = cell(plot, place((row, column)), BLUE, heat(quality.mean), text);
        }
    }
    plot.line(Stroke::Solid(ORANGE), square(place(search.best())))
}

/// Maps a mean to the share of the search's means that are below it, so that close ones differ.
pub(crate) fn heat_of(search: &Search) -> impl Fn(f64) -> f64 {
    let means: Vec<f64> = search.quality.iter().flatten().map(|quality| quality.mean).collect();
    move |mean| {
        means.iter().filter(|&&other| other < mean - 1e-12).count() as f64 / means.len() as f64
    }
}

/// An empty table, large enough for its names. Its first row is at the top.
fn table(x_name: &str, columns: Vec<String>, y_name: &str, mut rows: Vec<String>) -> Plot {
    let letters = columns.iter().map(|name| name.chars().count()).max().unwrap_or(0).max(4);
    let width = WIDTH.max((8 * letters * columns.len() + 220) as i32);
    let height = (rows.len() as i32 * 22).max(360).min(rows.len() as i32 * 110);
    rows.reverse();
    Plot::cells(x_name, columns, y_name, rows).size(width, height)
}

/// The shading is kept light, so that the text reads on it on any page.
fn cell(plot: Plot, at: Point, colour: RGBColor, heat: f64, text: String) -> Plot {
    plot.area(colour, 0.06 + 0.34 * heat, square(at)).text(INK, at, text)
}

fn square((x, y): Point) -> Vec<Point> {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    corners.map(|(across, up)| (x + 0.49 * across, y + 0.49 * up)).to_vec()
}
