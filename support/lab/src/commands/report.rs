//! What `lab train` says about a model, as text or as JSON.

use std::time::Instant;

use anyhow::Result;
use kernels::Kernel;
use serde_json::{Value, json};

use super::output::{self, number};
use crate::data::rms_error;
use crate::{Answers, Data, Fitted, Model, Recipe, shortcut};

/// The most weights that the report lists.
const WEIGHTS_SHOWN: usize = 12;

/// How a model does on some data.
pub struct Judgement {
    quality: f64,
    rms_error: Option<f64>,
    seconds: f64,
}

impl Judgement {
    pub fn of_training(recipe: &Recipe, model: &Model, data: &Data) -> Result<Self> {
        match shortcut::training_accuracy(recipe, model, data)? {
            Some(quality) => Ok(Self { quality, rms_error: None, seconds: 0.0 }),
            None => Self::of(model, data),
        }
    }

    pub fn of(model: &Model, data: &Data) -> Result<Self> {
        let start = Instant::now();
        let predicted = model.predict(&data.x)?;
        let seconds = start.elapsed().as_secs_f64();
        let rms_error = match (&data.answers, &predicted) {
            (Answers::Numbers(truth), Answers::Numbers(guess)) => Some(rms_error(truth, guess)),
            _ => None,
        };
        Ok(Self { quality: data.answers.quality(&predicted), rms_error, seconds })
    }
}

pub struct Report<'a> {
    pub data: &'a Data,
    pub model: &'a Model,
    pub fit_seconds: f64,
    /// For `train`, and for `test` if there is test data.
    pub judgements: Vec<(&'static str, Judgement)>,
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let Self { data, model, fit_seconds, judgements } = self;
        let mut report = json!({
            "rows": data.x.rows(),
            "features": data.x.columns(),
            "classes": model.classes.len(),
            "class_names": model.classes,
            "converged": model.fitted.stop().converged(),
            "fit_seconds": fit_seconds,
        });
        for (part, judgement) in judgements {
            let measure = if model.is_regression() { "r2" } else { "accuracy" };
            report[format!("{part}_{measure}")] = judgement.quality.into();
            if let Some(error) = judgement.rms_error {
                report[format!("{part}_rmse")] = error.into();
            }
            if *part == "test" {
                report["predict_seconds"] = judgement.seconds.into();
            }
        }
        if let Some(plane) = model.hyperplane() {
            report["weights"] = plane.w.to_vec().into();
            report["bias"] = plane.b.into();
        }
        if let Fitted::Perceptron(perceptron) = &model.fitted {
            report["updates"] = perceptron.binary.updates.into();
        }
        if let Some((_, epochs)) = model.fitted.network() {
            report["epochs"] = epochs.into();
        }
        if let Some(svm) = model.fitted.svm() {
            report["support_vectors"] = svm.support_vectors.rows().into();
            report["objective"] = svm.objective.into();
        }
        report
    }

    pub fn text(&self) -> String {
        let Self { data, model, fit_seconds, judgements } = self;
        let mut text = String::new();
        let mut line = |name: &str, value: String| text += &format!("{name:<17}{value}\n");
        line("data", output::describe(data));
        line("model", model.fitted.name().into());
        line("fit", format!("{}, in {}", model.fitted.stop(), output::duration(*fit_seconds)));
        if let Fitted::Perceptron(perceptron) = &model.fitted {
            line("updates", perceptron.binary.updates.to_string());
        }
        if let Some((network, epochs)) = model.fitted.network() {
            line("epochs", epochs.to_string());
            line("parameters", network.parameters().to_string());
        }
        if let Some(svm) = model.fitted.svm() {
            if let Kernel::Rbf { gamma }
            | Kernel::Polynomial { gamma, .. }
            | Kernel::Sigmoid { gamma, .. } = svm.kernel
            {
                line("gamma", number(gamma));
            }
            line("support vectors", svm.support_vectors.rows().to_string());
            line("dual objective", number(svm.objective));
        }
        for (part, Judgement { quality, rms_error, .. }) in judgements {
            let name = format!("{part} {}", data.answers.measure());
            let caveat = if *part == "train" { ", on the rows that it learnt from" } else { "" };
            line(&name, output::quality(*quality, &data.answers) + caveat);
            if let Some(error) = rms_error {
                line(&format!("{part} RMS error"), number(*error));
            }
        }
        if let Some(plane) = model.hyperplane() {
            if let Some(positive) = model.classes.last() {
                line("positive class", positive.escape_debug().to_string());
            }
            line("bias", number(plane.b));
            let names = model.schema.feature_names();
            let scale = |at: usize| model.scaler.as_ref().map_or(1.0, |scaler| scaler.scale[at]);
            let mut order: Vec<usize> = (0..names.len()).collect();
            let mut heading = "weights";
            if order.len() > WEIGHTS_SHOWN {
                heading = "largest weights";
                let size = |at: usize| (plane.w[at] * scale(at)).abs();
                order.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
            }
            for &at in order.iter().take(WEIGHTS_SHOWN) {
                let mut value = format!("{:<11} ", number(plane.w[at]));
                if model.scaler.is_some() {
                    value += &format!(
                        "{:<26}",
                        format!("({} standardised)", number(plane.w[at] * scale(at)))
                    );
                }
                line(std::mem::take(&mut heading), format!("{value}{}", names[at].escape_debug()));
            }
        }
        text
    }
}
