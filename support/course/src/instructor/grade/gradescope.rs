//! The autograder for Gradescope: the zip, and what runs inside its container.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::mark::{Mark, Standing};
use super::sandbox::{Sandbox, private_folder};
use super::station::Station;
use super::{default_seed, submissions};
use crate::assignment::{Assignment, AssignmentOptions};
use crate::instructor::Course;
use crate::instructor::handout::with_toolchain;
use crate::syllabus::Exercise;
use crate::tree::{self, Tree};
use crate::words::say;

/// The options of `course gradescope`.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    assignment: AssignmentOptions,
    /// The file to write. It holds the answers
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    /// The seed of the property tests [default: as for `grade`]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Writes the zip to upload.
pub fn write(course: &Course, options: &Options) -> Result<()> {
    let out = &options.out;
    let assignment = options.assignment.over(Assignment::default())?;
    let exercises = assignment.assigned(&course.syllabus)?;
    let seed = options.seed.map_or_else(|| default_seed(course), Ok)?;

    let mut zip = Tree(
        course
            .tree
            .0
            .iter()
            .map(|(path, bytes)| (format!("course/{path}"), bytes.clone()))
            .collect(),
    );
    zip.insert("assignment.toml", toml::to_string(&assignment)?);
    zip.insert("seed.txt", format!("{seed}\n"));
    zip.insert("setup.sh", with_toolchain(include_str!("../../../templates/gradescope/setup.sh")));
    zip.insert("run_autograder", include_str!("../../../templates/gradescope/run_autograder"));
    zip.write_zip(&["setup.sh", "run_autograder"], out)?;
    let points: f64 = exercises.iter().map(|exercise| exercise.points).sum();
    say!("Wrote {}: {} exercises, {points} points, seed {seed}.", out.display(), exercises.len());
    say!("It holds the answers, so give it only to Gradescope.");
    Ok(())
}

/// Grades the submission in the autograder at `root`. While the image is built, only prepares.
pub fn autograde(course: &Course, root: &Path, only_prepare: bool) -> Result<()> {
    ensure!(
        root.join("source/run_autograder").is_file(),
        "{} is not Gradescope's /autograder",
        root.display()
    );
    let sandbox = Sandbox::stranger(&root.join("work"))?;
    let settings =
        Tree::read(&root.join("source"), &["assignment.toml".into(), "seed.txt".into()])?;
    let exercises = settings.toml::<Assignment>("assignment.toml")?.assigned(&course.syllabus)?;
    let seed = settings.text("seed.txt")?.trim().parse().context("seed.txt holds no seed")?;
    private_folder(&root.join("source"))?;
    let stations = Station::prepare_all(course, &exercises, seed, &sandbox, 1)?;
    if only_prepare {
        return Ok(());
    }

    let (handed_in, results) = (root.join("submission"), root.join("results"));
    [&handed_in, &results].iter().try_for_each(|folder| private_folder(folder))?;
    let submission = submissions::read_one(&handed_in, &course.syllabus, &exercises)?;
    let unfinished =
        Mark::untested(Standing::Missing, "The autograder stopped before this exercise.".into());
    let mut marks = vec![unfinished; exercises.len()];
    let saved = tempfile::tempdir_in(&results)?;
    // Written after each exercise, so that a run that is cut short keeps what it has earned.
    for (at, station) in stations.iter().enumerate() {
        write_results(&results, &exercises, &marks, &submission.notes)?;
        marks[at] = station.mark_once(&submission, saved.path())?;
    }
    write_results(&results, &exercises, &marks, &submission.notes)
}

fn write_results(
    folder: &Path,
    exercises: &[Exercise],
    marks: &[Mark],
    notes: &[String],
) -> Result<()> {
    let tests =
        (1..).zip(exercises.iter().zip(marks)).map(|(number, (exercise, mark)): (usize, _)| {
            json!({
                "name": exercise.id,
                "number": number.to_string(),
                "score": mark.score(exercise.points),
                "max_score": exercise.points,
                "status": if mark.is_full() { "passed" } else { "failed" },
                "output": mark.feedback(),
                "output_format": "text",
                "visibility": "visible",
            })
        });
    let results = json!({
        "output": notes.join("\n"),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests.collect::<Vec<_>>(),
    });
    tree::write(&folder.join("results.json"), serde_json::to_vec_pretty(&results)?)
}
