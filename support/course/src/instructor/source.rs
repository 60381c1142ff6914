//! The whole course, answers included.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::stub;
use crate::syllabus::{Exercise, Syllabus};
use crate::tree::{self, Tree};
use crate::walk;
use crate::workspace::{RECORD, enclosing_root, is_root};

/// Every file of the course in a release build, and none in a debug build.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The course, from a checkout or from inside this program.
pub struct Course {
    /// Its files.
    pub tree: Tree,
    /// Its exercises.
    pub syllabus: Syllabus,
    checkout: Option<PathBuf>,
}

impl Course {
    /// Takes `from`, else the checkout around the current folder, else the course that this
    /// program was built from.
    pub fn locate(from: Option<&Path>) -> Result<Self> {
        let around = enclosing_root()?.filter(|root| !root.join(RECORD).exists());
        let built_from =
            EMBEDDED.is_empty().then(|| Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2));
        let checkout = from
            .or(around.as_deref())
            .or(built_from.flatten())
            .map(std::path::absolute)
            .transpose()?;
        let tree = match &checkout {
            None => {
                Tree(EMBEDDED.iter().map(|&(path, bytes)| (path.into(), bytes.into())).collect())
            }
            Some(root) => {
                let is_course = is_root(root) && !root.join(RECORD).exists();
                ensure!(
                    is_course,
                    "{} is not a copy of the course; name one with --from",
                    root.display()
                );
                Tree::read(root, &walk::course_parts(root)?)?
            }
        };
        let course = Self { syllabus: Syllabus::read(&tree)?, tree, checkout };
        course.check_hidden_tests()?;
        Ok(course)
    }

    /// Refuses hidden tests in a file that would never be run.
    fn check_hidden_tests(&self) -> Result<()> {
        for path in self.tree.0.keys().filter(|path| path.ends_with(".rs")) {
            let in_tests = path.split_once("/tests/").map_or("", |(_, rest)| rest);
            ensure!(
                !in_tests.to_lowercase().contains("hidden")
                    || self.syllabus.exercises().any(|it| it.hidden_tests() == *path),
                "{path} would not be run as hidden tests. Those of an exercise such as svm/hinge \
                 go in svm/tests/hidden/hinge.rs"
            );
        }
        Ok(())
    }

    /// Returns a folder that holds the course, for cargo to build in. An embedded course is
    /// unpacked in the user's cache.
    pub fn on_disk(&self) -> Result<PathBuf> {
        if let Some(checkout) = &self.checkout {
            return Ok(checkout.clone());
        }
        let cache = std::env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .filter(|cache| cache.is_absolute());
        let cache = cache
            .or_else(|| Some(std::env::home_dir()?.join(".cache")))
            .context("there is no home folder")?;
        let root = cache.join("hyperplane").join(self.tree.fingerprint());
        let _lock = tree::lock(&root)?;
        self.tree.write(&root)?;
        Ok(root)
    }

    /// Returns the reference answer, without its markers.
    pub fn answer(&self, exercise: &Exercise) -> Result<String> {
        Ok(stub::without_markers(&self.tree.text(&exercise.file())?))
    }

    /// Returns the file that a student starts from.
    pub fn stub(&self, exercise: &Exercise) -> Result<String> {
        let file = exercise.file();
        stub::blank(&self.tree.text(&file)?, exercise)
            .with_context(|| format!("cannot take the answers out of {file}"))
    }
}
