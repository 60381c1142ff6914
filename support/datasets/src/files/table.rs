//! A table's rows, and what its columns are called and hold.

use std::collections::HashMap;

use basics::limits;
use rayon::prelude::*;

use super::cell::{self, Decimal};
use super::layout::Layout;
use super::records::{Part, Record};
use super::tally::Tally;
use super::totals::{self, Names};
use super::{Dialect, Result, Source, list, quote};

/// A CSV or TSV file. Its cells are parsed again on each pass, so that they take no memory.
#[derive(Debug)]
pub struct Table<'a> {
    pub source: &'a Source,
    pub layout: Layout,
    /// A distinct name for each column.
    pub names: Vec<String>,
    pub tallies: Vec<Tally>,
    pub rows: usize,
    decimal: Option<Decimal>,
    parts: Vec<Part<'a>>,
}

impl<'a> Table<'a> {
    /// Finds the table in `source` and reads it once. `names` are columns that are expected, and
    /// `categories` are texts that are known to be data.
    pub fn survey(
        source: &'a Source,
        dialect: Dialect,
        names: &[&str],
        categories: &[&str],
    ) -> Result<Self> {
        let layout = Layout::find(source, dialect, names)?;
        let (names, decimal) = (distinct_names(&layout), dialect.decimal);
        let parts = Part::split(source);
        let mut table =
            Self { source, layout, names, tallies: Vec::new(), rows: 0, decimal, parts };
        let total_names = Names::new();
        let may_name_totals = match table.count(&total_names) {
            // The fault may be a cut through a quoted cell, and not the file's own.
            Err(_) if table.parts.len() > 1 => {
                table.parts = vec![Part::whole(source)];
                table.count(&total_names)
            }
            counted => counted,
        };
        if may_name_totals? {
            table.layout.totals = totals::named(&table, &total_names, categories)?;
        }
        if table.layout.totals.is_empty() {
            table.layout.totals.extend(totals::unnamed(&table.tallies));
        }
        if !table.layout.totals.is_empty() {
            // A skipped row is counted with the row below it, so no cut may part them.
            table.parts = vec![Part::whole(source)];
            table.count(&total_names)?;
        }
        Ok(table)
    }

    /// Counts the rows and what they hold, and returns whether any may be named as totals.
    fn count(&mut self, total_names: &Names) -> Result<bool> {
        let blank = || (0, vec![Tally::default(); self.layout.width], false);
        let (mut rows, mut tallies, mut is_named) = blank();
        let within_limit = |rows| {
            limits::check("rows", rows, limits::ROWS).map_err(|error| self.source.fault(error))
        };
        self.fold_parts(
            || Ok(blank()),
            |(rows, tallies, is_named), row| {
                *rows += 1;
                for (column, tally) in tallies.iter_mut().enumerate() {
                    tally.count(row.line, row.cell(column));
                }
                *is_named = *is_named || total_names.may_name(&row);
                within_limit(*rows)
            },
            |(more_rows, more_tallies, has_named)| {
                (rows, is_named) = (rows + more_rows, is_named || has_named);
                tallies.iter_mut().zip(more_tallies).for_each(|(tally, more)| tally.append(more));
                within_limit(rows)
            },
        )?;
        if rows == 0 {
            return Err(self.source.fault("the file has a header but no rows"));
        }
        (self.tallies, self.rows) = (tallies, rows);
        Ok(is_named)
    }

    /// Calls `visit` with each row of data.
    pub fn for_each_row(&self, visit: impl FnMut(Record<'_>) -> Result<()>) -> Result<()> {
        self.layout.for_each_row(Part::whole(self.source), visit)
    }

    /// The same on several threads. Each part of the file is visited with a state of its own from
    /// `start`, and `append` gets the states in the file's order.
    pub fn fold_parts<T: Send>(
        &self,
        start: impl Fn() -> Result<T> + Sync,
        visit: impl Fn(&mut T, Record<'_>) -> Result<()> + Sync,
        mut append: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let fold = |&part: &Part| {
            let mut state = start()?;
            self.layout.for_each_row(part, |row| visit(&mut state, row)).map(|()| state)
        };
        // A few parts at a time, so that their states take little memory.
        for parts in self.parts.chunks(4 * rayon::current_num_threads()) {
            let states: Vec<Result<T>> = parts.par_iter().map(fold).collect();
            states.into_iter().try_for_each(|state| append(state?))?;
        }
        Ok(())
    }

    /// The column with this name: spelt the same, or else in another case.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        let name = cell::text(name);
        let exact = self.names.iter().position(|other| *other == name);
        exact.or_else(|| self.names.iter().position(|other| cell::same_name(other, &name)))
    }

    /// The column that a user means by a name or a number from 1.
    pub fn column_meant(&self, name: &str) -> Result<usize> {
        let name = name.trim();
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1);
        let found = self.column_named(name).or_else(numbered);
        found.filter(|&at| at < self.names.len()).ok_or_else(|| self.no_column(name))
    }

    pub fn no_column(&self, name: &str) -> super::Error {
        let names = list(self.names.iter().map(|name| quote(name)));
        self.source.fault(format!("there is no column {}. The columns are {names}", quote(name)))
    }

    /// The decimal mark that the user gave, or that the numbers of the whole file show.
    pub fn file_decimal(&self) -> Option<Decimal> {
        self.decimal.or(leaning(self.tallies.iter().map(|tally| tally.lean_to_point).sum()))
    }

    /// The decimal mark of one column. `usual` is that of the training file, if it showed one.
    pub fn decimal(&self, column: usize, usual: Option<Decimal>) -> Result<Decimal> {
        let tally = &self.tallies[column];
        let shown = self.decimal.or(leaning(tally.lean_to_point)).or_else(|| self.file_decimal());
        match (shown, &tally.ambiguous) {
            (Some(decimal), _) => Ok(decimal),
            (None, Some((line, cell))) if cell.contains(',') || self.layout.separator == b';' => {
                usual.ok_or_else(|| {
                    let read = |decimal| cell::number(cell, decimal).unwrap_or_default();
                    let cause = format!(
                        "{} in column {} can be read two ways. Pass --decimal point if it is {}, \
                         or --decimal comma if it is {}",
                        quote(cell),
                        quote(&self.names[column]),
                        read(Decimal::Point),
                        read(Decimal::Comma)
                    );
                    self.source.fault_at(*line, cause)
                })
            }
            (None, _) => Ok(Decimal::Point),
        }
    }
}

fn leaning(to_point: isize) -> Option<Decimal> {
    (to_point != 0).then_some(if to_point > 0 { Decimal::Point } else { Decimal::Comma })
}

/// The header's names, with `column 3` for one that is empty and `x (2)` for a second `x`.
fn distinct_names(layout: &Layout) -> Vec<String> {
    let mut seen = HashMap::new();
    let name_of = |at: usize| {
        let given = layout.header.as_ref().map(|names| &names[at]).filter(|name| !name.is_empty());
        let name = given.cloned().unwrap_or_else(|| format!("column {}", at + 1));
        let times = seen.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1);
        if *times == 1 { name } else { format!("{name} ({times})") }
    };
    (0..layout.width).map(name_of).collect()
}
