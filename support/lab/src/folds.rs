//! Cross-validation: each fold in turn is held out, and the others train.

use std::time::Instant;

use anyhow::{Result, ensure};
use basics::{Observer, Stop, count_classes, random};
use rayon::prelude::*;

use crate::data::mean_and_spread;
use crate::{Answers, Data, Learner, Recipe};

/// A split of some data into folds that each have their share of every class.
#[derive(Debug, Clone)]
pub struct Folds<'a> {
    /// All the rows.
    pub data: &'a Data,
    /// The number of folds.
    pub count: usize,
    fold_of: Vec<usize>,
}

/// The accuracy, or R², on held-out rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Quality {
    /// Its mean over the folds.
    pub mean: f64,
    /// Its standard deviation over the folds.
    pub spread: f64,
    /// Whether every fit converged.
    pub converged: bool,
    /// The share of the [rare class](Answers::rare_class) that was found, if there is one.
    pub rare_found: Option<f64>,
}

/// How one fit did on the fold that was held out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FoldResult {
    quality: f64,
    converged: bool,
    rare_rows: usize,
    rare_found: usize,
}

/// What cross-validating one recipe found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trial {
    /// How well it predicts.
    pub quality: Quality,
    /// The mean time of one fit.
    pub fit_seconds: f64,
    /// The mean count of numbers in the model.
    pub size: usize,
}

impl Quality {
    /// Sums up the folds.
    pub(crate) fn over(folds: &[FoldResult]) -> Self {
        let qualities: Vec<f64> = folds.iter().map(|fold| fold.quality).collect();
        let (mean, spread) = mean_and_spread(&qualities);
        let rare_rows: usize = folds.iter().map(|fold| fold.rare_rows).sum();
        let rare_found: usize = folds.iter().map(|fold| fold.rare_found).sum();
        Self {
            mean,
            spread,
            converged: folds.iter().all(|fold| fold.converged),
            rare_found: (rare_rows > 0).then(|| rare_found as f64 / rare_rows as f64),
        }
    }
}

impl<'a> Folds<'a> {
    /// Deals the rows into `count` folds.
    pub fn new(data: &'a Data, count: usize, seed: u64) -> Result<Self> {
        let rows = data.x.rows();
        ensure!(count >= 2, "cross-validation needs 2 folds or more");
        let (fold_of, fewest) = match &data.answers {
            Answers::Classes(labels) => {
                count_classes(rows, &labels.classes)?;
                (random::stratified_folds(&labels.classes, count, seed), count)
            }
            // R² needs two rows in each fold.
            Answers::Numbers(_) => {
                (random::stratified_folds(&vec![0; rows], count, seed), count.saturating_mul(2))
            }
        };
        ensure!(rows >= fewest, "{count} folds need {fewest} rows, but there are only {rows}");
        Ok(Self { data, count, fold_of })
    }

    /// The rows to train on and the rows to test on, when `fold` is held out.
    pub fn split(&self, fold: usize) -> (Data, Data) {
        let (test, train): (Vec<usize>, Vec<usize>) =
            (0..self.fold_of.len()).partition(|&row| self.fold_of[row] == fold);
        (self.data.select(&train), self.data.select(&test))
    }

    /// Judges what a fit that ended by `stop` has `predicted` for the rows of `test`.
    pub(crate) fn judge(&self, test: &Data, predicted: &Answers, stop: Stop) -> FoldResult {
        let rare = self.data.answers.rare_class();
        let rows = rare
            .iter()
            .flat_map(|name| test.answers.are(name).into_iter().zip(predicted.are(name)));
        let found: Vec<bool> =
            rows.filter_map(|(is_rare, found)| is_rare.then_some(found)).collect();
        FoldResult {
            quality: test.answers.quality(predicted),
            converged: stop.converged(),
            rare_rows: found.len(),
            rare_found: found.iter().filter(|&&found| found).count(),
        }
    }

    /// Cross-validates a recipe. `observer` makes the observer of each fold's fit.
    pub fn trial<O: Observer>(
        &self,
        recipe: &Recipe,
        observer: impl Fn() -> O + Sync,
    ) -> Result<Trial> {
        let run = |fold: usize| {
            let (train, test) = self.split(fold);
            let start = Instant::now();
            let model = recipe.fit(&train, &observer())?;
            let seconds = start.elapsed().as_secs_f64();
            let result = self.judge(&test, &model.predict(&test.x)?, model.fitted.stop());
            Ok((result, seconds, model.fitted.size()))
        };
        // One SVM keeps every thread busy. The other models seldom use more than one.
        let runs: Result<Vec<_>> = match recipe.learner {
            Learner::Svm(_) => (0..self.count).map(run).collect(),
            _ => (0..self.count).into_par_iter().with_max_len(1).map(run).collect(),
        };
        let (results, seconds, sizes): (Vec<_>, Vec<f64>, Vec<usize>) = runs?.into_iter().collect();
        Ok(Trial {
            quality: Quality::over(&results),
            fit_seconds: seconds.iter().sum::<f64>() / self.count as f64,
            size: sizes.iter().sum::<usize>() / self.count,
        })
    }
}
