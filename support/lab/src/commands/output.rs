//! How notes, results and numbers are printed.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::folds::Quality;
use crate::{Answers, Data};

/// Tells the user something on standard error.
pub fn notice(text: impl Display) {
    eprintln!("note: {text}");
}

/// Prints a result. A reader that has had enough, such as `head`, is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(text.as_ref()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => Ok(other?),
    }
}

/// The size of the data, such as `150 rows, 4 features, 3 classes`.
pub fn describe(data: &Data) -> String {
    let plural = if data.x.columns() == 1 { "" } else { "s" };
    let size = format!("{} rows, {} feature{plural}", data.x.rows(), data.x.columns());
    match &data.answers {
        Answers::Classes(labels) => format!("{size}, {} classes", labels.names.len()),
        Answers::Numbers(_) => size,
    }
}

/// An accuracy as a percentage, or an R² as it is.
pub fn quality(value: f64, answers: &Answers) -> String {
    match answers {
        Answers::Classes(_) => format!("{:.1}%", 100.0 * value),
        Answers::Numbers(_) => format!("{value:.3}"),
    }
}

/// A mean with its spread.
pub fn mean_and_spread(of: Quality, answers: &Answers) -> String {
    format!("{} ± {}", quality(of.mean, answers), quality(of.spread, answers))
}

/// A number to about five digits.
pub fn number(value: f64) -> String {
    let short: f64 = format!("{value:.4e}").parse().unwrap_or(value);
    if short == 0.0 || (1e-4..1e9).contains(&short.abs()) {
        (short + 0.0).to_string()
    } else {
        format!("{short:e}")
    }
}

/// A time, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1e3 * seconds) } else { format!("{seconds:.2} s") }
}

/// A `lab` command to copy, with each of the user's words kept as one word of plain text.
pub fn suggestion(command: &str, data: &Path, words: Vec<String>, flags: &str) -> String {
    let quoted = |word: String| {
        let safe = |c: char| c.is_alphanumeric() || "-_./,:=+".contains(c);
        match word.chars().all(safe) {
            true => word,
            false if cfg!(windows) => format!("\"{}\"", word.replace('"', "\"\"")),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        }
    };
    let words = [data.display().to_string()].into_iter().chain(words).map(quoted);
    // Cargo sets this variable for the programs that it runs.
    let program = if std::env::var_os("CARGO").is_some() { "cargo lab" } else { "lab" };
    let line = format!("{program} {command} {} {flags}", words.collect::<Vec<_>>().join(" "));
    line.trim_end().to_owned()
}
