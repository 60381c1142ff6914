//! `course`: checks a student's exercises, and hands out and grades assignments.
//!
//! It depends on no chapter, so it works while an exercise does not compile.

#[cfg_attr(not(feature = "instructor"), allow(dead_code, reason = "handouts use the rest"))]
mod assignment;
mod check;
mod commands;
mod guard;
#[cfg(feature = "instructor")]
mod instructor;
mod process;
mod rig;
mod syllabus;
mod tree;
mod update;
mod verdict;
#[cfg_attr(not(feature = "instructor"), allow(dead_code, reason = "handouts use the rest"))]
mod walk;
mod watch;
mod words;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use assignment::AssignmentOptions;
use workspace::Workspace;

/// The exercises of Hyperplane. With no command, checks the current one on every save.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The copy of the course to take files from [default: the one at hand]
    #[arg(long, global = true, value_name = "DIR")]
    from: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// List the exercises to do, and which have passed
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Run the tests of an exercise, a chapter, or all that is assigned
    Check {
        /// Such as `svm/hinge` or `svm`
        id: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show one more hint: a nudge, then the idea, then the formula
    Hint {
        /// The exercise [default: the first that does not pass]
        id: Option<String>,
    },
    /// Start an exercise again, keeping a copy of your file
    Reset {
        /// The exercise, or another file whose update is waiting
        id: String,
    },
    /// Print the reference answer, if it is at hand
    Solution {
        /// The exercise
        id: String,
    },
    /// Bring new tests, pages and chapters into a workspace; edited files are never changed
    Update {
        /// The workspace
        dir: PathBuf,
        #[command(flatten)]
        assignment: AssignmentOptions,
    },
    /// Put the assigned exercises in a zip to hand in
    Pack {
        /// The file to write
        #[arg(long, default_value = "submission.zip", value_name = "FILE.zip")]
        out: PathBuf,
    },
    #[cfg(feature = "instructor")]
    #[command(flatten)]
    Instructor(instructor::Command),
    #[cfg(not(feature = "instructor"))]
    #[command(hide = true, aliases = ["grade", "gradescope", "mock", "verify"])]
    New {
        #[arg(allow_hyphen_values = true)]
        _arguments: Vec<String>,
    },
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { command, from }: Arguments) -> Result<ExitCode> {
    let from = from.as_deref();
    match command {
        None => watch::run(&Workspace::current()?)?,
        Some(Command::List { json }) => commands::list(&listed_workspace(from)?, json)?,
        Some(Command::Check { id, json }) => {
            return commands::check(&Workspace::current()?, id.as_deref(), json);
        }
        Some(Command::Hint { id }) => commands::hint(&Workspace::current()?, id.as_deref())?,
        Some(Command::Reset { id }) => commands::reset(&Workspace::current()?, &id)?,
        Some(Command::Solution { id }) => commands::solution(&id, from)?,
        Some(Command::Update { dir, assignment }) => update::run(&dir, &assignment, from)?,
        Some(Command::Pack { out }) => commands::pack(&Workspace::current()?, &out)?,
        #[cfg(feature = "instructor")]
        Some(Command::Instructor(command)) => return instructor::run(command, from),
        #[cfg(not(feature = "instructor"))]
        Some(Command::New { .. }) => anyhow::bail!(
            "this is a student's workspace, which `cargo course` checks. To make another or to \
             grade, go to the copy of the course that it was made from"
        ),
    }
    Ok(ExitCode::SUCCESS)
}

/// An instructor can list the exercises from anywhere.
fn listed_workspace(from: Option<&std::path::Path>) -> Result<Workspace> {
    #[cfg(feature = "instructor")]
    if from.is_none() && workspace::enclosing_root()?.is_none() {
        return Workspace::open(instructor::Course::locate(None)?.on_disk()?);
    }
    from.map_or_else(Workspace::current, |root| Workspace::open(root.to_owned()))
}
