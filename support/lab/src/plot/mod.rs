//! Pictures of a model. Each function returns a [`Plot`], which [`svg`] draws.

mod bars;
mod curves;
mod plane;
mod regions;
mod tables;

use std::ops::Range;

use anyhow::{Result, ensure};
pub use bars::importance;
pub use curves::{fit, learning_curve};
use plots::Plot;
pub use regions::regions;
pub(crate) use tables::heat_of;
pub use tables::{confusion, search};

/// The most rows that are drawn as points.
const MOST_POINTS: usize = 2000;
/// A picture's width in pixels.
const WIDTH: i32 = 720;
/// The height within its axes.
const HEIGHT: i32 = 420;

/// The text of an SVG file.
pub fn svg(plot: Plot) -> Result<String> {
    plots::svg(&[plot], 1, "")
}

/// A user's text, cut to fit, without the control characters that XML forbids.
fn short(text: &str, most: usize) -> String {
    let printable =
        |c: char| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c };
    let kept: String = text.chars().take(most).map(printable).collect();
    if text.chars().count() > most { kept + "…" } else { kept }
}

/// The rows to draw, and words that say so if they are not all.
pub(crate) fn sample(rows: usize) -> (Vec<usize>, String) {
    let mut chosen: Vec<usize> = (0..rows).collect();
    if rows <= MOST_POINTS {
        return (chosen, String::new());
    }
    basics::random::shuffle(&mut chosen, &mut basics::random::seeded(0));
    chosen.truncate(MOST_POINTS);
    (chosen, format!(" ({MOST_POINTS} of {rows} rows, at random)"))
}

/// A range that holds the values, with room around them.
fn range_of(values: impl Iterator<Item = f64>) -> Result<Range<f64>> {
    let extend = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    let (low, high) = values.fold((f64::INFINITY, f64::NEG_INFINITY), extend);
    let reach = low.abs().max(high.abs());
    ensure!(reach < 1e100, "the numbers are too large to draw");
    let room = if high - low > 1e-100 { 0.07 * (high - low) } else { 1.0 };
    // Ticks that differ only in their last bits cannot be placed.
    let room = room.max(1e-9 * reach);
    Ok(low - room..high + room)
}
