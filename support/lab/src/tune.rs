//! A cross-validated search over an SVM's C and γ.

use anyhow::{Result, bail, ensure};
use basics::{Features, Silent, require};
use kernels::Kernel;
use multiclass::Multiclass;
use rayon::prelude::*;
use svm::{Margin, Svm};

use crate::compare::{rounded, usual_gamma};
use crate::folds::{FoldResult, Folds, Quality};
use crate::recipe::with_gamma;
use crate::{Answers, Data, Fitted, Learner, Recipe, SvmRecipe};

/// The most values of C, and the most of γ.
pub const MOST_VALUES: usize = 50;

/// From this many rows, a large C can take a hundred times as long as a small one.
const ROWS_WORTH_SAVING: usize = 2000;
/// A gain in accuracy or R² that is not worth a larger C.
const NO_GAIN: f64 = 0.003;

/// The values to try. Both lists rise.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    /// The values of C.
    pub c: Vec<f64>,
    /// The values of γ. The linear kernel has none.
    pub gamma: Vec<f64>,
    /// Whether to leave out the larger values of C once they have stopped helping.
    pub stops_early: bool,
}

/// The quality at every point of a grid.
#[derive(Debug, Clone, PartialEq)]
pub struct Search {
    /// The values that were tried.
    pub grid: Grid,
    /// A row for each γ, or one row if there is none, with an entry for each C that was tried.
    pub quality: Vec<Vec<Quality>>,
}

impl Grid {
    /// Takes the values given. An empty list becomes five values that suit the data.
    pub fn new(mut c: Vec<f64>, mut gamma: Vec<f64>, recipe: &Recipe, data: &Data) -> Result<Self> {
        let kernel = svm_of(recipe)?.svm.kernel;
        let stops_early = c.is_empty() && data.x.rows() >= ROWS_WORTH_SAVING;
        if c.is_empty() {
            // Only the RBF kernel is bounded enough for a large C to be quick.
            let least = if matches!(kernel, Kernel::Rbf { .. }) { 0.1 } else { 0.001 };
            c = (0..5).map(|power| rounded(least * data.unit() * 10f64.powi(power))).collect();
        }
        if kernel == Kernel::Linear {
            gamma.clear();
        } else if gamma.is_empty() {
            let usual = usual_gamma(data, recipe.scale)?;
            gamma = (-3..2).map(|power| rounded(usual * 4f64.powi(power))).collect();
        }
        for (name, values) in [("C", &mut c), ("gamma", &mut gamma)] {
            ensure!(values.len() <= MOST_VALUES, "the limit is {MOST_VALUES} values of {name}");
            values.iter().try_for_each(|&value| require::positive(name, value))?;
            values.sort_by(f64::total_cmp);
            values.dedup();
        }
        Ok(Self { c, gamma, stops_early })
    }

    /// The number of rows: one for each γ, and one if there is none.
    pub fn rows(&self) -> usize {
        self.gamma.len().max(1)
    }

    /// `recipe` with the γ of one row and the C of one column.
    pub fn recipe(&self, recipe: &Recipe, (row, column): (usize, usize)) -> Result<Recipe> {
        let mut chosen = svm_of(recipe)?.clone();
        chosen.svm.margin = Margin::Soft { c: self.c[column] };
        if let Some(&gamma) = self.gamma.get(row) {
            chosen.svm.kernel = with_gamma(chosen.svm.kernel, gamma);
            chosen.gamma_from_data = false;
        }
        Ok(Recipe { learner: Learner::Svm(chosen), ..recipe.clone() })
    }
}

fn svm_of(recipe: &Recipe) -> Result<&SvmRecipe> {
    match &recipe.learner {
        Learner::Svm(svm) => Ok(svm),
        _ => bail!("only an SVM has C and gamma to tune"),
    }
}

impl Search {
    /// Cross-validates `recipe` at the points of `grid`. Tells `tick` of each fit done or left out.
    pub fn run(
        recipe: &Recipe,
        grid: Grid,
        folds: &Folds,
        tick: impl Fn(usize) + Sync,
    ) -> Result<Self> {
        let mut search = Self { quality: vec![Vec::new(); grid.rows()], grid };
        let (mut rows, count) = (Vec::from_iter(0..search.grid.rows()), search.grid.c.len());
        let mut columns = 0..if search.grid.stops_early { 2 } else { count };
        while columns.start < count {
            let (grid, c) = (&search.grid, &search.grid.c[columns.clone()]);
            // A thread of its own for each path keeps the cores busier than threads within one fit.
            let path = |job: usize| {
                let (row, fold) = (rows[job / folds.count], job % folds.count);
                along_c(&grid.recipe(recipe, (row, 0))?, c, folds, fold).inspect(|_| tick(c.len()))
            };
            let jobs = (0..rows.len() * folds.count).into_par_iter().with_max_len(1);
            let paths: Vec<Vec<FoldResult>> = jobs.map(path).collect::<Result<_>>()?;
            for (&row, paths) in rows.iter().zip(paths.chunks(folds.count)) {
                let at_c =
                    |c: usize| Quality::over(&Vec::from_iter(paths.iter().map(|path| path[c])));
                search.quality[row].extend((0..c.len()).map(at_c));
            }
            let before = rows.len();
            rows.retain(|&row| !search.is_past_its_best(row, folds.data.answers.baseline()));
            tick((before - rows.len()) * (count - columns.end) * folds.count);
            columns = columns.end..columns.end + 1;
        }
        Ok(search)
    }

    /// Whether a simpler point, with no larger C or γ, does as well as the last of `row`. Two
    /// points that only guess, and so score the `baseline`, say nothing about a larger C.
    fn is_past_its_best(&self, row: usize, baseline: f64) -> bool {
        let Some((last, earlier)) = self.quality[row].split_last() else { return false };
        let mut simpler = self.quality[..row].iter().flatten().chain(earlier);
        simpler.any(|it| {
            it.mean > last.mean - NO_GAIN && it.mean > baseline + 2.0 * it.spread + NO_GAIN
        })
    }

    /// The row and column of the best point. Of equals, the smallest C and then the smallest γ.
    pub fn best(&self) -> (usize, usize) {
        let points =
            (0..self.grid.c.len()).flat_map(|c| (0..self.grid.rows()).map(move |g| (g, c)));
        let tried = points.filter(|&(row, column)| column < self.quality[row].len());
        let mean = |(row, column): (usize, usize)| self.quality[row][column].mean;
        tried
            .fold((0, 0), |best, point| if mean(point) > mean(best) + 1e-12 { point } else { best })
    }
}

/// The result of each C when `fold` is held out.
fn along_c(recipe: &Recipe, c: &[f64], folds: &Folds, fold: usize) -> Result<Vec<FoldResult>> {
    let (train, test) = folds.split(fold);
    let (scaler, x) = recipe.prepare(&train)?;
    let scaled: Option<Features> = scaler.map(|scaler| scaler.apply(&test.x)).transpose()?;
    let choices = svm_of(recipe)?;
    let mut svm = choices.settle(&x, &train.answers)?;
    svm.cache_bytes /= rayon::current_num_threads();

    let judge = |fitted: Fitted, names: &[String]| {
        let predicted = fitted.predict(scaled.as_ref().unwrap_or(&test.x), names)?;
        Ok(folds.judge(&test, &predicted, fitted.stop()))
    };
    match &train.answers {
        Answers::Classes(labels) => {
            let (strategy, classes) = (recipe.strategy(), labels.names.len());
            let path = svm.fit_path(&x, &strategy.tasks(&labels.classes)?, c)?;
            let wrapped = |binary| Fitted::Svm(Multiclass { strategy, classes, binary });
            path.into_iter().map(|model| judge(wrapped(model), &labels.names)).collect()
        }
        Answers::Numbers(targets) => {
            let fit = |&c: &f64| {
                let svm = Svm { margin: Margin::Soft { c }, ..svm.clone() };
                let model = svm.fit_regression(&x, targets, choices.epsilon, &Silent)?;
                judge(Fitted::SvmRegressor(model), &[])
            };
            c.iter().map(fit).collect()
        }
    }
}
