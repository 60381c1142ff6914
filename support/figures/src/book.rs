//! Where results go: into the book's files, or into a comparison with them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use plots::Plot;
use regex::Regex;

/// The share by which a number may differ from the book's, as rounding differs between systems.
const TOLERANCE: f64 = 0.02;

/// The folder of the book's pages.
pub fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book/src")
}

/// What to do with a result.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mode {
    /// Store it in the book.
    Write {
        /// Whether to measure the tables of times too.
        timings: bool,
    },
    /// Compare it with what the book has.
    Check,
}

/// Receives the results of experiments, and collects every disagreement with the book.
#[derive(Debug)]
pub struct Book {
    mode: Mode,
    faults: Vec<String>,
}

impl Book {
    /// A book with no faults found yet.
    pub fn new(mode: Mode) -> Self {
        Self { mode, faults: Vec::new() }
    }

    /// The figure `figures/NAME.svg`, with its panels in rows of `columns`.
    ///
    /// The file carries a summary of what was drawn, and that is what a check compares.
    pub fn figure(&mut self, name: &str, columns: usize, panels: &[Plot]) -> Result<()> {
        let file = format!("figures/{name}.svg");
        let summary = panels.iter().map(Plot::summary).collect::<Vec<_>>().join("\n");
        if self.mode == Mode::Check {
            let stored = read(&file)?;
            self.compare(&file, plots::summary_in(&stored), &summary);
            return Ok(());
        }
        write(&file, &plots::svg(panels, columns, &summary)?)
    }

    /// The table `results/NAME.md`. The header and each row are cells with ` | ` between them.
    pub fn table(&mut self, name: &str, header: &str, rows: &[String]) -> Result<()> {
        let file = format!("results/{name}.md");
        let rule = "---|".repeat(header.split(" | ").count());
        let body: String = rows.iter().map(|row| format!("| {row} |\n")).collect();
        let table = format!("| {header} |\n|{rule}\n{body}");
        if self.mode == Mode::Check {
            self.compare(&file, &read(&file)?, &table);
            return Ok(());
        }
        write(&file, &table)
    }

    /// A table that holds times. It is measured only on request, and never compared.
    pub fn timings(
        &mut self,
        name: &str,
        header: &str,
        measure: impl FnOnce() -> Result<Vec<String>>,
    ) -> Result<()> {
        if self.mode == (Mode::Write { timings: true }) {
            self.table(name, header, &measure()?)?;
        }
        Ok(())
    }

    /// Requires that a page has these words, wherever its lines break.
    pub fn quote(&mut self, page: &str, words: &str) -> Result<()> {
        let text = read(page)?.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.contains(words) {
            self.faults.push(format!("{page} should say: {words}"));
        }
        Ok(())
    }

    /// Requires that something which the text says about a result is true.
    pub fn claim(&mut self, holds: bool, claim: &str) {
        if !holds {
            self.faults.push(format!("no longer true: {claim}"));
        }
    }

    /// Fails with every fault that was found.
    pub fn finish(self) -> Result<()> {
        ensure!(
            self.faults.is_empty(),
            "the book and the code disagree. If the code is right, run `cargo run -p figures` \
             and mend the text.\n\n{}",
            self.faults.join("\n")
        );
        Ok(())
    }

    fn compare(&mut self, file: &str, stored: &str, fresh: &str) {
        let differing = stored.lines().zip(fresh.lines()).find(|(old, new)| !agree(old, new));
        if let Some((old, new)) = differing {
            self.faults.push(format!("{file} has\n  {old}\nbut the code gives\n  {new}"));
        } else if stored.lines().count() != fresh.lines().count() {
            self.faults.push(format!("{file} has another number of lines than the code gives"));
        }
    }
}

fn read(file: &str) -> Result<String> {
    fs::read_to_string(source().join(file)).with_context(|| format!("cannot read book/src/{file}"))
}

fn write(file: &str, text: &str) -> Result<()> {
    fs::write(source().join(file), text).with_context(|| format!("cannot write book/src/{file}"))
}

/// Whether two lines have the same words, and numbers within the tolerance or the last decimal.
fn agree(old: &str, new: &str) -> bool {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-?[0-9]+(\.[0-9]+)?").unwrap());
    let close = |old: &str, new: &str| {
        let last_decimal = old.split_once('.').map_or(0.0, |(_, d)| 0.1_f64.powi(d.len() as i32));
        let [old, new] = [old, new].map(|text| text.parse::<f64>().expect("it matched a number"));
        (old - new).abs() <= (TOLERANCE * old.abs()).max(1.5 * last_decimal)
    };
    let mut numbers = NUMBER.find_iter(old).zip(NUMBER.find_iter(new));
    NUMBER.split(old).eq(NUMBER.split(new)) && numbers.all(|(a, b)| close(a.as_str(), b.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_forgiven_and_a_changed_result_is_not() {
        assert!(agree("| RBF | 97.5% | 0.00 |", "| RBF | 97.2% | -0.01 |"));
        assert!(!agree("| RBF | 97.5% |", "| RBF | 92.5% |"));
        assert!(!agree("13 updates", "14 updates"));
        assert!(!agree("b = -5", "b = 5"));
        assert!(!agree("converged", "stopped"));
        assert!(!agree("gap 0.5", "gap NaN"));
    }

    #[test]
    fn every_kind_of_stale_result_is_reported() {
        let mut book = Book::new(Mode::Check);
        book.figure("hyperplane", 1, &[Plot::map(0.0..1.0, 0.0..1.0)]).unwrap();
        book.table("perceptron-trace", "Pass", &[]).unwrap();
        book.quote("perceptron/train.md", "After 99 updates").unwrap();
        book.claim(false, "pigs fly");
        let report = book.finish().unwrap_err().to_string();
        for fault in ["hyperplane.svg", "perceptron-trace.md", "After 99 updates", "pigs fly"] {
            assert!(report.contains(fault), "{fault} is missing from {report}");
        }
    }
}
