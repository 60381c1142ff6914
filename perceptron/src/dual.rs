//! The dual perceptron's trainer, which sees the data only through inner products.

use basics::{BinaryLearner, Features, Observer, Scorer, Stop, Task};
use basics::{Result, limits, require};
use ndarray::{Array1, Array2, ArrayView1, Axis};

use crate::DualPlane;
use crate::exercises::dual::{dual_pass, dual_score};
use crate::exercises::train::train;
use crate::schedule::{check_schedule, progress};

/// The parameters of the dual perceptron. It holds a task's whole Gram matrix.
#[derive(Debug, Clone)]
pub struct DualPerceptron {
    /// The inner product of two samples. The default is x·z.
    pub kernel: fn(ArrayView1<f64>, ArrayView1<f64>) -> f64,
    /// η. The default is 1.
    pub learning_rate: f64,
    /// The most passes over the data. The default is 1,000.
    pub epochs: usize,
}

impl Default for DualPerceptron {
    fn default() -> Self {
        Self { kernel: |x, z| x.dot(&z), learning_rate: 1.0, epochs: 1000 }
    }
}

/// A fitted dual perceptron.
#[derive(Debug, Clone)]
pub struct DualPerceptronModel {
    /// One plane for each task, with an α for each of the task's rows.
    pub planes: Vec<DualPlane>,
    /// The updates made in all tasks together.
    pub updates: usize,
    /// Whether every task had a clean pass.
    pub stop: Stop,
    kernel: fn(ArrayView1<f64>, ArrayView1<f64>) -> f64,
    x: Array2<f64>,
    tasks: Vec<Task>,
}

impl BinaryLearner for DualPerceptron {
    type Model = DualPerceptronModel;

    fn fit_tasks(
        &self,
        x: &Features,
        tasks: &[Task],
        observer: &dyn Observer,
    ) -> Result<Self::Model> {
        Task::check_all(tasks, x)?;
        let x = x.to_dense()?.into_owned();
        let (mut planes, mut updates, mut stop) = (Vec::new(), 0, Stop::Converged);
        for (task, Task { rows, y }) in tasks.iter().enumerate() {
            let n = rows.len();
            limits::check_matrix(n, n)?;
            let entry = |(i, j): (usize, usize)| (self.kernel)(x.row(rows[i]), x.row(rows[j]));
            let gram = Array2::from_shape_fn((n, n), entry);
            require::no_overflow(&gram)?;
            let largest = gram.fold(0.0, |largest, entry| entry.abs().max(largest));
            check_schedule(self.learning_rate, self.epochs, n, largest)?;

            let mut plane = DualPlane::zeros(n);
            let mut step = 0;
            let run = train(self.epochs, &mut || {
                let updates = dual_pass(&mut plane, gram.view(), y, self.learning_rate);
                step += 1;
                observer.report(progress(task, step, self.epochs, updates));
                updates
            });
            planes.push(plane);
            (updates, stop) = (updates + run.updates, stop.max(run.stop));
        }
        let (kernel, tasks) = (self.kernel, tasks.to_vec());
        Ok(DualPerceptronModel { planes, updates, stop, kernel, x, tasks })
    }
}

impl Scorer for DualPerceptronModel {
    fn scores(&self, x: &Features) -> Result<Array2<f64>> {
        require::same_size("features", self.x.ncols(), x.columns())?;
        limits::check_matrix(x.rows(), self.tasks.len())?;
        let mut scores = Array2::zeros((x.rows(), self.tasks.len()));
        for (z, mut scores) in x.to_dense()?.outer_iter().zip(scores.outer_iter_mut()) {
            let products: Array1<f64> = self.x.outer_iter().map(|x| (self.kernel)(x, z)).collect();
            for ((plane, task), score) in self.planes.iter().zip(&self.tasks).zip(&mut scores) {
                *score = dual_score(plane, &task.y, products.select(Axis(0), &task.rows).view());
            }
        }
        require::no_overflow(&scores)?;
        Ok(scores)
    }

    fn stop(&self) -> Stop {
        self.stop
    }
}
