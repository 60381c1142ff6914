//! The learning curve, and a regression's fit.

use anyhow::{Result, bail, ensure};
use basics::Features;
use ndarray::{Array1, Axis};
use plots::{BLUE, INK, Marker, ORANGE, Plot, Point, Stroke};

use super::{HEIGHT, WIDTH, range_of, sample, short};
use crate::data::rms_error;
use crate::{Answers, Data, Fitted, Model};

/// What training drove down, step by step, as the model file recorded it.
pub fn learning_curve(model: &Model) -> Result<Plot> {
    ensure!(!model.curve.is_empty(), "this model recorded no steps of training");
    let (steps, quantity) = match model.fitted {
        Fitted::Perceptron(_) => ("pass", "mistakes"),
        Fitted::Mlp(_) => ("epoch", "cross-entropy"),
        Fitted::MlpRegressor(_) => ("epoch", "mean squared error"),
        _ => ("step of SMO", "largest KKT violation"),
    };
    let training: Vec<Point> = model.curve.iter().map(|at| (at.step as f64, at.value)).collect();
    let held_out: Vec<Point> =
        model.curve.iter().filter_map(|at| Some((at.step as f64, at.held_out?))).collect();
    let values = || training.iter().chain(&held_out).map(|point| point.1);

    let across = 0.0..range_of(training.iter().map(|point| point.0).chain([0.0]))?.end;
    let top = range_of(values().chain([0.0]))?.end;
    let least = values().fold(top, f64::min);
    let plot = if least > 1e-100 && top > 100.0 * least {
        Plot::graph(steps, across, quantity, least / 1.5..1.5 * top).log_y()
    } else {
        Plot::graph(steps, across, quantity, -0.02 * top..top)
    };
    let one_of_many = model.classes.len() > 2 && model.fitted.network().is_none();
    let which = if one_of_many { "\nThe first of its two-class tasks" } else { "" };
    let mut plot =
        plot.title(format!("{}: training{which}", model.fitted.name())).size(WIDTH, HEIGHT);
    if training.len() < 30 {
        plot = plot.dots(Marker::Disc(BLUE), training.clone());
    }
    let plot = plot.line(Stroke::Solid(BLUE), training);
    if held_out.is_empty() {
        return Ok(plot);
    }
    Ok(plot.label("training rows").line(Stroke::Dashed(ORANGE), held_out).label("held-out rows"))
}

/// A regression's curve through the data if it has one feature, else predictions against the truth.
pub fn fit(model: &Model, data: &Data) -> Result<Plot> {
    let (rows, sampled) = sample(data.x.rows());
    let data = data.select(&rows);
    let predict = |x: &Features| match model.predict(x)? {
        Answers::Numbers(numbers) => Ok(numbers),
        Answers::Classes(_) => bail!("--kind fit is for a regression: use regions or confusion"),
    };
    let predicted = predict(&data.x)?;
    let Answers::Numbers(truth) = &data.answers else { bail!("the data has classes, not numbers") };
    let target = short(model.schema.label(), 40);
    let both = range_of(truth.iter().chain(&predicted).copied())?;
    let plot = if data.x.columns() == 1 {
        let x = data.x.to_dense()?;
        let across = range_of(x.iter().copied())?;
        let grid = Array1::linspace(across.start, across.end, 300);
        let curve = predict(&Features::dense(grid.clone().insert_axis(Axis(1)))?)?;
        Plot::graph(&short(&model.schema.feature_names()[0], 50), across, &target, both)
            .dots(Marker::Disc(BLUE), x.iter().copied().zip(truth.iter().copied()))
            .line(Stroke::Solid(ORANGE), grid.into_iter().zip(curve))
            .label("prediction")
    } else {
        let diagonal = [(both.start, both.start), (both.end, both.end)];
        Plot::graph(&format!("true {target}"), both.clone(), &format!("predicted {target}"), both)
            .dots(Marker::Disc(BLUE), truth.iter().copied().zip(predicted.iter().copied()))
            .line(Stroke::Dashed(INK), diagonal)
            .label("no error")
    };
    let error = crate::compare::rounded(rms_error(truth, &predicted));
    let r2 = data.answers.quality(&Answers::Numbers(predicted));
    let title = format!(
        "{}: R² = {r2:.3}{sampled}\nThe typical (RMS) error is {error}",
        model.fitted.name()
    );
    Ok(plot.title(title).size(WIDTH, HEIGHT).legend_beside())
}
