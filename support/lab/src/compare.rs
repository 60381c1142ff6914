//! The models that `lab compare` sets side by side.

use anyhow::Result;
use basics::Silent;

use crate::commands::recipe_from_flags;
use crate::folds::{Folds, Trial};
use crate::model::svm_name;
use crate::{Answers, Data, Learner, Recipe, unwritten};

/// One model in a comparison.
#[derive(Debug, Clone)]
pub struct Contender {
    /// Its name, such as `SVM, RBF`.
    pub name: &'static str,
    /// The flags with which `lab train` fits the same model.
    pub flags: String,
    /// What those flags mean.
    pub recipe: Recipe,
}

/// The perceptron, the MLP and the SVM with each kernel, with parameters that suit `data`.
pub fn contenders(data: &Data, scale: bool, seed: u64) -> Result<Vec<Contender>> {
    let regression = matches!(data.answers, Answers::Numbers(_));
    let mut svm = "--model svm".to_owned();
    if regression {
        let (epsilon, tolerance) = tube_and_tolerance(data);
        svm +=
            &format!(" --c {} --epsilon {epsilon} --tolerance {tolerance}", rounded(data.unit()));
    }
    // With γ = 1, the polynomial kernel's values would grow with the number of features.
    let gamma = rounded(usual_gamma(data, scale)?);
    let models = [
        "--model perceptron --shuffle --epochs 100".to_owned(),
        format!("--model mlp{}", if can_spare_rows(data) { " --early-stopping" } else { "" }),
        format!("{svm} --kernel linear"),
        format!("{svm} --kernel poly --gamma {gamma}"),
        format!("{svm} --kernel rbf"),
        format!("{svm} --kernel sigmoid"),
    ];
    let contender = |mut flags: String| {
        if scale {
            flags += " --scale";
        }
        if seed != 0 {
            flags += &format!(" --seed {seed}");
        }
        let recipe = recipe_from_flags(&flags)?;
        let name = match &recipe.learner {
            Learner::Perceptron(_) => "perceptron",
            Learner::Mlp(_) => "MLP",
            Learner::Svm(recipe) => svm_name(recipe.svm.kernel),
        };
        Ok(Contender { name, flags, recipe })
    };
    models.into_iter().skip(usize::from(regression)).map(contender).collect()
}

/// Cross-validates each contender on the same folds. One that fails does not stop the others.
pub fn compare(data: &Data, folds: usize, seed: u64) -> Result<Vec<(Contender, Result<Trial>)>> {
    let folds = Folds::new(data, folds, seed)?;
    let run = |contender: Contender| {
        let trial = unwritten::catch(|| folds.trial(&contender.recipe, || Silent));
        (contender, trial)
    };
    Ok(contenders(data, true, seed)?.into_iter().map(run).collect())
}

/// Whether the MLP can hold out rows to stop early, which saves most of its epochs on noisy data.
fn can_spare_rows(data: &Data) -> bool {
    data.x.rows() >= 10_000 && data.answers.class_sizes().iter().all(|&size| size >= 10)
}

/// The usual ε and tolerance of a regression, in the unit of its targets.
pub(crate) fn tube_and_tolerance(data: &Data) -> (f64, f64) {
    (rounded(0.1 * data.unit()), rounded(0.001 * data.unit()))
}

/// The default γ for `data`, after any scaling.
pub(crate) fn usual_gamma(data: &Data, scale: bool) -> Result<f64> {
    Ok(if scale {
        kernels::default_gamma(&data.scaler().apply(&data.x)?)
    } else {
        kernels::default_gamma(&data.x)
    })
}

/// The value to two significant digits, so that it can be typed again.
pub(crate) fn rounded(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
