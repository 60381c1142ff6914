//! The student's small commands.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use crate::assignment::PACKED_ASSIGNMENT;
use crate::check::Checker;
use crate::guard;
use crate::syllabus::Exercise;
use crate::tree::{self, Tree};
use crate::verdict::Status;
use crate::words::{counted, say};
use crate::workspace::{Record, UPDATES, Workspace, stub_path};

/// Prints the assigned exercises.
pub fn list(workspace: &Workspace, json: bool) -> Result<()> {
    if json {
        let entry = |exercise: &Exercise| {
            // Whole points are written without a decimal point.
            let points: serde_json::Number = exercise.points.to_string().parse()?;
            Ok(serde_json::json!({"id": exercise.id, "file": exercise.file(), "points": points}))
        };
        let entries = workspace.assigned.iter().map(entry).collect::<Result<Vec<_>>>()?;
        say!("{}", serde_json::to_string_pretty(&entries)?);
        return Ok(());
    }
    let checker = Checker::new(workspace)?;
    say!("{:<28} {:>6}  {:<8} title", "exercise", "points", "state");
    for exercise in &workspace.assigned {
        let state = match (checker.is_blank(exercise), checker.is_known_to_pass(exercise)) {
            (true, _) => "todo",
            (_, true) => "passed",
            _ if workspace.is_handout => "started",
            _ => "solved",
        };
        say!("{:<28} {:>6}  {state:<8} {}", exercise.id, exercise.points, exercise.title);
    }
    Ok(())
}

/// Checks an exercise, a chapter or the assignment. It succeeds only if all of that passes.
pub fn check(workspace: &Workspace, name: Option<&str>, json: bool) -> Result<ExitCode> {
    let mut exercises: Vec<_> = workspace.assigned.iter().collect();
    if let Some(name) = name {
        let named = workspace.syllabus.select(name)?;
        exercises.retain(|exercise| named.iter().any(|named| named.id == exercise.id));
        if exercises.is_empty() {
            exercises = named;
        }
    }
    let mut checker = Checker::new(workspace)?;
    if exercises.iter().any(|exercise| !checker.is_blank(exercise) && !checker.is_warm(exercise)) {
        eprintln!("Compiling the tests. The first time, that takes up to a minute.");
    }
    let verdicts = checker.check(&exercises)?;
    let passed = verdicts.iter().filter(|verdict| verdict.status == Status::Passed).count();

    if json {
        say!("{}", serde_json::to_string_pretty(&verdicts)?);
    } else {
        for verdict in &verdicts {
            let waits = verdict.blocked_by.as_ref().map(|id| format!(" (waits for {id})"));
            say!("{:<8} {}{}", verdict.status, verdict.id, waits.unwrap_or_default());
        }
        // A fault in something that is written matters more than the next blank.
        let unpassed = verdicts.iter().filter(|verdict| verdict.status != Status::Passed);
        let next =
            unpassed.min_by_key(|verdict| matches!(verdict.status, Status::Todo | Status::Blocked));
        if let Some(verdict) = next {
            say!("\n{}", verdict.message.trim_end());
        }
        if verdicts.len() > 1 {
            say!("\n{passed} of {} exercises pass.", verdicts.len());
            if passed + 1 < verdicts.len() {
                say!("For another one's message, name it: cargo course check ID");
            }
        }
    }
    workspace.outdated()?.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(if passed == verdicts.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints the hints seen so far, and one more.
pub fn hint(workspace: &Workspace, name: Option<&str>) -> Result<()> {
    let exercise = match name {
        Some(name) => workspace.syllabus.find(name)?,
        None => Checker::new(workspace)?
            .first_unfinished()?
            .context("every exercise passes; name the one you mean")?,
    };
    let hints = next_hints(workspace, exercise)?;
    say!("{}: {}\n\n{}", exercise.id, exercise.title, hints.join("\n\n"));
    if hints.len() < exercise.hints.len() {
        say!("\nAsk again for the next hint.");
    }
    Ok(())
}

/// Returns the hints seen so far and one more, and remembers how many that is.
pub fn next_hints(workspace: &Workspace, exercise: &Exercise) -> Result<Vec<String>> {
    let counter = workspace.scratch().join("hints").join(&exercise.id);
    let seen: usize =
        std::fs::read_to_string(&counter).ok().and_then(|n| n.parse().ok()).unwrap_or(0);
    let all = exercise.hints.len();
    let shown = all.min(seen + 1);
    tree::write(&counter, shown.to_string())?;
    Ok((1..=shown)
        .zip(&exercise.hints)
        .map(|(step, hint)| format!("Hint {step} of {all}: {hint}"))
        .collect())
}

/// Puts back an exercise as it was handed out, or takes the update of any other file, after saving
/// what that replaces.
pub fn reset(workspace: &Workspace, name: &str) -> Result<()> {
    workspace.require_handout("reset")?;
    let root = &workspace.root;
    let (file, original) = match workspace.syllabus.find(name) {
        Ok(exercise) => (exercise.file(), stub_path(exercise)),
        Err(error) => {
            let file = name.replace('\\', "/");
            let update = format!("{UPDATES}/{file}");
            ensure!(workspace.waiting_updates()?.contains(&file), error);
            (file, update)
        }
    };
    let fresh = tree::read_if_present(&root.join(&original))?;
    let fresh =
        fresh.with_context(|| format!("{original} is missing; `course update` brings it back"))?;
    if let Some(work) = tree::read_if_present(&root.join(&file))?.filter(|work| *work != fresh) {
        say!("Your file is saved as {}.", workspace.keep_copy(&file, &work)?);
    }
    tree::write(&root.join(&file), &fresh)?;
    if let Some(mut record) = Record::read(root)? {
        record.files.insert(file.clone(), tree::digest(&fresh));
        record.write(root)?;
    }
    tree::remove(root, &format!("{UPDATES}/{file}"))?;
    say!("{file} is as it was handed out.");
    Ok(())
}

/// Prints the reference answer. It changes no file.
pub fn solution(name: &str, from: Option<&Path>) -> Result<()> {
    #[cfg(feature = "instructor")]
    if from.is_none() {
        let course = crate::instructor::Course::locate(None)?;
        say!("{}", course.answer(course.syllabus.find(name)?)?.trim_end());
        return Ok(());
    }
    let Some(from) = from else {
        Workspace::current()?.syllabus.find(name)?;
        bail!(
            "the reference answers are not in this workspace. If you have a copy of the course, \
             name its folder: cargo course solution {name} --from DIR"
        );
    };
    let course = Workspace::open(from.to_owned())?;
    ensure!(
        !course.is_handout,
        "{} is a student's workspace, and holds no answers",
        from.display()
    );
    let file = course.syllabus.find(name)?.file();
    say!("{}", course.read()?.text(&file)?.trim_end());
    Ok(())
}

/// Zips the assigned exercises, and warns of what would cost marks.
pub fn pack(workspace: &Workspace, out: &Path) -> Result<()> {
    workspace.require_handout("pack")?;
    let (tree, checker) = (workspace.read()?, Checker::new(workspace)?);
    let (mut packed, mut warnings) = (Tree::default(), workspace.outdated()?);
    for exercise in &workspace.assigned {
        let (id, file) = (&exercise.id, exercise.file());
        let source = tree.text(&file)?;
        if let Err(refusal) = guard::inspect(&source) {
            warnings.push(format!("the grader will not run {file}: {refusal}"));
        } else if checker.is_blank(exercise) {
            warnings.push(format!("{id} is not written yet"));
        } else if !checker.is_known_to_pass(exercise) {
            warnings.push(format!("{id} has not passed as it now is: cargo course check {id}"));
        }
        packed.insert(file, source);
    }
    packed.insert(PACKED_ASSIGNMENT, toml::to_string(&workspace.assignment)?);
    packed.write_zip(&[], out)?;
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let exercises = counted(workspace.assigned.len(), "exercise");
    say!("Packed {exercises} into {}. Hand in that file.", out.display());
    Ok(())
}
