//! Every choice that is made before training, and the fit that follows from them.

use std::borrow::Cow;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use basics::{Features, Labels, Observer, Progress};
use datasets::Scaler;
use datasets::files::{list, quote};
use kernels::Kernel;
use mlp::Mlp;
use multiclass::Strategy;
use perceptron::Perceptron;
use svm::Svm;

use crate::data::matching_classes;
use crate::{Answers, Data, Fitted, Model, Step};

/// The most points of a learning curve that a model keeps.
const MOST_STEPS: usize = 1000;

/// How to get from data to a model.
#[derive(Debug, Clone)]
pub struct Recipe {
    /// The model and its parameters.
    pub learner: Learner,
    /// Whether to standardise the features first.
    pub scale: bool,
    /// How to handle three or more classes. `None` is the learner's usual way.
    pub strategy: Option<Strategy>,
}

/// One of the course's three models, with its parameters.
#[derive(Debug, Clone)]
pub enum Learner {
    /// The perceptron.
    Perceptron(Perceptron),
    /// The multilayer perceptron.
    Mlp(Mlp),
    /// The support vector machine.
    Svm(SvmRecipe),
}

/// An SVM's parameters, with those that are settled only when the data is known.
#[derive(Debug, Clone)]
pub struct SvmRecipe {
    /// The parameters.
    pub svm: Svm,
    /// Whether to replace the kernel's γ by [`kernels::default_gamma`] of the data.
    pub gamma_from_data: bool,
    /// The half-width of the tube, in regression.
    pub epsilon: f64,
    /// What each class's slack costs, in units of C.
    pub class_weights: ClassWeights,
}

/// What each class's slack costs, in units of C.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum ClassWeights {
    /// 1 for every class.
    #[default]
    Equal,
    /// Inversely to the class's size.
    Balanced,
    /// As listed, and 1 for a class that is not.
    Named(Vec<(String, f64)>),
}

impl Default for SvmRecipe {
    /// The RBF kernel, with C = 1 and γ from the data.
    fn default() -> Self {
        Self {
            svm: Svm { kernel: Kernel::Rbf { gamma: 1.0 }, ..Svm::default() },
            gamma_from_data: true,
            epsilon: 0.1,
            class_weights: ClassWeights::Equal,
        }
    }
}

impl SvmRecipe {
    /// The parameters for these rows.
    pub(crate) fn settle(&self, x: &Features, answers: &Answers) -> Result<Svm> {
        let mut svm = self.svm.clone();
        if self.gamma_from_data && svm.kernel != Kernel::Linear {
            let gamma = kernels::default_gamma(x);
            ensure!(gamma > 0.0, basics::Error::Overflow);
            svm.kernel = with_gamma(svm.kernel, gamma);
        }
        if let Answers::Classes(Labels { names, classes }) = answers {
            match &self.class_weights {
                ClassWeights::Equal => {}
                ClassWeights::Balanced => svm.row_weights = Some(svm::balanced_weights(classes)?),
                ClassWeights::Named(weights) => {
                    let per_class = weight_of_each(weights, names)?;
                    svm.row_weights = Some(svm::class_weights(classes, &per_class)?);
                }
            }
        }
        Ok(svm)
    }
}

fn weight_of_each(weights: &[(String, f64)], names: &[String]) -> Result<Vec<f64>> {
    let mut per_class = vec![1.0; names.len()];
    for (name, weight) in weights {
        let Some(class) = matching_classes(std::slice::from_ref(name), names)[0] else {
            let names = list(names.iter().map(|name| quote(name)));
            bail!("there is no class {} to weigh. The classes are {names}", quote(name));
        };
        per_class[class] = *weight;
    }
    Ok(per_class)
}

/// The same kernel with another γ.
pub(crate) fn with_gamma(kernel: Kernel, gamma: f64) -> Kernel {
    match kernel {
        Kernel::Linear => Kernel::Linear,
        Kernel::Polynomial { coef0, degree, .. } => Kernel::Polynomial { gamma, coef0, degree },
        Kernel::Rbf { .. } => Kernel::Rbf { gamma },
        Kernel::Sigmoid { coef0, .. } => Kernel::Sigmoid { gamma, coef0 },
    }
}

impl Recipe {
    /// The recipe that takes the numbers as they are.
    pub fn plain(learner: Learner) -> Self {
        Self { learner, scale: false, strategy: None }
    }

    /// The recipe that standardises the features first.
    pub fn scaled(learner: Learner) -> Self {
        Self { scale: true, ..Self::plain(learner) }
    }

    /// The strategy that was chosen, else one-vs-one for the SVM and one-vs-rest for the others.
    pub fn strategy(&self) -> Strategy {
        self.strategy.unwrap_or(match self.learner {
            Learner::Svm(_) => Strategy::OneVsOne,
            _ => Strategy::OneVsRest,
        })
    }

    /// How many tasks a fit reports progress on.
    pub fn tasks(&self, data: &Data) -> usize {
        match (&self.learner, &data.answers) {
            (Learner::Mlp(_), _) | (_, Answers::Numbers(_)) => 1,
            (_, Answers::Classes(labels)) => self.strategy().task_count(labels.names.len()),
        }
    }

    /// The scaler, if there is to be one, and the features as the learner gets them.
    pub(crate) fn prepare<'a>(
        &self,
        data: &'a Data,
    ) -> Result<(Option<Scaler>, Cow<'a, Features>)> {
        if !self.scale {
            return Ok((None, Cow::Borrowed(&data.x)));
        }
        let scaler = data.scaler();
        let scaled = scaler.apply(&data.x)?;
        Ok((Some(scaler), Cow::Owned(scaled)))
    }

    /// Trains a model.
    pub fn fit(&self, data: &Data, observer: &dyn Observer) -> Result<Model> {
        let (scaler, x) = self.prepare(data)?;
        let steps = Mutex::new(Vec::new());
        let recorder = |progress: Progress| {
            if progress.task == 0 && progress.value.is_finite() {
                let Progress { step, value, held_out, .. } = progress;
                steps.lock().expect("a push does not panic").push(Step { step, value, held_out });
            }
            observer.report(progress);
        };
        let fitted = self.fit_prepared(&x, &data.answers, &recorder)?;

        let steps = steps.into_inner().expect("a push does not panic");
        let stride = steps.len().div_ceil(MOST_STEPS).max(1);
        let curve = steps.into_iter().rev().step_by(stride).rev().collect();
        let classes = data.answers.class_names().to_vec();
        Ok(Model { schema: data.schema.clone(), classes, scaler, fitted, curve })
    }

    fn fit_prepared(
        &self,
        x: &Features,
        answers: &Answers,
        observer: &dyn Observer,
    ) -> Result<Fitted> {
        use Answers::{Classes, Numbers};
        Ok(match (&self.learner, answers) {
            (Learner::Perceptron(perceptron), Classes(labels)) => {
                Fitted::Perceptron(self.strategy().fit(perceptron, x, &labels.classes, observer)?)
            }
            (Learner::Perceptron(_), Numbers(_)) => {
                bail!("the perceptron predicts classes. For a number, use the SVM or the MLP")
            }
            (Learner::Mlp(mlp), Classes(labels)) => {
                Fitted::Mlp(mlp.fit_classes(x, &labels.classes, observer)?)
            }
            (Learner::Mlp(mlp), Numbers(targets)) => {
                Fitted::MlpRegressor(mlp.fit_regression(x, targets, observer)?)
            }
            (Learner::Svm(recipe), Classes(labels)) => {
                let svm = recipe.settle(x, answers)?;
                Fitted::Svm(self.strategy().fit(&svm, x, &labels.classes, observer)?)
            }
            (Learner::Svm(recipe), Numbers(targets)) => {
                let svm = recipe.settle(x, answers)?;
                Fitted::SvmRegressor(svm.fit_regression(x, targets, recipe.epsilon, observer)?)
            }
        })
    }
}
