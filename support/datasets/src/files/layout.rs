//! Finds the table in a file from its first rows: the separator, the header, the first data row.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cell::{self, is_label_name, is_missing_number, is_number};
use super::records::{Part, Record, for_each_record};
use super::{Dialect, MOST_COLUMNS, Result, Source, quote};

/// How many rows are looked at.
const SAMPLE: usize = 100;

/// Where a file's table is.
#[derive(Debug)]
pub struct Layout {
    pub separator: u8,
    /// A name for each column, if the file has them. A column of row names has an empty one.
    pub header: Option<Vec<String>>,
    /// The line of the header, or else of the first row. What is above it is a title.
    pub first_line: usize,
    /// Whether there is such a title.
    pub has_title: bool,
    /// The lines, in order, of totals and of any notes under them.
    pub totals: Vec<usize>,
    /// The number of columns.
    pub width: usize,
    /// The fewest cells that a row may have: trailing columns that are mostly empty may be absent.
    pub least_width: usize,
}

/// One row that is not blank.
struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Layout {
    /// Finds the table. `names` are columns that it is expected to have.
    pub fn find(source: &Source, dialect: Dialect, names: &[&str]) -> Result<Self> {
        let is_known = |cell: &str| {
            is_label_name(cell)
                || !is_number(cell) && names.iter().any(|name| cell::same_name(name, cell))
        };
        let separator = separator(source, is_known);
        let (rows, outcome) = sample(source, separator);
        outcome?;
        if rows.is_empty() {
            return Err(source.fault("the file has no rows"));
        }
        // A title can be as long as a short table, so the later rows say what data looks like.
        let body = &rows[rows.len() / 2..];
        let width = usual_width(body).0;
        if width > MOST_COLUMNS {
            return Err(
                source.fault(format!("{width} columns is past the limit of {MOST_COLUMNS}"))
            );
        }
        let mostly = |column: usize, holds: fn(&str) -> bool, of: fn(&str) -> bool| {
            let count =
                |test: fn(&str) -> bool| body.iter().filter(|r| test(r.cell(column))).count();
            2 * count(holds) > count(of)
        };
        let used: Vec<usize> =
            (0..width).filter(|&at| mostly(at, |cell| !cell.is_empty(), |_| true)).collect();
        let numeric: Vec<usize> =
            (0..width).filter(|&at| mostly(at, is_number, |c| !is_missing_number(c))).collect();
        let least_width = used.last().map_or(0, |last| last + 1);

        let is_title = |row: &Row| {
            let has_number = numeric.iter().any(|&at| is_number(row.cell(at)));
            let complete = has_number && row.cells.len() >= least_width;
            let named = row.cells.iter().any(|cell| is_known(cell));
            2 * row.filled() <= used.len() && !complete && !named
        };
        let candidates: Vec<&Row> = rows.iter().filter(|row| !is_title(row)).collect();
        let first = *candidates.first().unwrap_or(&&rows[0]);
        let known = |row: &Row| row.cells.iter().filter(|cell| is_known(cell)).count();
        let reads_as_names = |(at, row): &(usize, &&Row)| {
            names_numbers(row, &numeric)
                || (numeric.is_empty() && *at == 0 || known(row) > 0) && !recurs(row, &rows)
                || *at == 0 && counts_columns(row, body, &numeric)
        };
        let above_data = candidates.iter().enumerate().take_while(reads_as_names);
        // Of rows that look equally like a header, the first after any blank line is one. The
        // others are then refused as data, where the opposite choice would skip them unseen.
        let best = above_data.map(|(_, row)| *row).max_by_key(|row| {
            let words = row.cells.iter().filter(|c| !is_number(c) && !is_missing_number(c));
            let after_gap = row.line > 1 && rows.iter().all(|other| other.line + 1 != row.line);
            (known(row), words.count(), after_gap && !recurs(row, &rows), Reverse(row.line))
        });
        let header = match dialect.header {
            Some(true) => best.or(Some(first)),
            Some(false) => None,
            None => best,
        };

        let first_line = header.unwrap_or(first).line;
        let header = header.map(|row| column_names(source, row, body, least_width)).transpose()?;
        Ok(Self {
            separator,
            width: header.as_ref().map_or(width, Vec::len),
            header,
            first_line,
            has_title: first_line > rows[0].line,
            least_width,
            totals: Vec::new(),
        })
    }

    /// Calls `visit` with each row of data in `part`.
    pub fn for_each_row(
        &self,
        part: Part,
        mut visit: impl FnMut(Record<'_>) -> Result<()>,
    ) -> Result<()> {
        let Self { separator, first_line, width, least_width, ref header, .. } = *self;
        let mut skipped = 0;
        for_each_record(part, separator, |mut row| {
            if row.line < first_line + usize::from(header.is_some()) || row.cell(0) == "```" {
                return Ok(true);
            } else if self.totals.binary_search(&row.line).is_ok() {
                skipped += 1 + row.blank_rows_above;
                return Ok(true);
            } else if row.line == first_line {
                (row.blank_rows_above, row.is_after_empty_line) = (0, false);
            }
            row.blank_rows_above += std::mem::take(&mut skipped);
            let cells = row.cells.len();
            if cells < least_width || (width..cells).any(|at| !row.cell(at).is_empty()) {
                let start = quote(row.cell(0));
                let cause = format!(
                    "the row from {start} has {cells} cells, but the table has {width} columns"
                );
                return Err(part.source.fault_at(row.line, cause));
            }
            visit(row).map(|()| true)
        })
    }
}

/// The first rows, as far as they can be read.
fn sample(source: &Source, separator: u8) -> (Vec<Row>, Result<()>) {
    let mut rows = Vec::new();
    let outcome = for_each_record(Part::whole(source), separator, |record| {
        let cells = record.cells.iter().take(MOST_COLUMNS + 1);
        let cells: Vec<String> = cells.map(|c| cell::text(cell::trim(c)).into_owned()).collect();
        // Neither Excel's note of the separator nor a Markdown fence is part of the table.
        if !(rows.is_empty() && (cells[0].starts_with("sep=") || cells[0].starts_with("```"))) {
            rows.push(Row { line: record.line, cells });
        }
        Ok(rows.len() < SAMPLE)
    });
    (rows, outcome)
}

/// The commonest number of cells, and how many rows have it.
fn usual_width(rows: &[Row]) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    rows.iter().for_each(|row| *counts.entry(row.cells.len()).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or((0, 0))
}

/// The separator that splits most rows. Commas come last, as they may be decimal marks.
fn separator(source: &Source, is_known: impl Fn(&str) -> bool) -> u8 {
    let splits = |separator: &u8| {
        let rows = sample(source, *separator).0;
        let split = rows.iter().filter(|row| row.cells.len() > 1).count();
        let last_split = rows.last().is_some_and(|row| row.cells.len() > 1);
        2 * split > rows.len() || 4 * split > rows.len() && last_split
    };
    let one_column = source.text.lines().next().is_some_and(|line| is_known(cell::trim(line)));
    [b'\t', b';'].into_iter().find(splits).unwrap_or(if one_column { b';' } else { b',' })
}

/// Whether the row has names where other rows have numbers. One mistyped number is no name.
fn names_numbers(row: &Row, numeric: &[usize]) -> bool {
    let cells = numeric.iter().map(|&at| row.cell(at));
    let words: Vec<&str> = cells.filter(|c| !is_number(c) && !is_missing_number(c)).collect();
    let others = numeric.iter().filter(|&&at| is_number(row.cell(at))).count();
    words.len() > others || words.iter().any(|word| word.starts_with(char::is_alphabetic))
}

/// Whether half of the row's text comes again in the same columns, as data does and names do not.
fn recurs(row: &Row, rows: &[Row]) -> bool {
    let again = |&at: &usize| {
        let mut others = rows.iter().filter(|other| other.cells != row.cells);
        !row.cell(at).is_empty() && others.any(|other| other.cell(at) == row.cell(at))
    };
    2 * (0..row.cells.len()).filter(again).count() >= row.filled()
}

/// Whether the row names its columns by numbers: pandas' `0,1,2,3`, or years in turn.
fn counts_columns(row: &Row, body: &[Row], numeric: &[usize]) -> bool {
    let unnamed_first = row.cells[0].is_empty();
    let counted = &row.cells[usize::from(unnamed_first)..];
    let from_zero = counted.iter().enumerate().all(|(at, cell)| *cell == at.to_string());
    let fractions = || body.iter().all(|row| row.cells.iter().any(|c| c.contains(['.', ','])));

    let year = |cell: &str| cell.parse::<u16>().ok().filter(|year| (1900..2100).contains(year));
    let in_turn = |pair: &[usize]| match [pair[0], pair[1]].map(|at| year(row.cell(at))) {
        [Some(a), Some(b)] => a + 1 == b && body.iter().all(|r| year(r.cell(pair[0])).is_none()),
        _ => false,
    };
    from_zero && (unnamed_first && counted.len() > 1 || counted.len() > 3 && fractions())
        || numeric.windows(2).any(in_turn)
}

fn column_names(
    source: &Source,
    header: &Row,
    body: &[Row],
    least_width: usize,
) -> Result<Vec<String>> {
    let mut names = header.cells.clone();
    // R's write.table gives row names no cell in the header. They are distinct words, or rise.
    let are_row_names = body.windows(2).all(|pair| {
        match [&pair[0], &pair[1]].map(|row| row.cell(0).parse::<u64>()) {
            [Ok(earlier), Ok(later)] => earlier < later,
            _ => pair[0].cell(0) != pair[1].cell(0) && !is_number(pair[0].cell(0)),
        }
    });
    if names.len() + 1 == least_width && are_row_names {
        names.insert(0, String::new());
    }
    if names.len() < least_width {
        let cause = format!(
            "the header, from {}, names {} columns, but the rows have {least_width}. If commas \
             are decimal marks, save the file with semicolons between its cells",
            quote(&names[0]),
            names.len()
        );
        return Err(source.fault_at(header.line, cause));
    }
    Ok(names)
}
