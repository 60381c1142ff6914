//! Watch mode: checks the current exercise on every save.
//!
//! One thread listens for saves and keys, and interrupts a check that they have made
//! pointless. The other checks and draws.

mod contents;
mod input;
mod screen;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

use anyhow::Result;

use crate::check::Checker;
use crate::commands::next_hints;
use crate::process::{self, INTERRUPT, Limits};
use crate::rig::cargo;
use crate::syllabus::{Chapter, Exercise};
use crate::verdict::Status;
use crate::workspace::Workspace;
use contents::Contents;
use input::Event;
use screen::{Terminal, View};

/// Runs until the student quits.
pub fn run(workspace: &Workspace) -> Result<()> {
    let terminal = Terminal::open()?;
    let (sender, events) = mpsc::channel();
    let files =
        workspace.syllabus.exercises().map(|e| (e.id.clone(), workspace.root.join(e.file())));
    input::listen(files.collect(), terminal.is_interactive(), sender);

    let mut session = Session {
        checker: Checker::new(workspace)?,
        view: View {
            workspace,
            contents: Contents::read(&workspace.root)?,
            current: None,
            statuses: BTreeMap::new(),
            body: String::new(),
            hints: Vec::new(),
        },
        terminal,
        is_stale: true,
    };
    let mut batch = vec![Event::Start];
    while !batch.contains(&Event::Quit) {
        if let Err(error) = session.handle(&batch)
            && !INTERRUPT.load(Ordering::Relaxed)
        {
            session.is_stale = false;
            session.show(format!("error: {error:#}"))?;
        }
        batch = vec![events.recv().unwrap_or(Event::Quit)];
        batch.extend(input::drain(&events));
    }
    Ok(())
}

struct Session<'a> {
    checker: Checker<'a>,
    terminal: Terminal,
    view: View<'a>,
    /// Whether the current exercise awaits a verdict.
    is_stale: bool,
}

impl<'a> Session<'a> {
    fn handle(&mut self, events: &[Event]) -> Result<()> {
        let workspace = self.view.workspace;
        for event in events {
            match event {
                Event::Start => self.start()?,
                Event::Saved(id) => {
                    self.view.statuses.remove(id);
                    // Follow the student to whichever file they work on.
                    self.go_to(Some(workspace.syllabus.find(id)?));
                }
                Event::Recheck => {
                    self.checker = Checker::new(workspace)?;
                    self.is_stale = true;
                }
                Event::Next => self.go_to(self.next_unfinished()),
                Event::Hint => {
                    if let Some(exercise) = self.view.current {
                        self.view.hints = next_hints(workspace, exercise)?;
                    }
                }
                Event::List | Event::Redraw | Event::Quit => {}
            }
        }
        if events.last() == Some(&Event::List) {
            return self.terminal.draw(&self.view.list());
        }
        if self.is_stale {
            self.check()?;
        }
        self.terminal.draw(&self.view.page())?;
        match self.view.current {
            Some(exercise) if self.checker.is_blank(exercise) => self.checker.warm_up(exercise),
            _ => Ok(()),
        }
    }

    /// Works out from the files where the student stands.
    fn start(&mut self) -> Result<()> {
        self.show("Checking your work so far…".to_owned())?;
        let mut unknown = Vec::new();
        for exercise in &self.view.workspace.assigned {
            if self.checker.is_known_to_pass(exercise) {
                self.view.statuses.insert(exercise.id.clone(), Status::Passed);
            } else {
                unknown.push(exercise);
            }
        }
        self.go_to(self.next_unfinished());
        let verdicts = self.checker.check(&unknown)?;
        self.view.statuses.extend(verdicts.into_iter().map(|verdict| (verdict.id, verdict.status)));
        self.view.current = None;
        self.go_to(self.next_unfinished());
        Ok(())
    }

    fn go_to(&mut self, exercise: Option<&'a Exercise>) {
        if exercise.map(|e| &e.id) != self.view.current.map(|e| &e.id) {
            self.view.hints.clear();
        }
        self.view.current = exercise;
        self.is_stale = true;
    }

    /// The first exercise after the current one that does not pass, going round at the end.
    fn next_unfinished(&self) -> Option<&'a Exercise> {
        let assigned = &self.view.workspace.assigned;
        let at = assigned
            .iter()
            .position(|e| self.view.current.is_some_and(|current| current.id == e.id));
        let (done, ahead) = assigned.split_at(at.map_or(0, |at| at + 1));
        ahead.iter().chain(done).find(|exercise| !self.view.passes(exercise))
    }

    fn check(&mut self) -> Result<()> {
        let Some(exercise) = self.view.current else {
            self.view.body =
                "Every exercise passes. Well done! `cargo course pack` makes the file to hand in."
                    .into();
            self.is_stale = false;
            return Ok(());
        };
        self.view.statuses.remove(&exercise.id);
        let wait =
            if self.checker.is_warm(exercise) { "" } else { " The first time takes a while." };
        self.show(format!("Checking…{wait}"))?;
        self.checker.reload()?;
        let verdict = self.checker.check(&[exercise])?.remove(0);
        self.view.statuses.insert(verdict.id, verdict.status);
        self.view.body = verdict.message;
        self.is_stale = false;
        if verdict.status != Status::Passed {
            return self.recheck_callers_of(exercise);
        }

        self.view.hints.clear();
        self.view.body += " Press n to go on.";
        self.recheck_callers_of(exercise)?;
        let workspace = self.view.workspace;
        let chapter =
            workspace.syllabus.chapters.iter().find(|chapter| chapter.name == exercise.chapter);
        chapter.map_or(Ok(()), |chapter| self.showcase_if_finished(chapter))
    }

    /// Shows the verdict on `exercise`, then renews those that may have changed with it.
    fn recheck_callers_of(&mut self, exercise: &Exercise) -> Result<()> {
        let Workspace { assigned, syllabus, .. } = self.view.workspace;
        let calls_it =
            |other: &Exercise| syllabus.prerequisites(other).iter().any(|it| it.id == exercise.id);
        let mut callers: Vec<_> = assigned.iter().filter(|other| calls_it(other)).collect();
        callers.retain(|caller| !self.checker.is_known_to_pass(caller));
        self.view.statuses.retain(|id, _| callers.iter().all(|caller| caller.id != *id));
        self.terminal.draw(&self.view.page())?;
        let verdicts = self.checker.check(&callers)?;
        self.view.statuses.extend(verdicts.into_iter().map(|verdict| (verdict.id, verdict.status)));
        Ok(())
    }

    /// Runs the student's own model on real data, once all of its parts work.
    fn showcase_if_finished(&mut self, chapter: &Chapter) -> Result<()> {
        if chapter.exercises.iter().any(|exercise| self.checker.is_unwritten(exercise)) {
            return Ok(());
        }
        let unknown: Vec<_> =
            chapter.exercises.iter().filter(|e| !self.checker.is_known_to_pass(e)).collect();
        let verdicts = self.checker.check(&unknown)?;
        let is_finished = verdicts.iter().all(|verdict| verdict.status == Status::Passed);
        self.view.statuses.extend(verdicts.into_iter().map(|verdict| (verdict.id, verdict.status)));
        if !is_finished {
            return Ok(());
        }

        let arguments = ["run", "--release", "-p", &chapter.name, "--example", &chapter.showcase];
        let heading = format!(
            "{}\n\nYou have finished \"{}\". Here is your own code on real data:\n$ cargo {}\n",
            self.view.body,
            chapter.title,
            arguments.join(" ")
        );
        self.show(format!(
            "{heading}Wait for it before you press n. The first build takes a minute…"
        ))?;
        self.view.body.clone_from(&heading);
        let mut command = cargo(&self.view.workspace.root);
        command.args(arguments).arg("--quiet");
        self.view.body += &process::run(command, Limits::GENEROUS)?.output;
        Ok(())
    }

    fn show(&mut self, body: String) -> Result<()> {
        self.view.body = body;
        self.terminal.draw(&self.view.page())
    }
}
