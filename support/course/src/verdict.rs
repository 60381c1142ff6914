//! What a check says of an exercise.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rig::{Outcome, TestResult};
use crate::syllabus::Exercise;

/// The state of an exercise.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every test passed.
    Passed,
    /// A test failed.
    Failed,
    /// A function is not written yet.
    Todo,
    /// An unfinished prerequisite is in the way.
    Blocked,
    /// The file does not compile.
    Error,
    /// A test did not finish.
    Timeout,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Todo => "todo",
            Self::Blocked => "blocked",
            Self::Error => "error",
            Self::Timeout => "timeout",
        })
    }
}

/// The state of an exercise, and the reason for it.
#[derive(Clone, Serialize)]
pub struct Verdict {
    /// The exercise.
    pub id: String,
    /// Its state.
    pub status: Status,
    /// The text for the student.
    pub message: String,
    /// The prerequisite that is in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
}

impl Verdict {
    /// A verdict with nothing in its way.
    pub fn new(exercise: &Exercise, status: Status, message: String) -> Self {
        Self { id: exercise.id.clone(), status, message, blocked_by: None }
    }

    /// The verdict on a file that is as it was handed out.
    pub fn todo(exercise: &Exercise) -> Self {
        Self::new(exercise, Status::Todo, not_written(exercise))
    }

    /// The verdict on an exercise that waits for the exercise `other`.
    pub fn blocked(exercise: &Exercise, other: &str) -> Self {
        let message = format!(
            "{} waits for {other}, which does not pass yet.\n\
             Check that one with `cargo course check {other}`.",
            exercise.id
        );
        Self { blocked_by: Some(other.to_owned()), ..Self::new(exercise, Status::Blocked, message) }
    }

    /// Sums up the tests of `exercise` by the one that teaches most.
    pub fn of_tests(exercise: &Exercise, results: &[TestResult]) -> Self {
        let passed = results.iter().filter(|result| result.outcome == Outcome::Passed).count();
        let tally = format!("{passed} of {} tests pass.", results.len());
        let unpassed = results.iter().filter(|result| result.outcome != Outcome::Passed);
        let waits_for =
            |result: &TestResult| result.unwritten.clone().filter(|id| *id != exercise.id);
        let Some(shown) = unpassed.min_by_key(|result| {
            let is_todo = result.outcome == Outcome::Todo;
            (
                result.outcome != Outcome::Timeout,
                is_todo,
                waits_for(result).is_some(),
                result.diagnosis.is_none(),
            )
        }) else {
            let status = if results.is_empty() { Status::Failed } else { Status::Passed };
            return Self::new(exercise, status, tally);
        };
        if let Some(other) = waits_for(shown) {
            return Self::blocked(exercise, &other);
        }
        let status = match shown.outcome {
            Outcome::Todo => Status::Todo,
            Outcome::Timeout => Status::Timeout,
            Outcome::Passed | Outcome::Failed => Status::Failed,
        };
        let mut message = format!("{}\n\n", shown.message.trim());
        if !shown.printed.is_empty() {
            message += &format!("The last lines printed:\n{}\n\n", shown.printed);
        }
        Self::new(exercise, status, message + &tally)
    }
}

/// What an unwritten exercise says.
pub fn not_written(exercise: &Exercise) -> String {
    format!(
        "{} is not written yet: edit {}, and read {}",
        exercise.id,
        exercise.file(),
        exercise.page()
    )
}
