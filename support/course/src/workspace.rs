//! A folder of exercises: a student's workspace, or the course's own checkout.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::assignment::Assignment;
use crate::syllabus::{Exercise, Syllabus};
use crate::tree::{self, Tree};
use crate::walk;

/// Where a student's workspace keeps its [`Record`].
pub const RECORD: &str = ".course/workspace.toml";

/// Where an update leaves the new version of a file that the student has edited.
pub const UPDATES: &str = ".course/updates";

/// The version of the [`Record`] and of the folder around it.
pub const FORMAT: u32 = 1;

/// What was handed out. Progress is not recorded: it follows from the files.
#[derive(Deserialize, Serialize)]
pub struct Record {
    /// See [`FORMAT`].
    pub format: u32,
    /// What the student has to do.
    pub assignment: Assignment,
    /// The digest of each file as it was handed out, to tell which the student has edited.
    pub files: BTreeMap<String, String>,
}

impl Record {
    /// Reads the record of the workspace at `root`. The course's own checkout has none.
    pub fn read(root: &Path) -> Result<Option<Self>> {
        let path = root.join(RECORD);
        let parse = |bytes: Vec<u8>| -> Result<Self> {
            let table: toml::Table = toml::from_slice(&bytes)?;
            let format = table.get("format").and_then(toml::Value::as_integer).unwrap_or(0);
            ensure!(
                format == i64::from(FORMAT),
                "it has format {format}; this `course` reads {FORMAT}"
            );
            let record: Self = table.try_into()?;
            for file in record.files.keys() {
                let inside =
                    Path::new(file).components().all(|c| matches!(c, Component::Normal(_)));
                ensure!(inside, "it lists {file}, which is outside the workspace");
            }
            Ok(record)
        };
        let record = tree::read_if_present(&path)?.map(parse).transpose();
        record.with_context(|| format!("cannot use {}", path.display()))
    }

    /// Writes the record of the workspace at `root`.
    pub fn write(&self, root: &Path) -> Result<()> {
        let header = "# Kept by `course`. Commit it with your work, and do not edit it.\n";
        tree::write(&root.join(RECORD), format!("{header}{}", toml::to_string(self)?))
    }
}

/// Where a workspace keeps the untouched copy of an exercise.
pub fn stub_path(exercise: &Exercise) -> String {
    format!(".course/stubs/{}.stub", exercise.id)
}

/// Whether `file` is a test or given code, of which the grader uses its own.
pub fn is_graders(file: &str) -> bool {
    file.ends_with(".snap") || file.ends_with(".rs") && !file.contains("/exercises/")
}

/// Returns the nearest folder at or above the current one that holds the course.
pub fn enclosing_root() -> Result<Option<PathBuf>> {
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    Ok(here.ancestors().find(|folder| is_root(folder)).map(Path::to_owned))
}

/// Whether `folder` is a student's workspace or a checkout of the course.
pub fn is_root(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file() && walk::chapters(folder).is_ok_and(|all| !all.is_empty())
}

/// The exercises in a folder.
pub struct Workspace {
    /// The folder.
    pub root: PathBuf,
    /// Every exercise there is.
    pub syllabus: Syllabus,
    /// What was set.
    pub assignment: Assignment,
    /// The exercises to do.
    pub assigned: Vec<Exercise>,
    /// False in the course's own checkout, where the exercises hold their answers.
    pub is_handout: bool,
}

impl Workspace {
    /// Opens the workspace around the current folder.
    pub fn current() -> Result<Self> {
        let advice =
            "this folder is not in a workspace; go into one, or make one with `course new DIR`";
        Self::open(enclosing_root()?.context(advice)?)
    }

    /// Opens the workspace at `root`.
    pub fn open(root: PathBuf) -> Result<Self> {
        let record = Record::read(&root)?;
        let is_handout = record.is_some();
        let assignment = record.map(|record| record.assignment).unwrap_or_default();
        let lists: Vec<_> = walk::chapters(&root)?
            .iter()
            .map(|name| format!("{name}/{}", walk::EXERCISES))
            .collect();
        let syllabus = Syllabus::read(&Tree::read(&root, &lists)?)?;
        let assigned = assignment.assigned(&syllabus)?;
        Ok(Self { root, syllabus, assignment, assigned, is_handout })
    }

    /// Reads the chapters as they are now, and the stubs.
    pub fn read(&self) -> Result<Tree> {
        let mut parts = walk::chapters(&self.root)?;
        parts.push(".course/stubs".to_owned());
        Tree::read(&self.root, &parts)
    }

    /// Refuses a `command` that would change or hand in the course's own answers.
    pub fn require_handout(&self, command: &str) -> Result<()> {
        ensure!(
            self.is_handout,
            "this is the course itself; `{command}` is for a workspace made by `course new`"
        );
        Ok(())
    }

    /// Saves `work`, which `file` holds, under a name that is not taken, and returns that name.
    pub fn keep_copy(&self, file: &str, work: &[u8]) -> Result<String> {
        let short = file.replace("/src/exercises/", "/");
        let (stem, extension) = short.rsplit_once('.').unwrap_or((&short, "txt"));
        let mut names = (1..).map(|number| format!(".course/saved/{stem}.{number}.{extension}"));
        let copy =
            names.find(|copy| !self.root.join(copy).exists()).expect("numbers do not run out");
        tree::write(&self.root.join(&copy), work)?;
        Ok(copy)
    }

    /// Returns the files that an update has a new version of, but kept because they were edited.
    pub fn waiting_updates(&self) -> Result<Vec<String>> {
        let mut waiting = Vec::new();
        for (path, new) in Tree::read(&self.root, &[UPDATES.into()])?.0 {
            let file = &path[UPDATES.len() + 1..];
            let now = tree::read_if_present(&self.root.join(file))?;
            if now.map(|now| tree::digest(&now)) != Some(tree::digest(&new)) {
                waiting.push(file.to_owned());
            }
        }
        Ok(waiting)
    }

    /// Returns a warning for each test or piece of given code that is not the grader's.
    pub fn outdated(&self) -> Result<Vec<String>> {
        let mut files = self.waiting_updates()?;
        files.retain(|file| is_graders(file));
        let warning = |file| {
            format!(
                "you edited {file}, and the grader has a newer one. To take that, and save yours: \
                 cargo course reset {file}"
            )
        };
        Ok(files.into_iter().map(warning).collect())
    }

    /// The folder for all that can be made again.
    pub fn scratch(&self) -> PathBuf {
        self.root.join("target/course")
    }
}
