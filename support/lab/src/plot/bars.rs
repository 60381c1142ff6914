//! The columns' importance, as bars.

use anyhow::Result;
use plots::{BLUE, Plot};

use super::{WIDTH, range_of, sample, short};
use crate::{Data, Model};

const MOST_BARS: usize = 30;

/// How much worse the model does when each column is shuffled.
pub fn importance(model: &Model, data: &Data) -> Result<Plot> {
    let (rows, sampled) = sample(data.x.rows());
    let mut columns = crate::importance::of_columns(model, &data.select(&rows))?;
    let shown = if columns.len() > MOST_BARS {
        format!(", the first {MOST_BARS} columns")
    } else {
        String::new()
    };
    columns.truncate(MOST_BARS);
    columns.reverse();

    let names = columns.iter().map(|column| short(&column.name, 30)).collect();
    let across = range_of(columns.iter().map(|column| column.loss).chain([0.0, 0.01]))?;
    let lost = format!("{} lost when the column is shuffled", data.answers.measure());
    let label = short(model.schema.label(), 30);
    let mut plot = Plot::rows(&lost, across, names)
        .title(format!(
            "{}: what it predicts {label} from\nA column near 0 is one to --ignore{shown}{sampled}",
            model.fitted.name()
        ))
        .size(WIDTH, 40 + 26 * columns.len() as i32);
    for (row, column) in columns.iter().enumerate() {
        let (low, high) = (row as f64 - 0.35, row as f64 + 0.35);
        plot = plot.area(
            BLUE,
            0.8,
            vec![(0.0, low), (column.loss, low), (column.loss, high), (0.0, high)],
        );
    }
    Ok(plot)
}
