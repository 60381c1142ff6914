//! Finds the totals and averages that a spreadsheet has under its rows.

use super::cell;
use super::records::Record;
use super::tally::Tally;

const WORDS: [&str; 20] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "average",
    "mean",
    "median",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "mittelwert",
    "ergebnis",
    "somme",
    "moyenne",
    "suma",
    "totale",
    "totaal",
    "合计",
    "总计",
    "平均",
];
/// With fewer rows above it, a number may be their sum by chance.
const FEWEST_ROWS: usize = 10;

/// What the rows so far say about where the data ends.
pub struct Totals<'a> {
    /// Words that training saw as data.
    categories: &'a [&'a str],
    last_line: usize,
    /// The first row that starts with one of the [`WORDS`].
    named_from: Option<usize>,
    /// Whether that word is data after all, as it is if no row is above it or others are below.
    is_data: bool,
}

impl<'a> Totals<'a> {
    pub fn new(categories: &'a [&'a str]) -> Self {
        Self { categories, last_line: 0, named_from: None, is_data: false }
    }

    pub fn see(&mut self, row: &Record) {
        let first = row.cells.iter().map(cell::trim).find(|cell| !cell.is_empty());
        let word = first.unwrap_or_default().trim_end_matches(':');
        if !word.starts_with(|c: char| c.is_ascii_digit())
            && WORDS.iter().any(|total| word.eq_ignore_ascii_case(total))
        {
            self.is_data |= self.last_line == 0 || self.categories.contains(&word);
            self.named_from.get_or_insert(row.line);
        } else {
            self.is_data |= self.named_from.is_some();
        }
        self.last_line = row.line;
    }

    /// The line of the first row of totals: one that is called so, or else a last row in which
    /// half of the numbers are their columns' sums.
    pub fn first_line(&self, tallies: &[Tally]) -> Option<usize> {
        let numbers = tallies.iter().filter(|tally| tally.last.1 == self.last_line);
        let sums =
            numbers.clone().filter(|&&Tally { numbers, last, above: (sum, largest), .. }| {
                numbers > FEWEST_ROWS
                    && sum.abs() > 2.0 * largest
                    && (last.0 / sum - 1.0).abs() < 0.005
            });
        let sums = sums.count();
        let adds_up = sums > 0 && 2 * sums >= numbers.count();
        self.named_from.filter(|_| !self.is_data).or(adds_up.then_some(self.last_line))
    }
}
