//! The flags that choose a model and its parameters, and the recipe that they mean.

use anyhow::{Result, bail};
use clap::{Args, Parser, ValueEnum};
use kernels::Kernel;
use kernels::exercises::rbf::gamma_from_sigma;
use mlp::{Activation, EarlyStopping, Mlp, Optimizer};
use multiclass::Strategy;
use perceptron::Perceptron;
use svm::{Margin, Svm};

use super::Usage;
use super::output::notice;
use crate::recipe::with_gamma;
use crate::{ClassWeights, Learner, Recipe, SvmRecipe};

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub enum ModelName {
    Perceptron,
    Mlp,
    Svm,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum KernelName {
    Linear,
    #[value(alias = "polynomial")]
    Poly,
    Rbf,
    Sigmoid,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum StrategyName {
    Ovo,
    Ovr,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum ActivationName {
    Relu,
    Tanh,
    Sigmoid,
    Identity,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum OptimizerName {
    Sgd,
    Adam,
}

/// A model and its parameters.
#[derive(Debug, Parser)]
#[command(no_binary_name = true, allow_negative_numbers = true)]
pub struct ModelFlags {
    /// The model to fit
    #[arg(long)]
    model: ModelName,
    /// Standardise each feature first
    #[arg(long)]
    scale: bool,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    margin: MarginFlags,
    #[command(flatten)]
    svm: SvmFlags,
    #[command(flatten)]
    schedule: ScheduleFlags,
    #[command(flatten)]
    perceptron: PerceptronFlags,
    #[command(flatten)]
    mlp: MlpFlags,
}

/// The SVM's flags that `tune` has no use for.
#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "SVM")]
struct MarginFlags {
    /// The cost of slack [default: 1]
    #[arg(long)]
    c: Option<f64>,
    /// Allow no slack
    #[arg(long, conflicts_with_all = ["c", "class_weights"])]
    hard: bool,
    /// The kernel's scale [default: 1 for poly, else 1 / the sum of the features' variances]
    #[arg(long, value_name = "G")]
    gamma: Option<f64>,
    /// The RBF kernel's width, in place of gamma = 1 / (2 sigma²)
    #[arg(long, value_name = "S", conflicts_with = "gamma")]
    sigma: Option<f64>,
    /// Fit probabilities too, by Platt scaling
    #[arg(long)]
    probability: bool,
}

/// The SVM's flags that `train` and `tune` share.
#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "SVM")]
pub struct SvmFlags {
    /// The kernel [default: rbf]
    #[arg(long)]
    kernel: Option<KernelName>,
    /// The polynomial's degree [default: 3]
    #[arg(long, value_name = "D")]
    degree: Option<u32>,
    /// The kernel's constant [default: 1 for poly, 0 for sigmoid]
    #[arg(long, value_name = "R")]
    coef0: Option<f64>,
    /// The half-width of regression's tube [default: 0.1]
    #[arg(long, value_name = "E")]
    pub epsilon: Option<f64>,
    /// "balanced", or a factor on C for some classes, as in spam=5,ham=1
    #[arg(long, value_name = "WEIGHTS", allow_hyphen_values = true, value_parser = class_weights)]
    class_weights: Option<ClassWeights>,
    /// The most memory for cached kernel values, in megabytes [default: 256]
    #[arg(long, value_name = "MB")]
    cache: Option<usize>,
    /// The most steps of SMO in a task
    #[arg(long, value_name = "N")]
    max_iterations: Option<usize>,
    /// When to stop: the SVM's KKT violation, or the MLP's relative loss [default: 0.001]
    #[arg(long, value_name = "T")]
    pub tolerance: Option<f64>,
    /// One-vs-one or one-vs-rest [default: ovo for the SVM, ovr for the perceptron]
    #[arg(long, value_name = "STRATEGY")]
    multiclass: Option<StrategyName>,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Perceptron and MLP")]
struct ScheduleFlags {
    /// The size of a step [default: 1 for the perceptron, 0.003 for the MLP]
    #[arg(long, value_name = "R")]
    learning_rate: Option<f64>,
    /// The most passes over the data [default: 1000 for the perceptron, 200 for the MLP]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Perceptron")]
struct PerceptronFlags {
    /// Take the rows in a new order in each pass
    #[arg(long)]
    shuffle: bool,
    /// Keep the best weights seen, not the last
    #[arg(long)]
    pocket: bool,
    /// Start from small random weights, not from zero
    #[arg(long)]
    random_start: bool,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "MLP")]
struct MlpFlags {
    /// The units in each hidden layer, as in 64,64 [default: 100]
    #[arg(long, value_name = "UNITS", value_delimiter = ',')]
    hidden: Option<Vec<usize>>,
    /// The hidden units' activation [default: relu]
    #[arg(long)]
    activation: Option<ActivationName>,
    /// How a gradient becomes a step [default: adam]
    #[arg(long)]
    optimizer: Option<OptimizerName>,
    /// The momentum of sgd [default: 0.9]
    #[arg(long, value_name = "M")]
    momentum: Option<f64>,
    /// The rows in a mini-batch [default: 32]
    #[arg(long, value_name = "N")]
    batch: Option<usize>,
    /// The penalty on squared weights [default: 0]
    #[arg(long, value_name = "L")]
    weight_decay: Option<f64>,
    /// The probability that a hidden unit sits out a batch [default: 0]
    #[arg(long, value_name = "P")]
    dropout: Option<f64>,
    /// Hold out rows, and stop when the loss on them no longer falls
    #[arg(long)]
    early_stopping: bool,
    /// The share of the rows that early stopping holds out [default: 0.2]
    #[arg(long, value_name = "SHARE", requires = "early_stopping")]
    held_out: Option<f64>,
    /// The epochs that early stopping waits for a better loss [default: 10]
    #[arg(long, value_name = "N", requires = "early_stopping")]
    patience: Option<usize>,
}

fn class_weights(text: &str) -> Result<ClassWeights, &'static str> {
    let named = |pair: &str| {
        let (name, weight) = pair.rsplit_once('=')?;
        let weight = weight.trim().parse().ok().filter(|w: &f64| *w > 0.0 && w.is_finite())?;
        Some((name.trim().to_owned(), weight))
    };
    match text {
        "balanced" => Ok(ClassWeights::Balanced),
        _ => (text.split(',').map(named).collect::<Option<_>>().map(ClassWeights::Named))
            .ok_or("expected \"balanced\", or CLASS=WEIGHT with a positive weight"),
    }
}

/// The recipe that flags of `lab train` mean, such as `--model svm --c 10 --scale`.
pub fn recipe_from_flags(flags: &str) -> Result<Recipe> {
    ModelFlags::try_parse_from(flags.split_whitespace())?.recipe()
}

impl ModelFlags {
    pub fn recipe(&self) -> Result<Recipe> {
        self.refuse_flags_of_other_models()?;
        let learner = match self.model {
            ModelName::Perceptron => Learner::Perceptron(self.perceptron()),
            ModelName::Mlp => Learner::Mlp(self.mlp()?),
            ModelName::Svm => Learner::Svm(self.svm()?),
        };
        Ok(Recipe { learner, scale: self.scale, strategy: self.svm.strategy() })
    }

    /// Refuses flags that do not suit what is to be predicted.
    pub fn check_purpose(&self, regression: bool) -> Result<()> {
        let for_classes =
            self.margin.hard || self.margin.probability || self.model == ModelName::Perceptron;
        if regression && for_classes {
            bail!(Usage("the perceptron, --hard and --probability are not for regression".into()));
        }
        self.svm.check_purpose(regression)
    }

    fn refuse_flags_of_other_models(&self) -> Result<()> {
        use ModelName::{Mlp, Perceptron, Svm};
        let SvmFlags { tolerance, multiclass, .. } = self.svm;
        let svm_only = self.svm != SvmFlags { tolerance, multiclass, ..SvmFlags::default() }
            || self.margin != MarginFlags::default();
        let groups: [(bool, &[ModelName], &str); 6] = [
            (svm_only, &[Svm], "the SVM's flags, such as --kernel and --c, need --model svm"),
            (self.mlp != MlpFlags::default(), &[Mlp], "the MLP's flags need --model mlp"),
            (
                self.perceptron != PerceptronFlags::default(),
                &[Perceptron],
                "--shuffle, --pocket and --random-start need --model perceptron",
            ),
            (
                self.schedule != ScheduleFlags::default(),
                &[Perceptron, Mlp],
                "the SVM has no --learning-rate or --epochs",
            ),
            (tolerance.is_some(), &[Svm, Mlp], "the perceptron has no --tolerance"),
            (multiclass.is_some(), &[Svm, Perceptron], "the MLP needs no --multiclass"),
        ];
        match groups.iter().find(|(given, models, _)| *given && !models.contains(&self.model)) {
            Some(&(_, _, message)) => bail!(Usage(message.into())),
            None => Ok(()),
        }
    }

    fn perceptron(&self) -> Perceptron {
        let usual = Perceptron::default();
        let PerceptronFlags { shuffle, pocket, random_start } = self.perceptron;
        Perceptron {
            learning_rate: self.schedule.learning_rate.unwrap_or(usual.learning_rate),
            epochs: self.schedule.epochs.unwrap_or(usual.epochs),
            shuffle,
            random_start,
            pocket,
            seed: self.seed,
        }
    }

    fn mlp(&self) -> Result<Mlp> {
        let (usual, stopping, flags) = (Mlp::default(), EarlyStopping::default(), &self.mlp);
        Ok(Mlp {
            hidden: flags.hidden.clone().unwrap_or(usual.hidden),
            activation: flags.activation.map_or(usual.activation, |name| match name {
                ActivationName::Relu => Activation::Relu,
                ActivationName::Tanh => Activation::Tanh,
                ActivationName::Sigmoid => Activation::Sigmoid,
                ActivationName::Identity => Activation::Identity,
            }),
            optimizer: match (flags.optimizer, flags.momentum) {
                (Some(OptimizerName::Sgd), Some(momentum)) => Optimizer::Sgd { momentum },
                (Some(OptimizerName::Sgd), None) => Optimizer::SGD,
                (_, None) => Optimizer::ADAM,
                (_, Some(_)) => bail!(Usage("--momentum needs --optimizer sgd".into())),
            },
            learning_rate: self.schedule.learning_rate.unwrap_or(usual.learning_rate),
            batch: flags.batch.unwrap_or(usual.batch),
            epochs: self.schedule.epochs.unwrap_or(usual.epochs),
            tolerance: self.svm.tolerance.unwrap_or(usual.tolerance),
            weight_decay: flags.weight_decay.unwrap_or(usual.weight_decay),
            dropout: flags.dropout.unwrap_or(usual.dropout),
            early_stopping: flags.early_stopping.then(|| EarlyStopping {
                held_out: flags.held_out.unwrap_or(stopping.held_out),
                patience: flags.patience.unwrap_or(stopping.patience),
            }),
            seed: self.seed,
        })
    }

    fn svm(&self) -> Result<SvmRecipe> {
        let MarginFlags { c, hard, gamma, sigma, probability } = self.margin;
        let mut recipe = self.svm.recipe(self.seed);
        recipe.svm.margin = if hard { Margin::Hard } else { Margin::Soft { c: c.unwrap_or(1.0) } };
        recipe.svm.probability = probability;
        if let Some(sigma) = sigma {
            basics::require::positive("sigma", sigma)?;
            if !matches!(recipe.svm.kernel, Kernel::Rbf { .. }) {
                bail!(Usage("--sigma is the width of --kernel rbf".into()));
            }
        }
        if let Some(gamma) = gamma.or_else(|| sigma.map(gamma_from_sigma)) {
            if recipe.svm.kernel == Kernel::Linear {
                notice("the linear kernel has no use for --gamma");
            }
            recipe.svm.kernel = with_gamma(recipe.svm.kernel, gamma);
            recipe.gamma_from_data = false;
        }
        Ok(recipe)
    }
}

impl SvmFlags {
    pub fn strategy(&self) -> Option<Strategy> {
        self.multiclass.map(|name| match name {
            StrategyName::Ovo => Strategy::OneVsOne,
            StrategyName::Ovr => Strategy::OneVsRest,
        })
    }

    /// Refuses flags that do not suit what is to be predicted.
    pub fn check_purpose(&self, regression: bool) -> Result<()> {
        if regression && (self.class_weights.is_some() || self.multiclass.is_some()) {
            bail!(Usage("--class-weights and --multiclass are not for regression".into()));
        }
        if !regression && self.epsilon.is_some() {
            bail!(Usage("--epsilon needs --regression".into()));
        }
        Ok(())
    }

    /// The SVM of these flags, with the default C and γ.
    pub fn recipe(&self, seed: u64) -> SvmRecipe {
        let usual = SvmRecipe::default();
        let name = self.kernel.unwrap_or(KernelName::Rbf);
        let has_coef0 = matches!(name, KernelName::Poly | KernelName::Sigmoid);
        if self.degree.is_some() && name != KernelName::Poly || self.coef0.is_some() && !has_coef0 {
            notice("--degree is used only by --kernel poly, and --coef0 by poly and sigmoid");
        }
        let (gamma, degree) = (1.0, self.degree.unwrap_or(3));
        let kernel = match name {
            KernelName::Linear => Kernel::Linear,
            KernelName::Poly => {
                Kernel::Polynomial { gamma, coef0: self.coef0.unwrap_or(1.0), degree }
            }
            KernelName::Rbf => Kernel::Rbf { gamma },
            KernelName::Sigmoid => Kernel::Sigmoid { gamma, coef0: self.coef0.unwrap_or(0.0) },
        };
        SvmRecipe {
            svm: Svm {
                kernel,
                tolerance: self.tolerance.unwrap_or(usual.svm.tolerance),
                cache_bytes: self
                    .cache
                    .map_or(usual.svm.cache_bytes, |mb| mb.saturating_mul(1 << 20)),
                max_iterations: self.max_iterations.unwrap_or(usual.svm.max_iterations),
                seed,
                ..usual.svm
            },
            gamma_from_data: name != KernelName::Poly,
            epsilon: self.epsilon.unwrap_or(usual.epsilon),
            class_weights: self.class_weights.clone().unwrap_or_default(),
        }
    }
}
