//! Features with their labels or targets, and how to split them.

use basics::{Features, Labels, random};

use crate::Scaler;

/// Samples that each belong to a class.
#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    /// One sample in each row.
    pub x: Features,
    /// The class of each row.
    pub labels: Labels,
    /// The name of each column.
    pub feature_names: Vec<String>,
}

/// Samples that each have a number to predict.
#[derive(Debug, Clone, PartialEq)]
pub struct RegressionDataset {
    /// One sample in each row.
    pub x: Features,
    /// The number to predict for each row.
    pub targets: Vec<f64>,
    /// The name of each column.
    pub feature_names: Vec<String>,
}

impl Dataset {
    /// A copy of the given rows. The classes keep their numbers.
    pub fn select(&self, rows: &[usize]) -> Self {
        let classes = rows.iter().map(|&row| self.labels.classes[row]).collect();
        Self {
            x: self.x.select(rows),
            labels: Labels { names: self.labels.names.clone(), classes },
            feature_names: self.feature_names.clone(),
        }
    }

    /// Splits the rows at random into `(train, test)`, holding out the same share of each class.
    ///
    /// Both parts are shuffled. Every class keeps at least one row for training.
    pub fn split(&self, test_fraction: f64, seed: u64) -> (Self, Self) {
        let (train, test) = split_rows(&self.labels.classes, test_fraction, seed);
        (self.select(&train), self.select(&test))
    }

    /// Like [`split`](Self::split), then scales both parts by the training part's [`Scaler`].
    pub fn split_standardised(&self, test_fraction: f64, seed: u64) -> (Self, Self) {
        let (mut train, mut test) = self.split(test_fraction, seed);
        (train.x, test.x) = (standardise(&train.x, &train.x), standardise(&test.x, &train.x));
        (train, test)
    }

    /// The same data, with every column at mean 0 and variance 1.
    pub fn standardised(self) -> Self {
        Self { x: standardise(&self.x, &self.x), ..self }
    }

    /// The share of the rows whose class is the one predicted.
    pub fn accuracy(&self, predicted: &[usize]) -> f64 {
        let right = self.labels.classes.iter().zip(predicted).filter(|(a, b)| a == b).count();
        right as f64 / self.x.rows() as f64
    }

    /// The same for two classes, whose predictions are −1 or +1.
    pub fn accuracy_of_signs(&self, predicted: &[f64]) -> f64 {
        let classes: Vec<usize> = predicted.iter().map(|&y| usize::from(y > 0.0)).collect();
        self.accuracy(&classes)
    }
}

impl RegressionDataset {
    /// A copy of the given rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            x: self.x.select(rows),
            targets: rows.iter().map(|&row| self.targets[row]).collect(),
            feature_names: self.feature_names.clone(),
        }
    }

    /// The same data, with every feature at mean 0 and variance 1. The targets are unchanged.
    pub fn standardised(self) -> Self {
        Self { x: standardise(&self.x, &self.x), ..self }
    }
}

fn standardise(x: &Features, train: &Features) -> Features {
    Scaler::fit(train).apply(x).expect("the parts of one data set have a like scale")
}

fn split_rows(classes: &[usize], test_fraction: f64, seed: u64) -> (Vec<usize>, Vec<usize>) {
    let mut sizes = vec![0_usize; classes.iter().max().map_or(0, |last| last + 1)];
    classes.iter().for_each(|&class| sizes[class] += 1);
    let share = |size: usize| (size as f64 * test_fraction).round() as usize;
    let mut to_hold_out: Vec<usize> =
        sizes.into_iter().map(|size| share(size).min(size.saturating_sub(1))).collect();

    let mut rows: Vec<usize> = (0..classes.len()).collect();
    random::shuffle(&mut rows, &mut random::seeded(seed));
    rows.into_iter().partition(|&row| {
        let left = &mut to_hold_out[classes[row]];
        let trains = *left == 0;
        *left = left.saturating_sub(1);
        trains
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_holds_out_the_same_share_of_each_class_and_loses_no_row() {
        let classes: Vec<usize> = (0..100).map(|row| usize::from(row < 20)).collect();
        let (train, test) = split_rows(&classes, 0.25, 3);
        assert_eq!((test.len(), test.iter().filter(|&&row| row < 20).count()), (25, 5));
        let mut all = [train, test].concat();
        all.sort_unstable();
        assert!(all.into_iter().eq(0..100));
    }

    #[test]
    fn a_class_of_one_row_stays_in_training() {
        assert!(split_rows(&[0, 0, 0, 1], 0.9, 1).0.contains(&3));
    }
}
