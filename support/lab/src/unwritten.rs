//! Turns the panic of an unwritten exercise into a plain message.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

/// What the `todo!` of every exercise says.
const MARK: &str = "is not written yet";

/// Whether `error` is that an exercise is not written.
pub fn is_cause_of(error: &anyhow::Error) -> bool {
    error.root_cause().to_string().contains(MARK)
}

/// The message of a `todo!` that stands for an exercise, if that is what panicked.
fn message(payload: &(dyn Any + Send)) -> Option<&str> {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref::<&str>().copied())?;
    text.contains(MARK).then(|| text.trim_start_matches("not yet implemented: "))
}

/// Keeps such a panic from printing. Any other still prints, with its file and line.
pub fn hush() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if message(info.payload()).is_none() {
            usual(info);
        }
    }));
}

/// Runs `work`, and returns a panic in it as an error.
pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match message(&*payload) {
        Some(message) => Err(anyhow!("{message}")),
        None => Err(anyhow!("the code panicked. `cargo course check` tests your exercises")),
    })
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn an_unwritten_exercise_on_another_thread_becomes_its_message() {
        let exercise = |_| panic!("not yet implemented: svm/step is not written yet: edit it");
        let outcome = catch(|| {
            (0..8).into_par_iter().for_each(exercise);
            Ok(())
        });
        assert_eq!(outcome.unwrap_err().to_string(), "svm/step is not written yet: edit it");
    }
}
