//! `lab train`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use basics::Stop;
use datasets::files::quote;
use svm::{Margin, Svm};

use super::bar::Bar;
use super::input::DataFlags;
use super::model_flags::ModelFlags;
use super::output::{self, notice, number};
use super::report::{Judgement, Report};
use super::save;
use crate::compare::rounded;
use crate::{Data, Fitted, Learner, Recipe, SvmRecipe};

/// Columns whose ranges differ by more than this factor call for `--scale`.
const WILD_RATIO: f64 = 100.0;

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Train {
    /// A CSV, TSV or LIBSVM file, or the name of an embedded set
    data: PathBuf,
    /// Save the model to this file
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    /// Judge the model on this data too
    #[arg(long, value_name = "DATA")]
    test: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    columns: DataFlags,
}

impl Train {
    pub fn run(&self) -> Result<()> {
        let recipe = self.model.recipe()?;
        if let Some(out) = &self.out {
            save::check_model_path(out, &[&self.data, self.test.as_ref().unwrap_or(&self.data)])?;
        }
        let data = self.columns.read(&self.data)?;
        let classes = data.answers.class_names();
        self.model.check_purpose(classes.is_empty())?;
        let read_test = |path: &PathBuf| self.columns.file.test_data(path, &data.schema, classes);
        let test = self.test.as_ref().map(read_test).transpose()?;
        if !recipe.scale {
            point_to_scale(&data);
        }

        point_to_units(&recipe, &data);

        let bar = Bar::new("training", 1);
        let start = Instant::now();
        let model = (recipe.fit(&data, &bar.observer(recipe.tasks(&data))))
            .with_context(|| format!("cannot train on {}", self.data.display()))?;
        let fit_seconds = start.elapsed().as_secs_f64();
        let mut judgements = vec![("train", Judgement::of_training(&recipe, &model, &data)?)];
        if let Some(test) = &test {
            judgements.push(("test", Judgement::of(&model, test)?));
        }
        drop(bar);
        caution(&model.fitted);

        let report = Report { data: &data, model: &model, fit_seconds, judgements };
        let text = if self.json { format!("{}\n", report.json()) } else { report.text() };
        if let Some(out) = &self.out {
            save::file(out, |file| model.write(file))?;
        }
        output::print(text)
    }
}

fn point_to_scale(data: &Data) {
    if data.schema.is_sparse() {
        return;
    }
    let mut ends = vec![(f64::INFINITY, f64::NEG_INFINITY); data.x.columns()];
    data.x.for_each_entry(|at, v| ends[at] = (ends[at].0.min(v), ends[at].1.max(v)));
    let ranges = ends.iter().map(|(low, high)| high - low).enumerate().filter(|&(_, r)| r > 0.0);
    let by_range = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
    if let (Some(least), Some(most)) = (ranges.clone().min_by(by_range), ranges.max_by(by_range))
        && most.1 > WILD_RATIO * least.1
    {
        let names = data.schema.feature_names();
        notice(format!(
            "{} has {} times the range of {}, and may drown it out. Consider --scale",
            quote(&names[most.0]),
            number((most.1 / least.1).round()),
            quote(&names[least.0])
        ));
    }
}

/// In regression, C and ε are in the unit of the targets, and their defaults suit a unit near 1.
fn point_to_units(recipe: &Recipe, data: &Data) {
    if let Learner::Svm(SvmRecipe { svm: Svm { margin: Margin::Soft { c }, .. }, epsilon, .. }) =
        recipe.learner
        && data.answers.class_names().is_empty()
        && (data.unit() > WILD_RATIO * c || data.unit() < epsilon)
    {
        notice(format!(
            "the targets vary by about {}, which --c {c} and --epsilon {epsilon} do not suit. \
             `lab tune` finds values that do",
            rounded(data.unit())
        ));
    }
}

/// Says what makes a fit less than it seems.
pub fn caution(fitted: &Fitted) {
    if fitted.svm().is_some_and(|svm| !svm.kernel.is_positive_semidefinite()) {
        notice("this kernel is indefinite in general, so the solution may be only a local optimum");
    }
    let advice = match (fitted.stop(), fitted) {
        (Stop::Converged | Stop::Early, _) => return,
        (Stop::Precision, _) => "Try --scale, or a larger --tolerance",
        (_, Fitted::Perceptron(_)) => {
            "The classes may not be separable, or may need more --epochs. With --pocket, the best \
             weights are kept and not the last"
        }
        (_, Fitted::Mlp(_) | Fitted::MlpRegressor(_)) => "That is usual on noisy data",
        _ => "Try --scale, a smaller --c, or more --max-iterations",
    };
    notice(format!("training {}. {advice}", fitted.stop()));
}
