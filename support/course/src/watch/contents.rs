//! The book's table of contents, which has pages between those of the exercises.

use std::path::Path;

use anyhow::Result;

use crate::syllabus::{Exercise, Syllabus};
use crate::tree;

/// The title and file of each page, in order.
pub struct Contents(Vec<(String, String)>);

impl Contents {
    /// Reads the table of the workspace at `root`.
    pub fn read(root: &Path) -> Result<Self> {
        let summary = tree::read_if_present(&root.join("book/src/SUMMARY.md"))?.unwrap_or_default();
        let page = |line: &str| {
            let (title, file) =
                line.split_once('[')?.1.trim_end().strip_suffix(')')?.split_once("](")?;
            Some((title.to_owned(), format!("book/src/{file}")))
        };
        Ok(Self(String::from_utf8_lossy(&summary).lines().filter_map(page).collect()))
    }

    /// The titles of the pages with no exercise that lead up to the page of `exercise`.
    pub fn leading_to(&self, exercise: &Exercise, syllabus: &Syllabus) -> Vec<&str> {
        let own = self.0.iter().position(|(_, file)| *file == exercise.page()).unwrap_or(0);
        let mut runs =
            self.0[..own].rsplit(|(_, file)| syllabus.exercises().any(|it| it.page() == *file));
        runs.next().unwrap_or_default().iter().map(|(title, _)| title.as_str()).collect()
    }
}
