//! Each class's region, with an SVM's margins and support vectors.

use anyhow::{Result, bail, ensure};
use ndarray::{Array2, ArrayView1, Axis};
use plots::{BLUE, Field, INK, Marker, ORANGE, Plot, Point, Stroke, class_colour, class_marker};

use super::plane::Plane;
use super::{HEIGHT, MOST_POINTS, WIDTH, range_of, sample, short};
use crate::data::matching_classes;
use crate::{Answers, Data, Model};

/// The most features for which the plane's grid is computed.
const MOST_FEATURES: usize = 5000;
/// The grid's points times the model's size. A large model gets a coarser grid, to stay quick.
const WORK: usize = 1_500_000_000;
/// The most classes that have distinct markers.
const MOST_CLASSES: usize = 40;

/// The regions on the plane of two features, or else of the first two principal components.
pub fn regions(model: &Model, data: &Data, columns: Option<[usize; 2]>) -> Result<Plot> {
    let Answers::Classes(labels) = &data.answers else {
        bail!("a regression has no regions: use --kind fit");
    };
    let (features, classes) = (model.schema.features(), model.classes.len());
    ensure!(
        features <= MOST_FEATURES && classes <= MOST_CLASSES,
        "regions are drawn for at most {MOST_FEATURES} features and {MOST_CLASSES} classes: use \
         --kind confusion"
    );
    let (rows, sampled) = sample(data.x.rows());
    let mut x = Array2::zeros((rows.len(), features));
    for (mut values, &row) in x.outer_iter_mut().zip(&rows) {
        data.x.for_each_in_row(row, |at, value| {
            values.get_mut(at).into_iter().for_each(|v| *v = value)
        });
    }
    range_of(x.iter().copied())?;
    let plane = match columns {
        None if features > 2 => Plane::of_components(model, x.view()),
        columns => Plane::of_columns(model, x.view(), columns.unwrap_or([0, 1])),
    };
    let points = plane.project(x.view());

    let (across, up) =
        (range_of(points.iter().map(|p| p.0))?, range_of(points.iter().map(|p| p.1))?);
    let (name, label) = (model.fitted.name(), short(model.schema.label(), 30));
    let title = format!("{name}: the regions of {label}{sampled}\n{}", plane.caveat);
    let plot = Plot::graph(&plane.axes[0], across, &plane.axes[1], up)
        .title(title)
        .size(WIDTH, HEIGHT.max(20 * (classes as i32 + 3)))
        .detail((WORK / model.fitted.size().max(1)).isqrt().clamp(60, 200))
        .legend_beside();
    let mut plot = shade(plot, model, &plane)?;

    let known = matching_classes(&labels.names, &model.classes);
    let of_class = |class: Option<usize>| -> Vec<Point> {
        let is_member = |&(_, &row): &(&Point, &usize)| known[labels.classes[row]] == class;
        points.iter().zip(&rows).filter(is_member).map(|(&point, _)| point).collect()
    };
    for (class, name) in model.classes.iter().enumerate() {
        plot = plot.dots(class_marker(class), of_class(Some(class))).label(short(name, 20));
    }
    if known.contains(&None) {
        plot = plot.dots(Marker::Disc(INK), of_class(None)).label("unknown class");
    }
    ring_support_vectors(plot, model, &plane)
}

/// Shades the regions, and draws the lines between them.
fn shade(plot: Plot, model: &Model, plane: &Plane) -> Result<Plot> {
    let grid = plot.grid();
    let mut leads = vec![Field(Vec::new()); model.classes.len()];
    for block in grid.to_dense()?.axis_chunks_iter(Axis(0), 2000) {
        for scores in model.class_scores(&plane.lift(block)?)?.outer_iter() {
            leads
                .iter_mut()
                .enumerate()
                .for_each(|(class, field)| field.0.push(lead(scores, class)));
        }
    }
    let [_, score] = &leads[..] else {
        let regions = leads.iter().enumerate();
        return Ok(regions.fold(plot, |plot, (class, lead)| plot.region(class_colour(class), lead)));
    };
    let plot = plot.boundary(score).label("boundary");
    if model.fitted.svm().is_none() {
        return Ok(plot);
    }
    let plot = plot.level(Stroke::Dashed(BLUE), score, 1.0).label("margin, +1");
    Ok(plot.level(Stroke::Dashed(ORANGE), score, -1.0).label("margin, −1"))
}

/// Half of how far a class's score is above every other's. With two classes that is ±f(x).
fn lead(scores: ArrayView1<f64>, class: usize) -> f64 {
    let others = scores.iter().enumerate().filter(|&(other, _)| other != class);
    (scores[class] - others.fold(f64::NEG_INFINITY, |best, (_, &score)| best.max(score))) / 2.0
}

fn ring_support_vectors(plot: Plot, model: &Model, plane: &Plane) -> Result<Plot> {
    let Some(vectors) = model.fitted.svm().map(|svm| &svm.support_vectors) else { return Ok(plot) };
    // More rings than this would hide the points.
    if vectors.rows() > MOST_POINTS / 5 {
        return Ok(plot);
    }
    let mut x = vectors.to_dense()?.into_owned();
    if let Some(scaler) = &model.scaler {
        x = x * ndarray::aview1(&scaler.scale) + ndarray::aview1(&scaler.shift);
    }
    Ok(plot.dots(Marker::Ring, plane.project(x.view())).label("support vector"))
}
