//! Reads CSV, TSV and LIBSVM files as people save them.
//!
//! [`Source::learn`] reads a training file, and returns the [`Schema`] that turned its columns into
//! features. [`Source::read`] then reads any later file by that schema.

mod cell;
mod choose;
mod encode;
mod layout;
mod libsvm;
mod matrix;
mod records;
mod remarks;
mod schema;
mod table;
mod tally;
mod totals;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use basics::Features;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub use cell::{Decimal, is_number, likely_number};
pub use schema::{Column, Encoding, Schema};

/// The most bytes in a data file.
pub const MOST_BYTES: u64 = 2_000_000_000;
/// The most columns in a CSV file.
pub const MOST_COLUMNS: usize = 100_000;
/// The most values in a column that is one-hot encoded.
pub const MOST_CATEGORIES: usize = 1_000;

/// The result of reading a file.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file was refused.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    /// The file's name.
    pub file: String,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// What is wrong, and where it helps, what to do.
    pub cause: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// How a file is written, where the file itself leaves that open.
#[derive(Debug, Clone, Copy, Default)]
pub struct Dialect {
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// Whether the table has a row of column names.
    pub header: Option<bool>,
}

/// What the columns of a training file are for. Each is given by name, or by number from 1.
#[derive(Debug, Clone, Default)]
pub struct Roles {
    /// The column to predict.
    pub label: Option<String>,
    /// Whether that column is a number to predict, and not a class.
    pub regression: bool,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// Columns to one-hot encode, even if they hold numbers.
    pub categorical: Vec<String>,
    /// Columns of free text, to encode by the words in them.
    pub words: Vec<String>,
    /// Whether to stand in for missing features, and not leave out their rows.
    pub fill: bool,
}

/// Whether a file must hold the answers, or only the features.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Want {
    /// Only the features. A label column is passed over.
    Features,
    /// The features and each row's label or target.
    Answers,
}

/// The complete rows of a file, as numbers.
#[derive(Debug, Clone, PartialEq)]
pub struct Rows {
    /// The features. They are sparse and wider than the schema if a LIBSVM file has new indices.
    pub x: Features,
    /// Each row's class as it is spelt, if answers were wanted and they are classes.
    pub labels: Vec<String>,
    /// Each row's target, if answers were wanted and they are numbers.
    pub targets: Vec<f64>,
    /// For each row of the table, blank or not, whether it is complete and so is a row of `x`.
    pub kept: Vec<bool>,
    /// What the reader skipped or assumed, for the user to see.
    pub notices: Vec<String>,
}

/// A table's cells as text, to write it again with more columns.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// What stands between its cells.
    pub separator: u8,
    /// The decimal mark of its numbers.
    pub decimal: Decimal,
    /// The name of each column.
    pub names: Vec<String>,
    /// A cell for each of the names, for each of [`Rows::kept`] in turn.
    pub cells: csv::StringRecord,
}

/// The text of a data file.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    /// Every line ends in `\n`.
    text: String,
}

impl Source {
    /// Reads a file.
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        match read_within_limit(path) {
            Ok(bytes) => Ok(Self::from_bytes(&name, &bytes)),
            Err(error) => Err(Error { file: name, line: None, cause: error.to_string() }),
        }
    }

    /// Takes the contents of the file called `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // It is slow beyond the first byte that is not ASCII, and a sample tells it enough.
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + (1 << 18));
        detector.feed(&bytes[..end], false);
        let text = detector.guess(None, Utf8Detection::Allow).decode(bytes).0;
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into_owned()
        };
        Self { name: name.to_owned(), text }
    }

    /// The name of the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads training data, and decides how each column becomes features.
    pub fn learn(&self, dialect: Dialect, roles: &Roles) -> Result<(Schema, Rows)> {
        self.require_text()?;
        if libsvm::recognises(self) {
            return libsvm::learn(self, roles);
        }
        let named = [&roles.ignore, &roles.categorical, &roles.words].into_iter().flatten();
        let names: Vec<&str> = named.chain(&roles.label).map(String::as_str).collect();
        let table = table::Table::survey(self, dialect, &names, &[])?;
        let (schema, mut notices) = choose::schema(&table, roles)?;
        let mut rows = encode::rows(&table, &schema, Want::Answers, roles.regression)?;
        notices.append(&mut rows.notices);
        Ok((schema, Rows { notices, ..rows }))
    }

    /// Reads data in the way that training did.
    pub fn read(
        &self,
        dialect: Dialect,
        schema: &Schema,
        want: Want,
        regression: bool,
    ) -> Result<Rows> {
        self.require_text()?;
        match (schema, libsvm::recognises(self)) {
            (Schema::Table { .. }, false) => {
                let table = self.later_table(dialect, schema)?;
                encode::rows(&table, schema, want, regression)
            }
            (Schema::Table { .. }, true) => {
                Err(self.fault("this is a LIBSVM file, but the model was trained on a table"))
            }
            (Schema::Libsvm { .. }, _) => libsvm::read(self, schema, want, regression),
        }
    }

    /// The cells of a table that [`read`](Self::read) has taken, as they are written.
    pub fn sheet(&self, dialect: Dialect, schema: &Schema) -> Result<Sheet> {
        let table = self.later_table(dialect, schema)?;
        let (mut cells, width) = (csv::StringRecord::new(), table.names.len());
        table.for_each_row(|row| {
            cells.extend(std::iter::repeat_n("", row.blank_rows_above * width));
            cells.extend((0..width).map(|at| row.cells.get(at).unwrap_or_default()));
            Ok(())
        })?;
        let separator = table.layout.separator;
        let usual = if separator == b';' { Decimal::Comma } else { Decimal::Point };
        Ok(Sheet {
            separator,
            decimal: table.file_decimal().unwrap_or(usual),
            names: table.names,
            cells,
        })
    }

    fn later_table(&self, dialect: Dialect, schema: &Schema) -> Result<table::Table<'_>> {
        let (mut names, mut categories) = (vec![schema.label()], Vec::new());
        for column in schema.columns() {
            names.push(&column.name);
            if let Encoding::Categories(values) = &column.encoding {
                categories.extend(values.iter().map(String::as_str));
            }
        }
        table::Table::survey(self, dialect, &names, &categories)
    }

    fn require_text(&self) -> Result<()> {
        let controls = self.text.chars().take(2000).filter(|&c| c < '\t').count();
        if self.text.starts_with("PK\u{3}") || controls > 50 {
            Err(self.fault("this is not a text file. Save a spreadsheet as CSV first"))
        } else if self.text.trim().is_empty() {
            Err(self.fault("the file is empty: it has no rows"))
        } else {
            Ok(())
        }
    }

    fn fault(&self, cause: impl ToString) -> Error {
        Error { file: self.name.clone(), line: None, cause: cause.to_string() }
    }

    fn fault_at(&self, line: usize, cause: impl ToString) -> Error {
        Error { line: Some(line), ..self.fault(cause) }
    }
}

/// The bytes of a file, unless there are more than [`MOST_BYTES`].
pub fn read_within_limit(path: &Path) -> std::io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    let mut size = file.metadata()?.len();
    if size <= MOST_BYTES {
        // A pipe does not know its size.
        bytes.reserve_exact(size as usize);
        size = file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64;
    }
    if size > MOST_BYTES {
        return Err(std::io::Error::other("the file is past the limit of 2 GB"));
    }
    Ok(bytes)
}

/// The names in a list that was cut at its commas, with those that hold a comma whole again.
pub fn rejoin(pieces: &[String], is_name: impl Fn(&str) -> bool) -> Vec<String> {
    const MOST_PIECES: usize = 10;
    let (mut names, mut rest) = (Vec::new(), pieces);
    while !rest.is_empty() {
        let is_whole = |&count: &usize| is_name(rest[..count].join(",").trim());
        let count = (2..=rest.len().min(MOST_PIECES)).rfind(is_whole).unwrap_or(1);
        names.push(rest[..count].join(","));
        rest = &rest[count..];
    }
    names
}

/// A user's text for a message: in quotes, escaped, and cut short.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The first ten of some items for a message, and how many more there are.
pub fn list(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = items.len().saturating_sub(10);
    let shown = items.take(10).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
