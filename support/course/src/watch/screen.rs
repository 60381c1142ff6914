//! What watch mode shows.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write, stdin, stdout};

use anyhow::Result;
use crossterm::cursor::MoveTo;
use crossterm::style::{Color, Stylize};
use crossterm::terminal::{self, Clear, ClearType};

use super::contents::Contents;
use crate::syllabus::Exercise;
use crate::verdict::Status;
use crate::workspace::Workspace;

/// The terminal, which reads single keys for as long as this lives. In a pipe, pages
/// follow one another and keys are read a line at a time.
pub struct Terminal {
    last: String,
}

fn is_interactive() -> bool {
    stdin().is_terminal() && stdout().is_terminal()
}

impl Terminal {
    /// Takes over the terminal, if there is one.
    pub fn open() -> Result<Self> {
        if is_interactive() {
            terminal::enable_raw_mode()?;
        }
        Ok(Self { last: String::new() })
    }

    /// Whether keys arrive one at a time.
    pub fn is_interactive(&self) -> bool {
        is_interactive()
    }

    /// Replaces what is shown by `page`.
    pub fn draw(&mut self, page: &str) -> Result<()> {
        let mut out = stdout().lock();
        if is_interactive() {
            crossterm::queue!(out, Clear(ClearType::All), MoveTo(0, 0))?;
            write!(out, "{}", page.replace('\n', "\r\n"))?;
        } else if page != self.last {
            writeln!(out, "{page}")?;
            page.clone_into(&mut self.last);
        }
        Ok(out.flush()?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// All that the screen shows.
pub struct View<'a> {
    /// The workspace.
    pub workspace: &'a Workspace,
    /// Its book's pages.
    pub contents: Contents,
    /// The exercise being worked on. There is none when all pass.
    pub current: Option<&'a Exercise>,
    /// The latest verdicts, by id.
    pub statuses: BTreeMap<String, Status>,
    /// The message of the latest verdict.
    pub body: String,
    /// The hints asked for.
    pub hints: Vec<String>,
}

impl View<'_> {
    /// Whether `exercise` passed when last checked.
    pub fn passes(&self, exercise: &Exercise) -> bool {
        self.statuses.get(&exercise.id) == Some(&Status::Passed)
    }

    /// The verdict comes first, so that a long one scrolls away and the rest stays in sight.
    pub fn page(&self) -> String {
        let body: String = self.body.chars().filter(|&c| !c.is_control() || c == '\n').collect();
        let mut page = format!("{}\n\n", wrapped(body.trim_end()));
        for hint in &self.hints {
            page += &format!("{}\n\n", paint(&wrapped(hint), Color::Cyan));
        }
        if let Some(exercise) = self.current {
            page += &format!("{} {}: {}\n", self.status(exercise), exercise.id, exercise.title);
            let mut pages = self.contents.leading_to(exercise, &self.workspace.syllabus);
            pages.push(&exercise.title);
            page += &wrapped(&format!("read     in `cargo book`: {}", pages.join(", then ")));
            page += &format!("\nedit     {}\n\n", exercise.file());
        }
        // One chapter's bar leaves the verdict more room.
        let is_shown =
            |all: &&[Exercise]| self.current.is_none_or(|it| it.chapter == all[0].chapter);
        for exercises in self.chapters().filter(is_shown) {
            let bar: String =
                exercises.iter().map(|e| if self.passes(e) { '#' } else { '-' }).collect();
            let passed = bar.matches('#').count();
            page += &format!("{:<12} [{bar}] {passed}/{}\n", exercises[0].chapter, exercises.len());
        }
        page + "h hint   l list   n next (skip)   r recheck   q quit\n"
    }

    /// Every assigned exercise with its status, three to a line.
    pub fn list(&self) -> String {
        let mut page = String::new();
        for exercises in self.chapters() {
            page += &format!("{}\n", exercises[0].chapter);
            for row in exercises.chunks(3) {
                let cells: String =
                    row.iter().map(|e| format!("  {} {:<15}", self.status(e), e.name)).collect();
                page += &format!("{}\n", cells.trim_end());
            }
        }
        page + "\nSave any exercise's file to go to it. Press space to go back.\n"
    }

    fn chapters(&self) -> impl Iterator<Item = &[Exercise]> {
        self.workspace.assigned.chunk_by(|a, b| a.chapter == b.chapter)
    }

    fn status(&self, exercise: &Exercise) -> String {
        let Some(status) = self.statuses.get(&exercise.id) else { return format!("{:<8}", "…") };
        let colour = match status {
            Status::Passed => Color::Green,
            Status::Todo | Status::Blocked => Color::DarkYellow,
            Status::Failed | Status::Error | Status::Timeout => Color::Red,
        };
        paint(&format!("{status:<8}"), colour)
    }
}

/// Breaks long lines between words, and keeps their indentation.
fn wrapped(text: &str) -> String {
    let size = terminal::size().ok().filter(|_| is_interactive());
    let width = size.map_or(usize::MAX, |(columns, _)| columns.into());
    let wrap = |line: &str| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        let (mut lines, mut column) = (String::new(), 0);
        for word in line.split_inclusive(' ') {
            let length = word.chars().count();
            if column > indent && column + length > width {
                lines += &format!("\n{}", &line[..indent]);
                column = indent;
            }
            lines += word;
            column += length;
        }
        lines
    };
    text.lines().map(wrap).collect::<Vec<_>>().join("\n")
}

fn paint(text: &str, colour: Color) -> String {
    if is_interactive() { text.with(colour).to_string() } else { text.to_owned() }
}
