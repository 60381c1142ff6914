//! Which columns a model leans on: how much worse it does when one is shuffled among the rows.

use anyhow::{Result, ensure};
use basics::{Features, random};
use ndarray::{Axis, s};

use crate::{Data, Model};

/// Each column costs a prediction of every row.
pub const MOST_COLUMNS: usize = 200;

/// What one column of the file is worth to a model.
#[derive(Debug, Clone, PartialEq)]
pub struct Importance {
    /// The column's name.
    pub name: String,
    /// Whether it is one feature, and so can be the axis of a picture.
    pub is_number: bool,
    /// The accuracy, or R², that is lost when it is shuffled.
    pub loss: f64,
}

/// The importance of each column on `data`, from the greatest.
pub fn of_columns(model: &Model, data: &Data) -> Result<Vec<Importance>> {
    let columns: Vec<(String, usize)> = match model.schema.columns() {
        [] => model.schema.feature_names().into_iter().map(|name| (name, 1)).collect(),
        named => named.iter().map(|it| (it.name.clone(), it.encoding.features())).collect(),
    };
    ensure!(
        columns.len() <= MOST_COLUMNS,
        "importance is measured for at most {MOST_COLUMNS} columns"
    );
    let mut order: Vec<usize> = (0..data.x.rows()).collect();
    random::shuffle(&mut order, &mut random::seeded(0));
    let x = data.x.to_dense()?;
    let (shuffled, whole) = (x.select(Axis(0), &order), model.quality(data)?);

    let (mut importances, mut first) = (Vec::new(), 0);
    for (name, features) in columns {
        let (mut mixed, part) = (x.to_owned(), s![.., first..first + features]);
        mixed.slice_mut(part).assign(&shuffled.slice(part));
        let loss = whole - data.answers.quality(&model.predict(&Features::dense(mixed)?)?);
        importances.push(Importance { name, is_number: features == 1, loss });
        first += features;
    }
    importances.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    Ok(importances)
}
