//! Brings a newer handout into a workspace, around the student's own work.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::assignment::{Assignment, AssignmentOptions};
use crate::syllabus::{Exercise, Syllabus, ids};
use crate::tree::{self, Tree};
use crate::verdict::not_written;
use crate::words::say;
use crate::workspace::{
    FORMAT, RECORD, Record, UPDATES, Workspace, is_graders, is_root, stub_path,
};

/// Cargo rewrites this file itself, so a change in it is not the student's.
const LOCK: &str = "Cargo.lock";

/// Updates the workspace `dir` from the course, or from the newer handout `from`.
pub fn run(dir: &Path, options: &AssignmentOptions, from: Option<&Path>) -> Result<()> {
    let not_ours = || format!("{} is not a workspace made by `course new`", dir.display());
    let old = Record::read(dir)?.with_context(not_ours)?;
    let from = from.map(find_root).transpose()?;
    let handed = from.as_deref().map(Record::read).transpose()?.flatten();
    let is_from_handout = handed.is_some();
    let (handout, assignment) = match handed.zip(from.as_deref()) {
        Some((record, from)) => {
            ensure!(options.is_empty(), "a handout brings its own assignment");
            ensure!(
                from.canonicalize()? != dir.canonicalize()?,
                "--from names the workspace itself. Name the folder of the newer handout"
            );
            (read_handout(from, &record)?, record.assignment)
        }
        None => {
            let assignment = options.over(old.assignment.clone())?;
            (generate(&assignment, from.as_deref())?, assignment)
        }
    };
    let syllabus = Syllabus::read(&handout)?;
    let news = news(&syllabus, &old.assignment, &assignment)?;
    if is_from_handout {
        keep_answers(dir, &old, &handout, &syllabus)?;
    }

    let mut record = record_of(&handout, assignment);
    let mut changes = replace_files(dir, &old, &handout, &mut record, &syllabus)?;
    changes.extend(remove_files(dir, &old, &handout)?);
    record.write(dir)?;

    changes.retain(|(_, path)| !path.starts_with(".course/"));
    changes.iter().for_each(|(verb, path)| say!("{verb:<8} {path}"));
    news.iter().for_each(|line| say!("{line}"));
    if changes.is_empty() && news.is_empty() {
        say!("{} is up to date.", dir.display());
    }
    let mut worked_on = Vec::new();
    for exercise in syllabus.exercises().filter(|_| !is_from_handout) {
        if digest_on_disk(dir, &exercise.file())? != digest_on_disk(dir, &stub_path(exercise))? {
            worked_on.push(exercise);
        }
    }
    if !worked_on.is_empty() {
        say!("It holds work on {}. If it is to be handed out, reset that first.", ids(&worked_on));
    }
    Ok(())
}

/// What was done to a file, and the file with any advice.
type Change = (&'static str, String);

/// Writes the files of `handout` that are new, or that the student has not edited.
fn replace_files(
    dir: &Path,
    old: &Record,
    handout: &Tree,
    record: &mut Record,
    syllabus: &Syllabus,
) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for (path, bytes) in &handout.0 {
        let (given, new) = (old.files.get(path), &record.files[path]);
        let beside = format!("{UPDATES}/{path}");
        let verb = match digest_on_disk(dir, path)? {
            Some(now) if now == *new || given == Some(new) => None,
            None => Some("added"),
            Some(now) if given == Some(&now) || path == LOCK => Some("updated"),
            Some(_) => {
                tree::write(&dir.join(&beside), bytes)?;
                let advice = match syllabus.find(path) {
                    Ok(exercise) if record.assignment.gives(syllabus, exercise)? => {
                        "It now comes solved. To take that answer"
                    }
                    _ => &format!("The new version is {beside}.\n         To take it"),
                };
                let reset =
                    format!("and save yours, run in the workspace: cargo course reset {path}");
                changes.push(("kept", format!("{path}, which you edited. {advice}, {reset}")));
                // Should the student undo the edit, the next update can replace the file.
                record.files.extend(given.map(|given| (path.clone(), given.clone())));
                continue;
            }
        };
        if let Some(verb) = verb {
            tree::write(&dir.join(path), bytes)?;
            changes.push((verb, path.clone()));
        }
        if dir.join(&beside).exists() {
            tree::remove(dir, &beside)?;
        }
    }
    Ok(changes)
}

/// Removes the files that `handout` no longer has, unless the student has edited them.
fn remove_files(dir: &Path, old: &Record, handout: &Tree) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for (path, given) in old.files.iter().filter(|(path, _)| handout.get(path).is_none()) {
        match digest_on_disk(dir, path)? {
            Some(now) if now == *given => {
                tree::remove(dir, path)?;
                changes.push(("removed", path.clone()));
            }
            Some(_) => changes
                .push(("kept", format!("{path}, which you edited; the course no longer has it"))),
            None => {}
        }
    }
    Ok(changes)
}

/// Saves each answer that an older handout would blank. It may be the student's own, if that was
/// the same as the given one.
fn keep_answers(dir: &Path, old: &Record, handout: &Tree, syllabus: &Syllabus) -> Result<()> {
    for exercise in syllabus.exercises() {
        let (file, blank) = (exercise.file(), not_written(exercise));
        if let Some(now) = tree::read_if_present(&dir.join(&file))?
            && old.files.get(&file) == Some(&tree::digest(&now))
            && !String::from_utf8_lossy(&now).contains(&blank)
            && handout.text(&file)?.contains(&blank)
        {
            let copy = Workspace::open(dir.to_owned())?.keep_copy(&file, &now)?;
            say!("{:<8} {file} as {copy}", "saved");
        }
    }
    Ok(())
}

/// Says how the assignment changes, so that no answer is given out unnoticed.
fn news(syllabus: &Syllabus, old: &Assignment, new: &Assignment) -> Result<Vec<String>> {
    // The old assignment may name an exercise that the course no longer has.
    let was_given = |exercise| old.gives(syllabus, exercise).unwrap_or(false);
    let (mut solved, mut unsolved) = (Vec::new(), Vec::new());
    for exercise in syllabus.exercises() {
        match (was_given(exercise), new.gives(syllabus, exercise)?) {
            (false, true) => solved.push(exercise),
            (true, false) => unsolved.push(exercise),
            _ => {}
        }
    }
    let assigned = new.assigned(syllabus)?;
    let assigned: Vec<&Exercise> = assigned.iter().filter(|_| old.only != new.only).collect();
    let lines = [
        ("Now assigned", assigned),
        ("Now given, with the answers", solved),
        ("No longer given", unsolved),
    ];
    let lines = lines.iter().filter(|(_, exercises)| !exercises.is_empty());
    Ok(lines.map(|(what, exercises)| format!("{what}: {}", ids(exercises))).collect())
}

/// Returns `from`, or the one folder in it that holds the course, as unzipping often adds a level.
fn find_root(from: &Path) -> Result<PathBuf> {
    let inside = from.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    match &inside.filter(|folder| is_root(folder)).collect::<Vec<_>>()[..] {
        _ if is_root(from) => Ok(from.to_owned()),
        [only] => Ok(only.clone()),
        _ => bail!(
            "{} is not the folder of a handout. Unzip or clone the handout into a new folder, \
             never over your workspace, and name that folder",
            from.display()
        ),
    }
}

/// Returns the record of a workspace that holds exactly `handout`.
pub fn record_of(handout: &Tree, assignment: Assignment) -> Record {
    let files = handout.0.iter().map(|(path, bytes)| (path.clone(), tree::digest(bytes)));
    Record { format: FORMAT, assignment, files: files.collect() }
}

fn digest_on_disk(root: &Path, path: &str) -> Result<Option<String>> {
    Ok(tree::read_if_present(&root.join(path))?.map(|bytes| tree::digest(&bytes)))
}

/// An instructor may have added to a page, but no work on an exercise is taken.
fn read_handout(root: &Path, record: &Record) -> Result<Tree> {
    let mut handout = Tree::read(root, &record.files.keys().cloned().collect::<Vec<_>>())?;
    if let Some(path) = record.files.keys().find(|path| handout.get(path).is_none()) {
        bail!("{} is not a whole handout: {RECORD} lists {path}, which is missing", root.display());
    }
    let is_edited = |(path, bytes): &(&String, &Vec<u8>)| {
        is_graders(path) && record.files.get(*path) != Some(&tree::digest(bytes))
    };
    if let Some((path, _)) = handout.0.iter().find(is_edited) {
        bail!(
            "{} is not a fresh handout: its {path} has been edited. Run this in your workspace, \
             with --from naming the handout",
            root.display()
        );
    }
    for exercise in Syllabus::read(&handout)?.exercises() {
        handout.insert(exercise.file(), handout.text(&stub_path(exercise))?);
    }
    Ok(handout)
}

#[cfg(feature = "instructor")]
fn generate(assignment: &Assignment, from: Option<&Path>) -> Result<Tree> {
    crate::instructor::Course::locate(from)?.handout(assignment)
}

#[cfg(not(feature = "instructor"))]
fn generate(_: &Assignment, _: Option<&Path>) -> Result<Tree> {
    bail!(
        "this workspace has nothing newer in it. Either name a newer handout \
         (cargo course update . --from HANDOUT), or go to your copy of the course \
         and run `cargo course update WORKSPACE` there"
    )
}
