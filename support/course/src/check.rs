//! Checks a student's exercises, each apart from the others' faults.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::guard;
use crate::process::Limits;
use crate::rig::{CompileErrors, Direct, Libraries, Rig, TestRun};
use crate::syllabus::Exercise;
use crate::tree::{self, Tree};
use crate::verdict::{Status, Verdict, not_written};
use crate::workspace::{Workspace, stub_path};

const RUN: TestRun = TestRun {
    seed: None,
    limits: Limits { cpu_seconds: 10, wall_seconds: 20, memory_bytes: 2 << 30 },
    timeouts: 1,
};

/// Checks the exercises of one workspace.
pub struct Checker<'a> {
    workspace: &'a Workspace,
    /// The files as [`Self::reload`] last saw them.
    tree: Tree,
    /// By chapter, so that cargo is asked only once.
    libraries: BTreeMap<String, Libraries>,
}

/// The test program, and the files that had to be left out of it, with the reason.
struct Built {
    program: Option<PathBuf>,
    broken: BTreeMap<String, String>,
}

impl<'a> Checker<'a> {
    /// Reads the workspace.
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        Ok(Self { workspace, tree: workspace.read()?, libraries: BTreeMap::new() })
    }

    /// Reads the workspace again.
    pub fn reload(&mut self) -> Result<()> {
        self.tree = self.workspace.read()?;
        Ok(())
    }

    /// Whether the file of `exercise` still holds one of the `todo!`s that it came with.
    pub fn is_unwritten(&self, exercise: &Exercise) -> bool {
        self.tree.text(&exercise.file()).is_ok_and(|file| file.contains(&not_written(exercise)))
    }

    /// Whether the file of `exercise` is the blank that was handed out.
    pub fn is_blank(&self, exercise: &Exercise) -> bool {
        self.is_untouched(exercise) && self.is_unwritten(exercise)
    }

    /// Whether the chapter of `exercise` has been compiled before.
    pub fn is_warm(&self, exercise: &Exercise) -> bool {
        self.rig_folder(&exercise.chapter).exists()
    }

    /// Whether the file of `exercise` is as it was handed out, whether blank or given.
    fn is_untouched(&self, exercise: &Exercise) -> bool {
        let stub = self.tree.text(&stub_path(exercise));
        stub.is_ok_and(|stub| self.tree.text(&exercise.file()).is_ok_and(|file| file == stub))
    }

    /// Whether `exercise` passed when its files were last as they are now.
    pub fn is_known_to_pass(&self, exercise: &Exercise) -> bool {
        std::fs::read_to_string(self.pass_file(exercise))
            .is_ok_and(|last| last == self.state(exercise))
    }

    /// Returns the first assigned exercise that does not pass.
    pub fn first_unfinished(&mut self) -> Result<Option<&'a Exercise>> {
        let assigned: Vec<_> = self.workspace.assigned.iter().collect();
        self.first_unfinished_of(&assigned)
    }

    /// Returns a verdict for each of `exercises`, which are in the course's order.
    pub fn check(&mut self, exercises: &[&Exercise]) -> Result<Vec<Verdict>> {
        let mut verdicts: Vec<Verdict> = Vec::new();
        for chapter in exercises.chunk_by(|a, b| a.chapter == b.chapter) {
            for (exercise, verdict) in chapter.iter().zip(self.test(chapter)?) {
                let verdict = self.blame_prerequisite(exercise, verdict, &verdicts)?;
                verdicts.push(verdict);
            }
        }
        Ok(verdicts)
    }

    /// Builds the tests of `exercise` now, so that the first save is checked quickly.
    pub fn warm_up(&mut self, exercise: &Exercise) -> Result<()> {
        self.rig(&exercise.chapter)?.build(&self.tree, &[exercise]).map(drop)
    }

    fn first_unfinished_of(&mut self, exercises: &[&'a Exercise]) -> Result<Option<&'a Exercise>> {
        for &exercise in exercises {
            if !self.is_known_to_pass(exercise)
                && self.test(&[exercise])?[0].status != Status::Passed
            {
                return Ok(Some(exercise));
            }
        }
        Ok(None)
    }

    /// A failure says nothing about an exercise while something that it calls is wrong.
    fn blame_prerequisite(
        &mut self,
        exercise: &Exercise,
        verdict: Verdict,
        known: &[Verdict],
    ) -> Result<Verdict> {
        if !matches!(verdict.status, Status::Failed | Status::Timeout) {
            return Ok(verdict);
        }
        // Had the failing test called an unwritten exercise, it would have said so.
        let mut suspects = self.workspace.syllabus.prerequisites(exercise);
        suspects.retain(|suspect| !self.is_untouched(suspect));
        for suspect in suspects {
            let status = match known.iter().find(|known| known.id == suspect.id) {
                Some(known) => known.status,
                None if self.is_known_to_pass(suspect) => Status::Passed,
                None => self.test(&[suspect])?[0].status,
            };
            if matches!(status, Status::Failed | Status::Timeout) {
                return Ok(Verdict::blocked(exercise, &suspect.id));
            }
        }
        Ok(verdict)
    }

    /// Runs the tests of `exercises`, which share a chapter.
    fn test(&mut self, exercises: &[&Exercise]) -> Result<Vec<Verdict>> {
        let started: Vec<_> = exercises.iter().copied().filter(|e| !self.is_blank(e)).collect();
        let Some(first) = started.first() else {
            return Ok(exercises.iter().map(|exercise| Verdict::todo(exercise)).collect());
        };
        let rig = self.rig(&first.chapter)?;
        let Built { program, broken } = self.build_what_compiles(&rig, &started)?;
        let judge = |exercise: &Exercise| {
            let mut verdict = match (broken.get(&exercise.id), &program) {
                _ if self.is_blank(exercise) => Verdict::todo(exercise),
                (Some(errors), _) => Verdict::new(exercise, Status::Error, errors.clone()),
                (None, None) => {
                    Verdict::blocked(exercise, broken.keys().next().unwrap_or(&exercise.id))
                }
                (None, Some(program)) => {
                    let tests = rig.list_tests(program, &exercise.name)?;
                    Verdict::of_tests(exercise, &rig.run_tests(program, &tests, RUN)?)
                }
            };
            let source = self.tree.text(&exercise.file()).unwrap_or_default();
            if let Err(refusal) = guard::inspect(&source) {
                verdict.message += &format!("\nBut a grader would not run this file: {refusal}.");
            }
            let passed = verdict.status == Status::Passed;
            tree::write(
                &self.pass_file(exercise),
                if passed { self.state(exercise) } else { String::new() },
            )?;
            Ok(verdict)
        };
        exercises.iter().copied().map(judge).collect()
    }

    /// Builds the tests of `exercises`, with its stub in place of each file that does not compile.
    fn build_what_compiles(&self, rig: &Rig, exercises: &[&Exercise]) -> Result<Built> {
        let mut tree = self.tree.filter(|path| !path.contains("/tests/hidden/"));
        let mut suspects: Vec<_> = self.workspace.syllabus.exercises().collect();
        suspects.retain(|suspect| rig.compiles(&suspect.file()) && !self.is_untouched(suspect));
        let mut broken = BTreeMap::new();
        loop {
            let errors = match rig.build(&tree, exercises)? {
                Ok(program) => return Ok(Built { program: Some(program), broken }),
                Err(errors) => errors,
            };
            let culprits = self.culprits(rig, &tree, exercises, &suspects, &errors)?;
            if culprits.is_empty() {
                bail!(
                    "{} does not compile, and no exercise is the cause:\n{errors}",
                    exercises[0].chapter
                );
            }
            let stubbed =
                culprits.iter().filter(|(culprit, _)| self.put_stub(&mut tree, culprit)).count();
            let is_stuck = stubbed < culprits.len();
            broken.extend(culprits.into_iter().map(|(culprit, why)| (culprit.id.clone(), why)));
            suspects.retain(|suspect| !broken.contains_key(&suspect.id));
            if is_stuck || exercises.iter().all(|exercise| broken.contains_key(&exercise.id)) {
                return Ok(Built { program: None, broken });
            }
        }
    }

    /// Returns the `suspects` that cause `errors`, each with its explanation.
    fn culprits(
        &self,
        rig: &Rig,
        tree: &Tree,
        exercises: &[&Exercise],
        suspects: &[&'a Exercise],
        errors: &CompileErrors,
    ) -> Result<Vec<(&'a Exercise, String)>> {
        let mut culprits = Vec::new();
        for &suspect in suspects {
            if let Err(error) = tree.text(&suspect.file()) {
                culprits.push((
                    suspect,
                    format!("{error}. `cargo course reset {}` brings it back.", suspect.id),
                ));
            }
        }
        let touched: Vec<_> =
            suspects.iter().copied().filter(|s| errors.touch(&s.file())).collect();
        if !culprits.is_empty() {
            return Ok(culprits);
        } else if errors.lie_within(&touched.iter().map(|s| s.file()).collect::<Vec<_>>()) {
            return Ok(touched.into_iter().map(|s| (s, errors.explain(s))).collect());
        }

        // An error outside the exercises usually comes of a changed signature. Try each file alone.
        let mut stubs = tree.clone();
        if !suspects.iter().all(|suspect| self.put_stub(&mut stubs, suspect))
            || rig.build(&stubs, exercises)?.is_err()
        {
            return Ok(culprits);
        }
        for &suspect in suspects {
            let mut alone = stubs.clone();
            alone.insert(suspect.file(), tree.text(&suspect.file())?);
            if let Err(errors) = rig.build(&alone, exercises)? {
                culprits.push((suspect, errors.explain(suspect)));
            }
        }
        Ok(culprits)
    }

    /// Returns false if there is no stub, as in the course's own checkout.
    fn put_stub(&self, tree: &mut Tree, exercise: &Exercise) -> bool {
        self.tree.get(&stub_path(exercise)).map(|stub| tree.insert(exercise.file(), stub)).is_some()
    }

    fn rig(&mut self, chapter: &str) -> Result<Rig<'static>> {
        if !self.libraries.contains_key(chapter) {
            self.libraries
                .insert(chapter.to_owned(), Libraries::build(&self.workspace.root, chapter)?);
        }
        Rig::open(&self.rig_folder(chapter), self.libraries[chapter].clone(), &Direct)
    }

    fn rig_folder(&self, chapter: &str) -> PathBuf {
        self.workspace.scratch().join("rigs").join(chapter)
    }

    fn pass_file(&self, exercise: &Exercise) -> PathBuf {
        self.workspace.scratch().join("passed").join(&exercise.id)
    }

    /// A fingerprint of the files that the verdict on `exercise` rests on.
    fn state(&self, exercise: &Exercise) -> String {
        let mut files: Vec<_> =
            self.workspace.syllabus.prerequisites(exercise).iter().map(|e| e.file()).collect();
        files.push(exercise.file());
        let is_given = |path: &str| {
            path.split('/').next() == Some(&exercise.chapter) && !path.contains("/exercises/")
        };
        self.tree
            .filter(|path| is_given(path) || files.iter().any(|file| file == path))
            .fingerprint()
    }
}
