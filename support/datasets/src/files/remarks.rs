//! What the user should know about a table's rows.

use std::collections::{BTreeMap, BTreeSet};

use super::table::Table;
use super::{Want, list, quote};

#[derive(Default)]
pub struct Remarks {
    /// The lines of the rows that lack a value.
    pub incomplete: Vec<usize>,
    /// How many cells are missing, by the position of their column.
    missing: BTreeMap<usize, usize>,
    pub unseen: BTreeSet<String>,
    pub has_empty_lines: bool,
}

impl Remarks {
    pub fn miss(&mut self, column: usize) {
        *self.missing.entry(column).or_default() += 1;
    }

    /// Adds the remarks on the rows below.
    pub fn append(&mut self, below: Self) {
        self.incomplete.extend(below.incomplete);
        self.unseen.extend(below.unseen);
        self.has_empty_lines |= below.has_empty_lines;
        for (column, count) in below.missing {
            *self.missing.entry(column).or_default() += count;
        }
    }

    pub fn notices(&self, table: &Table, want: Want) -> Vec<String> {
        let mut notices = Vec::new();
        if table.layout.has_title {
            notices.push(format!("skipped the title above line {}", table.layout.first_line));
        }
        if !table.layout.totals.is_empty() {
            notices.push(format!("skipped the totals: {}", lines(&table.layout.totals)));
        }
        if self.has_empty_lines && want == Want::Features {
            notices.push("skipped empty lines, which get no row of predictions".into());
        }
        let column = |(&at, count): (&usize, _)| format!("{count} in {}", quote(&table.names[at]));
        if !self.missing.is_empty() {
            notices.push(format!("values are missing: {}", list(self.missing.iter().map(column))));
        }
        if !self.incomplete.is_empty() {
            let fate = if want == Want::Answers { "left out" } else { "no prediction for" };
            notices.push(format!(
                "{fate} {} of {} rows for that: {}. Training with --fill stands in for missing \
                 features",
                self.incomplete.len(),
                table.rows,
                lines(&self.incomplete)
            ));
        }
        if !self.unseen.is_empty() {
            notices.push(format!(
                "passed over values that training never saw: {}",
                list(self.unseen.iter())
            ));
        }
        notices
    }
}

fn lines(numbers: &[usize]) -> String {
    format!("line{} {}", if numbers.len() == 1 { "" } else { "s" }, list(numbers.iter()))
}
