//! Finds the totals and averages that a spreadsheet has among and under its rows.

use std::collections::HashSet;

use super::Result;
use super::cell::{self, Decimal};
use super::records::Record;
use super::table::Table;
use super::tally::Tally;

/// What a row of totals is called.
const TOTALS: &str = "total totals subtotal sum average mean median summe zwischensumme gesamt \
    gesamtergebnis mittelwert ergebnis somme moyenne suma totale totaal 合计 小计 总计 平均";
/// What the further statistics under such a row are called.
const STATISTICS: &str = "n count sd se sem std stdev deviation variance min max minimum maximum \
    highest lowest range mode";
/// With fewer rows above it, a number may be their sum by chance.
const FEWEST_ROWS: usize = 10;

/// The words that name totals.
pub struct Names(HashSet<&'static str>);

impl Names {
    pub fn new() -> Self {
        Self(TOTALS.split(' ').collect())
    }

    /// Whether the row starts with text such as `Total` or `Class average`.
    pub fn may_name(&self, row: &Record) -> bool {
        let name = name_of(row);
        !name.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            && name.to_lowercase().split([' ', '-', ':']).any(|word| self.0.contains(word))
    }
}

fn name_of<'a>(row: &Record<'a>) -> &'a str {
    row.cells.iter().map(cell::trim).find(|cell| !cell.is_empty()).unwrap_or_default()
}

/// For each column, the sum of some rows' numbers and how many there are.
#[derive(Clone)]
struct Sums(Vec<(f64, usize)>);

impl Sums {
    fn add(&mut self, numbers: &[(usize, f64)]) {
        for &(at, value) in numbers {
            self.0[at] = (self.0[at].0 + value, self.0[at].1 + 1);
        }
    }

    /// Whether half of a row's numbers are these sums, or the means.
    fn explain(&self, numbers: &[(usize, f64)]) -> bool {
        let explained = |&&(at, value): &&(usize, f64)| {
            let (sum, count) = self.0[at];
            count > 1 && (is_near(value, sum) || is_near(value, sum / count as f64))
        };
        !numbers.is_empty() && 2 * numbers.iter().filter(explained).count() >= numbers.len()
    }
}

/// A spreadsheet shows its totals rounded.
fn is_near(shown: f64, exact: f64) -> bool {
    (shown / exact - 1.0).abs() < 0.005
}

/// The lines, in order, of the rows that are named as totals and are such. `categories` are texts
/// that are known to be data.
pub fn named(table: &Table, names: &Names, categories: &[&str]) -> Result<Vec<usize>> {
    let width = table.tallies.len();
    let marks: Vec<_> =
        (0..width).map(|at| table.decimal(at, None).unwrap_or(Decimal::Point)).collect();
    let nothing = Sums(vec![(0.0, 0); width]);
    let (mut all, mut group) = (nothing.clone(), nothing.clone());
    // A name that some row of data has is a category, even where its numbers happen to add up.
    let mut of_data: HashSet<String> = categories.iter().map(|&name| name.into()).collect();
    // The rows whose numbers add up, and the totals and notes since the last row of data.
    let (mut proven, mut foot) = (Vec::new(), Vec::<(usize, String)>::new());
    let mut is_first = true;
    table.for_each_row(|row| {
        let number = |at: usize| Some((at, cell::number(row.cell(at), marks[at])?));
        let numbers: Vec<_> = (0..width).filter_map(number).collect();
        let (name, is_named) = (name_of(&row), names.may_name(&row));
        let adds_up = is_named && (group.explain(&numbers) || all.explain(&numbers));
        let is_only_named = !is_first && is_named && is_made_of(name, "grand");
        let is_note = width > 1 && (0..width).filter(|&at| !row.cell(at).is_empty()).count() == 1;
        let follows = !foot.is_empty() && (is_note || is_made_of(name, STATISTICS));
        if adds_up {
            proven.push((row.line, name.to_owned()));
            group.clone_from(&nothing);
        }
        if adds_up || is_only_named || follows {
            foot.push((row.line, name.to_owned()));
        } else {
            let unproven = |it: &(usize, String)| proven.binary_search(it).is_err();
            of_data.extend(foot.drain(..).filter(unproven).map(|(_, name)| name));
            of_data.extend(is_named.then(|| name.to_owned()));
            all.add(&numbers);
            group.add(&numbers);
        }
        is_first = false;
        Ok(())
    })?;
    let totals = proven.into_iter().chain(foot).filter(|(_, name)| !of_data.contains(name));
    let mut lines: Vec<usize> = totals.map(|(line, _)| line).collect();
    lines.sort_unstable();
    lines.dedup();
    Ok(lines)
}

/// Whether `name` has no words but those of [`TOTALS`] and `others`.
fn is_made_of(name: &str, others: &str) -> bool {
    let is_known = |word: &String| TOTALS.split(' ').chain(others.split(' ')).any(|it| it == word);
    let words = cell::words(name);
    !words.is_empty() && words.iter().all(is_known)
}

/// The line of the last numbers, if half of them are their columns' sums, whatever it is called.
pub fn unnamed(tallies: &[Tally]) -> Option<usize> {
    let line = tallies.iter().map(|tally| tally.last.1).max()?;
    let numbers = tallies.iter().filter(|tally| tally.last.1 == line);
    let is_sum = |&&Tally { numbers, last, above: (sum, largest), .. }: &&Tally| {
        numbers > FEWEST_ROWS && sum.abs() > 2.0 * largest && is_near(last.0, sum)
    };
    (2 * numbers.clone().filter(is_sum).count() >= numbers.count()).then_some(line)
}
