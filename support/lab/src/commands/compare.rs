//! `lab compare`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::bar::Bar;
use super::fold_flags::{FoldFlags, perspective};
use super::input::DataFlags;
use super::model_flags::ModelName;
use super::output;
use crate::compare::{Contender, contenders};
use crate::folds::{Quality, Trial};
use crate::{Answers, Data, Learner, unwritten};

#[derive(Debug, clap::Args)]
pub struct Compare {
    /// A CSV, TSV or LIBSVM file, or the name of an embedded set
    #[arg(default_value = "breast_cancer")]
    data: PathBuf,
    /// Compare only these models
    #[arg(long, value_name = "MODELS", value_delimiter = ',')]
    only: Vec<ModelName>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folds: FoldFlags,
    #[command(flatten)]
    columns: DataFlags,
}

impl Compare {
    pub fn run(&self) -> Result<()> {
        let data = self.columns.read(&self.data)?;
        let folds = self.folds.deal(&data)?;
        let mut chosen = contenders(&data, !self.folds.no_scale, self.folds.seed)?;
        chosen.retain(|contender| self.only.is_empty() || self.only.contains(&kind(contender)));

        // Each line is printed when it is ready, because a large file takes minutes.
        let show = |text: String| if self.json { Ok(()) } else { output::print(text) };
        show(self.folds.heading(&self.data, &data))?;
        let measure = format!("held-out {}", data.answers.measure());
        show(format!("{:<17}{measure:>17}{:>12}{:>15}\n", "model", "fit time", "numbers kept"))?;
        let mut results = Vec::new();
        for contender in chosen {
            let bar = Bar::new(contender.name, folds.count);
            let observer = || bar.observer(contender.recipe.tasks(&data));
            let trial = unwritten::catch(|| folds.trial(&contender.recipe, observer));
            drop(bar);
            show(line(&contender, &trial, &data.answers))?;
            results.push((contender, trial));
        }

        let finished = || results.iter().filter_map(|(c, trial)| Some((c, trial.as_ref().ok()?)));
        // Of equals, the earlier model is the simpler one.
        let best = finished().rev().max_by(|a, b| a.1.quality.mean.total_cmp(&b.1.quality.mean));
        if self.json {
            let models: Vec<Value> = results.iter().map(|(c, trial)| entry(c, trial)).collect();
            let report = json!({
                "rows": data.x.rows(),
                "features": data.x.columns(),
                "folds": folds.count,
                "measure": data.answers.measure(),
                "models": models,
                "best": best.map(|(contender, _)| contender.name),
            });
            output::print(format!("{report}\n"))?;
        } else if let Some((best, trial)) = best {
            let any_capped = finished().any(|(_, trial)| !trial.quality.converged);
            output::print(self.footer(best, trial.quality, &data, any_capped))?;
        }
        ensure!(best.is_some(), "no model could be trained");
        Ok(())
    }

    fn footer(&self, best: &Contender, quality: Quality, data: &Data, any_capped: bool) -> String {
        let capped = if any_capped { " * stopped at its cap in some fold." } else { "" };
        let command = |name: &str, flags: &str| {
            output::suggestion(name, &self.data, self.columns.words_again(), flags)
        };
        format!(
            "\n± is the standard deviation over the folds.{capped}\n{}\n\
             To see if a tuned SVM does better:\n  {}\nTo keep the best so far ({}):\n  {}\n",
            perspective(quality, &data.answers),
            command("tune", if self.folds.no_scale { "--no-scale" } else { "" }),
            best.name,
            command("train", &format!("{} --out model.json", best.flags)),
        )
    }
}

fn kind(contender: &Contender) -> ModelName {
    match contender.recipe.learner {
        Learner::Perceptron(_) => ModelName::Perceptron,
        Learner::Mlp(_) => ModelName::Mlp,
        Learner::Svm(_) => ModelName::Svm,
    }
}

fn line(Contender { name, .. }: &Contender, trial: &Result<Trial>, answers: &Answers) -> String {
    match trial {
        Ok(Trial { quality, fit_seconds, size }) => {
            let name = format!("{name}{}", if quality.converged { "" } else { " *" });
            let (quality, time) =
                (output::mean_and_spread(*quality, answers), output::duration(*fit_seconds));
            format!("{name:<17}{quality:>17}{time:>12}{size:>15}\n")
        }
        Err(error) => format!("{name:<17}{error:#}\n"),
    }
}

fn entry(Contender { name, flags, .. }: &Contender, trial: &Result<Trial>) -> Value {
    match trial {
        Ok(Trial { quality, fit_seconds, size }) => json!({
            "model": name,
            "flags": flags,
            "mean": quality.mean,
            "spread": quality.spread,
            "converged": quality.converged,
            "rare_class_found": quality.rare_found,
            "fit_seconds": fit_seconds,
            "size": size,
        }),
        Err(error) => json!({ "model": name, "flags": flags, "error": format!("{error:#}") }),
    }
}
