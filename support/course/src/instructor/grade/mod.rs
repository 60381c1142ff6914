//! Grades a class.

mod archive;
mod folder;
pub mod gradescope;
mod mark;
mod pages;
#[cfg_attr(not(target_os = "linux"), path = "sandbox/elsewhere.rs")]
mod sandbox;
mod sheet;
mod station;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Course, parallel};
use crate::assignment::AssignmentOptions;
use crate::syllabus::{Exercise, ids};
use crate::tree::{self, Tree};
use crate::words::{counted, say};
use folder::{FEEDBACK, GRADES, REPORT, UPLOAD};
use mark::{Mark, rounded};
use sandbox::Sandbox;
use sheet::Sheet;
use station::Station;
use submissions::Submission;

/// The options of `course grade`.
#[derive(clap::Args)]
pub struct Options {
    /// A folder of submissions, or a Canvas or Moodle bulk download
    submissions: PathBuf,
    #[command(flatten)]
    assignment: AssignmentOptions,
    /// The folder for the results. Name it again to resume, or when the submissions have grown
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Your exported Canvas gradebook or Moodle grading worksheet, to fill in as upload.csv
    #[arg(long, value_name = "FILE.csv")]
    sheet: Option<PathBuf>,
    /// The heading of the sheet's column to fill in
    #[arg(long, value_name = "HEADING", requires = "sheet")]
    column: Option<String>,
    /// The seed of the property tests [default: the one in DIR, else one that follows from the answers]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many exercises to grade at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
}

/// A submission with a mark for each exercise.
pub struct Graded {
    submission: Submission,
    marks: Vec<Mark>,
}

/// The outcome of grading.
pub struct Class {
    title: String,
    seed: u64,
    exercises: Vec<Exercise>,
    students: Vec<Graded>,
}

impl Class {
    fn maximum(&self) -> f64 {
        rounded(self.exercises.iter().map(|exercise| exercise.points).sum())
    }

    fn scores(&self, student: &Graded) -> Vec<f64> {
        student
            .marks
            .iter()
            .zip(&self.exercises)
            .map(|(mark, exercise)| mark.score(exercise.points))
            .collect()
    }

    fn total(&self, student: &Graded) -> f64 {
        rounded(self.scores(student).iter().sum())
    }
}

/// Grades every submission, and writes the results.
pub fn run(course: &Course, options: &Options) -> Result<()> {
    let out = &options.out;
    let last = folder::last_assignment(out)?;
    let is_guess = options.assignment.is_empty() && last.is_none();
    let assignment = options.assignment.over(last.clone().unwrap_or_default())?;
    let exercises = assignment.assigned(&course.syllabus)?;
    if let Some(marked) = last.and_then(|last| last.assigned(&course.syllabus).ok()) {
        folder::require_exercises(out, &marked, &exercises)?;
    }
    let sheet = options
        .sheet
        .as_ref()
        .map(|path| Sheet::read(path, options.column.as_deref(), assignment.title()))
        .transpose()?;
    let submissions =
        submissions::read_class(&options.submissions, out, &course.syllabus, &exercises)?;
    let doubt = other_assignment(course, &exercises, &submissions, is_guess)?
        .or_else(|| unheard_of(&exercises, &submissions));
    let work = course.on_disk()?.join("target/course/grade");
    let sandbox = Sandbox::bubblewrap(&work)?;
    folder::require_everyone(out, &submissions)?;
    let seed = folder::record_seed(course, out, options.seed)?;
    let _lock = tree::lock(out)?;

    let jobs = options.jobs.map_or_else(parallel::cores, usize::from);
    eprintln!(
        "Checking the reference answers under seed {seed}. The first time, this builds the tests."
    );
    let stations = Station::prepare_all(course, &exercises, seed, &sandbox, jobs)?;
    let mut columns = parallel::map(&stations, jobs, |station| {
        let marks =
            submissions.iter().map(|submission| station.mark_once(submission, &out.join(".marks")));
        let marks = marks.collect::<Result<Vec<_>>>()?;
        let full = marks.iter().filter(|mark| mark.is_full()).count();
        eprintln!("{:<28} {full} of {} pass", station.exercise.id, marks.len());
        Ok(marks.into_iter())
    })?;
    drop(stations);

    let graded = |submission| Graded {
        submission,
        marks: columns.iter_mut().filter_map(Iterator::next).collect(),
    };
    let students = submissions.into_iter().map(graded).collect();
    let class = Class { title: assignment.title().to_owned(), seed, exercises, students };
    write_results(&class, sheet, out)?;
    folder::record_assignment(out, &assignment)?;
    // Last, where it is read.
    doubt.iter().for_each(|doubt| eprintln!("warning: {doubt}"));
    Ok(())
}

/// Says so, if most submissions that name their assignment name other exercises or points. That
/// is an error if they share no exercise with `graded`, or if `graded` is only a guess.
fn other_assignment(
    course: &Course,
    graded: &[Exercise],
    submissions: &[Submission],
    is_guess: bool,
) -> Result<Option<String>> {
    let points = |exercises: &[Exercise]| {
        Vec::from_iter(exercises.iter().map(|it| (it.id.clone(), it.points)))
    };
    let named =
        submissions.iter().filter_map(|it| it.assignment.as_ref()?.assigned(&course.syllabus).ok());
    let (same, others): (Vec<_>, Vec<_>) = named.partition(|set| points(set) == points(graded));
    let size = |exercises: &[Exercise]| {
        let total: f64 = exercises.iter().map(|exercise| exercise.points).sum();
        format!("{} worth {total} points", counted(exercises.len(), "exercise"))
    };
    let Some(other) = others.first().filter(|_| others.len() > same.len()) else { return Ok(None) };
    let doubt = format!(
        "the submissions were written for {}, not these {}. To grade what was set, pass \
         --assignment with its file or the handout as it was then, or pass --only {}",
        size(other),
        size(graded),
        ids(&Vec::from_iter(other)).replace(' ', "")
    );
    let is_shared = other.iter().any(|exercise| graded.iter().any(|it| it.id == exercise.id));
    ensure!(is_shared && !is_guess, doubt);
    Ok(Some(doubt))
}

/// Says so, if there are exercises that nobody handed in.
fn unheard_of(exercises: &[Exercise], submissions: &[Submission]) -> Option<String> {
    let is_absent =
        |exercise: &&Exercise| !submissions.iter().any(|it| it.files.contains_key(&exercise.id));
    let absent: Vec<_> = exercises.iter().filter(is_absent).collect();
    (!absent.is_empty())
        .then(|| format!("nobody handed in {}. Is --only as it was for `new`?", ids(&absent)))
}

/// A seed that is the same on every run, and that nobody can work out without the answers.
fn default_seed(course: &Course) -> Result<u64> {
    let answers: String = course
        .syllabus
        .exercises()
        .map(|exercise| course.answer(exercise))
        .collect::<Result<_>>()?;
    Ok(u64::from_str_radix(&tree::digest(answers.as_bytes())[..12], 16)?)
}

fn write_results(class: &Class, sheet: Option<Sheet>, out: &Path) -> Result<()> {
    let mut results = Tree::default();
    results.insert(GRADES, sheet::grades(class)?);
    results.insert(REPORT, pages::report(class));
    for (student, file) in class.students.iter().zip(pages::feedback_files(class)) {
        results.insert(file, pages::feedback(class, student));
        for note in student.notes(&class.exercises) {
            eprintln!(
                "note: {}: {}",
                student.submission.student.escape_debug(),
                note.replace(char::is_control, " ")
            );
        }
    }
    if let Some(sheet) = sheet {
        results.insert(UPLOAD, sheet.fill(class)?);
    } else if out.join(UPLOAD).exists() {
        eprintln!(
            "note: removed {UPLOAD}, which may not match these marks. --sheet writes it again"
        );
    }
    results.mirror(out, &[FEEDBACK, UPLOAD].map(String::from))?;

    let mean = class.students.iter().map(|student| class.total(student)).sum::<f64>()
        / class.students.len() as f64;
    say!(
        "Graded {}. The mean is {} of {}.",
        counted(class.students.len(), "submission"),
        rounded(mean),
        class.maximum()
    );
    for name in [GRADES, UPLOAD, REPORT]
        .into_iter()
        .filter(|name| results.get(name).is_some())
        .chain([FEEDBACK])
    {
        say!("  {}", out.join(name).display());
    }
    Ok(())
}

impl Graded {
    /// What the instructor should look at before giving out the marks.
    fn notes(&self, exercises: &[Exercise]) -> Vec<String> {
        let flagged = self
            .marks
            .iter()
            .zip(exercises)
            .filter(|(mark, _)| mark.standing == mark::Standing::Flagged);
        let flags =
            flagged.map(|(mark, exercise)| format!("{} is flagged. {}", exercise.id, mark.note));
        self.submission.notes.iter().cloned().chain(flags).collect()
    }
}
