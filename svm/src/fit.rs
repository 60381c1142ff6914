//! The SVM's parameters, and the way from tasks to duals to a model.

use basics::{BinaryLearner, Features, Observer, Result, Silent, Task, require};
use kernels::Kernel;
use rayon::prelude::*;

use crate::exercises::regression::regression_dual;
use crate::solver::{Data, Solution, Solver, hard_margin};
use crate::{Dual, SvmModel, Variable, calibration};

/// How much a sample may violate the margin.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Margin {
    /// Not at all. Data whose classes' convex hulls are closer than a millionth of its radius is
    /// refused as not separable.
    Hard,
    /// At a price.
    Soft {
        /// C, the price of one unit of slack.
        c: f64,
    },
}

/// The parameters of the support vector machine.
#[derive(Debug, Clone, PartialEq)]
pub struct Svm {
    /// The default is linear. For RBF, [`kernels::default_gamma`] suggests a γ.
    pub kernel: Kernel,
    /// The default is soft, with C = 1.
    pub margin: Margin,
    /// The [violation](Dual::violation) at which to stop. The default is 0.001.
    ///
    /// For classes it must be below 1. In regression it is in the unit of the targets.
    pub tolerance: f64,
    /// A factor on C for each row of the features. See [`class_weights`](crate::class_weights).
    pub row_weights: Option<Vec<f64>>,
    /// Also fit Platt's sigmoid, on five folds. It needs five rows of each class.
    pub probability: bool,
    /// The seed for those folds.
    pub seed: u64,
    /// The most memory for remembered kernel values. The default is 256 MiB.
    pub cache_bytes: usize,
    /// The most SMO steps for each task. The default is 50 million.
    pub max_iterations: usize,
}

impl Default for Svm {
    fn default() -> Self {
        Self {
            kernel: Kernel::Linear,
            margin: Margin::Soft { c: 1.0 },
            tolerance: 1e-3,
            row_weights: None,
            probability: false,
            seed: 0,
            cache_bytes: 256 << 20,
            max_iterations: 50_000_000,
        }
    }
}

impl BinaryLearner for Svm {
    type Model = SvmModel;

    fn fit_tasks(&self, x: &Features, tasks: &[Task], observer: &dyn Observer) -> Result<SvmModel> {
        Ok(self.fit_margins(x, tasks, &[self.margin], observer)?.remove(0))
    }
}

impl Svm {
    /// Fits one model for each C, in place of [`margin`](Self::margin).
    ///
    /// Each starts from the one before and shares its kernel values, so list them rising.
    pub fn fit_path(&self, x: &Features, tasks: &[Task], cs: &[f64]) -> Result<Vec<SvmModel>> {
        self.fit_margins(x, tasks, &Vec::from_iter(cs.iter().map(|&c| Margin::Soft { c })), &Silent)
    }

    /// Fits a function that may miss each target by `epsilon` for free. The margin must be soft.
    pub fn fit_regression(
        &self,
        x: &Features,
        targets: &[f64],
        epsilon: f64,
        observer: &dyn Observer,
    ) -> Result<SvmModel> {
        self.check(x, &[self.margin])?;
        require::targets(x.rows(), targets)?;
        require::not_negative("epsilon", epsilon)?;
        require::that("probability", 1.0, !self.probability, "off for regression")?;
        let c = if let Margin::Soft { c } = self.margin { c } else { f64::INFINITY };
        require::that("C", c, true, "finite: regression has no hard margin")?;

        let data = Data::new(x, self, &[Task::on_all_rows(targets)])?;
        let mut dual = regression_dual(targets, c, epsilon);
        self.weigh(&mut dual, (0..x.rows()).cycle())?;
        let solver = Solver::new(self, false, 0, observer);
        let solution = solver.solve(&data.matrix(0), &mut dual.clone(), &dual.gradient)?;
        SvmModel::assemble(self.kernel, x, &data.into_frame(), vec![solution])
    }

    fn check(&self, x: &Features, margins: &[Margin]) -> Result<()> {
        x.require_some()?;
        self.kernel.check()?;
        for margin in margins {
            if let Margin::Soft { c } = *margin {
                require::positive("C", c)?;
            }
        }
        require::positive("the tolerance", self.tolerance)?;
        require::positive("the number of iterations", self.max_iterations as f64)?;
        if let Some(weights) = &self.row_weights {
            require::same_size("row weights", x.rows(), weights.len())?;
            require::each_row(
                weights,
                |it| it.is_finite() && it > 0.0,
                "a weight must be positive",
            )?;
        }
        Ok(())
    }

    /// Multiplies each variable's bounds by the weight of its row.
    fn weigh(&self, dual: &mut Dual, rows: impl Iterator<Item = usize>) -> Result<()> {
        let Some(weights) = &self.row_weights else { return Ok(()) };
        for ((lower, upper), row) in dual.lower.iter_mut().zip(&mut dual.upper).zip(rows) {
            (*lower, *upper) = (*lower * weights[row], *upper * weights[row]);
            require::positive("C times a row's weight", *upper - *lower)?;
        }
        Ok(())
    }

    fn fit_margins(
        &self,
        x: &Features,
        tasks: &[Task],
        margins: &[Margin],
        observer: &dyn Observer,
    ) -> Result<Vec<SvmModel>> {
        self.check(x, margins)?;
        require::that(
            "the tolerance",
            self.tolerance,
            self.tolerance < 1.0,
            "below the margin, 1",
        )?;
        Task::check_all(tasks, x)?;
        if self.probability {
            calibration::check_sizes(tasks)?;
        }
        let data = Data::new(x, self, tasks)?;
        // With the largest tasks first, the threads finish together.
        let mut order = Vec::from_iter(0..tasks.len());
        order.sort_by_key(|&index| std::cmp::Reverse(tasks[index].rows.len()));
        let solve =
            |index: usize| (index, self.solve_task(&data, index, &tasks[index], margins, observer));
        let mut solved: Vec<_> = match tasks.len() {
            1 => vec![solve(0)],
            _ => order.into_iter().par_bridge().map(solve).collect(),
        };
        solved.sort_by_key(|(index, _)| *index);
        let frame = data.into_frame();

        let paths = solved.into_iter().map(|(_, path)| path.map(Vec::into_iter));
        let mut paths = paths.collect::<Result<Vec<_>>>()?;
        let model = |&margin: &Margin| {
            let solutions = paths.iter_mut().filter_map(Iterator::next).collect();
            let mut model = SvmModel::assemble(self.kernel, x, &frame, solutions)?;
            if self.probability {
                let (sigmoids, stop) =
                    calibration::calibrate(&Self { margin, ..self.clone() }, x, tasks)?;
                model.tasks.iter_mut().zip(sigmoids).for_each(|(task, it)| task.platt = Some(it));
                model.stop = model.stop.max(stop);
            }
            Ok(model)
        };
        margins.iter().map(model).collect()
    }

    /// Solves one task for each margin in turn.
    fn solve_task(
        &self,
        data: &Data,
        index: usize,
        task: &Task,
        margins: &[Margin],
        observer: &dyn Observer,
    ) -> Result<Vec<Solution>> {
        let matrix = data.matrix(index);
        let y = data.in_matrix_order(task);

        let mut last: Option<(f64, Dual)> = None;
        let solve = |&margin: &Margin| {
            let c = match margin {
                Margin::Soft { c } => c,
                Margin::Hard => hard_margin::largest_alpha(matrix.radius())?,
            };
            let mut dual = Dual::for_classes(&y, c);
            if margin != Margin::Hard {
                self.weigh(&mut dual, matrix.rows().iter().copied())?;
            }
            if let Some((last_c, last)) = &last {
                dual = warm_start(&dual, last, c / last_c);
            }
            let solver = Solver::new(self, margin == Margin::Hard, index, observer);
            let solution = solver.solve(&matrix, &mut dual, &y);
            last = Some((c, dual));
            solution
        };
        margins.iter().map(solve).collect()
    }
}

/// Moves `cold` to the last solution, which is grown with C if that gives a larger dual.
fn warm_start(cold: &Dual, last: &Dual, growth: f64) -> Dual {
    let pairs = || cold.variables().zip(last.variables());
    // Along the ray, W(tβ) = t·linear − ½t²·quadratic.
    let linear: f64 = pairs().map(|(cold, last)| last.beta * cold.gradient).sum();
    let quadratic: f64 =
        pairs().map(|(cold, last)| last.beta * (cold.gradient - last.gradient)).sum();
    let t = if growth < 1.0 || linear > 0.5 * (1.0 + growth) * quadratic { growth } else { 1.0 };
    let moved = pairs().map(|(cold, last)| Variable {
        beta: t * last.beta,
        gradient: cold.gradient - t * (cold.gradient - last.gradient),
        ..cold
    });
    moved.collect()
}
