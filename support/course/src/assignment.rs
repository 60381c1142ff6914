//! Which exercises are set, which come solved, and what each is worth.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::syllabus::{Exercise, Syllabus};
use crate::workspace::Record;

/// The file in which a packed submission says what it was written for.
pub const PACKED_ASSIGNMENT: &str = "assignment.toml";

/// What an assignment file holds. With nothing in it, the whole course is set.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assignment {
    /// The heading of the handout and of the feedback.
    pub title: Option<String>,
    /// A line for the top of the handout's README, such as the due date.
    pub note: Option<String>,
    /// The chapters and exercises to do. If empty, all that are not given.
    pub only: Vec<String>,
    /// The chapters and exercises that come solved.
    pub given: Vec<String>,
    /// Points by exercise, in place of the chapter's own.
    pub points: BTreeMap<String, f64>,
}

impl Assignment {
    /// Returns the title, or the course's name.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Hyperplane")
    }

    /// Returns the exercises to do, in order, each with this assignment's points.
    pub fn assigned(&self, syllabus: &Syllabus) -> Result<Vec<Exercise>> {
        let mut assigned = Vec::new();
        for exercise in syllabus.exercises() {
            let (set, given) = self.claims(syllabus, exercise)?;
            if set > given || (self.only.is_empty() && given.is_none()) {
                assigned.push(exercise.clone());
            }
        }
        ensure!(!assigned.is_empty(), "the assignment leaves no exercise to do");
        for (name, &points) in &self.points {
            let id = &syllabus.find(name)?.id;
            let exercise = assigned.iter_mut().find(|exercise| exercise.id == *id);
            let exercise =
                exercise.with_context(|| format!("{id} has points but is not assigned"))?;
            ensure!((0.0..=1e6).contains(&points), "{id} cannot be worth {points} points");
            exercise.points = points;
        }
        Ok(assigned)
    }

    /// Whether `exercise` comes solved.
    pub fn gives(&self, syllabus: &Syllabus, exercise: &Exercise) -> Result<bool> {
        let (set, given) = self.claims(syllabus, exercise)?;
        Ok(given > set)
    }

    /// How `only` and `given` name `exercise`. The closer claim wins, so that
    /// `--only svm/smo --given svm` sets one exercise and solves the rest.
    fn claims(&self, syllabus: &Syllabus, exercise: &Exercise) -> Result<(Claim, Claim)> {
        let claim = |names: &[String]| -> Result<Claim> {
            let mut closest = None;
            for name in names {
                if syllabus.select(name)?.iter().any(|named| named.id == exercise.id) {
                    let by_chapter = name.trim_end_matches('/') == exercise.chapter;
                    closest = closest.max(Some(if by_chapter { By::Chapter } else { By::Name }));
                }
            }
            Ok(closest)
        };
        let (set, given) = (claim(&self.only)?, claim(&self.given)?);
        ensure!(set.is_none() || set != given, "{} is both assigned and given", exercise.id);
        Ok((set, given))
    }
}

type Claim = Option<By>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum By {
    Chapter,
    Name,
}

/// The options that describe an assignment.
#[derive(clap::Args)]
pub struct AssignmentOptions {
    /// Assign only these chapters or exercises
    #[arg(long, value_delimiter = ',', value_name = "CHAPTER|ID,…")]
    only: Vec<String>,
    /// Hand out these chapters or exercises solved
    #[arg(long, value_delimiter = ',', value_name = "CHAPTER|ID,…")]
    given: Vec<String>,
    /// A line for the top of the handout's README, such as the due date
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// A TOML file with any of `title`, `note`, `only`, `given` and `[points]`, or a handout's folder
    #[arg(long, value_name = "FILE|HANDOUT")]
    assignment: Option<PathBuf>,
}

impl AssignmentOptions {
    /// Returns the assignment file, or else `base`, with the other options laid over it.
    pub fn over(&self, base: Assignment) -> Result<Assignment> {
        let mut assignment = match &self.assignment {
            None if self.only.is_empty() => base,
            // Other exercises are another assignment, which must not inherit the last one's answers.
            None => Assignment::default(),
            Some(folder) if folder.is_dir() => {
                let record = Record::read(folder)?;
                record.with_context(|| format!("{} is not a handout", folder.display()))?.assignment
            }
            Some(path) => {
                let read = || -> Result<_> { Ok(toml::from_slice(&std::fs::read(path)?)?) };
                read().with_context(|| format!("cannot use the assignment {}", path.display()))?
            }
        };
        if !self.only.is_empty() {
            assignment.only.clone_from(&self.only);
        }
        if !self.given.is_empty() {
            assignment.given.clone_from(&self.given);
        }
        assignment.note = self.note.clone().or(assignment.note);
        Ok(assignment)
    }

    /// Whether no option was passed.
    pub fn is_empty(&self) -> bool {
        self.only.is_empty()
            && self.given.is_empty()
            && self.note.is_none()
            && self.assignment.is_none()
    }
}
