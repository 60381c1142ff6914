//! Marks one exercise for a whole class, with the reference in place of all the others.
//!
//! Each submission starts from the compiler's cache for the blank exercise. That makes it
//! quick, and shows the compiler neither the answer nor anyone else's work.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::mark::{Mark, Standing};
use super::sandbox::Sandbox;
use super::submissions::Submission;
use crate::guard;
use crate::instructor::{Course, parallel};
use crate::process::Limits;
use crate::rig::{BUILD, Libraries, Outcome, PROGRAMS, Rig, TestRun};
use crate::syllabus::Exercise;
use crate::tree::{self, Tree};

/// The limit on the clock is only for a program that waits without computing.
const LIMITS: Limits = Limits { cpu_seconds: 10, wall_seconds: 300, memory_bytes: 512 << 20 };

/// No more of a test's message is kept than this many characters.
const MESSAGE_LENGTH: usize = 4000;

/// The folder that keeps the compiler's work on the blank exercise.
const PRIMED: &str = "primed";

/// All that is needed to mark one exercise.
pub struct Station<'a> {
    /// The exercise.
    pub exercise: &'a Exercise,
    rig: Rig<'a>,
    folder: PathBuf,
    /// The chapters, with this exercise blank.
    tree: Tree,
    seed: u64,
    plan: Plan,
}

/// What preparing a station finds out.
#[derive(Default, Deserialize, Serialize)]
struct Plan {
    /// Changes with anything that could change a mark.
    fingerprint: String,
    tests: Vec<String>,
    hidden: Vec<String>,
    /// The tests that a blank file passes.
    free: Vec<String>,
}

impl<'a> Station<'a> {
    /// Prepares a station for each exercise, or finds it prepared. Fails unless the reference
    /// earns full marks under `seed`.
    pub fn prepare_all(
        course: &Course,
        exercises: &'a [Exercise],
        seed: u64,
        sandbox: &'a Sandbox,
        jobs: usize,
    ) -> Result<Vec<Self>> {
        let mut libraries = BTreeMap::new();
        for exercises in exercises.chunk_by(|a, b| a.chapter == b.chapter) {
            let chapter = &exercises[0].chapter;
            libraries
                .insert(chapter, sandbox.admit(Libraries::build(&course.on_disk()?, chapter)?)?);
        }
        let prepare = |&exercise: &&'a Exercise| {
            Self::prepare(course, exercise, seed, sandbox, libraries[&exercise.chapter].clone())
                .with_context(|| format!("cannot grade {}", exercise.id))
        };
        parallel::map(&exercises.iter().collect::<Vec<_>>(), jobs, prepare)
    }

    fn prepare(
        course: &Course,
        exercise: &'a Exercise,
        seed: u64,
        sandbox: &'a Sandbox,
        libraries: Libraries,
    ) -> Result<Self> {
        let folder = sandbox.rig_folder(exercise)?;
        let rig = Rig::open(&folder, libraries, sandbox)?;
        let mut tree = course.tree.filter(|path| rig.compiles(path));
        let support =
            course.tree.filter(|path| path.starts_with("support/") && path.ends_with(".rs"));
        let inputs = [
            tree.fingerprint(),
            support.fingerprint(),
            rig.libraries_fingerprint()?,
            seed.to_string(),
        ];
        let fingerprint = tree::digest(inputs.join(" ").as_bytes());
        tree.insert(exercise.file(), course.stub(exercise)?);

        let saved = folder.join("plan.json");
        let plan = fs::read(&saved)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        let mut station = Self { exercise, rig, folder, tree, seed, plan };
        if station.plan.fingerprint != fingerprint {
            tree::write(&saved, "")?;
            station.plan = Plan { fingerprint, ..station.prime()? };
            let reference = station.test(&course.answer(exercise)?)?;
            let failed = reference
                .hidden
                .iter()
                .filter(|(_, passed)| !passed)
                .map(|(test, _)| format!("\n{test} fails"));
            ensure!(
                reference.is_full(),
                "the reference does not pass under seed {seed}. Mend the test, or choose another \
                 --seed.\n{}{}",
                reference.feedback(),
                failed.collect::<String>()
            );
            tree::write(&saved, serde_json::to_vec(&station.plan)?)?;
        }
        Ok(station)
    }

    /// Builds and tests the blank exercise, and keeps the compiler's work.
    fn prime(&self) -> Result<Plan> {
        [BUILD, PROGRAMS, PRIMED]
            .iter()
            .try_for_each(|part| empty_folder(&self.folder.join(part)))?;
        let program =
            self.rig.build(&self.tree, &[self.exercise])?.map_err(|errors| anyhow!("{errors}"))?;
        copy_folder(&self.folder.join(BUILD), &self.folder.join(PRIMED))?;
        let tests = self.rig.list_tests(&program, &self.exercise.name)?;
        let hidden = self.rig.list_tests(&program, "hidden")?;
        let mut blank = self.rig.run_tests(&program, &tests, self.run(1))?;
        blank.extend(self.rig.run_tests(&program, &hidden, self.run(1))?);
        let free = blank
            .into_iter()
            .filter(|result| result.outcome == Outcome::Passed)
            .map(|result| result.test);
        Ok(Plan { fingerprint: String::new(), tests, hidden, free: free.collect() })
    }

    /// Marks `submission`, unless `marks`, a folder, has the mark of the same file already.
    pub fn mark_once(&self, submission: &Submission, marks: &Path) -> Result<Mark> {
        let file = self.exercise.file();
        let source = match submission
            .files
            .get(&self.exercise.id)
            .map(|bytes| str::from_utf8(bytes))
        {
            None => {
                return Ok(Mark::untested(Standing::Missing, format!("{file} was not handed in.")));
            }
            Some(Err(_)) => {
                return Ok(Mark::untested(
                    Standing::Broken,
                    format!("{file} is not UTF-8 text, as Rust requires."),
                ));
            }
            Some(Ok(source)) => source.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        };
        let key = tree::digest(format!("{} {file} {source}", self.plan.fingerprint).as_bytes());
        let saved = marks.join(key).with_extension("json");
        if let Some(mark) =
            fs::read(&saved).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            return Ok(mark);
        }
        let mark = match self.screen(&source) {
            Some(mark) => mark,
            None => self
                .test(&source)
                .with_context(|| format!("cannot grade {file} of {}", submission.student))?,
        };
        tree::write(&saved, serde_json::to_vec(&mark)?)?;
        Ok(mark)
    }

    /// Returns the mark of a file that is not to be compiled.
    fn screen(&self, source: &str) -> Option<Mark> {
        let file = self.exercise.file();
        let (standing, note) = if self.tree.get(&file) == Some(source.as_bytes()) {
            (Standing::Missing, format!("{file} is not written."))
        } else if let Err(refusal) = guard::inspect(source) {
            (Standing::Flagged, format!("{file} was not run, because {refusal}."))
        } else {
            // The guard has not read what it cannot split into tokens.
            let line = source.parse::<proc_macro2::TokenStream>().err()?.span().start().line;
            let cause = "an unmatched bracket or quote, or a stray character";
            (
                Standing::Broken,
                format!("{file} does not compile: there is {cause} on line {line} or above it."),
            )
        };
        Some(Mark::untested(standing, note))
    }

    fn test(&self, source: &str) -> Result<Mark> {
        [BUILD, PROGRAMS].iter().try_for_each(|part| empty_folder(&self.folder.join(part)))?;
        copy_folder(&self.folder.join(PRIMED), &self.folder.join(BUILD))?;
        let mut tree = self.tree.clone();
        tree.insert(self.exercise.file(), source);
        let program = match self.rig.build(&tree, &[self.exercise])? {
            Ok(program) => program,
            Err(errors) => {
                return Ok(Mark::untested(
                    Standing::Broken,
                    shortened(&errors.explain(self.exercise)),
                ));
            }
        };
        let mut tests = self.rig.run_tests(&program, &self.plan.tests, self.run(2))?;
        tests.iter_mut().for_each(|result| result.message = shortened(&result.message));
        // In a process of their own, their inputs cannot be carried into another test's message.
        let hidden = self.rig.run_tests(&program, &self.plan.hidden, self.run(1))?;
        Ok(Mark::tested(tests, hidden, &self.plan.free))
    }

    fn run(&self, timeouts: usize) -> TestRun {
        TestRun { seed: Some(self.seed), limits: LIMITS, timeouts }
    }
}

fn shortened(message: &str) -> String {
    match message.char_indices().nth(MESSAGE_LENGTH) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.to_owned(),
    }
}

fn empty_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot empty {}", folder.display()))?;
    }
    super::sandbox::private_folder(folder)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, copy) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() {
            fs::create_dir(&copy)?;
            copy_folder(&entry.path(), &copy)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), copy)?;
        } else {
            bail!("{} is neither a file nor a folder", entry.path().display());
        }
    }
    Ok(())
}
