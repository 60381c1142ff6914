//! The folder of results, and what it remembers from one run to the next.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::default_seed;
use super::submissions::Submission;
use crate::assignment::Assignment;
use crate::instructor::Course;
use crate::syllabus::Exercise;
use crate::tree;
use crate::words::counted;

pub const GRADES: &str = "grades.csv";
pub const UPLOAD: &str = "upload.csv";
pub const REPORT: &str = "report.html";
pub const FEEDBACK: &str = "feedback";
const SEED: &str = "seed.txt";
const ASSIGNMENT: &str = ".assignment.toml";

/// Returns the assignment that `out` was last graded for.
pub fn last_assignment(out: &Path) -> Result<Option<Assignment>> {
    let path = out.join(ASSIGNMENT);
    let assignment = tree::read_if_present(&path)?.map(|bytes| toml::from_slice(&bytes));
    assignment.transpose().with_context(|| format!("cannot use {}", path.display()))
}

pub fn record_assignment(out: &Path, assignment: &Assignment) -> Result<()> {
    tree::write(&out.join(ASSIGNMENT), toml::to_string(assignment)?)
}

/// Refuses a run that would drop exercises that are `marked` in `out`.
pub fn require_exercises(out: &Path, marked: &[Exercise], graded: &[Exercise]) -> Result<()> {
    let dropped = marked.iter().find(|exercise| graded.iter().all(|it| it.id != exercise.id));
    let Some(Exercise { id, .. }) = dropped else { return Ok(()) };
    bail!(
        "{} has marks for {id}, which this assignment lacks. To grade that folder's own again, \
         leave out --assignment and --only. For another, choose another --out",
        out.display()
    )
}

/// Refuses a run that would drop students who have marks in `out`.
pub fn require_everyone(out: &Path, submissions: &[Submission]) -> Result<()> {
    let grades = tree::read_if_present(&out.join(GRADES))?.unwrap_or_default();
    let rows = csv::Reader::from_reader(&grades[..]).into_records().flatten();
    // A name gains a number when a namesake hands in, and a `'` if it looks like a formula.
    let bare = |name: &str| name.trim_start_matches('\'').split(" (").next().map(str::to_owned);
    let absent: Vec<_> = rows
        .filter(|row| submissions.iter().all(|it| bare(&it.student) != bare(&row[0])))
        .collect();
    ensure!(
        absent.is_empty(),
        "{} has marks for {} that this run lacks, such as {}. Add late work to the whole class's, \
         or choose another --out",
        out.display(),
        counted(absent.len(), "submission"),
        absent[0][0].escape_debug()
    );
    Ok(())
}

/// Returns the class's seed, and keeps it in `out`, which marks that folder as ours to write.
pub fn record_seed(course: &Course, out: &Path, chosen: Option<u64>) -> Result<u64> {
    let path = out.join(SEED);
    let recorded = tree::read_if_present(&path)?;
    for name in [GRADES, UPLOAD, REPORT, FEEDBACK].map(|name| out.join(name)) {
        ensure!(
            recorded.is_some() || !name.exists(),
            "{} is not from `course grade`; choose another --out",
            name.display()
        );
    }
    let seed = match (chosen, recorded) {
        (Some(seed), _) => seed,
        (None, Some(text)) => String::from_utf8_lossy(&text)
            .trim()
            .parse()
            .with_context(|| format!("{} holds no seed", path.display()))?,
        (None, None) => default_seed(course)?,
    };
    tree::write(&path, format!("{seed}\n"))?;
    Ok(seed)
}
