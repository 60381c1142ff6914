//! A count of what one column of a table holds.

use super::cell::{self, Decimal};

/// What one column holds.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// Cells that are numbers.
    pub numbers: usize,
    /// Cells that are neither numbers nor marks of a missing number.
    pub words: usize,
    /// Cells that are missing in any kind of column.
    pub missing: usize,
    /// Cells that are dates. They count among the words too.
    pub dates: usize,
    /// Whether some number has a fraction, or is no larger than the one above.
    pub is_irregular: bool,
    /// The last number, and its line.
    pub last: (f64, usize),
    /// The sum of the numbers above that one, and the size of the largest.
    pub above: (f64, f64),
    /// The size of the largest number that has a percent sign.
    pub largest_percentage: Option<f64>,
    /// Numbers that only a decimal point explains, less those that only a decimal comma does.
    pub lean_to_point: isize,
    /// The first number, such as 1,234, whose value depends on the decimal mark, with its line.
    pub ambiguous: Option<(usize, String)>,
}

/// So many numbers that show one decimal mark leave no doubt about the column's others.
const SETTLED: isize = 100;

impl Tally {
    #[inline]
    pub fn count(&mut self, line: usize, cell: &str) {
        let decimal = if self.lean_to_point < 0 { Decimal::Comma } else { Decimal::Point };
        let is_beyond_doubt = self.lean_to_point.abs() >= SETTLED
            || !cell.bytes().any(|byte| byte == b'.' || byte == b',');
        let short = cell::short_number(cell, decimal).filter(|_| is_beyond_doubt);
        if let Some(value) = short.or_else(|| self.weigh_marks(line, cell)) {
            let (last, _) = std::mem::replace(&mut self.last, (value, line));
            let is_whole = value as i64 as f64 == value;
            self.is_irregular |= (self.numbers > 0) & (value <= last) | !is_whole;
            self.above = (self.above.0 + last, self.above.1.max(last.abs()));
            self.numbers += 1;
        } else if cell::is_missing_number(cell) {
            self.missing += usize::from(cell::is_missing(cell));
        } else {
            self.words += 1;
            self.dates += usize::from(cell::is_date(cell));
        }
    }

    /// Adds the count of the rows below.
    pub fn append(&mut self, below: Self) {
        if below.numbers > 0 {
            let ((sum, largest), (last, _)) = (self.above, self.last);
            self.above = (sum + last + below.above.0, largest.max(last.abs()).max(below.above.1));
            self.last = below.last;
        }
        self.numbers += below.numbers;
        self.words += below.words;
        self.missing += below.missing;
        self.dates += below.dates;
        self.is_irregular |= below.is_irregular;
        self.lean_to_point += below.lean_to_point;
        self.ambiguous = self.ambiguous.take().or(below.ambiguous);
        self.see_percentage(below.largest_percentage);
    }

    fn see_percentage(&mut self, value: Option<f64>) {
        let size = value.map(f64::abs).filter(|size| size.is_finite());
        if size > self.largest_percentage {
            self.largest_percentage = size;
        }
    }

    /// Notes which decimal marks explain the cell, and returns its value under one of them.
    fn weigh_marks(&mut self, line: usize, cell: &str) -> Option<f64> {
        let by_point = cell::number(cell, Decimal::Point);
        let by_comma = match (by_point, cell.bytes().rposition(|b| b == b'.' || b == b',')) {
            (_, None) => by_point,
            // A plain number, whose point cannot be marking thousands.
            (Some(_), Some(mark)) if cell.len() - mark < 4 || cell.len() - mark > 8 => None,
            _ => cell::number(cell, Decimal::Comma),
        };
        match (by_point, by_comma) {
            (Some(_), None) => self.lean_to_point += 1,
            (None, Some(_)) => self.lean_to_point -= 1,
            // Where these signs lead a price, a comma marks thousands.
            (Some(a), Some(b)) if a > b && cell.starts_with(['$', '£']) => self.lean_to_point += 1,
            (Some(a), Some(b)) if a != b && self.ambiguous.is_none() => {
                self.ambiguous = Some((line, cell.to_owned()));
            }
            _ => {}
        }
        let value =
            if self.lean_to_point < 0 { by_comma.or(by_point) } else { by_point.or(by_comma) };
        self.see_percentage(value.filter(|_| cell::is_percentage(cell)));
        value
    }
}
