//! Makes a student's workspace from the course.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Course, leaks, stub};
use crate::assignment::Assignment;
use crate::syllabus::{Exercise, ids};
use crate::tree::Tree;
use crate::update::record_of;
use crate::words::{counted, say};
use crate::workspace::{RECORD, stub_path};

/// The parts of `support` that students do not get.
const FOR_MAINTAINERS: [&str; 4] = ["bench", "catalogue", "conformance", "figures"];

/// Writes a new workspace in `dir`.
pub fn new(course: &Course, dir: &Path, assignment: Assignment) -> Result<()> {
    ensure!(
        !dir.join(RECORD).exists(),
        "{} is not empty: it is a workspace. To refresh it, use `course update`",
        dir.display()
    );
    require_empty(dir)?;
    let is_set_work = !assignment.only.is_empty() || !assignment.given.is_empty();
    let handout = course.handout(&assignment)?;
    let assigned = assignment.assigned(&course.syllabus)?;
    handout.write(dir)?;
    record_of(&handout, assignment).write(dir)?;
    let quote = if dir.to_string_lossy().contains(' ') { "\"" } else { "" };
    let dir = format!("{quote}{}{quote}", dir.display());
    say!("Made a workspace with {} to do. Start with:\n", counted(assigned.len(), "exercise"));
    say!("    cd {dir}\n    cargo book      (serves the book; leave it running)");
    say!("    cargo course    (checks each save; run it in a second terminal)");
    if is_set_work {
        say!("\nIf it is for a class, hand it out untouched, and grade from here:\n");
        say!("    cargo course grade SUBMISSIONS --assignment {dir} --out MARKS");
    }
    Ok(())
}

/// Fails if `dir` holds anything.
pub fn require_empty(dir: &Path) -> Result<()> {
    if dir.exists() {
        let mut entries =
            dir.read_dir().with_context(|| format!("cannot use {}", dir.display()))?;
        ensure!(entries.next().is_none(), "{} is not empty, so nothing was written", dir.display());
    }
    Ok(())
}

impl Course {
    /// Returns the files of a student's workspace, and says which prerequisites it lacks.
    pub fn handout(&self, assignment: &Assignment) -> Result<Tree> {
        let assigned = assignment.assigned(&self.syllabus)?;
        let (handout, withheld) = self.without_answers(assignment)?;
        if let Some(leak) = leaks::find(self, &withheld, &handout, leaks::CERTAIN)?.first() {
            bail!("nothing was handed out, because {leak}");
        }
        let mut lacking = withheld;
        lacking.retain(|other| !assigned.iter().any(|exercise| exercise.id == other.id));
        let mut all_needed: Vec<&Exercise> = Vec::new();
        for exercise in &assigned {
            let mut needed = self.syllabus.prerequisites(exercise);
            needed.retain(|needed| lacking.iter().any(|other| other.id == needed.id));
            if !needed.is_empty() {
                eprintln!(
                    "warning: {} needs {}, neither assigned nor given",
                    exercise.id,
                    ids(&needed)
                );
            }
            all_needed.extend(needed);
        }
        lacking.retain(|other| all_needed.iter().any(|needed| needed.id == other.id));
        if !lacking.is_empty() {
            let list = ids(&lacking).replace(' ', "");
            eprintln!(
                "Students must write those too, for no points, unless you pass --given {list}"
            );
        }
        Ok(handout)
    }

    /// Returns the files of a student's workspace, and the exercises whose answers were taken out.
    pub fn without_answers(&self, assignment: &Assignment) -> Result<(Tree, Vec<&Exercise>)> {
        let mut handout = self.tree.filter(is_for_students);
        let mut withheld = Vec::new();
        for exercise in self.syllabus.exercises() {
            let file = if assignment.gives(&self.syllabus, exercise)? {
                self.answer(exercise)?
            } else {
                withheld.push(exercise);
                self.stub(exercise)?
            };
            handout.insert(stub_path(exercise), file.clone());
            handout.insert(exercise.file(), file);
        }
        for chapter in &self.syllabus.chapters {
            for path in
                handout.0.keys().filter(|path| path.starts_with(&format!("{}/", chapter.name)))
            {
                let is_marked =
                    handout.text(path).is_ok_and(|text| text.lines().any(stub::is_marker));
                ensure!(!is_marked, "{path} holds an answer, but exercises.toml does not list it");
            }
        }

        let manifest = "support/course/Cargo.toml";
        handout.insert(
            manifest,
            handout.text(manifest)?.replace(r#"default = ["instructor"]"#, "default = []"),
        );
        // rustfmt looks for this module even though it is not compiled.
        handout
            .insert("support/course/src/instructor.rs", "//! Left out of a student's workspace.\n");
        handout
            .insert(".gitignore", handout.text(".gitignore")? + "/submission.zip\n/model.json\n");
        handout.insert(
            ".github/workflows/check.yml",
            with_toolchain(include_str!("../../templates/check.yml")),
        );
        handout.insert("README.md", self.readme(assignment)?);
        Ok((handout, withheld))
    }

    fn readme(&self, assignment: &Assignment) -> Result<String> {
        let mut rows = String::new();
        for exercise in assignment.assigned(&self.syllabus)? {
            let (id, file, title, page) =
                (&exercise.id, exercise.file(), plain(&exercise.title), exercise.page());
            rows += &format!("| [{id}]({file}) | [{title}]({page}) | {} |\n", exercise.points);
        }
        let note = assignment.note.as_deref().map(|note| format!("**{}**\n\n", plain(note.trim())));
        Ok(format!(
            "# {}\n\n{}{}{rows}",
            plain(assignment.title()),
            note.unwrap_or_default(),
            include_str!("../../templates/README.md")
        ))
    }
}

/// Fills in the Rust release that the course is written for.
pub fn with_toolchain(template: &str) -> String {
    template.replace("@RUST@", env!("CARGO_PKG_RUST_VERSION"))
}

/// Escapes `text` for one line of Markdown.
fn plain(text: &str) -> String {
    let escape =
        |c: char| if r"\`*_[]<>&|#~$".contains(c) { format!("\\{c}") } else { c.to_string() };
    text.replace(['\r', '\n'], " ").chars().map(escape).collect()
}

fn is_for_students(path: &str) -> bool {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["support", _, "tests", ..] | ["book", "tests", ..] | [_, "tests", "hidden", ..] => false,
        ["support", "course", "Cargo.toml"] => true,
        ["support", "course", "src", part, ..] => part != "instructor",
        ["support", "course", ..] => false,
        ["support", part, ..] => !FOR_MAINTAINERS.contains(&part),
        _ => true,
    }
}
