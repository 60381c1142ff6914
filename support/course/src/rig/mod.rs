//! Compiles and tests a copy of one chapter, in which any file can be swapped.
//!
//! Cargo builds the dependencies once. After that the rig calls rustc itself, on the
//! chapter and on only the tests that are wanted, which is several times quicker.

mod compile;
mod errors;
mod libraries;
mod tests;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

pub use errors::CompileErrors;
pub use libraries::{Libraries, cargo};
pub use tests::{Outcome, TestResult, TestRun};

use crate::process::{self, Finished, Limits};

/// The part of a rig that holds the copy of the chapters.
pub const SOURCES: &str = "sources";
/// The part that holds the compiler's work.
pub const BUILD: &str = "build";
/// The part that holds the test programs.
pub const PROGRAMS: &str = "programs";
/// The part that holds what the tests read, such as snapshots, and no source code.
pub const RUN: &str = "run";

/// What a process does in a rig, which decides what it may see.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// It is the compiler.
    Compile,
    /// It is a test program.
    Test,
}

/// Starts a rig's processes.
pub trait Launcher: Sync {
    /// Runs `command` as a `step` of the rig in `folder`.
    fn launch(
        &self,
        command: Command,
        step: Step,
        folder: &Path,
        limits: Limits,
    ) -> Result<Finished>;
}

/// Starts processes as they are. This is for one's own code.
pub struct Direct;

impl Launcher for Direct {
    fn launch(&self, command: Command, _: Step, _: &Path, limits: Limits) -> Result<Finished> {
        process::run(command, limits)
    }
}

/// A scratch folder in which one chapter is compiled again and again.
pub struct Rig<'a> {
    folder: PathBuf,
    libraries: Libraries,
    launcher: &'a dyn Launcher,
    _lock: std::fs::File,
}

impl<'a> Rig<'a> {
    /// Opens the rig in `folder`, once no other process uses it.
    pub fn open(folder: &Path, libraries: Libraries, launcher: &'a dyn Launcher) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        let _lock = crate::tree::lock(&folder)?;
        Ok(Self { folder, libraries, launcher, _lock })
    }

    /// Whether the file at `path` in a workspace belongs to a chapter that this rig compiles.
    pub fn compiles(&self, path: &str) -> bool {
        self.libraries.crates.iter().any(|own| path.split('/').next() == Some(&own.name))
    }
}
