//! The progress bar.

use std::sync::Mutex;
use std::time::Duration;

use basics::{Observer, Progress};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A progress bar over some equal jobs. It shows only on a terminal, and clears itself.
pub struct Bar(ProgressBar);

impl Bar {
    const STEPS_A_JOB: f64 = 1000.0;

    pub fn new(message: &'static str, jobs: usize) -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:30} {percent}% {elapsed}");
        let bar = ProgressBar::new(jobs as u64 * Self::STEPS_A_JOB as u64)
            .with_style(style.expect("the template is valid"))
            .with_message(message)
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        Self(bar)
    }

    /// Counts some jobs as done.
    pub fn tick(&self, jobs: usize) {
        self.0.inc(jobs as u64 * Self::STEPS_A_JOB as u64);
    }

    /// The observer of one job, which is a fit of `tasks` tasks.
    pub fn observer(&self, tasks: usize) -> impl Observer {
        let state = Mutex::new((vec![0.0; tasks], 0.0));
        move |progress: Progress| {
            let (each, total) = &mut *state.lock().expect("adding does not panic");
            if let Some(done) = each.get_mut(progress.task).filter(|done| progress.done > **done) {
                let steps = |total: f64| (total / tasks as f64 * Self::STEPS_A_JOB) as u64;
                let before = steps(*total);
                *total += progress.done - std::mem::replace(done, progress.done);
                self.0.inc(steps(*total) - before);
            }
        }
    }
}
