//! Features with their answers, from a file or an embedded set.

use std::collections::HashSet;

use anyhow::{Result, bail};
use basics::{Features, Labels, limits};
use datasets::files::{Column, Encoding, Rows, Schema, likely_number};
use datasets::{Dataset, RegressionDataset, Scaler};

/// What is to be predicted for each row, or what was.
#[derive(Debug, Clone, PartialEq)]
pub enum Answers {
    /// A class.
    Classes(Labels),
    /// A number.
    Numbers(Vec<f64>),
}

/// Rows to train or to test on.
#[derive(Debug, Clone, PartialEq)]
pub struct Data {
    /// The features, not scaled.
    pub x: Features,
    /// Each row's class or target.
    pub answers: Answers,
    /// How the file's columns became features.
    pub schema: Schema,
}

impl Data {
    /// Takes the rows of a file that was read with its answers.
    pub fn from_rows(rows: Rows, schema: Schema) -> Result<Self> {
        let answers = if rows.labels.is_empty() {
            Answers::Numbers(rows.targets)
        } else {
            refuse_measurements(&rows.labels)?;
            Answers::Classes(Labels::from_names(&rows.labels)?)
        };
        Ok(Self { x: rows.x, answers, schema })
    }

    /// A copy of the given rows. A class that has none of them is dropped.
    pub fn select(&self, rows: &[usize]) -> Self {
        let answers = match &self.answers {
            Answers::Numbers(targets) => {
                Answers::Numbers(rows.iter().map(|&row| targets[row]).collect())
            }
            Answers::Classes(Labels { names, classes }) => {
                let mut kept: Vec<usize> = rows.iter().map(|&row| classes[row]).collect();
                kept.sort_unstable();
                kept.dedup();
                let renumbered = |&row: &usize| kept.partition_point(|&class| class < classes[row]);
                Answers::Classes(Labels {
                    names: kept.iter().map(|&class| names[class].clone()).collect(),
                    classes: rows.iter().map(renumbered).collect(),
                })
            }
        };
        Self { x: self.x.select(rows), answers, schema: self.schema.clone() }
    }

    /// The scaler that gives each column of the file a variance of 1, however many features it has.
    pub fn scaler(&self) -> Scaler {
        Scaler::fit_groups(&self.x, self.schema.columns().iter().map(|it| it.encoding.features()))
    }

    /// The standard deviation of the targets, which is the natural unit of C and ε. For classes, 1.
    pub fn unit(&self) -> f64 {
        match &self.answers {
            Answers::Numbers(targets) => {
                Some(mean_and_spread(targets).1).filter(|spread| spread.is_normal()).unwrap_or(1.0)
            }
            Answers::Classes(_) => 1.0,
        }
    }
}

/// Refuses labels that look like a number to predict.
fn refuse_measurements(labels: &[String]) -> Result<()> {
    let distinct: HashSet<&String> = labels.iter().collect();
    let count = distinct.len();
    let values: Vec<f64> = distinct.iter().filter_map(|label| likely_number(label)).collect();
    let fractional = values.iter().any(|value| value.fract() != 0.0);
    let thin = values.len() > 20 && (fractional || labels.len() < 3 * count);
    if thin || count > limits::CLASSES {
        bail!(
            "the label has {count} different values in {} rows, too many for classes. To predict \
             a number, pass --regression; to predict another column, --label",
            labels.len()
        );
    }
    Ok(())
}

impl Answers {
    /// The share of these answers that `predicted` gets right, or for numbers, its R².
    pub fn quality(&self, predicted: &Self) -> f64 {
        match (self, predicted) {
            (Self::Classes(truth), Self::Classes(predicted)) => {
                let same = matching_classes(&truth.names, &predicted.names);
                let pairs = truth.classes.iter().zip(&predicted.classes);
                let right = pairs.filter(|&(&truth, &guess)| same[truth] == Some(guess)).count();
                right as f64 / truth.classes.len() as f64
            }
            (Self::Numbers(truth), Self::Numbers(predicted)) => {
                let (error, spread) = (rms_error(truth, predicted), mean_and_spread(truth).1);
                // Constant targets leave no variance to explain.
                if spread > 0.0 { 1.0 - (error / spread).powi(2) } else { f64::from(error == 0.0) }
            }
            _ => 0.0,
        }
    }

    /// The names of the classes. Numbers have none.
    pub fn class_names(&self) -> &[String] {
        match self {
            Self::Classes(labels) => &labels.names,
            Self::Numbers(_) => &[],
        }
    }

    /// The number of rows in each class.
    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.class_names().len()];
        if let Self::Classes(labels) = self {
            labels.classes.iter().for_each(|&class| sizes[class] += 1);
        }
        sizes
    }

    /// The [`quality`](Self::quality) of always guessing the commonest class, or the mean.
    pub fn baseline(&self) -> f64 {
        let sizes = self.class_sizes();
        sizes.iter().max().map_or(0.0, |&most| most as f64 / sizes.iter().sum::<usize>() as f64)
    }

    /// The smallest class, if it has under half of an even share. Accuracy says little about it.
    pub fn rare_class(&self) -> Option<&str> {
        let sizes = self.class_sizes();
        let (name, size) = self.class_names().iter().zip(&sizes).min_by_key(|&(_, size)| size)?;
        (2 * size * sizes.len() < sizes.iter().sum()).then_some(name)
    }

    /// For each row, whether it has the class called `name`.
    pub(crate) fn are(&self, name: &str) -> Vec<bool> {
        match self {
            Self::Classes(Labels { names, classes }) => {
                classes.iter().map(|&class| names[class] == name).collect()
            }
            Self::Numbers(_) => Vec::new(),
        }
    }

    /// What [`quality`](Self::quality) measures.
    pub fn measure(&self) -> &'static str {
        if matches!(self, Self::Classes(_)) { "accuracy" } else { "R²" }
    }
}

/// For each of `names`, its index in `known`. As in training, `1` and `+1.0` are one class.
pub(crate) fn matching_classes(names: &[String], known: &[String]) -> Vec<Option<usize>> {
    let same = |a, b| Labels::from_names(&[a, b]).is_ok_and(|both| both.names.len() == 1);
    let find = |name| {
        let exact = known.iter().position(|other| other == name);
        exact.or_else(|| known.iter().position(|other| same(name, other)))
    };
    names.iter().map(find).collect()
}

/// The root of the mean squared difference.
pub(crate) fn rms_error(truth: &[f64], predicted: &[f64]) -> f64 {
    let length = truth.iter().zip(predicted).fold(0.0, |length: f64, (a, b)| length.hypot(a - b));
    length / (truth.len() as f64).sqrt()
}

/// The mean and the standard deviation.
pub(crate) fn mean_and_spread(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (mean, rms_error(values, &vec![mean; values.len()]))
}

impl From<Dataset> for Data {
    fn from(Dataset { x, labels, feature_names }: Dataset) -> Self {
        Self { x, answers: Answers::Classes(labels), schema: plain(feature_names, "label") }
    }
}

impl From<RegressionDataset> for Data {
    fn from(RegressionDataset { x, targets, feature_names }: RegressionDataset) -> Self {
        Self { x, answers: Answers::Numbers(targets), schema: plain(feature_names, "target") }
    }
}

/// The schema of a table of numbers whose last column is `label`.
fn plain(names: Vec<String>, label: &str) -> Schema {
    let column = |(position, name)| Column::new(name, position, Encoding::Number);
    Schema::Table {
        label: label.into(),
        label_position: names.len(),
        width: names.len() + 1,
        header: true,
        decimal: None,
        columns: names.into_iter().enumerate().map(column).collect(),
    }
}
