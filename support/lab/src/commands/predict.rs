//! `lab predict`.

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use basics::{Features, Labels};
use datasets::files::{Decimal, Schema, Sheet, Want, is_number};
use mlp::likeliest;
use ndarray::{Array2, s};

use super::input::{self, FileFlags};
use super::{output, save};
use crate::{Answers, Model};

#[derive(Debug, clap::Args)]
pub struct Predict {
    /// A file that `lab train --out` wrote
    model: PathBuf,
    /// The rows to predict. They need no label
    data: PathBuf,
    /// Add the score, or one for each class if there are three or more
    #[arg(long, conflicts_with = "probabilities")]
    scores: bool,
    /// Add each class's probability, and predict the likeliest
    #[arg(long)]
    probabilities: bool,
    /// Write a new CSV file for a spreadsheet: DATA's own columns, and then the predictions
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    file: FileFlags,
}

impl Predict {
    pub fn run(&self) -> Result<()> {
        self.out.iter().try_for_each(|path| save::check_table_path(path))?;
        let (model, source) = (input::model(&self.model)?, input::open(&self.data)?);
        let rows = self.file.rows(&source, &model.schema, Want::Features, false)?;
        let sheet = match (&self.out, &model.schema) {
            (Some(_), Schema::Table { .. }) => source.sheet(self.file.dialect(), &model.schema)?,
            _ => Sheet {
                separator: b',',
                decimal: Decimal::Point,
                names: vec![],
                cells: Default::default(),
            },
        };
        let (predicted, values) = self.predict(&model, &rows.x)?;
        let table = table(&sheet, &rows.kept, &predicted, &values)?;
        match &self.out {
            // Without the byte-order mark, Excel would not take it for UTF-8.
            Some(path) => {
                save::file(
                    path,
                    |out| Ok(out.write_all(&["\u{feff}".as_bytes(), &table].concat())?),
                )
            }
            None => output::print(table),
        }
    }

    /// Each row's prediction, and the numbers to print beside it.
    fn predict(&self, model: &Model, x: &Features) -> Result<(Answers, Array2<f64>)> {
        if self.probabilities {
            let p = model.probabilities(x)?;
            let classes = p.outer_iter().map(likeliest).collect();
            return Ok((Answers::Classes(Labels { names: model.classes.clone(), classes }), p));
        }
        let values = match model.classes.len() {
            _ if !self.scores => Array2::zeros((x.rows(), 0)),
            2 => model.class_scores(x)?.slice_move(s![.., 1..]),
            _ => model.class_scores(x)?,
        };
        Ok((model.predict(x)?, values))
    }
}

/// The columns of `sheet`, the predictions and their `values`, as CSV. A row that was not `kept`
/// has empty cells in place of those.
fn table(
    sheet: &Sheet,
    kept: &[bool],
    predicted: &Answers,
    values: &Array2<f64>,
) -> Result<Vec<u8>> {
    let number = |value: f64| match sheet.decimal {
        Decimal::Point => digits(value),
        Decimal::Comma => digits(value).replace('.', ","),
    };
    let classes: Vec<_> = predicted.class_names().iter().map(|name| as_text(name)).collect();
    let mut header: Vec<_> = sheet.names.iter().map(|name| as_text(name)).collect();
    header.push("prediction".into());
    match values.ncols() {
        0 => {}
        1 => header.push("score".into()),
        _ => header.extend(classes.iter().cloned()),
    }

    let mut table = csv::WriterBuilder::new().delimiter(sheet.separator).from_writer(Vec::new());
    table.write_record(header.iter().map(|cell| cell.as_bytes()))?;
    let (mut cells, mut next) = (Vec::new(), 0);
    let mut own = sheet.cells.iter();
    for &kept in kept {
        cells.extend(own.by_ref().take(sheet.names.len()).map(as_text));
        if kept {
            cells.push(match predicted {
                Answers::Classes(labels) => Cow::Borrowed(&*classes[labels.classes[next]]),
                Answers::Numbers(numbers) => number(numbers[next]).into(),
            });
            cells.extend(values.row(next).iter().map(|&value| number(value).into()));
            next += 1;
        }
        cells.resize(header.len(), "".into());
        table.write_record(cells.iter().map(|cell| cell.as_bytes()))?;
        cells.clear();
    }
    Ok(table.into_inner()?)
}

/// Every digit of a number, with an exponent if it is very large or small.
fn digits(value: f64) -> String {
    format!("{:?}", value + 0.0)
}

/// A cell that a spreadsheet would run as a formula gets the apostrophe that marks it as text.
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_formula = match cell.trim_start().split_at_checked(1) {
        Some(("=" | "@", rest)) => !rest.is_empty(),
        Some(("+" | "-", rest)) => {
            !rest.chars().all(char::is_alphanumeric) && !is_number(cell.trim())
        }
        _ => false,
    };
    if is_formula { format!("'{cell}").into() } else { cell.into() }
}
