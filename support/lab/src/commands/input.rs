//! Finds and reads what a command's arguments name.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use datasets::Dataset;
use datasets::files::{Decimal, Dialect, Roles, Rows, Schema, Source, Want, list, quote};

use super::output::notice;
use crate::data::matching_classes;
use crate::{Answers, Data, Model};

type Generator = fn(usize, f64, u64) -> Dataset;

/// Each toy set's name, generator and noise.
const TOYS: [(&str, Generator, f64); 5] = [
    ("blobs", datasets::blobs, 0.45),
    ("moons", datasets::moons, 0.2),
    ("circles", datasets::circles, 0.1),
    ("spirals", datasets::spirals, 0.08),
    ("xor", datasets::xor, 0.4),
];
const TOY_ROWS: usize = 300;

/// How a file is written.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Data")]
pub struct FileFlags {
    /// The decimal mark, where 1,234 could be read two ways
    #[arg(long, value_name = "MARK", value_parser = PossibleValuesParser::new(["point", "comma"])
        .map(|mark| if mark == "point" { Decimal::Point } else { Decimal::Comma }))]
    decimal: Option<Decimal>,
    /// Whether the table has a row of column names, if that is judged wrongly
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
}

/// What the columns of a training file are for.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Data")]
pub struct DataFlags {
    /// The column to predict, by name or number [default: label, class or target, else the last]
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,
    /// Predict a number, not a class
    #[arg(long)]
    regression: bool,
    /// Columns to leave out
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Columns whose values are categories, even if they are numbers
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    categorical: Vec<String>,
    /// Columns of free text, in which each word is a feature
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    words: Vec<String>,
    /// Keep rows with missing features: a number becomes its column's mean, a category none
    #[arg(long)]
    fill: bool,
    #[command(flatten)]
    pub file: FileFlags,
}

impl DataFlags {
    /// Reads training data, and says what the reader assumed.
    pub fn read(&self, path: &Path) -> Result<Data> {
        let is_diabetes = path == Path::new("diabetes") && !path.is_file() && self.label.is_none();
        let roles = Roles {
            label: self.label.clone(),
            regression: self.regression || is_diabetes,
            ignore: self.ignore.clone(),
            categorical: self.categorical.clone(),
            words: self.words.clone(),
            fill: self.fill,
        };
        let (schema, rows) = open(path)?.learn(self.file.dialect(), &roles)?;
        if let Schema::Table { label, label_position, width, .. } = &schema {
            let is_usual = self.label.is_some() || label_position + 1 == *width;
            let advice = if is_usual { "" } else { " (--label names another)" };
            notice(format!("predicting column {}{advice}", quote(label)));
        }
        rows.notices.iter().for_each(notice);
        let data = Data::from_rows(rows, schema).with_context(|| path.display().to_string())?;
        if let Answers::Classes(labels) = &data.answers
            && labels.names.len() > 10
            && labels.classes.len() < 5 * labels.names.len()
        {
            let count = labels.names.len();
            notice(format!("{count} classes, of few rows each. For a number, pass --regression"));
        }
        Ok(data)
    }

    /// These flags as they are typed, for a command that is suggested.
    pub fn words_again(&self) -> Vec<String> {
        let mut words = Vec::new();
        let mut add = |flag: &str, value: String| {
            if !value.is_empty() {
                words.extend([flag.to_owned(), value]);
            }
        };
        add("--label", self.label.clone().unwrap_or_default());
        add("--ignore", self.ignore.join(","));
        add("--categorical", self.categorical.join(","));
        add("--words", self.words.join(","));
        let decimal = self.file.decimal.map(|mark| format!("{mark:?}").to_lowercase());
        add("--decimal", decimal.unwrap_or_default());
        add("--header", self.file.header.map(|header| header.to_string()).unwrap_or_default());
        words.extend(self.fill.then(|| "--fill".to_owned()));
        words.extend(self.regression.then(|| "--regression".to_owned()));
        words
    }
}

impl FileFlags {
    pub fn dialect(&self) -> Dialect {
        Dialect { decimal: self.decimal, header: self.header }
    }

    /// Reads a file in the way that `schema` says.
    pub fn rows(
        &self,
        source: &Source,
        schema: &Schema,
        want: Want,
        regression: bool,
    ) -> Result<Rows> {
        let rows = source.read(self.dialect(), schema, want, regression)?;
        rows.notices.iter().for_each(|text| notice(format!("{}: {text}", source.name())));
        Ok(rows)
    }

    /// Reads a file with its answers, to judge a model that knows `classes`.
    pub fn test_data(&self, path: &Path, schema: &Schema, classes: &[String]) -> Result<Data> {
        let rows = self.rows(&open(path)?, schema, Want::Answers, classes.is_empty())?;
        let data = Data::from_rows(rows, schema.clone())?;
        if let Answers::Classes(labels) = &data.answers {
            let matches = labels.names.iter().zip(matching_classes(&labels.names, classes));
            let new: Vec<_> = matches.filter(|m| m.1.is_none()).map(|m| quote(m.0)).collect();
            if !new.is_empty() {
                notice(format!("classes that training never saw: {}", list(new.iter())));
            }
        }
        Ok(data)
    }
}

/// The file at `path`, or if there is none, the embedded set of that name.
pub fn open(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy().replace('-', "_");
    let as_source = |text: &str| Source::from_bytes(&name, text.as_bytes());
    if !path.is_file() {
        if let Some((_, text)) = datasets::embedded_csv().iter().find(|set| set.0 == name) {
            return Ok(as_source(text));
        }
        if let Some((_, generate, noise)) = TOYS.iter().find(|toy| toy.0 == name) {
            return Ok(as_source(&toy_csv(&generate(TOY_ROWS, *noise, 0))?));
        }
    }
    if !path.exists() {
        let names = datasets::embedded_csv().map(|set| set.0).join(", ");
        let toys = TOYS.map(|toy| toy.0).join(", ");
        return Err(anyhow!(
            "{}: no such file. The embedded sets are {names}, {toys}",
            path.display()
        ));
    }
    Ok(Source::open(path)?)
}

fn toy_csv(data: &Dataset) -> Result<String> {
    let mut text = "x1,x2,label\n".to_owned();
    for (x, &class) in data.x.to_dense()?.outer_iter().zip(&data.labels.classes) {
        text += &format!("{},{},{}\n", x[0], x[1], data.labels.names[class]);
    }
    Ok(text)
}

/// Reads a model file.
pub fn model(path: &Path) -> Result<Model> {
    let read = || Model::read(&datasets::files::read_within_limit(path)?);
    read().with_context(|| path.display().to_string())
}
