//! Makes up a class from the catalogue, to rehearse and time grading.

use std::path::Path;

use anyhow::Result;

use super::Course;
use super::handout::require_empty;
use crate::assignment::Assignment;
use crate::tree::Tree;
use crate::words::{counted, say};

/// Writes made-up submissions in `dir`. No two files are the same, and each one's first line
/// says what it should be told. By default there are just enough to hold every mistake.
pub fn run(
    course: &Course,
    dir: &Path,
    assignment: &Assignment,
    students: Option<u16>,
) -> Result<()> {
    require_empty(dir)?;
    let mut answers = Vec::new();
    for exercise in assignment.assigned(&course.syllabus)? {
        let right = [course.answer(&exercise)?, course.second_answer(&exercise)?]
            .map(|source| ("right".to_owned(), source));
        let wrong = course
            .mistakes(&exercise)?
            .into_iter()
            .map(|mistake| (format!("wrong: {}", mistake.diagnosis), mistake.source));
        answers.push((exercise.file(), right.into_iter().chain(wrong).collect::<Vec<_>>()));
    }
    let students = students
        .map_or_else(|| answers.iter().map(|(_, all)| all.len()).max().unwrap_or(0), usize::from);

    let mut class = Tree::default();
    for student in 0..students {
        let name = format!("mock-{:03}", student + 1);
        for (column, (file, answers)) in answers.iter().enumerate() {
            let (verdict, source) = &answers[(student + column) % answers.len()];
            class.insert(
                format!("{name}/{file}"),
                format!("// {name} is {}\n{source}", verdict.replace('\n', " ")),
            );
        }
    }
    class.write(dir)?;
    say!("Made up {} in {}, with answers in them.", counted(students, "submission"), dir.display());
    Ok(())
}
