//! The chapters and exercises, as each chapter's `exercises.toml` lists them.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::tree::Tree;
use crate::walk::EXERCISES;

/// A crate of exercises.
#[derive(Clone, Deserialize)]
pub struct Chapter {
    /// The name of its folder and crate.
    #[serde(skip)]
    pub name: String,
    /// Its heading in the book.
    pub title: String,
    /// Its place in the course.
    pub order: u32,
    /// The example that runs the finished model on real data.
    pub showcase: String,
    /// Its exercises, in order.
    #[serde(rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

/// One file for the student to write.
#[derive(Clone, Deserialize)]
pub struct Exercise {
    /// `CHAPTER/NAME`.
    #[serde(skip)]
    pub id: String,
    /// The name of its chapter.
    #[serde(skip)]
    pub chapter: String,
    /// The name of its file, its page and its module of tests.
    pub name: String,
    /// The heading of its page.
    pub title: String,
    /// What it is worth, unless an assignment says otherwise.
    pub points: f64,
    /// The exercises that its answer or its tests call.
    #[serde(default)]
    pub needs: Vec<String>,
    /// A nudge, the idea and the formula.
    #[serde(default)]
    pub hints: Vec<String>,
}

impl Exercise {
    /// The file that the student edits.
    pub fn file(&self) -> String {
        format!("{}/src/exercises/{}.rs", self.chapter, self.name)
    }

    /// The page to read.
    pub fn page(&self) -> String {
        format!("book/src/{}.md", self.id)
    }

    /// The instructor's tests that students never see. The file need not exist.
    pub fn hidden_tests(&self) -> String {
        format!("{}/tests/hidden/{}.rs", self.chapter, self.name)
    }

    /// Whether `name` is this exercise's id or chapter, or a path to its file.
    fn answers_to(&self, name: &str) -> bool {
        let path = std::fs::canonicalize(name).unwrap_or(name.replace('\\', "/").into());
        let name = name.replace('\\', "/");
        [&self.id, &self.chapter].iter().any(|own| *own == name.trim_end_matches('/'))
            || path.ends_with(self.file())
    }
}

/// Every chapter, in order.
#[derive(Clone)]
pub struct Syllabus {
    /// The chapters.
    pub chapters: Vec<Chapter>,
}

impl Syllabus {
    /// Reads the chapters of `tree`.
    pub fn read(tree: &Tree) -> Result<Self> {
        let mut chapters = Vec::new();
        for path in tree.0.keys() {
            let Some((name, EXERCISES)) = path.split_once('/') else { continue };
            let mut chapter: Chapter = tree.toml(path)?;
            chapter.name = name.to_owned();
            for exercise in &mut chapter.exercises {
                let own = &exercise.name;
                let is_module = own.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                ensure!(is_module, "{path}: `{own}` cannot be the name of a Rust module");
                exercise.chapter = name.to_owned();
                exercise.id = format!("{name}/{own}");
            }
            chapters.push(chapter);
        }
        chapters.sort_by_key(|chapter| chapter.order);
        Ok(Self { chapters })
    }

    /// Returns every exercise, in order.
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.chapters.iter().flat_map(|chapter| &chapter.exercises)
    }

    /// Returns the exercises that `name` stands for: a chapter, an id, or a name that only one has.
    pub fn select(&self, name: &str) -> Result<Vec<&Exercise>> {
        let exact: Vec<_> = self.exercises().filter(|exercise| exercise.answers_to(name)).collect();
        if !exact.is_empty() {
            return Ok(exact);
        }
        let named: Vec<_> = self.exercises().filter(|exercise| exercise.name == name).collect();
        match named.len() {
            1 => Ok(named),
            0 => {
                let names = self.exercises().flat_map(|it| [&it.chapter, &it.id, &it.name]);
                let nearest = names.min_by_key(|own| strsim::osa_distance(own, name));
                bail!(
                    "there is no chapter or exercise `{name}`. Did you mean `{}`? \
                     `cargo course list` has them all",
                    nearest.context("there are no exercises")?
                )
            }
            _ => bail!("`{name}` could be any of {}", ids(&named)),
        }
    }

    /// Returns the one exercise that `name` stands for.
    pub fn find(&self, name: &str) -> Result<&Exercise> {
        match self.select(name)?[..] {
            [exercise] => Ok(exercise),
            ref several => bail!("`{name}` is a chapter; name one of {}", ids(several)),
        }
    }

    /// Returns all that `exercise` needs, directly or not, in the course's order.
    pub fn prerequisites(&self, exercise: &Exercise) -> Vec<&Exercise> {
        let mut needed: Vec<&String> = exercise.needs.iter().collect();
        while let Some(more) = self
            .exercises()
            .filter(|other| needed.contains(&&other.id))
            .flat_map(|other| &other.needs)
            .find(|id| !needed.contains(id))
        {
            needed.push(more);
        }
        self.exercises().filter(|e| needed.contains(&&e.id) && e.id != exercise.id).collect()
    }
}

/// Lists ids for a message.
pub fn ids(exercises: &[&Exercise]) -> String {
    exercises.iter().map(|exercise| exercise.id.as_str()).collect::<Vec<_>>().join(", ")
}
