//! The perceptron's trainer: checks, threads and bookkeeping around the exercises.

use basics::random::{Generator, seeded, shuffle};
use basics::{BinaryLearner, Features, Hyperplane, Observer, Scorer, Stop, Task};
use basics::{Result, limits, require};
use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;

use crate::exercises::pocket::keep_best;
use crate::exercises::predict::score;
use crate::exercises::train::{pass, random_plane, train};
use crate::schedule::{check_schedule, progress};
use crate::{Pocket, Sample};

/// Every task takes its turn at this many numbers of the data while they are in the cache.
const NUMBERS_A_BLOCK: usize = 16_384;
/// A pass over fewer numbers than this is over before another thread could help.
const NUMBERS_WORTH_THREADS: usize = 100_000;
/// Judging a plane costs as much as a pass, so the pocket is offered only this many in each.
const OFFERS_A_PASS: usize = 16;

/// The parameters of the perceptron.
#[derive(Debug, Clone, PartialEq)]
pub struct Perceptron {
    /// η. The default is 1.
    pub learning_rate: f64,
    /// The most passes over the data. The default is 1,000.
    pub epochs: usize,
    /// Visit the rows in a new random order in each pass.
    pub shuffle: bool,
    /// Start from small random weights, not from zero.
    pub random_start: bool,
    /// Return the best plane seen, not the last. It is judged up to 16 times in each pass.
    pub pocket: bool,
    /// The seed for `shuffle` and `random_start`.
    pub seed: u64,
}

impl Default for Perceptron {
    fn default() -> Self {
        Self {
            learning_rate: 1.0,
            epochs: 1000,
            shuffle: false,
            random_start: false,
            pocket: false,
            seed: 0,
        }
    }
}

/// A fitted perceptron.
#[derive(Debug, Clone, PartialEq)]
pub struct PerceptronModel {
    /// One plane for each task.
    pub planes: Vec<Hyperplane>,
    /// The updates made in all tasks together.
    pub updates: usize,
    /// Whether every task had a clean pass.
    pub stop: Stop,
}

impl BinaryLearner for Perceptron {
    type Model = PerceptronModel;

    fn fit_tasks(
        &self,
        x: &Features,
        tasks: &[Task],
        observer: &dyn Observer,
    ) -> Result<Self::Model> {
        Task::check_all(tasks, x)?;
        limits::check_matrix(tasks.len(), x.columns())?;
        let x = x.to_dense()?;
        let x = x.view();
        let largest_product = x.outer_iter().map(|row| row.dot(&row)).fold(0.0, f64::max);
        check_schedule(self.learning_rate, self.epochs, x.nrows(), largest_product)?;

        let mut trainees: Vec<_> =
            tasks.iter().enumerate().map(|(index, task)| self.start(index, task, x)).collect();
        let mut step = 0;
        let run = train(self.epochs, &mut || {
            step += 1;
            let mut busy: Vec<_> = trainees.iter_mut().filter(|it| !it.clean).collect();
            let numbers: usize = busy.iter().map(|it| it.order.len() * x.ncols()).sum();
            if numbers < NUMBERS_WORTH_THREADS {
                self.pass_together(&mut busy, x);
            } else {
                let share = busy.len().div_ceil(rayon::current_num_threads());
                busy.par_chunks_mut(share).for_each(|share| self.pass_together(share, x));
            }
            for trainee in &busy {
                observer.report(progress(trainee.index, step, self.epochs, trainee.updates));
            }
            busy.iter().map(|trainee| trainee.updates).sum()
        });

        let best = |trainee: Trainee| trainee.pocket.map_or(trainee.plane, |pocket| pocket.plane);
        let planes = trainees.into_iter().map(best).collect();
        Ok(PerceptronModel { planes, updates: run.updates, stop: run.stop })
    }
}

/// One task in training.
struct Trainee<'a> {
    index: usize,
    task: &'a Task,
    /// Positions in `task`, in the order of the next pass.
    order: Vec<usize>,
    rng: Generator,
    plane: Hyperplane,
    pocket: Option<Pocket>,
    /// The updates of the latest pass.
    updates: usize,
    clean: bool,
}

impl Trainee<'_> {
    fn samples<'x>(&self, positions: &[usize], x: ArrayView2<'x, f64>) -> Vec<Sample<'x>> {
        let row = |at: usize| x.index_axis_move(Axis(0), self.task.rows[at]);
        positions.iter().map(|&at| Sample { x: row(at), y: self.task.y[at] }).collect()
    }
}

impl Perceptron {
    fn start<'a>(&self, index: usize, task: &'a Task, x: ArrayView2<f64>) -> Trainee<'a> {
        let mut rng = seeded(self.seed);
        let plane = if self.random_start {
            random_plane(x.ncols(), &mut rng)
        } else {
            Hyperplane::zeros(x.ncols())
        };
        let pocket = self.pocket.then(|| Pocket { plane: plane.clone(), mistakes: usize::MAX });
        let order = (0..task.rows.len()).collect();
        Trainee { index, task, order, rng, plane, pocket, updates: 0, clean: false }
    }

    /// Makes one pass for each trainee, a block of rows at a time.
    fn pass_together(&self, trainees: &mut [&mut Trainee], x: ArrayView2<f64>) {
        for trainee in trainees.iter_mut() {
            trainee.updates = 0;
            if self.shuffle {
                shuffle(&mut trainee.order, &mut trainee.rng);
            }
        }
        for block in 0.. {
            let mut any_left = false;
            for trainee in trainees.iter_mut() {
                any_left |= self.pass_block(trainee, block, x);
            }
            if !any_left {
                break;
            }
        }
        trainees.iter_mut().for_each(|trainee| trainee.clean = trainee.updates == 0);
    }

    /// Trains on one block of a trainee's rows. False if the pass ended before that block.
    fn pass_block(&self, trainee: &mut Trainee, block: usize, x: ArrayView2<f64>) -> bool {
        let length = if self.pocket {
            trainee.order.len().div_ceil(OFFERS_A_PASS)
        } else {
            NUMBERS_A_BLOCK.div_ceil(x.ncols())
        };
        let Some(positions) = trainee.order.chunks(length).nth(block) else { return false };
        let samples = trainee.samples(positions, x);
        let updates = pass(&mut trainee.plane, &samples, self.learning_rate);
        trainee.updates += updates;
        if self.pocket && updates > 0 {
            let all = trainee.samples(&trainee.order, x);
            trainee.pocket.iter_mut().for_each(|pocket| keep_best(pocket, &trainee.plane, &all));
        }
        true
    }
}

impl Scorer for PerceptronModel {
    fn scores(&self, x: &Features) -> Result<Array2<f64>> {
        for plane in &self.planes {
            require::same_size("features", plane.w.len(), x.columns())?;
        }
        limits::check_matrix(x.rows(), self.planes.len())?;
        let x = x.to_dense()?;
        let shape = (x.nrows(), self.planes.len());
        let scores = Array2::from_shape_fn(shape, |(i, task)| score(&self.planes[task], x.row(i)));
        require::no_overflow(&scores)?;
        Ok(scores)
    }

    fn stop(&self) -> Stop {
        self.stop
    }
}
