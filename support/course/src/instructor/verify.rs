//! Checks the exercises themselves: that they pass every right answer and no wrong one.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

use super::catalogue::Mistake;
use super::{Course, leaks, parallel};
use crate::assignment::Assignment;
use crate::guard;
use crate::process::Limits;
use crate::rig::{Direct, Libraries, Outcome, Rig, TestResult, TestRun};
use crate::syllabus::Exercise;
use crate::tree::Tree;
use crate::verdict::{Status, Verdict};
use crate::words::{counted, say};

/// Processor time is half of what students get, so that a slower right answer still passes.
const RUN: TestRun = TestRun {
    seed: None,
    limits: Limits { cpu_seconds: 5, wall_seconds: 600, memory_bytes: 512 << 20 },
    timeouts: 1,
};

/// Verifies the named chapters and exercises, or all.
pub fn run(course: &Course, names: Vec<String>, seeds: Option<u64>) -> Result<ExitCode> {
    let exercises =
        Assignment { only: names, ..Assignment::default() }.assigned(&course.syllabus)?;
    let root = course.on_disk()?;
    eprintln!("Each exercise takes a few seconds, after up to a minute to compile the tests.");
    let chapters: Vec<_> = exercises.chunk_by(|a, b| a.chapter == b.chapter).collect();
    let faults = parallel::map(&chapters, parallel::cores(), |exercises| {
        let chapter = &exercises[0].chapter;
        let rig = Rig::open(
            &root.join("target/course/verify").join(chapter),
            Libraries::build(&root, chapter)?,
            &Direct,
        )?;
        let mut faults = 0;
        for exercise in *exercises {
            let trial = Trial { course, rig: &rig, exercise };
            let (summary, checks) =
                seeds.map_or_else(|| trial.check_all(), |seeds| trial.check_seeds(seeds));
            faults += report(&format!("{}: {summary}", exercise.id), checks);
        }
        Ok(faults)
    })?;

    let mut faults: usize = faults.iter().sum();
    if seeds.is_none() {
        let (handout, _) = course.without_answers(&Assignment::default())?;
        let leaks = leaks::find(
            course,
            &exercises.iter().collect::<Vec<_>>(),
            &handout,
            leaks::SUSPICIOUS,
        )?;
        faults += report(
            "no answer is in a student's workspace",
            leaks.into_iter().map(|leak| Err(anyhow!(leak))).collect(),
        );
    }
    say!("{}, {}", counted(exercises.len(), "exercise"), counted(faults, "fault"));
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints `claim` with the checks that failed, and returns their number.
fn report(claim: &str, checks: Vec<Result<()>>) -> usize {
    let faults: Vec<_> = checks.into_iter().filter_map(Result::err).collect();
    let details = faults
        .iter()
        .map(|fault| format!("\n  - {}", format!("{fault:#}").replace('\n', "\n    ")));
    say!(
        "{:<6} {claim}{}",
        if faults.is_empty() { "ok" } else { "FAULT" },
        details.collect::<String>()
    );
    faults.len()
}

/// One exercise on its chapter's rig.
struct Trial<'a> {
    course: &'a Course,
    rig: &'a Rig<'a>,
    exercise: &'a Exercise,
}

impl Trial<'_> {
    fn check_all(&self) -> (String, Vec<Result<()>>) {
        let named =
            |name: &str, check: Result<()>| check.map_err(|fault| fault.context(name.to_owned()));
        let mut checks = vec![
            self.check_entry(),
            named("the reference, with only what it needs solved", self.check_reference()),
            named("the stub", self.check_stub()),
            named("the second answer", self.check_second()),
        ];
        let mistakes = self.course.mistakes(self.exercise).unwrap_or_else(|fault| {
            checks.push(Err(fault));
            Vec::new()
        });
        if mistakes.len() < 2 {
            checks.push(Err(anyhow!("the catalogue needs two or more mistakes")));
        }
        for mistake in &mistakes {
            checks.push(named(
                &format!("the mistake \"{}\"", mistake.name),
                self.check_mistake(mistake),
            ));
        }
        let hidden = self
            .course
            .tree
            .get(&self.exercise.hidden_tests())
            .map_or("", |_| ", with hidden tests");
        (format!("reference, stub, second answer, {} mistakes{hidden}", mistakes.len()), checks)
    }

    fn check_seeds(&self, seeds: u64) -> (String, Vec<Result<()>>) {
        let check = |name: &str, source: Result<String>| {
            let (program, tests) = self.build(self.course.tree.clone(), &source?)?;
            let run = |&seed: &u64| {
                let results =
                    self.rig.run_tests(&program, &tests, TestRun { seed: Some(seed), ..RUN })?;
                self.expect_pass(&results)
                    .map_err(|fault| fault.context(format!("{name}, HYPERPLANE_SEED={seed}")))
            };
            parallel::map(&Vec::from_iter(1..=seeds), parallel::cores(), run).map(drop)
        };
        let checks = vec![
            check("the reference", self.course.answer(self.exercise)),
            check("the second answer", self.course.second_answer(self.exercise)),
        ];
        (format!("both answers under {seeds} seeds"), checks)
    }

    fn check_entry(&self) -> Result<()> {
        let Exercise { hints, needs, points, title, .. } = self.exercise;
        ensure!(
            hints.len() == 3 && hints.iter().all(|hint| !hint.trim().is_empty()),
            "it needs three hints"
        );
        ensure!(*points > 0.0 && points.is_finite(), "it is worth {points} points");
        for id in needs {
            ensure!(
                self.course.syllabus.find(id)?.id == *id,
                "`needs` should give `{id}` as CHAPTER/NAME"
            );
        }
        let page = self.exercise.page();
        let heading = format!("# {title}");
        ensure!(
            self.course.tree.text(&page)?.lines().next() == Some(&heading),
            "{page} should start with `{heading}`"
        );
        Ok(())
    }

    /// With everything else blank, this also shows that `needs` is complete.
    fn check_reference(&self) -> Result<()> {
        let mut tree = self.course.tree.clone();
        let needed = self.course.syllabus.prerequisites(self.exercise);
        for other in
            self.course.syllabus.exercises().filter(|other| self.rig.compiles(&other.file()))
        {
            if !needed.iter().any(|needed| needed.id == other.id) {
                tree.insert(other.file(), self.course.stub(other)?);
            }
        }
        self.expect_pass(&self.test(tree, &self.course.answer(self.exercise)?)?)
    }

    fn check_stub(&self) -> Result<()> {
        let results = self.test(self.course.tree.clone(), &self.course.stub(self.exercise)?)?;
        let verdict = Verdict::of_tests(self.exercise, &results);
        ensure!(
            verdict.status == Status::Todo,
            "it should be todo, not {}:\n{}",
            verdict.status,
            verdict.message
        );
        Ok(())
    }

    fn check_second(&self) -> Result<()> {
        let second = self.course.second_answer(self.exercise)?;
        ensure!(second != self.course.answer(self.exercise)?, "it is the same as the reference");
        self.expect_pass(&self.test(self.course.tree.clone(), &second)?)
    }

    fn check_mistake(&self, mistake: &Mistake) -> Result<()> {
        let results = self.test(self.course.tree.clone(), &mistake.source)?;
        let Verdict { status, message, .. } = Verdict::of_tests(self.exercise, &results);
        let wanted = &mistake.diagnosis;
        ensure!(status != Status::Passed, "it passes every test");
        ensure!(
            message.contains(wanted),
            "it should be told \"{wanted}\", and is told:\n{message}"
        );
        for TestResult { diagnosis, message, .. } in &results {
            ensure!(
                diagnosis.is_none() || message.contains(wanted),
                "it also gets another diagnosis:\n{message}"
            );
        }
        Ok(())
    }

    fn expect_pass(&self, results: &[TestResult]) -> Result<()> {
        ensure!(!results.is_empty(), "tests/theorems/{}.rs has no tests", self.exercise.name);
        let failure = results.iter().find(|result| result.outcome != Outcome::Passed);
        failure.map_or(Ok(()), |failure| Err(anyhow!("it does not pass:\n{}", failure.message)))
    }

    fn test(&self, tree: Tree, source: &str) -> Result<Vec<TestResult>> {
        let (program, tests) = self.build(tree, source)?;
        self.rig.run_tests(&program, &tests, RUN)
    }

    /// Builds `tree` with `source` as the exercise, and lists its tests, hidden ones included.
    fn build(&self, mut tree: Tree, source: &str) -> Result<(PathBuf, Vec<String>)> {
        guard::inspect(source).map_err(|refusal| refusal.context("the grader would refuse it"))?;
        tree.insert(self.exercise.file(), source);
        let program = self
            .rig
            .build(&tree, &[self.exercise])?
            .map_err(|errors| anyhow!("it does not compile:\n{errors}"))?;
        let mut tests = self.rig.list_tests(&program, &self.exercise.name)?;
        tests.extend(self.rig.list_tests(&program, "hidden")?);
        tests.sort();
        Ok((program, tests))
    }
}
