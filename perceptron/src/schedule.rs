//! What both trainers check before the first pass, and report after each.

use basics::{Progress, Result, require};

/// Refuses a schedule that is empty, or in which a score could overflow.
///
/// `product` is the largest inner product of two of the `rows` samples.
pub fn check_schedule(rate: f64, epochs: usize, rows: usize, product: f64) -> Result<()> {
    require::positive("the learning rate", rate)?;
    require::positive("the number of epochs", epochs as f64)?;
    // A score of NaN is not ≤ 0, so an overflow would pass for a clean pass.
    require::no_overflow(&[(product + 1.0) * rate * rows as f64 * epochs as f64])
}

/// The report on a task's pass number `step`. A pass with no updates is its last.
pub fn progress(task: usize, step: usize, epochs: usize, updates: usize) -> Progress {
    let done = if updates == 0 { 1.0 } else { step as f64 / epochs as f64 };
    Progress { task, step, value: updates as f64, held_out: None, done }
}
