//! The small data sets that the pages work by hand, and helpers that several chapters share.

use anyhow::{Context, Result};
use basics::{BinaryLearner, Features, Hyperplane, Labels, Scorer};
use datasets::Dataset;
use ndarray::{Array1, Array2, Axis, array, aview1};
use perceptron::exercises::predict::score;
use plots::{Field, Marker, Plot, point};
use svm::{Kernel, Margin, Svm, SvmModel};

/// A data set of the positive points, then the negative ones.
pub fn two_classes(positive: &[[f64; 2]], negative: &[[f64; 2]]) -> Dataset {
    let classes = [vec![1; positive.len()], vec![0; negative.len()]].concat();
    Dataset {
        x: Features::dense(Array2::from([positive, negative].concat())).expect("they are finite"),
        labels: Labels { names: vec!["-1".into(), "1".into()], classes },
        feature_names: vec!["x1".into(), "x2".into()],
    }
}

/// The course's opening example.
pub fn opening() -> Dataset {
    two_classes(&[[3.0, 3.0], [4.0, 5.0]], &[[1.0, 1.0], [1.0, 2.0]])
}

/// Two clouds that no line separates.
pub fn overlapping() -> Dataset {
    datasets::blobs(40, 1.0, 1)
}

/// The part of the plane that holds the opening example.
pub fn opening_map() -> Plot {
    Plot::map(-0.5..6.0, -0.5..5.8)
}

/// The square that reaches `reach` from the origin.
pub fn square(reach: f64) -> Plot {
    Plot::map(-reach..reach, -reach..reach)
}

/// A line in the plane.
pub fn plane(w1: f64, w2: f64, b: f64) -> Hyperplane {
    Hyperplane { w: array![w1, w2], b }
}

/// A data set's matrix and its labels of ±1.
pub fn arrays(data: &Dataset) -> Result<(Array2<f64>, Vec<f64>)> {
    Ok((data.x.to_dense()?.into_owned(), data.labels.signs()?))
}

/// Samples of one feature.
pub fn one_feature(values: &Array1<f64>) -> Result<Features> {
    Ok(Features::dense(values.clone().insert_axis(Axis(1)))?)
}

/// Fits a learner to a data set of two classes.
pub fn fit<L: BinaryLearner>(learner: &L, data: &Dataset) -> Result<L::Model> {
    Ok(learner.fit(&data.x, &data.labels.signs()?)?)
}

/// The percentage of a two-class data set that a model gets right.
pub fn accuracy(model: &impl Scorer, data: &Dataset) -> Result<f64> {
    Ok(100.0 * data.accuracy_of_signs(&model.signs(&data.x)?))
}

/// Numbers as the text writes a vector: to three decimals at most, in brackets.
pub fn tuple<'a>(values: impl IntoIterator<Item = &'a f64>) -> String {
    let numbers: Vec<String> = values.into_iter().map(|&value| short(value).to_string()).collect();
    format!("({})", numbers.join(", "))
}

/// Rounds to three decimals, and turns −0 into 0.
pub fn short(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}

/// A hyperplane's scores on a map's grid.
pub fn plane_scores(map: &Plot, plane: &Hyperplane) -> Field {
    map.field(|(x, y)| score(plane, aview1(&[x, y])))
}

/// The part of the plane that holds the two moons.
pub fn moons_map() -> Plot {
    Plot::map(-2.1..2.1, -1.5..1.5)
}

/// An SVM that is solved tightly, so that no figure depends on the solver's path. An infinite C
/// is the hard margin.
pub fn tight(kernel: Kernel, c: f64) -> Svm {
    let margin = if c.is_finite() { Margin::Soft { c } } else { Margin::Hard };
    Svm { kernel, margin, tolerance: 1e-6, ..Svm::default() }
}

/// The hyperplane of an SVM with the linear kernel.
pub fn plane_of(model: &SvmModel) -> Result<Hyperplane> {
    model.hyperplane(0).context("the kernel is not linear")
}

/// An SVM's regions and margin, with the samples, and a ring on each support vector.
pub fn svm_map(map: Plot, model: &SvmModel, data: &Dataset) -> Result<Plot> {
    let scores = map.scores(model)?;
    let support = model.support_rows.iter().map(|&row| point(data, row));
    Ok(map.boundary(&scores).margins(&scores).samples(data).dots(Marker::Ring, support))
}
