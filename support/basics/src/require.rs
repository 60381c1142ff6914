//! Checks of parameters and sizes, for the start of a `fit`.

use crate::{Error, Result};

/// Refuses a parameter that is not finite, or for which `holds` is false.
pub fn that(name: &'static str, value: f64, holds: bool, rule: &'static str) -> Result<()> {
    if holds && value.is_finite() { Ok(()) } else { Err(Error::Parameter { name, value, rule }) }
}

/// Refuses a parameter that is not finite and above zero.
pub fn positive(name: &'static str, value: f64) -> Result<()> {
    that(name, value, value > 0.0, "a finite, positive number")
}

/// Refuses a parameter that is not finite, or is below zero.
pub fn not_negative(name: &'static str, value: f64) -> Result<()> {
    that(name, value, value >= 0.0, "a finite number, zero or more")
}

/// Refuses a count of `what` that is not the one expected.
pub fn same_size(what: &'static str, expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::Shape { what, expected, found }) }
}

/// Refuses the first row whose value does not satisfy `holds`.
pub fn each_row(values: &[f64], holds: fn(f64) -> bool, rule: &'static str) -> Result<()> {
    match values.iter().position(|&value| !holds(value)) {
        Some(row) => Err(Error::Label { row, value: values[row], rule }),
        None => Ok(()),
    }
}

/// Refuses regression targets that are not one finite number for each of `rows`.
pub fn targets(rows: usize, targets: &[f64]) -> Result<()> {
    same_size("targets", rows, targets.len())?;
    each_row(targets, f64::is_finite, "a target must be a finite number")
}

/// Refuses indices that do not rise strictly, or that reach `end`.
pub fn rising(what: &'static str, indices: &[usize], end: usize) -> Result<()> {
    let bounds = indices.iter().copied().skip(1).chain([end]);
    match indices.iter().zip(bounds).find(|&(&index, next)| index >= next) {
        Some((&index, _)) => Err(Error::Index { what, index }),
        None => Ok(()),
    }
}

/// Refuses results of which one has overflowed.
pub fn no_overflow<'a>(values: impl IntoIterator<Item = &'a f64>) -> Result<()> {
    if values.into_iter().all(|value| value.is_finite()) { Ok(()) } else { Err(Error::Overflow) }
}
