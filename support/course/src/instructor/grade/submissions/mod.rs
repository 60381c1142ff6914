//! Works out who handed in what.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::archive::{self, Item, Kind};
use crate::assignment::{Assignment, PACKED_ASSIGNMENT};
use crate::syllabus::{Exercise, Syllabus};
use crate::verdict::not_written;
use crate::workspace::Record;

/// One student's work.
#[derive(Default)]
pub struct Submission {
    /// A name that nobody else in the class has.
    pub student: String,
    /// The student's number on Canvas or Moodle.
    pub platform_id: Option<String>,
    /// The exercise files, by id.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What it says that it was written for. A student can change that, so it sets no mark.
    pub assignment: Option<Assignment>,
    /// Whether Canvas calls it late.
    pub is_late: bool,
    /// What was odd about it.
    pub notes: Vec<String>,
}

/// Reads a folder or a zip that holds the submissions of a class.
pub fn read_class(
    root: &Path,
    except: &Path,
    syllabus: &Syllabus,
    exercises: &[Exercise],
) -> Result<Vec<Submission>> {
    let mut wrappers = 0;
    let items = loop {
        // Listed afresh, so that the limits apply to each submission and not to the whole class.
        let is_record = |name: &str| [PACKED_ASSIGNMENT, "workspace.toml"].contains(&name);
        let is_wanted = |name: &str| is_record(name) || could_be_one_of(exercises, name);
        let items = archive::list(root, except, wrappers, &is_wanted)?;
        if !is_wrapped(&items, root) {
            break items;
        }
        wrappers += 1;
    };
    let is_one_submission = items.iter().any(|item| {
        item.path.len() == 4
            && syllabus.exercises().any(|exercise| item.path.join("/") == exercise.file())
    });
    ensure!(
        !is_one_submission,
        "{} is one submission; name a folder that holds it",
        root.display()
    );

    let folder_name =
        root.canonicalize()?.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut by_owner: BTreeMap<_, Vec<Item>> = BTreeMap::new();
    let mut late = Vec::new();
    for mut item in items {
        let is_container =
            item.path.len() > 1 || matches!(item.kind, Kind::Container | Kind::Unreadable(_));
        let top = &item.path[0];
        let owner =
            moodle(top).or_else(|| canvas(top).filter(|_| !is_container || archive::is_zip(top)));
        let Some(Owner { name, id, file }) = owner.or_else(|| plain(top, is_container, exercises))
        else {
            eprintln!("note: {} is not a submission", top.escape_debug());
            continue;
        };
        let name = if name.is_empty() && id.is_none() { folder_name.clone() } else { name };
        late.extend(id.clone().filter(|id| top.contains(&format!("_LATE_{id}_"))));
        item.path[0] = file;
        by_owner.entry((name, id)).or_default().push(item);
    }
    ensure!(!by_owner.is_empty(), "{} holds no submissions", root.display());

    let names: Vec<_> = by_owner.keys().map(|(name, _)| name.clone()).collect();
    let submission = |((name, id), items): ((String, Option<String>), Vec<Item>)| {
        let is_unique =
            !name.is_empty() && names.iter().filter(|other| **other == name).count() == 1;
        let student =
            id.as_ref().filter(|_| !is_unique).map_or(name.clone(), |id| format!("{name} ({id})"));
        Submission {
            student,
            is_late: id.as_ref().is_some_and(|id| late.contains(id)),
            platform_id: id,
            assignment: items.iter().find_map(assignment_in),
            ..gather(&items, syllabus, exercises)
        }
    };
    Ok(by_owner.into_iter().map(submission).collect())
}

/// The assignment that `course pack` wrote down, or that of a whole workspace.
fn assignment_in(item: &Item) -> Option<Assignment> {
    let Kind::Wanted(bytes) = &item.kind else { return None };
    match item.path.last()?.as_str() {
        PACKED_ASSIGNMENT => toml::from_slice(bytes).ok(),
        _ => toml::from_slice(bytes).ok().map(|record: Record| record.assignment),
    }
}

/// Reads a folder that holds one student's work.
pub fn read_one(root: &Path, syllabus: &Syllabus, exercises: &[Exercise]) -> Result<Submission> {
    let items = archive::list(root, root, 0, &|name| could_be_one_of(exercises, name))?;
    Ok(gather(&items, syllabus, exercises))
}

/// A bulk download may lie alone in a folder, and a zipped folder has itself at its top.
fn is_wrapped(items: &[Item], root: &Path) -> bool {
    let Some(top) = items.first().map(|item| &item.path[0]) else { return false };
    let is_zipped_folder = root.is_file() && root.file_stem() == Some(top.as_ref());
    let mut inside = items.iter().filter_map(|item| item.path.get(1));
    items.iter().all(|item| item.path[0] == *top)
        && inside.any(|name| is_zipped_folder || moodle(name).or(canvas(name)).is_some())
}

/// What a top-level name says.
#[derive(Debug, PartialEq)]
struct Owner {
    name: String,
    id: Option<String>,
    /// The name that the student gave the file.
    file: String,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_id_assignsubmission_file`, as a folder or before a file's name.
fn moodle(top: &str) -> Option<Owner> {
    let (owner, rest) = top.split_once("_assignsubmission_")?;
    let (name, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    Some(Owner { name: name.into(), id: Some(id.into()), file: file.into() })
}

/// `lastfirst[_LATE]_user_attachment_file`, where an anonymous user is not a number.
fn canvas(top: &str) -> Option<Owner> {
    let words: Vec<_> = top.split('_').collect();
    let is_id = |at: usize| is_number(words[at]) || words[0] == "anon" && words[at] != "LATE";
    let at =
        (1..words.len().saturating_sub(2)).find(|&at| is_id(at) && is_number(words[at + 1]))?;
    let name = words[..at].strip_suffix(&["LATE"]).unwrap_or(&words[..at]).join("_");
    Some(Owner { name, id: Some(words[at].into()), file: words[at + 2..].join("_") })
}

/// `name/`, `name.zip`, or a loose `name_exercise.rs`.
fn plain(top: &str, is_container: bool, exercises: &[Exercise]) -> Option<Owner> {
    if is_container {
        let name = if archive::is_zip(top) { &top[..top.len() - ".zip".len()] } else { top };
        return Some(Owner { name: name.into(), id: None, file: String::new() });
    }
    let split = |exercise: &Exercise| {
        let file = format!("{}.rs", exercise.name);
        let name = top
            .strip_suffix(&file)
            .filter(|name| name.is_empty() || name.ends_with(['_', '-', '.', ' ']))?;
        Some(Owner { name: name.trim_end_matches(['_', '-', '.', ' ']).into(), id: None, file })
    };
    exercises.iter().filter_map(split).max_by_key(|owner| owner.file.len())
}

/// Splits `Hinge-2.rs` or `hinge (2).rs`, as uploads and downloads rename files, into `hinge` and 2.
fn stem_and_version(file: &str) -> Option<(String, u64)> {
    let file = file.to_lowercase();
    let stem = file.strip_suffix(".rs")?;
    let numbered = stem.trim_end_matches(')').rsplit_once(['-', '(']);
    let numbered = numbered
        .and_then(|(stem, number)| Some((stem.trim_end().to_owned(), number.parse().ok()?)));
    Some(numbered.unwrap_or((stem.to_owned(), 0)))
}

fn could_be_one_of(exercises: &[Exercise], file: &str) -> bool {
    stem_and_version(file)
        .is_some_and(|(stem, _)| exercises.iter().any(|exercise| stem.ends_with(&exercise.name)))
}

/// Picks each exercise's file from all that one student handed in.
fn gather(items: &[Item], syllabus: &Syllabus, exercises: &[Exercise]) -> Submission {
    let mut submission = Submission::default();
    let shown = |item: &Item| item.path.join("/").trim_start_matches('/').to_owned();
    for item in items {
        if let Kind::Unreadable(why) = &item.kind {
            let name = Some(shown(item))
                .filter(|name| !name.is_empty())
                .unwrap_or("The submission".into());
            submission.notes.push(format!("{name} cannot be read: {why}."));
        }
    }
    submission.notes.truncate(10);
    for exercise in exercises {
        let candidates = items.iter().filter_map(|item| {
            let Kind::Wanted(bytes) = &item.kind else { return None };
            let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
            Some((fitness(&item.path, &text, exercise, syllabus)?, text, item, bytes))
        });
        let candidates: Vec<_> = candidates.collect();
        let Some((_, text, item, bytes)) = candidates.iter().max_by_key(|(fitness, ..)| fitness)
        else {
            continue;
        };
        if candidates.iter().any(|(fitness, other, ..)| fitness.is_written && other != text) {
            submission.notes.push(format!(
                "There are several versions of {}; {} was graded.",
                exercise.id,
                shown(item)
            ));
        }
        submission.files.insert(exercise.id.clone(), bytes.to_vec());
    }
    if submission.files.is_empty() && submission.notes.is_empty() {
        submission.notes.push("It holds none of the assigned files.".into());
    }
    submission
}

/// Orders the files that could be an exercise. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fitness {
    is_written: bool,
    is_in_place: bool,
    depth: std::cmp::Reverse<usize>,
    /// The numbers that uploading added to the file's name, or to its zip's.
    versions: Vec<u64>,
}

/// Returns `None` if the file at `path` is not `exercise`.
fn fitness(
    path: &[String],
    text: &str,
    exercise: &Exercise,
    syllabus: &Syllabus,
) -> Option<Fitness> {
    let (file, folders) = path.split_last()?;
    let (stem, _) = stem_and_version(file)?;
    let header =
        |other: &Exercise| text.contains(&format!("-p {} {}::", other.chapter, other.name));
    if stem != exercise.name && !(stem.ends_with(&exercise.name) && header(exercise)) {
        return None;
    }
    let is_chapter = |name: &String| syllabus.chapters.iter().any(|chapter| chapter.name == *name);
    let is_in_a_crate = folders.windows(2).any(|pair| is_chapter(&pair[0]) && pair[1] == "src")
        || folders.windows(3).any(|three| three[0] == "support" && three[2] == "src");
    let is_in_place = match folders {
        [.., chapter, src, own] if is_chapter(chapter) && src == "src" && own == "exercises" => {
            (*chapter == exercise.chapter).then_some(true)?
        }
        // Tests, and some given code, have the names of exercises too.
        [.., last] if ["theorems", "hidden", "tests"].contains(&last.as_str()) => return None,
        _ if is_in_a_crate && !header(exercise) => return None,
        _ => false,
    };
    // Two chapters have a `margin`, and two a `loss`.
    let mut namesakes =
        syllabus.exercises().filter(|other| other.name == exercise.name && other.id != exercise.id);
    let nearest_chapter = folders.iter().rev().find(|name| is_chapter(name));
    if !is_in_place
        && !header(exercise)
        && namesakes.any(|other| header(other) || nearest_chapter == Some(&other.chapter))
    {
        return None;
    }
    let version = |name: &String| {
        stem_and_version(&name.replace(".zip", ".rs")).map_or(0, |(_, version)| version)
    };
    Some(Fitness {
        is_written: !text.contains(&not_written(exercise)),
        is_in_place,
        depth: std::cmp::Reverse(path.len()),
        versions: path.iter().map(version).collect(),
    })
}

#[cfg(test)]
mod tests;
